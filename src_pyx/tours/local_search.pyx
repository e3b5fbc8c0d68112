"""A long tour of a board that has no full one, by local search. It proves nothing.

1. Start from as many moves as can be shared out. A square with just one is a *stub*. Settle the
   stubs along alternating paths: two of different colours both gain a move, and of two of one
   colour, one gains the move that the other loses, and is skipped.
2. Merge the subtours, and skip those that will not merge.
3. Force a move at a skipped square, and settle the stubs that this makes. Keep the change if the
   tour is still one subtour and no shorter; now and then, even if it is a little shorter.

Layout: a 2-factor (see two_factor.pxd) on a padded board, whose journal undoes a change that fails.

Invariant: between changes in step 3, the only stubs are the tour's free ends. The 2-factor is one
subtour, except that on a large board a gain may split off long loops until the end of its round.

Cost: a fixed effort, counted in squares looked at; about 80 bytes a square.
"""

cimport cython
from common.bits cimport any_of, lowest_bit, pop_lowest, random_below
from common.stopping cimport blank, new_meter, set_bytes, spend
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy
from tours.subtours cimport (Subtour, Subtours, find_ends, flips_leave_short_loop,
                             flips_lie_together, label_subtours, merge_subtours, note_merged,
                             number_subtour, seek_outlet, stands_apart)
from tours.two_factor cimport ROOT, TwoFactor, flip, flipped_square, root, spare_moves, undo

import numpy as np

cdef enum:
    NEAR = 48  # squares that a short search expands
    LARGE = 32  # squares in a subtour that is too many to skip lightly
    SHORT = 12  # squares in a loop that may well not merge
    SMALL = 4096  # cells up to which every change may be judged by labelling the whole board
    FOLLOWED = 256  # moves along the tour that may show a change to have split nothing off
    SCATTERED = 16  # a 2-factor is scattered if over one square in so many is off its main subtour
    TRIES = 8  # at kicking a subtour boldly, or at shaking the tour; twice that to reach the start
    MOST_LOSS = 8  # squares that a merge may cost, or a shake beyond its least
    JOURNAL_SPARE = 128  # flips
    WIDENINGS = 16  # rounds, each of which searches twice as far as the last, before starting over
    PATIENT_ROUNDS = 32  # on a scattered 2-factor, before a merge may cost one more square
    A_CHANGE = 16  # the effort of choosing one

cdef enum:  # what a search from a stub may end at, from worst to best
    NOTHING
    TWIN  # a stub of its own colour, which is then skipped
    SKIPPED  # a skipped square, which becomes a stub
    PARTNER  # a stub of the other colour

cdef enum:  # a square's room
    STUB = 1
    UNUSED = 2

cdef enum:  # how a search goes
    LOSING  # along alternating paths, to a stub
    GAINING  # the same, or to a skipped square
    ROUTING  # through skipped squares, to the tour


cdef struct Tally:
    int64_t visited
    int64_t stubs[2]  # by colour; a given start that has no move yet is one


@cython.final
cdef class Longest:
    cdef TwoFactor factor
    cdef Subtours subtours
    cdef object arrays  # what those two point into
    cdef const uint8_t[::1] dark
    cdef uint8_t[::1] best_used
    cdef int64_t[::1] chosen  # the squares to work on in this round
    cdef Tally tally
    cdef int64_t cells  # the length of the padded arrays
    cdef int64_t size  # free squares
    cdef int64_t start  # or -1
    cdef bint closed
    cdef bint split  # whether the 2-factor may be in subtours
    cdef int64_t free_ends
    cdef int64_t ends[2]  # by colour, the stubs before the change in hand
    cdef int64_t kept[2]  # the squares of the move that was forced
    cdef readonly int64_t best  # the squares in the best tour so far
    cdef readonly int64_t spent  # effort

    def __init__(self, const uint8_t[::1] links, dark, uint8_t[::1] used, uint8_t[::1] room, steps,
                 int64_t size, int64_t start, bint closed, uint64_t seed):
        # The board is connected; if `closed`, no one square cuts it. It takes `used` and `room`.
        self.dark, self.size, self.start, self.closed = dark, size, start, closed
        self.cells = self.subtours.cells = links.shape[0]
        self.free_ends = 0 if closed else 1 if start >= 0 else 2
        self.subtours.most = size // 4 + 2
        self.best_used, self.chosen = np.zeros(self.cells, np.uint8), np.empty(size, np.int64)
        cdef uint8_t[::1] came_by = np.zeros(self.cells, np.uint8)
        cdef int64_t journal_size = 5 * size + JOURNAL_SPARE  # `settle` stops well short of it
        cdef int64_t[::1] words = np.empty(size + journal_size + 2 * self.subtours.most, np.int64)
        cdef int32_t[::1] labels = np.empty(self.cells + self.subtours.most, np.int32)
        self.arrays = links, used, room, came_by, words, labels
        cdef TwoFactor* factor = &self.factor
        factor.links, factor.used, factor.room = &links[0], &used[0], &room[0]
        factor.came_by = &came_by[0]
        factor.queue, factor.journal, factor.journal_size = &words[0], &words[size], journal_size
        factor.step, factor.random, factor.meter = steps, seed, new_meter()
        self.subtours.subtour = <Subtour*>&words[size + journal_size]
        self.subtours.label, self.subtours.parent = &labels[0], &labels[self.cells]

    def run(self, int64_t bound, int64_t effort, int scarce, bint afresh):
        """Improve `best` until it is `bound`, or step 3 has had its effort. It outlives a timeout.

        `scarce` is the colour that has fewer squares to spare. With `afresh`, steps 1 and 2 are
        left out and the tour grows from nothing, which suits a board of thin branches.
        """
        cdef int64_t rounds = 0, stale = 0, before
        with nogil:
            if afresh:
                self.plant()
            else:
                self.settle_all(scarce)
                self.make_one_subtour(2 * effort)
            self.keep_if_best()
            effort += self.spent
            while self.best < bound and self.spent < effort:
                before = self.best
                self.improve(bound, effort, scarce, NEAR << (rounds % WIDENINGS))
                rounds, stale = rounds + 1, (stale + 1) * (self.best == before)
                if self.best < bound and stale:
                    self.shake(stale)

    def numbers(self):
        """The best tour's move numbers. It spoils the 2-factor."""
        found = np.empty(self.cells, np.int32)
        cdef int32_t[::1] numbers = found
        cdef TwoFactor* factor = &self.factor
        factor.meter, factor.used = new_meter(), &self.best_used[0]
        cdef int64_t ends[2]
        with nogil:
            find_ends(factor, self.cells, ends)
            factor.in_use = self.best - (ends[0] >= 0)
            blank(&numbers[0], self.cells, &factor.meter)
            number_subtour(factor, &numbers[0], self.cells, self.start)
        return found

    cdef inline void count(self, int64_t square, int sign) noexcept nogil:
        self.tally.visited += sign * (self.factor.used[square] != 0)
        self.tally.stubs[self.dark[square]] += sign * (self.factor.room[square] == STUB)

    cdef void toggle(self, int64_t square, int k) noexcept nogil:
        """Flip a move, and keep the tally."""
        self.count(square, -1)
        self.count(square + self.factor.step[k], -1)
        flip(&self.factor, square, k)
        self.count(square, 1)
        self.count(square + self.factor.step[k], 1)

    cdef int recount(self) except -1 nogil:
        """Work out the rest of the 2-factor, and the tally, from the moves in use."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t square, ends = 0
        cdef uint64_t moves
        self.tally.visited = self.tally.stubs[0] = self.tally.stubs[1] = 0
        for square in range(self.cells):
            spend(&factor.meter, 1)
            factor.room[square] = 2 * (factor.links[square] != 0)
            factor.room[square] -= square == self.start and not self.closed
            moves = factor.used[square]
            while moves:
                pop_lowest(&moves)
                factor.room[square], ends = factor.room[square] - 1, ends + 1
            self.count(square, 1)
        factor.in_use = ends // 2
        self.spent += self.cells // 2
        return 0

    cdef int list_squares(self, int room) except -1 nogil:
        """Choose the stubs, which have room for 1 move, or the skipped squares, and count them."""
        cdef int64_t square, count = 0
        for square in range(self.cells):
            spend(&self.factor.meter, 1)
            if self.factor.room[square] == room:
                self.chosen[count] = square
                count += 1
        self.spent += self.cells // 8
        return count

    cdef inline bint is_unsettled(self) noexcept nogil:
        return self.tally.stubs[0] + self.tally.stubs[1] > self.free_ends

    cdef inline bint is_lucky(self) noexcept nogil:
        return random_below(&self.factor.random, 4) > 0

    cdef inline bint lacks_start(self) noexcept nogil:
        return self.start >= 0 and not self.factor.used[self.start]

    cdef inline bint is_kept(self, int64_t one, int64_t other) noexcept nogil:
        return one + other == self.kept[0] + self.kept[1] and (one == self.kept[0]
                                                               or one == self.kept[1])

    cdef bint search(self, int64_t first, int how, int64_t loss) except -1 nogil:
        """Settle a stub, along the path to the best thing that is in reach.

        Where alternating paths lead nowhere, up to `loss` squares on the way may be skipped, each
        by dropping both its moves. No square is reached twice, so any path found can be flipped.
        """
        cdef TwoFactor* factor = &self.factor
        cdef int64_t square, other, head = 0, tail = 1, found = -1, stop = factor.reach
        cdef int64_t layer = 0, next_layer = 0  # in the queue; a layer begins at each skip
        cdef uint64_t moves
        cdef bint adding
        cdef int k, kind, best = NOTHING, shift = random_below(&factor.random, 8)
        cdef int colour = self.dark[first]  # of the stub, as it moves on in this layer
        cdef int enough = TWIN if how == LOSING else SKIPPED
        if how == GAINING:  # on a large board, the tour's own ends are too far to be partners
            enough += self.tally.stubs[1 - colour] > self.ends[1 - colour] * (self.cells > SMALL)
        factor.queue[0], factor.came_by[first] = first, ROOT
        while best < enough:
            spend(&factor.meter, 4)
            if head == tail and next_layer < tail and loss > 0 and best == NOTHING:
                head, layer, next_layer, loss, colour = next_layer, tail, tail, loss - 1, 1 - colour
            if head == tail or stop <= 0:
                break
            square = factor.queue[head]
            head, stop, self.spent = head + 1, stop - 1, self.spent + 1
            adding = how == ROUTING or (self.dark[square] == colour and head > layer)
            moves = spare_moves(factor, square) if adding else factor.used[square]
            shift = (shift + 3) & 7  # the moves are tried in order, from ever another one
            moves = (moves | moves << 8) >> shift & 255
            while moves and best < enough:
                k = (pop_lowest(&moves) + shift) & 7
                other = square + factor.step[k]
                if factor.came_by[other] or (not adding and self.is_kept(square, other)):
                    continue
                factor.came_by[other] = 1 + k
                factor.queue[tail] = other
                tail += 1
                if how == ROUTING:
                    kind = PARTNER if factor.used[other] else NOTHING
                elif factor.room[other] == STUB:
                    kind = PARTNER if adding else TWIN
                else:
                    kind = SKIPPED if factor.room[other] and how == GAINING else NOTHING
                if kind > best:
                    best, found = kind, other
                    stop = min(stop, 3 * head + NEAR) if kind == SKIPPED else stop
        factor.cut_short = head < tail
        if found >= 0 and how == ROUTING and not factor.room[found]:
            self.toggle(found, any_of(&factor.random, factor.used[found]))
        square = found
        while found >= 0 and square != first:
            spend(&factor.meter, 2)
            k = 8 - factor.came_by[square]
            self.toggle(square, k)
            square += factor.step[k]
        for head in range(tail):
            spend(&factor.meter, 1)
            factor.came_by[factor.queue[head]] = 0
        return found >= 0

    # Step 1.

    cdef void pin(self, int64_t stub) noexcept nogil:
        """Let a stub stay as it is, until the next recount."""
        self.tally.stubs[self.dark[stub]] -= 1
        self.factor.room[stub] = 0

    cdef int unravel(self, int64_t stub) except -1 nogil:
        """Skip all of a stub's path."""
        cdef int k
        while self.factor.used[stub]:
            spend(&self.factor.meter, 1)
            k = lowest_bit(self.factor.used[stub])
            self.toggle(stub, k)
            stub += self.factor.step[k]
        return 0

    cdef int settle_all(self, int scarce) except -1 nogil:
        """Short searches come first, so that near stubs pair off before far ones.

        A walled-in stub of the scarce colour costs most to settle, so it makes the best free end.
        """
        cdef TwoFactor* factor = &self.factor
        cdef int64_t i, stub, ends = self.free_ends
        self.recount()
        factor.reach = NEAR
        while self.is_unsettled():
            for i in range(self.list_squares(STUB)):
                spend(&factor.meter, 1)
                stub = self.chosen[i]
                if factor.room[stub] != STUB or not self.is_unsettled():
                    continue
                if not factor.used[stub]:  # the start, which is seen to in step 2
                    self.pin(stub)
                elif self.search(stub, LOSING, 0) or factor.cut_short:
                    continue
                elif self.free_ends and self.dark[stub] == scarce and self.is_lucky():
                    self.pin(stub)
                    self.free_ends -= 1
                elif not (self.search(stub, LOSING, self.size) or factor.cut_short):
                    self.unravel(stub)
            factor.reach = min(4 * factor.reach, 4 * self.size + NEAR)
        self.free_ends = ends
        return self.recount()

    # Step 2.

    cdef int merge(self) except -1 nogil:
        cdef int64_t ends[2]
        find_ends(&self.factor, self.cells, ends)
        label_subtours(&self.factor, &self.subtours, ends)
        merge_subtours(&self.factor, &self.subtours)
        self.spent += self.cells // 2
        return 0

    cdef int keep_largest(self) except -1 nogil:
        cdef Subtours* subtours = &self.subtours
        cdef int64_t square
        for square in range(self.cells if subtours.apart > 1 else 0):
            spend(&self.factor.meter, 1)
            if self.factor.used[square]:
                self.factor.used[square] *= root(subtours.parent,
                                                 subtours.label[square]) == subtours.largest
        return self.recount() if subtours.apart > 1 else 0

    cdef int kick_out(self, int32_t subtour, int64_t loss, bint boldly) except -1 nogil:
        """Try to merge a subtour with another; if `boldly`, even where that may split a third."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t outlet, tries, size = self.subtours.subtour[subtour].size
        cdef Tally before = self.tally
        for tries in range(TRIES if boldly else 2 * size):
            outlet = seek_outlet(factor, &self.subtours, subtour, False)
            if outlet < 0:
                break
            factor.reach, self.spent = NEAR + size * tries, self.spent + size // 4
            if self.force(outlet >> 3, outlet & 7, min(tries // 4 + loss, size - 2)):
                if boldly or flips_lie_together(factor, FOLLOWED // 4 * size):
                    note_merged(factor, &self.subtours)
                    break
            self.take_back(before)
        return 0

    cdef int make_one_subtour(self, int64_t effort) except -1 nogil:
        """Small subtours get one round, and large ones a few. While much of the 2-factor is apart,
        as along a strip, all get many: there, even a small subtour may be the only link.
        """
        cdef Subtours* subtours = &self.subtours
        cdef int64_t apart, rounds = 0, loss = 0, stop = self.spent + effort
        cdef int32_t subtour
        cdef bint large, again = True, scattered
        self.merge()
        while subtours.apart > 1:
            apart = self.tally.visited - subtours.subtour[subtours.largest].size
            scattered = apart > (self.tally.visited + SCATTERED - 1) // SCATTERED + LARGE
            if not (self.spent < stop + SCATTERED * effort if scattered
                    else again and loss < MOST_LOSS and self.spent < stop):
                break
            again = scattered
            for subtour in range(subtours.count):
                spend(&self.factor.meter, 1)
                large = subtours.subtour[subtour].size > LARGE
                if stands_apart(subtours, subtour) and (large or scattered or rounds == 0):
                    self.kick_out(subtour, loss, large or scattered)
                    again |= large
            self.merge()
            rounds += 1
            loss = rounds // PATIENT_ROUNDS if scattered else loss + 1
        self.keep_largest()
        if self.lacks_start() or not self.tally.visited:
            self.take_in_start()
        return 0

    cdef int take_in_start(self) except -1 nogil:
        """Lead the tour through the start. Failing that, begin again from it."""
        cdef TwoFactor* factor = &self.factor
        cdef Tally before = self.tally
        factor.reach = self.size
        for _ in range(2 * TRIES if before.visited else 0):
            factor.flips = self.kept[0] = self.kept[1] = 0
            if (self.search(self.start, ROUTING, 0)
                    and (not self.closed or self.search(self.start, ROUTING, 0))
                    and self.settle(0, False) and self.is_one_subtour()):
                return 0
            self.take_back(before)
        return self.plant()

    cdef int plant(self) except -1 nogil:
        """Make the 2-factor one move, or a shortest loop through one: at the start, or anywhere."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t first = self.start
        set_bytes(factor.used, 0, self.cells, &factor.meter)
        self.recount()
        if first < 0:
            first = self.chosen[random_below(&factor.random, self.list_squares(UNUSED))]
        cdef int k = any_of(&factor.random, factor.links[first])
        self.toggle(first, k)
        factor.reach = self.size
        if self.closed:
            self.search(first + factor.step[k], ROUTING, 0)
        return 0

    # Step 3.

    cdef int take_back(self, Tally before) except -1 nogil:
        self.tally = before
        return undo(&self.factor)

    cdef bint force(self, int64_t square, int k, int64_t loss) except -1 nogil:
        """Begin a journal, put a spare move into use, and settle the stubs at no greater loss."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t end, least = self.tally.visited - loss
        factor.flips, self.ends = 0, self.tally.stubs
        self.kept[0], self.kept[1] = square, square + factor.step[k]
        for end in self.kept:
            if not factor.room[end]:
                self.toggle(end, any_of(&factor.random, factor.used[end]))
        self.toggle(square, k)
        return self.settle(least, self.free_ends and self.cells <= SMALL and not self.is_lucky())

    cdef bint settle(self, int64_t least, bint any_first) except -1 nogil:
        """The latest stub goes first; or any, which may move a free end to a better place."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t i, stub, before, stop = self.spent + 4 * factor.reach + 8 * NEAR
        cdef int64_t loss = self.tally.visited - least + 2  # some may be won back
        while self.is_unsettled():
            stub = -1
            for i in range(2 * factor.flips - 1, -1, -1):
                spend(&factor.meter, 1)
                if factor.room[flipped_square(factor, i)] == STUB:
                    stub = flipped_square(factor, i)
                    break
            if any_first:
                stub = self.any_stub()
            if stub < 0 or factor.flips > 2 * self.size + JOURNAL_SPARE // 4 or self.spent > stop:
                return False
            before = self.tally.visited
            if not self.search(stub, GAINING, loss):
                return False
            loss += self.tally.visited - before
        return self.tally.visited >= least and not self.lacks_start()

    cdef int64_t any_stub(self) noexcept nogil:
        """One at random, on a small board."""
        cdef int64_t square = -1, stubs = self.tally.stubs[0] + self.tally.stubs[1]
        self.spent += self.cells // 16
        for _ in range(1 + <int64_t>random_below(&self.factor.random, stubs)):
            square += 1
            while self.factor.room[square] != STUB:
                square += 1
        return square

    cdef bint is_one_subtour(self) except -1 nogil:
        self.merge()
        return self.subtours.apart == 1

    cdef bint change(self, int64_t square, int64_t loss) except -1 nogil:
        """Force a move from a square to the tour, and keep what comes of it if that will do."""
        cdef TwoFactor* factor = &self.factor
        cdef Tally before = self.tally
        cdef uint32_t moves = 0
        cdef int k
        for k in range(8):
            if spare_moves(factor, square) >> k & 1 and factor.used[square + factor.step[k]]:
                moves |= 1 << k
        if not moves:
            return False
        self.spent += A_CHANGE
        if self.force(square, any_of(&factor.random, moves), loss):
            self.spent += min(self.size, FOLLOWED) // 4
            if flips_lie_together(factor, FOLLOWED):
                return True
            if self.cells <= SMALL:
                if self.is_one_subtour():
                    return True
            elif self.tally.visited > before.visited and not flips_leave_short_loop(factor, SHORT):
                self.split = True
                return True
        self.take_back(before)
        return False

    cdef int keep_if_best(self) except -1 nogil:
        if self.split:
            self.merge()
            self.keep_largest()
            self.split = False
            if self.lacks_start():
                self.take_in_start()
        if self.tally.visited > self.best:
            self.best = self.tally.visited
            memcpy(&self.best_used[0], self.factor.used, self.cells)
        return 0

    cdef int improve(self, int64_t bound, int64_t effort, int scarce, int64_t far) except -1 nogil:
        """Try each skipped square. Those of the other colour are seldom worth a long search."""
        cdef int64_t i, square
        for i in range(self.list_squares(UNUSED)):
            spend(&self.factor.meter, 8)
            square = self.chosen[i]
            self.factor.reach = far if self.dark[square] == scarce else NEAR
            if (self.factor.room[square] == UNUSED and self.tally.visited < bound
                    and self.spent < effort):
                self.change(square, 0)
        self.keep_if_best()
        return 0

    cdef int shake(self, int64_t stale) except -1 nogil:
        """Change the tour at random places, at some loss."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t square, loss = 2 if stale % 4 else 4 + random_below(&factor.random, MOST_LOSS)
        factor.reach = NEAR
        for _ in range(TRIES):
            square = (<uint64_t>random_below(&factor.random, 1 << 24) * self.cells) >> 24
            if factor.links[square]:
                self.change(square, max(self.tally.visited - self.best + loss, 0))
                self.keep_if_best()
        return 0
