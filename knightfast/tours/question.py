"""What a caller asks of a tour, checked once."""

from typing import NamedTuple, TypeAlias

from .._core.arguments import check_flag
from .._core.geometry import Flat, Leaps
from .._core.pieces import Piece
from .._core.squares import Shape, Square, SquareLike, describe
from .._core.stopping import paced
from ..errors import NoTourError, check_storage

Pair: TypeAlias = tuple[Square, Square]  # a move in either direction, with the lesser square first

EXHAUSTED = "the search was exhausted, having tried every possibility"


class RefutedError(Exception):
    """A proof that a question has no tour. It holds the reason, which `no_tour` words for users."""


def pair(one: Square, other: Square) -> Pair:
    return (one, other) if one < other else (other, one)


class Conditions(NamedTuple):
    prefix: tuple[Square, ...] = ()
    clues: tuple[tuple[int, Square], ...] = ()  # in order of number
    required: frozenset[Pair] = frozenset()
    forbidden: frozenset[Pair] = frozenset()
    symmetry: int = 1  # its order: 2 for a half-turn, and 4 for a quarter-turn

    @property
    def are_moves(self) -> bool:
        """Whether there are none but required and forbidden moves."""
        return not self.prefix and not self.clues and self.symmetry == 1


NO_CONDITIONS = Conditions()


class Question(NamedTuple):
    geometry: Leaps
    start: Square | None
    end: Square | None
    closed: bool
    conditions: Conditions = NO_CONDITIONS

    @property
    def is_plain(self) -> bool:
        return self.conditions == NO_CONDITIONS

    @property
    def ends(self) -> list[Square]:
        """The ends that were given."""
        return [square for square in (self.start, self.end) if square is not None]

    def numbers(self) -> list[tuple[int, Square]]:
        """Each number that is given, in whatever way, with its square."""
        ends = [(k, x) for k, x in ((0, self.start), (self.geometry.free - 1, self.end)) if x]
        return [*enumerate(self.conditions.prefix), *ends, *self.conditions.clues]

    def moves_made(self) -> set[Pair]:
        """The moves between squares that have consecutive numbers."""
        squares, size = dict(self.numbers()), self.geometry.free + (not self.closed)
        return {
            pair(square, squares[(number + 1) % size])
            for number, square in paced(squares.items())
            if (number + 1) % size in squares
        }

    @property
    def behind(self) -> tuple[Square, ...]:
        """The squares of the prefix that the rest of the tour neither leaves nor comes back to."""
        returns = self.closed and self.end is None
        return self.conditions.prefix[returns:-1]


def shape_of(geometry: Leaps) -> Shape:
    if geometry.shape is None:
        raise ValueError("board must have edges for a tour, not be Board(None)")
    return geometry.shape


def rotated(shape: Shape, symmetry: int, square: Square) -> Square:
    """Where a square goes in a half-turn of the board, or a quarter-turn clockwise."""
    row, col = square
    return (shape[0] - 1 - row, shape[1] - 1 - col) if symmetry == 2 else (col, shape[0] - 1 - row)


def check_leaper(piece: Piece) -> None:
    if piece.lame:
        raise ValueError("piece 'horse' is for paths only; a tour needs a leaper such as 'knight'")


def check_tourable(geometry: Leaps) -> None:
    shape_of(geometry)
    check_leaper(geometry.piece)
    if geometry.free == 0:
        raise ValueError("board has no free square, so there is nothing to tour")


def check_searchable(geometry: Leaps) -> None:
    rows, cols = shape_of(geometry)
    check_storage(
        rows * cols,
        "a search for a tour",
        "only a constructed tour needs none: the knight's, on an empty board, with method='auto', "
        "no seed or conditions, and not both ends given if a side is under 6",
    )


def no_tour(question: Question, reason: object) -> NoTourError:
    geometry = question.geometry
    rows, cols = shape = shape_of(geometry)
    wanted = f"closed {geometry.piece.noun}" if question.closed else geometry.piece.noun
    wanted += f"'s tour of {'the' if geometry.mask is None else 'this'} {rows}x{cols} board"
    if geometry.wrap:
        wanted += f" with wrap={geometry.wrap!r}"
    for word, square in (("from", question.start), ("to", question.end)):
        if square is not None:
            wanted += f" {word} {describe(shape, square)}"
    if not question.is_plain:
        return NoTourError(f"there is no {wanted} that meets the conditions: {reason}")
    if geometry.mask is not None and isinstance(geometry, Flat):
        reason = f"{reason}; longest_tour finds one that skips a few squares"
    return NoTourError(f"there is no {wanted}: {reason}")


def ask(
    geometry: Leaps, start: SquareLike | None, end: SquareLike | None, closed: bool
) -> Question:
    check_tourable(geometry)
    first = None if start is None else geometry.free_square(start, "start")
    last = None if end is None else geometry.free_square(end, "end")
    check_flag(closed, "closed")
    if first is not None and first == last and geometry.free > 1:
        raise ValueError(
            f"start and end are both {first}, but a tour visits a square once; "
            "for a tour that can return to its start, use closed=True and no end"
        )
    return Question(geometry, first, last, bool(closed))
