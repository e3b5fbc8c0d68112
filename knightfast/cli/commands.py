"""What the commands that solve or check one problem do."""

import sys
import warnings
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import TypeAlias

from .. import paths, saving, tours
from .._core import progress
from .._core.arguments import some
from .._core.squares import counted
from ..board import Board, geometry_of
from ..drawing import record_of
from ..drawing.look import Look
from ..errors import BoardTooLargeError, NoTourError
from ..formats import writing
from ..formats.diagrams import Diagram
from ..formats.grids import names, spelt
from ..formats.record import Record
from ..formats.replacing import check_is_no_input, replacing
from ..tours.longest_result import reach_of
from . import given
from .status import Status, complain

_Command: TypeAlias = Callable[[Namespace, Board, Diagram | None], None]

FORMATS = {"text": ".txt", "csv": ".csv", "json": ".json"}

_MOST_NAMED = 20  # skipped squares
_SOON_WRITTEN = 200_000  # numbers, which need no bar


def note(message: object) -> None:
    complain(Status.DONE, message)


@contextmanager
def _writing(numbers: int) -> Iterator[progress.Bar]:
    is_long = numbers >= _SOON_WRITTEN
    with (
        progress.shown(is_long and progress.is_terminal()),
        progress.bar(" numbers", numbers) as bar,
    ):
        yield bar


def check_output(arguments: Namespace, kind: str) -> None:
    """Refuse a file that disagrees with --format, or that the command reads."""
    if arguments.format is not None and FORMATS[arguments.format] != kind:
        target = Path(arguments.output)
        raise ValueError(f"--format {arguments.format} disagrees with the suffix of {target}")
    check_is_no_input(arguments.output, given.inputs(arguments))


def output(arguments: Namespace, solve: Callable[[], Record]) -> None:
    """Print or save a result. A place that cannot be written is refused before solving."""
    look = Look(
        style=arguments.style, animate=arguments.animate, window=given.window(arguments.window)
    )
    if arguments.output is None:
        kind = writing.PRINTED if arguments.format in (None, "text") else FORMATS[arguments.format]
        saving.check_look(kind, look)
        record = solve()
        with _writing(saving.numbers_in(record, kind, look)) as bar:
            for text in writing.as_text(saving.cropped(record, look), kind, bar.update):
                if sys.stdout.isatty():
                    bar.clear()
                sys.stdout.write(text)
        return
    target = Path(arguments.output)
    kind = saving.kind_of(target, look)
    check_output(arguments, kind)
    with replacing(target) as file:
        record = solve()
        with _writing(saving.numbers_in(record, kind, look)) as bar:
            saving.write(record, kind, replace(look, first=counted(0)), file, bar.update)


def on_a_board(run: _Command, for_paths: bool = False) -> Callable[[Namespace], None]:
    def with_board(arguments: Namespace) -> None:
        with given.board(arguments, for_paths) as (board, drawn):
            run(arguments, board, drawn)

    return with_board


@partial(on_a_board, for_paths=True)
def path(arguments: Namespace, board: Board, drawn: Diagram | None) -> None:
    start, goal = given.ends([arguments.start, arguments.goal], drawn)
    method, heuristic, trace = arguments.method, arguments.heuristic or "auto", arguments.trace
    if arguments.costs is not None and (trace or not method == heuristic == "auto"):
        raise ValueError("--costs takes none of --method, --heuristic and --trace")

    def solve() -> Record:
        if arguments.costs is not None:
            found = paths.cheapest_path(given.terrain(arguments.costs, board), start, goal)
            note(f"it costs {spelt(found.cost)}")
        else:
            chosen = "astar" if trace and method == "auto" else method
            found = paths.shortest_path(
                board, start, goal, method=chosen, heuristic=heuristic, trace=trace
            )
        if found.explored is not None:
            note(f"the search explored {some(len(found.explored), 'square')}")
        return record_of(found)

    output(arguments, solve)


@partial(on_a_board, for_paths=True)
def distance_map(arguments: Namespace, board: Board, drawn: Diagram | None) -> None:
    (start,) = given.ends([arguments.start], drawn)

    def solve() -> Record:
        if arguments.costs is None:
            return Record("map", geometry_of(board), grid=paths.distance_map(board, start))
        terrain = given.terrain(arguments.costs, board)
        return Record("map", geometry_of(terrain.board), grid=paths.cost_map(terrain, start))

    output(arguments, solve)


@on_a_board
def tour(arguments: Namespace, board: Board, _: Diagram | None) -> None:
    board, options = given.question(arguments, board)
    options["seed"] = arguments.seed
    if arguments.method != "auto":
        options["method"] = arguments.method
    if not arguments.longest:
        try:
            output(arguments, lambda: record_of(tours.tour(board, **options)))
        except NoTourError as error:
            raise NoTourError(_with_flags(error)) from None
        return
    if others := options.keys() - {"start", "closed", "seed", "timeout"}:
        raise ValueError(f"--longest does not take --{min(others)}")

    def solve() -> Record:
        found = tours.longest_tour(board, **options)
        skipped = names(found.skipped[:_MOST_NAMED], board.shape)
        if len(found.skipped) > _MOST_NAMED:
            skipped.append("...")
        listed = f" ({' '.join(skipped)})" if skipped else ""
        note(
            f"{some(len(found.tour), 'square')}, {len(found.skipped)} skipped"
            f"{listed}; the proved bound is {found.bound}{reach_of(found)}"
        )
        return record_of(found.tour)

    output(arguments, solve)


def _with_flags(message: object) -> str:
    """A message, in the command's own words."""
    text = str(message).replace("max_memory", "--max-memory").replace("a limit", "a --limit")
    return text.replace("timeout=math.inf", "--timeout inf").replace("longest_tour", "--longest")


@on_a_board
def count(arguments: Namespace, board: Board, drawn: Diagram | None) -> None:
    board, options = given.question(arguments, board)
    limits = {name: getattr(arguments, name) for name in ("workers", "limit", "max_memory")}
    with warnings.catch_warnings(action="always"):
        warnings.showwarning = lambda message, *_, **__: note(_with_flags(message))
        try:
            total = tours.count_tours(board, **options, **limits, progress=progress.is_terminal())
        except BoardTooLargeError as error:
            raise BoardTooLargeError(_with_flags(error)) from None
    print(Decimal(total))  # Python refuses to print an int of thousands of digits
    if not total and drawn and drawn.has_ones:
        note(given.ONES)
