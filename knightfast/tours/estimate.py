"""Estimates of the number of tours, for refusing a count that would take over an hour.

They err on the low side, so that a count that can finish is not refused.
"""

import random
from collections.abc import Generator
from itertools import pairwise

import numpy as np

from .._core.squares import Square
from . import solve
from .job import BoardJob, Source, Turns
from .question import Pair, Question, pair

_MOST_DOUBLINGS = 64  # of an estimate by reversals
_LOOKED_AT, _PROBED = 1 << 14, 1 << 9  # squares of a tour: a huge one costs no more
_LONGEST_REVERSAL = 64  # squares
_SLICES = 64  # in which another tour must be found
_A_QUESTION, _A_CONDITION = 50_000, 1_000  # operations of Python, in asking for another tour


def _squares(job: BoardJob, tour: Source, most: int) -> list[Square]:
    return list(map(tuple, tour.squares(range(min(job.size, most))).tolist()))


def by_reversals(job: BoardJob, tour: Source) -> float:
    """A number that the cycles reach, from one of them.

    A run of squares can be walked backwards, if each of its ends is a move from the square beyond
    the other. With k such runs that do not touch, there are 2**k tours.
    """
    geometry, conditions = job.question.geometry, job.question.conditions
    squares = _squares(job, tour, _LOOKED_AT)
    places = np.array(squares, np.int64)
    legal = [down * 2**32 + across for down, across in geometry.moves]
    runs = []  # the numbers of the squares just after each, and just before it
    for length in range(2, min(_LONGEST_REVERSAL, len(squares))):
        gaps = places[length:] - places[:-length]
        down, across = geometry.shorter_way(gaps[:, 0], gaps[:, 1])
        is_move = np.isin(down * 2**32 + across, legal)
        befores = np.flatnonzero(is_move[:-1] & is_move[1:]).tolist()
        runs += [(before + length + 1, before) for before in befores]
    given = {square for _, square in conditions.clues}
    given.update(*conditions.required, *conditions.forbidden)
    found = reached = 0
    for after, before in sorted(runs):
        if before >= reached and given.isdisjoint(squares[before : after + 1]):
            found, reached = found + 1, after
    return 2.0 ** min(found // conditions.symmetry, _MOST_DOUBLINGS)  # a run goes with its images


def _with_moves(question: Question, required: set[Pair], forbidden: set[Pair]) -> Question:
    conditions = question.conditions
    more = conditions._replace(
        required=conditions.required | required, forbidden=conditions.forbidden | forbidden
    )
    return question._replace(conditions=more)


def _another(job: BoardJob, question: Question) -> Turns[Source]:
    """A tour of the question; or None, if none is found soon."""
    conditions = question.conditions
    given = len(conditions.required) + len(conditions.forbidden) + len(conditions.clues)
    yield _A_QUESTION + _A_CONDITION * given
    return (yield from solve.trial(question, None, _SLICES * job.slice))


def by_probe(job: BoardJob, tour: Source, enough: float, draw: random.Random) -> Turns[float]:
    """One random estimate of the cycles, by Knuth's (1975) probe of a tree of choices.

    It takes a move of its tour, and looks for a tour without it. If there is one, a coin chooses
    between the two, and the estimate doubles. Its mean is at most the true number. It stops at
    `enough`.
    """
    required, forbidden = set[Pair](), set[Pair]()
    estimate = 1.0
    while estimate < enough:
        moves = (pair(*move) for move in pairwise(_squares(job, tour, _PROBED)))
        undecided = [move for move in moves if move not in required]
        if not undecided:
            break
        move = undecided[int(draw.random() * len(undecided))]  # alike in every Python
        other = yield from _another(job, _with_moves(job.question, required, forbidden | {move}))
        if other is not None:
            estimate *= 2
        if other is not None and draw.random() < 0.5:
            forbidden.add(move)
            tour = other
        else:
            required.add(move)
    return estimate


def until(job: BoardJob, tour: Source, wanted: float) -> Generator[int, None, float]:
    """An estimate of the cycles, once that reaches `wanted`. Until then it goes on, in turns."""
    cycles, draw = by_reversals(job, tour), random.Random(0)
    probes: list[float] = []
    while cycles < wanted:
        # Where probes are quick they go further, for a truer figure.
        enough = wanted * (2**24 if job.size <= _PROBED else 2 + len(probes))
        probes.append((yield from by_probe(job, tour, enough, draw)) or 0)
        cycles = sum(sorted(probes)[:-1]) / len(probes)  # one lucky probe must not decide
    return cycles
