"""The moves that can be made from each square of a padded board, as a byte with a bit a move.

For any other board, `targets` gives instead the square that each move reaches.

Layout: see knightfast/_core/padded.py. Cost: linear in the board's area.
"""

from common.arrays cimport address_of
from common.leaps cimport Leaps, leap, read_leaps
from common.stopping cimport Meter, new_meter, spend
from libc.stdint cimport int32_t, int64_t, uint8_t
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


def links(const uint8_t[::1] free, steps, int64_t margin):
    """For each free square, a byte whose bit k says that move k leads to another."""
    found = np.zeros(free.shape[0], np.uint8)
    cdef uint8_t[::1] out = found
    cdef Meter meter = new_meter()
    cdef int64_t[8] step = steps
    cdef int64_t first = margin, stop = free.shape[0] - margin
    with nogil:
        while first < stop:
            spend(&meter, CHUNK // 2)
            link_chunk(&out[first], &free[first], step, min(CHUNK, stop - first))
            first += CHUNK
    return found


def targets(layout, mask):
    """By square and move, the free square that it reaches, or -1."""
    cdef Leaps leaps
    read_leaps(&leaps, layout)
    table = np.empty((leaps.rows * leaps.cols, leaps.count), np.int32)
    cdef int32_t* out = <int32_t*>address_of(table)
    cdef const uint8_t* blocked = NULL
    if mask is not None:
        blocked = <uint8_t*>address_of(mask)
    cdef Meter meter = new_meter()
    cdef int64_t row, col, other
    cdef int k
    with nogil:
        for row in range(leaps.rows):
            for col in range(leaps.cols):
                spend(&meter, 1 + leaps.count)
                for k in range(leaps.count):
                    other = leap(&leaps, row, col, k, 1)
                    if other >= 0 and blocked and blocked[other] | blocked[row * leaps.cols + col]:
                        other = -1
                    out[0], out = other, out + 1
    return table
