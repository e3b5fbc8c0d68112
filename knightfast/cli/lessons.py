"""The commands that run the textbook algorithms, and write pages on which to watch them."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from .. import study
from .._core.arguments import some
from .._core.squares import is_one_square
from ..board import Board, geometry_of
from ..drawing import page, record_of
from ..errors import NoPathError
from ..formats.diagrams import Diagram
from ..formats.replacing import replacing
from ..study.arguments import shape_of
from ..study.results import is_page
from . import commands, given
from .commands import note, on_a_board

Result = TypeVar("Result", study.Walk, study.Search)


def _wants_a_page(arguments: Namespace) -> bool:
    return arguments.output is not None and is_page(arguments.output)


def _write_page(arguments: Namespace, board: Board, run: Callable[[], Result]) -> Result:
    commands.check_output(arguments, ".html")
    page.check_drawable(geometry_of(board))
    with replacing(Path(arguments.output)) as file:
        found = run()
        file.write(found.html().encode())
    return found


@on_a_board
def walk(arguments: Namespace, board: Board, _: Diagram | None) -> None:
    geometry, typed = geometry_of(board), given.square_or_input(arguments.start)
    shape_of(geometry)
    if not geometry.free:
        raise ValueError("board has no free square, so there is nothing to walk")
    if arguments.plain and (arguments.ties or arguments.seed is not None):
        raise ValueError("--plain takes the moves in order, and so takes no --ties or --seed")
    start = typed or next(geometry.free_squares())
    trace = page.MOST_STEPS + 1 if _wants_a_page(arguments) else False
    steps_back = arguments.plain or arguments.backtrack
    if arguments.plain:
        rule = partial(study.backtrack)
    else:
        ties = arguments.ties or "first"
        rule = partial(study.warnsdorff, ties=ties, seed=arguments.seed, backtrack=steps_back)

    def run() -> study.Walk:
        found = rule(board, start, trace=trace, timeout=arguments.timeout)
        back = f", after {some(found.backtracks, 'step')} back" if steps_back else ""
        stuck = "" if found.complete else f"; it is stuck on {board.name(found.squares[-1])}"
        note(f"the walk reached {len(found)} of {some(geometry.free, 'square')}{back}{stuck}")
        return found

    if _wants_a_page(arguments):
        _write_page(arguments, board, run)
    else:
        commands.output(arguments, lambda: record_of(run()))


@partial(on_a_board, for_paths=True)
def _search(arguments: Namespace, board: Board, drawn: Diagram | None) -> None:
    if arguments.costs is not None or arguments.method == "bfs":
        raise ValueError("a page shows the textbook A*, which takes no --costs or --method bfs")
    ends = given.ends([arguments.start, arguments.goal], drawn)
    if not all(is_one_square(end) or len(end) == 1 for end in ends):
        raise ValueError("a page shows a search between two squares; give one START and one GOAL")
    start, goal = (end if is_one_square(end) else end[0] for end in ends)
    run = partial(study.astar, board, start, goal, heuristic=arguments.heuristic or "euclidean")
    found = _write_page(arguments, board, run)
    explored = f"the search explored {some(len(found.explored), 'square')}"
    if found.squares is None:
        raise NoPathError(f"there is no path; {explored}, as the page shows")
    note(explored)


def path(arguments: Namespace) -> None:
    if _wants_a_page(arguments):
        _search(arguments)
    else:
        commands.path(arguments)
