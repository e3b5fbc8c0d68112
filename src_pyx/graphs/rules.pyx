"""Puzzles, as people solve them: what the rules of a level can finish, and which clues they need.

The easy rule is in placings.pxd, and the medium ones in candidates.pxd. The hard one is here: try
each of a number's two candidates, and cross out one that the medium rules then refute.

More clues never hinder the rules. So one pass over a solution's numbers, which keeps each only if
the rules need it, leaves none to spare. The pass halves the list of numbers again and again, so
that it only ever adds clues to what it has deduced (Junker's QuickXplain, 2004).

Cost: three bits for each pair of a number and a square, and time about in proportion to those.
"""

cimport cython
from common.arrays cimport address_of
from common.bits cimport pop_lowest, random_below
from common.stopping cimport Meter, new_meter, operations, spend
from cpython.ref cimport PyObject
from graphs.adjacency cimport Adjacency, are_joined, new_words, read_graph
from graphs.candidates cimport (Candidates, Span, begin, bit, cross_out, first_in, keep_only, lose,
                                restore, row)
from graphs.placings cimport Placings, place_forced, put, take_back
from libc.stdint cimport int32_t, int64_t, uint64_t, uint8_t

import numpy as np

cdef enum:
    EASY = 0
    MEDIUM = 1
    HARD = 2


cdef struct Guess:
    int64_t losses  # before it
    int32_t number, square


@cython.final
cdef class Rules:
    """One puzzle under the rules of one level. It can be asked just one question."""

    cdef Adjacency graph
    cdef Placings p
    cdef Candidates c
    cdef int level
    cdef const int32_t* solution  # if it is known
    cdef int32_t* order  # in which the numbers are rubbed out
    cdef uint8_t* is_kept
    cdef list arrays
    cdef Meter meter

    def __init__(self, int32_t size, moves, const int32_t[:, ::1] clues, int level,
                 bint closed=False):
        # A clue is a number and a vertex. They are in order, and no two share either.
        cdef int32_t i
        self.arrays, self.meter, self.level = [], new_meter(), level
        read_graph(&self.graph, size, moves, moves[:0], self.arrays, &self.meter)
        cdef int32_t* words = new_words(self.arrays, 3 * <int64_t>size, -1)
        self.p = Placings(&self.graph, &self.meter, words, words + size, words + 2 * size, 0, 0)
        for i in range(clues.shape[0]):
            put(&self.p, clues[i, 0], clues[i, 1])
        if level != EASY:
            self.set_candidates_up(closed, clues[0, 0] if clues.shape[0] else 0)

    def finish(self):
        """The vertex of each number, if the rules fill the grid with a tour; or else None."""
        cdef bint is_tour
        cdef int32_t number
        with nogil:
            is_tour = self.deduce() and self.is_full()
            for number in range(1, self.graph.size if is_tour else 0):
                is_tour &= are_joined(&self.graph, self.square(number - 1), self.square(number))
        return self.tour() if is_tour else None

    def needed(self, const int32_t[::1] solution, uint64_t seed):
        """Which numbers of a solution to add to the clues, so that the rules just finish it."""
        cdef int32_t i, other, size = self.graph.size
        kept = np.zeros(size, np.uint8)
        self.solution, self.is_kept = &solution[0], <uint8_t*>address_of(kept)
        self.order = new_words(self.arrays, size, 0)
        with nogil:
            for i in range(size):
                other = random_below(&seed, i + 1)
                self.order[i] = self.order[other]
                self.order[other] = i
            self.choose(0, size)
        return kept.view(np.bool_)

    def search(self, int64_t budget):
        """A tour, by the medium rules and guesses; False, if there is none; or None, after so many
        operations.
        """
        cdef Candidates* c = &self.c
        cdef Guess* guesses = <Guess*>new_words(self.arrays, sizeof(Guess) // 4 * c.size, 0)
        cdef int32_t depth = 0
        with nogil:
            while operations(&self.meter) < budget:
                if cross_out(c):
                    if self.is_full():
                        break
                    spend(&self.meter, c.size)
                    guesses[depth] = self.best_guess()
                    keep_only(c, guesses[depth].number, guesses[depth].square)
                    depth += 1
                    continue
                depth -= 1
                if depth < 0:
                    break
                restore(c, guesses[depth].losses)
                self.rule_out(guesses[depth].number, guesses[depth].square)
        if depth < 0:
            return False
        return self.tour() if self.is_full() and cross_out(c) else None

    cdef int set_candidates_up(self, bint closed, int32_t first_clue) except -1:
        cdef Candidates* c = &self.c
        cdef int64_t size = self.graph.size, words = (size + 63) // 64, cells = size * words
        cdef int32_t square, other
        cdef Span* span
        c.size, c.words, c.closed = size, words, closed
        c.meter, c.arrays = &self.meter, <PyObject*>self.arrays
        c.squares_of = <uint64_t*>new_words(self.arrays,
                                            2 * (3 * cells + words + size) + 6 * (size + 1), 0)
        c.numbers_of, c.neighbours = c.squares_of + cells, c.squares_of + 2 * cells
        c.scratch = c.neighbours + cells
        c.span = <Span*>(c.scratch + words)
        c.square_count = <int32_t*>(c.span + size)
        c.number_count, c.changed = c.square_count + size, c.square_count + 2 * size
        c.is_changed, c.settled = c.square_count + 3 * size, c.square_count + 4 * size
        c.lonely = c.settled + size + 1
        with nogil:
            for square in range(size):
                spend(&self.meter, 16)
                span = &c.span[square]
                span.first = words
                for other in self.graph.listed[self.graph.first[square]:
                                               self.graph.first[square + 1]]:
                    row(c, c.neighbours, square)[other >> 6] |= bit(other)
                    span[0] = Span(min(span.first, other >> 6), max(span.stop, (other >> 6) + 1))
            begin(c, self.p.square_of, self.p.number_on, first_clue)
        return 0

    cdef object tour(self):
        found = np.empty(self.graph.size, np.int32)
        cdef int32_t* squares = <int32_t*>address_of(found)
        cdef int32_t number
        for number in range(self.graph.size):
            squares[number] = self.square(number)
        return found

    cdef inline int32_t square(self, int32_t number) noexcept nogil:
        """Its first candidate."""
        if self.level == EASY:
            return self.p.square_of[number]
        return first_in(row(&self.c, self.c.squares_of, number))

    cdef inline bint is_full(self) noexcept nogil:
        return (self.p.count if self.level == EASY else self.c.total) == self.graph.size

    cdef inline int rule_out(self, int32_t number, int32_t square) except -1 nogil:
        return lose(&self.c, number, square >> 6, bit(square))

    cdef bint deduce(self) except -1 nogil:
        """Apply the rules until none does anything. False if they show that there is no tour."""
        cdef Candidates* c = &self.c
        cdef int32_t number = 0, idle = 0
        if self.level == EASY:
            return place_forced(&self.p) == 0
        while cross_out(c):
            while self.level == HARD and idle < c.size and not self.is_full():
                spend(&self.meter, 1)
                number, idle = number + 1 if number + 1 < c.size else 0, idle + 1
                if c.square_count[number] == 2 and self.try_both(number):
                    idle = 0
                    break
            else:
                return True
        return False

    cdef bint try_both(self, int32_t number) except -1 nogil:
        """Whether it has crossed one out. One that is known to be right needs no trial."""
        cdef Candidates* c = &self.c
        cdef int64_t losses = c.trail.size
        cdef int32_t word, square
        cdef uint64_t squares
        cdef bint stands
        for word in range(c.words):
            squares = row(c, c.squares_of, number)[word]
            while squares:
                square = 64 * word + pop_lowest(&squares)
                if self.solution != NULL and self.solution[number] == square:
                    continue
                keep_only(c, number, square)
                stands = cross_out(c)
                restore(c, losses)
                if not stands:
                    self.rule_out(number, square)
                    return True
        return False

    cdef int give(self, int32_t number) except -1 nogil:
        if self.level != EASY:
            return keep_only(&self.c, number, self.solution[number])
        put(&self.p, number, self.solution[number])
        return spend(&self.meter, 1)

    cdef int choose(self, int32_t low, int32_t high) except -1 nogil:
        """Decide a part of `order`, given the numbers kept before it and all of those after it."""
        cdef int32_t i, middle = (low + high) // 2
        self.deduce()
        if self.is_full():
            return 0
        if high - low == 1:
            self.is_kept[self.order[low]] = True
            return 0
        cdef int64_t mark = self.p.count if self.level == EASY else self.c.trail.size
        for i in range(middle, high):
            self.give(self.order[i])
        self.choose(low, middle)
        if self.level == EASY:
            take_back(&self.p, mark)
        else:
            restore(&self.c, mark)
        for i in range(low, middle):
            if self.is_kept[self.order[i]]:
                self.give(self.order[i])
        return self.choose(middle, high)

    cdef Guess best_guess(self) noexcept nogil:
        """Where a number has the fewest squares, or a square the fewest numbers."""
        cdef Candidates* c = &self.c
        cdef int32_t i, fewest = c.size + 1
        cdef Guess guess = Guess(c.trail.size, 0, 0)
        for i in range(c.size):
            if 1 < c.number_count[i] < fewest:
                fewest, guess.square = c.number_count[i], i
                guess.number = first_in(row(c, c.numbers_of, i))
            if 1 < c.square_count[i] < fewest:
                fewest, guess.number, guess.square = c.square_count[i], i, self.square(i)
        return guess
