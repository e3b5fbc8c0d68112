"""Conditions, turned into a simpler question, with the way back to the tour that was asked for.

A function here may find that the conditions clash, and raise `RefutedError`.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.squares import Square, counted, describe
from .._core.stopping import Watch, log, paced
from . import proofs
from .question import (
    NO_CONDITIONS,
    Conditions,
    Pair,
    Question,
    RefutedError,
    check_searchable,
    pair,
    rotated,
    shape_of,
)
from .stored import Stored


class Reduced(NamedTuple):
    """Its question has no prefix; and with clues or a symmetry, it has no ends."""

    question: Question
    tours_a_cycle: int  # that were asked for, if a cycle is a tour taken in either direction
    restore: Callable[[NDArray[np.int32]], Stored] | None = None  # it takes the grid over
    context: str = ""  # for the reason, if the question is refuted


def _move(question: Question, move: Pair) -> str:
    return " and ".join(describe(question.geometry.shape, square) for square in move)


def numbered(question: Question, watch: Watch) -> dict[int, Square]:
    """The squares whose numbers are given, in whatever way."""
    geometry, prefix = question.geometry, question.conditions.prefix
    squares = dict(enumerate(prefix))
    ends = [(k, x) for k, x in ((0, question.start), (geometry.free - 1, question.end)) if x]
    for number, square in paced((*ends, *question.conditions.clues), watch):
        if squares.setdefault(number, square) != square:
            both = _move(question, (squares[number], square))
            raise RefutedError(f"{both} cannot both have the number {counted(number)}")
    if len(squares) > len(prefix) and len(set(squares.values())) < len(squares):
        ((square, _),) = Counter(squares.values()).most_common(1)
        raise RefutedError(f"{describe(geometry.shape, square)} cannot have two numbers")
    return squares


def merged(question: Question, watch: Watch) -> Question:
    """The numbers that follow on from 0 are in its prefix, and it has every end that is known."""
    conditions, last = question.conditions, question.geometry.free - 1
    squares, prefix = numbered(question, watch), list(conditions.prefix)
    if conditions.clues:
        proofs.refute_numbers(question, squares, watch)
    while len(prefix) in squares and (conditions.clues or not prefix):
        prefix.append(squares[len(prefix)])
    clues = tuple([clue for clue in conditions.clues if len(prefix) <= clue[0] < last])
    conditions = conditions._replace(prefix=tuple(prefix) if len(prefix) > 1 else (), clues=clues)
    return Question(
        question.geometry, squares.get(0), squares.get(last), question.closed, conditions
    )


def _with_images(question: Question, made: Iterable[Pair], watch: Watch) -> Conditions:
    """Its moves and its symmetry, with more moves required, and with the images of them all."""
    shape, conditions = shape_of(question.geometry), question.conditions
    required, forbidden = {*conditions.required, *made}, set(conditions.forbidden)
    has_diameters = conditions.symmetry == 2 and not question.geometry.piece.general
    across = proofs.diameters(question) if has_diameters else []
    if len(across) == 2 and (required & {*across} or not proofs.can_go_round(question, watch)):
        required.update(across)  # a tour makes both or neither, and with neither it goes round
    for moves in required, forbidden:
        for one, other in paced(list(moves), watch):
            for _ in range(conditions.symmetry - 1):
                one, other = (rotated(shape, conditions.symmetry, x) for x in (one, other))
                moves.add(pair(one, other))
    return Conditions((), (), frozenset(required), frozenset(forbidden), conditions.symmetry)


def _moves_made(question: Question, squares: dict[int, Square], watch: Watch) -> set[Pair]:
    """Those between squares that have consecutive numbers."""
    size = question.geometry.free + (not question.closed)
    return {
        pair(square, squares[(number + 1) % size])
        for number, square in paced(squares.items(), watch)
        if (number + 1) % size in squares
    }


def _with_turned_numbers(
    question: Question, squares: dict[int, Square], watch: Watch
) -> dict[int, Square]:
    """A turn adds a constant to every number, or a half-turn takes each from one that is odd. Where
    only one such rule fits the numbers given, it gives the numbers of their images too.
    """
    geometry, symmetry = question.geometry, question.conditions.symmetry
    size, turn = geometry.free, partial(rotated, shape_of(geometry), symmetry)
    numbers = {square: number for number, square in paced(squares.items(), watch)}
    rules = []  # each is a factor and a constant
    if proofs.can_go_round(question, watch):
        rules += sorted({(1, size // symmetry), (1, size - size // symmetry)})
    if symmetry == 2 and len(proofs.diameters(question)) >= 2:
        sums = (
            k + numbers[turn(x)] for k, x in paced(squares.items(), watch) if turn(x) in numbers
        )
        if (constant := next(sums, None)) is None:
            return squares
        rules += [(-1, constant)] * (constant % 2)
    fitting = []
    for factor, constant in rules:
        placed = set(squares.items())
        for _ in range(symmetry - 1):
            placed |= {((factor * k + constant) % size, turn(x)) for k, x in paced(placed, watch)}
        if len(more := dict(placed)) == len(placed) == len(set(more.values())):
            fitting.append(more)
    if not fitting:
        raise RefutedError("the turn does not take the numbers that are given to their places")
    return fitting[0] if len(fitting) == 1 else squares


def _as_puzzle(question: Question, watch: Watch) -> Reduced:
    """With all its numbers as clues."""
    squares = numbered(question, watch)
    if question.conditions.symmetry > 1 and not question.geometry.piece.general:
        squares = _with_turned_numbers(question, squares, watch)
    clues = tuple(sorted(squares.items()))
    conditions = _with_images(question, (), watch)._replace(clues=clues)
    return Reduced(Question(question.geometry, None, None, question.closed, conditions), 1)


def is_one_run(question: Question, watch: Watch) -> bool:
    """Whether the numbers that are given follow on from one another."""
    squares = numbered(question, watch)
    size = question.geometry.free + (not question.closed)
    return sum([(number + 1) % size not in squares for number in paced(squares, watch)]) <= 1


def suits_a_loop(question: Question, watch: Watch) -> bool:
    """Whether any tour of `as_loop` can be renumbered to answer it: its numbers make one run."""
    # In an open tour, a required move might fall between the loop's last square and its first.
    return (question.closed or not question.conditions.required) and is_one_run(question, watch)


def as_loop(question: Question, watch: Watch) -> Reduced:
    """A closed question with no numbers: where they are consecutive, their moves are required."""
    squares = numbered(question, watch)
    conditions = _with_images(question, _moves_made(question, squares, watch), watch)
    restore = partial(renumbered, squares, question.geometry.free, watch)
    loop = Question(question.geometry, None, None, True, conditions)
    return Reduced(loop, 1 + (len(squares) == 1), restore)


def renumbered(
    squares: dict[int, Square], size: int, watch: Watch, grid: NDArray[np.int32]
) -> Stored:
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


def _after_prefix(question: Question, watch: Watch) -> Reduced:
    """The squares behind become holes.

    A closed tour goes on from its prefix to its end, if that is given, or else back to its start.
    """
    prefix, given = question.conditions.prefix, question.conditions
    returns = question.closed and question.end is None
    gone, conditions = prefix[returns:-1], NO_CONDITIONS
    if given.required or given.forbidden:
        made, behind = _moves_made(question, numbered(question, watch), watch), set(gone)
        late = {x for x in paced(given.required | given.forbidden, watch) if behind.intersection(x)}
        if clash := (made & given.forbidden) | (late & given.required) - made:
            between = _move(question, min(clash))
            raise RefutedError(
                f"the squares given already settle the move between {between} the other way"
            )
        conditions = Conditions(required=given.required - made, forbidden=given.forbidden - late)
    check_searchable(question.geometry)
    end = prefix[0] if returns else question.end
    rest = Question(question.geometry.without(gone, watch), prefix[-1], end, False, conditions)
    return Reduced(rest, 1, partial(_with_prefix, question, watch), "after the prefix, ")


def _with_prefix(question: Question, watch: Watch, grid: NDArray[np.int32]) -> Stored:
    prefix = question.conditions.prefix
    for part in parts(grid.shape, watch):
        np.add(grid[part], len(prefix) - 1, out=grid[part], where=grid[part] >= 0)
    for number, square in paced(enumerate(prefix), watch):
        grid[square] = number
    return Stored(grid, question.geometry.free)


def _opened(question: Question, watch: Watch) -> Reduced:
    """A closed tour's two ends settle its closing move, and the rest of it is an open tour."""
    conditions, closing = question.conditions, pair(*question.ends)
    if closing in conditions.forbidden:
        raise RefutedError(f"the closing move, between {_move(question, closing)}, is forbidden")
    conditions = conditions._replace(required=conditions.required - {closing})
    return Reduced(question._replace(closed=False, conditions=conditions), 1)


def _is_a_loop(question: Question, watch: Watch) -> bool:
    if question.conditions.clues:
        return question.closed and suits_a_loop(question, watch)
    return question.conditions.symmetry > 1


# For a merged question: a name, when it applies, and the reduction. Only the first that applies is.
REDUCTIONS: tuple[
    tuple[str, Callable[[Question, Watch], object], Callable[[Question, Watch], Reduced]], ...
] = (
    ("loop", _is_a_loop, as_loop),
    ("puzzle", lambda question, _: question.conditions.clues, _as_puzzle),
    ("prefix", lambda question, _: question.conditions.prefix, _after_prefix),
    ("closing", lambda question, _: question.closed and len(question.ends) == 2, _opened),
)


def reduced(question: Question, watch: Watch) -> Reduced:
    """The proofs have still to be put to the result."""
    if not question.is_plain:
        question = question if question.conditions.are_moves else merged(question, watch)
        for name, applies, reduce in REDUCTIONS:
            if applies(question, watch):
                proofs.refute(question, watch)
                log.debug("reduction %s", name)
                return reduce(question, watch)
    return Reduced(question, 1 + (len(question.ends) == (1 if question.closed else 0)))
