"""A row of a table of engines, and the one loop that gives them their turns."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from types import GeneratorType
from typing import Any, Generic, NamedTuple, cast

from .._core.stopping import check_time, log
from ..errors import BoardTooLargeError
from .job import Answer, Job, Turns, View

_FIRST_BUDGET = 4  # slices, in which the first engine that applies nearly always answers
_GROWTH = 1.25  # of the budget, from one round to the next
_LONGEST_TURN = 1 << 22  # operations, between two looks at how a count is going


class Engine(NamedTuple, Generic[Answer]):
    name: str
    view: type[Job]
    run: Callable[[Any], Turns[Answer] | Answer | None]
    applies: Callable[[Any], object]
    share: float


def row(
    name: str,
    view: type[View],
    run: Callable[[View], Turns[Answer] | Answer | None],
    applies: Callable[[View], object] = lambda _: True,
    share: float = 1,
) -> Engine[Answer]:
    """An engine, whose functions the type checker has matched with its view.

    `run` gives an answer, or turns that lead to one, or None to give up. It raises `RefutedError`
    only on a proof. `applies` may be true only where it honours the whole question.
    """
    return Engine(name, view, run, applies, share)


class _Entrant(Generic[Answer]):
    """An engine, in the course of one job."""

    __slots__ = ("credit", "engine", "job", "turns")

    def __init__(self, engine: Engine[Answer], job: Job) -> None:
        self.engine, self.job, self.credit = engine, job, 0.0
        self.turns: Turns[Answer] | None = None  # once it has begun, if it can pause


class Race(Generic[Answer]):
    """In each round, each engine that applies has a turn of its share of the budget, in order.

    The budget grows, so a bad guess about which will win costs only a constant factor.
    """

    __slots__ = ("engines", "job", "refusals")

    def __init__(self, engines: Sequence[Engine[Answer]], job: Job) -> None:
        self.engines, self.job = engines, job
        self.refusals: list[BoardTooLargeError] = []  # of the engines that have dropped out so

    def _entrants(self) -> Iterator[_Entrant[Answer]]:
        """Lazily, since a view is made only if the engines before it have not answered."""
        for engine in self.engines:
            try:
                job = self.job.seen_as(engine.view)
            except BoardTooLargeError as error:
                self._note(error)
                continue
            if job is not None and engine.applies(job):
                yield _Entrant(engine, job)

    def _note(self, refusal: BoardTooLargeError) -> None:
        self.refusals.append(refusal.with_traceback(None))  # which would hold an engine's memory

    def turns(self) -> Generator[int, None, tuple[Answer, str] | None]:
        """The first answer, with its engine's name; or `RefutedError`; or None, if all give up."""
        entrants: Iterable[_Entrant[Answer]] = self._entrants()
        budget, offered = float(_FIRST_BUDGET * self.job.slice), 0.0
        while entrants:
            staying = []
            for entrant in entrants:
                engine, job, answer = entrant.engine, entrant.job, None
                try:
                    if entrant.turns is None:
                        log.debug("engine %s: trying", engine.name)
                        answer = engine.run(job)
                        if isinstance(answer, GeneratorType):
                            entrant.turns, answer = answer, None
                    if entrant.turns is not None:
                        entrant.credit += engine.share * budget
                        job.offered = offered
                        while entrant.credit > 0:
                            job.turn = int(min(entrant.credit, _LONGEST_TURN)) + job.slice // 2
                            work = next(entrant.turns)
                            entrant.credit -= work or entrant.credit  # a pass gives it all up
                            check_time()
                            yield work or 1  # or an engine that runs this race would pass too
                        staying.append(entrant)
                        continue
                except StopIteration as end:
                    answer = end.value
                except BoardTooLargeError as error:
                    self._note(error)
                log.debug("engine %s: %s", engine.name, "gave up" if answer is None else "answered")
                if answer is not None:
                    return cast(Answer, answer), engine.name
                yield 1  # its caller may now decide to stop, before another engine sets itself up
            entrants, budget, offered = staying, budget * _GROWTH, offered + budget
        if self.refusals:
            raise self.refusals[0]
        return None
