"""The engines for a path, a map and a batch of distances, and the one loop that runs them.

To add an engine, write its function and its row. docs/how-it-works.md has these tables in words.
"""

from collections.abc import Callable
from logging import DEBUG
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.stopping import is_logging, log
from . import batches, costs, formulas, general, search
from .formulas import knight_formula_holds
from .query import QUICKEST, Found, Query, Strategy
from .regions import is_stored

Answer = TypeVar("Answer")
_BREADTH_FIRST = Strategy.BREADTH_FIRST


class Engine(NamedTuple, Generic[Answer]):
    name: str
    run: Callable[[Any], Answer | None]  # None: it hands over to the next
    applies: Callable[[Any], object] = lambda query: True  # only if it honours the whole query
    takes: tuple[bool, ...] = (False,)  # whether the board is general; by default it must not be


_GENERAL, _ANY = (True,), (False, True)


def _is_one_pair(query: Query) -> bool:
    return query.strategy is QUICKEST and type(query.starts) is type(query.goals) is tuple


FORMULAS: tuple[Engine[Found], ...] = (
    Engine(
        "formula",
        formulas.by_knight,
        lambda x: knight_formula_holds(x.geometry) and _is_one_pair(x),
    ),
    Engine(
        "lattice",
        formulas.by_lattice,
        lambda x: x.geometry.piece.b != x.geometry.piece.a + 1 and _is_one_pair(x),
    ),
    Engine(
        "leaper formula", formulas.by_leaper, lambda x: x.geometry.mask is None and _is_one_pair(x)
    ),
)
SEARCHES: tuple[Engine[Found], ...] = (  # of a board that is small enough to store
    Engine("astar", search.by_squares, lambda x: x.strategy is not _BREADTH_FIRST),
    Engine("bfs", search.by_squares, lambda x: x.strategy is _BREADTH_FIRST),
    Engine("tiles", search.by_tiles, lambda x: search.suits_tiles(x.geometry)),
    Engine("graph astar", general.by_astar, general.suits_astar, _GENERAL),
    Engine("graph", general.by_spreading, takes=_GENERAL),
)
PATHS = FORMULAS + SEARCHES
MAPS: tuple[Engine[NDArray[np.int32]], ...] = (
    Engine(
        "formula",
        formulas.knight_map,
        lambda x: knight_formula_holds(x.geometry) and _is_one_pair(x),
    ),
    Engine("tiles", search.map_by_tiles, lambda x: search.suits_tiles(x.geometry)),
    Engine("bfs", search.map_by_squares),
    Engine("graph", general.distance_map, takes=_GENERAL),
)
TABLES: tuple[Engine[bool], ...] = (  # of pairs, as they were broadcast
    Engine(
        "table",
        batches.by_table,
        lambda batch: is_stored(batch.geometry) and not knight_formula_holds(batch.geometry),
        takes=_ANY,
    ),
)
BATCHES: tuple[Engine[bool], ...] = (
    Engine("formula", batches.by_formula, lambda batch: knight_formula_holds(batch.geometry)),
    Engine("lattice", batches.by_lattice, lambda batch: is_stored(batch.geometry)),
    Engine("maps", batches.by_maps, lambda batch: is_stored(batch.geometry), _ANY),
    Engine("pairs", batches.by_pairs, takes=_ANY),
)
CHEAPEST_PATHS: tuple[Engine[Found], ...] = (
    Engine(
        "buckets", costs.by_buckets, lambda x: x.survey.small is not None and x.survey.least > 0
    ),
    Engine("calendar", costs.by_calendar),
    Engine("graph", general.cheapest_path, takes=_GENERAL),
)
COST_MAPS: tuple[Engine[NDArray[np.float64]], ...] = (
    Engine("cells", costs.map_by_cells, costs.suits_cells),
    Engine(
        "buckets",
        costs.map_by_buckets,
        lambda x: x.survey.small is not None and not x.geometry.piece.lame,
    ),
    Engine("calendar", costs.map_by_calendar),
    Engine("graph", general.cost_map, takes=_GENERAL),
)


def run(table: tuple[Engine[Answer], ...], query: Query | batches.Batch) -> Answer | None:
    """The answer of the first engine that applies and has one. The query notes its name."""
    is_general = bool(query.geometry.piece.general)
    for name, answer_to, applies, takes in table:
        if is_general in takes and applies(query):
            answer = answer_to(query)
            if is_logging(DEBUG):
                log.debug("engine %s: %s", name, "handed over" if answer is None else "answered")
            if answer is not None:
                query.engine = name
                return answer
    return None


def answer(table: tuple[Engine[Answer], ...], query: Query | batches.Batch) -> Answer:
    """For a table whose last engine takes every query."""
    found = run(table, query)
    assert found is not None
    return found
