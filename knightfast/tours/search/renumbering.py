"""An open tour whose clues make one run of numbers, from a closed tour that makes their moves."""

from ..job import Job, Turns
from ..reductions import as_loop, suits_a_loop
from ..stored import Stored


def search(job: Job) -> Turns[Stored]:
    if not suits_a_loop(job.question, job.watch):
        return None
    loop = as_loop(job.question, job.watch)
    found = yield from job.solve(loop.question, job.seed, job.watch)
    return loop.restore(found.grid(job.watch)) if found and loop.restore else None
