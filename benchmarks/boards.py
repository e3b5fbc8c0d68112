"""The boards and queries of the benchmarks. All are seeded."""

import numpy as np

import knightfast as kf
from knightfast.cli.workloads import far_apart


def connected_pairs(board, count=200, seed=1):
    """Random starts and goals in the board's main component."""
    reached = np.argwhere(kf.distance_map(board, far_apart(board)[0]) >= 0)
    chosen = reached[np.random.default_rng(seed).integers(len(reached), size=(count, 2))]
    return [(tuple(start), tuple(goal)) for start, goal in chosen.tolist()]


def near_pairs(board, moves=10, count=200, seed=2):
    """Random pairs exactly `moves` apart."""
    rng = np.random.default_rng(seed)
    pairs = []
    while len(pairs) < count:
        start = rng.integers(20, board.shape[0] - 20, size=2)
        goal = start + rng.integers(-20, 21, size=2)
        pair = tuple(start.tolist()), tuple(goal.tolist())
        if not any(board.blocked[x] for x in pair) and kf.distances(board, *pair) == moves:
            pairs.append(pair)
    return pairs


def walled_in(board, goal, room=0):
    """The board with a wall, two squares thick, `room` squares from the goal."""
    mask = board.blocked.copy()
    rows, cols = np.indices(mask.shape)
    ring = np.maximum(abs(rows - goal[0]), abs(cols - goal[1]))
    mask[ring <= room + 2] = True
    mask[ring <= room] = False
    return kf.Board.from_mask(mask, piece=board.piece)


def serpentine(side, width):
    """One corridor, `width` squares wide, that winds over the whole board between thick walls."""
    mask = np.zeros((side, side), bool)
    for turn, top in enumerate(range(width, side - 2 - width, width + 2)):
        mask[top : top + 2] = True
        mask[top : top + 2, slice(0, 4) if turn % 2 else slice(-4, None)] = False
    return mask


def maze(side, seed=3):
    """A perfect maze, dug depth first, of rooms 3 squares wide between walls 2 thick."""
    rng = np.random.default_rng(seed)
    cells = (side + 2) // 5
    mask = np.ones((side, side), bool)
    mask[:3, :3] = False
    trail = [(0, 0)]
    while trail:
        row, col = trail[-1]
        around = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
        fresh = [(r, c) for r, c in around if 0 <= r < cells > c >= 0 and mask[5 * r, 5 * c]]
        if not fresh:
            trail.pop()
            continue
        r, c = fresh[rng.integers(len(fresh))]
        mask[5 * min(r, row) : 5 * max(r, row) + 3, 5 * min(c, col) : 5 * max(c, col) + 3] = False
        trail.append((r, c))
    return mask


def balanced_holes(side, share=0.05, seed=0):
    """Holes, as many light as dark, and none within 3 squares of the rim."""
    rng = np.random.default_rng(seed)
    rows, cols = np.indices((side, side))
    inner = (np.minimum(rows, cols) >= 3) & (np.maximum(rows, cols) < side - 3)
    mask = np.zeros((side, side), bool)
    for colour in (0, 1):
        places = np.flatnonzero(inner & ((rows + cols) % 2 == colour))
        mask.flat[rng.choice(places, round(share * side * side / 2), replace=False)] = True
    return mask


def disc(side):
    """Its mirror symmetry keeps the colours balanced."""
    y, x = np.indices((side, side), sparse=True)
    return np.hypot(y - (side - 1) / 2, x - (side - 1) / 2) >= side / 2
