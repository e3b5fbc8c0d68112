"""Parts of a picture, animations, and pictures under a user's own settings."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

import knightfast as kf

WALLED = kf.Board(12, blocked=[(1, col) for col in range(8)])
SEARCH = kf.study.astar(WALLED, "a1", "a12")


def numbers(svg):
    return [int(x) for x in re.findall(r"<text (?![^>]*anchor)[^>]*>(\d+)<", svg)]


@pytest.mark.parametrize(
    "thing",
    [kf.tour(6, closed=True), kf.study.warnsdorff(8, "b2"), kf.shortest_path(8, "a1", "h8")],
)
def test_upto_shows_the_first_moves(thing):
    for upto in 0, 3:
        assert numbers(thing.svg(upto=upto)) == list(range(upto + 1))
    assert thing.svg(upto=999) == thing.svg()
    assert len(re.search('points="(.*?)"', thing.svg(upto=3, style="line"))[1].split()) == 4


def test_upto_shows_the_first_squares_explored():
    pytest.importorskip("matplotlib")
    from matplotlib.figure import Figure

    for upto in 0, 5:
        heat = SEARCH.plot(Figure().add_subplot(), upto=upto).images[1].get_array()
        assert np.argwhere(~np.ma.getmaskarray(heat)).tolist() == sorted(
            SEARCH.explored[:upto].tolist()
        )


@pytest.mark.slow
def test_gif_and_pdf(tmp_path):
    pytest.importorskip("matplotlib")
    from PIL import Image, ImageSequence

    kf.shortest_path(5, "a1", "e5").save(tmp_path / "p.gif", animate=2)
    with Image.open(tmp_path / "p.gif") as gif:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [400] * 5
    SEARCH.save(tmp_path / "s.pdf", upto=9)
    assert (tmp_path / "s.pdf").read_bytes().startswith(b"%PDF")


def test_a_picture_keeps_its_meaning_under_other_settings():
    matplotlib = pytest.importorskip("matplotlib")
    from matplotlib.figure import Figure

    with matplotlib.rc_context({"image.origin": "lower"}):
        assert {image.origin for image in SEARCH.plot(Figure().add_subplot()).images} == {"upper"}


def test_a_still_viewer_shows_the_whole_of_an_animated_line():
    (line,) = ElementTree.fromstring(kf.tour(8).svg(style="line", animate=5))
    assert "pathLength" not in line.attrib
    assert float(line.get("stroke-dasharray").split()[0]) >= 63 * 5**0.5


def test_squares_out_of_reach_are_named(run):
    text = "\n".join(["......##....."] * 6)
    assert "30 of the skipped are out of its reach" in repr(
        kf.longest_tour(kf.Board.from_text(text))
    )
    assert "reach" not in repr(kf.longest_tour(7, closed=True))
    run("tour in.txt --longest", text, note="out of its reach")


def test_a_longest_tour_is_drawn_and_saved_as_its_tour(tmp_path):
    found = kf.longest_tour(7, closed=True)
    assert found.svg() == found._repr_svg_() == found.tour.svg()
    found.save(tmp_path / "line.svg", style="line")
    assert (tmp_path / "line.svg").read_text("utf-8") == found.tour.svg(style="line")
    for name in "tour.txt", "tour.json", "tour.npy":
        found.save(tmp_path / name)
        assert kf.read_tour(tmp_path / name) == found.tour
    ax = pytest.importorskip("matplotlib.figure").Figure().add_subplot()
    assert found.plot(ax) is ax and ax.has_data()


def test_an_unknown_option_is_named(tmp_path):
    with pytest.raises(TypeError, match=r"no option 'dpi'.*upto"):
        kf.tour(5).save(tmp_path / "t.svg", dpi=300)
