"""Every tour of any graph, under any conditions, by lengthening a path a move at a time.

Layout: see adjacency.pxd. `path` is the stack, and `cursor` has each depth's next neighbour to try.

Invariant: a vertex's `exits` are its neighbours that are unvisited, or are the head. An unvisited
vertex with one can only be last, so a path that leaves two such, or any with none, is dropped.

Cost: exponential. It is the last resort, where no quicker engine takes the question.
"""

cimport cython
from common.stopping cimport Meter, new_meter, operations, spend
from graphs.adjacency cimport Adjacency, are_joined, new_words, owed, read_graph
from libc.stdint cimport int32_t, int64_t, uint64_t

import numpy as np


@cython.final
cdef class Extender:
    """A tour and its reverse are two. Without a clue, a closed one is found from every start."""

    cdef Adjacency graph
    cdef int32_t* path
    cdef int32_t* place  # of each vertex in the path, or -1
    cdef int32_t* cursor
    cdef int32_t* exits
    cdef int32_t* number  # that a vertex must have, or -1
    cdef int32_t* holder  # the vertex that must have a number, or -1
    cdef const int32_t[::1] image  # of each vertex, under the symmetry; or None
    cdef int32_t length
    cdef int32_t cramped  # how far the unvisited vertices fall short of 2 exits
    cdef bint closed
    cdef list arrays
    cdef Meter meter
    cdef readonly uint64_t total  # tours found

    def __init__(self, int32_t size, moves, required, clues, image, bint closed):
        self.arrays, self.meter, self.image, self.closed = [], new_meter(), image, closed
        read_graph(&self.graph, size, moves, required, self.arrays, &self.meter)
        self.path, self.place = new_words(self.arrays, size, 0), new_words(self.arrays, size, -1)
        self.cursor, self.exits = new_words(self.arrays, size, 0), new_words(self.arrays, size, 0)
        self.number, self.holder = new_words(self.arrays, size, -1), new_words(self.arrays, size,
                                                                               -1)
        cdef int32_t number, vertex
        for number, vertex in clues:
            self.number[vertex], self.holder[number] = number, vertex
        for vertex in range(size):
            self.exits[vertex] = self.graph.first[vertex + 1] - self.graph.first[vertex]
            self.cramped += max(2 - self.exits[vertex], 0)

    @property
    def work(self):
        """The operations so far."""
        return operations(&self.meter)

    def run(self, int64_t until, uint64_t wanted):
        """True at a tour that brings `total` to `wanted`; False when there are no more; or None,
        to be run again, once `work` has reached `until`.
        """
        cdef int32_t vertex
        cdef bint is_exhausted = False
        with nogil:
            while self.total < wanted and operations(&self.meter) < until and not is_exhausted:
                vertex = self.next_vertex()
                if vertex >= 0:
                    self.move(vertex, 1)
                    self.total += self.length == self.graph.size and self.is_tour()
                elif self.length:
                    self.move(self.path[self.length - 1], -1)
                else:
                    is_exhausted = True
        return True if self.total >= wanted else False if is_exhausted else None

    def tour(self):
        return np.array(<int32_t[:self.graph.size]>self.path)

    cdef int32_t next_vertex(self) except -2 nogil:
        cdef const Adjacency* graph = &self.graph
        cdef int32_t depth = self.length, head = self.path[max(depth - 1, 0)], vertex, due = -1
        cdef int32_t choices = graph.first[head + 1] - graph.first[head] if depth else graph.size
        if depth == graph.size or (depth and self.cramped > 1):
            return -1
        if depth > 1:
            due = owed(graph, head, self.path[depth - 2])
        while self.cursor[depth] < choices:
            spend(&self.meter, 1)
            vertex = self.cursor[depth]
            vertex = graph.listed[graph.first[head] + vertex] if depth else vertex
            self.cursor[depth] += 1
            if self.place[vertex] < 0 and (due == -1 or due == vertex) and (
                self.number[vertex] == (depth if self.holder[depth] >= 0 else -1)
            ):
                return vertex
        return -1

    cdef int move(self, int32_t vertex, int sign) except -1 nogil:
        """Step on a vertex, or with a sign of -1 step back off it."""
        cdef int32_t other, head
        if sign > 0:
            self.cramped -= max(2 - self.exits[vertex], 0)
            self.path[self.length], self.place[vertex] = vertex, self.length
            self.cursor[self.length + 1] = 0
        if self.place[vertex]:
            head = self.path[self.place[vertex] - 1]
            for other in self.graph.listed[self.graph.first[head]:self.graph.first[head + 1]]:
                spend(&self.meter, 1)
                self.exits[other] -= sign
                if self.place[other] < 0 and self.exits[other] < 2 + (sign < 0):
                    self.cramped += sign
        if sign < 0:
            self.place[vertex] = -1
            self.cramped += max(2 - self.exits[vertex], 0)
        self.length += sign
        return 0

    cdef bint is_tour(self) except -1 nogil:
        cdef const Adjacency* graph = &self.graph
        cdef int32_t i, gap, size = graph.size, first = self.path[0], last = self.path[size - 1]
        cdef int32_t after_first = owed(graph, first, self.path[1])
        cdef int32_t after_last = owed(graph, last, self.path[size - 2])
        if not self.closed:
            return after_first == after_last == -1
        if after_first not in (-1, last) or after_last not in (-1, first):
            return False
        for i in range(0 if self.image is None else size):
            spend(&self.meter, 1)
            gap = self.place[self.image[self.path[i]]]
            gap -= self.place[self.image[self.path[(i + 1) % size]]]
            if max(gap, -gap) not in (1, size - 1):
                return False
        return are_joined(graph, first, last)
