"""Draw the pictures of the manual: python docs/gallery.py [FOLDER]"""

import io
import shutil
import sys
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from PIL import Image

import knightfast as kf


def heart(side: int) -> kf.Board:
    y, x = np.mgrid[1.25 : -1.0 : side * 1j, -1.15 : 1.15 : side * 1j]
    return kf.Board.from_mask((x**2 + y**2 - 1) ** 3 > x**2 * y**3)


def searches(figure: Figure) -> None:
    walls = np.random.default_rng(3).random((30, 30)) < 0.15
    walls[6:24, 14:17] = True
    start, goal = (16, 3), (12, 26)
    walls[start] = walls[goal] = False
    for ax, method in zip(figure.subplots(1, 2), ("astar", "bfs"), strict=True):
        path = kf.shortest_path(kf.Board.from_mask(walls), start, goal, method=method, trace=True)
        path.plot(ax).set_title(
            f'method="{method}": {len(path.explored)} explored, {path.moves} moves'
        )


def unit_range(figure: Figure) -> None:
    costs = np.ones((12, 12))
    costs[:, 7:] = 3  # a marsh
    costs[2:5, 3:6] = np.inf
    spent = kf.cost_map(costs, (7, 5))
    ax = kf.plot_map(kf.Terrain(costs), np.where(spent <= 4, spent, np.inf), figure.add_subplot())
    ax.set_title("Within a cost of 4; landing from h to l costs 3")


def ties(figure: Figure) -> None:
    ax, sizes = figure.add_subplot(), range(6, 61, 6)
    for rule in "first", "random", "pohl", "roth":
        every = [list(np.ndindex(n, n)) for n in sizes]
        lengths = [
            kf.study.warnsdorff_lengths(n, starts, ties=rule, seed=0)
            for n, starts in zip(sizes, every, strict=True)
        ]
        ax.plot(sizes, [100 * np.mean(x < len(x)) for x in lengths], "o-", label=rule)
    ax.set(xlabel="side of the board", ylabel="% of starts that get stuck")
    ax.legend(frameon=False)


def heuristics(figure: Figure) -> None:
    board = kf.Board(30, blocked=[(row, col) for row in range(6, 24) for col in (14, 15, 16)])
    for ax, name in zip(figure.subplots(1, 3), ("zero", "euclidean", "auto"), strict=True):
        search = kf.study.astar(board, "d14", "aa18", heuristic=name)
        search.plot(ax).set_title(f'"{name}": {len(search.explored)} explored')


def page(path: Path) -> None:
    """A screenshot, which needs Playwright and Chromium."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1000, "height": 540})
        tab.set_content(kf.study.warnsdorff(8, "b2", backtrack=True, trace=True).html())
        for _ in range(13):
            tab.keyboard.press("ArrowRight")
        Image.open(io.BytesIO(tab.screenshot())).quantize(64).save(path)


def main(folder: Path) -> None:
    kf.tour(8, closed=True).save(folder / "tour.svg")
    kf.longest_tour(heart(36), closed=True, seed=1).tour.save(folder / "heart.svg", style="line")
    kf.tour(10, closed=True, symmetry="quarter-turn").save(folder / "symmetric.svg", numbers=False)
    kf.tour(8, method="warnsdorff").save(folder / "animation.svg", animate=30, first=1)
    kf.tour(kf.Board(7, wrap="both"), closed=True, seed=1).save(folder / "torus.svg")
    kf.make_puzzle(kf.Board(5, piece="king"), level="hard", seed=1).save(folder / "puzzle.svg")
    built = kf.tour((20, 26), start=(9, 9), method="construct")
    built.save(folder / "construction.svg", style="line")
    drawings = {
        "ties": (ties, 6, 3.5),
        "heuristics": (heuristics, 14, 5),
        "searches": (searches, 10, 5.2),
        "range": (unit_range, 5, 5.2),
    }
    for name, (draw, *size) in drawings.items():
        figure = Figure(figsize=size, layout="constrained")
        draw(figure)
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
            figure.savefig(folder / f"{name}.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    images = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "images"
    main(images)
    page(images / "page.png")
