# The rules of a medium puzzle: note the squares that each number could be on, and cross them out.
#
# Layout: the candidates are a matrix of bits, which is kept both by number and by square. Each loss
# goes on a trail, which is undone. Three lists hold the work that losses have made.
#
# Invariant, after `cross_out`: each candidate is a move from one of the number before, and from one
# of the number after. Where a number has one square, or a square one number, they have only each
# other.
#
# Cost: constant for each candidate that is lost, and then a look at what its number has left.

from common.bits cimport count_bits, lowest_bit, pop_lowest
from common.stacks cimport Stack, reserve
from common.stopping cimport Meter, spend
from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset


cdef struct Loss:
    int32_t number, word
    uint64_t squares


cdef struct Span:  # of words
    int32_t first, stop


cdef struct Candidates:
    int32_t size, words  # numbers, and the words that so many bits take
    bint closed
    uint64_t* squares_of  # by number
    uint64_t* numbers_of  # by square
    uint64_t* neighbours  # by square,
    Span* span  # and the words in which they lie
    uint64_t* scratch  # one row
    int32_t* square_count  # of each number
    int32_t* number_count  # of each square
    int64_t total  # candidates
    bint has_failed  # whether a number or a square has been left with none
    int32_t* changed  # numbers whose neighbours are to be looked at, in a ring
    int32_t* is_changed
    int32_t changed_first, changed_count
    int32_t* settled  # numbers that have come down to one square
    int32_t settled_count
    int32_t* lonely  # squares that have come down to one number
    int32_t lonely_count
    Stack trail
    PyObject* arrays
    Meter* meter


cdef inline uint64_t* row(const Candidates* c, uint64_t* matrix, int64_t at) noexcept nogil:
    return matrix + at * c.words


cdef inline uint64_t bit(int32_t at) noexcept nogil:
    return 1ULL << (at & 63)


cdef inline int32_t first_in(const uint64_t* bits) noexcept nogil:
    """Some bit must be set."""
    cdef int32_t word = 0
    while not bits[word]:
        word += 1
    return 64 * word + lowest_bit(bits[word])


cdef inline void note_changed(Candidates* c, int32_t number) noexcept nogil:
    cdef int32_t at = c.changed_first + c.changed_count
    if not c.is_changed[number]:
        c.changed[at - c.size * (at >= c.size)], c.is_changed[number] = number, True
        c.changed_count += 1


cdef inline void note_number(Candidates* c, int32_t number) noexcept nogil:
    note_changed(c, number)
    c.has_failed |= c.square_count[number] == 0
    c.settled[c.settled_count] = number
    c.settled_count += c.square_count[number] == 1


cdef inline void note_square(Candidates* c, int32_t square) noexcept nogil:
    c.has_failed |= c.number_count[square] == 0
    c.lonely[c.lonely_count] = square
    c.lonely_count += c.number_count[square] == 1


cdef inline int lose(Candidates* c, int32_t number, int32_t word, uint64_t squares) except -1 nogil:
    """There must be some squares, and they must be among its candidates."""
    cdef int32_t square, count = 0
    reserve(&c.trail, 1, sizeof(Loss), c.arrays)
    (<Loss*>c.trail.items)[c.trail.size] = Loss(number, word, squares)
    c.trail.size += 1
    row(c, c.squares_of, number)[word] ^= squares
    while squares:
        square = 64 * word + pop_lowest(&squares)
        row(c, c.numbers_of, square)[number >> 6] ^= bit(number)
        c.number_count[square] -= 1
        note_square(c, square)
        count += 1
    c.square_count[number] -= count
    c.total -= count
    note_number(c, number)
    return spend(c.meter, 2 + count)


cdef inline int keep_only(Candidates* c, int32_t number, int32_t square) except -1 nogil:
    cdef const uint64_t* squares = row(c, c.squares_of, number)
    cdef uint64_t lost
    cdef int32_t word
    spend(c.meter, c.words)
    for word in range(c.words):
        lost = squares[word] & ~(bit(square) * (word == square >> 6))
        if lost:
            lose(c, number, word, lost)
    return 0


cdef inline int take_from_others(Candidates* c, int32_t number) except -1 nogil:
    cdef int32_t square = first_in(row(c, c.squares_of, number)), word
    cdef uint64_t others
    spend(c.meter, c.words)
    for word in range(c.words):
        others = row(c, c.numbers_of, square)[word] & ~(bit(number) * (word == number >> 6))
        while others:
            lose(c, 64 * word + pop_lowest(&others), square >> 6, bit(square))
    return 0


cdef inline int spread(Candidates* c, int32_t number) except -1 nogil:
    """Put in `scratch` the squares that are a move from a candidate of a number."""
    cdef uint64_t squares
    cdef int32_t word, square, at, count = 0
    memset(c.scratch, 0, 8 * c.words)
    for word in range(c.words):
        squares = row(c, c.squares_of, number)[word]
        while squares:
            square = 64 * word + pop_lowest(&squares)
            for at in range(c.span[square].first, c.span[square].stop):
                c.scratch[at] |= row(c, c.neighbours, square)[at]
            count += 2
    return spend(c.meter, 2 * c.words + count)


cdef inline int32_t beside(const Candidates* c, int32_t number, int step) noexcept nogil:
    """-1 past an end."""
    if 0 <= number + step < c.size:
        return number + step
    return number + step - step * c.size if c.closed else -1


cdef inline int narrow_beside(Candidates* c, int32_t number) except -1 nogil:
    cdef int32_t other, word, step
    spread(c, number)
    for step in range(-1, 2, 2):
        other = beside(c, number, step)
        for word in range(c.words if other >= 0 else 0):
            if row(c, c.squares_of, other)[word] & ~c.scratch[word]:
                lose(c, other, word, row(c, c.squares_of, other)[word] & ~c.scratch[word])
    return 0


cdef inline int32_t next_changed(Candidates* c) noexcept nogil:
    cdef int32_t number = c.changed[c.changed_first]
    c.changed_first = c.changed_first + 1 if c.changed_first + 1 < c.size else 0
    c.changed_count -= 1
    c.is_changed[number] = False
    return number


cdef inline bint cross_out(Candidates* c) except -1 nogil:
    """False if a number or a square is left with no candidate."""
    cdef int32_t square
    while not c.has_failed:
        if c.changed_count:
            narrow_beside(c, next_changed(c))
        elif c.settled_count or c.lonely_count:
            while c.settled_count and not c.has_failed:
                c.settled_count -= 1
                take_from_others(c, c.settled[c.settled_count])
            while c.lonely_count and not c.has_failed:
                c.lonely_count -= 1
                square = c.lonely[c.lonely_count]
                keep_only(c, first_in(row(c, c.numbers_of, square)), square)
        else:
            return True
    return False


cdef inline int restore(Candidates* c, int64_t losses) except -1 nogil:
    """Go back to when there were so many losses, and the invariant held."""
    cdef Loss loss
    cdef int32_t square, count
    while c.changed_count:
        next_changed(c)
    c.has_failed = c.settled_count = c.lonely_count = 0
    while c.trail.size > losses:
        c.trail.size -= 1
        loss, count = (<Loss*>c.trail.items)[c.trail.size], 0
        row(c, c.squares_of, loss.number)[loss.word] |= loss.squares
        while loss.squares:
            square = 64 * loss.word + pop_lowest(&loss.squares)
            row(c, c.numbers_of, square)[loss.number >> 6] |= bit(loss.number)
            c.number_count[square] += 1
            count += 1
        c.square_count[loss.number] += count
        c.total += count
        spend(c.meter, 1 + count)
    return 0


cdef inline int begin(Candidates* c, const int32_t* square_of, const int32_t* number_on,
                      int32_t first_clue) except -1 nogil:
    """From some clues, on matrices and counts that are all 0. The trail is left empty.

    One pass each way from the first clue crosses most squares out before they are ever counted.
    """
    cdef int32_t number, other, square, word, step
    cdef uint64_t squares
    for square in range(c.size):
        c.scratch[square >> 6] |= bit(square) * (number_on[square] < 0)
    for number in range(c.size):
        spend(c.meter, c.words)
        square = square_of[number]
        for word in range(c.words):
            squares = c.scratch[word] if square < 0 else bit(square) * (word == square >> 6)
            row(c, c.squares_of, number)[word] = squares
    number = first_clue
    for step in range(1, -2, -2):
        while 0 <= number + step < c.size:
            spread(c, number)
            number += step
            for word in range(c.words):
                row(c, c.squares_of, number)[word] &= c.scratch[word]
    for number in range(c.size):
        for word in range(c.words):
            squares = row(c, c.squares_of, number)[word]
            c.square_count[number] += count_bits(squares)
            while squares:
                other = 64 * word + pop_lowest(&squares)
                row(c, c.numbers_of, other)[number >> 6] |= bit(number)
                c.number_count[other] += 1
        spend(c.meter, c.words + c.square_count[number])
        c.total += c.square_count[number]
        note_number(c, number)
    for square in range(c.size):
        note_square(c, square)
    return 0
