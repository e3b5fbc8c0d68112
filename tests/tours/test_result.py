"""What a Tour offers, stored or not."""

import pickle
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from numpy.lib.stride_tricks import as_strided

import knightfast as kf

from .. import checker

TOURS = [
    kf.tour((61, 47), start=(30, 20), method="construct"),
    kf.tour((50, 64), start=(40, 3), end=(7, 41), method="construct"),
    kf.tour((4, 50), end=(3, 20), method="construct"),
    kf.tour((70, 3), start=(33, 1), closed=True, method="construct"),
    kf.tour(kf.Board(9, blocked=[(4, 4)])),
]
index = (
    st.integers(-2, 2) | st.slices(64) | st.sampled_from([slice(None), slice(10**30), None, ...])
)


@pytest.mark.parametrize("tour", TOURS, ids=repr)
def test_the_views_agree(tour):
    listed = [tuple(square) for square in tour.squares.tolist()]
    assert list(tour) == listed == [tour[k] for k in range(len(tour))]
    assert [tour.index(square) for square in listed] == list(range(len(tour)))
    assert tour[-1] == listed[-1] and tour.names() == list(map(tour.board.name, listed))
    assert np.asarray(tour) is tour.squares and (np.asarray(tour.lazy_grid) == tour.grid).all()
    for copy in tour, pickle.loads(pickle.dumps(tour)), kf.Tour.from_grid(tour.grid):
        assert copy == tour and hash(copy) == hash(tour)
        for array in copy.grid, copy.squares:
            assert array.dtype == np.int32 and not array.flags.writeable
    assert tour != kf.Tour.from_squares(tour.board, listed[::-1])


@given(st.sampled_from(TOURS), st.slices(3000))
def test_slices(tour, part):
    assert np.array_equal(tour[part], tour.squares[part])


@given(st.sampled_from(TOURS), index | st.lists(index, max_size=3).map(tuple))
def test_the_lazy_grid_indexes_as_numpy_does(tour, key):
    try:
        expected = tour.grid[key]
    except IndexError:
        with pytest.raises(IndexError):
            tour.lazy_grid[key]
    else:
        found = tour.lazy_grid[key]
        assert found.dtype == np.int64 and np.array_equal(found, expected)


@pytest.mark.parametrize(
    ("shape", "options"),
    [
        ((10**9, 10**9), {"start": (123_456_789, 5), "closed": True}),
        ((2**31 - 1, 2**31 - 1), {"start": (2**31 - 2, 2**30)}),
        ((2**31 - 1, 4), {"start": (10**9, 3)}),
        ((3, 2**31 - 1), {"start": (0, 0)}),
        ((10**9, 10**8), {"start": (7, 10**7), "end": (10**8, 0)}),
    ],
)
def test_tours_too_large_to_store(shape, options):
    tour = pickle.loads(saved := pickle.dumps(kf.tour(shape, **options)))
    assert len(saved) < 2000 and len(repr(tour)) < 200 and len(str(tour)) < 1200
    assert len(tour) == shape[0] * shape[1] and next(iter(tour)) == tour[0] == options["start"]
    assert tour[-1] == options.get("end", tour[-1]) and tour.closed >= options.get("closed", False)
    assert checker.all_leaps(list(islice(tour, 5000)), "knight")
    for corner in (0, 0), shape, tour[0], tour[-1], tour[len(tour) // 3]:
        top, left = (max(at - 20, 0) for at in corner)
        for (row, col), number in np.ndenumerate(tour.lazy_grid[top : top + 40, left : left + 40]):
            assert tour[number] == (top + row, left + col) and tour.index(tour[number]) == number
            assert checker.all_leaps(tour[number : number + 2], "knight")
    for whole in lambda: tour.grid, lambda: tour.squares, tour.names, lambda: np.asarray(tour):
        with pytest.raises(kf.BoardTooLargeError, match="lazy_grid"):
            whole()
    with pytest.raises(kf.BoardTooLargeError):
        tour.lazy_grid[:]


def test_membership_and_bad_indices():
    tour = TOURS[-1]
    assert [x in tour for x in [(0, 0), "a1", (4, 4), (9, 0), (-1, 0), None]] == [True] * 2 + [
        False
    ] * 4
    for bad, error in (80, IndexError), (-81, IndexError), (1.0, TypeError), (True, TypeError):
        with pytest.raises(error):
            tour[bad]
    with pytest.raises(ValueError, match="blocked"):
        tour.index((4, 4))
    with pytest.raises(IndexError):
        tour.lazy_grid[[1.0, 2.0]]


index_arrays = hnp.arrays(
    np.int16, hnp.array_shapes(max_dims=2, min_side=0, max_side=2), elements=st.integers(-4, 3)
)


@given(
    st.sampled_from(TOURS),
    index_arrays,
    index_arrays | index.filter(lambda x: x is not None),
    st.booleans(),
)
def test_the_lazy_grid_takes_arrays_as_numpy_does(tour, array, other, flip):
    for key in (array, other)[:: -1 if flip else 1], array:
        try:
            expected = tour.grid[key]
        except IndexError:
            with pytest.raises(IndexError):
                tour.lazy_grid[key]
        else:
            if expected.size:  # with no cell picked, NumPy checks no index
                assert np.array_equal(tour.lazy_grid[key], expected)


@pytest.mark.parametrize("tour", [*TOURS, kf.tour(2**31 - 1, start=(9, 9))], ids=repr)
def test_arrays_of_numbers_and_squares(tour):
    numbers = np.random.default_rng(0).integers(-len(tour), len(tour), size=(5, 7))
    squares = tour[numbers]
    assert squares.tolist() == [[list(tour[k]) for k in row] for row in numbers]
    assert (tour.index(squares) == numbers % len(tour)).all()
    assert (tour.lazy_grid[squares[..., 0], squares[..., 1]] == numbers % len(tour)).all()
    assert tour[[1, 0]].tolist() == [list(tour[1]), list(tour[0])] and tour[[]].shape == (0, 2)
    assert tour.index([tour.board.name(tour[3])]).tolist() == [3] == [tour.index(tour[3:4][0])]
    for bad in [len(tour)], [2**70], [-len(tour) - 1], np.array([2**64 - 1], np.uint64):
        with pytest.raises(IndexError):
            tour[bad]
    with pytest.raises(TypeError):
        tour[np.array([True])]
    with pytest.raises(ValueError, match=r"squares\[1\]"):
        tour.index([tour[0], (-1, 0)])


@pytest.mark.parametrize("tour", TOURS, ids=repr)
@pytest.mark.parametrize("workers", [1, 2, 5])
def test_to_array(tour, workers, tmp_path):
    fresh = tour.to_array(workers=workers)
    assert (fresh == tour.grid).all() and fresh.dtype == np.int32 and fresh.flags.writeable
    assert not np.shares_memory(fresh, tour.grid)
    mapped = np.lib.format.open_memmap(tmp_path / "t.npy", "w+", np.int64, tour.grid.shape)
    assert tour.to_array(mapped, workers=workers) is mapped and (mapped == tour.grid).all()


@pytest.mark.parametrize(
    ("out", "error"),
    [
        (np.zeros((6, 7), np.int32), ValueError),
        (np.zeros((7, 6), np.int16), TypeError),
        (np.zeros((7, 6), np.dtype(np.int32).newbyteorder()), TypeError),
        (np.zeros((7, 6), np.int32, order="F"), ValueError),
        (np.frombuffer(bytes(168), np.int32).reshape(7, 6), ValueError),
        (np.zeros(169, np.uint8)[1:].view(np.int32).reshape(7, 6), ValueError),
        ([[0] * 6] * 7, TypeError),
    ],
)
def test_to_array_refuses_before_it_writes(out, error):
    with pytest.raises(error, match="out must"):
        kf.tour((7, 6)).to_array(out)
    assert not np.any(out)


def test_to_array_refuses_what_is_too_narrow_or_too_large():
    with pytest.raises(kf.BoardTooLargeError, match="memory map"):
        kf.tour(50_000).to_array()
    with pytest.raises(ValueError, match="int64"):  # it is never written, so it needs no memory
        strides = 4 * 50_000, 4
        kf.tour(50_000).to_array(as_strided(np.zeros(1, np.int32), (50_000, 50_000), strides))


def test_conversions_copy_only_if_allowed():
    tour = TOURS[0]
    assert np.array_equal(np.asarray(tour, float), tour.squares) and np.array(tour).flags.writeable
    assert tour.__array__(np.int32, copy=False) is tour.squares
    with pytest.raises(ValueError, match="copy"):
        tour.__array__(float, copy=False)


@pytest.mark.parametrize("tour", TOURS[-2:], ids=repr)
def test_a_lazy_grid_compares_cell_by_cell(tour):
    lazy = tour.lazy_grid
    assert np.argwhere(lazy == 3).tolist() == [list(tour[3])]
    assert np.array_equal(lazy != 3, tour.grid != 3) and (lazy == tour.lazy_grid).all()
    assert lazy in {lazy}
    with pytest.raises(kf.BoardTooLargeError):
        _ = kf.tour(10**9).lazy_grid == 3


def test_printing():
    ring = kf.Tour.from_grid([[0, 3, 6], [5, -1, 1], [2, 7, 4]])
    assert str(ring) == "  0  3  6\n  5  *  1\n  2  7  4"
    for side, width in (10, 3), (11, 4):
        tour = kf.tour(side)
        assert str(tour).split("\n") == ["".join(f"{n:{width}}" for n in row) for row in tour.grid]
    lines = str(kf.tour(100)).splitlines()
    assert len(lines) == 7 and lines[3].strip() == "..." == lines[0].split()[3]


@pytest.mark.slow
def test_dask_computes_a_lazy_grid_in_other_processes(tmp_path):
    array = pytest.importorskip("dask.array")
    distributed = pytest.importorskip("distributed")
    zarr = pytest.importorskip("zarr")
    tour, huge = kf.tour(400, start=(100, 101)), kf.tour(10**9).lazy_grid
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **local) as cluster, distributed.Client(cluster):
        array.from_array(tour.lazy_grid, chunks=100).to_zarr(tmp_path / "tour.zarr")
        corner = array.from_array(huge, chunks=10**8)[-50:, -50:].compute()
    assert (zarr.open_array(tmp_path / "tour.zarr")[:] == tour.grid).all()
    assert (corner == huge[-50:, -50:]).all()
