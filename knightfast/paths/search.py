"""Searches on a stored board: its bitboards, the threads' workspaces, and A*'s budgets."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import copied
from .._core.geometry import Geometry
from .._core.pieces import eight_moves, reach_on
from .._core.stopping import Watch
from .._kernels.paths.astar import Searcher, bitboard
from .._kernels.paths.tiles import TileSearcher
from .query import UNDECIDED, Found, Query

_TILE = 8  # squares a side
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
_AN_EXPANSION = 8  # squares of a distance map that take as long


def suits_tiles(geometry: Geometry) -> bool:
    return geometry.piece.b < _TILE <= min(geometry.shape or (0,))


class Searches:
    """What the searches keep for one board. Each query borrows a workspace from a pool."""

    def __init__(self, geometry: Geometry) -> None:
        assert geometry.shape is not None
        self.shape = geometry.shape
        self.mask = geometry.mask
        self.piece = geometry.piece
        self.moves = eight_moves(self.piece, self.shape)
        self.leap = (
            self.piece[:2] if self.moves[0] != (0, 0) else (1, 1)
        )  # with no moves, any will do
        self.lame = self.piece.lame and self.mask is not None
        self.tiled = suits_tiles(geometry)
        self.stages = _BEFORE_TILES
        if not self.tiled:
            larger_room = Stage(True, 1 + geometry.free // _ROOM)
            self.stages = [*_PROBES, larger_room, Stage(False, 2**62)]
        self.searchers: list[Searcher] = []
        self.tile_searchers: list[TileSearcher] = []
        self.bits: NDArray[np.uint8] | None = None  # both are made when first needed
        self.tiles: NDArray[np.uint64] | None = None

    # A workspace goes back to its pool only after a query that ends normally.

    def new_searcher(self, watch: Watch) -> Searcher:
        above, beside = reach_on(self.piece, self.shape)
        width = (self.shape[1] + beside + 7) // 8  # a row's right margin is the next one's left
        if self.bits is None:
            size = self.shape[0] + 2 * above + 2, width
            self.bits = bitboard(self.shape, self.mask, above + 1, 0, size, watch)
        layout = self.bits, 8 * width, 8 * width * (above + 1)
        return Searcher(*layout, self.shape, self.leap, self.moves, self.lame, self.stages)

    def new_tile_searcher(self, watch: Watch) -> TileSearcher:
        if self.tiles is None:
            down, across = ((side + 7) // 8 + 2 for side in self.shape)
            bits = bitboard(self.shape, self.mask, 8, 1, (8 * down, across), watch)
            by_tile = bits.reshape(down, 8, across).swapaxes(1, 2)
            self.tiles = copied(by_tile, np.uint8, watch).view("<u8")[..., 0]
        return TileSearcher(self.tiles, self.leap, self.moves, self.lame, watch)

    def searcher(self, watch: Watch) -> Searcher:
        try:
            return self.searchers.pop()
        except IndexError:
            return self.new_searcher(watch)

    def tile_searcher(self, watch: Watch) -> TileSearcher:
        try:
            return self.tile_searchers.pop()
        except IndexError:
            return self.new_tile_searcher(watch)

    def measure(
        self,
        starts: NDArray[np.int64],
        goals: NDArray[np.int64],
        moves: NDArray[np.int64],
        watch: Watch,
    ) -> int:
        """Replace each UNDECIDED in `moves` by a distance or NO_PATH; return the work.

        That is in squares of a distance map.
        """
        searcher = self.searcher(watch)
        work = _AN_EXPANSION * searcher.measure(starts, goals, moves, watch)
        self.searchers.append(searcher)
        if self.tiled:
            tile_searcher = self.tile_searcher(watch)
            work += tile_searcher.measure(starts, goals, moves, watch)
            self.tile_searchers.append(tile_searcher)
        return work


def searches(geometry: Geometry) -> Searches:
    """The board's own. If two threads race to make it, either's will do."""
    found: Searches | None = geometry.searches
    if found is None:
        found = geometry.searches = Searches(geometry)
    return found


def by_squares(query: Query) -> Found | None:
    """A*, or breadth-first search. None if A* has spent its stages."""
    held = searches(query.geometry)
    searcher = held.searcher(query.watch)
    if query.traces:
        found, query.explored = searcher.explore(
            query.starts, query.goals, query.strategy, query.watch
        )
    else:
        found = searcher.find(query.starts, query.goals, query.strategy, query.watch)
    query.expanded = searcher.expanded
    held.searchers.append(searcher)
    return None if type(found) is int and found == UNDECIDED else found


def by_tiles(query: Query) -> Found:
    """No square may be both a start and a goal."""
    held = searches(query.geometry)
    searcher = held.tile_searcher(query.watch)
    found = searcher.find(query.starts, query.goals, query.watch)
    query.expanded += searcher.expanded
    held.tile_searchers.append(searcher)
    return found


def map_by_squares(query: Query) -> NDArray[np.int32]:
    searcher = searches(query.geometry).new_searcher(query.watch)
    return searcher.into_map(query.starts, query.backward, query.watch)


def map_by_tiles(query: Query) -> NDArray[np.int32]:
    held = searches(query.geometry)
    distances, searcher = np.empty(held.shape, np.int32), held.tile_searcher(query.watch)
    searcher.fill_map(
        query.starts, query.backward, distances.reshape(-1), held.shape[1], query.watch
    )
    held.tile_searchers.append(searcher)
    return distances
