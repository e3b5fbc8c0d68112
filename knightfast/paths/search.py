"""Searches on a stored board: its bitboards, the threads' workspaces, and what "auto" tries."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import copied, parts
from .._core.geometry import Geometry
from .._core.pieces import eight_moves
from .._core.stopping import Watch
from .._kernels.paths.astar import Searcher
from .._kernels.paths.tiles import TileSearcher
from .ends import Ends

NO_PATH, UNDECIDED = -1, -2


class Found(NamedTuple):
    squares: NDArray[np.int64] | None  # of a path, if there is one
    expanded: int
    explored: NDArray[np.int64] | None = None


NOTHING = Found(None, 0)


class Strategy(IntEnum):
    """How to search."""

    BREADTH_FIRST = 0
    TIGHTEST = 1
    EUCLIDEAN = 2
    QUICKEST = 3


_ENDLESS = 2**62

# The quickest strategy tries A* in stages, each a (backward, patience, patience a move). These
# brief ones settle a short query, or a start or goal that is walled in: the goal first, since that
# is what a player picks.
_PROBES = [(True, 32, 0), (False, 96, 0), (True, 160, 0)]


class Searches:
    """What the searches keep for one board. Each query borrows a workspace from a pool."""

    def __init__(self, geometry: Geometry) -> None:
        assert geometry.shape is not None
        self.shape = geometry.shape
        self.mask = geometry.mask
        self.piece = geometry.piece
        self.moves = eight_moves(self.piece, self.shape)
        self.leap = (
            self.piece[:2] if any(self.moves[0]) else (1, 1)
        )  # with no moves, any bound will do
        self.lame = self.piece.lame and self.mask is not None
        self.tiled = self.piece.b < 8 <= min(self.shape)
        # A* crosses an open board in little over a square a move. If it cannot, tiles take over.
        self.stages = [*_PROBES, (True, 32, 2)]
        if not self.tiled:
            larger_room = True, 1 + geometry.free // 512, 0
            self.stages = [*_PROBES, larger_room, (False, _ENDLESS, 0)]
        self.searchers: list[Searcher] = []
        self.tile_searchers: list[TileSearcher] = []
        self.bits: NDArray[np.uint8] | None = None  # both are made when first needed
        self.tiles: NDArray[np.uint64] | None = None

    def _packed(
        self, above: int, left: int, height: int, width: int, watch: Watch
    ) -> NDArray[np.uint8]:
        """The free squares, 8 to a byte, set into an array of zeros."""
        padded = np.zeros((height, width), np.uint8)
        for rows, cols in parts(self.shape, watch):
            packed = padded[above:, left:][rows, cols.start // 8 : (cols.stop + 7) // 8]
            mask = self.mask
            packed[:] = 255 if mask is None else ~np.packbits(mask[rows, cols], 1, "little")
            packed[:, -1] &= 255 >> (-cols.stop % 8)
        return padded

    # A workspace goes back to its pool only after a query that ends normally.

    def _new_searcher(self, watch: Watch) -> Searcher:
        above, beside = (max(move[axis] for move in self.moves) for axis in (0, 1))
        width = (self.shape[1] + beside + 7) // 8  # a row's right margin is the next one's left
        if self.bits is None:
            self.bits = self._packed(above + 1, 0, self.shape[0] + 2 * above + 1, width, watch)
        layout = self.bits.reshape(-1), 8 * width, 8 * width * (above + 1)
        return Searcher(*layout, self.shape, self.leap, self.moves, self.lame, self.stages)

    def _new_tile_searcher(self, watch: Watch) -> TileSearcher:
        if self.tiles is None:
            down, across = ((side + 7) // 8 + 2 for side in self.shape)
            packed = self._packed(8, 1, 8 * down, across, watch).reshape(down, 8, across)
            self.tiles = copied(packed.swapaxes(1, 2), np.uint8, watch).view("<u8")[..., 0]
        return TileSearcher(self.tiles, self.leap, self.moves, self.lame, watch)

    def _searcher(self, watch: Watch) -> Searcher:
        try:
            return self.searchers.pop()
        except IndexError:
            return self._new_searcher(watch)

    def _tile_searcher(self, watch: Watch) -> TileSearcher:
        try:
            return self.tile_searchers.pop()
        except IndexError:
            return self._new_tile_searcher(watch)

    def find(
        self, starts: Ends, goals: Ends, strategy: Strategy, watch: Watch, trace: bool
    ) -> Found:
        searcher, explored = self._searcher(watch), None
        if trace:
            found, explored = searcher.explore(starts, goals, strategy, watch)
        else:
            found = searcher.find(starts, goals, strategy, watch)
        expanded = searcher.expanded
        self.searchers.append(searcher)
        if type(found) is int and found == UNDECIDED:
            tile_searcher = self._tile_searcher(watch)
            found = tile_searcher.find(starts, goals, watch)
            expanded += tile_searcher.expanded
            self.tile_searchers.append(tile_searcher)
        return NOTHING if isinstance(found, int) else Found(found, expanded, explored)

    def measure(
        self,
        starts: NDArray[np.int64],
        goals: NDArray[np.int64],
        moves: NDArray[np.int64],
        watch: Watch,
    ) -> int:
        """Replace each UNDECIDED in `moves` by a distance or NO_PATH; count what is expanded."""
        searcher = self._searcher(watch)
        expanded = searcher.measure(starts, goals, moves, watch)
        self.searchers.append(searcher)
        if self.tiled:
            tile_searcher = self._tile_searcher(watch)
            expanded += tile_searcher.measure(starts, goals, moves, watch)
            self.tile_searchers.append(tile_searcher)
        return expanded

    def distance_map(self, starts: Ends, backward: bool, watch: Watch) -> NDArray[np.int32]:
        """From some squares, or if `backward`, to them."""
        if not self.tiled:
            return self._new_searcher(watch).into_map(starts, backward, watch)
        distances = np.empty(self.shape, np.int32)
        tile_searcher = self._tile_searcher(watch)
        tile_searcher.fill_map(starts, backward, distances.reshape(-1), self.shape[1], watch)
        self.tile_searchers.append(tile_searcher)
        return distances


def searches(geometry: Geometry) -> Searches:
    """The board's own. If two threads race to make it, either's will do."""
    found: Searches | None = geometry.searches
    if found is None:
        found = geometry.searches = Searches(geometry)
    return found
