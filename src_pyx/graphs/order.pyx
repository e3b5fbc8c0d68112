"""The order in which a sweep decides the moves, and the steps that it makes of them.

The order is first by the moves' midpoints. Annealing (Kirkpatrick, Gelatt and Vecchi 1983) then
lowers an estimate of the sweep's counters, summed over its steps. No order changes a count.

The estimate: a square on the frontier may have 0, 1 or 2 moves, less those that its decided and
undecided moves rule out. With 2k squares at 1 there are (2k - 1)!! pairings, which is the 2k-th
moment of a normal variable Z. So each square is a factor Z, 1 + Z or 2 + Z, and a frontier's
counters are the mean of their product. A `Frontier` packs how many there are of each factor.

Cost: linear, and a few nanoseconds for each exchange of two neighbours in the order.
"""

cimport cython
from common.bits cimport lowest_bit, random_below, random_word
from common.stopping cimport Meter, new_meter, spend
from graphs.steps cimport Step, packed
from libc.math cimport INFINITY, log, pow
from libc.stdint cimport int32_t, int64_t, int8_t, uint32_t, uint64_t

import numpy as np

cdef enum:
    BASE = 46  # of a Frontier's three digits
    WIDEST = 40  # frontier that is estimated
    PATTERN_COST = 16  # in counters
    JOIN_COST = 12  # of the last frontier of half a sweep, in steps

ctypedef int32_t Frontier


cdef struct Entry:
    int32_t square[2]
    int32_t rank[2]  # how many of that square's moves come earlier
    Frontier change  # that the step makes


def by_midpoint(const int32_t[:, ::1] moves, const int32_t[:, ::1] squares, int axis):
    """The moves, sorted along an axis and then across it. A vertex past `squares` is the hub."""
    cdef const int32_t[:, ::1] source = moves
    cdef int32_t[:, ::1] out
    cdef int64_t[::1] first
    cdef Meter meter = new_meter()
    cdef int64_t i, key, side
    for axis in 1 - axis, axis:
        side = 0
        with nogil:
            for i in range(squares.shape[0]):
                spend(&meter, 1)
                side = max(side, squares[i, axis] + 1)
        out = result = np.empty((moves.shape[0], 2), np.int32)
        first = np.zeros(2 * side, np.int64)
        with nogil:
            for i in range(source.shape[0]):
                spend(&meter, 1)
                first[midpoint(source, i, squares, axis) + 1] += 1
            for i in range(1, first.shape[0]):
                spend(&meter, 1)
                first[i] += first[i - 1]
            for i in range(source.shape[0]):
                spend(&meter, 2)
                key = midpoint(source, i, squares, axis)
                out[first[key], 0], out[first[key], 1] = source[i, 0], source[i, 1]
                first[key] += 1
        source = out
    return result


cdef inline int64_t midpoint(const int32_t[:, ::1] moves, int64_t i, const int32_t[:, ::1] squares,
                             int axis) noexcept nogil:
    cdef int32_t one = moves[i, 0], other = moves[i, 1] if moves[i, 1] < squares.shape[0] else one
    return <int64_t>squares[one, axis] + squares[other, axis]


cdef inline Frontier factor(int32_t decided, int32_t degree) noexcept nogil:
    cdef int32_t left = degree - decided
    if decided == 0 or left == 0:
        return 0
    return 1 if decided > 1 and left > 1 else BASE if degree > 2 else BASE * BASE


cdef double mean_of_product(Frontier frontier) noexcept nogil:
    cdef double terms[3 * BASE]  # the product's coefficients
    cdef double total = 0, moment = 1
    cdef int i, n, twos = frontier % BASE, ones = frontier // BASE % BASE
    cdef int factors = twos + ones + frontier // (BASE * BASE)
    terms[0] = 1
    for n in range(factors):
        terms[n + 1] = 0
        for i in range(n + 1, -1, -1):
            terms[i] *= 2 if n < twos else 1 if n < twos + ones else 0
            terms[i] += terms[i - 1] if i else 0
    for i in range(factors // 2 + 1):
        total += terms[2 * i] * moment
        moment *= 2 * i + 1
    return total


@cython.final
cdef class Order:
    """An order of some moves. With a symmetry, of one from each pair that it exchanges."""

    cdef int32_t[:, ::1] table  # holds `entries`
    cdef Entry* entries
    cdef int64_t length
    cdef int32_t[::1] degree  # of each vertex, in the whole graph
    cdef int32_t[::1] decided  # of each vertex's moves, how many are in the order
    cdef const int32_t[::1] image  # of each vertex under the symmetry; or None
    cdef Frontier[::1] frontiers  # after each number of steps
    cdef double[::1] costs  # of each frontier, once known; or 0
    cdef readonly int64_t width  # the most squares on the frontier, before annealing
    cdef readonly int64_t area  # their sum over the steps
    cdef Meter meter

    def __init__(self, const int32_t[:, ::1] moves, int64_t vertices, image):
        self.image, self.meter = image, new_meter()
        self.table = np.empty((moves.shape[0], 5), np.int32)
        self.entries = <Entry*>&self.table[0, 0]
        self.degree, self.decided = np.zeros((2, vertices), np.int32)
        self.frontiers = np.zeros(moves.shape[0] + 1, np.int32)
        self.costs = np.zeros(BASE ** 3)
        # Each square's neighbours by the moves so far. Only the hub has more than 9.
        cdef int32_t[:, ::1] partners = np.empty((vertices * (image is not None), 9), np.int32)
        cdef int64_t i, width = 0
        cdef int32_t one, other
        cdef int end
        with nogil:
            for i in range(moves.shape[0]):
                spend(&self.meter, 1)
                self.degree[moves[i, 0]] += 1
                self.degree[moves[i, 1]] += 1
            for i in range(moves.shape[0]):
                spend(&self.meter, 4)
                one, other = moves[i, 0], moves[i, 1]
                if self.image is not None and self.has_image(one, other, partners):
                    continue
                self.append(one, other)
                for end in range(2):
                    one = moves[i, end]
                    if self.image is not None and self.decided[one] <= 9:
                        partners[one, self.decided[one] - 1] = moves[i, 1 - end]
                    width += (self.decided[one] == 1) - (self.decided[one] == self.degree[one])
                self.width, self.area = max(self.width, width), self.area + width

    def estimate(self):
        """The work of the sweep and its most counters at once, before any pruning."""
        cdef double work = 0, most = 0
        cdef int64_t i
        if self.width > WIDEST:
            return INFINITY, mean_of_product(WIDEST)
        with nogil:
            for i in range(self.length + 1):
                spend(&self.meter, 1)
                work, most = work + self.cost(i), max(most, self.cost(i) / self.weight(i))
        return work, most

    def anneal(self, int64_t tries, uint64_t seed):
        """Try moving one move some places, so many times. The width must be at most WIDEST."""
        cdef double rise, heat, work = self.estimate()[0]
        cdef int64_t done, source, target, reach = 1 + 2 * self.width // 3
        cdef int64_t places = self.length * (1 + (self.image is not None))
        with nogil:
            for done in range(tries if self.length > 1 else 0):
                spend(&self.meter, reach)
                source = random_below(&seed, self.length)
                target = source - reach + random_below(&seed, 2 * reach)
                if target == source or not 0 <= target < places:
                    continue
                heat = 4 * pow(1 - <double>done / tries, 2) * work / self.length
                rise = self.shift(source, target)
                if rise <= -heat * log((1 + (random_word(&seed) >> 11)) / 2.0 ** 53):
                    work += rise
                elif target < self.length:
                    self.shift(target, source)
                else:
                    self.shift(places - 1 - target, places - 1 - source)

    def steps(self, const int32_t[:, ::1] required, const int32_t[:, ::1] extra):
        """The moves in order and then `extra`; their steps; each vertex's last slot; the vertex
        left in each slot, or -1; and whether they reach every vertex. None if slots run out.

        The `required` moves are given as the order's are, and at most two have one first vertex.
        """
        cdef int64_t i, count = self.length + extra.shape[0], unseen = self.degree.shape[0]
        moves, steps = np.empty((count, 2), np.int32), np.empty(count, np.uint64)
        slots = np.zeros(unseen, np.int8)
        cdef int32_t[:, ::1] move = moves
        cdef uint64_t[::1] word = steps
        cdef int8_t[::1] slot = slots
        cdef int32_t[32] holder = [-1] * 32
        cdef int32_t[::1] decided = np.zeros(unseen, np.int32)
        cdef int32_t[:, ::1] bound_to = np.zeros((unseen, 2), np.int32)  # 1 + a second vertex
        cdef uint32_t in_use = 0
        cdef int32_t square
        cdef Step step
        cdef int end
        with nogil:
            for i in range(required.shape[0]):
                spend(&self.meter, 1)
                bound_to[required[i, 0], bound_to[required[i, 0], 0] != 0] = 1 + required[i, 1]
            for i in range(count):
                spend(&self.meter, 4)
                for end in range(2):
                    move[i, end] = square = (self.entries[i].square[end] if i < self.length
                                             else extra[i - self.length, end])
                    if decided[square] == 0:
                        if in_use == 0xFFFFFFFFU:
                            with gil:
                                return None
                        slot[square], unseen = lowest_bit(~in_use), unseen - 1
                        in_use |= 1U << slot[square]
                    decided[square] += 1
                    step.slot[end] = slot[square]
                    step.left[end] = min(self.degree[square] - decided[square], 2)
                    holder[slot[square]] = square if step.left[end] else -1
                step.required = 1 + move[i, 1] in (bound_to[move[i, 0], 0], bound_to[move[i, 0], 1])
                step.everyone = 0 if unseen else in_use
                word[i] = packed(step)
                for end in range(2):
                    in_use ^= <uint32_t>(step.left[end] == 0) << step.slot[end]
        return moves, steps, slots, holder, unseen == 0

    cdef bint has_image(self, int32_t one, int32_t other,
                        int32_t[:, ::1] partners) noexcept nogil:
        """Whether a move is its own image, or its image is in the order."""
        cdef int32_t a = self.image[one], b = self.image[other]
        cdef int32_t i
        if min(a, b) == min(one, other) and max(a, b) == max(one, other):
            return True
        if self.degree[a] > self.degree[b]:
            a, b = b, a
        for i in range(min(self.decided[a], 9)):
            if partners[a, i] == b:
                return True
        return False

    cdef inline Frontier change(self, const Entry* entry) noexcept nogil:
        cdef Frontier total = 0
        cdef int end
        for end in range(2):
            total += factor(entry.rank[end] + 1, self.degree[entry.square[end]])
            total -= factor(entry.rank[end], self.degree[entry.square[end]])
        return total

    cdef void append(self, int32_t one, int32_t other) noexcept nogil:
        cdef Entry* entry = &self.entries[self.length]
        cdef int end
        entry.square[0], entry.square[1] = one, other
        for end in range(2):
            entry.rank[end] = self.decided[entry.square[end]]
            self.decided[entry.square[end]] += 1
        entry.change = self.change(entry)
        self.frontiers[self.length + 1] = self.frontiers[self.length] + entry.change
        self.length += 1

    cdef inline double weight(self, int64_t steps) noexcept nogil:
        return JOIN_COST if steps == self.length and self.image is not None else 1

    cdef double work_out_cost(self, Frontier frontier) noexcept nogil:
        cdef int twos = frontier % BASE, ones = frontier // BASE % BASE
        cdef double patterns = pow(3, twos) * pow(2, ones) / 2
        self.costs[frontier] = mean_of_product(frontier) + PATTERN_COST * patterns
        if twos + ones + frontier // (BASE * BASE) > WIDEST:
            self.costs[frontier] = 1e100
        return self.costs[frontier]

    cdef inline double cost_of(self, Frontier frontier) noexcept nogil:
        return self.costs[frontier] if self.costs[frontier] else self.work_out_cost(frontier)

    cdef inline double cost(self, int64_t steps) noexcept nogil:
        return self.cost_of(self.frontiers[steps]) * self.weight(steps)

    cdef inline double exchange(self, int64_t at) noexcept nogil:
        """Exchange a move with the next, and return the rise in the cost."""
        cdef Entry* pair = self.entries + at
        cdef Frontier before = self.frontiers[at + 1]
        cdef int i, j
        pair[0], pair[1] = pair[1], pair[0]
        for i in range(2):
            for j in range(2):
                if pair[0].square[i] == pair[1].square[j]:
                    pair[0].rank[i] -= 1
                    pair[1].rank[j] += 1
                    pair[0].change, pair[1].change = self.change(pair), self.change(pair + 1)
        self.frontiers[at + 1] = self.frontiers[at] + pair[0].change
        return self.cost_of(self.frontiers[at + 1]) - self.cost_of(before)

    cdef double shift(self, int64_t source, int64_t target) noexcept nogil:
        """Past the end lies the order's image, backward: a move sent there returns as its image."""
        cdef double rise = 0
        cdef Entry last
        while source < min(target, self.length - 1):
            rise, source = rise + self.exchange(source), source + 1
        if target >= self.length:
            last, rise = self.entries[source], rise - self.cost(self.length)
            self.decided[last.square[0]] -= 1
            self.decided[last.square[1]] -= 1
            self.length -= 1
            self.append(self.image[last.square[0]], self.image[last.square[1]])
            rise, target = rise + self.cost(self.length), 2 * self.length - 1 - target
        while source > target:
            rise, source = rise + self.exchange(source - 1), source - 1
        return rise
