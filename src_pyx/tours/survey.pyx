"""A first look at a padded board: whether its moves join it all up, and its list of edges.

Layout: see knightfast/_core/padded.py. Cost: linear in the board's area.
"""

from common.bits cimport count_bits, pop_lowest
from common.stopping cimport Meter, new_meter, set_bytes, spend
from libc.stdint cimport int32_t, int64_t, uint64_t, uint8_t

import numpy as np


def unreached(const uint8_t[::1] links, steps, int64_t start, int64_t size, watch):
    """The first square that has moves, but cannot be reached from `start`; or -1."""
    cdef uint8_t[::1] reached = np.empty(links.shape[0], np.uint8)
    cdef int64_t[::1] stack = np.empty(size + 1, np.int64)
    cdef Meter meter = new_meter(watch)
    cdef int64_t[8] step = steps
    cdef int64_t square, other, height = 1, left = size, found = -1
    cdef uint64_t moves
    with nogil:
        set_bytes(&reached[0], 0, reached.shape[0], &meter)  # the search would touch pages too fast
        stack[0], reached[start] = start, 1
        while height:
            spend(&meter, 2)
            height, left = height - 1, left - 1
            square = stack[height]
            moves = links[square]
            while moves:
                other = square + step[pop_lowest(&moves)]
                stack[height] = other
                height += 1 - reached[other]
                reached[other] = 1
        for square in range(links.shape[0] if left else 0):
            spend(&meter, 1)
            if links[square] and not reached[square]:
                found = square
                break
    return found


def edge_list(const uint8_t[::1] free, const uint8_t[::1] dark, const uint8_t[::1] links, steps,
              int64_t origin, int64_t stride, int64_t size, watch):
    """The free squares, dark ones first; the vertex at each place; how many are dark; and the
    moves, each as its dark vertex and its light one.
    """
    squares, vertices = np.empty((size, 2), np.int32), np.empty(free.shape[0], np.int32)
    cdef int32_t[:, ::1] square = squares
    cdef int32_t[::1] vertex = vertices
    cdef Meter meter = new_meter(watch)
    cdef int64_t[8] step = steps
    cdef int64_t place, i, darks = 0, listed = 0, count = 0
    cdef uint64_t moves
    cdef int shade
    with nogil:
        for shade in range(1, -1, -1):
            darks = listed
            for i in range(free.shape[0] - origin):
                spend(&meter, 1)
                if free[origin + i] and dark[origin + i] == shade:
                    square[listed, 0], square[listed, 1] = i // stride, i % stride
                    vertex[origin + i], listed = listed, listed + 1
                    count += shade * count_bits(links[origin + i])
    pairs = np.empty((count, 2), np.int32)
    cdef int32_t[:, ::1] pair = pairs
    with nogil:
        count = 0
        for i in range(darks):
            spend(&meter, 8)
            place = origin + square[i, 0] * stride + square[i, 1]
            moves = links[place]
            while moves:
                pair[count, 0], pair[count, 1] = i, vertex[place + step[pop_lowest(&moves)]]
                count += 1
    return squares, vertices, darks, pairs
