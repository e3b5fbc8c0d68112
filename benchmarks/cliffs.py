"""Ask many random questions, each with a few conditions or far clues, and list the slowest."""

import argparse
import random
import time
from contextlib import suppress

import knightfast as kf

PIECES = ["knight"] * 6 + ["king"] * 2 + [(0, 1), "zebra", [(1, 2), (0, 3)]]
WRAPS = [None] * 6 + ["rows", "cols", "both"]


def question(seed):
    """A board, and the options for `has_tour`."""
    draw = random.Random(seed)
    rows, cols = (draw.randint(3, draw.choice([8, 20, 50])) for _ in range(2))
    board, options = kf.Board((rows, cols), piece=draw.choice(PIECES), wrap=draw.choice(WRAPS)), {}
    centre = [draw.choice([0, side // 2, draw.randrange(side)]) for side in (rows, cols)]

    def square():
        return tuple(
            min(abs(at + draw.randint(-2, 2)), side - 1)
            for at, side in zip(centre, board.shape, strict=True)
        )

    def moves():
        return [(x, draw.choice(board.moves(x))) for x in (square(), square()) if board.moves(x)]

    def far_clues():
        """From a real tour, so that they can be met."""
        with suppress(kf.NoTourError, TimeoutError):
            tour = kf.tour(board, closed="closed" in options, seed=seed, timeout=1)
            return {tour[at]: at for at in draw.choices(range(len(tour)), k=draw.randint(2, 10))}

    makers = {
        "start": square,
        "end": square,
        "require": moves,
        "forbid": moves,
        "prefix": lambda: next(iter(moves()), ()),
        "clues": lambda: {
            square(): draw.randrange(rows * cols) for _ in range(draw.choice([1, 1, 2]))
        },
    }
    if draw.random() < 0.4:
        options["closed"] = True
        makers["symmetry"] = lambda: draw.choice(
            ["half-turn", "quarter-turn"][: 1 + (rows == cols)]
        )
    if draw.random() < 0.2:
        return board, options | {"clues": far_clues()}
    return board, options | {
        name: makers[name]() for name in draw.sample([*makers], draw.randint(1, 3))
    }


def timed(seed, timeout):
    board, options = question(seed)
    began, outcome = time.perf_counter(), "a bad argument"
    try:
        outcome = kf.has_tour(board, **options, timeout=timeout)
    except (TimeoutError, kf.BoardTooLargeError) as error:
        outcome = type(error).__name__
    except ValueError:
        pass
    return time.perf_counter() - began, f"{outcome}: seed {seed}, {board}, {options}"


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.cliffs", description=__doc__)
    parser.add_argument("--questions", type=int, default=3000)
    parser.add_argument("--first", type=int, default=0, help="seed")
    parser.add_argument(
        "--limit", type=float, default=0.5, help="of each question's time, in seconds"
    )
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.questions)
    found = sorted((timed(seed, arguments.limit) for seed in seeds), reverse=True)
    cliffs = sum(seconds >= arguments.limit or "Error" in text for seconds, text in found)
    for seconds, text in found[: max(cliffs, 10)]:
        print(f"{seconds:7.3f} s  {text}")
    print(f"{cliffs} of {len(found)} were refused, or took {arguments.limit:g} s or more")


if __name__ == "__main__":
    main()
