# A pattern holds, in two bits a slot, how many moves each square on the frontier has so far.
#
# Deciding a move adds one constant to every pattern that skips it, and another to every one that
# takes it. So if the patterns are sorted, a step merges two sorted lists.

from common.bits cimport count_bits
from common.stopping cimport Meter, spend
from graphs.steps cimport Step
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint64_t, uint8_t

cdef enum:  # a pattern's byte in the script
    SKIPS = 1  # it goes on without the next move
    TAKES = 2  # it goes on with it
    BY_SKIP = 4  # how it came to be
    BY_TAKE = 8
    PAIRS_SHIFT = 4  # above these stand its number of paths


cdef inline int moves_at(uint64_t pattern, int slot) noexcept nogil:
    return pattern >> 2 * slot & 3


cdef inline uint64_t path_ends(uint64_t pattern) noexcept nogil:
    return pattern & 0x5555555555555555ULL


cdef inline int ends_below(uint64_t pattern, int slot) noexcept nogil:
    return count_bits(path_ends(pattern) & ((1ULL << 2 * slot) - 1))


cdef inline uint64_t gain(const Step* step) noexcept nogil:
    return (1ULL << 2 * step.slot[0]) + (1ULL << 2 * step.slot[1])


cdef inline uint64_t leaving(const Step* step) noexcept nogil:
    return (<uint64_t>(2 * (step.left[0] == 0)) << 2 * step.slot[0]
            | <uint64_t>(2 * (step.left[1] == 0)) << 2 * step.slot[1])


cdef inline int mark_choices(const uint64_t* patterns, uint8_t* script, int64_t count,
                             const Step* step, Meter* meter) except -1 nogil:
    """Each square must still be able to reach two moves, and a loop may close only at the end."""
    cdef uint8_t choices[16]  # by the moves that the two squares have
    cdef uint64_t all_full = 0, pattern
    cdef int64_t i
    cdef int one, other, lack
    for one in range(3):
        for other in range(3):
            lack = max(2 - one - step.left[0], 2 - other - step.left[1])
            choices[4 * one + other] = (SKIPS * (lack <= 0 and not step.required)
                                        | TAKES * (lack <= 1 and one < 2 and other < 2))
    for one in range(32):
        all_full |= <uint64_t>(step.everyone >> one & 1) << 2 * one + 1
    for i in range(count):
        spend(meter, 1)
        pattern = patterns[i]
        script[i] |= choices[4 * moves_at(pattern, step.slot[0]) + moves_at(pattern, step.slot[1])]
        if path_ends(pattern) == gain(step) and pattern + gain(step) != all_full:
            script[i] &= ~TAKES
    return 0


cdef inline int64_t merge(const uint64_t* patterns, const uint8_t* script, int64_t count,
                          const Step* step, uint64_t* out, int32_t* skipper, int32_t* taker,
                          Meter* meter) except -1 nogil:
    """The next patterns; and for each, the one that reaches it each way, or -1. Returns how many.

    The outputs need room for twice `count`, and one more.
    """
    cdef int64_t i, skips = 0, takes = 0, made = 0
    cdef uint64_t one, other, less = leaving(step), more = gain(step) - less
    cdef int32_t* skipping = skipper + count  # each list is read before it is overwritten
    cdef int32_t* taking = taker + count
    for i in range(count):  # neither loop has a branch that is hard to foresee
        spend(meter, 2)
        skipping[skips] = taking[takes] = i
        skips += script[i] & SKIPS
        takes += (script[i] & TAKES) // TAKES
    cdef const int32_t* skips_end = skipping + skips
    cdef const int32_t* takes_end = taking + takes
    cdef int32_t by_skip, by_take
    while skipping != skips_end or taking != takes_end:
        spend(meter, 2)
        by_skip, by_take = skipping[0], taking[0]
        one = patterns[by_skip] - less if skipping != skips_end else UINT64_MAX
        other = patterns[by_take] + more if taking != takes_end else UINT64_MAX
        out[made] = min(one, other)
        skipper[made], taker[made] = by_skip | -(one > other), by_take | -(other > one)
        skipping += one <= other
        taking += other <= one
        made += 1
    return made


cdef inline int64_t find(const uint64_t* patterns, int64_t count, uint64_t pattern) noexcept nogil:
    cdef int64_t low = 0, half
    while count > 1:
        half = count // 2
        low += half if patterns[low + half] <= pattern else 0
        count -= half
    return low if count and patterns[low] == pattern else -1
