# The starts or the goals of a search, and a bound on the moves to the nearest of them.

from common.stopping cimport Meter, spend
from libc.stdint cimport INT64_MAX, int64_t
from paths.bounds cimport euclidean_bound, gap, knight_bound, leaper_bound, reach_bound

# How to search: the values of knightfast.paths.query.Strategy.
cdef enum:
    BREADTH_FIRST = 0
    TIGHTEST = 1
    EUCLIDEAN = 2
    QUICKEST = 3

cdef enum:
    FEW = 8  # squares, to each of which a bound is worked out; of more, only their box counts


cdef struct Ends:
    const int64_t* squares  # rows and columns by turns, sorted, with none repeated
    int64_t count
    int64_t low[2]  # the first row and column of the box round them
    int64_t high[2]


cdef inline void set_end(Ends* ends, int64_t row, int64_t col) noexcept nogil:
    ends.low[0] = ends.high[0] = row
    ends.low[1] = ends.high[1] = col
    ends.squares, ends.count = ends.low, 1


cdef inline int read_ends(Ends* ends, object given, Meter* meter) except -1:
    # From one square as a tuple, or from an array of them, which the caller keeps alive.
    if type(given) is tuple:
        set_end(ends, given[0], given[1])
        return 0
    cdef const int64_t[:, ::1] squares = given
    cdef int64_t i
    set_end(ends, squares[0, 0], squares[0, 1])
    ends.squares, ends.count = &squares[0, 0], squares.shape[0]
    with nogil:
        for i in range(2 * ends.count):
            spend(meter, 1)
            ends.low[i & 1] = min(ends.low[i & 1], ends.squares[i])
            ends.high[i & 1] = max(ends.high[i & 1], ends.squares[i])
    return 0


cdef inline bint has(const Ends* ends, int64_t row, int64_t col) noexcept nogil:
    cdef const int64_t* square = ends.squares
    cdef int64_t half, count = ends.count
    while count > 1:
        half = count // 2
        if square[2 * half] < row or (square[2 * half] == row and square[2 * half + 1] <= col):
            square += 2 * half
        count -= half
    return square[0] == row and square[1] == col


cdef inline int64_t gap_to_box(const Ends* ends, int axis, int64_t first,
                               int64_t last) noexcept nogil:
    # From the nearest of some rows, or of some columns.
    return max(ends.low[axis] - last, first - ends.high[axis], 0)


cdef inline int64_t estimate(int strategy, int64_t x, int64_t y, int64_t a,
                             int64_t b) noexcept nogil:
    if strategy == EUCLIDEAN:
        return euclidean_bound(x, y, a, b)
    if a == 1 and b == 2:
        return knight_bound(x, y)
    return leaper_bound(x, y, a, b)


cdef inline int64_t moves_to(const Ends* ends, int strategy, int64_t row, int64_t col, int64_t a,
                             int64_t b) noexcept nogil:
    # It is consistent, as each bound is, and 0 at every one of the squares.
    cdef int64_t i, x, y, least = INT64_MAX
    if ends.count == 1:
        return estimate(strategy, gap(row, ends.low[0]), gap(col, ends.low[1]), a, b)
    if ends.count > FEW:
        x, y = gap_to_box(ends, 0, row, row), gap_to_box(ends, 1, col, col)
        return euclidean_bound(x, y, a, b) if strategy == EUCLIDEAN else reach_bound(x, y, a, b)
    for i in range(ends.count):
        x, y = gap(row, ends.squares[2 * i]), gap(col, ends.squares[2 * i + 1])
        least = min(least, estimate(strategy, x, y, a, b))
    return least


cdef inline int64_t moves_between(const Ends* starts, const Ends* goals, int strategy, int64_t a,
                                  int64_t b, Meter* meter) except -1 nogil:
    # The least bound at any start. Capped at this, a bound is still consistent, and is the same at
    # every start, so that they can all begin together.
    cdef int64_t i, least = INT64_MAX
    for i in range(starts.count):
        spend(meter, 8)
        least = min(least, moves_to(goals, strategy, starts.squares[2 * i],
                                    starts.squares[2 * i + 1],
                                    a, b))
    return least
