# Following a 2-factor that differs little from the constructed tour, without walking along it.
#
# A *knot* is a square whose moves are not the construction's. Between one knot and the next, in the
# construction's order, lies a *stretch* that is as it was, so a walk can jump from knot to knot.
#
# Layout: `numbers` is the construction's grid, with no margin. A bit for each of its numbers says
# whether it is a knot's, and with a running count of those bits that gives the knot's index.
#
# Cost: one quick look at every square, and constant time a knot.

from common.bits cimport count_bits, pop_lowest, prefetch
from common.stopping cimport Meter, set_bytes, spend
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t, uint8_t, uintptr_t
from libc.string cimport memchr
from tours.two_factor cimport TwoFactor

cdef enum:
    AHEAD = 16  # knots, whose numbers are fetched before they are needed
    RUN = 64  # squares that are renumbered at a time
    MIXED = 0x7FFFFFFF  # in place of a shift: look the number up. That is right for any number.

# A number n becomes |n + shift|, modulo 2**32, so a negative sum runs a stretch backwards.
ctypedef uint32_t Shift


cdef struct Knot:
    int32_t number  # in the construction
    int32_t subtour  # or -1
    int32_t beside[2]  # the numbers of the squares that its moves lead to; or -1
    int64_t square


cdef struct Stretches:
    int32_t* numbers
    int64_t rows, cols, stride, origin
    uint64_t* is_knot  # by number
    int32_t* knots_before  # each word of that
    Knot* knot
    Knot* unsorted
    Shift* shift  # of each knot and of the stretch after it
    int64_t count  # knots


cdef inline int32_t* cell_of(const Stretches* stretches, int64_t square) noexcept nogil:
    cdef int64_t row = (square - stretches.origin) // stretches.stride
    return stretches.numbers + square - stretches.origin - row * (stretches.stride - stretches.cols)


cdef inline int32_t number_of(const Stretches* stretches, int64_t square) noexcept nogil:
    return cell_of(stretches, square)[0]


cdef inline int64_t knot_at_or_before(const Stretches* stretches, uint32_t number) noexcept nogil:
    cdef uint64_t bits = stretches.is_knot[number >> 6] << (63 - (number & 63))
    return stretches.knots_before[number >> 6] + count_bits(bits) - 1


cdef inline int32_t subtour_at(const Stretches* stretches, int64_t square) noexcept nogil:
    return stretches.knot[knot_at_or_before(stretches, number_of(stretches, square))].subtour


cdef inline int index_knots(TwoFactor* factor, Stretches* stretches, const int64_t* squares,
                            int64_t count) except -1 nogil:
    """Put some squares in order as the knots. They may repeat."""
    cdef int64_t i, words = stretches.rows * stretches.cols // 64 + 1
    cdef Meter* meter = &factor.meter
    cdef uint64_t moves
    cdef Knot* knot
    cdef int k
    set_bytes(stretches.is_knot, 0, 8 * words, meter)
    for i in range(count):
        spend(meter, 16)
        if i + AHEAD < count:
            prefetch(<uintptr_t>(factor.used + squares[i + AHEAD]))
            for k in range(-2, 3):
                prefetch(<uintptr_t>cell_of(stretches, squares[i + AHEAD]) + 4 * k * stretches.cols)
        knot, moves = &stretches.unsorted[i], factor.used[squares[i]]
        knot.number, knot.subtour, knot.square = number_of(stretches, squares[i]), -1, squares[i]
        for k in range(2):
            knot.beside[k] = -1
            if moves:
                knot.beside[k] = number_of(stretches, squares[i] + factor.step[pop_lowest(&moves)])
        stretches.is_knot[knot.number >> 6] |= 1ULL << (knot.number & 63)
    stretches.count = 0
    for i in range(words):
        spend(meter, 1)
        stretches.knots_before[i] = stretches.count
        stretches.count += count_bits(stretches.is_knot[i])
    for i in range(count):
        spend(meter, 4)
        knot = &stretches.unsorted[i]
        stretches.knot[knot_at_or_before(stretches, knot.number)] = knot[0]
    return 0


cdef inline int64_t follow_knots(TwoFactor* factor, Stretches* stretches, int64_t first,
                                 int32_t subtour) except -1 nogil:
    """Follow a subtour from a knot, which is an end if it has ends, and return its size.

    Its knots get its label, and the shifts that number it from there.
    """
    cdef Knot* knot = stretches.knot
    cdef int64_t at = first, onward, size = 0
    cdef int32_t came_from = -1, number  # the construction's numbers
    while True:
        spend(&factor.meter, 32)
        knot[at].subtour = subtour
        if came_from != knot[at].number + 1:
            stretches.shift[at] = size - knot[at].number
        else:
            stretches.shift[at] = -size - knot[at].number
        size += 1
        number = knot[at].beside[knot[at].beside[0] == came_from]
        if number < 0:
            return size
        onward, came_from = knot_at_or_before(stretches, number), knot[at].number
        if knot[onward].number != number:  # it goes along a stretch
            onward = at + (number - came_from)
            size += (knot[onward].number - came_from) * (onward - at) - 1
            came_from = knot[onward].number - (onward - at)
        if onward == first:
            if came_from == knot[first].number + 1:  # the first knot's stretch comes last
                stretches.shift[first] = -size - knot[first].number
            return size
        at = onward


cdef inline void renumber_run(const Stretches* stretches, const Shift* by_word, uint32_t* numbers,
                              const uint8_t* free, int count) noexcept nogil:
    cdef uint32_t sign
    cdef Shift shift
    cdef int i
    for i in range(count if memchr(free, 1, count) else 0):
        shift = by_word[numbers[i] >> 6]
        if shift == MIXED:
            shift = stretches.shift[max(knot_at_or_before(stretches, numbers[i]), 0)]
        numbers[i] += shift
    for i in range(count):  # the compiler does many of these at a time
        sign = 0 - (numbers[i] >> 31)
        numbers[i] = ((numbers[i] ^ sign) - sign) | (<uint32_t>free[i] - 1)


cdef inline int renumber(Stretches* stretches, Shift* by_word, const uint8_t* free,
                         Meter* meter) except -1 nogil:
    """Shift every number, in the order of memory, and write -1 where a square is not free.

    `by_word` has room for a shift for each word of `is_knot`.
    """
    cdef int64_t i, row, run, cols = stretches.cols
    cdef uint32_t* numbers
    cdef const uint8_t* is_free
    for i in range(stretches.rows * cols // 64 + 1):
        spend(meter, 1)
        by_word[i] = stretches.shift[max(stretches.knots_before[i] - 1, 0)]
        if stretches.is_knot[i]:
            by_word[i] = MIXED
    for row in range(stretches.rows):
        for run in range((cols + RUN - 1) // RUN):
            spend(meter, RUN)
            numbers = <uint32_t*>stretches.numbers + row * cols + run * RUN
            is_free = free + stretches.origin + row * stretches.stride + run * RUN
            for i in range(4):
                prefetch(<uintptr_t>numbers + 2048 + 64 * i)
            prefetch(<uintptr_t>is_free + 1024)
            renumber_run(stretches, by_word, numbers, is_free, min(RUN, cols - run * RUN))
    return 0
