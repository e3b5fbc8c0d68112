"""Stopping long work: time limits, and threads that end when their caller is interrupted."""

import math
import numbers
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from itertools import chain, islice
from operator import length_hint
from typing import TypeAlias, TypeVar

from .arguments import is_integer, show

Watch: TypeAlias = Callable[[], None]
"""Long work calls a watch every few milliseconds. It stops the work by raising."""

Advance: TypeAlias = Callable[[int], object]
"""It hears how many more units of a job are done."""

Task = TypeVar("Task")
_PACE, _COLLECTIONS = 4096, (list, tuple, set, frozenset, dict)

Meter: TypeAlias = Callable[[str, int | None], AbstractContextManager[Advance]]
"""Given a job's unit and its total, if known, it shows the job's progress."""

progress: ContextVar[Meter] = ContextVar("progress", default=lambda *_: nullcontext(int))
"""What shows how a count is going. The command line puts its bars here."""


def unlimited() -> None:
    """The watch of a call with no time limit. Ctrl-C is still heard wherever it is called."""


def time_limit(timeout: float | None) -> Watch:
    """A watch that raises `TimeoutError` once `timeout` seconds from now have passed."""
    if timeout is None:
        timeout = math.inf
    elif type(timeout) is not float and (
        isinstance(timeout, bool) or not isinstance(timeout, numbers.Real)
    ):
        raise TypeError(f"timeout must be a number of seconds or None, not {show(timeout)}")
    if not timeout >= 0:
        raise ValueError(f"timeout must be 0 seconds or more, not {show(timeout)}")
    began = time.monotonic()

    def watch() -> None:
        if time.monotonic() - began >= timeout:
            raise TimeoutError(
                f"the search was still undecided after {float(timeout):g} s; "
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


class GaveUpError(Exception):
    """An engine has had the work that it was allowed. It proves nothing."""


def impatient(watch: Watch, polls: int) -> Watch:
    """A watch that also raises `GaveUpError` after so many calls: a limit on work, not on time."""
    left = iter(range(polls))

    def watch_and_count() -> None:
        watch()
        if next(left, None) is None:
            raise GaveUpError

    return watch_and_count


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


def run_tasks(
    work: Callable[[Task, Watch], None],
    tasks: Callable[[Watch], Iterable[Task]],
    threads: int,
    watch: Watch,
) -> None:
    """Do every task. Only the main thread hears Ctrl-C, so it stops the others by their watch.

    Finding the next task may be long work too, so `tasks` is given that watch as well.
    """
    if threads == 1:
        for task in tasks(watch):
            work(task, watch)
        return
    taking = threading.Lock()
    stop = threading.Event()

    def watch_and_listen() -> None:
        if stop.is_set():
            raise CancelledError
        watch()

    queue = iter(tasks(watch_and_listen))

    def drain() -> None:
        try:
            while not stop.is_set():
                with taking:
                    taken = list(islice(queue, 1))
                if not taken:
                    return
                work(taken[0], watch_and_listen)
        except CancelledError:
            pass
        except BaseException:
            stop.set()
            raise

    with ThreadPoolExecutor(threads) as pool:
        try:
            helpers = [pool.submit(drain) for _ in range(threads)]
            while wait(helpers, timeout=0.02).not_done:  # on Windows, an endless wait is deaf
                pass
        finally:
            stop.set()
    for helper in helpers:
        helper.result()
