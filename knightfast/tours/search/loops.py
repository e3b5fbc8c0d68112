"""The search for any board: share out the moves, two to a square, and merge the loops they form."""

from ..colours import with_random_start
from ..job import Job, Turns, within
from ..question import Question, RefutedError
from ..stored import Stored
from .shortage import shortages

_RANDOM_START_SLICES = 8  # that are spent on a start that was only drawn


def _merged(job: Job, asked: Question) -> Turns[Stored]:
    """It never gives up, but returns None if the moves cannot be shared out among other ends."""
    question, reverse = asked.simplified()
    padded, paid = job.padded, 0
    loops = padded.loops(question, job.seed or 0)
    while (is_matched := loops.match(paid + job.turn)) is None:
        yield loops.work - paid
        paid = loops.work
    if not is_matched and asked is job.question:
        reason = "the moves cannot be shared out so that every square is entered and left"
        if not len(padded.required):
            names = map(padded.name, shortages(loops, padded, job.watch).worst(3))
            reason += f". There are too few for all the squares round {' and round '.join(names)}"
        raise RefutedError(reason)
    if not is_matched:
        return None
    while not loops.merge(job.turn, paid + job.turn):
        yield loops.work - paid
        paid = loops.work
    return Stored(padded.unpadded(loops.numbers(padded.place(question.start), reverse)), job.size)


def search(job: Job) -> Turns[Stored]:
    """A random tour gets a random start, if that works soon."""
    for question in (
        [] if job.seed is None else with_random_start(job.question, job.seed, job.watch)
    ):
        if found := (yield from within(_RANDOM_START_SLICES * job.slice, _merged(job, question))):
            return found
    return (yield from _merged(job, job.question))
