"""Proofs that there is no tour, short of a search. Each raises `NoTourError` with its reason."""

import random
from collections import Counter
from itertools import chain, islice
from math import gcd

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts, where
from .._core.geometry import Geometry
from .._core.pieces import KNIGHT
from .._core.squares import Square, counted, describe
from .._core.stopping import Watch, paced
from .._kernels.tours import survey
from ..errors import NoTourError
from .padded import Padded
from .question import Question, shape_of

_ADVICE = "; longest_tour finds one that skips a few squares"


def no_tour(question: Question, reason: str) -> NoTourError:
    geometry, start, end, closed, _ = question
    rows, cols = shape = shape_of(geometry)
    wanted = f"{'closed ' * closed}{geometry.piece.noun}'s tour of "
    wanted += f"{'the' if geometry.mask is None else 'this'} {rows}x{cols} board"
    for word, square in (("from", start), ("to", end)):
        if square is not None:
            wanted += f" {word} {describe(shape, square)}"
    if not question.is_plain:
        return NoTourError(f"there is no {wanted} that meets the conditions: {reason}")
    return NoTourError(f"there is no {wanted}: {reason}{_ADVICE * (geometry.mask is not None)}")


def reworded(proof: NoTourError, asked: Question, context: str) -> NoTourError:
    """The proof for an equal question, as one for what was asked."""
    return no_tour(asked, context + str(proof).partition(": ")[2].removesuffix(_ADVICE))


def exhausted(question: Question) -> NoTourError:
    return no_tour(question, "the search was exhausted, having tried every possibility")


def is_knight_rectangle(geometry: Geometry) -> bool:
    return geometry.mask is None and geometry.piece == KNIGHT


def colour_counts(geometry: Geometry, watch: Watch) -> tuple[int, int]:
    """The free squares of the piece's colours 0 and 1."""
    rows, cols = shape_of(geometry)
    if geometry.mask is not None:
        dark = 0
        for part in parts((rows, cols), watch):
            colours = geometry.piece.colours(part).view(np.bool_)
            dark += int(np.count_nonzero(colours > geometry.mask[part]))
        return geometry.free - dark, dark
    a, b, _ = geometry.piece
    unit = gcd(a, b)
    # The colours come in stripes `unit` wide, and only an unpaired stripe tips the balance.
    down, across = (unit - abs(side % (2 * unit) - unit) for side in (rows, cols))
    excess = down * (across if (a + b) // unit % 2 else cols)
    return (geometry.free + excess) // 2, (geometry.free - excess) // 2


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
    a, b, _ = geometry.piece
    odd = "an odd number in all, " if closed and geometry.free % 2 else ""
    kinds = "" if (a + b) % 2 else " (this piece's colours are not the chessboard's)"
    return (
        f"the colours do not balance{kinds}. Every move changes colour, and there are {light:,} "
        f"squares of one and {dark:,} of the other, {odd}but it needs {need}"
    )


def _rectangle_fault(question: Question) -> str | None:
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


def number_fault(geometry: Geometry, squares: dict[int, Square], watch: Watch) -> str | None:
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


def _lattice_fault(geometry: Geometry) -> str | None:
    """On an empty board, a piece such as the camel never gets to the square next door."""
    a, b, _ = geometry.piece
    if geometry.mask is None and geometry.free > 1 and (gcd(a, b) > 1 or (a + b) % 2 == 0):
        return "the board is in pieces; no moves join two squares that share a side"
    return None


def _closing_fault(question: Question) -> str | None:
    geometry, start, end, closed, _ = question
    if closed and geometry.free < 3:
        return "a closed tour needs at least 3 squares"
    if closed and start is not None and end is not None and not geometry.piece.joins(start, end):
        return "its end is not one move from its start"
    return None


def _required_fault(question: Question, watch: Watch) -> str | None:
    geometry, _, _, closed, (_, _, required, forbidden, _) = question
    if both := required & forbidden:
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


def apply_theorems(question: Question, watch: Watch) -> None:
    """The proofs that need only counting. On an empty board they take constant time."""
    geometry, start, end, closed, conditions = question
    if conditions.required and (reason := _required_fault(question, watch)):
        raise no_tour(question, reason)
    if (
        not (start or end or closed)
        and is_knight_rectangle(geometry)
        and min(shape_of(geometry)) >= 5
    ):
        return  # none applies, and on a small board asking them takes longer than a tour
    reason = _closing_fault(question)
    if reason is None and is_knight_rectangle(question.geometry):
        reason = _rectangle_fault(question)
    reason = reason or _lattice_fault(question.geometry) or _colour_fault(question, watch)
    if reason is not None:
        raise no_tour(question, reason)


def with_random_start(question: Question, seed: int, watch: Watch) -> list[Question]:
    """The question with a start of a colour that can begin a tour; none if it has no free start."""
    geometry, start, end, closed, _ = question
    if start is not None or (end is not None if closed else question.conditions.required):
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


def _several(bits: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Not 0 just where two or more bits are set."""
    return bits & (bits - np.uint8(1))


def inspect_moves(question: Question, padded: Padded, watch: Watch) -> None:
    """The proofs that look at every square: one has too few moves, or the board is in pieces."""
    if is_knight_rectangle(question.geometry) and question.is_plain:
        return
    free, links = padded.free, padded.links
    for (stranded,) in where(lambda x: free[x] > links[x], free.shape, watch):
        raise no_tour(question, f"square {padded.name(stranded)} cannot be entered or left")
    given = [] if question.closed else [padded.place(square) for square in question.ends]
    cramped = where(lambda x: free[x] > _several(links[x]), free.shape, watch)
    dead_ends = list(islice((place for (place,) in cramped if place not in given), 3))
    spare_ends = 0 if question.closed else 2 - len(given)
    if len(dead_ends) > spare_ends:
        name = padded.name(dead_ends[0])
        reason = f"square {name} has one move, so it cannot be both entered and left"
        if spare_ends:
            others = " and ".join(map(padded.name, dead_ends[1 : spare_ends + 1]))
            reason += f"; nor can {others}, and a tour has only two ends"
        raise no_tour(question, reason)
    first = padded.place(next(question.geometry.free_squares(watch)))
    other = survey.unreached(padded.links, padded.steps, first, padded.size, watch)
    if other >= 0:
        raise no_tour(
            question,
            f"the board is in pieces; no moves join {padded.name(first)} to {padded.name(other)}",
        )
