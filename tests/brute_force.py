"""Seeded questions with mixed conditions, wraps and pieces, checked against a list of all tours.

`python -m tests.brute_force 20000` checks so many, and prints any seed that fails.
"""

import random
import sys
import traceback
from functools import lru_cache
from itertools import islice, pairwise

import numpy as np

import knightfast as kf

from .graph_checker import every_tour, graph_of, is_closed
from .tours import by_name

PIECES = [
    "knight",
    "king",
    (0, 1),
    (1, 1),
    (2, 3),
    [(0, 3), (2, 2)],
    [(0, 1), (1, 2)],
    [(1, 2), (1, 3)],
]
FLAT = [((2, 4), (0, 1)), ((3, 3), (0, 1)), ((3, 4), (0, 1)), ((4, 4), (0, 1)), ((4, 5), (0, 1))]
FLAT += [
    ((3, 3), "knight"),
    ((3, 4), "knight"),
    ((4, 4), "knight"),
    ((4, 5), "knight"),
    ((3, 7), "knight"),
]


def a_board(draw):
    if draw.random() < 0.45:
        (shape, piece), wrap = draw.choice(FLAT), None
    else:
        rows = draw.randint(1, 4)
        shape, piece = (rows, max(draw.randint(1, 8 // rows) for _ in "ab")), draw.choice(PIECES)
        wrap = draw.choice(["rows", "cols", "both", None])
    share = draw.choice([0, 0, 0.15])
    mask = np.array([draw.random() < share for _ in range(np.prod(shape))]).reshape(shape)
    if draw.random() < 0.5:
        mask |= mask[::-1, ::-1]
    if mask.all():
        mask[:] = False
    return kf.Board.from_mask(mask, piece=piece, wrap=wrap)


@lru_cache(256)
def tours_of(board):
    return every_tour(graph_of(board))


def turns_of(board):
    """The symmetries that the board has, each with what it does to a square."""
    (rows, cols), blocked, found = board.shape, board.blocked, {}
    if (blocked == blocked[::-1, ::-1]).all():
        found["half-turn"] = lambda x: (rows - 1 - x[0], cols - 1 - x[1])
    if rows == cols and board.wrap in (None, "both") and (blocked == np.rot90(blocked)).all():
        found["quarter-turn"] = lambda x: (x[1], rows - 1 - x[0])
    return found


def a_question(board, draw):
    """Half of them take their conditions from one real tour, so that many can be met."""
    around, tours = graph_of(board), tours_of(board)
    free, moves = sorted(around), sorted((x, y) for x in around for y in around[x])
    model, made, others = draw.sample(free, len(free)), moves, moves
    if tours and draw.random() < 0.5:
        model = draw.choice(tours)
        made = list(pairwise(model))
        others = [move for move in moves if move not in made and move[::-1] not in made]

    def some(items, most=1):
        return draw.sample(items, min(len(items), draw.choice([0, 0, 0, 0, 1, most])))

    options = {"start": model[0] if some(free) else None, "end": model[-1] if some(free) else None}
    options["closed"] = draw.random() < 0.5
    options["prefix"] = [*next(iter(some(moves)), ())]
    if options["prefix"] and made is not moves:
        options["prefix"] = model[: draw.randint(1, len(model))]
    options["clues"] = {square: number for number, square in some([*enumerate(model)], 3)}
    options |= {"require": some(made, 3), "forbid": some(others, 3)}
    if moves and draw.random() < 0.1:  # the closing move itself
        options["start"], options["end"] = closing = draw.choice(moves)
        options[draw.choice(["require", "forbid"])].append(closing)
    turns = sorted(turns_of(board)) if options["closed"] else []
    return options | {"symmetry": next(iter(some(turns)), None)}


def meets(board, around, squares, start, end, closed, prefix, clues, require, forbid, symmetry):
    if is_closed(around, squares) < closed or squares[: len(prefix)] != prefix:
        return False
    if (start or squares[0], end or squares[-1]) != (squares[0], squares[-1]):
        return False
    made = set(map(frozenset, pairwise(squares + squares[:closed])))
    turn = symmetry and turns_of(board)[symmetry]
    return (
        all(squares[number] == square for square, number in clues.items())
        and made >= set(map(frozenset, require))
        and made.isdisjoint(map(frozenset, forbid))
        and (not turn or made == {frozenset(map(turn, move)) for move in made})
    )


def check(seed):
    """It returns whether the question has a tour."""
    draw = random.Random(seed)
    board = a_board(draw)
    options, around = a_question(board, draw), graph_of(board)
    listed = tours = [x for x in tours_of(board) if meets(board, around, x, **options)]
    if options["closed"] and not any(options[x] for x in ("start", "end", "prefix", "clues")):
        listed = [x for x in tours if x[0] == min(around) and x[1] < x[-1]]
    assert kf.count_tours(board, **options) == len(listed)
    assert [list(x) for x in islice(kf.all_tours(board, **options), 20)] == listed[:20]
    assert kf.has_tour(board, **options) == bool(tours)
    assert not tours or list(kf.tour(board, **options, seed=seed)) in tours
    for name in by_name.TOURS:
        found = by_name.tour_by(name, board, budget=10**5, **options)
        assert found is by_name.UNDECIDED or (list(found) in tours if found else not tours), name
    for name in by_name.COUNTS if tours else ():
        assert by_name.count_by(name, board, 10**6, **options) in (
            by_name.UNDECIDED,
            len(listed),
        ), name
    return bool(tours)


def main(count, first=0):
    outcomes = []
    for seed in range(first, first + count):
        try:
            outcomes.append(check(seed))
        except Exception:
            print(seed, traceback.format_exc(-1))
    print(f"{len(outcomes):,} of {count:,} agree; {sum(outcomes):,} of those have a tour")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
