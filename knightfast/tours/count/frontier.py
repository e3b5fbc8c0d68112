"""Counting by a frontier sweep: choosing its order, keeping to the memory, and sharing the work.

docs/counting.md explains the method.
"""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import Advance, Watch, progress, run_tasks
from ..._kernels.graphs.frontier import Sweep
from ..._kernels.graphs.order import Order
from .route import Half, Route, Steps

Result = TypeVar("Result")

_MOST_PAIRS = 10
_BYTES = 1.0  # for each counter that the order expects, of which about one in 8 survives pruning
_DOUBT = 10  # a sweep is planned unless that estimate is this many times too large
_SHARED = 1 << 21  # limbs in a step that is worth sharing between threads
_JOIN_STEPS = 12  # about what the join costs


class TooLargeError(Exception):
    """The tables would pass the limit."""

    def __init__(self, estimate: float, at_least: bool = False) -> None:
        super().__init__(f"{'over' if at_least else 'about'} {estimate:.3g} bytes")


class Plan:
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
            raise TooLargeError(_BYTES * counters, self.work == np.inf)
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
            raise TooLargeError(estimate, steps is None)
        return steps

    def count(self, threads: int, watch: Watch) -> int:
        """The cycles. It raises `TooLargeError` before it would pass `max_memory`."""
        steps = self._anneal()
        half = self.half
        sweep = Sweep(steps.words, half and _opposite(steps, half), bool(half and len(half.fixed)))
        totals = sweep.plan(self.max_memory, watch)
        if totals is None or sweep.most_pairs > _MOST_PAIRS:
            estimate = _BYTES * self.order.estimate()[1]
            raise TooLargeError(max(estimate, self.max_memory), estimate < self.max_memory)
        if not totals[-1]:
            return 0
        most_to_come = np.maximum.accumulate(totals[::-1])[::-1]
        beside = sweep.table_bytes + (half is not None) * threads * sweep.join_bytes

        def check(counter_limbs: float) -> None:
            if (needed := beside + 8 * counter_limbs) > self.max_memory:
                raise TooLargeError(needed)

        # A counter grows by about a fifth of a bit a step, or more.
        check((most_to_come * (1 + np.arange(len(totals)) // 160)).max())
        sweep.begin()
        whole = totals[1:].sum() + (half is not None) * _JOIN_STEPS * totals[-1]
        with progress.get()(" counters", int(whole)) as advance:
            limbs, cramped = 0, True
            for done in range(len(steps.words)):
                watch()
                if cramped:
                    limbs += 1 + limbs // 16
                    check(most_to_come[done] * limbs)
                    sweep.widen(limbs, int(most_to_come[done]), watch)
                patterns, work = sweep.advance(watch), int(totals[done + 1])
                cramped = any(_in_ranges(sweep.fill, patterns, work, advance, threads, watch))
            if half is None:
                return sweep.total()
            return sum(
                _in_ranges(sweep.join, patterns, _JOIN_STEPS * work, advance, threads, watch)
            )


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

    run_tasks(do_range, lambda _: range(ranges), threads, watch)
    return results
