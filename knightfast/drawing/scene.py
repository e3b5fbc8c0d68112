"""What a picture shows, in a bounded number of marks, whichever way it is then drawn."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.squares import Shape, Square
from .look import Look

LIGHT, DARK, BLOCKED, INK = "#f7f3ea", "#ded5c3", "#44403c", "#1c1917"
START, END, MISSED = "#15803d", "#dc2626", "#fca5a5"
SAMPLED_MARKS = {START: 5, END: 8}  # radii, unequal so that both show where they coincide
# Each goes from first to last. Only a tour's is dark, so that no map's square looks like a wall.
RAMP = ["#1e3a8a", "#6d28d9", "#c0268c", "#ea580c", "#eab308"]
MAP_RAMP = ["#fde047", "#fdba74", "#f9a8d4", "#c4b5fd", "#38bdf8"]
SEARCH_RAMP = ["#fef08a", "#bbf7d0", "#7dd3fc"]

_MOST_ASPECT = 8


@dataclass
class Scene:
    """Positions count squares from the top left of the part shown."""

    look: Look
    caption: str
    shape: Shape
    corner: Square  # where that part begins on the board
    detailed: bool  # whether it shows each square
    blocked: NDArray[np.bool_]  # of every square, or else of an even sample
    dark_parity: int
    ranks: list[str]
    files: list[str]
    heat: NDArray[np.float64] | None = None  # sampled like `blocked`; NaN for none
    extremes: tuple[float, float] = (0, 1)  # of the heat
    ramp: list[str] = field(default_factory=RAMP.copy)
    legend: str = ""
    line: NDArray[Any] = field(default_factory=lambda: np.empty((0, 2), np.int64))
    progress: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))  # a point's, 0 to 1
    breaks: list[int] = field(default_factory=list)  # the points that no move leads to
    landings: bool = False  # whether the line's points are marked
    closing: list[tuple[Any, Any]] = field(default_factory=list)  # the strokes of a closing move
    ends: list[tuple[Square, str]] = field(default_factory=list)  # with their colours
    missed: list[Square] = field(default_factory=list)  # by a walk; of many, an even sample
    numbers: list[tuple[Square, str, float]] = field(default_factory=list)  # and their progress

    @property
    def proportions(self) -> tuple[float, float]:
        """Height and width, of which the greater is 1. A long, thin sample is stretched."""
        least = 0 if self.detailed else 1 / _MOST_ASPECT
        rows, cols = (max(side / max(self.shape), least) for side in self.shape)
        return rows, cols

    @property
    def wall(self) -> str:
        """In a sample, full-strength holes would drown a line, or pass for a tour's start."""
        return BLOCKED if self.detailed or not self.ends or self.ramp == MAP_RAMP else DARK

    @property
    def chequered(self) -> bool:
        return self.detailed and self.heat is None

    @property
    def stroke(self) -> float:
        """The line's width, in squares."""
        return 0.13 if self.landings and not self.numbers else 0.07

    @cached_property
    def type_size(self) -> float:
        """Of the numbers, in squares."""
        longest = max((len(words) for _, words, _ in self.numbers), default=1)
        return min(0.3, 0.8 / longest) if len(self.line) else min(0.36, 1.4 / longest)

    @cached_property
    def label_size(self) -> float:
        """The largest type, in squares, in which the files' labels stay apart."""
        return min(0.6, 0.95 / max(map(len, self.files), default=1))

    def strokes(self) -> Iterator[tuple[NDArray[Any], NDArray[np.float64]]]:
        """The unbroken parts of the line, with their progress."""
        points, progress = np.split(self.line, self.breaks), np.split(self.progress, self.breaks)
        return zip(points, progress, strict=True)

    def dots(self) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """The landings that no number marks, with their progress."""
        shown = ((self.line >= 0) & (self.line < self.shape) & (self.line % 1 == 0)).all(axis=1)
        shown &= self.landings and not self.numbers
        return self.line[shown], self.progress[shown]
