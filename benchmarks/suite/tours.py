"""Tours: walked, constructed, searched for and counted."""

from functools import partial
from itertools import islice, permutations

import numpy as np

import knightfast as kf
from knightfast.cli.workloads import random_board, warnsdorff_race
from knightfast.tours.construct import forget_ends
from tests import known

from .. import boards, tuned
from ..peers import tours as peers
from ..peers.graphs import MOVES
from .comparison import SORT, US, compare, for_each

PYTHON, FILL, SAT = ["reference", "tuned Python"], ["the fill"], ["CP-SAT"]


@compare("loops", "Warnsdorff's rule, 300×300", PYTHON, 300, quick=2, answer=np.ndarray.tolist)
def warnsdorff(solver, side):
    ours, readable = warnsdorff_race(side)
    return {US: ours, "reference": readable}.get(solver, partial(tuned.warnsdorff, side))


@compare("loops", "Warnsdorff's rule from a given start, 5000×5000", [SORT], 5000)
@compare("loops", "Warnsdorff's rule from a given start, 1000×1000", [SORT], 1000, quick=1)
@compare("more", "Warnsdorff's rule from a given start, 300×300", [SORT], 300)
def from_a_start(_, side):
    return lambda: kf.tour(side, start=(side // 3, side // 2 - 1), method="warnsdorff").grid


@compare("loops", "The bare rule on 8×8, from 64 starts with 40,320 orders", [SORT], once=(US,))
def census(_):
    orders, starts = np.array(list(permutations(MOVES))), list(np.ndindex(8, 8))
    return partial(kf.study.warnsdorff_lengths, 8, starts, orders=orders)


@compare(
    "loops",
    "Plain backtracking on 8×8, in the tutorials' order",
    [SORT, "reference"],
    quick=1,
    answer=lambda walk: walk.backtracks,
    once=("reference",),
)
def plain_backtracking(solver):
    study = kf.study if solver == US else kf.reference.study
    return partial(study.backtrack, 8, (0, 0), order=known.TUTORIAL_ORDER, timeout=None)


@compare("more", "The bare rule on 30×30, from every start", [SORT], quick=1)
def bare_rule(_):
    return partial(kf.study.warnsdorff_lengths, 30, list(np.ndindex(30, 30)))


@compare("large", "4×10000000", FILL, (4, 10**7), {})
@compare("large", "10001×10001", FILL, (10001, 10001), {})
@compare(
    "large",
    "4000×4000, with given ends",
    FILL,
    (4000, 4000),
    {"start": (1234, 2777), "end": (3500, 20)},
    quick=1,
)
def constructed(solver, shape, ends):
    def construct():
        forget_ends()
        return kf.tour(shape, **ends).grid

    return construct if solver == US else lambda: np.empty(shape, np.int32).fill(1)


def from_mask(mask, piece="knight", **options):
    def solve():
        forget_ends()
        return kf.tour(kf.Board.from_mask(mask, piece=piece), **options).grid

    return solve


@compare("search", "Closed, 1000×1000, 5% holes", [SORT], 1000, quick=1)
@compare("search", "Closed, 50×50, 5% holes", SAT, 50, once=SAT)
def holes(solver, side):
    mask = boards.balanced_holes(side)
    return from_mask(mask, closed=True) if solver == US else peers.cp_sat(kf.Board.from_mask(mask))


@compare("search", "The king, 300×300, 5% holes", [SORT], quick=1)
def king(_):
    return from_mask(boards.balanced_holes(300), piece="king")


@compare("search", "Closed, the 1001×1001 torus", [SORT])
def torus(_):
    def construct():
        forget_ends()
        return kf.tour(kf.Board(1001, wrap="both"), closed=True).grid

    return construct


@compare("search", "Closed, 3000×3000, two far holes", FILL, quick=1)
def two_holes(solver):
    if solver != US:
        return lambda: np.empty((3000, 3000), np.int32).fill(1)
    return lambda: kf.tour(kf.Board(3000, blocked=[(100, 100), (2900, 2801)]), closed=True).grid


@compare("search", "Longest closed tour, 701×701", [SORT], quick=1)
def odd(_):
    def construct():
        forget_ends()
        return kf.longest_tour(701, closed=True).tour.grid

    return construct


@compare("counting", "Listing 20,000 closed tours of 5×8", [SORT], quick=1)
def listing(_):
    return lambda: [tour.grid for tour in islice(kf.all_tours((5, 8), closed=True), 20_000)]


@compare("search", "Closed, a disc 3000 across", [SORT])
def disc(_):
    return from_mask(boards.disc(3000), closed=True)


@compare(
    "search", "A half-turn, 1000×1000", [SORT], 1000, {"closed": True, "symmetry": "half-turn"}
)
@compare("search", "Seeded, 1000×1000", [SORT], 1000, {"seed": 1}, quick=1)
@compare(
    "search", "Closed, 300×300, the zebra", [SORT], 300, {"piece": "zebra", "closed": True}, quick=1
)
def empty(_, side, options):
    return from_mask(np.zeros((side, side), bool), **options)


@compare("search", "Longest closed tour, 500×500, 30% holes", [SORT], 500, quick=1)
@compare("search", "Longest closed tour, 20×20, 30% holes", SAT, 20)
def longest(solver, side):
    board = random_board(side, 0.3)
    if solver == US:
        return lambda: kf.longest_tour(board, closed=True).tour.grid
    return peers.cp_sat(board, longest=True)


@compare(
    "search",
    "A puzzle, 6×6 to 30×30 (the mean of 15)",
    [SORT, *SAT],
    quick=1,
    queries=15,
    answer=list,
    once=SAT,
)
def puzzles(solver):
    grids = [np.array(puzzle["clues"]) for puzzle in known.PUZZLES[::4]]
    if solver == US:
        return lambda: [kf.has_tour(clues.shape, clues=clues) for clues in grids]
    models = [peers.cp_sat_puzzle(clues) for clues in grids]
    return lambda: [solve() for solve in models]


@compare("puzzles", "Making a hard Hidato, 16×16", [SORT], "king", 16, queries=9)
@compare("puzzles", "Making a hard Hidato, 10×10", [SORT], "king", 10, queries=9)
@compare("puzzles", "Making a hard Hidato, 8×8", [SORT], "king", 8, queries=9)
@compare("puzzles", "Making a hard knight's puzzle, 16×16", [SORT], "knight", 16, queries=9)
@compare("puzzles", "Making a hard knight's puzzle, 10×10", [SORT], "knight", 10, queries=9)
@compare("puzzles", "Making a hard knight's puzzle, 8×8", [SORT], "knight", 8, queries=9, quick=1)
def making(_, piece, side):
    def make(seed):
        return kf.make_puzzle(kf.Board(side, piece=piece), level="hard", seed=seed).clues

    return for_each(make, [(seed,) for seed in range(9)])


@compare("search", "Far clues, 30×30 to 100×100 (the mean of 34)", [SORT], True, queries=34)
@compare(
    "search", "Clues, moves and proofs on other boards (the mean of 25)", [SORT], False, queries=25
)
def once_slow(_, are_far):
    def decide(board, options):
        return kf.has_tour(kf.Board(**board), **options)

    cases = [case for case in known.ONCE_SLOW if (case["kind"] == "far clues") == are_far]
    return for_each(decide, list(map(known.once_slow, cases)))


@compare("search", "Ten far clues, 1000×1000", [SORT], once=(US,))
def far_clues(_):
    tour, numbers = kf.tour(1000, seed=1), np.random.default_rng(0).integers(10**6, size=10)
    return lambda: kf.tour(1000, clues={tour[at]: at for at in numbers}).grid


@compare("search", "Longest tours of thin shapes (the mean of 12)", [SORT], queries=12, once=(US,))
def thin(_):
    def find(case):
        board = kf.Board.from_text("\n".join(case["board"]))
        found = kf.longest_tour(board, closed=case["closed"], timeout=5)
        assert len(found.tour) >= 0.98 * case["at_least"]

    return for_each(find, [(case,) for case in known.THIN])


@compare("search", "Closed, the 50×50×50 box", [SORT], 50, once=(US,))
@compare("search", "Closed, the 8×8×8 box", SAT, 8, once=SAT)
def cube(solver, side):
    graph = kf.graphs.box((side, side, side))
    if solver == US:
        return partial(kf.graphs.tour, graph, closed=True)
    return peers.cp_sat_circuit(np.transpose(graph.nonzero()), np.arange(side**3))


@compare(
    "weakest",
    "Open tours by long leapers on tight boards (the mean of 2)",
    [SORT],
    queries=2,
    once=(US,),
)
def long_leapers(_):
    def decide(case):
        board = kf.Board(case["shape"], blocked=case["blocked"], piece=case["piece"])
        ends = {name: case[name] for name in ("start", "end", "closed")}
        assert kf.has_tour(board, **ends) == case["tour"]

    return for_each(decide, [(case,) for case in known.HARD if case["piece"] != [1, 2]])


@compare("counting", "Open tours of 7×7", [SORT], (7, 7), False, once=(US,))
@compare("counting", "Closed tours of 8×8", [SORT], (8, 8), True, once=(US,))
@compare(
    "counting",
    "Closed tours of 5×12",
    [SORT, "Graphillion"],
    (5, 12),
    True,
    quick=1,
    answer=int,
    once=("Graphillion",),
)
def counting(solver, shape, closed):
    [published] = [x for x in known.COUNTS if (*x["shape"], x["closed"]) == (*shape, closed)]

    def count():
        found = kf.count_tours(shape, closed=closed)
        assert found == published["count"]
        return found

    return count if solver == US else peers.graphillion(kf.Board(shape))
