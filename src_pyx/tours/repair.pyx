"""The knight's tour of a large board with holes, by repairing the empty board's.

1. Lay the constructed tour's moves, which repeat every 6 squares, and drop those that touch a hole.
   For a random tour, stir them: exchange the sides of rhombi, each with a chance of a half.
2. Halve the board down to small boxes. Going back up, pair each dark square that lacks a move with
   the nearest light one that does, and steer the lack from one to the other.
3. Merge the loops. Kick those that will not merge, and if a kick may have split one, repeat.
   Where few moves have changed, the loops are found and numbered by stretches.pxd.

It proves nothing: after a fixed amount of work it gives up, and loops.pyx takes over.

Layout: a 2-factor (see two_factor.pxd) on a padded board. The array for the move numbers serves
first as the queue of the searches, and as the squares' labels.

Cost: about linear, and 14 bytes a square with the numbers.
"""

cimport cython
from common.arrays cimport address_of
from common.bits cimport any_of, lowest_bit, opposite, prefetch, random_below, random_word, several
from common.stopping cimport new_meter, spend
from libc.stdint cimport INT64_MAX, int32_t, int64_t, int8_t, uint32_t, uint64_t, uint8_t, uintptr_t
from libc.string cimport memcmp, memcpy
from tours.stretches cimport (Knot, Shift, Stretches, follow_knots, index_knots, knot_at_or_before,
                              number_of, renumber)
from tours.subtours cimport (Subtour, Subtours, find_ends, flips_leave_short_loop,
                             flips_lie_together, label_knots, label_subtours, merge_subtours,
                             note_merged, number_subtour, seek_outlet, stands_apart)
from tours.two_factor cimport (TwoFactor, drop_any, flip, join, kick, loose_moves, mend,
                               require_moves, undo)

import numpy as np

cdef enum:
    PERIOD = 6
    BOX = 24  # the longest side of the smallest boxes
    CHUNK = 1024  # squares of a row that are handled at a time
    PATIENCE = 64  # steps that may bring a lack no nearer to its partner; veering costs far more
    CLOSE = 64  # a squared distance within which each step looks round for the partner
    MOST_CANDIDATES = 256  # for a partner; of more, an even sample is looked at
    MOST_KICKS = 96  # at one subtour in one round
    MOST_ROUNDS = 24  # of labelling the whole board
    SHORT = 48  # squares in a loop that may well not merge
    JOURNAL = 4096
    SQUARES_A_KNOT = 16  # with fewer, walking along the loops is as quick
    DARK = 1


cdef struct Spot:
    int32_t row, col


cdef struct Move:
    int32_t step
    uint8_t bit, opposite_bit
    int8_t dr, dc


cdef inline int64_t squared_gap(Spot one, Spot other) noexcept nogil:
    cdef int64_t y = one.row - other.row, x = one.col - other.col
    return y * y + x * x


cdef inline int octant(int64_t y, int64_t x) noexcept nogil:
    """The knight's move that heads most nearly y rows down and x columns right."""
    cdef int steep = max(y, -y) > max(x, -x)
    return 4 * (y > 0) + 2 * (steep == (y > 0)) + (x > 0)


cdef inline uint32_t having_room(const uint8_t* room, int64_t stride) noexcept nogil:
    """A bit for each of the knight's moves that leads from a square to one with room."""
    cdef uint32_t halves = (  # room is 0, 1 or 2, so each takes two bits at first
        room[-2 * stride - 1] | room[-stride - 2] << 2 | room[stride - 2] << 4
        | room[2 * stride - 1] << 6 | room[-2 * stride + 1] << 8 | room[-stride + 2] << 10
        | room[stride + 2] << 12 | room[2 * stride + 1] << 14
    )
    halves = (halves | halves >> 1) & 0x5555
    return (halves | halves >> 7) & 255


cdef inline int64_t in_pattern(int64_t at, int64_t side, int64_t small) noexcept nogil:
    """A row or column's place in the pattern, whose last period but one stands for many."""
    cdef int64_t repeated = small - 2 * PERIOD
    if at >= side - PERIOD or side == small:
        return at - (side - small)
    return at if at < repeated else repeated + <uint32_t>(at - repeated) % PERIOD


cdef inline void toggle(uint8_t* used, const uint8_t* chosen, uint8_t moves,
                        int count) noexcept nogil:
    cdef int i
    for i in range(count):
        used[i] ^= chosen[i] & moves


cdef void stir_rhombi(uint8_t* used, const uint8_t* coins, uint8_t coin, int count, int p, int q,
                      const int64_t* step) noexcept nogil:
    """Along a row, exchange the sides of the rhombi that moves p and q span, where coins say so."""
    cdef uint8_t chosen[CHUNK]
    cdef uint8_t on_p = 1 << p, on_q = 1 << q, back_p = opposite(p), back_q = opposite(q)
    cdef const uint8_t* far = used + step[p] + step[q]
    cdef uint8_t sides
    cdef int i
    for i in range(count):
        sides = (used[i] & (on_p | on_q)) | (far[i] & (back_p | back_q))
        chosen[i] = -(((sides == <uint8_t>(on_p | back_p)) | (sides == <uint8_t>(on_q | back_q)))
                      & ((coins[i] & coin) != 0))
    toggle(used, chosen, on_p | on_q, count)
    toggle(used + step[p], chosen, back_p | on_q, count)
    toggle(used + step[q], chosen, on_p | back_q, count)
    toggle(used + step[p] + step[q], chosen, back_p | back_q, count)


cdef int64_t clip(uint8_t* used, uint8_t* room, const uint8_t* links, const uint8_t* free,
                  int count) noexcept nogil:
    """Drop the moves that are no links, and return how many ends of moves are left."""
    cdef uint8_t moves, ends
    cdef uint32_t total = 0
    cdef int i
    for i in range(count):
        used[i] = moves = used[i] & links[i]
        ends = (moves != 0) + (<uint8_t>(moves & (moves - 1)) != 0)
        room[i] = 2 * free[i] - ends
        total += ends
    return total


cdef bint any_differs(const uint8_t* used, const uint8_t* laid, const uint8_t* free,
                      int64_t count) noexcept nogil:
    cdef uint8_t found = 0
    cdef int64_t i
    for i in range(count):
        found |= (used[i] ^ laid[i]) & -free[i]
    return found != 0


cdef int64_t list_differing(const uint8_t* used, const uint8_t* laid, const uint8_t* free,
                            int64_t col, int64_t stop, int64_t row_place, int64_t* places,
                            int64_t listed) noexcept nogil:
    """Add those of a row's columns to a list of places, and return its new length."""
    cdef int64_t i
    while col < stop:
        if col + 8 > stop or memcmp(used + col, laid + col, 8):
            for i in range(col, min(col + 8, stop)):
                places[listed] = row_place + i
                listed += free[i] & (used[i] != laid[i])
        col += 8
    return listed


@cython.final
cdef class Repair:
    cdef TwoFactor factor
    cdef Subtours subtours
    cdef Stretches stretches
    cdef list arrays  # what those three point into
    cdef const uint8_t[:, ::1] pattern
    cdef uint8_t[:, ::1] laid  # its rows, as wide as the board
    cdef int64_t[::1] knots  # their squares, in any order
    cdef int64_t listed  # of those
    cdef bint is_listed  # whether no move has changed since
    cdef int64_t sure_knots[3]  # that are knots whatever their moves, if they are free; or -1
    cdef const uint8_t[::1] free
    cdef int64_t rows, cols, stride, origin
    cdef int dr[8]
    cdef int dc[8]
    cdef Move best[8][256]  # for a heading, the move in a byte that follows it best
    cdef Spot* lacking[2]  # for each colour, a stack of squares that lack a move
    cdef int64_t height[2]
    cdef int64_t journal[JOURNAL]
    cdef int64_t most_lacking
    cdef int64_t effort  # steps of steering and searching that are left
    cdef bint closed
    cdef bint sure  # that no kick of this round has split a subtour
    cdef int64_t free_ends  # that are left for squares that can get no more moves
    cdef readonly object numbers  # padded; the tour's once `finish` has returned True

    def __init__(self, const uint8_t[::1] free, const uint8_t[::1] links, moves, shape,
                 int64_t stride, int64_t origin, int64_t size, uint64_t seed):
        cdef int64_t cells = free.shape[0]
        self.free, self.stride, self.origin = free, stride, origin
        self.rows, self.cols = shape
        self.most_lacking, self.subtours.most = 1024 + cells // 16, 1024 + size // 16
        self.effort = 16 * cells + (1 << 18)
        cdef uint8_t[:, ::1] layers = np.zeros((3, cells), np.uint8)
        cdef int64_t[::1] words = np.empty(cells // 2 + 1, np.int64)
        cdef int64_t[:, ::1] stacks = np.empty((2, self.most_lacking), np.int64)
        cdef int64_t[:, ::1] table = np.empty((self.subtours.most, 2), np.int64)
        cdef int32_t[::1] parent = np.empty(self.subtours.most, np.int32)
        self.arrays = [links, layers, stacks, table, parent]
        self.numbers = words.base.view(np.int32)[:cells]
        cdef TwoFactor* factor = &self.factor
        factor.links, factor.used, factor.room = &links[0], &layers[0, 0], &layers[1, 0]
        factor.came_by, factor.queue, factor.queue_size = &layers[2, 0], &words[0], words.shape[0]
        factor.needed, factor.random, factor.meter = size, seed, new_meter()
        self.lacking[0], self.lacking[1] = <Spot*>&stacks[0, 0], <Spot*>&stacks[1, 0]
        self.subtours.label, self.subtours.cells = <int32_t*>&words[0], cells
        self.subtours.subtour, self.subtours.parent = <Subtour*>&table[0, 0], &parent[0]
        cdef int k
        for k in range(8):
            self.dr[k], self.dc[k] = moves[k]
            factor.step[k] = self.dr[k] * stride + self.dc[k]
        self.rank_moves()

    def begin(self, const uint8_t[:, ::1] pattern, ends, const int64_t[::1] required, bint closed,
              int sweeps):
        """Whether steps 1 and 2 succeed. `pattern` has a small tour's moves, a byte a square."""
        self.pattern = pattern
        cdef TwoFactor* factor = &self.factor
        cdef int64_t end
        cdef bint found
        with nogil:
            self.lay(pattern)
            if sweeps:
                self.stir(sweeps)
                self.keep_to_links()  # stirring may have taken up a move that is forbidden
        for end in ends:
            if factor.room[end] == 0:
                drop_any(factor, end)
            factor.room[end] -= 1
        factor.needed -= not closed
        self.closed = closed
        self.free_ends = 0 if closed else 2 - len(ends)
        with nogil:
            require_moves(factor, required)
            found = self.match()
        return found

    def finish(self, int64_t start):
        """Whether step 3 gives a tour. It is numbered from `start`, unless that is -1."""
        cdef bint found
        with nogil:
            found = self.merge()
            if found:
                number_subtour(&self.factor, self.subtours.label, self.subtours.cells, start)
        return found

    def has_few_knots(self):
        """Whether `finish_by_stretches` is the quicker."""
        cdef bint are_few
        cdef int64_t row, col
        self.knots = np.empty(self.factor.needed // SQUARES_A_KNOT + CHUNK, np.int64)
        self.laid = np.empty((self.pattern.shape[0], self.cols), np.uint8)
        with nogil:
            for row in range(self.pattern.shape[0]):
                for col in range(self.cols):
                    spend(&self.factor.meter, 1)
                    self.laid[row, col] = self.pattern[
                        row, in_pattern(col, self.cols, self.pattern.shape[1])
                    ]
            are_few = self.list_knots(self.knots.shape[0] // 2)
        self.is_listed = self.closed  # finding a path may change a move
        return are_few

    def finish_by_stretches(self, int64_t start, first, last):
        """As `finish`, but with no margin: `numbers` must begin with the construction's grid.

        `first` and `last` are the places of the construction's ends.
        """
        cdef Stretches* stretches = &self.stretches
        cdef int64_t most = self.knots.shape[0], words = self.rows * self.cols // 64 + 1
        cdef int64_t ends[2]
        cdef Shift* by_word = <Shift*>self.empty(words * sizeof(Shift))
        cdef bint found
        stretches[0] = Stretches(
            self.subtours.label, self.rows, self.cols, self.stride, self.origin,
            <uint64_t*>self.empty(8 * words), <int32_t*>self.empty(4 * words),
            <Knot*>self.empty(most * sizeof(Knot)), <Knot*>self.empty(most * sizeof(Knot)),
            <Shift*>self.empty(most * sizeof(Shift)), 0
        )
        self.subtours.stretches, self.sure_knots = stretches, [first, last, start]
        with nogil:
            found = self.merge() and self.find_knots(ends)
            if found:
                if start < 0:
                    start = ends[0] if ends[0] >= 0 else stretches.knot[0].square
                follow_knots(&self.factor, stretches,
                             knot_at_or_before(stretches, number_of(stretches, start)), 0)
                renumber(stretches, by_word, &self.free[0], &self.factor.meter)
                self.subtours.label[self.unpadded(start)] = 0
        return found

    cdef void* empty(self, int64_t size) except NULL:
        self.arrays.append(np.empty(size // 8 + 1, np.int64))
        return address_of(self.arrays[len(self.arrays) - 1])

    cdef inline int64_t unpadded(self, int64_t square) noexcept nogil:
        cdef int64_t row = (square - self.origin) // self.stride
        return square - self.origin - row * (self.stride - self.cols)

    cdef inline int64_t place(self, Spot spot) noexcept nogil:
        return self.origin + spot.row * self.stride + spot.col

    cdef void rank_moves(self) noexcept:
        cdef int heading, moves, k, dr, dc
        cdef Move* best
        for heading in range(8):
            best, dr, dc = self.best[heading], self.dr[heading], self.dc[heading]
            for k in range(8):
                best[1 << k] = Move(self.factor.step[k], 1 << k, opposite(k), self.dr[k],
                                    self.dc[k])
                for moves in range(1, 1 << k):
                    if (best[moves].dr - self.dr[k]) * dr + (best[moves].dc - self.dc[k]) * dc < 0:
                        best[moves | 1 << k] = best[1 << k]
                    else:
                        best[moves | 1 << k] = best[moves]

    # Step 1.

    cdef int lay(self, const uint8_t[:, ::1] pattern) except -1 nogil:
        cdef TwoFactor* factor = &self.factor
        cdef int64_t row, col, at, source
        for row in range(self.rows):
            at = self.origin + row * self.stride
            source = in_pattern(row, self.rows, pattern.shape[0])
            if self.cols < 1 << 24 and pattern.shape[0] <= row < self.rows - PERIOD:
                spend(&factor.meter, self.cols // 4)
                memcpy(factor.used + at, factor.used + at - PERIOD * self.stride, self.cols)
                continue
            for col in range(self.cols):
                spend(&factor.meter, 1)
                factor.used[at + col] = pattern[source,
                                                in_pattern(col, self.cols, pattern.shape[1])]
        return self.keep_to_links()

    cdef int keep_to_links(self) except -1 nogil:
        cdef TwoFactor* factor = &self.factor
        cdef int64_t at, chunk, ends = 0, cells = self.free.shape[0]
        for chunk in range((cells + CHUNK - 1) // CHUNK):
            at = chunk * CHUNK
            spend(&factor.meter, CHUNK // 4)
            ends += clip(factor.used + at, factor.room + at, factor.links + at, &self.free[at],
                         min(CHUNK, cells - at))
        factor.in_use = ends // 2
        return 0

    cdef int stir(self, int sweeps) except -1 nogil:
        """Two rhombi of one kind that begin in one row share no side, so a row goes at once."""
        cdef TwoFactor* factor = &self.factor
        cdef uint64_t coins[CHUNK >> 3]
        cdef int64_t row, col, chunk
        cdef int p, q, i, count, kind
        for _ in range(sweeps):
            for row in range(self.rows):
                for chunk in range((self.cols + CHUNK - 1) // CHUNK):
                    col = chunk * CHUNK
                    count, kind = min(CHUNK, self.cols - col), 0
                    spend(&factor.meter, count)
                    for i in range((count + 7) // 8):
                        coins[i] = random_word(&factor.random)
                    for q in range(5, 8):
                        for p in range(4, q):
                            if row + self.dr[p] + self.dr[q] < self.rows:
                                stir_rhombi(factor.used + self.place(Spot(row, col)),
                                            <uint8_t*>coins,
                                            3 << kind, count, p, q, factor.step)
                            kind += 1
        return 0

    # Step 2.

    cdef bint match(self) except -1 nogil:
        cdef TwoFactor* factor = &self.factor
        cdef int64_t square = self.origin
        if factor.in_use > factor.needed:  # an open tour needs one move fewer than the loops have
            while not loose_moves(factor, square):
                spend(&factor.meter, 1)
                square += 1
            drop_any(factor, square)
        return self.match_box(0, 0, self.rows, self.cols) and factor.in_use == factor.needed

    cdef bint match_box(self, int64_t top, int64_t left, int64_t rows,
                        int64_t cols) except -1 nogil:
        """Pair off a box's lacks, and leave the rest on the stacks. It recurses under 64 deep."""
        cdef int64_t half, lights = self.height[0], darks = self.height[DARK]
        cdef bint going
        if self.factor.in_use == self.factor.needed:
            return True
        if max(rows, cols) <= BOX:
            going = self.list_lacks(top, left, rows, cols)
        elif rows > cols:
            half = rows // 2
            going = (self.match_box(top, left, half, cols)
                     and self.match_box(top + half, left, rows - half, cols))
        else:
            half = cols // 2
            going = (self.match_box(top, left, rows, half)
                     and self.match_box(top, left + half, rows, cols - half))
        return going and self.pair_off(lights, darks)

    cdef bint list_lacks(self, int64_t top, int64_t left, int64_t rows,
                         int64_t cols) except -1 nogil:
        cdef int64_t row, col, colour
        cdef const uint8_t* room
        cdef uint64_t word, seen = 0
        spend(&self.factor.meter, BOX * BOX // 4)
        if max(self.height[0], self.height[DARK]) + BOX * BOX > self.most_lacking:
            return False
        room = self.factor.room + self.place(Spot(top, left))
        for row in range(rows):  # a quick look, which may run on past the box or into the margin
            prefetch(<uintptr_t>room + row * self.stride + 128)
            prefetch(<uintptr_t>room + (row + rows) * self.stride)
            for col in range((cols + 7) // 8):
                memcpy(&word, room + row * self.stride + 8 * col, 8)
                seen |= word
        for row in range(top, top + rows if seen else top):
            room = self.factor.room + self.place(Spot(row, 0))
            for col in range(left, left + cols):
                if room[col]:
                    colour = (row + col) & 1
                    self.lacking[colour][self.height[colour]] = Spot(row, col)
                    self.height[colour] += 1
        return True

    cdef inline void pop(self, int colour, int64_t at) noexcept nogil:
        self.height[colour] -= 1
        self.lacking[colour][at] = self.lacking[colour][self.height[colour]]

    cdef int64_t nearest_light(self, Spot dark, int64_t floor) noexcept nogil:
        cdef int64_t i = floor, best = floor, squared, least = INT64_MAX, stop = self.height[0]
        cdef int64_t skip = 1 + (stop - floor) // MOST_CANDIDATES
        while i < stop:
            squared = squared_gap(dark, self.lacking[0][i])
            best, least = i if squared < least else best, min(squared, least)
            i += skip
        return best

    cdef bint pair_off(self, int64_t lights, int64_t darks) except -1 nogil:
        """Until one stack is down to its floor. In any order but a random one, errors pile up."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t one, other
        while (self.height[0] > lights and self.height[DARK] > darks
               and factor.in_use < factor.needed):
            spend(&factor.meter, 32)
            one = darks + random_below(&factor.random, self.height[DARK] - darks)
            other = self.nearest_light(self.lacking[DARK][one], lights)
            if factor.room[self.place(self.lacking[DARK][one])]:
                if factor.room[self.place(self.lacking[0][other])]:
                    self.convey(one, other)
            if self.effort < 0 or self.free_ends < 0:
                return False
            if self.is_settled(DARK, one):
                self.pop(DARK, one)
            if self.is_settled(0, other):
                self.pop(0, other)
        return True

    cdef inline bint is_settled(self, int colour, int64_t at) noexcept nogil:
        cdef Spot spot = self.lacking[colour][at]
        return spot.row < 0 or self.factor.room[self.place(spot)] == 0

    cdef int convey(self, int64_t one, int64_t other) except -1 nogil:
        """Mend the lack at a dark square or at its partner, or find that one of them is stuck.

        Where steering stalls, search a little from each; then veer, farther each time.
        """
        cdef TwoFactor* factor = &self.factor
        cdef Spot at = self.lacking[DARK][one], goal = self.lacking[0][other]
        cdef int64_t veer = 4, sides = self.rows + self.cols, least = INT64_MAX
        while not self.steer(&at, goal, -1, INT64_MAX) and self.effort >= 0:
            if squared_gap(at, goal) < least - least // 8:
                least, veer = squared_gap(at, goal), max(veer // 4, 4)
            factor.reach = 16 + veer if veer < 4 * sides else factor.queue_size
            self.effort -= 2 * factor.reach
            if mend(factor, self.place(at), -1, -1):
                return 0
            if not factor.cut_short:
                self.free_ends -= 1
                return self.relist(one, at, True)
            if mend(factor, self.place(goal), -1, -1):
                return self.relist(one, at, False)
            if not factor.cut_short:
                self.free_ends -= 1
                self.lacking[0][other].row = -1
                return self.relist(one, at, False)
            if self.steer(&at, goal, random_below(&factor.random, 8), min(veer, sides)):
                return 0
            veer = min(veer + veer // 2, 4 * sides)
        return 0

    cdef int relist(self, int64_t one, Spot at, bint stuck) noexcept nogil:
        """Note that the lack from a listed dark square is now `at` another."""
        cdef Spot* listed = &self.lacking[DARK][one]
        if squared_gap(at, listed[0]) == 0:
            listed.row = -1 if stuck else listed.row
        elif not stuck:
            self.effort = -1 if self.height[DARK] == self.most_lacking else self.effort
            self.lacking[DARK][min(self.height[DARK], self.most_lacking - 1)] = at
            self.height[DARK] += 1
        return 0

    cdef bint steer(self, Spot* at, Spot goal, int heading, int64_t steps) except -1 nogil:
        """Move a lack toward `goal`, or on a `heading` that is not -1. True if it met another.

        A step takes up the spare move that points most nearly that way, and at its far square drops
        the used move that does. One step in 16 is at random.
        """
        cdef TwoFactor* factor = &self.factor
        cdef uint8_t* used = factor.used  # local copies, which no store to a byte can change
        cdef const uint8_t* links = factor.links
        cdef const uint8_t* room = factor.room
        cdef int64_t stride = self.stride, square = self.place(at[0]), light, least = INT64_MAX
        cdef int64_t y = goal.row - at.row, x = goal.col - at.col, taken = 0
        cdef uint64_t dice
        cdef uint32_t moves, roomy = 0, undoing = 0
        cdef const Move* up
        cdef const Move* down
        cdef int aim, next_aim = heading if heading >= 0 else octant(y, x), patience = PATIENCE
        factor.room[square] -= 1
        while taken < steps and patience:
            spend(&factor.meter, 8)
            taken += 1
            moves, aim = links[square] & ~used[square], next_aim
            if heading < 0:  # from afar, last step's heading will do, and need not be waited for
                patience = PATIENCE if y * y + x * x < least else patience - 1
                least, next_aim = min(y * y + x * x, least), octant(y, x)
            if y * y + x * x <= CLOSE:
                roomy, aim = moves & having_room(room + square, stride), next_aim
            if roomy or not moves:
                break
            dice = random_word(&factor.random)
            moves = (moves & ~undoing) or moves
            up = &self.best[aim if dice & 15 else dice >> 61][moves]
            light = square + up.step
            if not several(used[light]) and room[light]:
                roomy = up.bit
                break
            down = &self.best[aim][used[light] & links[light]]
            used[square] ^= up.bit
            used[light] ^= up.opposite_bit | down.bit
            square, undoing = light + down.step, down.opposite_bit
            used[square] ^= undoing
            y -= up.dr + down.dr
            x -= up.dc + down.dc
        factor.room[square] += 1
        at[0] = Spot(goal.row - y, goal.col - x)
        self.effort -= taken
        if roomy:
            flip(factor, square, lowest_bit(roomy))
        return roomy != 0

    # Step 3.

    cdef bint list_knots(self, int64_t most) except -1 nogil:
        """List the free squares whose moves are not as they were laid. False if there are more."""
        cdef int64_t row, col, stop, at
        cdef const uint8_t* laid
        self.listed = 0
        for row in range(self.rows):
            at, col = self.origin + row * self.stride, 0
            laid = &self.laid[in_pattern(row, self.rows, self.laid.shape[0]), 0]
            while col < self.cols:
                stop = min(col + 128, self.cols)
                prefetch(<uintptr_t>(self.factor.used + at + col) + 2048)
                prefetch(<uintptr_t>(self.factor.used + at + col) + 2112)
                spend(&self.factor.meter, 16)
                if any_differs(self.factor.used + at + col, laid + col, &self.free[at + col],
                               stop - col):
                    self.listed = list_differing(self.factor.used + at, laid, &self.free[at], col,
                                                 stop, at, &self.knots[0], self.listed)
                    if self.listed > most:
                        return False
                col = stop
        return True

    cdef bint find_knots(self, int64_t* ends) except -1 nogil:
        """Index the knots, and find any ends. False if there are too many."""
        cdef int64_t square
        ends[0] = ends[1] = -1
        if not (self.closed or self.find_path(ends)):
            return False
        if not (self.is_listed or self.list_knots(self.knots.shape[0] - 256)):
            return False
        self.is_listed = False
        for square in self.sure_knots[:3]:
            if square >= 0 and self.free[square]:
                self.knots[self.listed] = square
                self.listed += 1
        index_knots(&self.factor, &self.stretches, &self.knots[0], self.listed)
        return True

    cdef bint label(self) except -1 nogil:
        cdef int64_t ends[2]
        ends[0] = ends[1] = -1
        if self.subtours.stretches != NULL:
            return self.find_knots(ends) and label_knots(&self.factor, &self.subtours, ends[0])
        return ((self.closed or self.find_path(ends))
                and label_subtours(&self.factor, &self.subtours, ends))

    cdef bint merge(self) except -1 nogil:
        cdef TwoFactor* factor = &self.factor
        cdef Subtours* subtours = &self.subtours
        cdef int32_t subtour
        factor.queue, factor.queue_size = <int64_t*>self.lacking[0], 2 * self.most_lacking
        factor.journal, factor.journal_size = self.journal, JOURNAL
        for _ in range(MOST_ROUNDS):
            if not self.label():
                return False
            merge_subtours(factor, subtours)
            self.sure = True
            for subtour in range(subtours.count):
                spend(&factor.meter, 1)
                if stands_apart(subtours, subtour) and not self.kick_out(subtour):
                    return False
            if self.sure and subtours.apart == 1:
                return True
        return False

    cdef bint kick_out(self, int32_t subtour) except -1 nogil:
        """Try to merge a subtour with another. False if that looks hopeless.

        Best is a kick that is seen to split nothing off, and then one that leaves no short loop.
        """
        cdef TwoFactor* factor = &self.factor
        cdef int64_t outlet, budget = 256
        cdef int kicks
        factor.reach = 64
        for kicks in range(MOST_KICKS):
            outlet = seek_outlet(factor, &self.subtours, subtour, False)
            if outlet < 0 or self.effort < 0:
                return outlet < 0 and not self.sure
            self.effort -= self.subtours.subtour[subtour].size
            factor.flips = 0
            if not kick(factor, outlet >> 3, outlet & 7):
                self.effort -= factor.reach
                factor.reach = min(factor.reach + factor.cut_short * factor.reach // 4,
                                   factor.queue_size)
                continue
            if factor.flips > JOURNAL:
                self.sure = False
                return True
            if self.sure and kicks < MOST_KICKS // 2:
                budget += budget // (8 if self.subtours.apart > 8 else 5)
                if not flips_lie_together(factor, budget):
                    undo(factor)
                    continue
            elif kicks < MOST_KICKS - 8 and flips_leave_short_loop(factor, SHORT):
                undo(factor)
                continue
            else:
                self.sure = False
            note_merged(factor, &self.subtours)
            break
        return True

    cdef bint find_path(self, int64_t* ends) except -1 nogil:
        """Its ends. If it is a lone square, that is first joined to a neighbour."""
        cdef TwoFactor* factor = &self.factor
        cdef int64_t square = self.origin
        find_ends(factor, self.subtours.cells, ends)
        if ends[0] < 0:
            while not factor.room[square]:
                spend(&factor.meter, 1)
                square += 1
            if factor.links[square]:
                join(factor, square, any_of(&factor.random, factor.links[square]))
                find_ends(factor, self.subtours.cells, ends)
        return ends[0] >= 0
