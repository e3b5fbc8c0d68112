"""Warnsdorff's rule (1823): move to the square with the fewest exits.

Ties go to the square farthest from a pivot (Roth's rule): the centre, or the square where the
walk must end. Any tie left goes to the first move.

Layout: a padded byte array holds each square's exits, plus TAKEN where it is visited or
blocked. The recursion's stack is `trail`: a byte a step, the move that was made. The grid of move
numbers is written as the walk goes, and mended afterwards where the walk changed its mind.

Invariant: a square's exits are its unvisited neighbours. The walk's `target`, if it has one,
is TAKEN from the outset, but stays an exit of its neighbours.

There are two ways out of a dead end. `repair` uses Posa's rotations (1976), which are quick
and prove nothing. `backtrack` tries everything, and so can prove that there is no tour.

Cost: constant time a step; a rotation costs the length of the stretch that it reverses.
"""

cimport cython
from common.arrays cimport address_of
from common.bits cimport prefetch, random_below, scramble
from common.stopping cimport Meter, blank, new_meter, set_bytes, spend
from libc.stdint cimport (INT64_MAX, INT64_MIN, int32_t, int64_t, uint32_t, uint64_t, uint8_t,
                          uintptr_t)
from libc.string cimport memcpy

from numpy import empty, int32, uint8, zeros

cdef enum:
    TAKEN = 96  # stays above MOST_EXITS however many neighbours are visited
    MOST_EXITS = 16
    EXITS_SHIFT = 55  # a move's rank is its square's exits, then its tie-break, then its index
    STIRS = 48  # rotations that a random tour gets for variety
    KNIGHT_SHIFT = 23  # the same for the knight, whose ranks fit in 32 bits
    KNIGHT_SIDE = 1 << 16  # on boards with sides up to this
    CHUNK = 4096
    AIMLESS = 16  # rotations at a dead end before they aim for the nearest unvisited square
    ROTATIONS = 256  # at one dead end, and 8 more for each row and column
    TOO_SMALL_TO_STIR = 16  # squares

cdef enum:  # how backtracking ends
    EXHAUSTED
    FOUND
    UNDECIDED


cdef struct Moves:
    # Moves k and 7 - k are opposite. A piece with fewer than 8 has (0, 0) for the rest.
    int64_t step[8]
    int64_t grid_step[8]  # the same without the margin
    int64_t dr[8]
    int64_t dc[8]


cdef inline int64_t rank(int64_t exits, int64_t outward, int k) noexcept nogil:
    return (exits << EXITS_SHIFT) - 8 * outward + k


cdef inline int64_t exits_of(int64_t move_rank) noexcept nogil:
    return (move_rank + (<int64_t>1 << (EXITS_SHIFT - 1))) >> EXITS_SHIFT


cdef inline void jitter(uint64_t noise, int64_t square, int64_t* y, int64_t* x) noexcept nogil:
    """Bend the direction from the pivot, always in the same way for one square."""
    cdef uint64_t word = scramble(noise + square)
    cdef int64_t reach = max(y[0], -y[0]) + max(x[0], -x[0]) + 32
    y[0] += (<int64_t>(word & 255) - 128) * reach // 256
    x[0] += (<int64_t>(word >> 8 & 255) - 128) * reach // 256


cdef inline int32_t better(uint8_t ahead, uint8_t behind, int32_t inward, int k) noexcept nogil:
    """The lower rank of the knight's moves k and 7 - k, from their squares' exits."""
    return min((<int32_t>ahead << KNIGHT_SHIFT) + inward + k,
               (<int32_t>behind << KNIGHT_SHIFT) - inward + 7 - k)


cdef inline void take_exits(uint8_t* middle, int gap) noexcept nogil:
    middle[-gap] -= 1
    middle[gap] -= 1


cdef void count_exits(const uint8_t* free, uint8_t* cells, int64_t count, const int64_t* step,
                      uint8_t idle_moves) noexcept nogil:
    """The compiler does many squares at a time, since no store to `found` can change a load."""
    cdef uint8_t found[CHUNK]
    cdef uint8_t exits
    cdef int64_t i
    cdef int k
    for i in range(count):
        exits = -idle_moves if free[i] else TAKEN  # a square is no exit of its own
        for k in range(8):
            exits += free[i + step[k]]
        found[i] = exits
    memcpy(cells, found, count)


@cython.final
cdef class Walker:
    """One walk at a time over a board. It takes squares as (row, col), and pads the board itself,
    since on a small one doing that in NumPy takes longer than the walk.
    """

    cdef object memory  # holds the next three
    cdef uint8_t* free  # 1 where free
    cdef uint8_t* cells  # exits, plus TAKEN
    cdef uint8_t* trail  # the moves made so far
    cdef object grid
    cdef int32_t* numbers  # its cells
    cdef int64_t numbered  # moves, from the start, whose squares have the right numbers
    cdef bint is_knight
    cdef Moves moves
    cdef int64_t idle_moves  # how many of them are (0, 0)
    cdef int64_t stride, origin, rows, cols
    cdef int64_t size  # free squares
    cdef int64_t start
    cdef int64_t target  # the walk must stop one move from it; -1 for anywhere
    cdef int64_t head
    cdef int64_t depth  # moves made
    cdef int64_t last_depth  # moves to make
    cdef int64_t pivot_y, pivot_x  # doubled, so that a centre between squares is whole
    cdef int64_t tie_weight  # 1, or 0 to do without the pivot
    cdef uint64_t noise  # bends the tie-break; 0 for not at all
    cdef uint64_t random  # for the rotations
    cdef Meter meter

    def __init__(self, shape, mask, moves, int64_t size):
        # `mask` is true where blocked, or None. `moves` has 8 entries.
        self.rows, self.cols = shape
        self.size, self.meter, self.tie_weight = size, new_meter(), 1
        cdef Moves* table = &self.moves
        cdef int64_t beside = 0
        cdef int k
        for k in range(8):
            table.dr[k], table.dc[k] = moves[k]
            beside = max(beside, table.dc[k])
        self.stride = self.cols + beside
        self.origin = table.dr[7] * self.stride + beside
        for k in range(8):
            table.step[k] = table.dr[k] * self.stride + table.dc[k]
            table.grid_step[k] = table.dr[k] * self.cols + table.dc[k]
            self.idle_moves += table.step[k] == 0
            if max(table.dr[k] * self.rows, table.dc[k] * self.cols) >= 1LL << 46:
                self.tie_weight = 0  # the tie-break would not fit in a rank
        self.is_knight = (table.dr[7] == 2 and table.dc[7] == 1 and not self.idle_moves
                          and max(self.rows, self.cols) <= KNIGHT_SIDE)
        cdef int64_t padded = 2 * self.origin + self.rows * self.stride
        self.memory = zeros(2 * padded + size, uint8)
        self.free = <uint8_t*>address_of(self.memory)
        self.cells, self.trail = self.free + padded, self.free + 2 * padded
        self.grid = empty(shape, int32)
        self.numbers = <int32_t*>address_of(self.grid)
        cdef const uint8_t* blocked = NULL
        if mask is not None:
            blocked = <uint8_t*>address_of(mask)
        with nogil:
            self.mark_free(blocked)

    def repair(self, start, target, uint64_t noise, bint stir):
        """Walk greedily, and rotate at dead ends. True if that gave a tour.

        `target` is the last square, or `start` for a closed tour, or None. `noise` other than 0
        varies the tie-break, and `stir` varies the finished tour as well.
        """
        cdef bint found
        self.start, self.target = self.place(start), self.place(target)
        with nogil:
            self.begin(noise)
            found = self.walk_and_rotate(STIRS if stir else 0)
        return found

    def walk(self, start, bint closed):
        """`repair` and `finish` in one call, which on a small board is much of the time."""
        self.start = self.place(start)
        self.target = self.start if closed else -1
        cdef bint found
        with nogil:
            self.begin(0)
            found = self.walk_and_rotate(0)
        return self.finish() if found else None

    def backtrack(self, start, target, uint64_t noise, int64_t budget):
        """True for a tour, False for a proof of none, None after `budget` steps back."""
        cdef int outcome
        self.start, self.target = self.place(start), self.place(target)
        with nogil:
            self.begin(noise)
            outcome = self.depth_first(budget)
        return None if outcome == UNDECIDED else outcome == FOUND

    cpdef finish(self):
        """The move numbers of the tour just found."""
        cdef int32_t* numbers = self.numbers
        cdef int64_t i, at = self.unpadded(self.head)
        assert self.finished()
        with nogil:
            if self.depth < self.size - 1:
                numbers[self.unpadded(self.target)] = self.size - 1
            for i in range(self.depth, self.numbered, -1):
                spend(&self.meter, 1)
                numbers[at] = i
                at -= self.moves.grid_step[self.trail[i - 1]]
            numbers[self.unpadded(self.start)] = 0
        return self.grid

    cdef int64_t place(self, square) except -2:
        if square is None:
            return -1
        cdef int64_t row, col
        row, col = square
        return self.origin + row * self.stride + col

    cdef int mark_free(self, const uint8_t* blocked) except -1 nogil:
        cdef int64_t row, col
        cdef uint8_t* free
        # A walk down a huge grid would touch gigabytes of new memory between two polls.
        if self.size < self.rows * self.cols or self.size > 1 << 25:
            blank(self.numbers, self.rows * self.cols, &self.meter)
        for row in range(self.rows):
            free = self.free + self.origin + row * self.stride
            spend(&self.meter, 1)
            if self.size == self.rows * self.cols:
                set_bytes(free, 1, self.cols, &self.meter)
                continue
            for col in range(self.cols):
                spend(&self.meter, 1)
                free[col] = not blocked[row * self.cols + col]
        return 0

    cdef inline int64_t row_of(self, int64_t square) noexcept nogil:
        return (square - self.origin) // self.stride

    cdef inline int64_t col_of(self, int64_t square) noexcept nogil:
        return (square - self.origin) % self.stride

    cdef inline int64_t unpadded(self, int64_t square) noexcept nogil:
        return self.row_of(square) * self.cols + self.col_of(square)

    cdef inline void change_exits(self, int64_t square, int change) noexcept nogil:
        cdef int k
        for k in range(8):
            self.cells[square + self.moves.step[k]] += change

    cdef inline bint touches_target(self, int64_t square) noexcept nogil:
        cdef int k
        for k in range(8):
            if self.moves.step[k] and square + self.moves.step[k] == self.target:
                return True
        return False

    cdef inline bint finished(self) noexcept nogil:
        return self.depth == self.last_depth and (self.target < 0 or self.touches_target(self.head))

    cdef int begin(self, uint64_t noise) except -1 nogil:
        """Clear the board, and stand on the start without yet updating its neighbours."""
        cdef int64_t first = self.origin, stop = self.origin + self.rows * self.stride
        cdef int64_t start = self.start, target = self.target
        set_bytes(self.cells, TAKEN, first, &self.meter)
        set_bytes(self.cells + stop, TAKEN, first, &self.meter)
        while first < stop:
            spend(&self.meter, CHUNK // 4)
            count_exits(self.free + first, self.cells + first, min(CHUNK, stop - first),
                        self.moves.step, self.idle_moves)
            first += CHUNK
        self.head, self.numbered = start, 0
        self.noise = self.random = noise
        self.depth = 0
        self.last_depth = self.size - 1
        self.pivot_y, self.pivot_x = self.rows - 1, self.cols - 1
        if target >= 0:
            self.pivot_y, self.pivot_x = 2 * self.row_of(target), 2 * self.col_of(target)
        if target == start:
            self.change_exits(start, 1)
        elif target >= 0:
            self.cells[target] += TAKEN
            self.last_depth -= 1
        return 0

    cdef bint stride_as_knight(self) noexcept nogil:
        """A chunk of `descend` for the knight with no noise, which numbers the squares as it goes.
        False at a dead end.
        """
        cdef Moves moves = self.moves
        cdef uint8_t* head = self.cells + self.head
        cdef uint8_t* trail = self.trail
        cdef int32_t* number = self.numbers + self.unpadded(self.head)
        cdef int64_t one = self.stride, two = 2 * one, depth = self.depth, stop = depth + CHUNK
        cdef uintptr_t eight_rows = 8 * sizeof(int32_t) * self.cols
        cdef int32_t best, y = 8 * (2 * self.row_of(self.head) - self.pivot_y)
        cdef int32_t x = 8 * (2 * self.col_of(self.head) - self.pivot_x)
        cdef uint32_t k
        while depth != stop:
            best = min(min(better(head[-two - 1], head[two + 1], 2 * y + x, 0),
                           better(head[-two + 1], head[two - 1], 2 * y - x, 1)),
                       min(better(head[-one - 2], head[one + 2], y + 2 * x, 2),
                           better(head[-one + 2], head[one - 2], y - 2 * x, 3)))
            head[0] += TAKEN
            take_exits(head - two, 1)
            take_exits(head - one, 2)
            take_exits(head + one, 2)
            take_exits(head + two, 1)
            if best > MOST_EXITS << KNIGHT_SHIFT:
                break
            k = best & 7
            trail[depth] = k
            depth += 1
            head += moves.step[k]
            y += 16 * moves.dr[k]
            x += 16 * moves.dc[k]
            number += moves.grid_step[k]
            prefetch(<uintptr_t>number - eight_rows)
            prefetch(<uintptr_t>number + eight_rows)
            number[0] = depth
        if self.numbered == self.depth:
            self.numbered = depth
        self.head, self.depth = head - self.cells, depth
        return depth == stop

    cdef int descend(self) except -1 nogil:
        """Take the head square, and go on greedily to a dead end."""
        if self.is_knight and not self.noise:
            while self.stride_as_knight():
                spend(&self.meter, CHUNK)
            return 0
        cdef uint8_t* cells = self.cells
        cdef uint8_t* trail = self.trail
        cdef Moves moves = self.moves
        cdef Meter meter = self.meter
        cdef uint64_t noise = self.noise
        cdef int64_t head = self.head, depth = self.depth, weight = self.tie_weight
        cdef int64_t y = weight * (2 * self.row_of(head) - self.pivot_y)
        cdef int64_t x = weight * (2 * self.col_of(head) - self.pivot_x)
        cdef int64_t best, outward, bent_y, bent_x
        cdef uint8_t ahead, behind
        cdef int k
        while True:
            spend(&meter, 1)
            cells[head] += TAKEN
            bent_y, bent_x = y, x
            if noise and weight:
                jitter(noise, head, &bent_y, &bent_x)
            best = INT64_MAX
            for k in range(4):
                # All moves are equally long, so this orders them by distance from the pivot.
                outward = bent_y * moves.dr[k] + bent_x * moves.dc[k]
                ahead = cells[head + moves.step[k]] - 1
                cells[head + moves.step[k]] = ahead
                behind = cells[head - moves.step[k]] - 1
                cells[head - moves.step[k]] = behind
                best = min(best, min(rank(ahead, outward, k), rank(behind, -outward, 7 - k)))
            if exits_of(best) > MOST_EXITS:
                break
            k = best & 7
            trail[depth] = k
            depth += 1
            head += moves.step[k]
            y += 2 * weight * moves.dr[k]
            x += 2 * weight * moves.dc[k]
        self.head, self.depth, self.meter = head, depth, meter
        return 0

    cdef int walk_and_rotate(self, int64_t stirs) except -1 nogil:
        cdef int64_t goal, rotations
        while True:
            self.descend()
            rotations = 0
            goal = self.target if self.depth == self.last_depth else -1
            while not self.has_exit(self.head):
                if self.finished() and (rotations >= stirs or self.size < TOO_SMALL_TO_STIR):
                    return True
                if rotations == AIMLESS and self.depth < self.last_depth:
                    goal = self.nearest_unvisited()
                rotations += 1
                if rotations > ROTATIONS + 8 * (self.rows + self.cols) or not self.rotate(goal):
                    return self.finished()
            self.change_exits(self.head, 1)  # `descend` takes the head square again
            self.cells[self.head] -= TAKEN

    cdef inline bint has_exit(self, int64_t square) noexcept nogil:
        cdef int k
        for k in range(8):
            if self.cells[square + self.moves.step[k]] <= MOST_EXITS:
                return True
        return False

    cdef inline int64_t squared_gap(self, int64_t one, int64_t other) noexcept nogil:
        cdef int64_t y = self.row_of(one) - self.row_of(other)
        cdef int64_t x = self.col_of(one) - self.col_of(other)
        return y * y + x * x

    cdef int64_t nearest_unvisited(self) except -2 nogil:
        """Rotations keep the head's colour, so only a square of the other colour will do."""
        cdef int64_t square, squared, best = -1, least = INT64_MAX
        cdef int64_t colour_change = (self.moves.dr[0] + self.moves.dc[0]) & 1
        for square in range(self.origin, self.origin + self.rows * self.stride):
            spend(&self.meter, 1)
            if self.cells[square] <= MOST_EXITS:
                squared = self.squared_gap(square, self.head)
                if squared < least and (squared & 1) >= colour_change:
                    best, least = square, squared
        return best

    cdef bint rotate(self, int64_t goal) except -1 nogil:
        """Join the head to an earlier square, and reverse what follows that square.

        Prefers a new head that has an exit, then one near `goal`. False if there is no choice.
        """
        cdef int64_t square, after, at, score, choices = 0, reach = 0
        cdef int64_t best_at = -1, best_head = 0, least = INT64_MAX
        cdef int k, best_move = 0
        cdef bint steer = goal >= 0 and random_below(&self.random, 3) > 0
        if self.depth < 2:
            return False
        for k in range(8):
            square = self.head + self.moves.step[k]
            reach = max(reach, self.moves.step[k])
            if square != self.head and (square != self.target or square == self.start):
                choices += self.free[square]
        choices -= 1  # the square that the head came from
        if choices and not steer:
            choices = 1 + random_below(&self.random, choices)  # take the last one looked at

        at = self.depth - 1
        square = self.head - self.moves.step[self.trail[at]]
        while choices and least >= 0:
            spend(&self.meter, 1)
            at -= 1
            after = square
            square -= self.moves.step[self.trail[at]]
            if <uint64_t>(self.head - square + reach) > <uint64_t>(2 * reach):
                continue
            for k in range(8):
                if square + self.moves.step[k] != self.head:
                    continue
                choices -= 1
                score = self.squared_gap(after, goal) if steer else choices
                if self.has_exit(after) or (goal == self.target and self.touches_target(after)):
                    score = -1
                if score < least:
                    least, best_at, best_move, best_head = score, at, k, after
                break
        if best_at < 0:
            return False
        self.trail[best_at] = best_move
        self.numbered = min(self.numbered, best_at)
        self.reverse(best_at + 1, self.depth - 1)
        self.head = best_head
        return True

    cdef int reverse(self, int64_t low, int64_t high) except -1 nogil:
        while low <= high:
            spend(&self.meter, 1)
            self.trail[low], self.trail[high] = 7 - self.trail[high], 7 - self.trail[low]
            low += 1
            high -= 1
        return 0

    cdef int next_move(self, int tried) noexcept nogil:
        """The move from the head that ranks next after `tried` (-1: the first), or -1."""
        cdef int64_t y = self.tie_weight * (2 * self.row_of(self.head) - self.pivot_y)
        cdef int64_t x = self.tie_weight * (2 * self.col_of(self.head) - self.pivot_x)
        cdef int64_t ranks[8]
        cdef int64_t floor, best = INT64_MAX
        cdef uint8_t exits
        cdef int k
        if self.target >= 0 and not self.has_exit(self.target):
            return -1
        if self.noise and self.tie_weight:
            jitter(self.noise, self.head, &y, &x)
        for k in range(8):
            exits = self.cells[self.head + self.moves.step[k]]
            if exits == 0 and self.depth + 1 < self.last_depth:
                return -1  # it has no exits and is not last, so it will never be visited
            ranks[k] = rank(exits, y * self.moves.dr[k] + x * self.moves.dc[k], k)
        floor = ranks[tried] if tried >= 0 else INT64_MIN
        for k in range(8):
            if floor < ranks[k] < best:
                best = ranks[k]
        return -1 if best == INT64_MAX or exits_of(best) > MOST_EXITS else best & 7

    cdef int depth_first(self, int64_t budget) except -1 nogil:
        cdef int k, tried = -1
        self.cells[self.head] += TAKEN
        self.change_exits(self.head, -1)
        while not self.finished():
            spend(&self.meter, 4)
            k = self.next_move(tried)
            if k >= 0:
                self.trail[self.depth] = k
                self.depth += 1
                self.head += self.moves.step[k]
                self.cells[self.head] += TAKEN
                self.change_exits(self.head, -1)
                tried = -1
                continue
            if self.depth == 0:
                return EXHAUSTED
            if budget == 0:
                return UNDECIDED
            budget -= 1
            self.change_exits(self.head, 1)
            self.cells[self.head] -= TAKEN
            self.depth -= 1
            tried = self.trail[self.depth]
            self.head -= self.moves.step[tried]
        return FOUND
