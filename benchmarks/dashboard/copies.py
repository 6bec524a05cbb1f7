"""Makes a large database for the dashboard out of the demo's sample, by copying rows in SQL."""

import math
from pathlib import Path

from docdb.api import Database
from docdb.db.connection import Connection
from docdb.db.queries import column, scalar
from docdb.sample.forms_invoices import invoice
from docdb.sample.office import make_office

_STEP = 100_000  # between the ids of one copy and the next; above any id of the sample
_IDS = (
    *("document_id", "page_id", "first_page_id", "part_id", "rule_id", "ancestor_id"),
    *(
        "block_id",
        "other_block_id",
        "first_block_id",
        "continues_block_id",
        "section_id",
        "parent_id",
    ),
)
_INVOICES = 8
_COPIED_PAPERS = 6  # with all the scans and bills, so that about half the pages are forms

# The tables of a document, each with what differs from copy to copy besides the ids.
_TABLES = {
    "documents": {
        "name": "md5(document_id || '/' || number) || '-' || name",
        "ingested_at": "ingested_at - (%(copies)s - number) * interval '4 hours'",
    },
    "pages": {"skew": "skew + number * 1e-5"},  # so that no picture is found in the cache
    "blocks": {},
    "block_contents": {},
    "block_pairs": {},
    "identifications": {},
    "evidence": {},
    "parts": {},
    "part_pages": {},
    "readings": {},
    "cell_readings": {},
    "page_words": {},
    "sections": {},
    "tables": {},
    "property_values": {},
}
_RULE_CHANGES = {  # the counts spread the copies over the plot
    "rank": "rank + number * %(rules)s",
    "antecedent_count": "antecedent_count + mod(number, 13)",
    "reference_count": "reference_count + mod(number, 13) + mod(number, 29)",
}


def fill_with_sample(db: Database, folder: Path) -> None:
    office = make_office(folder)
    db.import_templates(office.examples)
    db.ingest(office.papers, collection="papers")
    db.ingest(office.scans, collection="scans")
    db.import_properties(office.properties)
    db.mine("papers")
    db.contrast("track", collection="papers")
    add_bills(db, folder, _INVOICES)


def add_bills(db: Database, folder: Path, count: int) -> None:
    (invoices := folder / "bills").mkdir()
    for seed in range(count):
        (invoices / f"bill-{seed}.pdf").write_bytes(invoice(seed % 2, seed).pdf)
    db.ingest(invoices, collection="bills")
    db.learn_fields(collection="bills", preset="invoice")


def multiply(db: Database, pages: int, rules: int) -> None:
    """To at least so many pages and rules. It needs a superuser, and a database to throw away."""
    conn = db.connection
    with conn.transaction():
        conn.execute("SET LOCAL session_replication_role = replica")  # no checks of foreign keys
        _copy_documents(conn, pages)
        _copy_rules(conn, rules)
    conn.execute("VACUUM ANALYZE")
    conn.execute("CHECKPOINT")  # or the server would still be writing while it is timed


def _copy_documents(conn: Connection, pages: int) -> None:
    chosen = "SELECT document_id FROM docdb.documents WHERE collection = 'scans' OR name < %s"
    document_ids = column(conn, chosen, [f"paper-{_COPIED_PAPERS:03}"])
    sql = "SELECT page_id FROM docdb.pages WHERE document_id = ANY (%s)"
    page_ids = column(conn, sql, [document_ids])
    values = {"documents": document_ids, "pages": page_ids}
    values |= {"copies": math.ceil(pages / len(page_ids))}
    # Copies share their original's bytes, and an index is built faster than it is filled.
    conn.execute(
        "ALTER TABLE docdb_store.documents DROP CONSTRAINT documents_sha256_collection_key"
    )
    search = scalar(conn, "SELECT pg_get_indexdef('docdb_store.block_contents_search'::regclass)")
    conn.execute("DROP INDEX docdb_store.block_contents_search")
    for table, changes in _TABLES.items():
        is_of_pages = "document_id" not in _columns(conn, table)
        rows = "page_id = ANY (%(pages)s)" if is_of_pages else "document_id = ANY (%(documents)s)"
        conn.execute(_copying(conn, table, rows, changes), values)
    conn.execute(search)


def _copy_rules(conn: Connection, rules: int) -> None:
    mined = scalar(conn, "SELECT count(*) FROM docdb.rules")
    values = {"rules": mined, "copies": math.ceil(rules / mined) - 1}
    conn.execute(_copying(conn, "rules", "true", _RULE_CHANGES), values)
    counts = "UPDATE docdb_store.run_counts SET rule_count = rule_count * (%(copies)s + 1)"
    conn.execute(counts, values)


def _copying(conn: Connection, table: str, rows: str, changes: dict[str, str]) -> str:
    names = _columns(conn, table)
    changes = {name: f"{name} + number::bigint * {_STEP}" for name in _IDS} | changes
    values = ", ".join(changes.get(name, name) for name in names)
    return f"""
        INSERT INTO docdb_store.{table} ({", ".join(names)}) OVERRIDING SYSTEM VALUE
        WITH originals AS MATERIALIZED (SELECT * FROM docdb_store.{table} WHERE {rows})
        SELECT copy.* FROM generate_series(1, %(copies)s::integer) AS number,
        LATERAL (SELECT {values} FROM originals OFFSET 0) AS copy
    """


def _columns(conn: Connection, table: str) -> list[str]:
    sql = "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0"
    sql += " AND NOT attisdropped AND attgenerated = ''"
    return column(conn, sql, [f"docdb_store.{table}"])
