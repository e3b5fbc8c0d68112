"""The tables of engines: those that find a tour, and those that count.

To add an engine, write its file and its row. docs/how-it-works.md has these tables in words, and
`python -m benchmarks.ablation` says what each row is worth.
"""

from collections.abc import Sequence

from .. import construct, proofs
from ..graph import Order
from ..job import Answer, BoardJob, CountJob, FlatJob, GraphJob, Source
from ..race import Engine, row
from . import (
    backtracking,
    exact,
    greedy,
    loops,
    one_leap,
    one_square,
    puzzle,
    repair,
    rotations,
    sat,
    sectors,
    strip,
    sweep,
    trading,
    warnsdorff,
)


def _is_constructible(job: FlatJob) -> bool:
    return construct.why_not_constructed(job.question, job.seed) is None


def _needs_inspecting(job: FlatJob) -> bool:
    """With other conditions, the graph will be made, and is inspected then."""
    return job.has_only_moves and not (job.is_plain and job.flat.is_knight_rectangle)


_ONE_SQUARE: Engine[Source | Order] = row(
    "one square", BoardJob, one_square.search, lambda job: job.size == 1
)
_CONSTRUCT: Engine[Source | Order] = row(
    "construct", FlatJob, lambda job: construct.constructed(job.question), _is_constructible
)

TOURS: Sequence[Engine[Source | Order]] = [
    _ONE_SQUARE,
    row("one leap", BoardJob, one_leap.search, one_leap.applies, share=4),
    row(
        "greedy", FlatJob, greedy.search, lambda job: greedy.applies(job) and _is_constructible(job)
    ),
    _CONSTRUCT,
    row("repair", FlatJob, repair.search, repair.applies),
    row("sectors", FlatJob, sectors.search, sectors.applies, share=8),
    row(
        "inspection",
        FlatJob,
        lambda job: proofs.inspect_board(job.question, job.padded()),
        _needs_inspecting,
    ),
    row("loops", FlatJob, loops.search, lambda job: job.has_only_moves),
    row("inspection", GraphJob, lambda job: proofs.inspect_graph(job.question)),
    row("strip", GraphJob, strip.search, strip.applies, share=16),
    row("rotations", GraphJob, rotations.search, lambda job: job.has_only_moves),
    row("puzzle", GraphJob, puzzle.search, puzzle.applies),
    row("trading", GraphJob, trading.search, trading.applies, share=2),
    row("exact", GraphJob, exact.search),
    row("sat", GraphJob, sat.search, sat.applies, share=3),
]


def _unless_short(job: CountJob) -> bool:
    return not backtracking.is_short(job)


COUNTS: Sequence[Engine[int]] = [
    row(
        "sweep",
        CountJob,
        sweep.count,
        lambda job: sweep.applies(job) and _unless_short(job),
        share=256,
    ),
    row("exact", CountJob, exact.count, _unless_short),
    row("backtracking", CountJob, backtracking.count, backtracking.applies, share=4),
]


def named(table: Sequence[Engine[Answer]], *names: str) -> list[Engine[Answer]]:
    """The rows of a table that have those names."""
    return [engine for engine in table if engine.name in names]


_BOARD_INSPECTION, _GRAPH_INSPECTION = named(TOURS, "inspection")

METHODS: dict[str, Sequence[Engine[Source | Order]]] = {
    "auto": TOURS,
    "warnsdorff": [
        _ONE_SQUARE,
        _BOARD_INSPECTION,
        row("warnsdorff", FlatJob, warnsdorff.search),
        _GRAPH_INSPECTION,
        *named(TOURS, "rotations", "exact"),
    ],
    "construct": [_ONE_SQUARE, _CONSTRUCT],
}
