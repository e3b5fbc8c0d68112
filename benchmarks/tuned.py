"""The kernels' twins: plain Python with their data structures, written for speed.

`knightfast.reference` is written to be read. Against these, a ratio measures compilation alone.
"""

import numpy as np

from knightfast.reference.astar import knight_distance

from .peers.graphs import MOVES

AN_EXIT, TAKEN = 1 << 24, 24 << 24  # Python is quickest with integers under 2**30


def _padded(free, margin_value):
    return np.pad(free, 2, constant_values=margin_value).reshape(-1)


def warnsdorff(side):
    """The grid of the greedy walk from the corner, which finishes on the boards that we time.

    A cell holds its exits above its tie-break, and once it is visited, its number.
    """
    stride = side + 4
    steps = [dr * stride + dc for dr, dc in MOVES]
    free = _padded(np.ones((side, side), np.int64), 0)
    inward = np.arange(side) * np.arange(side)[::-1]
    keys = AN_EXIT * sum(np.roll(free, step) for step in steps) + _padded(
        inward[:, None] + inward, 0
    )
    cells = np.where(free, keys, TAKEN).tolist()
    head = 2 * stride + 2
    for number in range(side * side):
        cells[head] = TAKEN + number
        least, best = TAKEN, head
        for step in steps:
            square = head + step
            cells[square] = cell = cells[square] - AN_EXIT
            if cell < least:
                least, best = cell, square
        head = best
    return (np.array(cells) % AN_EXIT).astype(np.int32).reshape(stride, stride)[2:-2, 2:-2]


def astar(board):
    """A function from two connected squares to a shortest path, by the kernel's method of detours.

    Its board is made beforehand.
    """
    stride = board.shape[1] + 4
    moves = [(dr * stride + dc, dr, dc) for dr, dc in MOVES]
    free = bytes(_padded(~board.blocked, False))

    def find(start, goal):
        unseen, came_by = bytearray(free), {}
        source, target = ((row + 2) * stride + col + 2 for row, col in (start, goal))
        y, x = start[0] - goal[0], start[1] - goal[1]
        unseen[source], now, later = 0, [(source, y, x, knight_distance(abs(y), abs(x)))], []
        while True:
            if not now:
                now, later = later, now
            square, y, x, bound = now.pop()
            if bound == 0:
                break
            detours, bound = bound < 0, 1 - bound if bound < 0 else bound - 1
            waits, least, nearest = False, 1 << 60, -1
            for step, dr, dc in moves:
                if not unseen[square + step]:
                    continue
                if not detours:
                    down, across = abs(y + dr), abs(x + dc)
                    if (down > 2 * bound or across > 2 * bound or down + across > 3 * bound) or (
                        bound < 3 and knight_distance(down, across) > bound
                    ):
                        waits = True
                        continue
                unseen[square + step], came_by[square + step] = 0, square
                if y * dr + x * dc < least:
                    least, nearest = y * dr + x * dc, len(now)
                now.append((square + step, y + dr, x + dc, bound))
            if waits:
                later.append((square, y, x, -1 - bound))
            if nearest >= 0:
                now[nearest], now[-1] = now[-1], now[nearest]
        path = [target]
        while path[-1] != source:
            path.append(came_by[path[-1]])
        return np.column_stack(np.divmod(path[::-1], stride)) - 2

    return find
