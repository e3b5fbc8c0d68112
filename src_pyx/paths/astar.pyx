"""A* (Hart, Nilsson and Raphael 1968), a square at a time.

The knight or the horse, between two squares and with the default bound, goes by detours.pxd. The
rest of this file is for other pieces, the Euclidean bound, and several starts or goals.

Layout: a flat bitboard, a bit a square, 1 where free, with a margin of zeros so that no move
needs a bounds test; and one 32-bit label a square.

Invariant: `label - base` is twice the length of the best path found to that square in this query,
and 1 more until the square is expanded. `base` rises past all labels after each query, so an old
label wraps round to a huge cost, and nothing is ever cleared. No parent is stored: it is any
expanded neighbour that costs one less.

A move changes a consistent bound by at most 1, so the open list is three stacks, for the
estimates f, f + 1 and f + 2.

Cost: constant time a square expanded; 4 bytes a square, plus the open list.
"""

cimport cython
from common.arrays cimport address_of
from common.bits cimport pop_lowest
from common.stacks cimport Stack
from common.stopping cimport Meter, copy_bytes, new_meter, set_bytes, spend
from cpython.ref cimport PyObject
from libc.stdint cimport INT64_MAX, UINT32_MAX, int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy
from paths.bounds cimport NO_PATH, UNDECIDED, gap, knight_bound
from paths.detours cimport Detours, begin_detours, note, search_detours
from paths.ends cimport (QUICKEST, TIGHTEST, Ends, estimate, has, moves_between, moves_to,
                         read_ends, set_end)

import numpy as np

cdef extern from "Python.h":
    const bint PY_LITTLE_ENDIAN


cdef struct Stage:
    bint backward
    int64_t expansions  # the squares that A* may expand,
    int64_t expansions_a_move  # and how many more for each move of its first estimate


def bound(int strategy, int64_t x, int64_t y, int64_t a, int64_t b):
    """The heuristic that A* uses for the (a, b) leaper, x rows and y columns from its goal."""
    return estimate(strategy, gap(x, 0), gap(y, 0), a, b)


cdef inline uint8_t packed(const uint8_t* cells) noexcept nogil:
    """Eight bytes of 0 or 1, as bits."""
    cdef uint64_t word
    memcpy(&word, cells, 8)
    return word * (0x0102040810204080ULL if PY_LITTLE_ENDIAN else 0x8040201008040201ULL) >> 56


def bitboard(shape, mask, int64_t above, int64_t left, size):
    """The free squares, 8 to a byte, set so many rows and bytes into zeros of some `size`."""
    bits = np.zeros(size, np.uint8)
    cdef int64_t rows = shape[0], cols = shape[1], width = size[1], row, first, i
    cdef uint8_t* out = <uint8_t*>address_of(bits) + above * width + left
    cdef const uint8_t* blocked = NULL if mask is None else <uint8_t*>address_of(mask)
    cdef Meter meter = new_meter()
    with nogil:
        for row in range(rows):
            for first in range(0, cols >> 3, 1024):
                spend(&meter, min(cols >> 3, 1024))
                for i in range(first, min(cols >> 3, first + 1024)):
                    out[i] = ~packed(blocked + row * cols + 8 * i) if blocked != NULL else 255
            for i in range(cols & ~7, cols):
                spend(&meter, 1)
                out[i >> 3] |= (blocked == NULL or not blocked[row * cols + i]) << (i & 7)
            out += width
    return bits


@cython.final
cdef class Searcher:
    """The workspace of one thread on one board. After an exception it must not be used again."""

    cdef const uint8_t* free  # the bitboard
    cdef list arrays  # what the pointers lead into
    cdef Detours detours
    cdef bint is_knight  # or the horse, with room for all eight moves
    cdef bint by_detours  # whether the last search went so
    cdef int64_t stride  # bits a row
    cdef int64_t origin  # the bit of square (0, 0)
    cdef uint32_t[::1] labels  # a square's is at row * cols + col; made when first needed
    cdef uint32_t base  # this query's label for a cost of 0
    cdef uint32_t next_base  # above every label so far; 0 until there are labels
    cdef uint64_t[:, ::1] open_list
    cdef int64_t rows, cols
    cdef int64_t a, b  # the leap
    cdef int64_t dr[8]
    cdef int64_t dc[8]
    cdef int64_t bit_step[8]
    cdef int64_t label_step[8]
    cdef bint lame  # whether the piece is the horse
    cdef int64_t leg[2][8]  # the bit that stops the horse: moving forward, and backward
    cdef Stage stages[8]  # that QUICKEST tries in turn
    cdef int stage_count
    cdef Ends ends[2]  # the starts and the goals
    cdef bint backward  # whether the last search went from the goals
    cdef int64_t found_row, found_col  # where it ended
    cdef Stack log  # the rows and columns that it expanded
    cdef bint logs
    cdef Meter meter
    cdef readonly int64_t expanded  # by the last query

    def __init__(self, free, int64_t stride, int64_t origin, shape, leap, moves, bint lame, stages):
        # Square (r, c) is bit `origin + r * stride + c` of `free`. `moves` has 8 entries.
        self.free, self.arrays = <uint8_t*>address_of(free), [free]
        self.stride = stride
        self.origin = origin
        self.rows, self.cols = shape
        self.a, self.b = leap
        self.lame = lame
        for self.stage_count, stage in enumerate(stages[:8], 1):
            self.stages[self.stage_count - 1] = Stage(stage[0], stage[1], stage[2])
        cdef int k
        for k in range(8):
            self.dr[k], self.dc[k] = moves[k]
            self.bit_step[k] = self.dr[k] * stride + self.dc[k]
            self.label_step[k] = self.dr[k] * self.cols + self.dc[k]
            self.leg[0][k] = self.dr[k] // 2 * stride + self.dc[k] // 2  # C rounds toward 0
            self.leg[1][k] = self.bit_step[k] - self.leg[0][k]
        self.is_knight = self.a == 1 and self.b == 2 and min(self.rows, self.cols) > 2
        self.detours.size = free.size

    def find(self, starts, goals, int strategy):
        """The squares of a shortest path; or NO_PATH; or UNDECIDED, after the last stage."""
        cdef int64_t moves
        self.meter = new_meter()
        read_ends(&self.ends[0], starts, &self.meter)
        read_ends(&self.ends[1], goals, &self.meter)
        with nogil:
            moves = self.answer(strategy)
        if moves < 0:
            return moves
        path = np.empty((moves + 1, 2), np.int64)
        cdef int64_t* squares = <int64_t*>address_of(path)
        with nogil:
            self.trace(self.found_row, self.found_col, self.backward, squares, moves)
        return path

    def explore(self, starts, goals, int strategy):
        """What `find` returns, and the squares that it expands, in order."""
        self.logs, self.log.size = True, 0
        found = self.find(starts, goals, strategy)
        explored, self.logs = np.empty((self.log.size, 2), np.int64), False
        copy_bytes(address_of(explored), self.log.items, explored.nbytes, &self.meter)
        if self.by_detours:
            explored += goals
        return found, explored

    def measure(self, const int64_t[:, :] starts, const int64_t[:, :] goals, int64_t[::1] moves):
        """Search the QUICKEST strategy for each pair whose entry in `moves` is UNDECIDED.

        It returns the squares expanded.
        """
        cdef int64_t i, expanded = 0
        self.meter = new_meter()
        with nogil:
            for i in range(moves.shape[0]):
                spend(&self.meter, 1)
                if moves[i] == UNDECIDED:
                    set_end(&self.ends[0], starts[i, 0], starts[i, 1])
                    set_end(&self.ends[1], goals[i, 0], goals[i, 1])
                    moves[i] = self.answer(QUICKEST)
                    expanded += self.expanded
        return expanded

    cdef int64_t answer(self, int strategy) except -3 nogil:
        cdef int64_t moves = UNDECIDED
        cdef int stage
        self.expanded = 0
        if strategy != QUICKEST:
            return self.search(strategy, Stage(False, 1LL << 62, 0))
        for stage in range(self.stage_count):
            moves = self.search(TIGHTEST, self.stages[stage])
            if moves != UNDECIDED:
                break
        return moves

    cdef int64_t search(self, int strategy, Stage stage) except -3 nogil:
        cdef const Ends* starts = &self.ends[stage.backward]
        cdef const Ends* goals = &self.ends[not stage.backward]
        cdef int64_t i, row, col
        self.by_detours = (self.is_knight and strategy == TIGHTEST
                           and starts.count == goals.count == 1)
        self.backward = stage.backward
        if self.by_detours:
            return self.detour(starts.low, goals.low, stage)
        if self.next_base == 0:
            self.make_labels()
        if UINT32_MAX - self.next_base <= 2 * <uint64_t>self.labels.shape[0] + 4:
            set_bytes(&self.labels[0], 0, 4 * self.labels.shape[0], &self.meter)
            self.next_base = 1
        self.base = self.next_base
        self.next_base += 2
        while starts.count > self.open_list.shape[1]:
            self.grow()
        for i in range(starts.count):
            spend(&self.meter, 4)
            row, col = starts.squares[2 * i], starts.squares[2 * i + 1]
            self.labels[row * self.cols + col] = self.base + 1
            self.open_list[0, i] = row * self.cols + col
            if self.arrives(goals, row, col):
                return 0
        return self.astar(starts, goals, strategy, stage)

    cdef int make_labels(self) except -1 with gil:
        self.labels, self.next_base = np.zeros(self.rows * self.cols, np.uint32), 1
        self.open_list = np.empty((3, 256), np.uint64)
        return 0

    cdef int make_detours(self) except -1 with gil:
        cdef Detours* d = &self.detours
        d.most_changes = d.size // 32  # after more, copying the whole bitboard is as quick
        self.arrays.append(np.empty(4 * (d.most_changes + 1) + 9 * d.size, np.uint8))
        d.changed = <uint32_t*>address_of(self.arrays[len(self.arrays) - 1])
        d.unseen = <uint8_t*>(d.changed + d.most_changes + 1)
        d.came_by, d.changes = d.unseen + d.size, d.most_changes + 1
        d.free, d.stride, d.lame = self.free, self.stride, self.lame
        d.arrays = <PyObject*>self.arrays
        begin_detours(d, self.dr, self.dc)
        return 0

    cdef int64_t detour(self, const int64_t* start, const int64_t* goal,
                        Stage stage) except -3 nogil:
        cdef int64_t y = start[0] - goal[0], x = start[1] - goal[1]
        cdef int64_t budget = stage.expansions
        budget += stage.expansions_a_move * knight_bound(gap(y, 0), gap(x, 0))
        if self.detours.unseen == NULL:
            self.make_detours()
        self.found_row, self.found_col = goal[0], goal[1]
        return search_detours(&self.detours, self.origin + goal[0] * self.stride + goal[1], y, x,
                              stage.backward, budget, &self.expanded,
                              &self.log if self.logs else NULL, &self.meter)

    cdef inline bint arrives(self, const Ends* goals, int64_t row, int64_t col) noexcept nogil:
        self.found_row, self.found_col = row, col
        return has(goals, row, col)

    cdef inline int note_expanded(self, int64_t row, int64_t col) except -1 nogil:
        self.expanded += 1
        self.labels[row * self.cols + col] -= 1
        return note(&self.log, row, col, <PyObject*>self.arrays) if self.logs else 0

    cdef inline uint32_t is_free(self, uint64_t bit) noexcept nogil:
        return (self.free[bit >> 3] >> (bit & 7)) & 1

    cdef inline uint32_t exits(self, int64_t row, int64_t col, bint backward) noexcept nogil:
        """A bit for each move that can be made from a square."""
        cdef int64_t bit = self.origin + row * self.stride + col
        cdef uint32_t moves = 0, legs = 0
        cdef int k
        for k in range(8):
            moves |= self.is_free(bit + self.bit_step[k]) << k
        if not self.lame:
            return moves
        for k in range(8):
            legs |= self.is_free(bit + self.leg[backward][k]) << k
        return moves & legs

    cdef int grow(self) except -1 with gil:
        larger = np.empty((3, 2 * self.open_list.shape[1]), np.uint64)
        larger[:, :self.open_list.shape[1]] = self.open_list
        self.open_list = larger
        return 0

    cdef int64_t astar(self, const Ends* starts, const Ends* goals, int strategy,
                       Stage stage) except -3 nogil:
        cdef int64_t f = moves_between(starts, goals, strategy, self.a, self.b, &self.meter)
        cdef int64_t cap = INT64_MAX if starts.count == 1 else f
        cdef int64_t budget = self.expanded + stage.expansions + f * stage.expansions_a_move
        cdef int64_t height[3]
        cdef int64_t row, col, r, c, x, y, bound, stack, nearest, nearest_at, now = 0
        cdef int64_t goal_row = (goals.low[0] + goals.high[0]) // 2
        cdef int64_t goal_col = (goals.low[1] + goals.high[1]) // 2
        cdef uint32_t square, child, cost, base = self.base, cols = self.cols
        cdef uint64_t entry, moves
        cdef bint one_pair = starts.count == goals.count == 1, backward = stage.backward
        cdef int k

        # An entry is a cost and a square. Stack `now` holds estimate f.
        height[0], height[1], height[2] = starts.count, 0, 0
        while height[0] | height[1] | height[2]:
            if height[now] == 0:
                now = (now + 1) % 3
                f += 1
                continue
            height[now] -= 1
            entry = self.open_list[now, height[now]]
            square, cost = <uint32_t>entry, entry >> 32
            if self.labels[square] - base != 2 * cost + 1:
                continue  # a better path has been found since
            row, col = square // cols, square % cols
            if cost == f and self.arrives(goals, row, col):
                return cost
            if self.expanded == budget:
                return UNDECIDED
            self.note_expanded(row, col)
            spend(&self.meter, 4)
            if (height[0] | height[1] | height[2]) + 8 > self.open_list.shape[1]:
                self.grow()

            cost += 1
            self.next_base = max(self.next_base, <uint32_t>(base + 2 * cost + 2))
            moves = self.exits(row, col, backward)
            nearest, nearest_at = INT64_MAX, -1
            while moves:
                k = pop_lowest(&moves)
                child = square + self.label_step[k]
                if self.labels[child] - base <= 2 * cost + 1:
                    continue
                self.labels[child] = base + 2 * cost + 1
                r, c = row + self.dr[k], col + self.dc[k]
                x, y = gap(r, goal_row), gap(c, goal_col)
                bound = (estimate(strategy, x, y, self.a, self.b) if one_pair
                         else min(moves_to(goals, strategy, r, c, self.a, self.b), cap))
                assert 0 <= cost + bound - f <= 2  # the bound is consistent
                stack = now + cost + bound - f
                stack -= 3 * (stack >= 3)
                self.open_list[stack, height[stack]] = <uint64_t>cost << 32 | child
                if stack == now and x * x + y * y < nearest:
                    nearest, nearest_at = x * x + y * y, height[stack]
                height[stack] += 1
            if nearest_at >= 0:  # the child nearest the goal comes off first
                entry = self.open_list[now, nearest_at]
                self.open_list[now, nearest_at] = self.open_list[now, height[now] - 1]
                self.open_list[now, height[now] - 1] = entry
        return NO_PATH

    cdef int trace(self, int64_t row, int64_t col, bint backward, int64_t* path,
                   int64_t last) except -1 nogil:
        """From where the last search ended to where it began."""
        cdef int64_t at, cost = last
        cdef uint64_t moves
        cdef int k = 0
        while True:
            at = last - cost if backward else cost
            path[2 * at], path[2 * at + 1] = row, col
            if cost == 0:
                return 0
            spend(&self.meter, 1)
            cost -= 1
            if self.by_detours:
                k = self.detours.came_by[self.origin + row * self.stride + col]
                row, col = row - self.detours.dr[k], col - self.detours.dc[k]
                continue
            moves = self.exits(row, col, not backward)
            while moves:
                k = pop_lowest(&moves)
                if self.labels[row * self.cols + col + self.label_step[k]] - self.base == 2 * cost:
                    break
            row += self.dr[k]
            col += self.dc[k]
