"""Breadth-first search (Moore 1959) on any board.

Layout: see leaps.pxd. A square has a byte: 0 until it is reached, and then 1 + the move that came
to it, or START. The bytes begin as untouched zeros, and a search clears only those that it set, so
it costs only what it explores.

Invariant: the queue holds every square that has been reached, nearest first.

Cost: a look at each move of each square expanded; 5 bytes a square.
"""

cimport cython
from common.arrays cimport address_of
from common.leaps cimport Leaps, is_inside, leap, read_leaps
from common.stopping cimport Meter, blank, new_meter, spend
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t, uint8_t
from paths.bounds cimport NO_PATH
from paths.ends cimport Ends, has, read_ends, set_end

import numpy as np

cdef enum:
    START = 128
    CHUNK = 4096  # squares that are set up between two reports of work


@cython.final
cdef class Spreader:
    """The workspace of one thread on one board. After an exception it must not be used again."""

    cdef Leaps leaps
    cdef bint lame
    cdef uint8_t* came_by
    cdef const uint8_t* blocked  # with no mask, `came_by` stands in
    cdef uint32_t* queue
    cdef int64_t reached  # squares in the queue
    cdef list arrays
    cdef Meter meter
    cdef readonly int64_t expanded

    def __init__(self, layout, mask, bint lame):
        read_leaps(&self.leaps, layout)
        cdef int64_t size = self.leaps.rows * self.leaps.cols
        cdef int64_t free = size if mask is None else size - np.count_nonzero(mask)
        came_by, queue = np.zeros(size, np.uint8), np.empty(free + 1, np.uint32)
        self.arrays, self.lame = [came_by, queue, mask], lame and mask is not None
        self.came_by, self.queue = <uint8_t*>address_of(came_by), <uint32_t*>address_of(queue)
        self.blocked = <uint8_t*>address_of(came_by if mask is None else mask)

    def find(self, starts, goals):
        """The squares of a shortest path, or NO_PATH."""
        cdef Ends targets
        cdef int64_t i, goal, square, length = 0
        self.meter = new_meter()
        read_ends(&targets, goals, &self.meter)
        self.begin(starts)
        with nogil:
            square = goal = self.spread(&targets, 1LL << 62)
            while square >= 0:
                square, length = self.before(square), length + 1
        if goal < 0:
            return NO_PATH
        path = np.empty((length, 2), np.int64)
        cdef int64_t* out = <int64_t*>address_of(path)
        with nogil:
            for i in range(length - 1, -1, -1):
                out[2 * i], out[2 * i + 1] = goal // self.leaps.cols, goal % self.leaps.cols
                goal = self.before(goal)
        return path

    def reach(self, starts, int64_t most):
        """The indices of the squares within `most` moves, nearest first, until the next search."""
        cdef Ends none
        set_end(&none, -1, 0)
        self.meter = new_meter()
        self.begin(starts)
        with nogil:
            self.spread(&none, most)
        return self.arrays[1][:self.reached]

    def explored(self):
        """The indices of the squares that the last search expanded, until the next search."""
        return self.arrays[1][:self.expanded]

    def into_map(self, starts, bint backward):
        """Turn an unused workspace into the map of distances from some squares, or to them.

        A map needs no way back, so here a square's byte is 1 while it is free and not yet reached.
        """
        cdef Leaps leaps = self.leaps
        found = np.empty((leaps.rows, leaps.cols), np.int32)
        cdef int32_t* distances = <int32_t*>address_of(found)
        cdef uint32_t* queue = self.queue
        cdef uint8_t* is_new = self.came_by
        cdef const uint8_t* blocked = self.blocked
        cdef int64_t size = leaps.rows * leaps.cols, head = 0, tail, level_end, row, col, child, i
        cdef uint32_t square, cols = leaps.cols
        cdef int32_t level = 0
        cdef int k, count = leaps.count
        cdef bint lame = self.lame
        self.meter = new_meter()
        self.begin(starts)
        tail = self.reached
        with nogil:
            for k in range(count if backward else 0):
                leaps.leg[k] = leaps.step[k] - leaps.leg[k]
            blank(distances, size, &self.meter)
            for i in range(1 + size // CHUNK):
                spend(&self.meter, CHUNK // 8)
                for child in range(i * CHUNK, min(size, (i + 1) * CHUNK)):
                    is_new[child] = (blocked[child] | is_new[child]) == 0
            while head < tail:
                level_end = tail
                while head < level_end:
                    spend(&self.meter, 1 + count)
                    square = queue[head]
                    head += 1
                    distances[square] = level
                    row, col = square // cols, square % cols
                    if is_inside(&leaps, row, col) and not lame:
                        for k in range(count):
                            child = square + leaps.step[k]
                            queue[tail] = child
                            tail += is_new[child]
                            is_new[child] = 0
                        continue
                    for k in range(count):
                        child = leap(&leaps, row, col, k, 1)
                        if child < 0 or not is_new[child]:
                            continue
                        if not (lame and blocked[square + leaps.leg[k]]):
                            queue[tail], is_new[child] = child, 0
                            tail += 1
                level += 1
        return found

    cdef int begin(self, starts) except -1:
        cdef Ends sources
        cdef int64_t i, cols = self.leaps.cols
        read_ends(&sources, starts, &self.meter)
        with nogil:
            for i in range(self.reached):
                spend(&self.meter, 1)
                self.came_by[self.queue[i]] = 0
            for i in range(sources.count):
                spend(&self.meter, 4)
                self.queue[i] = sources.squares[2 * i] * cols + sources.squares[2 * i + 1]
                self.came_by[self.queue[i]] = START
        self.reached, self.expanded = sources.count, 0
        return 0

    cdef int64_t spread(self, const Ends* goals, int64_t most) except -2 nogil:
        """The first goal that it reaches within `most` moves, or -1."""
        cdef Leaps leaps = self.leaps
        cdef uint32_t* queue = self.queue
        cdef uint8_t* came_by = self.came_by
        cdef const uint8_t* blocked = self.blocked
        cdef int64_t head = 0, tail = self.reached, checked = 0, level_end = tail, found = -1
        cdef int64_t row, col, child, first_goal = goals.low[0] * leaps.cols + goals.low[1]
        cdef uint64_t span = goals.high[0] * leaps.cols + goals.high[1] - first_goal
        cdef uint32_t square, cols = leaps.cols
        cdef bint is_new, is_within, lame = self.lame
        cdef int k
        while True:
            while checked < tail and found < 0:
                square = queue[checked]
                checked += 1
                if <uint64_t>(square - first_goal) <= span:
                    found = square if has(goals, square // cols, square % cols) else -1
            if head == level_end:
                most, level_end = most - 1, tail
            if found >= 0 or head == tail or most <= 0:
                break
            spend(&self.meter, 1 + leaps.count)
            square = queue[head]
            head += 1
            row, col = square // cols, square % cols
            is_within = is_inside(&leaps, row, col)
            for k in range(leaps.count):
                child = square + leaps.step[k] if is_within else leap(&leaps, row, col, k, 1)
                if (is_within or child >= 0) and not (lame and blocked[square + leaps.leg[k]]):
                    is_new = (came_by[child] | blocked[child]) == 0
                    came_by[child] |= (1 + k) & -is_new
                    queue[tail] = child
                    tail += is_new
        self.reached, self.expanded = tail, head
        return found

    cdef int64_t before(self, int64_t square) except -2 nogil:
        spend(&self.meter, 4)
        if self.came_by[square] == START:
            return -1
        return leap(&self.leaps, square // self.leaps.cols, square % self.leaps.cols,
                    self.came_by[square] - 1, -1)
