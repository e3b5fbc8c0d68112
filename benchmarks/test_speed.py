"""Each comparison is a group, with a row for us and one for each rival.

A rival's row fails if its time, divided by ours, is under the floor in floors.json.
"""

import json
from pathlib import Path

import pytest

from knightfast.cli.workloads import best_times

from .suite import COMPARISONS, US
from .suite.comparison import SORT

FLOORS = json.loads(Path(__file__).with_name("floors.json").read_text("utf-8"))
OURS = {}  # our best time and our answer, by work


def rows():
    for work, comparison in COMPARISONS.items():
        for place, solver in enumerate([US, *comparison.rivals]):
            is_quick = comparison.quick and place <= comparison.quick
            marks = [] if is_quick else [pytest.mark.everything]
            name = f"{work}: {solver}".translate(str.maketrans("×–", "x-", '`"'))
            yield pytest.param(work, solver, marks=marks, id=name)


@pytest.mark.parametrize(("work", "solver"), list(rows()))
def test_speed(benchmark, work, solver):
    comparison = COMPARISONS[work]
    call = comparison.call(solver)
    benchmark.group = work
    benchmark.extra_info.update(table=comparison.table, solver=solver, queries=comparison.queries)
    result = benchmark.pedantic(call) if solver in comparison.once else benchmark(call)
    if benchmark.disabled:
        return
    answer = comparison.answer(result) if comparison.answer and solver != SORT else None
    if solver == US:
        OURS[work] = benchmark.stats["min"], answer
    elif work in OURS:
        ours, our_answer = OURS[work]
        assert solver == SORT or answer == our_answer
        ratio, floor = benchmark.stats["min"] / ours, FLOORS.get(work, {}).get(solver)
        assert floor, "it has no floor yet: see CONTRIBUTING.md"
        if ratio < floor:  # The machine's speed may have changed between the rows, so take turns.
            theirs, ours = best_times(call, comparison.call(US), rounds=3)
            ratio = theirs / ours
        assert ratio >= floor
