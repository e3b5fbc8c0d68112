"""Pickles name the version of their layout, so that no release misreads another's.

Those of the first release name none, and call the same constructors directly: `board._unpickle`,
`ShortestPath`, `Tour`, `Stored`, `Constructed` and `LazyGrid`. So these stay where they are.
"""

from collections.abc import Callable
from typing import Any

from ._core.arguments import show

VERSION = 1


def restore(version: int, make: Callable[..., object], *arguments: object) -> object:
    if version != VERSION:
        raise ValueError(
            f"this pickle is of version {show(version)}, and this release reads {VERSION}; "
            "it may need a newer knightfast"
        )
    return make(*arguments)


def reduced(make: Callable[..., object], *arguments: object) -> tuple[Any, ...]:
    """What `__reduce__` returns for an object that `make(*arguments)` makes again."""
    return restore, (VERSION, make, *arguments)
