"""The search for any flat board: give each square two moves, and merge the loops that they form."""

from ..._core.squares import Square
from .. import solve
from ..colours import with_random_end
from ..job import FlatJob, Source, Turns, within
from ..question import Question, RefutedError
from ..stored import Stored
from .shortage import shortages

_RANDOM_END_SLICES = 8  # that are spent on an end that was only drawn
_STALLED = 2  # slices, after which it also tries to put an end where it is stuck


def _ending_on(job: FlatJob, square: Square, slices: int) -> Turns[Source]:
    """A loop that will not merge may be one that only an end of the tour can open."""
    asked = job.question
    if square in asked.ends:
        return None
    narrower = asked._replace(end=square) if asked.start else asked._replace(start=square)
    return (yield from solve.trial(narrower, job.seed, slices * job.slice))


def _merged(job: FlatJob, question: Question) -> Turns[Source]:
    """It never gives up, but returns None if the moves cannot be shared out among other ends."""
    padded, paid, is_asked = job.padded(), 0, question is job.question
    loops = padded.loops(question, job.seed or 0)
    while (is_matched := loops.match(paid + job.turn)) is None:
        yield loops.work - paid
        paid = loops.work
    if not is_matched and is_asked:
        reason = "the moves cannot be shared out so that every square is entered and left"
        if not len(padded.required):
            names = map(padded.name, shortages(loops, padded).worst(3))
            reason += f". There are too few for all the squares round {' and round '.join(names)}"
        raise RefutedError(reason)
    if not is_matched:
        return None
    tries, has_free_end = 0, is_asked and not question.closed and question.end is None
    # It pauses after each slice, to see whether it has stalled.
    while not loops.merge(job.turn, paid + min(job.turn, job.slice)):
        yield loops.work - paid
        paid = loops.work
        if has_free_end and loops.stuck and paid > (_STALLED + 2 * tries**2) * job.slice:
            end = padded.square(loops.stuck[tries % len(loops.stuck)])
            tries += 1
            if found := (yield from _ending_on(job, end, _STALLED + tries)):
                return found
    return Stored(padded.unpadded(loops.numbers(padded.place(question.start))), job.size)


def search(job: FlatJob) -> Turns[Source]:
    """A tour of an inspected board. A random one gets a random end, if that works soon."""
    drawn = with_random_end(job.flat, job.question, job.seed)
    if drawn and (
        found := (yield from within(_RANDOM_END_SLICES * job.slice, _merged(job, drawn)))
    ):
        return found
    return (yield from _merged(job, job.question))
