"""Writes the files that users ask for, whole or not at all."""

import fcntl
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from docdb.errors import DocdbError, UsageError

_DRAFT = ".docdb-draft-{}"


@contextmanager
def written_whole(file: str | Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A stream whose bytes take the place of `file` once the block has ended without an error.

    A link keeps pointing at the file, an older file passes on its permissions, and a pipe or
    device is written to directly. A new `private` file can be read by its owner alone.
    """
    file = Path(file)
    if not file.parent.is_dir() or file.is_dir():
        raise UsageError(f"{file} is not a file's name in a folder that exists.")
    is_stream = file.exists() and not file.is_file()
    try:
        with file.open("wb") if is_stream else _draft_of(file, private) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DocdbError(f"Cannot write {file}: {error.strerror or error}.") from error


@contextmanager
def _draft_of(file: Path, private: bool) -> Iterator[BinaryIO]:
    file = Path(os.path.realpath(file))
    draft = file.with_name(_DRAFT.format(os.urandom(8).hex()))
    mode = 0o600 if private else 0o666
    try:
        # A file without a name vanishes with a killed process. Not every file system has them.
        descriptor = os.open(file.parent, os.O_WRONLY | getattr(os, "O_TMPFILE", 0), mode)
    except OSError:
        _remove_abandoned_drafts(file.parent)
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            with suppress(OSError):
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            with suppress(OSError):
                os.fchmod(descriptor, stat.S_IMODE(file.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(descriptor)
            if not draft.exists():
                # Only with a descriptor does Python call linkat, which follows /proc's link.
                os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)
            draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    """A draft that nobody locks was left by a killed process. An empty one may be brand new."""
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError), draft.open("r+b") as stream:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if draft.stat().st_size:
                draft.unlink()
