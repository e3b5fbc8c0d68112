"""The plan of a constructed tour: which blocks it visits in what order, whatever their number.

One root block holds the start. A spine of blocks runs up and down from it, and teeth run left
and right from the root and from each block of the spine.

A run of blocks hangs from a port of the block before it. The knight goes out along the run,
making the first part of a detour in each block, and comes home making the second parts. To
reach a given end, it instead crosses the blocks between the root and the end's block.

The plan leaves the length of each run open, as a `Slot`. A repeated item moves a cursor by its
step each time, and all squares are counted from the cursor. So one small plan serves boards of
many sizes, and a square's number is a sum of multiples of the repeats so far; division undoes it.
Numbers rise by a fixed amount every period, so the grid is written from its first two each way.
"""

from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._core.squares import Shape, Square
from ..._kernels.tours.patches import Plan
from . import blocks
from .blocks import DOWN, LEFT, RIGHT, UP, Block, Edge, Path, Side, shifted


class Slot(IntEnum):
    """Where a number of repeats stands in the counts that complete a plan."""

    ONCE = 0
    UP = 1
    DOWN = 2
    LEFT = 3
    RIGHT = 4
    SPINE_BEFORE_END = 5
    SPINE_AFTER_END = 6
    TOOTH_BEFORE_END = 7
    TOOTH_AFTER_END = 8


class Stretch(NamedTuple):
    """Squares of one block, repeated across the board."""

    squares: Path
    slot: Slot = Slot.ONCE
    step: int = 0


class Lap(NamedTuple):
    """Stretches, repeated down the board."""

    stretches: list[Stretch]
    slot: Slot = Slot.ONCE
    step: int = 0


Runs: TypeAlias = dict[Side, Slot]
_RUNS: Runs = {UP: Slot.UP, DOWN: Slot.DOWN, LEFT: Slot.LEFT, RIGHT: Slot.RIGHT}


def _repeated(laps: list[Lap], slot: Slot, side: Side, period: int) -> Lap:
    """One block's part of the tour, with its teeth if it has any, made into a run's."""
    stretches = [stretch for lap in laps for stretch in lap.stretches]
    if side[0]:
        return Lap(stretches, slot, side[0] * period)
    return Lap([Stretch(stretches[0].squares, slot, side[1] * period)])


class _Planner(NamedTuple):
    period: int  # the depth of every block but the root
    teeth: Runs

    def branches(self, side: Side) -> Runs:
        """The runs that hang from each block of a run."""
        return self.teeth if side[0] else {}

    def hangers(self, block: Block, path: Path, runs: Runs) -> dict[Edge, tuple[Side, Slot]]:
        return {
            port: (side, slot)
            for side, slot in runs.items()
            for port in blocks.ports(block.shape, path, side)
        }

    def follow(self, block: Block, path: Path, hangers: dict[Edge, tuple[Side, Slot]]) -> list[Lap]:
        """A path in a block, with a run in place of each move that has one hanging from it."""
        laps = []
        squares = [shifted(path[0], block.corner)]
        for move in pairwise(path):
            if move in hangers:
                laps += [Lap([Stretch(tuple(squares))]), *self.hang(block, move, *hangers[move])]
                squares = []
            squares.append(shifted(move[1], block.corner))
        return [*laps, Lap([Stretch(tuple(squares))])]

    def hang(self, parent: Block, port: Edge, side: Side, slot: Slot) -> list[Lap]:
        """The way out along a run, and the way home."""
        block = parent.beyond(side, self.period)
        away, back = (block.local(square, parent) for square in port)
        own_port = shifted(away, side, self.period), shifted(back, side, self.period)
        path = blocks.detour(block.shape, (away, back), own_port)
        hangers = self.hangers(block, path, self.branches(side))
        turn = path.index(own_port[1])
        out = self.follow(block, path[:turn], hangers)
        # By then the cursor is one step past the last block.
        block = Block(shifted(block.corner, side, -self.period), block.shape)
        home = self.follow(block, path[turn:], hangers)
        return [_repeated(out, slot, side, self.period), _repeated(home, slot, side, -self.period)]

    def cross(self, block: Block, start: Square, end: Square | None, runs: Runs) -> list[Lap]:
        path = blocks.crossing(block.shape, start, end, tuple(runs))
        return self.follow(block, path, self.hangers(block, path, runs))

    def lead(
        self, block: Block, start: Square, end: Square | None, runs: Runs, route: tuple[Side, ...]
    ) -> list[Lap]:
        """From `start` in this block to `end`, in the block that lies along `route`."""
        if not route:
            return self.cross(block, start, end, runs)
        side = route[0]
        onward = block.beyond(side, self.period)
        # A block's path has the same colour at both ends just if its area is odd.
        colour = (sum(start) + block.shape[0] * block.shape[1] + 1) % 2
        doors = blocks.along(block.shape, side)[1:-1]
        door = next(square for square in doors if sum(square) % 2 == colour and square != start)
        outside = onward.local(door, block)
        entry = shifted(shifted(outside, side, 2), (abs(side[1]), abs(side[0])))
        before, after = (
            (Slot.SPINE_BEFORE_END, Slot.SPINE_AFTER_END)
            if side[0]
            else (Slot.TOOTH_BEFORE_END, Slot.TOOTH_AFTER_END)
        )
        branches = self.branches(side)
        through = self.cross(onward, entry, shifted(outside, side, self.period), branches)
        return [
            *self.cross(block, start, door, {x: runs[x] for x in runs if x != side}),
            _repeated(through, before, side, self.period),
            *self.lead(onward, entry, end, branches | {side: after}, route[1:]),
        ]


def _compiled(laps: list[Lap]) -> Plan:
    table = []
    squares: list[Square] = []
    for lap in laps:
        for place, stretch in enumerate(lap.stretches):
            rows, cols = zip(*stretch.squares, strict=True)
            table.append(
                {"opens_lap": int(place == 0), "lap_slot": lap.slot, "lap_step": lap.step}
                | {"slot": stretch.slot, "step": stretch.step}
                | {"first": len(squares), "length": len(rows)}
                | {"top": min(rows), "bottom": max(rows), "left": min(cols), "right": max(cols)}
            )
            squares += stretch.squares
    return Plan(table, np.array(squares, np.int32))


@lru_cache(maxsize=1024)
def plan(
    root: Shape,
    period: int,
    has_runs: tuple[bool, bool, bool, bool],
    start: Square,
    end: Square | None,
    route: tuple[Side, ...],
    reverse: bool,
) -> Plan:
    """The plan for a root with blocks above, below, left and right of it as `has_runs` says.

    `start` is a square of the root, and `end` of the block along `route`; in the root, an `end`
    equal to `start` asks for a closed tour. `reverse` turns round a tour that has no route.
    """
    runs = {side: _RUNS[side] for side, wanted in zip(_RUNS, has_runs, strict=True) if wanted}
    planner = _Planner(period, {side: slot for side, slot in runs.items() if side[1]})
    block = Block((0, 0), root)
    if not reverse:
        return _compiled(planner.lead(block, start, end, runs, route))
    path = blocks.crossing(root, start, end, tuple(runs))[::-1]
    return _compiled(planner.follow(block, path, planner.hangers(block, path, runs)))
