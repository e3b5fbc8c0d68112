# Bit operations and a portable random generator.

from libc.stdint cimport uint32_t, uint64_t, uintptr_t

cdef extern from *:
    """
    #include <stdint.h>
    #if defined(_MSC_VER) && !defined(__clang__)
    #include <intrin.h>
    static __inline int kf_lowest_bit(uint64_t word) {
        unsigned long index;  /* the type that the intrinsic takes */
        _BitScanForward64(&index, word);
        return (int)index;
    }
    #define kf_prefetch(address) ((void)(address))
    #else
    #define kf_prefetch(address) __builtin_prefetch((const void *)(address), 1)
    #define kf_lowest_bit(word) __builtin_ctzll(word)
    #endif
    """
    # The index of the lowest set bit of a word that is not 0.
    int lowest_bit "kf_lowest_bit" (uint64_t word) noexcept nogil
    # A hint that an address, which need not be valid, will soon be written.
    void prefetch "kf_prefetch" (uintptr_t address) noexcept nogil


cdef inline int pop_lowest(uint64_t* word) noexcept nogil:
    # Clear the lowest set bit of a word that is not 0, and return its index.
    cdef int index = lowest_bit(word[0])
    word[0] &= word[0] - 1
    return index


cdef inline bint several(uint64_t word) noexcept nogil:
    return (word & (word - 1)) != 0


cdef inline uint32_t opposite(int k) noexcept nogil:
    # In a byte of moves, the bit of the move that undoes move k.
    return 128 >> k


cdef inline int count_bits(uint64_t word) noexcept nogil:
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    return (((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    # The output function of SplitMix64 (Steele, Lea and Flood 2014).
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t random_word(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return scramble(state[0])


cdef inline uint32_t random_below(uint64_t* state, uint32_t bound) noexcept nogil:
    return ((random_word(state) >> 32) * bound) >> 32


cdef inline int any_of(uint64_t* state, uint32_t byte) noexcept nogil:
    # A set bit of a byte that is not 0: the first from a random place on, wrapping round.
    cdef int shift = random_word(state) >> 61
    return (lowest_bit((byte | byte << 8) >> shift) + shift) & 7
