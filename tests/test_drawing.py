import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

import knightfast as kf
from knightfast.cli.workloads import far_apart, random_board

SCATTERED = random_board(900, 0.5)
THINGS = [
    kf.Board(1),
    kf.Board(None),
    kf.Board(2**31 - 1),
    SCATTERED,
    kf.tour(1),
    kf.tour(kf.Board(9, blocked=["e5"]), closed=True),
    kf.tour(80),
    kf.tour(400, seed=1),
    kf.tour((3, 10**9)),
    kf.tour(2**31 - 1),
    kf.shortest_path(8, "a1", "a1"),
    kf.shortest_path(None, (-(2**60), 5), (9 - 2**60, -3)),
    kf.shortest_path(kf.Board(None, piece=(1, 2**59)), (0, 0), (2, 0)),
    kf.shortest_path(10**9, (0, 0), (10**6, 5)),
    kf.shortest_path(SCATTERED, *far_apart(SCATTERED)),
]


def elements(thing, tag):
    return list(ElementTree.fromstring(thing.svg()).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


@pytest.mark.slow
@pytest.mark.parametrize("thing", THINGS, ids=repr)
def test_pictures_are_well_formed_and_bounded(thing):
    assert thing._repr_svg_() == thing.svg() and len(thing.svg()) < 600_000
    assert elements(thing, "title")[0].text and thing.svg().isascii()
    figure = pytest.importorskip("matplotlib.figure").Figure()
    ax = figure.add_subplot()
    assert thing.plot(ax) is ax and ax.images
    figure.draw_without_rendering()


def test_the_line_follows_the_tour():
    tour = kf.tour((5, 6), start="c3")
    lines = [line for line in elements(tour, "polyline") if "stroke-dasharray" not in line.attrib]
    points = [point for line in lines for point in line.get("points").split()]
    drawn = np.array([point.split(",") for point in dict.fromkeys(points)], float)
    assert (drawn[:, ::-1] // 52 == tour.squares).all()
    assert lines[0].get("stroke") != lines[-1].get("stroke")
    words = {text.text for text in elements(tour, "text")}
    assert words >= {*map(str, range(30)), *"abcdef"}
    assert "5 × 6" in elements(tour, "title")[0].text
    assert len(elements(kf.tour(60), "text")) == 1  # only the caption is legible


def test_without_matplotlib_only_plots_fail():
    code = """
import sys
sys.modules["matplotlib"] = None
import knightfast
print(knightfast.tour(5).svg()[:4])
knightfast.tour(5).plot()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.stdout == "<svg\n" and "'plot' extra" in done.stderr.splitlines()[-1]


def parsed(svg):
    return [(x.tag.partition("}")[2], x) for x in ElementTree.fromstring(svg).iter()][1:]


def words(svg):
    return [x.text for tag, x in parsed(svg) if tag == "text"][1:]


def points(element):
    return [tuple(map(float, x.split(",")))[::-1] for x in element.get("points").split()]


@pytest.mark.parametrize("thing", THINGS, ids=repr)
@pytest.mark.slow
def test_every_option_draws_or_is_refused(thing):
    for options in (
        {"window": np.s_[0:5, 0:6], "first": -3, "animate": 1},
        {"window": np.s_[0:300, 0:300], "numbers": False},
        {"window": np.s_[0:3, 0:9], "style": "line", "animate": 0.5},
        {"numbers": True, "window": np.s_[0:30, 0:30]},
    ):
        if isinstance(thing, kf.Board) and "style" in options:
            with pytest.raises(ValueError, match="has no line"):
                thing.svg(**options)
            continue
        assert "nan" not in thing.svg(**options) and ElementTree.fromstring(
            thing.svg(**options)
        ).get("viewBox")
        options.pop("animate", None)
        ax = pytest.importorskip("matplotlib.figure").Figure().add_subplot()
        assert thing.plot(ax, **options) is ax


def test_numbers():
    tour = kf.tour(30)
    assert "899" not in words(tour.svg()) and "899" in words(tour.svg(numbers=True))
    assert words(kf.tour(5).svg(first=100))[:25] == list(map(str, range(100, 125)))
    assert words(kf.tour(5).svg(numbers=False)) == [*"54321abcde"]
    assert "from 1 (blue) to 10,000" in kf.tour(100).svg(first=1)
    assert "9999" in words(kf.tour(100).svg(numbers=True))


def test_a_window_shows_its_own_squares():
    tour, window = kf.tour(10**6), np.s_[500:504, -6:]
    numbers = tour.lazy_grid[window]
    texts = [x for tag, x in parsed(tour.svg(window=window)) if tag == "text"][1:]
    shown = {(float(x.get("y")) // 52, float(x.get("x")) // 52): int(x.text) for x in texts}
    assert shown == dict(np.ndenumerate(numbers))
    for _, line in parsed(tour.svg(window=window, style="line")):
        assert (np.diff([numbers[int(r), int(c)] for r, c in points(line)]) == 1).all()


@pytest.mark.parametrize("closed", [False, True])
def test_the_line_style_is_one_stroke(closed):
    tour = kf.tour((100, 101), closed=True) if closed else kf.tour(101)
    ((tag, line),) = parsed(tour.svg(style="line"))
    assert tag == "polyline" and points(line) == [*tour, *[tour[0]] * closed]
    ax = pytest.importorskip("matplotlib.figure").Figure().add_subplot()
    (drawn,) = tour.plot(ax, style="line").lines
    assert (drawn.get_xydata()[: len(tour), ::-1] == tour.squares).all() and not ax.axison


def test_an_animation_draws_the_moves_in_turn():
    steps = [x for tag, x in parsed(kf.tour(6).svg(animate=7)) if tag == "animate"]
    times = np.array([[float(x.get(name)[:-1]) for name in ("begin", "dur")] for x in steps])
    assert np.allclose(times, [[0.2 * move, 0.2] for move in range(35)])


def test_a_path_marks_its_landings_and_its_search():
    path = kf.shortest_path(30, (0, 0), (14, 28), method="bfs", trace=True)
    discs = {(float(x.get("cy")) // 24, float(x.get("cx")) // 24) for x in elements(path, "circle")}
    assert discs == set(path)
    ax = pytest.importorskip("matplotlib.figure").Figure().add_subplot()
    order = path.plot(ax).images[1].get_array()
    assert order.count() == len(path.explored)
    assert order[tuple(path.explored.T)].tolist() == list(range(len(path.explored)))


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"style": "dots"}, ValueError),
        ({"first": 1.0}, TypeError),
        ({"numbers": "yes"}, TypeError),
        ({"animate": True}, TypeError),
        ({"animate": 0}, ValueError),
        ({"animate": float("nan")}, ValueError),
        ({"window": (0, 5)}, TypeError),
        ({"window": np.s_[::2, :]}, ValueError),
        ({"window": np.s_[5:5, :]}, ValueError),
        ({"numbers": True}, kf.BoardTooLargeError),
        ({"style": "line"}, kf.BoardTooLargeError),
    ],
)
def test_bad_options_are_named(options, error):
    with pytest.raises(error, match=next(iter(options))):
        kf.tour(1001).svg(**options)


def test_a_map_keeps_its_labels_apart_and_in_the_figure(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    pyplot = pytest.importorskip("matplotlib.pyplot")
    terrain = kf.Terrain(np.where(random_board(40, 0.2).blocked, np.inf, 2500.5))
    costs = kf.cost_map(terrain, far_apart(terrain.board)[0])
    for ax in kf.plot_map(terrain, costs), kf.plot_map(terrain.board, costs, pyplot.subplots()[1]):
        figure = ax.figure
        figure.draw_without_rendering()
        assert (ax.images[1].get_array().filled(np.inf) == costs).all()
        assert figure.axes[1].yaxis.label.get_window_extent().x1 <= figure.bbox.x1
        boxes = [label.get_window_extent() for label in ax.get_xticklabels()]
        assert boxes and not any(one.overlaps(other) for one, other in pairwise(boxes))
        pyplot.close(figure)
    with pytest.raises(ValueError, match="shape"):
        kf.plot_map(8, costs)
