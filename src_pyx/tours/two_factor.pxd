# A 2-factor in the making: the moves that a tour is to use, at most two at a square.
#
# Layout: flat arrays of a byte a square, in which bit k stands for move k. Moves k and 7 - k are
# opposite. The moves in use form *subtours*: loops, and one path if the tour is open.
#
# Invariant: a move in use is marked at both its squares, and `room` plus the moves in use is 2 at
# a free square, or 1 at a given end. A required move is in use but is no link, so it is never
# dropped. A square that has all its moves required has no links.
#
# This file is frozen: a pickled construction finds its blocks again with these functions, so each
# must keep its results, and the random numbers that it draws.

from common.bits cimport any_of, opposite, pop_lowest
from common.stopping cimport Meter, spend
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t, uint8_t

cdef enum:
    ROOT = 9  # in `came_by`, where a search began


cdef struct TwoFactor:
    const uint8_t* links  # the moves that may be taken up or dropped
    uint8_t* used  # the moves in use
    uint8_t* room  # how many more it can take
    uint8_t* came_by  # in a search, 1 + the move that reached the square; otherwise 0
    int64_t* queue  # the squares that a search has reached
    int64_t queue_size
    int64_t reach  # the most squares that a search may expand
    bint cut_short  # whether the last search failed for lack of `reach` or of queue
    int64_t* journal  # flips since `flips` was last set to 0, each as 8 * square + move
    int64_t journal_size  # later flips are counted, but not recorded
    int64_t flips
    int64_t step[8]  # from a square's index to its neighbour's
    int64_t in_use  # moves
    int64_t needed  # by a tour
    uint64_t random
    Meter meter


cdef inline uint32_t spare_moves(const TwoFactor* factor, int64_t square) noexcept nogil:
    return factor.links[square] & ~factor.used[square]


cdef inline uint32_t loose_moves(const TwoFactor* factor, int64_t square) noexcept nogil:
    """Those in use that may be dropped."""
    return factor.links[square] & factor.used[square]


cdef inline uint32_t onward_from(const TwoFactor* factor, int64_t square, int k) noexcept nogil:
    """The bit of the move that leaves a square that move k has reached; 0 at an end."""
    return factor.used[square] ^ opposite(k)


cdef inline void flip(TwoFactor* factor, int64_t square, int k) noexcept nogil:
    """Start or stop using a move."""
    cdef int64_t other = square + factor.step[k]
    cdef int change = 1 - 2 * (factor.used[square] >> k & 1)
    factor.used[square] ^= 1 << k
    factor.used[other] ^= opposite(k)
    factor.room[square] -= change
    factor.room[other] -= change
    assert (factor.used[square] >> k & 1) == (factor.used[other] >> (7 - k) & 1)
    factor.in_use += change
    if factor.flips < factor.journal_size:
        factor.journal[factor.flips] = 8 * square + k
    factor.flips += 1


cdef inline int undo(TwoFactor* factor) except -1 nogil:
    """Take back the flips in the journal, which must hold them all."""
    cdef int64_t i
    assert factor.flips <= factor.journal_size
    for i in range(factor.flips - 1, -1, -1):
        spend(&factor.meter, 1)
        factor.flips = i
        flip(factor, factor.journal[i] >> 3, factor.journal[i] & 7)
    factor.flips = 0
    return 0


cdef inline int64_t flipped_square(const TwoFactor* factor, int64_t i) noexcept nogil:
    """Each flip in the journal has two: `i` is below twice their number."""
    cdef int64_t entry = factor.journal[i >> 1]
    return (entry >> 3) + (factor.step[entry & 7] if i & 1 else 0)


cdef inline int drop_any(TwoFactor* factor, int64_t square) noexcept nogil:
    """Stop using one of a square's moves, and return it."""
    cdef int k = any_of(&factor.random, loose_moves(factor, square))
    flip(factor, square, k)
    return k


cdef inline int require_moves(TwoFactor* factor, const int64_t[::1] moves) except -1 nogil:
    """Each is 8 * square + move. Other moves are dropped to make room."""
    cdef int64_t i, square
    cdef int end
    for i in range(moves.shape[0]):
        spend(&factor.meter, 8)
        for end in range(2):
            square = (moves[i] >> 3) + end * factor.step[moves[i] & 7]
            if factor.room[square] == 0:
                drop_any(factor, square)
        flip(factor, moves[i] >> 3, moves[i] & 7)
    return 0


cdef inline int32_t root(int32_t* parent, int32_t subtour) noexcept nogil:
    """In a union-find over subtours, the one that stands for all that have merged with this."""
    while parent[subtour] != subtour:
        parent[subtour] = parent[parent[subtour]]
        subtour = parent[subtour]
    return subtour


cdef inline bint join(TwoFactor* factor, int64_t square, int k) noexcept nogil:
    """Merge the two subtours at the ends of a spare move, if that can be done on the spot.

    Where they hold parallel moves, those are exchanged for the other sides of their rhombus.
    """
    cdef int64_t other = square + factor.step[k]
    cdef uint64_t both = loose_moves(factor, square) & loose_moves(factor, other)
    cdef uint32_t parallel = 0
    cdef int along
    while both:
        along = pop_lowest(&both)
        parallel |= (factor.links[square + factor.step[along]] >> k & 1) << along
    if parallel:
        along = any_of(&factor.random, parallel)
        flip(factor, square, along)
        flip(factor, other, along)
        flip(factor, square + factor.step[along], k)
    elif factor.room[square]:  # a free end of the path goes on into a loop
        drop_any(factor, other)
    elif factor.room[other]:
        drop_any(factor, square)
    else:
        return False
    flip(factor, square, k)
    return True


cdef inline bint mend(TwoFactor* factor, int64_t first, int64_t kept,
                      int64_t kept_too) except -1 nogil:
    """Give `first` one more move, along a path of spare and used moves by turns that ends at a
    square with room. It is found breadth first, and spares the move from `kept` to `kept_too`.
    """
    cdef int64_t square, other, head = 0, tail = 1, level_end = 1, found = -1
    cdef uint32_t moves
    cdef bint adding = True
    cdef int k
    factor.queue[0], factor.came_by[first] = first, ROOT
    while head < min(tail, factor.reach) and tail + 8 <= factor.queue_size and found < 0:
        spend(&factor.meter, 4)
        if head == level_end:
            adding, level_end = not adding, tail
        square = factor.queue[head]
        head += 1
        moves = spare_moves(factor, square) if adding else loose_moves(factor, square)
        while moves:
            k = any_of(&factor.random, moves)
            moves ^= 1 << k
            other = square + factor.step[k]
            if factor.came_by[other] or (square == kept and other == kept_too):
                continue
            factor.came_by[other] = 1 + k
            factor.queue[tail] = other
            tail += 1
            if adding and factor.room[other]:
                found = other
                break
    factor.cut_short = found < 0 and head < tail
    square = found
    while found >= 0 and square != first:
        spend(&factor.meter, 1)
        k = 8 - factor.came_by[square]
        flip(factor, square, k)
        square += factor.step[k]
    for head in range(tail):
        spend(&factor.meter, 1)
        factor.came_by[factor.queue[head]] = 0
    return found >= 0


cdef inline bint kick(TwoFactor* factor, int64_t square, int k) except -1 nogil:
    """Force a spare move into use, and mend the rest; or, if that fails, leave all as it was."""
    cdef int64_t other = square + factor.step[k]
    cdef int mine = -1 if factor.room[square] else drop_any(factor, square)
    cdef int theirs = -1 if factor.room[other] else drop_any(factor, other)
    flip(factor, square, k)
    factor.cut_short = False
    if factor.in_use > factor.needed:  # both were ends of the path
        flip(factor, square, k)
        return False
    if factor.in_use == factor.needed or mend(factor, square + factor.step[mine], square, other):
        return True
    flip(factor, square, k)
    flip(factor, square, mine)
    flip(factor, other, theirs)
    return False
