"""A table's text where it has two readings: commas in numbers, and marks that may be holes.

It is read only if the file or the board leaves one of them.
"""

import re
from contextlib import suppress

from .._core.squares import Shape
from .lines import (
    WORD,
    Line,
    cells_of,
    line_of,
    lines_of,
    unassigned,
    unquoted,
    without_block_marks,
)
from .tables import Table, table_of

_COMMA = r"-?\d[\d.]*+,[\d.,]*\d"
_QUOTED = rf'(?<="){_COMMA}(?=")'
_DELIMITED = rf"(?<![^;\s]){_COMMA}(?= *+;)|(?<=;) *+{_COMMA}(?![^;\s])"
_POINTED = re.compile(r'(?<![^;,\s"])-?\d++(?:\.\d++)++(?![^;,\s"])')
_COMMENT = re.compile(r"[ \t]*+(#++|\*|--|-|//++|%++|;++|>)(?:[ \t]|$|(?<=[#/%])(?=\d))")
_DASHES = re.compile(r"[ \t|]*+[-_–—]++(?:[ \t|]++[-_–—]++)++[ \t|]*+")
_DASHED = re.compile(r" *+\d++(?: ++- ++\d++)++ *+")
_SIDES = re.compile(r"(?im)^ *+(\d++) (?:[x×*]|by) (\d++) *+$")
_HEAD = 1000  # characters, in which a size may stand


def _is_data(line: str) -> bool:
    words = WORD.findall(line.lower())
    return bool(re.search(r"\d", line)) and {"inf", "na", "nan", "none", "null"}.issuperset(words)


def _with_delimiting_tabs(text: str) -> str:
    """Tabs are spaces, unless most lines have equally many: then two make an empty cell."""
    if "\t" not in text or re.search(r"[;|]|,\s|\t,", text):
        return text
    counts = [line.count("\t") for line in text.split("\n") if line.strip()]
    is_table = len(set(counts) - {0}) == 1 and 2 * counts.count(0) < len(counts)
    return text.replace("\t", ";") if is_table else text


def _with_plain_numbers(text: str) -> str:
    """A comma in quotes or between semicolons is a decimal point, unless it marks thousands."""
    if "," not in text or not ('"' in text or ";" in text):
        return text
    is_delimited = re.search(r"; *+[^;\s]", text)  # and not only at the ends of lines
    with_comma = re.compile(f"{_QUOTED}|{_DELIMITED}" if is_delimited else _QUOTED)
    if not (first := with_comma.search(text)):
        return text
    rows = "\n".join(x for x in text.splitlines() if _is_data(x) or re.search(r"[,;]\W?\d", x))
    points = set(_POINTED.findall(with_comma.sub("", rows)))
    numbers = points.union(map(str.strip, with_comma.findall(text)))
    form = r"-?(\d+|[1-9]\d?\d?(\{}\d\d\d)+)(\{}\d+)?"  # with marks for thousands and for decimals
    fits = [x for x in (".,", ",.") if all(map(re.compile(form.format(*x)).fullmatch, numbers))]
    if len(fits) == 2 and (points or not is_delimited):
        raise line_of(first).fault(
            f"the comma in {first[0].strip()} may mark thousands, or be a decimal point; "
            "save the numbers with a point for decimals, and no mark for thousands"
        )
    plain = str.maketrans(fits[0][1], ".", fits[0][0]) if fits else str.maketrans(",", ".")
    return re.sub(f"{with_comma.pattern}|{_POINTED.pattern}", lambda x: x[0].translate(plain), text)


def _split_comment(line: str) -> tuple[str, str]:
    """A mark that may open a comment, or else ""; and the rest."""
    found = _COMMENT.match(line)
    return (found[1], line[found.end() :]) if found else ("", line)


def _size_readings(text: str, first_row: int, shape: Shape | None) -> list[str]:
    """A line such as `7 x 3` may be a row with a hole, or a size, which `7x3` always is."""
    found = _SIDES.search(text, 0, _HEAD)
    if not found or line_of(found).number > first_row:
        return [text]
    titled = _SIDES.sub(r"\1x\2", text, count=1)
    if shape:
        return [text, titled] if {*map(int, found.groups())} == {*shape} else [text]
    others = (re.findall(rf"(?m)^.*\b{side}\b.*", titled) for side in found.groups())
    are_repeated = all(any(map(_is_data, lines)) for lines in others)  # unlike move numbers
    return [titled] if are_repeated else [text, titled]


def _readings(text: str, shape: Shape | None) -> tuple[list[str], ValueError | None]:
    """The text, and then without each kind of mark that may be a decoration and may be holes.

    The error is for when both a mark and a hole would make sense, and no board says which.
    """
    texts, doubt = [without_block_marks(text)], None
    lines, is_block = texts[0].split("\n"), texts[0] != text
    rows = ((number, *_split_comment(line)) for number, line in enumerate(lines, 1))
    rows = (row for row in rows if _is_data(row[2]))
    number, mark, rest = next(rows, (0, "", ""))
    if mark and all(row[1] == mark for row in rows):
        lines = [y if x == mark else line for line in lines for x, y in [_split_comment(line)]]
        texts.append("\n".join(lines))
        if all(line.rstrip().endswith(mark) for line in lines if _is_data(line)):  # a box's side
            lines = [line.rstrip().removesuffix(mark) for line in lines]
            texts.append("\n".join(lines))
        if not shape and (is_block or mark[0] in "/%>"):
            del texts[:-1]
        elif mark[0] in "#-" and not rest.rstrip().endswith(mark):
            doubt = Line(number, mark).fault(f"{mark!r} may mark a comment, or a column of holes")
    if rules := [Line(at, x) for at, x in enumerate(lines, 1) if _DASHES.fullmatch(x)]:
        cells = {cell for line in filter(_is_data, lines) for cell in cells_of(line)}
        if not cells.issuperset(cells_of(rules[0].text)):
            doubt = rules[0].fault("the dashes may be a rule, or a row of holes")
        texts.append("\n".join("" if _DASHES.fullmatch(line) else line for line in lines))
    if number and all(_DASHED.fullmatch(line) for line in lines if _is_data(line)):
        doubt = Line(number, "").fault("the dashes may separate the cells, or be holes")
        texts.append(texts[-1].replace(" - ", " "))
    texts[-1:] = _size_readings(texts[-1], number, shape)
    return texts, doubt


def parse_table(
    text: str, shape: Shape | None, may_count: bool = False, is_full: bool = False
) -> Table:
    """`shape` is the one expected, if any. `may_count` says that data can look like an axis, and
    `is_full` that none of its cells can be empty.
    """

    def read(text: str) -> Table:
        text = unassigned(text.removeprefix("Unnamed: 0"))  # an index that pandas has read back
        lines = lines_of(unquoted(_with_plain_numbers(_with_delimiting_tabs(text))))
        return table_of(list(lines), shape, may_count, is_full)

    if not (any(mark in text for mark in "#*/%;>-_–—") or _SIDES.search(text, 0, _HEAD)):
        return read(text)
    texts, doubt = _readings(text, shape)
    readings: dict[tuple[int, ...], Table] = {}
    for each in texts:
        with suppress(ValueError):
            table = read(each)
            if table.values.shape == shape or not (shape or doubt):
                return table
            readings.setdefault(table.values.shape, table)
    if not shape and len(readings) > 1:
        raise ValueError(f"{doubt}; give the board (--board) to say which")
    return readings.popitem()[1] if readings else read(texts[-1])  # which says why there is none
