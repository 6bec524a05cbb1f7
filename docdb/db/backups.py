"""Backups, as archives in pg_dump's custom format."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, Any

from docdb.db import programs
from docdb.db.connection import Connection, address_of
from docdb.db.queries import query, scalar
from docdb.db.schema import SCHEMAS, revisions
from docdb.errors import DocdbError, InputError, UsageError


def back_up(conn: Connection, file: Path, *, whole_database: bool) -> None:
    """Write one consistent snapshot. An older `file` stays until the new one is complete."""
    chosen = [] if whole_database else [f"--schema={name}" for name in SCHEMAS]
    # Originals, which make up most of it, are compressed already.
    options = ["--format=custom", "--compress=zstd:1", "--exclude-extension=vector", *chosen]
    if not file.parent.is_dir() or file.is_dir():
        raise UsageError(f"{file} is not a file's name in a folder that exists.")
    with NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.", delete=False) as draft:
        try:
            dump = _client(
                "pg_dump", conn, *options, f"--file={draft.name}", stderr=subprocess.PIPE
            )
            complaint = dump.communicate()[1]
            if dump.returncode:
                raise DocdbError(f"The backup failed: {_first_line(complaint)}")
            os.fsync(draft.fileno())
            Path(draft.name).replace(file)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def restore(conn: Connection, file: Path, *, replace: bool) -> None:
    """Load a backup in one transaction, so that a failure leaves the database as it was."""
    if not replace and scalar(conn, query("server/holds_anything")):
        raise UsageError("The database is not empty: restore elsewhere, or give --replace.")
    options = ["--file=-", "--clean", "--if-exists", "--no-owner", "--no-privileges"]
    with (
        file.open("rb") as archive,
        TemporaryFile() as complaints,
        _client(
            "pg_restore", None, *options, stdin=archive, stdout=subprocess.PIPE, stderr=complaints
        ) as script,
        _client(
            "psql",
            conn,
            *("--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=complaints,
            bufsize=0,
        ) as psql,
    ):
        with suppress(BrokenPipeError):  # psql has met an error
            _feed(script, psql.stdin)
        psql.communicate()
        script.kill()
        if psql.returncode or script.wait():
            complaints.seek(0)
            raise InputError(f"{file} was not restored: {_first_line(complaints.read())}")


def _feed(script: subprocess.Popen[Any], psql: IO[bytes] | Any) -> None:
    """Pass the archive's SQL on, and commit only if all of it came."""
    statements: Any = script.stdout
    psql.write(b"BEGIN; SET client_min_messages = error;\n")
    psql.write(f"DROP SCHEMA IF EXISTS {', '.join(SCHEMAS)} CASCADE;\n".encode())
    # Servers before 17 do not know this setting of the script's opening lines.
    psql.write(statements.read(4096).replace(b"SET transaction_timeout = 0;", b"", 1))
    shutil.copyfileobj(statements, psql)
    if script.wait() == 0:
        check = query("server/check_restored").replace("{revisions}", ",".join(revisions()))
        psql.write(f"{check}\nANALYZE; COMMIT;\n".encode())


def _client(
    program: str, conn: Connection | None, *arguments: str, **streams: Any
) -> subprocess.Popen[Any]:
    line = [str(programs.fetch("postgresql") / "bin" / program), *arguments]
    environment = dict(os.environ)
    if conn:
        # Every user can read a command line, so the password goes by the environment.
        line += ["--no-password", f"--dbname={address_of(conn, password=None)}"]
        environment["PGPASSWORD"] = conn.info.password
    return subprocess.Popen(line, env=environment, **streams)


def _first_line(complaint: bytes) -> str:
    return complaint.decode(errors="replace").strip().partition("\n")[0]
