"""Estimates of the number of tours, for refusing a count that would take over an hour.

The hour is a number of operations, so every machine refuses the same counts. If a tour has k
separate runs that can each be walked backwards, there are 2**k tours, which settles a large board
at once. Otherwise random probes estimate them. Both err on the low side, so that a count that can
finish is not refused.
"""

import random
from collections.abc import Callable, Generator
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._kernels.graphs import building
from . import solve
from .graph import Graph, GraphQuestion, Order
from .job import BoardJob, GraphJob, Source, Turns, finish, within
from .question import RefutedError

_MOST_DOUBLINGS = 64  # of an estimate by reversals
_LOOKED_AT, _PROBED = 1 << 14, 1 << 9  # squares of a tour: a huge one costs no more
_LONGEST_REVERSAL = 64  # squares
_SLICES = 64  # in which another tour must be found
_A_QUESTION = 40_000  # operations of Python, in asking for another tour

Move = tuple[int, int]


def _by_reversals(
    tour: NDArray[Any],
    are_joined: Callable[[NDArray[Any], NDArray[Any]], NDArray[np.bool_]],
    is_given: list[bool],
    symmetry: int,
) -> float:
    """A number that the cycles reach, from the beginning of one of them.

    A run of squares can be walked backwards, if each of its ends is a move from the square beyond
    the other. With k such runs that do not touch, there are 2**k tours.
    """
    runs = []  # the numbers of the squares just after each, and just before it
    for length in range(2, min(_LONGEST_REVERSAL, len(tour))):
        is_move = are_joined(tour[:-length], tour[length:])
        befores = np.flatnonzero(is_move[:-1] & is_move[1:]).tolist()
        runs += [(before + length + 1, before) for before in befores]
    found = reached = 0
    for after, before in sorted(runs):
        if before >= reached and not any(is_given[before : after + 1]):
            found, reached = found + 1, after
    return 2.0 ** min(found // symmetry, _MOST_DOUBLINGS)  # a run goes with its images


def by_reversals(job: BoardJob, tour: Source) -> float:
    """A number that a board's cycles reach. It needs no graph."""
    geometry, conditions = job.question.geometry, job.question.conditions
    squares = tour.squares(range(min(job.size, _LOOKED_AT))).astype(np.int64)
    given = {square for _, square in conditions.clues}
    given.update(*conditions.required, *conditions.forbidden)
    is_given = [(row, col) in given for row, col in squares.tolist()]
    return _by_reversals(squares, geometry.joins_each, is_given, conditions.symmetry)


def by_reversals_in_two(job: BoardJob, tour: Source) -> float:
    """The same, with a random tour too, since a constructed one may have hardly any runs."""
    other = finish(solve.trial(job.question, 0, _SLICES * job.slice))
    return max(by_reversals(job, each) for each in (tour, other or tour))


def by_reversals_in_graph(graph: Graph, tour: Order) -> float:
    """A number that the cycles of a graph with no conditions reach."""
    keys, head = np.sort(graph.moves @ np.array([graph.size, 1], np.int64)), tour[:_LOOKED_AT]

    def are_joined(ones: NDArray[np.int64], others: NDArray[np.int64]) -> NDArray[np.bool_]:
        wanted = np.minimum(ones, others) * graph.size + np.maximum(ones, others)
        return np.asarray(keys.take(keys.searchsorted(wanted), mode="clip") == wanted)

    return _by_reversals(head.astype(np.int64), are_joined, [False] * len(head), 1)


def _with_images(question: GraphQuestion, move: Move) -> set[Move]:
    moves = set[Move]()
    while move not in moves:
        moves.add(move)
        if question.image is not None:
            one, other = sorted(map(question.image.item, move))
            move = one, other
    return moves


def _another(job: GraphJob, required: set[Move], forbidden: set[Move]) -> Turns[Order]:
    """A tour that makes some moves and not others; or None, if none is found soon."""
    question, graph = job.question, job.graph
    yield _A_QUESTION + 16 * len(graph.moves)
    made, banned = (np.array(sorted(x), np.int32).reshape(-1, 2) for x in (required, forbidden))
    ends = [] if question.closed else question.ends
    moves = building.pruned(job.size, graph.moves, made, banned, ends)
    degrees = np.bincount(moves.reshape(-1), minlength=job.size).astype(np.int32)
    narrower = question._replace(graph=graph._replace(moves=moves, degrees=degrees), required=made)
    with suppress(RefutedError):
        return (yield from within(_SLICES * job.slice, solve.graph_turns(narrower, None)))
    return None


def by_probe(job: GraphJob, tour: Order, enough: float, draw: random.Random) -> Turns[float]:
    """One random estimate of the cycles, by Knuth's (1975) probe of a tree of choices.

    It takes a move of its tour, and looks for a tour without it. If there is one, a coin chooses
    between the two, and the estimate doubles. Its mean is at most the true number. It stops at
    `enough`.
    """
    required = {(one, other) for one, other in job.question.required.tolist()}
    forbidden, estimate = set[Move](), 1.0
    while estimate < enough:
        moves = ((min(move), max(move)) for move in pairwise(tour[:_PROBED].tolist()))
        undecided = [move for move in moves if move not in required]
        if not undecided:
            break
        move = undecided[int(draw.random() * len(undecided))]  # alike in every Python
        alike = _with_images(job.question, move)
        other = yield from _another(job, required, forbidden | alike)
        if other is not None:
            estimate *= 2
        if other is not None and draw.random() < 0.5:
            forbidden |= alike
            tour = other
        else:
            required |= alike
    return estimate


def until(
    job: GraphJob, tour: Order, least: Callable[[], float], wanted: float
) -> Generator[int, None, float]:
    """An estimate of the cycles, once that reaches `wanted`. Until then it goes on, in turns.

    `least` gives a number that they are known to reach.
    """
    cycles, draw = least(), random.Random(0)
    probes: list[float] = []
    while cycles < wanted:
        # Where probes are quick they go further, for a truer figure.
        enough = wanted * (2**24 if job.size <= _PROBED else 2 + len(probes))
        probes.append((yield from by_probe(job, tour, enough, draw)) or 0)
        cycles = sum(sorted(probes)[:-1]) / len(probes)  # one lucky probe must not decide
    return cycles
