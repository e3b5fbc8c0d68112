"""Lines that each ask for the distance between two squares, as judges' problems have them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import show
from .._core.geometry import Leaps
from .._core.squares import Square, counted
from .._kernels.text import spelling
from .frame import axes_named, is_axis, is_remark, words_of
from .lexer import Row, lexed

End: TypeAlias = str | Square

_SPACES = str.maketrans(dict.fromkeys(',;|"\t()[]', " "))
_PLAIN_NAMES = re.compile(r"(?: *+(?:[a-z]{1,7}+\d{1,10}+ ++[a-z]{1,7}+\d{1,10}+ *+)?\n)*+", re.A)
_PLAIN_NUMBERS = re.compile(r"(?: *+(?:(?:-?\d{1,18}+ ++){3}-?\d{1,18}+ *+)?\n)*+", re.A)
_WHOLE = re.compile(r"[-−]?\d+(\.0*)?(e\+?0+)?", re.I)
_GOAL_FIRST = re.compile(r"(?<![a-z])(to|goal|end|target)(?![a-z]).*(from|start|source)", re.I)


def label(end: End) -> str:
    return end if isinstance(end, str) else f"{counted(end[0])},{counted(end[1])}"


def _lines(text: str, first: int, cols: int) -> Iterator[Row]:
    """Each line as one row, though it may have two pairs in brackets."""
    texts = text.split("\n")
    for number, same in groupby(lexed(text, first, cols), lambda row: row.number):
        head, *rest = same
        cells = [*head.cells, *(cell for row in rest for cell in row.cells[row.label :])]
        kinds = head.kinds + "".join(row.kinds[row.label :] for row in rest)
        yield Row(number, texts[number - first].strip(), cells, kinds, head.label)


class Cases:
    """Reads a stream, a batch of whole lines at a time."""

    def __init__(self, geometry: Leaps) -> None:
        self.geometry = geometry
        self.found = 0
        self.promise: tuple[Row, int] | None = None  # a line that says how many follow
        self.footer: Row | None = None  # a remark below a case, after which no case may come
        # What a header says:
        self.goal_first = False
        self.axes = ["row", "col", "row", "col"]
        self.has_remarks = False

    def at_once(self, text: str) -> tuple[NDArray[np.int64], str] | None:
        """The ends of plainly written lines, in turn, and the lines as two labels and a space."""
        text = text.lower().translate(_SPACES)
        if self.goal_first or self.footer or self.axes != ["row", "col", "row", "col"]:
            return None
        if self.geometry.shape and _PLAIN_NAMES.fullmatch(text):
            ends = spelling.squares(text.encode(), self.geometry.shape[0])
            is_tidy = text.count(" ") == text.count("\n") == len(ends) // 2
            return ends, text if is_tidy else "%s %s\n" * (len(ends) // 2) % tuple(text.split())
        if self.found and _PLAIN_NUMBERS.fullmatch(text) and (cells := text.split()):
            ends = np.fromstring(text, np.int64, sep=" ").reshape(-1, 2) - counted(0)
            return ends, "%s,%s %s,%s\n" * (len(ends) // 2) % tuple(cells)
        return None

    def one_by_one(self, text: str, first: int) -> Iterator[tuple[Row, End, End]]:
        """`first` is the number of its first line."""
        rows = list(_lines(text, first, (self.geometry.shape or (0, 26))[1]))
        for row, after in zip(rows, [*rows[1:], None], strict=False):
            if not self.found and self._is_header(row, after):
                continue
            if (ends := self._ends(row)) and not self.footer:
                self.found += 1
                yield (row, ends[1], ends[0]) if self.goal_first else (row, *ends)
            elif ends or "s" in row.kinds or row.kinds.count("n") > 2 or not is_remark(row, "n", 4):
                wrong = self.footer or row
                expected = "expected two squares, like 'e2 e4' or '6 4 4 4'"
                raise wrong.fault(f"{expected}, not {show(wrong.text)}")
            elif self.found and re.search("[nlw]", row.kinds):
                self.footer = self.footer or row

    def finish(self) -> None:
        if self.promise and self.promise[1] != self.found:
            row, count = self.promise
            raise row.fault(f"it announces {count} cases, but {self.found} follow")

    def _is_header(self, row: Row, after: Row | None) -> bool:
        """Whether it gives the number of cases, or labels the columns; if so, it is obeyed."""
        if not self.promise and row.kinds.strip("e") == "n" and "".join(row.cells).isdecimal():
            self.promise = row, int(row.having("n")[0])
            return True
        if "n" in row.kinds:  # pandas and R number the columns, and then the rows too
            is_indexed = after is not None and after.kinds.count("n") == 5
            return is_axis(row, 2) or (is_axis(row, 4) and is_indexed)
        if row.having("s") in (["v1", "v2"], ["v1", "v2", "v3", "v4"]):  # R's own names
            return not (self.geometry.shape and self.geometry.shape[1] > 21)
        axes = axes_named(row.text)
        if "s" in row.kinds and len(axes) != 4:
            return False
        self.goal_first = bool(_GOAL_FIRST.search(row.text)) and len(row.having("wl")) <= 5
        self.has_remarks = len(row.having("wls")) > (len(axes) or 2)
        if axes:
            self.axes = self._settled(row, axes * (4 // len(axes)))
        return bool(axes)

    def _settled(self, header: Row, axes: list[str]) -> list[str]:
        if len(axes) == 4 and axes.count("col") == 2:
            return axes
        geometry = self.geometry
        rows, cols = geometry.shape or (0, 0)
        is_same = rows == cols and geometry.mask is None and len(set(geometry.wraps)) == 1
        if not (is_same and re.sub("[^xy]", "", header.text.lower())[:2] in ("xy", "yx")):
            raise header.fault("it does not say which is the row; call the columns row and col")
        return self.axes  # either way round gives the same distances

    def _ends(self, row: Row) -> tuple[End, End] | None:
        """None if it is not two names or four whole numbers, with perhaps its index before them."""
        words = words_of(row.part(0, len(row.kinds.rstrip("ew"))) if self.has_remarks else row)
        kinds = re.sub("[ew-]", "", row.kinds)
        if words or not all(_WHOLE.fullmatch(cell) for cell in row.having("n")):
            return None
        if kinds in ("ss", "nss"):
            start, goal = row.having("s")
            return start, goal
        numbers = [int(Decimal(cell.replace("−", "-"))) for cell in row.having("n")]
        if kinds == "nnnn" or (kinds == "nnnnn" and numbers[0] - self.found in (0, 1)):
            return self._squares(numbers[-4:])
        return None

    def _squares(self, numbers: list[int]) -> tuple[End, End]:
        named = list(zip(self.axes, numbers, strict=True))
        cols = [x for axis, x in named if axis == "col"]
        rows = [x for axis, x in named if axis != "col"]
        if "rank" in self.axes:  # files and ranks count from 1, as in names
            height = (self.geometry.shape or (0, 0))[0]
            return (height - rows[0], cols[0] - 1), (height - rows[1], cols[1] - 1)
        first = counted(0)
        return (rows[0] - first, cols[0] - first), (rows[1] - first, cols[1] - first)
