"""Each engine for tours and counts, run alone by its name."""

import pytest

import knightfast as kf
from knightfast.board import as_board, geometry_of
from knightfast.tours import engines, proofs
from knightfast.tours.conditions import with_conditions
from knightfast.tours.job import Counting, CountJob, finish, job_for, within
from knightfast.tours.question import RefutedError, ask
from knightfast.tours.race import Race
from knightfast.tours.reductions import reduced

from .. import checker

TOURS = [*dict.fromkeys(row.name for table in engines.METHODS.values() for row in table)]
COUNTS = [row.name for row in engines.COUNTS]
UNDECIDED = "undecided"

# Some engines leave to others the questions that they could answer, but slowly.
KEEN = [
    (engines.repair, "_LEAST_AREA", 0),
    (engines.strip, "_LEAST_SQUARES", 3),
    (engines.sectors, "_LEAST_SQUARES", 0),
    (engines.trading, "_LEAST_MEAN_GAP", 0),
    (engines.puzzle, "_SQUARES_A_CLUE", 1024),
    (engines.backtracking, "_SHORT", {False: (0, 0), True: (0, 0)}),
]


def question_of(board, start=None, end=None, closed=False, **conditions):
    asked = ask(geometry_of(board), start, end, closed)
    given = {"prefix": (), "clues": None, "require": (), "forbid": (), "symmetry": None}
    return with_conditions(asked, *(given | conditions).values())


def run_keenly(rows, job, budget):
    with pytest.MonkeyPatch.context() as patch:
        for setting in KEEN:
            patch.setattr(*setting)
        return finish(within(budget, Race(rows, job).turns()))


def tour_by(name, board, seed=None, budget=2**62, **question):
    """A tour; None, on a proof; or UNDECIDED, if the engine declines, gives up or runs too long."""
    try:
        simpler = reduced(question_of(board, **question))
        job = job_for(simpler.question, seed)
        if name == "warnsdorff" and not job.is_plain:
            return UNDECIDED
        table = engines.METHODS["warnsdorff"][:3] if name == "warnsdorff" else engines.TOURS
        rows = engines.named(table, "one square", name)
        if rows[-1].view.__name__ == "GraphJob" or name in ("loops", "warnsdorff"):
            rows = engines.named(table, "one square", "inspection", name)
        found = run_keenly(rows, job, budget)
    except RefutedError:
        return None
    if found is None:
        return UNDECIDED
    return kf.Tour(as_board(board), simpler.restored(job.source_of(found[0])), found[1])


def count_by(name, board, budget=2**62, **question):
    """The number of tours, or UNDECIDED."""
    try:
        simpler = reduced(question_of(board, **question))
        if simpler.question.geometry.free == 1:
            return 1
        asked = job_for(simpler.question, None).on_graph().question
        proofs.inspect_graph(asked)
        with CountJob(asked, Counting()) as job:
            found = run_keenly(engines.named(engines.COUNTS, name), job, budget)
    except RefutedError:
        return 0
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
