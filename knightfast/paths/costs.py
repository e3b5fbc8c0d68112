"""A terrain as the solvers see it. Users hold a `Terrain`, which guards one of these."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.geometry import Leaps
from .._kernels.paths import calendar
from .._kernels.paths.buckets import MOST_COST as MOST_SMALL_COST
from .ends import Ends
from .query import View

MOST_COST = 1e290  # so that no total overflows
Board = TypeVar("Board", bound=Leaps)
Derived = TypeVar("Derived")


class Survey(NamedTuple):
    least: float
    typical: float
    whole: bool  # whether every cost is
    small: NDArray[np.uint8] | None  # the costs, if they are whole and each fits in a byte


class Costs:
    def __init__(self, grid: NDArray[np.float64]) -> None:
        self.grid = grid
        self._derived: dict[object, Any] = {}

    @cached_property
    def survey(self) -> Survey:
        costs = self.grid.reshape(-1)
        small = np.empty(costs.size, np.uint8)
        least, most, whole = calendar.survey(costs, small)
        sample = np.sort(costs[:: 1 + costs.size // 1000 | 1])
        typical = sample[: np.searchsorted(sample, np.inf)][: 9 * len(sample) // 10 + 1].sum()
        fits = whole and most <= MOST_SMALL_COST
        return Survey(least, typical / len(sample), whole, small if fits else None)

    def derived(self, make: Callable[[Board, "Costs"], Derived], geometry: Board) -> Derived:
        """`make(geometry, self)`, kept for as long as the terrain, whose board that must be."""
        found: Derived | None = self._derived.get(make)
        if found is None:
            found = self._derived[make] = make(geometry, self)
        return found

    def of_path(self, squares: NDArray[np.int64]) -> float:
        """The total of its landings, summed in order as the searches do."""
        total = 0.0
        for (span,) in parts((len(squares) - 1,)):
            landings = self.grid[squares[1:][span, 0], squares[1:][span, 1]]
            landings[:1] += total
            total = landings.cumsum().item(-1) if len(landings) else total
        return total


class CostQuery(NamedTuple, Generic[View]):
    geometry: View
    costs: Costs
    starts: Ends
    goals: Ends  # which a map ignores
