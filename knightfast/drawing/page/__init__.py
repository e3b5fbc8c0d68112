"""A page on which to step through a story. Its script only shows what is recorded here."""

import json
from html import escape
from importlib.resources import files
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._core.geometry import Leaps
from ..._core.squares import Square, file_name
from ...errors import BoardTooLargeError
from ..staging import LONGEST_SIDE, MOST_SQUARES, is_small

Look: TypeAlias = tuple[str, str, str]
"""Of a square: its classes in page.css, its main text, and the small text above that."""

EMPTY: Look = "", "", ""
MOST_STEPS = 100_000

_JOINED = {
    None: "",
    "rows": ", with the top joined to the bottom",
    "cols": ", with the sides joined",
    "both": ", with opposite edges joined",
}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


class Step(NamedTuple):
    sentence: str
    changes: list[tuple[Square, Look]]  # which last
    marks: list[tuple[Square, Look]]  # for this step alone
    line: int  # the link at which the line ends
    is_dead_end: bool = False


class Story:
    """A line is a chain of *links*, each a square and the link before it, or -1."""

    def __init__(self, geometry: Leaps, title: str, key: list[tuple[Look, str]]) -> None:
        self.geometry, self.key, self.note = geometry, key, ""
        self.title = title + _JOINED[geometry.wrap]
        self.has_dead_ends = False  # whether it is a kind of story that can
        self._cols = geometry.blocked.shape[1]
        self._looks, self._sentences = {EMPTY: 0}, dict[str, int]()
        self._links: list[tuple[int, int]] = []
        self._steps: list[object] = []

    def link(self, square: Square, before: int) -> int:
        self._links.append((square[0] * self._cols + square[1], before))
        return len(self._links) - 1

    def add(self, step: Step) -> None:
        sentence = self._sentences.setdefault(step.sentence, len(self._sentences))
        lists = self._numbered(step.changes), self._numbered(step.marks)
        self._steps.append((sentence, *lists, step.line, int(step.is_dead_end)))

    def _numbered(self, squares: list[tuple[Square, Look]]) -> list[tuple[int, int]]:
        looks, cols = self._looks, self._cols
        return [(r * cols + c, looks.setdefault(look, len(looks))) for (r, c), look in squares]

    def _data(self) -> str:
        rows, cols = self.geometry.blocked.shape
        data = {
            "rows": rows,
            "files": [file_name(col) for col in range(cols)],
            "wraps": self.geometry.wraps,
            "blocked": np.flatnonzero(self.geometry.blocked).tolist(),
            "key": self.key,
            "looks": list(self._looks),
            "sentences": list(self._sentences),
            "links": self._links,
            "steps": self._steps,
        }
        return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")

    def html(self) -> str:
        style, script = (
            files(__name__).joinpath(x).read_text("utf-8") for x in ("page.css", "page.js")
        )
        dead_end = '<button id="dead-end">Next dead end</button>' if self.has_dead_ends else ""
        text = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(self.title)}</title>
<style>
{style}</style>
</head>
<body>
<h1>{escape(self.title)}</h1>
<svg id="board" role="img" aria-label="The board, as it is at this step"></svg>
<main>
<label><span id="count"></span>
<input type="range" min="0" max="{len(self._steps) - 1}" value="0" autocomplete="off"></label>
<div id="buttons">
<button id="back">Back</button><button id="play">Play</button><button id="on">Forward</button>
{dead_end}
<select id="speed" aria-label="Speed">
<option value="1">Slow</option><option value="4">Brisk</option><option value="60">Fast</option>
</select>
</div>
<p role="status"></p>
<ul id="key"></ul>
<p id="note">{escape(self.note)} The arrow keys move one step.</p>
</main>
<script id="story" type="application/json">{self._data()}</script>
<script>
{script}</script>
</body>
</html>
"""
        return text.encode("ascii", "xmlcharrefreplace").decode()


def can_draw(geometry: Leaps) -> bool:
    return geometry.shape is not None and is_small(geometry.shape)


def check_drawable(geometry: Leaps) -> None:
    if not can_draw(geometry):
        raise BoardTooLargeError(
            f"a page takes a board of up to {MOST_SQUARES:,} squares, and {LONGEST_SIDE} a side, "
            "which is the limit"
        )
