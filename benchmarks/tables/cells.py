"""Finding tables and their cells, measured on `table_cells` as the ICDAR 2013 competition did.

F1 is of pairs of neighbouring cells with text, compared by their letters and digits without case;
precision and recall are averaged over documents. The reports are every second one by name, less
those that were looked at. On scans a text counts as the true one that is at least 80% like it.
Speed is that of the whole command on all the reports, start-up and storing included.
"""

import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from multiprocessing import get_context
from pathlib import Path

from benchmarks.figure import Figure, run_command, scratch_database, seconds_of
from benchmarks.layout.sets import held_out
from benchmarks.tables.peers import PEERS, lay_out_with_pdfminer
from benchmarks.tables.scoring import Place, Score, averaged, score, true_tables
from docdb.api import Database
from docdb.sample.scanning import Scanner
from docdb.sample.tables.reports import make_report

_LOOKED_AT = {"eu-003", "us-006", "us-008", "us-033"}
_DRAWS, _REPORTS_A_DRAW = 3, 40


def figures(data: Path) -> Iterator[Figure]:
    reports = sorted((data / "tables").glob("*.pdf"))
    truth = {
        report: true_tables(report.with_name(f"{report.stem}-str.xml"))
        for report in held_out(reports)
        if report.stem not in _LOOKED_AT
    }
    with scratch_database() as db, tempfile.TemporaryDirectory() as folder:
        yield from _speed(db, reports)
        scores = [score(_stored(db, report), true) for report, true in truth.items()]
        for name, find in PEERS.items():
            peer = averaged(score(find(report), true) for report, true in truth.items())
            yield Figure(
                "Cells of born-digital reports: F1", averaged(scores).f1, "", name, peer.f1
            )
        yield Figure("The worst of those reports", min(each.f1 for each in scores))
        scans = {
            Scanner(dpi=200).scan_to(report.read_bytes(), Path(folder, f"{report.stem}.tif")): true
            for report, true in truth.items()
        }
        db.ingest(list(scans))
        scores = [score(_stored(db, scan), true, is_loose=True) for scan, true in scans.items()]
        yield Figure("The same reports at 200 dpi: F1", averaged(scores).f1)
        yield Figure("The worst of those scans", min(each.f1 for each in scores))
        draws = [_generated(db, Path(folder), draw).f1 for draw in range(_DRAWS)]
        yield Figure("Generated reports in ten styles: mean F1", sum(draws) / _DRAWS)
        yield Figure("The worst of those draws", min(draws))


def _speed(db: Database, reports: Sequence[Path]) -> Iterator[Figure]:
    seconds, _ = run_command(db, "ingest", *reports)
    pages = len(db.sql("SELECT page_id FROM pages"))
    peers = {"pymupdf4llm": PEERS["pymupdf4llm"], "pdfminer.six": lay_out_with_pdfminer}
    for name, work in peers.items():
        with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
            peer = seconds_of(lambda work=work, pool=pool: list(pool.map(work, reports)))
        yield Figure("Pages of reports a second", pages / seconds, "", name, pages / peer)


def _generated(db: Database, folder: Path, draw: int) -> Score:
    first = 10_000 + draw * _REPORTS_A_DRAW
    reports = {
        folder / f"{seed}.pdf": report
        for seed in range(first, first + _REPORTS_A_DRAW)
        if (report := make_report(seed)).tables
    }
    for path, report in reports.items():
        path.write_bytes(report.pdf)
    db.ingest(list(reports))
    return averaged(
        score(_stored(db, path), [[Place(*cell) for cell in each.cells] for each in report.tables])
        for path, report in reports.items()
    )


def _stored(db: Database, file: Path) -> list[list[Place]]:
    rows = db.connection.execute(
        "SELECT block_id, row_number, column_number, row_span, column_span, text"
        " FROM table_cells JOIN documents USING (document_id) WHERE name = %s ORDER BY block_id",
        [file.name],
    )
    return [[Place(*row[1:]) for row in own] for _, own in groupby(rows, lambda row: row[0])]
