"""A* with a bucket for each total, for small whole costs on a flat board."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Flat
from ..._core.links import links_of
from ..._kernels.paths.buckets import BucketSearcher
from ..costs import CostQuery, Costs
from ..pool import Pool
from ..query import Answer


def searchers(flat: Flat, costs: Costs) -> Pool[BucketSearcher]:
    assert costs.survey.small is not None
    leap = flat.leap if flat.moves else (1, 1)  # with no moves, any will do
    layout = costs.grid.shape[1], leap, flat.eight_moves
    links, small = flat.derived(links_of), costs.survey.small
    return Pool(partial(BucketSearcher, links, small, *layout, int(costs.survey.least)))


def suit_a_path(query: CostQuery[Flat]) -> bool:
    return query.costs.survey.small is not None and query.costs.survey.least > 0


def suit_a_map(query: CostQuery[Flat]) -> bool:
    return query.costs.survey.small is not None and not query.geometry.piece.lame


def find(query: CostQuery[Flat]) -> Answer:
    """It is undecided if the path outgrows a label."""
    pool = query.costs.derived(searchers, query.geometry)
    searcher = pool.borrow()
    answer = Answer(searcher.find(query.starts, query.goals), searcher.expanded)
    pool.give_back(searcher)
    return answer


def fill_map(query: CostQuery[Flat]) -> NDArray[np.float64] | None:
    return query.costs.derived(searchers, query.geometry).new().into_map(query.starts)
