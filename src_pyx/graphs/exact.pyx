"""A complete search for the Hamiltonian cycles of any graph. It is what proves "none".

It puts one edge in, or one number on a square, and after each deduces what it can: at each vertex
(edges.pxd), from the clues (clues.pxd), and, where that pays, from the whole graph (matching.pxd).

It branches where dead ends have been most frequent (Boussemart, Hemery, Lecoutre and Sais 2004) and
stays at the last one until it is passed, so that restarts soon find a local obstacle. Once it has
found a cycle it no longer restarts, so it finds each just once.

Cost: up to linear a decision, and exponential at worst.
"""

cimport cython
from common.bits cimport random_below
from common.stopping cimport new_meter, operations, spend
from graphs.clues cimport (NUMBER, SQUARE, Clues, Group, Loss, Option, follow_clues, is_alive,
                           narrow, narrow_group, restore)
from graphs.edges cimport (IN, OPEN, OUT, Decided, Edge, Edges, Vertex, across, between, decide,
                           is_hub, list_edges, propagate, settle, undo)
from graphs.matching cimport Matching, decide_bridges, follow_matching, holds_together, rematch
from graphs.options cimport Placing, Spreading, begin_clues, place_numbers
from libc.stdint cimport int32_t, int64_t, uint64_t, uint8_t

import numpy as np

cdef enum:
    EXHAUSTED = 0
    FOUND = 1
    UNDECIDED = 2
    WINDOW = 256  # vertices among which a guided search branches


cdef struct Level:
    int32_t edges  # the sizes of the two trails before its decision
    int32_t losses
    int32_t edge  # that it put in; or -1
    int32_t option  # that it took otherwise
    int32_t floor


@cython.final
cdef class CycleSearch:
    cdef Edges graph
    cdef Matching matching
    cdef Clues clues
    cdef list arrays  # what the pointers lead into
    cdef bint thorough  # whether the whole graph is looked at after every decision
    cdef bint any_one  # whether a matching that is one cycle ends the search
    cdef bint alive  # False at a dead end, and at a cycle that has been counted
    cdef bint paused  # just before a decision
    cdef Level* levels
    cdef int32_t depth  # decisions in force
    cdef int32_t* guide  # a square's number in a known tour, or the last that it was given
    cdef bint guided  # by a known tour
    cdef int32_t floor  # no dark square below this has an open edge
    cdef int32_t chosen  # the vertex of the last decision, or with clues its group
    cdef int32_t culprit  # the one to stay at, or -1
    cdef int64_t dead_ends  # since the last restart
    cdef int64_t patience  # dead ends before the next
    cdef uint64_t random
    cdef readonly uint64_t total  # cycles found

    def __init__(self, const int32_t[:, ::1] moves, int32_t darks, int32_t squares, bint closed,
                 bint listing, uint64_t seed):
        # With two colours, those of the squares and of any ends must be as a tour needs. Without,
        # `darks` is the number of squares.
        cdef Edges* graph = &self.graph
        graph.meter, self.random, self.arrays = new_meter(), seed, []
        cdef bint has_colours = darks < squares
        graph.darks = (squares // 2 if has_colours else squares) + (not closed)
        graph.size = 2 * graph.darks if has_colours else graph.darks
        graph.first_hub, graph.hubs = darks, graph.size - squares
        cdef int64_t size = graph.size, copies = 2 * size
        cdef int64_t count = moves.shape[0] + graph.hubs * (graph.darks if has_colours else squares)
        count -= graph.hubs == 2
        graph.count = count
        graph.vertex = <Vertex*>self.zeros(size * sizeof(Vertex))
        graph.edge = <Edge*>self.zeros(count * sizeof(Edge))
        graph.listed = <int32_t*>self.zeros(2 * count * sizeof(int32_t))
        graph.trail = <Decided*>self.zeros((count + 1) * sizeof(Decided))
        self.levels = <Level*>self.zeros((size + 1) * sizeof(Level))
        cdef int32_t* words = <int32_t*>self.zeros(8 * copies * sizeof(int32_t))
        self.matching = Matching(
            graph, size + has_colours * graph.darks, <uint8_t*>self.zeros(2 * count), words,
            words + copies, words + 2 * copies, words + 3 * copies, words + 4 * copies,
            words + 5 * copies, words + 6 * copies, words + 7 * copies
        )
        self.guide, self.clues.graph = words + copies + size, graph
        self.thorough, self.any_one = not listing, has_colours and not listing
        self.culprit, self.patience = -1, 32
        cdef int32_t vertex
        with nogil:
            self.add_edges(moves)
            self.alive = graph.hubs < 2 or decide(graph, moves.shape[0], IN)
            for vertex in range(graph.size):
                spend(&graph.meter, 1)
                self.alive = self.alive and settle(graph, vertex)

    # The conditions come before the first run.

    def require(self, const int32_t[:, ::1] moves, ends):
        """Keep to the tours that make some moves, and that have some squares as ends."""
        cdef Edges* graph = &self.graph
        cdef int64_t i
        with nogil:
            for i in range(moves.shape[0]):
                spend(&graph.meter, 8)
                self.put_in(self.vertex_of(moves[i, 0]), self.vertex_of(moves[i, 1]))
        for end in ends:
            i = self.vertex_of(end)
            self.put_in(i, graph.darks - (i >= graph.darks or graph.darks == graph.size))

    def impose_symmetry(self, const int32_t[::1] image):
        """Keep to the closed tours whose moves stay the same when each square goes to its image."""
        cdef Edges* graph = &self.graph
        cdef int32_t i, other
        self.thorough = self.any_one = False
        with nogil:
            for i in range(graph.count):
                spend(&graph.meter, 8)
                other = between(graph, image[graph.edge[i].end[0]], image[graph.edge[i].end[1]])
                graph.edge[i].image = i if other < 0 else other
                self.alive &= other >= 0 or decide(graph, i, OUT)

    def number(self, const int32_t[:, ::1] clues, int32_t width, int32_t most,
               const uint8_t[::1] half):
        """Keep to the tours that have each number on its square; the clues are in that order.

        No square has over `width` edges, and that is at most 64.
        `half` is None, or says of each square which half of the numbers it must have, 0 or 1.
        It returns how many options there are; or -1, and the search is spoilt, if over `most`.
        """
        cdef Edges* graph = &self.graph
        cdef int64_t i, count = clues.shape[0], size = graph.size
        cdef Placing* placing = <Placing*>self.empty((count + most) * sizeof(Placing))
        cdef Spreading spreading = Spreading(graph, placing, count, most, self.matching.low,
                                             self.matching.cursor, self.matching.stack, NULL)
        cdef bint fits
        if half is not None:
            spreading.half = &half[0]
        with nogil:
            for i in range(count):
                placing[i] = Placing(clues[i, 0], self.vertex_of(clues[i, 1]))
            fits = place_numbers(&spreading)
        if not fits:
            return -1
        self.clues.count = count = spreading.count
        self.clues.option = <Option*>self.empty(count * sizeof(Option))
        self.clues.group = <Group*>self.zeros(2 * size * sizeof(Group))
        self.clues.members = <int32_t*>self.empty(2 * count * sizeof(int32_t))
        self.clues.support = <int32_t*>self.zeros(graph.count * sizeof(int32_t))
        self.clues.trail = <Loss*>self.empty(((2 * width + 1) * count + 1) * sizeof(Loss))
        self.clues.links = <int32_t*>self.empty(2 * width * count * sizeof(int32_t))
        self.clues.width = width
        self.thorough = self.any_one = False
        with nogil:
            self.alive = self.alive and begin_clues(&self.clues, placing, self.matching.low)
        return count

    def follow(self, const int32_t[::1] squares):
        """Try first what a known tour does, so that it comes at once, and those like it next."""
        cdef int64_t i
        self.guided = True
        with nogil:
            for i in range(squares.shape[0]):
                spend(&self.graph.meter, 1)
                self.guide[self.vertex_of(squares[i])] = i

    @property
    def work(self):
        """The operations so far."""
        return operations(&self.graph.meter)

    def run(self, int64_t until, uint64_t wanted):
        """True at a cycle that brings `total` to `wanted`; False when there are no more; or None,
        to be run again, at the first decision after `work` has reached `until`.
        """
        cdef int outcome
        with nogil:
            outcome = self.search(until, wanted)
        return None if outcome == UNDECIDED else outcome == FOUND

    def cycle(self):
        """The vertices of the cycle just found; with clues, those of the numbers in order."""
        found = np.empty(self.graph.size - self.graph.hubs * (self.clues.count > 0), np.int64)
        cdef int64_t[::1] out = found
        cdef const Group* numbers = self.clues.group + self.graph.size
        cdef int64_t i
        with nogil:
            if not (self.any_one or self.clues.count):
                rematch(&self.matching)
                follow_matching(&self.matching)
            for i in range(out.shape[0]):
                spend(&self.graph.meter, 1)
                out[i] = (self.clues.option[numbers[i].survivors].group[SQUARE] if self.clues.count
                          else self.matching.stack[i])
        return found

    def edges(self):
        """Each edge's two vertices, its image, and 1 if IN, -1 if OUT, or 0."""
        cdef const Edge* edge = self.graph.edge
        return [(edge[i].end[0], edge[i].end[1], edge[i].image,
                 (edge[i].state == IN) - (edge[i].state == OUT)) for i in range(self.graph.count)]

    def options(self):
        """Each number and vertex that can still go together."""
        cdef const Option* option = self.clues.option
        return [(option[i].group[NUMBER] - self.graph.size, option[i].group[SQUARE])
                for i in range(self.clues.count) if is_alive(&self.clues, i)]

    cdef void* held(self, uint8_t[::1] array) except NULL:
        self.arrays.append(array)
        return &array[0]

    cdef void* zeros(self, int64_t size) except NULL:
        return self.held(np.zeros(size + 1, np.uint8))

    cdef void* empty(self, int64_t size) except NULL:
        return self.held(np.empty(size + 1, np.uint8))

    cdef inline int32_t vertex_of(self, int32_t square) noexcept nogil:
        return square + self.graph.hubs * (square >= self.graph.first_hub)

    cdef void put_in(self, int32_t one, int32_t other) noexcept nogil:
        cdef int32_t edge = between(&self.graph, one, other)
        self.alive = self.alive and edge >= 0 and decide(&self.graph, edge, IN)

    cdef int add_edges(self, const int32_t[:, ::1] moves) except -1 nogil:
        cdef Edges* graph = &self.graph
        cdef Edge* edge = graph.edge
        cdef int32_t i, hub, side
        for i in range(moves.shape[0]):
            spend(&graph.meter, 1)
            edge[i].end[0], edge[i].end[1] = moves[i, 0], self.vertex_of(moves[i, 1])
        edge += moves.shape[0]
        for hub in range(graph.first_hub, graph.first_hub + graph.hubs):
            side = graph.darks if hub < graph.darks < graph.size else 0
            for i in range(side, side + graph.darks - (side == 0 and hub < graph.darks
                                                       or hub > graph.first_hub)):
                spend(&graph.meter, 1)
                edge.end[0], edge.end[1] = min(hub, i), max(hub, i)
                edge += 1
        return list_edges(graph)

    cdef bint consistent(self) except -1 nogil:
        cdef Edges* graph = &self.graph
        cdef bint whole = self.thorough or self.depth == 0
        while propagate(graph) and (self.clues.count == 0 or follow_clues(&self.clues)):
            if graph.checked < graph.trail_size:
                continue
            if not whole:
                return True
            if not (rematch(&self.matching) and decide_bridges(&self.matching)):
                return False
            if graph.checked == graph.trail_size:
                return holds_together(&self.matching)
        return False

    cdef int32_t troubled_vertex(self) except -2 nogil:
        """-1 if every edge is decided."""
        cdef Edges* graph = &self.graph
        cdef const Vertex* vertex = graph.vertex
        cdef int32_t i, stop = graph.size, found = -1
        cdef double score, best = 0
        if self.culprit >= 0 and vertex[self.culprit].opens:
            return self.culprit
        self.culprit = -1
        while self.floor < graph.first_hub and vertex[self.floor].opens == 0:
            self.floor += 1
        if self.guided:
            stop = min(self.floor + WINDOW, graph.first_hub)
        spend(&graph.meter, stop - self.floor)
        for i in range(self.floor, stop):
            if vertex[i].opens:
                score = 64.0 * vertex[i].weight / (vertex[i].opens + vertex[i].ins - 2)
                if self.total == 0:
                    score += random_below(&self.random, 64) / 64.0
                if score > best:
                    best, found = score, i
        return found

    cdef int32_t best_edge(self, int32_t vertex) except -1 nogil:
        """As the guide has it; or, if it can be, one that joins two loops of the matching."""
        cdef Edges* graph = &self.graph
        cdef int32_t i, edge, other, gap, score, best = -1, found = -1
        for i in range(graph.vertex[vertex].first, graph.vertex[vertex].stop):
            spend(&graph.meter, 1)
            edge = graph.listed[i]
            if graph.edge[edge].state != OPEN:
                continue
            other = across(graph, edge, vertex)
            if self.guided:
                gap = (self.guide[vertex] - self.guide[other] + graph.size + 1) % graph.size
                score = 1 if is_hub(graph, other) else 2 * (gap <= 2)
            elif self.any_one:
                score = self.matching.loop_of[other] != self.matching.loop_of[vertex]
            else:
                score = 8 - min(graph.vertex[other].opens, 8)
            score = 64 * score + random_below(&self.random, 64)
            if score > best:
                best, found = score, edge
        return found

    cdef int32_t troubled_group(self) except -2 nogil:
        """-1 if every number has its square."""
        cdef const Group* group = self.clues.group
        cdef int32_t i, found = -1
        cdef double score, best = 0
        if self.culprit >= 0 and group[self.culprit].alive > 1:
            return self.culprit
        self.culprit = -1
        spend(&self.graph.meter, self.graph.size)
        for i in range(2 * self.graph.size):
            if group[i].alive > 1:
                score = 64.0 * group[i].weight / group[i].alive
                score += random_below(&self.random, 64) / 64.0
                if score > best:
                    best, found = score, i
        return found

    cdef int32_t best_option(self, int32_t group) except -1 nogil:
        """As the guide has it; or else on the square with the fewest moves left."""
        cdef const Option* option
        cdef int32_t i, vertex, score, best = -1, found = -1
        for i in range(self.clues.group[group].first, self.clues.group[group].stop):
            spend(&self.graph.meter, 1)
            option = &self.clues.option[self.clues.members[i]]
            if is_alive(&self.clues, self.clues.members[i]):
                vertex = option.group[SQUARE]
                score = 64 - self.graph.vertex[vertex].opens - self.graph.vertex[vertex].ins
                if self.guided and self.guide[vertex] == option.group[NUMBER] - self.graph.size:
                    score = 64
                score = 64 * score + random_below(&self.random, 64)
                if score > best:
                    best, found = score, self.clues.members[i]
        return found

    cdef bint is_cycle(self) except -1 nogil:
        """If not, it chooses where to branch."""
        if self.any_one and follow_matching(&self.matching) == 1:
            return True
        self.chosen = self.troubled_group() if self.clues.count else self.troubled_vertex()
        return self.chosen < 0

    cdef int branch(self) except -1 nogil:
        cdef Level* level = &self.levels[self.depth]
        cdef int kind
        level[0] = Level(self.graph.trail_size, self.clues.trail_size, -1, -1, self.floor)
        self.depth += 1
        if self.clues.count:
            level.option = self.best_option(self.chosen)
            for kind in range(2):
                narrow_group(&self.clues, self.clues.option[level.option].group[kind], 0,
                             level.option)
        else:
            level.edge = self.best_edge(self.chosen)
            self.alive = decide(&self.graph, level.edge, IN)
        return 0

    cdef int go_back(self, int32_t depth) except -1 nogil:
        self.depth, self.floor = depth, self.levels[depth].floor
        undo(&self.graph, self.levels[depth].edges)
        return restore(&self.clues, self.levels[depth].losses)

    cdef int search(self, int64_t until, uint64_t wanted) except -1 nogil:
        cdef const Level* level
        if self.paused:
            self.paused = False
            self.branch()
        while True:
            self.alive = self.alive and self.consistent()
            if not self.alive:
                if self.depth == 0:
                    return EXHAUSTED
                self.dead_ends += 1
                self.go_back(self.depth - 1)
                level, self.alive = &self.levels[self.depth], True
                if level.edge >= 0:
                    decide(&self.graph, level.edge, OUT)
                else:
                    narrow(&self.clues, level.option, 0, 0)
                if self.culprit < 0:
                    self.culprit = self.chosen
            elif self.is_cycle():
                self.alive = False
                self.total += 1
                if self.total >= wanted:
                    return FOUND
            elif self.dead_ends >= self.patience and self.depth and self.total == 0:
                self.go_back(0)
                self.dead_ends = 0
                self.patience += self.patience // 8
            elif operations(&self.graph.meter) >= until:
                self.paused = True
                return UNDECIDED
            else:
                self.branch()
