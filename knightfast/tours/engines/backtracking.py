"""Listing and counting by backtracking, over as many squares as a word has bits."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import run_tasks
from ..._kernels.graphs.backtracking import Backtracker
from ..job import CountJob, GraphJob, Turns

_WORD, _MOST_MOVES = 64, 15
QUICK = 40  # squares. With more, backtracking can wander for long where there is no tour.
_SHORT = {False: (26, 50), True: (36, 80)}  # the most vertices and moves, if open or closed
A_CYCLE = 10  # the fewest operations in which it counts one more
_THREADED_TURN = 1 << 22  # operations, beside which starting a thread costs little


class _Opening(NamedTuple):
    """The paths through some squares, from one of them to one of several. Each is a set of bits."""

    squares: int
    first: int
    last: int


def applies(job: GraphJob) -> bool:
    return job.is_plain and job.size <= _WORD and job.graph.degrees.max() <= _MOST_MOVES


def is_short(job: GraphJob) -> bool:
    """Whether it would finish before another engine had set itself up."""
    vertices, moves = _SHORT[job.question.closed]
    return job.size <= vertices and len(job.graph.moves) <= moves and applies(job)


def _bits(word: int) -> list[int]:
    return [1 << k for k in range(word.bit_length()) if word >> k & 1]


class _Words:
    """A graph's vertices as bits, in reading order."""

    def __init__(self, job: GraphJob) -> None:
        self.vertices, self.neighbours, self.dark = job.graph.as_words()
        self.everywhere = (1 << job.size) - 1

    def from_start(self, ends: list[int]) -> _Opening:
        first, *last = (1 << self.vertices.index(end) for end in ends)
        return _Opening(self.everywhere, first, last[0] if last else self.everywhere)

    def may_start(self, bit: int) -> bool:
        """False for the scarcer colour."""
        alike = self.dark if bit & self.dark else self.everywhere ^ self.dark
        return 2 * alike.bit_count() >= len(self.vertices)

    def onward(self, opening: _Opening) -> list[_Opening]:
        squares, first, last = opening
        around = self.neighbours[first.bit_length() - 1] & squares
        return [_Opening(squares ^ first, second, last) for second in _bits(around)]

    def backtracker(self, opening: _Opening) -> Backtracker:
        squares, first, last = opening
        if self.dark:
            last &= self.dark if bool(first & self.dark) == squares.bit_count() % 2 else ~self.dark
        for k, moves in enumerate(self.neighbours):
            if (moves & squares).bit_count() < 2 and 1 << k & squares & ~first:
                last &= 1 << k
        return Backtracker(self.neighbours, squares, first, last & squares)


def every(job: GraphJob, most: int) -> Iterator[NDArray[np.intp]]:
    """The tours of an open question that has a start, in lexicographic order, a row each.

    They come in batches of up to `most`.
    """
    words = _Words(job)
    kernel, vertices = (
        words.backtracker(words.from_start(job.question.ends)),
        np.array(words.vertices),
    )
    bits = np.empty((most, job.size), np.uint8)
    wanted = 1
    while found := kernel.list_tours(bits[:wanted]):
        yield vertices.take(bits[:found])
        wanted = min(4 * wanted, most)


def _openings(job: GraphJob, words: _Words) -> Iterator[_Opening]:
    """Openings that hold each cycle once, from the end that is earlier in reading order."""
    question = job.question
    if question.closed:
        for squares, second, last in words.onward(
            _Opening(words.everywhere, 1, words.neighbours[0])
        ):
            yield _Opening(squares, second, last & -2 * second)
    elif question.ends:
        yield words.from_start(question.ends)
    else:
        for first in filter(words.may_start, _bits(words.everywhere)):
            yield _Opening(words.everywhere, first, words.everywhere & -2 * first)


def count(job: CountJob) -> Turns[int]:
    words = _Words(job)
    waiting = deque(_openings(job, words))
    # Threads need many openings, though one large one makes better use of the kernel's memory.
    threads = job.counting.threads if job.size > QUICK else 1
    while 0 < len(waiting) < 4 * (threads - 1) and waiting[0].squares.bit_count() > 2:
        waiting += words.onward(waiting.popleft())
    work: dict[Backtracker, int] = {}  # each of those in hand has just done so much
    total = 0

    def take_turn(kernel: Backtracker) -> None:
        work[kernel] = kernel.count(budget)

    while waiting or work:
        while waiting and len(work) < threads:
            work[words.backtracker(waiting.popleft())] = 0
        budget = job.turn if threads == 1 else _THREADED_TURN
        run_tasks(take_turn, list(work), threads)
        longest = max(work.values())
        total += sum([kernel.total for kernel in work if work[kernel] < budget])
        work = {kernel: 0 for kernel in work if work[kernel] >= budget}
        job.report(found := total + sum([kernel.total for kernel in work]))
        if job.counting.limit is not None and found >= job.counting.limit:
            return found
        if waiting or work:
            yield longest
    return total
