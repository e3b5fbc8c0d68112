"""A grid of numbers among its decorations: a tour, clues or costs.

The lines are sorted into a body and its margins. Each cell of the body must be data or a label,
each outer row or column data or an axis, and each line of the margins a title, a size or an axis.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import show
from .._core.arrays import where
from .._core.squares import Shape
from .decorations import body_of, commonest, is_axis, is_size, is_title, uneven
from .lines import SQUARE, Line, cells_of

_WALL, _BLANK, EMPTY, _WORD = np.inf, np.nan, -1e300, -2e300  # what a cell holds for no number
_TOP, _BOTTOM, _LEFT, _RIGHT = (0, 1), (0, -1), (1, 1), (1, -1)  # an axis, and the way in along it
_BATCH = 1 << 20  # characters, for NumPy to read in one call
_LETTERS = re.compile(r"(?i)(\W*+([a-z]|v\d++)\b)++\W*+")  # that label the columns
_NO_ROWS = "it has no rows of numbers"


class Table(NamedTuple):
    values: NDArray[Any]
    lines: NDArray[np.int64]  # each row's number
    titles: Sequence[Line] = ()
    top_label: float | None = None  # of its first row, if the rows were numbered

    def refuse(self, is_bad: NDArray[np.bool_], cause: str) -> None:
        for row, col in where(lambda part: is_bad[part], is_bad.shape):
            value = self.values[row, col]
            cell = "a blank" if value == EMPTY or np.isnan(value) else f"{value:g}"
            raise ValueError(f"line {self.lines[row]}: {cell} {cause}")

    def only(self, kept: NDArray[np.bool_], axis: int) -> "Table":
        lines = self.lines if axis else self.lines[kept]
        return self._replace(values=self.values.compress(kept, axis), lines=lines)


@lru_cache(1024)
def _value(cell: str) -> float:
    cell = cell.removesuffix(":").lower()
    if re.fullmatch(r"[-+]?(\d{1,40}(\.\d*)?|\.\d+)(e[-+]?\d+)?", cell):
        return float(cell)
    if re.fullmatch(r"([#*x@█▓▒░■])\1{0,3}|\+?inf(inity)?|∞", cell):
        return _WALL
    is_blank = re.fullmatch(r"([-_–—?·])\1{0,3}|\.\.?|na|n/a|<na>|nan|none|null", cell)
    return _BLANK if is_blank else _WORD if cell else EMPTY


def _numbers(values: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(values[(values > EMPTY) & (values < _WALL)])


class _Band:
    """One line; or several, if they are plain numbers."""

    def __init__(self, lines: list[Line], values: NDArray[Any]) -> None:
        self.lines, self.values, self.line, self.width = lines, values, lines[0], values.shape[1]
        used = (values[0] != EMPTY).nonzero()[0].tolist() or [-1]
        self.ends, self.used = (used[0], used[-1]), used[-1] + 1  # but for empty cells outside
        self.words = tuple((values[0] == _WORD).nonzero()[0].tolist())  # their columns
        self.filled = min(len(used), self.used) - len(self.words)  # with a number or a mark


def _bands(lines: list[Line]) -> Iterator[_Band]:
    """NumPy reads what it can, whole lines at a time. The rest is read a cell at a time."""
    texts = [line.text for line in lines]
    if sum(map(len, texts)) > 200:
        delimiter = next((mark for mark in ";," if mark in texts[0]), None)
        whole = not any(mark in text for text in texts for mark in ".*eEnN")
        texts = texts if whole else [text.replace("*", "inf") for text in texts]
        with suppress(ValueError):
            dtype = np.int32 if whole else np.float64
            yield _Band(lines, np.loadtxt(texts, dtype, None, delimiter, ndmin=2))
            return
    for line in lines:
        if len(lines) > 1:
            yield from _bands([line])
        elif cells := cells_of(line.text):
            yield _Band(lines, np.array([list(map(_value, cells))]))


def _is_margin(band: _Band, usual: _Band, labels: tuple[int, ...]) -> bool:
    """Bare numbers that are no row are a margin for now, and are accounted for later."""
    cells, values = cells_of(band.line.text), band.values[0]
    fits = band.used <= usual.width and band.width >= usual.used
    if fits and band.words in (labels, usual.words):
        return not band.filled and len(cells[0]) > 1  # else it is a label, and cells that are empty
    if not band.words or is_axis(_numbers(values), max(usual.width - 2, 2)):
        return len(band.lines) == 1
    kinds = [{EMPTY: "e", _WORD: "w"}.get(x, "n" if x < _WALL else "h") for x in values]
    kinds = ["h" if at in labels and len(cells[at]) < 3 else x for at, x in enumerate(kinds)]
    width = (usual.used - usual.ends[0]) * (band.width == usual.width)
    return is_title(band.line.text, cells, kinds, width, usual.filled)


def _stacked(body: Sequence[_Band], labels: tuple[int, ...]) -> Table:
    """One array, without the labels."""
    advice = "correct it, or if a column holds remarks, take that out"
    for band in body:
        for col in set(band.words).difference(labels):
            cell = show(cells_of(band.line.text)[col])
            raise band.line.fault(f"{cell} is neither a number nor the mark of a hole; {advice}")
        for col in set(labels).difference(band.words) if band.used else ():
            raise band.line.fault(f"cell {col + 1} lacks the word that other lines have; {advice}")
    widest, narrowest = max(body, key=lambda x: x.used), min(body, key=lambda x: x.width)
    if narrowest.width < widest.used:
        odd, other = (widest, narrowest) if narrowest is body[0] else (narrowest, widest)
        raise uneven(odd.line, odd.used, other.line, other.used)
    values = np.concatenate([band.values[:, : narrowest.width] for band in body])
    lines = np.array([line.number for band in body for line in band.lines])
    return Table(np.delete(values, labels, axis=1) if labels else values, lines)


def _without_empty(table: Table, axis: int, wanted: int | None) -> Table:
    """Drop the rows (0) or columns (1) of empty cells that are not part of the grid."""
    if table.values.dtype.kind != "f" or table.values.shape[axis] == wanted:
        return table
    is_empty = table.values == EMPTY
    kept = ~is_empty.all(axis=1 - axis)
    first, last = kept.argmax(), len(kept) - kept[::-1].argmax()
    doubts = np.flatnonzero(~kept)  # which may be gaps, or may be squares
    if not wanted:  # those inside are gaps, unless empty cells are used for squares too
        has_empty = is_empty[np.ix_(~is_empty.all(axis=1), ~is_empty.all(axis=0))].any()
        doubts = doubts[(first < doubts) & (doubts < last) & has_empty]
    elif not kept.sum() < wanted < len(kept):
        doubts = doubts[:0]
    elif (kept[0] and last <= wanted) or (kept[-1] and len(kept) - first <= wanted):
        kept[:: 1 if kept[0] else -1][:wanted], doubts = True, doubts[:0]
    for doubt in doubts:
        place = f"column {doubt + 1}" if axis else f"line {table.lines[doubt]}"
        raise ValueError(f"{place} has only empty cells, which may be a gap or may be squares")
    return table.only(kept, axis)


def _without_axes(table: Table, shape: Shape | None, may_count: bool, labelled: bool) -> Table:
    """An outer row or column that counts is an axis, unless it may be data or the shape needs it.

    `labelled` says that the columns' labels leave a corner, so that the rows have labels too.
    """
    for axis, way in _TOP, _BOTTOM, _LEFT, _RIGHT:
        values = (table.values.T if axis else table.values)[::way]
        at = next((at for at, each in enumerate(values) if (each != EMPTY).any()), len(values))
        is_long = len(values.T) > (shape[1 - axis] if shape else 0) + 2  # as a list is
        if len(values) - at <= 1 + axis or (shape and len(values) == shape[axis] and not is_long):
            continue
        is_used = values[at] != EMPTY
        is_used[~is_used] = (values[:, ~is_used] != EMPTY).any(axis=0)
        corner = values[:, is_used.argmax()]
        is_sure = labelled if axis else corner[at] == EMPTY and EMPTY not in corner[at + 1 : -1]
        is_step = (
            len(corner) > (shape[0] if shape else 0) + 2 and is_used.sum() == 3 and is_axis(corner)
        )
        may_be_data = may_count or (not axis and (is_step or (values[at] == values[at + 1]).all()))
        fewest = max(is_used.sum() - 2 * (not axis), 2 if is_sure and (axis, way) != _RIGHT else 3)
        if (is_sure or not may_be_data) and is_axis(_numbers(values[at]), fewest):
            table = table.only((np.arange(len(values)) > at)[::way], axis).only(is_used, 1 - axis)
            table = table._replace(top_label=_numbers(values[at])[0]) if axis else table
            labelled |= bool(is_sure)
    return table


def _check_margin(band: _Band, rows: int, cols: int, usual: _Band) -> None:
    """Bare numbers must be the size, an axis, or a figure such as a time."""
    numbers = _numbers(band.values[0])
    is_figure = ((numbers != numbers.round()) | (numbers > 2 * rows * cols + 2)).all()
    is_remark = band.words or is_figure or (cols > 2 and SQUARE.search(band.line.text))
    if not (is_remark or is_size(numbers.tolist(), rows, cols) or is_axis(numbers, max(cols, 2))):
        raise uneven(band.line, band.used, usual.line, usual.used)


def table_of(lines: list[Line], shape: Shape | None, may_count: bool, is_full: bool) -> Table:
    step = 1 + min(_BATCH * len(lines) // (sum(len(line.text) for line in lines) + 1), 1024)
    bands = [band for at in range(0, len(lines), step) for band in _bands(lines[at : at + step])]
    if not (bands and shape) and not any(band.filled for band in bands):
        raise ValueError(_NO_ROWS)
    form = commonest((((x.width, x.words), x.filled * len(x.lines)) for x in bands if x.used), None)
    usual = max(bands, key=lambda x: ((x.width, x.words) == form, x.used, x.filled))
    labels = tuple(col for col in usual.words if col in usual.ends and len(bands) > 1)
    _, margins = body_of([x for x in bands if x.used], lambda x: _is_margin(x, usual, labels))
    dropped, (rows, cols) = set(margins), shape or (None, None)
    width = usual.width if usual.filled else cols
    if not (body := [x for x in bands if x not in dropped and (x.used or x.width == width)]):
        raise ValueError(_NO_ROWS)
    table = _stacked(body, labels)._replace(titles=[band.line for band in margins])
    if not table.values.size:
        raise ValueError(_NO_ROWS)
    if is_full:
        is_used = table.values != EMPTY
        table = table.only(is_used.any(axis=1), 0).only(is_used.any(axis=0), 1)
    table = table if shape else _without_empty(table, 0, None)
    labelled = any(is_axis(_numbers(x.values[0]), max(usual.used - 2, 2)) for x in margins)
    labelled |= any(
        _LETTERS.fullmatch(x.line.text) and len(x.words) == usual.used - 1 for x in margins
    )
    labelled |= bool(re.match(r"\s*+(\w++ )?\d++[:)]", usual.line.text))
    table = _without_axes(table, shape, may_count and not shape, labelled)
    table = _without_empty(_without_empty(table, 0, rows), 1, cols)
    if not table.values.size:
        raise ValueError(_NO_ROWS)
    for band in margins:
        _check_margin(band, len(table.values), table.values.shape[1], usual)
    return table
