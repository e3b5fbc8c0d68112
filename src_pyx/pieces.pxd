# The pieces of a large web: finding them, and merging them where they run side by side.
#
# Layout: a label for each square, and for each piece one of its squares, its size and its parent
# in a union-find. A square with no move in use is in no piece.
#
# Cost: labelling is linear. A merge follows a piece only to the first place where it can join
# another, which is seldom far, so the largest piece is never followed.

from bits cimport lowest_bit, opposite, pop_lowest, random_below, several
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from pulse cimport beat, blank
from web cimport Web, flipped_square, join, onward_from, root, spare_moves


cdef struct Piece:
    int64_t square  # one of its own; an end, for the path
    int64_t size


cdef struct Pieces:
    int32_t* label  # each square's piece, or -1
    int64_t cells  # the length of `label`
    Piece* piece
    int32_t* parent
    int64_t most  # the length of those two
    int32_t count  # as labelled
    int32_t apart  # after merging
    int32_t largest


cdef inline int64_t write_along(Web* web, int32_t* out, int64_t one, int64_t other,
                                int32_t value, int32_t other_value, int change) except -1 nogil:
    """Follow a piece from its two ends, or both ways from one square of a loop, and count it.

    One way writes `value` on, adding `change` a move, and the other `other_value` back. Each
    step waits on a load, so the two together take about the time of one.
    """
    cdef const uint8_t* used = web.used
    cdef int64_t jump[129]
    cdef uint8_t back[129]
    cdef int64_t size = 1 + (one != other), beaten = 0
    cdef uint32_t way = used[one] & -used[one]
    cdef uint32_t other_way = used[other] ^ way * (one == other)
    cdef int k
    for k in range(8):
        jump[1 << k], back[1 << k] = web.step[k], opposite(k)
    out[other] = other_value
    out[one] = value
    while True:
        one += jump[way]
        if one == other:
            return size
        value += change
        out[one], way = value, used[one] ^ back[way]
        other += jump[other_way]
        if one == other:
            return size + 1
        other_value -= change
        out[other], other_way = other_value, used[other] ^ back[other_way]
        size += 2
        if size - beaten > 4096:
            beat(&web.pulse, size - beaten)
            beaten = size


cdef inline bint any_unlabelled(const int32_t* label, const uint8_t* used) noexcept nogil:
    """Of 64 squares. The compiler does many at a time."""
    cdef int32_t signs = 0
    cdef int i
    for i in range(64):
        signs |= label[i] & -<int32_t>used[i]
    return signs < 0


cdef inline bint label_pieces(Web* web, Pieces* pieces, const int64_t* ends) except -1 nogil:
    """False if there are too many. `ends` are the path's, or -1 if all the pieces are loops."""
    cdef int64_t square = 0, first = ends[0], last = ends[1], size
    cdef int64_t left = web.in_use + (first >= 0)  # squares to label
    cdef int32_t count = 0
    cdef const int32_t* label = pieces.label
    cdef const uint8_t* used = web.used
    blank(pieces.label, pieces.cells, &web.pulse)
    pieces.largest = 0
    while left:
        if first < 0:
            while square + 64 <= pieces.cells and not any_unlabelled(label + square, used + square):
                beat(&web.pulse, 16)
                square += 64
            while label[square] >= 0 or not used[square]:
                square += 1
            first = last = square
        if count == pieces.most:
            return False
        size = write_along(web, pieces.label, first, last, count, count, 0)
        beat(&web.pulse, size & 4095)
        pieces.piece[count], pieces.parent[count] = Piece(first, size), count
        if size > pieces.piece[pieces.largest].size:
            pieces.largest = count
        count += 1
        left -= size
        first = -1
    pieces.count = pieces.apart = count
    return True


cdef inline void absorb(Pieces* pieces, int32_t whole, int32_t part) noexcept nogil:
    pieces.parent[part] = whole
    pieces.piece[whole].size += pieces.piece[part].size
    if pieces.piece[whole].size > pieces.piece[pieces.largest].size:
        pieces.largest = whole
    pieces.apart -= 1


cdef inline int64_t seek_way_out(Web* web, Pieces* pieces, int32_t mine,
                                 bint joining) except -2 nogil:
    """Follow a piece, and return a spare move to another as 8 * square + move; or -1.

    If `joining`, it is the first by which the two could be merged, and they now are. Otherwise it
    is one at random.
    """
    cdef int64_t first = pieces.piece[mine].square, square, other, chosen = -1
    cdef uint64_t spare, onward, ways = web.used[first]
    cdef uint32_t seen = 0
    cdef int32_t theirs
    cdef int k
    while ways:  # a path needs both ways
        square, onward = first, 1 << pop_lowest(&ways)
        while True:
            beat(&web.pulse, 4)
            spare = spare_moves(web, square)
            while spare:
                k = pop_lowest(&spare)
                other = square + web.step[k]
                theirs = pieces.label[other]
                if theirs < 0 or theirs == mine:
                    continue
                theirs = root(pieces.parent, theirs)
                if theirs == mine:
                    continue
                if not joining:
                    seen += 1
                    chosen = chosen if random_below(&web.random, seen) else 8 * square + k
                elif join(web, square, k):
                    absorb(pieces, theirs, mine)
                    return 8 * square + k
            if not onward:
                break
            k = lowest_bit(onward)
            square += web.step[k]
            onward = onward_from(web, square, k)
            if square == first:
                return chosen
    return chosen


cdef inline bint stands_apart(const Pieces* pieces, int32_t piece) noexcept nogil:
    return pieces.parent[piece] == piece and piece != pieces.largest


cdef inline int merge_pieces(Web* web, Pieces* pieces) except -1 nogil:
    """Small pieces go first, since they are the quickest to follow."""
    cdef int64_t limit = 64, before = 0
    cdef int32_t piece
    while pieces.apart > 1 and (pieces.apart != before or limit <= 16 * web.in_use):
        before = pieces.apart
        for piece in range(pieces.count):
            beat(&web.pulse, 1)
            if stands_apart(pieces, piece) and pieces.piece[piece].size <= limit:
                seek_way_out(web, pieces, piece, True)
        limit = min(16 * limit, 1LL << 40)
    return 0


cdef inline bint flips_lie_together(Web* web, int64_t budget) except -1 nogil:
    """Whether a walk of `budget` moves each way finds the journal's squares all in one piece.

    Then the flips have split nothing off, and have merged every piece that they touched.
    """
    cdef int64_t i, square, first = -1, unseen = 0
    cdef uint64_t ways, onward
    cdef int k
    for i in range(2 * web.flips):
        square = flipped_square(web, i)
        if web.used[square] and not web.came_by[square]:
            first, web.came_by[square] = square, 1
            unseen += 1
    if first < 0:
        return False
    unseen -= 1
    ways, web.came_by[first] = web.used[first], 0
    while ways and unseen:
        square, onward = first, 1 << pop_lowest(&ways)
        for _ in range(budget):
            beat(&web.pulse, 1)
            k = lowest_bit(onward)
            square += web.step[k]
            onward = onward_from(web, square, k)
            unseen -= web.came_by[square]
            web.came_by[square] = 0
            if not (onward and unseen) or square == first:
                break
    for i in range(2 * web.flips):
        web.came_by[flipped_square(web, i)] = 0
    return unseen == 0


cdef inline bint flips_leave_short_loop(Web* web, int64_t most) except -1 nogil:
    """Whether one of the journal's squares is on a loop of at most so many."""
    cdef int64_t i, first, square
    cdef uint64_t onward
    cdef int k
    for i in range(web.flips):
        square = first = flipped_square(web, 2 * i)
        onward = web.used[first]
        beat(&web.pulse, most)
        for _ in range(most):
            if not onward:
                break
            k = lowest_bit(onward)
            square += web.step[k]
            onward = onward_from(web, square, k)
            if square == first:
                return True
    return False


cdef inline void note_merged(Web* web, Pieces* pieces) noexcept nogil:
    """Record that all the pieces in the journal are now one."""
    cdef int64_t i
    cdef int32_t mine, all_of_them = -1
    for i in range(2 * web.flips):
        mine = pieces.label[flipped_square(web, i)]
        if mine >= 0:
            mine = root(pieces.parent, mine)
            all_of_them = mine if all_of_them < 0 else all_of_them
            if mine != all_of_them:
                absorb(pieces, all_of_them, mine)


cdef inline int find_ends(Web* web, int64_t cells, int64_t* ends) except -1 nogil:
    """The first two squares that have one move in use; or -1."""
    cdef int64_t top = 0, square, stop
    cdef const uint8_t* used = web.used
    cdef uint8_t any_end
    cdef int found = 0
    ends[0] = ends[1] = -1
    while top < cells and found < 2:
        stop, any_end = min(top + 512, cells), 0
        beat(&web.pulse, 64)
        for square in range(top, stop):  # the compiler does many of these at a time
            any_end |= (used[square] != 0) & (<uint8_t>(used[square] & (used[square] - 1)) == 0)
        for square in range(top, stop if any_end else top):
            if used[square] and not several(used[square]) and found < 2:
                ends[found] = square
                found += 1
        top = stop
    return 0


cdef inline int number_piece(Web* web, int32_t* numbers, int64_t cells, int64_t start,
                             bint reverse) except -1 nogil:
    """Write the move numbers of a web that is one piece, and leave the other squares alone.

    They count from `start`; if that is -1, from the first end or the first square.
    """
    cdef int64_t ends[2]
    find_ends(web, cells, ends)
    cdef int32_t last = web.in_use - (ends[0] < 0)
    if start < 0:
        start = max(ends[0], 0)
        while not web.used[start]:
            beat(&web.pulse, 1)
            start += 1
    cdef int64_t other = start if ends[0] < 0 else ends[0] + ends[1] - start
    cdef int32_t far = web.in_use  # a loop's start, counted the long way round; or the path's end
    if reverse:
        write_along(web, numbers, start, other, last, last - far, -1)
    else:
        write_along(web, numbers, start, other, 0, far, 1)
    return 0
