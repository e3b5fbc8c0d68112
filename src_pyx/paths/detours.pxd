# A* for the knight or the horse, from one square to another, by detours (Hadlock 1977).
#
# The knight's bound is exact on an empty board, so a move lowers it by 1, or else raises it by 1
# and is a *detour*, which adds 2 to the estimate f. A square's children that keep f are pushed at
# once. For the rest the square itself waits on a second stack, and they are made when f rises.
#
# Layout: `unseen` is a copy of the board's bitboard, and a square's bit in it is its *place*. A set
# of moves is ten bits, which come straight from four rows of that: see `slot_of`.
#
# Invariant: a square is pushed only with the f now in hand, so the first way to it is a shortest
# one. It therefore needs no cost, but only its bit cleared and the move that came to it.
#
# Cost: constant time a square expanded, which includes setting its bit again for the next query.

from common.bits cimport pop_lowest
from common.stacks cimport Stack, reserve
from common.stopping cimport Meter, copy_bytes, spend
from cpython.ref cimport PyObject
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from paths.bounds cimport NO_PATH, UNDECIDED, gap, knight_bound

cdef enum:
    SLOTS = 10
    RUN = 16  # squares, between two looks at the stacks' room
    NEAR = 3  # moves from the goal, within which the bound has exceptions


cdef struct Entry:
    int64_t gap  # the rows from the goal times 2**32, plus the columns
    int32_t bound  # on its moves to the goal; negative if only its detours are left to make


cdef struct Detours:
    const uint8_t* free
    uint8_t* unseen  # both have three spare rows at each end
    uint8_t* came_by  # a slot, at each place that has been seen
    int64_t size  # of a bitboard, in bytes
    int64_t stride  # bits a row, a multiple of 8
    uint32_t* changed  # the bytes of `unseen`, as long as they are few
    int64_t changes, most_changes
    Stack stacks[2]  # for f and f + 2
    PyObject* arrays  # the list that holds the stacks
    bint lame
    int64_t dr[SLOTS]
    int64_t dc[SLOTS]
    int64_t step[SLOTS]
    int64_t gap[SLOTS]
    uint16_t within[4][2][8]  # see `nearing`


cdef inline int64_t as_gap(int64_t y, int64_t x) noexcept nogil:
    # As one word, since a load of two that have just been stored would have to wait for them.
    return y * 0x100000000LL + x


cdef inline int slot_of(int64_t dr, int64_t dc) noexcept nogil:
    return 5 * (dr > 0) + dc + 2


cdef inline void begin_detours(Detours* d, const int64_t* dr, const int64_t* dc) noexcept nogil:
    cdef int64_t[4] along
    cdef int k, slot, line, side, slack
    for k in range(8):
        slot = slot_of(dr[k], dc[k])
        d.dr[slot], d.dc[slot] = dr[k], dc[k]
        d.step[slot] = dr[k] * d.stride + dc[k]
        d.gap[slot] = as_gap(dr[k], dc[k])
        along = [dr[k], dc[k], dr[k] + dc[k], dr[k] - dc[k]]
        for line in range(4):
            for side in range(2):
                for slack in range(along[line] * (1 - 2 * side) + 3, 8):
                    d.within[line][side][slack] |= 1 << slot


cdef inline uint32_t five_bits(const uint8_t* row, int shift) noexcept nogil:
    return (<uint32_t>row[0] | <uint32_t>row[1] << 8) >> shift


cdef inline uint32_t unseen_round(const Detours* d, int64_t place) noexcept nogil:
    cdef const uint8_t* at = d.unseen + ((place - 2) >> 3)
    cdef int64_t row = d.stride >> 3
    cdef int shift = (place - 2) & 7
    return ((five_bits(at - 2 * row, shift) & 0b01010) | (five_bits(at - row, shift) & 0b10001)
            | (five_bits(at + 2 * row, shift) & 0b01010) << 5
            | (five_bits(at + row, shift) & 0b10001) << 5)


cdef inline uint32_t with_legs(const Detours* d, uint64_t moves, int64_t place,
                               bint backward) noexcept nogil:
    cdef uint32_t allowed = 0
    cdef int64_t leg
    cdef int slot
    while moves:
        slot = pop_lowest(&moves)
        leg = d.dr[slot] // 2 * d.stride + d.dc[slot] // 2  # C rounds toward 0
        leg = place + (d.step[slot] - leg if backward else leg)
        allowed |= (d.free[leg >> 3] >> (leg & 7) & 1) << slot
    return allowed


cdef inline uint32_t keeping(const Detours* d, int line, int64_t at, int64_t most) noexcept nogil:
    return d.within[line][at < 0][min(most - gap(at, 0) + 3, 7)]


cdef inline uint32_t nearing(const Detours* d, uint64_t moves, int64_t y, int64_t x,
                             int64_t bound) noexcept nogil:
    """Those of some moves that end within `bound` moves of the goal.

    Far from it, that means at most 2 * bound away along each axis, and 3 * bound along each
    diagonal. For each of these lines, a table has the moves that the slack allows.
    """
    if bound >= NEAR:
        return (moves & keeping(d, 0, y, 2 * bound) & keeping(d, 1, x, 2 * bound)
                & keeping(d, 2, y + x, 3 * bound) & keeping(d, 3, y - x, 3 * bound))
    cdef uint32_t found = 0
    cdef int slot
    while moves:
        slot = pop_lowest(&moves)
        found |= (knight_bound(gap(y, -d.dr[slot]), gap(x, -d.dc[slot])) == bound) << slot
    return found


cdef inline void see(Detours* d, uint64_t place) noexcept nogil:
    d.unseen[place >> 3] ^= 1 << (place & 7)


cdef inline void note_change(Detours* d, uint64_t place) noexcept nogil:
    if d.changes <= d.most_changes:
        d.changed[d.changes] = place >> 3
        d.changes += 1


cdef inline int forget(Detours* d, Meter* meter) except -1 nogil:
    cdef int64_t i
    if d.changes > d.most_changes:
        copy_bytes(d.unseen, d.free, d.size, meter)
    for i in range(d.changes if d.changes <= d.most_changes else 0):
        spend(meter, 1)
        d.unseen[d.changed[i]] = d.free[d.changed[i]]
    d.changes = 0
    return 0


cdef inline int64_t search_detours(Detours* shared, int64_t goal, int64_t y, int64_t x,
                                   bint backward, int64_t budget, int64_t* expanded, Stack* log,
                                   Meter* meter) except -3 nogil:
    """From y rows and x columns off the goal's place. Its squares go in `log`, unless NULL."""
    forget(shared, meter)
    cdef Detours d = shared[0]  # a store of a byte could alias the shared one
    cdef Stack* now = &shared.stacks[0]
    cdef Stack* later = &shared.stacks[1]
    cdef int64_t height = 0, waiting = 0, room = 0  # of the two stacks; and for turns of the loop
    cdef int64_t bound = knight_bound(gap(y, 0), gap(x, 0)), f = bound, found = NO_PATH
    cdef int64_t place, child, away, least, nearest, left = budget
    cdef uint64_t moves, every
    cdef Entry* entries = NULL
    cdef Entry* parents = NULL
    cdef Entry entry = Entry(as_gap(y, x), bound)
    cdef int slot
    see(&d, goal + y * d.stride + x)
    note_change(&d, goal + y * d.stride + x)
    while True:
        if room == 0:
            spend(meter, 4 * RUN)
            now.size, later.size, room = height, waiting, RUN
            reserve(now, 8 * RUN, sizeof(Entry), d.arrays)
            reserve(later, RUN, sizeof(Entry), d.arrays)
            entries, parents = <Entry*>now.items, <Entry*>later.items
        room -= 1
        x, bound = <int32_t>entry.gap, entry.bound
        y = (entry.gap - x) >> 32
        place = goal + y * d.stride + x
        moves = unseen_round(&d, place)
        if d.lame:
            moves = with_legs(&d, moves, place, backward)
        if bound > 0 and left:
            left -= 1
            if log != NULL:
                note(log, y, x, d.arrays)
            every, moves = moves, nearing(&d, moves, y, x, bound - 1)
            parents[waiting] = Entry(entry.gap, -bound)
            waiting += every != moves
            bound -= 1
        elif bound < 0:
            bound = 1 - bound
        else:
            found = UNDECIDED if bound else f
            break
        least, nearest = INT64_MAX, height - 1
        while moves:
            slot = pop_lowest(&moves)
            child = place + d.step[slot]
            see(&d, child)
            note_change(&d, child)
            d.came_by[child] = slot
            assert bound == knight_bound(gap(y, -d.dr[slot]), gap(x, -d.dc[slot]))
            entries[height] = Entry(entry.gap + d.gap[slot], bound)
            away = y * d.dr[slot] + x * d.dc[slot]
            nearest, least = height if away < least else nearest, min(away, least)
            height += 1
        if height == 0:
            if waiting == 0:
                break
            now, later, entries, height, waiting = later, now, parents, waiting, 0
            nearest, room, f = height - 1, 0, f + 2
        height -= 1
        entry = entries[nearest]  # the child nearest the goal
        entries[nearest] = Entry(entries[height].gap, entries[height].bound)
    shared.changes = d.changes
    expanded[0] += budget - left
    return found


cdef inline int note(Stack* log, int64_t row, int64_t col, PyObject* arrays) except -1 nogil:
    reserve(log, 1, 2 * sizeof(int64_t), arrays)
    (<int64_t*>log.items)[2 * log.size] = row
    (<int64_t*>log.items)[2 * log.size + 1] = col
    log.size += 1
    return 0
