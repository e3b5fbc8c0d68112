"""`knightfast bench --against`: each solver runs in a process of its own, and gets a verdict."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, NamedTuple

from .._core.stopping import time_limit
from ..drawing import plotter
from ..errors import check_storage
from ..formats.replacing import check_is_no_input, replacing
from ..formats.sheets import csv_line

_SIZES, _TIMEOUT = [8, 50, 200], 10.0
_LEAST_TO_LOAD = 30.0  # seconds, for a module to be imported, or an answer to be checked
_OURS = ["knightfast", "reference"]
_CHARTS = (".png", ".svg", ".pdf")
_CHILD = "import sys; sys.path[:] = sys.argv[2:]; from knightfast.cli.entrant import main; main()"


class Row(NamedTuple):
    solver: str
    size: int
    seconds: float | None  # if it was right
    verdict: str


@contextmanager
def _child(job: dict[str, Any]) -> Iterator[SimpleQueue[dict[str, Any]]]:
    """What it says, a message at a time. On leaving, it is ended, with any children of its own."""
    command = [sys.executable, "-P", "-c", _CHILD, json.dumps(job), *sys.path]
    messages = SimpleQueue[dict[str, Any]]()
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    process = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=nowhere, start_new_session=True
    )

    def listen(lines: IO[bytes]) -> None:
        with lines:
            for line in lines:
                with suppress(ValueError):  # what Python's own start-up may print
                    messages.put(json.loads(line))
        messages.put({"verdict": "error", "reason": f"it ended with status {process.wait()}"})

    try:
        threading.Thread(target=listen, args=[process.stdout], daemon=True).start()
        yield messages
    finally:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        assert process.stdin is not None
        process.stdin.close()


def _next(messages: SimpleQueue[dict[str, Any]], seconds: float) -> dict[str, Any]:
    stop = time.monotonic() + seconds
    while True:
        with suppress(Empty):
            return messages.get(timeout=0.02)  # on Windows, a long wait is deaf
        if time.monotonic() > stop:
            return {"verdict": "timeout", "reason": f"it took over {seconds:g} s"}


def _outcome(solver: str, work: str, size: int | None, timeout: float) -> dict[str, Any]:
    """A child says when it is ready, when its call has returned, and what its verdict is."""
    with _child({"solver": solver, "work": work, "size": size}) as messages:
        for seconds in max(timeout, _LEAST_TO_LOAD), timeout, max(timeout, _LEAST_TO_LOAD):
            if "verdict" in (message := _next(messages, seconds)):
                break
    if message.get("seconds", 0) > timeout:
        return {"verdict": "timeout", "reason": f"it took over {timeout:g} s"}
    return message


def _line(row: Row, reason: str, width: int) -> str:
    taken = "" if row.seconds is None else f"{row.seconds * 1e3:.3f} ms"
    verdict = f"{row.verdict}: {reason}" if reason else row.verdict
    return f"{row.solver:<{width}}{row.size:>7}{taken:>16}  {verdict}"


def run(arguments: Namespace, versions: dict[str, str]) -> None:
    work, sizes = arguments.work or "tour", arguments.sizes or _SIZES
    timeout = _TIMEOUT if arguments.timeout is None else arguments.timeout
    time_limit(timeout)
    check_storage(max(sizes) ** 2, "a board of this size", "give smaller --sizes")
    solvers = list(dict.fromkeys(arguments.against or ()))
    with ExitStack() as files:
        if arguments.output is not None:
            kind = (target := Path(arguments.output)).suffix.lower()
            if kind not in (".csv", *_CHARTS):
                raise ValueError(f"{target}: the suffix must be one of .csv, {', '.join(_CHARTS)}")
            plot = plotter() if kind in _CHARTS else None
            file = files.enter_context(replacing(target))
        for solver in solvers:
            if ":" not in solver:
                raise ValueError(f"--against {solver}: expected FILE.py:NAME or MODULE:NAME")
            if (loaded := _outcome(solver, work, None, timeout))["verdict"] != "loaded":
                raise ValueError(f"--against {solver}: it cannot be loaded: {loaded['reason']}")
            if arguments.output is not None:
                check_is_no_input(arguments.output, loaded["files"])
        rows, width = [], max(map(len, _OURS + solvers))
        if not arguments.json:
            print(f"{'solver':<{width}}{'size':>7}{'time':>16}  verdict")
        for size in sizes:
            for solver in _OURS + solvers:
                outcome = _outcome(solver, work, size, timeout)
                seconds = outcome["seconds"] if outcome["verdict"] == "right" else None
                rows.append(Row(solver, size, seconds, outcome["verdict"]))
                if not arguments.json:
                    print(_line(rows[-1], outcome.get("reason", ""), width), flush=True)
        if arguments.json:
            results = [row._asdict() for row in rows]
            print(json.dumps({**versions, "work": work, "results": results}, indent=2))
        if arguments.output is not None and plot:
            plot.write_race(rows, work, kind, file)
        elif arguments.output is not None:
            file.writelines(csv_line(row).encode() for row in [Row._fields, *rows])
