"""Every move on a board: as a byte a square, a table of targets, or SciPy's sparse matrix."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._kernels.common.links import targets
from ..errors import MAX_LISTED, BoardTooLargeError, check_storage
from .arrays import parts
from .geometry import Flat, Leaps
from .padded import Padded


def links_of(flat: Flat) -> NDArray[np.uint8]:
    """At `row * cols + col`, bit k is set where move k can be made."""
    padded = Padded(flat)
    return padded.unpadded(padded.links).reshape(-1)


def check_listable(geometry: Leaps) -> None:
    """Refuse a board that is not flat, if a table of all its moves would be too large."""
    (rows, cols), _, moves = geometry.layout
    size = rows * cols * max(len(moves), 1)
    if size > MAX_LISTED and not isinstance(geometry, Flat):
        raise BoardTooLargeError(
            f"this needs the board's whole graph, and its squares times its moves are {size:,}, "
            f"over the limit of {MAX_LISTED:,} for a board that wraps or has several leaps"
        )


def targets_of(geometry: Leaps) -> NDArray[np.int32]:
    """By `row * cols + col` and by move, where that leads, or -1. It ignores the horse's legs."""
    check_listable(geometry)
    return targets(geometry.layout, geometry.mask)


def adjacency(geometry: Leaps) -> Any:
    if geometry.shape is None:
        raise ValueError("board must have edges for a list of its moves, not be Board(None)")
    check_storage(geometry.shape[0] * geometry.shape[1], "a list of moves", "use a smaller board")
    try:
        from scipy.sparse import csr_array
    except ImportError as error:
        raise ImportError("adjacency() needs SciPy: install it (pip install scipy)") from error
    if not isinstance(geometry, Flat):
        table = np.sort(targets_of(geometry))
        ends, firsts = table[table >= 0], np.append(0, (table >= 0).sum(axis=1).cumsum())
        return csr_array((np.ones(len(ends)), ends, firsts.astype(np.int32)), (len(table),) * 2)
    links, cols = links_of(geometry), geometry.blocked.shape[1]
    index: Any = np.int32 if 8 * len(links) < 2**31 else np.int64
    steps = np.array([dr * cols + dc for dr, dc in geometry.eight_moves], index)
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
    firsts = np.zeros(len(links) + 1, index)
    for (span,) in parts(links.shape):
        firsts[1:][span] = firsts[span.start] + bits.sum(axis=1, dtype=index)[links[span]].cumsum()
    targets, ones = np.empty(firsts[-1], index), np.empty(firsts[-1])
    for (span,) in parts(links.shape, size=1 << 16):
        every = np.arange(span.start, span.stop, dtype=index)[:, None] + steps
        moves = slice(firsts[span.start], firsts[span.stop])
        targets[moves], ones[moves] = every[bits[links[span]].view(np.bool_)], 1
    return csr_array((ones, targets, firsts), shape=(len(links), len(links)))
