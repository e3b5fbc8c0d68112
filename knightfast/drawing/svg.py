"""A scene as SVG text.

An animation only hides each mark until its time, so a viewer that cannot animate shows it whole.
"""

from collections.abc import Iterator
from html import escape
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..formats.grids import chunks, formatted
from .scene import BLOCKED, DARK, END, INK, LIGHT, MAP_RAMP, MISSED, RAMP, SAMPLED_MARKS, Scene

SAMPLES = 160
_SHADES = 96
_MARGIN = 30
_SEARCHING = 0.7  # the share of an animation that goes to a path's search
_ROUNDED = 'stroke-linecap="round" stroke-linejoin="round"'


def _shade(ramp: list[str], level: int) -> str:
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in ramp])
    at = level / (_SHADES - 1) * (len(ramp) - 1)
    return "#" + bytes(round(np.interp(at, range(len(ramp)), part)) for part in stops.T).hex()


def _time(scene: Scene, progress: float, searching: bool = False) -> float:
    """The second at which a mark is due."""
    if scene.heat is not None and len(scene.line):
        progress = _SEARCHING * progress if searching else _SEARCHING + (1 - _SEARCHING) * progress
    return float(scene.look.animate or 0) * progress


def _tag(name: str, attributes: str, due: float = 0, inside: str = "") -> str:
    if due >= 1e-6:
        inside += f'<set attributeName="visibility" to="hidden" dur="{due:.6f}s"/>'
    return f"<{name} {attributes}>{inside}</{name}>" if inside else f"<{name} {attributes}/>"


def _polyline(points: str, style: str, begin: float, end: float) -> str:
    if end - begin < 1e-6:
        return _tag("polyline", f'{style} points="{points}"', begin)
    duration = f"{end - begin:.6f}".rstrip("0").rstrip(".")
    timing = f'begin="{begin:.6f}s" dur="{duration}s"'
    corners = np.fromstring(points.replace(",", " "), sep=" ").reshape(-1, 2)
    length = int(np.hypot(*np.diff(corners, axis=0).T).sum() * 1.001) + 1  # one dash covers it all
    growth = f'<animate attributeName="stroke-dashoffset" from="{length}" to="0" {timing}/>'
    dashes = f'stroke-dasharray="{length} {2 * length}"'
    return _tag("polyline", f'{style} {dashes} points="{points}"', begin, growth)


def _cells(chosen: NDArray[np.bool_], colour: str, due: float = 0) -> str:
    """One path that covers the chosen cells, a run of a row at a time."""
    runs = np.argwhere(np.diff(chosen, axis=1, prepend=False, append=False)).reshape(-1, 4)
    marks = "".join(f"M{a} {row}h{b - a}v1H{a}z" for row, a, _, b in runs.tolist())
    return _tag("path", f'fill="{colour}" d="{marks}"', due) if marks else ""


def _ground(scene: Scene, height: float, width: float) -> Iterator[str]:
    rows, cols = scene.blocked.shape
    scale = f"scale({width / cols:.6g} {height / rows:.6g})"
    yield f'<g transform="{scale}" shape-rendering="crispEdges">'
    yield f'<rect width="{cols}" height="{rows}" fill="{LIGHT}"/>'
    if scene.chequered:
        yield _cells(np.indices((rows, cols)).sum(axis=0) % 2 == scene.dark_parity, DARK)
    if scene.heat is not None:
        least, most = scene.extremes
        levels = np.rint((scene.heat - least) / (most - least) * (_SHADES - 1))
        for level in np.unique(levels[levels >= 0]):
            due = _time(scene, level / (_SHADES - 1), searching=True)
            yield _cells(levels == level, _shade(scene.ramp, level), due)
    yield _cells(scene.blocked, scene.wall)
    yield "</g>"
    yield f'<rect width="{width:g}" height="{height:g}" fill="none" stroke="{BLOCKED}"/>'


def _text(
    x: float, y: float, size: float, words: str, colour: str = INK, due: float = 0, more: str = ""
) -> str:
    place = f'x="{x:.1f}" y="{y + 0.35 * size:.1f}" font-size="{size:.3g}"'
    return _tag("text", f'{place} fill="{colour}"{more}', due, escape(words, quote=False))


def _line(scene: Scene, height: float, width: float, stroke: float) -> Iterator[str]:
    def placed(points: Any) -> str:
        centres = (np.array(points)[:, ::-1] + 0.5) * (width, height) / scene.shape[::-1]
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in centres.tolist())

    clipped = f'<svg width="{width:g}" height="{height:g}">' if scene.look.window else ""
    yield f'{clipped}<g fill="none" stroke-width="{stroke:.3g}" {_ROUNDED}>'
    for ends in scene.closing:
        dashes = f'stroke="{BLOCKED}" stroke-dasharray="{stroke:.3g} {2 * stroke:.3g}"'
        yield _polyline(placed(ends), dashes, _time(scene, 1), 0)
    for points, progress in scene.strokes():
        levels = (progress[:-1] * (_SHADES - 1) / (scene.progress[-2:][0] or 1)).astype(int)
        _, firsts, counts = np.unique(levels, return_index=True, return_counts=True)
        for first, last in zip(firsts, firsts + counts, strict=True):
            times = _time(scene, progress[first]), _time(scene, progress[last])
            colour = f'stroke="{_shade(RAMP, levels[first])}"'
            yield _polyline(placed(points[first : last + 1]), colour, *times)
    yield "</g></svg>" if clipped else "</g>"


def _marks(scene: Scene, height: float, width: float) -> Iterator[str]:
    tall, wide = height / scene.shape[0], width / scene.shape[1]

    def centre(row: float, col: float) -> tuple[float, float]:
        return (col + 0.5) * wide, (row + 0.5) * tall

    def disc(square: Any, radius: float, colour: str, rim: str, due: float = 0) -> str:
        place = 'cx="{:.1f}" cy="{:.1f}"'.format(*centre(*square))
        return _tag("circle", f'{place} r="{radius:.3g}" fill="{colour}" stroke="{rim}"', due)

    for square in scene.missed:
        yield disc(square, max(0.33 * wide, 3), MISSED, END, _time(scene, 1))
    if len(scene.line):
        stroke = max(wide * scene.stroke, 2 if scene.landings or not scene.detailed else 1.1)
        yield from _line(scene, height, width, stroke)
        for square, _, progress in scene.numbers:
            yield disc(square, 0.27 * wide, "white", DARK, _time(scene, progress))
    for square, progress in zip(*scene.dots(), strict=True):
        yield disc(square, max(0.2 * wide, 2), "white", INK, _time(scene, progress))
    for square, colour in scene.ends:
        radius = max(0.33 * wide, 4) if scene.detailed else SAMPLED_MARKS[colour]
        yield disc(square, radius, colour, "white")
    ends = dict(scene.ends)
    for square, words, progress in scene.numbers:
        colour, due = ("white", 0) if square in ends else (INK, _time(scene, progress))
        yield _text(*centre(*square), wide * scene.type_size, words, colour, due)
    size, flush = min(12, 0.6 * wide), ' text-anchor="end"'
    for row, rank in enumerate(scene.ranks):
        yield _text(-6, (row + 0.5) * tall, size, rank, more=flush)
    for col, file in enumerate(scene.files):
        yield _text((col + 0.5) * wide, height + 12, min(12, scene.label_size * wide), file)


def _opening(width: float, height: float, box: str, more: str) -> str:
    size = f'width="{width:g}" height="{height:g}" viewBox="{box}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {more}>'


def _bare(scene: Scene) -> Iterator[str]:
    """A point's x and y are its column and row."""
    (rows, cols), side = scene.shape, max(scene.shape)
    cell = max(min(52, 720 / side), min(4, 4000 / side))
    stroke = min(max(0.09, 1 / cell), max(0.25, side / 4000))
    style = f'fill="none" stroke="black" stroke-width="{stroke:.3g}" {_ROUNDED}'
    size = max(cols * cell, 1), max(rows * cell, 1)
    yield _opening(*size, f"-0.5 -0.5 {cols} {rows}", 'role="img"')
    for points, progress in scene.strokes() if len(scene.line) else ():
        text = "".join(formatted(part, 0, ",", " ") for part, _ in chunks(points[:, ::-1]))
        yield _polyline(text[:-1], style, _time(scene, progress[0]), _time(scene, progress[-1]))


def _framed(scene: Scene) -> Iterator[str]:
    side = max(scene.shape)
    extent = max(min(52 * side, 720), 36 * side * bool(scene.numbers))
    height, width = (extent * share for share in scene.proportions)
    caption = scene.caption
    if scene.legend and not scene.numbers:
        cold, hot = ("yellow", "blue") if scene.ramp == MAP_RAMP else ("blue", "yellow")
        least, most = (f"{x:,}" if isinstance(x, int) else f"{x:,.10g}" for x in scene.extremes)
        caption += f"; {scene.legend} from {least} ({cold}) to {most} ({hot})"
    size = min(13, 1400 / len(caption))
    whole = round(max(width, 0.56 * size * len(caption)) + 2 * _MARGIN), round(height + 2 * _MARGIN)
    yield _opening(
        *whole, "0 0 {} {}".format(*whole), 'font-family="sans-serif" text-anchor="middle"'
    )
    yield f"<title>{escape(scene.caption, quote=False)}</title>"
    yield f'<rect width="{whole[0]}" height="{whole[1]}" fill="white"/>'
    yield _text(whole[0] / 2, _MARGIN / 2, size, caption)
    yield f'<g transform="translate({(whole[0] - width) / 2:g} {_MARGIN})">'
    yield from _ground(scene, height, width)
    yield from _marks(scene, height, width)
    yield "</g>"


def draw(scene: Scene) -> str:
    parts = _bare(scene) if scene.look.style == "line" else _framed(scene)
    text = "\n".join([*filter(None, parts), "</svg>\n"])
    return text.encode("ascii", "xmlcharrefreplace").decode()
