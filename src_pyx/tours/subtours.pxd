# The subtours of a large 2-factor: finding them, and merging them where they run side by side.
#
# Layout: a label for each square, and for each subtour one of its squares, its size and its parent
# in a union-find. A square with no move in use is in no subtour.
#
# Cost: labelling is linear. A merge follows a subtour only to the first place where it can join
# another, which is seldom far, so the largest subtour is never followed.

from common.bits cimport lowest_bit, opposite, pop_lowest, random_below, several
from common.stopping cimport blank, spend
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t, uint8_t
from tours.stretches cimport (Knot, Stretches, follow_knots, knot_at_or_before, number_of,
                              subtour_at)
from tours.two_factor cimport TwoFactor, flipped_square, join, onward_from, root, spare_moves


cdef struct Subtour:
    int64_t square  # one of its own; an end, for the path
    int64_t size


cdef struct Subtours:
    int32_t* label  # each square's subtour, or -1
    int64_t cells  # the length of `label`
    Subtour* subtour
    int32_t* parent
    int64_t most  # the length of those two
    int32_t count  # as labelled
    int32_t apart  # after merging
    int32_t largest
    Stretches* stretches  # which stand in for `label`, unless this is NULL


cdef inline int32_t label_of(const Subtours* subtours, int64_t square) noexcept nogil:
    if subtours.stretches != NULL:
        return subtour_at(subtours.stretches, square)
    return subtours.label[square]


cdef inline int64_t write_along(TwoFactor* factor, int32_t* out, int64_t one, int64_t other,
                                int32_t value, int32_t other_value, int change) except -1 nogil:
    """Follow a subtour from its two ends, or both ways from one square of a loop, and count it.

    One way writes `value` on, adding `change` a move, and the other `other_value` back. Each
    step waits on a load, so the two together take about the time of one.
    """
    cdef const uint8_t* used = factor.used
    cdef int64_t jump[129]
    cdef uint8_t back[129]
    cdef int64_t size = 1 + (one != other), reported = 0
    cdef uint32_t move = used[one] & -used[one]
    cdef uint32_t other_move = used[other] ^ move * (one == other)
    cdef int k
    for k in range(8):
        jump[1 << k], back[1 << k] = factor.step[k], opposite(k)
    out[other] = other_value
    out[one] = value
    while True:
        one += jump[move]
        if one == other:
            return size
        value += change
        out[one], move = value, used[one] ^ back[move]
        other += jump[other_move]
        if one == other:
            return size + 1
        other_value -= change
        out[other], other_move = other_value, used[other] ^ back[other_move]
        size += 2
        if size - reported > 4096:
            spend(&factor.meter, size - reported)
            reported = size


cdef inline bint any_unlabelled(const int32_t* label, const uint8_t* used) noexcept nogil:
    """Of 64 squares. The compiler does many at a time."""
    cdef int32_t signs = 0
    cdef int i
    for i in range(64):
        signs |= label[i] & -<int32_t>used[i]
    return signs < 0


cdef inline bint label_subtours(TwoFactor* factor, Subtours* subtours,
                                const int64_t* ends) except -1 nogil:
    """False if there are too many. `ends` are the path's, or -1 if all the subtours are loops."""
    cdef int64_t square = 0, first = ends[0], last = ends[1], size
    cdef int64_t left = factor.in_use + (first >= 0)  # squares to label
    cdef int32_t count = 0
    cdef const int32_t* label = subtours.label
    cdef const uint8_t* used = factor.used
    blank(subtours.label, subtours.cells, &factor.meter)
    subtours.largest = 0
    while left:
        if first < 0:
            while square + 64 <= subtours.cells and not any_unlabelled(label + square,
                                                                       used + square):
                spend(&factor.meter, 16)
                square += 64
            while label[square] >= 0 or not used[square]:
                square += 1
            first = last = square
        if count == subtours.most:
            return False
        size = write_along(factor, subtours.label, first, last, count, count, 0)
        spend(&factor.meter, size & 4095)
        subtours.subtour[count], subtours.parent[count] = Subtour(first, size), count
        if size > subtours.subtour[subtours.largest].size:
            subtours.largest = count
        count += 1
        left -= size
        first = -1
    subtours.count = subtours.apart = count
    return True


cdef inline bint label_knots(TwoFactor* factor, Subtours* subtours, int64_t end) except -1 nogil:
    """Label the subtours by their stretches. False if there are too many.

    `end` is one of the path's, or -1. It must be a knot, as must the other.
    """
    cdef Stretches* stretches = subtours.stretches
    cdef int64_t i, first, size
    cdef int32_t count = 0
    subtours.largest = 0
    for i in range(-1 if end >= 0 else 0, stretches.count):
        spend(&factor.meter, 1)
        first = i if i >= 0 else knot_at_or_before(stretches, number_of(stretches, end))
        if stretches.knot[first].subtour >= 0:
            continue
        if count == subtours.most:
            return False
        size = follow_knots(factor, stretches, first, count)
        subtours.subtour[count] = Subtour(stretches.knot[first].square, size)
        subtours.parent[count] = count
        if size > subtours.subtour[subtours.largest].size:
            subtours.largest = count
        count += 1
    subtours.count = subtours.apart = count
    return True


cdef inline void absorb(Subtours* subtours, int32_t whole, int32_t part) noexcept nogil:
    subtours.parent[part] = whole
    subtours.subtour[whole].size += subtours.subtour[part].size
    if subtours.subtour[whole].size > subtours.subtour[subtours.largest].size:
        subtours.largest = whole
    subtours.apart -= 1


cdef inline bint may_join(const TwoFactor* factor, int64_t one, int64_t other) noexcept nogil:
    """False where `join` is sure to fail, which is quicker to see than a label."""
    return (factor.used[one] & factor.used[other]) | factor.room[one] | factor.room[other]


cdef inline int32_t other_at(Subtours* subtours, int64_t square, int32_t mine) noexcept nogil:
    """The subtour that a square is now in; or -1, if that is none, or is `mine`."""
    cdef int32_t theirs = label_of(subtours, square)
    if theirs < 0 or theirs == mine:
        return -1
    theirs = root(subtours.parent, theirs)
    return -1 if theirs == mine else theirs


cdef inline bint merge_at(TwoFactor* factor, Subtours* subtours, int64_t square,
                          int32_t mine) noexcept nogil:
    """Whether a subtour could be merged with another, by a spare move of one of its squares."""
    cdef uint64_t spare = spare_moves(factor, square)
    cdef int32_t theirs
    cdef int k
    while spare:
        k = pop_lowest(&spare)
        if may_join(factor, square, square + factor.step[k]):
            theirs = other_at(subtours, square + factor.step[k], mine)
            if theirs >= 0 and join(factor, square, k):
                absorb(subtours, theirs, mine)
                return True
    return False


cdef inline int64_t seek_outlet(TwoFactor* factor, Subtours* subtours, int32_t mine,
                                bint joining) except -2 nogil:
    """Follow a subtour, and return a random spare move to another as 8 * square + move; or -1.

    If `joining`, it instead merges the two by the first such move that will do, and returns -1.
    """
    cdef int64_t first = subtours.subtour[mine].square, square, chosen = -1
    cdef uint64_t spare, onward, directions = factor.used[first]
    cdef uint32_t seen = 0
    cdef int k
    while directions:  # a path needs both ways
        square, onward = first, 1 << pop_lowest(&directions)
        while True:
            spend(&factor.meter, 4)
            if joining and merge_at(factor, subtours, square, mine):
                return -1
            spare = 0 if joining else spare_moves(factor, square)
            while spare:
                k = pop_lowest(&spare)
                if other_at(subtours, square + factor.step[k], mine) >= 0:
                    seen += 1
                    chosen = chosen if random_below(&factor.random, seen) else 8 * square + k
            if not onward:
                break
            k = lowest_bit(onward)
            square += factor.step[k]
            onward = onward_from(factor, square, k)
            if square == first:
                return chosen
    return chosen


cdef inline bint stands_apart(const Subtours* subtours, int32_t subtour) noexcept nogil:
    return subtours.parent[subtour] == subtour and subtour != subtours.largest


cdef inline int merge_at_knots(TwoFactor* factor, Subtours* subtours) except -1 nogil:
    """Nearly all subtours meet at some knot, and then none has to be followed along a stretch.

    In the first pass, a subtour's knots are passed over once it has joined another.
    """
    cdef const Knot* knot = subtours.stretches.knot
    cdef int64_t i
    cdef int32_t mine
    cdef int sweep
    for sweep in range(2):
        for i in range(subtours.stretches.count):
            spend(&factor.meter, 4)
            mine = root(subtours.parent, knot[i].subtour) if sweep else knot[i].subtour
            if stands_apart(subtours, mine):
                merge_at(factor, subtours, knot[i].square, mine)
    return 0


cdef inline int merge_subtours(TwoFactor* factor, Subtours* subtours) except -1 nogil:
    """Small subtours go first, since they are the quickest to follow."""
    cdef int64_t limit = 64, before = 0
    cdef int32_t subtour
    if subtours.stretches != NULL:
        merge_at_knots(factor, subtours)
    while subtours.apart > 1 and (subtours.apart != before or limit <= 16 * factor.in_use):
        before = subtours.apart
        for subtour in range(subtours.count):
            spend(&factor.meter, 1)
            if stands_apart(subtours, subtour) and subtours.subtour[subtour].size <= limit:
                seek_outlet(factor, subtours, subtour, True)
        limit = min(16 * limit, 1LL << 40)
    return 0


cdef inline bint flips_lie_together(TwoFactor* factor, int64_t budget) except -1 nogil:
    """Whether a walk of `budget` moves each way finds the journal's squares all in one subtour.

    Then the flips have split nothing off, and have merged every subtour that they touched.
    """
    cdef int64_t i, square, first = -1, unseen = 0
    cdef uint64_t directions, onward
    cdef int k
    for i in range(2 * factor.flips):
        square = flipped_square(factor, i)
        if factor.used[square] and not factor.came_by[square]:
            first, factor.came_by[square] = square, 1
            unseen += 1
    if first < 0:
        return False
    unseen -= 1
    directions, factor.came_by[first] = factor.used[first], 0
    while directions and unseen:
        square, onward = first, 1 << pop_lowest(&directions)
        for _ in range(budget):
            spend(&factor.meter, 1)
            k = lowest_bit(onward)
            square += factor.step[k]
            onward = onward_from(factor, square, k)
            unseen -= factor.came_by[square]
            factor.came_by[square] = 0
            if not (onward and unseen) or square == first:
                break
    for i in range(2 * factor.flips):
        factor.came_by[flipped_square(factor, i)] = 0
    return unseen == 0


cdef inline bint flips_leave_short_loop(TwoFactor* factor, int64_t most) except -1 nogil:
    """Whether one of the journal's squares is on a loop of at most so many."""
    cdef int64_t i, first, square
    cdef uint64_t onward
    cdef int k
    for i in range(factor.flips):
        square = first = flipped_square(factor, 2 * i)
        onward = factor.used[first]
        spend(&factor.meter, most)
        for _ in range(most):
            if not onward:
                break
            k = lowest_bit(onward)
            square += factor.step[k]
            onward = onward_from(factor, square, k)
            if square == first:
                return True
    return False


cdef inline void note_merged(TwoFactor* factor, Subtours* subtours) noexcept nogil:
    """Record that all the subtours in the journal are now one."""
    cdef int64_t i
    cdef int32_t mine, all_of_them = -1
    for i in range(2 * factor.flips):
        mine = label_of(subtours, flipped_square(factor, i))
        if mine >= 0:
            mine = root(subtours.parent, mine)
            all_of_them = mine if all_of_them < 0 else all_of_them
            if mine != all_of_them:
                absorb(subtours, all_of_them, mine)


cdef inline int find_ends(TwoFactor* factor, int64_t cells, int64_t* ends) except -1 nogil:
    """The first two squares that have one move in use; or -1."""
    cdef int64_t top = 0, square, stop
    cdef const uint8_t* used = factor.used
    cdef uint8_t any_end
    cdef int found = 0
    ends[0] = ends[1] = -1
    while top < cells and found < 2:
        stop, any_end = min(top + 512, cells), 0
        spend(&factor.meter, 64)
        for square in range(top, stop):  # the compiler does many of these at a time
            any_end |= (used[square] != 0) & (<uint8_t>(used[square] & (used[square] - 1)) == 0)
        for square in range(top, stop if any_end else top):
            if used[square] and not several(used[square]) and found < 2:
                ends[found] = square
                found += 1
        top = stop
    return 0


cdef inline int number_subtour(TwoFactor* factor, int32_t* numbers, int64_t cells,
                               int64_t start) except -1 nogil:
    """Write the move numbers of a 2-factor that is one subtour, and leave the other squares alone.

    They count from `start`; if that is -1, from the first end or the first square.
    """
    cdef int64_t ends[2]
    find_ends(factor, cells, ends)
    if start < 0:
        start = max(ends[0], 0)
        while not factor.used[start]:
            spend(&factor.meter, 1)
            start += 1
    cdef int64_t other = start if ends[0] < 0 else ends[0] + ends[1] - start
    cdef int32_t far = factor.in_use  # the number at the path's end, or back at a loop's start
    write_along(factor, numbers, start, other, 0, far, 1)
    return 0
