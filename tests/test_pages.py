"""The pages that step through a walk or a search: what they say, and in a browser what they do."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import knightfast as kf
from knightfast import study

from . import known

WALLED = kf.Board(8, blocked=["d4", "e5", "c2"])


def sentences(result):
    story = json.loads(re.search(r'application/json">(.*?)</script>', result.html())[1])
    return [story["sentences"][step[0]] for step in story["steps"]]


def test_a_walk_says_why():
    said = sentences(study.backtrack((3, 4), "a3", trace=True))
    assert said[:2] == [
        "Start on a3.",
        "Move from a3 to c2, the first candidate in the order of moves.",
    ]
    assert said[-1].endswith("that completes the tour.")
    assert sentences(study.warnsdorff(8, "a1"))[1] == (
        "Move from a1 to b3, the candidate with the fewest exits (5); "
        "it wins the tie with c2 because it comes first in the order of moves."
    )
    assert sentences(study.warnsdorff(8, "b2"))[-1].endswith("as it has no unvisited neighbour.")


@pytest.mark.parametrize(
    ("ties", "words"),
    [
        ("roth", "farthest from the centre"),
        ("pohl", "fewest exits in all"),
        ("random", "by lot"),
        (np.arange(64).reshape(8, 8), "least of the values"),
        (np.zeros((8, 8)), "cannot separate"),
    ],
)
def test_a_walk_says_what_broke_a_tie(ties, words):
    assert any(words in x for x in sentences(study.warnsdorff(8, "c2", ties=ties, seed=1)))


def test_steps_back_and_what_is_left_out():
    walk = study.warnsdorff(8, "b2", backtrack=True, trace=True)
    said = sentences(walk)
    assert [x.startswith("Step back") for x in said] == (walk.trace[:, 2] < 0).tolist()
    assert sentences(study.warnsdorff(8, "b2", backtrack=True, trace=9))[:-1] == said[:9]
    assert "first 0 steps" in sentences(study.warnsdorff(8, "b2", trace=0))[0]
    kept = study.warnsdorff(8, "b2", backtrack=True)
    assert len(sentences(kept)) == 64 and "only the steps that were kept" in kept.html()


def test_a_search_says_why():
    said = sentences(study.astar(8, "a1", "d4", heuristic="auto"))
    assert said == [
        "Expand a1, the only open square (0 moves + an estimate of 2 = 2); that opens 2 squares.",
        "Expand b3, the open square with the least total (1 move + an estimate of 1 = 2); it wins "
        "the tie with 1 other because it is the topmost, then leftmost, of those with the most "
        "moves; that opens 5 squares.",
        "Take d4, the open square with the least total (2 moves + an estimate of 0 = 2); it wins "
        "the tie with 1 other because it has the most moves; it is the goal, so the path has "
        "2 moves.",
    ]
    assert sentences(study.astar(3, "a1", "b2"))[-1].endswith("so there is no path.")


def test_a_heading_names_the_settings():
    torus = kf.Board(6, wrap="both")
    assert "Roth&#x27;s tie-break" in study.warnsdorff(torus, "a1", ties="roth").html()
    assert (
        "estimate times 2, with opposite edges" in study.astar(torus, "a1", "c4", weight=2).html()
    )


def test_squares_that_are_opened_again():
    estimates = np.random.default_rng(0).integers(0, 30, (12, 12))
    search = study.astar(kf.Board(12, wrap="both"), "a1", "g7", heuristic=estimates, weight=0.5)
    assert len(sentences(search)) == len(search.explored) > len(np.unique(search.explored, axis=0))


def test_results_that_were_pickled_without_their_rules():
    walk, search = study.warnsdorff(8, "a1"), study.astar(8, "a1", "h8")
    assert "it ties with c2" in sentences(study.Walk(walk.board, walk.squares, walk.exits, 0))[1]
    assert "6 moves" in sentences(study.Search(search.board, search.explored, search.squares))[-1]


def test_the_commands(run):
    run("walk 5 --plain -o a.html", note="25 of 25 squares, after")
    expected = study.backtrack(5, (0, 0), trace=True).html()
    assert Path("a.html").read_text("ascii") == expected
    run("path in.txt -o b.HTML", "S..\n...\n.G.\n", note="explored 2 squares")
    assert Path("b.HTML").read_text("ascii") == study.astar(3, "a3", "b1").html()
    assert "no path" in run("path 3 a1 b2 -o c.html", status=1) and Path("c.html").exists()
    assert "6,400" in run("walk 100 -o d.html", status=2)
    assert "--plain" in run("walk 5 --plain --ties roth", status=2)
    assert "suffix" in run("tour 5 -o d.html", status=2) and not Path("d.html").exists()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, tmp_path):
    """It opens a result's page, which must make no request and raise no error."""
    page, troubles, path = browser.new_page(), [], tmp_path / "page.html"
    page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request.url))
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: troubles.append(message.text))

    def opened(result, size=(1280, 720)):
        result.save(path)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert not troubles


def seen(page):
    return page.evaluate(
        "[...document.querySelectorAll('#board, [role=status]')].map(x => x.outerHTML)"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: study.backtrack((3, 4), "a3", trace=True),
        lambda: study.warnsdorff(kf.Board(5, wrap="both"), "a1"),
        lambda: study.astar(WALLED, "a1", "h8"),
    ],
)
def test_the_board_is_the_same_going_back(opened, make):
    page, said, boards = opened(make()), sentences(make()), []
    assert page.get_attribute("input[type=range]", "max") == str(len(said) - 1)
    for sentence in said:
        assert page.get_by_role("status").inner_text() == sentence
        boards.append(seen(page))
        page.keyboard.press("ArrowRight")
    assert len({board for board, _ in boards}) == len(said)
    page.focus("input[type=range]")  # whose own keys must not add a second step
    for board in reversed(boards):
        assert seen(page) == board
        page.keyboard.press("ArrowLeft")


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1280, 720), (360, 740)])
def test_the_controls_on_a_projector_and_a_phone(opened, size):
    page = opened(study.warnsdorff(8, "b2", backtrack=True, trace=True), size)
    page.click("text=Next dead end")
    assert "dead end" in page.get_by_role("status").inner_text()
    assert page.locator("#board .dead").count() == 1
    page.click("text=Forward")
    assert page.locator("#board .back").count() == 1 and not page.locator("#board .dead").count()
    box = page.get_by_role("status").bounding_box()
    assert box["x"] + box["width"] <= size[0] and box["y"] + box["height"] <= size[1]
    page.fill("input", "378")
    page.select_option("select", label="Fast")
    page.click("text=Play")
    page.wait_for_selector("text=that completes the tour")
    page.wait_for_selector("button:text('Play')")


@pytest.mark.slow
def test_a_long_run_shows_its_beginning_and_its_result(opened):
    page = opened(study.backtrack(8, (0, 0), order=known.TUTORIAL_ORDER, trace=200_000))
    assert "first 100,000 steps" in page.inner_text("#note")
    page.fill("input", "100000")
    assert page.locator("#board .done").count() == 64
