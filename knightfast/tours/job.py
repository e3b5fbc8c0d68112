"""What an engine is given, and how it takes turns with others.

Work is counted in *operations*: looks at a square or a move, of a few nanoseconds each. Kernels
count their own, and Python has a named price. No turn depends on the clock, so no result does.
"""

from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from typing import NamedTuple, TypeAlias, TypeVar

from .._core.stopping import Advance, Watch, progress
from .construct import Constructed
from .general import graph_of
from .graph import Graph
from .padded import PaddedQuestion
from .question import NO_CONDITIONS, Question, RefutedError
from .stored import Stored

Answer = TypeVar("Answer")
Source: TypeAlias = Constructed | Stored
Turns: TypeAlias = Generator[int, None, Answer | None]
"""An engine that can pause. It yields the operations that it has just done, about a `Job.turn`
at a time, and returns its answer, or None if it gives up."""

AN_HOUR = 7 * 10**11  # operations, at 5 nanoseconds each

_LEAST_SLICE, _SLICE_A_SQUARE = 1 << 12, 128  # enough to merge the loops of most boards


class Job:
    """A reduced question that the proofs allow, and what its engines share."""

    __slots__ = (
        "_graph",
        "_padded",
        "has_only_moves",
        "is_general",
        "is_plain",
        "question",
        "seed",
        "size",
        "slice",
        "solve",
        "turn",
        "watch",
    )

    def __init__(
        self,
        question: Question,
        seed: int | None,
        watch: Watch,
        solve: Callable[[Question, int | None, Watch], Turns[Source]],
    ) -> None:
        self.question, self.seed, self.watch = question, seed, watch
        self.solve = solve  # for an engine that asks another question
        self.size, self.is_general = question.geometry.free, bool(question.geometry.piece.general)
        # These two are false for one square, which most engines cannot take.
        self.is_plain = self.size > 1 and question.conditions == NO_CONDITIONS
        self.has_only_moves = self.is_plain or (self.size > 1 and question.conditions.are_moves)
        self.slice = _LEAST_SLICE + _SLICE_A_SQUARE * self.size  # the first round's budget
        self.turn = self.slice  # about the operations that an engine may do before it yields
        self._padded: PaddedQuestion | None = None
        self._graph: Graph | None = None

    def attempt(self, question: Question, slices: int, seed: int | None) -> Turns[Source]:
        """A tour of another question; or None, if it has none, or takes over so many slices."""
        with suppress(RefutedError):
            return (yield from within(slices * self.slice, self.solve(question, seed, self.watch)))
        return None

    @property
    def padded(self) -> PaddedQuestion:
        if self._padded is None:
            self._padded = PaddedQuestion(self.question, self.watch)
        return self._padded

    @property
    def graph(self) -> Graph:
        if self._graph is None:
            self._graph = (
                graph_of(self.question, self.watch) if self.is_general else self.padded.graph()
            )
        return self._graph


class Need(NamedTuple):
    """The memory that a sweep would need."""

    size: float  # bytes
    is_least: bool = False  # whether it may be far more
    would_do: bool = False  # whether, with that, a large machine could finish it within an hour

    def __str__(self) -> str:
        return f"{'over' if self.is_least else 'about'} {self.size:.3g} bytes"


class CountJob(Job):
    """Its engines count cycles: a tour and its reverse are one."""

    def __init__(self, job: Job) -> None:
        super().__init__(job.question, None, job.watch, job.solve)
        self.limit: int | None = None  # an engine may stop there
        self.known: Source | None = None  # one tour
        self.threads, self.max_memory, self.tours_a_cycle = 1, 0, 1
        self.must_end = False  # whether nothing but a refusal would stop it
        self.too_large: Need | None = None  # once the sweep has given up
        self.bars = ExitStack()  # of progress, which last as long as the count
        self._advance: Advance | None = None
        self._shown = 0

    def report(self, cycles: int) -> None:
        """Show the most that any engine has found."""
        if self._advance is None:
            self._advance = self.bars.enter_context(progress.get()(" tours", None))
        self._advance(self.tours_a_cycle * max(cycles - self._shown, 0))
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
    try:
        while True:
            next(turns)
    except StopIteration as end:
        answer: Answer = end.value
        return answer
