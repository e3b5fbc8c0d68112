"""A row of a table of path engines, and the one loop that runs them."""

from collections.abc import Callable, Sequence
from logging import DEBUG
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from .._core.geometry import Leaps
from .._core.stopping import is_logging, log
from .query import UNDECIDED, Answer, View

Result = TypeVar("Result")


class Asking(Protocol[View]):
    """Any kind of query, on a board in some view."""

    @property
    def geometry(self) -> View: ...


class Engine(NamedTuple, Generic[Result]):
    name: str
    view: type[Leaps]
    run: Callable[[Any], Result | None]  # None: it hands over to the next
    applies: Callable[[Any], object] | None = None  # only if it honours the whole query


def run(table: Sequence[Engine[Result]], query: Asking[Leaps]) -> tuple[Result, str] | None:
    """The answer of the first engine that applies and has one, with its name.

    A path's squares expanded include those of the engines that handed over.
    """
    geometry, expanded = query.geometry, 0
    for name, view, answer_to, applies in table:
        if not isinstance(geometry, view) or not (applies is None or applies(query)):
            continue
        answer: Any = answer_to(query)
        if type(answer) is Answer:
            if type(answer.found) is int and answer.found == UNDECIDED:
                answer, expanded = None, expanded + answer.expanded
            elif expanded:
                answer = Answer(answer.found, answer.expanded + expanded)
        if is_logging(DEBUG):
            log.debug("engine %s: %s", name, "handed over" if answer is None else "answered")
        if answer is not None:
            return answer, name
    return None


def answer(table: Sequence[Engine[Result]], query: Asking[Leaps]) -> tuple[Result, str]:
    """The result of `run`, for a table whose last engine takes every query."""
    found = run(table, query)
    assert found is not None
    return found
