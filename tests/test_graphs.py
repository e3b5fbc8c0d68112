"""Tours of graphs that are not boards."""

import random
from itertools import combinations, pairwise, product

import numpy as np
import pytest

import knightfast as kf
from knightfast import graphs
from knightfast.tours import engines, solve

from .strategies import sweep
from .tours.by_name import KEEN


def matrix_of(size, edges):
    matrix = np.zeros((size, size), int)
    for one, other in edges:
        matrix[one, other] = matrix[other, one] = 1
    return matrix


def check(matrix, order, start=None, end=None, closed=False):
    assert order.dtype == np.int64 and sorted(order) == list(range(matrix.shape[0]))
    order = order.tolist()
    assert all(matrix[move] for move in pairwise(order + order[:closed]))
    assert start in (None, order[0]) and end in (None, order[-1])


def count(matrix, start, end, closed):
    """By a sum over the sets of vertices that have been visited."""
    size, total = len(matrix), 0
    is_loop = closed and start is end is None
    for first in [0] if is_loop else range(size) if start is None else [start]:
        ways = {(1 << first, first): 1}
        for _ in range(size - 1):
            before, ways = ways, {}
            for (seen, last), number in before.items():
                for onward in np.flatnonzero(matrix[last]).tolist():
                    if not seen >> onward & 1:
                        key = seen | 1 << onward, onward
                        ways[key] = ways.get(key, 0) + number
        for (_, last), number in ways.items():
            if end in (None, last) and (not closed or (size > 2 and matrix[last, first])):
                total += number
    return total // (1 + is_loop)


@pytest.mark.parametrize("part", sweep(range(8), quick=[0]))
def test_against_brute_force(part, monkeypatch):
    answers = set()
    for seed in range(150 * part, 150 * part + 150):
        draw = random.Random(seed)
        size, share, has_colours = draw.randint(1, 11), draw.uniform(0.3, 0.8), draw.random() < 0.3
        pairs = [x for x in combinations(range(size), 2) if not has_colours or sum(x) % 2]
        matrix = matrix_of(size, [pair for pair in pairs if draw.random() < share])
        start, end = (
            draw.choice([None, x]) for x in draw.sample(range(size), size > 1 and 2) or (0, 0)
        )
        asked = {"start": start, "end": end, "closed": draw.random() < 0.5}
        expected = count(matrix, **asked)
        answers.add(expected > 0)
        assert graphs.count_tours(matrix, **asked) == expected
        assert graphs.count_tours(matrix, **asked, limit=3) == min(expected, 3)
        for names in [], ["exact"], ["trading", "exact"], ["sat", "exact"]:
            with monkeypatch.context() as patch:
                if names:
                    patch.setattr(
                        solve.engines, "TOURS", engines.named(engines.TOURS, "inspection", *names)
                    )
                    for setting in KEEN:
                        patch.setattr(*setting)
                if expected:
                    check(matrix, graphs.tour(matrix, **asked, seed=seed % 2 or None), **asked)
                else:
                    with pytest.raises(kf.NoTourError, match="of this graph"):
                        graphs.tour(matrix, **asked)
    assert answers == {True, False}


def test_the_petersen_graph():
    edges = [(k, (k + 1) % 5) for k in range(5)] + [(k, k + 5) for k in range(5)]
    petersen = matrix_of(10, edges + [(k + 5, (k + 2) % 5 + 5) for k in range(5)])
    assert graphs.count_tours(petersen) == 240  # MathWorld, "Petersen Graph"
    with pytest.raises(kf.NoTourError):
        graphs.tour(petersen, closed=True)


def test_a_wheel():
    rim = 500
    wheel = matrix_of(rim + 1, [(k, x) for k in range(rim) for x in (rim, (k + 1) % rim)])
    for asked in {"closed": True}, {"start": rim}, {"start": 3, "end": 250}:
        check(wheel, graphs.tour(wheel, **asked), **asked)
    assert graphs.count_tours(wheel, closed=True) == rim


def test_boxes():
    pytest.importorskip("scipy")
    assert graphs.count_tours(graphs.box((2, 3, 4)), closed=True) == 12132
    assert graphs.count_tours(graphs.box((3, 3, 3))) == 0
    assert (graphs.box((5, 6), piece="king") != kf.Board((5, 6), piece="king").adjacency()).nnz == 0
    for shape in (20, 20, 20), (6, 6, 6, 6):
        order = graphs.tour(graphs.box(shape), closed=True)
        cells = np.transpose(np.unravel_index(order, shape))
        steps = np.sort(abs(cells - np.roll(cells, 1, 0)))
        assert len(set(order)) == np.prod(shape)
        assert (steps[:, -2:] == (1, 2)).all() and not steps[:, :-2].any()


@pytest.mark.parametrize("shape", [(5,), (2, 1, 3), (3, 2, 2, 3)])
@pytest.mark.parametrize("leap", [(0, 1), (1, 1), (1, 2)])
def test_the_moves_of_a_box(shape, leap):
    pytest.importorskip("scipy")
    cells = np.array([(*cell, 0) for cell in product(*map(range, shape))])
    steps = np.sort(abs(cells[:, None] - cells))
    expected = (steps[..., -2:] == leap).all(axis=2) & ~steps[..., :-2].any(axis=2)
    assert (graphs.box(shape, piece=leap).toarray() == expected).all()


def test_networkx():
    nx = pytest.importorskip("networkx")
    graph = nx.MultiGraph([("a", "b"), ("a", "b"), ("b", (0, 1)), ("b", "b")])
    assert graphs.tour(graph, end="a") == [(0, 1), "b", "a"]
    assert graphs.count_tours(graph) == 2
    assert graphs.count_tours(nx.dodecahedral_graph(), closed=True) == 30  # Hamilton's own game
    graph.add_node("z")
    with pytest.raises(kf.NoTourError, match="vertex 'z' cannot be entered"):
        graphs.tour(graph)
    with pytest.raises(ValueError, match="not a node"):
        graphs.tour(graph, start="y")
    with pytest.raises(ValueError, match="undirected"):
        graphs.tour(nx.DiGraph(graph))


def test_weights_loops_and_stored_zeros_are_no_edges_of_their_own():
    sparse = pytest.importorskip("scipy.sparse")
    matrix = sparse.coo_array(([5, -2, 0.5, 1, 0, 7], ([0, 1, 1, 2, 0, 1], [1, 0, 2, 1, 2, 1])))
    for graph in matrix, sparse.csr_matrix(matrix), matrix.toarray(), matrix.toarray().tolist():
        assert (graphs.count_tours(graph), graphs.count_tours(graph, closed=True)) == (2, 0)


@pytest.mark.parametrize(
    ("graph", "asked", "words"),
    [
        (np.ones((2, 3)), {}, "square"),
        (np.ones(3), {}, "square"),
        (np.triu(np.ones((3, 3))), {}, "symmetric"),
        (np.ones((0, 0)), {}, "no vertex"),
        (np.full((2, 2), np.nan), {}, "NaN"),
        (np.ones((3, 3)), {"start": 3}, "from 0 to 2"),
        (np.ones((3, 3)), {"start": 1, "end": 1}, "both 1"),
    ],
)
def test_bad_graphs(graph, asked, words):
    for function in graphs.tour, graphs.count_tours:
        with pytest.raises(ValueError, match=words):
            function(graph, **asked)


def test_a_count_that_would_never_end_is_refused():
    with pytest.raises(kf.BoardTooLargeError, match="by our estimate"):
        graphs.count_tours(np.ones((70, 70)), closed=True)


@pytest.mark.parametrize("cols", range(5, 11))
def test_a_mobius_strip_four_wide_has_a_loop_if_its_length_is_even(cols):
    """J. J. Watkins, "Across the Board" (2004)."""
    edges = []
    for row, col, (down, across) in product(
        range(4), range(cols), [(1, 2), (-1, 2), (2, 1), (-2, 1)]
    ):
        r, c = row + down, col + across
        if 0 <= r < 4:
            edges.append((row * cols + col, (r if c < cols else 3 - r) * cols + c % cols))
    assert graphs.count_tours(matrix_of(4 * cols, edges), closed=True, limit=1) == 1 - cols % 2
