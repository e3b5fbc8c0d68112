"""Counting shortest paths, by stepping back from the goal one distance at a time.

Layout: a level is a sorted list of rows: a square's row and column, and then its number of ways to
the goal, in limbs of 56 bits, so that eight add up without a carry. Each move shifts the list and
keeps it sorted, so the next level is a merge of eight lists.

Cost: for each square on a shortest path, the length of its count.
"""

from common.stopping cimport Meter, new_meter, spend
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t
from paths.rectangle cimport between

import numpy as np

cdef enum:
    LIMB_BITS = 56


def count(start, goal, int64_t moves, shape, const int32_t[:, ::1] distances, leaps,
          const uint8_t[:, ::1] legs):
    """`distances` are from the start; None stands for the knight's on an empty board.

    `legs` are the blocked squares if the piece is the horse, and otherwise None.
    """
    cdef int64_t rows = shape[0] if shape else 0, cols = shape[1] if shape else 0
    cdef int64_t r0 = start[0], c0 = start[1], size = 1, limbs = 1, made, row, col, i, carry, top
    cdef int64_t dr[8]
    cdef int64_t dc[8]
    cdef int64_t at[8]
    cdef int k, kinds = len(leaps)
    cdef bint counts, lame = legs is not None
    cdef Meter meter = new_meter()
    cdef int64_t[::1] level = np.empty(3, np.int64), earlier = np.empty(3, np.int64)
    cdef const int64_t* source
    cdef int64_t* out
    cdef int64_t width = 3, new_width
    for k in range(kinds):
        dr[k], dc[k] = leaps[k]
    level[0], level[1], level[2] = goal[0], goal[1], 1
    while moves:
        moves -= 1
        new_width, made, top = 2 + limbs, 0, 0
        if earlier.shape[0] < (kinds * size + 1) * new_width:
            earlier = np.empty(2 * (kinds * size + 1) * new_width, np.int64)
        with nogil:
            for k in range(kinds):
                at[k] = 0
            while True:
                row = col = INT64_MAX
                for k in range(kinds):
                    if at[k] < size:
                        source = &level[at[k] * width]
                        if source[0] - dr[k] < row or (
                            source[0] - dr[k] == row and source[1] - dc[k] < col
                        ):
                            row, col = source[0] - dr[k], source[1] - dc[k]
                if row == INT64_MAX:
                    break
                spend(&meter, 8 + limbs)
                counts = (rows == 0 or (0 <= row < rows and 0 <= col < cols)) and moves == (
                    between(rows, cols, r0, c0, row, col) if distances is None
                    else distances[row, col]
                )
                out = &earlier[made * new_width]
                for i in range(new_width * counts):
                    out[i] = 0
                for k in range(kinds):
                    source = &level[min(at[k], size - 1) * width]
                    if at[k] < size and source[0] - dr[k] == row and source[1] - dc[k] == col:
                        at[k] += 1
                        if counts and not (lame and legs[row + dr[k] // 2, col + dc[k] // 2]):
                            for i in range(2, width):
                                out[i] += source[i]
                            out[0] = True
                if counts and out[0]:
                    out[0], out[1], carry = row, col, 0
                    for i in range(2, new_width):
                        carry += out[i]
                        out[i], carry = carry & ((1LL << LIMB_BITS) - 1), carry >> LIMB_BITS
                    made, top = made + 1, top | out[new_width - 1]
        level, earlier, size, width = earlier, level, made, new_width
        limbs += top >> (LIMB_BITS - 3) != 0
    digits = np.asarray(level[2:width]).astype("<i8").view(np.uint8).reshape(-1, 8)
    return int.from_bytes(digits[:, : LIMB_BITS // 8].tobytes(), "little")
