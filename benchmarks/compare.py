"""Time the working tree beside a commit. Each is built, and runs today's suite in a process of its
own. The two take turns, so that a change in the machine's speed touches both.
"""

import argparse
import re
import shutil
import subprocess
import sys
import time
import timeit
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from .figures import duration

ROOT = Path(__file__).parent.parent
TURNS, SECONDS = 15, 0.02


def git(*words):
    return subprocess.check_output(["git", *words], cwd=ROOT, encoding="utf-8").strip()


def install(source, target):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--upgrade"]
    subprocess.run([*pip, "--target", target, source], check=True)
    return target


def built(commit):
    """The folder where a commit is installed. It is kept for the next time."""
    target = ROOT / ".benchmarks" / git("rev-parse", "--verify", f"{commit}^{{commit}}")
    if not target.exists():
        with TemporaryDirectory() as folder:
            git("archive", f"--output={folder}/source.tar", commit)
            shutil.unpack_archive(f"{folder}/source.tar", f"{folder}/source")
            install(f"{folder}/source", target)
    return target


def use(folder):
    sys.path.insert(0, str(folder))


def suite():
    from .suite import COMPARISONS  # only in a worker, once it has chosen its knightfast

    return COMPARISONS


def names(everything):
    return [work for work, comparison in suite().items() if everything or comparison.quick]


@lru_cache(1)
def timer(work):
    return timeit.Timer(suite()[work].call("knightfast"), timer=time.perf_counter)


def seconds(work):
    """For one query; or None, if this version cannot do the work."""
    try:
        first = timer(work).timeit(1)
    except (AttributeError, TypeError, ValueError):
        return None
    calls = int(SECONDS / first)
    return (timer(work).timeit(calls) / calls if calls > 1 else first) / suite()[work].queries


def side_by_side(workers, work):
    turns, began = [], time.monotonic()
    while len(turns) < TURNS and (not turns or time.monotonic() - began < 5):
        turns.append([worker.submit(seconds, work).result() for worker in workers])
    old, new = (None if None in times else min(times) for times in zip(*turns, strict=True))
    times = "".join(f"{duration(x) if x else 'cannot':>11}" for x in (old, new))
    return f"{times}{f'{old / new:.2f}×' if old and new else '':>9}  {work}"


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.compare", description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("-k", metavar="REGEX", help="time the work that matches, quick or not")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        folders = built(arguments.commit), install(ROOT, folder)
        old, new = (ProcessPoolExecutor(1, get_context("spawn"), use, (x,)) for x in folders)
        with old, new:
            print(f"{arguments.commit[:10]:>11}{'this tree':>11}{'as fast':>9}")
            for work in new.submit(names, arguments.k is not None).result():
                if re.search(arguments.k or "", work):
                    print(side_by_side((old, new), work), flush=True)


if __name__ == "__main__":
    main()
