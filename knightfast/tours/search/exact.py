"""The complete search, which can prove that there is no tour, and can list those that there are."""

import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import Watch
from ..._kernels.graphs.exact import CycleSearch
from ...errors import BoardTooLargeError
from ..graph import Graph
from ..question import Question
from ..stored import Stored

MOST_SQUARES = 10**8  # it numbers their moves in 32 bits
MOST_OPTIONS = 2 * 10**6  # of about 300 bytes each


def too_many_options() -> BoardTooLargeError:
    return BoardTooLargeError(
        f"these clues leave over {MOST_OPTIONS:,} ways to put a number on a square, which is the "
        "limit; give more clues, or use prefix and require, which have none"
    )


def too_many_squares() -> BoardTooLargeError:
    return BoardTooLargeError(
        f"tours cannot be listed, or counted with a limit or conditions, on over {MOST_SQUARES:,} "
        "squares, which is the limit; use a smaller board"
    )


class ExactSearch:
    """For a question that the theorems allow, on two squares or more.

    It has no prefix. With clues or a symmetry, it has no ends either.
    """

    def __init__(
        self, asked: Question, graph: Graph, seed: int, watch: Watch, listing: bool = False
    ) -> None:
        self.asked, self.graph, self.watch = asked, graph, watch
        question, self.reverse = asked.simplified()
        _, clues, _, _, turns = question.conditions
        self.ends = [graph.vertex(square) for square in question.ends]
        self.hubs = 0 if question.closed else 2 - graph.size % 2
        self.kernel = CycleSearch(
            graph.moves, graph.darks, graph.size, question.closed, listing, seed, watch
        )
        self.kernel.require(graph.required, self.ends if self.hubs else [])
        if turns > 1:
            self.kernel.impose_symmetry(
                graph.image((0, 1) if turns == 2 else (0,), transposed=turns == 4)
            )
        self.options = 0
        if clues:
            table = np.array([(number, *square) for number, square in clues], np.int32)
            table[:, 1] = graph.vertices_at(table[:, 1:])
            most = min(MOST_OPTIONS, graph.size**2)
            self.options = self.kernel.number(np.ascontiguousarray(table[:, :2]), most)
            if self.options < 0:
                raise too_many_options()

    def tour(self, cycle: NDArray[np.int64]) -> Stored:
        """From the kernel's vertices: round a cycle, or with clues in order of number."""
        first_hub, padded = self.graph.darks, self.graph.padded
        if len(cycle) > self.graph.size:
            at = int((cycle == first_hub).argmax())
            cycle = np.concatenate([cycle[at + 1 :], cycle[:at]])
            cycle = cycle[cycle != first_hub + self.hubs - 1]
        order = cycle - self.hubs * (cycle >= first_hub)
        if self.ends and (at := int((order == self.ends[0]).argmax())):
            order = order[::-1] if self.hubs else np.concatenate([order[at:], order[:at]])
        squares = padded.squares(self.graph.places[order[:: -1 if self.reverse else 1]])
        return Stored.from_order(padded.shape, squares, self.watch)
