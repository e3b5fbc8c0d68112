"""The sweep's steps on states that are listed one by one, to decide a narrow board.

`follow` then turns the moves that were chosen into a tour.

Layout: a state has 4 bits a slot: BARE, FULL, or for a path's end 1 + the slot of its other end.

Cost: constant time a state.
"""

from common.stopping cimport Meter, new_meter, spend
from graphs.steps cimport Step, unpacked
from libc.stdint cimport int32_t, int64_t, uint64_t, uint8_t

import numpy as np

cdef enum:
    BARE = 0
    FULL = 15

MOST_SLOTS = FULL - 1


cdef inline int held(uint64_t state, int slot) noexcept nogil:
    return state >> 4 * slot & 15


cdef inline uint64_t put(uint64_t state, int slot, uint64_t value) noexcept nogil:
    return state & ~(15ULL << 4 * slot) | value << 4 * slot


cdef inline bint can_go_on(uint64_t* state, const Step* step) noexcept nogil:
    """Whether both squares can still get two moves. One that is finished leaves its slot."""
    cdef int end, value
    for end in range(2):
        value = held(state[0], step.slot[end])
        if (value != BARE) + (value == FULL) + step.left[end] < 2:
            return False
        if step.left[end] == 0:
            state[0] = put(state[0], step.slot[end], BARE)
    return True


cdef inline bint take(uint64_t* state, const Step* step, uint64_t all_full) noexcept nogil:
    """False if the move cannot be made. A loop may close only if it is the whole tour."""
    cdef int far[2]
    cdef int end, value
    for end in range(2):
        value = held(state[0], step.slot[end])
        if value == FULL:
            return False
        far[end] = step.slot[end] if value == BARE else value - 1
        state[0] = put(state[0], step.slot[end], FULL)
    if far[0] == step.slot[1]:
        return state[0] == all_full
    state[0] = put(put(state[0], far[0], 1 + far[1]), far[1], 1 + far[0])
    return True


def successors(const uint64_t[::1] states, uint64_t word):
    """The states after a step, with repeats; and for each, 2 * its parent, + 1 if the move is made.

    There must be few enough states to need no poll.
    """
    found, origins = np.empty(2 * len(states), np.uint64), np.empty(2 * len(states), np.int32)
    cdef uint64_t[::1] out = found
    cdef int32_t[::1] origin = origins
    cdef Step step = unpacked(word)
    cdef uint64_t state, all_full = 0
    cdef int64_t i, count = 0
    cdef int slot
    with nogil:
        for slot in range(FULL - 1):
            all_full = put(all_full, slot, FULL * (step.everyone >> slot & 1))
        for i in range(2 * states.shape[0]):
            state = states[i >> 1]
            if take(&state, &step, all_full) if i & 1 else not step.required:
                if can_go_on(&state, &step):
                    out[count], origin[count] = state, i
                    count += 1
    return found[:count], origins[:count]


def follow(const int32_t[:, ::1] moves, const uint8_t[::1] made, int64_t hub, int64_t start):
    """The vertices of the cycle that some moves make, in order; from `start`, unless that is -1.

    The hub, which is one past the last square, is left out.
    """
    found = np.empty(hub, np.int64)
    cdef int64_t[::1] out = found
    cdef int32_t[:, ::1] around = np.zeros((hub + 1, 2), np.int32)  # 1 + each neighbour
    cdef Meter meter = new_meter()
    cdef int64_t i, vertex, before
    cdef int end
    with nogil:
        for i in range(moves.shape[0]):
            spend(&meter, 1)
            for end in range(2 * made[i]):
                vertex = moves[i, end]
                around[vertex, around[vertex, 0] != 0] = 1 + moves[i, 1 - end]
        vertex = start if start >= 0 else max(around[hub, 0] - 1, 0)
        before = hub if around[hub, 0] else around[vertex, 0] - 1
        for i in range(hub):
            spend(&meter, 2)
            out[i] = vertex
            before, vertex = vertex, <int64_t>around[vertex, 0] + around[vertex, 1] - 2 - before
    return found
