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
from docdb.db.schema import SCHEMAS
from docdb.errors import DocdbError, InputError
from docdb.output_files import written_whole

# The comments that `pg_restore --verbose` puts before each entry.
_HEAD = re.compile(
    r"-- TOC entry (?P<id>\d+) \(class \d+ OID \d+\)\n"
    r"(?:-- Dependencies:(?P<needs>[ \d]*)\n)?"
    r"-- (?:Data for )?Name: (?P<name>.*); Type: (?P<kind>[A-Za-z_ ]+); Schema: (?P<schema>.*);"
    r" Owner: .*\n(?:--.*\n)*"
)
_START = re.compile(rb"-- TOC entry \d+ \(class \d+ OID \d+\)\n")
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


def entries_of(conn: Connection, archive: IO[bytes]) -> Generator[Entry, None, None]:
    """The entries in the order of loading. A damaged archive raises an error by its end."""
    options = ["--file=-", "--verbose", "--no-owner"]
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
