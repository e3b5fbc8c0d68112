"""The tables of engines for a path, a map and the squares within some moves.

To add an engine, write its file and its row. docs/how-it-works.md has these tables in words.
"""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Flat, Leaps
from ..costs import CostQuery
from ..query import QUICKEST, Answer, MapQuery, Query, Strategy
from ..table import Engine
from . import (
    astar,
    bfs,
    buckets,
    calendar,
    cells,
    formula,
    lattice,
    leaper_formula,
    textbook,
    tiles,
)

Board = TypeVar("Board", bound=Leaps)
Result = TypeVar("Result")
_BREADTH_FIRST = Strategy.BREADTH_FIRST

# These make rows. The type checker matches each one's functions with its view.


def _path(
    name: str,
    view: type[Board],
    run: Callable[[Query[Board]], Answer | None],
    applies: Callable[[Query[Board]], object] | None = None,
) -> Engine[Answer]:
    return Engine(name, view, run, applies)


def _map(
    name: str,
    view: type[Board],
    run: Callable[[MapQuery[Board]], NDArray[np.int32]],
    applies: Callable[[MapQuery[Board]], object] | None = None,
) -> Engine[NDArray[np.int32]]:
    return Engine(name, view, run, applies)


def _costs(
    name: str,
    view: type[Board],
    run: Callable[[CostQuery[Board]], Result | None],
    applies: Callable[[CostQuery[Board]], object] | None = None,
) -> Engine[Result]:
    return Engine(name, view, run, applies)


def _is_one_pair(query: Query[Leaps]) -> bool:
    return query.strategy is QUICKEST and type(query.starts) is type(query.goals) is tuple


_LATTICE = _path(
    "lattice", Flat, lattice.refute, lambda x: lattice.matters(x.geometry) and _is_one_pair(x)
)
FORMULAS = [
    _path("formula", Flat, formula.find, lambda x: formula.holds(x.geometry) and _is_one_pair(x)),
    _LATTICE,
    _path(
        "leaper formula",
        Flat,
        leaper_formula.find,
        lambda x: x.geometry.mask is None and _is_one_pair(x),
    ),
]
SEARCHES = [  # of a board that is small enough to store
    _path("astar", Flat, astar.find, lambda x: x.strategy is not _BREADTH_FIRST),
    _path("tiles", Flat, tiles.find, lambda x: x.strategy is QUICKEST and tiles.fit(x.geometry)),
    _path("textbook", Leaps, textbook.find, textbook.applies),
    _path("bfs", Leaps, bfs.find),
]
PATHS = FORMULAS + SEARCHES
ANY_BOARD = [_LATTICE, *SEARCHES]  # those of them that do not need an empty one
MAPS = [
    _map(
        "formula",
        Flat,
        formula.fill_map,
        lambda x: formula.holds(x.geometry) and type(x.starts) is tuple,
    ),
    _map("tiles", Flat, tiles.fill_map, lambda x: tiles.fit(x.geometry)),
    _map("bfs", Leaps, bfs.fill_map),
]
CHEAPEST_PATHS = [
    _costs("buckets", Flat, buckets.find, buckets.suit_a_path),
    _costs("calendar", Leaps, calendar.find),
]
COST_MAPS = [
    _costs("cells", Flat, cells.fill_map, cells.applies),
    _costs("buckets", Flat, buckets.fill_map, buckets.suit_a_map),
    _costs("calendar", Leaps, calendar.fill_map),
]
