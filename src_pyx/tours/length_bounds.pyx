"""What keeps a tour short: components of a board that it cannot leave, and squares that lack moves.

Layout: see knightfast/_core/padded.py and two_factor.pxd. Cost: linear in the board's area.
"""

from common.bits cimport count_bits, opposite, pop_lowest
from common.stopping cimport Meter, new_meter, spend
from libc.stdint cimport int32_t, int64_t, uint64_t, uint8_t
from tours.two_factor cimport root

import numpy as np


def components(const uint8_t[::1] free, const uint8_t[::1] links, steps, int64_t size,
               int64_t start, bint blocks):
    """The connected components; or with `blocks`, those of over two squares that no one square cuts
    (Hopcroft and Tarjan 1973). Returns their squares end to end, and where each component stops.

    If `start` is not -1, only the components that hold it.
    """
    listed, stops = np.empty(2 * size, np.int64), np.empty(size, np.int64)
    cdef int64_t[::1] out = listed, stop = stops
    cdef int32_t[::1] order = np.zeros(free.shape[0], np.int32)  # when a square was reached
    cdef int64_t[::1] path = np.empty(size, np.int64)  # from the search's root
    cdef int32_t[::1] low = np.empty(size, np.int32)  # the least `order` that each leads back to
    cdef uint8_t[::1] untried = np.empty(size, np.uint8)  # each one's moves
    cdef int64_t[::1] waiting = np.empty(size, np.int64)  # squares in no finished component
    cdef Meter meter = new_meter()
    cdef int64_t[8] step = steps
    cdef int64_t first, square, depth, begun, reached = 0, height = 0, written = 0, count = 0
    cdef uint64_t moves
    with nogil:
        for first in range(max(start, 0), free.shape[0] if start < 0 else start + 1):
            spend(&meter, 1)
            square, depth, height = first if free[first] and not order[first] else -1, -1, 0
            while square >= 0 or depth >= 0:
                spend(&meter, 1)
                if square >= 0:
                    reached, depth, height = reached + 1, depth + 1, height + 1
                    order[square] = low[depth] = reached
                    path[depth] = waiting[height - 1] = square
                    untried[depth], square = links[square], -1
                elif untried[depth]:
                    moves = untried[depth]
                    square = path[depth] + step[pop_lowest(&moves)]
                    untried[depth] = moves
                    if order[square]:
                        low[depth], square = min(low[depth], order[square]), -1
                else:
                    depth -= 1
                    if depth >= 0:
                        low[depth] = min(low[depth], low[depth + 1])
                    if (depth < 0 or low[depth + 1] < order[path[depth]]) if blocks else depth >= 0:
                        continue
                    begun = written
                    while written == begun or out[written - 1] != path[depth + 1]:
                        spend(&meter, 1)
                        height, written = height - 1, written + 1
                        out[written - 1] = waiting[height]
                    if blocks and (written - begun < 2 or (start >= 0 and depth > 0)):
                        written = begun
                        continue
                    if blocks:
                        out[written], written = path[depth], written + 1
                    stop[count], count = written, count + 1
    return listed[:written], stops[:count]


def twins(const uint8_t[::1] links, steps, int64_t start):
    """One square, not `start`, of each two that have the same two neighbours and no others.

    A loop through both is just their rhombus, and either serves any other loop as well.
    """
    found = []
    cdef Meter meter = new_meter()
    cdef int64_t[8] step = steps
    cdef int64_t square, twin
    cdef uint64_t moves
    cdef int one, other
    with nogil:
        for square in range(links.shape[0]):
            spend(&meter, 1)
            moves = links[square]
            if count_bits(moves) != 2:
                continue
            one = pop_lowest(&moves)
            other = pop_lowest(&moves)
            twin = square + step[one] + step[other]
            if square < twin < links.shape[0] and links[twin] == opposite(one) | opposite(other):
                with gil:
                    found.append(square if twin == start else twin)
    return found


def regions(const uint8_t[::1] links, const uint8_t[::1] dark, const uint8_t[::1] used,
            const uint8_t[::1] room, steps, int64_t size):
    """The sets of squares of one colour that have too few moves between them, given a 2-factor with
    as many moves as can be. Each is what alternating paths reach from squares that have room.

    A row for each: its colour, the moves that it lacks, its size, and a square that lacks one.
    """
    table = np.empty((size, 4), np.int64)
    cdef int64_t[:, ::1] row = table
    cdef int32_t[::1] region_of = np.zeros(links.shape[0], np.int32)  # from 1; 0 for none
    cdef int32_t[::1] parent = np.empty(size + 1, np.int32)
    cdef int64_t[::1] stack = np.empty(size, np.int64)
    cdef Meter meter = new_meter()
    cdef int64_t[8] step = steps
    cdef int64_t first, square, other, height, count = 0, kept = 0
    cdef int32_t mine, theirs
    cdef uint64_t moves
    with nogil:
        for first in range(links.shape[0]):
            spend(&meter, 1)
            if region_of[first] or not room[first]:
                continue
            row[count, 0], row[count, 1], row[count, 2], row[count, 3] = dark[first], 0, 0, first
            count += 1
            region_of[first] = parent[count] = count
            stack[0], height = first, 1
            while height:
                spend(&meter, 4)
                height -= 1
                square = stack[height]
                moves = used[square] ^ (links[square] if dark[square] == dark[first] else 0)
                row[count - 1, 1] += room[square]
                row[count - 1, 2] += dark[square] == dark[first]
                while moves:
                    other = square + step[pop_lowest(&moves)]
                    if not region_of[other]:
                        region_of[other], stack[height] = count, other
                        height += 1
                    theirs = root(&parent[0], region_of[other])
                    if theirs != count:
                        parent[theirs] = count
                        row[count - 1, 1] += row[theirs - 1, 1]
                        row[count - 1, 2] += row[theirs - 1, 2]
        for mine in range(1, count + 1):
            spend(&meter, 1)
            if parent[mine] == mine:
                for other in range(4):
                    row[kept, other] = row[mine - 1, other]
                kept += 1
    return table[:kept]
