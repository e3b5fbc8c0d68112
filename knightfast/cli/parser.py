"""The commands' arguments."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import NoReturn

from .. import __version__, paths, saving
from .._core.geometry import WRAPS
from ..drawing.look import STYLES
from ..puzzles.levels import LEVELS
from ..puzzles.puzzle import SUFFIXES
from ..study.arguments import TIES
from ..tours import METHODS
from ..tours.conditions import SYMMETRIES
from ..tours.counting import MAX_MEMORY
from . import bench, commands, lessons, moves, puzzles, verify
from .race import FORMATS

_BOARD = "8, 5x8, or a text file of '.' (free) and '#' (blocked)"
_EDGELESS = "inf has no edges"
_SQUARE = "e2, or row and column as 6,4"
_PIECE = "knight (the default), camel, zebra, giraffe, horse, king, a leap as 2,3, or 0,3+2,2"
_EXAMPLES = {
    "moves": "echo 'e2 e4' | knightfast moves",
    "path": "knightfast path 8 a1 h8",
    "map": "knightfast map 8 a1",
    "tour": "knightfast tour 8 --closed --start a1",
    "walk": "knightfast walk 8 --start b2 --backtrack -o walk.html",
    "count": "knightfast count 6 --closed",
    "puzzle": "knightfast puzzle 8 --level hard -o puzzle.svg",
    "solve": "knightfast puzzle 6 | knightfast solve -",
    "verify": "knightfast tour 8 | knightfast verify - --board 8",
    "bench": "knightfast bench",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see '{self.prog} --help')")


def byte_count(text: str) -> float:
    match = re.fullmatch(r"(.*?)\s*(?:([KMGT])I?)?B?", text.strip().upper())
    assert match is not None
    return float(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))


def _add_path_options(path: _Parser, distance_map: _Parser) -> None:
    for each, name in (path, "START"), (distance_map, "START"), (path, "GOAL"):
        about = f"{_SQUARE}; by default, what the board's file marks"
        # With nargs="?", it could not come after an option.
        each.add_argument(name.lower(), metavar=f"[{name}]", help=about).required = False
    for each in path, distance_map:
        each.add_argument("--costs", metavar="FILE", help="a grid of the cost of each landing")
    path.add_argument("--method", type=str.lower, choices=paths.METHODS, default="auto")
    path.add_argument("--heuristic", type=str.lower, choices=paths.HEURISTICS)
    path.add_argument(
        "--trace", action="store_true", help="show the squares explored, in a picture or JSON"
    )


def _add_tour_options(tour: _Parser, count: _Parser) -> None:
    for add in tour.add_argument, count.add_argument:
        add("--start", metavar="SQ", help=f"{_SQUARE}; - reads it from standard input")
        add("--end", metavar="SQ", help=_SQUARE)
        add("--closed", action="store_true", help="end one move from the start")
        add("--prefix", metavar="SQUARES", help="begin with these, such as 'a1 b3'")
        add(
            "--clues",
            metavar="FILE",
            help="a grid of move numbers, with '.' where unknown and '#' for a hole",
        )
        add("--zero-based", action="store_true", help="the clues count from 0, though none is 0")
        add("--symmetry", type=str.lower, choices=SYMMETRIES, help="needs --closed")
    add = tour.add_argument
    add("--longest", action="store_true", help="skip as few squares as can be found")
    add("--method", type=str.lower, choices=METHODS, default="auto")
    add("--seed", type=int, metavar="N", help="make the tour random")
    add("--timeout", type=float, default=60.0, metavar="S", help="default: 60 seconds")
    add("--style", type=str.lower, choices=STYLES, default="board", help="line is for a plotter")
    add(
        "--animate", type=float, metavar="S", help="an .svg or .gif draws itself in so many seconds"
    )
    add("--window", metavar="ROWS,COLS", help="only that part, such as 0:20,-20: for a corner")
    add = count.add_argument
    add(
        "--timeout",
        type=float,
        metavar="S",
        help="default: none, but a count of over an hour is refused; inf insists",
    )
    add("--workers", type=int, default=1, metavar="N", help="threads; -1 is one a core")
    add("--limit", type=int, metavar="N", help="stop there; 2 tests that a puzzle is unique")
    add(
        "--max-memory",
        type=byte_count,
        default=MAX_MEMORY,
        metavar="BYTES",
        help="such as 500M or 16G; default: 4G",
    )


def _add_walk_options(walk: _Parser) -> None:
    add = walk.add_argument
    add("--start", metavar="SQ", help=f"{_SQUARE}; by default, the first free square")
    add("--ties", type=str.lower, choices=TIES, help="what chooses among equals; default: first")
    add("--seed", type=int, metavar="N", help="for --ties random")
    add("--backtrack", action="store_true", help="step back from dead ends")
    add("--plain", action="store_true", help="backtrack with no rule: try the moves in order")
    add("--timeout", type=float, default=60.0, metavar="S", help="default: 60 seconds")


def _add_puzzle_options(puzzle: _Parser, solve: _Parser) -> None:
    add = puzzle.add_argument
    add("--level", type=str.lower, choices=LEVELS, default="medium", help="default: medium")
    add("--seed", type=int, metavar="N", help="make the same puzzles again")
    add("--count", type=int, default=1, metavar="N", help="make so many, all different")
    add("--timeout", type=float, default=60.0, metavar="S", help="for each; default: 60 seconds")
    add(
        "-o",
        "--output",
        metavar="FILE",
        help=f"one of {' '.join(SUFFIXES)}; a PDF is a booklet, and the rest are numbered files",
    )
    add = solve.add_argument
    add(
        "file",
        metavar="FILE",
        help="numbers from 1, with '.' where unknown and '#' for a hole; - for standard input",
    )
    add("--timeout", type=float, default=60.0, metavar="S", help="default: 60 seconds")
    solve.set_defaults(one_based=True)


def _add_verify_options(check: _Parser) -> None:
    add = check.add_argument
    add(
        "files", nargs="+", metavar="FILE", help="a grid or a list of squares; - for standard input"
    )
    add("--board", help=f"what each must cover: {_BOARD}")
    add("--start", metavar="SQ", help=f"where each must start: {_SQUARE}")
    add("--end", metavar="SQ", help="where each must end")
    add("--closed", action="store_true", help="each must end one move from its start")
    add("--holes", action="store_true", help="with no --board, any cell with no number is a hole")
    add("--format", type=str.lower, choices=verify.FORMATS, default="text")


def sizes(text: str) -> list[int]:
    found = [int(word) for word in re.split(r"[\s,;]+", text.strip(" ,;"))]
    if min(found) < 1:
        raise ValueError(text)
    return list(dict.fromkeys(found))


def _add_bench_options(race: _Parser) -> None:
    add = race.add_argument
    add("--json", action="store_true", help="print JSON in place of a table")
    add(
        "--against",
        action="append",
        metavar="FILE.py:NAME",
        help="or MODULE:NAME; a function of yours to race. It may be repeated.",
    )
    add(
        "--work",
        type=str.lower,
        choices=("tour", "path"),
        help="f(n), the default; or f(blocked, start, goal)",
    )
    add("--format", type=str.lower, choices=FORMATS, help="of the race's table; default: text")
    add("--sizes", type=sizes, metavar="N,N", help="the sides of the boards; default: 8,50,200")
    add("--timeout", type=float, metavar="S", help="for each call; default: 10 seconds")
    add("-o", "--output", metavar="FILE", help="a .csv, or a chart as .png, .svg or .pdf")


def _build() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="knightfast",
        description="Knight's tours, shortest knight paths and puzzles.",
        epilog="Exit status: 0 done; 1 proved that there is none, or a checked tour is wrong;\n"
        "2 bad input; 3 out of time; 70 internal error; 130 interrupted.\n\n"
        "example:\n  knightfast tour 8",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"knightfast {__version__}")
    parser.set_defaults(one_based=False, style="board", animate=None, window=None)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], object], name: str, about: str) -> _Parser:
        added = subparsers.add_parser(
            name,
            help=about,
            description=about,
            epilog=f"example:\n  {_EXAMPLES[name]}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        added.set_defaults(run=run)
        return added

    cases = command(moves.run, "moves", "answer lines like 'e2 e4' or '6 4 4 4'")
    path = command(lessons.path, "path", "print a shortest or a cheapest path")
    distance_map = command(commands.distance_map, "map", "print the distance to every square")
    tour = command(commands.tour, "tour", "print a tour's move numbers")
    walk = command(
        lessons.walk, "walk", "print a walk by Warnsdorff's bare rule, which may get stuck"
    )
    count = command(commands.count, "count", "print the number of tours")
    puzzle = command(puzzles.make, "puzzle", "make puzzles that people can solve")
    solve = command(puzzles.solve, "solve", "print a puzzle's solution")
    check = command(verify.run, "verify", "check tours made by any program")
    race = command(
        bench.run, "bench", "time the compiled code against the reference, or against yours"
    )

    cases.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )
    cases.add_argument("--board", default="8", help=f"{_BOARD}; {_EDGELESS} (default: 8)")
    cases.add_argument("--bare", action="store_true", help="print only each distance")
    _add_verify_options(check)
    _add_bench_options(race)
    _add_walk_options(walk)
    _add_puzzle_options(puzzle, solve)
    path.add_argument("board", metavar="BOARD", help=f"{_BOARD}; {_EDGELESS}")
    distance_map.add_argument("board", metavar="BOARD", help=_BOARD)
    for each in tour, walk, count, puzzle:
        each.add_argument("board", metavar="BOARD", help=f"{_BOARD}; or a picture, dark where free")
    _add_path_options(path, distance_map)
    _add_tour_options(tour, count)
    for each in cases, path, distance_map, tour, walk, count, check, puzzle, solve:
        each.add_argument("--piece", metavar="P", help=_PIECE)
        each.add_argument(
            "--wrap", type=str.lower, choices=WRAPS, help="join the last to the first"
        )
    for each in cases, path, distance_map, tour, walk, count, check:
        each.add_argument(
            "--one-based", action="store_true", help="count rows, columns and moves from 1"
        )
    for each in path, distance_map, tour, walk, solve:
        each.add_argument(
            "--format", type=str.lower, choices=commands.FORMATS, help="default: text"
        )
        suffixes = " ".join(saving.SUFFIXES)
        if each in (path, walk):
            suffixes += "; or .html, for a page on which to watch it step by step"
        each.add_argument("-o", "--output", metavar="FILE", help=f"one of {suffixes}")
    return parser


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """A square such as -1,2, or a window, gets brackets, or it would be taken for an option."""
    return _build().parse_args([re.sub(r"\A-\d+[,:][-\d,:]*\Z", r"(\g<0>)", word) for word in argv])
