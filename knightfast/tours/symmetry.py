"""What a turn of a flat board says about the tours that it keeps."""

from functools import partial

from .._core.geometry import Flat
from .._core.squares import Square
from .._core.stopping import paced
from .question import Conditions, Pair, pair, rotated, shape_of


def diameters(flat: Flat, conditions: Conditions) -> list[Pair]:
    """The moves across the centre that are allowed. A half-turn maps each onto itself."""
    shape = rows, cols = shape_of(flat)
    found = set()
    for down, across in flat.moves:
        square = (rows - 1 - down) // 2, (cols - 1 - across) // 2
        image = rotated(shape, 2, square)
        if flat.is_free(square) and flat.joins(square, image):
            found.add(pair(square, image))
    return sorted(found - conditions.forbidden)


def can_go_round(flat: Flat, symmetry: int) -> bool:
    """Whether the colours let a symmetric tour go from a square to its image, and so on round."""
    square = next(flat.free_squares())
    changes_colour = flat.colour(square) != flat.colour(rotated(shape_of(flat), symmetry, square))
    return changes_colour == flat.free // symmetry % 2


def turned_numbers(
    flat: Flat, conditions: Conditions, squares: dict[int, Square]
) -> dict[int, Square] | None:
    """Some numbered squares, with their images too if those can be told; or None, if none fit.

    A turn adds a constant to every number, or a half-turn takes each from one that is odd.
    """
    size, symmetry = flat.free, conditions.symmetry
    turn = partial(rotated, shape_of(flat), symmetry)
    numbers = {square: number for number, square in paced(squares.items())}
    rules = []  # each is a factor and a constant
    if can_go_round(flat, symmetry):
        rules += sorted({(1, size // symmetry), (1, size - size // symmetry)})
    if symmetry == 2 and len(diameters(flat, conditions)) >= 2:
        sums = (k + numbers[turn(x)] for k, x in paced(squares.items()) if turn(x) in numbers)
        if (constant := next(sums, None)) is None:
            return squares
        if constant % 2:
            rules.append((-1, constant))
    fitting = []
    for factor, constant in rules:
        placed = set(squares.items())
        for _ in range(symmetry - 1):
            placed |= {((factor * k + constant) % size, turn(x)) for k, x in paced(placed)}
        if len(more := dict(placed)) == len(placed) == len(set(more.values())):
            fitting.append(more)
    if not fitting:
        return None
    return fitting[0] if len(fitting) == 1 else squares
