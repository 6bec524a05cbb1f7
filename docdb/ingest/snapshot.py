"""A private copy of a file, taken only once the file is no longer being written."""

import fcntl
import hashlib
import os
import re
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from docdb.children import heartbeat
from docdb.errors import InputError
from docdb.reading.files import open_bytes
from docdb.reading.formats import format_of

# A TIFF has no end mark and is valid after each page, so only a pause shows that it is whole.
_TIFF_PAUSE = 2.0  # seconds


class StillWritten(Exception):
    """The file is not ready. A later run takes it."""


def stamp(status: os.stat_result) -> str:
    """What changes whenever a file's bytes do."""
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


@contextmanager
def snapshot(path: str, expected_stamp: str) -> Iterator[tuple[BinaryIO, str]]:
    """A copy of the file and its SHA-256. What is checked and what is stored cannot differ."""
    with open_bytes(path) as source, TemporaryFile() as copy:
        if _has_writer(source):
            raise StillWritten
        if format_of(source) == "TIFF":
            age = time.time() - os.fstat(source.fileno()).st_mtime
            time.sleep(max(0.0, _TIFF_PAUSE - abs(age)))
        digest = hashlib.sha256()
        for chunk in _chunks(source):
            digest.update(chunk)
            copy.write(chunk)
            heartbeat()
        if stamp(os.fstat(source.fileno())) != expected_stamp:
            raise StillWritten
        copy.flush()
        yield copy, digest.hexdigest()


def _chunks(source: BinaryIO) -> Iterator[bytes]:
    try:
        source.seek(0)
        yield from iter(lambda: source.read(1 << 20), b"")
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from error


def _has_writer(source: BinaryIO) -> bool:
    """Linux refuses a read lease on a file that any local process has open for writing."""
    if sys.platform != "linux":
        return False
    try:
        # A writer's arrival is signalled, and the default signal would end this process.
        fcntl.fcntl(source, fcntl.F_SETSIG, signal.SIGURG)
        fcntl.fcntl(source, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        fcntl.fcntl(source, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    except BlockingIOError:
        return not _is_remote(source)  # NFS and SMB can refuse when there is no writer
    except OSError:
        pass  # another user's file, or a file system without leases
    return False


def _is_remote(source: BinaryIO) -> bool:
    device = os.fstat(source.fileno()).st_dev
    mount = rb" %d:%d .* - (nfs|cifs|smb)" % (os.major(device), os.minor(device))
    return re.search(mount, Path("/proc/self/mountinfo").read_bytes()) is not None
