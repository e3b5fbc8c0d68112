"""Any leaper's shortest path on a board with no edges, in constant time.

Let it make (p + u) / 2 moves of (a, b), (p - u) / 2 of (a, -b), (q + v) / 2 of (b, a) and
(q - v) / 2 of (b, -a), where a negative number means the opposite move. Then it travels
a p + b q rows and b u + a v columns, in max(|p|, |u|) + max(|q|, |v|) moves.

With a and b coprime, the solutions are p = p0 + b s and v = v0 + b t for whole s and t, half
or fewer of which give whole numbers of moves. The number of moves is convex in (s, t), and its
contours run only along s, t, s + t and s - t. So a best whole solution lies within 4 steps of
the best real one, which uses the two moves either side of the straight line.
"""

from math import gcd
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.pieces import Move
from .._core.squares import Square

Coordinate = TypeVar("Coordinate", int, NDArray[np.int64])

_NEAR = range(-5, 7)  # 4 steps either way, and room for rounding
_ROUNDS = 1 << 16  # taken at a time, which bounds the memory and lets Ctrl-C in


def in_reach(leap: Move, dr: Coordinate, dc: Coordinate) -> bool | NDArray[np.bool_]:
    """Whether any number of moves adds up to (dr, dc)."""
    unit = gcd(*leap)
    keeps_colour = sum(leap) // unit % 2 == 0
    if unit == 1 and not keeps_colour:
        return True
    astray: int | NDArray[np.int64] = dr % unit + dc % unit + (dr + dc) // unit * keeps_colour % 2
    return astray < 1


def least_moves(leap: Move, dr: NDArray[np.int64], dc: NDArray[np.int64]) -> NDArray[np.int64]:
    """A bound for each of many gaps, or -1 where it is out of reach."""
    if leap[1] >= 2**61:
        return np.zeros_like(dr)
    x, y = abs(dr), abs(dc)
    least = np.maximum(-(-np.maximum(x, y) // leap[1]), -(-(x + y) // sum(leap)))
    return np.where(in_reach(leap, dr, dc), least, -1)


def fewest_moves(leap: Move, dr: int, dc: int) -> list[tuple[Move, int]]:
    """The moves of a shortest path across (dr, dc), which is in reach, and how many of each."""
    if abs(dr) < abs(dc):
        return [((c, r), count) for (r, c), count in fewest_moves(leap, dc, dr)]
    unit = gcd(*leap)
    a, b, rows, cols = leap[0] // unit, leap[1] // unit, abs(dr) // unit, abs(dc) // unit
    real_p = (b * cols - a * rows) // (b * b - a * a) if b * cols > a * rows else 0
    real_v = (cols - b * real_p) // a if a else 0

    def near(real: int, total: int) -> list[tuple[int, int]]:
        """Whole solutions of a x + b y = total with x near `real`."""
        x = real - (real - total * pow(a, -1, b)) % b
        return [(x + b * step, (total - a * x) // b - a * step) for step in _NEAR]

    across = near(real_v, cols)
    _, p, q, v, u = min(
        (max(abs(p), abs(u)) + max(abs(q), abs(v)), p, q, v, u)
        for p, q in near(real_p, rows)
        for v, u in across
        if (p - u) % 2 == 0 and (q - v) % 2 == 0
    )
    down, right = (unit if dr >= 0 else -unit), (unit if dc >= 0 else -unit)
    twice = [(a, b, p + u), (a, -b, p - u), (b, a, q + v), (b, -a, q - v)]
    return [
        ((r * down * n // abs(n), c * right * n // abs(n)), abs(n) // 2) for r, c, n in twice if n
    ]


def edgeless_distance(leap: Move, start: Square, goal: Square) -> int:
    """The number of moves, or -1."""
    dr, dc = goal[0] - start[0], goal[1] - start[1]
    if not in_reach(leap, dr, dc):
        return -1
    return sum(count for _, count in fewest_moves(leap, dr, dc))


def stray(leap: Move) -> int:
    """`edgeless_path` keeps within this many squares of the straight line."""
    return 4 * leap[1]


def edgeless_path(leap: Move, start: Square, goal: Square, squares: NDArray[np.int64]) -> None:
    """Write a shortest path that spreads each of its four kinds of move evenly along its length."""
    kinds = fewest_moves(leap, goal[0] - start[0], goal[1] - start[1])
    moves = np.array([move for move, _ in kinds], np.int64)
    counts = np.array([count for _, count in kinds], np.int64)
    squares[0], done = start, 0
    rounds = counts.max(initial=0)
    for first in range(0, rounds, _ROUNDS):
        made = np.arange(first, min(first + _ROUNDS, rounds) + 1)[:, None] * counts // rounds
        steps = moves[np.nonzero(np.diff(made, axis=0))[1]]
        squares[done + 1 : done + 1 + len(steps)] = squares[done] + steps.cumsum(axis=0)
        done += len(steps)
