"""Counting by a frontier sweep: choosing its order, keeping to the memory, and sharing the work.

The sweep decides the moves one at a time. The squares that have some of theirs decided and some not
are the *frontier*. The moves so far form some paths, of which the rest of the board needs to know
only two things, so partial tours that agree in both share one *counter*.

    frontier   a  b  c  d  e  f
    pattern    1  2  1  0  1  1        the moves that each has so far; a 1 is the end of a path
    pairing    a with e, c with f      which ends belong to the same path

A *step* skips a move or makes it, and so starts, lengthens or joins paths. Only the last move may
close a loop, and a square must have two moves by the time it leaves the frontier. The one counter
that is left at the end is the number of cycles. A counter is one or more 32-bit *limbs*.

If a mirror or a half-turn keeps a flat board, and no end or move is given, half of it is swept, and
each pattern is matched with the one that completes it. Threads share a step, by ranges of patterns.

A step reads one array of counters and writes another, and those take nearly all the memory. The
need is compared with `max_memory` by a rough estimate, again after a trial run without counters,
and whenever they get longer. It is impossible with over 32 squares on the frontier, over 10 paths
at once, or over 5 million squares. No order of the moves can change a count.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..._core import progress
from ..._core.progress import Advance
from ..._core.stopping import check_time, run_tasks
from ..._kernels.graphs.order import Order
from ..._kernels.graphs.sweep import Sweep
from ...errors import BoardTooLargeError
from ..job import AN_HOUR, CountJob, Turns
from . import exact
from .route import MOST_SQUARES as MOST_SQUARES
from .route import Half, Route, Steps

Result = TypeVar("Result")

_MOST_PAIRS, MOST_WIDTH = 10, 32
_BYTES = 1.0  # for each counter that the order expects, of which about one in 8 survives pruning
_DOUBT = 2.5  # the true need has been from 0.4 to 5 times that estimate
_STEPS_A_LIMB = 160  # a counter grows by about a fifth of a bit a step, or more
_LARGE_MACHINE = 2**40  # bytes
_SHARED = 1 << 21  # limbs in a step that is worth sharing between threads
_JOIN_STEPS = 12  # about what the join costs
_EXPECTED, _COUNTED = 32, 4  # counters to an operation: as the order expects them, and in fact
_UNSHARED = 1 << 22  # operations of a sweep that is over before another engine could begin
_MOST_FORECAST = 1 << 35  # operations; past this the estimate says little, as pruning grows too
_FEW_TOURS = 1 << 13  # which the exact search finds sooner than most sweeps are planned
_FORECAST_SHARE = 256  # times what the others are offered, before a plan that cannot pause


class SweepTooLargeError(BoardTooLargeError):
    """The tables would pass the limit, or the work would. Its text is the memory that they need."""

    def __init__(self, size: float, at_least: bool = False, is_slow: bool = False) -> None:
        super().__init__(f"{'over' if at_least else 'about'} {size:.3g} bytes")
        # Whether, with that, a large machine could finish it within an hour.
        self.would_do = not (at_least or is_slow) and size <= _LARGE_MACHINE


class _Plan:
    """The best order found for a route, of the whole board or of half."""

    def __init__(self, job: CountJob) -> None:
        counting = job.counting
        self.route = route = Route(job.question)
        self.max_memory = max_memory = counting.max_memory
        self.most_work = most_work = AN_HOUR * counting.threads if counting.must_end else np.inf
        options: list[tuple[Order, Half | None]] = []
        for axis in 0, 1:
            halved = [
                (route.order(axis, half), half) for half in route.halves(counting.mirrors[axis])
            ]
            options += halved or [(route.order(axis), None)]
        works = [order.estimate()[0] for order, _ in options]
        options = [x for x, work in zip(options, works, strict=True) if work <= 2 * min(works)]
        self.order, self.half = min(options, key=lambda option: option[0].estimate())
        self.work, counters = self.order.estimate()
        if _BYTES * counters > 1000 * max_memory:  # no annealing gains a hundredfold
            is_slow = self.work / _EXPECTED > most_work
            raise SweepTooLargeError(_BYTES * counters, self.work == np.inf, is_slow)
        self.options = options

    def _anneal(self) -> Steps:
        tries = int(min(self.work**0.5 / 2 + self.work / 200_000, 1e7))  # a small share of the time
        for seed, (order, _) in enumerate(self.options):
            order.anneal(tries // len(self.options), seed)
        self.order, self.half = min(self.options, key=lambda option: option[0].estimate())
        steps = self.route.steps(self.order, self.half)
        if steps and self.half and steps.reaches_every_vertex:
            self.options = [(self.route.order(axis), None) for axis in (0, 1)]
            return self._anneal()  # a whole loop could lie in one half, which the join would miss
        work, counters = self.order.estimate()
        if steps is None:
            raise SweepTooLargeError(_BYTES * counters, at_least=True)
        limbs = 1 + len(steps.words) // _STEPS_A_LIMB
        estimate, work = _BYTES * counters * limbs, work / _EXPECTED * (1 + limbs) / 2
        if estimate > _DOUBT * self.max_memory or work > _DOUBT * self.most_work:
            raise SweepTooLargeError(estimate, is_slow=work > self.most_work)
        return steps

    def count(self, threads: int, bars: ExitStack) -> Turns[int]:
        """The cycles. It raises `SweepTooLargeError` before it would pass `max_memory`."""
        steps = self._anneal()
        half = self.half
        sweep = Sweep(steps.words, half and _opposite(steps, half), bool(half and len(half.fixed)))
        sizes = sweep.plan(self.max_memory)
        if sizes is None or sweep.most_pairs > _MOST_PAIRS:
            estimate = _BYTES * self.order.estimate()[1]
            raise SweepTooLargeError(max(estimate, self.max_memory), estimate < self.max_memory)
        if not sizes[-1]:
            return 0
        most_to_come = np.maximum.accumulate(sizes[::-1])[::-1]
        beside = sweep.table_bytes + (half is not None) * threads * sweep.join_bytes

        def check(counter_limbs: float) -> None:
            if (needed := beside + 8 * counter_limbs) > self.max_memory:
                raise SweepTooLargeError(needed)

        least_limbs = 1.0 + np.arange(len(sizes)) // _STEPS_A_LIMB
        most_limbs = (most_to_come * least_limbs).max()
        if (sizes * least_limbs).sum() / _COUNTED > self.most_work:
            raise SweepTooLargeError(beside + 8 * most_limbs, is_slow=True)
        check(most_limbs)
        sweep.begin()
        whole = sizes[1:].sum() + (half is not None) * _JOIN_STEPS * sizes[-1]
        advance = bars.enter_context(progress.bar(" counters", int(whole))).update
        limbs, cramped = 0, True
        for done in range(len(steps.words)):
            check_time()
            if cramped:
                limbs += 1 + limbs // 16
                check(most_to_come[done] * limbs)
                sweep.widen(limbs, int(most_to_come[done]))
            patterns, work = sweep.advance(), int(sizes[done + 1])
            cramped = any(_in_ranges(sweep.fill, patterns, work, advance, threads))
            if whole > _COUNTED * _UNSHARED:
                yield 1 + work * limbs // (_COUNTED * threads)
        if half is None:
            return sweep.total()
        return sum(_in_ranges(sweep.join, patterns, _JOIN_STEPS * work, advance, threads))


def applies(job: CountJob) -> bool:
    return job.size > 2 and job.has_only_moves


def count(job: CountJob) -> Turns[int]:
    """Planning cannot pause, so it first lets the others have a part of its forecast.

    Where finding tours up to the limit should be quicker than that, it lets them try.
    """
    limit, threads = job.counting.limit, job.counting.threads
    to_the_limit = np.inf if limit is None else job.slice + exact.A_CYCLE * limit
    if limit is not None and limit <= _FEW_TOURS:
        yield from job.waiting(8 * to_the_limit)
    if job.size > MOST_SQUARES:
        raise SweepTooLargeError(job.counting.max_memory, at_least=True)
    plan = _Plan(job)
    forecast = min(plan.work / _EXPECTED, _MOST_FORECAST)
    if to_the_limit < 2 * forecast:
        yield from job.waiting(2 * to_the_limit)
    elif forecast > _UNSHARED:
        yield from job.waiting(forecast / (threads * _FORECAST_SHARE))
    return (yield from plan.count(threads, job.bars))


def _opposite(steps: Steps, half: Half) -> NDArray[np.int8]:
    return np.array([-1 if x < 0 else steps.slots[half.image[x]] for x in steps.frontier], np.int8)


def _in_ranges(
    do: Callable[[int, int], Result],
    patterns: int,
    work: int,
    advance: Advance,
    threads: int,
) -> list[Result]:
    if work < _SHARED:
        advance(work)
        return [do(0, patterns)]
    ranges, results = 16 * threads, []

    def do_range(k: int) -> None:
        results.append(do(k * patterns // ranges, (k + 1) * patterns // ranges))
        advance(work // ranges)

    run_tasks(do_range, range(ranges), threads)
    return results
