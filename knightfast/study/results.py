"""What the algorithms return."""

import os
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import filled, frozen
from .._core.geometry import Leaps
from .._core.squares import Square
from .._kernels.tours import numbering
from ..board import Board, geometry_of
from ..drawing import page
from ..formats.grids import abbreviated
from ..formats.record import Record
from ..formats.replacing import replacing
from ..pickling import reduced
from ..saving import Saveable
from . import search_story, walk_story
from .arguments import shape_of
from .estimates import estimates_of


def kept_for_a_page(geometry: Leaps, chosen: str | NDArray[Any]) -> str | NDArray[Any] | None:
    """A tie-break or a heuristic, which explains the steps. No page could show a large grid."""
    if isinstance(chosen, str):
        return chosen
    return chosen.copy() if page.can_draw(geometry) else None


def is_page(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() in (".html", ".htm")


@dataclass(frozen=True, eq=False, repr=False)
class _Result(Saveable):
    """Immutable, compared by value, and picklable."""

    board: Board

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                object.__setattr__(self, name, frozen(value))

    def _story(self) -> page.Story:
        raise NotImplementedError

    def html(self) -> str:
        """A page on which to step through it, which needs no network."""
        page.check_drawable(geometry_of(self.board))
        return self._story().html()

    def save(self, path: str | os.PathLike[str], *, progress: bool = False, **options: Any) -> None:
        """Write .html, or any of the formats of a tour or a path."""
        if not is_page(path):
            super().save(path, progress=progress, **options)
        elif options:
            raise ValueError(f"an .html page takes no option, such as {min(options)}")
        else:
            with replacing(Path(path)) as file:
                file.write(self.html().encode())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        names = [each.name for each in fields(self)[1:] if each.compare]
        mine, theirs = ([getattr(result, name) for name in names] for result in (self, other))
        return self.board == other.board and all(map(np.array_equal, mine, theirs))

    def __hash__(self) -> int:
        return hash(self.board)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(type(self), *[getattr(self, each.name) for each in fields(self)])


@dataclass(frozen=True, eq=False, repr=False)
class Walk(_Result):
    """The squares that a walk visited, which may not be all."""

    squares: NDArray[np.int32]  # (n, 2), in order
    exits: NDArray[np.int32]  # that each of those had when it was stepped on
    backtracks: int  # the steps taken back
    # (n, 3): each step's row and column, and 1 for stepping on that square or -1 for stepping back
    trace: NDArray[np.int32] | None = field(default=None, compare=False)
    _ties: walk_story.Ties = field(default=None, compare=False)

    @property
    def complete(self) -> bool:
        return len(self) == geometry_of(self.board).free

    @cached_property
    def grid(self) -> NDArray[np.int32]:
        """A read-only array of each square's move number, from 0; -1 where it has not been."""
        grid = filled(shape_of(geometry_of(self.board)), -1)
        numbering.number_squares(self.squares, grid, -1)
        return frozen(grid)

    def __len__(self) -> int:
        return len(self.squares)

    def _story(self) -> page.Story:
        return walk_story.story_of(
            self.board, self.squares, self.backtracks, self.trace, self._ties
        )

    def _record(self) -> Record:
        return Record("walk", geometry_of(self.board), self.squares, self.grid)

    def __repr__(self) -> str:
        return (
            f"<Walk on {self.board!r}: {len(self):,} of {geometry_of(self.board).free:,} squares>"
        )

    def __str__(self) -> str:
        return abbreviated(self.grid, len(self) - 1, self.board.blocked)


@dataclass(frozen=True, eq=False, repr=False)
class Search(_Result):
    """What A* did."""

    explored: NDArray[np.int64]  # (n, 2): the squares expanded, in order
    squares: NDArray[np.int64] | None  # of the path, if there is one
    # The goal, the heuristic and the weight.
    _aim: tuple[Square, Any, float] | None = field(default=None, compare=False)

    @property
    def moves(self) -> int | None:
        return None if self.squares is None else len(self.squares) - 1

    def _story(self) -> page.Story:
        aim = None
        if self._aim is not None:
            goal, heuristic, weight = self._aim
            estimates = estimates_of(geometry_of(self.board), goal, heuristic)
            aim = search_story.Aim(
                goal, estimates, weight, heuristic if isinstance(heuristic, str) else "given"
            )
        return search_story.story_of(self.board, self.explored, self.squares, aim)

    def _record(self) -> Record:
        squares = self.explored[:0] if self.squares is None else self.squares
        return Record("path", geometry_of(self.board), squares, explored=self.explored)

    def __repr__(self) -> str:
        return f"<Search on {self.board!r}: {len(self.explored):,} explored, moves={self.moves}>"
