"""A walk's steps, told one at a time: what each chose from, and why it chose as it did."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import some
from .._core.squares import Square, counted
from ..board import Board, geometry_of
from ..drawing.page import EMPTY, MOST_STEPS, Look, Step, Story

Ties: TypeAlias = str | NDArray[Any] | None
"""A tie-break's name or values; "plain", for no look ahead; or None, if it is not known."""

_BACK: Look = "back", "↩", ""
_TRIED: Look = "tried", "✕", ""
_KEY: list[tuple[Look, str]] = [
    (("done", "5", ""), "visited, with its move number"),
    (("open", "3", "exits"), "a candidate, and its unvisited neighbours"),
    (("head", "6", "2 exits"), "the square chosen"),
    (("dead", "6", "stuck"), "a dead end"),
    (_BACK, "a step taken back"),
    (_TRIED, "tried already"),
]
_TIES = {
    "pohl": " with Pohl's tie-break",
    "roth": " with Roth's tie-break",
    "values": " with given values for ties",
    "random": " with random ties",
}
_BY_ORDER = "comes first in the order of moves"
_BY_TIES = {
    "pohl": "its unvisited neighbours have the fewest exits in all",
    "roth": "it is the farthest from the centre",
    "values": "it has the least of the values given",
}


class _Teller:
    def __init__(self, board: Board, ties: Ties, is_whole: bool) -> None:
        """`is_whole` says that no step is left out of those that it will be given."""
        self.geometry, self.ties, self.is_whole = geometry_of(board), ties, is_whole
        self.rule = ties if ties is None or isinstance(ties, str) else "values"
        rule = "Plain backtracking" if self.rule == "plain" else "Warnsdorff's rule"
        rule += _TIES.get(self.rule or "", "")
        rows, cols = board.blocked.shape
        title = f"{rule}, for the {self.geometry.piece.noun} on {rows} × {cols}"
        self.story = Story(self.geometry, title, _KEY)
        self.story.has_dead_ends = True
        self.around = {square: board.moves(square) for square in self.geometry.free_squares()}
        self.name = {square: board.name(square) for square in self.around}
        self.links: dict[Square, int] = {}  # of the squares walked, in order
        self.tried: list[set[Square]] = []  # from each of those

    def _onward(self, square: Square) -> dict[Square, int]:
        """Its unvisited neighbours, each with its exits."""
        links, around = self.links, self.around
        fresh = [other for other in around[square] if other not in links]
        return {x: sum([other not in links for other in around[x]]) for x in fresh}

    def _tie_value(self, square: Square) -> Any:
        if isinstance(self.ties, np.ndarray):
            return self.ties[square]
        if self.rule == "pohl":
            return sum(self._onward(square).values())
        sides = self.geometry.blocked.shape
        return -sum((2 * at + 1 - side) ** 2 for at, side in zip(square, sides, strict=True))

    def _tie(self, chosen: Square, rivals: list[Square]) -> str:
        *others, last = [self.name[square] for square in rivals]
        named = f"{', '.join(others)} and {last}" if others else last
        if self.rule is None:
            return f"it ties with {named}"
        reason = "it was drawn by lot" if self.rule == "random" else f"it {_BY_ORDER}"
        if self.rule in _BY_TIES:
            own, next_best = self._tie_value(chosen), min(map(self._tie_value, rivals))
            figures = f" ({own}, against {next_best})" if self.rule == "pohl" else ""
            reason = _BY_TIES[self.rule] + figures
            if own == next_best:
                reason = f"it {_BY_ORDER}, among those that the tie-break cannot separate"
        return f"it wins the tie with {named} because {reason}"

    def _why(self, chosen: Square, choices: dict[Square, int], is_again: bool) -> str:
        """`choices` are those that have not been tried."""
        which, exits = "untried candidate" if is_again else "candidate", choices[chosen]
        if len(choices) == 1:
            return f"the only {which}"
        if self.rule == "plain":
            if self.is_whole:
                return f"the first {which} in the order of moves"
            return "the first candidate in the order of moves that leads to a tour"
        lower = [count for count in choices.values() if count < exits]
        if any(lower):
            return f"which has {some(exits, 'exit')}, since those with fewer lead to dead ends"
        reason = f"the {which} with the fewest exits ({exits})"
        if lower:
            reason += ", passing over any with none"
        rivals = [x for x, count in choices.items() if count == exits and x != chosen]
        if rivals and not self.is_whole:
            return f"{reason} that leads to a tour"
        return f"{reason}; {self._tie(chosen, rivals)}" if rivals else reason

    def _marks(self, choices: dict[Square, int]) -> list[tuple[Square, Look]]:
        return [
            (x, _TRIED if x in self.tried[-1] else ("open", str(n), "exit" if n == 1 else "exits"))
            for x, n in choices.items()
        ]

    def forward(self, square: Square, is_dead_end: bool) -> None:
        number, name = str(counted(len(self.links))), self.name[square]
        marks, sentence, before = [], f"Start on {name}", -1
        if self.links:
            head, before = next(reversed(self.links.items()))
            choices, tried = self._onward(head), self.tried[-1]
            untried = {x: exits for x, exits in choices.items() if x not in tried}
            marks = self._marks(choices)
            sentence = (
                f"Move from {self.name[head]} to {name}, {self._why(square, untried, bool(tried))}"
            )
            tried.add(square)
        self.links[square] = self.story.link(square, before)
        self.tried.append(set())
        exits = sum([other not in self.links for other in self.around[square]])
        look: Look = "head", number, some(exits, "exit")
        if is_dead_end:
            cause = (
                "none of its neighbours has an exit" if exits else "it has no unvisited neighbour"
            )
            look, sentence = ("dead", number, "stuck"), f"{sentence}; it is a dead end, as {cause}"
        elif len(self.links) == self.geometry.free:
            sentence += "; that completes the tour"
        changes = [(square, ("done", number, ""))]
        line = self.links[square]
        self.story.add(Step(f"{sentence}.", changes, [*marks, (square, look)], line, is_dead_end))

    def back(self) -> None:
        (square, _), has_tried = self.links.popitem(), self.tried.pop()
        head, line = next(reversed(self.links.items()))
        cause = "no move from there leads to a tour" if has_tried else "that is a dead end"
        sentence = f"Step back to {self.name[head]} from {self.name[square]}, because {cause}."
        number = str(counted(len(self.links) - 1))
        marks = [*self._marks(self._onward(head)), (square, _BACK), (head, ("head", number, ""))]
        self.story.add(Step(sentence, [(square, EMPTY)], marks, line))

    def result(self, squares: Sequence[Square], backtracks: int, shown: int) -> None:
        changes, line = [(square, EMPTY) for square in self.links], -1
        for number, square in enumerate(squares):
            changes.append((square, ("done", str(counted(number)), "")))
            line = self.story.link(square, line)
        self.story.note = f"This shows only the first {shown:,} steps, and then the result."
        sentence = (
            f"The first {shown:,} steps have been shown, and this is the result, which reaches "
            f"{len(squares):,} of {self.geometry.free:,} squares after {backtracks:,} steps back."
        )
        self.story.add(Step(sentence, changes, [], line))


def story_of(
    board: Board,
    squares: NDArray[np.int32],
    backtracks: int,
    trace: NDArray[np.int32] | None,
    ties: Ties,
) -> Story:
    teller = _Teller(board, ties, trace is not None or not backtracks)
    kept = [(row, col) for row, col in squares.tolist()]
    steps = [(*x, 1) for x in kept] if trace is None else trace[: MOST_STEPS + 1].tolist()
    total = len(kept) + 2 * backtracks * (trace is not None)
    is_stuck = len(steps) == total and len(kept) < teller.geometry.free
    next_ways = [way for _, _, way in steps[1:]] + [-1 if is_stuck else 1]
    for (row, col, way), next_way in zip(steps[:MOST_STEPS], next_ways, strict=False):
        if way > 0:
            teller.forward((row, col), next_way < 0)
        else:
            teller.back()
    if (shown := min(len(steps), MOST_STEPS)) < total:
        teller.result(kept, backtracks, shown)
    elif not teller.is_whole:
        teller.story.note = "This shows only the steps that were kept, since it has no trace."
    return teller.story
