"""The two colours of a piece's squares, between which it alternates."""

import random
from math import gcd

import numpy as np

from .._core.arrays import parts
from .._core.geometry import Geometry
from .._core.stopping import Watch
from .question import Question, shape_of


def colour_counts(geometry: Geometry, watch: Watch) -> tuple[int, int]:
    """The free squares of the piece's colours 0 and 1."""
    rows, cols = shape_of(geometry)
    if geometry.mask is not None:
        dark = 0
        for part in parts((rows, cols), watch):
            colours = geometry.piece.colours(part).view(np.bool_)
            dark += int(np.count_nonzero(colours > geometry.mask[part]))
        return geometry.free - dark, dark
    a, b = geometry.piece[:2]
    unit = gcd(a, b)
    # The colours come in stripes `unit` wide, and only an unpaired stripe tips the balance.
    down, across = (unit - abs(side % (2 * unit) - unit) for side in (rows, cols))
    excess = down * (across if (a + b) // unit % 2 else cols)
    return (geometry.free + excess) // 2, (geometry.free - excess) // 2


def with_random_start(question: Question, seed: int, watch: Watch) -> list[Question]:
    """The question with a start of a colour that can begin a tour; none if it has no free start."""
    geometry, start, end = question.geometry, question.start, question.end
    if start is not None or (end is not None if question.closed else question.conditions.required):
        return []
    light, dark = colour_counts(geometry, watch)
    colours = (
        [int(dark > light)]
        if light != dark
        else [1 - geometry.piece.colour(end)]
        if end
        else [0, 1]
    )
    rows, cols = shape_of(geometry)
    draw = random.Random(seed)
    for _ in range(1000):
        square = divmod(int(draw.random() * rows * cols), cols)  # alike in every Python
        if geometry.is_free(square) and geometry.piece.colour(square) in colours and square != end:
            return [question._replace(start=square)]
    return []
