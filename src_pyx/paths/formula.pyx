"""The knight's distances and paths on an empty board, from the formula in rectangle.pxd.

Cost: constant time a pair, and a path in proportion to its length. No storage.
"""

from common.arrays cimport address_of
from common.stopping cimport Meter, new_meter, spend
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport INT32_MAX, INT64_MAX, int32_t, int64_t, uint64_t
from paths.bounds cimport NO_PATH, gap, knight_bound
from paths.rectangle cimport between

import numpy as np


def distance(int64_t rows, int64_t cols, int64_t r0, int64_t c0, int64_t r1, int64_t c1):
    """The number of moves, or NO_PATH."""
    return between(rows, cols, r0, c0, r1, c1)


cdef inline int64_t small(number) except? -1:
    """A plain integer from 0 that fits a board's side; or else a negative one."""
    cdef int overflow
    cdef int64_t value = PyLong_AsLongLongAndOverflow(number,
                                                      &overflow) if type(number) is int else -1
    return value if value <= INT32_MAX else -1


cdef bint read_square(square, int64_t side, int64_t* at) except -1:
    """True for a tuple of integers, or a name such as "e2", that is on the board."""
    cdef int64_t file, rank
    at[0] = at[1] = -1
    if type(square) is tuple and len(square) == 2:
        at[0], at[1] = small(square[0]), small(square[1])
    elif type(square) is str and len(square) == 2:
        file, rank = ord((<str>square)[0]) - ord("a"), ord((<str>square)[1]) - ord("0")
        if 0 <= file < 26 and 0 < rank < 10:
            at[0], at[1] = side - rank, file
    return 0 <= at[0] < side and 0 <= at[1] < side


def at_once(side, start, goal, int64_t most_moves):
    """The distance; or if `most_moves` is not 0, a path of no more; or None.

    It takes only the commonest arguments, a board's side and two squares, which Python would take
    longer to check than to answer.
    """
    cdef int64_t[4] ends
    cdef int64_t n = small(side), moves = NO_PATH
    if read_square(start, n, ends) and read_square(goal, n, ends + 2):
        moves = between(n, n, ends[0], ends[1], ends[2], ends[3])
    if moves == NO_PATH or 0 < most_moves < moves:
        return None
    return path(n, n, ends[0], ends[1], ends[2], ends[3]) if most_moves else moves


cdef inline int64_t measure_far(const int64_t* starts, const int64_t* goals, int64_t start_step,
                                int64_t goal_step, int64_t* moves, int64_t count,
                                uint64_t side) noexcept nogil:
    """The common case, in a loop that fits in registers: pairs that are over 4 squares apart,
    with all coordinates below `side`. Returns how many it did before meeting another kind.
    """
    cdef int64_t i, x, y
    for i in range(count):
        if <uint64_t>starts[0] >= side or <uint64_t>starts[1] >= side:
            return i
        if <uint64_t>goals[0] >= side or <uint64_t>goals[1] >= side:
            return i
        x, y = gap(starts[0], goals[0]), gap(starts[1], goals[1])
        if <uint64_t>(x + y) <= 4:
            return i
        moves[i] = knight_bound(x, y)
        starts += start_step
        goals += goal_step
    return count


def measure(int64_t rows, int64_t cols, const int64_t[:, :] starts, const int64_t[:, :] goals,
            int64_t[::1] moves):
    """Write the distances of a bounded batch. Raises IndexError if a square is past an edge.

    Checking here spares a pass over the squares, which would take as long as the formula does.
    """
    cdef uint64_t last_row = rows - 1, last_col = cols - 1  # with no edges, the largest values
    cdef int64_t side = min(rows, cols) if rows else INT64_MAX
    cdef bint quick = side > 2 and starts.strides[1] == 8 and goals.strides[1] == 8
    cdef int64_t i = 0, count = moves.shape[0]
    with nogil:
        while i < count:
            if (max(<uint64_t>starts[i, 0], <uint64_t>goals[i, 0]) > last_row
                    or max(<uint64_t>starts[i, 1], <uint64_t>goals[i, 1]) > last_col):
                raise IndexError(i)
            moves[i] = between(rows, cols, starts[i, 0], starts[i, 1], goals[i, 0], goals[i, 1])
            i += 1
            if quick and i < count:
                i += measure_far(&starts[i, 0], &goals[i, 0], starts.strides[0] // 8,
                                 goals.strides[0] // 8, &moves[i], count - i, side)


def distance_map(int64_t rows, int64_t cols, int64_t row, int64_t col):
    """The distance of every square from (row, col)."""
    distances = np.empty((rows, cols), np.int32)
    cdef int32_t[:, ::1] cells = distances
    cdef Meter meter = new_meter()
    cdef int64_t r, c
    with nogil:
        for r in range(rows):
            for c in range(cols):
                spend(&meter, 1)
                cells[r, c] = between(rows, cols, row, col, r, c)
    return distances


cpdef path(int64_t rows, int64_t cols, int64_t row, int64_t col, int64_t r1, int64_t c1):
    """The squares of a shortest path, where there is one: each move lowers the distance."""
    cdef int64_t moves = between(rows, cols, row, col, r1, c1)
    squares = np.empty((moves + 1, 2), np.int64)
    cdef int64_t* cells = <int64_t*>address_of(squares)
    cdef int64_t[8] dr = [-2, -2, -1, -1, 1, 1, 2, 2]
    cdef int64_t[8] dc = [-1, 1, -2, 2, -2, 2, -1, 1]
    cdef Meter meter = new_meter()
    cdef int64_t i, r, c, k = 0
    with nogil:
        cells[0], cells[1] = row, col
        for i in range(1, moves + 1):
            spend(&meter, 1)
            while True:  # the last move most often serves again
                r, c = row + dr[k], col + dc[k]
                if rows == 0 or (0 <= r < rows and 0 <= c < cols):
                    if between(rows, cols, r, c, r1, c1) == moves - i:
                        break
                k = (k + 1) & 7
            row, col = r, c
            cells[2 * i], cells[2 * i + 1] = row, col
    return squares
