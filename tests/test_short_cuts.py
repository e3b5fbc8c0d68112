"""The quick ways to an answer agree with the long ways."""

import itertools
import logging
import os
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast.paths.engines import cells

from . import checker


def test_small_calls_give_what_the_engines_do(caplog, monkeypatch):
    calls = [
        partial(kf.tour, shape, start=start, closed=closed, method=method)
        for shape in [(5, 6), (8, 8), (6, 11), (20, 20)]
        for start, closed, method in itertools.product(
            [None, "b2"], [False, True], ["auto", "warnsdorff"]
        )
    ]
    calls += [
        partial(kf.shortest_path, n, "a1", goal) for n in (4, 8, 99) for goal in ("b2", (0, 3))
    ]
    with caplog.at_level(logging.DEBUG, "knightfast"):
        quick = [call() for call in calls]
    answers = [message for message in caplog.messages if message.endswith("answered")]
    assert answers == [f"engine {found.engine}: answered" for found in quick]
    monkeypatch.setattr(kf.tours, "at_once", lambda *_: None)
    monkeypatch.setattr(kf.paths, "at_once", lambda *_: None)
    for call, found in zip(calls, quick, strict=True):
        assert (again := call()) == found and again.engine == found.engine


@pytest.mark.parametrize("goal", ["i1", "a9", "a0", "`1", "a:", (0, 8), (0, -1), (0, 2**64), "é1"])
def test_a_bad_square_takes_the_long_way(goal):
    for call in kf.distance, kf.shortest_path:
        with pytest.raises(ValueError, match="goal"):
            call(8, "a1", goal)


@given(
    st.integers(3, 70),
    st.integers(3, 70),
    st.sampled_from([0.0, 0.2, 0.5]),
    st.sampled_from(["knight", "horse"]),
    st.randoms(),
)
def test_one_workspace_serves_many_searches_by_detours(rows, cols, share, piece, random):
    mask = np.random.default_rng(random.getrandbits(32)).random((rows, cols)) < share
    mask[0, -1] = False
    board, free = kf.Board.from_mask(mask, piece=piece), np.argwhere(~mask).tolist()
    start = tuple(random.choice(free))
    expected = checker.distances(mask, piece, start)
    for goal in map(tuple, random.choices(free, k=12)):
        assert kf.distances(board, start, goal) == expected[goal]
        if expected[goal] >= 0:
            path = kf.shortest_path(board, start, goal, method="astar", trace=True)
            checker.check_path(path, start, goal, expected[goal])
            assert len({*map(tuple, path.explored.tolist())}) == path.expanded


@given(
    st.integers(24, 140),
    st.integers(24, 190),
    st.sampled_from([0, 0.3, 0.6]),
    st.sampled_from([2, 10, 255]),
    st.integers(0, 99),
)
def test_vector_cost_maps_match_portable_ones(rows, cols, share, dearest, seed):
    rng = np.random.default_rng(seed)
    tolls = np.where(
        rng.random((rows, cols)) < share, np.inf, rng.integers(dearest, size=(rows, cols))
    )
    starts = rng.permutation(np.argwhere(tolls < np.inf))[: 1 + seed % 3]
    found = kf.cost_map(tolls, starts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cells, "BY_AVX2", False)
        assert (found == kf.cost_map(tolls, starts)).all()


def test_a_total_past_16_bits():
    tolls = np.full((24, 700), 250.0)
    assert (kf.cost_map(tolls, (0, 0)) == 250 * kf.distance_map(tolls.shape, (0, 0))).all()


def test_the_switch_for_portable_code():
    code = "from knightfast.paths.engines import cells; print(cells.BY_AVX2)"
    said = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"KNIGHTFAST_PORTABLE": "1"}
    )
    assert said.strip() == b"False"


@pytest.mark.parametrize("piece", ["knight", "horse", "camel"])
def test_tables_of_distances(piece, caplog):
    mask = np.random.default_rng(1).random((12, 11)) < 0.25
    board, free = kf.Board.from_mask(mask, piece=piece), np.argwhere(~mask)
    table = np.array([checker.distances(mask, piece, tuple(x))[~mask] for x in free.tolist()])
    with caplog.at_level(logging.DEBUG, "knightfast"):
        assert (kf.distances(board, free[:, None], free, workers=2) == table).all()
    assert "engine table: answered" in caplog.text
    assert (kf.distances(board, free, free[:9, None]) == table.T[:9]).all()
    assert (
        kf.distances(board, free[:2, None], [free, free[::-1]]) == [table[0], table[1, ::-1]]
    ).all()
    assert (
        kf.distances(board, free[:6].reshape(2, 1, 3, 2), free[:, None])
        == table[:6].reshape(2, 3, -1).swapaxes(1, 2)
    ).all()
