"""Cheapest paths where landing on a square has any cost: A*, and with no goal Dijkstra's (1959).

Layout: a square's index is row * cols + col. It has a byte of the moves that can be made from it,
its cost, and in a query its least total and the moves for that. A query notes the squares that it
reaches, and the next forgets only those.

Paths are compared by total and then by moves. A total is summed from the start, so it is exact for
whole numbers up to 2**53. With other costs a rounded estimate can be a hair too high, so the search
goes on a little past the goal, and takes a square again if its total falls.

Cost: about constant time a square (see calendar_queue.pxd), and 17 bytes.
"""

cimport cython
from common.bits cimport pop_lowest, prefetch
from common.calendar_queue cimport DAYS, Calendar, Entry, clear, dequeue, enqueue
from common.stacks cimport Stack, reserve
from common.stopping cimport Meter, new_meter, spend
from cpython.ref cimport PyObject
from libc.math cimport INFINITY, fabs
from libc.stdint cimport INT64_MAX, int64_t, uint32_t, uint64_t, uint8_t, uintptr_t
from libc.string cimport memcpy
from paths.bounds cimport NO_PATH
from paths.ends cimport TIGHTEST, Ends, has, moves_between, moves_to, read_ends

import numpy as np

cdef enum:
    START = 9
    OPEN = 16  # a flag: it is in the queue


def survey(const double[::1] costs, uint8_t[::1] small):
    """The least and the greatest finite cost, and whether all are whole. It fills `small` too."""
    cdef Meter meter = new_meter(None)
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


cdef inline uint64_t has_minus(const double* number) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, number, 8)
    return word >> 63


@cython.final
cdef class CostSearcher:
    """The workspace of one thread on one terrain. After an exception it must not be used again."""

    cdef const uint8_t[::1] links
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
    cdef int64_t cols, a, b
    cdef int64_t step[8]
    cdef int64_t dr[8]
    cdef int64_t dc[8]
    cdef Meter meter
    cdef readonly int64_t expanded

    def __init__(self, links, costs, int64_t cols, leap, moves, double least, double typical,
                 bint whole):
        self.links, self.costs, self.cols, self.least, self.arrays = links, costs, cols, least, []
        self.a, self.b = leap
        self.least_to, self.moves = np.empty(len(links)), np.empty(len(links), np.uint32)
        self.came_by = np.zeros(len(links), np.uint8)
        self.queue.ring, self.queue.arrays = self.ring, <PyObject*>self.arrays
        self.queue.days_a_unit = DAYS / (4 * max(typical, 1e-290))
        self.doubt = 1 if whole else 1 + len(links) / 2.0 ** 51
        cdef int k
        for k in range(8):
            self.dr[k], self.dc[k] = moves[k]
            self.step[k] = self.dr[k] * cols + self.dc[k]

    def find(self, starts, goals):
        """The squares of a cheapest path, or NO_PATH."""
        cdef Ends sources, targets
        cdef int64_t i, goal
        self.meter = new_meter(None)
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

        The first total that a square gets is its least, since every way in costs the same. Until
        then it holds its cost with a minus sign, which even a zero has.
        """
        cdef Ends sources
        cdef Entry entry
        cdef double* least_to = &self.least_to[0]
        cdef int64_t i, child
        cdef double[2] extra = [0, INFINITY]
        cdef int64_t[2] ahead = [self.b * (self.cols + 1), self.b * (self.cols - 1)]
        cdef uint64_t exits, fresh
        cdef int k
        self.meter = new_meter(None)
        read_ends(&sources, starts, &self.meter)
        with nogil:
            for i in range(self.least_to.shape[0]):
                spend(&self.meter, 1)
                least_to[i] = -fabs(self.costs[i])
            for i in range(sources.count):
                spend(&self.meter, 8)
                child = sources.squares[2 * i] * self.cols + sources.squares[2 * i + 1]
                least_to[child] = 0
                enqueue(&self.queue, Entry(0, self.links[child], child))
            while dequeue(&self.queue, &entry):
                spend(&self.meter, 32)
                exits, fresh = entry.rank, 0
                for k in range(8):  # a move that cannot be made looks at this square
                    child = entry.square + self.step[k] * <int64_t>(exits >> k & 1)
                    fresh |= has_minus(&least_to[child]) << k
                while fresh:
                    child = entry.square + self.step[pop_lowest(&fresh)]
                    least_to[child] = entry.key - least_to[child]
                    for k in range(2):  # what it will look at, well before it does
                        prefetch(<uintptr_t>(least_to + child + ahead[k]))
                        prefetch(<uintptr_t>(least_to + child - ahead[k]))
                        prefetch(<uintptr_t>(&self.links[child] + (2 * k - 1) * self.b * self.cols))
                    enqueue(&self.queue, Entry(least_to[child], self.links[child], child))
            for i in range(self.least_to.shape[0]):
                spend(&self.meter, 1)
                least_to[i] = fabs(least_to[i]) + extra[has_minus(&least_to[i])]
        return self.least_to.base

    cdef inline int reach(self, int64_t square, double total, uint64_t moves, uint64_t bound,
                          uint8_t came_by) except -1 nogil:
        """Of equal estimates, that of fewer moves is first, and then that nearer the goal."""
        if not self.came_by[square]:
            reserve(&self.reached, 1, sizeof(uint32_t), self.queue.arrays)
            (<uint32_t*>self.reached.items)[self.reached.size] = square
            self.reached.size += 1
        self.least_to[square], self.moves[square] = total, moves
        self.came_by[square] = came_by | OPEN
        return enqueue(
            &self.queue, Entry(total + self.least * bound, (moves + bound) << 32 | bound, square)
        )

    cdef int64_t search(self, const Ends* starts, const Ends* goals) except -2 nogil:
        """The goal that is cheapest to reach, or -1."""
        cdef int64_t i, row, col, child, bound, best = -1
        cdef int64_t cap = moves_between(starts, goals, TIGHTEST, self.a, self.b, &self.meter)
        cdef double total
        cdef uint64_t exits
        cdef uint32_t square, moves
        cdef Entry entry
        cdef int k
        for i in range(starts.count):
            spend(&self.meter, 8)
            child = starts.squares[2 * i] * self.cols + starts.squares[2 * i + 1]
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
            row, col = square // <uint32_t>self.cols, square % <uint32_t>self.cols
            if <uint32_t>entry.rank == 0 and has(goals, row, col):
                if best < 0 or self.is_better(self.least_to[square], self.moves[square], best):
                    best = square
                continue
            assert entry.key >= self.least_to[square]
            self.expanded += 1
            exits = self.links[square]
            moves = self.moves[square] + 1
            while exits:
                k = pop_lowest(&exits)
                child = square + self.step[k]
                total = self.least_to[square] + self.costs[child]
                if total == 2.0 ** 53 and total - self.least_to[square] < self.costs[child]:
                    total += 2  # it was rounded down, and must not tie with an exact total
                if not self.came_by[child] or self.is_better(total, moves, child):
                    bound = moves_to(goals, TIGHTEST, row + self.dr[k], col + self.dc[k], self.a,
                                     self.b)
                    self.reach(child, total, moves, min(bound, cap), 1 + k)
        return best

    cdef inline bint is_better(self, double total, uint32_t moves, int64_t square) noexcept nogil:
        return total < self.least_to[square] or (
            total == self.least_to[square] and moves < self.moves[square]
        )

    cdef object trace(self, int64_t goal):
        cdef int64_t i, square = goal, length = 1
        with nogil:
            while self.came_by[square] % OPEN != START:
                spend(&self.meter, 2)
                square, length = square - self.step[self.came_by[square] % OPEN - 1], length + 1
        path = np.empty((length, 2), np.int64)
        cdef int64_t[:, ::1] squares = path
        with nogil:
            for i in range(length - 1, -1, -1):
                spend(&self.meter, 4)
                squares[i, 0], squares[i, 1] = goal // self.cols, goal % self.cols
                goal -= self.step[self.came_by[goal] % OPEN - 1] if i else 0
        return path
