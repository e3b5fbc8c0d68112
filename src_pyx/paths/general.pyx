"""Paths on a general board: breadth-first search, and with costs Dijkstra's (1959).

Layout: see leaps.pxd. A square has a byte: 0 until it is reached, and then 1 + the move that came
to it, or START. The arrays begin as untouched zeros, so a search costs only what it explores.

Invariant: the first way to a square is a best one, since every way into it costs the same.

Cost: a look at each move of each square reached.
"""

cimport cython
from common.arrays cimport address_of
from common.calendar_queue cimport DAYS, Calendar, Entry, dequeue, enqueue
from common.leaps cimport MOST_MOVES, Leaps, leap, read_leaps
from common.stacks cimport Stack
from common.stopping cimport Meter, new_meter, spend
from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint32_t, uint8_t
from paths.ends cimport Ends, has, read_ends, set_end

import numpy as np

cdef enum:
    START = 128
    CHUNK = 4096  # squares that are set up between two reports of work


@cython.final
cdef class Search:
    """One search, from some starts until it meets a goal. `goals` may be None."""

    cdef Leaps leaps
    cdef int64_t down, across  # the longest leap each way
    cdef Ends starts, goals
    cdef uint8_t* came_by
    cdef const uint8_t* blocked
    cdef list arrays
    cdef Meter meter
    cdef int64_t found  # the goal, or -1
    cdef readonly int64_t expanded

    def __init__(self, layout, mask, starts, goals, watch):
        read_leaps(&self.leaps, layout)
        for dr, dc in layout[2]:
            self.down, self.across = max(self.down, dr), max(self.across, dc)
        came_by = np.zeros(self.leaps.rows * self.leaps.cols, np.uint8)
        self.arrays, self.meter, self.found = [came_by, mask, starts, goals,
                                               watch], new_meter(watch), -1
        self.came_by = <uint8_t*>address_of(came_by)
        self.blocked = <uint8_t*>address_of(came_by if mask is None else mask)
        read_ends(&self.starts, starts, &self.meter)
        set_end(&self.goals, -1, -1)
        if goals is not None:
            read_ends(&self.goals, goals, &self.meter)

    def spread(self, int64_t most):
        """The indices of the squares within `most` moves, nearest first, up to a goal."""
        cdef Leaps leaps = self.leaps
        order = np.empty(leaps.rows * leaps.cols + 1, np.uint32)
        cdef uint32_t* queue = <uint32_t*>address_of(order)
        cdef uint8_t* came_by = self.came_by
        cdef const uint8_t* blocked = self.blocked
        cdef int64_t step[MOST_MOVES]
        cdef int64_t head = 0, tail = self.starts.count, level_end = tail, level = 0
        cdef int64_t row, col, child
        cdef uint32_t square, cols = leaps.cols
        cdef bint is_inside, is_new
        cdef int k
        with nogil:
            for k in range(leaps.count):
                step[k] = leaps.dr[k] * leaps.cols + leaps.dc[k]
            for child in range(tail):
                queue[child] = self.begin(child)
            while head < tail:
                spend(&self.meter, 1 + leaps.count)
                if head == level_end:
                    level, level_end = level + 1, tail
                square = queue[head]
                row, col = square // cols, square % cols
                if self.arrives(row, col):
                    break
                head += 1
                is_inside = self.is_inside(row, col)
                for k in range(leaps.count if level < most else 0):
                    child = square + step[k] if is_inside else leap(&leaps, row, col, k, 1)
                    if is_inside or child >= 0:
                        is_new = (came_by[child] | blocked[child]) == 0
                        came_by[child] |= (1 + k) & -is_new
                        queue[tail] = child
                        tail += is_new
        self.expanded = head
        return order[:head]

    def fill_map(self, int32_t[::1] distances):
        """Write the distance of each square in reach.

        A map needs no way back, so here a square's byte is 1 while it is free and not yet reached.
        """
        cdef Leaps leaps = self.leaps
        cdef int64_t size = leaps.rows * leaps.cols
        order = np.empty(size + 1, np.uint32)
        cdef uint32_t* queue = <uint32_t*>address_of(order)
        cdef uint8_t* is_new = self.came_by
        cdef const uint8_t* blocked = self.blocked
        cdef int64_t step[MOST_MOVES]
        cdef int64_t head = 0, tail = self.starts.count, level_end, row, col, child, chunk
        cdef uint32_t square, cols = leaps.cols
        cdef int32_t level = 0
        cdef int k, count = leaps.count
        with nogil:
            for k in range(count):
                step[k] = leaps.dr[k] * leaps.cols + leaps.dc[k]
            for chunk in range(1 + size // CHUNK):
                spend(&self.meter, CHUNK // 8)
                for child in range(chunk * CHUNK, min(size, (chunk + 1) * CHUNK)):
                    is_new[child] = blocked[child] == 0
            for child in range(tail):
                queue[child] = self.begin(child)
                is_new[queue[child]] = 0
            while head < tail:
                level_end = tail
                while head < level_end:
                    spend(&self.meter, 1 + count)
                    square = queue[head]
                    head += 1
                    distances[square] = level
                    row, col = square // cols, square % cols
                    if self.is_inside(row, col):
                        for k in range(count):
                            child = square + step[k]
                            queue[tail] = child
                            tail += is_new[child]
                            is_new[child] = 0
                        continue
                    for k in range(count):
                        child = leap(&leaps, row, col, k, 1)
                        if child >= 0 and is_new[child]:
                            queue[tail], is_new[child] = child, 0
                            tail += 1
                level += 1

    def cheapest(self, const double[::1] costs, double typical, double[::1] totals):
        """Go by least cost, and then by fewest moves. It writes `totals`, unless that is None."""
        cdef int64_t[::1] ring = np.zeros(DAYS * sizeof(Stack) // 8, np.int64)
        cdef Calendar queue = Calendar(<Stack*>&ring[0], Stack(NULL, 0, 0, 0), 0, 0,
                                       DAYS / (4 * max(typical, 1e-290)), <PyObject*>self.arrays)
        cdef Entry entry
        cdef int64_t row, col, child
        cdef int k
        with nogil:
            for child in range(self.starts.count):
                enqueue(&queue, Entry(0, 0, self.begin(child)))
            while dequeue(&queue, &entry):
                spend(&self.meter, 32 + self.leaps.count)
                row, col = entry.square // self.leaps.cols, entry.square % self.leaps.cols
                if totals is not None:
                    totals[entry.square] = entry.key
                if self.arrives(row, col):
                    break
                self.expanded += 1
                for k in range(self.leaps.count):
                    child = leap(&self.leaps, row, col, k, 1)
                    if child >= 0 and not (self.came_by[child] | self.blocked[child]):
                        self.came_by[child] = 1 + k
                        enqueue(&queue, Entry(entry.key + costs[child], entry.rank + 1, child))

    def path(self):
        """The indices of its squares, once a search has run; none, if it met no goal."""
        cdef int64_t square = self.found, length = 0
        with nogil:
            while square >= 0:
                square, length = self.before(square), length + 1
        found = np.empty(length, np.int64)
        cdef int64_t[::1] squares = found
        square = self.found
        with nogil:
            while square >= 0:
                squares[length - 1], square, length = square, self.before(square), length - 1
        return found

    cdef int64_t begin(self, int64_t i) except -1 nogil:
        cdef int64_t square = self.starts.squares[2 * i] * self.leaps.cols
        square += self.starts.squares[2 * i + 1]
        spend(&self.meter, 4)
        self.came_by[square] = START
        return square

    cdef inline bint is_inside(self, int64_t row, int64_t col) noexcept nogil:
        # Whether no move from there meets an edge.
        return (self.down <= row < self.leaps.rows - self.down
                and self.across <= col < self.leaps.cols - self.across)

    cdef inline bint arrives(self, int64_t row, int64_t col) noexcept nogil:
        if row <= self.goals.high[0] and has(&self.goals, row, col):
            self.found = row * self.leaps.cols + col
        return self.found >= 0

    cdef int64_t before(self, int64_t square) except -2 nogil:
        spend(&self.meter, 4)
        if self.came_by[square] == START:
            return -1
        return leap(&self.leaps, square // self.leaps.cols, square % self.leaps.cols,
                    self.came_by[square] - 1, -1)
