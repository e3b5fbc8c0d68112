"""A question for the SAT solver CaDiCaL (Biere and others), which learns from its dead ends.

Each move has a Boolean, shared with its images, and each square has exactly two moves. Without
clues, an answer with several loops gets a clause that some move leaves each. With clues, each way
to put a number on a square has a Boolean too, and the numbers rule loops out.

It begins from what the exact search deduces before its first decision.
"""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import combinations, islice

from .exact import ExactSearch

MOST_SQUARES, MOST_OPTIONS = 5_000, 30_000  # past these, one call could be deaf for too long

Clause = list[int] | tuple[int, ...]

# Most Booleans are false, and the rest would be done anew at every call, or deaf within one.
_OPTIONS = {"phase": 0, "stabilize": 0, "walk": 0, "lucky": 0, "chrono": 0, "inprocessing": 0}
_CONFLICTS = 1000  # in a turn
_WORK = 2 * 10**6  # and at most so many times the Booleans, since the solver is deaf within a call
_CONFLICTS_A_CALL = 150  # about what it costs to take an answer and to call again
_CLAUSES = 20_000  # added in a turn
_FEW = 6  # literals, of which every pair gets a clause if only one may be true


def is_installed() -> bool:
    try:
        import pysat.solvers  # noqa: F401
    except ImportError:
        return False
    return True


@contextmanager
def missed(squares: int) -> Iterator[None]:
    """Let a timeout say so, where the solver would have had turns."""
    try:
        yield
    except TimeoutError as error:
        if squares <= MOST_SQUARES and not is_installed():
            error.args = (
                f"{error}, and the SAT solver might help: pip install python-sat (PySAT)",
            )
        raise


class Solver:
    """For an exact search that has been run for no decisions, and is undecided."""

    def __init__(self, root: ExactSearch) -> None:
        self.root = root
        self.squares, self.size = root.graph.size, root.graph.size + root.hubs
        self.exits: list[dict[int, int]] = [{} for _ in range(self.size)]  # Booleans, by far end
        self.placed: dict[tuple[int, int], int] = {}  # Booleans, by number and vertex
        self.booleans = 0
        self.exhausted = False
        self._steps = self._search()

    def run(self) -> list[int] | None:
        """One turn. It returns a cycle not found before, in the exact search's form, or None.

        On the main thread, PySAT takes SIGINT over and leaves it blocked. So it runs on another.
        """
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(next, self._steps).result()

    def _new(self) -> int:
        self.booleans += 1
        return self.booleans

    def _exactly(self, count: int, literals: list[int]) -> Iterator[Clause]:
        """One or two."""
        if len(literals) <= _FEW * count:
            yield from combinations(literals, max(len(literals) + 1 - count, 0))
            yield from combinations([-x for x in literals], count + 1)
            return
        from pysat.card import CardEnc

        formula = CardEnc.equals(literals, count, top_id=self.booleans)
        self.booleans = formula.nv
        yield from formula.clauses

    def _move_clauses(self) -> Iterator[Clause]:
        edges = self.root.kernel.edges()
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
            if undecided := [x for x in exits.values() if x not in made]:
                yield from self._exactly(2 - len(exits) + len(undecided), undecided)

    def _number_clauses(self) -> Iterator[Clause]:
        placed = self.placed = {option: self._new() for option in self.root.kernel.options()}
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
                    ways = (placed.get((beside, other)) for other in self.exits[vertex])
                    yield -here, *filter(None, ways)
        for group in groups.values():
            yield from self._exactly(1, group)

    def _is_hub(self, vertex: int) -> bool:
        return 0 <= vertex - self.root.graph.darks < self.root.hubs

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

    def _ways_out(self, loop: list[int]) -> Iterator[Clause]:
        """A loop is half dark, so as many moves leave it from one colour as from the other."""
        inside = set(loop)
        for colour in loop[::2], loop[1::2]:
            yield [x for one in colour for far, x in self.exits[one].items() if far not in inside]

    def _search(self) -> Iterator[list[int] | None]:
        from pysat.solvers import Cadical195

        solver = Cadical195()
        solver.configure(_OPTIONS)
        for clauses in self._move_clauses(), self._number_clauses():
            while some := list(islice(clauses, _CLAUSES)):
                solver.append_formula(some)
                yield None
        conflicts = min(_CONFLICTS, 1 + _WORK // self.booleans)
        while True:
            for _ in range(1 + conflicts // _CONFLICTS_A_CALL):
                solver.conf_budget(conflicts)
                outcome = solver.solve_limited()
                self.exhausted = outcome is False
                if not outcome:
                    break
                model = solver.get_model()
                if self.placed:
                    chosen = sorted(x for x, here in self.placed.items() if model[here - 1] > 0)
                    solver.add_clause([-self.placed[option] for option in chosen])
                    yield [vertex for _, vertex in chosen]
                    continue
                loops = list(self._loops(model))
                if len(loops) == 1:
                    yield loops[0]
                for loop in loops:
                    solver.append_formula(self._ways_out(loop))
            yield None
