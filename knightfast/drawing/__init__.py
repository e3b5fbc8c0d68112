"""Pictures. `staging` decides what a `Scene` shows; `svg` and `plot` draw it."""

from types import ModuleType
from typing import IO, TYPE_CHECKING, cast

from .._core.arguments import Integer
from ..formats.record import Record
from . import svg
from .look import Look, Window
from .staging import frames, stage

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUFFIXES = (".svg", ".png", ".pdf", ".gif")
ANIMATED = (".svg", ".gif")


def plotter() -> ModuleType:
    """It loads on first use, since matplotlib is optional and slow to import."""
    from . import plot

    return plot


def printer() -> ModuleType:
    """The part that puts puzzles through matplotlib."""
    plotter()  # which says what to install
    from . import printing

    return printing


def plotted(record: Record, look: Look, ax: "Axes | None") -> "Axes":
    plot = plotter()
    return cast("Axes", plot.draw(stage(record, look, plot.SAMPLES), ax))


class Drawable:
    """Gives boards, paths and tours their pictures."""

    __slots__ = ()

    def _record(self) -> Record:
        raise NotImplementedError

    def svg(
        self,
        *,
        first: Integer = 0,
        numbers: bool | None = None,
        window: Window | None = None,
        style: str = "board",
        animate: float | None = None,
        upto: "Integer | None" = None,
    ) -> str:
        """A picture as SVG text, in ASCII. Its size is bounded: a large board is sampled.

        `first` is the first move's number, and `numbers` forces the numbers on or off. `window`
        is a pair of slices. `style="line"` is one stroke and nothing else, for a plotter.
        `animate` is the seconds in which the picture draws itself. `upto` shows only the first
        so many moves, or of a search so many squares explored.
        """
        look = Look(first, numbers, window, style, animate, upto)
        return svg.draw(stage(self._record(), look, svg.SAMPLES))

    def plot(
        self,
        ax: "Axes | None" = None,
        *,
        first: Integer = 0,
        numbers: bool | None = None,
        window: Window | None = None,
        style: str = "board",
        upto: "Integer | None" = None,
    ) -> "Axes":
        """Draw on matplotlib axes, or on new ones, and return them. Needs the `plot` extra."""
        return plotted(self._record(), Look(first, numbers, window, style, None, upto), ax)

    def _repr_svg_(self) -> str:
        return self.svg()


def record_of(thing: Drawable) -> Record:
    return thing._record()


def write(record: Record, kind: str, look: Look, file: IO[bytes]) -> None:
    if kind == ".svg":
        file.write(svg.draw(stage(record, look, svg.SAMPLES)).encode())
    elif kind == ".gif":
        plot = plotter()
        plot.write_gif(frames(record, look, plot.GIF_SAMPLES), file)
    else:
        plot = plotter()
        plot.write_still(stage(record, look, plot.SAMPLES), kind, file)
