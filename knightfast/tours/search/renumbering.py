"""An open tour whose clues make one run of numbers, from tours that only make the run's moves.

A closed one can be numbered to fit. Failing that, an open one has enough squares on one side of the
run or the other. Those become a prefix, and the rest of the board is toured anew.
"""

from contextlib import suppress

import numpy as np

from ..._core.arrays import parts
from ..job import Job, Turns
from ..question import Question, RefutedError
from ..reductions import as_loop, is_one_run, reduced, suits_a_loop
from ..stored import Stored

_TRIES, _SLICES = 64, 8  # open tours that are cut; and the budget of each search
_MOST_PREFIX = 1 << 21  # squares, which Python holds


def applies(job: Job) -> bool:
    question = job.question
    has_clues = bool(question.conditions.clues) and not question.closed
    return has_clues and job.size > 2 and is_one_run(question, job.watch)


def _ask(job: Job, question: Question, seed: int | None) -> Turns[Stored]:
    with suppress(RefutedError):
        simpler = reduced(question, job.watch)
        if found := (yield from job.attempt(simpler.question, _SLICES, seed)):
            return (simpler.restore or (lambda grid: Stored(grid, job.size)))(found.grid(job.watch))
    return None


def _from_a_loop(job: Job) -> Turns[Stored]:
    loop = as_loop(job.question, job.watch)
    found = yield from _ask(job, loop.question, job.seed)
    return loop.restore(found.grid(job.watch)) if found and loop.restore else None


def _from_a_part(job: Job, model: Stored) -> Turns[Stored]:
    conditions, last = job.question.conditions, job.size - 1
    (low, first), (high, final) = conditions.clues[0], conditions.clues[-1]
    sides = [(high, first, final, False), (last - low, final, first, True)]
    for moves, inner, end, is_suffix in sorted(sides):
        for step in 1, -1:
            at, begin = model.number(end), model.number(end) - step * moves
            fits = 0 <= begin <= last and at - model.number(inner) == step * (high - low)
            if not (fits and moves < _MOST_PREFIX):
                continue
            prefix = tuple(map(tuple, model.squares(range(begin, at + step, step)).tolist()))
            question = job.question._replace(
                conditions=conditions._replace(prefix=prefix, clues=())
            )
            if found := (yield from _ask(job, question, job.seed)):
                grid = found.grid()
                for part in parts(grid.shape, job.watch) if is_suffix else ():
                    np.subtract(last, grid[part], out=grid[part], where=grid[part] >= 0)
                return Stored(grid, job.size)
    return None


def search(job: Job) -> Turns[Stored]:
    if suits_a_loop(job.question, job.watch) and (found := (yield from _from_a_loop(job))):
        return found
    unnumbered = as_loop(job.question, job.watch).question._replace(closed=False)
    for attempt in range(_TRIES):
        if not (model := (yield from _ask(job, unnumbered, ((job.seed or 0) + attempt) % 2**64))):
            break
        if found := (yield from _from_a_part(job, model)):
            return found
        yield job.slice
    return None
