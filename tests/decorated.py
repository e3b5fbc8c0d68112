"""Seeded files for each reader, decorated as people and programs do, and some of them spoilt.

A file must be read as its clean twin is, or be refused. A spoilt one must not be read at all.
`python -m tests.decorated 60000` prints the counts, and each misreading.
"""

import random
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

import knightfast as kf
from knightfast import files
from knightfast.board import geometry_of
from knightfast.formats.cases import Cases

TITLES = [
    "Knight's tour",
    "Solution",
    "Maze",
    "Level 3",
    "Test 1",
    "Size: {rows} x {cols}",
    "Board {rows}x{cols}",
    "{rows} {cols}",
    "{rows} x {cols}",
    "# Exported: 2025-06-25",
    "Made by Ann, 2026",
    "==========",
    "```",
]
FOOTERS = ["Took 2 ms", "Done.", "End", "Time: 0.031 s", "--- 0.25 seconds ---", "```"]
SLIPS = ["oops", "TODO", "#REF!", "1O", "?!", "q", "about 3", "err"]
SEPARATORS = [" ", " ", ",", ", ", ";", "\t", " | "]


@cache
def tours():
    plain = [
        kf.tour(size, seed=k) for size in [(3, 4), (4, 3), 5, (7, 3), 6, (3, 11)] for k in (1, 2)
    ]
    kings = [kf.tour(kf.Board(size, piece="king"), seed=1) for size in [3, (2, 4), (4, 2), (3, 5)]]
    snakes = [kf.tour(kf.Board(size, piece=(0, 1))) for size in [3, (3, 4)]]
    holed = [kf.longest_tour(size, closed=True, seed=k).tour for size in [3, 4, 5] for k in (1, 2)]
    return plain + kings + snakes + holed


def with_axes(cells, draw, needs_corner):
    """As pandas, a spreadsheet or a chess diagram labels a grid."""
    rows, cols = len(cells), len(cells[0])
    tops = draw.choice([range(cols), range(1, cols + 1), "abcdefghijklmnop"[:cols]])
    sides = draw.choice([range(rows), range(1, rows + 1), range(rows, 0, -1)])
    body = [[str(side), *row] for side, row in zip(sides, cells, strict=True)]
    top = ["", *map(str, tops)]
    forms = [[top, *body], [*body, top], [top[1:], *cells], body]
    return draw.choice(forms[:2] if needs_corner else forms)


def as_lines(cells, draw, separator=None):
    separator = draw.choice(SEPARATORS) if separator is None else separator
    width = max(len(cell) for row in cells for cell in row)
    if separator == " " or (separator == " | " and draw.random() < 0.5):
        cells = [[cell.rjust(width) for cell in row] for row in cells]
    elif separator in ",;" and separator and draw.random() < 0.2:
        cells = [[f'"{cell}"' for cell in row] for row in cells]
    lines = [separator.join(row) for row in cells]
    if separator == " | ":
        rule = "+" + "-" * (len(lines[0]) + 2) + "+"
        return [rule, *(x for line in lines for x in (f"| {line} |", rule))]
    if separator in (" ", ", ") and all(map(all, cells)) and draw.random() < 0.2:
        lines = [f"[{line}]" for line in lines]
        return draw.choice([lines, *(f"[{x.join(lines)}]".split("\n") for x in (",\n ", ", "))])
    if separator in (",", ";") and draw.random() < 0.15:
        return [line + separator for line in lines] + [separator * len(cells[0])]
    return lines


def framed(lines, shape, draw, comments=("// ", "% ", "# ", "-- ")):
    """The text of a file, with titles, footers, comment marks and blank lines."""
    if draw.random() < 0.1:
        lines = [x for line in lines for x in (line, "")]
    elif draw.random() < 0.1:
        lines.insert(draw.randrange(len(lines) + 1), "")
    titles = draw.sample(TITLES, draw.choice([0, 0, 1, 1, 2]))
    lines = [title.format(rows=shape[0], cols=shape[1]) for title in titles] + lines
    footers = FOOTERS if shape[1] == 1 else [*FOOTERS, "0.0021"]  # or else it is a row
    lines += draw.sample(footers, draw.choice([0, 0, 1]))
    if draw.random() < 0.1:
        mark = draw.choice(comments)
        lines = [mark + line for line in lines]
    return draw.choice(["", "\ufeff"]) + draw.choice(["\n", "\r\n"]).join(lines) + "\n"


def spoil(cells, draw, slips=SLIPS):
    """Put a slip in one cell, most often at an edge, where it could pass for a decoration."""
    row = draw.choice([cells[0], cells[-1], draw.choice(cells)])
    row[draw.choice([0, -1, draw.randrange(len(row))])] = draw.choice(slips)


def grid_text(cells, draw, is_spoilt, needs_corner=False, **options):
    shape = len(cells), len(cells[0])
    if is_spoilt:
        spoil(cells, draw)
    if draw.random() < 0.3 and not (needs_corner and shape[1] == 1):
        cells = with_axes(cells, draw, needs_corner)
    return framed(as_lines(cells, draw), shape, draw, **options)


def list_text(tour, draw, is_spoilt):
    first, form = draw.randrange(2), draw.choice(["names", "brackets", "table"])
    pairs = (tour.squares + first).tolist()
    header = draw.choice([None, None, ["row", "col"], ["col", "row"]])
    pairs = [pair[::-1] for pair in pairs] if header == ["col", "row"] else pairs
    if form == "table":
        cells = [list(map(str, pair)) for pair in pairs]
        if is_spoilt:
            spoil(cells, draw)
        if draw.random() < 0.3:
            cells = [[str(step), *row] for step, row in enumerate(cells, first)]
            header = header and ["step", *header]
        return framed(as_lines([header, *cells] if header else cells, draw), tour.board.shape, draw)
    items = [tour.names() if form == "names" else [f"({a}, {b})" for a, b in pairs]]
    if is_spoilt:
        spoil(items, draw)
    label = draw.choice(["", "", "{}. ", "Move {}: "])
    items = [label.format(step) + item for step, item in enumerate(items[0], first)]
    each = 1 if "Move" in label else draw.choice([1, 4, 999])
    between = draw.choice([" ", ", ", " -> "])
    lines = [between.join(items[at : at + each]) for at in range(0, len(items), each)]
    lines = [f"({', '.join(header)})", *lines] if header and form == "brackets" else lines
    return framed(lines, tour.board.shape, draw)


def a_tour(draw, is_spoilt):
    """Each of these returns a file's text, how to read it, and what its clean twin gives."""
    tour = draw.choice(tours())
    board, has_holes = tour.board, tour.board.blocked.any()
    is_list = draw.random() < 0.5
    if is_list:
        text = list_text(tour, draw, is_spoilt)
    else:
        hole, first = draw.choice("#*X"), draw.randrange(2)
        cells = [[hole if x < 0 else str(x + first) for x in row] for row in tour.grid.tolist()]
        text = grid_text(cells, draw, is_spoilt)
    question = {"board": board} if draw.random() < 0.5 or (is_list and has_holes) else {}

    def read(path):
        verdict = kf.verify(path, piece=board.piece, **question)
        if verdict.verdict == "unreadable" or (is_spoilt and verdict.verdict == "wrong"):
            raise ValueError(verdict.message)
        return verdict and kf.read_tour(path, piece=board.piece, **question)

    return text, read, tour


def a_board(draw, is_spoilt):
    # In a single column, a word for the first or last square is just a title or a footer.
    shape = draw.choice([1, 2, 3, 4, 5, 12]), draw.choice([1 + is_spoilt, 2, 3, 4, 5, 12])
    blocked = np.array([draw.random() < 0.3 for _ in range(np.prod(shape))]).reshape(shape)
    marks = draw.choice([".#", ".#", ".X", ".*", "01", "01", ("0.0", "1.0")])
    cells = [[marks[x] for x in row] for row in blocked.tolist()]
    # Without a corner, labels that are all 0 or 1 would make this just another clean board.
    is_small = ("0" in marks[0] or blocked.all()) and min(shape) <= 2
    if len(marks[0]) == 1 and draw.random() < 0.4:
        if is_spoilt:
            spoil(cells, draw, "?o7$")
        lines = ["".join(row) for row in cells]
        if draw.random() < 0.2 and not is_small:
            lines = [f"{shape[0] - at:2} {line}" for at, line in enumerate(lines)]
        text = framed(lines, shape, draw, ["// ", "% "])
    else:
        text = grid_text(
            cells, draw, is_spoilt, is_small, comments=["// ", "% "]
        )  # '#' would be a wall
    return text, kf.read_board, kf.Board.from_mask(blocked)


def some_clues(draw, is_spoilt):
    tour, first = draw.choice(tours()), draw.randrange(2)
    blocked, unknown = tour.board.blocked, draw.choice([".", "_", "-1", "0" if first else "?"])
    clues = np.where([[draw.random() < 0.4 for _ in row] for row in blocked], tour.grid, -1)
    cells = np.where(blocked, "#", np.where(clues < 0, unknown, (clues + first).astype(str)))

    def read(path):
        found = files.read_clues(path, geometry_of(blocked.shape), first)
        return found.numbers.clip(-1).tolist(), found.holes.tolist()

    return grid_text(cells.tolist(), draw, is_spoilt), read, (clues.tolist(), blocked.tolist())


def some_costs(draw, is_spoilt):
    rows = draw.choice([1, 2, 3, 4, 6])
    shape = rows, draw.choice([2 if is_spoilt or rows == 1 else 1, 2, 3, 4, 6])  # as for boards
    choices = draw.choice([["1", "2", "3"], ["0", "1", "2", "9", "#"], ["1.5", "2000", "inf", "1"]])
    cells = [draw.choices(choices, k=shape[1]) for _ in range(shape[0])]
    costs = [[float(cell.replace("#", "inf")) for cell in row] for row in cells]
    text = grid_text(cells, draw, is_spoilt)
    return text, lambda path: files.read_costs(path, shape).tolist(), costs


def some_moves(draw, is_spoilt):
    board, count = kf.Board((6, 8)), draw.choice([1, 2, 5])
    ends = [[(draw.randrange(6), draw.randrange(8)) for _ in "ab"] for _ in range(count)]
    if draw.random() < 0.5:
        header, order = draw.choice([(None, 1), (["from", "to"], 1), (["to", "from"], -1)])
        cells = [[board.name(square) for square in case[::order]] for case in ends]
    else:
        header, order = draw.choice([(None, 1), ("row1 col1 row2 col2", 1), ("c1 r1 c2 r2", -1)])
        cells = [[str(x) for square in case for x in square[::order]] for case in ends]
        header = header and header.split()
    if is_spoilt:
        spoil(cells, draw)
    lines = as_lines([header, *cells] if header else cells, draw, draw.choice(" ,;\t"))

    def read(path):
        cases = Cases(geometry_of(board))
        found = [pair for _, *pair in cases.one_by_one(path.read_text("utf-8-sig"), 1)]
        cases.finish()
        return [list(map(board.square, pair)) for pair in found]

    return framed(lines, (6, 8), draw, ["// ", "% "]), read, ends


KINDS = [a_tour, a_tour, a_board, some_clues, some_costs, some_moves]


def outcome(seed, path):
    """ "right", "refused" or "misread"; whether the file was spoilt; and its text."""
    draw = random.Random(seed)
    is_spoilt = draw.random() < 0.2
    text, read, expected = KINDS[seed % len(KINDS)](draw, is_spoilt)
    path.write_bytes(text.encode())
    try:
        found = read(path)
    except ValueError:
        return "refused", is_spoilt, text
    return "right" if found == expected and not is_spoilt else "misread", is_spoilt, text


def main(count):
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(count):
            result, is_spoilt, text = outcome(seed, Path(folder) / "in.txt")
            counts[KINDS[seed % len(KINDS)].__name__, "spoilt" if is_spoilt else "", result] += 1
            if result == "misread":
                print(seed, KINDS[seed % len(KINDS)].__name__, is_spoilt, repr(text))
    for key, total in sorted(counts.items()):
        print(*key, total)


if __name__ == "__main__":
    main(int(sys.argv[1]))
