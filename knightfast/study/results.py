"""What the two algorithms return."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import filled, frozen
from .._kernels.tours import numbering
from ..board import Board, geometry_of
from ..formats.grids import abbreviated
from ..formats.record import Record
from ..pickling import reduced
from ..saving import Saveable
from .arguments import shape_of


@dataclass(frozen=True, eq=False, repr=False)
class _Result(Saveable):
    """Immutable, compared by value, and picklable."""

    board: Board

    def __post_init__(self) -> None:
        for field, value in zip(fields(self), self._values(), strict=True):
            if isinstance(value, np.ndarray):
                object.__setattr__(self, field.name, frozen(value))

    def _values(self) -> list[Any]:
        return [getattr(self, field.name) for field in fields(self)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        mine, theirs = self._values()[1:], other._values()[1:]
        return self.board == other.board and all(map(np.array_equal, mine, theirs))

    def __hash__(self) -> int:
        return hash(self.board)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(type(self), *self._values())


@dataclass(frozen=True, eq=False, repr=False)
class Walk(_Result):
    """The squares that Warnsdorff's rule visited, which may not be all."""

    squares: NDArray[np.int32]  # (n, 2), in order
    exits: NDArray[np.int32]  # that each of those had when it was stepped on
    backtracks: int  # the steps taken back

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

    @property
    def moves(self) -> int | None:
        return None if self.squares is None else len(self.squares) - 1

    def _record(self) -> Record:
        squares = self.explored[:0] if self.squares is None else self.squares
        return Record("path", geometry_of(self.board), squares, explored=self.explored)

    def __repr__(self) -> str:
        return f"<Search on {self.board!r}: {len(self.explored):,} explored, moves={self.moves}>"
