"""The search for any board: merging loops finds tours, and a complete one proves there is none.

The two take turns, of a fixed amount of work, so the answer never depends on the clock.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

from ..._core.stopping import GaveUpError, Watch, impatient
from ..._kernels.tours.loops import Loops
from .. import proofs
from ..padded import Padded
from ..question import Question
from ..stored import Stored
from . import complete
from .shortage import shortages

_ROUNDS = 64  # of merging, in a turn
_NARROW = 6  # the most squares across a strip


def loops_for(question: Question, padded: Padded, seed: int, watch: Watch) -> Loops:
    ends = [] if question.closed else [padded.place(square) for square in question.ends]
    arrays = padded.free, padded.loose, padded.dark, padded.steps, padded.stride, padded.size
    return Loops(*arrays, ends, padded.required, question.closed, seed, watch)


def _stored(loops: Loops, question: Question, reverse: bool, padded: Padded) -> Stored:
    return Stored(
        padded.unpadded(loops.numbers(padded.place(question.start), reverse)), padded.size
    )


def attempt(asked: Question, padded: Padded, seed: int, watch: Watch) -> Stored | None:
    """One turn of merging loops, on a board where every square has a move."""
    question, reverse = asked.simplified()
    loops = loops_for(question, padded, seed, watch)
    found = loops.match() and loops.merge(_ROUNDS)
    return _stored(loops, question, reverse, padded) if found else None


def search(asked: Question, padded: Padded, seed: int, watch: Watch) -> Stored:
    """A tour, for a question that the theorems allow."""
    turns = complete.turns(asked, padded, seed, watch)
    if min(padded.shape) <= _NARROW and padded.size >= complete.LONG:
        # Along a strip, merging is quick or else it crawls. So it is cut short, in ever longer
        # turns, each from the beginning.
        for turn in count():
            with suppress(GaveUpError):
                polls = (1 + padded.size // 5000) << turn
                return _merge(asked, padded, seed, iter(()), impatient(watch, polls))
            for found in filter(None, islice(turns, 4 << turn)):
                return found
    return _merge(asked, padded, seed, turns, watch)


def _merge(
    asked: Question, padded: Padded, seed: int, turns: Iterator[Stored | None], watch: Watch
) -> Stored:
    question, reverse = asked.simplified()
    loops = loops_for(question, padded, seed, watch)
    if not loops.match():
        reason = "the moves cannot be shared out so that every square is entered and left"
        if not len(padded.required):
            names = map(padded.name, shortages(loops, padded, watch).worst(3))
            reason += f". There are too few for all the squares round {' and round '.join(names)}"
        raise proofs.no_tour(asked, reason)
    while not loops.merge(_ROUNDS):
        watch()
        if (found := next(turns, None)) is not None:
            return found
    return _stored(loops, question, reverse, padded)
