"""Checks of the plain arguments that several functions share."""

import hashlib
import math
import numbers
import reprlib
from typing import TypeAlias, TypeGuard

import numpy as np

Integer: TypeAlias = "int | np.integer"
_INTEGERS, _NOT_NUMBERS = (int, np.integer), (bool, np.timedelta64)


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an integer of thousands of digits.
        return f"<{x.bit_length():,}-bit integer>" if x.bit_length() > 128 else str(x)


def show(value: object) -> str:
    """A value as a message quotes it: short, and on one line."""
    return " ".join(_Brief().repr(value).splitlines())


def some(count: int, noun: str) -> str:
    """Such as "1 hole" or "2 holes"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def is_integer(value: object) -> TypeGuard[Integer]:
    """NumPy's integers count; booleans and durations do not."""
    return type(value) is int or (
        isinstance(value, _INTEGERS) and not isinstance(value, _NOT_NUMBERS)
    )


def as_real(value: object, name: str, expected: str) -> float:
    """A number as a float, which is infinite if it is too large. `expected` words the error."""
    if type(value) is float:
        return value
    if isinstance(value, _NOT_NUMBERS) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be {expected}, not {show(value)}")
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def integer_pair(value: object, name: str, expected: str) -> tuple[int, int]:
    """Two integers from a tuple, list or array. `expected` words the error."""
    if isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim == 1):
        if len(value) != 2:
            raise ValueError(f"{name} must be {expected}, not {show(value)}")
        if is_integer(value[0]) and is_integer(value[1]):
            return int(value[0]), int(value[1])
    raise TypeError(f"{name} must be {expected}, not {show(value)}")


def check_choice(value: object, name: str, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {show(value)}")


def check_flag(value: object, name: str) -> None:
    if type(value) is not bool and not isinstance(value, np.bool_):
        raise TypeError(f"{name} must be True or False, not {show(value)}")


def seed_word(seed: "Integer | None") -> int | None:
    """Any integer as 64 well-mixed bits."""
    if seed is None:
        return None
    if not is_integer(seed):
        raise TypeError(f"seed must be an integer or None, not {show(seed)}")
    return int.from_bytes(hashlib.blake2b(hex(seed).encode(), digest_size=8).digest())
