# Any graph as lists of neighbours, with the moves that a tour is required to make.

from common.arrays cimport address_of
from common.stopping cimport Meter, spend
from libc.stdint cimport int32_t, int64_t


cdef struct Adjacency:
    int32_t size
    int32_t* first  # vertex v's neighbours are listed[first[v]:first[v + 1]]
    int32_t* listed
    int32_t* partner  # 2 * v and the next hold the far ends of its required moves, or -1


cdef inline int32_t* new_words(list arrays, int64_t count, int32_t value) except NULL:
    import numpy as np
    arrays.append(np.full(count + 1, value, np.int32) if value else np.zeros(count + 1, np.int32))
    return <int32_t*>address_of(arrays[len(arrays) - 1])


cdef inline int read_graph(Adjacency* graph, int32_t size, const int32_t[:, ::1] moves,
                           const int32_t[:, ::1] required, list arrays, Meter* meter) except -1:
    # No vertex may have over two required moves.
    cdef int64_t i, vertex
    graph.size, graph.first = size, new_words(arrays, size + 1, 0)
    graph.listed = new_words(arrays, 2 * moves.shape[0], 0)
    graph.partner = new_words(arrays, 2 * <int64_t>size, -1)
    with nogil:
        for i in range(2 * moves.shape[0]):
            spend(meter, 1)
            graph.first[moves[i >> 1, i & 1]] += 1
        for i in range(size):
            graph.first[i + 1] += graph.first[i]
        for i in range(2 * moves.shape[0] - 1, -1, -1):
            spend(meter, 2)
            graph.first[moves[i >> 1, i & 1]] -= 1
            graph.listed[graph.first[moves[i >> 1, i & 1]]] = moves[i >> 1, ~i & 1]
        for i in range(2 * required.shape[0]):
            vertex = 2 * <int64_t>required[i >> 1, i & 1]
            graph.partner[vertex + (graph.partner[vertex] >= 0)] = required[i >> 1, ~i & 1]
    return 0


cdef inline int32_t degree_of(const Adjacency* graph, int32_t vertex) noexcept nogil:
    return graph.first[vertex + 1] - graph.first[vertex]


cdef inline bint are_joined(const Adjacency* graph, int32_t one, int32_t other) noexcept nogil:
    cdef int32_t vertex
    if degree_of(graph, one) > degree_of(graph, other):  # a hub's list is long
        one, other = other, one
    for vertex in graph.listed[graph.first[one]:graph.first[one + 1]]:
        if vertex == other:
            return True
    return False


cdef inline bint are_partners(const Adjacency* graph, int32_t one, int32_t other) noexcept nogil:
    return graph.partner[2 * one] == other or graph.partner[2 * one + 1] == other


cdef inline int32_t owed(const Adjacency* graph, int32_t vertex, int32_t before) noexcept nogil:
    # Where a required move must take a tour that came from `before`: -1 for anywhere, or -2 if two
    # do.
    cdef int32_t one = graph.partner[2 * vertex], other = graph.partner[2 * vertex + 1]
    if one == before:
        return other
    return one if other < 0 or other == before else -2
