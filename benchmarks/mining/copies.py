"""Makes a large collection out of copies of a small one, without reading files again."""

from docdb.api import Database
from docdb.db.queries import scalar

# For each table, the columns that a copy takes over, and the ids that it shifts.
_TABLES = {
    "pages": ("page_number, width, height", "page_id document_id"),
    "blocks": (
        "page_number, reading_order, x0, y0, x1, y1, relative_font_size, block_type, label",
        "block_id page_id document_id",
    ),
    "block_contents": ("stemmer, lexemes, search_lexemes, text", "block_id document_id"),
    "sections": ("level, position, first_page, last_page, title", "section_id document_id"),
    "block_pairs": ("mask", "block_id other_block_id document_id"),
}
_ID_STEP = 1_000_000  # above any id of the originals


def add_copies(db: Database, source: str, collection: str, numbers: range) -> None:
    """Copy `source` once for each number. Copies hold only what mining reads.

    This needs a superuser: use a scratch database.
    """
    conn = db.connection
    values = {"source": source, "collection": collection, "numbers": list(numbers)}
    with conn.transaction():
        conn.execute("SET LOCAL session_replication_role = replica")  # no checks of foreign keys
        index = scalar(
            conn, "SELECT pg_get_indexdef('docdb_store.block_contents_search'::regclass)"
        )
        conn.execute("DROP INDEX docdb_store.block_contents_search")
        conn.execute("ALTER TABLE docdb_store.block_contents ALTER measures SET DEFAULT '{}'")
        copied = ("name, page_count, status", "document_id")
        conn.execute(_copying("documents", *copied, collection="%(collection)s"), values)
        for table, (kept, ids) in _TABLES.items():
            conn.execute(_copying(table, kept, ids), values)
        conn.execute("SET LOCAL maintenance_work_mem = '256MB'")
        conn.execute(index)  # quicker than keeping it up to date
    conn.execute("VACUUM ANALYZE")


def _copying(table: str, kept: str, ids: str, **given: str) -> str:
    changed = {each: f"{each} + number::bigint * {_ID_STEP}" for each in ids.split()} | given
    return f"""
        INSERT INTO docdb_store.{table} ({kept}, {", ".join(changed)}) OVERRIDING SYSTEM VALUE
        WITH originals AS MATERIALIZED (
            SELECT * FROM docdb_store.{table} WHERE document_id IN (
                SELECT document_id FROM docdb_store.documents WHERE collection = %(source)s))
        SELECT copy.* FROM unnest(%(numbers)s::integer[]) AS number,
        LATERAL (SELECT {kept}, {", ".join(changed.values())} FROM originals OFFSET 0) AS copy"""
