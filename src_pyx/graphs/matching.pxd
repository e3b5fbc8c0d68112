# What the whole graph says about the decisions in edges.pxd:
#
# - a 2-matching that agrees with them exists. An edge between two strongly connected components
#   of its residual graph is the same in all of them (Regin 1994), so it is decided;
# - the edges not OUT form a connected graph with no cut vertex.
#
# The matching is of the graph's *double cover*, which has a dark and a light copy of each vertex,
# and two *arcs* for each edge, each from a dark copy to a light one. A tour, with both arcs of its
# edges, is a 2-matching there. With two colours, the cover is the graph twice, so only one is used.
#
# Layout: a dark copy has its vertex's number, and a light one that plus the number of vertices.
#
# Cost: each function is about linear.

from common.stopping cimport blank, set_bytes, spend
from graphs.edges cimport IN, OPEN, OUT, Edges, Vertex, across, decide, fail
from libc.stdint cimport int32_t, uint8_t


cdef struct Matching:
    Edges* graph
    int32_t first_light  # of the copies that are used
    uint8_t* matched  # whether an arc is in the 2-matching
    int32_t* matches  # how many of a copy's arcs are
    int32_t* loop_of  # the first vertex of a vertex's loop in it
    # Scratch for the searches of the graph.
    int32_t* stack  # vertices reached
    int32_t* order  # when a vertex was reached, from 1; 0 for not yet
    int32_t* came_by  # the arc that reached it
    int32_t* cursor  # its next edge to follow
    int32_t* low  # the earliest `order` that it leads back to
    int32_t* waiting  # vertices whose component is unfinished


cdef inline int32_t vertex_of_copy(const Edges* graph, int32_t copy) noexcept nogil:
    return copy - graph.size * (copy >= graph.size)


cdef inline int32_t next_copy(const Matching* m, int32_t copy) noexcept nogil:
    return m.first_light if copy + 1 == m.graph.darks else copy + 1


cdef inline int32_t arc_at(const Edges* graph, int32_t edge, int32_t copy) noexcept nogil:
    return 2 * edge + (graph.edge[edge].end[copy >= graph.size] != vertex_of_copy(graph, copy))


cdef inline int32_t dark_end(const Edges* graph, int32_t arc) noexcept nogil:
    return graph.edge[arc >> 1].end[arc & 1]


cdef inline int32_t light_end(const Edges* graph, int32_t arc) noexcept nogil:
    return graph.edge[arc >> 1].end[~arc & 1] + graph.size


cdef inline int32_t far_copy(const Edges* graph, int32_t arc, int32_t copy) noexcept nogil:
    return dark_end(graph, arc) ^ light_end(graph, arc) ^ copy


cdef inline int arcs_an_edge(const Matching* m) noexcept nogil:
    return 1 + (m.graph.darks == m.graph.size)


cdef inline void flip(Matching* m, int32_t arc) noexcept nogil:
    cdef int change = 1 - 2 * m.matched[arc]
    m.matched[arc] ^= 1
    m.matches[dark_end(m.graph, arc)] += change
    m.matches[light_end(m.graph, arc)] += change


cdef inline bint leaves(const Matching* m, int32_t arc, int32_t copy) noexcept nogil:
    """Whether an arc points away from a copy in the residual graph."""
    return m.graph.edge[arc >> 1].state == OPEN and m.matched[arc] != (copy < m.graph.size)


cdef inline bint augment(Matching* m, int32_t source) except -1 nogil:
    """Match one more arc at a dark copy."""
    cdef Edges* graph = m.graph
    cdef int32_t head = 0, tail = 1, copy = source, other, arc, i
    cdef const Vertex* vertex
    m.stack[0], m.order[source] = source, 1
    while head < tail and (copy < graph.size or m.matches[copy] == 2):
        vertex = &graph.vertex[vertex_of_copy(graph, copy)]
        spend(&graph.meter, vertex.stop - vertex.first)
        for i in range(vertex.first, vertex.stop):
            arc = arc_at(graph, graph.listed[i], copy)
            other = far_copy(graph, arc, copy)
            if leaves(m, arc, copy) and not m.order[other]:
                m.order[other], m.came_by[other] = 1, arc
                m.stack[tail] = other
                tail += 1
        head += 1
        copy = m.stack[min(head, tail - 1)]
    for i in range(tail):
        spend(&graph.meter, 1)
        m.order[m.stack[i]] = 0
    if head == tail:
        return fail(graph, source)
    while copy != source:
        spend(&graph.meter, 1)
        flip(m, m.came_by[copy])
        copy = far_copy(graph, m.came_by[copy], copy)
    return True


cdef inline bint rematch(Matching* m) except -1 nogil:
    """Mend the 2-matching so that it agrees with the decisions."""
    cdef Edges* graph = m.graph
    cdef int32_t i, edge, arc, copy = 0
    for i in range(graph.trail_size):
        spend(&graph.meter, 1)
        edge = graph.trail[i].edge
        for arc in range(2 * edge, 2 * edge + arcs_an_edge(m)):
            if m.matched[arc] != (graph.edge[edge].state == IN):
                flip(m, arc)
    while copy < 2 * graph.size:
        spend(&graph.meter, 1)
        m.order[copy] = 0
        i = graph.vertex[vertex_of_copy(graph, copy)].first
        while m.matches[copy] > 2:
            spend(&graph.meter, 1)
            arc = arc_at(graph, graph.listed[i], copy)
            if graph.edge[arc >> 1].state == OPEN and m.matched[arc]:
                flip(m, arc)
            i += 1
        copy = next_copy(m, copy)
    for copy in range(graph.darks):
        spend(&graph.meter, 1)
        while m.matches[copy] < 2:
            if not augment(m, copy):
                return False
    return True


cdef inline int find_components(Matching* m, int32_t root, int32_t* count) except -1 nogil:
    """Tarjan's strongly connected components (1972), of those copies that one leads to."""
    cdef Edges* graph = m.graph
    cdef int32_t copy, other, arc, height = 1, waiting = 0
    cdef const Vertex* vertex
    m.stack[0] = root
    while height:
        spend(&graph.meter, 1)
        copy = m.stack[height - 1]
        vertex = &graph.vertex[vertex_of_copy(graph, copy)]
        if m.order[copy] == 0:
            count[0] += 1
            m.order[copy] = m.low[copy] = count[0]
            m.cursor[copy] = vertex.first
            m.waiting[waiting] = copy
            waiting += 1
        if m.cursor[copy] < vertex.stop:
            arc = arc_at(graph, graph.listed[m.cursor[copy]], copy)
            if leaves(m, arc, copy):
                other = far_copy(graph, arc, copy)
                if m.order[other] == 0:
                    m.stack[height] = other
                    height += 1
                    continue  # this arc comes up again on the way back
                m.low[copy] = min(m.low[copy], m.low[other])
            m.cursor[copy] += 1
            continue
        height -= 1
        if m.low[copy] == m.order[copy]:
            other = -1
            while other != copy:  # a finished component's `low` is its name, and high
                spend(&graph.meter, 1)
                waiting -= 1
                other = m.waiting[waiting]
                m.low[other] = 2 * graph.size + 1 + copy
    return 0


cdef inline bint decide_bridges(Matching* m) except -1 nogil:
    """Decide each edge that has an arc between two components."""
    cdef Edges* graph = m.graph
    cdef int32_t edge, arc, copy = 0, count = 0
    set_bytes(m.order, 0, 2 * sizeof(int32_t) * graph.size, &graph.meter)
    while copy < 2 * graph.size:
        spend(&graph.meter, 1)
        if not m.order[copy] and graph.vertex[vertex_of_copy(graph, copy)].opens:
            find_components(m, copy, &count)
        copy = next_copy(m, copy)
    for edge in range(graph.count):
        spend(&graph.meter, 1)
        arc = 2 * edge  # the cover is symmetric, so what holds of one arc holds of the other
        if graph.edge[edge].state == OPEN:
            if m.low[dark_end(graph, arc)] != m.low[light_end(graph, arc)]:
                if not decide(graph, edge, IN if m.matched[arc] else OUT):
                    return False
    return True


cdef inline bint holds_together(Matching* m) except -1 nogil:
    """Whether the edges not OUT are connected, with no cut vertex."""
    cdef Edges* graph = m.graph
    cdef int32_t vertex, other, edge, height = 1, count = 1
    set_bytes(m.order, 0, sizeof(int32_t) * graph.size, &graph.meter)
    m.stack[0], m.cursor[0] = 0, graph.vertex[0].first
    m.order[0] = m.low[0] = 1
    while True:
        spend(&graph.meter, 1)
        vertex = m.stack[height - 1]
        if m.cursor[vertex] < graph.vertex[vertex].stop:
            edge = graph.listed[m.cursor[vertex]]
            m.cursor[vertex] += 1
            if graph.edge[edge].state == OUT:
                continue
            other = across(graph, edge, vertex)
            if m.order[other]:
                m.low[vertex] = min(m.low[vertex], m.order[other])
            else:
                count += 1
                m.order[other] = m.low[other] = count
                m.cursor[other] = graph.vertex[other].first
                m.stack[height] = other
                height += 1
            continue
        if height <= 2:  # the root's first child must reach everything
            return count == graph.size or fail(graph, vertex)
        height -= 1
        other = m.stack[height - 1]
        if m.low[vertex] >= m.order[other]:
            return fail(graph, other)
        m.low[other] = min(m.low[other], m.low[vertex])


cdef inline int32_t follow_matching(Matching* m) except -1 nogil:
    """Name the matching's loops in `loop_of`, list them in `stack`, and count them.

    Without two colours, every edge must have been decided.
    """
    cdef Edges* graph = m.graph
    cdef int32_t root, vertex, other, i, loops = 0, listed = 0
    blank(m.loop_of, graph.size, &graph.meter)
    for root in range(graph.size):
        spend(&graph.meter, 1)
        loops += m.loop_of[root] < 0
        vertex = root
        while m.loop_of[vertex] < 0:
            m.loop_of[vertex], m.stack[listed] = root, vertex
            listed += 1
            for i in range(graph.vertex[vertex].first, graph.vertex[vertex].stop):
                spend(&graph.meter, 1)
                other = across(graph, graph.listed[i], vertex)
                if m.matched[2 * graph.listed[i]] and m.loop_of[other] < 0:
                    vertex = other
                    break
    return loops
