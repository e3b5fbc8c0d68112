"""Counting by a frontier sweep: choosing its order, keeping to the memory, and sharing the work.

docs/counting.md explains the method.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import Advance, Watch, progress, run_tasks
from ..._kernels.graphs.frontier import Sweep
from ..._kernels.graphs.order import Order
from ..job import AN_HOUR, CountJob, Need, Turns
from ..question import RefutedError, shape_of
from ..route import MOST_SQUARES, Half, Route, Steps
from ..search import exact, inspection

Result = TypeVar("Result")

_MOST_PAIRS, _MOST_WIDTH = 10, 32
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
SHARE = 256  # of each round's budget, where the exact search has 1


class _TooLargeError(Exception):
    """The tables would pass the limit, or the work would. It holds the bytes that they need."""

    def __init__(self, estimate: float, at_least: bool = False, is_slow: bool = False) -> None:
        would_do = not (at_least or is_slow) and estimate <= _LARGE_MACHINE
        self.need = Need(estimate, at_least, would_do)


class _Plan:
    """The best order found for a route, of the whole board or of half."""

    def __init__(self, route: Route, max_memory: int, most_work: float) -> None:
        self.route, self.max_memory, self.most_work = route, max_memory, most_work
        options: list[tuple[Order, Half | None]] = []
        for axis in 0, 1:
            halved = [(route.order(axis, half), half) for half in route.halves(axis)]
            options += halved or [(route.order(axis), None)]
        works = [order.estimate()[0] for order, _ in options]
        options = [x for x, work in zip(options, works, strict=True) if work <= 2 * min(works)]
        self.order, self.half = min(options, key=lambda option: option[0].estimate())
        self.work, counters = self.order.estimate()
        if _BYTES * counters > 1000 * max_memory:  # no annealing gains a hundredfold
            is_slow = self.work / _EXPECTED > most_work
            raise _TooLargeError(_BYTES * counters, self.work == np.inf, is_slow)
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
            raise _TooLargeError(_BYTES * counters, at_least=True)
        limbs = 1 + len(steps.words) // _STEPS_A_LIMB
        estimate, work = _BYTES * counters * limbs, work / _EXPECTED * (1 + limbs) / 2
        if estimate > _DOUBT * self.max_memory or work > _DOUBT * self.most_work:
            raise _TooLargeError(estimate, is_slow=work > self.most_work)
        return steps

    def count(self, threads: int, bars: ExitStack, watch: Watch) -> Turns[int]:
        """The cycles. It raises `_TooLargeError` before it would pass `max_memory`."""
        steps = self._anneal()
        half = self.half
        sweep = Sweep(steps.words, half and _opposite(steps, half), bool(half and len(half.fixed)))
        sizes = sweep.plan(self.max_memory, watch)
        if sizes is None or sweep.most_pairs > _MOST_PAIRS:
            estimate = _BYTES * self.order.estimate()[1]
            raise _TooLargeError(max(estimate, self.max_memory), estimate < self.max_memory)
        if not sizes[-1]:
            return 0
        most_to_come = np.maximum.accumulate(sizes[::-1])[::-1]
        beside = sweep.table_bytes + (half is not None) * threads * sweep.join_bytes

        def check(counter_limbs: float) -> None:
            if (needed := beside + 8 * counter_limbs) > self.max_memory:
                raise _TooLargeError(needed)

        least_limbs = 1.0 + np.arange(len(sizes)) // _STEPS_A_LIMB
        most_limbs = (most_to_come * least_limbs).max()
        if (sizes * least_limbs).sum() / _COUNTED > self.most_work:
            raise _TooLargeError(beside + 8 * most_limbs, is_slow=True)
        check(most_limbs)
        sweep.begin()
        whole = sizes[1:].sum() + (half is not None) * _JOIN_STEPS * sizes[-1]
        advance = bars.enter_context(progress.get()(" counters", int(whole)))
        limbs, cramped = 0, True
        for done in range(len(steps.words)):
            watch()
            if cramped:
                limbs += 1 + limbs // 16
                check(most_to_come[done] * limbs)
                sweep.widen(limbs, int(most_to_come[done]), watch)
            patterns, work = sweep.advance(watch), int(sizes[done + 1])
            cramped = any(_in_ranges(sweep.fill, patterns, work, advance, threads, watch))
            if whole > _COUNTED * _UNSHARED:
                yield work * limbs // (_COUNTED * threads)
        if half is None:
            return sweep.total()
        return sum(_in_ranges(sweep.join, patterns, _JOIN_STEPS * work, advance, threads, watch))


def count(job: CountJob) -> Turns[int]:
    """Planning cannot pause, so it pays for its forecast first, which gives the others a turn."""
    to_the_limit = 0 if job.limit is None else job.slice + exact.A_CYCLE * job.limit
    if job.limit is not None and job.limit <= _FEW_TOURS:
        yield 8 * SHARE * to_the_limit
    try:
        geometry = job.question.geometry
        is_wide = job.is_plain and geometry.mask is None and min(shape_of(geometry)) > _MOST_WIDTH
        if is_wide or job.size > MOST_SQUARES:
            raise _TooLargeError(job.max_memory, at_least=True)
        if job.known is None:
            inspection.inspect(job)
        route = Route(job.question.simplified()[0], job.graph, job.watch)
        plan = _Plan(route, job.max_memory, AN_HOUR * job.threads if job.must_end else np.inf)
        forecast = int(min(plan.work / _EXPECTED, _MOST_FORECAST))
        if 0 < to_the_limit < 2 * forecast:
            yield 2 * SHARE * to_the_limit
        elif forecast > _UNSHARED:
            yield forecast // job.threads
        return (yield from plan.count(job.threads, job.bars, job.watch))
    except RefutedError:
        return 0
    except _TooLargeError as error:
        job.too_large = error.need
    yield 0  # the count may now be refused, before another engine sets itself up
    return None


def _opposite(steps: Steps, half: Half) -> NDArray[np.int8]:
    return np.array([-1 if x < 0 else steps.slots[half.image[x]] for x in steps.frontier], np.int8)


def _in_ranges(
    do: Callable[[int, int, Watch], Result],
    patterns: int,
    work: int,
    advance: Advance,
    threads: int,
    watch: Watch,
) -> list[Result]:
    if work < _SHARED:
        advance(work)
        return [do(0, patterns, watch)]
    ranges, results = 16 * threads, []

    def do_range(k: int, watch: Watch) -> None:
        results.append(do(k * patterns // ranges, (k + 1) * patterns // ranges, watch))
        advance(work // ranges)

    run_tasks(do_range, range(ranges), threads, watch)
    return results
