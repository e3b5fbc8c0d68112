# The moves of any board, which may wrap, and whose piece may have several leaps.
#
# A square's index is row * cols + col. No two moves lead to one square, none leads home, and each
# is shorter than the side that it crosses, so one turn round the board is enough.

from libc.stdint cimport int64_t

cdef enum:
    MOST_MOVES = 64


cdef struct Leaps:
    int64_t rows, cols
    int64_t row_turn, col_turn  # the side, if it wraps; or 0
    int count
    int64_t dr[MOST_MOVES]
    int64_t dc[MOST_MOVES]
    int64_t step[MOST_MOVES]  # in the index, where the move meets no edge
    int64_t leg[MOST_MOVES]  # the step to the square that can stop the horse
    int64_t down, across  # the longest move each way


cdef inline int read_leaps(Leaps* leaps, layout) except -1:
    # `layout` is the shape, whether each axis wraps, and the moves.
    (leaps.rows, leaps.cols), wraps, moves = layout
    leaps.row_turn, leaps.col_turn = leaps.rows * wraps[0], leaps.cols * wraps[1]
    leaps.count = min(len(moves), MOST_MOVES)
    cdef int k
    leaps.down = leaps.across = 0
    for k in range(leaps.count):
        leaps.dr[k], leaps.dc[k] = moves[k]
        leaps.step[k] = leaps.dr[k] * leaps.cols + leaps.dc[k]
        leaps.leg[k] = leaps.dr[k] // 2 * leaps.cols + leaps.dc[k] // 2  # C rounds toward 0
        leaps.down = max(leaps.down, leaps.dr[k])
        leaps.across = max(leaps.across, leaps.dc[k])
    return 0


cdef inline bint is_inside(const Leaps* leaps, int64_t row, int64_t col) noexcept nogil:
    # Whether no move from there meets an edge.
    return (leaps.down <= row < leaps.rows - leaps.down
            and leaps.across <= col < leaps.cols - leaps.across)


cdef inline int64_t leap(const Leaps* leaps, int64_t row, int64_t col, int k,
                         int sign) noexcept nogil:
    # Where move k leads, or with a sign of -1 where it came from; or -1, if that is off the board.
    row += sign * leaps.dr[k]
    col += sign * leaps.dc[k]
    row += leaps.row_turn * ((row < 0) - (row >= leaps.rows))
    col += leaps.col_turn * ((col < 0) - (col >= leaps.cols))
    return row * leaps.cols + col if 0 <= row < leaps.rows and 0 <= col < leaps.cols else -1


cdef inline int64_t shorter_way(int64_t one, int64_t other, int64_t turn) noexcept nogil:
    cdef int64_t gap = max(one - other, other - one)
    return min(gap, turn - gap) if turn else gap
