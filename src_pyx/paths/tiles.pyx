"""Breadth-first search over 8x8 tiles, each one 64-bit word, for leaps of up to 7 squares.

Layout: bit 8 * r + c of a word is square (r, c) of its tile, and a rim of empty tiles surrounds
the board. A level's front is a list of tiles with their bits. A few shifts move all of a tile's
bits by all of the piece's moves, into that tile and the eight round it.

A query grows a front from each end until they meet. It drops the tiles that are too far from
the other end for a path of at most `limit` moves, and raises the limit if that finds nothing.

Invariant: a tile once dropped stays dropped, so two neighbouring squares that one side has seen
are exactly one level apart. Bit 1 of a square's level, its `phase`, therefore tells the square
before it from the square after it, and no distances are stored. That fails for the horse, whose
moves go one way, and for several starts, which may differ in colour. They store their `levels`.

Cost: constant time for each tile and level that meet; about 1 byte a square, or 5 with levels.
"""

cimport cython
from common.bits cimport count_bits, lowest_bit, pop_lowest
from common.stopping cimport Meter, copy_bytes, new_meter, spend
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from paths.bit_planes cimport Map, Planes, enter, write_out
from paths.bounds cimport NO_PATH, UNDECIDED
from paths.ends cimport TIGHTEST, Ends, gap_to_box, moves_between, read_ends, set_end
from paths.spreading cimport Fronts, spread, spread_lamely

import numpy as np

cdef extern from *:
    """
    #define KF_NO_LIMIT (1LL << 40)
    """
    const int64_t NO_LIMIT "KF_NO_LIMIT"


@cython.final
cdef class _Side:
    """What the search from one end has seen."""

    cdef Ends ends
    cdef bint backward  # whether it goes against the moves
    cdef uint64_t[::1] unseen  # for each tile, the free squares not yet reached
    cdef int64_t level  # the front's distance from the end
    cdef uint32_t[::1] front  # tiles
    cdef uint64_t[::1] front_bits  # and their squares that are on the front
    cdef int64_t front_size
    cdef uint32_t[::1] touched  # the tiles to reset before the next search
    cdef int64_t touched_size
    cdef bint dropped  # whether a tile was left out for being too far

    def __init__(self, const uint64_t[::1] free, bint backward):
        self.backward = backward
        cdef Meter meter = new_meter()
        cdef int64_t tile
        self.unseen = np.empty(len(free), np.uint64)
        with nogil:
            for tile in range(free.shape[0]):
                spend(&meter, 1)
                self.unseen[tile] = free[tile]
        self.front = np.empty(len(free), np.uint32)
        self.front_bits = np.empty(len(free), np.uint64)
        self.touched = np.empty(len(free), np.uint32)


@cython.final
cdef class TileSearcher:
    """The workspace of one thread on one board. After an exception it must not be used again."""

    cdef const uint64_t[::1] free
    cdef uint64_t[::1] arrivals  # the squares that this level reaches; otherwise 0
    cdef uint64_t[::1] phase  # shared by the sides, and so void where they meet
    cdef uint32_t[::1] levels  # in its place if `levelled`, at 64 * tile + bit
    cdef bint levelled
    cdef bint lame  # whether the piece is the horse
    cdef uint32_t[::1] reached  # the tiles that have arrivals
    cdef _Side outward, homeward
    cdef int64_t width  # tiles a row, rim included
    cdef int64_t meeting_row, meeting_col
    cdef int a, b  # the leap
    cdef int64_t dr[8]
    cdef int64_t dc[8]
    cdef Meter meter
    cdef readonly int64_t expanded

    def __init__(self, tiles, leap, moves, bint lame):
        # `tiles` is the 2-D array of words, rim included. `moves` has 8 entries.
        free = tiles.reshape(-1)
        self.free = free
        self.width = tiles.shape[1]
        self.a, self.b = leap
        self.arrivals = np.zeros(len(free), np.uint64)
        self.phase = np.zeros(len(free), np.uint64)
        self.reached = np.empty(len(free), np.uint32)
        self.outward, self.homeward = _Side(free, False), _Side(free, True)
        self.lame, self.levels = lame, None
        cdef int k
        for k in range(8):
            self.dr[k], self.dc[k] = moves[k]

    def find(self, starts, goals):
        """The squares of a shortest path, or NO_PATH. No square may be both a start and a goal."""
        cdef int64_t moves
        self.meter = new_meter()
        read_ends(&self.outward.ends, starts, &self.meter)
        read_ends(&self.homeward.ends, goals, &self.meter)
        self.levelled = self.lame or self.outward.ends.count + self.homeward.ends.count > 2
        if self.levelled and self.levels is None:
            self.levels = np.empty(64 * self.free.shape[0], np.uint32)
        with nogil:
            moves = self.search()
        if moves < 0:
            return moves
        path = np.empty((moves + 1, 2), np.int64)
        cdef int64_t[:, ::1] squares = path
        with nogil:
            self.trace(self.outward, self.homeward, squares, -1)
            self.trace(self.homeward, self.outward, squares, 1)
        return path

    def measure(self, const int64_t[:, :] starts, const int64_t[:, :] goals, int64_t[::1] moves):
        """Search for each pair whose entry in `moves` is UNDECIDED; return the squares seen."""
        cdef int64_t i, expanded = 0
        self.meter, self.levelled = new_meter(), False
        with nogil:
            for i in range(moves.shape[0]):
                spend(&self.meter, 1)
                if moves[i] == UNDECIDED:
                    set_end(&self.outward.ends, starts[i, 0], starts[i, 1])
                    set_end(&self.homeward.ends, goals[i, 0], goals[i, 1])
                    moves[i] = self.search()
                    expanded += self.expanded
        return expanded

    def fill_map(self, starts, bint backward, int32_t[::1] distances, int64_t cols):
        """Write each square's distance from some squares, or to them, or -1, into a flat array."""
        cdef uint64_t[::1] words = np.zeros(self.free.shape[0] * sizeof(Planes) // 8, np.uint64)
        cdef _Side side = self.homeward if backward else self.outward
        cdef uint64_t[::1] unseen = np.empty(self.free.shape[0], np.uint64)
        cdef Map chart = Map(<Planes*>&words[0], self.width, &distances[0],
                             distances.shape[0] // cols, cols)
        cdef int64_t i, tile, size, level = 0
        cdef uint64_t* bits = &side.front_bits[0]
        cdef Fronts fronts = Fronts(&side.front[0], bits, 0, &unseen[0], &self.arrivals[0],
                                    &self.reached[0], self.width)
        self.meter, self.levelled = new_meter(), False
        read_ends(&side.ends, starts, &self.meter)
        with nogil:
            self.begin(side)
            copy_bytes(&unseen[0], &side.unseen[0], 8 * unseen.shape[0], &self.meter)
            fronts.count = side.front_size
            while fronts.count:
                spend(&self.meter, 8 * fronts.count)
                enter(&chart, fronts.tiles, bits, fronts.count, level)
                size = self.leap(fronts, backward)
                fronts.tiles, fronts.reached = fronts.reached, <uint32_t*>fronts.tiles
                for i in range(size):
                    tile = fronts.tiles[i]
                    bits[i], fronts.arrivals[tile] = fronts.arrivals[tile], 0
                    unseen[tile] ^= bits[i]
                fronts.count, level = size, level + 1
            write_out(&chart, &self.free[0], &unseen[0], &self.meter)

    cdef inline int64_t tile_of(self, int64_t row, int64_t col) noexcept nogil:
        return ((row + 8) >> 3) * self.width + ((col + 8) >> 3)

    cdef inline void admit(self, _Side side, int64_t tile, uint64_t bits) noexcept nogil:
        """Add squares to the front."""
        side.touched[side.touched_size] = tile
        side.touched_size += side.unseen[tile] == self.free[tile]
        side.unseen[tile] ^= bits
        self.phase[tile] |= bits if side.level & 2 else 0
        side.front[side.front_size] = tile
        side.front_bits[side.front_size] = bits
        side.front_size += 1
        while self.levelled and bits:
            self.levels[64 * tile + pop_lowest(&bits)] = side.level

    cdef int begin(self, _Side side) except -1 nogil:
        """Clear what the last search touched, and no more."""
        cdef int64_t i, row, col, tile, size = 0
        for i in range(side.touched_size):
            spend(&self.meter, 1)
            side.unseen[side.touched[i]] = self.free[side.touched[i]]
            self.phase[side.touched[i]] = 0
        side.touched_size = side.front_size = side.level = 0
        side.dropped = False
        for i in range(side.ends.count):
            spend(&self.meter, 4)
            row, col = side.ends.squares[2 * i], side.ends.squares[2 * i + 1]
            self.reached[size] = tile = self.tile_of(row, col)
            size += self.arrivals[tile] == 0
            self.arrivals[tile] |= 1ULL << (8 * (row & 7) + (col & 7))
        for i in range(size):
            spend(&self.meter, 4)
            self.admit(side, self.reached[i], self.arrivals[self.reached[i]])
            self.arrivals[self.reached[i]] = 0
        return 0

    cdef inline bint too_far(self, uint32_t tile, _Side other, int64_t moves) noexcept nogil:
        """Whether every square of a tile is over `moves` moves from the other side's end."""
        cdef int64_t top = 8 * <int64_t>(tile // <uint32_t>self.width) - 8
        cdef int64_t left = 8 * <int64_t>(tile % <uint32_t>self.width) - 8
        cdef int64_t x = gap_to_box(&other.ends, 0, top, top + 7)
        cdef int64_t y = gap_to_box(&other.ends, 1, left, left + 7)
        return (max(x, y) > moves * self.b) | (x + y > moves * (self.a + self.b))

    cdef inline int64_t leap(self, Fronts fronts, bint backward) noexcept nogil:
        if self.lame:
            return spread_lamely(fronts, &self.free[0], backward)
        if self.a == 1 and self.b == 2:  # the compiler folds the constants
            return spread(fronts, 1, 2)
        return spread(fronts, self.a, self.b)

    cdef bint advance(self, _Side side, _Side other, int64_t limit) except -1 nogil:
        """Move a side's front on by one level. True if it has met the other side."""
        cdef int64_t i, tile, size
        cdef uint64_t bits, shared
        cdef bint met = False
        spend(&self.meter, 4 * side.front_size)
        cdef Fronts fronts = Fronts(
            &side.front[0], &side.front_bits[0], side.front_size, &side.unseen[0],
            &self.arrivals[0], &self.reached[0], self.width
        )
        size = self.leap(fronts, side.backward)
        side.level += 1
        side.front_size = 0
        for i in range(size):
            tile = self.reached[i]
            bits = self.arrivals[tile]
            self.arrivals[tile] = 0
            if limit < NO_LIMIT and self.too_far(tile, other, limit - side.level):
                side.dropped = True
                continue
            assert bits and bits & side.unseen[tile] == bits
            self.admit(side, tile, bits)
            shared = bits & ~other.unseen[tile]
            if shared:
                met = True
                self.meeting_row = 8 * (tile // self.width - 1) + (lowest_bit(shared) >> 3)
                self.meeting_col = 8 * (tile % self.width - 1) + (lowest_bit(shared) & 7)
        return met

    cdef int64_t meet(self, int64_t limit) except -3 nogil:
        """The distance; or NO_PATH; or UNDECIDED if no path has `limit` moves or fewer."""
        cdef bint met
        while self.outward.level + self.homeward.level < limit:
            if self.outward.front_size == 0:
                return UNDECIDED if self.outward.dropped else NO_PATH
            if self.homeward.front_size == 0:
                return UNDECIDED if self.homeward.dropped else NO_PATH
            if self.outward.front_size <= self.homeward.front_size:
                met = self.advance(self.outward, self.homeward, limit)
            else:
                met = self.advance(self.homeward, self.outward, limit)
            if met:
                return self.outward.level + self.homeward.level
        return UNDECIDED

    cdef int64_t search(self) except -3 nogil:
        cdef int64_t least = moves_between(&self.outward.ends, &self.homeward.ends, TIGHTEST,
                                           self.a, self.b, &self.meter)
        cdef int64_t got, moves = UNDECIDED, slack = 6
        self.expanded = 0
        while moves == UNDECIDED:
            self.begin(self.outward)
            self.begin(self.homeward)
            # A limit that is loose beside the distance would drop too little to pay its way.
            moves = self.meet(least + slack if slack < least else NO_LIMIT)
            self.expanded += self.seen(self.outward) + self.seen(self.homeward)
            # The slack lasted for `got` moves. Allow for that rate all the way, and a quarter more.
            got = max(self.outward.level, self.homeward.level, 1)
            slack = max(5 * (slack + 4) * least // (4 * got), 2 * slack)
        return moves

    cdef int64_t seen(self, _Side side) except -1 nogil:
        cdef int64_t i, squares = 0
        for i in range(side.touched_size):
            spend(&self.meter, 1)
            squares += count_bits(side.unseen[side.touched[i]] ^ self.free[side.touched[i]])
        return squares

    cdef int trace(self, _Side side, _Side other, int64_t[:, ::1] path,
                   int direction) except -1 nogil:
        """Write the squares from the meeting back to one side's end."""
        cdef int64_t row = self.meeting_row, col = self.meeting_col, at = self.outward.level
        cdef int64_t level, dr, dc
        cdef int k = 0
        path[at, 0], path[at, 1] = row, col
        for level in range(side.level - 1, -1, -1):
            spend(&self.meter, 1)
            for k in range(8):
                dr, dc = self.dr[k], self.dc[k]
                if (dr or dc) and self.is_at(side, other, row + dr, col + dc, level) and not (
                    self.lame and self.is_hobbled(side, row, col, dr, dc)
                ):
                    break
            row, col = row + self.dr[k], col + self.dc[k]
            at += direction
            path[at, 0], path[at, 1] = row, col
        return 0

    cdef inline bint is_at(self, _Side side, _Side other, int64_t row, int64_t col,
                           int64_t level) noexcept nogil:
        """Whether a square is at one side's level, if it is next to a square at the level after."""
        cdef int64_t tile = self.tile_of(row, col), bit = 8 * (row & 7) + (col & 7)
        if not (other.unseen[tile] & ~side.unseen[tile]) >> bit & 1:
            return False
        if self.levelled:
            return self.levels[64 * tile + bit] == level
        return self.phase[tile] >> bit & 1 == <uint64_t>level >> 1 & 1

    cdef inline bint is_hobbled(self, _Side side, int64_t row, int64_t col, int64_t dr,
                                int64_t dc) noexcept nogil:
        """Whether the horse is stopped on the move that a step back along one side stands for."""
        row += dr // 2 if side.backward else dr - dr // 2  # C rounds toward 0
        col += dc // 2 if side.backward else dc - dc // 2
        return not self.free[self.tile_of(row, col)] >> (8 * (row & 7) + (col & 7)) & 1
