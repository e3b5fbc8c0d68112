"""Progress bars on standard error. tqdm is imported only for a bar that will show."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Protocol

from .._core.stopping import Advance, progress

_QUICK = 200_000  # numbers that are written too soon to need a bar


class Bar(Protocol):
    def update(self, n: int, /) -> object: ...
    def clear(self) -> None: ...


class _NoBar:
    def update(self, n: int, /) -> None:
        pass

    def clear(self) -> None:
        pass


def _bar(unit: str, total: int | None) -> AbstractContextManager[Bar]:
    disabled = os.environ.get("TQDM_DISABLE", "").lower() not in ("", "0", "false")
    if disabled or sys.stderr is None or not sys.stderr.isatty():
        return nullcontext(_NoBar())
    from tqdm import tqdm

    return tqdm(total=total, unit=unit, unit_scale=True, leave=False, disable=False)


def of_writing(numbers: int) -> AbstractContextManager[Bar]:
    return nullcontext(_NoBar()) if numbers < _QUICK else _bar(" numbers", numbers)


def of_files(files: int) -> AbstractContextManager[Bar]:
    return _bar(" files", files)


@contextmanager
def _meter(unit: str, total: int | None) -> Iterator[Advance]:
    with _bar(unit, total) as bar:
        yield bar.update


@contextmanager
def of_counting() -> Iterator[None]:
    token = progress.set(_meter)
    try:
        yield
    finally:
        progress.reset(token)
