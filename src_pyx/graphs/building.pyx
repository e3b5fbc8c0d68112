"""Making a graph: a board's list of edges, and for any graph its pruning and its two colours.

Layout: an edge is a row of two vertices, the lesser first. The colours come from a forest of
disjoint sets (Tarjan 1975), in which each vertex notes whether it differs from its parent.

Cost: nearly linear in the edges.
"""

from common.arrays cimport address_of
from common.leaps cimport Leaps, leap, read_leaps
from common.stopping cimport Meter, blank, new_meter, set_bytes, spend
from graphs.adjacency cimport Adjacency, new_words, read_graph
from libc.stdint cimport int32_t, int64_t, uint8_t

import numpy as np


def edges(layout, mask, int64_t size):
    """The free squares in reading order; the vertex at each square, or -1; and the moves."""
    cdef Leaps leaps
    read_leaps(&leaps, layout)
    squares = np.empty((size, 2), np.int32)
    vertices = np.empty(layout[0], np.int32)
    moves = np.empty((size * leaps.count // 2 + 1, 2), np.int32)
    cdef int32_t* square = <int32_t*>address_of(squares)
    cdef int32_t* vertex = <int32_t*>address_of(vertices)
    cdef int32_t* move = <int32_t*>address_of(moves)
    cdef const uint8_t* blocked = NULL if mask is None else <uint8_t*>address_of(mask)
    cdef Meter meter = new_meter()
    cdef int64_t row, col, i, other, listed = 0, count = 0
    cdef int k
    with nogil:
        for row in range(leaps.rows):
            for col in range(leaps.cols):
                spend(&meter, 1)
                vertex[row * leaps.cols + col] = -1
                if blocked == NULL or not blocked[row * leaps.cols + col]:
                    vertex[row * leaps.cols + col] = listed
                    square[2 * listed], square[2 * listed + 1] = row, col
                    listed += 1
        for i in range(size):
            spend(&meter, leaps.count)
            for k in range(leaps.count):
                other = leap(&leaps, square[2 * i], square[2 * i + 1], k, 1)
                if other >= 0 and vertex[other] > i:
                    move[2 * count], move[2 * count + 1] = i, vertex[other]
                    count += 1
    return squares, vertices, moves[:count]


cdef inline bint is_listed(const int32_t[:, ::1] pairs, int32_t one, int32_t other) noexcept nogil:
    cdef int64_t middle, low = 0, high = pairs.shape[0]
    while low < high:
        middle = (low + high) // 2
        if pairs[middle, 0] < one or (pairs[middle, 0] == one and pairs[middle, 1] < other):
            low = middle + 1
        else:
            high = middle
    return low < pairs.shape[0] and pairs[low, 0] == one and pairs[low, 1] == other


def pruned(int64_t size, const int32_t[:, ::1] moves, const int32_t[:, ::1] required,
           const int32_t[:, ::1] forbidden, ends):
    """The moves, less those forbidden, and those of a vertex that has all its moves required.

    `required` and `forbidden` are sorted. Each of `ends` has only one move.
    """
    kept = np.empty((moves.shape[0], 2), np.int32)
    cdef int32_t[:, ::1] out = kept
    cdef uint8_t[::1] taken = np.zeros(size, np.uint8)
    cdef Meter meter = new_meter()
    cdef int64_t i, count = 0
    cdef int32_t one, other
    for one in ends:
        taken[one] += 1
    with nogil:
        for i in range(2 * required.shape[0]):
            spend(&meter, 1)
            taken[required[i >> 1, i & 1]] += 1
        for i in range(moves.shape[0]):
            spend(&meter, 4)
            one, other = moves[i, 0], moves[i, 1]
            if max(taken[one], taken[other]) >= 2 and not is_listed(required, one, other):
                continue
            if not is_listed(forbidden, one, other):
                out[count, 0], out[count, 1] = one, other
                count += 1
    return kept[:count]


cdef inline int32_t root_of(int32_t* parent, uint8_t* differs, int32_t vertex,
                            uint8_t* shade) noexcept nogil:
    """It flips `shade` if the vertex differs from its root, and halves the way there."""
    cdef int32_t above
    while parent[vertex] >= 0:
        above = parent[vertex]
        if parent[above] >= 0:
            differs[vertex] ^= differs[above]
            parent[vertex] = parent[above]
        shade[0] ^= differs[vertex]
        vertex = parent[vertex]
    return vertex


def arranged(int64_t size, moves):
    """Each vertex's new name; the moves and the number of them at each vertex, by those names; how
    many are dark; and two that no moves join, or None.

    If there are two colours, the first vertex is light, the dark ones are named first, and the
    moves are in their order. Otherwise nothing is renamed, and the number of dark ones is None.
    """
    names, degrees = np.empty(size, np.int32), np.empty(size, np.int32)
    flags = np.empty(2 * size, np.uint8)
    cdef int32_t* name = <int32_t*>address_of(names)
    cdef int32_t* degree = <int32_t*>address_of(degrees)
    cdef int32_t* parent = degree  # until the colours are known
    cdef uint8_t* differs = <uint8_t*>address_of(flags)
    cdef uint8_t* is_light = differs + size
    cdef int64_t i, count = len(moves), darks = 0, lights = 0, unreached = -1
    cdef const int32_t* move = <int32_t*>address_of(moves) if count else NULL
    cdef Meter meter = new_meter()
    cdef int32_t one, other
    cdef uint8_t shade
    cdef bint has_colours = True
    with nogil:
        blank(parent, size, &meter)
        set_bytes(differs, 0, 2 * size, &meter)
        for i in range(count):
            spend(&meter, 4)
            shade = 1
            one = root_of(parent, differs, move[2 * i], &shade)
            other = root_of(parent, differs, move[2 * i + 1], &shade)
            if one != other:
                parent[max(one, other)], differs[max(one, other)] = min(one, other), shade
            elif shade:
                has_colours = False
        for i in range(size):
            spend(&meter, 2)
            if root_of(parent, differs, i, &is_light[i]) and unreached < 0:
                unreached = i
            is_light[i] = has_colours and not is_light[i]
            darks += not is_light[i]
        for i in range(size):
            spend(&meter, 1)
            name[i] = darks + lights if is_light[i] else i - lights
            lights += is_light[i]
            degree[i] = 0
        for i in range(2 * count):
            spend(&meter, 1)
            degree[name[move[i]]] += 1
    if has_colours and count:
        moves = by_dark_vertex(move, count, name, degree, darks)
    apart = None if unreached < 0 else (name[0], name[unreached])
    return names, moves, degrees, darks if has_colours else None, apart


cdef object by_dark_vertex(const int32_t* move, int64_t count, const int32_t* name,
                           const int32_t* degree, int64_t darks):
    moves, places = np.empty((count, 2), np.int32), np.empty(darks, np.int64)
    cdef int32_t* out = <int32_t*>address_of(moves)
    cdef int64_t* place = <int64_t*>address_of(places)
    cdef int64_t i, filled = 0
    cdef int32_t dark, light
    cdef Meter meter = new_meter()
    with nogil:
        for i in range(darks):
            spend(&meter, 1)
            place[i], filled = filled, filled + 2 * degree[i]
        for i in range(count):
            spend(&meter, 2)
            dark = min(name[move[2 * i]], name[move[2 * i + 1]])
            light = max(name[move[2 * i]], name[move[2 * i + 1]])
            out[place[dark]], out[place[dark] + 1] = dark, light
            place[dark] += 2
    return moves


def renamed(points, vertices, names):
    """`points` in the order of the new names. It writes those names into the grid `vertices`."""
    moved = np.empty(points.shape, np.int32)
    cdef const int32_t* point = <int32_t*>address_of(points)
    cdef const int32_t* name = <int32_t*>address_of(names)
    cdef int32_t* vertex = <int32_t*>address_of(vertices)
    cdef int32_t* out = <int32_t*>address_of(moved)
    cdef int64_t i, size = len(names), cols = vertices.shape[1]
    cdef Meter meter = new_meter()
    with nogil:
        for i in range(size):
            spend(&meter, 2)
            out[2 * <int64_t>name[i]] = point[2 * i]
            out[2 * <int64_t>name[i] + 1] = point[2 * i + 1]
            vertex[point[2 * i] * cols + point[2 * i + 1]] = name[i]
    return moved


def distances(int32_t size, moves):
    """Each vertex's distance from the farthest from the first; or 0, if it has none."""
    found, arrays = np.empty(size, np.int32), []
    cdef int32_t* distance = <int32_t*>address_of(found)
    cdef int32_t* queue = new_words(arrays, size, 0)
    cdef Meter meter = new_meter()
    cdef Adjacency graph
    cdef int32_t head, vertex, other, tail = 1
    read_graph(&graph, size, moves, moves[:0], arrays, &meter)
    with nogil:
        for _ in range(2):
            blank(distance, size, &meter)
            queue[0], head, tail = queue[tail - 1], 0, 1
            distance[queue[0]] = 0
            while head < tail:
                vertex, head = queue[head], head + 1
                for other in graph.listed[graph.first[vertex]:graph.first[vertex + 1]]:
                    spend(&meter, 1)
                    if distance[other] < 0:
                        distance[other], queue[tail], tail = distance[vertex] + 1, other, tail + 1
    return np.maximum(found, 0)
