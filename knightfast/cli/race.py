"""`knightfast bench --against`: each solver runs in a process of its own, and gets a verdict."""

import json
import os
import re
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
from .status import Status, complain

FORMATS = ("text", "markdown", "csv")

_CACHING = 100  # times as fast as its first call
_SIZES, _TIMEOUT = [8, 50, 200], 10.0
_LEAST_TO_LOAD = 30.0  # seconds, for a module to be imported, or an answer to be checked
_OURS = ["knightfast", "reference"]
_HEADINGS = ["solver", "size", "first call", "ratio", "later calls", "ratio", "verdict"]
_CHARTS = (".png", ".svg", ".pdf")
_CHILD = "import sys; sys.path[:] = sys.argv[2:]; from knightfast.cli.entrant import main; main()"


class Row(NamedTuple):
    solver: str
    size: int
    seconds: float | None  # if it was right: the median of its calls after the first
    verdict: str
    first_seconds: float | None = None
    ratio: float | None = None  # of its time to knightfast's
    first_ratio: float | None = None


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
            return {"verdict": "timeout"}


def _outcome(solver: str, work: str, size: int | None, timeout: float) -> dict[str, Any]:
    """A child's last message. Before that, it says when a long call begins and ends."""
    with _child({"solver": solver, "work": work, "size": size, "timeout": timeout}) as messages:
        message: dict[str, Any] = {}
        while "verdict" not in message:
            seconds = timeout if message.get("calling") else max(timeout + 1, _LEAST_TO_LOAD)
            message = _next(messages, seconds)
    if message["verdict"] == "timeout":
        message["reason"] = f"it took over {timeout:g} s"
    return message


def _race(
    solvers: list[str], work: str, sizes: list[int], timeout: float
) -> Iterator[tuple[Row, str]]:
    """Each row, with a reason or a remark. knightfast must be the first solver."""
    timed_out: dict[str, int] = {}  # the size at which each has
    for size in sizes:
        ours = None
        for solver in solvers:
            if timed_out.get(solver, size) < size:
                yield Row(solver, size, None, "skipped"), f"it timed out at {timed_out[solver]}"
                continue
            outcome = _outcome(solver, work, size, timeout)
            if outcome["verdict"] == "timeout":
                timed_out[solver] = size
            if outcome["verdict"] != "right":
                yield Row(solver, size, None, outcome["verdict"]), outcome.get("reason", "")
                continue
            first, later = (max(outcome[call], 1e-9) for call in ("first", "later"))
            ours = (first, later) if solver == _OURS[0] else ours
            ratios = (later / ours[1], first / ours[0]) if ours else (None, None)
            is_caching = solver not in _OURS and first > _CACHING * later
            remark = f"its later calls are {first / later:,.0f} times as fast, so it may be caching"
            yield Row(solver, size, later, "right", first, *ratios), remark if is_caching else ""


def _cells(row: Row, remark: str) -> list[str]:
    def timed(seconds: float | None, ratio: float | None) -> list[str]:
        taken = "" if seconds is None else f"{seconds * 1e3:.3f} ms"
        return [taken, "" if ratio is None else f"{ratio:,.{1 if ratio >= 1 else 3}f}x"]

    times = *timed(row.first_seconds, row.first_ratio), *timed(row.seconds, row.ratio)
    return [
        row.solver,
        str(row.size),
        *times,
        f"{row.verdict}: {remark}" if remark else row.verdict,
    ]


def _line(cells: list[str], form: str, width: int) -> str:
    if form == "markdown":
        return "| " + " | ".join(re.sub(r"[\\`*_|<>\[\]&~$]", r"\\\g<0>", x) for x in cells) + " |"
    solver, size, first, first_ratio, later, ratio, verdict = cells
    return (
        f"{solver:<{width}}{size:>7}{first:>14}{first_ratio:>10}{later:>14}{ratio:>10}  {verdict}"
    )


def _printed(results: Iterator[tuple[Row, str]], form: str, width: int) -> list[Row]:
    """The rows, each of which is printed as it comes, unless the format is JSON."""
    if form == "csv":
        print(csv_line(Row._fields), end="")
    elif form != "json":
        print(_line(_HEADINGS, form, width))
    if form == "markdown":
        print("|---|--:|--:|--:|--:|--:|---|")
    rows = []
    for row, remark in results:
        rows.append(row)
        if form == "csv":
            print(csv_line(row), end="", flush=True)
        elif form != "json":
            print(_line(_cells(row, remark), form, width), flush=True)
        if remark and row.verdict == "right" and form in ("csv", "json"):
            complain(Status.DONE, f"{row.solver} at {row.size}: {remark}")
    return rows


def run(arguments: Namespace, versions: dict[str, str]) -> None:
    work, sizes = arguments.work or "tour", arguments.sizes or _SIZES
    timeout = _TIMEOUT if arguments.timeout is None else arguments.timeout
    time_limit(timeout)
    if arguments.json and arguments.format:
        raise ValueError("give only one of --json and --format")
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
        everyone, form = _OURS + solvers, "json" if arguments.json else arguments.format or "text"
        rows = _printed(_race(everyone, work, sizes, timeout), form, max(map(len, everyone)))
        if arguments.json:
            results = [row._asdict() for row in rows]
            print(json.dumps({**versions, "work": work, "results": results}, indent=2))
        if arguments.output is not None and plot:
            plot.write_race([row[:4] for row in rows], work, kind, file)
        elif arguments.output is not None:
            file.writelines(csv_line(row).encode() for row in [Row._fields, *rows])
