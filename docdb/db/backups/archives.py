"""Writes an archive with pg_dump, and reads its entries through pg_restore."""

import os
import re
import shutil
import subprocess
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from docdb.db import programs
from docdb.db.connection import Connection, address_of
from docdb.db.queries import query
from docdb.db.schema import SCHEMAS
from docdb.errors import DocdbError, InputError, UsageError
from docdb.output_files import written_whole

# The comments that `pg_restore --verbose` puts before each entry.
_HEAD = re.compile(
    r"-- TOC entry (?P<id>\d+) \(class \d+ OID \d+\)\n"
    r"(?:-- Dependencies:(?P<needs>[ \d]*)\n)?"
    r"-- (?:Data for )?Name: (?P<name>.*); Type: (?P<kind>[A-Za-z_ ]+); Schema: (?P<schema>.*);"
    r" Owner: .*\n(?:--.*\n)*"
)
_START = re.compile(rb"-- TOC entry \d+ \(class \d+ OID \d+\)\n")
_SHA256 = re.compile(r"\b[0-9a-f]{64}\b")
_CHUNK = 1 << 20  # bytes of rows sent at once


@dataclass(frozen=True)
class Entry:
    """An object of an archive, or a part of one, such as its rows, an index or its grants."""

    id: int
    needs: frozenset[int]
    kind: str
    schema: str | None
    name: str
    sql: str
    rows: Iterator[bytes] | None = None  # in COPY's format; gone once the next entry is read

    def __str__(self) -> str:
        return f"{self.kind.lower()} {'.'.join(filter(None, (self.schema, self.name)))}"


def back_up(conn: Connection, file: Path, *, whole_database: bool) -> None:
    """Write one consistent snapshot. An older `file` stays until the new one is complete."""
    if file.is_file() and file.stat().st_size:
        _require_replaceable(conn, file)
    chosen = [] if whole_database else [f"--schema={name}" for name in SCHEMAS]
    # Originals, which make up most of it, are compressed already.
    options = ["--format=custom", "--compress=zstd:1", "--exclude-extension=vector", *chosen]
    # Every user can read a command line, so the password goes by the environment.
    options += ["--no-password", f"--dbname={address_of(conn, password=None)}"]
    environment = os.environ | {"PGPASSWORD": conn.info.password}
    with written_whole(file, private=True) as stream:
        try:
            with _output_of(conn, "pg_dump", options, env=environment) as archive:
                shutil.copyfileobj(archive, stream, _CHUNK)
        except DocdbError as error:
            raise DocdbError(f"The backup failed: {error}") from error


def _require_replaceable(conn: Connection, file: Path) -> None:
    """Refuse to overwrite a full backup with that of an empty database, or of another one.

    While a home's disk is not mounted, cron's `ingest` makes a new database in its place.
    """
    tables = ["--table=documents", "--table=templates", "--table=identity"]
    try:
        with file.open("rb") as archive:
            entries = entries_of(conn, archive, "--data-only", "--schema=docdb_store", *tables)
            first_rows = {entry.name: next(entry.rows) for entry in entries if entry.rows}
    except (DocdbError, OSError):
        return  # nothing could be restored from it
    if not (first_rows.get("documents") or first_rows.get("templates")):
        return
    hashes = _SHA256.findall(first_rows.get("documents", b"").decode(errors="replace"))
    [(database_id, is_empty, shares_files)] = conn.execute(query("server/backup_source"), [hashes])
    identity = first_rows.get("identity")  # backups of 0.1.0 have none
    is_same = database_id.encode() in identity if identity else shares_files or not hashes
    if is_empty or not is_same:
        cause = "and this database is empty" if is_empty else "but of another database"
        raise UsageError(
            f"{file} is a backup with documents or templates, {cause}, so it stays as it is: "
            "check DOCDB_HOME or DOCDB_URL, and that the disk is mounted. To replace the file, "
            "remove it first."
        )


def entries_of(conn: Connection, archive: IO[bytes], *chosen: str) -> Generator[Entry, None, None]:
    """The entries in the order of loading: all, or those that pg_restore's options have `chosen`.

    A damaged archive raises an error by its end.
    """
    options = ["--file=-", "--verbose", "--no-owner", *chosen]
    options += ["--no-tablespaces", "--no-table-access-method"]
    with _output_of(conn, "pg_restore", options, stdin=archive) as script:
        lines: list[bytes] = []
        end = None  # psql's command on the last line, which repeats a random key of the first
        for line in script:
            if line.startswith(b"\\restrict ") and not (end or lines):
                end = b"\\un" + line[1:]
            elif line == end or _START.fullmatch(line):
                if lines:
                    yield _entry(lines)
                lines = [] if line == end else [line]
            elif lines:
                lines.append(line)
                if line.endswith(b" FROM stdin;\n") and _entry(lines).kind == "TABLE DATA":
                    rows = _rows(script)
                    yield _entry(lines, rows)
                    for _ in rows:  # those that were not wanted
                        pass
                    lines = []
        if lines:
            yield _entry(lines)


def _entry(lines: Sequence[bytes], rows: Iterator[bytes] | None = None) -> Entry:
    text = b"".join(lines).decode(errors="replace")
    if not (head := _HEAD.match(text)):
        raise InputError(f"it has an entry that docdb cannot read ({text.splitlines()[0]}).")
    needs = frozenset(map(int, (head["needs"] or "").split()))
    schema = None if head["schema"] == "-" else head["schema"]
    sql = text[head.end() :].strip()
    return Entry(int(head["id"]), needs, head["kind"], schema, head["name"], sql, rows)


def _rows(script: IO[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for line in script:
        if line == b"\\.\n":
            yield bytes(chunk)
            return
        if len(chunk) > _CHUNK:
            yield bytes(chunk)
            chunk.clear()
        chunk += line
    raise InputError("it is cut short or damaged.")


@contextmanager
def _output_of(
    conn: Connection, program: str, options: Sequence[str], **settings: Any
) -> Iterator[Any]:
    """A client program's output. Through a pipe, the program ends with us even if we are killed."""
    line = [str(programs.client(program, conn.info.server_version // 10_000)), *options]
    with (
        TemporaryFile() as log,
        subprocess.Popen(line, stdout=subprocess.PIPE, stderr=log, **settings) as process,
    ):
        try:
            yield process.stdout
        except BaseException:
            process.kill()
            raise
        if process.wait():
            log.seek(0)
            said = log.read().decode(errors="replace").splitlines() or [f"{program} was killed"]
            cause = next((line for line in said if ": error: " in line), said[-1])
            raise DocdbError(f"{cause.replace(': error:', ' says:').rstrip('.')}.")
