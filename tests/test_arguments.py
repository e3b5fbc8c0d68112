"""Arguments that look like something else are refused, and read-only arrays stay so."""

import pickle
from functools import partial

import numpy as np
import pytest

import knightfast as kf
from knightfast import study

COSTS = np.ones((100, 100))
TOUR = kf.tour(100)
MASK = np.zeros((100, 100), bool)
MASK[1, 2] = MASK[3, 4] = True

ENDS = {
    "blocked": lambda x: kf.Board(100, blocked=x),
    "distance": lambda x: kf.distance(100, x, (0, 0)),
    "shortest_path": partial(kf.shortest_path, 100, "e2"),
    "distance_map": partial(kf.distance_map, 100),
    "squares_within": lambda x: kf.squares_within(100, x, 1),
    "cheapest_path": partial(kf.cheapest_path, COSTS, "e2"),
    "cost_map": partial(kf.cost_map, COSTS),
    "starts": lambda x: kf.distances(100, x, "e2"),
    "goals": partial(kf.distances, 100, "e2"),
    "lengths": partial(study.warnsdorff_lengths, 100),
    "twin's lengths": partial(kf.reference.study.warnsdorff_lengths, 100),
    "tour": lambda x: kf.tour(100, start=x),
    "astar": partial(study.astar, 100, "e2"),
}
SQUARES = ENDS | {"index": TOUR.index, "from_squares": partial(kf.Tour.from_squares, 100)}


@pytest.mark.parametrize("call", SQUARES.values(), ids=SQUARES)
@pytest.mark.parametrize(
    "given",
    [
        {1, 6},
        frozenset([1, 6]),
        {1: "N", 6: "N"},
        {1: "N", 6: "N"}.keys(),
        b"a1",
        bytearray(b"a1"),
        memoryview(b"a1"),
        [b"a1", b"b2"],
        [bytearray(b"a1")],
        np.array([b"a1"]),
        np.ma.masked_array([[1, 2], [3, 4]], [[0, 0], [1, 1]]),
    ],
    ids=lambda x: type(x).__name__,
)
def test_what_only_looks_like_a_row_and_a_column(call, given):
    with pytest.raises((TypeError, ValueError), match=r"pass|must be"):
        call(given)


def test_sets_of_squares_are_still_several():
    assert kf.shortest_path(8, "e2", {"b1", "g1"}).names() == ["e2", "g1"]
    assert kf.distance(8, "e2", {(7, 1), (7, 6)}) == kf.distance(8, "e2", [7, 6]) == 1
    chess = pytest.importorskip("chess")
    with pytest.raises(TypeError, match="SquareSet of integers"):
        kf.shortest_path(8, "e2", chess.Board().pieces(chess.KNIGHT, chess.WHITE))


def test_a_set_is_no_tour():
    with pytest.raises(TypeError, match="no order"):
        kf.Tour.from_squares(5, set(kf.tour(5)))


@pytest.mark.parametrize("call", ENDS.values(), ids=ENDS)
def test_rows_and_columns_apart(call):
    with pytest.raises(TypeError, match=r"np\.argwhere.*from_mask"):
        call(np.where(MASK))


def test_two_arrays_that_are_no_mistake():
    one, other = np.array([0, 0]), np.array([1, 2])
    assert kf.Board(100, blocked=np.argwhere(MASK)) == kf.Board.from_mask(MASK)
    assert kf.Board(8, blocked=[one, other]) == kf.Board(8, blocked=["a8", "c7"])
    assert kf.tour(8, prefix=(one, other)).names()[:2] == ["a8", "c7"]
    assert not kf.has_tour(8, closed=True, forbid=[(one, other)])
    assert (TOUR.lazy_grid[np.where(MASK)] == TOUR.grid[MASK]).all()


@pytest.mark.parametrize("mask", [MASK, MASK.tolist(), np.ma.masked_array(MASK, MASK)])
def test_booleans_are_no_costs(mask, run):
    for call in (
        kf.Terrain,
        lambda x: kf.cheapest_path(x, "a1", "b3"),
        lambda x: kf.cost_map(x, "a1"),
        lambda x: kf.reference.cheapest_path(x, "a1", "b3"),
    ):
        with pytest.raises(TypeError, match="from_mask"):
            call(mask)
    np.save("mask.npy", MASK)
    assert "booleans" in run("path 100 a1 b3 --costs mask.npy", status=2)


@pytest.mark.parametrize("form", [lambda x: x, list], ids=["array", "rows"])
def test_no_mask_is_dropped(form):
    hidden = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
    ring = kf.Board.from_mask(hidden)
    zeros = form(np.ma.masked_array(np.zeros((3, 3), int), hidden))
    assert kf.Board.from_mask(zeros) == kf.Terrain(zeros).board == ring
    assert kf.Board.from_mask(np.ma.masked_array(np.eye(2), np.eye(2)[::-1])).blocked.all()
    numbers = form(np.ma.masked_array([[0, 3, 6], [5, 0, 1], [2, 7, 4]], hidden))
    assert kf.Tour.from_grid(numbers).board == ring
    assert study.warnsdorff(ring, "a1", ties=zeros).complete
    with pytest.raises(ValueError, match="masks a free square"):
        study.astar(3, "a1", "b3", heuristic=zeros)
    with pytest.raises(TypeError, match="masked"):
        TOUR[np.ma.masked_array([1, 2], [0, 1])]


def test_numbers_too_large_for_a_float():
    for search in study.astar, kf.reference.study.astar:
        with pytest.raises(ValueError, match="weight"):
            search(8, "a1", "h8", weight=10**400)
    with pytest.raises(ValueError, match="animate"):
        kf.tour(8).svg(animate=10**400)
    assert kf.count_tours(5, timeout=10**400, max_memory=10**400) == 1728


def read_only_arrays():
    board = kf.Board(8, blocked=["d4", "d5"])
    searched, path = kf.tour(board), kf.shortest_path(8, "a1", "h8", method="bfs", trace=True)
    walk, search = study.warnsdorff(8, "b2"), study.astar(8, "a1", "h8")
    for tour in searched, kf.tour(50), pickle.loads(pickle.dumps(searched)):
        yield from (tour.grid, tour.squares, tour[::-2], np.asarray(tour), tour.board.blocked)
    yield from (path.squares, path.explored, path[1:], np.asarray(path))
    yield from (walk.squares, walk.exits, walk.grid, search.squares, search.explored)
    yield from (kf.longest_tour(3).skipped, kf.Terrain(COSTS).costs)


def test_a_read_only_array_cannot_be_unlocked():
    for array in read_only_arrays():
        while isinstance(array, np.ndarray):
            with pytest.raises(ValueError, match="WRITEABLE"):
                array.flags.writeable = True
            array = array.base
