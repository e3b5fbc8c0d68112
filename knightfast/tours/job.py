"""What an engine is given: a normal question that the proofs allow, in the view that it names.

Work is counted in *operations*: looks at a square or a move, of a few nanoseconds each. Kernels
count their own, and Python has a named price. No turn depends on the clock, so no result does.
"""

from collections.abc import Generator
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core import progress
from .._core.geometry import Flat
from .._core.progress import Advance
from .colours import halves
from .construct import Constructed
from .graph import GraphQuestion, Order, Placement
from .padded import PaddedQuestion
from .question import NO_CONDITIONS, Question
from .stored import Stored

Answer = TypeVar("Answer")
View = TypeVar("View", bound="Job")
Source: TypeAlias = Constructed | Stored
Turns: TypeAlias = Generator[int, None, Answer | None]
"""An engine that can pause. It yields the operations that it has just done, about a `Job.turn`
at a time, or 0 to pass. It returns its answer, or None if it gives up."""

AN_HOUR = 7 * 10**11  # operations, at 5 nanoseconds each

_LEAST_SLICE, _SLICE_A_SQUARE = 1 << 12, 128  # enough to merge the loops of most boards


class Job:
    """What is the same in every view."""

    __slots__ = ("has_only_moves", "is_plain", "offered", "seed", "size", "slice", "turn")

    def __init__(self, size: int, seed: int | None, is_plain: bool, has_only_moves: bool) -> None:
        self.size, self.seed = size, seed
        self.is_plain = is_plain  # whether it has no conditions, ends apart
        self.has_only_moves = has_only_moves  # or none but required and forbidden moves
        self.slice = _LEAST_SLICE + _SLICE_A_SQUARE * size  # the unit of budgets
        self.turn = self.slice  # about the operations that an engine may do before it yields
        self.offered = 0.0  # operations so far, to an engine whose share is 1

    def seen_as(self, view: type[View]) -> View | None:
        return self if isinstance(self, view) else None

    def waiting(self, operations: float) -> Generator[int, None, None]:
        """Turns that pass, until the other engines have been offered so much."""
        while self.offered < operations:
            yield 0


class GraphJob(Job):
    __slots__ = ("graph", "question")

    def __init__(self, question: GraphQuestion, seed: int | None) -> None:
        has_only_moves = not question.clues and question.image is None
        is_plain = has_only_moves and not len(question.required)
        super().__init__(question.graph.size, seed, is_plain, has_only_moves)
        self.question, self.graph = question, question.graph


class BoardJob(Job):
    """A question on any board. Its graph is made when an engine first needs it."""

    __slots__ = ("_on_graph", "_placement", "question")

    def __init__(self, question: Question, seed: int | None) -> None:
        is_plain = question.conditions == NO_CONDITIONS
        has_only_moves = is_plain or question.conditions.are_moves
        super().__init__(question.geometry.free, seed, is_plain, has_only_moves)
        self.question = question
        self._placement: Placement | None = None
        self._on_graph: GraphJob | None = None

    def seen_as(self, view: type[View]) -> View | None:
        job: Job = self.on_graph() if view is GraphJob else self
        return job if isinstance(job, view) else None

    def placement(self) -> Placement:
        if self._placement is None:
            self._placement = Placement(self.question)
        return self._placement

    def on_graph(self) -> GraphJob:
        if self._on_graph is None:
            question, placement = self.question, self.placement()
            conditions, vertex = question.conditions, placement.vertex_at.item
            turn = partial(np.rot90, k=4 // conditions.symmetry)
            asked = GraphQuestion(
                placement.graph,
                question.closed,
                list(map(vertex, question.ends)),
                placement.name,
                placement.pairs(conditions.required),
                tuple([(number, vertex(square)) for number, square in conditions.clues]),
                placement.image(turn) if conditions.symmetry > 1 else None,
                halves(question, placement.graph.points),
            )
            self._on_graph = GraphJob(asked, self.seed)
        return self._on_graph

    def source_of(self, found: Source | Order) -> Source:
        """An engine's answer, in whichever view, as a tour of the board."""
        return self.placement().tour(found) if isinstance(found, np.ndarray) else found


class FlatJob(BoardJob):
    __slots__ = ("_padded", "flat")

    def __init__(self, flat: Flat, question: Question, seed: int | None) -> None:
        super().__init__(question, seed)
        self.flat = flat
        self._padded: PaddedQuestion | None = None

    def padded(self) -> PaddedQuestion:
        if self._padded is None:
            self._padded = PaddedQuestion(self.flat, self.question)
        return self._padded


def job_for(question: Question, seed: int | None) -> BoardJob:
    if isinstance(question.geometry, Flat):
        return FlatJob(question.geometry, question, seed)
    return BoardJob(question, seed)


class Counting(NamedTuple):
    """How a count is to be made. Engines count cycles, in which a tour and its reverse are one."""

    limit: int | None = None  # of cycles, at which an engine may stop
    threads: int = 1
    max_memory: int = 4 * 2**30
    must_end: bool = False  # whether nothing but a refusal would stop it
    tours_a_cycle: int = 1
    known: NDArray[np.int32] | None = None  # one tour
    # For each axis, each vertex's image under the mirrors that keep the question as it is.
    mirrors: tuple[list[NDArray[np.int32]], ...] = ([], [])


class CountJob(GraphJob):
    """It must be entered, for the sake of its bars of progress."""

    __slots__ = ("_advance", "_shown", "bars", "counting")

    def __init__(self, question: GraphQuestion, counting: Counting) -> None:
        super().__init__(question, None)
        self.counting, self.bars = counting, ExitStack()
        self._advance: Advance | None = None
        self._shown = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.bars.close()

    def report(self, cycles: int) -> None:
        """Show the most that any engine has found."""
        if self._advance is None:
            self._advance = self.bars.enter_context(progress.bar(" tours", None)).update
        self._advance(self.counting.tours_a_cycle * max(cycles - self._shown, 0))
        self._shown = max(self._shown, cycles)


def within(budget: int, turns: Turns[Answer]) -> Turns[Answer]:
    """The same turns, given up after so many operations."""
    try:
        while budget > 0:
            work = next(turns)
            budget -= work
            yield work
    except StopIteration as end:
        answer: Answer | None = end.value
        return answer
    finally:
        turns.close()
    return None


def finish(turns: Generator[int, None, Answer]) -> Answer:
    """The answer, after all of its turns."""
    try:
        while True:
            next(turns)
    except StopIteration as end:
        answer: Answer = end.value
        return answer
