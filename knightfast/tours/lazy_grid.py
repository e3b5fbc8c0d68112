"""A tour's grid as an array-like that computes only the cells asked for."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._core.arguments import is_integer, show
from .._core.arrays import as_indices, copied, parts
from .._core.squares import Shape
from ..errors import check_storage
from ..pickling import reduced
from .construct import Constructed
from .stored import Stored


class LazyGrid:
    """Takes NumPy's basic indexing (integers, slices, `...` and `None`), and arrays of integers."""

    ndim = 2
    dtype = np.dtype(np.int64)

    def __init__(self, source: Constructed | Stored, shape: Shape) -> None:
        self._source = source
        self.shape = shape

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<lazy grid of a {self.shape[0]}x{self.shape[1]} tour>"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a lazy grid has no array to share; it can only be copied")
        cells: NDArray[Any] = self[...]
        return cells if dtype is None or cells.dtype == dtype else copied(cells, dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(LazyGrid, self._source, self.shape)

    def __eq__(self, other: object) -> Any:
        """Cell by cell, as an array compares."""
        return self._compared(operator.eq, other)

    def __ne__(self, other: object) -> Any:
        return self._compared(operator.ne, other)

    __hash__ = object.__hash__

    def _compared(self, compare: Callable[[Any, Any], Any], other: object) -> NDArray[np.bool_]:
        mine, theirs = np.broadcast_arrays(self[...], np.asarray(other))
        result = np.empty(mine.shape, np.bool_)
        for part in parts(result.shape):
            result[part] = compare(mine[part], theirs[part])
        return result

    def __getitem__(self, key: object) -> Any:
        keys = key if isinstance(key, tuple) else (key,)
        indexed = sum(part is not None and part is not Ellipsis for part in keys)
        if indexed > 2 or sum(part is Ellipsis for part in keys) > 1:
            raise IndexError(f"too many indices for a 2-D grid: {show(key)}")
        if any(isinstance(part, np.ndarray | list) for part in keys):
            return self._gather(keys)
        spans = [range(side) for side in self.shape]
        axis = 0
        rest: list[Any] = []  # what is left for NumPy to do to the window
        for part in keys:
            if part is None or part is Ellipsis:
                axis += 0 if part is None else 2 - indexed
                rest.append(part)
                continue
            if isinstance(part, slice):
                spans[axis] = spans[axis][part]
            elif not is_integer(part):
                raise IndexError(f"a lazy grid takes integers, slices and arrays, not {show(part)}")
            elif -self.shape[axis] <= part < self.shape[axis]:
                spans[axis] = spans[axis][part:][:1]
            else:
                raise IndexError(
                    f"index {show(part)} is off axis {axis}, of size {self.shape[axis]}"
                )
            rest.append(slice(None) if isinstance(part, slice) else 0)
            axis += 1
        check_storage(len(spans[0]) * len(spans[1]), "this window", "take a smaller one")
        return self._source.window(*spans)[tuple(rest)]

    def _gather(self, keys: tuple[Any, ...]) -> NDArray[np.int64]:
        """The cells that one or two arrays pick out."""
        if len(keys) == 3:
            keys = tuple(key for key in keys if key is not Ellipsis)
        if len(keys) > 2 or any(key is None for key in keys):
            raise IndexError("a lazy grid takes no None beside an array")
        keys = tuple(slice(None) if key is Ellipsis else key for key in (*keys, ...)[:2])
        picks = []
        for axis, (key, side) in enumerate(zip(keys, self.shape, strict=True)):
            if isinstance(key, slice):
                span = range(side)[key]
                check_storage(len(span), "this window", "take a smaller one")
                step = span.step if len(span) > 1 else 1
                picks.append(np.arange(len(span), dtype=np.int64) * step + span.start)
                continue
            try:
                picks.append(as_indices(key, side, f"axis {axis}, of size {side}"))
            except TypeError as error:
                raise IndexError(error) from None
        rows, cols = picks
        if any(isinstance(key, slice) for key in keys):  # each row goes with each column
            rows = rows.reshape(rows.shape + (1,) * cols.ndim)
        try:
            rows, cols = np.broadcast_arrays(rows, cols)
        except ValueError:
            raise IndexError(f"shapes {rows.shape} and {cols.shape} do not broadcast") from None
        check_storage(rows.size, "this window", "take a smaller one")
        cells = np.empty(rows.shape, np.int64)
        for part in parts(cells.shape):
            numbers = self._source.numbers_at(rows[part].reshape(-1), cols[part].reshape(-1))
            cells[part] = numbers.reshape(cells[part].shape)
        return cells
