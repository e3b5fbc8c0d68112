"""A cycle through every vertex of any graph, with some of its numbers given. It proves nothing.

It begins from a cycle that meets the clues in order (covering.pxd), and then the stretches between
them *trade*. Where two vertices of one stretch are a move apart, what lies between them is cut out,
and is put into a move of another stretch. A trade is made if the sum of the squared errors in
length does not rise, so a surplus can flow through stretches that are right. Reversals within a
stretch keep the choices fresh. If it stalls, it takes a few small losses, and then begins again.

Layout: `order` has the cycle from the first clue, and `place` each vertex's index in that.

Cost: a trade moves all that lies between its two places, so it is at worst linear.
"""

cimport cython
from common.bits cimport random_below
from common.stopping cimport new_meter, operations, spend
from graphs.adjacency cimport are_joined, are_partners, degree_of, new_words, read_graph
from graphs.covering cimport (NONE, TIGHT, Clue, Cover, any_neighbour, beyond, cover, is_clue,
                              spoils_parity)
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport llabs

import numpy as np

cdef enum:
    LONGEST_REVERSAL = 256  # vertices
    MOST_WAYS = 64  # on from a vertex, that are all looked at
    FEW = 8  # vertices
    LOSSES = 8  # trades that make the errors greater, before it begins again
    PATIENCE = 1 << 20  # operations with no gain, before it begins again
    PATIENCE_A_VERTEX = 256  # more


@cython.final
cdef class Trader:
    cdef Cover c
    cdef int32_t* by_gap
    cdef int32_t* order
    cdef int32_t* place
    cdef int32_t* wrong  # stretches, some of which may since have been put right
    cdef int32_t* is_listed  # among those
    cdef int32_t listed
    cdef int64_t jump
    cdef bint has_colours, has_cycle
    cdef int64_t last_trade, last_gain, last_loss, patience  # in operations
    cdef int64_t error, least_error  # the sum of the squared surpluses
    cdef list arrays

    def __init__(self, int32_t size, moves, required, const int32_t[:, ::1] clues, by_gap,
                 int64_t jump, bint has_colours, uint64_t seed):
        # Each of `clues` is a vertex and the moves to the next. No vertex may have under two moves.
        cdef Cover* c = &self.c
        cdef int32_t i
        self.arrays, self.jump, c.meter, c.random = [], jump, new_meter(), seed
        read_graph(&c.graph, size, moves, required, self.arrays, &c.meter)
        c.clues, self.has_colours = clues.shape[0], has_colours
        c.clue = <Clue*>new_words(self.arrays, 2 * c.clues, 0)
        c.link, c.label = new_words(self.arrays, 2 * size, 0), new_words(self.arrays, size, 0)
        c.came_from = new_words(self.arrays, 2 * size, NONE)
        c.queue, c.root = new_words(self.arrays, 2 * size, 0), new_words(self.arrays, size, 0)
        c.parent = new_words(self.arrays, size, 0)
        c.size = new_words(self.arrays, size + c.clues, 0)
        self.order, self.place = c.queue, c.queue + size  # which no search needs by then
        self.by_gap = new_words(self.arrays, c.clues, 0)
        self.wrong = new_words(self.arrays, c.clues, 0)
        self.is_listed = new_words(self.arrays, c.clues, 0)
        self.patience = PATIENCE + PATIENCE_A_VERTEX * <int64_t>size
        cdef const int32_t[::1] stretches = by_gap
        with nogil:
            for i in range(c.clues):
                spend(&c.meter, 1)
                c.clue[i], self.by_gap[i] = Clue(clues[i, 0], clues[i, 1]), stretches[i]
            for i in range(size):
                spend(&c.meter, 1)
                if degree_of(&c.graph, i) == 2:
                    self.require(i, c.graph.listed[c.graph.first[i]])
                    self.require(i, c.graph.listed[c.graph.first[i] + 1])

    @property
    def work(self):
        """The operations so far."""
        return operations(&self.c.meter)

    def run(self, int64_t until):
        """The cycle from the first clue; or None, to be run again, once `work` reaches `until`."""
        cdef Cover* c = &self.c
        with nogil:
            while operations(&c.meter) < until and not (self.has_cycle and self.listed == 0):
                if not self.has_cycle:
                    self.begin()
                elif operations(&c.meter) - self.last_gain > self.patience:
                    self.has_cycle, self.patience = False, self.patience + self.patience // 16
                else:
                    self.sample()
        if self.has_cycle and self.listed == 0:
            return np.array(<int32_t[:c.graph.size]>self.order)
        return None

    cdef void require(self, int32_t one, int32_t other) noexcept nogil:
        """If a vertex has no room for it, there is no cycle, and none will be found."""
        cdef int32_t* partner = self.c.graph.partner
        if partner[2 * one + 1] == partner[2 * other + 1] == NONE:
            if not are_partners(&self.c.graph, one, other):
                partner[2 * one + (partner[2 * one] != NONE)] = other
                partner[2 * other + (partner[2 * other] != NONE)] = one

    cdef int begin(self) except -1 nogil:
        cdef Cover* c = &self.c
        cdef int way = cover(c, self.by_gap, self.jump)
        if way == NONE:
            return 0
        cdef int32_t i, vertex = c.clue[0].vertex, before = c.link[2 * vertex + 1 - way]
        for i in range(c.graph.size):
            spend(&c.meter, 2)
            self.order[i], self.place[vertex] = vertex, i
            before, vertex = vertex, beyond(c, vertex, before)
        self.has_cycle, self.listed, self.error = True, c.clues, 0
        for i in range(c.clues):
            self.wrong[i], self.is_listed[i] = i, True
            self.error += self.surplus(i) * self.surplus(i)
        self.least_error = self.error
        self.last_trade = self.last_gain = operations(&c.meter)
        return 0

    cdef inline int64_t surplus(self, int32_t stretch) noexcept nogil:
        return self.c.size[stretch] - self.c.clue[stretch].gap

    cdef inline int32_t after(self, int32_t at) noexcept nogil:
        return self.order[at + 1 if at + 1 < self.c.graph.size else 0]

    cdef int sample(self) except -1 nogil:
        """Look at one move, in or near a stretch that is wrong."""
        cdef Cover* c = &self.c
        cdef int32_t i = random_below(&c.random, self.listed), stretch = self.wrong[i], other
        spend(&c.meter, 16)
        if self.surplus(stretch) == 0:
            self.listed -= 1
            self.wrong[i], self.is_listed[stretch] = self.wrong[self.listed], False
            return 0
        for _ in range(2):  # the worse are looked at more often
            other = self.wrong[random_below(&c.random, self.listed)]
            if llabs(self.surplus(other)) > llabs(self.surplus(stretch)):
                stretch = other
        cdef int32_t at = self.place[c.clue[stretch].vertex]
        cdef int32_t vertex = self.order[at + random_below(&c.random, c.size[stretch])]
        for _ in range(random_below(&c.random, 4)):
            vertex = any_neighbour(c, vertex)
        return self.look_at(self.place[vertex])

    cdef int look_at(self, int32_t at) except -1 nogil:
        """Try to put something into the move from an index, or to reverse what lies beside it."""
        cdef Cover* c = &self.c
        cdef int32_t one = self.order[at], other = self.after(at)
        if are_partners(&c.graph, one, other):
            return 0
        # It begins from either vertex of the move, but never from a hub, which has too many ways.
        cdef int32_t ways = degree_of(&c.graph, one), other_ways = degree_of(&c.graph, other)
        cdef bint is_first = random_below(&c.random, ways + other_ways) >= ways
        cdef int32_t near = any_neighbour(c, one if is_first else other), end = self.place[near]
        if c.label[near] == c.label[one]:
            return self.reverse(at, end if is_first else end - 1)
        if is_clue(c, near):
            return 0
        # What is cut out runs from `near`, forwards or backwards, to just short of `far`.
        cdef int32_t way = 2 * random_below(&c.random, 2) - 1, far, other_end
        cdef int32_t left = self.order[end - 1] if way > 0 else self.after(end)
        if degree_of(&c.graph, left) > MOST_WAYS:
            far = any_neighbour(c, left)
            return self.trade(at, end, self.place[far] - way, way, is_first)
        spend(&c.meter, 2 * degree_of(&c.graph, left))
        for far in c.graph.listed[c.graph.first[left]:c.graph.first[left + 1]]:
            other_end = (self.place[far] or c.graph.size) - way
            if self.trade(at, end, other_end, way, is_first):
                break
        return 0

    cdef int reverse(self, int32_t one, int32_t other) except -1 nogil:
        """Exchange the moves from two indices for the other two sides of their rhombus."""
        cdef Cover* c = &self.c
        cdef int32_t low = min(one, other) + 1, high = max(one, other)
        if other < 0 or not 0 < high - low <= LONGEST_REVERSAL:
            return 0
        if c.label[self.order[one]] != c.label[self.order[other]]:
            return 0
        spend(&c.meter, 16)
        if (are_joined(&c.graph, self.order[one], self.order[other])
                and are_joined(&c.graph, self.after(one), self.after(other))
                and not are_partners(&c.graph, self.order[other], self.after(other))):
            self.turn_round(low, high)
            self.note_places(low, high)
        return 0

    cdef bint trade(self, int32_t at, int32_t end, int32_t other_end, int32_t way,
                    bint is_first) except -1 nogil:
        """Move the vertices between two indices to just after `at`, with `end` first or last."""
        cdef Cover* c = &self.c
        cdef int32_t low = min(end, other_end), high = max(end, other_end), count = high - low + 1
        if (other_end - end) * way < 0 or low < 1 or high >= c.graph.size:
            return False
        cdef int32_t giver = c.label[self.order[low]], taker = c.label[self.order[at]], i
        if c.label[self.order[high]] != giver or is_clue(c, self.order[low]):
            return False
        cdef int64_t most = self.surplus(giver) - self.surplus(taker)
        if not self.is_wanted(count, most, taker, max(at - low, high - at)):
            return False
        spend(&c.meter, 16)
        if not are_joined(&c.graph, self.order[other_end],
                          self.after(at) if is_first else self.order[at]):
            return False
        if (are_partners(&c.graph, self.order[low - 1], self.order[low])
                or are_partners(&c.graph, self.order[high], self.after(high))):
            return False
        for i in range(low, high + 1):
            spend(&c.meter, 1)
            c.label[self.order[i]] = taker
        c.size[giver] -= count
        c.size[taker] += count
        self.move(low, high, at, (end == low) == is_first)
        self.note_wrong(giver)
        self.note_wrong(taker)
        self.last_trade = operations(&c.meter)
        self.error += 2 * (count - most) * count
        if count > most:
            self.last_loss = self.last_trade
        if self.error < self.least_error:
            self.least_error, self.last_gain = self.error, self.last_trade
        return True

    cdef inline bint is_wanted(self, int64_t count, int64_t most, int32_t taker,
                               int64_t cost) noexcept nogil:
        """Whether to move so many vertices, where up to `most` leave the errors no greater."""
        cdef int64_t now = operations(&self.c.meter)
        if self.c.clue[taker].gap < TIGHT and self.surplus(taker) + count > 0:
            return False
        if spoils_parity(&self.c, taker, count) and (self.has_colours or count > FEW):
            return False
        if count > most:  # a small loss, now and then, changes the shape of a stretch that is stuck
            return count <= FEW and now - max(self.last_gain, self.last_loss) > (
                self.patience // LOSSES)
        # A small trade is worth its cost only once looking for a larger one has cost as much.
        cdef double waited = (now - self.last_trade) / (1.0 + cost)
        cdef double worth = 4.0 * count * (1 + 4 * waited) * (1 + 4 * waited)
        return worth * worth * self.listed >= self.error

    cdef int move(self, int32_t low, int32_t high, int32_t at, bint keeps_order) except -1 nogil:
        """Two neighbouring runs change places if each is reversed, and then both together."""
        if keeps_order:
            self.turn_round(low, high)
        if at < low:
            self.turn_round(at + 1, low - 1)
            low = at + 1
        else:
            self.turn_round(high + 1, at)
            high = at
        self.turn_round(low, high)
        return self.note_places(low, high)

    cdef int turn_round(self, int32_t low, int32_t high) except -1 nogil:
        cdef int32_t* order = self.order
        cdef int32_t count, i
        while low < high:
            count = min((high - low + 1) // 2, 4096)
            spend(&self.c.meter, 1 + count // 4)
            for i in range(count):
                order[low + i], order[high - i] = order[high - i], order[low + i]
            low, high = low + count, high - count
        return 0

    cdef int note_places(self, int32_t low, int32_t high) except -1 nogil:
        cdef int32_t i
        for i in range(low, high + 1):
            spend(&self.c.meter, 1)
            self.place[self.order[i]] = i
        return 0

    cdef void note_wrong(self, int32_t stretch) noexcept nogil:
        if not self.is_listed[stretch]:
            self.wrong[self.listed], self.is_listed[stretch] = stretch, True
            self.listed += 1
