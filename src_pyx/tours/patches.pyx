"""The squares and move numbers of a constructed tour, by arithmetic on its plan.

A plan (see knightfast/tours/construct/plan.py) is a list of laps. A lap repeats down the board, and
each of its stretches, a few squares of one block, repeats across. Given the numbers of repeats, a
stretch becomes a patch: a lattice of copies, in which square l of copy (i, j) has the number

    base + i * lap_size + j * length + l.

Invariant: each square of the board, and each move number, belongs to exactly one patch.

Cost: there are under 100 patches whatever the board's size, so a square or a number takes
constant time, and a window time in proportion to its area.
"""

cimport cython
from common.stopping cimport Meter, new_meter, spend
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

import numpy as np

cdef enum:
    MOST_PATCHES = 96
    MOST_COUNTS = 16
    NEAR = 1024  # cells back that are still in the nearest cache

ctypedef fused cell_t:  # unsigned, so that a step of the recurrence may wrap
    uint32_t
    uint64_t


cdef struct Stretch:
    int32_t opens_lap, lap_slot, lap_step, slot, step, first, length
    int32_t top, bottom, left, right  # the box round its squares, both ends included


cdef struct Patch:
    Stretch* stretch
    int64_t row, col, laps, repeats, base, lap_size


cdef struct Span:
    int64_t first, stop


cdef struct Place:
    Patch* patch
    int64_t lap, repeat, at


cdef inline Span overlap(int64_t low, int64_t high, int64_t step, int64_t count, int64_t first,
                         int64_t last) noexcept nogil:
    """The i in range(count) for which [low, high] + i * step meets [first, last]."""
    if step < 0:
        low, high, step, first, last = -high, -low, -step, -last, -first
    if last < low or first > high + (count - 1) * step:
        return Span(0, 0)
    if count == 1:
        return Span(0, 1)
    return Span(max(first - high + step - 1, 0) // step, min((last - low) // step + 1, count))


cdef inline void continue_run(cell_t* out, const cell_t* last, const cell_t* last_but_one,
                              int64_t count) noexcept nogil:
    cdef int64_t i
    for i in range(count):
        out[i] = 2 * last[i] - last_but_one[i]


cdef inline Span to_paint(Span band, int64_t period) noexcept nogil:
    """All of a short band, which may be the root's and not repeat."""
    if band.stop - band.first < 3 * period:
        return band
    return Span(band.first, band.first + 2 * period)


cdef int extend(cell_t* cells, int64_t count, int64_t period, Meter* meter) except -1 nogil:
    """Go on from the cells painted, each of which rises by a fixed amount every period."""
    cdef int64_t done = to_paint(Span(0, count), period).stop, lag = period, run
    while done < count:
        if lag < NEAR and 4 * lag <= done:  # a multiple of the period serves too, in longer runs
            lag *= 2
        run = min(lag, count - done, 64 * NEAR)
        spend(meter, 1 + run // 4)
        continue_run(cells + done, cells + done - lag, cells + done - 2 * lag, run)
        done += run
    return 0


cdef inline void copy_shifted(int32_t* out, const int32_t* squares, int64_t count, int32_t row,
                              int32_t col) noexcept nogil:
    cdef int64_t i
    for i in range(count):
        out[2 * i] = squares[2 * i] + row
        out[2 * i + 1] = squares[2 * i + 1] + col


@cython.final
cdef class Plan:
    """A plan in C arrays. It never changes, so many tours and threads may share it."""

    cdef Stretch stretches[MOST_PATCHES]
    cdef int size
    cdef const int32_t[:, ::1] squares

    def __init__(self, stretches, squares):
        # `stretches` holds a mapping for each, with the fields of Stretch.
        if len(stretches) > MOST_PATCHES:
            raise ValueError("too many stretches")
        self.squares = squares
        for stretch in stretches:
            self.stretches[self.size] = stretch
            self.size += 1


@cython.final
cdef class Patchwork:
    """A plan laid on a board."""

    cdef Plan plan
    cdef Patch patches[MOST_PATCHES]
    cdef int size
    cdef int64_t period
    cdef tuple row_cuts, col_cuts

    def __init__(self, Plan plan not None, tuple counts, int64_t row, int64_t col, int64_t period,
                 tuple row_cuts, tuple col_cuts):
        # (row, col) is the plan's origin. Between two cuts, the last of which is the board's edge,
        # the blocks repeat every `period` squares.
        cdef int64_t repeats[MOST_COUNTS]
        cdef int64_t number = 0, lap_size, laps
        cdef int i, first = 0, stop
        cdef Stretch* stretch
        self.plan, self.period, self.row_cuts, self.col_cuts = plan, period, row_cuts, col_cuts
        for i in range(min(len(counts), MOST_COUNTS)):
            repeats[i] = counts[i]
        while first < plan.size:
            stop, lap_size = first, 0
            while stop == first or (stop < plan.size and not plan.stretches[stop].opens_lap):
                lap_size += repeats[plan.stretches[stop].slot] * plan.stretches[stop].length
                stop += 1
            laps = repeats[plan.stretches[first].lap_slot]
            for i in range(first, stop if laps else first):
                stretch = &plan.stretches[i]
                if repeats[stretch.slot]:
                    self.patches[self.size] = Patch(
                        stretch, row, col, laps, repeats[stretch.slot], number, lap_size
                    )
                    self.size += 1
                number += repeats[stretch.slot] * stretch.length
                col += repeats[stretch.slot] * stretch.step
            number += max(laps - 1, 0) * lap_size
            row += laps * plan.stretches[first].lap_step
            first = stop

    def square(self, int64_t number):
        """The square with a given move number."""
        cdef int32_t square[2]
        self.copy(self.place(number), 1, square)
        return square[0], square[1]

    def number(self, int64_t row, int64_t col):
        """The move number of a square."""
        return self.number_at(row, col)

    def squares(self, int64_t first, int64_t step, int64_t count):
        """The squares numbered first, first + step, and so on."""
        squares = np.empty((count, 2), np.int32)
        cdef int32_t[:, ::1] out = squares
        cdef Meter meter = new_meter()
        cdef int64_t done = 0, taken
        cdef Place place
        with nogil:
            while done < count:
                place = self.place(first + done * step)
                while done < count and place.repeat < place.patch.repeats:
                    taken = min(place.patch.stretch.length - place.at, count - done)
                    taken = taken if step == 1 else 1
                    self.copy(place, taken, &out[done, 0])
                    done += taken
                    spend(&meter, 8)
                    if step != 1:
                        break
                    place.repeat, place.at = place.repeat + 1, 0
        return squares

    def squares_at(self, const int64_t[::1] numbers):
        """The squares with these move numbers, which must be on the tour."""
        squares = np.empty((numbers.shape[0], 2), np.int32)
        cdef int32_t[:, ::1] out = squares
        cdef Meter meter = new_meter()
        cdef int64_t i
        with nogil:
            for i in range(numbers.shape[0]):
                spend(&meter, 16)
                self.copy(self.place(numbers[i]), 1, &out[i, 0])
        return squares

    def numbers_at(self, const int64_t[:] rows, const int64_t[:] cols):
        """The move numbers of these squares."""
        numbers = np.empty(rows.shape[0], np.int64)
        cdef int64_t[::1] out = numbers
        cdef Meter meter = new_meter()
        cdef int64_t i
        with nogil:
            for i in range(rows.shape[0]):
                spend(&meter, 32)
                out[i] = self.number_at(rows[i], cols[i])
        return numbers

    def sample(self, int64_t[:, ::1] out, int64_t row, int64_t row_step, int64_t col,
               int64_t col_step):
        """Fill a window whose rows and columns are spaced out."""
        cdef Meter meter = new_meter()
        cdef int64_t r, c
        with nogil:
            for r in range(out.shape[0]):
                for c in range(out.shape[1]):
                    spend(&meter, 32)
                    out[r, c] = self.number_at(row + r * row_step, col + c * col_step)

    def window32(self, uint32_t[:, ::1] out, int64_t row, int64_t col):
        """Fill a window, not empty, whose top left is (row, col)."""
        fill(self, out, row, col)

    def window64(self, uint64_t[:, ::1] out, int64_t row, int64_t col):
        """Write a window of the grid, in numbers of 64 bits."""
        fill(self, out, row, col)

    cdef inline Place place(self, int64_t number) noexcept nogil:
        cdef Patch* patch = self.patches
        cdef int64_t offset, within
        while True:
            assert patch < self.patches + self.size  # every number is in some patch
            offset = number - patch.base
            if 0 <= offset < patch.laps * patch.lap_size:
                within = offset % patch.lap_size
                if within < patch.repeats * patch.stretch.length:
                    return Place(patch, offset // patch.lap_size, within // patch.stretch.length,
                                 within % patch.stretch.length)
            patch += 1

    cdef inline void copy(self, Place place, int64_t count, int32_t* out) noexcept nogil:
        cdef const Stretch* stretch = place.patch.stretch
        copy_shifted(out, &self.plan.squares[stretch.first + place.at, 0], count,
                     place.patch.row + place.lap * stretch.lap_step,
                     place.patch.col + place.repeat * stretch.step)

    cdef int64_t number_at(self, int64_t row, int64_t col) noexcept nogil:
        cdef const Patch* patch
        cdef const Stretch* stretch
        cdef Span lap, repeat
        cdef int64_t p, k, r, c
        for p in range(self.size):
            patch, stretch = &self.patches[p], self.patches[p].stretch
            lap, repeat = laps_within(patch, row, row), repeats_within(patch, col, col)
            if lap.first >= lap.stop or repeat.first >= repeat.stop:
                continue
            r = row - patch.row - lap.first * stretch.lap_step
            c = col - patch.col - repeat.first * stretch.step
            for k in range(stretch.first, stretch.first + stretch.length):
                if self.plan.squares[k, 0] == r and self.plan.squares[k, 1] == c:
                    return (patch.base + lap.first * patch.lap_size
                            + repeat.first * stretch.length + k - stretch.first)
        return -1


cdef inline Span laps_within(const Patch* patch, int64_t first, int64_t last) noexcept nogil:
    return overlap(patch.row + patch.stretch.top, patch.row + patch.stretch.bottom,
                   patch.stretch.lap_step, patch.laps, first, last)


cdef inline Span repeats_within(const Patch* patch, int64_t first, int64_t last) noexcept nogil:
    return overlap(patch.col + patch.stretch.left, patch.col + patch.stretch.right,
                   patch.stretch.step, patch.repeats, first, last)


cdef int paint(Patchwork tour, cell_t* out, int64_t stride, Span rows, Span cols,
               Meter* meter) except -1 nogil:
    """Write a part of the board, whose top left cell is at `out`, patch by patch."""
    cdef const int32_t[:, ::1] squares = tour.plan.squares
    cdef const Patch* patch
    cdef Stretch stretch
    cdef Span laps, repeats
    cdef int64_t p, i, j, k, r, c, top, left, number
    cdef uint64_t height = rows.stop - rows.first, width = cols.stop - cols.first
    for p in range(tour.size):
        patch = &tour.patches[p]
        stretch = patch.stretch[0]
        laps = laps_within(patch, rows.first, rows.stop - 1)
        repeats = repeats_within(patch, cols.first, cols.stop - 1)
        for i in range(laps.first, laps.stop):
            top = patch.row + i * stretch.lap_step - rows.first
            for j in range(repeats.first, repeats.stop):
                spend(meter, stretch.length)
                left = patch.col + j * stretch.step - cols.first
                number = patch.base + i * patch.lap_size + j * stretch.length
                for k in range(stretch.length):
                    r = top + squares[stretch.first + k, 0]
                    c = left + squares[stretch.first + k, 1]
                    if <uint64_t>r < height and <uint64_t>c < width:
                        out[r * stride + c] = number + k
    return 0


cdef inline Span next_band(Span last, int64_t cut, int64_t edge) noexcept:
    return Span(last.stop, max(last.stop, min(cut, edge)))


cdef int fill(Patchwork tour, cell_t[:, ::1] out, int64_t row, int64_t col) except -1:
    """Between two cuts, a square's number rises by the same amount every period, down or across.

    So only two periods each way are painted, and the rest follows from those.
    """
    cdef Meter meter = new_meter()
    cdef int64_t r, period = tour.period, width = out.shape[1]
    cdef Span rows = Span(row, row), cols, painted
    cdef cell_t* band
    for row_cut in tour.row_cuts:
        rows, cols = next_band(rows, row_cut, row + out.shape[0]), Span(col, col)
        if rows.first == rows.stop:
            continue
        band = &out[rows.first - row, 0]
        painted = to_paint(rows, period)
        for col_cut in tour.col_cuts:
            cols = next_band(cols, col_cut, col + width)
            if cols.first == cols.stop:
                continue
            with nogil:
                paint(tour, band + cols.first - col, width, painted, to_paint(cols, period), &meter)
                for r in range(painted.stop - painted.first):
                    extend(band + r * width + cols.first - col, cols.stop - cols.first, period,
                           &meter)
        with nogil:
            extend(band, (rows.stop - rows.first) * width, period * width, &meter)
    return 0
