"""Tours of any board: share out the moves, then merge the loops that they form.

1. Every move joins a dark square to a light one, so giving each square two moves (one for a
   given end) is a bipartite matching. Push-relabel (Goldberg and Tarjan 1988) finds one, or
   proves that there is none, and so no tour. The moves form loops, and one path if the tour
   is open.
2. Where two of these subtours hold parallel moves, one move apart, exchanging the two for the
   other sides of their rhombus makes one subtour.
3. A subtour that will not merge is kicked: a move out of it is forced, and the matching is mended
   along an alternating path. That may split other subtours, so steps 2 and 3 repeat.

This file is frozen: a pickled construction finds its blocks again with it, so every result, and
every random number that is drawn, must stay as it is.

Layout: a 2-factor (see two_factor.pxd) on a padded board.

Invariant: after step 1, exactly `needed` moves are in use.

Cost: about linear for the matching, and linear a round of merging; under 30 bytes a square.

The construction's blocks come from here, so on those the results must never change.
"""

cimport cython
from common.bits cimport lowest_bit, pop_lowest, random_below, random_word
from common.stopping cimport blank, new_meter, operations, spend
from libc.stdint cimport INT64_MAX, UINT64_MAX, int32_t, int64_t, uint32_t, uint64_t, uint8_t
from tours.subtours cimport number_subtour
from tours.two_factor cimport (TwoFactor, flip, join, kick, loose_moves, onward_from, require_moves,
                               root, spare_moves)

import numpy as np

cdef enum:
    FAR = 0x7FFFFFF0  # the height of a square that can reach no room


@cython.final
cdef class Loops:
    """A set of moves on a board. Squares are indices into the padded arrays."""

    cdef TwoFactor factor
    cdef const uint8_t[::1] links  # these four and `queue` are the 2-factor's arrays
    cdef readonly uint8_t[::1] used
    cdef readonly uint8_t[::1] room
    cdef uint8_t[::1] came_by
    cdef int64_t[::1] queue  # squares: those waiting their turn, or each subtour's together
    cdef const uint8_t[::1] dark
    cdef int64_t size  # free squares
    cdef int64_t band  # squares that are shuffled together
    cdef int32_t[::1] height  # of each square, in step 1
    cdef int32_t[::1] subtour_of  # each square, in steps 2 and 3
    cdef int32_t[::1] parent  # the union-find over the subtours
    cdef int64_t[::1] subtour_start  # where a subtour's squares begin in `queue`
    cdef int64_t[::1] outlet  # for a subtour that stayed apart, 8 * square + move; otherwise -1
    cdef readonly list stuck  # after `merge` has failed, some squares of the smallest subtour
    cdef bint begun  # whether step 1 has

    def __init__(self, const uint8_t[::1] free, links, dark, steps, int64_t stride, int64_t size,
                 ends, const int64_t[::1] required, bint closed, uint64_t seed):
        self.links, self.dark, self.size = links, dark, size
        self.band = min(16 * stride, 1 << 30)
        self.used, self.room, self.came_by = np.zeros((3, free.shape[0]), np.uint8)
        self.queue = np.empty(size + 8, np.int64)
        cdef TwoFactor* factor = &self.factor
        factor.links, factor.used, factor.room = &self.links[0], &self.used[0], &self.room[0]
        factor.came_by, factor.queue, factor.reach = &self.came_by[0], &self.queue[0], 256
        factor.queue_size = self.queue.shape[0]
        factor.step, factor.needed = steps, size if closed else size - 1
        factor.random, factor.meter = seed, new_meter()
        cdef int64_t square
        with nogil:
            for square in range(free.shape[0]):
                spend(&factor.meter, 1)
                self.room[square] = 2 * free[square]
        for square in ends:
            self.room[square] = 1
        with nogil:
            require_moves(factor, required)

    @property
    def work(self):
        """The operations so far."""
        return operations(&self.factor.meter)

    def match(self, int64_t until=INT64_MAX):
        """Share out the moves. False proves that it cannot be done, and None that `work` has
        reached `until`. It may then be called again.
        """
        cdef bint possible = True
        if not self.begun:
            self.height, self.begun = np.zeros(self.links.shape[0], np.int32), True
            with nogil:
                self.push(3 * self.size)
        with nogil:
            while (possible and self.factor.in_use < self.factor.needed
                   and operations(&self.factor.meter) < until):
                self.measure_heights()
                possible = self.push(self.size // 4 + 64)
        if possible and self.factor.in_use < self.factor.needed:
            return None
        self.height = None
        return possible

    def merge(self, int64_t rounds, int64_t until=INT64_MAX):
        """Merge and kick for some rounds, or until so much `work`. True if that makes one tour."""
        cdef int64_t subtours = 0, left = 0, most = self.size // 4 + 2  # a loop has 4 or more
        self.subtour_of = np.empty(self.links.shape[0], np.int32)
        self.parent = np.empty(most, np.int32)
        self.subtour_start, self.outlet = np.empty((2, most + 1), np.int64)
        assert self.factor.in_use == self.factor.needed
        with nogil:
            while rounds and operations(&self.factor.meter) < until:
                rounds -= 1
                subtours = self.find_subtours()
                left = self.exchange(subtours)
                if left == 1:
                    break
                self.kick_subtours(subtours, max(until, operations(&self.factor.meter) + self.size))
        self.stuck = self.smallest_subtour(subtours) if left > 1 else []
        self.subtour_of = self.parent = self.subtour_start = self.outlet = None
        return left == 1

    def numbers(self, int64_t start):
        """The tour's move numbers from `start`; with -1, from its first end or first square."""
        found = np.empty(self.links.shape[0], np.int32)
        cdef int32_t[::1] numbers = found
        cdef TwoFactor* factor = &self.factor
        with nogil:
            blank(&numbers[0], numbers.shape[0], &factor.meter)
            number_subtour(factor, &numbers[0], numbers.shape[0], start)
        return found

    # Step 1. A dark square with room takes a move; a light square that then has too many drops
    # another, which gives that move's dark square room. Heights lead toward light squares with
    # room: a height never exceeds the length of the shortest alternating path to one.

    cdef inline int lowest(self, int64_t square, uint32_t moves) noexcept nogil:
        """The move to the lowest neighbour, with ties broken at random. It does not branch."""
        cdef uint64_t noise = random_word(&self.factor.random), best = UINT64_MAX
        cdef uint64_t height, tie_break, barred
        cdef int k
        for k in range(8):
            height = self.height[square + self.factor.step[k]]
            tie_break = noise >> 6 * k & 0x3FFFF8
            barred = <uint64_t>(moves >> k & 1) - 1  # all ones, unless the move is on offer
            best = min(best, height << 32 | tie_break | k | barred)
        return best & 7

    cdef inline int lower_in_use(self, int64_t square) noexcept nogil:
        """The same, for the one or two moves in use."""
        cdef uint64_t moves = loose_moves(&self.factor, square)
        cdef int one = pop_lowest(&moves), other = lowest_bit(moves) if moves else one
        cdef int64_t rise = self.height[square + self.factor.step[other]]
        cdef int64_t coin = self.factor.random >> 40 & 1
        rise -= self.height[square + self.factor.step[one]]
        return other if rise < coin else one

    cdef int64_t queue_needy(self) except -1 nogil:
        """Queue the dark squares that have room, and count them.

        In reading order, each would crowd the next the same way, and the error would have to
        flow back across the board. So they come shuffled: the even bands, and then the odd.
        """
        cdef TwoFactor* factor = &self.factor
        cdef int64_t top, square, first, place, tail = 0, cells = self.room.shape[0]
        cdef int odd
        for odd in range(2):
            top = odd * self.band
            while top < cells:
                first = tail
                for square in range(top, min(top + self.band, cells)):
                    spend(&factor.meter, 1)
                    if self.room[square] * self.dark[square] and self.height[square] < FAR:
                        place = first + random_below(&factor.random, tail - first + 1)
                        self.queue[tail], self.queue[place] = self.queue[place], square
                        tail += 1
                top += 2 * self.band
        return tail

    cdef bint push(self, int64_t budget) except -1 nogil:
        """Work until the heights are stale. False if no square had anywhere to go."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t square, light, other, head = 0, end = self.queue.shape[0]
        cdef int64_t tail = self.queue_needy()
        cdef uint32_t spare
        cdef int k, dropped
        if tail == 0:
            return False
        while head != tail and budget > 0 and factor.in_use < factor.needed:
            square = self.queue[head]
            head = head + 1 if head + 1 < end else 0
            while self.room[square] and factor.in_use < factor.needed and budget > 0:
                budget -= 1
                spend(&factor.meter, 4)
                spare = spare_moves(factor, square)
                if spare == 0:
                    break
                k = self.lowest(square, spare)
                light = square + factor.step[k]
                if self.height[light] >= FAR:
                    break
                self.height[square] = self.height[light] + 1
                if self.room[light] == 0:
                    dropped = self.lower_in_use(light)
                    other = light + factor.step[dropped]
                    if self.height[other] >= self.height[light]:
                        self.height[light] = min(self.height[other] + 1, FAR)
                        continue
                    if self.room[other] == 0:  # otherwise it is waiting already, or is stuck
                        self.queue[tail] = other
                        tail = tail + 1 if tail + 1 < end else 0
                    flip(factor, light, dropped)
                flip(factor, square, k)
                self.height[light] = max(self.height[light], 2 - 2 * self.room[light])
        return True

    cdef int measure_heights(self) except -1 nogil:
        """Make the heights exact, by a breadth-first search back from the room."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t square, other, head = 0, tail = 0
        cdef uint64_t moves
        cdef int32_t height
        cdef bint new
        for square in range(self.room.shape[0]):
            spend(&factor.meter, 1)
            self.height[square] = FAR
            if self.room[square] and not self.dark[square]:
                self.height[square] = 0
                self.queue[tail] = square
                tail += 1
        while head < tail:
            spend(&factor.meter, 4)
            square = self.queue[head]
            head += 1
            height = self.height[square] + 1
            moves = spare_moves(factor, square) if height & 1 else loose_moves(factor, square)
            while moves:
                other = square + factor.step[pop_lowest(&moves)]
                new = self.height[other] == FAR
                self.height[other] = min(self.height[other], height)
                self.queue[tail] = other
                tail += new
        return 0

    # Step 2.

    cdef int64_t find_subtours(self) except -1 nogil:
        """Label each square with its subtour, and list the squares subtour by subtour."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t first, square, listed = 0
        cdef int32_t subtour = 0
        cdef uint64_t directions, onward
        cdef int k
        blank(&self.subtour_of[0], self.subtour_of.shape[0], &factor.meter)
        for first in range(self.subtour_of.shape[0]):
            spend(&factor.meter, 1)
            if self.subtour_of[first] >= 0 or self.links[first] | self.used[first] == 0:
                continue
            self.parent[subtour] = self.subtour_of[first] = subtour
            self.subtour_start[subtour] = listed
            self.queue[listed] = first
            listed += 1
            directions = self.used[first]
            while directions:  # a path needs both ways; on a loop, the second ends at once
                square, onward = first, 1 << pop_lowest(&directions)
                while onward:
                    spend(&factor.meter, 2)
                    k = lowest_bit(onward)
                    square += factor.step[k]
                    if self.subtour_of[square] >= 0:
                        break
                    self.subtour_of[square] = subtour
                    self.queue[listed] = square
                    listed += 1
                    onward = onward_from(factor, square, k)
            subtour += 1
        self.subtour_start[subtour] = listed
        return subtour

    cdef list smallest_subtour(self, int64_t subtours):
        cdef const int64_t* starts = &self.subtour_start[0]
        cdef int64_t i, best = 0
        with nogil:
            for i in range(subtours):
                if starts[i + 1] - starts[i] < starts[best + 1] - starts[best]:
                    best = i
        return [self.queue[i] for i in range(starts[best],
                                             min(starts[best + 1], starts[best] + 64))]

    cdef int64_t exchange(self, int64_t subtours) except -1 nogil:
        """Merge what can be merged, and return how many subtours are left.

        Each subtour that stayed apart gets a `outlet`, at random.
        """
        cdef TwoFactor* factor = &self.factor
        cdef int64_t subtour, largest = 0, left = subtours, i, first, stop, square
        cdef uint64_t spare
        cdef uint32_t failures
        cdef int32_t* parent = &self.parent[0]
        cdef int32_t mine, theirs
        cdef int k
        for subtour in range(subtours):
            spend(&factor.meter, 1)
            if (self.subtour_start[subtour + 1] - self.subtour_start[subtour]
                    > self.subtour_start[largest + 1] - self.subtour_start[largest]):
                largest = subtour
        for subtour in range(subtours):
            spend(&factor.meter, 1)
            first, stop = self.subtour_start[subtour], self.subtour_start[subtour + 1]
            self.outlet[subtour], failures = -1, 0
            for i in range(first, first if subtour == largest else stop):
                if left == 1:
                    return 1
                spend(&factor.meter, 4)
                square = self.queue[i]
                spare = spare_moves(factor, square)
                while spare:
                    k = pop_lowest(&spare)
                    if self.subtour_of[square + factor.step[k]] == subtour:
                        continue
                    mine = root(parent, subtour)
                    theirs = root(parent, self.subtour_of[square + factor.step[k]])
                    if mine == theirs:
                        continue
                    if join(factor, square, k):
                        self.parent[mine] = theirs
                        left -= 1
                    else:
                        failures += 1
                        if random_below(&factor.random, failures) == 0:
                            self.outlet[subtour] = 8 * square + k
        return left

    # Step 3.

    cdef int kick_subtours(self, int64_t subtours, int64_t until) except -1 nogil:
        cdef TwoFactor* factor = &self.factor
        cdef int64_t subtour, square
        cdef int32_t* parent = &self.parent[0]
        cdef int32_t mine, theirs
        cdef int k
        for subtour in range(subtours):
            spend(&factor.meter, 1)
            if self.outlet[subtour] < 0 or operations(&factor.meter) >= until:
                continue
            square, k = self.outlet[subtour] // 8, self.outlet[subtour] % 8
            mine = root(parent, subtour)
            theirs = root(parent, self.subtour_of[square + factor.step[k]])
            if mine != theirs and not self.used[square] >> k & 1:
                self.parent[mine] = theirs  # so that two subtours get one kick between them
                kick(factor, square, k)
                if factor.cut_short:  # short searches are cheap, but some boards need more
                    factor.reach += factor.reach // 8
        return 0
