"""Conditions as users give them, and the last check that a tour meets them."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arguments import Integer, check_choice, is_integer, show
from .._core.arrays import as_grid, equal, parts
from .._core.geometry import Leaps
from .._core.squares import Square, SquareLike, counted, describe, is_one_square
from .._core.stopping import paced
from ..errors import InvalidTourError
from .job import Source
from .question import Conditions, Pair, Question, pair, shape_of

CluesLike: TypeAlias = Mapping[Any, Integer] | ArrayLike
MovesLike: TypeAlias = Iterable[Iterable[SquareLike]]

SYMMETRIES = {"half-turn": 2, "quarter-turn": 4}


def _items(given: object, name: str, expected: str) -> Iterator[tuple[int, Any]]:
    is_scalar = isinstance(given, str) or getattr(given, "ndim", 1) == 0
    if is_scalar or not isinstance(given, Iterable):
        raise TypeError(f"{name} must be a collection of {expected}, not {show(given)}")
    if isinstance(given, np.ndarray) and given.size < 1 << 16:
        given = given.tolist()  # which is far quicker to read
    return enumerate(paced(given))


def _prefix(geometry: Leaps, given: object) -> tuple[Square, ...]:
    if isinstance(given, Set) or is_one_square(given):
        raise TypeError(f"prefix must be a collection of squares in order, not {show(given)}")
    steps: dict[Square, int] = {}
    last, leaps = None, set(geometry.moves)
    for step, item in _items(given, "prefix", "squares"):
        try:
            square = geometry.free_square(item, "prefix")
        except ValueError as error:
            raise InvalidTourError(f"step {counted(step)}: {error}", step=step) from None
        if steps.setdefault(square, step) != step:
            name = describe(geometry.shape, square)
            raise InvalidTourError(
                f"prefix step {counted(step)}: {name} is repeated, "
                f"from step {counted(steps[square])}",
                step=step,
            )
        is_leap = not last or (square[0] - last[0], square[1] - last[1]) in leaps
        if last and not (is_leap or geometry.joins(last, square)):
            raise InvalidTourError(
                f"prefix step {counted(step)} is illegal: {_no_move(geometry, last, square)}",
                step=step,
            )
        last = square
    return tuple(steps)


def _no_move(geometry: Leaps, one: Square, other: Square) -> str:
    names = describe(geometry.shape, one), describe(geometry.shape, other)
    return f"{names[0]} to {names[1]} is not a {geometry.piece.noun}'s move"


def _moves(geometry: Leaps, given: object, name: str) -> frozenset[Pair]:
    moves = set()
    for at, item in _items(given, name, "pairs of squares"):
        squares = [] if is_one_square(item) else list(item)
        if len(squares) != 2:
            raise ValueError(f"{name}[{at}] must be a pair of squares, not {show(item)}")
        one, other = (geometry.free_square(square, f"{name}[{at}]") for square in squares)
        if not geometry.joins(one, other):
            raise ValueError(f"{name}[{at}]: {_no_move(geometry, one, other)}")
        moves.add(pair(one, other))
    return frozenset(moves)


def _grid_clues(geometry: Leaps, given: Any) -> Iterator[tuple[Any, object]]:
    grid = as_grid(given, "clues")
    if grid.shape != geometry.shape:
        raise ValueError(
            f"clues must be a mapping, or an array of the board's shape {geometry.shape}, "
            f"not of shape {grid.shape}"
        )
    if grid.dtype.kind not in "iu":
        raise TypeError(f"clues must hold integers, with -1 where unknown, not {grid.dtype}")
    for part in parts(shape_of(geometry), 1 << 14):
        rows, cols = (grid[part] != -1).nonzero()  # a masked cell is left out
        squares = zip((rows + part[0].start).tolist(), (cols + part[1].start).tolist(), strict=True)
        yield from zip(squares, grid[part][rows, cols].tolist(), strict=True)


def _clues(geometry: Leaps, given: object) -> tuple[tuple[int, Square], ...]:
    clues: dict[int, Square] = {}
    numbers: dict[Square, int] = {}
    items = given.items() if isinstance(given, Mapping) else _grid_clues(geometry, given)
    needs_checking = isinstance(given, Mapping) or geometry.mask is not None
    for item, given_number in paced(items):
        square = geometry.free_square(item, "the clue on") if needs_checking else item
        if type(given_number) is not int and not is_integer(given_number):
            raise TypeError(f"a clue must be an integer, not {show(given_number)}")
        number = int(given_number)
        if not 0 <= number < geometry.free:
            last = counted(geometry.free - 1)
            fault = f"is out of range: move numbers go from {counted(0)} to {last:,}"
        elif clues.setdefault(number, square) != square:
            fault = f"is repeated, from {describe(geometry.shape, clues[number])}"
        elif numbers.setdefault(square, number) != number:
            fault = f"is that square's second, after {counted(numbers[square])}"
        else:
            continue
        name = describe(geometry.shape, square)
        raise ValueError(f"the clue {show(counted(number))} on {name} {fault}")
    return tuple([(number, clues[number]) for number in sorted(clues)])


def _symmetry(question: Question, symmetry: str) -> int:
    check_choice(symmetry, "symmetry", tuple(SYMMETRIES))
    if not question.closed:
        raise ValueError("symmetry needs closed=True")
    geometry, order = question.geometry, SYMMETRIES[symmetry]
    rows, cols = shape_of(geometry)
    if (order == 4 and (rows != cols or geometry.wrap in ("rows", "cols"))) or not (
        geometry.mask is None or equal(geometry.mask, np.rot90(geometry.mask, 4 // order))
    ):
        raise ValueError(f"a {symmetry} does not map this {rows}x{cols} board onto itself")
    return order


def with_conditions(
    question: Question,
    prefix: object,
    clues: object,
    require: object,
    forbid: object,
    symmetry: str | None,
) -> Question:
    unset = ()
    if prefix is require is forbid is unset and clues is symmetry is None:
        return question
    geometry = question.geometry
    conditions = Conditions(
        () if prefix is unset else _prefix(geometry, prefix),
        () if clues is None else _clues(geometry, clues),
        frozenset() if require is unset else _moves(geometry, require, "require"),
        frozenset() if forbid is unset else _moves(geometry, forbid, "forbid"),
        1 if symmetry is None else _symmetry(question, symmetry),
    )
    return question._replace(conditions=conditions)


def _is_symmetric(question: Question, grid: NDArray[np.int32]) -> bool:
    """Then the turn adds a constant to each number, or takes each from one, round the loop."""
    size = question.geometry.free
    image = np.rot90(grid, 4 // question.conditions.symmetry)
    first = next(question.geometry.free_squares())
    for combine in np.subtract, np.add:
        constant = int(combine(int(grid[first]), int(image[first]))) % size
        for part in parts(grid.shape, 1 << 16):
            found = combine(grid[part], image[part])
            other = np.int64(constant + (size if combine is np.add else -size)).astype(np.int32)
            if ((found != constant) & (found != other) & (grid[part] >= 0)).any():
                break
        else:
            return True
    return False


def check_met(question: Question, tour: Source) -> None:
    """A failure here is a fault of this package."""
    conditions, grid, last = question.conditions, tour.grid(), question.geometry.free - 1
    number, gaps = grid.item, (1, last) if question.closed else (1,)

    def makes(move: Pair) -> bool:
        return abs(number(move[0]) - number(move[1])) in gaps

    if not (
        (question.start is None or number(question.start) == 0)
        and (question.end is None or number(question.end) == last)
        and list(map(number, conditions.prefix)) == list(range(len(conditions.prefix)))
        and all(number(square) == clue for clue, square in paced(conditions.clues))
        and all(map(makes, paced(conditions.required)))
        and not any(map(makes, paced(conditions.forbidden)))
        and (conditions.symmetry == 1 or _is_symmetric(question, grid))
    ):
        raise RuntimeError("the tour that was found does not meet its conditions")
