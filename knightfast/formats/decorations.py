"""What a line that is no data may be: a title, a size or an axis. docs/files.md has the grammar.

The readers of grids, lists and boards share these rules, so that no line is lost in silence.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .._core.arguments import show
from .lines import SQUARE, WORD, Line

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

LINKS = {"to", "then", "move", "step", "n", "array"}  # words that may stand between squares
_REMARK = re.compile(r"[^\W\d] ?[:=]|\d( rows)? x \d|^\W{0,3}([-*#])\2\2.*\2\2\2\W{0,3}$", re.I)
_TOUCHING = re.compile(r"^\d++[^\W\dx]|[^\W\d]\W\d++$")  # a number, and a word with no gap
_HEADING = re.compile(r"x|tour|path|moves|squares?|names?|solution|done|end|[\dx×.]+|.*[:.]")


def commonest(weighted: Iterable[tuple[H, int]], default: H) -> H:
    totals: Counter[H] = Counter()
    for key, weight in weighted:
        totals[key] += weight
    return max(totals, key=totals.__getitem__, default=default)


def body_of(rows: Sequence[T], is_margin: Callable[[T], bool]) -> tuple[Sequence[T], Sequence[T]]:
    """The rows between the margins above and below; and then those margins."""
    top = next((at for at, row in enumerate(rows) if not is_margin(row)), len(rows))
    bottom = next((at for at in range(len(rows), top, -1) if not is_margin(rows[at - 1])), top)
    return rows[top:bottom], [*rows[:top], *rows[bottom:]]


def is_axis(numbers: ArrayLike, fewest: int = 3) -> bool:
    """Whether they count up from 0 or 1, or down to it."""
    values = np.asarray(numbers)
    if len(values) < fewest or min(values[0], values[-1]) not in (0, 1):
        return False
    ordered = values if values[0] < values[-1] else values[::-1]
    return bool((ordered == ordered[0] + np.arange(len(values))).all())


def is_title(text: str, cells: Sequence[str], kinds: list[str], width: int, row: int) -> bool:
    """Whether a line could not be a row, even with a slip in it.

    `kinds` has a letter for each cell: n for a number, h for a hole's mark or a label, e if it is
    empty, and w otherwise. A row has `row` cells of data, and `width` with its labels; `width` is 0
    if this line is not cut as the rows are.
    """
    others = [cell.lower() for cell, kind in zip(cells, kinds, strict=True) if kind == "w"]
    has_words, data = any(map(WORD.search, others)), len(cells) - len(others) - kinds.count("e")
    if SQUARE.search(text):
        return True
    if width:
        has_a_slip = 2 * data > max(width, data + len(others)) and not _REMARK.search(text)
        has_odd_marks = len(others) > len(set(others)) == 1 or (not has_words and "n" in kinds)
        if has_a_slip or has_odd_marks:
            return False
    is_number = (x == "n" or bool(_TOUCHING.search(y)) for x, y in zip(kinds, cells, strict=True))
    run = max((sum(each) for _, each in groupby(is_number)), default=0)
    return "n" not in kinds or run < row - (not has_words)  # else a row, with a remark beside it


def is_size(numbers: list[float], rows: int, cols: int) -> bool:
    """Or the 1 that a program prints for "found". More may follow two sides."""
    sizes = [[1], [rows], [cols], [rows * cols], [rows, cols], [cols, rows]]
    is_of_pairs = cols == 2 and len(numbers) in (1, 2) and min(numbers) > 1
    return numbers[:2] in sizes or (is_of_pairs and numbers[0] * numbers[-1] == rows)


def uneven(line: Line, cells: int, other: Line, others: int) -> ValueError:
    sizes = f"{cells} cell{'s' * (cells != 1)}, but line {other.number} has {others}"
    return line.fault(
        f"{sizes}; make the rows equal, take out remarks, and keep only one grid or list"
    )


def check_nothing_is_lost(titles: Iterable[Line], missing: int) -> None:
    """A lone word beside a tour may be a slip, if the tour lacks just so many squares or rows."""
    doubtful = []
    for line in titles if missing > 0 else ():
        cells = re.split(r"[\s,;|()\[\]]+", line.text.lower())
        words = [x for x in cells if x not in LINKS and not re.fullmatch(r"\d+[.:]?|\W*", x)]
        if len(words) == 1 and not _HEADING.fullmatch(words[0]):
            doubtful.append(line)
    if 0 < missing <= len(doubtful):
        raise doubtful[-1].fault(
            f"{show(doubtful[-1].text.strip())} may be a remark, or a slip for the part of the "
            "tour that is missing; correct it, or take it out"
        )
