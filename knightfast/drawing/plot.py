"""A scene on matplotlib axes."""

import gc
import io
from collections.abc import Iterable, Sequence
from typing import IO, Any

import numpy as np

try:
    from matplotlib import style
    from matplotlib.axes import Axes
    from matplotlib.collections import LineCollection
    from matplotlib.colors import LinearSegmentedColormap, ListedColormap
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator
    from PIL import Image  # which matplotlib installs
except ImportError as error:
    raise ImportError(
        "plots, .png, .pdf and .gif need matplotlib: install it (pip install matplotlib), or "
        "knightfast with its 'plot' extra. SVG needs nothing."
    ) from error

from .._core.squares import counted
from .scene import BLOCKED, DARK, END, INK, LIGHT, MISSED, RAMP, SAMPLED_MARKS, Scene

SAMPLES, GIF_SAMPLES = 1000, 500
_GIF_DPI, _LONGEST_FRAME = 80, 655_350  # the last is in milliseconds, and is the format's limit
_LEGIBLE = 16  # points a square, for numbers that were not asked for


def _figure_size(scene: Scene) -> tuple[float, float]:
    height, width = scene.proportions
    extent = min(max(0.6 * max(scene.shape), 3), 9)
    return max(extent * width + 1, 4) + bool(scene.legend), extent * height + 1


def _frame(scene: Scene, ax: Axes) -> tuple[float, float, float, float]:
    """Set the limits. Coordinates are columns and rows from the corner."""
    (rows, cols), (height, width) = scene.shape, scene.proportions
    extent = -0.5, cols - 0.5, rows - 0.5, -0.5
    ax.set(xlim=extent[:2], ylim=extent[2:], aspect=height / rows / (width / cols))
    return extent


def _ground(scene: Scene, ax: Axes) -> None:
    placing: dict[str, Any] = {
        "extent": _frame(scene, ax),
        "origin": "upper",
        "interpolation": "nearest",
    }
    chequers = np.indices(scene.blocked.shape).sum(axis=0) % 2 == scene.dark_parity
    ground = np.where(scene.blocked, 2, chequers & scene.chequered)
    shades = ListedColormap([LIGHT, DARK, scene.wall])
    ax.imshow(ground, shades, vmin=0, vmax=2, **placing)
    if scene.heat is not None:
        ramp = LinearSegmentedColormap.from_list("knightfast", scene.ramp)
        least, most = map(float, scene.extremes)
        image = ax.imshow(scene.heat, ramp, vmin=least, vmax=most, **placing)
        if scene.legend and (not scene.numbers or max(scene.shape) > 12):
            ticks = MaxNLocator(integer=scene.legend != "cost")
            ax.figure.colorbar(image, ax=ax, label=scene.legend, ticks=ticks, shrink=0.8)
    _frame(scene, ax)
    ax.set_title(scene.caption, fontsize=11, wrap=True)


def _labels(scene: Scene, ax: Axes, cell: float) -> None:
    if scene.ranks and cell * scene.label_size >= 3.5:
        ax.set_xticks(range(scene.shape[1]), scene.files, size=min(10, cell * scene.label_size))
        ax.set_yticks(range(scene.shape[0]), scene.ranks, size=min(10, cell * 0.6))
        ax.tick_params(length=0)
        return
    for axis, name, first in zip(
        (ax.yaxis, ax.xaxis), ("row", "column"), scene.corner, strict=True
    ):
        first = counted(first)
        axis.set_major_locator(MaxNLocator("auto", integer=True))
        axis.set_label_text(f"{name} {'−+'[first < 0]} {abs(first):,}" if first else name)


def _cell(scene: Scene, ax: Axes) -> float:
    """A square's width in points."""
    ax.apply_aspect()
    return float(ax.bbox.width * 72 / ax.figure.dpi / scene.shape[1])


def _line(scene: Scene, ax: Axes, cell: float) -> None:
    stroke = max(scene.stroke * cell, 1.5 if scene.landings or not scene.detailed else 0.7)
    for ends in scene.closing:
        ax.plot(*np.array(ends).T[::-1], color=BLOCKED, linewidth=stroke, ls=":", marker="")
    kept = np.delete(np.arange(len(scene.line) - 1), np.array(scene.breaks, int) - 1)
    moves = list(np.stack([scene.line[kept, ::-1], scene.line[kept + 1, ::-1]], axis=1))
    ramp = LinearSegmentedColormap.from_list("knightfast", RAMP)
    colours = ramp(scene.progress[kept])
    lines = LineCollection(
        moves, colors=colours, linewidths=stroke, linestyles="-", capstyle="round"
    )
    ax.add_collection(lines, autolim=False)


def _marks(scene: Scene, ax: Axes, cell: float) -> None:
    def discs(squares: object, size: float, colour: str, rim: str) -> None:
        rows, cols = np.reshape(np.array(squares), (-1, 2)).T
        if len(rows):
            ax.scatter(
                cols,
                rows,
                size**2,
                colour,
                marker="o",
                edgecolors=rim,
                lw=0.6,
                zorder=3,
                clip_on=False,
            )

    discs(scene.missed, max(0.68 * cell, 4), MISSED, END)
    if cell < _LEGIBLE and not scene.look.numbers:
        scene.numbers = []
    if len(scene.line):
        _line(scene, ax, cell)
        discs([square for square, _, _ in scene.numbers], 0.58 * cell, "white", DARK)
    discs(scene.dots()[0], max(0.4 * cell, 2.5), "white", INK)
    for square, colour in scene.ends:
        size = max(0.68 * cell, 6) if scene.detailed else 1.5 * SAMPLED_MARKS[colour]
        discs(square, size, colour, "white")
    ends, size = dict(scene.ends), cell * scene.type_size
    for (row, col), words, _ in scene.numbers:
        colour = "white" if (row, col) in ends else INK
        ax.text(col, row, words, size=size, c=colour, ha="center", va="center_baseline", zorder=5)


def _bare(scene: Scene, ax: Axes) -> None:
    _frame(scene, ax)
    ax.set_axis_off()
    stroke = min(max(0.12 * _cell(scene, ax), 0.1), 2)
    for points, _ in scene.strokes():
        ax.plot(
            *points.T[::-1],
            color="black",
            linewidth=stroke,
            ls="-",
            marker="",
            solid_capstyle="round",
        )


def draw(scene: Scene, ax: Axes | None) -> Axes:
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.figure(figsize=_figure_size(scene), layout="constrained").add_subplot()
    if scene.look.style == "line":
        _bare(scene, ax)
    else:
        _ground(scene, ax)
        cell = _cell(scene, ax)
        _labels(scene, ax, cell)
        _marks(scene, ax, cell)
    return ax


def _figure(scene: Scene, dpi: float) -> Figure:
    figure = Figure(figsize=_figure_size(scene), dpi=dpi, layout="constrained")
    draw(scene, figure.add_subplot())
    return figure


def write_still(scene: Scene, kind: str, file: IO[bytes]) -> None:
    """A file is the same whatever the user's settings for matplotlib."""
    with style.context("default"):
        _figure(scene, 100).savefig(file, format=kind[1:], dpi=200, bbox_inches="tight")


def write_gif(frames: Iterable[tuple[Scene, int]], file: IO[bytes]) -> None:
    """It plays once. A frame is held at a byte a pixel."""
    images, durations = [], []
    with style.context("default"):
        for scene, ticks in frames:
            figure, raw = _figure(scene, _GIF_DPI), io.BytesIO()
            figure.savefig(raw, format="rgba")
            image = Image.frombytes("RGBA", figure.canvas.get_width_height(), raw.getvalue())
            images.append(image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE))
            durations.append(min(10 * ticks, _LONGEST_FRAME))
            figure.clear()
            del figure, scene
            gc.collect()  # a figure's parts hold each other, and its pixels
    images[0].save(file, "GIF", save_all=True, append_images=images[1:], duration=durations)


def write_race(
    rows: Sequence[tuple[str, int, float | None, str]], work: str, kind: str, file: IO[bytes]
) -> None:
    """A line for each solver. A row is a solver, a size, its seconds or None, and the verdict."""
    figure = Figure(figsize=(7, 5), layout="constrained")
    ax, lines, labels = figure.add_subplot(xscale="log", yscale="log"), [], []
    for solver in dict.fromkeys(row[0] for row in rows):
        own = sorted(row[1:] for row in rows if row[0] == solver)
        lines += ax.plot([x[0] for x in own], [x[1] or np.nan for x in own], "o-")
        faults = ", ".join(f"{verdict} at {size}" for size, taken, verdict in own if taken is None)
        labels.append((f"{solver} ({faults})" if faults else solver).replace("$", r"\$"))
    sizes = sorted({row[1] for row in rows})
    ax.set_xticks(sizes, [str(size) for size in sizes])
    ax.set_xticks([], minor=True)
    if all(row[2] is None for row in rows):
        ax.set_ylim(1e-3, 1)
    ax.set(xlabel="side of the board", ylabel="seconds", title=f"Finding a knight's {work}")
    figure.legend(lines, labels, loc="outside lower center", frameon=False)
    figure.savefig(file, format=kind[1:], dpi=150)
