"""Text as people save and print it, cut into rows of typed cells. Every reader starts here.

A row is a line, or what a pair of brackets holds. A row's `kinds` has one character for each cell:

    n  a number           #  a hash       .  another mark for no number    w  a word
    l  one letter         *  a star       -  a dash or two                 y  any other symbol
    s  a square's name    @  a block      =  a longer dash                 e  an empty cell
    i  infinity
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import ior
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.squares import file_name
from ..errors import MAX_SIDE

ARROW = r"(?:[-=–—]{1,3}>|[→⇒⟶➜])"
LINKS = {"to", "then"}  # words that may stand between squares

_KINDS = {
    "n": r"[-+−]?(\d{1,40}(\.\d*)?|\.\d+)(e[-+]?\d+)?|[-−]?\d[\d.]*,[\d.,]+",
    "l": r"[a-z]",
    "#": r"#{1,4}",
    "*": r"\*{1,4}",
    "@": r"[@█▓▒░■]{1,4}|x{2,4}",
    "i": r"\+?inf(inity)?|∞",
    "-": r"[-_–—]{1,2}",
    "=": r"[-_–—]{3,4}",
    ".": r"[?·]{1,4}|\.\.?|na|n/a|<na>|nan|none|null",
    "w": r".*[^\W\d_].*",
}
_KIND = re.compile("|".join(f"(?P<k{ord(kind)}>{form})" for kind, form in _KINDS.items()), re.I)
_PLAIN = re.compile(r" *+\d{1,39}+(?:(?: ++\d{1,39}+)*+ *+\Z|(?:, *+\d{1,39}+)++\Z)", re.A)
_COMMA = r"[-−]?\d[\d.]{0,20},\d[\d.,]{0,20}+"  # within a number
_CELL = re.compile(
    rf"""
    ^[ \t]*+(?://++|%++|>) | /\*++ | (?<!\*)\*++/ | {ARROW} | [♘♞]  # comments, and links
    | dtype=[^\s)]*+ | (?:np\.\w++|array)(?=\(|$) | (?<=\[), | ,(?=\])  # what NumPy and R print
    | (?P<number>(?<="){_COMMA}(?=") | (?<![\d,]){_COMMA}(?=[ ]*+[;\t][ ]*+\S)
        | (?<=[;\t])[ ]*+{_COMMA}(?![^;\s]))
    | (?P<delimiter>[,;|│┃║]\t*+ | \t(?![ \t]{{0,8}}[,;|]))
    | (?P<colon>[:=])
    | (?P<cell>(?:(?!{ARROW})[^\s,;|│┃║:="'`\[\](){{}}] | (?<=\w)'(?=\w))++)
    """,
    re.VERBOSE,
)
_AXIS = r"(?:row|column|col|file|rank|[rcxyij])"
_BREAK = r"""
    (?P<rule>^(?://[ ] | %[ ] | \#[ ](?=[+=`]) | --[ ](?=`))?(?:```\w*+
        | (?=.*?(?:[+=:]|---|___|\|-+\||(?![│┃║])[\u2500-\u257f]))
        [-+=_|: \t\u2500-\u257f]++)[ \t]*+$)
    | (?:[{{(]\s*+["']?)?\b{axis}\W{{1,4}}(?P<one>\d++)\W{{1,20}}{axis}\W{{1,4}}(?P<other>\d++)
    | [\[({{](?P<group>(?:np\.\w++\([^()]*+\) | [^\[\](){{}}{end}])*+)[\])}}]
    | (?<![\w,.-])(?P<pair>\d++(?:,\d++(?=[ ]++\d++,\d) | [, ]++\d++(?=[ ]*+{arrow})))
    | (?P<outer>[\[({{](?=\s*+[\[({{]))
    | \n
"""
# Only within other brackets, as NumPy prints them, does a row go on past the end of its line.
_BREAKS = {
    is_nested: re.compile(_BREAK.format(axis=_AXIS, arrow=ARROW, end=end), re.X | re.M | re.I)
    for is_nested, end in [(True, ""), (False, r"\n")]
}
_SHEET_ERROR = re.compile(
    r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!)|\bErr:5\d\d"
    r'|=(?<![^,;\s"]=)"+-?\w*\d"'
)
_EDGE, _BATCH = 2000, 1 << 18  # characters: that may hold titles; and that NumPy reads in one call


class Table(NamedTuple):
    values: NDArray[Any]  # of numbers; and of letters, from 1
    kinds: NDArray[np.uint8]
    lines: NDArray[np.int64]  # each row's number

    def are(self, kinds: str) -> NDArray[np.bool_]:
        return np.asarray(reduce(ior, (self.kinds == ord(kind) for kind in kinds)))

    def any(self, kinds: str, axis: int) -> NDArray[np.bool_]:
        """Which of its rows (0), or of its columns (1), have a cell of those kinds."""
        return np.asarray(self.are(kinds).any(axis=1 - axis))

    def only(self, rows: NDArray[np.bool_], cols: NDArray[np.bool_]) -> "Table":
        if rows.all() and cols.all():
            return self
        return Table(self.values[rows][:, cols], self.kinds[rows][:, cols], self.lines[rows])

    def refuse(self, is_bad: NDArray[np.bool_], cause: str) -> None:
        if is_bad.any():
            row, col = divmod(int(is_bad.argmax()), is_bad.shape[1])
            kind, value = chr(self.kinds[row, col]), self.values[row, col]
            names = {"n": f"{value:g}", "l": repr(chr(96 + int(value)) if kind == "l" else "")}
            cell = names.get(kind, "an empty cell" if kind == "e" else f"cell {col + 1}")
            raise ValueError(f"line {self.lines[row]}: {cell} {cause}")


class Row(NamedTuple):
    number: int  # of its line, from 1
    text: str
    cells: Sequence[str]
    kinds: str
    label: int = 0  # how many cells come before a colon, or before its brackets
    block: Table | None = None  # its values, if they are ready; it may then stand for many rows

    def fault(self, cause: str) -> ValueError:
        return ValueError(f"line {self.number}: {cause}")

    def part(self, start: int, stop: int | None = None) -> "Row":
        return Row(self.number, self.text, self.cells[start:stop], self.kinds[start:stop])

    def having(self, kinds: str) -> list[str]:
        return [cell for cell, kind in zip(self.cells, self.kinds, strict=False) if kind in kinds]


@lru_cache(4096)
def _kind(cell: str) -> str:
    found = _KIND.fullmatch(cell)
    return chr(int(str(found.lastgroup)[1:])) if found else "y"


def _names(cell: str, cols: int) -> list[str]:
    """The squares in a cell such as `1.Ne2-e4`, on a board so wide; or none, if it holds more."""
    if re.fullmatch(r"[a-z]\d{1,10}", cell, re.A):
        return [cell]
    last = file_name(cols - 1)
    name = rf"(kt|[nkschzg])??(x??)([a-z]{{1,{len(last)}}})(\d{{1,10}})"
    if not re.fullmatch(rf"(\d+\.)?({name}[-–—]?)+\.?", cell, re.I | re.A):
        return []
    if cols == MAX_SIDE:  # the width is unknown, so only its case sets a piece's letter apart
        cell = re.sub("[NK](?=[a-z])", "", cell)
    names = []
    for piece, _, file, rank in re.findall(name, cell.lower()):
        is_piece = not piece and len(file) == len(last) > 1 and file > last and file[0] in "nk"
        names.append(file[is_piece:] + rank)
    return names


def _cut(number: int, text: str, cols: int) -> Row:
    cells: list[str] = []
    if not text or _PLAIN.match(text):
        cells = text.replace(",", " ").split()
        return Row(number, text, cells, "n" * len(cells))
    kinds, label = [], 0
    is_open, last = True, ""  # whether no cell has come since the last delimiter; and that one
    for token in _CELL.finditer(text):
        if token.lastgroup == "delimiter":
            if is_open and (cells or last or token[0][0] in ",;\t"):  # and not the side of a box
                cells.append("")
                kinds.append("e")
            is_open, last = True, token[0][0]
        elif token.lastgroup == "colon":
            label, is_open = len(cells), False
        elif token.lastgroup:
            cell = token[0].strip()
            kind = "n" if cell.isdecimal() and len(cell) < 40 else _kind(cell)
            names = _names(cell, cols) if cols and kind == "w" else []
            cells += names or [cell]
            kinds.append("s" * len(names) or kind)
            is_open = False
    if is_open and last in (",", ";", "\t"):
        cells.append("")
        kinds.append("e")
    return Row(number, text, cells, "".join(kinds), label)


def _says_something(row: Row) -> bool:
    return not LINKS.issuperset(cell.lower() for cell in row.having("nlsw"))


def lexed(text: str, first: int = 1, cols: int = 0) -> Iterator[Row]:
    """The rows of a text that begins on line `first`. With `cols`, squares' names are known."""
    if _PLAIN.match(line := text.removesuffix("\n")):
        yield _cut(first, line, cols)
        return
    if error := _SHEET_ERROR.search(text):
        number = first + text.count("\n", 0, error.start())
        raise ValueError(
            f"line {number}: {error[0]} is a spreadsheet's error or formula; put its value there"
        )
    is_nested = bool(re.search(r"[\[({]\s*+[\[({]", text))
    number, at = first, 0
    label: Row | None = None  # of the last row in brackets on this line
    for found in _BREAKS[is_nested].finditer(text + "\n"):
        inner = f"{found['one']} {found['other']}" if found["one"] else found["pair"]
        row = _cut(number, inner or found["group"] or "", cols)
        if found["group"] is not None and len(row.kinds.replace("e", "")) < 2 - is_nested:
            continue  # brackets round one cell mean nothing
        before = _cut(number, text[at : found.start()], cols)
        is_own = _says_something(before)
        if label and not is_own:
            before = label if row.cells else before._replace(cells=[])
        if row.cells:
            label, cells = before, before.having("nlsw")
            kinds = re.sub("[^nlsw]", "", before.kinds) + row.kinds
            yield Row(number, found[0], [*cells, *row.cells], kinds, len(cells) + row.label)
        else:
            if is_own or "/*" in before.text or (before.cells and not found["outer"]):
                yield before
            label = None if found[0] == "\n" else before._replace(cells=[], kinds="")
        number, at = number + found[0].count("\n"), found.end()


def numbers_block(text: str, first: int) -> Row | None:
    """Lines of plain numbers, which NumPy reads at once."""
    lines = text.split("\n")
    numbers = [number for number, line in enumerate(lines, first) if line.strip()]
    lines = [line for line in lines if line.strip()]
    is_whole = not any(mark in text for mark in ".*eEnN")
    delimiter = next((mark for mark in ";,\t" if lines and mark in lines[0]), None)
    if not lines or ("*" in text and "n" in text.lower()):
        return None
    try:
        plain = lines if is_whole else [line.replace("*", "inf") for line in lines]
        values = np.loadtxt(plain, np.int32 if is_whole else float, None, delimiter, ndmin=2)
    except ValueError:
        return None
    kinds = np.full(values.shape, ord("n"), np.uint8)
    if not is_whole:
        kinds[np.isnan(values)] = ord(".")
        kinds[values == np.inf] = ord("*" if "*" in text else "i")
    block = Table(values, kinds, np.array(numbers))
    return Row(numbers[0], text, [], kinds[0].tobytes().decode(), 0, block)


def _array(text: str) -> Row | None:
    """A file that is just an array of rows of numbers, as JSON or Python writes one."""
    try:
        values = np.array(json.loads(text.replace("(", "[").replace(")", "]")))
    except (ValueError, RecursionError):
        return None
    if values.ndim != 2 or not values.size or values.dtype.kind != "i":
        return None
    kinds = np.full(values.shape, ord("n"), np.uint8)
    return Row(
        1, text, [], "n" * values.shape[1], 0, Table(values, kinds, np.ones(len(kinds), int))
    )


def rows_of(
    text: str, cols: int = 0, block_of: Callable[[str, int], Row | None] = numbers_block
) -> list[Row]:
    """As `lexed`, but the plain lines of a long file come in blocks."""
    at, stop = text.find("\n", _EDGE), text.rfind("\n", 0, max(len(text) - _EDGE, 0))
    if len(text) > _EDGE and text.startswith("[") and (array := _array(text)):
        return [array]
    has_brackets = any(text.find(bracket, at, stop) >= 0 for bracket in "[({")
    has_grouped_digits = "." in text and "," in text and any(mark in text for mark in ';\t"')
    if not 0 <= at < stop or has_brackets or has_grouped_digits:
        return list(lexed(text, 1, cols))
    rows, number = list(lexed(text[:at], 1, cols)), text.count("\n", 0, at) + 2
    while at < stop:
        end = text.find("\n", min(at + _BATCH, stop))
        batch = text[at + 1 : end]
        block = block_of(batch, number)
        rows += [block] if block else lexed(batch, number, cols)
        if block and block.block:  # which has counted the lines, but for empty ones at its end
            number, batch = int(block.block.lines[-1]), batch[len(batch.rstrip()) :]
        at, number = end, number + batch.count("\n") + 1
    return [*rows, *lexed(text[at + 1 :], number, cols)]
