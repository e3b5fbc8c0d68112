"""Results as text, CSV, JSON and NumPy files. docs/files.md has the formats."""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import indices_of, parts
from .._core.geometry import Flat
from .._core.progress import Advance
from .._core.squares import counted
from .grids import STAR, cell_width, chunks, formatted, named, spelt
from .record import Grid, Record

FORMAT_VERSION = 2  # which only a board that wraps, or has several leaps, needs
SUFFIXES = (".txt", ".csv", ".json", ".npy")
PRINTED = "text"  # like .txt, but for people: `*` marks a hole, and a path's squares have names


def table(record: Record, kind: str) -> Grid:
    """The numbers that a format holds."""
    listed = record.kind == "path" or (record.kind != "map" and kind == ".json")
    return record.squares if listed else record.grid


def _rows(grid: Grid, advance: Advance) -> Iterator[str]:
    for chunk, ends_rows in chunks(grid):
        yield formatted(chunk, 0, ", ", "\n" if ends_rows else ", ")
        advance(chunk.size)


def _json_rows(texts: Iterable[str]) -> Iterator[str]:
    yield "[["
    pending = ""
    for text in filter(None, texts):
        yield pending
        pending = text.replace("\n", "], [")
    yield pending.removesuffix(", [") + "]"


def _blocked_rows(mask: NDArray[np.bool_]) -> Iterator[str]:
    for part in parts(mask.shape, size=1 << 16):
        yield formatted(indices_of(mask[part], part), 0, ", ", "\n")


def _json(record: Record, advance: Advance) -> Iterator[str]:
    geometry = record.geometry
    version = 1 if isinstance(geometry, Flat) else FORMAT_VERSION
    wrap = f'"wrap": {json.dumps(geometry.wrap)}, ' if version > 1 else ""
    yield f'{{"format_version": {version}, "kind": "{record.kind}",\n'
    yield f' "board": {{"shape": {json.dumps(geometry.shape)}, {wrap}"blocked": '
    yield from "[]" if geometry.mask is None else _json_rows(_blocked_rows(geometry.mask))
    yield f'}},\n "piece": {json.dumps(geometry.piece.label)},\n'
    if record.cost is not None:
        yield f' "cost": {spelt(record.cost)},\n'
    if record.explored is not None:
        yield ' "explored": '
        explored = _rows(record.explored, lambda _: None)
        yield from _json_rows(explored) if len(record.explored) else "[]"
        yield ",\n"
    values = "costs" if record.has_costs else "distances"
    yield f' "{values if record.kind == "map" else "squares"}": '
    texts = _rows(table(record, ".json"), advance)
    if record.has_costs:
        texts = (text.replace("inf", "null") for text in texts)
    yield from _json_rows(texts) if table(record, ".json").shape[0] else ["null"]
    yield "}\n"


def _path_line(record: Record, advance: Advance) -> Iterator[str]:
    shape = record.geometry.shape
    pairs = (formatted(x + counted(0), 0, ",", " ")[:-1] for x, _ in chunks(record.squares))
    for count, batch in enumerate(named(record.squares, shape) if shape else pairs):
        yield f" {batch}" if count else batch
        advance(2 * batch.count(" ") + 2)
    yield "\n"


def _width(record: Record) -> int:
    if record.has_costs:
        costs = (np.unique(chunk).tolist() for chunk, _ in chunks(record.grid))
        return 1 + max(2, *(max(map(len, map(spelt, some))) for some in costs))
    if record.kind == "map":
        return cell_width(record.largest())
    lowest = min(x.min() for x, _ in chunks(record.squares)) if record.geometry.shape is None else 0
    return max(cell_width(counted(record.largest())), cell_width(int(lowest)))


def _as_shown(record: Record, chunk: NDArray[Any]) -> NDArray[Any]:
    if record.kind == "map" or not counted(0):
        return chunk
    return np.asarray(chunk + ((chunk >= 0) | (record.kind == "path")))


def _grid(record: Record, kind: str, advance: Advance) -> Iterator[str]:
    width, between = (0, ",") if kind == ".csv" else (_width(record), "")
    star, walls = STAR if kind == PRINTED else None, chunks(record.geometry.blocked)
    for chunk, ends_rows in chunks(table(record, kind)):
        if kind == PRINTED and record.geometry.mask is not None:
            chunk = np.where(next(walls)[0], STAR, chunk)
        end = "\n" if ends_rows else between
        yield formatted(_as_shown(record, chunk), width, between, end, star)
        advance(chunk.size)


def as_text(record: Record, kind: str, advance: Advance) -> Iterator[str]:
    """The text of a format, in chunks of bounded size."""
    if kind == ".json":
        return _json(record, advance)
    if kind == PRINTED and record.kind == "path":
        return _path_line(record, advance)
    return _grid(record, kind, advance)


def _write_npy(record: Record, file: IO[bytes], advance: Advance) -> None:
    grid = table(record, ".npy")
    if record.has_costs:
        dtype = "<f8"
    else:
        dtype = "<i8" if record.kind == "path" or record.largest() >= 2**31 else "<i4"
    header = {"descr": dtype, "fortran_order": False, "shape": grid.shape}
    np.lib.format.write_array_header_1_0(file, header)
    for chunk, _ in chunks(grid):
        file.write(chunk.astype(dtype).tobytes())
        advance(chunk.size)


def write(record: Record, kind: str, file: IO[bytes], advance: Advance) -> None:
    if kind == ".npy":
        _write_npy(record, file, advance)
    else:
        file.writelines(text.encode() for text in as_text(record, kind, advance))
