"""Runs the real `docdb` command, for tests of what happens between processes."""

import signal
import subprocess
import sys
import time
from pathlib import Path

DOCDB = Path(sys.executable).with_name("docdb")


def start(*arguments, **options):
    line = [DOCDB, *map(str, arguments)]
    return subprocess.Popen(
        line,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=_heed_ctrl_c,
        **options,
    )


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background job ignores it


def run(*arguments, **options):
    return subprocess.run([DOCDB, *map(str, arguments)], capture_output=True, text=True, **options)


def wait_until(condition, seconds=90):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def children_of(pid):
    return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
