"""Stopping long work: time limits, and threads that end when their caller is interrupted."""

import logging
import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from operator import length_hint
from typing import TypeVar

from .._kernels.watching import check_time as check_time
from .._kernels.watching import watch
from .arguments import as_real, is_integer, show

Task = TypeVar("Task")
_PACE, _COLLECTIONS = 4096, {list, tuple, set, frozenset, dict, type({}.items())}

log = logging.getLogger("knightfast")
"""At DEBUG, it hears of each reduction, each engine that is tried, and its outcome."""
is_logging = log.isEnabledFor  # for a call so small that even a message to nobody would show


class time_limit:
    """Within this, work raises `TimeoutError` once so many seconds have passed. None is no limit.

    It replaces any limit outside it. A generator must not yield within one.
    """

    __slots__ = ("_began", "_seconds", "_token")

    def __init__(self, timeout: float | None) -> None:
        expected = "a number of seconds or None"
        self._seconds = math.inf if timeout is None else as_real(timeout, "timeout", expected)
        if not self._seconds >= 0:
            raise ValueError(f"timeout must be 0 seconds or more, not {show(timeout)}")

    def _check(self) -> None:
        if time.monotonic() - self._began >= self._seconds:
            raise TimeoutError(
                f"the search was still undecided after {self._seconds:g} s; "
                "a longer timeout may settle it"
            )

    def __enter__(self) -> None:
        self._began = time.monotonic()
        self._token = watch.set(self._check)

    def __exit__(self, *_: object) -> None:
        watch.reset(self._token)


def paced(items: Iterable[Task]) -> Iterable[Task]:
    """The items, with a look at the time between one few thousand and the next."""
    if type(items) in _COLLECTIONS and length_hint(items) <= _PACE:
        return items
    return chain.from_iterable(_batches(iter(items)))


def _batches(items: Iterator[Task]) -> Iterator[list[Task]]:
    while some := list(islice(items, _PACE)):
        yield some
        if len(some) == _PACE:
            check_time()


def thread_count(workers: object) -> int:
    if not is_integer(workers):
        raise TypeError(f"workers must be an integer, not {show(workers)}")
    if workers == 1:
        return 1
    if workers == -1:
        return os.cpu_count() or 1
    if workers < 1:
        raise ValueError(f"workers must be 1 or more, or -1 for every core, not {show(workers)}")
    return min(int(workers), 4 * (os.cpu_count() or 1))  # more would only cost memory


class _CancelledError(Exception):
    """Another thread has failed, or has been interrupted."""


def wait_for(thread: threading.Thread) -> None:
    while thread.is_alive():
        thread.join(0.02)  # on Windows, an endless wait is deaf


def run_tasks(work: Callable[[Task], object], tasks: Iterable[Task], threads: int) -> None:
    """Do every task, on this thread and others, within this thread's time limit.

    Only the main thread hears Ctrl-C, so whichever fails first stops the rest.
    """
    if threads == 1:
        for task in tasks:
            work(task)
        return
    queue, failures = deque(tasks), list[BaseException]()
    check_callers_time = watch.get()

    def check() -> None:
        if failures:
            raise _CancelledError
        check_callers_time()

    def drain() -> None:
        token = watch.set(check)
        try:
            while not failures:
                try:
                    task = queue.popleft()
                except IndexError:
                    return
                work(task)
        except BaseException as error:
            failures.append(error)
        finally:
            watch.reset(token)

    helpers = [threading.Thread(target=drain) for _ in range(min(threads, len(queue)) - 1)]
    try:
        with suppress(RuntimeError):  # no more threads can be had, so fewer do the work
            for helper in helpers:
                helper.start()
        drain()
        for helper in helpers:
            wait_for(helper)
    except BaseException as error:
        failures.insert(0, error)
        for helper in helpers:
            wait_for(helper)
    try:
        if failures:
            raise failures[0]
    finally:
        failures.clear()  # or the error would hold itself, and all of its frames' memory
