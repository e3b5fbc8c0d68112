# What the whole graph says about the decisions in edges.pxd:
#
# - a 2-matching that agrees with them exists. An edge between two strongly connected components
#   of its residual graph is the same in all of them (Regin 1994), so it is decided;
# - the edges not OUT form a connected graph with no cut vertex.
#
# Cost: each function is about linear.

from common.stopping cimport blank, set_bytes, spend
from graphs.edges cimport IN, OPEN, OUT, Edges, across, decide, fail
from libc.stdint cimport int32_t, uint8_t


cdef struct Matching:
    Edges* graph
    uint8_t* matched  # whether an edge is in the 2-matching
    int32_t* matches  # how many of a vertex's edges are
    int32_t* loop_of  # the first vertex of a vertex's loop in it
    # Scratch for the searches of the graph.
    int32_t* stack  # vertices reached
    int32_t* order  # when a vertex was reached, from 1; 0 for not yet
    int32_t* came_by  # the edge that reached it
    int32_t* cursor  # its next edge to follow
    int32_t* low  # the earliest `order` that it leads back to
    int32_t* waiting  # vertices whose component is unfinished


cdef inline void flip(Matching* m, int32_t edge) noexcept nogil:
    cdef int change = 1 - 2 * m.matched[edge]
    m.matched[edge] ^= 1
    m.matches[m.graph.edge[edge].end[0]] += change
    m.matches[m.graph.edge[edge].end[1]] += change


cdef inline bint leaves(const Matching* m, int32_t edge, int32_t vertex) noexcept nogil:
    """Whether an edge points away from a vertex in the residual graph."""
    return m.graph.edge[edge].state == OPEN and m.matched[edge] != (vertex < m.graph.darks)


cdef inline bint augment(Matching* m, int32_t source) except -1 nogil:
    """Match one more edge at a dark vertex."""
    cdef Edges* graph = m.graph
    cdef int32_t head = 0, tail = 1, vertex = source, other, i
    m.stack[0], m.order[source] = source, 1
    while head < tail and (vertex < graph.darks or m.matches[vertex] == 2):
        for i in range(graph.vertex[vertex].first, graph.vertex[vertex].stop):
            spend(&graph.meter, 1)
            other = across(graph, graph.listed[i], vertex)
            if leaves(m, graph.listed[i], vertex) and not m.order[other]:
                m.order[other], m.came_by[other] = 1, graph.listed[i]
                m.stack[tail] = other
                tail += 1
        head += 1
        vertex = m.stack[min(head, tail - 1)]
    for i in range(tail):
        spend(&graph.meter, 1)
        m.order[m.stack[i]] = 0
    if head == tail:
        return fail(graph, source)
    while vertex != source:
        spend(&graph.meter, 1)
        flip(m, m.came_by[vertex])
        vertex = across(graph, m.came_by[vertex], vertex)
    return True


cdef inline bint rematch(Matching* m) except -1 nogil:
    """Mend the 2-matching so that it agrees with the decisions."""
    cdef Edges* graph = m.graph
    cdef int32_t i, edge, vertex
    for i in range(graph.trail_size):
        spend(&graph.meter, 1)
        edge = graph.trail[i].edge
        if m.matched[edge] != (graph.edge[edge].state == IN):
            flip(m, edge)
    for vertex in range(graph.size):
        spend(&graph.meter, 1)
        m.order[vertex] = 0
        i = graph.vertex[vertex].first
        while m.matches[vertex] > 2:
            spend(&graph.meter, 1)
            if graph.edge[graph.listed[i]].state == OPEN and m.matched[graph.listed[i]]:
                flip(m, graph.listed[i])
            i += 1
    for vertex in range(graph.darks):
        spend(&graph.meter, 1)
        while m.matches[vertex] < 2:
            if not augment(m, vertex):
                return False
    return True


cdef inline bint decide_bridges(Matching* m) except -1 nogil:
    """Tarjan's strongly connected components (1972), and then the edges between them."""
    cdef Edges* graph = m.graph
    cdef int32_t root, vertex, other, edge, height, count = 0, waiting = 0
    set_bytes(m.order, 0, sizeof(int32_t) * graph.size, &graph.meter)
    for root in range(graph.size):
        spend(&graph.meter, 1)
        if m.order[root] or graph.vertex[root].opens == 0:
            continue
        m.stack[0], height = root, 1
        while height:
            spend(&graph.meter, 1)
            vertex = m.stack[height - 1]
            if m.order[vertex] == 0:
                count += 1
                m.order[vertex] = m.low[vertex] = count
                m.cursor[vertex] = graph.vertex[vertex].first
                m.waiting[waiting] = vertex
                waiting += 1
            if m.cursor[vertex] < graph.vertex[vertex].stop:
                edge = graph.listed[m.cursor[vertex]]
                if leaves(m, edge, vertex):
                    other = across(graph, edge, vertex)
                    if m.order[other] == 0:
                        m.stack[height] = other
                        height += 1
                        continue  # this edge comes up again on the way back
                    m.low[vertex] = min(m.low[vertex], m.low[other])
                m.cursor[vertex] += 1
                continue
            height -= 1
            if m.low[vertex] == m.order[vertex]:
                other = -1
                while other != vertex:  # a finished component's `low` is its name, and high
                    spend(&graph.meter, 1)
                    waiting -= 1
                    other = m.waiting[waiting]
                    m.low[other] = graph.size + 1 + vertex
    for edge in range(graph.count):
        spend(&graph.meter, 1)
        if graph.edge[edge].state == OPEN:
            if m.low[graph.edge[edge].end[0]] != m.low[graph.edge[edge].end[1]]:
                if not decide(graph, edge, IN if m.matched[edge] else OUT):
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
    """Name the matching's loops in `loop_of`, list them in `stack`, and count them."""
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
                if m.matched[graph.listed[i]] and m.loop_of[other] < 0:
                    vertex = other
                    break
    return loops
