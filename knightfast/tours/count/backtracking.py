"""Listing and counting by backtracking. The kernel takes 64 squares, so larger jobs are split."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._core.geometry import Geometry
from ..._core.squares import Square
from ..._core.stopping import Advance, Watch, run_tasks, unlimited
from ..._kernels.graphs.backtracking import Backtracker
from ..graph import Graph
from ..padded import Padded
from ..question import Question, shape_of
from ..stored import Stored

_WORD = 64
# With more squares than this, backtracking can wander for long where there is no tour. So the
# general search is asked first, and a listing, which must not keep its reader waiting, splits on.
QUICK = 40

Oracle: TypeAlias = Callable[[Question, Watch], bool]
"""Whether a question may have a tour. False is a proof."""


class _Opening(NamedTuple):
    """The tours that begin with `path`, and end on one of `last` (None: anywhere)."""

    path: tuple[Square, ...]
    last: tuple[Square, ...] | None


def _openings(question: Question, is_possible: Oracle, watch: Watch) -> Iterator[_Opening]:
    """A question that `is_possible`, as openings, in lexicographic order."""
    geometry, start, end, closed, _ = question
    if closed and start is None and end is None:  # each loop once
        start = next(geometry.free_squares(watch))
        around = geometry.neighbours(start)
        for place, second in enumerate(around[:-1]):
            yield _Opening((start, second), tuple(around[place + 1 :]))
        return
    some = [start] if start else geometry.neighbours(end) if closed and end else None
    for first in geometry.free_squares(watch) if some is None else some:
        watch()
        if (first != end or geometry.free == 1) and is_possible(
            question._replace(start=first), watch
        ):
            last = (end,) if end else tuple(geometry.neighbours(first)) if closed else None
            yield _Opening((first,), last)


def _can_finish(geometry: Geometry, opening: _Opening, is_possible: Oracle, watch: Watch) -> bool:
    rest = geometry.without(opening.path[:-1], watch)
    ends = [None] if opening.last is None else [x for x in opening.last if x not in opening.path]
    return any(is_possible(Question(rest, opening.path[-1], end, False), watch) for end in ends)


def _split(
    question: Question, is_possible: Oracle, length: int, watch: Watch
) -> Iterator[_Opening]:
    """The openings, lengthened to at least `length` squares, less those that lead nowhere."""
    geometry = question.geometry
    for root in _openings(question, is_possible, watch):
        untried = [root]
        while untried:
            watch()
            opening = path, last = untried.pop()
            if len(path) >= length:
                yield opening
            elif _can_finish(geometry, opening, is_possible, watch):
                onward = [square for square in geometry.neighbours(path[-1]) if square not in path]
                untried += [_Opening((*path, square), last) for square in reversed(onward)]


class _Words:
    """The last squares of a board as bits, in reading order, for the kernel."""

    def __init__(self, geometry: Geometry, watch: Watch) -> None:
        graph = Graph(Padded(geometry, watch))
        places = graph.places.tolist()
        number = {place: k for k, place in enumerate(sorted(places))}
        numbers = [number[place] for place in places]
        self.squares = list(map(graph.padded.square, number))
        self.bit = {square: 1 << k for k, square in enumerate(self.squares)}
        self.dark = sum([1 << k for k in numbers[: graph.darks]])
        self.links = links = [0] * graph.size
        for one, other in graph.moves.tolist():
            links[numbers[one]] |= 1 << numbers[other]
            links[numbers[other]] |= 1 << numbers[one]

    def backtracker(self, opening: _Opening) -> Backtracker:
        """The kernel for the rest of an opening, from its last square on."""
        first, everywhere = self.bit[opening.path[-1]], (1 << len(self.links)) - 1
        last = everywhere if opening.last is None else sum(self.bit.get(x, 0) for x in opening.last)
        last &= self.dark if bool(first & self.dark) == len(self.links) % 2 else ~self.dark
        for place, moves in enumerate(self.links):
            if moves.bit_count() < 2 and 1 << place != first:
                last &= 1 << place
        return Backtracker(self.links, first, last)


def _words_after(geometry: Geometry) -> Callable[[tuple[Square, ...], Watch], _Words]:
    """A function from the squares behind an opening's last to the rest. Siblings share theirs."""
    latest: dict[tuple[Square, ...], _Words] = {}

    def words(behind: tuple[Square, ...], watch: Watch) -> _Words:
        nonlocal latest
        found = latest.get(behind) or _Words(geometry.without(behind, watch), watch)
        latest = {behind: found}
        return found

    return words


def every(question: Question, is_possible: Oracle) -> Iterator[Stored]:
    geometry = question.geometry
    words_after = _words_after(geometry)
    for opening in _split(question, is_possible, geometry.free - QUICK + 1, unlimited):
        words = words_after(opening.path[:-1], unlimited)
        for rest in iter(words.backtracker(opening).next_tour, None):
            order = [*opening.path[:-1], *(words.squares[place] for place in rest)]
            yield Stored.from_order(shape_of(geometry), np.array(order))


def count(
    question: Question, is_possible: Oracle, threads: int, advance: Advance, watch: Watch
) -> int:
    geometry = question.geometry
    words_after = _words_after(geometry)
    total = [0]

    def work(opening: _Opening, watch: Watch) -> None:
        backtracker = words_after(opening.path[:-1], watch).backtracker(opening)
        reported = 0

        def watch_and_report() -> None:
            nonlocal reported
            watch()
            advance(backtracker.total - reported)
            reported = backtracker.total

        total.append(backtracker.count(watch_and_report))
        advance(backtracker.total - reported)

    # Threads need many tasks, though one large task makes better use of the kernel's memory.
    length = max(
        geometry.free - _WORD + 1, min(threads + 2, 6) * (threads > 1 and geometry.free > 36)
    )
    run_tasks(work, partial(_split, question, is_possible, length), threads, watch)
    return sum(total)
