"""Every proof that there is no tour, short of a search. Each takes the view in which it holds.

A `..._fault` returns the reason that there is no tour, or None. On an empty board, `refute` takes
constant time, or time in proportion to the conditions. An *inspection* looks at every square.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, pairwise
from math import gcd

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import some
from .._core.arrays import parts
from .._core.geometry import Flat
from .._core.squares import Square, counted, describe
from .._core.stopping import log, paced
from .._kernels.tours import survey
from .colours import colour_counts
from .graph import GraphQuestion
from .padded import PaddedQuestion
from .question import Question, RefutedError, pair, shape_of
from .symmetry import can_go_round, diameters, turned_numbers

_TOO_FEW = "a closed tour needs at least 3 {}"
_NOT_CLOSING = "its end is not one move from its start"


def _raise_any(name: str, reason: str | None) -> None:
    if reason:
        log.debug("proof %s: there is no tour: %s", name, reason)
        raise RefutedError(reason)


def _names(question: Question, squares: Iterable[Square]) -> str:
    return " and ".join(describe(question.geometry.shape, square) for square in squares)


def _balance_fault(
    counts: tuple[int, int], ends: list[int], closed: bool, note: str = ""
) -> str | None:
    """Every move changes colour. `counts` are the squares of colours 0 and 1, as `ends` are."""
    light, dark = counts
    if abs(light - dark) > (not closed):
        need = "equal numbers" if closed else "numbers that differ by at most 1"
    elif light != dark and int(light > dark) in ends:
        need = "to start and end on the commoner colour"
    elif light == dark and ends in ([0, 0], [1, 1]):
        need = "its start and end on different colours"
    else:
        return None
    odd = "an odd number in all, " if closed and (light + dark) % 2 else ""
    return (
        f"the colours do not balance{note}. Every move changes colour, and there are {light:,} "
        f"squares of one and {dark:,} of the other, {odd}but it needs {need}"
    )


# On any board.


def _closing_fault(question: Question) -> str | None:
    if question.geometry.free < 3:
        return _TOO_FEW.format("squares")
    if question.start is None or question.end is None:
        return None
    if not question.geometry.joins(question.start, question.end):
        return _NOT_CLOSING
    if pair(question.start, question.end) in question.conditions.forbidden:
        return f"the closing move, between {_names(question, question.ends)}, is forbidden"
    return None


def _required_fault(question: Question) -> str | None:
    closed, required = question.closed, question.conditions.required
    if both := required & question.conditions.forbidden:
        return f"the move between {_names(question, min(both))} must be made, and must not"
    taken = Counter(() if closed else question.ends)
    taken.update(chain.from_iterable(paced(required)))
    if crowded := [square for square, moves in taken.items() if moves > 2]:
        return f"{_names(question, [min(crowded)])} would have more moves than a tour gives it"
    if len(required) >= question.geometry.free + closed:
        return "more moves are required than it makes"
    return None


def _prefix_fault(question: Question) -> str | None:
    """A prefix settles every move of the squares that it has left behind."""
    conditions = question.conditions
    if conditions.clues or not (conditions.required or conditions.forbidden):
        return None
    made, behind = question.moves_made(), set(question.behind)
    late = {move for move in paced(conditions.required) if behind.intersection(move)}
    if clash := (made & conditions.forbidden) | (late - made):
        between = _names(question, min(clash))
        return f"the squares given already settle the move between {between} the other way"
    return None


def _clash_fault(question: Question) -> str | None:
    squares: dict[int, Square] = {}
    for number, square in paced(question.numbers()):
        if squares.setdefault(number, square) != square:
            both = _names(question, (squares[number], square))
            return f"{both} cannot both have the number {counted(number)}"
    if len(set(squares.values())) < len(squares):
        ((square, _),) = Counter(squares.values()).most_common(1)
        return f"{_names(question, [square])} cannot have two numbers"
    return None


def _gap_fault(question: Question, is_astray: Callable[[Square, Square, int], bool]) -> str | None:
    """`is_astray` says whether no walk of so many moves can join two squares."""
    squares = dict(question.numbers())
    numbers = sorted(squares)
    for first, last in paced(list(pairwise(numbers + numbers[: question.closed]))):
        one, other, moves = squares[first], squares[last], (last - first) % question.geometry.free
        if is_astray(one, other, moves):
            return (
                f"the numbers {counted(first)} and {counted(last)} are on "
                f"{_names(question, (one, other))}, which no walk of {some(moves, 'move')} joins"
            )
    return None


def _neighbours_fault(question: Question) -> str | None:
    joins = question.geometry.joins
    return _gap_fault(question, lambda one, other, moves: moves == 1 and not joins(one, other))


# On a flat board.


def _colour_fault(flat: Flat, question: Question) -> str | None:
    ends = [flat.colour(square) for square in question.ends]
    note = "" if sum(flat.leap) % 2 else " (this piece's colours are not the chessboard's)"
    return _balance_fault(colour_counts(flat), ends, question.closed, note)


def _rectangle_fault(flat: Flat, question: Question) -> str | None:
    """The theorems for the knight on an empty rectangle. Closed tours are Schwenk's (1991)."""
    shape = shape_of(flat)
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


def _lattice_fault(flat: Flat) -> str | None:
    """On an empty board, a piece such as the camel never gets to the square next door."""
    a, b = flat.leap
    if flat.free > 1 and (gcd(a, b) > 1 or (a + b) % 2 == 0):
        return "the board is in pieces; no moves join two squares that share a side"
    return None


def _symmetry_fault(flat: Flat, question: Question) -> str | None:
    """A symmetric tour goes round; or under a half-turn, it makes two diameters."""
    conditions, (rows, cols) = question.conditions, shape_of(flat)
    if rows % 2 and cols % 2 and flat.is_free((rows // 2, cols // 2)):
        return "the centre square stays put, and no other does"
    across = diameters(flat, conditions)
    if conditions.symmetry == 4 or len(across) < 2:
        if not can_go_round(flat, conditions.symmetry):
            moves = flat.free // conditions.symmetry
            does = "keeps" if moves % 2 else "swaps"
            return f"the turn {does} the colours, and {moves:,} moves do not"
        if not conditions.required.isdisjoint(across):
            return "a move across the centre is required, and there is no second one"
    if conditions.clues and turned_numbers(flat, conditions, dict(question.numbers())) is None:
        return "the turn does not take the numbers that are given to their places"
    return None


def _numbers_fault(flat: Flat, question: Question) -> str | None:
    """What the colours, the reach of a move and the theorems say of a puzzle's numbers."""
    shape, numbers, longest = shape_of(flat), question.numbers(), flat.leap[1]
    if flat.free % 2:
        (light, dark), (number, square) = colour_counts(flat), numbers[0]
        if (flat.colour(square) + number) % 2 != (dark > light):
            return (
                f"the commoner colour holds the {'odd' if counted(0) else 'even'} numbers, "
                f"so {describe(shape, square)} cannot be {counted(number)}"
            )
    if flat.is_knight_rectangle and 4 in shape:
        for number, square in paced(numbers):
            if (square[shape.index(4)] in (1, 2)) != (number + (2 * number >= flat.free)) % 2:
                return (
                    "on a board 4 squares wide, the outer lines hold every other number, from the "
                    f"first and from the last up to halfway, so {describe(shape, square)} cannot "
                    f"be {counted(number)}"
                )

    def is_astray(one: Square, other: Square, moves: int) -> bool:
        if moves == 1:
            return not flat.joins(one, other)
        span = max(abs(one[0] - other[0]), abs(one[1] - other[1]))
        is_off_colour = (flat.colour(one) + flat.colour(other) + moves) % 2 == 1
        return is_off_colour or span > moves * longest

    return _gap_fault(question, is_astray)


def refute_numbers(question: Question) -> None:
    """Raise `RefutedError` if the squares whose numbers are given cannot all have them."""
    geometry, clues = question.geometry, question.conditions.clues
    if clues or question.ends:
        _raise_any("numbers", _clash_fault(question))
    if clues and isinstance(geometry, Flat):
        _raise_any("numbers", _numbers_fault(geometry, question))
    elif clues:
        _raise_any("numbers", _neighbours_fault(question))


def refute(question: Question) -> None:
    """Raise `RefutedError` if the question is ruled out. Its numbers must not clash."""
    flat, conditions = question.geometry, question.conditions
    if conditions.required:
        _raise_any("required moves", _required_fault(question))
    if question.closed:
        _raise_any("closing", _closing_fault(question))
    if conditions.prefix:
        _raise_any("prefix", _prefix_fault(question))
    if not isinstance(flat, Flat):
        return
    if flat.is_knight_rectangle:
        _raise_any("rectangle", _rectangle_fault(flat, question))
        if not (question.closed or question.start or question.end):
            return  # the colours balance, and counting them takes longer than a small tour
    elif flat.mask is None:
        _raise_any("lattice", _lattice_fault(flat))
    _raise_any("colours", _colour_fault(flat, question))
    if conditions.symmetry > 1:
        _raise_any("symmetry", _symmetry_fault(flat, question))


def refute_closing(size: int, moves: NDArray[np.int32], start: int | None, end: int | None) -> None:
    """Raise `RefutedError` if a graph is too small for a closed tour, or its ends are apart."""
    if size < 3:
        _raise_any("closing", _TOO_FEW.format("vertices"))
    if not (start is None or end is None or (moves == sorted([start, end])).all(axis=1).any()):
        _raise_any("closing", _NOT_CLOSING)


# The inspection, for two squares or more.


def _cramped_fault(
    cramped: list[tuple[int, int]],
    ends: list[int],
    closed: bool,
    name: Callable[[int], str],
    noun: str = "square",
) -> str | None:
    """`cramped` has the first few squares with under two moves, each with its number of moves."""
    if stranded := [square for square, moves in cramped if not moves]:
        return f"{noun} {name(stranded[0])} cannot be entered or left"
    spare_ends = 0 if closed else 2 - len(ends)
    dead_ends = [square for square, _ in cramped if closed or square not in ends]
    if len(dead_ends) <= spare_ends:
        return None
    reason = f"{noun} {name(dead_ends[0])} has one move, so it cannot be both entered and left"
    others = " and ".join(map(name, dead_ends[1 : spare_ends + 1]))
    return f"{reason}; nor can {others}, and a tour has only two ends" if others else reason


def _pieces_fault(
    apart: tuple[int, int] | None, name: Callable[[int], str], noun: str = "square"
) -> str | None:
    if apart is None:
        return None
    whole = "board" if noun == "square" else "graph"
    return f"the {whole} is in pieces; no moves join {name(apart[0])} to {name(apart[1])}"


def inspect_board(question: Question, padded: PaddedQuestion) -> None:
    """Raise `RefutedError` if a square has too few moves, or is cut off. It needs no graph."""
    cramped, ends = survey.cramped(padded.free, padded.links), padded.given_ends(question)
    _raise_any("inspection", _cramped_fault(cramped, ends, question.closed, padded.name))
    apart = survey.apart(padded.links, padded.steps, padded.size)
    _raise_any("inspection", _pieces_fault(apart, padded.name))


def _turn_fault(question: GraphQuestion, image: NDArray[np.int32]) -> str | None:
    """A symmetry either moves a closed tour round, or reflects it, which takes a half-turn."""
    graph, vertices = question.graph, np.arange(question.graph.size)
    order = 2 if (image[image] == vertices).all() else 4
    fixed = int(np.count_nonzero((image if order == 2 else image[image]) == vertices))
    swaps = graph.darks is not None and image[0] >= graph.darks
    if not fixed and graph.size % order == 0:
        if graph.darks is None or swaps == graph.size // order % 2:
            return None
    elif order == 4:
        return "the turn must move every square, and the centre stays put"
    crossing = sum(
        int(np.count_nonzero(image[graph.moves[rows, 0]] == graph.moves[rows, 1]))
        for (rows,) in parts((len(graph.moves),))
    )
    # A reflection has two places that stay put, each a square or the middle of a move.
    if order == 2 and fixed <= 2 and fixed % 2 == graph.size % 2 and fixed + crossing >= 2:
        return None
    if fixed:
        return "the centre stays put, and so must a move across it, but there is none"
    does = "swaps" if swaps else "keeps"
    return f"the turn {does} the colours, and {graph.size // order:,} moves do not"


def inspect_graph(question: GraphQuestion) -> None:
    """Raise `RefutedError` for those reasons, or if its own colours or symmetry forbid a tour."""
    graph, name = question.graph, question.name
    few = np.flatnonzero(graph.degrees < 2)[:5].tolist()
    cramped = [(vertex, graph.degrees.item(vertex)) for vertex in few]
    _raise_any(
        "inspection", _cramped_fault(cramped, question.ends, question.closed, name, question.noun)
    )
    _raise_any("inspection", _pieces_fault(graph.apart, name, question.noun))
    if graph.darks is not None:
        ends = [int(end < graph.darks) for end in question.ends]
        counts = graph.size - graph.darks, graph.darks
        _raise_any("colours", _balance_fault(counts, ends, question.closed))
    if question.image is not None:
        _raise_any("symmetry", _turn_fault(question, question.image))
