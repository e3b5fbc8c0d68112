"""The commands that make puzzles, and solve them."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from .. import drawing, files
from .._core import progress
from .._core.stopping import time_limit
from ..board import geometry_of
from ..drawing import record_of
from ..drawing.sheets import sheet_of
from ..errors import BoardTooLargeError, NoTourError
from ..formats.record import Record
from ..formats.replacing import check_is_no_input, replacing
from ..puzzles.making import Maker
from ..puzzles.puzzle import Answers, Puzzle, answers_of, kind_of
from . import given
from .commands import note, output

_MOST_PUZZLES = 100_000
_SOON_MADE = 2000  # squares in all, which need no bar


def _puzzles(maker: Maker, arguments: Namespace) -> Iterator[Puzzle]:
    made: set[Puzzle] = set()
    with progress.bar(" puzzles", arguments.count) as bar:
        for _ in range(arguments.count):
            with time_limit(arguments.timeout):
                made.add(puzzle := maker.make(made))
            if arguments.output is None and sys.stdout.isatty():
                bar.clear()
            yield puzzle
            bar.update(1)


def _write_booklet(puzzles: Iterator[Puzzle], target: Path) -> None:
    with replacing(target) as file:
        fronts, backs = [], []
        for number, puzzle in enumerate(puzzles, 1):
            geometry, clues = geometry_of(puzzle.board), puzzle.clues
            fronts.append(sheet_of(geometry, clues, f"Puzzle {number} ({puzzle.level})"))
            backs.append(sheet_of(geometry, clues, f"Solution {number}", puzzle.solution.grid))
        with progress.bar(" grids", 2 * len(fronts)) as bar:
            drawing.printer().write_booklet(fronts, backs, file, bar.update)


def _numbered(target: Path, count: int) -> list[Path]:
    if count == 1:
        return [target]
    digits = len(str(count))
    return [target.with_stem(f"{target.stem}-{k:0{digits}}") for k in range(1, count + 1)]


def _write(puzzles: Iterator[Puzzle], arguments: Namespace) -> None:
    target = Path(arguments.output)
    is_booklet = kind_of(target) == ".pdf"
    targets = _numbered(target, 1 if is_booklet else arguments.count)
    for each in targets:
        check_is_no_input(str(each), given.inputs(arguments))
    if is_booklet:
        _write_booklet(puzzles, target)
        return
    for puzzle, each in zip(puzzles, targets, strict=True):
        puzzle.save(each)
    if len(targets) > 1:
        note(f"wrote {targets[0]} to {targets[-1]}")


def make(arguments: Namespace) -> None:
    if not 1 <= arguments.count <= _MOST_PUZZLES:
        raise ValueError(f"--count must be from 1 to {_MOST_PUZZLES:,}, not {arguments.count}")
    with given.board(arguments) as (board, _):
        puzzles = _puzzles(Maker(board, arguments.level, arguments.seed), arguments)
        is_long = arguments.count > 1 and arguments.count * geometry_of(board).free > _SOON_MADE
        with progress.shown(is_long and progress.is_terminal()):
            if arguments.output is not None:
                _write(puzzles, arguments)
                return
            for at, puzzle in enumerate(puzzles):
                print(f"\n{puzzle}" if at else puzzle)


def _verdict(answers: Answers) -> str:
    try:
        if not answers.is_unique():
            return "it has several solutions, and this is one of them"
    except (TimeoutError, BoardTooLargeError):
        return "this is a solution, but it is undecided whether there are others"
    if not answers.can_grade:
        return "it has one solution, and is too large to be given a level"
    if level := answers.level():
        return f"it has one solution, and its level is {level}"
    return "it has one solution, but no level's rules can finish it"


def solve(arguments: Namespace) -> None:
    moves = given.moves(arguments)

    def solved() -> Record:
        puzzle, title = files.read_titled_puzzle(arguments.file, moves.piece, moves.wrap)
        answers = answers_of(puzzle)
        with time_limit(arguments.timeout):
            try:
                solution = answers.solution()
            except NoTourError as error:
                is_assumed = moves.piece is None and title.piece is None
                hint = (
                    "; for another piece, such as Hidato's king, add --piece" if is_assumed else ""
                )
                raise NoTourError(f"this puzzle has no solution, since {error}{hint}") from None
            note(_verdict(answers))
        return record_of(solution)

    output(arguments, solved)
