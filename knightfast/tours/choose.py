"""The one place that picks an engine for a tour. totals.py does so for counts and lists."""

from contextlib import nullcontext, suppress

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Geometry
from .._core.stopping import GaveUpError, Watch, impatient, unlimited
from ..errors import NoTourError
from . import proofs, reductions
from .conditions import check_met
from .construct import Constructed, pattern, why_not_constructed
from .padded import Padded, check_searchable
from .question import NO_CONDITIONS, Question, shape_of
from .search import complete, exact, general, repair, sat, symmetric, warnsdorff
from .search.longest import search as search_longest
from .stored import Stored

METHODS = ("auto", "warnsdorff", "construct")
_WALKED = 320 * 320  # up to so many squares, a walk is quicker than constructing for new ends
_SMALL = 200  # squares, up to which the exact search is the quickest to a symmetry or a clue
_SECTORS = 8  # that are tried on a larger board before the exact search is set up


def solve(asked: Question, method: str, seed: int | None, watch: Watch) -> Constructed | Stored:
    """A tour; or `NoTourError`, on a proof; or whatever `watch` raises."""
    with sat.missed(asked.geometry.free) if method == "auto" else nullcontext():
        return _solve(asked, method, seed, watch)


def _solve(asked: Question, method: str, seed: int | None, watch: Watch) -> Constructed | Stored:
    if method == "construct" and (obstacle := why_not_constructed(asked, seed)):
        raise ValueError(f"method='construct' {obstacle}; use method='auto'")
    if asked.is_plain:
        return _by_moves(asked, method, seed, watch)
    if method == "warnsdorff" and asked.conditions[1:] != NO_CONDITIONS[1:]:
        raise ValueError("method='warnsdorff' takes no condition but prefix; use method='auto'")
    question, context = asked, ""
    try:
        question = reductions.merged(asked, watch)
        if question.is_plain:
            return _by_moves(question, method, seed, watch)
        proofs.apply_theorems(question, watch)
        if question.conditions.turns > 1:
            symmetric.kinds(question, watch)
        check_searchable(question.geometry)
        if question.conditions.clues:
            found = _by_clues(question, seed, watch)
        elif question.conditions.turns > 1:
            found = _by_loop(question, seed, watch)
        else:
            rest = reductions.after_prefix(question, watch)
            context = "after the prefix, " if question.conditions.prefix else ""
            grid = _by_moves(rest, method, seed, watch).grid(watch)
            found = reductions.with_prefix(question, grid, watch)
    except NoTourError as proof:
        raise proofs.reworded(proof, asked, context) from None
    check_met(asked, found, watch)
    return found


def exists(asked: Question, watch: Watch) -> bool:
    """Whether there is a tour. It spares the work of putting a prefix back."""
    try:
        if asked.conditions.prefix and asked.conditions[1:] == NO_CONDITIONS[1:]:
            if asked.closed:
                proofs.apply_theorems(asked, watch)
            asked = reductions.after_prefix(reductions.merged(asked, watch), watch)
        solve(asked, "auto", None, watch)
    except NoTourError:
        return False
    return True


def _by_clues(question: Question, seed: int | None, watch: Watch) -> Stored:
    size = question.geometry.free
    if size > _SMALL and reductions.suits_a_loop(question, watch):
        if question.closed:
            return _by_loop(question, seed, watch)
        with suppress(NoTourError, GaveUpError):
            return _by_loop(question, seed, impatient(watch, 32 + size // 1000))
    if size > exact.MOST_OPTIONS:
        raise exact.too_many_options()
    puzzle = reductions.as_puzzle(question, watch)
    proofs.apply_theorems(puzzle, watch)
    turns = complete.turns(puzzle, Padded.of(puzzle, watch), seed or 0, watch)
    while (found := next(turns)) is None:
        watch()
    return found


def _by_loop(question: Question, seed: int | None, watch: Watch) -> Stored:
    loop = reductions.as_loop(question, watch)
    if loop.conditions.turns > 1:
        return reductions.renumbered(question, _by_symmetry(loop, seed, watch).grid(watch), watch)
    return reductions.renumbered(question, _by_moves(loop, "auto", seed, watch).grid(watch), watch)


def _by_symmetry(loop: Question, seed: int | None, watch: Watch) -> Stored:
    proofs.apply_theorems(loop, watch)
    size, turns, number = loop.geometry.free, None, 0

    def solve_sector(sector: Question) -> NDArray[np.int32] | None:
        with suppress(NoTourError, GaveUpError):
            polls = 6 + size // 5000 + number
            return _by_moves(sector, "auto", seed, impatient(watch, polls)).grid(watch)
        return None

    while True:
        found = None
        if size > _SMALL or number:
            found = symmetric.attempt(loop, number, seed or 0, solve_sector, watch)
        if not found and (size <= _SMALL or number >= _SECTORS):
            if turns is None:
                padded = Padded.of(loop, watch)
                proofs.inspect_moves(loop, padded, watch)
                turns = complete.turns(loop, padded, seed or 0, watch)
            found = next(turns, None)
        if found:
            return found
        watch()
        number += 1


def _by_moves(asked: Question, method: str, seed: int | None, watch: Watch) -> Constructed | Stored:
    """For a question whose only conditions are required and forbidden moves."""
    geometry = asked.geometry
    proofs.apply_theorems(asked, watch)
    if geometry.free == 1:
        return Stored.from_order(shape_of(geometry), np.array([next(geometry.free_squares(watch))]))

    if method != "warnsdorff" and not why_not_constructed(asked, seed):
        new_ends = method == "auto" and (asked.start or asked.end)
        if (
            new_ends
            and geometry.free <= _WALKED
            and (found := warnsdorff.attempt(asked, unlimited))
        ):
            return found
        (_, start, end, closed, _), reverse = asked.simplified()
        return Constructed(shape_of(geometry), start or (0, 0), end, closed, reverse)

    check_searchable(geometry)
    if method == "warnsdorff":
        if not proofs.is_knight_rectangle(geometry):
            proofs.inspect_moves(asked, Padded(geometry, watch), watch)
        return warnsdorff.search(asked, seed, watch)
    if proofs.is_knight_rectangle(geometry) and geometry.free <= 24 and asked.is_plain:
        watch = unlimited  # 3x4, 3x7 and 3x8 are as sure as the construction, though too small

    # A random tour gets a random start if that works at once. Only `asked` may lead to a proof.
    padded = Padded.of(asked, watch)
    scattered = [] if seed is None else proofs.with_random_start(asked, seed, watch)
    for question in [*scattered, asked] if repair.suits(geometry) else ():
        if found := repair.search(question, padded, pattern(padded.shape), seed, watch):
            return found
    proofs.inspect_moves(asked, padded, watch)
    for question in scattered:
        if found := general.attempt(question, padded, seed or 0, watch):
            return found
    return general.search(asked, padded, seed or 0, watch)


def longest(
    question: Question, seed: int | None, watch: Watch
) -> tuple[Geometry, Constructed | Stored, NDArray[np.int32], int]:
    """The board that the tour covers, the tour, the squares skipped, and a bound on its length."""
    geometry = question.geometry
    with suppress(NoTourError, GaveUpError):  # a full tour, if one comes soon
        full = solve(question, "auto", seed, impatient(watch, 32 + geometry.free // 1000))
        return geometry, full, np.empty((0, 2), np.int32), geometry.free
    return search_longest(question, Padded(geometry, watch), seed or 0, watch)
