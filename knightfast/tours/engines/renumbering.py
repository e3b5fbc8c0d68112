"""An open tour whose clues make one run of numbers, from tours that only make the run's moves.

A closed one can be numbered to fit. Failing that, an open one has enough squares on one side of the
run or the other. Those become a prefix, and the rest of the board is toured anew.
"""

from .. import solve
from ..job import BoardJob, Source, Turns
from ..reductions import as_loop, backwards, is_one_run, suits_a_loop

_LEAST_SQUARES = 200  # on fewer, the exact search is quicker
_TRIES, _SLICES = 64, 8  # open tours that are cut; and the budget of each search
_MOST_PREFIX = 1 << 21  # squares, which Python holds


def applies(job: BoardJob) -> bool:
    question = job.question
    has_clues = bool(question.conditions.clues) and not question.closed
    return has_clues and job.size > _LEAST_SQUARES and is_one_run(question)


def _from_a_part(job: BoardJob, model: Source) -> Turns[Source]:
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
            if found := (yield from solve.trial(question, job.seed, _SLICES * job.slice)):
                return backwards(job.size, found) if is_suffix else found
    return None


def search(job: BoardJob) -> Turns[Source]:
    loop, budget = as_loop(job.question), _SLICES * job.slice
    if suits_a_loop(job.question) and (
        found := (yield from solve.trial(loop.question, job.seed, budget))
    ):
        return loop.restored(found)
    unnumbered = loop.question._replace(closed=False)
    for attempt in range(_TRIES):
        seed = ((job.seed or 0) + attempt) % 2**64
        if not (model := (yield from solve.trial(unnumbered, seed, budget))):
            break
        if found := (yield from _from_a_part(job, model)):
            return found
        yield job.slice
    return None
