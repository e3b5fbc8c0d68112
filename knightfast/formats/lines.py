"""Text as people save and print it, cut into numbered lines of cells. Every reader starts here."""

import re
from collections.abc import Iterator
from typing import NamedTuple

WORD = re.compile(r"[^\W\d_]{2,}")
# In a remark, such as "Start: (1, 1)" or "From board[1][1]".
SQUARE = re.compile(r"\(\s*+\d++,\s*+\d++\s*+\)|(?<!\))\(\d++\)\(\d++\)(?!\()")

_BARS, _BOX = "│┃║", "\u2500-\u257f"
_PLAIN = str.maketrans(dict.fromkeys("[](){}", " ") | dict.fromkeys(_BARS, "|"))
_RULE = re.compile(rf"[-+=_|:`\s{_BOX}]++")
_RULED = re.compile(rf"[+=:`]|---|___|\|-+\||(?![{_BARS}])[{_BOX}]")  # unlike a row of dashes
_GROUP = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_ROUND_GROUPS = re.compile(r"([^\[({]*[:=]\s*+|\s*+-\s)?[a-z.]*+[\[\](){},;\s]*+", re.I)
_ASSIGNED = re.compile(r"""(?m)^[\w\[\] {"]++[=:] *+(?=[\[{]\s*+[\[({"']|(np\.)?array|"{3})""")
_SHEET_ERROR = re.compile(r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!)|\bErr:5\d\d")


class Line(NamedTuple):
    number: int  # from 1
    text: str
    bracketed: bool = False  # whether the text is what a pair of brackets held

    def fault(self, cause: str) -> ValueError:
        return ValueError(f"line {self.number}: {cause}")


def line_of(found: re.Match[str], first: int = 1) -> Line:
    return Line(found.string.count("\n", 0, found.start()) + first, found[0])


def without_block_marks(text: str) -> str:
    """Without the `/*` and `*/` of a comment."""
    return re.sub(r"/\*++|(?<!\*)\*++/", "", text) if "/*" in text and "*/" in text else text


def unassigned(text: str) -> str:
    """Without a name before a literal, as in `grid = [[`."""
    return _ASSIGNED.sub("", text) if "=" in text or ":" in text else text


def unquoted(text: str, first: int = 1) -> str:
    """Without what a spreadsheet or a language puts round its values. Its first line is `first`.

    Here and elsewhere, `in` comes before a pattern because it is far quicker on a large file.
    """
    if ("#" in text or ":" in text) and (found := _SHEET_ERROR.search(text)):
        raise line_of(found, first).fault(f"{found[0]} is a spreadsheet's error; correct that cell")
    if "=" in text:
        if found := re.search(r'(?<![^,;\s"])="+-?\w*\d', text):
            raise line_of(found, first).fault('cells such as ="1" are formulas; save plain values')
        text = re.sub(r"dtype=[^\s)]*", "", text)
    if "(" in text:
        text = re.sub(r"np\.\w++\(([-\w.']++)\)", r"\1", text)
    for mark, plain in ('"', ""), ("'", ""), ("−", "-"):
        text = text.replace(mark, plain) if mark in text else text
    return text


def cells_of(text: str) -> list[str]:
    """The cells between spaces, commas, semicolons or bars. An empty one is kept."""
    text = " ".join(text.translate(_PLAIN).split()).removeprefix("|").removesuffix("|").strip()
    return re.split(r" ?[,;|] ?| ", text) if any(mark in text for mark in ",;|") else text.split()


def unwrapped(text: str) -> list[str]:
    """Its lines, with each innermost pair of brackets on the line where it opens."""
    lines = _GROUP.sub(lambda group: group[0].replace("\n", "\v"), text).split("\n")
    return [each for line in lines for each in [line] + [""] * line.count("\v")]


def _bracketed(line: Line, nested: bool) -> list[Line]:
    """The rows that a line holds in brackets, or else the line."""
    groups, outside = _GROUP.findall(line.text), _GROUP.sub("()", line.text)
    sizes = [sum(map(bool, cells_of(group))) for group in groups]
    is_named = WORD.search(outside.replace("array", "")) or SQUARE.fullmatch(line.text.strip())
    is_remark = sizes == [2] and is_named
    if groups and (nested or min(sizes) > 1) and _ROUND_GROUPS.fullmatch(outside) and not is_remark:
        return [Line(line.number, group, True) for group in groups]
    return [line._replace(text=_GROUP.sub(lambda x: f"({x[1].strip(', ')})", line.text))]


def lines_of(text: str) -> Iterator[Line]:
    """The lines that hold something, without a box's rules. A row in brackets is a line."""
    opened = sum(text.count(bracket) for bracket in "[({" if bracket in text)
    nested = opened > 1 and bool(re.search(r"[\[({]\s*+[\[({]", text))
    for number, raw in enumerate(unwrapped(text) if opened > 1 else text.split("\n"), 1):
        if raw.isspace() or not raw or (_RULE.fullmatch(raw) and _RULED.search(raw)):
            continue
        if not opened or not any(bracket in raw for bracket in "[](){}"):
            yield Line(number, raw)
        elif raw.strip("[](){},; \t"):
            yield from _bracketed(Line(number, raw), nested)
