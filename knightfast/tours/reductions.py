"""A question made normal, once, with the way back to the tour that was asked for.

A *normal* question has no prefix. With clues or a symmetry, it has no ends. It has an end only if
it has a start, and then it is open.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from .._core.arrays import parts
from .._core.geometry import Flat
from .._core.squares import Square
from .._core.stopping import log, paced
from ..errors import check_storage
from . import proofs
from .construct import Constructed
from .job import Source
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
from .symmetry import can_go_round, diameters, turned_numbers


class Reduced(NamedTuple):
    question: Question  # which is normal
    tours_a_cycle: int  # that were asked for, if a cycle is a tour taken in either direction
    restore: Callable[[Source], Source] | None = None  # it takes the tour over
    context: str = ""  # for the reason, if the question is refuted

    def restored(self, found: Source) -> Source:
        return found if self.restore is None else self.restore(found)


def merged(question: Question) -> Question:
    """The same question, with the numbers that follow on from 0 in its prefix, and with every end
    that is known. It raises `RefutedError` if its numbers cannot be.
    """
    proofs.refute_numbers(question)
    conditions, last = question.conditions, question.geometry.free - 1
    squares, prefix = dict(question.numbers()), list(conditions.prefix)
    while len(prefix) in squares and (conditions.clues or not prefix):
        prefix.append(squares[len(prefix)])
    clues = tuple([clue for clue in conditions.clues if len(prefix) <= clue[0] < last])
    conditions = conditions._replace(prefix=tuple(prefix) if len(prefix) > 1 else (), clues=clues)
    return Question(
        question.geometry, squares.get(0), squares.get(last), question.closed, conditions
    )


def _with_images(question: Question, made: Iterable[Pair]) -> Conditions:
    """Its moves and its symmetry, with more moves required, and with the images of them all."""
    geometry, conditions = question.geometry, question.conditions
    required, forbidden = {*conditions.required, *made}, set(conditions.forbidden)
    if conditions.symmetry == 2 and isinstance(geometry, Flat):
        across = diameters(geometry, conditions)
        if len(across) == 2 and (required & {*across} or not can_go_round(geometry, 2)):
            required.update(across)  # a tour makes both or neither, and with neither it goes round
    turn = partial(rotated, shape_of(geometry), conditions.symmetry)
    for moves in required, forbidden:
        for one, other in paced(list(moves)):
            for _ in range(conditions.symmetry - 1):
                one, other = turn(one), turn(other)
                moves.add(pair(one, other))
    return Conditions((), (), frozenset(required), frozenset(forbidden), conditions.symmetry)


def _as_puzzle(question: Question) -> Reduced:
    """The question with all its numbers as clues."""
    geometry, squares = question.geometry, dict(question.numbers())
    if question.conditions.symmetry > 1 and isinstance(geometry, Flat):
        squares = turned_numbers(geometry, question.conditions, squares) or squares
    conditions = _with_images(question, ())._replace(clues=tuple(sorted(squares.items())))
    return Reduced(Question(geometry, None, None, question.closed, conditions), 1)


def _is_one_run(question: Question) -> bool:
    """Whether the numbers of a closed tour that are given follow on from one another."""
    squares, size = dict(question.numbers()), question.geometry.free
    return sum([(number + 1) % size not in squares for number in paced(squares)]) <= 1


def _as_loop(question: Question) -> Reduced:
    """A closed question with no numbers: where they are consecutive, their moves are required."""
    squares = dict(question.numbers())
    conditions = _with_images(question, question.moves_made())
    loop = Question(question.geometry, None, None, True, conditions)
    return Reduced(loop, 1 + (len(squares) == 1), partial(renumbered, squares, loop.geometry.free))


def renumbered(squares: dict[int, Square], size: int, loop: Source) -> Source:
    """A closed tour, numbered so that a run of its squares have the numbers given."""
    if not squares:
        return loop
    grid, first = loop.grid(), min(squares)
    at = grid.item(squares[first])
    others = [(first + step) % size for step in (1, -1) if (first + step) % size in squares]
    forward = all((grid.item(squares[x]) - at + first) % size == x for x in others)
    for part in parts(grid.shape, 1 << 16):
        old = grid[part].astype(np.int64)
        new = (old - at if forward else at - old) + first
        new += size * (new < 0) - size * (new >= size)
        np.copyto(grid[part], new, "unsafe", where=old >= 0)
    return Stored(grid, size)


def _after_prefix(question: Question) -> Reduced:
    """The rest of the tour, on a board where the squares behind are holes.

    A closed tour goes on from its prefix to its end, if that is given, or else back to its start.
    """
    given, conditions = question.conditions, NO_CONDITIONS
    if given.required or given.forbidden:
        behind = set(question.behind)
        forbidden = frozenset(move for move in paced(given.forbidden) if behind.isdisjoint(move))
        conditions = Conditions(
            required=given.required - question.moves_made(), forbidden=forbidden
        )
    check_searchable(question.geometry)
    end = given.prefix[0] if question.closed and question.end is None else question.end
    board = question.geometry.without(question.behind)
    rest = Question(board, given.prefix[-1], end, False, conditions)
    return Reduced(rest, 1, partial(_with_prefix, question), "after the prefix, ")


def _with_prefix(question: Question, rest: Source) -> Stored:
    prefix, grid = question.conditions.prefix, rest.grid()
    for part in parts(grid.shape):
        np.add(grid[part], len(prefix) - 1, out=grid[part], where=grid[part] >= 0)
    for number, square in paced(enumerate(prefix)):
        grid[square] = number
    return Stored(grid, question.geometry.free)


def _opened(question: Question) -> Reduced:
    """An open tour: a closed one's two ends settle its closing move."""
    conditions = question.conditions
    conditions = conditions._replace(required=conditions.required - {pair(*question.ends)})
    return Reduced(question._replace(closed=False, conditions=conditions), 1)


def _turned_round(question: Question) -> Reduced:
    """A tour that starts on the end."""
    turned = question._replace(start=question.end, end=None)
    return Reduced(turned, 1 + question.closed, partial(_backwards, question.geometry.free))


def _backwards(size: int, tour: Source) -> Source:
    """The same moves, from the other end. It takes the tour over."""
    if isinstance(tour, Constructed) and (turned := tour.backwards()):
        return turned
    check_storage(size, "this tour from its end", "give a start instead")
    grid = tour.grid()
    for part in parts(grid.shape):
        np.subtract(size - 1, grid[part], out=grid[part], where=grid[part] >= 0)
    return Stored(grid, size)


def _reduction(question: Question) -> tuple[str, Callable[[Question], Reduced]] | None:
    """The one that makes a merged question normal, with its name; or None, if it is."""
    conditions = question.conditions
    if conditions.clues and not (question.closed and _is_one_run(question)):
        return "puzzle", _as_puzzle
    if conditions.clues or conditions.symmetry > 1:
        return "loop", _as_loop
    if conditions.prefix:
        return "prefix", _after_prefix
    if question.end and not question.start:
        return "reversal", _turned_round
    if question.end and question.closed:
        return "closing", _opened
    return None


def reduced(question: Question) -> Reduced:
    """The normal question; or `RefutedError`, if a proof rules it out."""
    if not question.conditions.are_moves:
        question = merged(question)
    proofs.refute(question)
    if (reduction := _reduction(question)) is None:
        is_either_way = bool(question.start) == question.closed
        return Reduced(question, 1 + is_either_way)
    log.debug("reduction %s", reduction[0])
    simpler = reduction[1](question)
    try:
        proofs.refute(simpler.question)
    except RefutedError as reason:
        raise RefutedError(f"{simpler.context}{reason}") from None
    return simpler
