"""The textbook A*, between two squares of any board that is stored."""

import numpy as np

from ..._core.arrays import squares_of
from ..._core.geometry import Leaps
from ..._core.pieces import span_of
from ..._kernels.study import textbook
from ..query import NO_PATH, Answer, Query, Strategy
from ..regions import check_searchable


def applies(query: Query[Leaps]) -> bool:
    is_one_pair = type(query.starts) is type(query.goals) is tuple
    return is_one_pair and query.strategy is not Strategy.BREADTH_FIRST


def find(query: Query[Leaps]) -> Answer:
    geometry = query.geometry
    check_searchable(geometry)
    layout, piece = geometry.layout, geometry.piece
    heuristic = textbook.HEURISTICS[
        "euclidean" if query.strategy is Strategy.EUCLIDEAN else "reach"
    ]
    mask = None if geometry.mask is None else geometry.mask.view(np.uint8)
    explored, back = textbook.search(
        layout, mask, piece.lame, span_of(piece), *query.pair, heuristic, None, 1
    )
    expanded, cols = len(explored) - bool(len(back)), layout[0][1]  # it lists the goal too
    return Answer(
        squares_of(back[::-1], cols) if len(back) else NO_PATH,
        expanded,
        squares_of(explored[:expanded], cols) if query.traces else None,
    )
