"""A puzzle on paper: black marks, in units of a square, and the same as SVG."""

import textwrap
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import some
from .._core.geometry import Leaps
from .._core.pieces import NAMED, Piece
from ..errors import BoardTooLargeError

MOST_SQUARES = 40_000
THIN, THICK, RING = 0.025, 0.06, 0.41  # the widths of lines, and the radius round an end

_LEAST_WIDTH = 7  # squares, for the words
_HEADING, _NOTE, _LETTER = 0.42, 0.29, 0.56  # sizes of type, and a letter's width in those
_MARGIN, _PIXELS = 0.3, 52  # round an SVG, and to a square
_JOINED = {
    None: "",
    "rows": " The top edge is joined to the bottom.",
    "cols": " The left edge is joined to the right.",
    "both": " Each edge is joined to the opposite one.",
}


class Words(NamedTuple):
    x: float
    y: float  # of their middle
    size: float
    text: str
    is_bold: bool
    is_centred: bool  # or else they begin at x


class Sheet(NamedTuple):
    """The grid's top left corner is (0, 0), and y runs down."""

    blocked: NDArray[np.bool_]
    rings: list[tuple[float, float]]
    words: list[Words]
    top: float
    width: float
    height: float

    def lines(self) -> list[tuple[tuple[int, int], tuple[int, int]]]:
        rows, cols = self.blocked.shape
        across = [((0, y), (cols, y)) for y in range(1, rows)]
        return across + [((x, 0), (x, rows)) for x in range(1, cols)]

    def walls(self) -> list[tuple[int, int, int]]:
        """Each run of holes in a row, as its x, its y and its length."""
        ends = np.diff(self.blocked, axis=1, prepend=False, append=False)
        return [(a, y, b - a) for y, a, _, b in np.argwhere(ends).reshape(-1, 4).tolist()]


def _leap_in_words(a: int, b: int) -> str:
    squares = some(b, "square")
    if a in (0, b):
        return f"{squares} diagonally" if a else f"{squares} up, down or sideways"
    return f"{squares} one way and {a} across"


def _move_in_words(piece: Piece) -> str:
    if piece == NAMED["king"]:
        return "A king moves to a square that touches its own, at a side or a corner."
    name = f"A {piece.label}" if isinstance(piece.label, str) else "The piece"
    return f"{name} moves {', or '.join(_leap_in_words(*leap) for leap in piece.leaps)}."


def sheet_of(
    geometry: Leaps,
    clues: NDArray[np.int32],
    heading: str = "",
    solution: NDArray[np.int32] | None = None,
) -> Sheet:
    """A puzzle, with a note on how to solve it; or its solution, with the clues in bold."""
    if clues.size > MOST_SQUARES:
        raise BoardTooLargeError(
            f"a puzzle's picture takes up to {MOST_SQUARES:,} squares, not {clues.size:,}"
        )
    (rows, cols), last = clues.shape, geometry.free
    numbers = clues if solution is None else solution
    size = min(0.42 if solution is None else 0.46, 0.95 / len(str(last)))
    words, rings = [], []
    for row, col in np.argwhere(numbers >= 0).tolist():
        number, is_given = numbers.item(row, col) + 1, clues.item(row, col) >= 0
        words.append(Words(col + 0.5, row + 0.5, size, str(number), is_given, True))
        if number in (1, last):
            rings.append((col + 0.5, row + 0.5))
    width, bottom = max(cols, _LEAST_WIDTH), float(rows)
    scale = max(1, width / 12)  # so that the words do not shrink with the squares of a large board
    large = _HEADING * scale * (1 if solution is None else 1.4)
    if heading:
        words.append(Words(0, -large, large, heading, True, False))
    if solution is None:
        note = (
            f"Fill in 1 to {last}, so that each number is one move from the one before. "
            f"{_move_in_words(geometry.piece)}{_JOINED[geometry.wrap]}"
        )
        small = _NOTE * scale
        for line in textwrap.wrap(note, int(width / small / _LETTER)):
            bottom += 1.35 * small
            words.append(Words(0, bottom, small, line, False, False))
        bottom += small
    top = -1.7 * large if heading else 0
    return Sheet(np.asarray(geometry.blocked), rings, words, top, width, bottom - top)


def as_svg(sheet: Sheet) -> str:
    def size(*lengths: float) -> list[str]:
        return [f"{length * _PIXELS:.6g}" for length in lengths]

    rows, cols = sheet.blocked.shape
    box = size(-_MARGIN, sheet.top - _MARGIN, sheet.width + 2 * _MARGIN, sheet.height + 2 * _MARGIN)
    walls = "".join("M{} {}h{}v{}h-{}z".format(*size(x, y, n, 1, n)) for x, y, n in sheet.walls())
    lines = "".join("M{} {}L{} {}".format(*size(*one, *other)) for one, other in sheet.lines())
    marks = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{box[2]}" height="{box[3]}" '
        f'viewBox="{" ".join(box)}" font-family="sans-serif" role="img">',
        f"<title>A puzzle of {rows} by {cols} squares</title>",
        '<rect x="{}" y="{}" width="{}" height="{}" fill="white"/>'.format(*box),
        f'<path d="{walls}"/>' if walls else "",
        '<g fill="none" stroke="black" stroke-width="{}">'.format(*size(THIN)),
        f'<path d="{lines}"/>' if lines else "",
        '<rect width="{}" height="{}" stroke-width="{}"/>'.format(*size(cols, rows, THICK)),
        *('<circle cx="{}" cy="{}" r="{}"/>'.format(*size(*at, RING)) for at in sheet.rings),
        "</g>",
    ]
    for x, y, height, text, is_bold, is_centred in sheet.words:
        style = 'x="{}" y="{}" font-size="{}"'.format(*size(x, y + 0.35 * height, height))
        style += ' font-weight="bold"' if is_bold else ""
        style += ' text-anchor="middle"' if is_centred else ""
        marks.append(f"<text {style}>{escape(text)}</text>")
    return "\n".join([*filter(None, marks), "</svg>\n"])
