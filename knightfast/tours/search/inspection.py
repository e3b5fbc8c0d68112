"""The proofs that look at every square: one has too few moves, or the board is in pieces."""

from itertools import islice

from ..._core.arrays import where
from ..._core.padded import Padded
from ..._kernels.tours import survey
from ..job import Job
from ..question import RefutedError


def check_none_is_stranded(padded: Padded) -> None:
    free, links = padded.free, padded.links
    for (stranded,) in where(lambda x: free[x] > links[x], free.shape, padded.watch):
        raise RefutedError(f"square {padded.name(stranded)} cannot be entered or left")


def inspect(job: Job) -> None:
    """For two squares or more. It never finds a tour."""
    if job.is_general:
        _ = job.graph  # making it is the inspection
        return
    padded, watch = job.padded, job.watch
    free, links = padded.free, padded.links
    check_none_is_stranded(padded)
    given = padded.given_ends(job.question)
    cramped = where(lambda x: free[x] > links[x] & (links[x] - 1), free.shape, watch)
    dead_ends = list(islice((place for (place,) in cramped if place not in given), 3))
    spare_ends = 0 if job.question.closed else 2 - len(given)
    if len(dead_ends) > spare_ends:
        name = padded.name(dead_ends[0])
        reason = f"square {name} has one move, so it cannot be both entered and left"
        if spare_ends:
            others = " and ".join(map(padded.name, dead_ends[1 : spare_ends + 1]))
            reason += f"; nor can {others}, and a tour has only two ends"
        raise RefutedError(reason)
    first = padded.place(next(padded.geometry.free_squares(watch)))
    other = survey.unreached(links, padded.steps, first, padded.size, watch)
    if other >= 0:
        names = padded.name(first), padded.name(other)
        raise RefutedError("the board is in pieces; no moves join {} to {}".format(*names))
