"""Lists of squares in text, as names or as pairs. docs/files.md has the rules."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import show
from .._core.squares import Shape
from .._kernels.text import spelling
from .decorations import LINKS, body_of, commonest
from .lines import WORD, Line, unquoted, unwrapped

ARROW = r"(?:[-=–—]{1,3}>|[→⇒⟶➜])"

# A piece's letter may come first, unless the board is so wide that it could be part of the file.
_NAME = re.compile(r"(?<![a-z])(?:kt|[nkschzg])?x?([a-z]\d{1,10})(?!\d)", re.IGNORECASE | re.ASCII)
_WIDE_NAME = re.compile(r"(?<![a-zA-Z])(?:[NK](?=[a-z]))?([a-zA-Z]{1,7}\d{1,10})(?!\d)", re.ASCII)
_TWO = r"-?\d{1,18}(?:\s*+[,;]\s*+|\s++)-?\d{1,18}"
_PAIRS = (  # in brackets; beside an arrow; like 0,0 1,2
    re.compile(rf"[\[({{]\s*+({_TWO})\s*+[\])}}]", re.ASCII),
    re.compile(rf"(?<![\d.-])({_TWO})(?=[ \t]*+{ARROW})|{ARROW}[ \t]*+({_TWO})(?!\d)", re.ASCII),
    re.compile(r'(?<![\d,;.\t"-])(\d{1,18},\d{1,18})(?![\d,;.\t"])', re.ASCII),
)
_LABELLED = re.compile(r"\b(?:row|r|x)\W{1,4}(\d++)\W{1,20}(?:column|col|c|y)\W{1,4}(\d++)", re.I)
_NUMBER = re.compile(r"(?<![\w.])\d{1,18}")
_LETTERS = re.compile(r"[^\W\d]+")
_DOUBT = "may be a remark, or part of a tour; take it out, and keep only one grid or list"
_SAMPLE = 1 << 14  # characters, from which the form is told


class Listed(NamedTuple):
    squares: NDArray[Any]
    are_names: bool = False  # then a row is minus its rank
    titles: Sequence[Line] = ()  # and any words just before or after its squares


class _Row(NamedTuple):
    line: Line
    squares: str  # with spaces between
    size: int
    rest: str  # with a NUL for each square
    words: tuple[str, ...]


def _form(text: str, shape: Shape | None) -> re.Pattern[str] | None:
    """What a square looks like, if the text is mostly squares."""
    sample = unquoted(text[:_SAMPLE])
    numbers = len(_NUMBER.findall(sample))
    names = _WIDE_NAME.findall(re.sub(r"(?<=\d)[xe][-+]?\d++(?![a-z])", "", sample))
    if 2 * len(names) > numbers:
        is_wide = shape[1] > 26 if shape else re.search(r"aa\d", text.lower())
        return _WIDE_NAME if is_wide else _NAME
    pairs = _PAIRS if re.search(r"\d,\d++ ++\d++,\d", sample) else _PAIRS[:2]  # else it is a table
    return next((pair for pair in pairs if 4 * len(pair.findall(sample)) > numbers), None)


def _words(text: str) -> tuple[str, ...]:
    return tuple([word for word in _LETTERS.findall(text.lower()) if word not in LINKS])


def _rows(text: str, square: re.Pattern[str]) -> Iterator[_Row]:
    text = re.sub(r"\b(\d++)[xX×](?=\d)", r"\1 by ", text)  # a size, and not the file x
    lines = list(enumerate(unwrapped(text) if square is _PAIRS[0] else text.split("\n"), 1))
    for at, (number, raw) in enumerate(lines[:100]):  # as in "From a1: a1 b3 c5"
        label, _, rest = raw.partition(":")
        before, after = len(square.findall(label)), len(square.findall(rest))
        if 0 < 2 * before < after and WORD.search(square.sub("", label)):
            lines[at : at + 1] = (number, label), (number, rest)
            break
    for number, raw in lines:
        parts = square.split(raw)
        rest = "\0".join(parts[:: square.groups + 1])
        del parts[:: square.groups + 1]
        found = list(filter(None, parts))
        if found or re.search(r"\w|\.\.\.|…", raw):
            yield _Row(Line(number, raw), " ".join(found), len(found), rest, _words(rest))


def _as_squares(rows: Sequence[_Row], are_names: bool) -> NDArray[np.int64]:
    text = " ".join(row.squares for row in rows)
    if are_names:
        return spelling.squares(text.lower().encode(), 0)
    return np.fromstring(re.sub("[,;]", " ", text), np.int64, sep=" ").reshape(-1, 2)


def _check_body(body: Sequence[_Row], style: tuple[str, ...]) -> None:
    """Besides squares, it may hold move numbers, and words that each line repeats."""
    counters: list[tuple[int, Line]] = []
    for row in body:
        strays = _words(row.rest[row.rest.find("\0") : row.rest.rfind("\0")])
        if strays or not row.size or row.words not in (style, ()) or "..." in row.rest:
            cell = strays[0] if strays else row.rest.replace("\0", "").strip()
            raise row.line.fault(f"{show(cell)} is not a square")
        if len(body) > 1 or not row.words:
            counters += [(int(x), row.line) for x in _NUMBER.findall(row.rest)]
    for (last, _), (number, line) in pairwise(counters):
        if not 0 < number - last == counters[1][0] - counters[0][0]:
            raise line.fault(f"{number} is neither part of a square nor the next move's number")


def _check_margins(
    margins: Sequence[_Row], style: tuple[str, ...], squares: NDArray[np.int64], are_names: bool
) -> None:
    """A heading may speak of the list's squares, but not of others in their rectangle."""
    for row in margins:
        lead = set(_words(row.rest.partition("\0")[0])).difference(style)
        if (row.size and not lead) or (not row.words and len(_NUMBER.findall(row.rest)) > 2):
            raise row.line.fault(f"{show(row.line.text.strip())} {_DOUBT}")
    rows = [row for row in margins if row.size]
    for row in () if are_names else margins:
        if bare := re.fullmatch(rf"\W*({_TWO})\W*", row.rest, re.ASCII):
            rows.append(row._replace(squares=bare[1], size=1))
    if rows:
        others = _as_squares(rows, are_names)
        inside = ((others >= squares.min(axis=0)) & (others <= squares.max(axis=0))).all(axis=1)
        is_new = inside & ~np.isin(others @ (1, 1j), squares @ (1, 1j))
        for at in np.repeat(range(len(rows)), [row.size for row in rows])[is_new]:
            line = rows[at].line
            raise line.fault(f"{show(line.text.strip())} {_DOUBT}")


def parse_list(text: str, shape: Shape | None) -> Listed | None:
    """None if it is not written as a list. `shape` is the board's, if that is known."""
    if len(_LABELLED.findall(text[:_SAMPLE])) > 2:
        text = _LABELLED.sub(lambda pair: f"({pair[1]}, {pair[2]})", text)
    if (square := _form(text, shape)) is None:
        return None
    are_names = square in (_NAME, _WIDE_NAME)
    text = re.sub(r"\A([\s,;]*+)V1[ \t,;]+V2\b", r"\1", unquoted(text))  # R's header
    rows = list(_rows(text, square))
    style = commonest(((row.words, row.size) for row in rows), ())
    body, margins = body_of(rows, lambda row: not row.size or row.words not in (style, ()))
    if not body:
        return None
    _check_body(body, style)
    squares = _as_squares(body, are_names)
    joins = np.cumsum([row.size for row in body])[:-1]
    if min(row.size for row in body) > 1 and (squares[joins] == squares[joins - 1]).all():
        squares = np.delete(squares, joins, axis=0)  # each line began where the last ended
    above = [row for row in margins if row.line.number < body[0].line.number]
    if above and above[-1].size == 1 and any(x.startswith("start") for x in above[-1].words):
        start = _as_squares(above[-1:], are_names)
        if not (squares[:-1] == start).all(axis=1).any():  # the list is of the moves after it
            squares = np.concatenate([start, squares])
    _check_margins(margins, style, squares, are_names)
    ends = [(body[0], 0), (body[-1], -1)] if len(body) == 1 or not style else []
    beside = [Line(row.line.number, row.rest.split("\0")[side]) for row, side in ends]
    return Listed(squares, are_names, [row.line for row in margins] + beside)


def repeats_in(numbers: NDArray[Any]) -> int:
    """Sorting is many times as quick as `np.unique`, which hashes."""
    ordered = np.sort(numbers)
    return int(np.count_nonzero(ordered[1:] == ordered[:-1]))


def is_list(table: NDArray[Any], shape: Shape | None) -> bool:
    """Whether two columns of numbers are pairs. Those repeat, and move numbers do not."""
    if table.ndim != 2 or table.shape[1] != 2 or table.dtype.kind not in "iuf" or not len(table):
        return False
    head = table[: 1 << 16]
    numbers = head[head > 0]
    repeats = repeats_in(numbers)
    if not (head >= 0).all():  # holes; or else slips in a list
        return 2 * repeats > len(numbers)
    return repeats > 0 or not len(numbers) or shape not in (None, table.shape)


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
