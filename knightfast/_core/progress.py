"""Progress bars on standard error. tqdm is imported only for a bar that will show."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Protocol, TypeAlias

Advance: TypeAlias = Callable[[int], object]
"""It hears how many more units of a job are done."""

_is_shown = ContextVar("is_shown", default=False)


class Bar(Protocol):
    def update(self, n: int, /) -> object: ...
    def clear(self) -> None: ...


class _NoBar:
    def update(self, n: int, /) -> None:
        pass

    def clear(self) -> None:
        pass


def is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


@contextmanager
def shown(is_wanted: bool) -> Iterator[None]:
    """Within this, each `bar` shows, or none does."""
    token = _is_shown.set(is_wanted)
    try:
        yield
    finally:
        _is_shown.reset(token)


def bar(unit: str, total: int | None) -> AbstractContextManager[Bar]:
    is_disabled = os.environ.get("TQDM_DISABLE", "").lower() not in ("", "0", "false")
    if is_disabled or sys.stderr is None or not _is_shown.get():
        return nullcontext(_NoBar())
    from tqdm import tqdm

    return tqdm(total=total, unit=unit, unit_scale=True, leave=False, disable=False)
