"""Lines that each ask for the distance between two squares, as judges' problems have them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import show
from .._core.geometry import Geometry
from .._core.squares import Square, as_square, counted
from .._kernels.text import spelling
from .lines import WORD, Line, unquoted
from .lists import ARROW

End: TypeAlias = str | Square

_SPACES = str.maketrans(dict.fromkeys(',;|"\t()[]`♘♞', " "))
_LINK = re.compile(
    rf"{ARROW}|>|(?<=\d) ?[-–—] ?(?=[a-z])|(?<=\d)-(?=\d)|(?<=\d)x(?=[a-z]\d)|\bto\b"
)
_NAMES = re.compile(r"(?:\d+[.:]? ?)?([a-z]+\d*)(?:(?<=\d) ?| )([a-z]+\d*)")
_NUMBERS = re.compile(r"(?:(\d{1,18})[.:]? )?" + " ".join([r"(-?\d{1,40})"] * 4))
_NAME = re.compile(r"(?<![a-z])[a-z]{1,2}\d+")
_HEADER = re.compile(r"0 1|([a-z]+)1 \1[2]( \1[3] \1[4])?|(\w)(\d) (\w)\4 \3(\d) \5\6")
# What pandas or R puts over numbered lines of four numbers.
_AXIS = re.compile(
    r"\A[^\d\n]*+(0\D++1\D++2\D++3|,?1\]\D++2\D++3\D++4)[^\d\n]*+(?=\n\D*+[01]([^\d\n]++\d++){4})"
)
_PLAIN_NAMES = re.compile(r"(?: *+(?:[a-z]{1,7}+\d{1,10}+ ++[a-z]{1,7}+\d{1,10}+ *+)?\n)*+", re.A)
_PLAIN_NUMBERS = re.compile(r"(?: *+(?:(?:-?\d{1,18}+ ++){3}-?\d{1,18}+ *+)?\n)*+", re.A)


def label(end: End) -> str:
    return end if isinstance(end, str) else f"{counted(end[0])},{counted(end[1])}"


class Cases:
    """Reads a stream, a batch of whole lines at a time."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.found = 0
        self.goal_first = False  # as a header may say
        self.promise: tuple[Line, int] | None = None  # a line that says how many follow

    def at_once(self, text: str) -> tuple[NDArray[np.int64], str] | None:
        """The ends of plainly written lines, in turn, and the lines as two labels and a space."""
        text = text.lower().translate(_SPACES)
        if self.goal_first:
            return None
        if self.geometry.shape and _PLAIN_NAMES.fullmatch(text):
            ends = spelling.squares(text.encode(), self.geometry.shape[0])
            is_tidy = text.count(" ") == text.count("\n") == len(ends) // 2
            return ends, text if is_tidy else "%s %s\n" * (len(ends) // 2) % tuple(text.split())
        if self.found and _PLAIN_NUMBERS.fullmatch(text) and (cells := text.split()):
            ends = np.fromstring(text, np.int64, sep=" ").reshape(-1, 2) - counted(0)
            return ends, "%s,%s %s,%s\n" * (len(ends) // 2) % tuple(cells)
        return None

    def one_by_one(self, text: str, first: int) -> Iterator[tuple[Line, End, End]]:
        """`first` is the number of its first line."""
        if not self.found:
            text = _AXIS.sub("", text)
        for number, typed in enumerate(text.split("\n"), first):
            raw = unquoted(typed, number).lower()
            line = Line(number, " ".join(raw.translate(_SPACES).split()))
            if line.text and (self.found or not self._is_heading(line, raw)):
                start, goal = self._ends(line)
                yield (line, goal, start) if self.goal_first else (line, start, goal)
                self.found += 1

    def finish(self) -> None:
        if self.promise and self.promise[1] != self.found:
            line, count = self.promise
            raise line.fault(f"it announces {count} cases, but {self.found} follow")

    def _is_on_board(self, name: str) -> bool:
        with suppress(ValueError):
            return bool(as_square(self.geometry.shape, name, "square"))
        return False

    def _is_heading(self, line: Line, raw: str) -> bool:
        """Whether it cannot be a case, even with a slip in it."""
        text, cells = line.text, line.text.split()
        self.goal_first |= bool(re.fullmatch("(to|goal|end|target) (from|start|source)", text))
        if not self.promise and re.fullmatch(r"\d{1,18}", text):
            self.promise = line, int(text)
            return True
        if _HEADER.fullmatch(text) and not _NUMBERS.fullmatch(text):
            return len(cells) == 4 or not self._is_on_board(cells[0])
        names, numbers = len(_NAME.findall(text)), sum(x.lstrip("-").isdecimal() for x in cells)
        numbers = max(numbers, 2 * len(re.findall(r"\d,-?\d", raw)))
        is_wordy = WORD.search(text) or not re.search(r"\d", text)
        return bool(is_wordy) and numbers < 3 and names < min(2, max(len(cells) - 1, 1))

    def _name(self, name: str) -> str:
        """Without a piece's letter, which it is if no file of the board begins so."""
        letters = "nk" + self.geometry.piece.noun[0]
        is_lettered = name[0] in letters and re.match(r".[a-z]\d", name)
        return name[1:] if is_lettered and not self._is_on_board(f"{name[:2]}1") else name

    def _ends(self, line: Line) -> tuple[End, End]:
        text = " ".join(_LINK.sub(" ", line.text).split())
        if names := _NAMES.fullmatch(text):
            return self._name(names[1]), self._name(names[2])
        numbers = _NUMBERS.fullmatch(text)
        if numbers and int(numbers[1] or self.found) in (self.found, self.found + 1):
            row, col, goal_row, goal_col = (int(x) - counted(0) for x in numbers.groups()[1:])
            return (row, col), (goal_row, goal_col)
        raise line.fault(f"expected two squares, like 'e2 e4' or '6 4 4 4', not {show(line.text)}")
