"""The longest path or loop of a small graph, by branch and bound (Land and Doig 1960).

Layout: a set of squares is a word. A position is the path's head and the squares that it can still
*use*: those in reach, less the dead ends that no loop could pass through.

Invariant: a position is dropped only if its colours show that it cannot beat the best so far, or if
it has been met before on a path at least as long.

Cost: exponential. It recurses once for each square, of which there are at most MOST_SQUARES.
"""

cimport cython
from common.bits cimport count_bits, pop_lowest, scramble, several
from common.stopping cimport Meter, new_meter, spend
from libc.stdint cimport uint64_t

import numpy as np

cdef enum:
    MOST = 40  # so that a position and its length fit in a word
    LENGTH_BITS = 6
    TABLE_BITS = 20

MOST_SQUARES = MOST


@cython.final
cdef class LongestSearch:
    cdef uint64_t neighbours[MOST]
    cdef uint64_t dark  # every move changes colour
    cdef uint64_t[::1] met  # a hash table of positions, each with its longest path's length
    cdef int path[MOST]
    cdef int least, most  # the length to beat, and one that nothing can
    cdef bint closed
    cdef readonly list best  # the squares of the longest so far, if any beat `least`
    cdef Meter meter

    def __init__(self, neighbours, uint64_t dark, bint closed, int least, int most):
        if len(neighbours) > MOST:
            raise ValueError("too many squares")
        for square, others in enumerate(neighbours):
            self.neighbours[square] = others
        self.dark, self.closed, self.least, self.most, self.best = dark, closed, least, most, []
        self.met = np.zeros(1 << min(len(neighbours) // 2 + 2, TABLE_BITS), np.uint64)
        self.meter = new_meter()

    def run(self, int start, uint64_t others):
        """Look for a longer one that begins at `start`, and goes on through some of `others`."""
        with nogil:
            self.extend(start, others, 1)

    cdef int keep(self, int length) except -1 with gil:
        self.least, self.best = length, [self.path[k] for k in range(length)]
        return 0

    cdef int extend(self, int head, uint64_t unvisited, int length) except -1 nogil:
        cdef uint64_t usable = 0, fresh = self.neighbours[head] & unvisited, ends, others, position
        cdef int square, own, opposite, dead_ends = 0
        cdef uint64_t* entry
        spend(&self.meter, 2 * MOST)
        self.path[length - 1] = head
        if length > self.least and (
            not self.closed or length > 2 and self.neighbours[head] >> self.path[0] & 1
        ):
            self.keep(length)
        while fresh:
            square = pop_lowest(&fresh)
            usable |= 1ULL << square
            fresh |= self.neighbours[square] & unvisited & ~usable
        ends, fresh = 1ULL << head | <uint64_t>self.closed << self.path[0], usable
        others = usable  # those that a path could pass through, and not only end on
        while fresh:
            square = pop_lowest(&fresh)
            if not several(self.neighbours[square] & (usable | ends)):
                others, dead_ends = others & ~(1ULL << square), 1
                if self.closed:
                    usable = others
                    fresh |= self.neighbours[square] & usable
        if self.closed and not self.neighbours[self.path[0]] & usable:
            return 0
        own = count_bits(others & (self.dark if self.dark >> head & 1 else ~self.dark))
        opposite = count_bits(others) - own
        own = min(2 * own + 1, 2 * opposite) + (0 if self.closed else dead_ends)
        if min(length + own, self.most) <= self.least:
            return 0
        position = (usable * MOST + head) * MOST + self.path[0] * self.closed
        entry = &self.met[scramble(position) & (self.met.shape[0] - 1)]
        if entry[0] >> LENGTH_BITS == position and entry[0] >= position << LENGTH_BITS | length:
            return 0
        entry[0] = position << LENGTH_BITS | length
        fresh = self.neighbours[head] & usable
        while fresh:
            square = pop_lowest(&fresh)
            self.extend(square, usable ^ 1ULL << square, length + 1)
        return 0
