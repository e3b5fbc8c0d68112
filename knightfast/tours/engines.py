"""The engines that find a tour, those that count, and the one loop that runs them.

To add an engine, write its file and its row. docs/how-it-works.md has these tables in words.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from math import prod
from types import GeneratorType
from typing import Any, Generic, cast

from .._core.stopping import log
from ..errors import BoardTooLargeError
from . import construct
from .count import backtracking, frontier
from .job import Answer, CountJob, Job, Source, Turns
from .proofs import is_knight_rectangle
from .question import RefutedError, shape_of
from .search import (
    exact,
    extension,
    flat,
    inspection,
    loops,
    puzzle,
    renumbering,
    repair,
    rotations,
    sat,
    sectors,
    strip,
    warnsdorff,
)

_GROWTH = 1.25  # of the budget, from one round to the next
_LONGEST_TURN = 1 << 22  # operations, between two looks at how a count is going
_HARD = 1 << 23  # operations, some tens of milliseconds, after which a question counts as hard
_WALKED = 320 * 320  # squares up to which a walk is quicker than constructing for new ends
_SMALL = 200  # squares up to which the exact search is the quickest to a symmetry or a clue
_LONG, _NARROW = 300, 6  # squares in all, and across, of a strip that is better swept
_BACKTRACKED = {False: 26, True: 36}  # squares up to which that counts soonest, if open or closed


@dataclass(frozen=True, slots=True)
class Engine(Generic[Answer]):
    name: str
    run: Callable[[Any], Turns[Answer] | Answer | None]  # None: it gives up
    applies: Callable[[Any], object]  # true only where it honours the whole question
    # The head start that it gives the others, in operations; None where "auto" does without it.
    waits: Callable[[Any], int | None] = lambda job: 0
    share: float = 1  # of each round's budget
    proves_none: bool = False  # if not, a `RefutedError` only means that it gives up
    takes: tuple[bool, ...] = (False,)  # whether the board is general; by default it must not be


_GENERAL, _ANY = (True,), (False, True)


def _is_constructible(job: Job) -> bool:
    return (
        job.is_plain and job.seed is None and not construct.why_not_constructed(job.question, None)
    )


def _greedy_waits(job: Job) -> int | None:
    question = job.question
    is_quick = job.size <= _WALKED and bool(question.start or question.end)
    is_quick = is_quick or job.size <= warnsdorff.SOON_WALKED
    return 0 if is_quick and _is_constructible(job) else None


def _flat_waits(job: Job) -> int | None:
    """A random tour should make every kind of move, where a walk can find one."""
    return None if job.seed is not None and job.has_only_moves and job.size <= _WALKED else 0


def _sectors_first(job: Job) -> int:
    is_large = job.question.conditions.symmetry > 1 and job.size > _SMALL
    return 32 * job.slice * (is_large and not job.is_general)


def _inspection_waits(job: Job) -> int | None:
    is_known = job.is_plain and is_knight_rectangle(job.question.geometry)
    return None if is_known else _sectors_first(job)


def _strip_waits(job: Job) -> int | None:
    is_narrow = min(shape_of(job.question.geometry)) <= _NARROW
    return None if job.size < _LONG else 0 if is_narrow else 3 * job.slice


def _exact_waits(job: Job) -> int:
    """With few clues, its set-up takes the square of the board's size, and cannot pause."""
    if job.size > _SMALL and renumbering.applies(job):
        return 32 * job.size**2
    return _sectors_first(job) or 3 * job.slice


def _sat_waits(job: Job) -> int:
    if job.is_general and not exact.applies(job):
        return _HARD // 8 + 16 * job.slice
    return (4 if job.question.conditions.clues else 1) * _HARD + 32 * job.slice + _exact_waits(job)


def _is_counted_by_sat(job: Job) -> bool:
    return bool(job.question.conditions.clues) or (job.is_general and not job.has_only_moves)


def _backtracks_soonest(job: CountJob) -> bool:
    is_whole = job.limit is None or job.size <= _BACKTRACKED[False]
    return job.is_plain and job.size <= _BACKTRACKED[job.question.closed] and is_whole


TOURS: tuple[Engine[Source], ...] = (
    Engine("one square", warnsdorff.stand_still, lambda job: job.size == 1, takes=_ANY),
    Engine("flat", flat.search, flat.applies, _flat_waits, takes=_GENERAL),
    Engine("greedy", warnsdorff.greedy, lambda job: job.is_plain, _greedy_waits),
    Engine("construct", lambda job: construct.constructed(job.question), _is_constructible),
    Engine(
        "repair",
        repair.search,
        applies=lambda job: job.has_only_moves and repair.applies(job),
        waits=lambda job: 0 if prod(shape_of(job.question.geometry)) >= repair.LEAST_AREA else None,
    ),
    Engine(
        "inspection",
        inspection.inspect,
        applies=lambda job: job.size > 1 and (job.is_general or not job.question.conditions.clues),
        waits=_inspection_waits,
        proves_none=True,
        takes=_ANY,
    ),
    Engine("rotations", rotations.search, lambda job: job.has_only_moves, takes=_GENERAL),
    Engine(
        "warnsdorff",
        warnsdorff.search,
        lambda job: job.is_plain,
        lambda job: None,
        proves_none=True,
    ),
    Engine("loops", loops.search, lambda job: job.has_only_moves, proves_none=True),
    Engine(
        "puzzle",
        puzzle.search,
        applies=puzzle.applies,
        waits=lambda job: 0 if 5 * len(job.question.conditions.clues) >= job.size else None,
        proves_none=True,
        takes=_ANY,
    ),
    Engine(
        "sectors",
        sectors.search,
        applies=sectors.applies,
        waits=lambda job: 0 if job.size > _SMALL else 32 * job.slice,
    ),
    Engine(
        "renumbering",
        renumbering.search,
        applies=renumbering.applies,
        waits=lambda job: 0 if job.size > _SMALL else 32 * job.slice,
        takes=_ANY,
    ),
    Engine(
        "strip",
        strip.search,
        applies=lambda job: job.has_only_moves and strip.applies(job),
        waits=_strip_waits,
        share=16,
        proves_none=True,
        takes=_ANY,
    ),
    Engine(
        "exact",
        exact.search,
        applies=exact.applies,
        waits=_exact_waits,
        proves_none=True,
        takes=_ANY,
    ),
    Engine(
        "extension",
        extension.search,
        lambda job: job.size > 1,
        _exact_waits,
        share=0.25,
        proves_none=True,
        takes=_GENERAL,
    ),
    Engine(
        "sat",
        sat.search,
        applies=sat.applies,
        waits=_sat_waits,
        share=3,
        proves_none=True,
        takes=_ANY,
    ),
)

COUNTS: tuple[Engine[int], ...] = (
    Engine(
        "sweep",
        frontier.count,
        applies=lambda job: job.size > 2 and job.has_only_moves,
        waits=lambda job: _HARD * _backtracks_soonest(job),
        share=frontier.SHARE,
        takes=_ANY,
    ),
    Engine(
        "backtracking",
        backtracking.count,
        applies=backtracking.applies,
        waits=lambda job: _HARD * (job.limit is not None and not _backtracks_soonest(job)),
        share=4,
        takes=_ANY,
    ),
    Engine(
        "exact",
        exact.count,
        exact.applies,
        lambda job: _HARD * _backtracks_soonest(job),
        takes=_ANY,
    ),
    Engine("extension", extension.count, lambda job: job.size > 1, takes=_GENERAL),
    Engine(
        "sat",
        sat.count,
        applies=lambda job: _is_counted_by_sat(job) and sat.applies(job),
        waits=_sat_waits,
        share=3,
        takes=_ANY,
    ),
)


def named(table: Sequence[Engine[Answer]], *names: str) -> list[Engine[Answer]]:
    """Some engines, which begin at once wherever they apply."""
    return [replace(engine, waits=lambda job: 0) for engine in table if engine.name in names]


METHODS = {
    "auto": TOURS,
    "warnsdorff": [
        replace(engine, waits=lambda job: 0) if engine.name == "warnsdorff" else engine
        for engine in TOURS
        if engine.name in ("one square", "inspection", "warnsdorff", "rotations", "extension")
    ],
    "construct": named(TOURS, "one square", "construct"),
}


class _Entrant(Generic[Answer]):
    """An engine, in the course of one job."""

    __slots__ = ("credit", "engine", "turns", "waits")

    def __init__(self, engine: Engine[Answer], waits: int) -> None:
        self.engine, self.waits, self.credit = engine, waits, 0.0
        self.turns: Turns[Answer] | None = None  # once it has begun, if it can pause


def run(
    engines: Sequence[Engine[Answer]], job: Job
) -> Generator[int, None, tuple[Answer, str] | None]:
    """The first answer, with its engine's name; or `RefutedError`; or None, if all give up.

    In each round, each engine that has begun has a turn of its share of the budget. The budget
    grows, so a bad guess about which will win costs only a constant factor.
    """
    entrants: Iterable[_Entrant[Answer]] = (
        _Entrant(engine, waits)
        for engine in engines
        if job.is_general in engine.takes
        and engine.applies(job)
        and (waits := engine.waits(job)) is not None
    )
    budget, offered, refusal = float(job.slice), 0.0, ""
    while entrants:
        staying = []
        for entrant in entrants:
            if entrant.waits > offered:
                staying.append(entrant)
                continue
            engine, answer = entrant.engine, None
            try:
                if entrant.turns is None:
                    log.debug("engine %s: trying", engine.name)
                    answer = engine.run(job)
                    if isinstance(answer, GeneratorType):
                        entrant.turns, answer = answer, None
                if entrant.turns is not None:
                    entrant.credit += engine.share * budget
                    while entrant.credit > 0:
                        job.turn = int(min(entrant.credit, _LONGEST_TURN)) + job.slice // 2
                        work = next(entrant.turns)
                        entrant.credit -= work
                        job.watch()
                        yield work
                    staying.append(entrant)
                    continue
            except StopIteration as end:
                answer = end.value
            except RefutedError as reason:
                if engine.proves_none:
                    log.debug("engine %s: there is no tour: %s", engine.name, reason)
                    raise
            except BoardTooLargeError as error:
                refusal = refusal or str(error)
            log.debug("engine %s: %s", engine.name, "gave up" if answer is None else "answered")
            if answer is not None:
                return cast(Answer, answer), engine.name
        entrants, budget, offered = staying, budget * _GROWTH, offered + budget
        if not any(entrant.turns for entrant in staying):  # there is nothing to wait for
            offered = min((entrant.waits for entrant in staying), default=0)
    if refusal:
        raise BoardTooLargeError(refusal)
    return None
