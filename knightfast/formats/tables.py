"""A grid of cells, found among its decorations: a tour, a board, clues or costs."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import show
from .._core.squares import Shape
from .frame import (
    Frame,
    check_margins,
    commonest,
    counts,
    doubt,
    framed,
    is_axis,
    is_size,
    words_of,
)
from .lexer import Row, Table

DATA = "nl#*@i.-"  # the kinds of cell that show a line to be a row
WALLS = "#*@l"  # those that mark a hole

Holds: TypeAlias = Literal["a tour", "a puzzle", "marks", "any numbers"]

_FRINGE = re.compile(r"(?:e*+[ws])*+")  # words before a row's data, or backwards after it
_GROUPED = r"[-−]?(\d+|[1-9]\d?\d?(\{}\d\d\d)+)(\{}\d+)?"  # with marks for thousands and decimals


class _Form(NamedTuple):
    """What the rows of a body share."""

    label: object
    has_words_before: bool
    has_words_after: bool
    width: int


def _core(row: Row) -> tuple[Row, _Form]:
    """A row without its label, and without the words at its ends."""
    before = _FRINGE.match(row.kinds, row.label)
    assert before is not None
    after = _FRINGE.match(row.kinds[before.end() :][::-1])
    assert after is not None
    core = row.part(before.end(), len(row.kinds) - after.end())
    if row.block:
        cols = np.s_[:, before.end() : len(row.kinds) - after.end()]
        core = core._replace(
            block=Table(row.block.values[cols], row.block.kinds[cols], row.block.lines)
        )
    # Above a list of "Step 1: (0, 0)", a line "Size: (3, 4)" differs only in its label.
    label = words_of(row.part(0, row.label)) if len(core.kinds) <= 2 else row.label > 0
    return core, _Form(label, bool(before[0]), bool(after[0]), len(core.kinds))


def _stray(row: Row) -> ValueError:
    cell = [*_core(row)[0].having("wys"), *row.having("wys")][0]
    return row.fault(f"{show(cell)} is no number or mark; correct it, or take remarks out")


def find_body(rows: Sequence[Row]) -> Frame:
    """The run of rows that have the commonest form. Empty cells at a row's end may be left off."""
    cores = {id(row): _core(row) for row in rows}
    plain = [x for x in cores.values() if x[0].kinds and not re.search("[wys]", x[0].kinds)]
    sizes = ((form, len(x.block.lines) if x.block else 1, x.kinds.strip("e")) for x, form in plain)
    usual = commonest((form, lines * form.width * bool(used)) for form, lines, used in sizes)
    if usual is None:
        if row := next((row for row in rows if "n" in row.kinds and row.having("wys")), None):
            raise _stray(row)
        raise ValueError("it has no rows of data")
    least = max(len(core.kinds.rstrip("e")) for core, form in plain if form == usual)

    def fits(row: Row) -> bool:
        core, form = cores[id(row)]
        is_as_wide = len(core.kinds.rstrip("e")) <= usual.width and form.width >= least
        return is_as_wide and form[:3] == usual[:3] and not re.search("[wys]", core.kinds)

    frame = framed(rows, fits)
    filled = [row for row in frame.body if row.kinds.strip("e")]
    if filled and not fits(filled[0]):  # so it was only an empty row that began it
        frame = framed(rows, lambda row: fits(row) and row.number > filled[0].number)
    first = next(row for row in frame.body if cores[id(row)][1] == usual)
    for row in frame.body:
        is_rule = re.fullmatch("e*+[-=#*y]?e*+", row.kinds) and "..." not in row.cells
        is_alone = len(frame.body) == 1  # so that its words cannot be a column of labels
        if row.part(row.label).having("wys") and not is_rule and (is_alone or not fits(row)):
            raise _stray(row)
        if not (fits(row) or is_rule) or row.kinds[: row.label].count("n") > 1:
            raise doubt(row, first)
    return frame._replace(body=list(filter(fits, frame.body)))


def _plain_digits(body: Sequence[Row]) -> dict[int, str | None]:
    """How to translate numbers, where a comma within one may be a point, or may mark thousands."""
    marked = [(cell, row) for row in body for cell in row.having("n") if not cell.isdecimal()]
    with_comma = [(cell, row) for cell, row in marked if "," in cell]
    if not with_comma:
        return {ord("−"): "-"}
    fits = [x for x in (".,", ",.") if all(re.fullmatch(_GROUPED.format(*x), c) for c, _ in marked)]
    cell, row = with_comma[0]
    has_points = any("." in other for other, _ in marked)
    if not fits or (len(fits) == 2 and (has_points or not re.search("[;\t]", row.text))):
        raise row.fault(
            f"the comma in {cell} may mark thousands, or be a decimal point; "
            "save the numbers with a point for decimals, and no mark for thousands"
        )
    return {ord("−"): "-", ord(fits[0][0]): None, ord(fits[0][1]): "."}


def _as_table(row: Row, plain: dict[int, str | None]) -> Table:
    values = [
        float(cell if cell.isdecimal() else cell.translate(plain))
        if kind == "n"
        else ord(cell) % 32
        if kind == "l"
        else 0
        for cell, kind in zip(row.cells, row.kinds, strict=True)
    ]
    numbers: NDArray[Any] = np.array([values], float)
    if (abs(numbers) < 2**31).all() and (numbers == numbers.round()).all():
        numbers = numbers.astype(np.int32)  # or a long file's blocks would become floats too
    return Table(numbers, np.frombuffer(row.kinds.encode(), np.uint8)[None], np.array([row.number]))


def stacked(body: Sequence[Row]) -> Table:
    """Rows as one table, without their labels."""
    plain = _plain_digits([row for row in body if not row.block])
    tables = [row.block or _as_table(row, plain) for row, _ in map(_core, body)]
    width = min(table.kinds.shape[1] for table in tables)
    return Table(
        np.concatenate([table.values[:, :width] for table in tables]),
        np.concatenate([table.kinds[:, :width] for table in tables]),
        np.concatenate([table.lines for table in tables]),
    )


class _Lines:
    """A table's rows, or its columns: which of them may not be part of the grid."""

    def __init__(self, table: Table, axis: int) -> None:
        self.table, self.axis = table, axis
        self.empty = table.are("e").all(axis=1 - axis)
        self.labels = np.zeros_like(self.empty)  # which are surely no squares
        # Those that may be decoration, or may be squares, by what they would be.
        self.doubts = {name: np.zeros_like(self.empty) for name in ("comment", "rule")}
        self.question = ""  # about those, if it takes the board to answer it

    @property
    def doubtful(self) -> NDArray[np.bool_]:
        return np.asarray(np.logical_or.reduce([*self.doubts.values()]))

    @property
    def plain(self) -> NDArray[np.bool_]:
        return np.asarray(~(self.empty | self.labels | self.doubtful))

    @property
    def ends(self) -> list[int]:
        places = np.flatnonzero(self.plain)
        return places[[0, -1]].tolist() if len(places) > 1 else []

    def line(self, at: int, across: "_Lines") -> tuple[NDArray[np.float64], str]:
        values, kinds = (np.moveaxis(x, self.axis, 0)[at, across.plain] for x in self.table[:2])
        return values[kinds != ord("e")], kinds.tobytes().decode()

    def counts(self, at: int, across: "_Lines") -> bool:
        values, kinds = self.line(at, across)
        is_axis = bool(re.fullmatch("e?(n+|l+)e?", kinds)) and counts(values, 0)
        return is_axis and (self.axis == 1 or values[0] <= values[-1])  # only ranks run backwards

    def doubt_axis(self, at: int) -> None:
        self.doubts[f"axis {at}"] = np.arange(self.empty.size) == at

    def kept(self, wanted: int | None, remedy: str) -> NDArray[np.bool_]:
        """The board's size decides, or else there must be no question."""
        kept, empty = ~self.labels, self.empty
        if wanted is None and self.question:
            raise ValueError(f"{self.question}; {remedy}")
        if wanted is None:
            return np.asarray(kept & ~empty)
        if len(kept) == wanted:
            return kept | True
        surplus, filled = kept.sum() - wanted, np.flatnonzero(~empty)
        before, after = (filled[0], len(kept) - 1 - filled[-1]) if len(filled) else (0, len(kept))
        choices = [np.zeros_like(kept)]
        for lines in empty, *self.doubts.values():  # each kind stays or goes as a whole
            choices += [dropped | (lines & kept) for dropped in choices]
        if surplus > 0 and not (before and after):
            padding = np.arange(len(kept))[:: 1 if before else -1] < min(surplus, before + after)
            choices.append(padding)
        fitting = [dropped for dropped in choices if dropped.sum() == surplus]
        is_clear = fitting and all((dropped == fitting[0]).all() for dropped in fitting)
        if not is_clear and surplus > 0 and (self.doubtful.any() or empty.sum() > surplus):
            name, (rows, cols) = "columns" if self.axis else "rows", self.table.kinds.shape
            raise ValueError(
                f"line {self.table.lines[0]}: it has {rows}x{cols} cells, and it is not clear "
                f"which {name} are labels or padding; keep only the board's {wanted}"
            )
        return np.asarray(kept & ~(fitting[0] if is_clear else empty))


def _find_marks(rows: _Lines, cols: _Lines, is_block_comment: bool) -> None:
    """Note a comment's marks."""
    table, first = rows.table, f"line {rows.table.lines[0]}"
    sides = ["".join(set(cols.line(at, rows)[1])) for at in cols.ends]
    if sides and sides[0] in ("#", "*", "-"):
        rows.doubts["comment"] |= table.are("e")[:, cols.ends[0] + 1 :].all(axis=1)
    if sides and sides[0] in ("#", "*"):
        marked = cols.ends[: 1 + (sides[0] == sides[1])]
        is_sure = is_block_comment and sides[0] == "*"
        (cols.labels if is_sure else cols.doubts["comment"])[marked] = True
        if sides[0] == "#" != sides[1]:
            cols.question = f"{first}: '#' may mark a comment, or a column of holes"


def _find_dashes(rows: _Lines, cols: _Lines) -> None:
    table, first = rows.table, f"line {rows.table.lines[0]}"
    for lines, across in (cols, rows), (rows, cols):
        are_dashes = table.are("-=e").compress(across.plain, 1 - lines.axis).all(1 - lines.axis)
        if (found := are_dashes & lines.plain).any():
            lines.doubts["comment"][0] |= found[0]
            lines.doubts["rule"][1:] |= found[1:]
            lines.question = f"{first}: the dashes may separate the cells, or be holes"


def _find_axes(rows: _Lines, cols: _Lines, frame: Frame, shape: Shape | None, holds: Holds) -> None:
    """Note the outer lines that count. A corner, or what the grid holds, may show them as axes."""
    has_corner = any(is_axis(row, int(cols.plain.sum()) - 1) for row in frame.margins)
    for at in rows.ends if cols.ends else ():
        if rows.line(at, cols)[1][0] == "e" and rows.counts(at, cols):
            rows.labels[at] = True
            has_corner = rows.labels[at] = cols.counts(cols.ends[0], rows)
            if has_corner:
                break
    cols.labels[cols.ends[:1]] |= has_corner and cols.counts(cols.ends[0], rows)
    counting = [
        (lines, at, *lines.line(at, across))
        for lines, across in [(rows, cols), (cols, rows)]
        for at in lines.ends
        if lines.counts(at, across)
    ]
    if not counting:
        return
    table = rows.table
    is_inner = table.are("n") & rows.plain[:, None] & cols.plain
    is_anywhere = is_inner.copy()
    for lines, at, _, _ in counting:
        np.moveaxis(is_inner, lines.axis, 0)[at] = False
    for lines, at, values, kinds in counting:
        if len(values) < 2:
            continue
        if "l" in kinds or (holds == "marks" and values.max() > 1):
            lines.labels[at] = True
        elif holds == "any numbers":
            lines.doubt_axis(at)
        elif holds == "a puzzle":
            free = np.count_nonzero(~table.are(WALLS) & rows.plain[:, None] & cols.plain)
            lines.doubt_axis(at)
            if np.isin(values[values > 0], table.values[is_inner]).any():
                lines.labels[at] = lines.empty.size != (shape and shape[lines.axis])
            elif table.values[is_anywhere].max() != free and values.max() > 2:
                lines.question = f"line {table.lines[0]}: an edge may be clues, or an axis"
        elif holds == "a tour" and _are_among(values, table, is_inner, 1):
            lines.labels[at] = True
        elif holds == "a tour" and _are_among(values, table, is_anywhere, 2):
            lines.doubt_axis(at)
            lines.question = f"line {table.lines[0]}: more than one edge may be an axis"


def _are_among(numbers: NDArray[Any], table: Table, cells: NDArray[np.bool_], times: int) -> bool:
    """Whether each is in those cells so many times. In a tour, a move number comes only once."""
    found, counted = np.unique(
        table.values[(table.values <= numbers.max()) & cells], return_counts=True
    )
    return bool(np.isin(numbers[numbers > 0], found[counted >= times]).all())


def _has_size(frame: Frame, table: Table, shape: Shape | None, holds: Holds) -> bool:
    """Whether its first row, such as `7 x 3`, is a size, and not a row with a hole."""
    if not re.fullmatch("e*#?n[l*]?ne*", frame.body[0].kinds) or len(table.lines) < 2:
        return False
    if shape:
        is_as_wide = table.any("n", 1).sum() <= shape[1]  # or else it may be a row with its label
        return is_size(frame.body[0], *shape) and len(table.lines) > shape[0] and is_as_wide
    sides = table.values[0][table.are("n")[0]]
    return holds == "a tour" and sides.min() > 1 and _are_among(sides, table, table.are("n"), 2)


def grid_in(frame: Frame, table: Table, shape: Shape | None, holds: Holds) -> Table:
    """The table without its axes, comment marks, rules and padding. `shape` is the board's."""
    if not table.kinds.size:
        raise ValueError("it has no rows of data")
    if _has_size(frame, table, shape, holds):
        frame = Frame([*frame.above, frame.body[0]], frame.body[1:], frame.below)
        table = Table(table.values[1:], table.kinds[1:], table.lines[1:])
    rows, cols = _Lines(table, 0), _Lines(table, 1)
    _find_marks(rows, cols, any("/*" in row.text for row in frame.above + frame.body[:1]))
    if holds != "a puzzle" and table.are("-=").any():  # there, a row may well have no clue
        _find_dashes(rows, cols)
    _find_axes(rows, cols, frame, shape, holds)
    if holds == "any numbers" and rows.doubtful.any():  # without those rows, a column may count
        for at in cols.ends:
            if cols.counts(at, rows) and rows.plain.sum() > 1:
                cols.doubt_axis(at)
    has_blanks = table.only(rows.plain, cols.plain).are("e").any()
    is_tabbed = "\t\t" in frame.body[0].text  # to line its columns up
    for lines, may_be_squares in (rows, has_blanks), (cols, has_blanks or not is_tabbed):
        filled = np.flatnonzero(~lines.empty)
        gaps = filled[:-1][np.diff(filled) > 1] + 1
        if len(gaps) and may_be_squares:
            line, place = (
                (table.lines[0], f"column {gaps[0] + 1}")
                if lines is cols
                else (table.lines[gaps[0]], "it")
            )
            lines.question = f"line {line}: {place} has only empty cells, which may be squares"
    remedy = "give the board (--board) to say which"
    if holds == "a puzzle":
        remedy = "keep only the grid, with '.' for an unknown, or begin with the line that we write"
    grid = table.only(rows.kept(shape and shape[0], remedy), cols.kept(shape and shape[1], remedy))
    if not grid.values.size:
        raise ValueError("it has no rows of data")
    check_margins(frame, DATA, (len(grid.lines), grid.kinds.shape[1]), grid.kinds.shape[1])
    return grid


def walls_of(grid: Table) -> NDArray[np.bool_]:
    """Where it has `#`, `*`, `X` or a block. Any other letter is refused."""
    letters = grid.are("l")
    if letters.any():
        grid.refuse(letters & (grid.values != ord("x") % 32), "is no number or mark")
    return np.asarray(grid.are(WALLS))


def whole_numbers(grid: Table) -> NDArray[np.int64]:
    """With -1 for every mark."""
    is_number, values = grid.are("n"), grid.values
    if values.dtype.kind == "f":
        values = np.where(is_number, values, 0).clip(-(2**53), 2**53)
        grid.refuse(values != values.round(), "is not a whole number")
        values = values.astype(np.int64)
    return values if is_number.all() else np.where(is_number, values, -1)
