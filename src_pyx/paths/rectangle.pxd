# The knight's distance on an empty board, in closed form.
#
# It is the distance on a board with no edges, but for the few pairs in `on_rectangle`, where an
# edge cuts every shortest path. A board of 0 rows stands for one with no edges.

from libc.stdint cimport int64_t
from paths.bounds cimport NO_PATH, gap, knight_bound


cdef inline bint is_corner(int64_t rows, int64_t cols, int64_t row, int64_t col) noexcept nogil:
    return (row == 0 or row == rows - 1) and (col == 0 or col == cols - 1)


cdef inline int64_t on_rectangle(int64_t rows, int64_t cols, int64_t r0, int64_t c0, int64_t r1,
                                 int64_t c1) noexcept nogil:
    if rows > cols:
        rows, cols, r0, c0, r1, c1 = cols, rows, c0, r0, c1, r1
    cdef int64_t x = gap(r0, r1), y = gap(c0, c1)
    if x == 0 and y == 0:
        return 0
    if rows == 1:
        return NO_PATH
    if rows == 2:  # every move goes two columns, and changes row
        return y // 2 if y % 2 == 0 and y // 2 % 2 == x else NO_PATH
    if rows == 3 and cols == 3:
        if (r0 == 1 and c0 == 1) or (r1 == 1 and c1 == 1):
            return NO_PATH
        if c0 == 1 and c1 == 1:
            return 4
    if rows == 3 and r0 == 1 and r1 == 1:
        if y == 2:
            return 4
        if cols == 4 and y == 1 and c0 + c1 == 3:
            return 5
    if x == 1 and y == 1 and (is_corner(rows, cols, r0, c0) or is_corner(rows, cols, r1, c1)):
        return 4
    if x + y == 3 and x * y == 0:
        if is_corner(rows, cols, r0, c0) and is_corner(rows, cols, r1, c1):
            return 5
    return knight_bound(x, y)


cdef inline int64_t between(int64_t rows, int64_t cols, int64_t r0, int64_t c0, int64_t r1,
                            int64_t c1) noexcept nogil:
    cdef int64_t x = gap(r0, r1), y = gap(c0, c1)
    if rows == 0 or (x + y > 3 and rows > 2 and cols > 2):
        return knight_bound(x, y)
    return on_rectangle(rows, cols, r0, c0, r1, c1)
