"""Counting Hamiltonian cycles by a sweep over the moves. tours/engines/sweep.py explains it.

`plan` runs the patterns alone, forward and then backward, and leaves a *script*: a byte for each
pattern of each step, which says whether skipping or taking the next move can still lead to a tour.
`advance` and `fill` then follow the script with counters, and `join` can finish a symmetric board
from half of it.

Layout: the patterns of a step are sorted. Their counters lie end to end, one for each pairing of a
pattern's path ends (see pairings.pxd). A step reads one such array and writes the other.

Invariant: a counter is the number of ways to decide the moves so far, with no loop, that give its
pattern and pairing. Before a step, the top limb of each is under 2**27; a step adds at most 19 of
them together.

Cost: a few nanoseconds for each limb of each counter at each step.
"""

cimport cython
from common.bits cimport count_bits, pop_lowest
from common.stopping cimport Meter, copy_bytes, new_meter, set_bytes, spend
from graphs.pairings cimport (INSERT, JOIN, MOST_PAIRS, MOVE, NOWHERE, Change, Pairings,
                              add_changed, set_up_pairings, table_of)
from graphs.patterns cimport (BY_SKIP, BY_TAKE, PAIRS_SHIFT, SKIPS, TAKES, ends_below, find, gain,
                              mark_choices, merge, moves_at, path_ends)
from graphs.steps cimport Step, unpacked
from libc.stdint cimport int32_t, int64_t, int8_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from math import prod

import numpy as np

cdef enum:
    ROOMY = 1 << 27  # a top limb below this cannot overflow in one step
    BYTES_A_PATTERN = 8 * 2 + 8 * 2 + 4 * 2 + 1  # of room in the lists, of which each has two


cdef inline Change change_of(uint64_t pattern, const Step* step) noexcept nogil:
    """What taking a move does to a pattern's path ends."""
    cdef uint64_t after = pattern + gain(step)
    cdef int low = min(step.slot[0], step.slot[1]), high = max(step.slot[0], step.slot[1])
    cdef int pairs = count_bits(path_ends(pattern)) // 2
    if moves_at(pattern, low) != moves_at(pattern, high):
        if moves_at(pattern, low) == 0:
            low, high = high, low
        return Change(MOVE, pairs, ends_below(pattern, low), ends_below(after, high))
    if moves_at(pattern, low) == 0:
        return Change(INSERT, pairs, ends_below(after, low), ends_below(after, high))
    if pairs == 1:  # the script allows this only where it completes the tour
        return Change(MOVE, 0, 0, 0)
    return Change(JOIN, pairs, ends_below(pattern, low), ends_below(pattern, high))


@cython.final
cdef class Sweep:
    """One count. Several threads may `fill` or `join` different ranges at once."""

    cdef const uint64_t[::1] steps
    cdef int64_t done  # steps
    cdef const int8_t[::1] opposite  # the slot of each last slot's image, or -1; None if not halved
    cdef bint uneven  # whether the other half lacks the last step
    cdef object script_array
    cdef uint8_t[::1] script
    cdef int64_t[::1] script_start  # of each step's bytes
    cdef double[::1] sizes  # each step's counters
    cdef Pairings pairings
    cdef uint16_t[15][8] closers  # for each pairing of 3 pairs, those that make one loop with it

    # Index `now` of each pair is for the patterns after `done` steps, and the other for before.
    cdef int now
    cdef int64_t count[2]
    cdef uint64_t[:, ::1] patterns
    cdef int64_t[:, ::1] offsets  # where a pattern's counters begin
    cdef uint32_t* counters[2]
    cdef list counter_arrays
    cdef int32_t[::1] skipper  # the earlier pattern that reaches each without the move, or -1
    cdef int32_t[::1] taker  # and with it
    cdef uint8_t[::1] choices  # the script of the earlier patterns

    cdef readonly int64_t limbs
    cdef readonly int most_pairs
    cdef readonly int64_t table_bytes  # all but the counters
    cdef readonly int64_t join_bytes  # for each thread

    def __init__(self, steps, opposite, bint uneven):
        self.steps, self.opposite, self.uneven = steps, opposite, uneven
        self.script_start = np.zeros(len(steps) + 2, np.int64)
        self.sizes = np.zeros(len(steps) + 1)
        self.script = self.script_array = np.zeros(1024, np.uint8)

    def plan(self, int64_t max_bytes):
        """Each step's number of counters; or None, if planning alone would pass `max_bytes`."""
        cdef Meter meter = new_meter()
        cdef int64_t size, most = 1
        cdef Step step
        self.restart(1)
        self.script_start[1] = 1
        while self.done < self.steps.shape[0]:
            size, step = self.count[self.now], unpacked(self.steps[self.done])
            if not self.make_room(2 * size + 1, max_bytes, &meter):
                return None
            with nogil:
                mark_choices(&self.patterns[self.now, 0], self.bytes_of(self.done), size, &step,
                             &meter)
                self.step_patterns(self.bytes_of(self.done), &meter)
                self.note_origins(&meter)
        with nogil:
            self.mark_last(&meter)
            for size in range(self.steps.shape[0], -1, -1):
                most = max(most, self.prune(size, &meter))
        self.restart(2 * most + 1)
        self.table_bytes = self.script.shape[0] + (2 * most + 1) * BYTES_A_PATTERN
        self.join_bytes = 20 * prod(range(1, 2 * self.most_pairs, 2))
        return np.asarray(self.sizes)

    def begin(self):
        """After `plan`, if the last step has counters and there are at most MOST_PAIRS pairs."""
        cdef const uint16_t* first
        cdef int x, y, found
        set_up_pairings(&self.pairings, max(self.most_pairs, 3))
        for x in range(15):
            first, found = table_of(&self.pairings, Change(JOIN, 3, 0, 1 + x // 3)), 0
            for y in range(15):
                if first[y] != NOWHERE and first[y] != x % 3:
                    self.closers[x][found], found = y, found + 1
        self.offsets = np.zeros((2, self.patterns.shape[1] + 1), np.int64)
        self.choices = np.empty(self.patterns.shape[1], np.uint8)
        self.counter_arrays = [None, None]
        self.limbs = self.offsets[self.now, 1] = 1
        self.hold(self.now, np.ones(1, np.uint32))

    def widen(self, int64_t limbs, int64_t counters):
        """Make room for so many counters from now on, each with so many limbs."""
        cdef Meter meter = new_meter()
        cdef int64_t i, limb
        self.hold(1 - self.now, None)
        wider = np.zeros(counters * limbs, np.uint32)
        cdef uint32_t[::1] out = wider
        with nogil:
            for i in range(self.offsets[self.now, self.count[self.now]]):
                spend(&meter, limbs)
                for limb in range(self.limbs):
                    out[i * limbs + limb] = self.counters[self.now][i * self.limbs + limb]
        self.hold(self.now, wider)
        self.hold(1 - self.now, np.empty(counters * limbs, np.uint32))
        self.limbs = limbs

    def advance(self):
        """Make the next step's patterns, and return how many. Their counters are left to `fill`."""
        cdef Meter meter = new_meter()
        cdef const uint8_t* script = self.bytes_of(self.done)
        cdef int64_t i, kept = 0
        with nogil:
            for i in range(self.script_start[self.done + 1] - self.script_start[self.done]):
                spend(&meter, 1)
                self.choices[kept] = script[i]
                kept += (script[i] & (SKIPS | TAKES)) != 0
            self.step_patterns(&self.choices[0], &meter)
            for i in range(self.count[self.now]):
                spend(&meter, 1)
                self.offsets[self.now, i + 1] = self.offsets[self.now, i] + self.pairings.count[
                    count_bits(path_ends(self.patterns[self.now, i])) // 2
                ]
        return self.count[self.now]

    def fill(self, int64_t first, int64_t stop):
        """The counters of a range of patterns. True if they need another limb before a step."""
        cdef Meter meter = new_meter()
        cdef Step step = unpacked(self.steps[self.done - 1])
        cdef const int64_t* offsets = &self.offsets[self.now, 0]
        cdef const int64_t* earlier = &self.offsets[1 - self.now, 0]
        cdef uint32_t* before = self.counters[1 - self.now]
        cdef uint32_t* out
        cdef uint32_t highest = 0
        cdef int64_t i, size, limbs = self.limbs
        with nogil:
            for i in range(first, stop):
                out = self.counters[self.now] + offsets[i] * limbs
                size = offsets[i + 1] - offsets[i]
                assert self.skipper[i] >= 0 or self.taker[i] >= 0
                if self.skipper[i] < 0:
                    set_bytes(out, 0, 4 * size * limbs, &meter)
                else:
                    copy_bytes(out, before + earlier[self.skipper[i]] * limbs, 4 * size * limbs,
                               &meter)
                if self.taker[i] >= 0:
                    add_changed(&self.pairings,
                                change_of(self.patterns[1 - self.now, self.taker[i]], &step),
                                before + earlier[self.taker[i]] * limbs, out, limbs, False, &meter)
                    highest |= top_bits(out, size, limbs)
        return highest >= ROOMY

    def total(self):
        """The count, after the last step of a whole sweep."""
        return int.from_bytes(self.counter_arrays[self.now][:self.limbs].astype("<u4"), "little")

    def join(self, int64_t first, int64_t stop):
        """After half a sweep, the tours that pass through a range of its last patterns."""
        cdef int other = self.now ^ self.uneven
        cdef int64_t i, match, mine, theirs, x, size, limbs = self.limbs
        cdef int64_t most = self.pairings.count[self.most_pairs]
        digits = np.zeros(2 * limbs + 6, np.uint64)  # of 32 bits, with room for carries
        cdef uint64_t[::1] total = digits
        cdef uint32_t[::1] near = np.empty(most, np.uint32)
        cdef uint64_t[::1] scratch = np.empty(2 * most + 16, np.uint64)
        cdef const uint32_t* counters
        cdef Meter meter = new_meter()
        cdef int pairs
        cdef bint twice  # whether a join stands for its image too
        with nogil:
            for i in range(first, stop):
                spend(&meter, 32)
                match = find(&self.patterns[other, 0], self.count[other],
                             self.complement(self.patterns[self.now, i]))
                pairs = count_bits(path_ends(self.patterns[self.now, i])) // 2
                if match < 0 or pairs == 0 or not self.is_joined_here(i, match):
                    continue
                size, twice = self.pairings.count[pairs], not self.uneven and match != i
                for theirs in range(limbs):
                    counters = self.counters[other] + self.offsets[other, match] * limbs + theirs
                    for x in range(size):
                        spend(&meter, 1)
                        scratch[x] = <uint64_t>counters[x * limbs] << twice
                    self.align(self.patterns[self.now, i], &scratch[0], size, &meter)
                    for mine in range(limbs):
                        counters = self.counters[self.now] + self.offsets[self.now, i] * limbs
                        for x in range(size):
                            spend(&meter, 1)
                            near[x] = counters[x * limbs + mine]
                        self.add_loops(&near[0], &scratch[0], pairs, &total[mine + theirs], &meter)
                    for x in range(theirs, total.shape[0] - 1):
                        total[x + 1] += total[x] >> 32
                        total[x] = <uint32_t>total[x]
        return int.from_bytes(digits.astype("<u4"), "little")

    cdef inline uint8_t* bytes_of(self, int64_t steps) noexcept nogil:
        return &self.script[0] + self.script_start[steps]

    cdef void restart(self, int64_t room):
        self.patterns = self.skipper = self.taker = None
        self.patterns = np.zeros((2, room), np.uint64)
        self.skipper, self.taker = np.zeros((2, room), np.int32)
        self.done = self.now = 0
        self.count[0] = 1

    cdef void hold(self, int side, array):
        cdef uint32_t[::1] cells = array
        self.counter_arrays[side] = array
        self.counters[side] = NULL if array is None else &cells[0]

    cdef bint make_room(self, int64_t room, int64_t max_bytes, Meter* meter) except -1:
        """Make room for one more step of planning."""
        cdef int64_t script_size = self.script_start[self.done + 1] + room
        cdef uint64_t[:, ::1] patterns
        if room >= 1 << 30 or script_size * 5 // 4 + room * BYTES_A_PATTERN * 3 // 2 > max_bytes:
            return False
        if script_size > self.script.shape[0]:
            self.script = None
            script_size += min(script_size // 4, 1 << 26)
            self.script_array.resize(script_size, refcheck=False)
            self.script = self.script_array
        if room > self.patterns.shape[1]:
            room += room // 2
            patterns = np.empty((2, room), np.uint64)
            copy_bytes(&patterns[self.now, 0], &self.patterns[self.now, 0],
                       8 * self.count[self.now], meter)
            self.patterns = patterns
            self.skipper, self.taker = np.zeros((2, room), np.int32)
        return True

    cdef int step_patterns(self, const uint8_t* choices, Meter* meter) except -1 nogil:
        cdef Step step = unpacked(self.steps[self.done])
        cdef int before = self.now
        self.now, self.done = 1 - before, self.done + 1
        self.count[self.now] = merge(&self.patterns[before, 0], choices, self.count[before], &step,
                                     &self.patterns[self.now, 0], &self.skipper[0], &self.taker[0],
                                     meter)
        return 0

    cdef int note_origins(self, Meter* meter) except -1 nogil:
        cdef uint8_t* script = self.bytes_of(self.done)
        cdef int64_t i
        cdef int pairs
        for i in range(self.count[self.now]):
            spend(meter, 1)
            pairs = min(count_bits(path_ends(self.patterns[self.now, i])) // 2, MOST_PAIRS + 1)
            script[i] = (BY_SKIP * (self.skipper[i] >= 0) | BY_TAKE * (self.taker[i] >= 0)
                         | pairs << PAIRS_SHIFT)
        self.script_start[self.done + 1] = self.script_start[self.done] + self.count[self.now]
        return 0

    cdef int mark_last(self, Meter* meter) except -1 nogil:
        """Mark the last patterns that the other half, if there is one, can complete."""
        cdef uint8_t* script = self.bytes_of(self.done)
        cdef int other = self.now ^ self.uneven
        cdef int64_t i
        for i in range(self.count[self.now]):
            spend(meter, 32)
            if self.opposite is None or find(&self.patterns[other, 0], self.count[other],
                                             self.complement(self.patterns[self.now, i])) >= 0:
                script[i] |= SKIPS
        return 0

    cdef int64_t prune(self, int64_t steps, Meter* meter) except -1 nogil:
        """Unmark the choices that lead to a pattern with none. Returns how many patterns are left.

        The n-th pattern that skips leads to the n-th that came by a skip, and so for taking.
        """
        cdef uint8_t* script = self.bytes_of(steps)
        cdef const uint8_t* later = self.bytes_of(steps + 1)
        cdef int64_t i, seen, choice
        cdef int64_t count = self.script_start[steps + 1] - self.script_start[steps]
        cdef int32_t* alive = &self.skipper[0]
        cdef int64_t by_pairs[MOST_PAIRS + 2]
        cdef double counters = 1
        cdef uint8_t chosen
        for choice in range(SKIPS, TAKES + 1 if steps < self.steps.shape[0] else 0):
            seen = 0
            for i in range(self.script_start[steps + 2] - self.script_start[steps + 1]):
                spend(meter, 1)
                alive[seen] = (later[i] & (SKIPS | TAKES)) != 0
                seen += (later[i] & choice * BY_SKIP) != 0
            seen = 0
            for i in range(count):
                spend(meter, 1)
                chosen = script[i] & choice
                script[i] ^= 0 if alive[seen] else chosen
                seen += chosen != 0
        memset(by_pairs, 0, sizeof(by_pairs))
        for i in range(count):
            spend(meter, 1)
            by_pairs[script[i] >> PAIRS_SHIFT] += (script[i] & (SKIPS | TAKES)) != 0
        seen = 0
        for i in range(MOST_PAIRS + 2):
            self.sizes[steps] += by_pairs[i] * counters
            self.most_pairs = max(self.most_pairs, i) if by_pairs[i] else self.most_pairs
            counters, seen = counters * (2 * i + 1), seen + by_pairs[i]
        return seen

    cdef inline uint64_t complement(self, uint64_t pattern) noexcept nogil:
        """The pattern that the other half needs, as its image stands in this half's slots."""
        cdef uint64_t other = 0
        cdef int slot
        for slot in range(self.opposite.shape[0]):
            if self.opposite[slot] >= 0:
                other |= <uint64_t>(2 - moves_at(pattern, slot)) << 2 * self.opposite[slot]
        return other

    cdef inline bint is_joined_here(self, int64_t one, int64_t other) noexcept nogil:
        """Where the halves are alike, two patterns are joined once: at either, by turns, so that
        every range has its share.
        """
        return self.uneven or one == other or (one < other) == ((one ^ other) & 1)

    cdef int align(self, uint64_t pattern, uint64_t* counters, int64_t size,
                   Meter* meter) except -1 nogil:
        """Renumber the other half's counters for this half's order of the ends. It needs as much
        room again after them.
        """
        cdef uint64_t ends = path_ends(pattern), their_ends = self.complement(pattern)
        cdef uint64_t* source = counters
        cdef uint64_t* target = counters + size
        cdef int slot, ahead, placed = 0, pairs = count_bits(ends) // 2
        while ends:
            slot = self.opposite[pop_lowest(&ends) // 2]
            ahead = ends_below(their_ends, slot)
            their_ends ^= 1ULL << 2 * slot
            if ahead:
                set_bytes(target, 0, 8 * size, meter)
                add_changed(&self.pairings, Change(MOVE, pairs, placed + ahead, placed), source,
                            target, 1, False, meter)
                source, target = target, source
            placed += 1
        return 0 if source == counters else copy_bytes(counters, source, 8 * size, meter)

    cdef int add_loops(self, const uint32_t* near, uint64_t* far, int pairs, uint64_t* total,
                       Meter* meter) except -1 nogil:
        """Add near[x] * far[y] for all the pairings x and y that make one loop together.

        For each mate of the first end on the near side, that path joins two ends on the far side.
        """
        cdef int64_t size = self.pairings.count[pairs - 1]
        cdef uint64_t* joined = far + self.pairings.count[pairs]
        cdef uint64_t closing
        cdef int mate, x, y
        if pairs == 1:
            add_product(total, near[0], far[0])
        elif pairs == 3:  # here, a table is quicker
            for x in range(15):
                closing = 0
                for y in range(8):
                    closing += far[self.closers[x][y]]
                add_product(total, near[x], closing)
        else:
            for mate in range(1, 2 * pairs):
                if top_bits(near, size, 1):
                    set_bytes(joined, 0, 8 * size, meter)
                    add_changed(&self.pairings, Change(JOIN, pairs, 0, mate), far, joined, 1, False,
                                meter)
                    self.add_loops(near, joined, pairs - 1, total, meter)
                near += size
        return 0


cdef inline uint32_t top_bits(const uint32_t* counters, int64_t size, int64_t limbs) noexcept nogil:
    """The bits that are set in any counter's top limb."""
    cdef uint32_t bits = 0
    cdef int64_t x
    if limbs == 1:  # the compiler does many at a time
        for x in range(size):
            bits |= counters[x]
    else:
        for x in range(size):
            bits |= counters[x * limbs + limbs - 1]
    return bits


cdef inline void add_product(uint64_t* digits, uint64_t small, uint64_t large) noexcept nogil:
    """To digits of 32 bits, whose carries wait."""
    cdef uint64_t low = small * <uint32_t>large, high = small * (large >> 32)
    digits[0] += <uint32_t>low
    digits[1] += (low >> 32) + <uint32_t>high
    digits[2] += high >> 32
