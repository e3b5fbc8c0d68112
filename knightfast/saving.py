"""Saving a result in the format that a file's suffix names."""

import os
from pathlib import Path
from typing import IO, Any

from . import drawing
from ._core.stopping import Advance
from .drawing.look import Look
from .formats import writing
from .formats.record import Record
from .formats.replacing import replacing

SUFFIXES = writing.SUFFIXES + drawing.SUFFIXES


def check_look(kind: str, look: Look) -> None:
    if look.animate is not None and kind not in drawing.ANIMATED:
        raise ValueError("an animation needs an .svg or a .gif file")
    if look != Look() and kind not in drawing.SUFFIXES:
        raise ValueError("a picture's options need an .svg, .png, .pdf or .gif file")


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
        writing.write(record, kind, file, advance)


class Saveable(drawing.Drawable):
    __slots__ = ()

    def save(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Write .txt, .csv, .json or .npy; or .svg, .png, .pdf or .gif, with the options of `svg`.

        An existing file is replaced only when the new one is complete. A read-only one is refused.
        """
        for name in options.keys() - Look.__annotations__.keys():
            raise TypeError(f"save has no option {name!r}, only {', '.join(Look.__annotations__)}")
        target, look = Path(path), Look(**options)
        kind = kind_of(target, look)
        with replacing(target) as file:
            write(self._record(), kind, look, file, lambda _: None)
