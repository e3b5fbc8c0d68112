import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf

from .strategies import boards


def test_names_read_like_a_chess_diagram():
    board = kf.Board(8)
    assert [board.square(name) for name in ("a1", "h8", "E2")] == [(7, 0), (0, 7), (6, 4)]
    wide = kf.Board((3, 800))
    names = [wide.name((0, col)) for col in (25, 26, 27, 701, 702)]
    assert names == ["z3", "aa3", "ab3", "zz3", "aaa3"]


@given(st.integers(0, 2**31 - 2), st.integers(0, 2**31 - 2))
def test_names_round_trip(row, col):
    board = kf.Board(2**31 - 1)
    assert board.square(board.name((row, col))) == (row, col)


def test_every_way_to_block_squares_gives_one_board():
    mask = np.array([[0, 1, 0], [0, 0, 7]])
    same = [
        kf.Board((2, 3), blocked=[(0, 1), "c1"]),
        kf.Board([2, np.int8(3)], blocked={"B2", "c1"}),
        kf.Board((2, 3), blocked=np.argwhere(mask), piece=(2, 1)),
        kf.Board((2, 3), blocked=zip([0, 1, 1], [1, 2, 2], strict=True)),
        kf.Board.from_mask(mask.tolist()),
        kf.Board.from_mask(np.asfortranarray(mask / 8)),
        kf.Board.from_mask(mask.astype(np.uint8).view(bool)),
        kf.Board.from_text(".#.\n..#"),
        kf.Board.from_text("# v1\n.#.\n..#"),
        kf.Board.from_text("\ufeffMy maze\r\n\r\n. # . \r\n.,.,#\r\n"),
    ]
    assert len(set(same)) == 1
    assert same[0].blocked.tolist() == [[False, True, False], [False, False, True]]
    assert same[0] != kf.Board.from_mask(mask, piece="camel")
    assert same[0] != kf.Board.from_mask(mask[::-1])
    assert kf.Board.from_mask(np.zeros((4, 4))) == kf.Board(4)


def test_a_board_cannot_be_changed():
    mask = np.eye(3, dtype=bool)
    board = kf.Board.from_mask(mask)
    mask[0, 1] = True
    assert not board.blocked[0, 1]
    with pytest.raises(ValueError):
        board.blocked.flags.writeable = True
    with pytest.raises(AttributeError):
        board.shape = (2, 2)


@given(boards())
def test_a_used_board_pickles(board):
    kf.distance_map(board, np.argwhere(~board.blocked)[0])
    assert pickle.loads(pickle.dumps(board)) == board == copy.deepcopy(board)


def test_an_empty_board_stores_nothing():
    board = kf.Board(2**31 - 1)
    assert board.blocked.strides == (0, 0) and not board.blocked[-1, -1]
    assert len(pickle.dumps(board)) < 200


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: kf.Board(0), ValueError, "size.*0"),
        (lambda: kf.Board(8.0), TypeError, "size.*8.0"),
        (lambda: kf.Board(True), TypeError, "size.*True"),
        (lambda: kf.Board((2, 3, 4)), ValueError, "size"),
        (lambda: kf.Board(2**31), kf.BoardTooLargeError, "2,147,483,647"),
        (lambda: kf.Board(10**9999), kf.BoardTooLargeError, "limit"),
        (lambda: kf.Board((10**9999, 1)), kf.BoardTooLargeError, "limit"),
        (lambda: kf.Board(10**5, blocked=[(0, 0)]), kf.BoardTooLargeError, "2,000,000,000"),
        (lambda: kf.Board(None, blocked=[(0, 0)]), ValueError, "no edges"),
        (lambda: kf.Board(8, blocked="e4"), TypeError, "collection"),
        (lambda: kf.Board(8, blocked=(3, 4)), TypeError, "collection"),
        (lambda: kf.Board(8, blocked=[(0, 0), (-1, 0)]), ValueError, r"blocked\[1\].*off"),
        (lambda: kf.Board(8, blocked=[(0, True)]), TypeError, r"blocked\[0\].*True"),
        (lambda: kf.Board(8, piece="rook"), ValueError, "piece.*rook"),
        (lambda: kf.Board(8, piece=(0, 0)), ValueError, "piece"),
        (lambda: kf.Board(8, piece=(1.0, 2)), TypeError, "piece"),
        (lambda: kf.Board(8).square("i1"), ValueError, "i1.*off the 8x8"),
        (lambda: kf.Board(8).square("a0"), ValueError, "off"),
        (lambda: kf.Board(8).square("2e"), ValueError, "2e"),
        (lambda: kf.Board(None).square("e2"), ValueError, "no edges"),
        (lambda: kf.Board.from_mask([1, 0]), ValueError, "2-D"),
        (lambda: kf.Board.from_mask([[".", "#"]]), TypeError, "from_text"),
        (lambda: kf.Board.from_mask(np.array([["."]], object)), TypeError, "from_text"),
        (lambda: kf.Board.from_text("..XXX\n....\n"), ValueError, "line 2.*line 1"),
        (lambda: kf.Board.from_text("ooo\n...\n"), ValueError, "line 1"),
        (lambda: kf.Board.from_text("...\n..\n"), ValueError, "line 2"),
        (lambda: kf.Board.from_text("..o\n...\n"), ValueError, "line 1.*'o'"),
        (lambda: kf.Board.from_text(".,,#\n.,,#\n"), ValueError, "line 1"),
        (lambda: kf.Board.from_text(""), ValueError, "no rows"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_proofs_are_not_value_errors():
    assert not issubclass(kf.NoPathError, ValueError) and not issubclass(kf.NoTourError, ValueError)
    assert issubclass(kf.InvalidTourError, ValueError)
    assert issubclass(kf.BoardTooLargeError, ValueError)


def test_the_package_lists_its_names_and_no_others():
    code = "import knightfast as kf; print('tour' in dir(kf), hasattr(kf, 'rook'), kf.Board(3))"
    assert subprocess.check_output([sys.executable, "-c", code]).split()[:2] == [b"True", b"False"]


def test_a_terrain_and_a_board_are_not_confused():
    with pytest.raises(TypeError, match="cheapest_path"):
        kf.shortest_path(kf.Terrain(np.ones((4, 4))), "a1", "b3")
    with pytest.raises(ValueError, match="loadtxt"):
        kf.Terrain("map.csv")
