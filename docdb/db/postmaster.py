"""Tells whether the process that a data folder's postmaster.pid names is that folder's server.

PostgreSQL asks only whether the number is in use. After a reboot it may be anyone's, and in a
container a killed server often stays as a zombie.
"""

from pathlib import Path

import psutil

_KEY_LINE = 6  # of postmaster.pid: the key of the server's shared memory
_KEYS_TRIED = 4  # the key is the folder's inode, or the next number that is free


def is_running(data: Path) -> bool:
    """Whether the lock file of `data` is that of a living server."""
    try:
        lines = (data / "postmaster.pid").read_bytes().splitlines()
        process = psutil.Process(int(lines[0]))
        if process.status() == psutil.STATUS_ZOMBIE or process.name() != "postgres":
            return False
        try:
            return data.samefile(process.cwd())
        except psutil.AccessDenied:  # in most containers, even for root
            key = int(lines[_KEY_LINE].split()[0])
            is_of_this_folder = (key - data.stat().st_ino) % 2**32 < _KEYS_TRIED  # not of a copy
            return is_of_this_folder and process.uids().real == data.stat().st_uid
    except (OSError, ValueError, IndexError, psutil.Error):
        return False
