# Decisions about the edges of any graph, on the way to a Hamiltonian cycle.
#
# Each edge is IN, OUT or OPEN. After `propagate`, no vertex has more than two edges IN or is left
# without a choice, no open edge would close a short cycle, and each edge is as its image is.
#
# An open tour is a cycle through a *hub*, an extra vertex next to all the others. With two colours,
# it is next to all of one, and is split in two if that is needed to even the colours out.
#
# Layout: adjacency lists of edge numbers. The dark squares come first, then the hubs, then the
# light squares; without two colours, all count as dark. An edge's *slot* at a vertex is its place
# in that list. Decided edges go on `trail`, which is undone to backtrack.

from common.stopping cimport Meter, spend
from libc.stdint cimport int32_t, uint64_t, uint8_t

cdef enum:
    OPEN = 0
    IN = 1
    OUT = 2


cdef struct Edge:
    int32_t end[2]  # its lesser vertex and its greater
    int32_t image  # the edge that must be as this one is; itself, with no symmetry
    uint8_t slot[2]  # at each end, for the clues; it means nothing past 63
    uint8_t state


cdef struct Vertex:
    int32_t first  # where its edges begin in `listed`
    int32_t stop
    int32_t ins  # how many of them are IN
    int32_t opens  # and how many OPEN
    int32_t mate  # for the end of a path of IN edges, its other end
    float weight  # 1, and 1 more for each dead end met here
    uint64_t made  # the slots that are IN


cdef struct Decided:
    int32_t edge
    int32_t far[2]  # if it is IN, the far ends of the paths that it joined


cdef struct Edges:
    int32_t size  # vertices
    int32_t darks  # those below this are one colour; or all, if there are not two
    int32_t first_hub
    int32_t hubs
    int32_t count  # edges
    Vertex* vertex
    Edge* edge
    int32_t* listed
    int32_t total_in
    Decided* trail
    int32_t trail_size
    int32_t checked  # how much of the trail has been propagated
    Meter meter


cdef inline bint is_hub(const Edges* graph, int32_t vertex) noexcept nogil:
    return graph.first_hub <= vertex < graph.first_hub + graph.hubs


cdef inline uint64_t bit_of(const Edge* edge, int side) noexcept nogil:
    return 1ULL << edge.slot[side]


cdef inline int32_t across(const Edges* graph, int32_t edge, int32_t vertex) noexcept nogil:
    return graph.edge[edge].end[0] ^ graph.edge[edge].end[1] ^ vertex


cdef inline int32_t between(const Edges* graph, int32_t one, int32_t other) noexcept nogil:
    """The edge between two vertices, or -1. It never looks through a hub's list for a square."""
    cdef int32_t i
    if (graph.vertex[one].stop - graph.vertex[one].first
            > graph.vertex[other].stop - graph.vertex[other].first):
        one, other = other, one
    for i in range(graph.vertex[one].first, graph.vertex[one].stop):
        if across(graph, graph.listed[i], one) == other:
            return graph.listed[i]
    return -1


cdef inline int list_edges(Edges* graph) except -1 nogil:
    """From the edges' ends, on vertices that are all 0."""
    cdef int32_t i, first = 0
    cdef Vertex* vertex
    cdef int side
    for i in range(graph.count):
        spend(&graph.meter, 1)
        for side in range(2):
            graph.vertex[graph.edge[i].end[side]].opens += 1
    for i in range(graph.size):
        spend(&graph.meter, 1)
        vertex = &graph.vertex[i]
        vertex.first, vertex.stop, vertex.mate, vertex.weight = first, first, i, 1
        first += vertex.opens
    for i in range(graph.count):
        spend(&graph.meter, 2)
        graph.edge[i].image, graph.edge[i].state = i, OPEN
        for side in range(2):
            vertex = &graph.vertex[graph.edge[i].end[side]]
            graph.edge[i].slot[side] = (vertex.stop - vertex.first) & 63
            graph.listed[vertex.stop] = i
            vertex.stop += 1
    return 0


cdef inline bint fail(Edges* graph, int32_t vertex) noexcept nogil:
    graph.vertex[vertex].weight += 1
    return False


cdef inline bint decide(Edges* graph, int32_t number, int state) noexcept nogil:
    """Put an edge IN or OUT. False, and no change, if it cannot be. An open one can be OUT."""
    cdef Edge* edge = &graph.edge[number]
    cdef Vertex* u = &graph.vertex[edge.end[0]]
    cdef Vertex* v = &graph.vertex[edge.end[1]]
    cdef Decided* decided = &graph.trail[graph.trail_size]
    if edge.state != OPEN:
        return edge.state == state or fail(graph, edge.end[0])
    decided.edge, decided.far[0], decided.far[1] = number, u.mate, v.mate
    if state == IN:
        if u.ins == 2 or v.ins == 2:
            return fail(graph, edge.end[u.ins < 2])
        if u.mate == edge.end[1] and graph.total_in < graph.size - 1:
            return fail(graph, edge.end[0])
        u.ins, u.made = u.ins + 1, u.made ^ bit_of(edge, 0)
        v.ins, v.made = v.ins + 1, v.made ^ bit_of(edge, 1)
        graph.total_in += 1
        graph.vertex[decided.far[0]].mate = decided.far[1]
        graph.vertex[decided.far[1]].mate = decided.far[0]
    edge.state = state
    u.opens -= 1
    v.opens -= 1
    graph.trail_size += 1
    return True


cdef inline int undo(Edges* graph, int32_t trail_size) except -1 nogil:
    cdef const Decided* decided
    cdef Edge* edge
    cdef Vertex* vertex
    cdef int side
    while graph.trail_size > trail_size:
        spend(&graph.meter, 2)
        graph.trail_size -= 1
        decided = &graph.trail[graph.trail_size]
        edge = &graph.edge[decided.edge]
        for side in range(2):
            vertex = &graph.vertex[edge.end[side]]
            vertex.opens += 1
            if edge.state == IN:
                vertex.ins, vertex.made = vertex.ins - 1, vertex.made ^ bit_of(edge, side)
                graph.vertex[decided.far[side]].mate = edge.end[side]
        graph.total_in -= edge.state == IN
        edge.state = OPEN
    graph.checked = min(graph.checked, trail_size)
    return 0


cdef inline bint settle(Edges* graph, int32_t number) except -1 nogil:
    """Decide the edges that a vertex has no choice about."""
    cdef const Vertex* vertex = &graph.vertex[number]
    cdef int32_t i
    cdef int state = OUT if vertex.ins == 2 else IN
    if vertex.ins + vertex.opens < 2:
        return fail(graph, number)
    if vertex.opens and (vertex.ins == 2 or vertex.ins + vertex.opens == 2):
        for i in range(vertex.first, vertex.stop):
            spend(&graph.meter, 1)
            if graph.edge[graph.listed[i]].state == OPEN:
                if not decide(graph, graph.listed[i], state):
                    return False
    return True


cdef inline bint propagate(Edges* graph) except -1 nogil:
    cdef const Edge* edge
    cdef int32_t far, closing
    while graph.checked < graph.trail_size:
        spend(&graph.meter, 4)
        edge = &graph.edge[graph.trail[graph.checked].edge]
        if not (decide(graph, edge.image, edge.state)
                and settle(graph, edge.end[0]) and settle(graph, edge.end[1])):
            return False
        far = graph.trail[graph.checked].far[0]
        if edge.state == IN and graph.vertex[far].ins == 1 and graph.total_in < graph.size - 1:
            closing = between(graph, far, graph.vertex[far].mate)
            if closing >= 0 and graph.edge[closing].state == OPEN:
                decide(graph, closing, OUT)
        assert graph.vertex[edge.end[0]].ins <= 2 and graph.vertex[edge.end[1]].ins <= 2
        graph.checked += 1
    return True
