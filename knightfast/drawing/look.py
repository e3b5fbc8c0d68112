"""The options of a picture, checked once."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from .._core.arguments import Integer, as_real, check_choice, is_integer, show
from .._core.squares import Shape, Square

STYLES = ("board", "line")
Window: TypeAlias = tuple[slice, slice]


@dataclass(frozen=True)
class Look:
    first: Integer = 0
    numbers: bool | None = None
    window: Window | None = None
    style: str = "board"
    animate: float | None = None
    upto: "Integer | None" = None

    def __post_init__(self) -> None:
        check_choice(self.style, "style", STYLES)
        if not is_integer(self.first):
            raise TypeError(f"first must be an integer, not {show(self.first)}")
        if not isinstance(self.numbers, bool | np.bool_ | None):
            raise TypeError(f"numbers must be True, False or None, not {show(self.numbers)}")
        if not (self.upto is None or is_integer(self.upto)):
            raise TypeError(f"upto must be an integer or None, not {show(self.upto)}")
        if self.upto is not None and self.upto < 0:
            raise ValueError(f"upto must be 0 or more, not {show(self.upto)}")
        if self.animate is not None:
            seconds = as_real(self.animate, "animate", "a number of seconds")
            if not 1e-3 <= seconds <= 1e6:
                raise ValueError(
                    f"animate must be from 0.001 to 1e6 seconds, not {show(self.animate)}"
                )
        if self.window is not None and not _is_window(self.window):
            raise TypeError(
                f"window must be a pair of slices, like np.s_[:8, 4:12], not {show(self.window)}"
            )

    def shown(self, steps: int) -> int:
        """How many of so many moves, or of so many squares explored."""
        return steps if self.upto is None else min(int(self.upto), steps)

    def part_of(self, shape: Shape | None) -> tuple[Square, Shape]:
        """The window's corner and shape. With no edges, a negative end is a coordinate."""
        assert self.window is not None
        if shape is not None:
            rows, cols = (range(side)[span] for side, span in zip(shape, self.window, strict=True))
        elif all(x is not None and abs(x) < 2**61 for s in self.window for x in (s.start, s.stop)):
            rows, cols = (range(span.start, span.stop, span.step or 1) for span in self.window)
        else:
            raise ValueError("window needs both ends of each slice on a board with no edges")
        if not (rows and cols and rows.step == cols.step == 1):
            raise ValueError(f"window must hold a square, and have no step: {show(self.window)}")
        return (rows.start, cols.start), (rows.stop - rows.start, cols.stop - cols.start)


def _is_window(window: object) -> bool:
    return (
        isinstance(window, tuple | list)
        and len(window) == 2
        and all(isinstance(span, slice) for span in window)
        and all(x is None or is_integer(x) for s in window for x in (s.start, s.stop, s.step))
    )
