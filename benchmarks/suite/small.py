"""Calls on the chessboard, where checking the arguments is most of the work."""

from itertools import cycle

import numpy as np

import knightfast as kf
from knightfast.tours.construct import forget_ends

from .comparison import SORT, US, compare


@compare("small", '`tour(8, method="warnsdorff").grid`', ["reference"], "warnsdorff")
@compare("small", "`tour(8).grid`", ["reference"], "auto", quick=1)
def tour(solver, method):
    def ours():
        forget_ends()
        return kf.tour(8, method=method).grid

    return ours if solver == US else lambda: kf.reference.tour(8).grid


@compare("small", '`shortest_path(8, "a1", "h8").squares`', ["reference"], quick=1, answer=len)
def path(solver):
    find = kf.shortest_path if solver == US else kf.reference.shortest_path
    return lambda: find(8, "a1", "h8").squares


@compare("small", '`distance(8, "a1", "h8")`', ["reference"], answer=int)
def distance(solver):
    if solver == US:
        return lambda: kf.distance(8, "a1", "h8")
    return lambda: kf.reference.shortest_path(8, "a1", "h8").moves


@compare("small", "`distance` on a new 8×8 board with holes", ["reference"])
def game(solver):
    masks = np.random.default_rng(0).random((200, 8, 8)) < 0.2
    masks[:, 3, 3] = masks[:, 5, 6] = False
    boards = cycle([x for x in masks if kf.distances(kf.Board.from_mask(x), (3, 3), (5, 6)) > 0])
    find = kf.distance if solver == US else kf.reference.shortest_path
    return lambda: find(kf.Board.from_mask(next(boards)), (3, 3), (5, 6))


@compare("more", "An 8×8 puzzle with a third of its numbers", [SORT], queries=40)
def puzzle(_):
    rng = np.random.default_rng(0)
    grids = [np.where(rng.random((8, 8)) < 1 / 3, kf.tour(8, seed=k).grid, -1) for k in range(40)]
    return lambda: [kf.tour(8, clues=clues).grid for clues in grids]


@compare("more", "A tour of a new 8×8 board with two holes", [SORT], quick=1)
def holes(_):
    masks = np.zeros((60, 64), bool)
    for mask, first in zip(masks, range(60), strict=True):
        mask[[first, (first + 27) % 64]] = True
    boards = cycle([x for x in masks.reshape(-1, 8, 8) if kf.has_tour(kf.Board.from_mask(x))])
    return lambda: kf.tour(kf.Board.from_mask(next(boards))).grid


@compare("more", "A closed tour of 8×8 with a half-turn", [SORT])
def symmetric(_):
    return lambda: kf.tour(8, closed=True, symmetry="half-turn").grid


@compare("more", "Counting the tours of 5×5", [SORT], 5, False)
@compare("more", "Counting the closed tours of 6×6", [SORT], 6, True)
def counting(_, side, closed):
    return lambda: kf.count_tours(side, closed=closed)
