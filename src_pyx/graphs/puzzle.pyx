"""A small puzzle with many clues, solved as by hand: note where each number can go, and cross out.

Layout: a word for each number, with a bit for each square that it may be on. A guess copies them
all.

Invariant, after `cross_out`: each such square is one move from some square of the numbers before
and after it. Where a number has one square, or a square one number, they have only each other.

Cost: microseconds where a third of the numbers are given, and exponential at worst.
"""

from common.arrays cimport address_of
from common.bits cimport count_bits, lowest_bit, pop_lowest, several
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint64_t
from libc.string cimport memcpy

import numpy as np

cdef enum:
    WORD = 64


cdef struct Puzzle:
    uint64_t neighbours[WORD]
    uint64_t asked[WORD]  # the last squares that `around` saw for each number, and what it found
    uint64_t answer[WORD]
    int size
    bint closed
    int64_t budget  # operations left


cdef inline uint64_t around(Puzzle* puzzle, const uint64_t* places, int k) noexcept nogil:
    """The squares that are a move from one of number k's."""
    cdef uint64_t squares = places[k], found = 0
    if squares != puzzle.asked[k]:
        while squares:
            puzzle.budget -= 1
            found |= puzzle.neighbours[pop_lowest(&squares)]
        puzzle.asked[k], puzzle.answer[k] = places[k], found
    return puzzle.answer[k]


cdef int hardest(Puzzle* puzzle, const uint64_t* places, uint64_t* square) noexcept nogil:
    """A number and a square to guess, where there is least choice of either; -1 if none is left."""
    cdef uint64_t over[4]  # the squares that have more than so many numbers
    cdef int k, times, number = -1, fewest = WORD + 1
    over[0] = over[1] = over[2] = over[3] = 0
    for k in range(puzzle.size):
        for times in range(3, 0, -1):
            over[times] |= over[times - 1] & places[k]
        over[0] |= places[k]
        if 1 < count_bits(places[k]) < fewest:
            number, fewest = k, count_bits(places[k])
    square[0] = places[max(number, 0)] & -places[max(number, 0)]
    for times in range(2, min(fewest + 1, 4)):
        for k in range(puzzle.size):
            if places[k] & over[times - 1] & ~over[times]:
                square[0] = 1ULL << lowest_bit(places[k] & over[times - 1] & ~over[times])
                return k
    return number


cdef bint cross_out(Puzzle* puzzle, uint64_t* places) noexcept nogil:
    """False if a number or a square is left with nothing."""
    cdef int k, last = puzzle.size - 1
    cdef uint64_t taken, once, twice, total = 0, before = 1
    while total != before:  # bits are only ever cleared, so the sum of their counts shows a change
        puzzle.budget -= 2 * puzzle.size
        before, total, taken, once, twice = total, 0, 0, 0, 0
        for k in range(not puzzle.closed, last + 1):
            places[k] &= around(puzzle, places, k - 1 if k else last)
        for k in range(last - (not puzzle.closed), -1, -1):
            places[k] &= around(puzzle, places, k + 1 if k < last else 0)
        for k in range(last + 1):
            if not several(places[k]):
                if not places[k] & ~taken:
                    return False
                taken |= places[k]
            twice, once = twice | once & places[k], once | places[k]
        if count_bits(once) <= last:
            return False
        for k in range(last + 1):
            if several(places[k]):
                places[k] &= ~taken & (places[k] & ~twice or UINT64_MAX)
            total += count_bits(places[k])
    return True


def solve(moves, int size, clues, bint closed, int64_t budget):
    """The vertex of each number; False, if there is no tour; or None, after so many operations.

    `moves` is an int32 array of pairs of vertices, and a clue is a number and a vertex.
    """
    if not 0 < size <= WORD:
        raise ValueError(size)
    cdef Puzzle puzzle
    cdef uint64_t places[WORD + 1][WORD]  # after each guess
    cdef const int32_t* ends = <int32_t*>address_of(moves)
    cdef uint64_t square
    cdef int k, number, vertex, depth = 0
    puzzle.size, puzzle.closed, puzzle.budget = size, closed, budget
    for k in range(size):
        puzzle.neighbours[k] = puzzle.asked[k] = puzzle.answer[k] = 0
        places[0][k] = UINT64_MAX >> WORD - size
    for k in range(<int>moves.size):
        puzzle.neighbours[ends[k]] |= 1ULL << ends[k ^ 1]
    for number, vertex in clues:
        places[0][number] = 1ULL << vertex
    with nogil:
        while depth >= 0 and puzzle.budget > 0:
            if not cross_out(&puzzle, places[depth]):
                depth -= 1
                continue
            number = hardest(&puzzle, places[depth], &square)
            if number < 0:
                break
            memcpy(places[depth + 1], places[depth], sizeof(places[0]))
            places[depth + 1][number] = square
            places[depth][number] ^= square
            depth += 1
    if depth < 0 or puzzle.budget <= 0:
        return False if depth < 0 else None
    return np.array([lowest_bit(places[depth][k]) for k in range(size)], np.int32)
