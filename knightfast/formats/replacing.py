"""Replacing a file, so that no failure, and no slip, loses it or shows it to others."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO


def check_is_no_input(output: str, inputs: Iterable[str]) -> None:
    """Refuse an output that is one of the inputs, under any name. "-" is standard input."""
    for name in inputs:
        with suppress(OSError):  # an output need not exist, and reading reports a missing input
            found = os.stat(0 if name == "-" else name)
            if stat.S_ISREG(found.st_mode) and os.path.samestat(found, os.stat(output)):
                source = "standard input" if name == "-" else f"the input {name}"
                raise ValueError(f"the output {output} would replace {source}; choose another name")


def _check_writable(target: Path, old: os.stat_result) -> None:
    """Renaming needs only the folder's permission, so the file's own is asked for here."""
    if not old.st_mode & 0o222:  # root could open it, but it is marked to be kept
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    os.close(os.open(target, os.O_WRONLY))


def _copy_access(old: os.stat_result, draft: IO[bytes]) -> None:
    """Give the draft the old file's group, owner and mode, as far as this user may."""
    if sys.platform == "win32":  # whose mode says only whether a file is read-only
        return
    for owner in old.st_uid, -1:
        with suppress(OSError):
            os.fchown(draft.fileno(), owner, old.st_gid)
    mode = old.st_mode & 0o777
    if os.fstat(draft.fileno()).st_gid != old.st_gid:
        mode &= ~0o070 | (mode & 0o007) << 3  # another group gets no more than everyone has
    os.fchmod(draft.fileno(), mode)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is complete.

    What is no regular file, such as a FIFO or a device, is written to as it is.
    """
    old = path.stat() if path.exists() else None
    if old and not stat.S_ISREG(old.st_mode):
        with path.open("wb") as file:
            yield file
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".knightfast-{os.urandom(6).hex()}.tmp")
    try:
        if old:
            _check_writable(target, old)
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if old else 0o666)) as file:
            if old:
                _copy_access(old, file)
            yield file
        draft.replace(target)
    except OSError as error:
        if error.errno is not None and error.filename in (None, str(target), str(draft), draft):
            error.filename = str(path)  # the user has never heard of the draft
        raise
    finally:
        draft.unlink(missing_ok=True)
