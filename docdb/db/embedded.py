"""The embedded PostgreSQL server: made and started on demand, running until it is stopped."""

import hashlib
import logging
import os
import pwd
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import lazy_loader
import platformdirs
from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping

from docdb import db
from docdb.db import programs
from docdb.db.connection import log_in
from docdb.db.queries import scalar
from docdb.errors import DatabaseUnavailable, UsageError

filelock = lazy_loader.load("filelock")  # a running server needs none

_OWNER = "docdb"
_DEFAULT_PORT = 5432  # without TCP it only names the socket
_PORTS = range(15_432, 25_432)  # below those that systems lend to outgoing connections
_FULL = 64 << 20  # bytes left: PostgreSQL writes its log in files of 16 MB
_LONGEST_SOCKET_FOLDER = 85  # bytes: macOS allows a socket's path 103, and its name takes 15
_ACCOUNTS = ("docdb", "postgres", "nobody")  # PostgreSQL refuses to run as root
_PATIENCE = 600  # seconds for recovery after a crash
_START_ATTEMPTS = 20  # a killed server's processes hold its shared memory for a moment

_SETTINGS = """
listen_addresses = ''
unix_socket_permissions = 0700
shared_buffers = 256MB
work_mem = 32MB
maintenance_work_mem = 256MB
max_wal_size = 2GB
random_page_cost = 1.1
default_toast_compression = lz4
log_checkpoints = off
log_min_error_statement = panic  # statements can hold documents' text and passwords
"""
# The socket lies in a folder that no other user can enter, so it needs no password.
_ACCESS = "local all all trust\nhost all all all scram-sha-256\n"

logger = logging.getLogger(__name__)


def default_home() -> Path:
    """Where the data lives unless a home is given."""
    if chosen := os.environ.get("DOCDB_HOME"):
        return Path(chosen)
    return Path("/var/lib/docdb") if os.geteuid() == 0 else platformdirs.user_data_path("docdb")


class EmbeddedServer:
    """The server whose data lies in `home`."""

    def __init__(self, home: str | Path | None = None) -> None:
        self.home = Path(home or default_home()).expanduser().resolve()
        self._data = self.home / "postgresql"
        self._log = self._data / "server.log"

    @property
    def address(self) -> str:
        """How its owner reaches it, once it runs."""
        folder, port = str(self._socket_folder), self._port
        return make_conninfo(host=folder, port=port, user=_OWNER, dbname="postgres")

    def require_made(self) -> None:
        """Refuse a home that holds no database yet."""
        if not os.path.isdir(self._data):  # noqa: PTH112 (Path.is_dir raises on a closed folder)
            raise DatabaseUnavailable(
                f"There is no database in {self.home}: check DOCDB_HOME, and that its disk is "
                "mounted."
            )

    def start(self) -> None:
        """Make sure that it runs."""
        if self._is_ready():
            return
        with self._locked():
            if not self._data.exists():
                self._create()
            if not self._is_ready():
                if not (self._socket_folder / f".s.PGSQL.{self._port}").exists():
                    self._halt()  # it may run on after someone has cleared its socket away
                self._launch()

    def stop(self) -> bool:
        """Stop it, and say whether it was running."""
        if not self._data.exists():
            return False
        with self._locked():
            return self._halt()

    def listen(self, host: str, port: int | None) -> int:
        """Listen on `host` from now on, and return the port: the last one, or a free one."""
        with self._locked():
            old_host, old_port = self._tcp or (None, None)
            is_open = self._is_listening()
            if is_open and host == old_host and port in (None, old_port):
                return self._port
            if problem := _binding_problem(host, 0):
                raise UsageError(f"Cannot listen on {host}: {problem}.")
            first = int(self._digest, 16) % len(_PORTS)  # so that homes keep apart
            wanted = [port] if port else filter(None, (old_port, *_PORTS[first:], *_PORTS[:first]))
            for chosen in wanted:
                is_ours = is_open and chosen == old_port
                if is_ours or not (problem := _binding_problem(host, chosen)):
                    break
            else:
                raise UsageError(f"Cannot listen on {host}, port {chosen}: {problem}.")
            self._halt()
            self._tcp_file.write_text(f"{host} {chosen}")
            self._launch()
        return chosen

    def space_warning(self) -> str:
        """A sentence to append to a failure's message if the home's disk is full."""
        with suppress(OSError):
            if (free := shutil.disk_usage(self.home).free) < _FULL:
                return f" The disk of {self.home} is full: {free >> 20} MB are left."
        return ""

    def close_port(self) -> None:
        """Go back to the private socket alone."""
        with self._locked():
            if self._tcp_file.exists():
                self._halt()
                self._tcp_file.unlink()
                self._launch()

    @property
    def _tcp_file(self) -> Path:
        return self.home / "tcp"

    @property
    def _tcp(self) -> tuple[str, int] | None:
        """The host and the port that it was told to listen on."""
        with suppress(OSError, ValueError):
            host, port = self._tcp_file.read_text().split()
            return host, int(port)
        return None

    @property
    def _port(self) -> int:
        return tcp[1] if (tcp := self._tcp) else _DEFAULT_PORT

    @property
    def _digest(self) -> str:
        return hashlib.sha256(os.fsencode(self._data)).hexdigest()[:16]

    @property
    def _socket_folder(self) -> Path:
        data = os.fsencode(self._data)
        # libpq reads a comma as a list of hosts.
        if len(data) <= _LONGEST_SOCKET_FOLDER and data.isascii() and b"," not in data:
            return self._data
        return Path(f"/tmp/docdb-{self._digest}")

    def _has_own_socket_folder(self) -> bool:
        try:
            return self._socket_folder.lstat().st_uid == self._data.stat().st_uid
        except OSError:
            return False

    def _is_ready(self) -> bool:
        """Whether it takes connections, once any start-up, recovery or shutdown is over."""
        if not self._has_own_socket_folder():
            return False  # a socket there would be somebody else's
        deadline = time.monotonic() + _PATIENCE
        while (answer := PGconn.ping(self.address.encode())) == Ping.REJECT:
            if time.monotonic() > deadline:
                raise DatabaseUnavailable(f"PostgreSQL does not recover: see {self._log}.")
            time.sleep(0.05)
        return answer == Ping.OK

    def _is_listening(self) -> bool:
        if not self._is_ready():
            return False
        with log_in(self.address) as conn:
            return bool(scalar(conn, "SHOW listen_addresses"))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Keep two commands from making, starting or stopping the server at once."""
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            with filelock.FileLock(self.home / "server.lock"):
                yield
        except OSError as error:
            raise DatabaseUnavailable(
                f"Cannot keep the database in {self.home} ({error.strerror}): "
                "set DOCDB_HOME to a folder of your own."
            ) from error

    def _create(self) -> None:
        programs.fetch("postgresql")
        logger.info("Making a new database in %s.", self.home)
        draft = self._data.with_suffix(".new")  # renamed when whole
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        if os.geteuid() == 0:
            known = {account.pw_name: account for account in pwd.getpwall()}
            account = next(known[name] for name in _ACCOUNTS if name in known)
            os.chown(draft, account.pw_uid, account.pw_gid)
        ctype = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        # The built-in provider sorts the same whatever the system's libraries become.
        locale = ["--locale=C", f"--lc-ctype={ctype}", "--locale-provider=builtin"]
        options = ["--builtin-locale=C.UTF-8", "--encoding=UTF8", f"--username={_OWNER}"]
        made = _run(draft, "initdb", *locale, *options, "--auth=reject")
        if made.returncode:
            raise DatabaseUnavailable(
                f"Cannot make the database in {self.home}: {_cause_in(made.stdout)}"
                f"{self.space_warning()}"
            )
        with (draft / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS)
        (draft / "pg_hba.conf").write_text(_ACCESS)
        draft.rename(self._data)

    def _launch(self) -> None:
        # With its default, posix, systemd removes the server's memory when its user logs out.
        options = f"-c dynamic_shared_memory_type=mmap -p {self._port}"
        log, tcp = self._log, self._tcp
        for _ in range(_START_ATTEMPTS):
            self._forget_dead_server()
            problem = tcp and _binding_problem(*tcp)
            places = f"-k {self._prepare_socket_folder()}"
            places += f" -h {tcp[0]}" if tcp and not problem else ""
            start = ["start", "--log", log.name, f"--timeout={_PATIENCE}"]
            started = _run(self._data, "pg_ctl", *start, "--options", f"{options} {places}")
            if started.returncode == 0 or self._is_ready():
                if problem:
                    logger.warning(
                        "The server runs without its port %s (%s): `docdb url --tcp` opens one.",
                        self._port,
                        problem,
                    )
                return
            time.sleep(0.25)
        said = log.read_text(errors="replace") if log.exists() else ""
        raise DatabaseUnavailable(
            f"PostgreSQL does not start; {log} says: {_cause_in(said or started.stdout)}"
            f"{self.space_warning()}"
        )

    def _prepare_socket_folder(self) -> str:
        folder, data = self._socket_folder, self._data.stat()
        if folder == self._data:
            return "."
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            os.chown(folder, data.st_uid, -1)
        found = folder.lstat()
        if found.st_uid != data.st_uid or found.st_mode & 0o077:
            raise DatabaseUnavailable(f"{folder} is not private to docdb: remove it and try again.")
        return str(folder)

    def _forget_dead_server(self) -> bool:
        """Remove the lock files of a server that no longer runs, and say whether none does.

        Processes that outlive their server are no danger: PostgreSQL finds their shared memory.
        """
        if db.postmaster.is_running(self._data):
            return False
        if self._is_ready():
            raise DatabaseUnavailable(
                f"The server of {self.home} runs out of this command's reach, in another "
                "container perhaps: stop it there."
            )
        (self._data / "postmaster.pid").unlink(missing_ok=True)
        if self._has_own_socket_folder():
            for lock in self._socket_folder.glob(".s.PGSQL.*.lock"):
                lock.unlink()
        return True

    def _halt(self) -> bool:
        if self._forget_dead_server():
            return False
        stopped = _run(self._data, "pg_ctl", "stop", "--mode=fast", f"--timeout={_PATIENCE}")
        if stopped.returncode and not self._forget_dead_server():  # it may just have died
            raise DatabaseUnavailable(f"PostgreSQL does not stop: {stopped.stdout.strip()}")
        if self._socket_folder != self._data:
            with suppress(OSError):
                self._socket_folder.rmdir()
        return True


def _cause_in(output: str) -> str:
    """The last of PostgreSQL's gravest lines."""
    lines = output.strip().splitlines() or [""]
    grave = [line for line in lines if re.search("FATAL|PANIC|error:", line)]
    return f"{(grave or lines)[-1].rstrip('.')}."


def _run(data: Path, program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Run one of PostgreSQL's programs on a data folder, as that folder's owner."""
    owner, is_root = data.stat(), os.geteuid() == 0
    # Naming the folder as the working directory spares its owner the way through the folders
    # above it, which may be root's alone, and spares the path pg_ctl's shell.
    name = "/proc/self/cwd" if sys.platform == "linux" else str(data)
    return subprocess.run(
        [programs.fetch("postgresql") / "bin" / program, "--pgdata", name, *arguments],
        cwd=data,
        env={"PATH": os.defpath, **{key: os.environ[key] for key in {"TZ"} & set(os.environ)}},
        user=owner.st_uid if is_root else None,
        group=owner.st_gid if is_root else None,
        extra_groups=[] if is_root else None,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        start_new_session=True,
    )


def _binding_problem(host: str, port: int) -> str | None:
    """Why a server could not listen there, if it could not. Port 0 tests the host alone."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        return str(getattr(error, "strerror", error)).partition(" (")[0]
    return None
