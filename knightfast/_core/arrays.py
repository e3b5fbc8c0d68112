"""Passes over large arrays, a part at a time. NumPy hears no Ctrl-C or timeout within a call."""

from collections.abc import Callable, Iterable, Iterator
from math import prod
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..errors import check_storage
from .arguments import is_integer, show
from .stopping import check_time

Part: TypeAlias = tuple[slice, ...]
Cell = TypeVar("Cell", bound=np.generic)

PART_SIZE = 1 << 20  # cells: a few milliseconds of any one operation


def parts(shape: tuple[int, ...], size: int = 0) -> Iterable[Part]:
    """Slices that cover an array in order, with a look at the time between one and the next."""
    size = size or PART_SIZE
    if prod(shape) <= size:
        return [tuple([slice(0, side) for side in shape])]
    return _many_parts(shape, size)


def _many_parts(shape: tuple[int, ...], size: int) -> Iterator[Part]:
    height = max(size // prod(shape[1:]), 1)
    for top in range(0, shape[0], height):
        if top:
            check_time()
        for rest in parts(shape[1:], size):
            yield slice(top, min(top + height, shape[0])), *rest


def copied(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    """A new array in C order."""
    if array.size <= PART_SIZE:
        return np.array(array, dtype, order="C")
    copy = np.empty(array.shape, dtype)
    for part in parts(array.shape):
        copy[part] = array[part]
    return copy


def frozen(array: NDArray[Cell]) -> NDArray[Cell]:
    """A read-only view for a user to hold. Unlike one with its flag cleared, it stays read-only."""
    return np.asarray(array.data.toreadonly())


def as_grid(given: Any, name: str) -> NDArray[Any]:
    """A user's array or rows as an array, which keeps any mask."""
    if type(given) is np.ndarray:
        return given
    rows = given if isinstance(given, list | tuple) else [given]
    try:
        if any(hasattr(row, "recordmask") for row in rows):  # naming np.ma would import it
            return np.ma.asarray(given)
        return np.asarray(given)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length") from None


def is_masked(array: object) -> bool:
    """Whether it is a masked array that hides any cell."""
    return hasattr(array, "recordmask") and bool(np.ma.is_masked(array))


def filled(shape: tuple[int, ...], value: float, dtype: DTypeLike = np.int32) -> NDArray[Any]:
    array = np.empty(shape, dtype)
    for part in parts(shape):
        array[part] = value
    return array


def equal(one: NDArray[Any], other: NDArray[Any]) -> bool:
    return one.shape == other.shape and all((one[x] == other[x]).all() for x in parts(one.shape))


def squares_of(indices: NDArray[np.integer], cols: int) -> NDArray[np.int64]:
    """The rows and columns of some flat indices."""
    squares = np.empty((len(indices), 2), np.int64)
    for part in parts(indices.shape):
        squares[part].T[:] = np.divmod(indices[part], cols)
    return squares


def true_cells(array: NDArray[np.bool_]) -> int:
    if array.size <= PART_SIZE:
        return int(np.count_nonzero(array))
    return sum([true_cells(array[part]) for part in parts(array.shape)])


def largest(array: NDArray[np.integer]) -> int:
    return max(int(array[part].max()) for part in parts(array.shape)) if array.size else 0


def indices_of(found: NDArray[Any], part: Part) -> NDArray[np.intp]:
    """Where the true cells of a part are in the whole array."""
    return np.asarray(np.argwhere(found) + [span.start for span in part])


def where(
    test: Callable[[Part], NDArray[Any]], shape: tuple[int, ...]
) -> Iterator[tuple[int, ...]]:
    """The indices, lazily and in order, at which `test`, given a part, returns a true cell."""
    for part in parts(shape):
        found = test(part)
        if found.any():
            indices = indices_of(found, part)
            for first in range(0, len(indices), 256):
                yield from map(tuple, indices[first : first + 256].tolist())


def first_where(
    test: Callable[[Part], NDArray[Any]], shape: tuple[int, ...]
) -> tuple[int, ...] | None:
    """The first index that `where` would give, if there is one."""
    return next(where(test, shape), None)


def as_indices(key: object, size: int, what: str) -> NDArray[np.int64]:
    """A copy of an array or list of integers, counted from the end where negative."""
    if is_masked(key):
        raise TypeError("an array of indices must have no masked cell; pass its .compressed()")
    given = np.asarray(key)
    huge = given.dtype == object and all(map(is_integer, given.flat))
    if given.size and given.dtype.kind not in "iu" and not huge:
        raise TypeError(f"an array of indices must hold integers, not {given.dtype}")
    check_storage(given.size, "this array of indices", "split it into smaller ones")
    indices = np.empty(given.shape, np.int64)
    for part in parts(given.shape) if given.size else ():
        for extreme in int(np.min(given[part])), int(np.max(given[part])):
            if not -size <= extreme < size:
                raise IndexError(f"index {show(extreme)} is outside {what}")
        some = given[part].astype(np.int64)
        indices[part] = some + size * (some < 0)
    return indices
