"""Conditions, turned into an equal question that an engine can take; and its tour turned back.

A function here may find that the conditions clash, and raise `NoTourError`. The question that it
returns has still to pass the theorems.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.squares import Square, counted, describe
from .._core.stopping import Watch, paced
from .padded import check_searchable
from .proofs import no_tour, number_fault
from .question import NO_CONDITIONS, Conditions, Pair, Question, pair, shape_of, turned
from .stored import Stored


def _move(question: Question, move: Pair) -> str:
    return " and ".join(describe(question.geometry.shape, square) for square in move)


def numbered(question: Question, watch: Watch) -> dict[int, Square]:
    """The squares whose numbers are given, in whatever way."""
    geometry, start, end, _, (prefix, clues, *_) = question
    squares = dict(enumerate(prefix))
    ends = [(number, square) for number, square in ((0, start), (geometry.free - 1, end)) if square]
    for number, square in paced(chain(ends, clues), watch):
        if squares.setdefault(number, square) != square:
            both = _move(question, (squares[number], square))
            raise no_tour(question, f"{both} cannot both have the number {counted(number)}")
    if len(squares) > len(prefix) and len(set(squares.values())) < len(squares):
        ((square, _),) = Counter(squares.values()).most_common(1)
        raise no_tour(question, f"{describe(geometry.shape, square)} cannot have two numbers")
    return squares


def _check_gaps(question: Question, squares: dict[int, Square], watch: Watch) -> None:
    geometry, numbers = question.geometry, sorted(squares)
    if reason := number_fault(geometry, squares, watch):
        raise no_tour(question, reason)
    for first, last in paced(pairwise(numbers + numbers[: question.closed]), watch):
        one, other, moves = squares[first], squares[last], (last - first) % geometry.free
        span = max(abs(one[0] - other[0]), abs(one[1] - other[1]))
        if (
            (geometry.piece.colour(one) + geometry.piece.colour(other) + moves) % 2
            or span > moves * geometry.piece.b
            or (moves == 1 and not geometry.piece.joins(one, other))
        ):
            raise no_tour(
                question,
                f"the numbers {counted(first)} and {counted(last)} are on "
                f"{_move(question, (one, other))}, which no "
                f"walk of {moves:,} move{'s' * (moves > 1)} joins",
            )


def merged(question: Question, watch: Watch) -> Question:
    """The numbers that follow on from 0 are in its prefix, and it has every end that is known."""
    geometry, _, _, closed, conditions = question
    squares = numbered(question, watch)
    if conditions.clues:
        _check_gaps(question, squares, watch)
    start, end, prefix = squares.get(0), squares.get(geometry.free - 1), list(conditions.prefix)
    while len(prefix) in squares and (conditions.clues or not prefix):
        prefix.append(squares[len(prefix)])
    clues = [clue for clue in conditions.clues if len(prefix) <= clue[0] < geometry.free - 1]
    conditions = Conditions(tuple(prefix) if len(prefix) > 1 else (), tuple(clues), *conditions[2:])
    return Question(geometry, start, end, closed, conditions)


def _with_images(question: Question, moves: Iterable[Pair], watch: Watch) -> frozenset[Pair]:
    shape, turns, found = shape_of(question.geometry), question.conditions.turns, set(moves)
    for one, other in paced(list(found), watch):
        for _ in range(turns - 1):
            one, other = turned(shape, turns, one), turned(shape, turns, other)
            found.add(pair(one, other))
    return frozenset(found)


def _moves_made(question: Question, squares: dict[int, Square], watch: Watch) -> set[Pair]:
    """Those between squares that have consecutive numbers."""
    size = question.geometry.free + (not question.closed)
    return {
        pair(square, squares[(number + 1) % size])
        for number, square in paced(squares.items(), watch)
        if (number + 1) % size in squares
    }


def as_puzzle(question: Question, watch: Watch) -> Question:
    """With all its numbers as clues, and no ends."""
    _, _, required, forbidden, turns = question.conditions
    squares = numbered(question, watch)
    clues = tuple([(number, squares[number]) for number in sorted(squares)])
    moves = (_with_images(question, some, watch) for some in (required, forbidden))
    conditions = Conditions((), clues, next(moves), next(moves), turns)
    return Question(question.geometry, None, None, question.closed, conditions)


def suits_a_loop(question: Question, watch: Watch) -> bool:
    """Whether any tour of `as_loop` can be renumbered to answer it: its numbers make one run."""
    if not question.closed and question.conditions.required:
        return False  # one of those might fall between the loop's last square and its first
    squares = numbered(question, watch)
    return len(squares) - len(_moves_made(question, squares, watch)) <= 1


def as_loop(question: Question, watch: Watch) -> Question:
    """A closed question with no numbers: where they are consecutive, their moves are required."""
    _, _, required, forbidden, turns = question.conditions
    made = _moves_made(question, numbered(question, watch), watch)
    moves = (_with_images(question, some, watch) for some in (required | made, forbidden))
    conditions = Conditions((), (), next(moves), next(moves), turns)
    return Question(question.geometry, None, None, True, conditions)


def renumbered(question: Question, grid: NDArray[np.int32], watch: Watch) -> Stored:
    """From the grid of a tour of `as_loop`, which it takes over."""
    squares, size = numbered(question, watch), question.geometry.free
    if not squares:
        return Stored(grid, size)
    first = min(squares)
    at = grid.item(squares[first])
    others = [(first + step) % size for step in (1, -1) if (first + step) % size in squares]
    forward = all((grid.item(squares[x]) - at + first) % size == x for x in others)
    for part in parts(grid.shape, watch, 1 << 16):
        old = grid[part].astype(np.int64)
        new = (old - at if forward else at - old) + first
        new += size * (new < 0) - size * (new >= size)
        np.copyto(grid[part], new, "unsafe", where=old >= 0)
    return Stored(grid, size)


def after_prefix(question: Question, watch: Watch) -> Question:
    """The rest of a `merged` question that has no clues or symmetry: its conditions are moves.

    A closed tour goes on from its prefix to its end, if that is given, or else back to its start.
    """
    geometry, start, end, closed, (prefix, _, required, forbidden, _) = question
    returns = closed and bool(prefix) and end is None
    gone = prefix[returns:-1]
    conditions = NO_CONDITIONS
    if required or forbidden:
        made, behind = _moves_made(question, numbered(question, watch), watch), set(gone)
        late = {move for move in paced(required | forbidden, watch) if behind.intersection(move)}
        if clash := (made & forbidden) | (late & required) - made:
            raise no_tour(
                question,
                f"the squares given already settle the move between {_move(question, min(clash))} "
                "the other way",
            )
        conditions = Conditions(required=required - made, forbidden=forbidden - late)
    if prefix:
        check_searchable(geometry)
        geometry, start = geometry.without(gone, watch), prefix[-1]
    end = prefix[0] if returns else end
    return Question(geometry, start, end, closed and not (start and end), conditions)


def with_prefix(question: Question, grid: NDArray[np.int32], watch: Watch) -> Stored:
    """From the grid of a tour of `after_prefix`, which it takes over."""
    prefix = question.conditions.prefix
    for part in parts(grid.shape, watch) if prefix else ():
        np.add(grid[part], len(prefix) - 1, out=grid[part], where=grid[part] >= 0)
    for number, square in paced(enumerate(prefix), watch):
        grid[square] = number
    return Stored(grid, question.geometry.free)
