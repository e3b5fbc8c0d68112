# The levels of a tile's squares, kept as bits until a map of distances is written out in order.
#
# Layout: a tile has a few *bit planes*, and word k of them holds bit k of each square's level.
# Those few bits are enough within SPAN levels of the tile's first. A square that is reached later
# goes straight into the map.

from common.bits cimport pop_lowest
from common.stopping cimport Meter, spend
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

cdef enum:
    LEVEL_BITS = 4
    SPAN = 1 << LEVEL_BITS


cdef struct Planes:
    uint64_t words[LEVEL_BITS]
    uint64_t late  # the squares that are in the map already
    uint32_t first_inverted  # ~ the first level, so that 0 is later than any


cdef struct Map:
    Planes* tiles
    int64_t width  # tiles a row, rim included
    int32_t* distances
    int64_t rows
    int64_t cols


cdef inline void enter(const Map* chart, const uint32_t* tiles, const uint64_t* front,
                       int64_t count, uint32_t level) noexcept nogil:
    cdef uint64_t masks[LEVEL_BITS]
    cdef uint64_t bits
    cdef Planes* planes
    cdef int64_t i, k, corner
    for k in range(LEVEL_BITS):
        masks[k] = -<uint64_t>(level >> k & 1)
    for i in range(count):
        planes, bits = &chart.tiles[tiles[i]], front[i]
        planes.first_inverted = max(planes.first_inverted, ~level)
        for k in range(LEVEL_BITS):
            planes.words[k] |= bits & masks[k]
        if level - ~planes.first_inverted >= SPAN:
            planes.late |= bits
            corner = 8 * ((tiles[i] // chart.width - 1) * chart.cols + tiles[i] % chart.width - 1)
            while bits:
                k = pop_lowest(&bits)
                chart.distances[corner + (k >> 3) * chart.cols + (k & 7)] = level


cdef inline void read_levels(const Planes* planes, uint64_t unreached, const uint64_t* as_bytes,
                             int32_t* levels) noexcept nogil:
    """Of a tile's 64 squares, with -1 for the unreached."""
    cdef uint32_t first = ~planes.first_inverted
    cdef uint8_t low[64]  # each level's low bits, under a bit for unreached
    cdef signed char age
    cdef uint64_t word
    cdef int i, k
    for i in range(8):
        word = as_bytes[<uint8_t>(unreached >> 8 * i)] << 8 - LEVEL_BITS - 1
        for k in range(LEVEL_BITS - 1, -1, -1):
            word = 2 * word + as_bytes[<uint8_t>(planes.words[k] >> 8 * i)]
        memcpy(&low[8 * i], &word, 8)
    for i in range(64):
        age = ((low[i] - <uint8_t>first) & (SPAN - 1)) | (low[i] & 128)
        levels[i] = (first + age) | -(age < 0)


cdef inline int write_out(const Map* chart, const uint64_t* free, const uint64_t* unseen,
                          Meter* meter) except -1 nogil:
    cdef uint64_t as_bytes[256]  # each bit of the index in a byte of its own
    cdef uint8_t spaced[8]
    cdef int32_t levels[64]
    cdef int32_t* corner
    cdef int64_t down, across, tile, height, width, i, k, cols = chart.cols
    for i in range(256):
        for k in range(8):
            spaced[k] = i >> k & 1
        memcpy(&as_bytes[i], spaced, 8)
    for down in range((chart.rows + 7) // 8):
        for across in range(chart.width - 2):
            spend(meter, 32)
            tile = (down + 1) * chart.width + across + 1
            corner = &chart.distances[8 * (down * cols + across)]
            height, width = min(chart.rows - 8 * down, 8), min(cols - 8 * across, 8)
            read_levels(&chart.tiles[tile], ~free[tile] | unseen[tile], as_bytes, levels)
            for i in range(height):
                if width == 8 and not <uint8_t>(chart.tiles[tile].late >> 8 * i):
                    memcpy(corner + i * cols, &levels[8 * i], 32)
                    continue
                for k in range(width):
                    if not chart.tiles[tile].late >> 8 * i + k & 1:
                        corner[i * cols + k] = levels[8 * i + k]
    return 0
