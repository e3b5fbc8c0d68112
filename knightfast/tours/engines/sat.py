"""A question for the SAT solver CaDiCaL (Biere and others), which learns from its dead ends.

Each move has a Boolean, shared with its images, and each square has exactly two moves. Without
clues, an answer with several loops gets a clause that some move leaves each. With clues, each way
to put a number on a square has a Boolean too, and the numbers rule loops out.

It begins from what the exact search deduces before its first decision.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from itertools import combinations, islice

import numpy as np

from ..._core.stopping import wait_for
from ..graph import Order
from ..job import Answer, GraphJob, Turns
from ..question import EXHAUSTED, RefutedError
from .exact import ExactSearch

_HARD = 1 << 24  # operations, about a tenth of a second, after which it is worth its set-up
_MOST_SQUARES, _MOST_OPTIONS = 5_000, 30_000  # past these, one call could be deaf for too long

Clause = list[int] | tuple[int, ...]

# Most Booleans are false, and the rest would be done anew at every call, or deaf within one.
_OPTIONS = {"phase": 0, "stabilize": 0, "walk": 0, "lucky": 0, "chrono": 0, "inprocessing": 0}
_CONFLICTS = 1000  # in a call
_WORK = 2 * 10**6  # and at most so many times the Booleans, since the solver is deaf within a call
_CLAUSES = 20_000  # added at a time
_FEW = 6  # literals, of which every pair gets a clause if only one may be true
_A_CLAUSE, _A_PROPAGATION, _A_BOOLEAN = 600, 80, 400  # operations; the last is for each call


def _is_installed() -> bool:
    try:
        import pysat.solvers  # noqa: F401
    except ImportError:
        return False
    return True


def applies(job: GraphJob) -> bool:
    return job.size <= _MOST_SQUARES and len(job.graph.moves) <= _MOST_OPTIONS


def explain(error: TimeoutError, size: int) -> None:
    """Let a timeout say so, if the solver would have had turns."""
    if size <= _MOST_SQUARES and not _is_installed():
        error.args = (f"{error}, and the SAT solver might help: pip install python-sat (PySAT)",)


def _shielded(call: Callable[[], Answer]) -> Answer:
    """The result of a call into PySAT, made off the main thread.

    There, its solvers and its encoders take SIGINT over, and leave it blocked after a Ctrl-C.
    """
    if threading.current_thread() is not threading.main_thread():
        return call()
    outcome: Future[Answer] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run)
    thread.start()
    try:
        wait_for(thread)
    finally:
        thread.join()
    return outcome.result()


def _some(clauses: Iterator[Clause]) -> list[Clause]:
    return _shielded(lambda: list(islice(clauses, _CLAUSES)))


class _Formula:
    def __init__(
        self,
        root: ExactSearch,
        edges: list[tuple[int, int, int, int]],
        options: list[tuple[int, int]],
    ) -> None:
        self.root, self.edges, self.options = root, edges, options
        self.squares, self.size = root.job.size, root.job.size + root.hubs
        self.exits: list[dict[int, int]] = [{} for _ in range(self.size)]  # Booleans, by far end
        self.placed: dict[tuple[int, int], int] = {}  # Booleans, by number and vertex
        self.booleans = 0

    def _new(self) -> int:
        self.booleans += 1
        return self.booleans

    def _exactly(self, count: int, literals: list[int]) -> Iterator[Clause]:
        """Clauses that make so many of the literals true, up to two."""
        if len(literals) <= _FEW * count or not count:
            yield from combinations(literals, max(len(literals) + 1 - count, 0))
            yield from combinations([-x for x in literals], count + 1)
            return
        from pysat.card import CardEnc

        formula = CardEnc.equals(literals, count, top_id=self.booleans)
        self.booleans = formula.nv
        yield from formula.clauses

    def _move_clauses(self) -> Iterator[Clause]:
        edges = self.edges
        booleans = [0] * len(edges)
        made = set()
        for edge, (one, other, image, state) in enumerate(edges):
            if state >= 0:
                booleans[edge] = booleans[edge] or self._new()
                while not booleans[image]:
                    booleans[image], image = booleans[edge], edges[image][2]
                self.exits[one][other] = self.exits[other][one] = booleans[edge]
            if state > 0:
                made.add(booleans[edge])
                yield [booleans[edge]]
        for exits in self.exits:
            undecided = [x for x in exits.values() if x not in made]
            if (lacking := 2 - len(exits) + len(undecided)) < 0:
                yield []
            else:
                yield from self._exactly(lacking, undecided)

    def _number_clauses(self) -> Iterator[Clause]:
        placed = self.placed = {option: self._new() for option in self.options}
        groups: defaultdict[int, list[int]] = defaultdict(list)
        period = self.size  # an open tour's numbers do not wrap round, since its hubs have none
        for (number, vertex), here in placed.items():
            groups[vertex].append(here)
            groups[self.size + number].append(here)
            before, after = (number - 1) % period, (number + 1) % period
            for other, move in self.exits[vertex].items():
                near = placed.get((before, other)), placed.get((after, other))
                if near[1]:
                    yield -here, -near[1], move
                if not self._is_hub(other):
                    yield -here, -move, *filter(None, near)
                elif max(before, after) < self.squares:
                    yield -here, -move
            for beside in before, after:
                if beside < self.squares:
                    beyond = (placed.get((beside, other)) for other in self.exits[vertex])
                    yield -here, *filter(None, beyond)
        if placed and len(groups) < 2 * self.squares:
            yield []  # a number or a square has no option
        for group in groups.values():
            yield from self._exactly(1, group)

    def _is_hub(self, vertex: int) -> bool:
        return 0 <= vertex - self.root.first_hub < self.root.hubs

    def _loops(self, model: list[int]) -> Iterator[list[int]]:
        seen = [False] * self.size
        for first in range(self.size):
            loop, vertex = [], first
            while not seen[vertex]:
                seen[vertex] = True
                loop.append(vertex)
                for other, move in self.exits[vertex].items():
                    if model[move - 1] > 0 and not seen[other]:
                        vertex = other
                        break
            if loop:
                yield loop

    def _cuts(self, loop: list[int]) -> Iterator[Clause]:
        """With two colours, as many moves leave a loop from one as from the other."""
        inside = set(loop)
        for colour in [loop] if self.root.job.graph.darks is None else [loop[::2], loop[1::2]]:
            yield [x for one in colour for far, x in self.exits[one].items() if far not in inside]

    def cycle(self) -> Turns[list[int]]:
        """A cycle, in the exact search's form; or None, if there is none."""
        from pysat.solvers import Cadical195

        solver, paid = Cadical195(), 0
        solver.configure(_OPTIONS)
        for clauses in self._move_clauses(), self._number_clauses():
            while some := _some(clauses):
                if not all(some):
                    return None
                solver.append_formula(some)
                yield _A_CLAUSE * len(some)
        while True:
            solver.conf_budget(min(_CONFLICTS, 1 + _WORK // self.booleans))
            if (outcome := _shielded(solver.solve_limited)) is False:
                return None
            if outcome and self.placed:
                model = solver.get_model()
                chosen = sorted(x for x, here in self.placed.items() if model[here - 1] > 0)
                return [vertex for _, vertex in chosen]
            if outcome:
                loops = list(self._loops(solver.get_model()))
                if len(loops) == 1:
                    return loops[0]
                for loop in loops:
                    solver.append_formula(self._cuts(loop))
            work = _A_PROPAGATION * solver.accum_stats()["propagations"] - paid
            paid += work
            yield work + _A_BOOLEAN * self.booleans


def _formula(job: GraphJob) -> _Formula | None:
    """None without PySAT, where deduction settles the question, or if it would be too large."""
    if not _is_installed():
        return None
    root = ExactSearch(job)
    if root.options > 8 * _MOST_OPTIONS or root.kernel.run(0, 1) is not None:
        return None
    options = root.kernel.options()
    return _Formula(root, root.kernel.edges(), options) if len(options) <= _MOST_OPTIONS else None


def search(job: GraphJob) -> Turns[Order]:
    yield from job.waiting(_HARD)
    if (formula := _formula(job)) is None:
        return None
    if (found := (yield from formula.cycle())) is None:
        raise RefutedError(EXHAUSTED)
    return formula.root.tour(np.array(found, np.int64))
