"""A board drawn in text, where a cell may be one character of a run such as `..#.`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import show
from .frame import Frame, doubt
from .lexer import Row, Table, lexed, numbers_block, rows_of
from .tables import find_body, grid_in, stacked

_MARKS = ".0#*X@T1SKEGH"
_BLOCKED, _STARTS, _GOALS = "xt", "sk", "egh"  # the letters among them
_MOVING_AI = str.maketrans("GSOW", "..@@")  # ground, swamp; out of bounds, water
_BIT = re.compile(r"[01](\.0+(e\+0+)?|e\+0+)|false|true", re.IGNORECASE)
_GAP = "it has a gap, which may be a square; put '.' or '#' in it"
_WORD = re.compile(r"[^\W\d_]{2}|^[^\W\d_]\d+$")

# By character. One that is no mark is taken for a letter, so that its row is not dropped.
_KINDS = np.full(256, ord("l"), np.uint8)
_KINDS[[*b"0123456789.#*@-=_"]] = [*b"nnnnnnnnnn.@*@yyy"]
_VALUES = np.zeros(256, np.uint8)
_VALUES[[*b"0123456789"]] = range(10)
_VALUES[65:91] = _VALUES[97:123] = range(1, 27)


class Diagram(NamedTuple):
    blocked: NDArray[np.bool_]
    starts: NDArray[np.intp] = np.empty((0, 2), np.intp)
    goals: NDArray[np.intp] = np.empty((0, 2), np.intp)
    has_ones: bool = False  # whether it is drawn in 0 and 1


def _is_word(cell: str) -> bool:
    """Even one that is spelt with marks, as "Test" is."""
    is_name = cell.isalpha() and cell.istitle() and len(set(cell)) > 2
    return is_name or bool(_WORD.search(cell) and cell.upper().strip(_MARKS))


def _squares(row: Row) -> Row:
    """The row with a cell for each character of a run of marks. Words and labels stay whole."""
    filled = [cell for cell in row.cells if cell]
    is_prose = any(_is_word(cell) for cell in filled if not _BIT.fullmatch(cell))
    cells: list[str] = []
    kinds, values = [], []
    for cell, kind in zip(row.cells, row.kinds, strict=True):
        is_run = len(filled) == 1 or (len(filled) in (2, 3) and cell is filled[1])
        if _BIT.fullmatch(cell) or (cell in ("0.", "1.") and not is_run):
            cell = "0" if cell[0] in "0fF" else "1"
        is_wordy = is_prose and len(cell) > 1 and (cell.isalpha() or cell.upper().strip(_MARKS))
        is_wordy = is_wordy and not (cell.isdecimal() and cell is filled[0])  # as a row's label is
        if not cell or is_wordy or len(cells) < row.label:
            cells.append(cell)
            kinds.append("w" if cell else "e")
            values.append([0])
        elif cell.isdecimal() and kind == "n" and not is_run:
            cells.append(cell)
            kinds.append("n")
            values.append([min(int(cell), 2**31 - 1)])
        else:
            codes = cell.encode("ascii", "replace")
            cells += cell
            kinds.append(codes.translate(_KINDS.tobytes()).decode())
            values.append([*codes.translate(_VALUES.tobytes())])
    split = row._replace(cells=cells, kinds="".join(kinds))
    numbers = np.array([[value for some in values for value in some]], np.int32)
    block = Table(
        numbers, np.frombuffer(split.kinds.encode(), np.uint8)[None], np.array([row.number])
    )
    return split._replace(block=block)


def _block(text: str, first: int) -> Row | None:
    """Equal lines that have only marks, with nothing between them or always the same separator."""
    line = text.partition("\n")[0]
    if (
        len(line) < 8
        or line[-1] in " ,;\t"
        or not text.isascii()
        or (len(text) + 1) % (len(line) + 1)
    ):
        return numbers_block(text, first)
    codes = np.frombuffer(f"{text}\n".encode(), np.uint8).reshape(-1, len(line) + 1)
    step = 2 if line[1] in " ,;\t" and (codes[:, 1:-1:2] == codes[0, 1]).all() else 1
    cells = codes[:, :-1:step]
    if cells.tobytes().translate(None, f"{_MARKS}x".encode()) or (codes[:, -1] != 10).any():
        return numbers_block(text, first)
    block = Table(_VALUES[cells], _KINDS[cells], np.arange(first, first + len(cells)))
    return _squares(next(lexed(line, first)))._replace(block=block)


def _rows(text: str) -> Iterator[Row]:
    for row in rows_of(text, 0, _block):
        if row.block is not None and len(row.kinds) <= 3:  # its numbers may be runs of 0 and 1
            yield from lexed(row.text, row.number)
        elif (
            re.match(r"""\[\s*["']""", row.text)
            and min(map(len, row.cells[row.label :]), default=0) > 1
        ):
            for cell in row.cells[row.label :]:  # a list of strings, each a row
                yield Row(row.number, cell, [cell], "w")
        else:
            yield row


def _check_words(frame: Frame, shape: tuple[int, int]) -> None:
    """A word that is as long as a row may be one, in other marks or with a slip in it."""
    has_small_letters = any(row.text != row.text.upper() for row in frame.body)
    for row in frame.margins:
        chunks = re.findall(r"""[^\s,;|:"'`\[\]]{2,}""", row.text.replace("```", "\0"))
        for chunk in chunks:
            word = chunk[:-1] if chunk[-1] in ".!" and len(set(chunk.lower())) > 3 else chunk
            is_name = word.isalpha() and word.istitle()
            is_name = is_name and bool(word.upper().strip(_MARKS) or not has_small_letters)
            may_be_a_row = len(chunk) == shape[1] or len(chunk) > shape[0] * shape[1] > 0
            is_drawn = re.search("[.#]", chunk[:-1]) or (len(chunks) == 1 and not is_name)
            is_label = re.search(r"[:=]|^\W*\d+\W*x\W*\d+\W*$", row.text) or chunk.isdecimal()
            if may_be_a_row and is_drawn and not is_label and set(chunk) - set("-=_+"):
                raise doubt(row, frame.body[0])
        stated = re.fullmatch(r"(height|width) (\d{1,10})\s*", row.text)
        if stated and int(stated[2]) != shape[stated[1] == "width"]:
            raise row.fault(f"{show(row.text)} is not the size of the {shape[0]}x{shape[1]} board")


def _check_gaps(body: Sequence[Row], width: int) -> None:
    """A gap could be a square, so rows that have only spaces between their cells must line up."""
    spacings = {}
    for row in body:
        text = row.text.rstrip()
        if len(row.kinds) != width:  # it has labels
            continue
        runs = [
            x
            for x in re.findall(r"[.#*@\w+]{2,}", text)
            if not _BIT.match(x) and x not in ("0.", "1.")
        ]
        if runs and len(runs[0]) != width and not re.search(r"[=(]", text):
            raise row.fault(_GAP)
        if not re.search(r"[,;|│┃║\[({\t\d]", text):
            gaps = set(re.findall(r"\s+", text.strip())) or {" "}
            spacings[len(text) - len(text.lstrip()), *gaps] = row
            if len(gaps) > 1 or len(spacings) > 1:
                raise row.fault(_GAP)


def _check_cells(table: Table, grid: Table) -> None:
    is_dot, is_number = grid.are("."), grid.are("n")
    is_free = is_dot | (is_number & (grid.values == 0))
    empty = "may be free or blocked; put '.' or '#' in it"
    (grid if is_free.any() else table).refuse((grid if is_free.any() else table).are("e"), empty)
    is_letter = grid.are("l") & np.isin(grid.values, [ord(x) % 32 for x in _MARKS if x.isalpha()])
    is_bit = is_number & np.isin(grid.values, (0, 1))
    grid.refuse(~(is_bit | is_letter | grid.are(".*@")), "is neither '.' (free) nor '#' (blocked)")
    if is_dot.any():
        cause = "is among dots, where a digit may be a label; use one mark for a free square"
        are_digits = ~grid.any(".*@l", 0)[:, None] | ~grid.any(".*@l", 1)
        grid.refuse(is_number & (is_free | are_digits), cause)
    heights = np.diff([0, *np.flatnonzero(np.diff(grid.lines) > 1) + 1, len(grid.lines)])
    if len(heights) > 1 and heights.min() == heights.max() > 1:
        raise ValueError(
            f"line {grid.lines[heights[0]]}: a second board may begin here; keep only one, or "
            "take out the gap above this line"
        )


def parse_diagram(text: str) -> Diagram:
    if re.match(r"\s*type octile", text):
        text = text.translate(_MOVING_AI)
    frame = find_body([row if row.block else _squares(row) for row in _rows(text)])
    table = stacked(frame.body)
    grid = grid_in(frame, table, None, "marks")
    shape = len(grid.lines), grid.kinds.shape[1]
    _check_words(frame, shape)
    _check_gaps(frame.body, shape[1])
    _check_cells(table, grid)

    def marked(letters: str) -> NDArray[np.bool_]:
        return np.asarray(grid.are("l") & np.isin(grid.values, [ord(x) % 32 for x in letters]))

    ones = grid.are("n") & (grid.values == 1)
    blocked = ones | grid.are("*@") | marked(_BLOCKED)
    return Diagram(blocked, np.argwhere(marked(_STARTS)), np.argwhere(marked(_GOALS)), ones.any())
