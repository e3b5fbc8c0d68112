"""A long tour of a thin graph, by a sweep that keeps only its best states. It proves nothing.

The moves are decided one at a time. The vertices that have some decided and some not are the
*frontier*, and each has a slot. A state says of each slot whether its vertex has no move yet, has
two, or ends a path, and then where that path's other end is. Of two ways to one state, only that
which has skipped fewer vertices is kept (Knuth 2011, section 7.1.4, has the sweep).

States that have few paths across the frontier skip more, but only they get through a narrow place.
So the states are sorted into classes, by their paths and by the ends of the tour that they have
used, and each class keeps its own best.

Cost: for each move, constant time and 4 bytes a state.
"""

cimport cython
from common.arrays cimport address_of
from common.bits cimport scramble
from common.stopping cimport Meter, new_meter, set_bytes, spend
from libc.stdint cimport int32_t, int64_t, int8_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcmp, memcpy, memset

import numpy as np

cdef enum:
    SLOTS = 30
    CLASSES = 24
    WORSE = 32  # skips beyond the fewest of a class, past which all are alike

cdef enum:  # what a slot holds
    UNUSED = 0
    FULL = 1
    TO_AN_END = 2  # of the tour
    TO_SLOT = 3  # plus that slot

MOST_SLOTS = SLOTS


cdef struct Key:
    uint8_t slot[SLOTS]
    uint8_t ends  # of the tour, that have been used
    uint8_t loose  # slots that end a path


cdef struct State:
    Key key
    int32_t skips
    int32_t moves
    uint32_t origin  # twice its index before the last step, plus 1 if it made that move


cdef struct Step:
    int8_t slot[2]
    int8_t is_last[2]  # whether each vertex leaves the frontier after it
    int8_t is_first[2]
    int8_t is_start[2]


cdef inline int class_of(const State* state) noexcept nogil:
    return 8 * state.key.ends + min((state.key.loose + 1) // 2, 7)


@cython.final
cdef class Beam:
    """One sweep. A row of `steps` is a `Step`."""

    cdef const Step* steps
    cdef int64_t step, step_count
    cdef bint closed
    cdef bint awaits_start  # which a loop must go through
    cdef int start_slot  # while the start is in the frontier, or -1
    cdef int64_t width  # the most states that are kept
    cdef State* now
    cdef State* next
    cdef int64_t count, next_count
    cdef int32_t* table  # 1 + the index in `next`, or 0
    cdef uint64_t table_mask
    cdef uint32_t[:, ::1] origins  # by step
    cdef int32_t most_moves
    cdef int64_t best_step
    cdef uint32_t best_origin
    cdef list arrays
    cdef Meter meter

    def __init__(self, steps, bint closed, bint has_start, int64_t width):
        states = np.zeros((2, (2 * width + 1) * sizeof(State)), np.uint8)
        table = np.empty(1 << (4 * width).bit_length(), np.int32)
        self.arrays, self.origins = [steps, states, table], np.empty((len(steps), width), np.uint32)
        self.steps, self.step_count = <Step*>address_of(steps), len(steps)
        self.closed, self.awaits_start, self.width = closed, closed and has_start, width
        self.now, self.table = <State*>address_of(states), <int32_t*>address_of(table)
        self.next, self.count, self.start_slot = self.now + 2 * width + 1, 1, -1
        self.now.key.ends = has_start and not closed

    def run(self):
        """Whether the longest tour that it finds makes each step's move."""
        made = np.zeros(self.step_count, np.uint8)
        cdef uint8_t[::1] is_made = made
        cdef uint32_t origin
        cdef int64_t step
        self.meter = new_meter()
        with nogil:
            for self.step in range(self.step_count):
                self.advance()
                self.keep_the_best()
            origin = self.best_origin
            for step in range(self.best_step if self.most_moves else -1, -1, -1):
                spend(&self.meter, 1)
                is_made[step] = origin & 1
                origin = self.origins[step - 1, origin >> 1] if step else 0
        return made.view(np.bool_)

    cdef int advance(self) except -1 nogil:
        cdef const Step* step = &self.steps[self.step]
        cdef State state
        cdef int64_t i
        cdef int side
        self.next_count, self.table_mask = 0, 1
        while self.table_mask < 4 * <uint64_t>self.count - 1:
            self.table_mask += self.table_mask + 1
        set_bytes(self.table, 0, 4 * (self.table_mask + 1), &self.meter)
        for side in range(2):
            if step.is_start[side] and step.is_first[side]:
                self.awaits_start, self.start_slot = False, step.slot[side]
                for i in range(0 if self.closed else self.count):  # it is an end already
                    self.now[i].key.slot[self.start_slot] = TO_AN_END
                    self.now[i].key.loose += 1
        for i in range(2 * self.count):
            spend(&self.meter, 16)
            state = self.now[i >> 1]
            state.origin = i
            if i & 1 and not self.make_move(&state, step.slot[0], step.slot[1]):
                continue
            if self.retire(&state, step, 0) and self.retire(&state, step, 1):
                self.add(&state)
        for side in range(2):
            if step.is_start[side] and step.is_last[side]:
                self.start_slot = -1
        return 0

    cdef inline bint finish(self, const State* state) noexcept nogil:
        """Note a whole tour, if that is what the state is. It is False, since none goes on."""
        if self.awaits_start:
            return False
        if self.start_slot >= 0 and state.key.slot[self.start_slot] == UNUSED:
            return False
        if state.key.loose == 0 and state.moves > self.most_moves:
            self.most_moves, self.best_step, self.best_origin = state.moves, self.step, state.origin
        return False

    cdef inline bint make_move(self, State* state, int one, int other) noexcept nogil:
        """False if it cannot be made, or if it finishes a tour."""
        cdef uint8_t* slot = state.key.slot
        if slot[one] == FULL or slot[other] == FULL:
            return False
        cdef int far_one = slot[one] or TO_SLOT + one, far_other = slot[other] or TO_SLOT + other
        state.moves += 1
        state.key.loose += 2 - 2 * ((slot[one] != UNUSED) + (slot[other] != UNUSED))
        slot[one] = slot[other] = FULL
        if far_one == TO_SLOT + other:
            return self.closed and self.finish(state)
        if far_one == far_other == TO_AN_END:
            return self.finish(state)
        if far_one >= TO_SLOT:
            slot[far_one - TO_SLOT] = far_other
        if far_other >= TO_SLOT:
            slot[far_other - TO_SLOT] = far_one
        return True

    cdef inline bint retire(self, State* state, const Step* step, int side) noexcept nogil:
        """Take a vertex out of the frontier if it is due. False if the state cannot go on."""
        cdef uint8_t* slot = state.key.slot
        cdef int held = slot[step.slot[side]]
        if not step.is_last[side]:
            return True
        if held == UNUSED and step.is_start[side]:
            return False
        state.skips += held == UNUSED
        if held >= TO_AN_END:
            if self.closed or state.key.ends == 2:
                return False
            state.key.ends += 1
            state.key.loose -= 1
            if held == TO_AN_END:
                return self.finish(state)
            slot[held - TO_SLOT] = TO_AN_END
        slot[step.slot[side]] = FULL if step.is_start[side] and not side else UNUSED
        return True

    cdef inline void add(self, State* state) noexcept nogil:
        cdef const Step* step = &self.steps[self.step]
        cdef uint64_t words[4]
        cdef State* other
        if step.is_last[0]:
            state.key.slot[step.slot[0]] = UNUSED
        memcpy(words, &state.key, sizeof(Key))
        cdef uint64_t at = scramble(words[0] + 0x9E3779B97F4A7C15ULL * (
            words[1] + 0xBF58476D1CE4E5B9ULL * (words[2] + 0x94D049BB133111EBULL * words[3])))
        while self.table[at & self.table_mask]:
            other = &self.next[self.table[at & self.table_mask] - 1]
            if memcmp(&other.key, &state.key, sizeof(Key)) == 0:
                if state.skips < other.skips:
                    other[0] = state[0]
                return
            at += 1
        self.next[self.next_count] = state[0]
        self.next_count += 1
        self.table[at & self.table_mask] = self.next_count

    cdef int keep_the_best(self) except -1 nogil:
        """Each class gets an equal part of the width, and leaves any surplus to the rest."""
        cdef int32_t fewest[CLASSES]
        cdef int64_t room[CLASSES][WORSE]  # at first, the states of each class and standing
        cdef int64_t sizes[CLASSES]
        cdef int64_t i, quota, left
        cdef int kind, worse
        cdef const State* state
        memset(fewest, 127, sizeof(fewest))
        memset(room, 0, sizeof(room))
        memset(sizes, 0, sizeof(sizes))
        spend(&self.meter, 256 + 4 * self.next_count)
        for i in range(self.next_count):
            state = &self.next[i]
            fewest[class_of(state)] = min(fewest[class_of(state)], state.skips)
            sizes[class_of(state)] += 1
        for i in range(self.next_count):
            state = &self.next[i]
            room[class_of(state)][min(state.skips - fewest[class_of(state)], WORSE - 1)] += 1
        quota = self.fair_quota(sizes)
        for kind in range(CLASSES):
            left = quota
            for worse in range(WORSE):
                room[kind][worse] = min(room[kind][worse], left)
                left -= room[kind][worse]
        self.count = 0
        for i in range(self.next_count):
            state = &self.next[i]
            kind = class_of(state)
            worse = min(state.skips - fewest[kind], WORSE - 1)
            if room[kind][worse]:
                room[kind][worse] -= 1
                self.now[self.count], self.origins[self.step, self.count] = state[0], state.origin
                self.count += 1
        return 0

    cdef int64_t fair_quota(self, const int64_t* sizes) noexcept nogil:
        """The most that each class can keep, within the width."""
        cdef int64_t total, quota = 0, change = 1 << 24
        cdef int kind
        while change:
            total = 0
            for kind in range(CLASSES):
                total += min(sizes[kind], quota + change)
            quota += change * (total <= self.width)
            change >>= 1
        return quota
