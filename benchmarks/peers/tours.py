"""Tours by OR-Tools CP-SAT, and counts by Graphillion."""

from itertools import pairwise

import numpy as np
import pytest

import knightfast as kf

from .graphs import arcs, edges


def _cp_solver(cp_model, lp=False):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = int(lp)
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    return solver


def cp_sat_puzzle(clues, seconds=60):
    """A function that says whether a puzzle has a tour, on a model built beforehand.

    It has a Boolean for each number and square that spreading the clues leaves together.
    """
    cp_model = pytest.importorskip("ortools.sat.python.cp_model")
    size, given = clues.size, clues.reshape(-1)
    joined = np.zeros((size, size), bool)
    joined[tuple(arcs(kf.Board(clues.shape)).T)] = True
    may = np.tile(given < 0, (size, 1))  # by number and square
    may[given[given >= 0]] = np.eye(size, dtype=bool)[given >= 0]
    before = None
    while before != (before := may.sum()):
        for numbers in range(size), range(size)[::-1]:
            for one, other in pairwise(numbers):
                may[other] &= joined[may[one]].any(axis=0)
    model = cp_model.CpModel()
    placed = {(k, at): model.new_bool_var("") for k, at in np.argwhere(may).tolist()}
    for k in range(size):
        model.add_exactly_one(placed[k, at] for at in np.flatnonzero(may[k]))
        model.add_exactly_one(placed[number, k] for number in np.flatnonzero(may[:, k]))
    for (k, at), here in placed.items():
        for beside in {k - 1, k + 1} - {-1, size}:
            near = np.flatnonzero(may[beside] & joined[at])
            model.add_bool_or([~here, *(placed[beside, other] for other in near)])

    def solve():
        solver = _cp_solver(cp_model)
        solver.parameters.max_time_in_seconds = seconds
        return {cp_model.OPTIMAL: True, cp_model.INFEASIBLE: False}.get(solver.solve(model))

    return solve


def cp_sat(board, longest=False):
    """A function that lists a closed tour, on a model built beforehand."""
    node = np.cumsum(~board.blocked.reshape(-1)) - 1
    return cp_sat_circuit(node[arcs(board)], np.argwhere(~board.blocked), longest)


def cp_sat_circuit(pairs, squares, longest=False):
    """The same for any graph, whose vertices are called `squares`."""
    cp_model = pytest.importorskip("ortools.sat.python.cp_model")
    model = cp_model.CpModel()
    moves = [(u, v, model.new_bool_var("")) for u, v in pairs.tolist()]
    skips = [(u, u, model.new_bool_var("")) for u in range(len(squares) * longest)]
    model.add_circuit(moves + skips)
    if longest:
        model.minimize(sum(skip for _, _, skip in skips))

    def solve():
        solver = _cp_solver(cp_model, lp=longest)  # a bound needs the LP
        assert solver.solve(model) == cp_model.OPTIMAL
        after = {u: v for u, v, chosen in moves if solver.boolean_value(chosen)}
        order = [min(after)]
        while after[order[-1]] != order[0]:
            order.append(after[order[-1]])
        return squares[order]

    return solve


def graphillion(board):
    """A function that counts the closed tours. The moves go column by column, which on these
    boards is quicker than its greedy order.
    """
    graphs = pytest.importorskip("graphillion").GraphSet
    cols = board.shape[1]
    moves = [sorted(divmod(at, cols)[::-1] for at in move) for move in edges(board).tolist()]
    graphs.set_universe(sorted(map(tuple, moves)), traversal="as-is")
    return lambda: graphs.cycles(is_hamilton=True).len()
