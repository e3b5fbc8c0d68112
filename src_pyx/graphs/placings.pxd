# The rule of an easy puzzle: a number goes on the one empty square that is a move from the number
# before it and the number after it, or from whichever of them is placed.
#
# Layout: `placed` lists the numbers in the order of their placing, and is undone from its end.
#
# Invariant, after `place_forced`: the rule places no missing number.
#
# Cost: constant for each number that is placed, since only what lies round it is looked at again.

from common.stopping cimport Meter, spend
from graphs.adjacency cimport Adjacency, are_joined, degree_of
from libc.stdint cimport int32_t, int64_t


cdef struct Placings:
    const Adjacency* graph
    Meter* meter
    int32_t* square_of  # each number, or -1
    int32_t* number_on  # each square, or -1
    int32_t* placed
    int32_t count
    int32_t checked  # how many of those have had the rule applied round them


cdef inline void put(Placings* p, int32_t number, int32_t square) noexcept nogil:
    """The square must be empty, unless the number is there already."""
    if p.square_of[number] < 0:
        p.square_of[number], p.number_on[square], p.placed[p.count] = square, number, number
        p.count += 1


cdef inline int put_beside(Placings* p, int32_t number, int step) except -1 nogil:
    """Apply the rule to the number one step on from one that is placed."""
    cdef const Adjacency* graph = p.graph
    cdef int32_t here = p.square_of[number], beyond = -1, found = -1, square
    if not 0 <= number + step < graph.size or p.square_of[number + step] >= 0:
        return 0
    if 0 <= number + 2 * step < graph.size:
        beyond = p.square_of[number + 2 * step]
    spend(p.meter, 4 * degree_of(graph, here))
    for square in graph.listed[graph.first[here]:graph.first[here + 1]]:
        if p.number_on[square] < 0 and (beyond < 0 or are_joined(graph, square, beyond)):
            if found >= 0:
                return 0
            found = square
    if found >= 0:
        put(p, number + step, found)
    return 0


cdef inline int place_forced(Placings* p) except -1 nogil:
    cdef const Adjacency* graph = p.graph
    cdef int32_t here, square
    while p.checked < p.count:
        here = p.square_of[p.placed[p.checked]]
        p.checked += 1
        put_beside(p, p.number_on[here], -1)
        put_beside(p, p.number_on[here], 1)
        spend(p.meter, 1 + degree_of(graph, here))
        for square in graph.listed[graph.first[here]:graph.first[here + 1]]:
            if p.number_on[square] >= 0:
                put_beside(p, p.number_on[square], -1)
                put_beside(p, p.number_on[square], 1)
    return 0


cdef inline int take_back(Placings* p, int64_t count) except -1 nogil:
    """Keep only so many numbers, to which the rule had been applied."""
    while p.count > count:
        spend(p.meter, 1)
        p.count -= 1
        p.number_on[p.square_of[p.placed[p.count]]] = -1
        p.square_of[p.placed[p.count]] = -1
    p.checked = p.count
    return 0
