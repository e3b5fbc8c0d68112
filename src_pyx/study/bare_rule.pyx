"""Warnsdorff's rule (1823) with nothing added: step to the neighbour with the fewest exits.

Plain backtracking is the same walk, with moves that are ranked by their order alone.

Layout: a padded array holds each square's exits in a byte, plus TAKEN where it is visited or
blocked. A move's *rank* is its square's exits, then its tie-break, then its place in the order.
Any other board has no margin, but a table of where each move leads, and one blocked square for
"off".

Invariant: a square's exits are the moves from it to unvisited squares. So after a step back every
rank is as it was, and the next best move is the least rank above the one just tried.

Cost: constant time a step.
"""

cimport cython
from common.bits cimport scramble
from common.stacks cimport Stack, reserve
from common.stopping cimport Meter, copy_bytes, new_meter, spend
from cpython.ref cimport PyObject
from libc.stdint cimport INT64_MAX, INT64_MIN, int32_t, int64_t, uint32_t, uint64_t, uint8_t

import numpy as np

cdef enum:
    TAKEN = 128
    MOST_MOVES = 64

cdef enum Ties:
    FIRST
    POHL
    RANDOM
    VALUES
    PLAIN  # for which not even the exits count

TIES = {"plain": PLAIN, "first": FIRST, "pohl": POHL, "random": RANDOM, "values": VALUES}


cdef struct Rank:
    int exits
    int64_t tie
    int move


cdef inline bint is_before(Rank one, Rank other) noexcept nogil:
    if one.exits != other.exits:
        return one.exits < other.exits
    return one.tie < other.tie or (one.tie == other.tie and one.move < other.move)


cdef inline uint64_t draw(uint64_t seed, uint64_t number) noexcept nogil:
    return scramble(seed + (number + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline int note(Stack* trace, int64_t most, int64_t step, PyObject* arrays) except -1 nogil:
    if trace.size < most:
        reserve(trace, 1, sizeof(int64_t), arrays)
        (<int64_t*>trace.items)[trace.size] = step
        trace.size += 1
    return 0


@cython.final
cdef class Walker:
    """The workspace of one thread. Squares are places in the padded arrays."""

    cdef const uint8_t[::1] free
    cdef const int64_t[::1] values  # that break ties
    cdef const int32_t[:, ::1] table  # by square and step; None on a flat board
    cdef uint8_t[::1] untouched  # the exits before any step
    cdef uint8_t[::1] exits
    cdef int64_t step[MOST_MOVES]  # in the order that breaks the last ties
    cdef int64_t leg[MOST_MOVES]  # to the square that a move needs free: its own, but for the horse
    cdef int moves
    cdef bint lame
    cdef Ties ties
    cdef int64_t size  # free squares
    cdef uint64_t seed  # of the walk in hand
    cdef readonly int64_t steps_back
    cdef Meter meter

    def __init__(self, free, int64_t size, const int64_t[:, ::1] order, Ties ties, values, table):
        # An order has a row for each move: its step, or its column of `table`; and its leg.
        self.table = table
        self.free, self.size, self.ties, self.values = free, size, ties, values
        self.meter = new_meter()
        self.untouched, self.exits = np.zeros((2, len(free)), np.uint8)
        self.set_order(order)
        cdef int64_t square
        with nogil:
            for square in range(self.free.shape[0]):
                spend(&self.meter, 2)
                if self.free[square]:
                    self.count_in(&self.untouched[0], square, 1)
                else:
                    self.untouched[square] += TAKEN

    def walk(self, int64_t start, uint64_t seed, bint backtrack, int64_t traced, bint stops):
        """The squares, and the exits that each had; or none, if backtracking finds no tour.

        It also returns its first `traced` steps, each a square, or for a step back its complement.
        If it `stops`, it does so once it has traced that many.
        """
        cdef list arrays = []
        cdef PyObject* held = <PyObject*>arrays
        cdef Stack trace = Stack(NULL, 0, 0, 0)
        reserve(&trace, 1, sizeof(int64_t), held)
        squares, had = np.empty(self.size, np.int64), np.empty(self.size, np.uint8)
        cdef int64_t[::1] square = squares
        cdef uint8_t[::1] exits = had
        cdef uint8_t[::1] made = np.empty(self.size, np.uint8)  # the move from each
        cdef int64_t length = 1
        cdef int move, tried = -1
        with nogil:
            self.begin(draw(seed, 0))
            square[0], exits[0] = start, self.exits[start]
            self.visit(start, 1)
            note(&trace, traced, start, held)
            while 0 < length < self.size and not (stops and trace.size == traced):
                spend(&self.meter, self.moves)
                if self.ties == PLAIN:
                    move = self.next_move(square[length - 1], tried)
                else:
                    move = self.best_move(square[length - 1], length, tried,
                                          backtrack and length < self.size - 1)
                if move >= 0:
                    made[length - 1], square[length] = move, self.to(square[length - 1], move)
                    exits[length] = self.exits[square[length]]
                    self.visit(square[length], 1)
                    note(&trace, traced, square[length], held)
                    length, tried = length + 1, -1
                elif backtrack:
                    length, self.steps_back = length - 1, self.steps_back + 1
                    self.visit(square[length], -1)
                    note(&trace, traced, ~square[length], held)
                    tried = made[max(length - 1, 0)]
                else:
                    break
        return squares[:length], had[:length], np.frombuffer(arrays[0], np.int64, trace.size)

    def lengths(self, const int64_t[:, :, ::1] orders, const int64_t[::1] starts, uint64_t seed,
                int64_t first, int64_t[::1] found):
        """Of some of the walks that pair each order with each start, from the `first` on."""
        cdef int64_t i, walk
        with nogil:
            for i in range(found.shape[0]):
                walk = first + i
                if i == 0 or walk % starts.shape[0] == 0:
                    self.set_order(orders[walk // starts.shape[0]])
                self.begin(draw(seed, walk))
                if self.ties == FIRST and self.moves == 8 and not self.lame and self.table is None:
                    found[i] = self.length_by_order(starts[walk % starts.shape[0]])
                else:
                    found[i] = self.length(starts[walk % starts.shape[0]])

    cdef int set_order(self, const int64_t[:, ::1] order) except -1 nogil:
        cdef int k
        self.moves = min(order.shape[0], MOST_MOVES)
        for k in range(self.moves):
            self.step[k], self.leg[k] = order[k, 0], order[k, 1]
            self.lame |= self.leg[k] != 0
        return 0

    cdef int begin(self, uint64_t seed) except -1 nogil:
        self.seed, self.steps_back = seed, 0
        return copy_bytes(&self.exits[0], &self.untouched[0], self.exits.shape[0], &self.meter)

    cdef inline int64_t to(self, int64_t square, int k) noexcept nogil:
        return square + self.step[k] if self.table is None else self.table[square, self.step[k]]

    cdef inline void count_in(self, uint8_t* exits, int64_t square, int change) noexcept nogil:
        """Change the exits of each square that has a move to this one."""
        cdef int64_t other
        cdef int k
        for k in range(self.moves):
            other = square - self.step[k] if self.table is None else self.to(square, k)
            exits[other] += change if not self.lame or self.free[other + self.leg[k]] else 0

    cdef inline void visit(self, int64_t square, int times) noexcept nogil:
        self.exits[square] ^= TAKEN
        self.count_in(&self.exits[0], square, -times)

    cdef inline int exits_after(self, int64_t square, int k) noexcept nogil:
        """TAKEN or more, if the move cannot be made."""
        cdef int64_t other = self.to(square, k)
        cdef bint is_clear = self.free[square + self.leg[k] if self.lame else other]
        return self.exits[other] if is_clear else TAKEN

    cdef inline Rank rank(self, int64_t head, int64_t length, int k) noexcept nogil:
        cdef Rank rank = Rank(self.exits_after(head, k), 0, k)
        cdef int onward, exits
        if self.ties == VALUES:
            rank.tie = self.values[self.to(head, k)]
        elif self.ties == RANDOM:
            rank.tie = draw(self.seed, MOST_MOVES * length + k) >> 1
        elif self.ties == POHL:
            for onward in range(self.moves):
                exits = self.exits_after(self.to(head, k), onward)
                rank.tie += exits if exits < TAKEN else 0
        return rank

    cdef inline int next_move(self, int64_t head, int tried) noexcept nogil:
        cdef int k
        for k in range(tried + 1, self.moves):
            if self.exits_after(head, k) < TAKEN:
                return k
        return -1

    cdef int best_move(self, int64_t head, int64_t length, int tried,
                       bint needs_exit) noexcept nogil:
        """The one that ranks next after `tried`, unless that is -1; or -1 if there is none."""
        cdef Rank rank, best = Rank(TAKEN - 1, INT64_MAX, -1), floor = Rank(-1, INT64_MIN, -1)
        cdef int k
        if tried >= 0:
            floor = self.rank(head, length, tried)
        for k in range(self.moves):
            if max(<int>needs_exit, floor.exits) <= self.exits_after(head, k) <= best.exits:
                rank = self.rank(head, length, k)
                if is_before(floor, rank) and is_before(rank, best):
                    best = rank
        return best.move

    cdef int64_t length(self, int64_t head) except -1 nogil:
        cdef int64_t length = 0
        cdef int move = 0
        while move >= 0:
            spend(&self.meter, self.moves)
            self.visit(head, 1)
            length += 1
            move = self.best_move(head, length, -1, False)
            head = self.to(head, move) if move >= 0 else head
        return length

    cdef int64_t length_by_order(self, int64_t start) except -1 nogil:
        """A walk with eight moves and no tie-break. A rank then fits in a word, and the least
        is found with no branch.
        """
        cdef uint8_t* head = &self.exits[start]
        cdef int64_t step[8]
        cdef int64_t length = 1
        cdef uint32_t exits, best
        cdef int k
        for k in range(8):
            step[k] = self.step[k]
        while True:
            if length % 32 == 1:
                spend(&self.meter, 64)
            head[0] |= TAKEN
            best = TAKEN << 3
            for k in range(8):
                exits = head[step[k]]
                head[step[k]] = exits - 1
                best = min(best, <uint32_t>(exits << 3 | k))
            if best == TAKEN << 3:
                return length
            head, length = head + step[best & 7], length + 1
