"""A first look at a padded board: each square's moves, and the parts that they join.

Layout: see knightfast/tours/padded.py. Cost: linear in the board's area.
"""

from common.bits cimport count_bits, pop_lowest
from common.stopping cimport Meter, new_meter, set_bytes, spend
from libc.stdint cimport int32_t, int64_t, uint64_t, uint8_t
from libc.string cimport memcpy

import numpy as np


cdef enum:
    CHUNK = 4096


cdef void link_chunk(uint8_t* links, const uint8_t* free, const int64_t* step,
                     int64_t count) noexcept nogil:
    """The compiler does many squares at a time, since no store to `found` can change a load."""
    cdef uint8_t found[CHUNK]
    cdef uint8_t moves, real = 0
    cdef int64_t i
    cdef int k
    for k in range(8):
        real |= (step[k] != 0) << k
    for i in range(count):
        moves = 0
        for k in range(7, -1, -1):
            moves = moves + moves + free[i + step[k]]
        found[i] = moves & real & -free[i]
    memcpy(links, found, count)


def links(const uint8_t[::1] free, steps, int64_t margin, watch):
    """For each free square, a byte whose bit k says that move k leads to another."""
    found = np.zeros(free.shape[0], np.uint8)
    cdef uint8_t[::1] out = found
    cdef Meter meter = new_meter(watch)
    cdef int64_t[8] step = steps
    cdef int64_t first = margin, stop = free.shape[0] - margin
    with nogil:
        while first < stop:
            spend(&meter, CHUNK // 2)
            link_chunk(&out[first], &free[first], step, min(CHUNK, stop - first))
            first += CHUNK
    return found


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


def graph(const uint8_t[::1] free, const uint8_t[::1] dark, const uint8_t[::1] links, steps,
          int64_t size, watch):
    """The places of the free squares, dark ones first; how many are dark; and the moves, each as
    its dark vertex and its light one.
    """
    places = np.empty(size, np.int64)
    cdef int64_t[::1] place = places
    cdef int32_t[::1] vertex = np.empty(free.shape[0], np.int32)
    cdef Meter meter = new_meter(watch)
    cdef int64_t[8] step = steps
    cdef int64_t square, i, darks = 0, listed = 0, count = 0
    cdef uint64_t moves
    cdef int shade
    with nogil:
        for shade in range(1, -1, -1):
            darks = listed
            for square in range(free.shape[0]):
                spend(&meter, 1)
                if free[square] and dark[square] == shade:
                    place[listed], vertex[square] = square, listed
                    listed += 1
                    count += shade * count_bits(links[square])
    pairs = np.empty((count, 2), np.int32)
    cdef int32_t[:, ::1] pair = pairs
    with nogil:
        count = 0
        for i in range(darks):
            spend(&meter, 8)
            moves = links[place[i]]
            while moves:
                pair[count, 0], pair[count, 1] = i, vertex[place[i] + step[pop_lowest(&moves)]]
                count += 1
    return places, darks, pairs
