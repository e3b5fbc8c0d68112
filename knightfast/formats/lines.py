"""Text as people save and print it, cut into numbered lines of cells. Every reader starts here."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

WORD = re.compile(r"[^\W\d_]{2,}")
SQUARE = re.compile(r"\(\s*+\d++,\s*+\d++\s*+\)")  # in a remark, such as "Start: (1, 1)"

_BARS, _BOX = "│┃║", "\u2500-\u257f"
_PLAIN = str.maketrans(dict.fromkeys("[](){}", " ") | dict.fromkeys(_BARS, "|"))
_SEPARATOR = re.compile(r" ?[,;|] ?| ")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d++),(\d++)(?!,)")
_RULE = re.compile(rf"[-+=_|:`\s{_BOX}]++")
_RULED = re.compile(rf"[+=:`]|---|___|\|-+\||(?![{_BARS}])[{_BOX}]")  # unlike a row of dashes
_GROUP = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_NESTED = re.compile(r"[\[({]\s*+[\[({]")
_ROUND_GROUPS = re.compile(r"([^\[({]*[:=]\s*+|\s*+-\s)?[a-z.]*+[\[\](){},;\s]*+", re.IGNORECASE)
_ASSIGNED = re.compile(
    r"""^[\w\[\] {"]++[=:] *+(?=[\[{]\s*+[\[({"']|(np\.)?array|"{3})""", re.MULTILINE
)


class Line(NamedTuple):
    number: int  # from 1
    text: str
    bracketed: bool = False  # whether the text is what a pair of brackets held

    def fault(self, cause: str) -> ValueError:
        return ValueError(f"line {self.number}: {cause}")


def unassigned(text: str) -> str:
    """Without a name before a literal, as in `grid = [[`."""
    return _ASSIGNED.sub("", text) if "=" in text or ":" in text else text


def unquoted(text: str) -> str:
    """Without what a spreadsheet or a language puts round its values."""
    if "(" in text:
        text = re.sub(r"np\.\w++\(([-\w.']++)\)", r"\1", text)
    if '"' in text:
        text = re.sub(r'"(-?\d++),(\d++)"', r"\1.\2", text).replace('"', "")
    if "=" in text:
        text = re.sub(r"dtype=[^\s)]*", "", text)
    for mark, plain in ("'", ""), ("−", "-"):
        text = text.replace(mark, plain) if mark in text else text  # a search is far quicker
    return text


def cells_of(text: str) -> list[str]:
    """The cells between spaces, commas, semicolons or bars. An empty one is kept."""
    text = " ".join(text.translate(_PLAIN).split())
    if ";" in text.rstrip("; "):
        text = _DECIMAL_COMMA.sub(r"\1.\2", text)
    text = text.removeprefix("|").removesuffix("|").strip()
    return _SEPARATOR.split(text) if "," in text or ";" in text or "|" in text else text.split()


def _split(text: str) -> Iterator[str]:
    """`str.split` looks at each character, and is several times as slow on long lines."""
    at = 0
    while (end := text.find("\n", at)) >= 0:
        yield text[at:end]
        at = end + 1
    yield text[at:]


def _unwrapped(text: str) -> list[str]:
    """Its lines, with each innermost pair of brackets on the line where it opens."""
    text = _GROUP.sub(lambda group: group[0].replace("\n", "\v"), text)
    lines = []
    for line in text.split("\n"):
        lines += [line] + [""] * line.count("\v")
    return lines


def _bracketed(line: Line, nested: bool) -> list[Line]:
    """The rows that a line holds in brackets, or else the line."""
    groups, outside = _GROUP.findall(line.text), _GROUP.sub("()", line.text)
    sizes = [sum(map(bool, cells_of(group))) for group in groups]
    is_remark = sizes == [2] and (WORD.search(outside) or SQUARE.fullmatch(line.text.strip()))
    if groups and (nested or min(sizes) > 1) and _ROUND_GROUPS.fullmatch(outside) and not is_remark:
        return [Line(line.number, group, True) for group in groups]
    return [line._replace(text=_GROUP.sub(lambda x: f"({x[1].strip(', ')})", line.text))]


def lines_of(text: str) -> Iterator[Line]:
    """The lines that hold something, without a box's rules. A row in brackets is a line."""
    opened = sum(text.count(bracket) for bracket in "[({" if bracket in text)
    nested = opened > 1 and bool(_NESTED.search(text))
    for number, raw in enumerate(_unwrapped(text) if opened > 1 else _split(text), 1):
        if raw.isspace() or not raw or (_RULE.fullmatch(raw) and _RULED.search(raw)):
            continue
        if not opened or not any(bracket in raw for bracket in "[](){}"):
            yield Line(number, raw)
        elif raw.strip("[](){},; \t"):
            yield from _bracketed(Line(number, raw), nested)


def is_axis(numbers: ArrayLike, fewest: int = 3) -> bool:
    """Whether they count up from 0 or 1, or down to it."""
    values = np.asarray(numbers)
    if len(values) < fewest or min(values[0], values[-1]) not in (0, 1):
        return False
    ordered = values if values[0] < values[-1] else values[::-1]
    return bool((ordered == ordered[0] + np.arange(len(values))).all())


def commonest(weighted: Iterable[tuple[H, int]], default: H) -> H:
    totals: Counter[H] = Counter()
    for key, weight in weighted:
        totals[key] += weight
    return max(totals, key=totals.__getitem__, default=default)


def body_of(rows: Sequence[T], is_margin: Callable[[T], bool]) -> tuple[Sequence[T], Sequence[T]]:
    """The rows between the heading and the footing; and then the rest."""
    top, bottom = 0, len(rows)
    while top < bottom and is_margin(rows[top]):
        top += 1
    while top < bottom and is_margin(rows[bottom - 1]):
        bottom -= 1
    return rows[top:bottom], [*rows[:top], *rows[bottom:]]


def uneven(line: Line, cells: int, other: Line, others: int) -> ValueError:
    sizes = f"{cells} cell{'s' * (cells != 1)}, but line {other.number} has {others}"
    return line.fault(f"{sizes}; make the rows equal, and take out any remarks beside them")
