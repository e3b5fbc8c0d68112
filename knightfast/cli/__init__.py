"""The command line: it runs one command, and turns any failure into a line and an exit status."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import NoReturn, TextIO

from ..errors import InvalidTourError, NoPathError, NoTourError
from .status import Status, complain, complain_of_fault


def _die_of(number: int) -> NoReturn:
    """A shell stops its loop only if the command died of the signal, and did not just exit."""
    if sys.platform != "win32":
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(128 + number)  # on Windows; and for process 1, which no signal kills


def _die_at_once(number: int, _: object) -> None:
    """An exception could come out of an extension's import as an ImportError."""
    complain(Status.INTERRUPTED, "interrupted")
    _die_of(number)


@contextmanager
def _handling(handler: Callable[[int, object], None], *names: str) -> Iterator[None]:
    """A signal that is ignored stays so."""
    with ExitStack() as restore:
        for name in names:
            number = getattr(signal, name, None)
            heard = number and signal.getsignal(number) not in (None, signal.SIG_IGN)
            if number and heard and threading.current_thread() is threading.main_thread():
                restore.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _flush(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:  # Python flushes again as it exits, and must not complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def _run(argv: Sequence[str] | None) -> Status:
    from .._core.squares import origin
    from .parser import parse

    if sys.stdout is None:
        raise ValueError("standard output is closed")
    token = origin.set(0)
    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)
        origin.set(int(arguments.one_based))
        return Status(arguments.run(arguments) or Status.DONE)
    finally:
        origin.reset(token)
        _flush(sys.stdout)


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _status_of(argv: Sequence[str] | None, heard: list[int]) -> Status:
    """The exit status. A signal that ended the command is added to `heard`."""

    def unwind(number: int, _: object) -> None:
        """Unwinding the stack removes a half-written file."""
        heard.append(number)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    try:
        with _handling(_die_at_once, "SIGINT"):
            import_module(".._api", __name__)
    except Exception as error:
        return complain_of_fault(error)
    try:
        with _handling(unwind, "SIGINT", "SIGTERM", "SIGHUP"):
            return _run(argv)
    except (NoPathError, NoTourError, InvalidTourError) as error:
        return complain(Status.NONE, error)
    except TimeoutError as error:
        return complain(Status.OUT_OF_TIME, error)
    except OSError as error:
        if not _is_closed_pipe(error):  # whose reader has seen enough
            message = f"{error.filename}: {error.strerror}" if error.filename else error
            return complain(Status.BAD_INPUT, message)
    except (ValueError, TypeError, ImportError) as error:
        return complain(Status.BAD_INPUT, error)
    except MemoryError:
        return complain(Status.BAD_INPUT, "this machine has too little memory for that")
    except KeyboardInterrupt:
        return complain(Status.INTERRUPTED, "interrupted")
    except Exception as error:
        return complain_of_fault(error)
    return Status.DONE


def main(argv: Sequence[str] | None = None) -> int:
    """The exit status of a command. If that is the process's own, a signal ends the process."""
    heard: list[int] = []
    try:
        return int(_status_of(argv, heard))
    finally:
        if sys.stderr is not None:
            with suppress(OSError):
                _flush(sys.stderr)
        if heard and argv is None:
            _die_of(heard[0])
