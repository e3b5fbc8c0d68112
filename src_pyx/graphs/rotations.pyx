"""A walk on any graph, by Warnsdorff's rule (1823), with Posa's rotations (1976) at dead ends.

A *rotation* joins the head to an earlier vertex, and reverses what follows that. It is quick, and
proves nothing. After a few at random, they head for the nearest vertex that is still wanted.

Layout: see adjacency.pxd. `path` has the vertices so far, and `place` each one's index in it.

Invariant: the path makes every required move that it touches, except perhaps the head's.

Cost: constant time a step; a rotation costs the length of the stretch that it reverses.
"""

cimport cython
from common.bits cimport random_below
from common.stopping cimport Meter, blank, new_meter, operations, spend
from graphs.adjacency cimport Adjacency, are_joined, are_partners, new_words, owed, read_graph
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint32_t, uint64_t

import numpy as np

cdef enum:
    UNVISITED = -1
    KEPT = -2  # for the end of the tour
    AIMLESS = 8  # rotations
    PATIENCE = 64  # rotations at a dead end, and 16 more for each move to the vertex wanted


@cython.final
cdef class Rotator:
    cdef Adjacency graph
    cdef int32_t* path
    cdef int32_t* place
    cdef int32_t* exits  # unvisited neighbours
    cdef int32_t* distance  # from the vertex last spread from, or -1
    cdef int32_t* queue  # the vertices that have one
    cdef int32_t length, spread_size
    cdef bint is_two_coloured
    cdef uint64_t random
    cdef list arrays
    cdef Meter meter

    def __init__(self, int32_t size, moves, required):
        self.arrays, self.meter = [], new_meter()
        read_graph(&self.graph, size, moves, required, self.arrays, &self.meter)
        self.path, self.place = new_words(self.arrays, size, 0), new_words(self.arrays, size, 0)
        self.exits, self.queue = new_words(self.arrays, size, 0), new_words(self.arrays, size, 0)
        self.distance = new_words(self.arrays, size, -1)

    @property
    def work(self):
        """The operations so far."""
        return operations(&self.meter)

    def walk(self, int32_t start, const int32_t[::1] tail, bint closed, const double[::1] ties,
             bint is_two_coloured, uint64_t seed, int stirs):
        """The vertices of a tour from `start` that ends with those of `tail`; or None.

        Of equal exits, the least of `ties` wins. A finished walk gets so many `stirs` more.
        """
        cdef int32_t i, size = self.graph.size
        cdef int32_t target = tail[0] if tail.shape[0] else start if closed else -1
        cdef bint found
        self.random, self.is_two_coloured, self.length = seed, is_two_coloured, 0
        with nogil:
            blank(self.place, size, &self.meter)
            for i in range(size):
                spend(&self.meter, 1)
                self.exits[i] = self.graph.first[i + 1] - self.graph.first[i]
            for i in range(tail.shape[0]):
                self.place[tail[i]] = KEPT
            self.step(start)
            found = self.finish(size - tail.shape[0], target, ties, stirs)
        return np.append(<int32_t[:self.length]>self.path, tail) if found else None

    cdef int step(self, int32_t vertex) except -1 nogil:
        cdef int32_t other
        self.path[self.length], self.place[vertex] = vertex, self.length
        self.length += 1
        for other in self.graph.listed[self.graph.first[vertex]:self.graph.first[vertex + 1]]:
            spend(&self.meter, 2)
            self.exits[other] -= 1
        return 0

    cdef inline bint may_enter(self, int32_t vertex, int32_t head) noexcept nogil:
        return self.place[vertex] == UNVISITED and owed(&self.graph, vertex, head) != -2

    cdef int32_t onward(self, int32_t head, const double[::1] ties) noexcept nogil:
        """The best vertex to step on, or -1."""
        cdef int32_t other, best = -1
        for other in self.graph.listed[self.graph.first[head]:self.graph.first[head + 1]]:
            if not self.may_enter(other, head):
                continue
            if are_partners(&self.graph, head, other):
                return other
            if best < 0 or self.exits[other] < self.exits[best] or (
                self.exits[other] == self.exits[best] and ties[other] < ties[best]
            ):
                best = other
        return best

    cdef bint finish(self, int32_t length, int32_t target, const double[::1] ties,
                     int stirs) except -1 nogil:
        cdef int64_t rotations = 0, patience = PATIENCE
        cdef int32_t head, vertex
        while True:
            head = self.path[self.length - 1]
            vertex = self.onward(head, ties)
            if vertex >= 0:
                self.step(vertex)
                rotations, patience = 0, PATIENCE
                continue
            if self.length == length and stirs and self.rotate(False, ties):
                stirs -= 1
                continue
            if self.length == length and (target < 0 or are_joined(&self.graph, head, target)):
                return True
            if rotations == AIMLESS:
                vertex = target if self.length == length else self.spread(head, -1, True)
                if vertex < 0:
                    return False
                self.spread(vertex, head, False)
                patience += 16 * <int64_t>self.distance[head]
            rotations += 1
            if rotations > patience or not self.rotate(rotations > AIMLESS, ties):
                return False

    cdef int32_t spread(self, int32_t source, int32_t last, bint to_unvisited) except -2 nogil:
        """Set distances until a little past `last`, or until a vertex that the walk could take."""
        cdef int32_t i, vertex, other
        for i in range(self.spread_size):
            self.distance[self.queue[i]] = -1
        self.queue[0], self.distance[source], self.spread_size, i = source, 0, 1, 0
        while i < self.spread_size:
            vertex, i = self.queue[i], i + 1
            if to_unvisited and self.place[vertex] == UNVISITED:
                if self.distance[vertex] & 1 or not self.is_two_coloured:
                    return vertex
            if last >= 0 and 0 <= self.distance[last] < self.distance[vertex] - 8:
                break
            for other in self.graph.listed[self.graph.first[vertex]:self.graph.first[vertex + 1]]:
                spend(&self.meter, 2)
                if self.distance[other] < 0:
                    self.queue[self.spread_size] = other
                    self.distance[other] = self.distance[vertex] + 1
                    self.spread_size += 1
        return -1

    cdef bint rotate(self, bint aims, const double[::1] ties) except -1 nogil:
        """It prefers a new head that can go on. False if there is no rotation."""
        cdef int32_t head = self.path[self.length - 1], other, after, low = -1
        cdef int32_t high = self.length - 1
        cdef int64_t score, least = INT64_MAX
        aims = aims and random_below(&self.random, 4)
        for other in self.graph.listed[self.graph.first[head]:self.graph.first[head + 1]]:
            spend(&self.meter, 8)
            if 0 <= self.place[other] < high - 1:
                after = self.path[self.place[other] + 1]
                score = random_below(&self.random, 256)
                if aims:
                    score += 256 * <int64_t><uint32_t>self.distance[after]  # huge, if it has none
                score = -1 if self.exits[after] and self.onward(after, ties) >= 0 else score
                if score < least and not are_partners(&self.graph, other, after):
                    least, low = score, self.place[after]
        if low < 0:
            return False
        while low < high:
            spend(&self.meter, 1)
            self.path[low], self.path[high] = self.path[high], self.path[low]
            self.place[self.path[low]], self.place[self.path[high]] = low, high
            low, high = low + 1, high - 1
        return True
