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
from ..job import CountJob, Turns
from ..question import RefutedError
from ..route import MOST_SQUARES, Half, Route, Steps
from ..search import exact, inspection

Result = TypeVar("Result")

_MOST_PAIRS = 10
_BYTES = 1.0  # for each counter that the order expects, of which about one in 8 survives pruning
_DOUBT = 10  # a sweep is planned unless that estimate is this many times too large
_SHARED = 1 << 21  # limbs in a step that is worth sharing between threads
_JOIN_STEPS = 12  # about what the join costs
_EXPECTED, _COUNTED = 32, 4  # counters to an operation: as the order expects them, and in fact
_UNSHARED = 1 << 22  # operations of a sweep that is over before another engine could begin
_MOST_FORECAST = 1 << 35  # operations; past this the estimate says little, as pruning grows too
_FEW_TOURS = 1 << 13  # which the exact search finds sooner than most sweeps are planned
SHARE = 256  # of each round's budget, where the exact search has 1


class _TooLargeError(Exception):
    """The tables would pass the limit."""

    def __init__(self, estimate: float, at_least: bool = False) -> None:
        super().__init__(f"{'over' if at_least else 'about'} {estimate:.3g} bytes")


class _Plan:
    """The best order found for a route, of the whole board or of half."""

    def __init__(self, route: Route, max_memory: int) -> None:
        self.route, self.max_memory = route, max_memory
        options: list[tuple[Order, Half | None]] = []
        for axis in 0, 1:
            halved = [(route.order(axis, half), half) for half in route.halves(axis)]
            options += halved or [(route.order(axis), None)]
        works = [order.estimate()[0] for order, _ in options]
        options = [x for x, work in zip(options, works, strict=True) if work <= 2 * min(works)]
        self.order, self.half = min(options, key=lambda option: option[0].estimate())
        self.work, counters = self.order.estimate()
        if _BYTES * counters > 100 * _DOUBT * max_memory:  # no annealing gains a hundredfold
            raise _TooLargeError(_BYTES * counters, self.work == np.inf)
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
        estimate = _BYTES * self.order.estimate()[1]
        if steps is None or estimate > _DOUBT * self.max_memory:
            raise _TooLargeError(estimate, steps is None)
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

        # A counter grows by about a fifth of a bit a step, or more.
        check((most_to_come * (1 + np.arange(len(sizes)) // 160)).max())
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
        if job.size > MOST_SQUARES:
            raise _TooLargeError(job.max_memory, at_least=True)
        if job.known is None:
            inspection.inspect(job)
        plan = _Plan(Route(job.question.simplified()[0], job.graph, job.watch), job.max_memory)
        forecast = int(min(plan.work / _EXPECTED, _MOST_FORECAST))
        if 0 < to_the_limit < 2 * forecast:
            yield 2 * SHARE * to_the_limit
        elif forecast > _UNSHARED:
            yield forecast // job.threads
        return (yield from plan.count(job.threads, job.bars, job.watch))
    except RefutedError:
        return 0
    except _TooLargeError as estimate:
        job.too_large = str(estimate)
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
