"""The child process of a race. It loads one solver, times its calls, and checks each answer."""

import json
import math
import os
import statistics
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .. import reference
from .._core.arguments import is_integer, show
from ..board import Board, geometry_of
from ..errors import NoTourError
from ..formats.lists import Listed
from ..paths import distance, shortest_path
from ..paths.result import ShortestPath
from ..tours import from_files, has_tour, tour
from ..tours.construct import forget_ends
from ..tours.result import Tour
from .workloads import path_question

PathQuestion: TypeAlias = tuple[Board, tuple[int, int], tuple[int, int]]

_LONGEST_REASON = 200  # characters
_LATER = 0.2  # seconds, for the calls after the first


def _ours(solver: str, work: str) -> Callable[..., object]:
    find = shortest_path if solver == "knightfast" else reference.shortest_path

    def solve(side: int) -> Tour | None:
        try:
            return tour(side) if solver == "knightfast" else reference.tour(side, timeout=None)
        except NoTourError:
            return None

    return solve if work == "tour" else lambda blocked, *ends: find(Board.from_mask(blocked), *ends)


def _load(solver: str, work: str) -> Callable[..., object]:
    source, colon, name = solver.rpartition(":")
    if not colon:
        return _ours(solver, work)
    sys.argv = [source]
    if source.lower().endswith(".py"):
        sys.path.insert(0, str(Path(source).resolve().parent))
        spec = spec_from_loader(Path(source).stem, SourceFileLoader(Path(source).stem, source))
        assert spec and spec.loader
        module = module_from_spec(spec)
        sys.modules.setdefault(spec.name, module)
        spec.loader.exec_module(module)
    else:
        sys.path.insert(0, os.getcwd())
        module = import_module(source)
    function: Callable[..., object] = attrgetter(name)(module)
    if not callable(function):
        raise TypeError(f"{name} is not a function")
    return function


def _files_of(solver: str) -> list[str]:
    """The file of a solver that has been loaded, if it has one."""
    source = solver.rpartition(":")[0]
    file = source if source.lower().endswith(".py") else vars(sys.modules[source]).get("__file__")
    return [file] if file else []


def _check_tour(answer: Any, side: int) -> None:
    cells = np.asarray(answer)
    if cells.shape == (side, side) and cells.dtype.kind in "iuf":
        if len(Tour.from_grid(cells)) < cells.size:
            raise ValueError("its grid has squares with no number")
    elif cells.ndim == 2 and cells.shape[1] == 2 and cells.dtype.kind in "iuf" and len(cells):
        from_files.from_list(Listed(cells), geometry_of(None), geometry_of(side))
    elif cells.ndim == 1 and cells.dtype.kind == "U":
        Tour.from_squares(side, answer)
    else:
        raise ValueError(f"{show(answer)} is neither a {side}x{side} grid nor a list of squares")


def _check_path(answer: Any, board: Board, start: tuple[int, int], goal: tuple[int, int]) -> None:
    moves, fewest = answer, distance(board, start, goal)
    if not (is_integer(answer) or isinstance(answer, float)):
        squares = [geometry_of(board).free_square(square, "square") for square in answer]
        if squares[:1] + squares[-1:] != [start, goal]:
            raise ValueError(f"it does not lead from {start} to {goal}")
        if not all(map(geometry_of(board).joins, squares, squares[1:])):
            raise ValueError("it has a step that is not a knight's move")
        moves = len(squares) - 1
    if moves != fewest:
        raise ValueError(f"it has {show(moves)} moves, and the fewest are {fewest}")


def _in_hand(answer: object) -> object:
    """What is lazy has not yet done its work."""
    if isinstance(answer, Tour | ShortestPath):
        return answer.grid if isinstance(answer, Tour) else answer.squares
    return list(answer) if isinstance(answer, Iterator) else answer


def _fault(answer: Any, size: int, question: PathQuestion | None) -> dict[str, str] | None:
    """The verdict on an answer that is not right."""
    if answer is None:
        return {"verdict": "gave up"} if question or has_tour(size) else None
    try:
        if question:
            _check_path(answer, *question)
        else:
            _check_tour(answer, size)
    except Exception as fault:
        return {"verdict": "wrong", "reason": str(fault)}
    return None


def _enter(
    solver: str, work: str, size: int | None, timeout: float, say: Callable[..., None]
) -> None:
    solve = _load(solver, work)
    if size is None:
        return say(verdict="loaded", files=_files_of(solver))
    question = path_question(size) if work == "path" else None
    times: list[float] = []
    stop = math.inf
    while len(times) < 2 or time.perf_counter() < stop:
        arguments = (question[0].blocked.copy(), *question[1:]) if question else (size,)
        forget_ends()  # so that ours does its whole work each time
        is_long = (
            not times or times[-1] > _LATER / 10
        )  # a word to the parent would slow a short one
        if is_long:
            say(calling=True)
        began = time.perf_counter()
        answer = _in_hand(solve(*arguments))
        times.append(time.perf_counter() - began)
        if is_long:
            say(calling=False)
        if times[-1] > timeout:
            return say(verdict="timeout")
        if fault := _fault(answer, size, question):
            return say(**fault)
        if times[0] > timeout / 2:  # there is no time for another
            break
        stop = min(stop, time.perf_counter() + _LATER)
    return say(verdict="right", first=times[0], later=statistics.median(times[1:] or times))


def main() -> None:
    """The parent's pipes are moved aside, so that a solver may print or ask for input."""
    from_parent, to_parent, nowhere = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    threading.Thread(target=lambda: os.read(from_parent, 1) or os._exit(1), daemon=True).start()

    def say(reason: str = "", **message: object) -> None:
        reason = " ".join(reason[:_LONGEST_REASON].split()).encode("ascii", "replace").decode()
        os.write(to_parent, b"\n%b\n" % json.dumps(message | {"reason": reason}).encode())

    try:
        _enter(**json.loads(sys.argv[1]), say=say)
    except BaseException as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f" ({Path(frame.filename).name}, line {frame.lineno})"
        is_ours = frame.filename == __file__ or frame.filename.startswith("<")
        say(verdict="error", reason=f"{type(error).__name__}: {error}{'' if is_ours else place}")
