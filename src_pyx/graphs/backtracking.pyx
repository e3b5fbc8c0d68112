"""Listing and counting the ways to finish a tour, by backtracking over at most 64 squares.

Layout: a set of squares is one 64-bit word. A position is the `head`, the unvisited squares,
and those of them that may still be `last`. Each square's number of unvisited neighbours is held
across four words, a binary digit in each, so that a move lowers them all at once.

Invariant: an unvisited neighbour of the head with under two unvisited neighbours of its own
is `weak`: it comes next or last. So a move that leaves two weak squares behind is not tried,
and one that leaves one fixes the last square. That must keep an unvisited neighbour.

It remembers the totals of positions in a hash table, since many orders of the same squares lead
to one position. Listing skips those whose total is 0.

Cost: exponential. Listing takes squares in rising order, and so is lexicographic.
"""

cimport cython
from common.bits cimport count_bits, pop_lowest, several
from common.stopping cimport Meter, new_meter, operations, spend
from libc.stdint cimport INT64_MAX, int64_t, uint64_t, uint8_t

import numpy as np

cdef enum:
    WORTH_REMEMBERING = 10  # with fewer squares left, searching is quicker than looking up
    PATIENCE = 1 << 14  # moves that a listing tries for one more tour, before it hands some over
    A_MOVE = 5  # operations
    FIRST_TABLE_BITS = 14  # it grows with the work, so that a short try touches little memory
    MOST_TABLE_BITS = 21


cdef struct Frame:
    uint64_t unvisited
    uint64_t last  # the unvisited squares that may still end the tour
    uint64_t exits[4]
    uint64_t weak
    uint64_t untried  # moves from the head
    uint64_t total_before  # the tours counted when this position was reached
    int64_t slot  # in the table, or -1
    int head


@cython.final
cdef class Backtracker:
    """Tours of some `squares`, from any of the `first` to any of the `last`."""

    cdef uint64_t neighbours[64]  # at most 15 each
    cdef Frame frames[65]
    cdef uint64_t[:, ::1] table  # unvisited, last, head, total
    cdef int table_bits  # the table has 2**table_bits rows
    cdef int64_t work  # operations that counting has been given
    cdef int size  # squares
    cdef int depth  # the frame at which it goes on
    cdef readonly uint64_t total

    def __init__(self, neighbours, uint64_t squares, uint64_t first, uint64_t last):
        if not 0 < len(neighbours) <= 64:
            raise ValueError("a word holds 1 to 64 squares")
        cdef Frame* frame = self.frames
        cdef int square, digit
        frame.unvisited, frame.last, frame.untried = squares, last, first
        self.size = count_bits(squares)
        for square in range(len(neighbours)):
            self.neighbours[square] = <uint64_t>neighbours[square] & squares
            for digit in range(4):
                if count_bits(self.neighbours[square]) >> digit & 1:
                    frame.exits[digit] |= 1ULL << square

    def list_tours(self, uint8_t[:, ::1] tours):
        """Write the next tours' squares, a row each, and return how many. None are left after 0.

        Once it has one, it does not go on for long.
        """
        cdef Meter meter = new_meter()
        cdef int64_t k, found = 0
        self.make_room()
        with nogil:
            while found < tours.shape[0] and self.run(True, PATIENCE if found else INT64_MAX,
                                                      &meter):
                for k in range(self.size):
                    tours[found, k] = self.frames[k + 1].head
                found += 1
        self.work += operations(&meter)
        return found

    cdef int make_room(self) except -1:
        cdef int most_bits = min(max(self.size // 2 - 4, 4), MOST_TABLE_BITS)
        if self.table_bits < most_bits and self.work >= <int64_t>self.table_bits << self.table_bits:
            self.table_bits = min(max(self.table_bits + 3, FIRST_TABLE_BITS), most_bits)
            self.table = np.zeros((1 << self.table_bits, 4), np.uint64)
        return 0

    def count(self, int64_t budget):
        """Add to `total` for so many operations. Returns how many it took: if fewer, it is done."""
        cdef Meter meter = new_meter()
        self.make_room()
        self.work += budget
        with nogil:
            self.run(False, budget // A_MOVE + 1, &meter)
        return operations(&meter)

    cdef bint run(self, bint listing, int64_t tries, Meter* meter) except -1 nogil:
        cdef Frame* frame = &self.frames[self.depth]
        cdef uint64_t square, unvisited, last, behind, moves, weak, borrow, roomy
        cdef int64_t slot
        cdef Frame* onward
        cdef int head, digit, remembered_depth = self.size - WORTH_REMEMBERING
        while True:
            if frame.untried == 0:
                if frame == self.frames:
                    self.depth = 0
                    return False
                if frame.slot >= 0:
                    self.table[frame.slot, 0] = frame.unvisited
                    self.table[frame.slot, 1] = frame.last
                    self.table[frame.slot, 2] = frame.head
                    self.table[frame.slot, 3] = self.total - frame.total_before
                frame -= 1
                continue
            if tries == 0:
                self.depth = frame - self.frames
                return False
            tries -= 1
            spend(meter, A_MOVE)
            head = pop_lowest(&frame.untried)
            square = 1ULL << head
            unvisited = frame.unvisited ^ square
            if unvisited == 0:
                self.total += (frame.last & square) != 0
                if listing and frame.last & square:
                    frame[1].head = head
                    self.depth = frame - self.frames
                    return True
                continue
            behind = frame.weak & ~square
            last = frame.last & (behind if behind else unvisited)
            if last == 0 or several(behind):
                continue

            onward, borrow = frame + 1, self.neighbours[head]
            for digit in range(4):
                onward.exits[digit] = frame.exits[digit] ^ borrow
                borrow &= onward.exits[digit]
            roomy = onward.exits[1] | onward.exits[2] | onward.exits[3]
            moves = self.neighbours[head] & unvisited
            weak = moves & ~roomy
            if several(unvisited) and not last & (roomy | onward.exits[0]):
                continue
            if weak & ~last:
                moves = 0 if several(weak & ~last) else weak & ~last
            if moves == 0:
                continue

            slot = -1
            if several(moves) and frame - self.frames < remembered_depth:
                slot = ((unvisited * 67 + last * 3 + head) * 0x9E3779B97F4A7C15ULL
                        >> (64 - self.table_bits))
                if ((self.table[slot, 0] == unvisited) & (self.table[slot, 1] == last)
                        & (self.table[slot, 2] == <uint64_t>head)
                        and not (listing and self.table[slot, 3])):
                    self.total += self.table[slot, 3]
                    continue
            frame = onward
            frame.unvisited, frame.last, frame.weak, frame.untried = unvisited, last, weak, moves
            frame.total_before, frame.slot, frame.head = self.total, slot, head
