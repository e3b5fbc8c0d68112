"""Between a tour's grid of move numbers and its list of squares, noting the first fault.

Each check returns the index of the fault, or -1. Cost: linear.
"""

from common.stopping cimport Meter, new_meter, spend
from libc.stdint cimport int32_t, int64_t
from paths.bounds cimport gap


def list_squares(const int32_t[:, ::1] grid, int32_t[:, ::1] squares):
    """Write each numbered cell into `squares`, which arrives full of -1.

    Returns the lowest number that is in two cells. Numbers past the end are passed over.
    """
    cdef Meter meter = new_meter()
    cdef int64_t row, col, number, repeated = -1
    with nogil:
        for row in range(grid.shape[0]):
            for col in range(grid.shape[1]):
                spend(&meter, 1)
                number = grid[row, col]
                if not 0 <= number < squares.shape[0]:
                    continue
                if squares[number, 0] >= 0 and (repeated < 0 or number < repeated):
                    repeated = number
                squares[number, 0], squares[number, 1] = row, col
    return repeated


def number_squares(const int32_t[:, ::1] squares, int32_t[:, ::1] grid, int32_t vacant):
    """Write each square's number into `grid`, up to the first whose cell is not `vacant`."""
    cdef Meter meter = new_meter()
    cdef int64_t number, fault = -1
    with nogil:
        for number in range(squares.shape[0]):
            spend(&meter, 1)
            if grid[squares[number, 0], squares[number, 1]] != vacant:
                fault = number
                break
            grid[squares[number, 0], squares[number, 1]] = number
    return fault


def illegal_move(const int32_t[:, ::1] squares, int64_t a, int64_t b):
    """The first square that is not an (a, b) leap from the one before it."""
    cdef Meter meter = new_meter()
    cdef int64_t number, x, y, fault = -1
    with nogil:
        for number in range(1, squares.shape[0]):
            spend(&meter, 1)
            x = gap(squares[number, 0], squares[number - 1, 0])
            y = gap(squares[number, 1], squares[number - 1, 1])
            if min(x, y) != a or max(x, y) != b:
                fault = number
                break
    return fault
