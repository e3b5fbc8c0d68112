"""A symmetric tour of a large board, from a plain tour of a half or a quarter of it.

A *sector* has one of each set of squares that the turn exchanges. A path through it, whose end is
a move from its own turned start, goes on through each image of the sector in turn. Under a
half-turn the path may instead run between two *diameters*, moves across the centre, and come back
as its image. Every symmetric tour is of one of these kinds, though seldom on so tidy a sector.
"""

import random
from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import copied, filled, parts, where
from ..._core.geometry import Geometry
from ..._core.pieces import moves_on
from ..._core.squares import Square
from ..._core.stopping import Watch, paced
from .. import proofs
from ..padded import Padded
from ..question import Conditions, Pair, Question, pair, shape_of, turned
from ..stored import Stored

Solve: TypeAlias = Callable[[Question], NDArray[np.int32] | None]
"""The grid of an open tour with given ends and moves, if one comes soon."""

_STRAIGHT = 2**32  # a slope is an odd number of parts in so many, so no square is on a cut
_SMOOTHINGS = 3  # each exchange of squares may call for others
_DRAWS = 400  # of squares by a cut, for each that is wanted


def _diameters(question: Question) -> list[Pair]:
    geometry = question.geometry
    shape = rows, cols = shape_of(geometry)
    found = set()
    for down, across in moves_on(geometry.piece, shape):
        square = (rows - 1 - down) // 2, (cols - 1 - across) // 2
        if geometry.is_free(square) and geometry.piece.joins(
            square, image := turned(shape, 2, square)
        ):
            found.add(pair(square, image))
    return sorted(found - question.conditions.forbidden)


def kinds(question: Question, watch: Watch) -> list[bool]:
    """For each kind of tour that the colours allow, whether it has diameters; or `NoTourError`."""
    geometry, turns = question.geometry, question.conditions.turns
    shape = rows, cols = shape_of(geometry)
    if rows % 2 and cols % 2 and geometry.is_free((rows // 2, cols // 2)):
        raise proofs.no_tour(question, "the centre square stays put, and no other does")
    square = next(geometry.free_squares(watch))
    swaps = geometry.piece.colour(square) != geometry.piece.colour(turned(shape, turns, square))
    diameters, steps = _diameters(question), geometry.free // turns
    found = [False] * (swaps == steps % 2 and question.conditions.required.isdisjoint(diameters))
    found += [True] * (turns == 2 and len(diameters) >= 2)
    if not found:
        reason = f"the turn {'swaps' if swaps else 'keeps'} the colours, and {steps:,} moves do not"
        if swaps == steps % 2:
            reason = "a move across the centre is required, and there is no second one"
        raise proofs.no_tour(question, reason)
    return found


class _Sector:
    """The side of a straight cut through the centre, or of two, with some squares exchanged."""

    def __init__(self, question: Question, slope: int, draw: random.Random, watch: Watch) -> None:
        self.question, self.geometry, self.draw, self.watch = (
            question,
            question.geometry,
            draw,
            watch,
        )
        self.turns, self.shape = question.conditions.turns, shape_of(self.geometry)
        self.is_tall, self.slope = self.shape[0] >= self.shape[1], slope
        self.pinned: set[Square] = set()
        self.mask = np.empty(self.shape, np.bool_)  # true outside
        for part in parts(self.shape, watch):
            lines = (np.arange(span.start, span.stop, dtype=np.int64) for span in part)
            y, x = (2 * line + 1 - side for line, side in zip(lines, self.shape, strict=True))
            outside = self.mask[part]
            outside[:] = self.geometry.blocked[part]
            if self.is_tall:
                outside |= y.astype(np.int32)[:, None] > (-x * slope // _STRAIGHT).astype(np.int32)
            if self.turns == 4 or not self.is_tall:
                outside |= x.astype(np.int32) > (y * slope // _STRAIGHT).astype(np.int32)[:, None]

    def images(self, square: Square) -> list[Square]:
        found = [square]
        for _ in range(self.turns - 1):
            found.append(turned(self.shape, self.turns, found[-1]))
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
        reach, (rows, cols) = self.geometry.piece.b, self.shape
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
        for move in paced(
            sorted(self.question.conditions.required.difference(skipped)), self.watch
        ):
            bound.setdefault(move[0], []).append(move[1])
            bound.setdefault(move[1], []).append(move[0])
        seen: set[Square] = set()
        for first in paced([*sorted(self.pinned), *bound], self.watch):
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

    def boxed(self) -> Geometry:
        """The sector as a board, less its last rows and columns if they are empty."""
        rows = cols = 0
        for part in parts(self.shape, self.watch):
            down, across = (np.flatnonzero(~self.mask[part].all(axis)) for axis in (1, 0))
            if len(down):
                rows = max(rows, part[0].start + int(down[-1]) + 1)
                cols = max(cols, part[1].start + int(across[-1]) + 1)
        mask = copied(self.mask[:rows, :cols], np.bool_, self.watch)
        return Geometry((rows, cols), self.geometry.piece, mask, self.watch)

    def smooth(self) -> None:
        """Exchange the squares that the cut has left with under two moves."""
        padded = Padded(self.boxed(), self.watch)
        free, links = padded.free, padded.links
        cramped = where(lambda x: free[x] > links[x] & (links[x] - 1), free.shape, self.watch)
        for (place,) in paced(cramped, self.watch):
            if (square := padded.square(place)) not in self.pinned:
                self.take(max(self.images(square), key=self.exits))

    def balance(self, ends: list[Square]) -> None:
        """Exchange squares until the colours are as a path between the ends needs."""
        colour = self.geometry.piece.colour
        light, dark = proofs.colour_counts(self.boxed(), self.watch)
        excess = dark - light - (sum(map(colour, ends)) - 1)
        for _ in paced(range(abs(excess) // 2), self.watch):
            gains = (x for x in self.by_the_cut() if self.mask[x] and colour(x) != (excess > 0))
            if not any(self.exits(x) >= 2 and self.turns_colour(x) and self.take(x) for x in gains):
                return

    def turns_colour(self, outside: Square) -> bool:
        (inside,) = [square for square in self.images(outside) if not self.mask[square]]
        return self.geometry.piece.colour(inside) != self.geometry.piece.colour(outside)


def _whole(
    question: Question, sector: NDArray[np.int32], across: bool, watch: Watch
) -> NDArray[np.int32]:
    size, turns = question.geometry.free, question.conditions.turns
    grid = filled(shape_of(question.geometry), -1, watch)
    for turn in range(turns):
        image = np.rot90(grid, turn * 4 // turns)
        for part in parts(sector.shape, watch, 1 << 16):
            some = sector[part]
            numbers = size - 1 - some if across and turn else some + turn * size // turns
            np.copyto(image[part], numbers, where=some >= 0)
    return grid


def attempt(
    question: Question, number: int, seed: int, solve: Solve, watch: Watch
) -> Stored | None:
    """One try, on a closed question with no numbers given. The first has an upright cut."""
    draw = random.Random(seed + number)  # only `random()` is alike in every Python
    possible = kinds(question, watch)
    across = possible[number % len(possible)]
    slope = int((draw.random() - 0.5) * _STRAIGHT / 2 * (number > 1)) | 1
    sector = _Sector(question, slope, draw, watch)
    _, _, required, forbidden, _ = question.conditions
    diameters = _diameters(question) if across else []
    diameters = sorted(diameters, key=lambda move: (move not in required, draw.random()))[:2]
    ends = [diameters[0][int(2 * draw.random())]] if across else []
    if across:
        colour, is_even = question.geometry.piece.colour, question.geometry.free % 4 == 0
        ends += [end for end in diameters[1] if (colour(end) != colour(ends[0])) == is_even]
    if not (all(map(sector.take, ends)) and sector.keep_required(diameters)):
        return None
    if not (ends := ends or sector.draw_ends()):
        return None
    for _ in range(0 if number == 0 and question.geometry.mask is None else _SMOOTHINGS):
        sector.balance(ends)
        sector.smooth()
    sector.balance(ends)
    geometry = sector.boxed()
    inside = [
        frozenset(move for move in paced(moves, watch) if all(map(geometry.is_free, move)))
        for moves in (required, forbidden)
    ]
    found = solve(
        Question(geometry, ends[0], ends[1], False, Conditions((), (), inside[0], inside[1]))
    )
    return (
        None
        if found is None
        else Stored(_whole(question, found, across, watch), question.geometry.free)
    )
