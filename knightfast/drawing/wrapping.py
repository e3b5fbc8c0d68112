"""A move across a joined edge is drawn as leaving the board there, and entering at the other."""

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Leaps
from .scene import Scene


def _ways(geometry: Leaps, gaps: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each gap as it is travelled: straight if that is a move, or else the shorter way round."""
    is_flat = np.zeros(len(gaps), np.bool_)
    for move in Leaps(geometry.shape, geometry.piece).moves:
        is_flat |= (gaps == move).all(axis=1)
    around = np.column_stack(geometry.shorter_way(gaps[:, 0], gaps[:, 1]))
    return np.where(is_flat[:, None], gaps, around)


def _crossings(
    scene: Scene, geometry: Leaps, points: NDArray[np.int64]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The points that a move across an edge leads to; and for each, where it leaves and enters."""
    ways = _ways(geometry, np.diff(points, axis=0))
    (before,) = (points[:-1] + ways != points[1:]).any(axis=1).nonzero()
    last_edge = np.array(geometry.layout[0]) - scene.corner - 0.5

    def at_the_edge(origins: NDArray[np.int64], ways: NDArray[np.int64]) -> NDArray[np.float64]:
        room = np.where(ways > 0, last_edge - origins, origins + scene.corner + 0.5)
        return np.asarray(
            origins + ways * (room / np.maximum(abs(ways), 1e-9)).min(axis=1)[:, None]
        )

    ends = at_the_edge(points[before], ways[before]), at_the_edge(points[before + 1], -ways[before])
    return before + 1, np.stack(ends, axis=1)


def cut_at_edges(scene: Scene, geometry: Leaps) -> None:
    if scene.closing:
        last, first = scene.closing[0]
        for leaves, enters in _crossings(scene, geometry, np.array([last, first]))[1].tolist():
            scene.closing = [(last, leaves), (enters, first)]
    if len(scene.line) < 2:
        return
    places, ends = _crossings(scene, geometry, scene.line)
    is_move = ~np.isin(places, scene.breaks)
    places, ends = places[is_move], ends[is_move]
    halfway = (scene.progress[places - 1] + scene.progress[places]) / 2
    scene.line = np.insert(
        scene.line.astype(float), places.repeat(2), ends.reshape(-1, 2).round(3), axis=0
    )
    scene.progress = np.insert(scene.progress, places.repeat(2), halfway.repeat(2))
    kept = np.array(scene.breaks, int) + 2 * np.searchsorted(places, scene.breaks)
    scene.breaks = sorted([*kept.tolist(), *(places + 2 * np.arange(len(places)) + 1).tolist()])
