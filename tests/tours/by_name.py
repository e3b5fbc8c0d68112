"""Each engine for tours and counts, run alone by its name."""

import knightfast as kf
from knightfast._core.stopping import unlimited
from knightfast.board import as_board, geometry_of
from knightfast.tours import counting, engines, solving
from knightfast.tours.conditions import with_conditions
from knightfast.tours.job import CountJob, finish, within
from knightfast.tours.question import RefutedError, ask
from knightfast.tours.reductions import reduced

from .. import checker

TOURS = [engine.name for engine in engines.TOURS]
COUNTS = [engine.name for engine in engines.COUNTS]
UNDECIDED = "undecided"


def question_of(board, start=None, end=None, closed=False, **conditions):
    asked = ask(geometry_of(board), start, end, closed)
    given = {"prefix": (), "clues": None, "require": (), "forbid": (), "symmetry": None}
    return with_conditions(asked, *(given | conditions).values(), unlimited)


def tour_by(name, board, seed=None, budget=2**62, **question):
    """A tour; None, on a proof; or UNDECIDED, if the engine declines, gives up or runs too long."""
    asked = question_of(board, **question)
    try:
        simpler = reduced(asked, unlimited)
        job = solving.new_job(simpler.question, seed, unlimited)
        found = finish(within(budget, engines.run(engines.named(engines.TOURS, name), job)))
    except RefutedError:
        return None
    if found is None:
        return UNDECIDED
    source = simpler.restore(found[0].grid()) if simpler.restore else found[0]
    return kf.Tour(as_board(board), source, found[1])


def count_by(name, board, **question):
    """Or UNDECIDED."""
    asked = question_of(board, **question)
    try:
        simpler = reduced(asked, unlimited)
        job = CountJob(solving.new_job(simpler.question, None, unlimited))
    except RefutedError:
        return 0
    job.max_memory = counting.MAX_MEMORY
    found = finish(engines.run(engines.named(engines.COUNTS, name), job))
    return UNDECIDED if found is None else found[0] * simpler.tours_a_cycle


def check_engines(board, exists, names=TOURS, seed=None, budget=10**5, **question):
    """Returns the names of those that decided the question."""
    decided = set()
    for name in names:
        if (found := tour_by(name, board, seed, budget, **question)) is not UNDECIDED:
            assert (found is not None) == exists, name
            decided.add(name)
            if found:
                checker.check_conditions(found, **as_tuples(question))
    return decided


def as_tuples(question):
    return question | {x: tuple(question[x]) for x in ("start", "end") if question.get(x)}
