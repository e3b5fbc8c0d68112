"""The refusal of a count that would find its tours one by one for over an hour.

The estimates of their number err on the low side, so that a count that can finish is not refused.
"""

import random
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..._core.pieces import moves_on, shorter_way
from ..._core.squares import Square
from ...errors import BoardTooLargeError
from ..job import AN_HOUR, CountJob, Job, Source, Turns
from ..question import Pair, Question, RefutedError, pair
from ..reductions import reduced
from ..search import exact
from . import backtracking

_MOST_DOUBLINGS = 64  # of an estimate by reversals
_LOOKED_AT, _PROBED = (
    1 << 14,
    1 << 9,
)  # squares at the beginning of a tour: a huge one costs no more
_LONGEST_REVERSAL = 64  # squares
_SLICES = 64  # in which another tour must be found
_A_QUESTION, _A_CONDITION = 50_000, 1_000  # operations of Python, in asking for another tour


def _squares(job: Job, tour: Source, most: int) -> list[Square]:
    return list(map(tuple, tour.squares(range(min(job.size, most))).tolist()))


def by_reversals(job: Job, tour: Source) -> float:
    """A number that the cycles reach, from one of them.

    A run of squares can be walked backwards, if each of its ends is a move from the square beyond
    the other. With k such runs that do not touch, there are 2**k tours.
    """
    geometry, conditions = job.question.geometry, job.question.conditions
    squares = _squares(job, tour, _LOOKED_AT)
    places = np.array(squares, np.int64)
    legal = [down * 2**32 + across for down, across in moves_on(geometry.piece, geometry.shape)]
    runs = []  # the numbers of the squares just after each, and just before it
    for length in range(2, min(_LONGEST_REVERSAL, len(squares))):
        gaps = places[length:] - places[:-length]
        down, across = shorter_way(geometry.piece, geometry.shape, (gaps[:, 0], gaps[:, 1]))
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


def _another(job: Job, question: Question) -> Turns[Source]:
    """A tour of the question; or None, if none is found soon."""
    conditions = question.conditions
    given = len(conditions.required) + len(conditions.forbidden) + len(conditions.clues)
    yield _A_QUESTION + _A_CONDITION * given
    try:
        simpler = reduced(question, job.watch)
    except RefutedError:
        return None
    found = yield from job.attempt(simpler.question, _SLICES, None)
    return simpler.restore(found.grid(job.watch)) if found and simpler.restore else found


def by_probe(job: Job, tour: Source, enough: float, draw: random.Random) -> Turns[float]:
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


def _duration(hours: float) -> str:
    for unit, length in ("years", 24 * 365), ("days", 24):
        if hours >= 2 * length:
            return f"{hours / length:,.0f} {unit}"
    return "an hour" if hours < 2 else f"{hours:.0f} hours"


def _refusal(job: CountJob, cycles: float, hours: float) -> BoardTooLargeError:
    ways_out = "give a limit, or timeout=math.inf to insist"
    if job.too_large and job.too_large.would_do:
        ways_out = f"raise max_memory for a sweep, which needs {job.too_large}; or {ways_out}"
    return BoardTooLargeError(
        f"by our estimate there are at least {cycles * job.tours_a_cycle:.0e} tours, and counting "
        f"them would take at least {_duration(hours)}, and perhaps far longer; "
        f"{ways_out}"
    )


def refusing(job: CountJob, tour: Source) -> Iterator[int]:
    """Estimate for ever, in turns, and raise `BoardTooLargeError` once that passes an hour."""
    an_hours = AN_HOUR / exact.A_CYCLE  # of cycles
    if backtracking.applies(job):
        an_hours = AN_HOUR / backtracking.A_CYCLE * job.threads
    cycles, draw = by_reversals(job, tour), random.Random(0)
    probes: list[float] = []
    while cycles < an_hours:
        # Where probes are quick they go further, for a truer figure.
        enough = an_hours * (2**24 if job.size <= _PROBED else 2 + len(probes))
        probes.append((yield from by_probe(job, tour, enough, draw)) or 0)
        cycles = sum(sorted(probes)[:-1]) / len(probes)  # one lucky probe must not decide
    raise _refusal(job, cycles, cycles / an_hours)
