"""A* on a stored flat board: its bitboard, and its budgets."""

from functools import partial
from typing import NamedTuple

from ..._core.geometry import Flat
from ..._kernels.paths.astar import Searcher, bitboard
from ..pool import Pool
from ..query import Answer, Query
from . import tiles

_ROOM = 512  # a goal that is walled into one part in so many of a board is soon found to be


class Stage(NamedTuple):
    """One try of A*, under the quickest strategy. Its budget is in squares expanded."""

    backward: bool
    expansions: int
    expansions_a_move: int = 0  # more, for each move of its first estimate


# These settle a short query, or a start or goal that is walled in: the goal first, since that is
# what a player picks.
_PROBES = [Stage(True, 32), Stage(False, 96), Stage(True, 160)]
# A* crosses an open board in little over a square a move. If it cannot, tiles take over.
_BEFORE_TILES = [*_PROBES, Stage(True, 32, 2)]


def searchers(flat: Flat) -> Pool[Searcher]:
    shape, mask, moves = flat.shape, flat.mask, flat.eight_moves
    assert shape is not None
    above, beside = flat.reach
    width = (shape[1] + beside + 7) // 8  # a row's right margin is the next one's left
    bits = bitboard(shape, mask, above + 1, 0, (shape[0] + 2 * above + 2, width))
    leap = flat.leap if above or beside else (1, 1)  # with no moves, any will do
    stages = _BEFORE_TILES
    if not tiles.fit(flat):
        stages = [*_PROBES, Stage(True, 1 + flat.free // _ROOM), Stage(False, 2**62)]
    layout = bits, 8 * width, 8 * width * (above + 1), shape
    return Pool(
        partial(Searcher, *layout, leap, moves, flat.piece.lame and mask is not None, stages)
    )


def find(query: Query[Flat]) -> Answer:
    """It is undecided if it has spent its stages."""
    pool = query.geometry.derived(searchers)
    searcher, explored = pool.borrow(), None
    if query.traces:
        found, explored = searcher.explore(query.starts, query.goals, query.strategy)
    else:
        found = searcher.find(query.starts, query.goals, query.strategy)
    answer = Answer(found, searcher.expanded, explored)
    pool.give_back(searcher)
    return answer
