"""Grids of numbers in text: tours, clues and costs. docs/files.md has the rules."""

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
from .doubts import check_cells, frame_of, with_plain_numbers
from .lines import (
    SQUARE,
    WORD,
    Line,
    body_of,
    cells_of,
    commonest,
    is_axis,
    lines_of,
    unassigned,
    uneven,
    unquoted,
)

# What a cell holds in place of a number.
WALL, BLANK, EMPTY, _OTHER = np.inf, np.nan, -1e300, -2e300

_NUMBER = re.compile(r"[-+]?(\d{1,40}(\.\d*)?|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_WALL = re.compile(r"([#*x@█▓▒░■])\1{0,3}|\+?inf(inity)?|∞", re.IGNORECASE)
_BLANK = re.compile(r"([-_–—?·])\1{0,3}|\.\.?|na|n/a|<na>|nan|none|null", re.IGNORECASE)
_REMARK = re.compile(r"[:=]|\d( rows)? x \d|\d\.\d*[1-9]")
_RUN = re.compile(r"\d[\d.]*+(?:[\s,;|]++-?\d[\d.]*+)*+")  # of numbers, which may touch a word
_BATCH = 1 << 20  # characters, for NumPy to read in one call


class Table(NamedTuple):
    values: NDArray[Any]
    lines: NDArray[np.int64]  # each row's number
    dropped: Sequence[Line] = ()  # the titles and the footers

    def refuse(self, is_bad: NDArray[np.bool_], cause: str) -> None:
        for row, col in where(lambda part: is_bad[part], is_bad.shape):
            value = self.values[row, col]
            cell = "a blank" if value == EMPTY or np.isnan(value) else f"{value:g}"
            raise ValueError(f"line {self.lines[row]}: {cell} {cause}")


class _Band:
    """One line; or several, if they are plain numbers."""

    def __init__(self, lines: list[Line], values: NDArray[Any], words: tuple[int, ...] = ()):
        self.lines, self.values, self.line, self.width = lines, values, lines[0], values.shape[1]
        self.words = words  # the columns that hold neither a number nor a mark
        used = (values[0] != EMPTY).nonzero()[0]
        self.filled = len(used) - len(words)  # the cells that hold a number or a mark
        self.used = int(used[-1]) + 1 if len(used) else 0  # the cells before any last empty ones

    def numbers(self) -> NDArray[Any]:
        return np.asarray(self.values[0][_is_number(self.values[0])])


def _is_number(values: NDArray[Any]) -> NDArray[np.bool_]:
    return (values > EMPTY) & (values < WALL)


@lru_cache(1024)
def _value(cell: str) -> float:
    if _NUMBER.fullmatch(cell := cell.removesuffix(":")):
        return float(cell)
    if _WALL.fullmatch(cell):
        return WALL
    return BLANK if _BLANK.fullmatch(cell) else _OTHER if cell else EMPTY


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
        elif values := [_value(cell) for cell in cells_of(line.text)]:
            words = tuple(col for col, value in enumerate(values) if value == _OTHER)
            yield _Band(lines, np.array([values]), words)


def _with_delimiting_tabs(text: str) -> str:
    """Tabs are spaces, unless most lines have equally many: then two make an empty cell."""
    if (
        "\t" not in text
        or ";" in text
        or "|" in text
        or ("," in text and re.search(r",\s|\t,", text))
    ):
        return text
    counts = [line.count("\t") for line in text.split("\n") if line.strip()]
    is_table = len(set(counts) - {0}) == 1 and 2 * counts.count(0) < len(counts)
    return text.replace("\t", ";") if is_table else text


class _Form(NamedTuple):
    """What most of the rows are like."""

    width: int
    used: int  # the most cells before any last empty ones
    labels: tuple[int, ...]  # the first or the last column, if it holds words


def _form_of(bands: list[_Band]) -> _Form:
    forms = (((x.width, x.words), x.filled * len(x.lines)) for x in bands if x.used)
    width, words = commonest(forms, (0, ()))
    used = max((x.used for x in bands if (x.width, x.words) == (width, words)), default=0)
    return _Form(width, used, tuple(x for x in words if x in (0, width - 1) and len(bands) > 1))


def _is_heading(band: _Band, form: _Form) -> bool:
    """Whether it cannot be a row, even with a slip in it. Bare numbers are checked later."""
    width, fits = form.width, band.used <= form.width and band.width >= form.used
    if len(band.lines) > 1 or (fits and band.words == form.labels and band.filled):
        return False
    text, numbers = band.line.text, band.numbers()
    if not len(numbers):  # a row of labels, or of some unknown mark
        cells = cells_of(text)[: band.used]
        is_bare_label = fits and band.words == form.labels and len(cells[0]) == 1
        return not (is_bare_label or (len(cells) == width > 1 and len(set(cells)) == 1))
    if not band.words or is_axis(numbers, max(width - 2, 2)):
        return True
    words = WORD.findall(text.lower())
    if band.width == width and (not words or len(set(words)) < len(words) == len(band.words)):
        return False  # an unknown mark, as in "o o 9" or "hole hole 9"
    if SQUARE.search(text):
        return True
    run = max((len(re.findall(r"[\d.]+", x)) for x in _RUN.findall(text)), default=0)
    is_rowlike = band.width == width and 2 * band.filled > width and not _REMARK.search(text)
    return run < width - len(form.labels) - (not words) and not is_rowlike


def _check_remark(band: _Band, table: Table, first: _Band) -> None:
    """Bare numbers beside a grid must be an axis, its size, a flag, or no move numbers."""
    numbers, (rows, cols) = band.numbers(), table.values.shape
    if band.words or not len(numbers) or is_axis(numbers, max(cols, 2)):
        return
    if SQUARE.search(band.line.text) and cols > 2:
        return
    sizes = [[1], [rows], [cols], [rows * cols], [rows, cols], [cols, rows]]
    sizes += [[rows**0.5]] * (cols == 2)  # of a list of pairs
    is_foreign = (numbers != numbers.round()) | (numbers > 2 * rows * cols + 2)
    if numbers[:2].tolist() not in sizes and not is_foreign.all():
        raise uneven(band.line, band.used, first.line, first.used)


def _stacked(body: Sequence[_Band], labels: tuple[int, ...]) -> Table:
    """One array, without the labels."""
    first = body[0]
    for band in body:
        for col in set(band.words).difference(labels):
            cell = cells_of(band.line.text)[col]
            advice = "correct it, or if its column holds remarks, take that out"
            raise band.line.fault(
                f"{show(cell)} is neither a number nor the mark of a hole; {advice}"
            )
        for col in set(labels).difference(band.words) if band.used else ():
            advice = "if those are remarks, take them out"
            raise band.line.fault(
                f"it lacks the word that other lines have in cell {col + 1}; {advice}"
            )
    widest, narrowest = max(body, key=lambda x: x.used), min(body, key=lambda x: x.width)
    if narrowest.width < widest.used:
        odd, other = (widest, narrowest) if narrowest is first else (narrowest, widest)
        raise uneven(odd.line, odd.used, other.line, other.used)
    values = np.concatenate([band.values[:, : narrowest.width] for band in body])
    lines = np.array([line.number for band in body for line in band.lines])
    return Table(np.delete(values, labels, axis=1) if labels else values, lines)


def _without_empty(table: Table, axis: int, wanted: int | None) -> Table:
    """Drop the rows (0) or columns (1) of empty cells that are not part of the grid."""
    values = table.values
    if values.dtype.kind != "f" or values.shape[axis] == wanted:
        return table
    is_empty = values == EMPTY
    kept = ~is_empty.all(axis=1 - axis)
    first, last = kept.argmax(), len(kept) - kept[::-1].argmax()
    doubt = None  # one that may be a gap, or may be squares
    if wanted and kept.sum() < wanted < len(kept):
        if last <= wanted and kept[0]:
            kept[:wanted] = True
        elif kept[-1] and len(kept) - first <= wanted:
            kept[-wanted:] = True
        else:
            doubt = kept.argmin()
    elif not wanted and not kept[first:last].all():
        rest = is_empty.compress(kept, axis)
        if rest[:, ~rest.all(axis=0)][~rest.all(axis=1)].any():
            doubt = first + kept[first:last].argmin()
    if doubt is not None:
        place = f"column {doubt + 1}" if axis else f"line {table.lines[doubt]}"
        raise ValueError(f"{place} has only empty cells, which may be a gap or may be squares")
    return Table(values.compress(kept, axis), table.lines if axis else table.lines[kept])


def _without_top_and_bottom(table: Table, rows: int | None, may_count: bool) -> tuple[Table, bool]:
    """Drop the axes above and below. Also, whether one shows that the rows have labels."""
    labelled = False
    for row, rest in (0, np.s_[1:]), (-1, np.s_[:-1]):
        values, width = table.values, table.values.shape[1]
        numbers = values[row][_is_number(values[row])]
        has_corner = values[row, 0] == EMPTY and not (values[1:-1, 0] == EMPTY).any()
        is_listed = width == 3 and len(values) > (rows or 0) + 2 and is_axis(values[:, 0])
        may_go = len(values) not in (1, rows) and (has_corner or not (may_count or is_listed))
        may_go = may_go and (values[row] != values[rest][row]).any()
        if may_go and is_axis(numbers, max(width - 2, 2 if has_corner else 3)):
            table, labelled = Table(values[rest], table.lines[rest]), labelled or has_corner
    return table, labelled


def _without_sides(table: Table, shape: Shape | None, may_count: bool, labelled: bool) -> Table:
    """Drop the axes to the left and the right, and the empty rows that they do not label."""
    for col, rest in (0, np.s_[:, 1:]), (-1, np.s_[:, :-1]):
        values, lines, _ = table
        if values.shape != shape and values.shape[1] > 2 and (labelled or not may_count):
            gaps = np.flatnonzero(values[:, col] == EMPTY)
            gaps = gaps[(values[gaps] == EMPTY).all(axis=1)]
            if is_axis(np.delete(values[:, col], gaps), 2 if labelled and col == 0 else 3):
                values = np.delete(values, gaps, 0) if len(gaps) else values
                table = Table(values[rest], np.delete(lines, gaps))
    return table


def _table(text: str, shape: Shape | None, may_count: bool, is_full: bool) -> Table:
    text = text.removeprefix("Unnamed: 0")  # what pandas calls an index that it has read back
    lines = list(lines_of(unquoted(with_plain_numbers(_with_delimiting_tabs(unassigned(text))))))
    step = 1 + min(_BATCH * len(lines) // (len(text) + 1), 1024)
    bands = [band for at in range(0, len(lines), step) for band in _bands(lines[at : at + step])]
    form = _form_of(bands)
    _, margins = body_of([x for x in bands if x.used], lambda band: _is_heading(band, form))
    dropped, (rows, cols) = set(margins), shape or (None, None)
    body = [x for x in bands if x not in dropped and (x.used or x.width == (form.width or cols))]
    is_blank = not any(band.filled or shape for band in body)
    if is_blank or not (table := _stacked(body, form.labels)).values.size:
        raise ValueError("it has no rows of numbers")
    table = table if shape and not is_full else _without_empty(table, 0, None)
    table = _without_empty(table, 1, None) if is_full else table
    may_count &= shape is None
    table, labelled = _without_top_and_bottom(table, rows, may_count)
    labelled |= any(is_axis(x.numbers(), max(form.width - 1, 2)) for x in margins)
    table = _without_sides(table, shape, may_count, labelled)
    table = _without_empty(_without_empty(table, 0, rows), 1, cols)
    if not table.values.size:
        raise ValueError("it has no rows of numbers")
    for band in margins:
        _check_remark(band, table, body[0])
    return table._replace(dropped=[band.line for band in margins])


def parse_table(
    text: str, shape: Shape | None, may_count: bool = False, is_full: bool = False
) -> Table:
    """`shape` is the one expected, if any. `may_count` says that data can look like an axis, and
    `is_full` that none of its cells can be empty.
    """
    check_cells(text)
    if (frame := frame_of(text)) is None:
        return _table(text, shape, may_count, is_full)
    readings = []
    for each in text, frame.inside:
        with suppress(ValueError):
            readings.append(_table(each, shape, may_count, is_full))
    if not readings:
        return _table(frame.inside, shape, may_count, is_full)  # which says why
    plain, inside = readings[0], readings[-1]
    if shape or frame.is_sure:
        return plain if plain.values.shape == shape else inside
    if frame.doubt and plain.values.shape != inside.values.shape:
        raise frame.doubt
    return plain
