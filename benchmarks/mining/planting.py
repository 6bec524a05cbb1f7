"""Plants differences in stored documents, for `contrast` to find. It spoils the database."""

import random
import statistics

from benchmarks.figure import Figure
from docdb.api import Database
from docdb.db.queries import column

_GIVEN = "document_id = ANY (%(given)s)"
# Planted blocks are known by a place in the reading order that no other has.
_UNPLANT = """
    DELETE FROM docdb_store.blocks WHERE reading_order > 9000;
    DELETE FROM docdb_store.property_values"""
_GROUPS = """
    INSERT INTO docdb_store.property_values
    SELECT id, 'lot', id = ANY (%s), 'text' FROM unnest(%s::bigint[]) AS id"""


def _with_blocks(labels: str, condition: str, then: str) -> str:
    return f"""
        WITH planted AS (
            INSERT INTO docdb_store.blocks (
                page_id, document_id, page_number, reading_order, x0, y0, x1, y1, block_type, label)
            SELECT page_id, document_id, 1, 9000 + place, 0.1, 0.5, 0.4, 0.51, 'text', label
            FROM docdb_store.pages,
                 string_to_table('{labels}', ' ') WITH ORDINALITY AS l (label, place)
            WHERE page_number = 1 AND document_id = ANY (%(drawn)s) AND ({condition})
            RETURNING block_id, document_id, label
        ) {then}"""


_WORD = """
    INSERT INTO docdb_store.block_contents (block_id, document_id, stemmer, measures, text, lexemes)
    SELECT block_id, document_id, 'english', '{}', 'quince', to_tsvector('english', 'quince')
    FROM planted"""
_RELATION = f"""
    INSERT INTO docdb_store.block_pairs (block_id, other_block_id, document_id, mask)
    SELECT a.block_id, b.block_id, document_id, 1
    FROM planted AS a JOIN planted AS b USING (document_id)
    WHERE a.label <> b.label AND (a.label = 'biography') = ({_GIVEN})"""
_NUMBER = f"""
    INSERT INTO docdb_store.property_values
    SELECT document_id, 'amount', document_id * 37 %% 500 + 500 * ({_GIVEN})::integer, 'number'
    FROM unnest(%(drawn)s::bigint[]) AS document_id"""

# By what the finding must say.
_PLANTS = {
    "“quince”": _with_blocks("paragraph", _GIVEN, _WORD),
    "biography that lies above an index": _with_blocks("biography index_term", "true", _RELATION),
    "biographies": _with_blocks("biography biography", f"place = 1 OR {_GIVEN}", "SELECT"),
    "“amount”": _NUMBER,
}


def planted(db: Database, draws: int = 5) -> Figure:
    generator, conn, found = random.Random(1), db.connection, []
    everything = column(conn, "SELECT document_id FROM documents WHERE status = 'done' ORDER BY 1")
    for _ in range(draws):
        for expected, statement in _PLANTS.items():
            drawn = generator.sample(everything, 200)
            with conn.transaction():
                conn.execute(_UNPLANT)
                conn.execute(_GROUPS, [drawn[:100], drawn])
                conn.execute(statement, {"given": [*drawn[:70], *drawn[100:120]], "drawn": drawn})
            found.append(any(expected in row["sentence"] for row in db.contrast("lot")[:5]))
    name = "Planted differences among the first five findings"
    return Figure(name, 100 * statistics.mean(found), "%")
