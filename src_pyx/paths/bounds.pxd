# Lower bounds on the moves between two squares that are x rows and y columns apart (x, y >= 0).
# Each is consistent: one move changes it by at most 1.

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint64_t

# What a search returns in place of a number of moves.
cdef enum:
    NO_PATH = -1
    UNDECIDED = -2


cdef inline int64_t gap(int64_t a, int64_t b) noexcept nogil:
    return max(a - b, b - a)


cdef inline int64_t knight_bound(int64_t x, int64_t y) noexcept nogil:
    # Exact on a board with no edges. A move gains at most 2 on one axis and 3 on both, and
    # changes colour.
    cdef uint64_t both = x + y
    cdef uint64_t moves = max(<uint64_t>(max(x, y) + 1) >> 1, (both + 2) // 3)
    if both <= 4 and (both == 1 or (x == 2 and y == 2)):
        return 3 if both == 1 else 4
    return moves + ((moves + both) & 1)


cdef inline int64_t reach_bound(int64_t x, int64_t y, int64_t a, int64_t b) noexcept nogil:
    # From how far the (a, b) leaper goes, a <= b. It never falls as x or y rises.
    return max((max(x, y) + b - 1) // b, (x + y + a + b - 1) // (a + b))


cdef inline int64_t leaper_bound(int64_t x, int64_t y, int64_t a, int64_t b) noexcept nogil:
    # That, and its colours.
    cdef int64_t moves = reach_bound(x, y, a, b)
    return moves + ((moves + x + y) & (a + b) & 1)


cdef inline int64_t euclidean_bound(int64_t x, int64_t y, int64_t a, int64_t b) noexcept nogil:
    # The straight line over the length of a move, rounded up, since moves are whole. Integers
    # settle the rounding, so that every platform agrees.
    cdef uint64_t line = x * x + y * y, move = a * a + b * b
    cdef uint64_t moves = <uint64_t>sqrt(<double>line / <double>move)
    return moves + (moves * moves * move < line)
