"""Text that has two readings. It is read only where the file or the board leaves one of them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .._core.arguments import show
from .lines import WORD, Line, cells_of

_COMMENT = re.compile(r"(?m)^[ \t]*+(#++|\*|--|-|//++|%++|;++|>)(?:[ \t]|$)")
_BLOCK = re.compile(r"/\*++|\*++/")
_DASHES = re.compile(r"(?m)^[ \t]*+[-_–—]++(?:[ \t]++[-_–—]++)++[ \t]*+$")
_DASH = re.compile(r"(?<!\S)[-_–—]++(?!\S)")
_QUOTED = r'(?<=")-?\d[\d.]*+,[\d.,]*\d(?=")'
_DELIMITED = (
    r"(?<![^;\s])-?\d[\d.]*+,[\d.,]*\d(?=[ ]*+;)|(?<=;)[ ]*+-?\d[\d.]*+,[\d.,]*\d(?![^;\s])"
)
_POINTED = re.compile(r'(?<![^;,\s"])-?\d++(?:\.\d++)++(?![^;,\s"])')
_NAMED = re.compile(r"(?i)\W*(x|n|tour|path|moves?|squares?|names?|solution|done|end)\W*|.*[:.]")
_SHEET_ERROR = re.compile(r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!)|\bErr:5\d\d")


def _line_at(text: str, at: int) -> Line:
    return Line(text.count("\n", 0, at) + 1, "")


def _is_data(line: str) -> bool:
    return bool(re.search(r"\d", line)) and not WORD.search(
        re.sub("(?i)inf|nan?|none|null", "", line)
    )


class Frame(NamedTuple):
    """A comment's marks or a table's rules, which may instead be holes."""

    inside: str  # the text without them
    is_sure: bool  # whether nothing but the board's shape can make them holes
    doubt: ValueError | None  # for when nothing settles it; None if they are holes then


def frame_of(text: str) -> Frame | None:
    if not any(mark in text for mark in "#*/%;>-_–—"):
        return None
    is_block = "/*" in text and "*/" in text
    inside, doubt = _BLOCK.sub("", text) if is_block else text, None
    starts = (_COMMENT.match(line) for line in inside.splitlines() if _is_data(line))
    first = next(starts, None)
    if first and all(start and start[1] == first[1] for start in starts):
        mark, line = first[1], _line_at(inside, inside.index(first.string))
        inside = _COMMENT.sub(lambda x: "" if x[1] == mark else x[0], inside)
        if mark[0] in "#-" and not first.string.rstrip().endswith(mark):
            doubt = line.fault(f"{show(mark)} may mark a comment, or a column of holes")
    if rule := _DASHES.search(inside):
        holes = {x for line in inside.splitlines() if _is_data(line) for x in _DASH.findall(line)}
        if not holes.issuperset(rule[0].split()):
            doubt = _line_at(inside, rule.start()).fault(
                "the dashes may be a rule, or a row of holes"
            )
        inside = _DASHES.sub("", inside)
    if doubt:
        doubt = ValueError(f"{doubt}; give the board (--board) to say which")
    return Frame(inside, is_block, doubt) if inside != text else None


def _is_spelt(numbers: Iterable[str], thousands: str, point: str) -> bool:
    form = re.compile(rf"-?(\d+|[1-9]\d?\d?(\{thousands}\d{{3}})+)(\{point}\d+)?")
    return all(map(form.fullmatch, numbers))


def with_plain_numbers(text: str) -> str:
    """A comma in quotes or between semicolons is a decimal point, unless it marks thousands."""
    if "," not in text or not ('"' in text or ";" in text):
        return text
    is_delimited = re.search(r";[; ]*+[^;\s]", text)  # and not only at the ends of lines
    with_comma = re.compile(f"{_QUOTED}|{_DELIMITED}" if is_delimited else _QUOTED)
    if not (commas := {x.strip() for x in with_comma.findall(text)}):
        return text
    rows = "\n".join(x for x in text.splitlines() if _is_data(x) or re.search(r"[,;]\W?\d", x))
    points = set(_POINTED.findall(with_comma.sub("", rows)))
    readings = [marks for marks in (".,", ",.") if _is_spelt(commas | points, *marks)]
    if len(readings) == 2 and (points or not is_delimited):
        found = next(x for x in with_comma.finditer(text) if x[0].strip() in commas)
        raise _line_at(text, found.start()).fault(
            f"the comma in {found[0].strip()} may mark thousands, or be a decimal point; "
            "save the numbers with a point for decimals, and no mark for thousands"
        )
    if not readings:
        return text
    plain = str.maketrans({readings[0][0]: "", readings[0][1]: "."})
    either = re.compile(f"{with_comma.pattern}|{_POINTED.pattern}")
    return either.sub(lambda number: number[0].translate(plain), text)


def check_nothing_is_lost(dropped: Iterable[Line], cells: int, missing: int) -> None:
    """A line beside the data is a title or a footer, unless it could be just what is missing.

    A line of the data has so many `cells`, and so many such lines are `missing`.
    """
    doubtful = []
    for line in dropped:
        words = [cell for cell in cells_of(line.text) if re.search(r"\w", cell)]
        is_mixed = (
            len(words) <= cells and any(map(str.isdecimal, words)) and not _is_data(line.text)
        )
        is_lone = len(words) == 1 and not re.fullmatch(r"[\d.x×]+", words[0])
        if (is_lone or is_mixed) and not _NAMED.fullmatch(line.text.strip()):
            doubtful.append(line)
    if 0 < missing <= len(doubtful):
        raise doubtful[-1].fault(
            f"{show(doubtful[-1].text.strip())} may be a remark, or a slip for the part of the "
            "tour that is missing; correct it, or take it out"
        )


def check_cells(text: str) -> None:
    """What a spreadsheet leaves in place of a value is never a title or a mark."""
    if ("#" in text or "Err:" in text) and (error := _SHEET_ERROR.search(text)):
        cause = f"{error[0]} is a spreadsheet's error; correct that cell, and save the file again"
        raise _line_at(text, error.start()).fault(cause)
    if '="' in text and (formula := re.search(r'(?<![^,;\s"])="+-?\w*\d', text)):
        cause = 'cells such as ="1" are formulas; save the sheet with plain values'
        raise _line_at(text, formula.start()).fault(cause)


def both_forms(text: str) -> ValueError | None:
    """A better reason for refusing a text that has a grid and a list too."""
    head = text[: 1 << 20]
    grid = re.search(
        r"(?m)^(?:[ \t,;|\[\]]*+\d++(?![^\s,;|\]])){3,}+[ \t,;|\]]*+\n\W*+\d++\W++\d++\W++\d", head
    )
    squares = list(
        re.finditer(r"(?i)\b[a-z]\d++\b|[(\[]\d++, ?\d++[)\]]|(?m:^\d++[ ,]\d++$)", head)
    )
    if not (grid and len(squares) >= 8):
        return None
    other = _line_at(head, squares[len(squares) // 2].start()).number
    cause = f"this is a grid, and line {other} is of a list of squares; keep only one of the two"
    return _line_at(head, grid.start()).fault(cause)
