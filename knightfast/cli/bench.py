"""`knightfast bench`: the compiled code against the reference, on the user's machine."""

import json
import platform
from argparse import Namespace

import numpy as np

from .. import __version__
from . import race, workloads

_SECONDS = 2.2  # for each race
_RACES = [
    ("Warnsdorff, 100x100", workloads.warnsdorff_race, 100),
    ("Warnsdorff, 300x300", workloads.warnsdorff_race, 300),
    ("Construction, 300x300", workloads.construction_race, 300),
    ("A*, 100x100, half blocked", workloads.astar_race, 100),
    ("A*, 400x400, half blocked", workloads.astar_race, 400),
]


def run(arguments: Namespace) -> None:
    versions = {
        "knightfast": __version__,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "machine": f"{platform.system()} {platform.machine()}",
    }
    options = (
        arguments.against,
        arguments.work,
        arguments.sizes,
        arguments.timeout,
        arguments.output,
        arguments.format,
    )
    if any(option is not None for option in options):
        race.run(arguments, versions)
        return
    if not arguments.json:
        print(", ".join(f"{name} {version}" for name, version in versions.items()))
        print(f"{'work':<28}{'compiled':>12}{'reference':>14}{'ratio':>9}")
    results = []
    for work, make_race, side in _RACES:
        compiled, reference = workloads.best_times(*make_race(side), seconds=_SECONDS)
        ratio = reference / compiled
        results.append(
            {
                "work": work,
                "compiled_seconds": compiled,
                "reference_seconds": reference,
                "ratio": ratio,
            }
        )
        if not arguments.json:
            times = f"{compiled * 1e3:9.3f} ms{reference * 1e3:11.1f} ms"
            print(f"{work:<28}{times}{ratio:8.0f}x", flush=True)
    if arguments.json:
        print(json.dumps({**versions, "results": results}, indent=2))
