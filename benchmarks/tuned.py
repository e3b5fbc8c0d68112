"""The kernels' twins: plain Python with their data structures, written for speed.

`knightfast.reference` is written to be read. Against these, a ratio measures compilation alone.
"""

import numpy as np

from .peers.graphs import MOVES

TAKEN = 96


def _padded(free, margin_value):
    return np.pad(free, 2, constant_values=margin_value).reshape(-1)


def warnsdorff(side):
    """The grid of the greedy walk from the corner, which finishes on the boards that we time."""
    stride = side + 4
    steps = [dr * stride + dc for dr, dc in MOVES]
    free = _padded(np.ones((side, side), np.uint8), 0)
    cells = (sum(np.roll(free, step) for step in steps) + TAKEN * (1 - free)).tolist()
    moves = [(step, dr, dc) for step, (dr, dc) in zip(steps, MOVES, strict=True)]
    head, y, x = 2 * stride + 2, 1 - side, 1 - side  # y and x count half squares from the centre
    path = []
    for _ in range(side * side):
        path.append(head)
        cells[head] += TAKEN
        fewest, best = 9, moves[0]
        for move in moves:
            square = head + move[0]
            cells[square] = exits = cells[square] - 1
            if exits <= fewest and (
                exits < fewest or y * (move[1] - best[1]) + x * (move[2] - best[2]) > 0
            ):
                fewest, best = exits, move
        head += best[0]
        y += 2 * best[1]
        x += 2 * best[2]
    grid = np.empty(stride * stride, np.int32)
    grid[path] = np.arange(len(path))
    return grid.reshape(stride, stride)[2:-2, 2:-2]


def astar(board):
    """A function from two connected squares to a shortest path. Its board is made beforehand."""
    stride = board.shape[1] + 4
    moves = [(dr * stride + dc, dr, dc) for dr, dc in MOVES]
    unreached = _padded(np.where(board.blocked, -1, 1 << 29), -1).tolist()

    def find(start, goal):
        costs = unreached.copy()  # a blocked square's is too low to improve on
        source, target = ((row + 2) * stride + col + 2 for row, col in (start, goal))
        goal_row, goal_col = divmod(target, stride)
        costs[source] = 0
        stacks = [[], [], []]  # for the estimates f, f + 1 and f + 2, by their remainder
        now, stack = None, [(source, 0)]
        while True:
            while not stack:
                now = min(f for f in range(now, now + 3) if stacks[f % 3])
                stack = stacks[now % 3]
            square, cost = stack.pop()
            if square == target:
                break
            if costs[square] != cost:
                continue
            cost += 1
            row, col = divmod(square, stride)
            row, col = row - goal_row, col - goal_col
            for step, dr, dc in moves:
                if costs[square + step] > cost:
                    costs[square + step] = cost
                    x, y = abs(row + dr), abs(col + dc)
                    both = x + y
                    bound = max(((x if x > y else y) + 1) >> 1, (both + 2) // 3)
                    bound += (bound + both) & 1
                    if both <= 4:
                        bound = 3 if both == 1 else 4 if x == y == 2 else bound
                    stacks[(cost + bound) % 3].append((square + step, cost))
                    if cost == 1:
                        now = min(now or cost + bound, cost + bound)
        path = [target]
        for cost in range(costs[target] - 1, -1, -1):
            path.append(next(path[-1] + x for x, _, _ in moves if costs[path[-1] + x] == cost))
        return np.column_stack(np.divmod(path[::-1], stride)) - 2

    return find
