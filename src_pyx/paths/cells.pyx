"""The knight's map of small whole costs, by the heap-cell method (Chacon and Vladimirsky 2012).

A knight never stays in its row, so a whole row can be relaxed at once: see relaxing.pxd. A *cell*
of 32 rows by 64 columns is relaxed down and up until nothing changes. A heap then gives the next
cell: the one to whose rim the least new total has come.

Layout: the board is cut into strips of 64 columns, each with two spare rows at both ends. A strip
shares its last four columns with the next one, so every move lies within some strip.

Invariant: every total is that of some path, and a move that would lower one ends in a queued cell.

Cost: a square is relaxed some 30 times on open ground. In a maze that can be far more, so the
search gives up there, and also if a total outgrows 16 bits. It takes 4.3 bytes a square.
"""

cimport cython
from common.arrays cimport address_of
from common.stopping cimport Meter, new_meter, set_bytes, spend
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint16_t, uint8_t
from libc.string cimport memcpy
from paths.ends cimport Ends, read_ends
from paths.relaxing cimport LANES, NONE, WIDTH, has_avx2, relax

import numpy as np

cdef enum:
    HEIGHT = 32
    OWN = WIDTH - 4  # columns from one strip to the next
    RIM = 2 * WIDTH  # totals in two rows
    MOST_TOTAL = NONE - 256  # so that the next square's total is not lost either
    PASSES_A_CELL = 96  # that it has reached, on average, after which it gives up
    SPARE_PASSES = 256

HAS_AVX2 = has_avx2()


cdef inline uint16_t least(uint16_t one, uint16_t other) noexcept nogil:
    return one if one < other else other


cdef inline int lane_of(int col) noexcept nogil:
    return LANES * (col & 3) + (col >> 2)


cdef inline uint16_t least_new(const uint16_t* old, const uint16_t* new) noexcept nogil:
    cdef uint16_t found = NONE
    cdef int i
    for i in range(RIM):
        found = least(found, new[i] | <uint16_t>-(new[i] == old[i]))
    return found


cdef inline uint16_t write_row(const uint16_t* row, double* out, int count) noexcept nogil:
    """It returns 1 more than the greatest total. Each loop is one that compilers vectorise."""
    cdef uint16_t totals[WIDTH]
    cdef float extra[WIDTH]
    cdef uint16_t most = 0
    cdef int i, j
    for i in range(LANES):
        for j in range(4):
            totals[4 * i + j] = row[LANES * j + i]
    for i in range(WIDTH):
        most = max(most, <uint16_t>(totals[i] + 1))
        extra[i] = <float>INFINITY if totals[i] == NONE else <float>0
    for i in range(count):
        out[i] = <float>totals[i] + extra[i]
    return most


def lay_out(const uint8_t[::1] costs, const uint8_t[::1] links, int64_t rows, int64_t cols):
    """The tolls that `cost_map` takes. A square with no `links` is a wall."""
    laid = np.empty(((cols + OWN - 1) // OWN, rows + 4, WIDTH), np.uint16)
    cdef uint16_t[:, :, ::1] tolls = laid
    cdef Meter meter = new_meter()
    cdef int64_t strip, row, first
    cdef int col
    with nogil:
        set_bytes(&tolls[0, 0, 0], 255, 2 * WIDTH * tolls.shape[0] * tolls.shape[1], &meter)
        for row in range(rows):
            for strip in range(tolls.shape[0]):
                spend(&meter, WIDTH)
                first = row * cols + strip * OWN
                for col in range(min(WIDTH, cols - strip * OWN)):
                    tolls[strip, row + 2, lane_of(col)] = (costs[first + col]
                                                           | -(links[first + col] == 0))
    return laid


@cython.final
cdef class Cells:
    """The workspace of one map. The cells are numbered down each strip in turn."""

    cdef const uint16_t* tolls  # both begin at the first real row
    cdef uint16_t* totals
    cdef int64_t rows, strips, down, a_strip
    cdef int32_t* heap  # of cells, from index 1
    cdef int32_t* place  # of a cell in the heap; 0 if it has never been there, or -1
    cdef int32_t* key
    cdef int64_t queued, reached, passes
    cdef tuple arrays
    cdef Meter meter

    def __init__(self, tolls):
        if not has_avx2():
            raise RuntimeError("this processor lacks AVX2")
        self.strips, self.rows = len(tolls), tolls.shape[1] - 4
        self.down, self.a_strip = (self.rows + HEIGHT - 1) // HEIGHT, (self.rows + 4) * WIDTH
        cdef int64_t cells = self.strips * self.down
        self.arrays = tolls, np.empty_like(tolls), np.zeros(3 * cells + 1, np.int32)
        self.tolls = <uint16_t*>address_of(tolls) + RIM
        self.totals = <uint16_t*>address_of(self.arrays[1]) + RIM
        self.place = <int32_t*>address_of(self.arrays[2])
        self.key, self.heap = self.place + cells, self.place + 2 * cells
        self.meter = new_meter()

    def cost_map(self, starts, int64_t cols):
        """The least total of every square; or None, if it gives up."""
        cdef Ends sources
        cdef int64_t i, row, col, strip
        cdef uint16_t most = 0
        cdef bint is_done
        read_ends(&sources, starts, &self.meter)
        with nogil:
            set_bytes(self.totals - RIM, 255, 2 * self.strips * self.a_strip, &self.meter)
            for i in range(sources.count):
                spend(&self.meter, 16)
                row, col = sources.squares[2 * i], sources.squares[2 * i + 1]
                self.lower(col // OWN, row, lane_of(col % OWN), 0)
            is_done = self.search()
        if not is_done:
            return None
        found = np.empty(self.rows * cols)
        cdef double* out = <double*>address_of(found)
        with nogil:
            for row in range(self.rows):
                for strip in range(self.strips):
                    spend(&self.meter, LANES)
                    most = max(most, write_row(self.totals + strip * self.a_strip + row * WIDTH,
                                               out + row * cols + strip * OWN,
                                               min(OWN, cols - strip * OWN)))
        return found if most <= MOST_TOTAL else None

    cdef void queue(self, int64_t cell, int32_t key) noexcept nogil:
        cdef int64_t at = self.place[cell]
        if key == NONE or (at > 0 and self.key[cell] <= key):
            return
        if at <= 0:
            self.reached += at == 0
            self.queued = at = self.queued + 1
        while at > 1 and self.key[self.heap[at // 2]] > key:
            self.put(self.heap[at // 2], at)
            at //= 2
        self.key[cell] = key
        self.put(cell, at)

    cdef inline void put(self, int64_t cell, int64_t at) noexcept nogil:
        self.heap[at], self.place[cell] = cell, at

    cdef int64_t dequeue(self) noexcept nogil:
        cdef int64_t first = self.heap[1], last = self.heap[self.queued], at = 1, child = 2
        self.queued -= 1
        while child <= self.queued:
            if child < self.queued and self.key[self.heap[child + 1]] < self.key[self.heap[child]]:
                child += 1
            if self.key[self.heap[child]] >= self.key[last]:
                break
            self.put(self.heap[child], at)
            at, child = child, 2 * child
        self.put(last, at)
        self.place[first] = -1
        return first

    cdef inline void lower(self, int64_t strip, int64_t row, int at, uint16_t total) noexcept nogil:
        self.totals[strip * self.a_strip + row * WIDTH + at] = total
        self.queue_rows(strip, row, row, total)

    cdef void queue_rows(self, int64_t strip, int64_t first, int64_t last,
                         uint16_t key) noexcept nogil:
        """The cells that have these rows, or that a move from them reaches."""
        cdef int64_t k
        for k in range(max(first - 2, 0) // HEIGHT, min(last + 2, self.rows - 1) // HEIGHT + 1):
            self.queue(strip * self.down + k, key)

    cdef void share(self, int64_t strip, int64_t other, int64_t first, int64_t stop) noexcept nogil:
        """Pass some rows of the columns in common on to the strip beside."""
        cdef uint16_t* mine = self.totals + strip * self.a_strip + (other > strip) * (LANES - 1)
        cdef uint16_t* theirs = self.totals + other * self.a_strip + (other < strip) * (LANES - 1)
        cdef int64_t row, at, low = stop, high = first
        cdef uint16_t new, key = NONE
        for row in range(first, stop):
            new = NONE
            for at in range(row * WIDTH, (row + 1) * WIDTH, 16):  # the lane in each group
                new = least(new, mine[at] | <uint16_t>-(mine[at] >= theirs[at]))
                theirs[at] = least(mine[at], theirs[at])
            key = least(key, new)
            low, high = min(low, row if new != NONE else stop), row if new != NONE else high
        self.queue_rows(other, low, high, key)

    cdef bint search(self) except -1 nogil:
        cdef uint16_t rims[2][RIM]
        cdef uint16_t* top
        cdef int64_t cell, strip, first, height, at, passes
        while self.queued:
            cell = self.dequeue()
            if (self.key[cell] > MOST_TOTAL
                    or self.passes > PASSES_A_CELL * self.reached + SPARE_PASSES):
                return False
            strip, first = cell // self.down, cell % self.down * HEIGHT
            height, at = min(HEIGHT, self.rows - first), strip * self.a_strip + first * WIDTH
            top = self.totals + at
            memcpy(rims[0], top, sizeof(rims[0]))
            memcpy(rims[1], top + height * WIDTH - RIM, sizeof(rims[1]))
            passes = 0
            while self.one_pass(at, height, passes & 1) or passes == 0:
                spend(&self.meter, 4 * HEIGHT)
                passes += 1
            self.passes += passes + 1
            if first:
                self.queue(cell - 1, least_new(rims[0], top))
            if first + height < self.rows:
                self.queue(cell + 1, least_new(rims[1], top + height * WIDTH - RIM))
            if strip:
                self.share(strip, strip - 1, first, first + height)
            if strip + 1 < self.strips:
                self.share(strip, strip + 1, first, first + height)
        return True

    cdef inline bint one_pass(self, int64_t at, int64_t height, bint upward) noexcept nogil:
        at += upward * (height - 1) * WIDTH
        return relax(self.totals + at, self.tolls + at, height, -WIDTH if upward else WIDTH)
