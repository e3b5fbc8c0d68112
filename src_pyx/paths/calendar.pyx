"""Cheapest paths on any board, with any costs: A*, and with no goal Dijkstra's (1959).

Layout: see leaps.pxd. A square has its cost, which is infinite if it is blocked, and in a query its
least total and the moves for that. A query notes the squares that it reaches, and the next forgets
only those.

Paths are compared by total and then by moves. A total is summed from the start, so it is exact for
whole numbers up to 2**53. With other costs a rounded estimate can be a hair too high, so the search
goes on a little past the goal, and takes a square again if its total falls.

Cost: about constant time a square (see calendar_queue.pxd), and 13 bytes.
"""

cimport cython
from common.arrays cimport address_of
from common.bits cimport pop_lowest, prefetch
from common.calendar_queue cimport DAYS, Calendar, Entry, clear, dequeue, enqueue, next_day
from common.leaps cimport Leaps, is_inside, leap, read_leaps, shorter_way
from common.stacks cimport Stack, reserve
from common.stopping cimport Meter, new_meter, spend
from cpython.ref cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t, uint32_t, uint64_t, uint8_t, uintptr_t
from libc.string cimport memcpy
from paths.bounds cimport NO_PATH, reach_bound
from paths.ends cimport FEW, TIGHTEST, Ends, has, moves_to, read_ends

import numpy as np

cdef enum:
    START = 127
    OPEN = 128  # a flag: it is in the queue
    AHEAD = 4  # entries of a day, for which memory is fetched early


def survey(const double[::1] costs, uint8_t[::1] small):
    """The least and the greatest finite cost, and whether all are whole. It fills `small` too."""
    cdef Meter meter = new_meter()
    cdef double cost, least = INFINITY, most = 0
    cdef uint64_t word
    cdef int64_t i, whole
    cdef bint all_whole = True
    with nogil:
        for i in range(costs.shape[0]):
            spend(&meter, 1)
            memcpy(&word, &costs[i], 8)
            word *= costs[i] != INFINITY  # a branch here would be hard to foresee
            memcpy(&cost, &word, 8)
            least, most = min(least, costs[i]), max(most, cost)
            small[i] = whole = <int64_t>min(cost, 2.0 ** 53)
            all_whole &= whole == cost
    return least, most, all_whole


@cython.final
cdef class CostSearcher:
    """The workspace of one thread on one terrain. After an exception it must not be used again."""

    cdef Leaps leaps
    cdef bint lame
    cdef bint is_flat  # whether the bounds for one leap and no wrap hold
    cdef int64_t a, b  # a leap that outreaches every move
    cdef const double[::1] costs
    cdef double[::1] least_to  # these two mean something only where `came_by` is not 0
    cdef uint32_t[::1] moves
    cdef uint8_t[::1] came_by  # 0 if unreached, 1 + the move, or START
    cdef Stack reached
    cdef Calendar queue
    cdef Stack ring[DAYS]
    cdef list arrays
    cdef double least  # cost
    cdef double doubt  # the factor by which an estimate may be too high
    cdef Meter meter
    cdef readonly int64_t expanded

    def __init__(self, layout, bint lame, bint is_flat, span, costs, double least, double typical,
                 bint whole):
        read_leaps(&self.leaps, layout)
        self.lame, self.is_flat = lame, is_flat
        self.a, self.b = span
        self.costs, self.least, self.arrays = costs, least, []
        self.least_to, self.moves = np.empty(len(costs)), np.empty(len(costs), np.uint32)
        self.came_by = np.zeros(len(costs), np.uint8)
        self.queue.ring, self.queue.arrays = self.ring, <PyObject*>self.arrays
        self.queue.days_a_unit = DAYS / (4 * max(typical, 1e-290))
        self.doubt = 1 if whole else 1 + len(costs) / 2.0 ** 51

    def find(self, starts, goals):
        """The squares of a cheapest path, or NO_PATH."""
        cdef Ends sources, targets
        cdef int64_t i, goal
        self.meter = new_meter()
        read_ends(&sources, starts, &self.meter)
        read_ends(&targets, goals, &self.meter)
        with nogil:
            for i in range(self.reached.size):
                spend(&self.meter, 1)
                self.came_by[(<uint32_t*>self.reached.items)[i]] = 0
            self.reached.size = self.expanded = 0
            clear(&self.queue)
            goal = self.search(&sources, &targets)
        if goal < 0:
            return NO_PATH
        return self.trace(goal)

    def into_map(self, starts):
        """Turn an unused workspace into the least total of every square.

        Until the end, a square holds the least total of its neighbours, or -1 if it is blocked or
        a start. A day's entries are taken in any order, since a square is queued again whenever
        that falls. Those that are queued for the same day are taken in order, so few are repeated.
        """
        cdef Ends sources
        cdef Entry entry
        cdef Stack* day
        cdef double* before = &self.least_to[0]
        cdef const double* costs = &self.costs[0]
        cdef double[2] unreached = [INFINITY, -1]
        cdef int64_t i, square, cols = self.leaps.cols
        self.meter = new_meter()
        read_ends(&sources, starts, &self.meter)
        self.queue.days_a_unit /= 3
        with nogil:
            for i in range(self.costs.shape[0]):
                spend(&self.meter, 1)
                before[i] = unreached[costs[i] == INFINITY]
            for i in range(sources.count):
                spend(&self.meter, 8)
                square = sources.squares[2 * i] * cols + sources.squares[2 * i + 1]
                before[square] = -1
                enqueue(&self.queue, 0, 0, square)
            while True:
                day = next_day(&self.queue)
                if day != NULL:
                    self.take_day(day)
                elif dequeue(&self.queue, &entry):
                    self.offer(entry.square, entry.key)
                else:
                    break
            for i in range(self.costs.shape[0]):
                spend(&self.meter, 1)
                before[i] += costs[i]
            for i in range(sources.count):
                before[sources.squares[2 * i] * cols + sources.squares[2 * i + 1]] = 0
        return self.least_to.base

    cdef int take_day(self, Stack* day) except -1 nogil:
        cdef const Entry* entries = <Entry*>day.items
        cdef int64_t i, square
        cdef int k
        for i in range(day.size):
            if i + AHEAD < day.size:
                square = entries[i + AHEAD].square
                for k in range(self.leaps.count):
                    prefetch(<uintptr_t>&self.least_to[0] + 8 * (square + self.leaps.step[k]))
                    prefetch(<uintptr_t>&self.costs[0] + 8 * (square + self.leaps.step[k]))
            self.offer(entries[i].square, entries[i].key)
        day.size = 0
        return 0

    cdef inline int offer(self, uint32_t square, double total) except -1 nogil:
        """For a map: queue each neighbour to which this square is the best way so far."""
        cdef const Leaps* leaps = &self.leaps
        cdef double* before = &self.least_to[0]
        cdef int64_t child, row = square // <uint32_t>leaps.cols, col = square - row * leaps.cols
        cdef uint64_t better = 0
        cdef bint is_within = is_inside(leaps, row, col)
        cdef int k
        spend(&self.meter, 4 * leaps.count + 1)
        if is_within:
            for k in range(leaps.count):
                better |= <uint64_t>(total < before[square + leaps.step[k]]) << k
        else:
            for k in range(leaps.count):
                child = leap(leaps, row, col, k, 1)
                better |= <uint64_t>(child >= 0 and total < before[child]) << k
        while better:
            k = pop_lowest(&better)
            if not self.is_hobbled(square, k):
                child = square + leaps.step[k] if is_within else leap(leaps, row, col, k, 1)
                before[child] = total
                enqueue(&self.queue, total + self.costs[child], 0, child)
        return 0

    cdef inline bint is_hobbled(self, int64_t square, int k) noexcept nogil:
        return self.lame and self.costs[square + self.leaps.leg[k]] == INFINITY

    cdef inline int64_t bound(self, const Ends* goals, uint32_t square) noexcept nogil:
        """A consistent bound on the moves to the nearest goal."""
        cdef int64_t i, x, y, least = INT64_MAX
        cdef int64_t row = square // <uint32_t>self.leaps.cols, col = square - row * self.leaps.cols
        if self.is_flat:
            return moves_to(goals, TIGHTEST, row, col, self.a, self.b)
        if goals.count > FEW:
            return 0
        for i in range(goals.count):
            x = shorter_way(row, goals.squares[2 * i], self.leaps.row_turn)
            y = shorter_way(col, goals.squares[2 * i + 1], self.leaps.col_turn)
            least = min(least, reach_bound(x, y, self.a, self.b))
        return least

    cdef inline int reach(self, int64_t square, double total, uint64_t moves, uint64_t bound,
                          uint8_t came_by) except -1 nogil:
        """Of equal estimates, that of fewer moves is first, and then that nearer the goal."""
        if not self.came_by[square]:
            reserve(&self.reached, 1, sizeof(uint32_t), self.queue.arrays)
            (<uint32_t*>self.reached.items)[self.reached.size] = square
            self.reached.size += 1
        self.least_to[square], self.moves[square] = total, moves
        self.came_by[square] = came_by | OPEN
        return enqueue(&self.queue, total + self.least * bound, (moves + bound) << 32 | bound,
                       square)

    cdef int64_t search(self, const Ends* starts, const Ends* goals) except -2 nogil:
        """The goal that is cheapest to reach, or -1."""
        cdef const Leaps* leaps = &self.leaps
        cdef int64_t i, row, col, child, best = -1, cap = INT64_MAX
        cdef double total
        cdef uint32_t square, moves
        cdef bint is_within
        cdef Entry entry
        cdef int k
        # Capped at the least bound of any start, the bound is the same at all of them.
        for i in range(starts.count):
            spend(&self.meter, 8)
            child = starts.squares[2 * i] * leaps.cols + starts.squares[2 * i + 1]
            cap = min(cap, self.bound(goals, child))
        for i in range(starts.count):
            spend(&self.meter, 8)
            child = starts.squares[2 * i] * leaps.cols + starts.squares[2 * i + 1]
            self.reach(child, 0, 0, cap, START)
        cap = INT64_MAX if starts.count == 1 else cap
        while dequeue(&self.queue, &entry):
            spend(&self.meter, 32)
            square = entry.square
            if best >= 0 and (self.doubt == 1 or entry.key > self.least_to[best] * self.doubt):
                break
            if not self.came_by[square] & OPEN:
                continue
            self.came_by[square] ^= OPEN
            row, col = square // <uint32_t>leaps.cols, square % <uint32_t>leaps.cols
            if <uint32_t>entry.rank == 0 and has(goals, row, col):
                if best < 0 or self.is_better(self.least_to[square], self.moves[square], best):
                    best = square
                continue
            assert entry.key >= self.least_to[square]
            self.expanded += 1
            moves = self.moves[square] + 1
            is_within = is_inside(leaps, row, col)
            for k in range(leaps.count):
                child = square + leaps.step[k] if is_within else leap(leaps, row, col, k, 1)
                if child < 0 or self.costs[child] == INFINITY or self.is_hobbled(square, k):
                    continue
                total = self.least_to[square] + self.costs[child]
                if total == 2.0 ** 53 and total - self.least_to[square] < self.costs[child]:
                    total += 2  # it was rounded down, and must not tie with an exact total
                if not self.came_by[child] or self.is_better(total, moves, child):
                    self.reach(child, total, moves, min(self.bound(goals, child), cap), 1 + k)
        return best

    cdef inline bint is_better(self, double total, uint32_t moves, int64_t square) noexcept nogil:
        return total < self.least_to[square] or (
            total == self.least_to[square] and moves < self.moves[square]
        )

    cdef int64_t before(self, int64_t square) except -2 nogil:
        cdef int64_t cols = self.leaps.cols
        spend(&self.meter, 4)
        if self.came_by[square] % OPEN == START:
            return -1
        return leap(&self.leaps, square // cols, square % cols, self.came_by[square] % OPEN - 1, -1)

    cdef object trace(self, int64_t goal):
        cdef int64_t i, square = goal, length = 0
        with nogil:
            while square >= 0:
                square, length = self.before(square), length + 1
        path = np.empty((length, 2), np.int64)
        cdef int64_t* out = <int64_t*>address_of(path)
        with nogil:
            for i in range(length - 1, -1, -1):
                out[2 * i], out[2 * i + 1] = goal // self.leaps.cols, goal % self.leaps.cols
                goal = self.before(goal)
        return path
