"""The one rule for what may be dropped round the data. docs/files.md has it in words.

The *body* is one run of rows. Each line outside it must be a remark, a size, an axis or a figure.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .._core.arguments import show, some
from .lexer import LINKS, Row

Key = TypeVar("Key", bound=Hashable)

_WORD = re.compile(r"[^\W\d_]\w")
_SIZE = re.compile(
    r"(?:.*[:=]|\D*(?=\d+ ?(?:[x×]|by)))?\W*(\d{1,10})(?:\W*(?:x|by)?\W*(\d{1,10})(?: +\d+)*)?\W*"
)
_AXES = {"row": "row", "rank": "rank", "col": "col", "column": "col", "file": "col"}
_LETTERED_AXES = {"r": "row", "c": "col"}, {"i": "row", "j": "col"}, {"x": "?", "y": "?"}


class Frame(NamedTuple):
    above: list[Row]
    body: list[Row]
    below: list[Row]

    @property
    def margins(self) -> list[Row]:
        return self.above + self.below


def commonest(weighted: Iterable[tuple[Key, int]]) -> Key | None:
    totals: Counter[Key] = Counter()
    for key, weight in weighted:
        totals[key] += weight
    return max(totals, key=totals.__getitem__, default=None)


def framed(rows: Sequence[Row], fits: Callable[[Row], bool]) -> Frame:
    """The body runs from the first row that fits to the last. Its reader checks those between."""
    places = [at for at, row in enumerate(rows) if fits(row)]
    if not places:
        raise ValueError("it has no rows of data")
    top, bottom = places[0], places[-1] + 1
    return Frame([*rows[:top]], [*rows[top:bottom]], [*rows[bottom:]])


def words_of(row: Row) -> tuple[str, ...]:
    return tuple([word for word in map(str.lower, row.having("w")) if word not in LINKS])


def counts(numbers: ArrayLike, least_top: int = 2) -> bool:
    """Whether they count by one, up from 0 or 1 or down to it, and reach `least_top`."""
    values = np.asarray(numbers)
    for ordered in (values, values[::-1]) if len(values) else ():
        wanted = ordered[0] + np.arange(len(values))
        is_counting = (ordered == wanted).all() or (ordered == wanted % 10).all()  # a digit each
        if ordered[0] in (0, 1) and wanted[-1] >= least_top and is_counting:
            return True
    return False


def check_counters(rows: Iterable[Row]) -> None:
    """The numbers in some rows of a list, beside its squares, must rise in equal steps."""
    numbers = [(float(cell.replace(",", "")), row) for row in rows for cell in row.having("n")]
    for (last, _), (number, row) in pairwise(numbers):
        if not 0 < number - last == numbers[1][0] - numbers[0][0]:
            raise row.fault(f"{number:g} is neither part of a square nor the next move's number")


def is_remark(row: Row, data: str, width: int) -> bool:
    """Whether a line could not be a row of so many cells, even with a label or a slip in it.

    `data` has the kinds of cell that such a row holds.
    """
    kinds = row.kinds.replace("e", "")
    runs = [len(list(run)) for is_data, run in groupby(kinds, data.__contains__) if is_data]
    if not runs:
        return True
    if max(runs) >= width or not (row.label or any(map(_WORD.search, row.having("ws")))):
        return False
    if sum(runs) >= max(3, 0.75 * width) and 3 * sum(runs) >= 2 * len(kinds):  # mostly a row
        return False
    rest = row.part(row.label)
    strays = set(rest.having("".join(set(kinds).difference(data))))
    return len(strays) != 1 or len(rest.kinds.replace("e", "")) < width


def is_size(row: Row, rows: int, cols: int) -> bool:
    """Whether it gives the data's size, or is the 1 that a program prints for "found"."""
    is_plain = len(row.text) < 80 and set(row.having("y")) <= {"×"}
    sides = is_plain and _SIZE.fullmatch(row.text.lower())
    found = [int(side) for side in sides.groups() if side] if sides else []
    return found in ([1], [rows], [cols], [rows * cols], [rows, cols], [cols, rows])


def is_axis(row: Row, cols: int) -> bool:
    """Whether it has a number or a letter for each column, after at most a word for the corner."""
    kinds = row.kinds.replace("e", "")
    if not re.fullmatch(f"[^n]?(n{{{cols}}}|l{{{cols}}})", kinds) or not kinds:
        return False
    if kinds[-1] == "l":
        return counts([ord(cell.lower()) - 96 for cell in row.having("l")[-cols:]], 0)
    numbers = row.having("n")
    return cols > 1 and all(map(str.isdecimal, numbers)) and counts([*map(float, numbers)], 0)


def _is_figure(row: Row, squares: int) -> bool:
    """Whether it is one number that could be no move's, such as a time."""
    if row.kinds.strip("e") != "n" or row.block:
        return False
    (figure,) = row.having("n")
    return not figure.isdecimal() or int(figure) > 2 * squares + 2


def check_margins(frame: Frame, data: str, shape: tuple[int, int], width: int) -> None:
    """Refuse a line outside the body that may be data. A row of the body has `width` cells."""
    for row in frame.margins:
        is_many = row.block is not None and len(row.block.lines) > 1
        # Beside a single row that may itself be a size, any bare numbers may be the data.
        is_rival = shape[0] == 1 and _SIZE.fullmatch(frame.body[0].text[:80].lower())
        if (
            is_many
            or (is_rival and "n" in row.kinds and "w" not in row.kinds)
            or not (
                is_remark(row, data, width)
                or is_size(row, *shape)
                or is_axis(row, width)
                or (row.kinds in ("#", "-") and row.cells == frame.body[0].cells[:1] and width > 1)
                or (row.kinds == "nn" and row.text[0] == "(" != frame.body[0].text[0] and width > 2)
                or _is_figure(row, shape[0] * shape[1])
            )
        ):
            raise doubt(row, frame.body[0])


def doubt(row: Row, other: Row) -> ValueError:
    sizes = [len(x.kinds.rstrip("e")) for x in (row, other)]
    cause = f"{show(row.text.strip())} may be data, but is unlike line {other.number}"
    if sizes[0] != sizes[1] and not re.search("[ws]", row.kinds + other.kinds):
        cause = f"{some(sizes[0], 'cell')}, but line {other.number} has {sizes[1]}"
    return row.fault(
        f"{cause}; make the rows equal, take out remarks, and keep only one grid or list"
    )


def axes_named(text: str) -> list[str]:
    """What a header calls each coordinate, in order: "row", "rank", "col", or "?" for x and y."""
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    for names in _AXES, *_LETTERED_AXES:
        found = [word for word in words if word in names]
        is_alphabet = names is not _AXES and {"a", "b"} <= set(words)
        if len(set(found)) > 1 and not is_alphabet:
            return [names[word] for word in found]
    return []
