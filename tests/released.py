"""What each release made, so that later ones can be held to it.

The files in data/ that bear a release's name were written by running this module on that release.
"""

import hashlib
import itertools
import json
import pickle
import random
import sys
from pathlib import Path

import numpy as np

import knightfast as kf

SIDES = (-1, 0), (1, 0), (0, -1), (0, 1)
WIDE_BLOCKS = list(itertools.product(range(6, 14), repeat=2))


def digest(arrays):
    total = hashlib.sha256()
    for array in arrays:
        total.update(np.asarray(array, "<i8").tobytes())
    return total.hexdigest()[:16]


def described(thing):
    """All that a pickled object holds, as plain values. Of a huge tour, a sample."""
    if isinstance(thing, kf.Board):
        stored = thing.shape is not None and max(thing.shape) < 1000
        return [repr(thing), digest([thing.blocked] * stored)]
    if isinstance(thing, kf.ShortestPath):
        return [*described(thing.board), thing.expanded, digest([thing.squares])]
    if isinstance(thing, kf.Tour):
        sample = thing[:: 1 + len(thing) // 5000]
        return [*described(thing.board), *described(thing.lazy_grid), digest([sample])]
    if isinstance(thing, Exception):
        return [type(thing).__name__, str(thing)]
    return [repr(thing), digest([thing[:100, :100], thing[-100:, -100:]])]


def fully_described(thing):
    """Likewise, with what the second release (3540d52) and the third (d9bbd93) added."""
    if isinstance(thing, kf.study.Walk):
        return [*described(thing.board), thing.backtracks, digest([thing.squares, thing.exits])]
    if isinstance(thing, kf.study.Search):
        return [*described(thing.board), thing.moves, digest([thing.explored])]
    if isinstance(thing, kf.Terrain):
        return [*described(thing.board), repr(thing.costs.tolist())]
    if isinstance(thing, kf.LongestTour):
        return [*described(thing.tour), thing.bound, digest([thing.skipped])]
    if isinstance(thing, kf.ShortestPath):
        return [*described(thing), thing.cost, thing.explored is None or digest([thing.explored])]
    return described(thing)


def results():
    """One of every kind that can be pickled."""
    holes, costs = kf.Board((9, 8), blocked=["c3", "d3"]), np.arange(42).reshape(6, 7) % 5 / 2
    costs[2, 2] = np.inf
    huge = kf.tour(10**9, start=(7, 10**8), closed=True)
    errors = kf.NoTourError, kf.NoPathError, kf.InvalidTourError, kf.BoardTooLargeError
    return {
        "board": holes,
        "board with no edges": kf.Board(None, piece=(3, 8)),
        "terrain": kf.Terrain(costs, piece="horse"),
        "path": kf.shortest_path(holes, "a1", "h9"),
        "path with no edges": kf.shortest_path(None, (-(2**59), 0), (9 - 2**59, 5)),
        "traced path": kf.shortest_path(holes, "a1", "h9", method="astar", trace=True),
        "cheapest path": kf.cheapest_path(costs, "a1", "g6"),
        "listed path": next(kf.all_shortest_paths(8, "a1", "h8")),
        "constructed tour": kf.tour((20, 31), start=(3, 3), end=(17, 30), method="construct"),
        "reversed tour": kf.tour((4, 20), end=(3, 7), method="construct"),
        "huge tour": huge,
        "searched tour": kf.tour(holes, closed=True, seed=1),
        "zebra's tour": kf.tour(kf.Board(10, piece="zebra")),
        "leaper's tour": kf.tour(kf.Board((4, 5), piece=(0, 1))),
        "puzzle": kf.tour(8, clues={"g7": 47, "b2": 57}),
        "symmetric tour": kf.tour(10, closed=True, symmetry="quarter-turn"),
        "listed tour": next(kf.all_tours(5)),
        "checked tour": kf.Tour.from_grid([[1, 4, 7], [6, -1, 2], [3, 8, 5]]),
        "longest tour": kf.longest_tour(7, closed=True),
        "huge longest tour": kf.longest_tour(10**6),
        "torus tour": kf.tour(kf.Board(7, wrap="both"), closed=True),
        "huge torus tour": kf.tour(kf.Board(10**6 + 1, wrap="both"), closed=True),
        "king's tour": kf.tour(kf.Board(5, blocked=["c3"], piece="king"), seed=1),
        "path of two leaps": kf.shortest_path(kf.Board(9, piece=[(0, 3), (2, 2)]), "a1", "i9"),
        "walk": kf.study.warnsdorff(8, "b2", backtrack=True),
        "search": kf.study.astar(holes, "a1", "h9"),
        "search with no path": kf.study.astar(3, "a1", "b2"),
        "lazy grid": huge.lazy_grid,
        "stored lazy grid": kf.tour(holes).lazy_grid,
    } | {error.__name__: error("the reason") for error in errors}


def write(folder, release):
    """Pickles of every result, and files of those that can be saved."""
    things = results()
    for protocol in 2, 5:
        (folder / f"{release}-protocol-{protocol}.pickle").write_bytes(
            pickle.dumps(things, protocol)
        )
    (folder / release).mkdir()
    for name, thing in things.items():
        if isinstance(thing, kf.Tour | kf.ShortestPath) and "huge" not in name:
            for suffix in ("json", "txt", "csv", "npy")[: 4 if name == "searched tour" else 1]:
                thing.save(folder / release / f"{file_stem(name)}.{suffix}")
    found = {"pickles": {name: fully_described(thing) for name, thing in things.items()}}
    (folder / f"{release}.json").write_text(json.dumps(found, indent=1) + "\n", "utf-8")


def file_stem(name):
    return name.replace("'", "").replace(" ", "-")


def colours_allow(shape, start, end):
    if shape[0] * shape[1] % 2:
        return sum(start) % 2 == sum(end) % 2 == 0 and start != end
    return sum(start + end) % 2 == 1


def crossings(shape):
    """Ends for a block, up to reflection, and every side that can still have a port."""
    rows, cols = shape
    starts = [(r, c) for r, c in np.ndindex(shape) if 2 * r < rows and 2 * c < cols]
    top, bottom = [(0, 0), (0, cols - 1)], [(rows - 1, 0), (rows - 1, cols - 1)]
    corners = dict(zip(SIDES, [top, bottom, *zip(top, bottom, strict=True)], strict=True))
    for start, end in itertools.product(starts, np.ndindex(shape)):
        if colours_allow(shape, start, end):
            yield start, end, tuple(side for side in SIDES if set(corners[side]) != {start, end})


def one_end(shape):
    """Every question with one end given that has a constructed tour, from (3, 9) up."""
    odd = shape[0] * shape[1] % 2
    for square in np.ndindex(shape):
        if not (odd and sum(square) % 2) and not (4 in shape and square[shape.index(4)] in (1, 2)):
            yield {"start": square}
            yield {"end": square}
            if 4 not in shape and not odd:
                yield {"start": square, "closed": True}


def narrow_questions(short):
    """A root with runs on both sides needs a board of up to 17 + 2 * 8 squares."""
    for long, flip in itertools.product(range(9 if short == 3 else 5, 34), (1, -1)):
        shape = (short, long)[::flip]
        yield from ((shape, options) for options in one_end(shape))


def wide_questions(rows):
    """Every size of root, with every start and with runs on either side or neither."""
    for cols in range(6, 20):
        yield from (((rows, cols), options) for options in one_end((rows, cols)))


def random_questions(seed, count=150):
    rng = random.Random(seed)
    while count:
        shape = tuple(rng.choice([rng.randint(6, 13), rng.randint(14, 45)]) for _ in range(2))
        start, end = ((rng.randrange(shape[0]), rng.randrange(shape[1])) for _ in range(2))
        if colours_allow(shape, start, end):
            count -= 1
            yield shape, rng.choice([{"start": start, "end": end}] * 3 + [{"end": end}, {}])


SWEEPS = {
    **{f"random {seed}": (random_questions, seed) for seed in range(20)},
    **{f"narrow {short}": (narrow_questions, short) for short in (3, 4, 5)},
    **{f"wide {rows}": (wide_questions, rows) for rows in range(6, 20)},
}


if __name__ == "__main__":
    write(Path(__file__).parent / "data", sys.argv[1])
