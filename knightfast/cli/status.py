"""Exit statuses, and the one line that goes with a failure."""

import sys
from contextlib import suppress
from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    NONE = 1  # only ever on a proof
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    INTERNAL_ERROR = 70
    INTERRUPTED = 130


def complain(status: Status, message: object) -> Status:
    """Say one line on standard error, if that can be written."""
    if sys.stderr is not None:
        with suppress(OSError):
            print("knightfast:", *str(message).splitlines(), file=sys.stderr, flush=True)
    return status


def complain_of_fault(error: BaseException) -> Status:
    return complain(Status.INTERNAL_ERROR, f"internal error: {type(error).__name__}: {error}")
