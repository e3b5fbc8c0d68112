"""Listing and counting by backtracking, over as many squares as a word has bits."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..._core.squares import Square
from ..._core.stopping import Watch, run_tasks
from ..._kernels.graphs.backtracking import Backtracker
from .. import proofs
from ..job import CountJob, Job, Turns
from ..question import Question, RefutedError

_WORD, _MOST_MOVES = 64, 15
QUICK = 40  # squares. With more, backtracking can wander for long where there is no tour.
A_CYCLE = 10  # the fewest operations in which it counts one more
_THREADED_TURN = 1 << 22  # operations, beside which starting a thread costs little


class _Opening(NamedTuple):
    """The paths through some squares, from one of them to one of several. Each is a set of bits."""

    squares: int
    first: int
    last: int


def takes(question: Question) -> bool:
    return question.conditions.are_moves and not question.conditions.required


def applies(job: Job) -> bool:
    fits = 1 < job.size <= _WORD and takes(job.question)
    return fits and not (job.is_general and job.graph.most_moves > _MOST_MOVES)


def _bits(word: int) -> list[int]:
    return [1 << k for k in range(word.bit_length()) if word >> k & 1]


class _Words:
    """A board's squares as bits, in reading order."""

    def __init__(self, job: Job) -> None:
        order, self.neighbours, self.dark = job.graph.as_words()
        self.squares: list[Square] = list(map(tuple, job.graph.squares[order].tolist()))
        self.everywhere = (1 << job.size) - 1

    def bit(self, square: Square | None) -> int:
        """Every bit, for no square."""
        return self.everywhere if square is None else 1 << self.squares.index(square)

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


def every(job: Job) -> Iterator[list[Square]]:
    """The tours of an open question that has a start, in lexicographic order."""
    words = _Words(job)
    opening = _Opening(words.everywhere, words.bit(job.question.start), words.bit(job.question.end))
    for bits in iter(words.backtracker(opening).next_tour, None):
        yield [words.squares[k] for k in bits]


def _openings(job: Job, words: _Words) -> Iterator[_Opening]:
    """They hold each cycle once: of its two ends, the first comes earlier in reading order."""
    question, _ = job.question.simplified()
    if question.closed:
        for squares, second, last in words.onward(
            _Opening(words.everywhere, 1, words.neighbours[0])
        ):
            yield _Opening(squares, second, last & -2 * second)
    elif question.start:
        yield _Opening(words.everywhere, words.bit(question.start), words.bit(question.end))
    else:
        for k, square in enumerate(words.squares):
            with suppress(RefutedError):
                proofs.refute(question._replace(start=square), job.watch)
                yield _Opening(words.everywhere, 1 << k, words.everywhere & -2 << k)


def count(job: CountJob) -> Turns[int]:
    words = _Words(job)
    waiting = deque(_openings(job, words))
    # Threads need many openings, though one large one makes better use of the kernel's memory.
    threads = job.threads if job.size > QUICK else 1
    while 0 < len(waiting) < 4 * (threads - 1) and waiting[0].squares.bit_count() > 2:
        waiting += words.onward(waiting.popleft())
    work: dict[Backtracker, int] = {}  # each of those in hand has just done so much
    total = 0

    def take_turn(kernel: Backtracker, watch: Watch) -> None:
        work[kernel] = kernel.count(budget, watch)

    while waiting or work:
        while waiting and len(work) < threads:
            work[words.backtracker(waiting.popleft())] = 0
        budget = job.turn if threads == 1 else _THREADED_TURN
        run_tasks(take_turn, list(work), threads, job.watch)
        longest = max(work.values())
        total += sum([kernel.total for kernel in work if work[kernel] < budget])
        work = {kernel: 0 for kernel in work if work[kernel] >= budget}
        job.report(found := total + sum([kernel.total for kernel in work]))
        if job.limit is not None and found >= job.limit:
            return found
        if waiting or work:
            yield longest
    return total
