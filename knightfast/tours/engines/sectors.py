"""A symmetric tour of a large board, from a plain tour of a half or a quarter of it.

A *sector* has one of each set of squares that the turn exchanges. A path through it, whose end is
a move from its own start's image, goes on through each image of the sector in turn. Under a
half-turn the path may instead run between two *diameters*, moves across the centre, and come back
as its image. Every symmetric tour is of one of these kinds, though seldom on so tidy a sector.
"""

import random
from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import copied, filled, parts, where
from ..._core.geometry import Flat
from ..._core.padded import Padded
from ..._core.squares import Square
from ..._core.stopping import paced
from .. import solve
from ..colours import colour_counts
from ..job import FlatJob, Turns
from ..question import (
    Conditions,
    Pair,
    Question,
    check_searchable,
    pair,
    rotated,
    shape_of,
)
from ..stored import Stored
from ..symmetry import can_go_round, diameters

_LEAST_SQUARES = 200  # on fewer, the exact search is quicker
_SLICES = 8  # that the first sector's search may take; each later one has one more
_A_SECTOR = 1 << 16  # operations, beside those for each square
_STRAIGHT = 2**32  # a slope is an odd number of parts in so many, so no square is on a cut
_SMOOTHINGS = 3  # each exchange of squares may call for others
_DRAWS = 400  # of squares by a cut, for each that is wanted


class _Sector:
    """The side of a straight cut through the centre, or of two, with some squares exchanged."""

    def __init__(self, job: FlatJob, slope: int, draw: random.Random) -> None:
        question = self.question = job.question
        self.geometry, self.draw = job.flat, draw
        self.symmetry, self.shape = question.conditions.symmetry, shape_of(self.geometry)
        self.is_tall, self.slope = self.shape[0] >= self.shape[1], slope
        self.pinned: set[Square] = set()
        self.mask = np.empty(self.shape, np.bool_)  # true outside
        for part in parts(self.shape):
            lines = (np.arange(span.start, span.stop, dtype=np.int64) for span in part)
            y, x = (2 * line + 1 - side for line, side in zip(lines, self.shape, strict=True))
            outside = self.mask[part]
            outside[:] = self.geometry.blocked[part]
            if self.is_tall:
                outside |= y.astype(np.int32)[:, None] > (-x * slope // _STRAIGHT).astype(np.int32)
            if self.symmetry == 4 or not self.is_tall:
                outside |= x.astype(np.int32) > (y * slope // _STRAIGHT).astype(np.int32)[:, None]

    def images(self, square: Square) -> list[Square]:
        found = [square]
        for _ in range(self.symmetry - 1):
            found.append(rotated(self.shape, self.symmetry, found[-1]))
        return found

    def exits(self, square: Square) -> int:
        return sum([not self.mask[other] for other in self.geometry.neighbours(square)])

    def take(self, square: Square) -> bool:
        """Put a square in the sector for good, in place of its image. False if that is pinned."""
        others = self.images(square)[1:]
        if not self.pinned.isdisjoint(others):
            return False
        for other in others:
            self.mask[other] = True
        self.mask[square] = False
        self.pinned.add(square)
        return True

    def by_the_cut(self) -> Iterator[Square]:
        """Free squares at random, within a move of a cut."""
        reach, (rows, cols) = self.geometry.leap[1], self.shape
        for _ in range(_DRAWS):
            along, off = self.draw.random() - 0.5, (2 * self.draw.random() - 1) * reach
            tilt = along * self.slope / _STRAIGHT
            y, x = (
                (off - tilt * cols, along * cols)
                if self.is_tall
                else (along * rows, off + tilt * rows)
            )
            if self.geometry.is_free(square := (int(y + rows / 2), int(x + cols / 2))):
                yield from self.images(square)

    def keep_required(self, skipped: list[Pair]) -> bool:
        """Each run of required moves must lie in the sector."""
        bound: dict[Square, list[Square]] = {}
        for move in paced(sorted(self.question.conditions.required.difference(skipped))):
            bound.setdefault(move[0], []).append(move[1])
            bound.setdefault(move[1], []).append(move[0])
        seen: set[Square] = set()
        for first in paced([*sorted(self.pinned), *bound]):
            if first in bound and not self.mask[first] and first not in seen:
                run = [first]
                for square in run:
                    seen.add(square)
                    run += [other for other in bound[square] if other not in seen]
                if not all(map(self.take, run)):
                    return False
        return True

    def draw_ends(self) -> list[Square]:
        """A start, and an end that is a move from its image."""
        forbidden = self.question.conditions.forbidden
        for start in self.by_the_cut():
            image = self.images(start)[1]
            for end in self.geometry.neighbours(image):
                inside = start != end and not (self.mask[start] or self.mask[end])
                if inside and pair(end, image) not in forbidden:
                    self.pinned.update((start, end))
                    return [start, end]
        return []

    def boxed(self) -> Flat:
        """The sector as a board, less its last rows and columns if they are empty."""
        rows = cols = 0
        for part in parts(self.shape):
            down, across = (np.flatnonzero(~self.mask[part].all(axis)) for axis in (1, 0))
            if len(down):
                rows = max(rows, part[0].start + int(down[-1]) + 1)
                cols = max(cols, part[1].start + int(across[-1]) + 1)
        mask = copied(self.mask[:rows, :cols], np.bool_)
        return self.geometry.on((rows, cols), mask)

    def smooth(self) -> None:
        """Exchange the squares that the cut has left with under two moves."""
        padded = Padded(self.boxed())
        free, links = padded.free, padded.links
        cramped = where(lambda x: free[x] > links[x] & (links[x] - 1), free.shape)
        for (place,) in paced(cramped):
            if (square := padded.square(place)) not in self.pinned:
                self.take(max(self.images(square), key=self.exits))

    def balance(self, ends: list[Square]) -> None:
        """Exchange squares until the colours are as a path between the ends needs."""
        colour = self.geometry.colour
        light, dark = colour_counts(self.boxed())
        excess = dark - light - (sum(map(colour, ends)) - 1)
        for _ in paced(range(abs(excess) // 2)):
            gains = (x for x in self.by_the_cut() if self.mask[x] and colour(x) != (excess > 0))
            if not any(
                self.exits(x) >= 2 and self.changes_colour(x) and self.take(x) for x in gains
            ):
                return

    def changes_colour(self, outside: Square) -> bool:
        (inside,) = [square for square in self.images(outside) if not self.mask[square]]
        return self.geometry.colour(inside) != self.geometry.colour(outside)


def _whole(question: Question, sector: NDArray[np.int32], across: bool) -> NDArray[np.int32]:
    size, symmetry = question.geometry.free, question.conditions.symmetry
    grid = filled(shape_of(question.geometry), -1)
    for k in range(symmetry):
        image = np.rot90(grid, k * 4 // symmetry)
        for part in parts(sector.shape, 1 << 16):
            some = sector[part]
            numbers = size - 1 - some if across and k else some + k * size // symmetry
            np.copyto(image[part], numbers, where=some >= 0)
    return grid


def _sector(job: FlatJob, number: int, across: bool) -> Question | None:
    """The question of a path through one, with its ends on diameters if `across`.

    The first two have an upright cut.
    """
    question = job.question
    draw = random.Random((job.seed or 0) + number)  # only `random()` is alike in every Python
    slope = int((draw.random() - 0.5) * _STRAIGHT / 2 * (number > 1)) | 1
    sector = _Sector(job, slope, draw)
    required, forbidden = question.conditions.required, question.conditions.forbidden
    moves = diameters(job.flat, question.conditions) if across else []
    moves = sorted(moves, key=lambda move: (move not in required, draw.random()))[:2]
    ends = [moves[0][int(2 * draw.random())]] if across else []
    if across:
        colour, is_even = job.flat.colour, question.geometry.free % 4 == 0
        ends += [end for end in moves[1] if (colour(end) != colour(ends[0])) == is_even]
    if not (all(map(sector.take, ends)) and sector.keep_required(moves)):
        return None
    if not (ends := ends or sector.draw_ends()):
        return None
    for _ in range(0 if number == 0 and question.geometry.mask is None else _SMOOTHINGS):
        sector.balance(ends)
        sector.smooth()
    sector.balance(ends)
    geometry = sector.boxed()
    inside = [
        frozenset(move for move in paced(given) if all(map(geometry.is_free, move)))
        for given in (required, forbidden)
    ]
    conditions = Conditions(required=inside[0], forbidden=inside[1])
    return Question(geometry, ends[0], ends[1], False, conditions)


def applies(job: FlatJob) -> bool:
    conditions = job.question.conditions
    return conditions.symmetry > 1 and not conditions.clues and job.size > _LEAST_SQUARES


def search(job: FlatJob) -> Turns[Stored]:
    """It tries one sector after another, and never gives up."""
    conditions = job.question.conditions
    check_searchable(job.flat)
    moves = diameters(job.flat, conditions)
    kinds = []  # whether the path runs between diameters
    if can_go_round(job.flat, conditions.symmetry) and conditions.required.isdisjoint(moves):
        kinds.append(False)
    if conditions.symmetry == 2 and len(moves) >= 2:
        kinds.append(True)
    for number in count():
        across, budget = kinds[number % len(kinds)], (_SLICES + number) * job.slice
        sector = _sector(job, number, across)
        if sector and (found := (yield from solve.trial(sector, job.seed, budget))):
            return Stored(_whole(job.question, found.grid(), across), job.size)
        yield _A_SECTOR + job.slice // 2
    return None
