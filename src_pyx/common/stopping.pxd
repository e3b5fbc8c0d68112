# How a loop without the GIL counts its work, and stays interruptible.
#
# The unit of work is the *operation*: one look at a square or a move, which takes a few
# nanoseconds. A loop reports its operations to `spend`, and budgets are given in them. Every so
# often, `spend` also takes the GIL, runs Python's signal handlers and looks at the time limit.
# Either may raise, and the exception unwinds the kernel, whose arrays all belong to Python objects.
# Every loop whose length grows with the board must report, set-up included.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t
from libc.string cimport memcpy, memset

cdef enum:
    OPERATIONS_A_POLL = 1 << 19  # no result depends on it
    CHUNK_BYTES = 1 << 19

cdef struct Meter:
    int64_t next_poll  # the number of operations at which it comes
    int64_t until_poll


cdef inline Meter new_meter() noexcept nogil:
    return Meter(OPERATIONS_A_POLL, OPERATIONS_A_POLL)


cdef inline int64_t operations(const Meter* meter) noexcept nogil:
    return meter.next_poll - meter.until_poll


cdef inline int poll_python() except -1 with gil:
    PyErr_CheckSignals()
    from knightfast._kernels.watching import check_time
    check_time()
    return 0


cdef inline int spend(Meter* meter, int64_t count) except -1 nogil:
    meter.until_poll -= count
    if meter.until_poll < 0:
        meter.next_poll, meter.until_poll = operations(meter) + OPERATIONS_A_POLL, OPERATIONS_A_POLL
        poll_python()
    return 0


cdef inline int set_bytes(void* memory, int byte, int64_t count, Meter* meter) except -1 nogil:
    # In chunks: the first touch of gigabytes of new memory takes seconds.
    cdef char* at = <char*>memory
    cdef int64_t chunk
    while count:
        chunk = min(count, CHUNK_BYTES)
        spend(meter, chunk // 4)
        memset(at, byte, chunk)
        at += chunk
        count -= chunk
    return 0


cdef inline int blank(void* cells, int64_t count, Meter* meter) except -1 nogil:
    # Fill 32-bit cells with -1.
    return set_bytes(cells, 255, 4 * count, meter)


cdef inline int copy_bytes(void* to, const void* memory, int64_t count,
                           Meter* meter) except -1 nogil:
    cdef int64_t chunk, done = 0
    while done < count:
        chunk = min(count - done, CHUNK_BYTES)
        spend(meter, chunk // 4)
        memcpy(<char*>to + done, <const char*>memory + done, chunk)
        done += chunk
    return 0
