# Stacks that grow. Their memory is in NumPy arrays, which a Python list keeps alive.

from common.arrays cimport address_of
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t
from libc.string cimport memcpy


cdef struct Stack:
    void* items
    int64_t size
    int64_t room  # in items
    int64_t held_at  # its array's place in the list, once it has room


cdef inline int grow(Stack* stack, int64_t more, int64_t item_size,
                     PyObject* arrays) except -1 with gil:
    import numpy as np
    cdef int64_t room = max(2 * stack.room, stack.size + more, 32)
    larger = np.empty(room * item_size, np.uint8)
    if stack.room:
        memcpy(address_of(larger), stack.items, stack.size * item_size)
        (<list>arrays)[stack.held_at] = larger
    else:
        stack.held_at = len(<list>arrays)
        (<list>arrays).append(larger)
    stack.items, stack.room = address_of(larger), room
    return 0


cdef inline int reserve(Stack* stack, int64_t more, int64_t item_size,
                        PyObject* arrays) except -1 nogil:
    # Make room for more items. It may move those that are there.
    return grow(stack, more, item_size, arrays) if stack.size + more > stack.room else 0
