"""From a board or a result to its scene."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import some
from .._core.arrays import Part, indices_of, parts, where
from .._core.pieces import span_of
from .._core.squares import Shape, Square, counted, file_name, pair_text
from ..errors import BoardTooLargeError
from ..formats.record import Grid, Record
from .look import Look
from .scene import END, MAP_RAMP, SEARCH_RAMP, START, Scene
from .wrapping import cut_at_edges

MOST_SQUARES, LONGEST_SIDE = 6400, 160  # for a picture that shows each square
_NUMBERED_SIDE, _LETTERED_SIDE = 20, 40
_MOST_NUMBERS, _MOST_STROKE = 40_000, 10**6
_MOST_POINTS, _MOST_STARTS = 6400, 100
_MOST_FRAMES, _SECONDS, _LEAST_TICKS = 64, 5, 2  # of a GIF; viewers stretch a shorter frame


def is_small(shape: Shape) -> bool:
    return prod(shape) <= MOST_SQUARES and max(shape) <= LONGEST_SIDE


def _check_size(squares: int, most: int, option: str) -> None:
    if squares > most:
        raise BoardTooLargeError(
            f"{option} takes up to {most:,} squares, not {squares:,}; choose some with window="
        )


def _part_shown(record: Record, look: Look) -> tuple[Square, Shape]:
    """On a large board, a path is shown with only the part round it and its search."""
    shape = record.geometry.shape
    if look.window is not None:
        return look.part_of(shape)
    if record.kind != "path" or (shape is not None and is_small(shape)):
        return (0, 0), shape or (8, 8)
    lists = [x for x in (record.squares[:, :], record.explored) if x is not None and len(x)]
    low = np.min([x[part].min(axis=0) for x in lists for part in parts(x.shape)], axis=0)
    high = np.max([x[part].max(axis=0) for x in lists for part in parts(x.shape)], axis=0) + 1
    margin = 2 + (high - low).max() // 16
    low, high = low - margin, high + margin
    if shape is not None:
        low, high = np.maximum(low, 0), np.minimum(high, shape)
    return tuple(low.tolist()), tuple((high - low).tolist())


def _caption(record: Record) -> str:
    geometry, noun = record.geometry, record.geometry.piece.noun
    size = (
        "a board with no edges" if geometry.shape is None else "{:,} × {:,}".format(*geometry.shape)
    )
    size += {None: "", "both": " as a torus"}.get(geometry.wrap, " as a cylinder")
    if record.kind == "tour":
        return f"{'Closed' if record.closed else 'Open'} {noun}'s tour of {size}"
    if record.kind == "walk":
        reached = f"{record.squares.shape[0]:,} of {geometry.free:,}"
        return f"{noun.capitalize()}'s walk on {size}: {reached} squares"
    if record.kind == "map":
        return f"{noun.capitalize()}'s {'costs' if record.has_costs else 'distances'} on {size}"
    if record.kind == "board":
        return f"The {noun} on {size}"
    moves = record.squares.shape[0] - 1
    cost = "" if record.cost is None else f", costing {record.cost:,.10g}"
    explored = "" if record.explored is None else f", {len(record.explored):,} explored"
    length = some(moves, f"{noun} move") if moves >= 0 else "No path"
    return f"{length} on {size}{cost}{explored}"


def _sample(grid: Grid, corner: Square, shape: Shape, counts: tuple[int, ...]) -> NDArray[Any]:
    rows, cols = (
        slice(first, first + side, -(-side // count))
        for first, side, count in zip(corner, shape, counts, strict=True)
    )
    return np.asarray(grid[rows, cols])


def _backdrop(record: Record, look: Look, samples: int) -> Scene:
    """A part of a board, with nothing on it."""
    geometry, (corner, shape) = record.geometry, _part_shown(record, look)
    forced = bool(look.numbers) and look.style == "board" and record.kind != "board"
    if forced:
        _check_size(prod(shape), _MOST_NUMBERS, "numbers=True")
    counts = shape if forced else tuple(min(side, samples) for side in shape)
    rows, cols = (range(at, at + side) for at, side in zip(corner, shape, strict=True))
    ranks: list[str] = []
    files: list[str] = []
    if max(shape) <= _LETTERED_SIDE:
        ranks = [str(geometry.shape[0] - row if geometry.shape else counted(row)) for row in rows]
        files = [file_name(col) if geometry.shape else str(counted(col)) for col in cols]
    if max(map(len, ranks + files), default=0) > 3:
        ranks = files = []
    if geometry.shape is None:
        blocked = np.zeros(counts, np.bool_)
    else:
        blocked = _sample(geometry.blocked, corner, shape, counts)
    caption = _caption(record)
    if shape != geometry.shape and (record.kind != "board" or look.window):
        caption += f", shown from {pair_text(corner)}"
    parity = ((geometry.shape[0] - 1 if geometry.shape else 0) + sum(corner)) % 2  # a1 is dark
    detailed = forced or is_small(shape)
    return Scene(look, caption, shape, corner, detailed, blocked, parity, ranks, files)


def _is_shown(scene: Scene, squares: NDArray[Any]) -> NDArray[np.bool_]:
    stop = np.add(scene.corner, scene.shape, dtype=np.int64)
    inside = (squares >= scene.corner) & (squares < stop)
    return np.asarray(inside[:, 0] & inside[:, 1])


def _is_numbered(scene: Scene) -> bool:
    return max(scene.shape) <= _NUMBERED_SIDE if scene.look.numbers is None else scene.look.numbers


def _steps(record: Record) -> int:
    """What `upto` counts."""
    return record.squares.shape[0] - 1 if record.explored is None else len(record.explored)


def _is_whole(scene: Scene, record: Record) -> bool:
    return scene.look.shown(_steps(record)) == _steps(record)


def _add_ends(scene: Scene, record: Record) -> None:
    ends = np.concatenate([record.squares[-1:, :], record.squares[:1, :]])
    last, first = map(tuple, (ends - np.array(scene.corner, np.int64)).tolist())
    shown = _is_shown(scene, ends) & [_is_whole(scene, record) or record.explored is not None, True]
    scene.ends = [end for end, x in zip([(last, END), (first, START)], shown, strict=True) if x]
    scene.closing = (
        [(last, first)] if record.closed and shown.any() and _is_whole(scene, record) else []
    )


def _add_line(scene: Scene, record: Record, steps: NDArray[np.int64]) -> None:
    """`steps` are the numbers of the squares shown, in order."""
    last, look = record.squares.shape[0] - 1, scene.look
    if look.style == "line":
        _check_size(len(steps), _MOST_STROKE, 'style="line"')
    elif scene.detailed:  # with the moves that leave the window
        steps = np.unique(np.concatenate([steps - 1, steps, steps + 1]).clip(0, last))
    runs = np.diff(steps, prepend=steps[:1]).clip(1).cumsum() - np.arange(len(steps))
    if look.style == "board" and not scene.detailed and len(steps) > _MOST_POINTS:
        kept = np.linspace(0, len(steps) - 1, _MOST_POINTS).round().astype(int)
        steps, runs = steps[kept], runs[kept]
    count = len(steps)
    if record.explored is None:
        count = int(np.searchsorted(steps, look.shown(last), "right"))
    scene.progress, steps, runs = np.linspace(0, 1, len(steps))[:count], steps[:count], runs[:count]
    squares = record.squares[steps, :].astype(np.int64)
    scene.line, scene.breaks = squares - scene.corner, (np.diff(runs).nonzero()[0] + 1).tolist()
    if look.style == "board" and _is_numbered(scene):
        for at in np.flatnonzero(_is_shown(scene, squares)).tolist():
            words = str(int(steps[at]) + int(look.first))
            scene.numbers.append((tuple(scene.line[at].tolist()), words, scene.progress[at]))


def _add_tour(scene: Scene, record: Record) -> None:
    _add_ends(scene, record)
    if scene.look.style == "line" and scene.look.window is None:
        _check_size(record.squares.shape[0], _MOST_STROKE, 'style="line"')
        _add_line(scene, record, np.arange(record.squares.shape[0]))
    elif scene.look.style == "line" or scene.detailed:
        _check_size(prod(scene.shape), _MOST_STROKE, 'style="line"')
        numbers = _sample(record.grid, scene.corner, scene.shape, scene.shape)
        _add_line(scene, record, np.sort(numbers[numbers >= 0]))
    else:
        numbers = _sample(record.grid, scene.corner, scene.shape, scene.blocked.shape)
        first, scene.closing = int(scene.look.first), []
        is_hidden = (numbers < 0) | (numbers > scene.look.shown(_steps(record)))
        scene.heat, scene.legend = np.where(is_hidden, np.nan, numbers) + first, "move number"
        scene.extremes = first, first + max(record.largest(), 1)


def _add_walk(scene: Scene, record: Record) -> None:
    _add_tour(scene, record)
    if not _is_whole(scene, record):
        return
    grids = record.grid, record.geometry.blocked
    numbers, blocked = (_sample(x, scene.corner, scene.shape, scene.shape) for x in grids)
    every = 1 + (record.geometry.free - record.squares.shape[0]) // _MOST_POINTS * (
        not scene.detailed
    )
    for part in parts(scene.shape):
        missed = indices_of((numbers[part] < 0) & ~blocked[part], part)
        scene.missed += map(tuple, missed[::every].tolist())


def _add_path(scene: Scene, record: Record) -> None:
    squares, explored = record.squares[:, :], record.explored
    steps = [x[0].start + _is_shown(scene, squares[x]).nonzero()[0] for x in parts(squares.shape)]
    if len(squares):
        _add_ends(scene, record)
        if explored is None or _is_whole(scene, record):
            _add_line(scene, record, np.concatenate(steps))
    scene.landings = (
        scene.detailed or max(scene.shape) <= LONGEST_SIDE * span_of(record.geometry.piece)[1] // 2
    )
    if explored is not None and len(explored):
        scene.heat = np.full(scene.blocked.shape, np.nan)
        scene.ramp, scene.extremes = SEARCH_RAMP, (0, max(len(explored) - 1, 1))
        strides = -(-np.array(scene.shape) // scene.blocked.shape)
        for part in parts((scene.look.shown(len(explored)), 2)):
            shown = _is_shown(scene, explored[part]).nonzero()[0] + part[0].start
            scene.heat[tuple(((explored[shown] - scene.corner) // strides).T)] = shown


def _add_map(scene: Scene, record: Record) -> None:
    def reached(values: NDArray[Any]) -> NDArray[np.float64]:
        return np.where((values >= 0) & (values < np.inf), values, np.nan)

    def is_start(part: Part) -> NDArray[np.bool_]:
        return np.asarray(values[part] == 0)

    values = _sample(record.grid, scene.corner, scene.shape, scene.shape)
    scene.heat = reached(_sample(values, (0, 0), scene.shape, scene.blocked.shape))
    scene.heat[scene.blocked] = np.nan
    most = max(np.nanmax(reached(values[part]), initial=0) for part in parts(values.shape))
    scene.ramp, scene.extremes = MAP_RAMP, (0, float(most) or 1)
    scene.legend = "cost" if record.has_costs else "moves"
    starts = list(islice(where(is_start, values.shape), _MOST_STARTS + 1))
    scene.ends = [((row, col), START) for row, col in starts if len(starts) <= _MOST_STARTS]
    if _is_numbered(scene):
        for (row, col), value in np.ndenumerate(scene.heat):
            if not np.isnan(value):
                words = f"{value:.3g}" if value < 100 or value >= 1e6 else f"{value:.0f}"
                scene.numbers.append(((row, col), words, value / scene.extremes[1]))


def stage(record: Record, look: Look, samples: int) -> Scene:
    """Sampled at no more than `samples` squares a side."""
    if look.style == "line" and record.kind in ("board", "map"):
        raise ValueError(f'style="line" is for a tour or a path; a {record.kind} has no line')
    if look.upto is not None and record.kind in ("board", "map"):
        raise ValueError(f"upto counts moves, and a {record.kind} has none")
    scene = _backdrop(record, look, samples)
    if record.kind != "board":
        {"tour": _add_tour, "walk": _add_walk, "path": _add_path, "map": _add_map}[record.kind](
            scene, record
        )
    if look.style == "line" and len(scene.closing) and len(scene.line) == record.geometry.free:
        scene.line = np.concatenate([scene.line, scene.line[:1]])
        scene.progress = np.linspace(0, 1, len(scene.line))
    if record.geometry.wrap:
        cut_at_edges(scene, record.geometry)
    return scene


def frames(record: Record, look: Look, samples: int) -> Iterator[tuple[Scene, int]]:
    """The scenes of an animation, lazily, each with its hundredths of a second."""
    steps = 0 if record.kind == "map" else look.shown(_steps(record))
    ticks = max(round(100 * float(look.animate or _SECONDS)), _LEAST_TICKS)
    count = min(steps + 1, _MOST_FRAMES, ticks // _LEAST_TICKS)
    for k in range(count):
        part = look if k == count - 1 else replace(look, upto=k * steps // (count - 1))
        yield stage(record, part, samples), ticks * (k + 1) // count - ticks * k // count
