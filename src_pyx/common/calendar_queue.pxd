# A priority queue for keys that seldom fall below the last one taken.
#
# Layout: a calendar (Brown 1988), a ring of unsorted buckets each one *day* wide, and a binary heap
# for the keys of today and for those beyond the ring. Whatever the keys, the order is exact.
#
# Cost: about constant time an entry where the days suit the keys, and otherwise that of the heap.

from common.bits cimport prefetch
from common.stacks cimport Stack, reserve
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint32_t, uint64_t, uintptr_t

cdef enum:
    DAYS = 2048


cdef struct Entry:
    double key
    uint64_t rank  # among equal keys, the lowest is first
    uint32_t square


cdef struct Calendar:
    Stack* ring  # DAYS of them
    Stack heap
    int64_t in_ring  # entries
    int64_t today
    double days_a_unit  # of key
    PyObject* arrays


cdef inline bint is_before(const Entry* one, const Entry* other) noexcept nogil:
    return (one.key < other.key) | ((one.key == other.key) & (one.rank < other.rank))


cdef inline int64_t day_of(const Calendar* queue, double key) noexcept nogil:
    return <int64_t>min(key * queue.days_a_unit, 4e18)


cdef inline void sift_up(Entry* heap, int64_t at, Entry entry) noexcept nogil:
    while at and is_before(&entry, &heap[(at - 1) >> 1]):
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at] = entry


cdef inline int heap_push(Calendar* queue, Entry entry) except -1 nogil:
    reserve(&queue.heap, 1, sizeof(Entry), queue.arrays)
    sift_up(<Entry*>queue.heap.items, queue.heap.size, entry)
    queue.heap.size += 1
    return 0


cdef inline int enqueue(Calendar* queue, double key, uint64_t rank,
                        uint32_t square) except -1 nogil:
    # A whole Entry would be passed through memory, which stalls the processor.
    cdef int64_t day = day_of(queue, key)
    cdef Stack* bucket = &queue.ring[day & (DAYS - 1)]
    if not queue.today < day < queue.today + DAYS:
        return heap_push(queue, Entry(key, rank, square))
    reserve(bucket, 1, sizeof(Entry), queue.arrays)
    cdef Entry* entry = <Entry*>bucket.items + bucket.size
    entry.key, entry.rank, entry.square = key, rank, square
    prefetch(<uintptr_t>entry + 64)
    bucket.size += 1
    queue.in_ring += 1
    return 0


cdef inline bint dequeue(Calendar* queue, Entry* first) except -1 nogil:
    # False if there is none.
    cdef Entry* heap = <Entry*>queue.heap.items
    cdef int64_t i, at = 0, child = 1
    cdef int64_t due = day_of(queue, heap[0].key) if queue.heap.size else queue.today + DAYS
    cdef Stack* bucket
    while queue.today < due and queue.in_ring:
        queue.today += 1
        bucket = &queue.ring[queue.today & (DAYS - 1)]
        for i in range(bucket.size):
            heap_push(queue, (<Entry*>bucket.items)[i])
            due = queue.today
        queue.in_ring -= bucket.size
        bucket.size = 0
    if queue.heap.size == 0:
        return False
    heap, queue.today = <Entry*>queue.heap.items, max(queue.today, due)
    first[0] = heap[0]
    queue.heap.size -= 1
    while child < queue.heap.size:  # the hole sinks to a leaf, and the last entry rises from there
        child += is_before(&heap[child + 1], &heap[child]) & (child + 1 < queue.heap.size)
        heap[at], at, child = heap[child], child, 2 * child + 1
    sift_up(heap, at, heap[queue.heap.size])
    return True


cdef inline Stack* next_day(Calendar* queue) noexcept nogil:
    # The next day's entries, unsorted, which the caller must empty; or NULL, if the heap is due
    # first or the ring is empty.
    cdef int64_t due = queue.today + DAYS
    cdef Stack* bucket
    if queue.heap.size:
        due = day_of(queue, (<Entry*>queue.heap.items)[0].key)
    while queue.today < due and queue.in_ring:
        queue.today += 1
        bucket = &queue.ring[queue.today & (DAYS - 1)]
        if bucket.size:
            queue.in_ring -= bucket.size
            return bucket
    return NULL


cdef inline void clear(Calendar* queue) noexcept nogil:
    while queue.in_ring:
        queue.today += 1
        queue.in_ring -= queue.ring[queue.today & (DAYS - 1)].size
        queue.ring[queue.today & (DAYS - 1)].size = 0
    queue.heap.size = queue.today = 0
