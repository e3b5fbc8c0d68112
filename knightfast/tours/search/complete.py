"""The searches that can prove that there is no tour, in turns of a fixed amount of work."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from ..._core.stopping import Watch
from .. import proofs
from ..graph import Graph
from ..padded import Padded
from ..question import Question
from ..stored import Stored
from . import exact, sat, strip
from .exact import ExactSearch

LONG = 300  # squares, from which a narrow board is better swept
_ALONE = 8  # turns that the exact search has before the solver joins in


def _decisions(search: ExactSearch) -> int:
    """In a turn. They are far cheaper where the search does not look at the whole board."""
    conditions = search.asked.conditions
    return 1000 if conditions.clues or conditions.turns > 1 else 32


def _solver(search: ExactSearch) -> sat.Solver | None:
    if search.graph.size > sat.MOST_SQUARES or search.options > 8 * sat.MOST_OPTIONS:
        return None
    if not sat.is_installed():
        return None
    root = ExactSearch(search.asked, search.graph, 0, search.watch)
    is_open = root.kernel.run(0, 1) is None
    return sat.Solver(root) if is_open and len(root.kernel.options()) <= sat.MOST_OPTIONS else None


def turns(asked: Question, padded: Padded, seed: int, watch: Watch) -> Iterator[Stored | None]:
    """None after each turn, until a tour or `NoTourError`. The question is as for `ExactSearch`."""
    if padded.size > exact.MOST_SQUARES:
        return
    graph = Graph(padded)
    if padded.size >= LONG and not asked.conditions.clues and asked.conditions.turns == 1:
        yield from strip.turns(asked, graph, watch)
    search, solver = ExactSearch(asked, graph, seed, watch), None
    for turn in count():
        found = search.kernel.run(_decisions(search), 1)
        if found:
            yield search.tour(search.kernel.cycle())
        if found is None and turn == _ALONE:
            solver = _solver(search)
        if found is None and solver and (cycle := solver.run()):
            yield search.tour(np.array(cycle, np.int64))
        if found is False or (solver and solver.exhausted):
            raise proofs.exhausted(asked)
        yield None


def tally(search: ExactSearch, limit: int, watch: Watch) -> Iterator[int | None]:
    """None after each turn, and at last the number of cycles, or `limit` if that is fewer.

    With clues, the solver lists them too, for as long as they are few.
    """
    solver, listed = None, 0
    for turn in count():
        watch()
        if search.kernel.run(1000, min(limit, 2**63)) is not None:
            break
        if turn == _ALONE and search.options:
            solver = _solver(search)
        if solver and search.kernel.total < turn:
            listed += solver.run() is not None
            if solver.exhausted or listed == limit:
                yield listed
        yield None
    yield search.kernel.total
