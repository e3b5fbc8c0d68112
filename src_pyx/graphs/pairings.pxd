# The ways to pair 2k path ends, numbered densely, and what a move does to those numbers.
#
# Layout: a pairing's number has the first end's mate as its top digit, and then the number of the
# pairing of the rest. So the (2k - 1)!! counters of k pairs are 2k - 1 *blocks*, each of which is
# the counters of k - 1 pairs.
#
# Invariant: on one block, any `Change` acts as a `Change` of k - 1 pairs, plus an offset. That one
# rule, in `on_block`, builds the tables for small k and splits the work for large k.
#
# A counter is `limbs` words, lowest first. The caller leaves room for the carry out of the last.

from common.stopping cimport Meter, spend
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t

cdef enum:
    MOST_PAIRS = 10  # at 11, one pattern has 14 billion counters
    TABLED = 5  # the most pairs that have tables
    TABLE_SPACE = 220000
    NOWHERE = 0xFFFF  # in a table, for a pairing that the change would close into a loop

cdef enum:  # the kinds of change
    INSERT  # a new path, whose ends come to stand at i < j
    MOVE  # the end at i comes to stand at j
    JOIN  # the ends at i < j are joined
    CLOSE  # they were each other's mates; only on a block

ctypedef fused word_t:  # counters of 64 bits have one limb
    uint32_t
    uint64_t


cdef struct Change:
    int kind, pairs, i, j  # `pairs` is before it


cdef struct Pairings:
    int64_t count[MOST_PAIRS + 2]  # by the number of pairs
    int32_t start[3][TABLED + 1][2 * TABLED + 2][2 * TABLED + 2]  # of each change's table
    uint16_t tables[TABLE_SPACE]


cdef inline int without(int end, int mate) noexcept nogil:
    """Where an end stands once the first end and its mate are gone."""
    return end - 1 - (end > mate)


cdef inline Change on_block(const Pairings* all, Change change, int mate,
                            int64_t* offset) noexcept nogil:
    """What a change does to the block where the first end has this mate, and where that goes.

    Not for an INSERT at 0, or a MOVE to 0.
    """
    cdef int rest = change.pairs - 1, i = change.i, j = change.j, new
    offset[0] = 0
    if change.kind == INSERT:
        new = mate + (mate >= i)
        new += new >= j
        offset[0] = (new - 1) * all.count[rest + 1]
        return Change(INSERT, rest, without(i, new), without(j, new))
    if change.kind == MOVE:
        new = mate - (mate > i)
        new = j if mate == i else new + (new >= j)
        if i == 0:
            return Change(INSERT, rest, min(j, new), max(j, new))
        offset[0] = (new - 1) * all.count[rest]
        if mate == i:
            return Change(MOVE, rest, 0, 0)
        return Change(MOVE, rest, without(i, mate), without(j, new))
    if i == 0:
        return Change(CLOSE if mate == j else MOVE, rest, without(j, mate), without(mate, j))
    if mate == i or mate == j:
        return Change(MOVE, rest, without(i + j - mate, mate), 0)
    offset[0] = (mate - (mate > i) - (mate > j) - 1) * all.count[rest - 1]
    return Change(JOIN, rest, without(i, mate), without(j, mate))


cdef inline uint16_t* table_of(const Pairings* all, Change change) noexcept nogil:
    return <uint16_t*>all.tables + all.start[change.kind][change.pairs][change.i][change.j]


cdef inline void fill_table(Pairings* all, Change change) noexcept nogil:
    cdef uint16_t* table = table_of(all, change)
    cdef const uint16_t* part
    cdef int64_t x, offset, size = all.count[change.pairs]
    cdef Change inner
    cdef int mate
    if change.i == 0 and (change.kind == INSERT or change.j == 0):
        for x in range(size):
            table[x] = max(change.j - 1, 0) * size + x
    elif change.j == 0:
        part = table_of(all, Change(MOVE, change.pairs, 0, change.i))
        for x in range(size):
            table[part[x]] = x
    else:
        size = all.count[change.pairs - 1]
        for mate in range(1, 2 * change.pairs):
            inner = on_block(all, change, mate, &offset)
            part = NULL if inner.kind == CLOSE else table_of(all, inner)
            for x in range(size):
                table[x] = part[x] + offset if part and part[x] != NOWHERE else NOWHERE
            table += size


cdef inline void set_up_pairings(Pairings* all, int most_pairs) noexcept nogil:
    cdef int32_t taken = 0
    cdef int pairs, kind, i, j, ends
    all.count[0] = 1
    for pairs in range(MOST_PAIRS + 1):
        all.count[pairs + 1] = all.count[pairs] * (2 * pairs + 1)
    for pairs in range(min(most_pairs, TABLED) + 1):
        for kind in range(3):
            ends = 2 * pairs + 2 if kind == INSERT else max(2 * pairs, 1)
            for i in range(ends):
                for j in range(0 if kind == MOVE else i + 1, ends):
                    all.start[kind][pairs][i][j] = taken
                    taken += all.count[pairs]
                    fill_table(all, Change(kind, pairs, i, j))


cdef inline void add_counter(word_t* to, const word_t* counter, int64_t limbs) noexcept nogil:
    cdef uint64_t carry = 0
    cdef int64_t limb
    for limb in range(limbs):
        carry += <uint64_t>to[limb] + counter[limb]
        to[limb] = <word_t>carry
        carry >>= 32


cdef inline void add_by_table(const uint16_t* table, int64_t size, word_t* before, word_t* after,
                              int64_t limbs, bint backward) noexcept nogil:
    cdef int64_t x
    if backward:
        for x in range(size):
            add_counter(before + x * limbs, after + table[x] * limbs, limbs)
    else:
        for x in range(size):
            if table[x] != NOWHERE:
                add_counter(after + table[x] * limbs, before + x * limbs, limbs)


cdef inline int add_changed(const Pairings* all, Change change, word_t* before, word_t* after,
                            int64_t limbs, bint backward, Meter* meter) except -1 nogil:
    """Add each counter in `before` to the one in `after` that the change makes of its pairing.

    With `backward`, add the other way. It recurses at most twice for each pair.
    """
    cdef int64_t offset, size = all.count[change.pairs]
    cdef const uint16_t* table
    cdef Change inner
    cdef int mate
    if change.pairs <= TABLED:
        spend(meter, 1 + size * limbs // 2)
        table = table_of(all, change)
        if limbs == 1:  # these two get loops of their own, with no inner loop
            add_by_table(table, size, before, after, 1, backward)
        elif limbs == 2:
            add_by_table(table, size, before, after, 2, backward)
        else:
            add_by_table(table, size, before, after, limbs, backward)
    elif change.i == 0 and (change.kind == INSERT or change.j == 0):  # the order is kept
        after += max(change.j - 1, 0) * size * limbs
        size = all.count[TABLED] * limbs
        for offset in range(all.count[change.pairs] // all.count[TABLED]):
            add_changed(all, Change(MOVE, TABLED, 0, 0), before + offset * size,
                        after + offset * size, limbs, backward, meter)
    elif change.j == 0:
        add_changed(all, Change(MOVE, change.pairs, 0, change.i), after, before, limbs,
                    not backward, meter)
    else:
        size = all.count[change.pairs - 1] * limbs
        for mate in range(1, 2 * change.pairs):
            inner = on_block(all, change, mate, &offset)
            if inner.kind != CLOSE:
                add_changed(all, inner, before + (mate - 1) * size, after + offset * limbs, limbs,
                            backward, meter)
    return 0
