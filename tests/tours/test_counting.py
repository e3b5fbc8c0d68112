"""The frontier sweep, as it counts and as it decides narrow boards."""

import math
import random
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast.board import geometry_of
from knightfast.tours import estimate, solve
from knightfast.tours.engines.route import Route
from knightfast.tours.job import finish, job_for
from knightfast.tours.question import ask

from .. import known
from ..strategies import free_squares, rectangle_id, sweep
from .by_name import UNDECIDED, check_engines, count_by

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
PUBLISHED = [x for x in known.COUNTS if min(x["shape"]) < 7]  # the wider ones take seconds each
QUICK = [x for x in PUBLISHED if min(x["shape"]) < 6 or (x["closed"] and max(x["shape"]) < 12)]


@pytest.mark.parametrize(
    "answer", sweep(PUBLISHED, QUICK), ids=lambda x: f"{x['shape']}{x['closed']}"
)
def test_published_counts(answer):
    shape = answer["shape"][:: -1 if sum(answer["shape"]) % 2 else 1]
    assert count_by("sweep", shape, closed=answer["closed"]) == answer["count"]


@st.composite
def questions(draw):
    """Boards of up to 36 squares whose colours nearly balance, some of them symmetric."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    piece = draw(st.sampled_from(["knight"] * 3 + [(0, 1), (0, 1), (1, 1), "camel"]))
    colour_bound = piece in [(1, 1), "camel"]
    rows = rng.integers(3, 9 if colour_bound else 7)
    shape = rows, rng.integers(3, 1 + (70 if colour_bound else 34) // rows)
    mask = rng.random(shape) < draw(st.sampled_from([0, 0.03, 0.08]))
    if axes := draw(st.sampled_from([(), (), (0,), (1,), (0, 1)])):
        mask |= np.flip(mask, axes)
    mask |= (np.indices(shape).sum(axis=0) % 2 == 1) & colour_bound
    mask[0, 0] &= not mask.all()
    board = kf.Board.from_mask(mask, piece=piece)
    start, end = (draw(st.none() | st.none() | st.sampled_from(free_squares(board))) for _ in "ab")
    return board, {
        "start": start,
        "end": None if end == start else end,
        "closed": draw(st.booleans()),
    }


@given(questions())
def test_the_counters_agree(question):
    board, options = question
    for asked in options, {"closed": options["closed"]}, {"start": options["start"]}:
        counts = {count_by(name, board, **asked) for name in ("sweep", "backtracking", "exact")}
        assert counts - {UNDECIDED} <= {kf.count_tours(board, **asked)}


def test_counts_are_exact_at_any_size():
    """A 3 x 2m grid has 2**(m - 1) loops, and a ladder n**2 - n + 2 paths: both are elementary."""
    for half in [*range(24, 36), 64, 65, 1000]:
        assert kf.count_tours(kf.Board((3, 2 * half), piece=(0, 1)), closed=True) == 2 ** (half - 1)
    assert kf.count_tours(kf.Board((500, 2), piece=(0, 1))) == 2 * (500**2 - 500 + 2)


@pytest.mark.parametrize(
    ("shape", "closed"), [((3, 301), False), ((5, 60), True), ((4, 70), False)]
)
def test_half_a_sweep_and_a_whole_one_agree(shape, closed, monkeypatch):
    joined = kf.count_tours(shape, closed=closed)
    monkeypatch.setattr(Route, "halves", lambda *_: [])
    assert kf.count_tours(shape, closed=closed) == joined > 2**128


@pytest.mark.parametrize("workers", [2, 5])
def test_workers(workers):
    assert kf.count_tours((6, 8), workers=workers) == kf.count_tours((6, 8))


@pytest.mark.parametrize(
    ("board", "closed", "count"),
    [(kf.Board((8, 9), piece="giraffe"), False, 17040), (kf.Board(10, piece="zebra"), True, 80320)],
)
def test_few_tours_on_a_wide_board_need_no_limit(board, closed, count):
    """These are the counts that the second release gave with a limit."""
    assert kf.count_tours(board, closed=closed, timeout=60) == count


def test_it_keeps_to_max_memory_or_warns_and_backtracks():
    outcomes = set()
    for limit in 0, 10**5, 10**6, 3 * 10**6, 10**7:
        tracemalloc.start()
        try:
            assert kf.count_tours((6, 8), closed=True, max_memory=limit) == 55488142
            assert tracemalloc.get_traced_memory()[1] < limit + 2 * 10**6  # the order's own tables
            outcomes.add("counted")
        except RuntimeWarning as warning:
            outcomes.add("warned")
            assert "bytes" in str(warning)
        finally:
            tracemalloc.stop()
    assert outcomes == {"counted", "warned"}
    with pytest.warns(RuntimeWarning, match="max_memory is 100; backtracking") as caught:
        assert kf.count_tours((3, 16), closed=True, max_memory=100) == 15424
    assert caught[0].filename == __file__


def test_a_wide_board_warns_only_if_backtracking_is_slow():
    assert kf.count_tours(kf.Board((7, 8), piece="giraffe")) == 400  # as the first release counts
    with pytest.warns(RuntimeWarning, match="about"), pytest.raises(TimeoutError):
        kf.count_tours(12, closed=True, timeout=0.3)


def test_counters_that_outgrow_the_memory_are_noticed():
    board = kf.Board((6, 400), piece=(0, 1))
    with pytest.raises(RuntimeWarning):
        kf.count_tours(board, max_memory=400_000)
    assert kf.count_tours(board, max_memory=float("inf")) > 2**800


@pytest.mark.parametrize(
    ("limit", "error"),
    [(-1, ValueError), (math.nan, ValueError), ("4G", TypeError), (None, TypeError)],
)
def test_bad_limits(limit, error):
    with pytest.raises(error, match="max_memory"):
        kf.count_tours(5, max_memory=limit)


def check_strip(board, exists, **options):
    assert check_engines(board, exists, ["strip"], budget=2**62, **options)


@given(questions())
def test_the_sweep_decides_as_it_counts(question):
    board, options = question
    widest = {"knight": 4, "camel": 5}.get(board.piece, 8)  # for which the frontier has slots
    exists = kf.count_tours(board, **options) > 0
    if len(free_squares(board)) > 2 and min(board.shape) <= widest and exists:
        check_strip(board, True, **options)
    check_engines(board, exists, ["strip"], budget=10**8, **options)


@pytest.mark.parametrize(
    "answers", [x for x in known.RECTANGLES if x["rows"] == 3], ids=rectangle_id
)
def test_the_sweep_decides_known_ends(answers):
    shape = answers["rows"], answers["cols"]
    squares = list(np.ndindex(shape))
    for s, e in np.random.default_rng(0).integers(len(squares), size=(12, 2)):
        if s != e:
            ends = {"start": squares[s], "end": squares[e]}
            check_strip(shape, answers["ends"][s][e] == "1", **ends)


@pytest.mark.parametrize(
    "answer", sweep(known.STRIPS, known.STRIPS[:1]), ids=lambda x: str(x["shape"])
)
def test_long_strips_with_holes(answer):
    board = kf.Board(answer["shape"], blocked=answer["blocked"])
    ends = {"start": answer["start"], "end": answer["end"]}
    check_strip(board, answer["tour"], **ends)
    assert kf.has_tour(board, **ends) == answer["tour"]


def test_a_sweep_that_is_too_wide_gives_up():
    assert not check_engines(12, True, ["strip"], budget=2**62)


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ((14, 11), {}),
        (30000, {}),
        (kf.Board(6, wrap="both"), {}),
        (300, {"closed": True, "symmetry": "half-turn"}),
        pytest.param(10, {"closed": True}, marks=pytest.mark.slow),
        pytest.param(12, {"closed": True, "symmetry": "half-turn"}, marks=pytest.mark.slow),
        pytest.param(8, {"clues": {"d4": 20}}, marks=pytest.mark.slow),
        pytest.param((6, 30000), {}, marks=pytest.mark.slow),
        pytest.param(kf.Board(300, piece=(0, 1)), {}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_a_count_of_years_is_refused(board, options):
    with pytest.raises(kf.BoardTooLargeError, match=r"at least .* limit, or timeout=math\.inf"):
        kf.count_tours(board, **options)


@pytest.mark.slow
def test_the_ways_out_of_a_refusal():
    assert kf.count_tours((14, 11), limit=5) == 5
    with pytest.raises(RuntimeWarning, match="backtracking instead"):  # and so it goes on
        kf.count_tours(1000, timeout=math.inf, max_memory=0)
    with pytest.warns(RuntimeWarning):
        with pytest.raises(kf.BoardTooLargeError, match="raise max_memory"):
            kf.count_tours((7, 12), closed=True, max_memory=10**5)
        with pytest.raises(kf.BoardTooLargeError) as refusal:
            kf.count_tours(20, max_memory=10**5)
        assert "max_memory" not in str(refusal.value)
        assert kf.count_tours((5, 8), closed=True, max_memory=0) == 44202


@pytest.mark.slow
def test_a_count_of_seconds_is_not_refused():
    with pytest.warns(RuntimeWarning):
        assert kf.count_tours((6, 8), closed=True, max_memory=0) == 55488142


def test_the_estimates_are_not_too_high():
    job = job_for(ask(geometry_of(6), None, None, True), None)
    order, draw = solve.search_graph(job.on_graph().question, None), random.Random(1)
    probes = [finish(estimate.by_probe(job.on_graph(), order, math.inf, draw)) for _ in range(40)]
    assert 9862 / 10 < sum(sorted(probes)[:-1]) / len(probes) < 9862 * 3
    assert 1 <= estimate.by_reversals(job, job.source_of(order)) <= 9862
