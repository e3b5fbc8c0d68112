"""Puzzles through matplotlib: one on some axes or in a file, and many in a booklet."""

from collections.abc import Iterator, Sequence
from typing import IO

from matplotlib import rc_context, style
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from .._core.progress import Advance
from .sheets import RING, THICK, THIN, Sheet

# In points. A4 paper, with margins that let it print on US Letter too.
_PAGE, _MARGINS, _GAP = (595, 842), (42, 50), 22
_PENCIL, _LEGIBLE, _LARGEST = 23, 14, 40  # the side of a square: to write in, to read, and at most
_EDGE = 0.3  # squares, round a single puzzle


def _marks(sheet: Sheet, ax: Axes, cell: float) -> None:
    """`cell` is a square's side in points."""
    rows, cols = sheet.blocked.shape
    walls = [Rectangle((x, y), length, 1) for x, y, length in sheet.walls()]
    rings = [Circle(centre, RING) for centre in sheet.rings]
    ax.add_collection(LineCollection(sheet.lines(), colors="black", linewidths=THIN * cell))
    ax.add_collection(PatchCollection(walls, facecolor="black", linewidth=0))
    ax.add_collection(PatchCollection(rings, facecolor="none", edgecolor="black", lw=THIN * cell))
    ax.add_patch(Rectangle((0, 0), cols, rows, fill=False, color="black", lw=THICK * cell))
    for x, y, size, text, is_bold, is_centred in sheet.words:
        weight, side = "bold" if is_bold else "normal", "center" if is_centred else "left"
        ax.text(x, y + 0.36 * size, text, size=size * cell, weight=weight, ha=side, color="black")


def _extent(sheet: Sheet) -> tuple[float, float]:
    return sheet.width + 2 * _EDGE, sheet.height + 2 * _EDGE


def _inches(sheet: Sheet) -> tuple[float, float]:
    width, height = _extent(sheet)
    cell = min(0.55, max(9 / max(width, height), 0.25), 40 / max(width, height))
    return cell * width, cell * height


def draw(sheet: Sheet, ax: Axes | None) -> Axes:
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.figure(figsize=_inches(sheet)).add_axes((0, 0, 1, 1))
    (width, height), top = _extent(sheet), sheet.top - _EDGE
    ax.set(xlim=(-_EDGE, width - _EDGE), ylim=(top + height, top), aspect=1)
    ax.set_axis_off()
    ax.apply_aspect()
    _marks(sheet, ax, ax.bbox.width * 72 / ax.figure.dpi / width)
    return ax


def write_one(sheet: Sheet, kind: str, file: IO[bytes]) -> None:
    with style.context("default"):
        figure = Figure(figsize=_inches(sheet))
        draw(sheet, figure.add_axes((0, 0, 1, 1)))
        figure.savefig(file, format=kind[1:], dpi=150)


def _pages(sheets: Sequence[Sheet], least_cell: float) -> Iterator[tuple[Figure, int]]:
    """Each has as many sheets, all of one size, as fit with squares so large; but at least one."""
    room = [side - 2 * margin + _GAP for side, margin in zip(_PAGE, _MARGINS, strict=True)]
    width, height = sheets[0].width, sheets[0].height
    across = max(int(room[0] / (width * least_cell + _GAP)), 1)
    down = max(int(room[1] / (height * least_cell + _GAP)), 1)
    wide, tall = room[0] / across, room[1] / down
    cell = min((wide - _GAP) / width, (tall - _GAP) / height, _LARGEST)
    for first in range(0, len(sheets), across * down):
        figure = Figure(figsize=(_PAGE[0] / 72, _PAGE[1] / 72))
        some = sheets[first : first + across * down]
        for at, sheet in enumerate(some):
            left = _MARGINS[0] + at % across * wide + (wide - _GAP - width * cell) / 2
            bottom = _PAGE[1] - _MARGINS[1] - at // across * tall - height * cell
            x, y = left - _EDGE * cell, bottom - _EDGE * cell
            w, h = (length * cell for length in _extent(sheet))
            draw(sheet, figure.add_axes((x / _PAGE[0], y / _PAGE[1], w / _PAGE[0], h / _PAGE[1])))
        yield figure, len(some)


def write_booklet(
    puzzles: Sequence[Sheet], solutions: Sequence[Sheet], file: IO[bytes], advance: Advance
) -> None:
    with style.context("default"), rc_context({"pdf.fonttype": 42}), PdfPages(file) as booklet:
        for sheets, least_cell in (puzzles, _PENCIL), (solutions, _LEGIBLE):
            for figure, count in _pages(sheets, least_cell):
                page = str(booklet.get_pagecount() + 1)
                figure.text(0.5, 0.55 * _MARGINS[1] / _PAGE[1], page, ha="center", size=8)
                booklet.savefig(figure)
                advance(count)
