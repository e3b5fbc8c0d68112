# A cycle through every vertex of any graph, which meets some clues in order, at any distance.
#
# 1. Join successive clues by disjoint shortest paths of the right parity, the smallest gap first.
# 2. Give every other vertex two moves, at random and then along alternating paths. Those leave the
#    clues' paths alone unless a vertex is cut off. An alternating path never meets a vertex twice,
#    so where there are odd cycles it may miss a way that exists.
# 3. Merge the loops where they run side by side, and kick those that will not merge.
#
# Any step may fail, and the caller then begins again with other random choices.
#
# Layout: see adjacency.pxd. `link` has each vertex's two moves in use. A *stretch* is the path from
# one clue to the next. The stretches, and after them the loops, are sets in a union-find.
#
# Cost: about linear.

from common.bits cimport random_below
from common.stopping cimport Meter, blank, spend
from graphs.adjacency cimport Adjacency, are_joined, are_partners, degree_of
from libc.stdint cimport int32_t, int64_t, uint64_t

cdef enum:
    NONE = -1
    ANY = -2  # stretch
    SPENT = -2  # at the root of a tree that has been used
    TIGHT = 40  # moves, under which a stretch is hard to shorten, and so is not overfilled
    KICK_REACH = 4096  # vertices
    IDLE_ROUNDS = 24  # of merging, with no fewer loops than before


cdef struct Clue:
    int32_t vertex
    int32_t gap  # the moves to the next


cdef struct Cover:
    Adjacency graph
    Clue* clue
    int32_t clues
    int32_t* link  # 2 * v and the next; or NONE
    int32_t* label  # each vertex's set, or NONE. A clue has that of the stretch that it begins.
    int32_t* parent  # of each set
    int32_t* size  # of each set that is a root
    int32_t* came_from  # in a search, for each of twice as many states as vertices; or NONE
    int32_t* queue
    int32_t* root  # of each vertex's tree, in a search for alternating paths
    int32_t pinned[2]  # a move that may not be dropped just now
    uint64_t random
    Meter meter


cdef inline bint is_clue(const Cover* c, int32_t vertex) noexcept nogil:
    return 0 <= c.label[vertex] < c.clues and c.clue[c.label[vertex]].vertex == vertex


cdef inline int room_at(const Cover* c, int32_t vertex) noexcept nogil:
    return (c.link[2 * vertex] == NONE) + (c.link[2 * vertex + 1] == NONE)


cdef inline bint are_linked(const Cover* c, int32_t one, int32_t other) noexcept nogil:
    return c.link[2 * one] == other or c.link[2 * one + 1] == other


cdef inline int32_t beyond(const Cover* c, int32_t vertex, int32_t before) noexcept nogil:
    return c.link[2 * vertex + (c.link[2 * vertex] == before)]


cdef inline void relink(Cover* c, int32_t vertex, int32_t old, int32_t new) noexcept nogil:
    c.link[2 * vertex + (c.link[2 * vertex] != old)] = new


cdef inline void take_up(Cover* c, int32_t one, int32_t other) noexcept nogil:
    relink(c, one, NONE, other)
    relink(c, other, NONE, one)


cdef inline void drop(Cover* c, int32_t one, int32_t other) noexcept nogil:
    relink(c, one, other, NONE)
    relink(c, other, one, NONE)


cdef inline int32_t any_neighbour(Cover* c, int32_t vertex) noexcept nogil:
    return c.graph.listed[c.graph.first[vertex]
                          + random_below(&c.random, degree_of(&c.graph, vertex))]


cdef inline int32_t set_of(Cover* c, int32_t vertex) noexcept nogil:
    cdef int32_t at = c.label[vertex]
    while at != NONE and c.parent[at] != at:
        c.parent[at] = c.parent[c.parent[at]]
        at = c.parent[at]
    return at


cdef inline int32_t owner_of(Cover* c, int32_t one, int32_t other) noexcept nogil:
    """The set that a move in use belongs to."""
    if is_clue(c, one) and is_clue(c, other):
        return c.label[one if (c.label[one] + 1) % c.clues == c.label[other] else other]
    return set_of(c, other if is_clue(c, one) else one)


cdef inline bint may_drop(Cover* c, int32_t one, int32_t other, int32_t stretch) noexcept nogil:
    """Of the stretches, only the given one may lose a move. It then still joins its own clues."""
    if are_partners(&c.graph, one, other):
        return False
    if min(one, other) == c.pinned[0] and max(one, other) == c.pinned[1]:
        return False
    cdef int32_t owner = owner_of(c, one, other)
    if not 0 <= owner < c.clues:
        return True
    return c.clue[owner].gap > 1 and stretch in (ANY, owner)


cdef inline int forget(Cover* c, int64_t states) except -1 nogil:
    cdef int64_t i
    for i in range(states):
        spend(&c.meter, 1)
        c.came_from[c.queue[i]] = NONE
    return 0


# Step 1. A state is twice a vertex, plus the parity of the moves that lead to it.

cdef inline int32_t search_route(Cover* c, int32_t source, int32_t target, int32_t gap,
                                 bint may_be_direct, int64_t* states) except -2 nogil:
    """The state just before the target on a shortest path, or NONE."""
    cdef int32_t state, vertex, other, before, forced, degree, turn, i, moves = 0
    cdef int64_t head = 0, level_end = 0
    c.queue[0], c.came_from[2 * source], states[0] = 2 * source, 2 * source, 1
    while head < states[0]:
        if head == level_end:
            moves, level_end = moves + 1, states[0]
        if moves > gap:
            break
        state, head = c.queue[head], head + 1
        vertex, before, forced = state >> 1, c.came_from[state] >> 1, NONE
        if vertex != source:  # which may leave a required move to its other stretch
            forced = beyond(c, vertex, before if are_linked(c, vertex, before) else NONE)
        degree = degree_of(&c.graph, vertex)
        turn = random_below(&c.random, degree)
        spend(&c.meter, 2 * degree)
        for i in range(turn, turn + degree):
            other = c.graph.listed[c.graph.first[vertex] + i - degree * (i >= degree)]
            if other == before or (forced != NONE and other != forced):
                continue
            if not (are_linked(c, vertex, other) or (room_at(c, vertex) and room_at(c, other))):
                continue
            if other == target and (gap - moves) % 2 == 0 and (may_be_direct or moves > 1):
                return state
            if c.label[other] == NONE and c.came_from[2 * other + (moves & 1)] == NONE:
                c.came_from[2 * other + (moves & 1)] = state
                c.queue[states[0]] = 2 * other + (moves & 1)
                states[0] += 1
    return NONE


cdef inline bint route(Cover* c, int32_t stretch) except -1 nogil:
    cdef int32_t source = c.clue[stretch].vertex, vertex = c.clue[(stretch + 1) % c.clues].vertex
    cdef int64_t states
    if degree_of(&c.graph, source) > degree_of(&c.graph, vertex):  # a hub is no place to begin
        source, vertex = vertex, source
    cdef bint may_be_direct = c.clues > 2 or c.size[1 - stretch] != 1
    cdef int32_t gap = c.clue[stretch].gap
    cdef int32_t state = search_route(c, source, vertex, gap, may_be_direct, &states)
    cdef bint is_simple = state != NONE
    while is_simple and vertex != source:
        if not are_linked(c, vertex, state >> 1):
            take_up(c, vertex, state >> 1)
        c.size[stretch] += 1
        vertex, state = state >> 1, c.came_from[state]
        if vertex != source:
            c.label[vertex] = stretch
            is_simple = state >> 1 == source or c.label[state >> 1] == NONE
    forget(c, states)
    return is_simple


# Step 2. A state is twice a vertex that lacks a move, plus 1 if it has just gained a third.

cdef inline bint is_unseen(const Cover* c, int32_t vertex) noexcept nogil:
    return c.came_from[2 * vertex] == NONE and c.came_from[2 * vertex + 1] == NONE


cdef inline int shift(Cover* c, int32_t vertex, int32_t other) except -1 nogil:
    """Join a vertex of a tree to one that has room, and pass the lack back to the tree's root."""
    cdef int32_t parent
    while vertex != c.root[vertex]:
        spend(&c.meter, 4)
        parent = c.came_from[2 * vertex] >> 1
        drop(c, vertex, parent)
        take_up(c, vertex, other)
        vertex, other = c.came_from[2 * parent + 1] >> 1, parent
    take_up(c, vertex, other)
    c.came_from[2 * vertex] = SPENT
    return 0


cdef inline int join_trees(Cover* c, int32_t vertex, int32_t other) except -1 nogil:
    cdef int32_t parent = c.came_from[2 * other] >> 1
    if other == c.root[other]:
        c.came_from[2 * other] = SPENT
        return shift(c, vertex, other)
    drop(c, other, parent)
    shift(c, vertex, other)
    return shift(c, c.came_from[2 * parent + 1] >> 1, parent)


cdef inline bint is_growing(const Cover* c, int32_t vertex) noexcept nogil:
    """Whether a search could give it room, in a tree that has not yet been used."""
    return c.came_from[2 * vertex] != NONE and c.came_from[2 * c.root[vertex]] != SPENT


cdef inline int64_t augment(Cover* c, const int32_t* sources, int64_t count, int32_t stretch,
                            int64_t reach) except -1 nogil:
    """Grow a tree from each source, until about `reach` vertices are met in all, and add a move
    wherever one meets another, or a vertex with room. It returns the moves that it has added.
    """
    cdef int32_t vertex, other, onward, root
    cdef int64_t head = 0, tail, added = 0
    cdef int k
    for tail in range(count):
        spend(&c.meter, 1)
        root = sources[tail]
        c.queue[tail], c.came_from[2 * root], c.root[root] = 2 * root, 2 * root, root
    tail = count
    while head < tail and tail < reach and added < count:
        vertex, head = c.queue[head] >> 1, head + 1
        spend(&c.meter, 1)
        if c.queue[head - 1] & 1 or not is_growing(c, vertex):
            continue
        root = c.root[vertex]
        spend(&c.meter, 4 * degree_of(&c.graph, vertex))
        for other in c.graph.listed[c.graph.first[vertex]:c.graph.first[vertex + 1]]:
            if are_linked(c, vertex, other):
                continue
            if is_unseen(c, other):
                c.came_from[2 * other + 1], c.queue[tail] = 2 * vertex, 2 * other + 1
                tail += 1
                if not room_at(c, other):
                    for k in range(2):
                        onward = c.link[2 * other + k]
                        if is_unseen(c, onward) and may_drop(c, other, onward, stretch):
                            c.came_from[2 * onward], c.root[onward] = 2 * other + 1, root
                            c.queue[tail], tail = 2 * onward, tail + 1
                    continue
                shift(c, vertex, other)
            elif other == root and room_at(c, root) == 2:
                shift(c, vertex, other)
            elif is_growing(c, other) and c.root[other] != root:
                join_trees(c, vertex, other)
            else:
                continue
            added += 1
            break
    forget(c, tail)
    return added


cdef inline bint match(Cover* c, int64_t jump) except -1 nogil:
    """`jump` must have no factor in common with the number of vertices.

    The vertices are taken so far apart. In their own order, moves would lean one way, and all the
    lack would be at two opposite edges of a board.
    """
    cdef int64_t size = c.graph.size, reach = 4, i, lacking = 0, left
    cdef int32_t vertex = 0, other, degree, turn, k
    cdef int32_t* listed = c.size + c.clues  # which has no loops to count yet
    for _ in range(size):
        vertex = (vertex + jump) % size
        degree = degree_of(&c.graph, vertex)
        turn = random_below(&c.random, degree)
        spend(&c.meter, 8 + degree)
        for k in range(turn, turn + degree):
            other = c.graph.listed[c.graph.first[vertex] + k - degree * (k >= degree)]
            if not room_at(c, vertex):
                break
            if room_at(c, other) and not are_linked(c, vertex, other):
                take_up(c, vertex, other)
    for vertex in range(size):
        spend(&c.meter, 1)
        listed[lacking] = vertex
        lacking += room_at(c, vertex) > 0
    while lacking:  # the nearest are paired off first
        if not augment(c, listed, lacking, NONE, min(reach * lacking, size + 1)) and reach > size:
            if not (augment(c, listed, 1, NONE, reach) or augment(c, listed, 1, ANY, reach)):
                return False
        left = 0
        for i in range(lacking):
            spend(&c.meter, 1)
            listed[left] = listed[i]
            left += room_at(c, listed[i]) > 0
        lacking, reach = left, size + 1 if reach * lacking > size else 2 * reach
    return True


# Step 3.

cdef inline int64_t label_stretches(Cover* c, int way) except -2 nogil:
    """Label them, going one of the two ways from the first clue, and return the sum of their errors
    in length; or -1, if the clues are not in order.
    """
    cdef int32_t before = c.clue[0].vertex, vertex = c.link[2 * before + way], stretch
    cdef int64_t error = 0
    for stretch in range(c.clues):
        c.size[stretch] = 1
        while not is_clue(c, vertex):
            spend(&c.meter, 2)
            c.label[vertex] = stretch
            c.size[stretch] += 1
            before, vertex = vertex, beyond(c, vertex, before)
        if c.label[vertex] != (stretch + 1) % c.clues:
            return -1
        error += max(c.size[stretch] - c.clue[stretch].gap, c.clue[stretch].gap - c.size[stretch])
        before, vertex = vertex, beyond(c, vertex, before)
    return error


cdef inline int right_way(Cover* c) except -2 nogil:
    """The link of the first clue that its stretch begins with, or NONE. It labels the stretches."""
    cdef int64_t error = label_stretches(c, 0), other_error
    if error >= 0 and c.clues != 2:
        return 0
    other_error = label_stretches(c, 1)
    if 0 <= error < other_error:
        label_stretches(c, 0)
        return 0
    return 1 if other_error >= 0 else NONE


cdef inline int unlabel(Cover* c) except -1 nogil:
    cdef int32_t stretch
    blank(c.label, c.graph.size, &c.meter)
    for stretch in range(c.clues):
        spend(&c.meter, 1)
        c.label[c.clue[stretch].vertex] = c.parent[stretch] = stretch
        c.size[stretch] = 0
    return 0


cdef inline int32_t label_loops(Cover* c) except -1 nogil:
    """It returns their number."""
    cdef int32_t first, vertex, before, loop = c.clues
    for first in range(c.graph.size):
        spend(&c.meter, 2)
        if c.label[first] != NONE:
            continue
        c.parent[loop], c.size[loop], vertex, before = loop, 0, first, c.link[2 * first]
        while c.label[vertex] == NONE:
            spend(&c.meter, 2)
            c.label[vertex] = loop
            c.size[loop] += 1
            before, vertex = vertex, beyond(c, vertex, before)
        loop += 1
    return loop - c.clues


cdef inline bint spoils_parity(const Cover* c, int32_t stretch, int64_t more) noexcept nogil:
    """On a torus, only a path that goes right round it could mend that."""
    return more & 1 and not (c.size[stretch] - c.clue[stretch].gap) & 1


cdef inline bint join(Cover* c, int32_t vertex, int strictness) except -1 nogil:
    """Merge a vertex's loop with another set, where two of their moves are a rhombus's sides.

    With a `strictness` of 2, no stretch is overfilled; and with 1, no tight one.
    """
    cdef int32_t mine = set_of(c, vertex), theirs, other, next_to, far
    cdef int k
    spend(&c.meter, 2 * degree_of(&c.graph, vertex))
    for other in c.graph.listed[c.graph.first[vertex]:c.graph.first[vertex + 1]]:
        if c.label[other] == c.label[vertex] or set_of(c, other) == mine:
            continue
        spend(&c.meter, 32)
        for k in range(4):
            next_to, far = c.link[2 * vertex + (k & 1)], c.link[2 * other + (k >> 1)]
            if not (are_joined(&c.graph, next_to, far) and may_drop(c, vertex, next_to, NONE)
                    and may_drop(c, other, far, ANY)):
                continue
            theirs = owner_of(c, other, far)
            if theirs < c.clues and strictness and spoils_parity(c, theirs, c.size[mine]):
                continue
            if theirs < c.clues and c.size[theirs] + c.size[mine] > c.clue[theirs].gap:
                if strictness > (c.clue[theirs].gap >= TIGHT):
                    continue
            drop(c, vertex, next_to)
            drop(c, other, far)
            take_up(c, vertex, other)
            take_up(c, next_to, far)
            c.parent[mine] = theirs
            c.size[theirs] += c.size[mine]
            return True
    return False


cdef inline bint kick(Cover* c, int32_t vertex) except -1 nogil:
    """Force a move out of a vertex's loop, and mend the rest. That may split other loops."""
    cdef int32_t other = any_neighbour(c, vertex)
    cdef int32_t next_to = c.link[2 * vertex + random_below(&c.random, 2)]
    cdef int32_t far = c.link[2 * other + random_below(&c.random, 2)]
    if set_of(c, other) == set_of(c, vertex) or are_linked(c, vertex, other):
        return False
    cdef int32_t theirs = owner_of(c, other, far)
    if not (may_drop(c, vertex, next_to, ANY) and may_drop(c, other, far, theirs)):
        return False
    drop(c, vertex, next_to)
    drop(c, other, far)
    take_up(c, vertex, other)
    c.pinned[0], c.pinned[1] = min(vertex, other), max(vertex, other)
    cdef bint is_mended = augment(c, &next_to, 1, theirs, KICK_REACH)
    c.pinned[0] = NONE
    if not is_mended:
        drop(c, vertex, other)
        take_up(c, vertex, next_to)
        take_up(c, other, far)
    return is_mended


cdef inline int merge(Cover* c) except -2 nogil:
    """The `right_way`, once there is one cycle; or NONE."""
    cdef int32_t vertex, mine, loops, fewest = c.graph.size, rounds = 0, idle = 0
    cdef int way, strictness
    while idle < IDLE_ROUNDS:
        unlabel(c)
        way = right_way(c)
        loops = label_loops(c) if way != NONE else 0
        if not loops:
            return way
        idle = 0 if loops < fewest else idle + 1
        fewest, rounds = min(fewest, loops), rounds + 1
        for strictness in range(2 if rounds == 1 else 1, -1 if idle > 3 else 0, -1):
            for vertex in range(c.graph.size if loops else 0):
                spend(&c.meter, 1)
                if set_of(c, vertex) >= c.clues:
                    loops -= join(c, vertex, strictness)
        for vertex in range(c.graph.size if loops else 0):
            spend(&c.meter, 1)
            mine = set_of(c, vertex)
            # A loop is kicked from a few of its vertices, until one kick holds.
            if mine >= c.clues and c.size[mine] and random_below(&c.random, c.size[mine]) < 8:
                c.size[mine] *= not kick(c, vertex)
    return NONE


cdef inline int cover(Cover* c, const int32_t* by_gap, int64_t jump) except -2 nogil:
    """One try. `by_gap` has the stretches in order. It returns the `right_way`, or NONE."""
    cdef int64_t i
    for i in range(2 * <int64_t>c.graph.size):
        spend(&c.meter, 1)
        c.link[i] = c.graph.partner[i]
    unlabel(c)
    c.pinned[0] = NONE
    for i in range(c.clues if c.clues > 1 else 0):
        if not route(c, by_gap[i]):
            return NONE
    return merge(c) if match(c, jump) else NONE
