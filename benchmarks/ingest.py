"""Ingestion as an operator meets it: scaling, idle runs, and what a page costs the server.

Times are those of whole commands, with the server running. Born-digital pages are those of
`papers/juliacon` and `layout`; scans are three files a class of `forms/fara`. The server's
processor time is read from /proc. The long runs use generated pages of three short paragraphs,
which make the database's share the largest.
"""

import io
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from benchmarks.figure import Figure, run_command, scratch_database
from docdb.api import Database

_STORED = """
    SELECT sum(pg_total_relation_size(oid)) AS bytes
    FROM pg_class
    WHERE relnamespace = 'docdb_store'::regnamespace AND relkind = 'r' AND relname <> 'originals'
"""


def figures(data: Path) -> Iterator[Figure]:
    papers = [*data.glob("papers/juliacon/*.pdf"), *data.glob("layout/*/*.pdf")]
    scans = list(data.glob("forms/fara/*/0[1-3].pdf"))
    for kind, paths in {"born-digital": sorted(papers), "scanned": sorted(scans)}.items():
        speeds = []
        for workers in (1, 2):
            with scratch_database() as db:
                stored, used = db.sql(_STORED)[0]["bytes"], _server_seconds(db)
                seconds, _ = run_command(db, "ingest", *paths, f"--workers={workers}")
                pages = _pages(db)
                stored, used = db.sql(_STORED)[0]["bytes"] - stored, _server_seconds(db) - used
                idle, _ = run_command(db, "ingest", *paths)
            speeds.append(pages / seconds)
        yield Figure(f"Two workers, {pages} {kind} pages", speeds[1], "pages/s", "one", speeds[0])
        yield Figure(f"Stored beyond the original, {kind}", float(stored) / pages / 1e3, "kB/page")
        yield Figure(f"Server's processor time, {kind}", used / pages * 1e3, "ms/page")
    yield Figure("A run with nothing new", idle, "s")


def scale_figures(data: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name, scratch_database() as db:
        folder = Path(name)
        first, _ = run_command(db, "ingest", _write_notes(folder / "first", 100, 10))
        long_file = _write_notes(folder / "long", 1, 2000)
        with _PeakMemory() as peak:
            seconds, _ = run_command(db, "ingest", long_file)
        yield Figure("One PDF of 2,000 pages", 2000 / seconds, "pages/s")
        yield Figure("Its largest process", peak.megabytes, "MB")

        run_command(db, "ingest", _write_notes(folder / "bulk", 960, 100))
        last, _ = run_command(db, "ingest", _write_notes(folder / "last", 100, 10))
        yield Figure(
            "Pages 99,001 to 100,000", 1e3 / last, "pages/s", "the first 1,000", 1e3 / first
        )

    with tempfile.TemporaryDirectory() as name, scratch_database() as db:
        seconds, _ = run_command(db, "ingest", _write_copies(Path(name), 100_000))
        yield Figure("Taking in 100,000 copies of 1,000 files", seconds, "s")
        yield Figure("Skipping those 100,000 files", run_command(db, "ingest", name)[0], "s")


def _note(name: str, pages: int) -> bytes:
    canvas = Canvas(stream := io.BytesIO())
    for page in range(pages):
        for line in range(9):
            y = 700 - 14 * line - 20 * (line // 3)
            canvas.drawString(72, y, f"Entry {line} of sheet {page} in the ledger named {name}.")
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _write_notes(folder: Path, files: int, pages: int) -> Path:
    folder.mkdir()
    for number in range(files):
        (folder / f"{number}.pdf").write_bytes(_note(f"{folder.name} {number}", pages))
    return folder


def _write_copies(folder: Path, files: int) -> Path:
    notes = [_note(str(number), 1) for number in range(1000)]
    for number in range(files):
        (folder / str(number // 1000)).mkdir(exist_ok=True)
        (folder / str(number // 1000) / f"{number}.pdf").write_bytes(notes[number % 1000])
    return folder


def _pages(db: Database) -> int:
    return db.sql("SELECT count(*) FROM pages")[0]["count"]


def _server_seconds(db: Database) -> float:
    """The processor time of the server's sessions that have ended."""
    time.sleep(0.2)  # for the last ones to be reaped
    pid = (db.home / "postgresql/postmaster.pid").read_text().split()[0]
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[15:17]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class _PeakMemory(threading.Thread):
    """Watches the resident memory of this process's descendants."""

    megabytes = 0.0

    def __enter__(self) -> "_PeakMemory":
        self._is_over = threading.Event()
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over.set()
        self.join()

    def run(self) -> None:
        while not self._is_over.wait(0.2):
            with suppress(OSError, IndexError):  # a process has ended
                self._visit(str(os.getpid()))

    def _visit(self, pid: str) -> None:
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            kilobytes = Path(f"/proc/{child}/status").read_text().split("VmHWM:")[1].split()[0]
            self.megabytes = max(self.megabytes, int(kilobytes) / 1e3)
            self._visit(child)
