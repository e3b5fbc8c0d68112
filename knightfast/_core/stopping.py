"""Stopping long work: time limits, and threads that end when their caller is interrupted."""

import logging
import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from contextvars import ContextVar
from itertools import chain, islice
from operator import length_hint
from typing import TypeAlias, TypeVar

from .arguments import as_real, is_integer, show

Watch: TypeAlias = Callable[[], None]
"""Long work calls a watch every few milliseconds. It stops the work by raising."""

Advance: TypeAlias = Callable[[int], object]
"""It hears how many more units of a job are done."""

Task = TypeVar("Task")
_PACE, _COLLECTIONS = 4096, {list, tuple, set, frozenset, dict, type({}.items())}

ProgressBar: TypeAlias = Callable[[str, int | None], AbstractContextManager[Advance]]
"""Given a job's unit and its total, if known, it shows the job's progress."""

progress: ContextVar[ProgressBar] = ContextVar("progress", default=lambda *_: nullcontext(int))
"""What shows how a count is going. The command line puts its bars here."""

log = logging.getLogger("knightfast")
"""At DEBUG, it hears of each reduction, each engine that is tried, and its outcome."""
is_logging = log.isEnabledFor  # a call that would take a short cut goes the long way, to be heard


def unlimited() -> None:
    """The watch of a call with no time limit. Ctrl-C is still heard wherever it is called."""


def time_limit(timeout: float | None) -> Watch:
    """A watch that raises `TimeoutError` once `timeout` seconds from now have passed."""
    expected = "a number of seconds or None"
    seconds = math.inf if timeout is None else as_real(timeout, "timeout", expected)
    if not seconds >= 0:
        raise ValueError(f"timeout must be 0 seconds or more, not {show(timeout)}")
    began = time.monotonic()

    def watch() -> None:
        if time.monotonic() - began >= seconds:
            raise TimeoutError(
                f"the search was still undecided after {seconds:g} s; "
                "a longer timeout may settle it"
            )

    return watch


def paced(items: Iterable[Task], watch: Watch) -> Iterable[Task]:
    """The items, with a call of `watch` between one few thousand and the next."""
    if type(items) in _COLLECTIONS and length_hint(items) <= _PACE:
        return items
    return chain.from_iterable(_batches(iter(items), watch))


def _batches(items: Iterator[Task], watch: Watch) -> Iterator[list[Task]]:
    while some := list(islice(items, _PACE)):
        yield some
        if len(some) == _PACE:
            watch()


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


def run_tasks(
    work: Callable[[Task, Watch], object], tasks: Iterable[Task], threads: int, watch: Watch
) -> None:
    """Do every task, on this thread and others. Only the main thread hears Ctrl-C, so whichever
    fails first stops the rest by their watch.
    """
    if threads == 1:
        for task in tasks:
            work(task, watch)
        return
    queue, failures = deque(tasks), list[BaseException]()

    def watch_and_listen() -> None:
        if failures:
            raise _CancelledError
        watch()

    def drain() -> None:
        try:
            while not failures:
                try:
                    task = queue.popleft()
                except IndexError:
                    return
                work(task, watch_and_listen)
        except BaseException as error:
            failures.append(error)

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
