"""Numbers and squares' names as ASCII, and names back. Each call takes a bounded batch.

Text is written backward, as the digits come. Cost: linear.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

import numpy as np

cdef enum:
    LONGEST_NAME = 18  # 7 letters, 10 digits and a space
    LONGEST_NUMBER = 20


cdef inline uint8_t* put_number(uint8_t* at, int64_t number, const uint8_t* pairs) noexcept nogil:
    """`pairs` is the text of 00 to 99."""
    cdef uint64_t rest = -<uint64_t>number if number < 0 else <uint64_t>number
    while rest >= 100:
        at -= 2
        memcpy(at, pairs + 2 * (rest % 100), 2)
        rest //= 100
    memcpy(at - 2, pairs + 2 * rest, 2)
    at -= 1 + (rest >= 10)
    (at - 1)[0] = ord("-")
    return at - (number < 0)


def rows(const int64_t[:, :] cells, int64_t width, bytes between, bytes end, star):
    """Each row's cells, flush right in `width`, with `*` for the number `star`, if not None."""
    cdef const uint8_t* gaps[2]
    cdef int64_t[2] sizes = [len(between), len(end)]
    cdef int64_t each = max(width, LONGEST_NUMBER) + max(sizes[0], sizes[1])
    cdef uint8_t[::1] out = np.empty(2 + each * cells.shape[0] * cells.shape[1], np.uint8)
    cdef uint8_t* at = &out[0] + out.shape[0]
    cdef uint8_t* first
    cdef uint8_t pairs[200]
    cdef int64_t row, col, i, starred = star or 0
    cdef bint is_last, has_star = star is not None
    gaps[0], gaps[1] = between, end
    with nogil:
        for i in range(100):
            pairs[2 * i], pairs[2 * i + 1] = ord("0") + i // 10, ord("0") + i % 10
        for row in range(cells.shape[0] - 1, -1, -1):
            for col in range(cells.shape[1] - 1, -1, -1):
                is_last = col == cells.shape[1] - 1
                i = sizes[is_last]
                while i:
                    at, i = at - 1, i - 1
                    at[0] = gaps[is_last][i]
                first = at - width
                if has_star and cells[row, col] == starred:
                    at -= 1
                    at[0] = ord("*")
                else:
                    at = put_number(at, cells[row, col], pairs)
                while at > first:
                    at -= 1
                    at[0] = ord(" ")
    return (<char*>at)[:&out[0] + out.shape[0] - at].decode("ascii")


def names(const int64_t[:, :] squares, int64_t rows):
    """The algebraic names of squares on the board, with spaces between."""
    text = bytearray(LONGEST_NAME * squares.shape[0])
    cdef uint8_t[::1] out = text
    cdef int64_t i, at = out.shape[0]
    cdef uint32_t rank, file
    with nogil:
        for i in range(squares.shape[0] - 1, -1, -1):
            rank, file = rows - squares[i, 0], squares[i, 1] + 1
            while rank:
                at -= 1
                out[at] = ord("0") + rank % 10
                rank //= 10
            while file:
                at -= 1
                out[at] = ord("a") + (file - 1) % 26
                file = (file - 1) // 26
            at -= 1
            out[at] = ord(" ")
    return text[at + 1:].decode()


def squares(const uint8_t[::1] text, int64_t rows):
    """The inverse of `names`, for lower case and any spaces. It checks nothing."""
    found = np.zeros((text.shape[0] // 2 + 1, 2), np.uint64)
    cdef uint64_t[:, ::1] out = found
    cdef int64_t i, count = 0
    cdef uint64_t rank = 0, file = 0
    with nogil:
        for i in range(text.shape[0]):
            if text[i] >= ord("a"):
                file = 26 * file + text[i] - ord("a") + 1
            elif text[i] >= ord("0") and file:
                rank = 10 * rank + text[i] - ord("0")
                if i + 1 == text.shape[0] or not ord("0") <= text[i + 1] <= ord("9"):
                    out[count, 0], out[count, 1] = rows - rank, file - 1
                    count, rank, file = count + 1, 0, 0
    return found[:count].astype(np.int64)
