"""The rules of the three levels of puzzle, as plainly as they can be put."""

from itertools import pairwise
from typing import TypeAlias

from .._core.squares import Square
from ..board import geometry_of
from ..puzzles import Puzzle
from .moves import moves_of, neighbours

Around: TypeAlias = dict[Square, set[Square]]  # each free square's neighbours
Candidates: TypeAlias = list[set[Square]]  # by number


def _easy(around: Around, clues: dict[int, Square]) -> Candidates:
    placed, before = dict(clues), None
    while len(placed) != before:
        before = len(placed)
        for number in range(len(around)):
            beside = [placed[other] for other in (number - 1, number + 1) if other in placed]
            if beside and number not in placed:
                near = set.intersection(*(around[square] for square in beside))
                if len(empty := near - set(placed.values())) == 1:
                    placed[number] = empty.pop()
    return [{placed[number]} if number in placed else set() for number in range(len(around))]


def _medium(around: Around, given: Candidates) -> Candidates | None:
    """None, if a number or a square is left with no candidate."""
    candidates, before = [set(squares) for squares in given], None
    while (total := sum(map(len, candidates))) != before:
        before, pairs = total, list(pairwise(range(len(around))))
        for number, other in pairs + [pair[::-1] for pair in reversed(pairs)]:
            candidates[other] = {x for x in candidates[other] if around[x] & candidates[number]}
        for number, squares in enumerate(candidates):
            if len(squares) == 1:
                for others in candidates[:number] + candidates[number + 1 :]:
                    others -= squares
        for square in around:
            holders = [number for number, squares in enumerate(candidates) if square in squares]
            if not holders:
                return None
            if len(holders) == 1:
                candidates[holders[0]] = {square}
    return candidates if all(candidates) else None


def _hard(around: Around, given: Candidates) -> Candidates | None:
    while (candidates := _medium(around, given)) is not None:
        trials = (
            (k, x) for k, squares in enumerate(candidates) if len(squares) == 2 for x in squares
        )
        for number, square in trials:
            if _medium(around, [*candidates[:number], {square}, *candidates[number + 1 :]]) is None:
                given = candidates
                given[number] = given[number] - {square}
                break
        else:
            return candidates
    return None


def finishes(puzzle: Puzzle, level: str) -> bool:
    """Whether the rules of a level fill the puzzle's grid, and that grid is a tour."""
    geometry = geometry_of(puzzle.board)
    moves = moves_of(geometry.piece)
    around = {x: set(neighbours(geometry, x, moves)) for x in geometry.free_squares()}
    clues = {puzzle.clues.item(square): square for square in around if puzzle.clues[square] >= 0}
    unclued = around.keys() - clues.values()
    given = [{clues[number]} if number in clues else unclued for number in range(len(around))]
    if level == "easy":
        found: Candidates | None = _easy(around, clues)
    else:
        found = {"medium": _medium, "hard": _hard}[level](around, given)
    if found is None or any(len(squares) != 1 for squares in found):
        return False
    return all(other in around[one] for (one,), (other,) in pairwise(found))


def level(puzzle: Puzzle) -> str | None:
    """The first level whose rules finish the puzzle, as its `.level` is."""
    return next((name for name in ("easy", "medium", "hard") if finishes(puzzle, name)), None)
