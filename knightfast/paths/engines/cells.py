"""The knight's cost map, 64 squares at a time. `buckets` is its portable twin."""

import os

import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Flat
from ..._core.links import links_of
from ..._core.pieces import KNIGHT
from ..._kernels.paths import cells
from ..costs import CostQuery, Costs

BY_AVX2 = cells.HAS_AVX2 and os.environ.get("KNIGHTFAST_PORTABLE") != "1"
_LEAST_SIDE = 24  # of a board that fills enough of a cell
_MOST_CROSSING = 200_000  # a typical cost times the longer side, past which 16 bits seldom do


class _Tolls:
    """The costs as the kernel takes them, until it gives up, as it most likely would again."""

    def __init__(self, flat: Flat, costs: Costs) -> None:
        assert costs.survey.small is not None
        self.laid_out: NDArray[np.uint16] | None = cells.lay_out(
            costs.survey.small, flat.derived(links_of), *costs.grid.shape
        )


def applies(query: CostQuery[Flat]) -> bool:
    survey, (narrow, wide) = query.costs.survey, sorted(query.costs.grid.shape)
    is_quick = narrow >= _LEAST_SIDE and survey.typical * wide <= _MOST_CROSSING
    return BY_AVX2 and is_quick and survey.small is not None and query.geometry.piece == KNIGHT


def fill_map(query: CostQuery[Flat]) -> NDArray[np.float64] | None:
    tolls = query.costs.derived(_Tolls, query.geometry)
    if (laid_out := tolls.laid_out) is None:
        return None
    found = cells.Cells(laid_out).cost_map(query.starts, query.costs.grid.shape[1])
    if found is None:
        tolls.laid_out = None
    return found
