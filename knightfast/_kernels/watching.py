"""What long work asks, every few milliseconds, whether it should stop. Kernels ask it too."""

from collections.abc import Callable
from contextvars import ContextVar

watch: ContextVar[Callable[[], None]] = ContextVar("watch", default=lambda: None)
"""The current call's. It stops the work by raising."""


def check_time() -> None:
    """Raise if the current call is out of time, or if another of its threads has failed."""
    watch.get()()
