"""Cheapest paths where each landing costs a small whole number, with a bucket a total (Dial 1969).

Layout: a square's index is row * cols + col. In a query, its cost, its moves and its state share a
word, so that one miss of the cache brings them all. The words have a margin at each end, and a
move that cannot be made is masked afterwards.

Squares are taken a batch at a time: first all their moves, without a branch, into a list of the
squares that they improve; and then that list into the buckets.

In a query, a square's `label` is the total and the moves of the best way to the square before it.
Within a bucket, squares come in any order, and one is taken again if it is reached in fewer moves.
A bucket in which that could go on long is sorted. A path that outgrows a label is declined.

Cost: constant time a square, and 8 bytes.
"""

cimport cython
from common.bits cimport prefetch
from common.stacks cimport Stack, reserve
from common.stopping cimport Meter, new_meter, set_bytes, spend
from cpython.ref cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport (INT64_MAX, UINT32_MAX, UINT64_MAX, int64_t, uint32_t, uint64_t, uint8_t,
                          uintptr_t)
from libc.stdlib cimport qsort
from paths.bounds cimport NO_PATH, UNDECIDED, gap, knight_bound
from paths.ends cimport TIGHTEST, Ends, has, moves_between, moves_to, read_ends

import numpy as np

cdef enum:
    BUCKETS = 512  # a move raises an estimate by at most its cost and the least cost
    BATCH = 64
    MOVE_BITS = 13  # of a label, below its total
    MOST_MOVES = (1 << MOVE_BITS) - 1
    MOST_TOTAL = (1 << 32 - MOVE_BITS) - 1024
    HEAD_START = 256  # is added to every total, so that a start's label can take its cost off
    MOST_SORTED = 1 << 19
    RUN = 1024  # squares, between two reports of work

MOST_COST = 254


cdef struct Cell:
    uint32_t label  # UINT32_MAX if unreached
    uint8_t cost
    uint8_t links


cdef int descending(const void* one, const void* other) noexcept nogil:
    cdef uint64_t first = (<const uint64_t*>one)[0], second = (<const uint64_t*>other)[0]
    return (first < second) - (first > second)


cdef void lay_out(uint8_t* tolls, double* least_to, const uint8_t* links, const uint8_t* costs,
                  int64_t count) noexcept nogil:
    cdef int64_t i
    for i in range(count):
        tolls[i] = (costs[i] + 1) * (links[i] != 0)
    for i in range(count):
        least_to[i] = INFINITY


@cython.final
cdef class BucketSearcher:
    """The workspace of one thread on one terrain. After an exception it must not be used again."""

    cdef const uint8_t[::1] links
    cdef const uint8_t[::1] costs
    cdef Cell* cells  # made by the first query
    cdef Stack reached  # squares, which the next query forgets
    cdef Stack buckets[BUCKETS]  # of entries: the estimate of a path's moves, and then a square
    cdef int64_t waiting  # entries
    cdef list arrays
    cdef int64_t least  # cost
    cdef int64_t margin, cols, a, b
    cdef int64_t step[8]
    cdef int64_t dr[8]
    cdef int64_t dc[8]
    cdef int64_t cap  # on the bound
    cdef int64_t goal  # the best so far, or -1
    cdef uint64_t goal_label  # its total and moves, in 32 bits each
    cdef bint outgrown
    cdef Meter meter
    cdef readonly int64_t expanded

    def __init__(self, links, costs, int64_t cols, leap, moves, int64_t least):
        # For `find`, the least cost must not be 0.
        self.links, self.costs, self.cols, self.least, self.arrays = links, costs, cols, least, []
        self.a, self.b = leap
        cdef int k
        for k in range(8):
            self.dr[k], self.dc[k] = moves[k]
            self.step[k] = self.dr[k] * cols + self.dc[k]
            self.margin = max(self.margin, self.step[k])

    def find(self, starts, goals):
        """The squares of a cheapest path; or NO_PATH; or UNDECIDED if it is too long for this."""
        cdef Ends sources, targets
        self.meter = new_meter()
        if self.cells == NULL:
            self.make_cells()
        read_ends(&sources, starts, &self.meter)
        read_ends(&targets, goals, &self.meter)
        with nogil:
            self.search(&sources, &targets)
        if self.outgrown or self.goal < 0:
            return UNDECIDED if self.outgrown else NO_PATH
        return self.trace(self.goal)

    def into_map(self, starts):
        """The least total of every square, from an unused workspace; or None if it is too large.

        The first total that a square gets is its least, since every way in costs the same. So a
        square needs one byte, its *toll*: its cost plus 1, and 0 once reached. Walls and a margin
        have 0 too, so moves need no mask; and so this is not for the horse.
        """
        cdef int64_t area = self.links.shape[0], rows = area // self.cols, i, count
        cdef int64_t stride = self.cols + max([self.dc[k] for k in range(8)]), row, col, taken
        cdef int64_t origin = max([self.dr[k] * stride + self.dc[k] for k in range(8)])
        if rows * stride + 2 * origin > UINT32_MAX:
            return None
        cdef uint8_t[::1] padded = np.empty(rows * stride + 2 * origin, np.uint8)
        cdef double[::1] found = np.empty(area)
        cdef uint8_t* tolls = &padded[0]
        cdef double* least_to = &found[0]
        cdef uint64_t fresh[8 * BATCH + 1]
        cdef uint64_t entry  # an entry is a square, and then its place among the tolls
        cdef uint64_t step[8]
        cdef uint64_t total, now = 0, last = 0  # no total is later than `last`
        cdef Stack* bucket
        cdef Ends sources
        cdef int k
        for k in range(8):
            step[k] = (<uint64_t>self.step[k] << 32) + self.dr[k] * stride + self.dc[k]
        self.meter = new_meter()
        read_ends(&sources, starts, &self.meter)
        with nogil:
            set_bytes(tolls, 0, padded.shape[0], &self.meter)
            i = 0
            while i < area:
                row, col = i // self.cols, i % self.cols
                count = min(self.cols - col, RUN)
                spend(&self.meter, 8 + count)
                lay_out(tolls + origin + row * stride + col, least_to + i, &self.links[i],
                        &self.costs[i], count)
                i += count
            for i in range(sources.count):
                spend(&self.meter, 4)
                row, col = sources.squares[2 * i], sources.squares[2 * i + 1]
                self.append(0, (row * self.cols + col) << 32 | origin + row * stride + col)
                tolls[origin + row * stride + col] = 0
            while now <= last:
                bucket, count = &self.buckets[now % BUCKETS], 0
                taken = min(bucket.size, BATCH)
                spend(&self.meter, 1 + 8 * taken)
                bucket.size -= taken
                for entry in (<uint64_t*>bucket.items)[bucket.size:bucket.size + taken]:
                    least_to[entry >> 32] = <int64_t>now
                    for k in range(8):
                        fresh[count] = entry + step[k]
                        count += tolls[<uint32_t>(entry + step[k])] != 0
                for entry in fresh[:count]:
                    total, tolls[<uint32_t>entry] = now + tolls[<uint32_t>entry] - 1, 0
                    prefetch(<uintptr_t>(least_to + (entry >> 32)))
                    self.append(total, entry)
                self.buckets[(now - 1) % BUCKETS].size = 0  # those that the batch listed twice
                last = now + BUCKETS // 2 if count else last
                now += taken == 0
        return found.base

    cdef int make_cells(self) except -1:
        cdef uint64_t[::1] words = np.zeros(self.links.shape[0] + 2 * self.margin, np.uint64)
        cdef int64_t i
        self.arrays.append(words)
        self.cells = <Cell*>&words[self.margin]
        with nogil:
            for i in range(self.links.shape[0]):
                spend(&self.meter, 1)
                self.cells[i] = Cell(UINT32_MAX, self.costs[i], self.links[i])
        return 0

    cdef inline int append(self, uint64_t total, uint64_t entry) except -1 nogil:
        cdef Stack* bucket = &self.buckets[total % BUCKETS]
        reserve(bucket, 1, sizeof(uint64_t), <PyObject*>self.arrays)
        (<uint64_t*>bucket.items)[bucket.size] = entry
        bucket.size += 1
        return 0

    cdef inline int push(self, uint64_t total, uint64_t entry) except -1 nogil:
        assert self.cells[<uint32_t>entry].label != UINT32_MAX
        self.waiting += 1
        return self.append(total, entry)

    cdef inline uint64_t pop(self, Stack* bucket) noexcept nogil:
        bucket.size -= 1
        self.waiting -= 1
        return (<uint64_t*>bucket.items)[bucket.size]

    cdef inline uint32_t label_after(self, int64_t square) noexcept nogil:
        """The total and the moves once the square's own cost is paid."""
        return self.cells[square].label + (self.cells[square].cost << MOVE_BITS)

    cdef inline int reach(self, const Ends* goals, const uint64_t* offers, int64_t count,
                          bint is_plain) except -1 nogil:
        """Queue the squares that are offered a better label. An offer is a label and a square.

        It `is_plain` for the knight, with one start and one goal.
        """
        reserve(&self.reached, count + 1, sizeof(uint32_t), <PyObject*>self.arrays)
        cdef uint32_t* reached = <uint32_t*>self.reached.items + self.reached.size
        cdef uint32_t square, cols = self.cols
        cdef uint64_t bound, total, moves
        cdef int64_t i, row, col
        cdef int64_t[2] ahead = [self.b * (self.cols + 1), self.b * (self.cols - 1)]
        cdef Cell* cell
        cdef int k
        for i in range(count):
            square = <uint32_t>offers[i]
            cell, row, col = &self.cells[square], square // cols, square % cols
            if offers[i] >> 32 >= cell.label:
                continue
            reached[0] = square
            reached += cell.label == UINT32_MAX
            cell.label = offers[i] >> 32
            for k in range(2):  # what it will look at, well before it does
                prefetch(<uintptr_t>(cell + ahead[k]))
                prefetch(<uintptr_t>(cell - ahead[k]))
            total, moves = (cell.label >> MOVE_BITS) + cell.cost, cell.label & MOST_MOVES
            bound = (knight_bound(gap(row, goals.low[0]), gap(col, goals.low[1])) if is_plain
                     else min(moves_to(goals, TIGHTEST, row, col, self.a, self.b), self.cap))
            if moves == MOST_MOVES or total >= MOST_TOTAL:
                self.outgrown = True
            elif bound == 0 and total << 32 | moves < self.goal_label and has(goals, row, col):
                self.goal, self.goal_label = square, total << 32 | moves
            else:
                self.push(total + self.least * bound, (moves + bound) << 32 | square)
        self.reached.size = reached - <uint32_t*>self.reached.items
        return 0

    cdef int forget(self) except -1 nogil:
        cdef int64_t i
        for i in range(self.reached.size):
            spend(&self.meter, 1)
            self.cells[(<uint32_t*>self.reached.items)[i]].label = UINT32_MAX
        for i in range(BUCKETS):
            self.buckets[i].size = 0
        self.reached.size = self.waiting = self.expanded = 0
        self.goal, self.goal_label, self.outgrown = -1, UINT64_MAX, False
        return 0

    cdef int search(self, const Ends* starts, const Ends* goals) except -1 nogil:
        cdef int64_t i, square, taken, entered
        cdef uint64_t now, offer
        cdef Stack* bucket
        self.forget()
        self.cap = moves_between(starts, goals, TIGHTEST, self.a, self.b, &self.meter)
        now = HEAD_START + self.least * self.cap
        for i in range(starts.count):
            spend(&self.meter, 8)
            square = starts.squares[2 * i] * self.cols + starts.squares[2 * i + 1]
            offer = <uint64_t>(HEAD_START - self.costs[square]) << MOVE_BITS + 32 | square
            self.reach(goals, &offer, 1, False)
        self.cap = INT64_MAX if starts.count == 1 else self.cap
        while self.waiting and now <= self.goal_label >> 32 and not self.outgrown:
            bucket = &self.buckets[now % BUCKETS]
            spend(&self.meter, 1)
            entered, taken = bucket.size, 0
            while bucket.size and taken < 4 * entered:
                taken += self.expand(goals, bucket, now, BATCH)
            if 1 < bucket.size <= MOST_SORTED:
                qsort(bucket.items, bucket.size, sizeof(uint64_t), descending)
            while bucket.size:  # depth first, since a move that stays in the bucket nears a goal
                self.expand(goals, bucket, now, 1)
            now += 1
        return 0

    cdef int64_t expand(self, const Ends* goals, Stack* bucket, uint64_t now,
                        int64_t most) except -1 nogil:
        """Take some squares off a bucket, and return how many."""
        cdef const Cell* cells = self.cells
        cdef uint64_t offers[8 * BATCH + 1]
        cdef int64_t step[8]
        cdef uint64_t entry, label, exits
        cdef int64_t square, count = 0, taken = min(bucket.size, most)
        cdef int k
        step = self.step
        spend(&self.meter, 16 * taken)
        for _ in range(taken):
            entry = self.pop(bucket)
            square = <uint32_t>entry
            if now << 32 | entry >> 32 >= self.goal_label:
                continue
            self.expanded += 1
            label, exits = <uint64_t>self.label_after(square) + 1, cells[square].links
            for k in range(8):
                offers[count] = (label << 32) + square + step[k]
                count += (label < cells[square + step[k]].label) & exits >> k
        if self.a == 1 and self.b == 2 and goals.count == 1 and self.cap == INT64_MAX:
            self.reach(goals, offers, count, True)
        else:
            self.reach(goals, offers, count, False)
        return taken

    cdef object trace(self, int64_t square):
        """The square before each is one whose move would give it its label."""
        path = np.empty((1 + (self.cells[square].label & MOST_MOVES), 2), np.int64)
        cdef int64_t[:, ::1] squares = path
        cdef int64_t i, before
        cdef int k
        for i in range(squares.shape[0] - 1, -1, -1):
            squares[i, 0], squares[i, 1] = square // self.cols, square % self.cols
            for k in range(8 if i else 0):
                before = square - self.step[k]
                if self.cells[before].links >> k & 1 and self.cells[before].label != UINT32_MAX:
                    if self.label_after(before) + 1 == self.cells[square].label:
                        square = before
                        break
        return path
