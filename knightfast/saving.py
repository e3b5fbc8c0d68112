"""Saving a result in the format that a file's suffix names."""

import os
from dataclasses import replace
from math import prod
from pathlib import Path
from typing import IO, Any

from . import drawing
from ._core.arguments import check_flag
from ._core.progress import Advance, bar, shown
from .drawing.look import Look
from .formats import writing
from .formats.record import Record
from .formats.replacing import replacing

SUFFIXES = writing.SUFFIXES + drawing.SUFFIXES


def check_look(kind: str, look: Look) -> None:
    if look.animate is not None and kind not in drawing.ANIMATED:
        raise ValueError("an animation needs an .svg or a .gif file")
    if kind in drawing.SUFFIXES:
        return
    if replace(look, window=None) != Look():
        raise ValueError("a picture's options need an .svg, .png, .pdf or .gif file")
    if look.window is not None and kind == ".json":
        raise ValueError("a window needs a picture or a grid, since JSON holds a whole tour")


def cropped(record: Record, look: Look) -> Record:
    """What a format that is no picture shows of it."""
    if look.window is None:
        return record
    if record.kind == "path":
        raise ValueError("a path's window needs an .svg, .png, .pdf or .gif file")
    return record.within(*look.part_of(record.geometry.shape))


def numbers_in(record: Record, kind: str, look: Look) -> int:
    """How many a format writes."""
    return 0 if kind in drawing.SUFFIXES else prod(writing.table(cropped(record, look), kind).shape)


def kind_of(path: Path, look: Look) -> str:
    """The format, if it can be written."""
    kind = path.suffix.lower()
    if kind not in SUFFIXES:
        raise ValueError(f"{path}: the suffix must be one of {', '.join(SUFFIXES)}")
    check_look(kind, look)
    if kind in drawing.SUFFIXES and kind != ".svg":
        drawing.plotter()
    return kind


def write(record: Record, kind: str, look: Look, file: IO[bytes], advance: Advance) -> None:
    if kind in drawing.SUFFIXES:
        drawing.write(record, kind, look, file)
    else:
        writing.write(cropped(record, look), kind, file, advance)


class Saveable(drawing.Drawable):
    __slots__ = ()

    def save(self, path: str | os.PathLike[str], *, progress: bool = False, **options: Any) -> None:
        """Write .txt, .csv, .json or .npy; or .svg, .png, .pdf or .gif, with the options of `svg`.

        An existing file is replaced only when the new one is complete. A read-only one is refused.
        With `progress`, a bar shows how it is going.
        """
        if unknown := options.keys() - Look.__annotations__.keys():
            known = ", ".join(["progress", *Look.__annotations__])
            raise TypeError(f"save has no option {min(unknown)!r}, only {known}")
        check_flag(progress, "progress")
        target, look, record = Path(path), Look(**options), self._record()
        kind = kind_of(target, look)
        numbers = numbers_in(record, kind, look)
        with (
            replacing(target) as file,
            shown(bool(progress and numbers)),
            bar(" numbers", numbers) as meter,
        ):
            write(record, kind, look, file, meter.update)
