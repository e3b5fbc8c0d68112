"""The squares within some moves, by a breadth-first search that stores nothing for the rest.

Layout: the squares found, in order, and a hash table of their places in that list.

Cost: constant time a square found, whatever the board's size.
"""

from common.stopping cimport Meter, copy_bytes, new_meter, spend
from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t

import numpy as np


cdef inline uint32_t* slot_of(uint32_t[::1] table, const int64_t* squares, int64_t row,
                              int64_t col) noexcept nogil:
    """It holds 1 + the square's place in the list, or 0 if it is not there."""
    cdef uint64_t at = (<uint64_t>row * 0x9E3779B97F4A7C15ULL + col) * 0xBF58476D1CE4E5B9ULL >> 32
    cdef const int64_t* listed
    while True:
        at &= table.shape[0] - 1
        listed = squares + 2 * <int64_t>(table[at] - (table[at] != 0))
        if table[at] == 0 or (listed[0] == row and listed[1] == col):
            return &table[at]
        at += 1


def within(const int64_t[:, ::1] starts, int64_t most, shape, const uint8_t[:, ::1] blocked, moves,
           bint lame, check_size):
    """Nearest first. `shape` and `blocked` may be None. `check_size` hears of each growth."""
    cdef int64_t rows = shape[0] if shape else 0, cols = shape[1] if shape else 0
    cdef int64_t i, row, col, head = 0, size = starts.shape[0], level_end = size, room = 64
    cdef const int64_t* listed = &starts[0, 0]
    cdef int64_t[:, ::1] squares
    cdef uint32_t[::1] table
    cdef uint32_t* slot
    cdef int64_t dr[8]
    cdef int64_t dc[8]
    cdef Meter meter = new_meter()
    cdef int k
    for k in range(8):
        dr[k], dc[k] = moves[k]
    found = None
    while found is None or (most and head < size):
        check_size(size + 8)
        while room < size + 8 or found is not None and room == len(found):
            room *= 4 if room < 4096 else 2
        squares = larger = np.empty((room, 2), np.int64)
        table = np.zeros(2 * room, np.uint32)
        with nogil:
            copy_bytes(&squares[0, 0], listed, 16 * size, &meter)
            listed = &squares[0, 0]
            for i in range(size):
                spend(&meter, 4)
                slot_of(table, listed, squares[i, 0], squares[i, 1])[0] = i + 1
            while most and head < size <= room - 8:
                spend(&meter, 16)
                for k in range(8):
                    row, col = squares[head, 0] + dr[k], squares[head, 1] + dc[k]
                    if rows and not (0 <= row < rows and 0 <= col < cols):
                        continue
                    if blocked is not None and (blocked[row, col] or lame and blocked[
                        squares[head, 0] + dr[k] // 2, squares[head, 1] + dc[k] // 2
                    ]):
                        continue
                    slot = slot_of(table, listed, row, col)
                    if slot[0] == 0:
                        squares[size, 0], squares[size, 1] = row, col
                        size += 1
                        slot[0] = size
                head += 1
                if head == level_end:
                    most, level_end = most - 1, size
        found = larger
    return found[:size]
