"""A first look at a padded board: which squares have too few moves, and whether it is in pieces.

Layout: see knightfast/_core/padded.py. Cost: linear in the board's area.
"""

from common.arrays cimport address_of
from common.bits cimport pop_lowest
from common.stopping cimport Meter, new_meter, set_bytes, spend
from libc.stdint cimport int64_t, uint64_t, uint8_t

import numpy as np

cdef enum:
    CHUNK = 4096
    MOST_LISTED = 5  # two given ends, two spare ones, and one too many


cdef bint has_cramped(const uint8_t* free, const uint8_t* links, int64_t count) noexcept nogil:
    cdef uint8_t found = 0
    cdef int64_t i
    for i in range(count):
        found |= free[i] > <uint8_t>(links[i] & (links[i] - 1))
    return found


def cramped(free_array, links_array):
    """The first few squares that have under two moves, each with its number of moves."""
    cdef const uint8_t* free = <uint8_t*>address_of(free_array)
    cdef const uint8_t* links = <uint8_t*>address_of(links_array)
    cdef int64_t[MOST_LISTED] found
    cdef int64_t i, first = 0, stop, listed = 0, size = len(free_array)
    cdef Meter meter = new_meter()
    with nogil:
        while first < size and listed < MOST_LISTED:
            spend(&meter, CHUNK // 8)
            stop = min(first + CHUNK, size)
            if has_cramped(free + first, links + first, stop - first):
                for i in range(first, stop):
                    if listed < MOST_LISTED and free[i] > links[i] & (links[i] - 1):
                        found[listed] = i
                        listed += 1
            first = stop
    return [(found[i], min(links[found[i]], 1)) for i in range(listed)]


def apart(links_array, steps, int64_t size):
    """Two squares that have moves, but that no moves join; or None."""
    cdef int64_t cells = len(links_array)
    memory = np.empty(8 * (size + 1) + cells, np.uint8)
    cdef int64_t* stack = <int64_t*>address_of(memory)
    cdef uint8_t* reached = <uint8_t*>(stack + size + 1)
    cdef const uint8_t* links = <uint8_t*>address_of(links_array)
    cdef Meter meter = new_meter()
    cdef int64_t[8] step = steps
    cdef int64_t square, other, start = 0, height = 1, left = size, found = -1
    cdef uint64_t moves
    with nogil:
        set_bytes(reached, 0, cells, &meter)  # the search would touch pages too fast
        while start < cells - 1 and not links[start]:
            spend(&meter, 1)
            start += 1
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
        for square in range(cells if left else 0):
            spend(&meter, 1)
            if links[square] and not reached[square]:
                found = square
                break
    return None if found < 0 else (start, found)
