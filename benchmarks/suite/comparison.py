"""A comparison is one piece of work, done by us and by each rival."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

US, SORT = "knightfast", "a sort"
COMPARISONS = {}


@dataclass(frozen=True)
class Comparison:
    table: str  # of docs/benchmarks.md
    make: Callable  # from a solver's name to its call. Only the call is timed.
    rivals: tuple[str, ...]
    quick: int = 0  # how many of the rivals are in the quick set
    queries: int = 1  # that one call answers
    answer: Callable | None = None  # from a result to what every solver must agree on
    once: tuple[str, ...] = ()  # the solvers that take seconds, and are called only once

    def call(self, solver):
        if solver == SORT:  # a yardstick that is not ours, for the floor of work with no rival
            return partial(np.sort, np.random.default_rng(0).random(200_000), kind="stable")
        return self.make(solver)


def compare(table, work, rivals, *arguments, **options):
    """Registers `make(solver, *arguments)`."""

    def register(make):
        COMPARISONS[work] = Comparison(table, lambda x: make(x, *arguments), (*rivals,), **options)
        return make

    return register


def for_each(find, questions):
    return lambda: [find(*question) for question in questions]
