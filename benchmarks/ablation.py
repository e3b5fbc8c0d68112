"""Take each engine out of its table in turn, and list the questions that are lost or slower.

An engine that loses nothing should go. It is taken out only where it was tried. The SAT solver
shows its worth only after a second or so, on the long leapers: use --limit 5.
"""

import argparse
import logging
import random
import re
import statistics
import time
import warnings
from collections import defaultdict
from contextlib import contextmanager
from functools import partial

import numpy as np

import knightfast as kf
from knightfast.cli.workloads import far_apart, random_board
from knightfast.paths import batches
from knightfast.paths import engines as paths
from knightfast.tours import engines as tours
from knightfast.tours.construct import forget_ends
from tests import known

from . import boards, cliffs

TABLES = {
    "tours": [tours.TOURS],
    "counts": [tours.COUNTS],
    "paths": [
        paths.PATHS,
        paths.ANY_BOARD,
        paths.FORMULAS,
        paths.SEARCHES,
        paths.MAPS,
        batches.BATCHES,
    ],
    "costs": [paths.CHEAPEST_PATHS, paths.COST_MAPS],
}
SLOWER = 2  # times as long, from which a question is counted


def with_holes(draw):
    sides = [draw.randint(4, draw.choice([12, 40, 200])) for _ in "ab"]
    piece, wrap = draw.choice(
        [("knight", None)] * 4 + [("zebra", None), ("king", None), ("knight", "both")]
    )
    holes = [
        (draw.randrange(sides[0]), draw.randrange(sides[1])) for _ in range(draw.choice([0, 2, 8]))
    ]
    options = {"closed": draw.random() < 0.5, "seed": draw.choice([None, None, 1])}
    return kf.Board(sides, blocked=holes, piece=piece, wrap=wrap), options


def a_strip(draw):
    rows, cols = draw.choice([3, 3, 4, 5]), draw.randint(60, 1500)
    holes = [(draw.randrange(rows), draw.randrange(cols)) for _ in range(draw.choice([2, 4]))]
    return kf.Board((rows, cols), blocked=holes), {"closed": draw.random() < 0.3}


def a_puzzle(draw):
    board = kf.Board(draw.choice([5, 6, 8, 8, 12]), piece=draw.choice(["knight", "knight", "king"]))
    grid, share = kf.tour(board, seed=draw.randrange(999)).grid, draw.choice([0.15, 0.3, 0.5])
    is_given = np.array([draw.random() < share for _ in grid.flat]).reshape(grid.shape)
    return board, {"clues": np.where(is_given, grid, -1)}


def tour_questions(count):
    """Each is a description, and a call that takes a timeout."""
    for seed in range(count):
        make = [with_holes, with_holes, a_puzzle, None, None, None, None, a_strip][seed % 8]
        board, options = make(random.Random(seed)) if make else cliffs.question(seed)
        yield f"seed {seed}, {board}", partial(kf.tour, board, **options)
    for case in known.HARD:
        board = kf.Board(case["shape"], blocked=case["blocked"], piece=case["piece"])
        yield (
            f"{board}",
            partial(kf.tour, board, **{x: case[x] for x in ("start", "end", "closed")}),
        )
    yield "one square", partial(kf.tour, kf.Board((1, 2), blocked=["a1"], piece="king"))
    yield "an empty 2000", partial(kf.tour, 2000, closed=True)
    yield "a half-turn of 300", partial(kf.tour, 300, closed=True, symmetry="half-turn")


def count_questions(count):
    for clues in (np.array(case["clues"]) for case in known.PUZZLES):
        yield (
            f"a puzzle of {clues.shape}",
            partial(kf.count_tours, clues.shape, clues=clues, limit=2),
        )
    for seed in range(count // 20):
        draw = random.Random(seed)
        shape, piece = (
            (draw.randint(3, 5), draw.randint(4, 8)),
            draw.choice(["knight", "knight", (0, 1), "king"]),
        )
        board, options = kf.Board(shape, piece=piece), {"closed": draw.random() < 0.6}
        if seed % 3 == 0:
            board, options = a_puzzle(draw)
        yield (
            f"seed {seed}, {board}",
            partial(kf.count_tours, board, **options, limit=draw.choice([None, 2])),
        )


def untimed(function, *arguments):
    return lambda timeout: function(*arguments)


def path_questions(_):
    squares = np.random.default_rng(0).integers(300, size=(200, 2))
    small = random_board(60, 0.2)
    every = np.argwhere(~small.blocked)[:300]
    yield "all pairs", untimed(kf.distances, small, every[:, None], every)
    yield "a huge board", untimed(kf.distance, kf.Board(10**9, piece="zebra"), (99, 99), (10**8, 7))
    yield (
        "off the lattice",
        untimed(kf.distance, kf.Board(1000, blocked=["a1"], piece="camel"), (0, 0), (900, 901)),
    )
    masks = [np.zeros((1000, 1000), bool), random_board(1000, 0.3).blocked, boards.maze(1000)]
    for mask in masks:
        for piece, wrap in ("knight", None), ("camel", None), ("zebra", None), ("king", "both"):
            board = kf.Board.from_mask(mask, piece=piece, wrap=wrap)
            start, goal = far_apart(board)
            free = squares[~mask[tuple(squares.T)]][:70]
            yield f"across {board}", untimed(kf.distance, board, start, goal)
            yield f"a map of {board}", untimed(kf.distance_map, board, start)
            yield f"from one on {board}", untimed(kf.distances, board, start, free)
            near = kf.squares_within(board, start, 5)[-1]
            yield f"near on {board}", untimed(kf.distance, board, start, near)


def cost_questions(_):
    rng = np.random.default_rng(0)
    for costs in rng.integers(1, 10, (1000, 1000)), rng.random((1000, 1000)):
        for piece in "knight", "zebra":
            ends = kf.Terrain(costs, piece=piece), (0, 0), (999, 999)
            yield f"across {ends[0]}", untimed(kf.cheapest_path, *ends)
            yield f"a map of {ends[0]}", untimed(kf.cost_map, *ends[:2])


QUESTIONS = {
    "tours": tour_questions,
    "counts": count_questions,
    "paths": path_questions,
    "costs": cost_questions,
}


def seconds(call, timeout):
    """The least of a few times, or None if the question is not decided."""
    times = []
    while len(times) < 3 and sum(times) < 0.05:
        forget_ends()
        began = time.perf_counter()
        try:
            getattr(call(timeout=timeout), "grid", None)
        except (kf.NoTourError, kf.NoPathError):
            pass
        except (TimeoutError, ValueError, AssertionError, TypeError):  # or no engine is left
            return None
        times.append(time.perf_counter() - began)
    return min(times)


class Tried(logging.Handler):
    """The names of the engines that the logger tells of."""

    def __init__(self):
        super().__init__()
        self.names = set()

    def emit(self, record):
        self.names.update(re.findall(r"^engine ([a-z ]+):", record.getMessage()))


def engines_tried(call, timeout):
    log, tried = logging.getLogger("knightfast"), Tried()
    log.addHandler(tried)
    log.setLevel(logging.DEBUG)
    seconds(call, timeout)
    log.setLevel(logging.NOTSET)
    log.removeHandler(tried)
    return tried.names


@contextmanager
def without(name, tables):
    kept = [list(table) for table in tables]
    for table in tables:
        table[:] = [row for row in table if row.name != name]
    try:
        yield
    finally:
        for table, rows in zip(tables, kept, strict=True):
            table[:] = rows


def report(name, outcomes):
    lost = [text for ratio, text in outcomes if ratio is None]
    timed = sorted(outcome for outcome in outcomes if outcome[0] is not None)
    slower = sum(ratio >= SLOWER for ratio, _ in timed)
    faster = sum(ratio <= 1 / SLOWER for ratio, _ in timed)
    middle = statistics.median(ratio for ratio, _ in timed) if timed else np.nan
    worst = f"lost: {lost[0]}" if lost else f"{timed[-1][0]:.1f}×: {timed[-1][1]}" if timed else ""
    print(
        f"{name:16}{len(outcomes):6}{len(lost):6}{slower:7}{faster:7}{middle:7.2f}×  {worst}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.ablation", description=__doc__)
    parser.add_argument("kinds", nargs="*", default=[*TABLES], help=", ".join(TABLES))
    parser.add_argument("--questions", type=int, default=2400)
    parser.add_argument(
        "--limit", type=float, default=0.4, help="of each question's time, in seconds"
    )
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", RuntimeWarning)
    timeout = arguments.limit
    for kind in arguments.kinds:
        tried = defaultdict(list)
        for text, call in QUESTIONS[kind](arguments.questions):
            if seconds(call, timeout / SLOWER) is not None:
                for name in engines_tried(call, timeout):
                    tried[name].append((text, call))
        print(f"\n{kind:16} tried  lost slower faster  median  the worst")
        for name in dict.fromkeys(row.name for table in TABLES[kind] for row in table):
            if name == "inspection":  # a proof, on which the engines after it rely
                continue
            outcomes = []
            for text, call in tried[name]:
                took = seconds(call, timeout)  # again, since the machine's speed drifts
                with without(name, TABLES[kind]):
                    now = seconds(call, timeout)
                outcomes.append((now and now / (took or timeout), text))
            report(name, outcomes)


if __name__ == "__main__":
    main()
