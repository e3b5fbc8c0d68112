# Making every move from a front of 8x8 tiles. See tiles.pyx for the layout.

from libc.stdint cimport int64_t, uint32_t, uint64_t

cdef extern from *:
    """
    #define KF_EVERY_ROW 0x0101010101010101ULL
    """
    const uint64_t EVERY_ROW "KF_EVERY_ROW"


cdef struct Fronts:
    const uint32_t* tiles  # of this level
    const uint64_t* bits
    int64_t count
    const uint64_t* unseen  # by tile, as the next is
    uint64_t* arrivals  # the squares of the next level
    uint32_t* reached  # the tiles that have any
    int64_t width


cdef struct Strip:
    # Three tiles side by side, or one above another.
    uint64_t before
    uint64_t here
    uint64_t after


cdef inline Strip apart(uint64_t westward, uint64_t eastward, int by) noexcept nogil:
    """One word moved `by` columns to the west, and one to the east."""
    cdef uint64_t west = ((1ULL << by) - 1) * EVERY_ROW, east = west << (8 - by)
    return Strip(
        (westward & west) << (8 - by), (eastward & ~east) << by | (westward & ~west) >> by,
        (eastward & east) >> (8 - by),
    )


cdef inline Strip upright(uint64_t up, uint64_t down, int by, uint64_t far_up, uint64_t far_down,
                          int far) noexcept nogil:
    """Words moved `by` rows, which may be 0, and `far` rows, which may not."""
    return Strip(
        up << 8 << (56 - 8 * by) | far_up << (64 - 8 * far),
        down << 8 * by | up >> 8 * by | far_down << 8 * far | far_up >> 8 * far,
        down >> 8 >> (56 - 8 * by) | far_down >> (64 - 8 * far),
    )


cdef inline int64_t offer(Fronts* fronts, int64_t size, int64_t tile, uint64_t bits) noexcept nogil:
    """Note arrivals in a tile, and list the tile if they are its first. It does not branch."""
    cdef uint64_t earlier = fronts.arrivals[tile]
    cdef uint64_t now = earlier | (bits & fronts.unseen[tile])
    fronts.arrivals[tile] = now
    fronts.reached[size] = tile
    return size + (now - 1 < earlier - 1)  # bits are only added, so this is so only if 0 wraps


cdef inline int64_t offer_column(Fronts* fronts, int64_t size, int64_t tile,
                                 Strip column) noexcept nogil:
    size = offer(fronts, size, tile - fronts.width, column.before)
    size = offer(fronts, size, tile, column.here)
    return offer(fronts, size, tile + fronts.width, column.after)


cdef inline int64_t offer_moves(Fronts* fronts, int64_t size, int64_t tile, Strip up, Strip down,
                                int a, Strip far_up, Strip far_down, int b) noexcept nogil:
    """Finish moves that have gone sideways, by going `a` rows, or `b` rows for the far ones."""
    size = offer_column(fronts, size, tile - 1,
                        upright(up.before, down.before, a, far_up.before, far_down.before, b))
    size = offer_column(fronts, size, tile,
                        upright(up.here, down.here, a, far_up.here, far_down.here, b))
    return offer_column(fronts, size, tile + 1,
                        upright(up.after, down.after, a, far_up.after, far_down.after, b))


cdef inline int64_t spread(Fronts fronts, int a, int b) noexcept nogil:
    """Returns how many tiles it listed in `reached`."""
    cdef int64_t i, size = 0
    cdef Strip wide, tall
    for i in range(fronts.count):
        wide = apart(fronts.bits[i], fronts.bits[i], b)
        tall = apart(fronts.bits[i], fronts.bits[i], a)
        size = offer_moves(&fronts, size, fronts.tiles[i], wide, wide, a, tall, tall, b)
    return size


cdef inline uint64_t beside(const uint64_t* free, int dc) noexcept nogil:
    """The squares of a tile that have a free one a column to the west (-1) or the east (1)."""
    if dc < 0:
        return (free[0] << 1 & ~EVERY_ROW) | ((free - 1)[0] >> 7 & EVERY_ROW)
    return (free[0] & ~EVERY_ROW) >> 1 | (free[1] & EVERY_ROW) << 7


cdef inline int64_t spread_lamely(Fronts fronts, const uint64_t* free,
                                  bint backward) noexcept nogil:
    """The horse's. Its leg is next to where it leaves, and diagonal to where it lands."""
    cdef int64_t i, size = 0, width = fronts.width
    cdef uint64_t bits, west, east, north, south, north_west, north_east, south_west, south_east
    cdef const uint64_t* tile
    for i in range(fronts.count):
        tile, bits = free + fronts.tiles[i], fronts.bits[i]
        west, east = beside(tile, -1), beside(tile, 1)
        if backward:
            north_west = bits & (west << 8 | beside(tile - width, -1) >> 56)
            north_east = bits & (east << 8 | beside(tile - width, 1) >> 56)
            south_west = bits & (west >> 8 | beside(tile + width, -1) << 56)
            south_east = bits & (east >> 8 | beside(tile + width, 1) << 56)
            size = offer_moves(
                &fronts, size, fronts.tiles[i], apart(north_west, north_east, 2),
                apart(south_west, south_east, 2), 1, apart(north_west, north_east, 1),
                apart(south_west, south_east, 1), 2
            )
        else:
            north = bits & (tile[0] << 8 | (tile - width)[0] >> 56)
            south = bits & (tile[0] >> 8 | tile[width] << 56)
            size = offer_moves(
                &fronts, size, fronts.tiles[i], apart(bits & west, bits & east, 2),
                apart(bits & west, bits & east, 2), 1, apart(north, north, 1),
                apart(south, south, 1), 2
            )
    return size
