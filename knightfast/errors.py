"""The package's exceptions, and the limits behind `BoardTooLargeError`."""

MAX_SIDE = 2**31 - 1
MAX_COORDINATE = 2**60
MAX_PATH_MOVES = 10**8
MAX_LISTED = 10**8  # squares to search, or moves to list, on a board that is not flat
MAX_STORED_SQUARES = 2 * 10**9


class NoPathError(Exception):
    """It is proved that no path joins the two squares."""


class NoTourError(Exception):
    """It is proved that there is no such tour. The message gives the reason."""


class InvalidTourError(ValueError):
    """What was given as a tour is not one. The message names the first fault.

    `step` is the move number, from 0, of the first square that is wrong or missing.
    """

    def __init__(self, *arguments: object, step: int | None = None) -> None:
        super().__init__(*arguments)
        self.step = step


class BoardTooLargeError(ValueError):
    """The call is past one of the package's limits. The message names it."""


def check_storage(squares: int, what: str, advice: str) -> None:
    """Refuse a job that needs memory for too many squares, before any is allocated."""
    if squares > MAX_STORED_SQUARES:
        raise BoardTooLargeError(
            f"{what} needs storage for {squares:,} squares, over the limit of "
            f"{MAX_STORED_SQUARES:,}; {advice}"
        )
