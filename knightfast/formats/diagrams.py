"""A board drawn in text. Each line must be a row, a title, a size or an axis."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import show
from .._core.arrays import indices_of, parts
from .._core.squares import Shape
from .decorations import body_of, commonest, is_axis, is_size, uneven
from .lines import Line, cells_of, lines_of, unassigned, unquoted, without_block_marks

_FREE, _BLOCKED, _START, _GOAL = range(4)
_MARKS = {".0": _FREE, "#*X@T1": _BLOCKED, "SK": _START, "EGH": _GOAL}
_ALPHABET = "".join(_MARKS) + "".join(_MARKS).lower()
_MEANINGS = bytes.maketrans(
    _ALPHABET.encode(), bytes(meaning for marks, meaning in _MARKS.items() for _ in marks) * 2
)
_MOVING_AI = str.maketrans("GSOW", "..@@")  # ground, swamp; out of bounds, water
_BIT = re.compile(r"[01](\.0*)?(e\+0+)?|false|true", re.IGNORECASE)
_LABEL = re.compile(r"(\d{1,9}|[a-z]):?", re.IGNORECASE)
_WORDS = re.compile(r"([A-Z][ghkst]*e[eghkst]*|test|TEST)( ?\d+)?")  # spelt with marks alone
_STRINGS = re.compile(r"""\s*\[(\s*["'][^"',]{2,}+["'],?)++\s*\][\s}]*""")  # a list of rows
_SIZE = re.compile(r"(?!0\d)\d{1,10}(( ?[x×] ?| )\d{1,10}( \d{1,10})*)?", re.IGNORECASE)


class Diagram(NamedTuple):
    blocked: NDArray[np.bool_]
    starts: NDArray[np.intp]
    goals: NDArray[np.intp]


class _Row:
    def __init__(self, line: Line) -> None:
        cells = cells_of(line.text)
        self.indent = next((at for at, cell in enumerate(cells) if cell), 0)  # in empty cells
        self.has_empty_cells = not all(cells)
        while cells and not cells[-1]:
            cells.pop()
        self.line, self.cells, self.labelled = line, cells[self.indent :], [False, False]
        self.words = " ".join(self.cells)
        if len(self.cells) > 1 and len(self.cells[0]) > 1 and all(map(_BIT.fullmatch, self.cells)):
            self.cells = ["0" if cell[0] in "0fF" else "1" for cell in self.cells]

    @property
    def marks(self) -> str:
        return "".join(self.cells)

    def is_axis(self) -> bool:
        digits = self.cells if len(self.cells) > 1 else self.marks[:10]
        is_numeric = all(cell.isdecimal() and len(cell) < 10 for cell in digits)
        return is_numeric and is_axis([int(cell) for cell in digits])

    def may_be_labelled(self) -> bool:
        ends = self.cells[0], self.cells[-1]
        return (
            len(self.cells) > 1
            and not "".join(self.cells[1:-1]).strip(_ALPHABET)
            and all(_LABEL.fullmatch(cell) or not cell.strip(_ALPHABET) for cell in ends)
            and any(not cell.strip(_ALPHABET) for cell in self.cells)
            and not _WORDS.fullmatch(self.words)
        )

    def spacing(self) -> tuple[object, ...]:
        """What rows must share if a gap is not to hide a square. Digits need no lining up."""
        text = self.line.text
        if self.line.bracketed or self.marks.isdecimal() or re.search(r"[,;|│┃║\[\]]", text):
            return self.indent, " "
        gaps = re.findall(r"\s+", text.strip().replace("\t", " "))
        gaps = gaps[self.labelled[0] : len(gaps) - self.labelled[1]]
        indent = 0 if self.labelled[0] else len(text) - len(text.lstrip())
        return indent, *(set(gaps) or " ")


def _strip_labels(rows: list[_Row], axes: set[_Row]) -> None:
    """The labels 0 and 1 alone could be marks, unless an axis or the other marks rule that out."""
    for side in -1, 0:
        chosen = [row for row in rows if row.may_be_labelled()]
        count = commonest(((len(row.cells), len(row.marks)) for row in chosen), 0)
        chosen = [row for row in chosen if len(row.cells) == count]
        labels = [row.cells[side].removesuffix(":").lower() for row in chosen]
        is_sure = "".join(labels).strip(_ALPHABET) or (
            side == 0
            and labels == ["0", "1"]
            and ("." in chosen[0].cells or any(len(x.cells) == count - 1 for x in axes))
        )
        if is_sure and all(map(_LABEL.fullmatch, labels)):
            places = [int(x) if x.isdecimal() else ord(x[0]) - ord("a") for x in labels]
            for row in chosen if is_axis(places, 1) else ():
                del row.cells[side]
                row.labelled[side] = True


def _is_margin(row: _Row, width: int) -> bool:
    """Whether it cannot be a row, even with a slip in it. A size is checked later."""
    marks = row.marks
    if any(row.labelled):
        return False
    if _WORDS.fullmatch(row.words):
        return True
    if _SIZE.fullmatch(row.words) and (marks.strip("01xX") or len(marks) != width):
        return len(row.cells) != width or len(row.cells) <= 3
    if not marks.strip(_ALPHABET):
        return len(marks) != width and len(set(marks.upper()) & set("STKEGH")) > 2
    if len(row.cells) == 1 and marks.isalpha() and 2 * len(set(marks)) <= min(len(marks), 6):
        return False  # a row of unknown marks, of whatever length
    for start, stop in (1, None), (0, -1), (1, -1):  # a row with a slip still has its labels
        labels = row.cells[:start] + (row.cells[stop:] if stop else [])
        inner = "".join(row.cells[start:stop])
        is_slip = len(inner) == width > 1 and sum(x not in _ALPHABET for x in inner) <= 1
        if is_slip and re.search("[.#*0]", inner) and all(map(_LABEL.fullmatch, labels)):
            return False
    # What is left has a stray character. It may still be mostly marks, or have a row inside it.
    lone = sum(cell in tuple(".#01*@Xx") for cell in row.cells)
    runs = groupby(row.cells, lambda cell: not cell.strip(_ALPHABET))
    drawn = ["".join(cells) for is_drawn, cells in runs if is_drawn] + row.cells
    rowlike = r"\." if width < 4 else "[.0]"
    holds_a_row = any(
        len(x) == width and not x.strip(_ALPHABET) and re.search(rowlike, x) for x in drawn
    )
    if 2 * lone > max(len(row.cells), width - 1) or holds_a_row:
        return False
    if len(marks) == width and len(row.cells) in (1, width):
        is_wordlike = 2 * len(set(marks)) > width and re.search("[aeiouy]", marks, re.IGNORECASE)
        if re.search("[.#]", marks) or not is_wordlike:
            return False
    others = [mark for mark in marks if mark not in ".#"]
    return len(set(others)) > 1 and 2 * len(others) > len(marks)


def _check_size(row: _Row, shape: Shape) -> None:
    stated = re.fullmatch(r"(height|width) (\d{1,10})", row.words)
    agrees = not stated or int(stated[2]) == shape[stated[1] == "width"]
    if _SIZE.fullmatch(row.words):
        agrees = is_size([int(x) for x in re.findall(r"\d+", row.words)], *shape)
    if not agrees:
        raise row.line.fault(
            f"{show(row.words)} is neither a row nor the size of the {shape[0]}x{shape[1]} board"
        )


def _check_rows(body: Sequence[_Row]) -> None:
    first = body[0]
    spacing, width = first.spacing(), len(first.marks)
    is_sheet_of_walls = not any(re.search("[.0]", row.marks) for row in body)
    is_dotted = any("." in row.marks for row in body)
    for row in body:
        marks = row.marks
        if is_dotted and marks.isdecimal() and marks.strip("1"):
            raise row.line.fault("it has only digits, and other lines have '.'; is it a row?")
        if stray := marks.strip(_ALPHABET):
            raise row.line.fault(f"{show(stray[0])} is neither '.' (free) nor '#' (blocked)")
        if not all(row.cells) or (row.has_empty_cells and is_sheet_of_walls):
            raise row.line.fault("an empty cell may be free or blocked; put '.' or '#' in it")
        if len(row.cells) not in (1, len(marks)) or len(own := row.spacing()) > 2:
            raise row.line.fault("it has a gap, which may be a square; put '.' or '#' in it")
        if len(marks) != width:
            raise uneven(row.line, len(marks), first.line, width)
        if own != spacing:
            raise row.line.fault(
                f"it is not lined up with line {first.line.number}; "
                "if a gap is a square, put '.' or '#' in it"
            )


def parse_diagram(text: str) -> Diagram:
    if re.match(r"\s*type octile", text):
        text = text.translate(_MOVING_AI)
    if (inside := without_block_marks(text)) != text:
        is_starred = all(re.match(r" *\* ", x) for x in inside.split("\n") if re.search("[.0#]", x))
        text = re.sub(r"(?m)^ *+\*( |$)", "", inside) if is_starred else inside
    if _STRINGS.fullmatch(text := unassigned(text)):
        text = "\n".join(re.findall(r"""["']([^"']+)["']""", text))
    rows = [_Row(line) for line in lines_of(unquoted(text))]
    axes = {row for row in rows if row.is_axis()}
    rows = [row for row in rows if row.cells and row not in axes]
    _strip_labels(rows, axes)
    if any(row.labelled[0] for row in rows):  # then this is the axis of two columns
        rows = [row for row in rows if row.labelled[0] or row.words != "0 1"]
    lengths = (len(row.marks) for row in rows if not row.marks.strip(_ALPHABET))
    width = commonest(((length, length) for length in lengths), 0)
    body, margins = body_of(rows, lambda row: _is_margin(row, width))
    if not body:
        raise ValueError("the board has no rows of '.' and '#'")
    _check_rows(body)
    cells = b"".join(row.marks.encode().translate(_MEANINGS) for row in body)
    grid = np.frombuffer(cells, np.uint8).reshape(len(body), -1)
    for row in margins:
        _check_size(row, (len(grid), grid.shape[1]))

    def marked(meaning: int) -> NDArray[np.intp]:
        return np.concatenate([indices_of(grid[x] == meaning, x) for x in parts(grid.shape)])

    return Diagram(grid == _BLOCKED, marked(_START), marked(_GOAL))
