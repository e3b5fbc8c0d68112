# The options that clues.pxd begins with: each number goes on every square that a walk from the clue
# before it can reach in time, and that is near enough to the clue after it.
#
# Cost: linear in the options.

from common.stopping cimport blank, spend
from graphs.clues cimport (AFTER, BEFORE, HUB, NUMBER, SQUARE, Clues, Group, Loss, Option,
                           count_in, links_of, narrow, narrow_group)
from graphs.edges cimport OUT, Edges, across, decide, is_hub
from libc.stdint cimport INT32_MAX, UINT64_MAX, int32_t, int64_t, uint8_t


cdef struct Placing:
    int32_t number, vertex


cdef struct Spreading:
    Edges* graph
    Placing* placing
    int32_t count
    int32_t most
    int32_t* latest  # the last number put on a vertex, or -1; INT32_MAX at a clue or a hub
    int32_t* distance  # from the clue ahead, or -1
    int32_t* queue
    const uint8_t* half  # of the numbers, 0 or 1, that each square must have; or NULL


cdef inline int32_t measure(Spreading* s, int32_t clue, int32_t farthest) except -1 nogil:
    """Set the distances round a clue, and return how many vertices they put in the queue."""
    cdef Edges* graph = s.graph
    cdef int32_t head = 0, tail = 1, vertex, other, i
    s.queue[0], s.distance[clue] = clue, 0
    while head < tail and s.distance[s.queue[head]] < farthest:
        spend(&graph.meter, 8)
        vertex = s.queue[head]
        head += 1
        for i in range(graph.vertex[vertex].first, graph.vertex[vertex].stop):
            other = across(graph, graph.listed[i], vertex)
            if s.distance[other] < 0 and s.latest[other] != INT32_MAX:
                s.queue[tail], s.distance[other] = other, s.distance[vertex] + 1
                tail += 1
    return tail


cdef inline bint spread(Spreading* s, int32_t source, int step, int32_t length,
                        int32_t clue) except -1 nogil:
    """Place so many numbers on from a placing, toward a `clue` unless -1. False if out of room."""
    cdef Edges* graph = s.graph
    cdef int32_t measured = measure(s, clue, length) if clue >= 0 else 0, stop = source + 1
    cdef int32_t squares = graph.size - graph.hubs, number = s.placing[source].number
    cdef int32_t left, first, at, vertex, other, i
    for left in range(length, 0, -1):
        number, first = (number + step) % squares, s.count
        for at in range(source, stop):
            spend(&graph.meter, 8)
            vertex = s.placing[at].vertex
            for i in range(graph.vertex[vertex].first, graph.vertex[vertex].stop):
                other = across(graph, graph.listed[i], vertex)
                if s.latest[other] == number or s.latest[other] == INT32_MAX:
                    continue
                if s.half != NULL and s.half[other - graph.hubs * (other >= graph.first_hub)] != (
                        2 * <int64_t>number >= squares):
                    continue
                if clue < 0 or 0 < s.distance[other] <= left:
                    if s.count >= s.most:
                        return False
                    s.placing[s.count], s.latest[other] = Placing(number, other), number
                    s.count += 1
        source, stop = first, s.count
    for i in range(measured):
        s.distance[s.queue[i]] = -1
    return True


cdef inline bint place_numbers(Spreading* s) except -1 nogil:
    """The placings so far are the clues, in order of number. False if there are too many."""
    cdef Edges* graph = s.graph
    cdef int32_t i, after, clues = s.count, squares = graph.size - graph.hubs
    cdef Placing ahead
    blank(s.latest, graph.size, &graph.meter)
    blank(s.distance, graph.size, &graph.meter)
    for i in range(graph.first_hub, graph.first_hub + graph.hubs):
        s.latest[i] = INT32_MAX
    for i in range(clues):
        s.latest[s.placing[i].vertex] = INT32_MAX
    for i in range(clues):
        spend(&graph.meter, 1)
        ahead = s.placing[(i + 1) % clues]
        after = ahead.number
        if i + 1 == clues:
            after = squares if graph.hubs else squares + after
            ahead.vertex = -1 if graph.hubs else ahead.vertex
        if not spread(s, i, 1, after - s.placing[i].number - 1, ahead.vertex):
            return False
    return graph.hubs == 0 or spread(s, 0, -1, s.placing[0].number, -1)


cdef inline int link_number(Clues* clues, int32_t number, int side,
                            int32_t* option_at) except -1 nogil:
    """Give a number's options one side's slots. `option_at` has -1 or any option of a vertex."""
    cdef Edges* graph = clues.graph
    cdef int32_t squares = graph.size - graph.hubs, beside = number + 2 * side - 1
    cdef bint ends = graph.hubs and not 0 <= beside < squares
    cdef int32_t i, slot, first, vertex, other, group = graph.size + (beside + squares) % squares
    cdef Option* option
    for i in range(clues.group[group].first, clues.group[group].stop):
        option_at[clues.option[clues.members[i]].group[SQUARE]] = clues.members[i]
    for i in range(clues.group[graph.size + number].first, clues.group[graph.size + number].stop):
        spend(&graph.meter, 8)
        option = &clues.option[clues.members[i]]
        vertex, option.slots[side] = option.group[SQUARE], 0
        first = graph.vertex[vertex].first
        for slot in range(graph.vertex[vertex].stop - first):
            other = across(graph, graph.listed[first + slot], vertex)
            links_of(clues, clues.members[i], side)[slot] = HUB if ends else option_at[other]
            if is_hub(graph, other) if ends else (
                option_at[other] >= 0 and clues.option[option_at[other]].group[NUMBER] == group
            ):
                option.slots[side] |= 1ULL << slot
    return 0


cdef inline bint list_groups(Clues* clues, const Placing* placing) except -1 nogil:
    """On groups that are all 0. False if a number or a square has no option."""
    cdef Edges* graph = clues.graph
    cdef int32_t i, first = 0
    cdef Group* group
    cdef int kind
    for i in range(clues.count):
        spend(&graph.meter, 8)
        clues.option[i].group[NUMBER] = graph.size + placing[i].number
        clues.option[i].group[SQUARE] = placing[i].vertex
        for kind in range(2):
            clues.group[clues.option[i].group[kind]].stop += 1
    for i in range(2 * graph.size - graph.hubs):
        spend(&graph.meter, 1)
        group = &clues.group[i]
        if group.stop == 0 and not is_hub(graph, i):
            return False
        group.first, group.stop, group.weight, first = first, first, 1, first + group.stop
    for i in range(clues.count):
        spend(&graph.meter, 8)
        for kind in range(2):
            group = &clues.group[clues.option[i].group[kind]]
            clues.members[group.stop] = i
            group.stop += 1
    return True


cdef inline bint begin_clues(Clues* clues, const Placing* placing,
                             int32_t* scratch) except -1 nogil:
    """Link the options, and put on the trails all that fails the invariant. False is a proof."""
    cdef Edges* graph = clues.graph
    cdef int32_t i
    cdef Option* option
    cdef Loss whole
    cdef int kind
    if not list_groups(clues, placing):
        return False
    blank(scratch, graph.size, &graph.meter)
    for i in range(2 * (graph.size - graph.hubs)):
        link_number(clues, i // 2, i % 2, scratch)
    for i in range(clues.count):
        spend(&graph.meter, 16)
        option = &clues.option[i]
        whole.option, whole.fatal, whole.slots = i, True, option.slots
        count_in(clues, whole)
        if not (option.slots[BEFORE] or option.slots[AFTER]):  # it has nothing to lose but itself
            clues.trail[clues.trail_size] = whole
            clues.trail_size += 1
        narrow(clues, i, UINT64_MAX, UINT64_MAX)
    for i in range(clues.count):
        spend(&graph.meter, 2)
        for kind in range(2):
            if clues.group[clues.option[i].group[kind]].alive == 1:
                narrow_group(clues, clues.option[i].group[1 - kind], 0, i)
    for i in range(graph.count):
        spend(&graph.meter, 1)
        if not (clues.support[i] or is_hub(graph, graph.edge[i].end[0])
                and is_hub(graph, graph.edge[i].end[1]) or decide(graph, i, OUT)):
            return False
    return True
