"""JSON objects. msgspec finds their entries, and long lists are decoded a batch at a time."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import msgspec
import numpy as np

from .._core.arguments import show
from .writing import FORMAT_VERSION

Document: TypeAlias = dict[str, msgspec.Raw]

_BATCH = 1 << 18  # bytes
_BETWEEN_PAIRS = re.compile(rb"\]\s*,")
_FIRST_PAIR = re.compile(rb"\[\s*\[\s*-?\d")


class StoredTour(NamedTuple):
    """The entries of a tour's file, unchecked."""

    shape: Any
    blocked: Any
    piece: Any
    squares: Any
    wrap: Any


def parse_document(text: str | msgspec.Raw) -> Document:
    try:
        return msgspec.json.decode(text, type=Document)
    except msgspec.ValidationError:
        return {}
    except msgspec.DecodeError as error:
        cause, _, byte = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
        data = text.encode() if isinstance(text, str) else bytes(text)  # msgspec counts bytes
        line = data.count(b"\n", 0, int(byte[:-1]) if byte else None) + 1
        raise ValueError(f"line {line}: bad JSON: {cause}") from None


def _entry(document: Document, key: str) -> msgspec.Raw:
    if key not in document:
        raise ValueError(f'this is not a tour\'s JSON: it has no "{key}"')
    return document[key]


def _value(document: Document, key: str) -> Any:
    try:
        return msgspec.json.decode(_entry(document, key))
    except msgspec.DecodeError as error:
        raise ValueError(f'"{key}": {error}') from None


def _batches(text: memoryview) -> Iterator[list[tuple[int, int]]]:
    at, stop = 1, len(text) - 1
    while at < stop:
        gap = _BETWEEN_PAIRS.search(text, at + _BATCH)
        end, after = (gap.start() + 1, gap.end()) if gap else (stop, stop)
        yield msgspec.json.decode(b"[%b]" % bytes(text[at:end]), type=list[tuple[int, int]])
        at = after


def _squares(document: Document, key: str) -> Any:
    """A list of squares; a long list of pairs is an array, which is a tenth of the size."""
    text = memoryview(_entry(document, key))
    if len(text) <= _BATCH or not _FIRST_PAIR.match(text):
        return _value(document, key)
    try:
        arrays = (np.fromiter(chain.from_iterable(batch), np.int64) for batch in _batches(text))
        small = [x.astype(np.int32) if abs(x >> 30).max() <= 1 else x for x in arrays]
    except (msgspec.DecodeError, OverflowError):
        raise ValueError(f'"{key}" must hold pairs of 64-bit integers, and nothing else') from None
    return np.concatenate(small).reshape(-1, 2)


def only_list(document: Document) -> str | None:
    """Another program's tour, as in {"n": 8, "tour": [...]}: one list, and otherwise numbers."""
    others = [raw for raw in document.values() if not re.match(rb"-?\d", raw)]
    is_one = len(others) == 1 and "format_version" not in document
    return bytes(others[0]).decode() if is_one else None


def stored_tour(document: Document) -> StoredTour:
    if "format_version" not in document:
        raise ValueError(
            'this JSON is another program\'s, since it has no "format_version", and it is not '
            "clear which entry is the tour; save the grid, or the list of squares, on its own"
        )
    if (version := _value(document, "format_version")) not in range(1, FORMAT_VERSION + 1):
        raise ValueError(
            f"its format_version is {show(version)}, and this release reads 1 and 2; "
            "it may need a newer knightfast"
        )
    if str(kind := _value(document, "kind")).lower() != "tour":
        raise ValueError(f"its kind is {show(kind)}, not 'tour'")
    board = parse_document(_entry(document, "board"))
    piece = _value(document, "piece") if "piece" in document else "knight"
    wrap = _value(board, "wrap") if "wrap" in board else None
    return StoredTour(
        _value(board, "shape"),
        _squares(board, "blocked"),
        piece,
        _squares(document, "squares"),
        wrap,
    )
