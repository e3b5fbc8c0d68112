# Where each move number can still go, kept in step with the decisions in edges.pxd.
#
# An *option* puts one number on one square. It holds the slots by which the tour could arrive from
# the number before, and leave for the one after. It is dead once it has none.
#
# Invariant, after `follow_clues`: each such slot is an edge not OUT, to a live option that holds it
# too, or to a hub. The edges IN at a square suit all its options. An edge that no option holds is
# OUT. Where a number or a square has one option, that is the only one of the other as well. This is
# arc consistency by counting supports (Mohr and Henderson 1986).
#
# Cost: constant for each slot that an option loses. Losses go on a trail, which is undone.

from common.bits cimport pop_lowest, several
from common.stopping cimport spend
from graphs.edges cimport IN, OUT, Edge, Edges, bit_of, decide
from libc.stdint cimport int32_t, int64_t, uint64_t

cdef enum:
    BEFORE = 0
    AFTER = 1
    NUMBER = 0
    SQUARE = 1
    HUB = -1


cdef struct Option:
    int32_t group[2]  # its NUMBER's and its SQUARE's
    uint64_t slots[2]  # BEFORE and AFTER


cdef struct Group:  # the options of a square, at its vertex; or of a number, past the vertices
    int32_t first  # where they begin in `members`
    int32_t stop
    int32_t alive
    int32_t survivors  # the XOR of those alive: when one is left, it is that one
    float weight  # 1, and 1 more for each dead end met here


cdef struct Loss:
    int32_t option
    bint fatal
    uint64_t slots[2]


cdef struct Clues:
    Edges* graph
    int32_t count  # options; 0 if there are no clues
    Option* option
    int32_t width  # the most slots that a square has
    int32_t* links  # see `links_of`
    Group* group
    int32_t* members
    int32_t* support  # how many slots of options hold an edge
    Loss* trail
    int32_t trail_size
    int32_t checked  # how much of the trail has been counted and passed on
    int32_t edges_checked  # and how much of the edges' trail


cdef inline int32_t* links_of(const Clues* clues, int64_t option, int side) noexcept nogil:
    """By slot, the option that it leads to, or HUB."""
    return clues.links + (2 * option + side) * clues.width


cdef inline bint is_alive(const Clues* clues, int32_t option) noexcept nogil:
    return clues.option[option].slots[BEFORE] != 0


cdef inline void narrow(Clues* clues, int32_t number, uint64_t before,
                        uint64_t after) noexcept nogil:
    """Keep only these slots of an option, and of them only those that can be part of a pair."""
    cdef Option* option = &clues.option[number]
    cdef uint64_t made = clues.graph.vertex[option.group[SQUARE]].made
    cdef Loss* loss = &clues.trail[clues.trail_size]
    before &= option.slots[BEFORE]
    after &= option.slots[AFTER]
    if made and (several(made) or not before & made):
        after &= made
    if made and (several(made) or not after & made):
        before &= made
    if not several(before):
        after &= ~before
    if not several(after):
        before &= ~after
    if not (before and after):
        before = after = 0
    if before != option.slots[BEFORE] or after != option.slots[AFTER]:
        loss.option, loss.fatal = number, before == 0
        loss.slots[BEFORE] = option.slots[BEFORE] ^ before
        loss.slots[AFTER] = option.slots[AFTER] ^ after
        option.slots[BEFORE], option.slots[AFTER] = before, after
        clues.trail_size += 1


cdef inline int narrow_group(Clues* clues, int32_t group, uint64_t slots,
                             int32_t but) except -1 nogil:
    cdef int32_t i, option
    spend(&clues.graph.meter, clues.group[group].stop - clues.group[group].first)
    for i in range(clues.group[group].first, clues.group[group].stop):
        option = clues.members[i]
        if option != but and is_alive(clues, option):
            narrow(clues, option, slots, slots)
    return 0


cdef inline bint pass_on(Clues* clues, Loss loss) except -1 nogil:
    """Count a loss in full, even if it turns out to be a dead end."""
    cdef Edges* graph = clues.graph
    cdef const Option* option = &clues.option[loss.option]
    cdef const int32_t* listed = graph.listed + graph.vertex[option.group[SQUARE]].first
    cdef const Edge* edge
    cdef int32_t other
    cdef int side, slot
    cdef uint64_t bit
    cdef uint64_t lost
    cdef Group* group
    cdef bint alive = True
    spend(&graph.meter, 16)
    for side in range(2):
        lost = loss.slots[side]
        while lost:
            slot = pop_lowest(&lost)
            clues.support[listed[slot]] -= 1
            assert clues.support[listed[slot]] >= 0
            if clues.support[listed[slot]] == 0:
                alive &= decide(graph, listed[slot], OUT)
            edge, other = &graph.edge[listed[slot]], links_of(clues, loss.option, side)[slot]
            bit = bit_of(edge, edge.end[0] == option.group[SQUARE])
            if other != HUB and clues.option[other].slots[1 - side] & bit:
                narrow(clues, other, ~(bit * side), ~(bit * (1 - side)))
    for side in range(2 * loss.fatal):
        group = &clues.group[option.group[side]]
        group.alive -= 1
        group.survivors ^= loss.option
        if group.alive == 0:
            group.weight += 1
            alive = False
        elif group.alive == 1 and alive:
            narrow_group(clues, clues.option[group.survivors].group[1 - side], 0, group.survivors)
    return alive


cdef inline bint follow_clues(Clues* clues) except -1 nogil:
    """It may decide edges, which then need propagating."""
    cdef Edges* graph = clues.graph
    cdef const Edge* edge
    cdef int side
    while clues.edges_checked < graph.trail_size:
        edge = &graph.edge[graph.trail[clues.edges_checked].edge]
        for side in range(2 * (clues.support[edge - graph.edge] > 0)):
            narrow_group(clues, edge.end[side], ~(bit_of(edge, side) * (edge.state != IN)), -1)
        clues.edges_checked += 1
    while clues.checked < clues.trail_size:
        clues.checked += 1
        if not pass_on(clues, clues.trail[clues.checked - 1]):
            return False
    return True


cdef inline void count_in(Clues* clues, Loss loss) noexcept nogil:
    cdef const Option* option = &clues.option[loss.option]
    cdef const int32_t* listed = clues.graph.listed + clues.graph.vertex[option.group[SQUARE]].first
    cdef uint64_t slots
    cdef int side
    for side in range(2):
        slots = loss.slots[side]
        while slots:
            clues.support[listed[pop_lowest(&slots)]] += 1
        clues.group[option.group[side]].alive += loss.fatal
        clues.group[option.group[side]].survivors ^= loss.option * loss.fatal


cdef inline int restore(Clues* clues, int32_t trail_size) except -1 nogil:
    """Take back the later losses, once the edges have been undone."""
    cdef Loss loss
    while clues.trail_size > trail_size:
        spend(&clues.graph.meter, 8)
        clues.trail_size -= 1
        loss = clues.trail[clues.trail_size]
        clues.option[loss.option].slots[BEFORE] |= loss.slots[BEFORE]
        clues.option[loss.option].slots[AFTER] |= loss.slots[AFTER]
        if clues.trail_size < clues.checked:
            count_in(clues, loss)
    clues.checked = min(clues.checked, trail_size)
    clues.edges_checked = min(clues.edges_checked, clues.graph.trail_size)
    return 0
