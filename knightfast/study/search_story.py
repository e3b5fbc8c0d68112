"""A search's expansions, told one at a time: what was open, and why that square was taken."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import some
from .._core.squares import Square
from ..board import Board, geometry_of
from ..drawing.page import MOST_STEPS, Look, Step, Story

_KEY: list[tuple[Look, str]] = [
    (("open", "5.2", "2+3.2"), "open: moves + estimate, and the total"),
    (("head", "5", "1+4"), "being expanded"),
    (("closed", "2", ""), "expanded, with its moves"),
    (("goal", "goal", ""), "the goal"),
    (("done", "3", ""), "on the path"),
]
_ESTIMATES = {
    "zero": "no estimate",
    "euclidean": "the straight-line estimate",
    "auto": "the estimate for an empty board",
    "given": "given estimates",
}


class Aim(NamedTuple):
    goal: Square
    estimates: NDArray[np.float64]
    weight: float
    heuristic: str  # its name, or "given"


def _figure(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".") if number < 1e5 else f"{number:.2g}"


class _Teller:
    def __init__(self, board: Board, start: Square, aim: Aim | None) -> None:
        """The aim is not known of a search that was pickled without it."""
        self.board, self.aim, geometry = board, aim, geometry_of(board)
        to_goal = f" to {board.name(aim.goal)}, by {_ESTIMATES[aim.heuristic]}" if aim else ""
        if aim and aim.weight not in (0, 1):
            to_goal += f" times {_figure(aim.weight)}"
        title = f"A* for the {geometry.piece.noun}, from {board.name(start)}{to_goal}"
        self.story = Story(geometry, title, _KEY)
        self.moves, self.links = {start: 0}, {start: self.story.link(start, -1)}
        self.open = {start}
        self.totals = Counter([self._total(start)])  # of the open squares
        self.ranks = Counter([(self._total(start), 0)])  # and with their moves

    def _total(self, square: Square) -> float:
        left = self.aim.weight * self.aim.estimates.item(square) if self.aim else 0
        return self.moves[square] + left

    def _count(self, square: Square, change: int) -> None:
        self.totals[self._total(square)] += change
        self.ranks[self._total(square), self.moves[square]] += change

    def _look(self, square: Square, kind: str) -> Look:
        if not self.aim:
            return kind, str(self.moves[square]), ""
        weight = "" if self.aim.weight == 1 else f"{_figure(self.aim.weight)}×"
        sum_of = f"{self.moves[square]}+{weight}{_figure(self.aim.estimates.item(square))}"
        classes = f"{kind} goal" if square == self.aim.goal else kind
        return classes, _figure(self._total(square)), sum_of

    def _why(self, square: Square) -> str:
        total, moves = self._total(square), self.moves[square]
        if not self.aim:
            return f"which is {some(moves, 'move')} from the start"
        if len(self.open) == 1:
            reason = "the only open square"
        else:
            reason = "the open square with the least total"
        weight = "" if self.aim.weight == 1 else f"{_figure(self.aim.weight)} × "
        estimate = _figure(self.aim.estimates.item(square))
        reason += f" ({some(moves, 'move')} + {weight}an estimate of {estimate} = {_figure(total)})"
        if ties := self.totals[total] - 1:
            cause = "it has the most moves"
            if self.ranks[total, moves] > 1:
                cause = "it is the topmost, then leftmost, of those with the most moves"
            reason += f"; it wins the tie with {some(ties, 'other')} because {cause}"
        return reason

    def _open_round(self, square: Square) -> list[Square]:
        moves = self.moves[square] + 1
        opened = [x for x in self.board.moves(square) if moves < self.moves.get(x, moves + 1)]
        for other in opened:
            if other in self.open:
                self._count(other, -1)
            self.moves[other], self.links[other] = moves, self.story.link(other, self.links[square])
            self.open.add(other)
            self._count(other, 1)
        return opened

    def expand(self, square: Square, path: list[Square] | None, is_last: bool) -> None:
        """`path` is given only with the goal."""
        sentence = f"{self.board.name(square)}, {self._why(square)}"
        self.open.remove(square)
        self._count(square, -1)
        changes = [(square, ("closed", str(self.moves[square]), ""))]
        marks = [(square, self._look(square, "head"))]
        if self.aim and self.aim.goal not in self.moves:
            changes.append((self.aim.goal, ("goal", "goal", "")))
        if path:
            length = some(len(path) - 1, "move")
            sentence = f"Take {sentence}; it is the goal, so the path has {length}."
            marks = [*_on(path), *marks]
        else:
            opened = self._open_round(square)
            changes += [(other, self._look(other, "open")) for other in opened]
            ending = ", and none is left open, so there is no path" if is_last else ""
            sentence = f"Expand {sentence}; that opens {some(len(opened), 'square')}{ending}."
        self.story.add(Step(sentence, changes, marks, self.links[square]))

    def result(self, path: list[Square] | None, start: Square, expanded: int) -> None:
        line = -1
        for square in path or [start]:
            line = self.story.link(square, line)
        self.story.note = (
            f"This shows the first {MOST_STEPS:,} of {expanded:,} steps, and then the result."
        )
        found = f"a path of {some(len(path) - 1, 'move')}" if path else "that there is no path"
        sentence = (
            f"The first {MOST_STEPS:,} steps have been shown, and in the end it finds {found}."
        )
        self.story.add(Step(sentence, [], _on(path or []), line))


def _on(path: list[Square]) -> list[tuple[Square, Look]]:
    return [(square, ("done", str(moves), "")) for moves, square in enumerate(path)]


def story_of(
    board: Board, explored: NDArray[np.int64], squares: NDArray[np.int64] | None, aim: Aim | None
) -> Story:
    shown = [(row, col) for row, col in explored[:MOST_STEPS].tolist()]
    path = None if squares is None else [(row, col) for row, col in squares.tolist()]
    teller = _Teller(board, shown[0], aim)
    for count, square in enumerate(shown, 1):
        is_last = count == len(explored)
        teller.expand(square, path if is_last else None, is_last)
    if len(shown) < len(explored):
        teller.result(path, shown[0], len(explored))
    return teller.story
