"""Squares as users give them, checked against a board's shape (None: no edges)."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import chain
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from ..errors import MAX_COORDINATE, BoardTooLargeError, check_storage
from .arguments import Integer, integer_pair, is_integer, show
from .arrays import Part, copied, is_masked, where

Square: TypeAlias = tuple[int, int]
Shape: TypeAlias = tuple[int, int]
SquareLike: TypeAlias = str | Sequence[Integer] | NDArray[np.integer[Any]]
SquaresLike: TypeAlias = SquareLike | Iterable[SquareLike] | NDArray[Any]

_NAME = re.compile(r"([a-z]{1,14})([0-9]{1,20})", re.ASCII | re.IGNORECASE)
_EXPECTED = "(row, col) in integers or a name like 'e2'"
_BYTES = bytes, bytearray, memoryview
_WHOLE_SQUARES = str, tuple, list, np.ndarray, *_BYTES  # and not just a row or a column
_MOST_AXES = 32  # NumPy 1 makes no array with more, and NumPy 2 cannot iterate over one

origin = ContextVar("origin", default=0)
"""What messages, text and pictures count from."""


@contextmanager
def counting_from(first: int) -> Iterator[None]:
    token = origin.set(first)
    try:
        yield
    finally:
        origin.reset(token)


def counted(number: int) -> int:
    """A row, a column or a move number, as the user counts."""
    return number + origin.get()


def pair_text(square: Square) -> str:
    return show((counted(square[0]), counted(square[1])))


@lru_cache(1024)
def file_name(col: int) -> str:
    """a to z, then aa, ab and so on."""
    letters = ""
    while col >= 0:
        letters = chr(ord("a") + col % 26) + letters
        col = col // 26 - 1
    return letters


def ranks_of(shape: Shape | None) -> int:
    if shape is None:
        raise ValueError("a board with no edges has no square names; use (row, col)")
    return shape[0]


def square_name(shape: Shape | None, square: Square) -> str:
    return f"{file_name(square[1])}{ranks_of(shape) - square[0]}"


def describe(shape: Shape | None, square: Square) -> str:
    """A square as a message gives it: in both notations, since the user may know either."""
    (row, col), first = square, origin.get()
    pair = f"({row + first}, {col + first})"
    return pair if shape is None else f"{file_name(col)}{shape[0] - row} {pair}"


def as_typed(given: object, square: Square) -> str:
    return show(str(given)) if isinstance(given, str) else pair_text(square)


@lru_cache(1024)
def _parse_name(shape: Shape | None, text: str, name: str) -> Square:
    if shape is None:
        raise ValueError(f"{name} {show(text)}: a board with no edges has no names; use (row, col)")
    match = _NAME.fullmatch(text.strip())
    if match is None:
        raise ValueError(f"{name} must be a square's name, like 'e2', not {show(text)}")
    col = 0
    for letter in match[1].lower():
        col = 26 * col + ord(letter) - ord("a") + 1
    return shape[0] - int(match[2]), col - 1


def check_not_transposed(squares: object, name: str) -> None:
    """Refuse what `np.where` returns. With two squares, its shape would not give it away."""
    is_two = isinstance(squares, tuple) and len(squares) == 2
    if is_two and all(isinstance(x, np.ndarray) and x.ndim == 1 for x in cast(Any, squares)):
        raise TypeError(
            f"{name} is a tuple of two arrays, which may be the rows and the columns from "
            "np.where(mask); pass np.argwhere(mask), or a list of squares. "
            "Board.from_mask takes the mask itself"
        )


def _bytes_error(name: str) -> TypeError:
    return TypeError(f"{name} is given in bytes; decode it, to pass a name like 'e2' as a str")


def parse_square(shape: Shape | None, square: object, name: str) -> Square:
    """One square, which may be off the board. `name` is the argument's, for messages."""
    if isinstance(square, str):
        return _parse_name(shape, str(square), name)
    if isinstance(square, _BYTES):
        raise _bytes_error(name)
    if type(square) is tuple:
        check_not_transposed(square, name)
    return integer_pair(square, name, _EXPECTED)


def as_square(shape: Shape | None, square: object, name: str) -> Square:
    """One square on the board."""
    if type(square) is tuple and len(square) == 2 and type(square[0]) is type(square[1]) is int:
        row, col = square
    else:
        row, col = parse_square(shape, square, name)
    if shape is not None and 0 <= row < shape[0] and 0 <= col < shape[1]:
        return row, col
    if max(abs(row), abs(col)) > MAX_COORDINATE:
        raise BoardTooLargeError(
            f"{name} {as_typed(square, (row, col))} has a coordinate over the limit of 2**60; "
            "use squares nearer to (0, 0)"
        )
    if shape is not None:
        shown = as_typed(square, (row, col))
        raise ValueError(f"{name} {shown} is off the {shape[0]}x{shape[1]} board")
    return row, col


def is_one_square(squares: object) -> bool:
    """Whether it is meant as a name or a pair, and not as a collection of squares."""
    if isinstance(squares, np.ndarray):
        return squares.ndim == 1 and is_one_square(squares[:1].tolist())
    if isinstance(squares, tuple | list):
        return len(squares) > 0 and not isinstance(squares[0], _WHOLE_SQUARES)
    return isinstance(squares, (str, *_BYTES)) or not isinstance(squares, Iterable)


def item_name(name: str, index: Iterable[Integer]) -> str:
    """`starts[2, 5]`, or plain `starts` where that is a single square."""
    place = ", ".join(map(str, index))
    return f"{name}[{place}]" if place else name


def _as_array(squares: Any, name: str) -> NDArray[Any]:
    """Squares as an array of any type. It refuses what only looks like rows and columns."""
    if isinstance(squares, _BYTES):
        raise _bytes_error(name)
    if hasattr(squares, "__array__"):
        if is_masked(squares):
            raise TypeError(f"{name} has masked cells; pass only the squares that you mean")
        return np.asarray(squares)
    if isinstance(squares, Iterable) and not isinstance(squares, str | list | tuple):
        has_order = isinstance(squares, Sequence | Iterator)
        kind, squares = type(squares).__name__, list(squares)
        if not has_order and any(map(is_integer, squares)):
            raise TypeError(
                f"{name} is a {kind} of integers, which has no order, and so is no row and column; "
                "pass a tuple (row, col), or a collection of such tuples or of names like 'e2'"
            )
    array = np.asarray(squares, object)  # or NumPy would turn booleans among integers into integers
    items = [squares]
    for _ in range(array.ndim - 1):
        items = list(chain.from_iterable(items))
        if any(issubclass(kind, _BYTES) for kind in set(map(type, items))):
            raise _bytes_error(name)
    return array


def as_pairs(
    shape: Shape | None,
    squares: object,
    name: str,
    read: Callable[[Shape | None, object, str], Square] = as_square,
) -> NDArray[Any]:
    """An array of integers of shape (..., 2). Only a list with names goes through `read`."""
    array = _as_array(squares, name)
    if array.ndim + (array.dtype == object) > _MOST_AXES:
        raise ValueError(f"{name} must be squares, not lists nested {_MOST_AXES} or more deep")
    check_storage(array.size // 2, f"the array of {name}", "split it into smaller ones")
    if array.size == 0 and (array.ndim == 1 or array.shape[-1] == 2):
        return np.empty(array.shape if array.ndim > 1 else (0, 2), np.int64)
    if array.dtype.kind in "OUT":
        samples = {type(item): item for item in array.flat}.values()
        if any(isinstance(item, _WHOLE_SQUARES) for item in samples):
            found = [read(shape, x, item_name(name, i)) for i, x in np.ndenumerate(array)]
            return np.array(found, object).reshape(*array.shape, 2)
        if not all(map(is_integer, samples)):
            at, item = next(pair for pair in np.ndenumerate(array) if not is_integer(pair[1]))
            raise TypeError(f"{item_name(name, at[:-1])} must hold integers, not {show(item)}")
    elif array.dtype.kind == "S":
        raise _bytes_error(name)
    elif array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.shape[-1:] != (2,):
        raise ValueError(f"{name} must be squares, of shape (..., 2), not {array.shape}")
    return array if array.flags.aligned else copied(array, array.dtype.type)


def off_board(shape: Shape | None, pairs: NDArray[Any]) -> tuple[int, ...] | None:
    """The index of the first pair that is not on the board, if there is one."""
    if pairs.size == 0:
        return None
    low = 0 if shape else -MAX_COORDINATE
    rows, cols = shape or (MAX_COORDINATE + 1, MAX_COORDINATE + 1)

    def is_off(part: Part) -> NDArray[np.bool_]:
        some = pairs[part]
        if shape and some.dtype == np.int64 and some.view(np.uint64).max() < min(shape):
            return np.zeros((), np.bool_)  # one quick pass: without a sign, a negative is huge
        row, col = some[..., 0], some[..., 1]
        return np.asarray((row < low) | (row >= rows) | (col < low) | (col >= cols))

    return next(where(is_off, pairs.shape[:-1]), None)


def as_squares(shape: Shape | None, squares: object, name: str) -> NDArray[np.int64]:
    """An int64 array (..., 2) of squares on the board. An error names the first bad index."""
    pairs = as_pairs(shape, squares, name)
    index = off_board(shape, pairs)
    if index is not None:
        as_square(shape, pairs[index], item_name(name, index))  # raises
    return pairs if pairs.dtype == np.int64 else copied(pairs, np.int64)
