"""Breadth-first search on tiles of 8x8 squares, each of which is one word."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import copied
from ..._core.geometry import Flat
from ..._kernels.paths.astar import bitboard
from ..._kernels.paths.tiles import TileSearcher
from ..pool import Pool
from ..query import Answer, MapQuery, Query

_TILE = 8  # squares a side


def fit(flat: Flat) -> bool:
    return flat.leap[1] < _TILE <= min(flat.shape or (0,))


def searchers(flat: Flat) -> Pool[TileSearcher]:
    assert flat.shape is not None
    down, across = ((side + 7) // 8 + 2 for side in flat.shape)
    bits = bitboard(flat.shape, flat.mask, 8, 1, (8 * down, across))
    words = copied(bits.reshape(down, 8, across).swapaxes(1, 2), np.uint8).view("<u8")[..., 0]
    lame = flat.piece.lame and flat.mask is not None
    return Pool(partial(TileSearcher, words, flat.leap, flat.eight_moves, lame))


def find(query: Query[Flat]) -> Answer:
    """No square may be both a start and a goal."""
    pool = query.geometry.derived(searchers)
    searcher = pool.borrow()
    answer = Answer(searcher.find(query.starts, query.goals), searcher.expanded)
    pool.give_back(searcher)
    return answer


def fill_map(query: MapQuery[Flat]) -> NDArray[np.int32]:
    shape, pool = query.geometry.layout[0], query.geometry.derived(searchers)
    distances, searcher = np.empty(shape, np.int32), pool.borrow()
    searcher.fill_map(query.starts, query.backward, distances.reshape(-1), shape[1])
    pool.give_back(searcher)
    return distances
