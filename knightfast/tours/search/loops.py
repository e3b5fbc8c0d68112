"""The search for any board: share out the moves, two to a square, and merge the loops they form."""

from ..._core.squares import Square
from ..colours import with_random_start
from ..job import Job, Source, Turns, within
from ..question import Question, RefutedError
from ..stored import Stored
from .inspection import check_none_is_stranded
from .shortage import shortages

_RANDOM_START_SLICES = 8  # that are spent on a start that was only drawn
_STALLED = 2  # slices, after which it also tries to put an end where it is stuck


def _ending_on(job: Job, square: Square, slices: int) -> Turns[Source]:
    """A loop that will not merge may be one that only an end of the tour can open."""
    asked = job.question
    narrower = asked._replace(end=square) if asked.start else asked._replace(start=square)
    return None if square in asked.ends else (yield from job.attempt(narrower, slices, job.seed))


def _merged(job: Job, asked: Question) -> Turns[Source]:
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
    tries, has_free_end = 0, asked is job.question and not asked.closed and len(asked.ends) < 2
    while not loops.merge(job.turn, paid + job.turn):
        yield loops.work - paid
        paid = loops.work
        if has_free_end and loops.stuck and paid > (_STALLED + 2 * tries**2) * job.slice:
            end = padded.square(loops.stuck[tries % len(loops.stuck)])
            tries += 1
            if found := (yield from _ending_on(job, end, _STALLED + tries)):
                return found
    return Stored(padded.unpadded(loops.numbers(padded.place(question.start), reverse)), job.size)


def search(job: Job) -> Turns[Source]:
    """A random tour gets a random start, if that works soon."""
    if not job.question.closed:
        check_none_is_stranded(job.padded)  # it would pass for a path, beside a loop of the rest
    for question in (
        [] if job.seed is None else with_random_start(job.question, job.seed, job.watch)
    ):
        if found := (yield from within(_RANDOM_START_SLICES * job.slice, _merged(job, question))):
            return found
    return (yield from _merged(job, job.question))
