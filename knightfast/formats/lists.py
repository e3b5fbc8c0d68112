"""A tour as a list of squares: names such as `e4`, or pairs of numbers."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import show
from .._core.squares import Shape
from .._kernels.text import spelling
from .frame import (
    Frame,
    axes_named,
    check_counters,
    check_margins,
    commonest,
    counts,
    doubt,
    framed,
    is_axis,
    is_size,
    words_of,
)
from .lexer import Row, Table
from .tables import whole_numbers

_WIDEST = 8  # columns of a table of pairs, with its steps, marks and padding
_LONG = 2000  # characters
_HEADINGS = re.compile(r"(tour|path|move|step|square|name|solution|done|end)s?\W*")


class Listed(NamedTuple):
    squares: NDArray[Any]
    are_names: bool = False  # then a row is minus its rank
    lone_words: Sequence[Row] = ()  # beside the list, each of which may be a square mistyped
    unsettled: Row | None = None  # a header that does not say which number is the row
    bare_first: Row | None = None  # its first line, if nothing shows that to be a square
    has_gap: bool = False  # whether some of its lines are further apart than others


def repeats_in(numbers: NDArray[Any]) -> int:
    """Sorting is many times as quick as `np.unique`, which hashes."""
    ordered = np.sort(numbers)
    return int(np.count_nonzero(ordered[1:] == ordered[:-1]))


def has_gap(lines: NDArray[np.int64] | list[int]) -> bool:
    steps = np.diff(lines)
    return bool(((steps > 0) & (steps < steps.max(initial=0))).any())


def is_list(table: NDArray[Any], shape: Shape | None) -> bool:
    """Whether two columns of numbers are pairs. Those repeat, and move numbers do not."""
    if table.ndim != 2 or table.shape[1] != 2 or table.dtype.kind not in "iuf" or not len(table):
        return False
    head = table[: 1 << 16]
    numbers = head[head > 0]
    repeats = repeats_in(numbers)
    if shape not in (None, table.shape):
        return True
    if not (head >= 0).all():  # holes; or else slips in a list
        return 2 * repeats > len(numbers)
    return repeats > 0 or not len(numbers)


def _named(row: Row, listed: Listed, order: list[int]) -> NDArray[np.int64]:
    """The squares that a line outside a list names, in the list's own form."""
    if listed.are_names:
        return _coordinates(row.having("s"))
    numbers = [int(cell) for cell in row.having("n") if cell.isdecimal() and len(cell) < 10]
    is_pair = "nn" in row.kinds and len(numbers) == 2
    return np.array([numbers] if is_pair else [], np.int64).reshape(-1, 2)[:, order]


def _with_margins(listed: Listed, frame: Frame, order: list[int]) -> Listed:
    """Account for the lines outside a list, and note their lone words.

    A remark may speak of the list's squares, but not of others near them. Only a line
    "Start: ..." just above may give one more, which is then the first.
    """
    squares, first = listed.squares, frame.body[0]
    low, high = squares.min(axis=0), squares.max(axis=0)
    rows, cols = (high - low + 1).tolist()
    others = []
    for row in frame.margins:
        named = _named(row, listed, order)
        if is_size(row, rows, cols) or is_axis(row, 2):
            continue
        if not len(named):
            others.append(row)
        before = words_of(row.part(0, len(re.split("s|nn", row.kinds)[0])))
        for square in named:
            is_listed = (squares == square).all(axis=1)
            is_start = [row] == frame.above[-1:] and "".join(before).startswith("start")
            is_new = (
                not is_listed.any() and (low - 2 <= square).all() and (square <= high + 2).all()
            )
            if is_start and not is_listed[:-1].any():
                squares = np.concatenate([[square], squares])
            elif is_new or set(before) <= set(words_of(first)):
                raise doubt(row, first)
    check_margins(Frame(others, frame.body, []), "n", (rows, cols), 3)
    lone_words = []
    above, below = ([row for row in side if row.having("nlswy.")] for side in frame[::2])
    for row in [*above[-1:], first, *below[:1]]:
        words = (row if row is first else row.part(row.label)).having("wyl.")
        words = [word for word in words if not _HEADINGS.fullmatch(word.lower())]
        if len(words) == 1 and (row is not first or first.number == frame.body[-1].number):
            lone_words.append(row._replace(text=words[0]))
    return listed._replace(squares=squares, lone_words=lone_words)


def _coordinates(names: Sequence[str]) -> NDArray[np.int64]:
    return spelling.squares(" ".join(names).encode(), 0)


def only_names(text: str, cols: int) -> Listed | None:
    """A long file that is nothing but squares' names, with no empty line, is read at once."""
    name = r"[a-z]{1,7}+\d{1,10}+"
    if len(text) < _LONG or not re.fullmatch(
        rf"{name}(?:(?:,? ?+\n?+| -> ){name})*+\s*+", text, re.A
    ):
        return None
    squares = _coordinates(re.findall(name, text))
    return Listed(squares, are_names=True) if squares[:, 1].max() < cols else None


def names_in(rows: Sequence[Row]) -> Listed:
    """Besides its squares, a row may hold move numbers, and words that each row repeats."""
    style = commonest((words_of(row), row.kinds.count("s", row.label)) for row in rows)
    frame = framed(rows, lambda row: "s" in row.kinds[row.label :] and words_of(row) in (style, ()))
    body = [row for row in frame.body if re.search("[nlsw]", row.kinds) or "..." in row.cells]
    for row in body:
        among = row.part(row.kinds.find("s", row.label), row.kinds.rfind("s"))
        strays = [*words_of(among), *among.having("ly.#*@i")]
        if "s" not in row.kinds or words_of(row) not in (style, ()):
            strays = row.having("w") or row.having("nly")
        if strays:
            raise row.fault(f"{show(strays[0])} is not a square")
    if len(body) > 1 or not style:
        check_counters(body)
    lines = [row.part(row.label).having("s") for row in body]
    if len(body) == len(lines[0]) == 1 and style:
        raise body[0].fault("it names one square among words, which is no tour")
    if all(len(line) > 1 and line[0] == last[-1] for last, line in pairwise(lines)):
        lines[1:] = [line[1:] for line in lines[1:]]  # each began where the last ended
    squares = _coordinates([name for line in lines for name in line])
    listed = Listed(squares, are_names=True, has_gap=has_gap([row.number for row in body]))
    return _with_margins(listed, frame, [0, 1])


def as_header(row: Row) -> Row:
    """A row that names the coordinates, such as `x,y`, is words, though they look like letters."""
    is_header = not re.search("[ns]", row.kinds) and axes_named(row.text)
    return row._replace(kinds=re.sub("[^e]", "w", row.kinds)) if is_header else row


def _header(frame: Frame) -> tuple[Row | None, list[str]]:
    """The line that names the coordinates, and what it calls them."""
    first = frame.body[0]
    for row in [first, *(row for row in reversed(frame.above) if "n" not in row.kinds)]:
        if names := axes_named(row.text[:200]):
            return row, names if len(names) == 2 and names.count("col") == 1 else ["?", "?"]
    for row in frame.above[-1:]:
        fields = len(re.split("[,;\t]", row.text))
        if row.kinds.count("w") == fields == len(first.kinds) > 1:
            return row, ["?", "?"]
    return None, ["row", "col"]


def _two_columns(frame: Frame, table: Table) -> Table | None:
    """Its numbers, without the columns that count the steps; if that leaves two columns."""
    if table.kinds.shape[1] > _WIDEST:
        return None
    rows, cols = table.any("n", 0), np.asarray(table.are("n")[-9:].any(axis=0))
    if cols.sum() > 2 and re.match("enn|n[l*]n$", frame.body[0].kinds):
        rows[0] = False  # an axis with a corner, or a size such as 8 x 8
    for at in np.flatnonzero(cols):
        steps = table.values[rows, at]
        if cols.sum() > 2 and counts(steps, 4) and steps[0] < steps[-1]:
            cols[at] = False
    return table.only(rows, cols) if cols.sum() == 2 else None


def pairs_in(frame: Frame, table: Table, shape: Shape | None) -> Listed | None:
    """None if the table is not one of pairs."""
    header, names = _header(frame)
    if header and "file" in header.text.lower():  # which may be a letter
        table = table._replace(kinds=np.where(table.are("l"), np.uint8(ord("n")), table.kinds))
    if (found := _two_columns(frame, table)) is None:
        return None
    squares, is_bare = whole_numbers(found), found.kinds.shape == table.kinds.shape
    is_named = header is not None and "?" not in names
    sample = squares[np.clip(len(squares) - 4, 0, 2) :]  # a size and an axis may come first
    is_board_sized = not is_bare or shape in [(n, 2) for n in range(len(sample), len(squares) + 1)]
    if not (is_named or is_list(sample, None if is_board_sized else shape)):
        return None
    # On a known board, one negative number is a step off it. Two may only mark the list's end.
    is_astray = found.are("n") & (squares >= 0).any(axis=1, keepdims=True) & (shape is not None)
    found.refuse((squares < 0) & ~is_astray, "is not a row or a column")
    labels = (row.part(0, row.label) for row in frame.body)
    check_counters(next(same) for _, same in groupby(labels, lambda label: label.cells))
    order, first = [1, 0] if names[0] == "col" else [0, 1], frame.body[0]
    listed = Listed(
        squares[:, order],
        unsettled=header if "?" in names else None,
        bare_first=first if is_bare and not header and first.text[0] not in "([{" else None,
        has_gap=has_gap(found.lines),
    )
    listed = _with_margins(listed, frame, order)
    if "rank" not in names:
        return listed
    ranks, files = (listed.squares - int(listed.squares.min() > 0)).T  # from 0
    return listed._replace(squares=np.column_stack([-1 - ranks, files]), are_names=True)


def steps_of(listed: Listed, free: int | None) -> tuple[NDArray[Any], bool, bool]:
    """Each square once; whether the list goes back to its first; and whether that may be a header.

    A list may be of moves, each from where the last ended. Pairs may begin with the board's size,
    their own shape, or an axis. `free` is the number of squares to cover, if that is known.
    """
    squares, may_be_header = listed.squares, False
    if len(squares) > 3 and len(squares) % 2 == 0 and (squares[1:-1:2] == squares[2::2]).all():
        squares = np.concatenate([squares[::2], squares[-1:]])
    returns = len(squares) > 3 and (squares[0] == squares[-1]).all()
    if len(squares) > 2 and not listed.are_names:
        rows, cols = (int(x.max()) - int(x.min()) + 1 for x in squares[1:].T)
        headers = [[0, 1], [rows, cols], [cols, rows], [len(squares) - 1, 2]]
        first, fits = squares[0].tolist(), len(squares) - 1 == (free or rows * cols)
        may_be_header = fits and first in [*headers, [1, 2]]
        if may_be_header and not returns and (first in headers or squares[1:].min() == 1):
            return squares[1:], False, False
    if len(squares) > 2 and (squares[0] == squares[1]).all():
        raise ValueError(
            "its first square comes twice: that may name the start above the list, or be a step "
            "that is repeated; if it is the start, take it out"
        )
    return squares[:-1] if returns else squares, returns, may_be_header
