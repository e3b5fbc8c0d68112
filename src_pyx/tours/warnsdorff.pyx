"""Warnsdorff's rule (1823): move to the square with the fewest exits.

Ties go to the square farthest from a pivot (Roth's rule): the centre, or the square where the
walk must end. Any tie left goes to the first move.

Layout: one padded array of 32-bit cells, which at the end becomes the grid. A cell's top five bits
are its exits, plus 16 if it is *taken*: visited or blocked. Its other bits are its move number if
it is visited, all ones if it is blocked, and otherwise its tie-break, if that fits. So the least of
the eight cells round the head is the next head, and it is negative only at a dead end.

The `trail` has a byte a step, the move that was made. A walk that meets no dead end needs none.
Rotations make it from the numbers, as far back as they look, and the numbers are mended from it.

Invariant: a square's exits are its unvisited neighbours. The walk's `target`, if it has one,
is taken from the outset, but stays an exit of its neighbours.

There are two ways out of a dead end. `repair` uses Posa's rotations (1976), which are quick
and prove nothing. `backtrack` tries everything, and so can prove that there is no tour.

Cost: constant time a step; a rotation costs the length of the stretch that it reverses.
"""

cimport cython
from common.arrays cimport address_of
from common.bits cimport prefetch, random_below, scramble
from common.stopping cimport Meter, new_meter, spend
from libc.stdint cimport (INT64_MAX, INT64_MIN, int32_t, int64_t, uint32_t, uint64_t, uint8_t,
                          uintptr_t)
from libc.string cimport memcpy

from numpy import empty, int32, ndarray, uint8

cdef extern from *:
    """
    #define KF_TAKEN 0x80000000u
    #define KF_BLOCKED 0xC7FFFFFFu
    """
    const uint32_t TAKEN "KF_TAKEN"
    const uint32_t BLOCKED "KF_BLOCKED"  # it stays taken, though all its neighbours are visited

cdef enum:
    LOW_BITS = 27
    AN_EXIT = 1 << 27
    LOW = (1 << 27) - 1
    KNIGHT_SIDE = 1 << 21  # up to which a tie-break fits in a cell's low bits, round their middle
    MOST_EXITS = 15  # of a cell that is not taken
    EXITS_SHIFT = 55  # a move's rank is its square's exits, then its tie-break, then its index
    STIRS = 48  # rotations that a random tour gets for variety
    CHUNK = 1024
    AHEAD = 8  # rows, up and down, that are fetched before the walk gets there
    AIMLESS = 16  # rotations at a dead end before they aim for the nearest unvisited square
    ROTATIONS = 256  # at one dead end, and 8 more for each row and column
    TOO_SMALL_TO_STIR = 16  # squares

cdef enum:  # how backtracking ends
    EXHAUSTED
    FOUND
    UNDECIDED


cdef struct Moves:
    # Moves k and 7 - k are opposite. A piece with fewer than 8 has (0, 0) for the rest.
    int pairs  # that are real
    int64_t step[8]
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


cdef struct Rows:
    # Four separate offsets, or the compiler makes each row's address wait for the last.
    int64_t top, up, down, bottom


cdef struct Choice:
    uint32_t cell
    uint32_t* address


cdef inline Choice take_exit(uint32_t* address, int32_t outward) noexcept nogil:
    """The cell as it was, less any tie-break that it does not hold itself."""
    cdef uint32_t cell = address[0]
    address[0] = cell - AN_EXIT
    return Choice(cell - outward, address)


cdef inline Choice better(Choice one, Choice other) noexcept nogil:
    """The first, if they tie."""
    cdef uint32_t* address = other.address if other.cell < one.cell else one.address
    return Choice(min(one.cell, other.cell), address)


cdef inline Choice in_row(uint32_t* middle, int gap, int32_t down, int32_t x) noexcept nogil:
    cdef Choice left = take_exit(middle - gap, down - gap * x)
    return better(left, take_exit(middle + gap, down + gap * x))


cdef inline Choice knights_choice(uint32_t* head, Rows rows, int32_t y, int32_t x) noexcept nogil:
    """The best of its eight squares, in a knock-out. (y, x) is 0 if the cells hold the ties."""
    cdef Choice above = better(in_row(head + rows.top, 1, -2 * y, x),
                               in_row(head + rows.up, 2, -y, x))
    cdef Choice below = better(in_row(head + rows.down, 2, y, x),
                               in_row(head + rows.bottom, 1, 2 * y, x))
    return better(above, below)


cdef inline int64_t outermost(int64_t side, int64_t pivot) noexcept nogil:
    """The greatest `at * (at - pivot)` on a side. That rises with the distance from the pivot."""
    return max(0, (side - 1) * (side - 1 - pivot))


cdef void count_exits(uint32_t* cells, int64_t count, const int64_t* step) noexcept nogil:
    """Take an exit from some cells for each neighbour that is blocked.

    The compiler does many at a time, since no store to `found` can change a load.
    """
    cdef uint32_t found[CHUNK]
    cdef uint32_t walls
    cdef int64_t i
    cdef int k
    for i in range(count):
        walls = 0
        for k in range(8):
            walls += cells[i + step[k]] >> 31
        found[i] = cells[i] if cells[i] >> 31 else cells[i] - (walls << LOW_BITS)
    memcpy(cells, found, 4 * count)


cdef void close_up(int32_t* out, const uint32_t* cells, int64_t count) noexcept nogil:
    """Copy some cells' numbers to an earlier place, with -1 where they are blocked."""
    cdef int32_t found[CHUNK]
    cdef int64_t i
    for i in range(count):
        found[i] = -1 if cells[i] & LOW == LOW else <int32_t>(cells[i] & LOW)
    memcpy(out, found, 4 * count)


@cython.final
cdef class Walker:
    """One walk at a time over a board. It takes squares as (row, col), and pads the board itself,
    since on a small one doing that in NumPy takes longer than the walk.
    """

    cdef object mask, memory, trail_memory  # what the pointers lead into
    cdef const uint8_t* blocked  # or NULL
    cdef uint32_t* cells
    cdef uint8_t* trail  # or NULL, until it is needed
    cdef uint8_t* move_at  # by a step plus the longest one, its move; it comes with the trail
    cdef int64_t traced  # the trail is written from this step on
    cdef int64_t numbered  # moves, from the start, whose squares have the right numbers
    cdef bint has_ties  # whether the cells hold the tie-break
    cdef bint is_knight
    cdef Rows knights_rows
    cdef Moves moves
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
            table.pairs += table.step[k] > 0
            if max(table.dr[k] * self.rows, table.dc[k] * self.cols) >= 1LL << 46:
                self.tie_weight = 0  # the tie-break would not fit in a rank
        self.is_knight = (table.pairs == 4 and table.dr[7] == 2
                          and max(self.rows, self.cols) <= KNIGHT_SIDE)
        self.knights_rows = Rows(-2 * self.stride, -self.stride, self.stride, 2 * self.stride)
        self.mask, self.memory = mask, empty(2 * self.origin + self.rows * self.stride, int32)
        self.cells = <uint32_t*>address_of(self.memory)
        if mask is not None:
            self.blocked = <uint8_t*>address_of(mask)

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
        """The move numbers of the tour just found. The walker cannot be used again."""
        cdef int32_t* grid = <int32_t*>self.cells
        cdef int64_t i, k, row, col, at = self.unpadded(self.head)
        assert self.finished()
        cdef int64_t grid_step[8]
        with nogil:
            for k in range(8):
                grid_step[k] = self.moves.dr[k] * self.cols + self.moves.dc[k]
            for row in range(self.rows):
                for i in range((self.cols + CHUNK - 1) // CHUNK):
                    col = i * CHUNK
                    spend(&self.meter, min(CHUNK, self.cols))
                    close_up(grid + row * self.cols + col,
                             self.cells + self.origin + row * self.stride + col,
                             min(CHUNK, self.cols - col))
            if self.depth < self.size - 1:
                grid[self.unpadded(self.target)] = self.size - 1
            for i in range(self.depth, self.numbered, -1):
                spend(&self.meter, 1)
                grid[at] = i
                at -= grid_step[self.trail[i - 1]]
            grid[self.unpadded(self.start)] = 0
        return ndarray((self.rows, self.cols), int32, self.memory)

    cdef int64_t place(self, square) except -2:
        if square is None:
            return -1
        cdef int64_t row, col
        row, col = square
        return self.origin + row * self.stride + col

    cdef int make_trail(self) except -1 with gil:
        cdef int64_t reach = self.moves.step[7]
        cdef int k
        self.trail_memory = empty(self.size + 2 * reach + 1, uint8)
        self.trail = <uint8_t*>address_of(self.trail_memory)
        self.move_at = self.trail + self.size
        for k in range(8):
            self.move_at[self.moves.step[k] + reach] = k
        return 0

    cdef inline int64_t row_of(self, int64_t square) noexcept nogil:
        return (square - self.origin) // self.stride

    cdef inline int64_t col_of(self, int64_t square) noexcept nogil:
        return (square - self.origin) % self.stride

    cdef inline int64_t unpadded(self, int64_t square) noexcept nogil:
        return self.row_of(square) * self.cols + self.col_of(square)

    cdef inline void change_exits(self, int64_t square, int change) noexcept nogil:
        cdef int k
        for k in range(self.moves.pairs):
            self.cells[square + self.moves.step[k]] += change * AN_EXIT
            self.cells[square - self.moves.step[k]] += change * AN_EXIT

    cdef inline bint touches_target(self, int64_t square) noexcept nogil:
        cdef int k
        for k in range(8):
            if self.moves.step[k] and square + self.moves.step[k] == self.target:
                return True
        return False

    cdef inline bint finished(self) noexcept nogil:
        return self.depth == self.last_depth and (self.target < 0 or self.touches_target(self.head))

    cdef int block(self, int64_t first, int64_t count) except -1 nogil:
        cdef int64_t i
        for i in range(first, first + count):
            spend(&self.meter, 1)
            self.cells[i] = BLOCKED
        return 0

    cdef int lay_row(self, int64_t row, uint32_t first_cell) except -1 nogil:
        """Write its cells as if no neighbour were blocked."""
        cdef uint32_t* cells = self.cells + self.origin + row * self.stride
        cdef const uint8_t* blocked
        cdef uint32_t col, stop, pivot = self.pivot_x, weight = -<uint32_t>self.has_ties
        cdef int64_t chunk, first
        for chunk in range((self.cols + CHUNK - 1) // CHUNK):
            first = chunk * CHUNK
            spend(&self.meter, min(CHUNK, self.cols))
            stop = min(first + CHUNK, self.cols)
            for col in range(<uint32_t>first, stop):
                cells[col] = first_cell - (col * (col - pivot) & weight)
            if self.blocked != NULL:
                blocked = self.blocked + row * self.cols
                for col in range(<uint32_t>first, stop):
                    cells[col] = BLOCKED if blocked[col] else cells[col]
        return 0

    cdef int lay_like_last(self, int64_t row, uint32_t change) except -1 nogil:
        cdef uint32_t* cells = self.cells + self.origin + row * self.stride
        cdef const uint32_t* last = cells - self.stride
        cdef int64_t chunk, col
        for chunk in range((self.cols + CHUNK - 1) // CHUNK):
            spend(&self.meter, min(CHUNK, self.cols))
            for col in range(chunk * CHUNK, min((chunk + 1) * CHUNK, self.cols)):
                cells[col] = last[col] + change
        return 0

    cdef int count_along(self, int64_t first, int64_t stop) except -1 nogil:
        while first < stop:
            spend(&self.meter, min(CHUNK, stop - first))
            count_exits(self.cells + first, min(CHUNK, stop - first), self.moves.step)
            first += CHUNK
        return 0

    cdef int lay(self) except -1 nogil:
        """Give every cell its exits and its tie-break."""
        cdef int64_t row, gap, tie, last_tie = 0, stop = self.origin + self.rows * self.stride
        cdef int64_t above = self.moves.dr[7], beside = self.stride - self.cols
        cdef int64_t most = outermost(self.rows, self.pivot_y) + outermost(self.cols, self.pivot_x)
        cdef int64_t spread = most + self.pivot_y ** 2 // 4 + self.pivot_x ** 2 // 4
        cdef uint32_t cell = 2 * self.moves.pairs << LOW_BITS
        self.has_ties = self.is_knight and not self.noise and max(spread, self.size) < LOW
        self.block(0, self.origin)
        self.block(stop, self.origin)
        for row in range(self.rows):
            tie = most - row * (row - self.pivot_y) if self.has_ties else LOW // 2
            if row and self.blocked == NULL:
                self.lay_like_last(row, tie - last_tie)
            else:
                self.lay_row(row, cell + tie)
            self.block(self.origin + row * self.stride + self.cols, beside)
            last_tie = tie
        if self.blocked != NULL or self.cols <= 8 * beside or self.rows <= 2 * above:
            return self.count_along(self.origin, stop)
        # On an empty board, only the squares near its edges lack any exit.
        self.count_along(self.origin, self.origin + above * self.stride + beside)
        for row in range(above + 1, self.rows - above):
            gap = self.origin + row * self.stride - beside
            self.count_along(gap - beside, gap + 2 * beside)
        return self.count_along(stop - above * self.stride - 2 * beside, stop)

    cdef int begin(self, uint64_t noise) except -1 nogil:
        """Clear the board, and stand on the start without yet updating its neighbours."""
        cdef int64_t start = self.start, target = self.target
        self.head, self.noise, self.random = start, noise, noise
        self.depth = self.numbered = self.traced = 0
        self.last_depth = self.size - 1
        self.pivot_y, self.pivot_x = self.rows - 1, self.cols - 1
        if target >= 0:
            self.pivot_y, self.pivot_x = 2 * self.row_of(target), 2 * self.col_of(target)
        self.lay()
        if target >= 0 and self.trail == NULL:  # it will nearly always take rotations to get there
            self.make_trail()
        if target == start:
            self.change_exits(start, 1)
        elif target >= 0:
            self.cells[target] = (self.cells[target] | LOW | TAKEN) - 1  # no step has that number
            self.last_depth -= 1
        return 0

    cdef inline bint stride_as_knight(self, bint has_ties) noexcept nogil:
        """A chunk of `descend` with no noise, which numbers the squares as it goes.

        False at a dead end. The compiler makes a loop for each value of `has_ties`.
        """
        cdef uint32_t* head = self.cells + self.head
        cdef uint8_t* trail = self.trail
        cdef const uint8_t* move_at = self.move_at + self.moves.step[7] if trail != NULL else NULL
        cdef int64_t k, depth = self.depth, stop = depth + CHUNK
        cdef int32_t y = 0 if has_ties else 2 * self.row_of(self.head) - self.pivot_y
        cdef int32_t x = 0 if has_ties else 2 * self.col_of(self.head) - self.pivot_x
        cdef uint32_t counts = has_ties or self.size < LOW  # or else the numbers do not fit
        cdef uintptr_t ahead = AHEAD * sizeof(uint32_t) * self.stride
        cdef Rows rows = self.knights_rows
        cdef Choice best
        while depth != stop:
            head[0] = BLOCKED - LOW + counts * <uint32_t>depth
            best = knights_choice(head, rows, y, x)
            if best.cell >= TAKEN - (0 if has_ties else LOW // 4):
                break
            if trail != NULL:
                trail[depth] = k = move_at[best.address - head]
                if not has_ties:
                    y += 2 * self.moves.dr[k]
                    x += 2 * self.moves.dc[k]
            head = best.address
            depth += 1
            prefetch(<uintptr_t>head - ahead)
            prefetch(<uintptr_t>head + ahead)
        if counts and self.numbered == self.depth:
            self.numbered = depth
        if trail == NULL:
            self.traced = depth
        self.head, self.depth = head - self.cells, depth
        return depth == stop

    cdef int descend(self) except -1 nogil:
        """Take the head square, and go on greedily to a dead end."""
        if self.has_ties:
            while self.stride_as_knight(True):
                spend(&self.meter, CHUNK)
            return 0
        if self.trail == NULL:
            self.make_trail()
        if self.is_knight and not self.noise:
            while self.stride_as_knight(False):
                spend(&self.meter, CHUNK)
            return 0
        cdef uint32_t* cells = self.cells
        cdef uint8_t* trail = self.trail
        cdef Moves moves = self.moves
        cdef Meter meter = self.meter
        cdef uint64_t noise = self.noise
        cdef int64_t head = self.head, depth = self.depth, weight = self.tie_weight
        cdef int64_t y = weight * (2 * self.row_of(head) - self.pivot_y)
        cdef int64_t x = weight * (2 * self.col_of(head) - self.pivot_x)
        cdef int64_t best, outward, bent_y, bent_x, ahead, behind
        cdef uintptr_t rows_ahead = AHEAD * sizeof(uint32_t) * self.stride
        cdef int k
        while True:
            spend(&meter, 1)
            cells[head] |= TAKEN
            bent_y, bent_x = y, x
            if noise and weight:
                jitter(noise, head, &bent_y, &bent_x)
            best = <int64_t>(MOST_EXITS + 1) << EXITS_SHIFT
            for k in range(4):
                if k == moves.pairs:
                    break
                # All moves are equally long, so this orders them by distance from the pivot.
                outward = bent_y * moves.dr[k] + bent_x * moves.dc[k]
                ahead = take_exit(cells + head + moves.step[k], 0).cell >> LOW_BITS
                behind = take_exit(cells + head - moves.step[k], 0).cell >> LOW_BITS
                best = min(best, min(rank(ahead, outward, k), rank(behind, -outward, 7 - k)))
            if exits_of(best) > MOST_EXITS:
                break
            k = best & 7
            trail[depth] = k
            depth += 1
            head += moves.step[k]
            y += 2 * weight * moves.dr[k]
            x += 2 * weight * moves.dc[k]
            prefetch(<uintptr_t>(cells + head) - rows_ahead)
            prefetch(<uintptr_t>(cells + head) + rows_ahead)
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
            if self.cells[square + self.moves.step[k]] < TAKEN:
                return True
        return False

    cdef inline int64_t squared_gap(self, int64_t one, int64_t other) noexcept nogil:
        cdef int64_t y = self.row_of(one) - self.row_of(other)
        cdef int64_t x = self.col_of(one) - self.col_of(other)
        return y * y + x * x

    cdef int64_t nearest_unvisited(self) except -2 nogil:
        """Rotations keep the head's colour, so only a square of the other colour will do.

        It looks at the rows in order of their distance, for as long as one could be nearer.
        """
        cdef int64_t turn, row, down, square, squared, best = -1, least = INT64_MAX
        cdef int64_t colour_change = (self.moves.dr[0] + self.moves.dc[0]) & 1
        cdef int64_t first, stop, end, head_row = self.row_of(self.head)
        cdef uint32_t all_taken
        for turn in range(2 * self.rows):
            down = (turn + 1) // 2
            row = head_row + down if turn & 1 else head_row - down
            spend(&self.meter, 1)
            if down * down > least:
                break
            first = self.origin + row * self.stride
            end = first + self.cols if 0 <= row < self.rows else first
            while first < end:
                stop, all_taken = min(first + 256, end), TAKEN
                spend(&self.meter, (stop - first) // 4)
                for square in range(first, stop):  # the compiler does many of these at a time
                    all_taken &= self.cells[square]
                for square in range(first, first if all_taken else stop):
                    if self.cells[square] >= TAKEN:
                        continue
                    squared = self.squared_gap(square, self.head)
                    if (squared & 1) >= colour_change and (
                        squared < least or (squared == least and square < best)
                    ):
                        best, least = square, squared
                first = stop
        return best

    cdef inline int64_t before(self, int64_t square, int64_t at) noexcept nogil:
        """The square that step `at` left, given the one that it reached."""
        cdef uint32_t cell
        cdef int k, move = 0
        if at < self.traced:
            self.traced = at
            prefetch(<uintptr_t>(self.cells + square) - AHEAD * sizeof(uint32_t) * self.stride)
            prefetch(<uintptr_t>(self.cells + square) + AHEAD * sizeof(uint32_t) * self.stride)
            for k in range(8):
                cell = self.cells[square - self.moves.step[k]]
                move += k * (cell & (TAKEN | LOW) == TAKEN + <uint32_t>at)
            self.trail[at] = move
        return square - self.moves.step[self.trail[at]]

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
        if self.trail == NULL:
            self.make_trail()
        for k in range(8):
            square = self.head + self.moves.step[k]
            reach = max(reach, self.moves.step[k])
            if square != self.head and (square != self.target or square == self.start):
                choices += self.cells[square] & LOW != LOW
        choices -= 1  # the square that the head came from
        if choices and not steer:
            choices = 1 + random_below(&self.random, choices)  # take the last one looked at

        at = self.depth - 1
        square = self.before(self.head, at)
        while choices and least >= 0:
            spend(&self.meter, 1)
            at -= 1
            after = square
            square = self.before(square, at)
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
        cdef int64_t exits
        cdef int k
        if self.target >= 0 and not self.has_exit(self.target):
            return -1
        if self.noise and self.tie_weight:
            jitter(self.noise, self.head, &y, &x)
        for k in range(8):
            exits = self.cells[self.head + self.moves.step[k]] >> LOW_BITS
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
        if self.trail == NULL:
            self.make_trail()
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
