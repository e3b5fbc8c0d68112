# A step of a sweep decides one move. It is packed into a word, which says all that it does.
#
# A square holds a *slot* from its first move's step to its last one's. Those squares are the
# frontier. See tours/engines/sweep.py.

from libc.stdint cimport uint32_t, uint64_t


cdef struct Step:
    int slot[2]  # of the move's two squares
    int left[2]  # how many moves each has still to decide, or 2 if more; at 0 it leaves its slot
    bint required
    uint32_t everyone  # the slots in use, once every square has had one; until then 0


cdef inline uint64_t packed(Step step) noexcept nogil:
    return (<uint64_t>step.everyone << 16 | step.required << 14 | step.left[1] << 12
            | step.left[0] << 10 | step.slot[1] << 5 | step.slot[0])


cdef inline Step unpacked(uint64_t word) noexcept nogil:
    cdef Step step
    step.slot[0], step.slot[1] = word & 31, word >> 5 & 31
    step.left[0], step.left[1] = word >> 10 & 3, word >> 12 & 3
    step.required, step.everyone = word >> 14 & 1, word >> 16
    return step
