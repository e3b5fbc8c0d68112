"""The third view of a board: vertices and edges, with no rectangle, no piece and no known colours.

The exact search, the sweep, the SAT solver and the counters read only this.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.geometry import Leaps
from .._core.links import check_listable
from .._core.squares import describe
from .._core.stopping import check_time, paced
from .._kernels.graphs import building
from ..errors import BoardTooLargeError
from .question import Pair, Question, check_searchable
from .stored import Stored

Order: TypeAlias = NDArray[np.integer]
"""A tour of a graph: its vertices, in the order of their visits."""

MOST_VERTICES = 10**8  # their moves are numbered in 32 bits
NO_MOVES = np.empty((0, 2), np.int32)


class Graph(NamedTuple):
    size: int
    moves: NDArray[np.int32]  # each once, as its lesser vertex and its greater
    degrees: NDArray[np.int32]  # each vertex's number of moves
    darks: int | None  # with two colours, each move joins a vertex below this to one that is not
    apart: tuple[int, int] | None  # two vertices that no moves join, if there are any
    points: NDArray[np.int32]  # where each vertex lies, which only orders a sweep and breaks ties

    def as_words(self) -> tuple[list[int], list[int], int]:
        """The vertex of each bit, its neighbours, and the dark vertices, for a few dozen of them.

        The bits are in the order of the points.
        """
        order = sorted(range(self.size), key=self.points.tolist().__getitem__)
        bit = {vertex: k for k, vertex in enumerate(order)}
        neighbours = [0] * self.size
        for one, other in self.moves.tolist():
            neighbours[bit[one]] |= 1 << bit[other]
            neighbours[bit[other]] |= 1 << bit[one]
        return order, neighbours, sum([1 << bit[vertex] for vertex in range(self.darks or 0)])


class Cycle(NamedTuple):
    """A question about closed tours, whose answers are those of another question."""

    size: int
    moves: NDArray[np.int32]
    required: NDArray[np.int32]


class GraphQuestion(NamedTuple):
    """A normal question, in vertices. Its forbidden moves are not in its graph."""

    graph: Graph
    closed: bool
    ends: list[int]  # the start, and then the end, as far as they are given
    name: Callable[[int], str]  # a vertex's, for messages
    required: NDArray[np.int32] = NO_MOVES
    clues: tuple[tuple[int, int], ...] = ()  # numbers and their vertices, in order
    image: NDArray[np.int32] | None = None  # of each vertex, under a symmetry that a tour keeps
    halves: NDArray[np.uint8] | None = None  # if it is known, the half of the numbers that each has
    noun: str = "square"  # for a vertex, in messages

    def _possible_ends(self) -> NDArray[np.int64]:
        size, darks = self.graph.size, self.graph.darks
        if len(self.ends) == 2:
            return np.array(self.ends)
        if darks is None:
            return np.arange(size)
        colours = np.arange(darks), np.arange(darks, size)
        if size % 2:
            return max(colours, key=len)
        if self.ends:
            return np.append(colours[self.ends[0] < darks], self.ends)
        return np.arange(size)

    def as_cycle(self) -> Cycle:
        """An open tour is a cycle through one more vertex, the *hub*, next to its possible ends."""
        graph = self.graph
        if self.closed:
            return Cycle(graph.size, graph.moves, self.required)
        hub, ends = graph.size, self._possible_ends()
        moves = np.empty((len(graph.moves) + len(ends), 2), np.int32)
        for part in parts(graph.moves.shape):
            moves[part] = graph.moves[part]
        moves[len(graph.moves) :, 0] = ends
        moves[len(graph.moves) :, 1] = hub
        to_start = np.array([[start, hub] for start in self.ends[:1]], np.int32).reshape(-1, 2)
        return Cycle(graph.size + 1, moves, np.concatenate([self.required, to_start]))

    def tour_of(self, cycle: Order) -> Order:
        """The tour that is a cycle's vertices less any hub, from the start if that is given."""
        if len(cycle) > self.graph.size:
            at = int(cycle.argmax())
            cycle = np.concatenate([cycle[at + 1 :], cycle[:at]])
        if not self.ends or cycle[0] == self.ends[0]:
            return cycle
        return (
            np.roll(cycle, -int((cycle == self.ends[0]).argmax())) if self.closed else cycle[::-1]
        )


def _pairs(moves: Iterable[Pair], vertex_at: NDArray[np.int32]) -> NDArray[np.int32]:
    found = [sorted(map(vertex_at.item, move)) for move in paced(sorted(moves))]
    return np.array(found, np.int32).reshape(-1, 2)


def check_moves(size: int, moves: int) -> None:
    """Refuse a user's graph that is too large."""
    if max(size, moves) > MOST_VERTICES:
        raise BoardTooLargeError(
            f"a graph is limited to {MOST_VERTICES:,} vertices, and as many edges"
        )


def from_moves(size: int, moves: NDArray[np.int32]) -> tuple[Graph, NDArray[np.int32]]:
    """A graph that has no board, and each of the given vertices' numbers in it.

    A vertex's point is its distance from a far one, and then its given number.
    """
    distances = building.distances(size, moves)
    names, moves, degrees, darks, apart = building.arranged(size, moves)
    points = np.empty((size, 2), np.int32)
    points[names, 0], points[names, 1] = distances, np.arange(size)
    return Graph(size, moves, degrees, darks, apart, points), names


def check_size(geometry: Leaps) -> None:
    """Refuse a board whose graph would be too large."""
    check_searchable(geometry)
    check_listable(geometry)
    if geometry.free > MOST_VERTICES:
        raise BoardTooLargeError(
            f"this needs the board's whole graph, which takes up to {MOST_VERTICES:,} squares; "
            "that is the limit, so use a smaller board"
        )


class Placement:
    """A board's graph, and the way between its vertices and the board's squares."""

    __slots__ = ("graph", "shape", "vertex_at")

    def __init__(self, question: Question) -> None:
        """No square may have more moves required than a tour gives it."""
        geometry, conditions, size = question.geometry, question.conditions, question.geometry.free
        check_time()
        check_size(geometry)
        layout = geometry.layout
        self.shape = layout[0]
        squares, self.vertex_at, moves = building.edges(layout, geometry.mask, size)
        if conditions.required or conditions.forbidden:
            ends = [] if question.closed else list(map(self.vertex_at.item, question.ends))
            given = self.pairs(conditions.required), self.pairs(conditions.forbidden)
            moves = building.pruned(size, moves, *given, ends)
        names, moves, degrees, darks, apart = building.arranged(size, moves)
        squares = building.renamed(squares, self.vertex_at, names)
        self.graph = Graph(size, moves, degrees, darks, apart, squares)

    def pairs(self, moves: frozenset[Pair]) -> NDArray[np.int32]:
        return _pairs(moves, self.vertex_at) if moves else NO_MOVES

    def name(self, vertex: int) -> str:
        row, col = self.graph.points[vertex].tolist()
        return describe(self.shape, (row, col))

    def vertices(self, squares: NDArray[np.integer]) -> NDArray[np.int32]:
        return _looked_up(self.vertex_at, squares)

    def image(self, moved: Callable[[NDArray[np.int32]], NDArray[np.int32]]) -> NDArray[np.int32]:
        """Each vertex's image, under a symmetry that is given as what it does to a grid."""
        return _looked_up(moved(self.vertex_at), self.graph.points)

    def tour(self, order: Order) -> Stored:
        squares = np.empty((len(order), 2), np.int32)
        for part in parts(order.shape):
            squares[part] = self.graph.points[order[part]]
        return Stored.from_order(self.shape, squares)


def _looked_up(grid: NDArray[np.int32], squares: NDArray[np.integer]) -> NDArray[np.int32]:
    found = np.empty(len(squares), np.int32)
    for part in parts(found.shape):
        found[part] = grid[tuple(squares[part].T)]
    return found
