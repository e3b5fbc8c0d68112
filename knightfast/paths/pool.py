"""Workspaces that a board or a terrain keeps between queries, and lends to one thread at a time."""

from collections.abc import Callable
from typing import Generic, TypeVar

Workspace = TypeVar("Workspace")


class Pool(Generic[Workspace]):
    """A workspace is given back only after a query that ends normally."""

    __slots__ = ("_idle", "give_back", "new")

    def __init__(self, new: Callable[[], Workspace]) -> None:
        self._idle: list[Workspace] = []
        self.new, self.give_back = new, self._idle.append

    def borrow(self) -> Workspace:
        try:
            return self._idle.pop()
        except IndexError:
            return self.new()
