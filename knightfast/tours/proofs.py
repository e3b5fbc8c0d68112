"""Proofs that there is no tour, short of a search. Each row of `PROOFS` says where it holds.

On an empty board they take constant time, or time in proportion to the conditions.
"""

from collections import Counter
from collections.abc import Callable
from itertools import chain, pairwise
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Geometry
from .._core.pieces import KNIGHT, moves_on
from .._core.squares import Square, counted, describe
from .._core.stopping import Watch, log, paced
from .colours import colour_counts
from .question import Pair, Question, RefutedError, pair, rotated, shape_of


def is_knight_rectangle(geometry: Geometry) -> bool:
    return geometry.mask is None and geometry.piece == KNIGHT


def _colour_fault(question: Question, watch: Watch) -> str | None:
    """Every move changes colour."""
    geometry, closed = question.geometry, question.closed
    light, dark = colour_counts(geometry, watch)
    colours = [geometry.piece.colour(square) for square in question.ends]
    if abs(light - dark) > (not closed):
        need = "equal numbers" if closed else "numbers that differ by at most 1"
    elif light != dark and int(light > dark) in colours:
        need = "to start and end on the commoner colour"
    elif light == dark and colours in ([0, 0], [1, 1]):
        need = "its start and end on different colours"
    else:
        return None
    a, b = geometry.piece[:2]
    odd = "an odd number in all, " if closed and geometry.free % 2 else ""
    kinds = "" if (a + b) % 2 else " (this piece's colours are not the chessboard's)"
    return (
        f"the colours do not balance{kinds}. Every move changes colour, and there are {light:,} "
        f"squares of one and {dark:,} of the other, {odd}but it needs {need}"
    )


def _rectangle_fault(question: Question, _: Watch) -> str | None:
    """The theorems for the knight on an empty rectangle. Closed tours are Schwenk's (1991)."""
    shape = shape_of(question.geometry)
    short, long = sorted(shape)
    if short <= 2 and long > 1:
        return "on a board under 3 squares wide, the knight cannot reach every square"
    if (short, long) == (3, 3):
        return "the centre square cannot be entered or left"
    if (short, long) in ((3, 5), (3, 6), (4, 4)):
        return "it is too small, as 3x5, 3x6 and 4x4 are known to be"
    if question.closed and (short == 4 or (short, long) in ((3, 4), (3, 8))):
        return "by Schwenk's theorem, 3x4, 3x8 and every 4xn board have none that is closed"
    if short == 4 and any(square[shape.index(4)] in (1, 2) for square in question.ends):
        return (
            "on a board 4 squares wide, both ends must be in the two outer lines, since every "
            "move from those goes to an inner line and every move changes colour"
        )
    return None


def _lattice_fault(question: Question, _: Watch) -> str | None:
    """On an empty board, a piece such as the camel never gets to the square next door."""
    piece = question.geometry.piece
    if question.geometry.free > 1 and (gcd(piece.a, piece.b) > 1 or (piece.a + piece.b) % 2 == 0):
        return "the board is in pieces; no moves join two squares that share a side"
    return None


def _closing_fault(question: Question, _: Watch) -> str | None:
    if question.geometry.free < 3:
        return "a closed tour needs at least 3 squares"
    if len(question.ends) == 2 and not question.geometry.joins(*question.ends):
        return "its end is not one move from its start"
    return None


def _required_fault(question: Question, watch: Watch) -> str | None:
    geometry, closed, required = question.geometry, question.closed, question.conditions.required
    if both := required & question.conditions.forbidden:
        one, other = (describe(geometry.shape, square) for square in min(both))
        return f"the move between {one} and {other} must be made, and must not"
    taken = Counter(() if closed else question.ends)
    taken.update(chain.from_iterable(paced(required, watch)))
    if crowded := [square for square, moves in taken.items() if moves > 2]:
        return (
            f"{describe(geometry.shape, min(crowded))} would have more moves than a tour gives it"
        )
    return (
        "more moves are required than it makes" if len(required) >= geometry.free + closed else None
    )


def diameters(question: Question) -> list[Pair]:
    """The moves across the centre that are allowed. A half-turn maps each onto itself."""
    geometry = question.geometry
    shape = rows, cols = shape_of(geometry)
    found = set()
    for down, across in moves_on(geometry.piece, shape):
        square = (rows - 1 - down) // 2, (cols - 1 - across) // 2
        if geometry.is_free(square) and geometry.piece.joins(
            square, image := rotated(shape, 2, square)
        ):
            found.add(pair(square, image))
    return sorted(found - question.conditions.forbidden)


def can_go_round(question: Question, watch: Watch) -> bool:
    """Whether the colours let a symmetric tour go from a square to its image, and so on round."""
    geometry, symmetry = question.geometry, question.conditions.symmetry
    square = next(geometry.free_squares(watch))
    image = rotated(shape_of(geometry), symmetry, square)
    return (geometry.piece.colour(square) != geometry.piece.colour(image)) == (
        geometry.free // symmetry % 2
    )


def _symmetry_fault(question: Question, watch: Watch) -> str | None:
    """A symmetric tour goes round; or under a half-turn, it makes two diameters."""
    geometry, conditions = question.geometry, question.conditions
    rows, cols = shape_of(geometry)
    if rows % 2 and cols % 2 and geometry.is_free((rows // 2, cols // 2)):
        return "the centre square stays put, and no other does"
    if conditions.symmetry == 2 and len(diameters(question)) >= 2:
        return None
    if not can_go_round(question, watch):
        moves = geometry.free // conditions.symmetry
        return (
            f"the turn {'keeps' if moves % 2 else 'swaps'} the colours, and {moves:,} moves do not"
        )
    if not conditions.required.isdisjoint(diameters(question)):
        return "a move across the centre is required, and there is no second one"
    return None


class Proof(NamedTuple):
    name: str
    holds: Callable[[Question], object]  # true for the questions to which it may be put
    fault: Callable[[Question, Watch], str | None]  # the reason that there is no tour
    any_graph: bool = False  # whether it holds on a general board too


PROOFS = (
    Proof("required moves", lambda question: question.conditions.required, _required_fault, True),
    Proof("closing", lambda question: question.closed, _closing_fault, True),
    Proof("rectangle", lambda question: is_knight_rectangle(question.geometry), _rectangle_fault),
    Proof("lattice", lambda question: question.geometry.mask is None, _lattice_fault),
    Proof("colours", lambda question: True, _colour_fault),
    Proof("symmetry", lambda question: question.conditions.symmetry > 1, _symmetry_fault),
)


def refute(question: Question, watch: Watch) -> None:
    """Raise `RefutedError` if any proof rules the question out."""
    geometry = question.geometry
    if not (question.start or question.end or question.closed or question.conditions.required) and (
        is_knight_rectangle(geometry) and min(shape_of(geometry)) >= 5
    ):
        return  # none does, and on a small board asking them takes longer than a tour
    for name, holds, fault, any_graph in PROOFS:
        may_ask = any_graph or not geometry.piece.general
        if may_ask and holds(question) and (reason := fault(question, watch)):
            log.debug("proof %s: there is no tour: %s", name, reason)
            raise RefutedError(reason)


def _number_fault(geometry: Geometry, squares: dict[int, Square], watch: Watch) -> str | None:
    """What the theorems about a tour's ends say of its other numbers, if these agree in colour."""
    shape, (number, square) = shape_of(geometry), next(iter(squares.items()))
    if geometry.free % 2:
        light, dark = colour_counts(geometry, watch)
        if (geometry.piece.colour(square) + number) % 2 != (dark > light):
            name = describe(shape, square)
            kind = ("even", "odd")[counted(0)]
            return (
                f"the commoner colour holds the {kind} numbers, "
                f"so {name} cannot be {counted(number)}"
            )
    if not (is_knight_rectangle(geometry) and 4 in shape):
        return None
    for number, square in paced(squares.items(), watch):
        if (square[shape.index(4)] in (1, 2)) != (number + (2 * number >= geometry.free)) % 2:
            name = describe(shape, square)
            return (
                "on a board 4 squares wide, the outer lines hold every other number, from the "
                f"first and from the last up to halfway, so {name} cannot be {counted(number)}"
            )
    return None


def halves(question: Question, squares: NDArray[np.int32]) -> NDArray[np.uint8] | None:
    """Where it is known, which half of the numbers each of some squares has: 0 or 1.

    On a board 4 wide, the knight alternates between outer and inner lines, but for one move
    halfway. So one half is the light outer squares and the dark inner ones, and a clue says which.
    """
    shape = shape_of(question.geometry)
    if not (is_knight_rectangle(question.geometry) and 4 in shape):
        return None
    number, clue = question.conditions.clues[0]
    every = np.vstack([squares, clue])
    kinds = (every.sum(axis=1) + np.isin(every[:, shape.index(4)], (1, 2))) % 2
    return np.asarray(kinds[:-1] ^ kinds[-1] ^ (2 * number >= question.geometry.free), np.uint8)


def refute_numbers(question: Question, squares: dict[int, Square], watch: Watch) -> None:
    """Likewise, for the squares whose numbers are given."""
    geometry, numbers, piece = question.geometry, sorted(squares), question.geometry.piece
    parities = {}
    if not piece.general:
        if reason := _number_fault(geometry, squares, watch):
            raise RefutedError(reason)
        parities = {k: (piece.colour(x) + k) % 2 for k, x in paced(squares.items(), watch)}
    for first, last in paced(list(pairwise(numbers + numbers[: question.closed])), watch):
        one, other, moves = squares[first], squares[last], (last - first) % geometry.free
        span = max(abs(one[0] - other[0]), abs(one[1] - other[1]))
        is_astray = parities and (
            (parities[first] + parities[last] + (last < first) * geometry.free) % 2
            or span > moves * piece.b
        )
        if is_astray or (moves == 1 and not geometry.joins(one, other)):
            raise RefutedError(
                f"the numbers {counted(first)} and {counted(last)} are on "
                f"{describe(geometry.shape, one)} and {describe(geometry.shape, other)}, "
                f"which no walk of {moves:,} move{'s' * (moves > 1)} joins"
            )
