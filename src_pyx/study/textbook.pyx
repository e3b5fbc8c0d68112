"""A* as Hart, Nilsson and Raphael (1968) give it, with any estimate, and a weight (Pohl 1970).

It also finds a path between two squares of a board that is not flat.

Layout: a square's index is row * cols + col. It has the fewest moves found to it so far, and the
move that came to it. The open list is a priority queue that may hold stale entries.

Invariant: a square has a live entry just while it is open. Since an estimate may be too high, or
inconsistent, a square that has been expanded is opened again if it is reached in fewer moves.

Cost: about constant time an expansion, and 5 bytes a square.
"""

from common.calendar_queue cimport DAYS, Calendar, Entry, dequeue, enqueue
from common.leaps cimport Leaps, leap, read_leaps, shorter_way
from common.stacks cimport Stack, reserve
from common.stopping cimport Meter, new_meter, spend
from cpython.ref cimport PyObject
from libc.math cimport sqrt
from libc.stdint cimport UINT32_MAX, int64_t, uint32_t, uint64_t, uint8_t
from paths.bounds cimport knight_bound, leaper_bound, reach_bound

import numpy as np

cdef enum:
    DAYS_A_MOVE = 64

cdef enum Heuristic:
    ZERO
    EUCLIDEAN
    TIGHTEST
    REACH  # for a board that is not flat
    GIVEN

HEURISTICS = {"zero": ZERO, "euclidean": EUCLIDEAN, "auto": TIGHTEST, "reach": REACH,
              "given": GIVEN}


cdef inline double estimate(Heuristic heuristic, int64_t x, int64_t y, int64_t a, int64_t b,
                            double longest) noexcept nogil:
    if heuristic == EUCLIDEAN:  # one root of one quotient, so a whole number of moves is exact
        return sqrt(<double>(x * x + y * y) / longest)
    if heuristic == TIGHTEST:
        return knight_bound(x, y) if a == 1 and b == 2 else leaper_bound(x, y, a, b)
    return reach_bound(x, y, a, b) if heuristic == REACH else 0


def estimates(layout, span, goal, Heuristic heuristic):
    """For each square, what `search` takes it to be."""
    cdef Leaps leaps
    read_leaps(&leaps, layout)
    found = np.empty(layout[0])
    cdef double[:, ::1] cells = found
    cdef int64_t a = span[0], b = span[1], goal_row = goal[0], goal_col = goal[1], row, col
    cdef double longest = span[2]
    cdef Meter meter = new_meter()
    with nogil:
        for row in range(leaps.rows):
            for col in range(leaps.cols):
                spend(&meter, 4)
                cells[row, col] = estimate(
                    heuristic, shorter_way(row, goal_row, leaps.row_turn),
                    shorter_way(col, goal_col, leaps.col_turn), a, b, longest
                )
    return found


def search(layout, const uint8_t[:, ::1] blocked, bint lame, span, start, goal,
           Heuristic heuristic, const double[:, ::1] given, double weight):
    """The indices of the squares expanded; and of the path's, from the goal back, if there is one.

    `span` is a leap (a, b) that outreaches every move, and the square of the longest one's length.
    `blocked` may be None, and so may `given` unless the heuristic is GIVEN.
    """
    cdef Leaps leaps
    read_leaps(&leaps, layout)
    cdef int64_t rows = leaps.rows, cols = leaps.cols, a = span[0], b = span[1], row, col, r, c
    cdef int64_t goal_row = goal[0], goal_col = goal[1], first = start[0] * cols + start[1], child
    cdef double longest = span[2]
    cdef int k
    cdef uint32_t[::1] lengths = np.zeros(rows * cols, np.uint32)  # in squares; 0 if unreached
    cdef uint8_t[::1] came_by = np.zeros(rows * cols, np.uint8)
    cdef int64_t[::1] ring = np.zeros(DAYS * sizeof(Stack) // 8, np.int64)
    cdef list arrays = []
    cdef Stack none = Stack(NULL, 0, 0, 0), listed = none
    cdef Calendar queue = Calendar(<Stack*>&ring[0], none, 0, 0, DAYS_A_MOVE, <PyObject*>arrays)
    cdef Meter meter = new_meter()
    cdef Entry entry
    cdef int64_t square = first, length, expanded
    cdef double left
    with nogil:
        lengths[first] = 1
        enqueue(&queue, 0, <uint64_t>(UINT32_MAX - 1) << 32 | first, first)
        while dequeue(&queue, &entry):
            spend(&meter, 4 + 4 * leaps.count)
            square, length = entry.square, UINT32_MAX - (entry.rank >> 32)
            if length != lengths[square]:
                continue
            note(&listed, square, queue.arrays)
            row, col = square // cols, square % cols
            if row == goal_row and col == goal_col:
                break
            for k in range(leaps.count):
                child = leap(&leaps, row, col, k, 1)
                if child < 0 or 0 < lengths[child] <= length + 1:
                    continue
                r, c = <uint32_t>child // <uint32_t>cols, <uint32_t>child % <uint32_t>cols
                if blocked is not None and (blocked[r, c] or (
                    lame and blocked[row + leaps.dr[k] // 2, col + leaps.dc[k] // 2]
                )):
                    continue
                lengths[child], came_by[child] = length + 1, k
                left = given[r, c] if heuristic == GIVEN else estimate(
                    heuristic, shorter_way(r, goal_row, leaps.row_turn),
                    shorter_way(c, goal_col, leaps.col_turn), a, b, longest
                )
                enqueue(&queue, length + weight * left,
                        <uint64_t>(UINT32_MAX - length - 1) << 32 | child, child)
        expanded = listed.size
        if lengths[goal_row * cols + goal_col]:
            note(&listed, square, queue.arrays)
            while square != first:
                spend(&meter, 2)
                square = leap(&leaps, square // cols, square % cols, came_by[square], -1)
                note(&listed, square, queue.arrays)
    found = np.frombuffer(arrays[listed.held_at], np.int64, listed.size)
    return found[:expanded], found[expanded:]


cdef inline int note(Stack* listed, int64_t square, PyObject* arrays) except -1 nogil:
    reserve(listed, 1, sizeof(int64_t), arrays)
    (<int64_t*>listed.items)[listed.size] = square
    listed.size += 1
    return 0
