"""A few thousand seeded answers of every kind, whose digests must be alike on every platform.

A change to a solver may change them. Then `python -m tests.answers` writes them again.
"""

import hashlib
import json
import random
import sys
import tempfile
from functools import partial
from itertools import islice, product
from pathlib import Path

import numpy as np

import knightfast as kf

DIGESTS = Path(__file__).parent / "data" / "answers.json"
LEAPERS = ["knight"] * 4 + ["camel", "zebra", "giraffe", (0, 1), (3, 8)]
COSTS = {
    "small": lambda draw: 1 + draw.below(9),
    "dear": lambda draw: 250 + draw.below(5),
    "large": lambda draw: 2**40 + draw.below(3),
    "even": lambda draw: 0.7,
    "tenths": lambda draw: draw.below(4) / 10,
    "real": lambda draw: draw.random(),
}


class Draw(random.Random):
    """It uses only `random()`, which is the same in every Python, and never NumPy's generators."""

    def below(self, bound):
        return int(self.random() * bound)

    def one_of(self, items):
        return items[self.below(len(items))]

    def grid(self, shape, cell):
        return np.array([[cell() for _ in range(shape[1])] for _ in range(shape[0])])

    def board(self, least, most, shares, pieces=LEAPERS):
        shape = [least + self.below(most + 1 - least) for _ in range(2)]
        share = self.one_of(shares)
        mask = self.grid(shape, lambda: self.random() < share)
        mask[0, 0] = False
        return kf.Board.from_mask(mask, piece=self.one_of(pieces))

    def squares(self, board, count):
        free = np.argwhere(~board.blocked).tolist()
        return [tuple(self.one_of(free)) for _ in range(count)]


def outcome(solve, *arguments, **options):
    try:
        return solve(*arguments, **options)
    except (kf.NoPathError, kf.NoTourError) as proof:
        return str(proof)


def paths(draw):
    for _ in range(100):
        board = draw.board(2, 60, [0, 0.2, 0.5], [*LEAPERS, "horse"])
        start, goal, *more = draw.squares(board, 14)
        for options in {}, {"method": "astar"}, {"method": "bfs"}, {"heuristic": "euclidean"}:
            yield outcome(kf.shortest_path, board, start, goal, trace=True, **options)
        yield outcome(kf.shortest_path, board, [start, goal], more)
        yield kf.distances(board, more, more[::-1])
        yield kf.distance_map(board, start)
        yield kf.squares_within(board, start, 3)
        yield kf.count_shortest_paths(board, start, goal)
        yield from islice(kf.all_shortest_paths(board, start, goal), 2)


def costs(draw):
    for cell in list(COSTS.values()) * 15:
        board = draw.board(6, 24, [0, 0.2], ["knight", "knight", "horse", "zebra"])
        grid = np.where(board.blocked, np.inf, draw.grid(board.shape, partial(cell, draw)))
        terrain = kf.Terrain(grid, piece=board.piece)
        yield kf.cost_map(terrain, (0, 0))
        for goals in [1] * 8 + [2, 12]:
            start, *ends = draw.squares(board, 1 + goals)
            yield outcome(kf.cheapest_path, terrain, start, ends)
    for length in 2067, 4200, 9000:  # totals that fill the bits of a label
        yield kf.cheapest_path(np.full((2, length), 254), (0, 0), [(0, length - 3), (1, 2066)])


def huge_boards(draw):
    for _ in range(40):
        side = draw.one_of([10**6, 10**9, 2**31 - 2])
        top, left = draw.below(side - 99), draw.one_of([draw.below(side - 99), side - 99])
        tour = kf.tour(side, start=(top, left))
        numbers = [draw.below(len(tour)) for _ in range(5)]
        yield from (
            tour[numbers],
            tour.index(tour[numbers]),
            tour.lazy_grid[[top], left : left + 9],
        )
        yield tour.svg(window=np.s_[top : top + 9, left + 90 : left + 99])
        board = kf.Board(draw.one_of([side, None]), piece=draw.one_of(LEAPERS))
        yield outcome(kf.shortest_path, board, (top, left), (top + 98, left + draw.below(99)))
        yield kf.distances(board, (top, left), [(draw.below(side), side // 2) for _ in range(3)])


def tours(draw):
    for _ in range(150):
        board = draw.board(3, draw.one_of([8, 8, 50]), [0, 0, 0.01], LEAPERS[:6])
        start, end = draw.squares(board, 2)
        for options in {"start": start}, {"closed": True}, {"seed": draw.below(99)}:
            yield outcome(kf.tour, board, **options)
        yield outcome(kf.tour, board, start=start, end=None if end == start else end)
    for side in range(6, 60):
        yield from (kf.tour(side, method="warnsdorff", seed=seed) for seed in (None, side))
    for _ in range(40):
        yield outcome(kf.longest_tour, draw.board(3, 20, [0.1, 0.3]), closed=draw.random() < 0.5)


def conditions(draw):
    for _ in range(50):
        side = draw.one_of([6, 8, 8, 10, 20])
        model = list(kf.tour(side, closed=True, seed=draw.below(999)))
        numbers = [draw.below(len(model) - 1) for _ in range(len(model) * 2 // 3)]
        moves = [model[number : number + 2] for number in numbers[:4]]
        yield kf.tour(side, prefix=model[: 1 + draw.below(9)])
        yield kf.tour(side, clues={model[number]: number for number in numbers})
        yield outcome(kf.tour, side, require=moves[:2], forbid=moves[2:])
    for side in *range(6, 40, 2), 102:
        for symmetry in "half-turn", "quarter-turn":
            yield outcome(kf.tour, side, closed=True, symmetry=symmetry, seed=side)


def puzzles(draw):
    for piece, level in product(["knight", "king", (0, 1)], ["easy", "medium", "hard"]):
        for side in 6, 8, 11:
            board = kf.Board(side, piece=piece, wrap=draw.one_of([None, None, "both"]))
            yield kf.make_puzzle(board, level=level, seed=side).clues
    for side in 20, 30, 44:
        model = kf.tour(side, seed=side)
        numbers = [draw.below(len(model)) for _ in range(4)]
        yield kf.tour(side, clues={model[number]: number for number in numbers})
    yield kf.longest_tour(kf.Board((3, 200), blocked=[(1, 50), (0, 99)]), closed=True)


def counts(draw):
    for _ in range(100):
        board = draw.board(3, 6, [0, 0.05], ["knight", "knight", (0, 1)])
        (start,) = draw.squares(board, 1)
        yield kf.count_tours(board, closed=True)
        yield kf.count_tours(board, start=start, limit=draw.one_of([2, 999]))
        yield from islice(kf.all_tours(board, start=start), 2)
    yield from (kf.count_tours((3, cols)) for cols in range(10, 100, 9))


def study(draw):
    for _ in range(60):
        board = draw.board(3, 20, [0, 0.2], [*LEAPERS, "horse"])
        start, goal = draw.squares(board, 2)
        for ties in "first", "pohl", "roth", "random":
            yield kf.study.warnsdorff(board, start, ties=ties, seed=1).squares
        for heuristic, weight in ("euclidean", 1), ("euclidean", 1.1), ("auto", 0.7):
            yield kf.study.astar(board, start, goal, heuristic=heuristic, weight=weight).explored


def files(draw):
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(20):
            board = draw.board(6, 40, [0])
            path = kf.shortest_path(board.shape, *draw.squares(board, 2), method="bfs", trace=True)
            for result in kf.tour(board.shape), path:
                for suffix in "txt", "csv", "json", "npy", "svg":
                    result.save(file := Path(folder, f"result.{suffix}"))
                    yield file.read_bytes()


KINDS = {
    x.__name__: x
    for x in (paths, costs, huge_boards, tours, conditions, puzzles, counts, study, files)
}


def plain(answer):
    if isinstance(answer, kf.ShortestPath):
        return [plain(x) for x in (answer.squares, answer.cost, answer.expanded, answer.explored)]
    if isinstance(answer, kf.LongestTour):
        return [plain(answer.tour), answer.bound]
    if isinstance(answer, kf.Tour):
        return plain(answer.grid)
    return [answer.dtype.name, answer.tolist()] if isinstance(answer, np.ndarray) else answer


def digest(kind):
    answers = [plain(answer) for answer in KINDS[kind](Draw(kind))]
    return f"{len(answers)} answers, {hashlib.sha256(repr(answers).encode()).hexdigest()[:16]}"


if __name__ == "__main__":
    sys.modules["pysat.solvers"] = None  # its tours depend on its version
    DIGESTS.write_text(json.dumps({x: digest(x) for x in KINDS}, indent=2) + "\n", "utf-8")
