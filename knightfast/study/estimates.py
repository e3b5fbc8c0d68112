"""A heuristic, as the kernel of A* takes it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Flat, Leaps
from .._core.pieces import span_of
from .._core.squares import Square
from .._kernels.study import textbook


def code_of(geometry: Leaps, heuristic: str | NDArray[Any]) -> int:
    name = heuristic if isinstance(heuristic, str) else "given"
    return textbook.HEURISTICS[
        "reach" if name == "auto" and not isinstance(geometry, Flat) else name
    ]


def estimates_of(
    geometry: Leaps, goal: Square, heuristic: str | NDArray[Any]
) -> NDArray[np.float64]:
    if not isinstance(heuristic, str):
        return heuristic.astype(np.float64)
    code = code_of(geometry, heuristic)
    return textbook.estimates(geometry.layout, span_of(geometry.piece), goal, code)
