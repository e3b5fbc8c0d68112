"""The two colours of a flat board's squares, between which its piece alternates."""

import random
from math import gcd

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.geometry import Flat
from .question import Question, shape_of

_DRAWS = 1000


def colour_counts(flat: Flat) -> tuple[int, int]:
    """The free squares of the piece's colours 0 and 1."""
    rows, cols = shape_of(flat)
    if flat.mask is not None:
        dark = 0
        for part in parts((rows, cols)):
            dark += int(np.count_nonzero(flat.colours(part).view(np.bool_) > flat.mask[part]))
        return flat.free - dark, dark
    a, b = flat.leap
    unit = gcd(a, b)
    # The colours come in stripes `unit` wide, and only an unpaired stripe tips the balance.
    down, across = (unit - abs(side % (2 * unit) - unit) for side in (rows, cols))
    excess = down * (across if (a + b) // unit % 2 else cols)
    return (flat.free + excess) // 2, (flat.free - excess) // 2


def with_random_end(flat: Flat, question: Question, seed: int | None) -> Question | None:
    """A normal question with one more end, drawn from the squares of a colour that can be one.

    None if there is no seed, or no end to draw.
    """
    start, closed = question.start, question.closed
    if seed is None or question.end or (start if closed else question.conditions.required):
        return None
    light, dark = colour_counts(flat)
    colours = {0, 1} if light == dark else {int(dark > light)}
    if start and light == dark:
        colours.remove(flat.colour(start))
    rows, cols = shape_of(flat)
    draw = random.Random(seed)
    for _ in range(_DRAWS):
        square = divmod(int(draw.random() * rows * cols), cols)  # alike in every Python
        if flat.is_free(square) and flat.colour(square) in colours and square != start:
            return question._replace(end=square) if start else question._replace(start=square)
    return None


def halves(question: Question, squares: NDArray[np.int32]) -> NDArray[np.uint8] | None:
    """Which half of the numbers each of some squares has, 0 or 1, where that is known.

    On a board 4 wide, the knight alternates between outer and inner lines, but for one move
    halfway. So one half is the light outer squares and the dark inner ones, and a clue says which.
    """
    flat, shape = question.geometry, shape_of(question.geometry)
    if not (4 in shape and question.conditions.clues):
        return None
    if not (isinstance(flat, Flat) and flat.is_knight_rectangle):
        return None
    number, clue = question.conditions.clues[0]
    every = np.vstack([squares, clue])
    kinds = (every.sum(axis=1) + np.isin(every[:, shape.index(4)], (1, 2))) % 2
    return np.asarray(kinds[:-1] ^ kinds[-1] ^ (2 * number >= flat.free), np.uint8)
