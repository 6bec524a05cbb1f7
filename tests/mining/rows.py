"""Documents written straight into the tables, so that a test decides every fact."""

from dataclasses import dataclass, field

from docdb.db.queries import scalar


@dataclass(eq=False)
class Block:
    label: str
    text: str = ""
    block_type: str = "text"
    box: tuple = (0.1, 0.4, 0.45, 0.45)
    font: float | None = 1.0
    block_id: int | None = None


@dataclass(eq=False)
class Page:
    """Without `relations`, each block lies on top of the next."""

    blocks: list = field(default_factory=list)
    relations: list | None = None  # (block, relation, other block)
    template: tuple | None = None  # (name, page of it)
    entries: dict = field(default_factory=dict)  # {(field, kind): value}
    page_id: int | None = None

    def __post_init__(self):
        if self.relations is None:
            pairs = zip(self.blocks, self.blocks[1:], strict=False)
            self.relations = [(upper, "on_top", lower) for upper, lower in pairs]


def page(*blocks, **options):
    """From blocks, or just their labels."""
    return Page([Block(x) if isinstance(x, str) else x for x in blocks], **options)


def add_document(conn, pages, collection="default", name="paper.pdf"):
    with conn.transaction():
        document_id = scalar(
            conn,
            "INSERT INTO docdb_store.documents (collection, name, page_count, status) "
            "VALUES (%s, %s, %s, 'done') RETURNING document_id",
            [collection, name, len(pages)],
        )
        for number, each in enumerate(pages, 1):
            _add_page(conn, document_id, number, each)
    return document_id


def _add_page(conn, document_id, number, page):
    page.page_id = scalar(
        conn,
        "INSERT INTO docdb_store.pages (document_id, page_number, width, height) "
        "VALUES (%s, %s, 612, 792) RETURNING page_id",
        [document_id, number],
    )
    for order, block in enumerate(page.blocks, 1):
        block.block_id = scalar(
            conn,
            """WITH block AS (
                INSERT INTO docdb_store.blocks (page_id, document_id, page_number, reading_order,
                    x0, y0, x1, y1, relative_font_size, block_type, label)
                VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s) RETURNING block_id, document_id)
            INSERT INTO docdb_store.block_contents
                (block_id, document_id, stemmer, measures, text, lexemes)
            SELECT block_id, document_id, 'english', '{}', text, to_tsvector('english', text)
            FROM block, CAST(%s AS text) AS text RETURNING block_id""",
            [
                *(page.page_id, document_id, number, order, *block.box),
                *(block.font, block.block_type, block.label, block.text),
            ],
        )
    conn.cursor().executemany(
        """INSERT INTO docdb_store.block_pairs (block_id, other_block_id, document_id, mask)
        SELECT %s, %s, %s, bit FROM docdb_store.relation_bits WHERE relation = %s
        ON CONFLICT (block_id, other_block_id) DO UPDATE SET mask = block_pairs.mask | excluded.mask
        """,
        [(one.block_id, other.block_id, document_id, name) for one, name, other in page.relations],
    )
    if page.template:
        _identify(conn, document_id, page.page_id, *page.template)
    for (name, kind), value in page.entries.items():
        _enter(conn, page.page_id, name, kind, value)


def _identify(conn, document_id, page_id, name, template_page):
    conn.execute(
        """WITH template AS (
            INSERT INTO docdb_store.templates (name) VALUES (%s)
            ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING template_id
        ), sheet AS (
            INSERT INTO docdb_store.template_pages (template_id, page_number, version)
            SELECT template_id, %s, 0 FROM template
            ON CONFLICT (template_id, page_number) DO UPDATE SET version = 0
            RETURNING template_page_id)
        INSERT INTO docdb_store.identifications
            (page_id, document_id, version, status, confidence, candidate_page_id, twin_page_ids)
        SELECT %s, %s, 0, 'accepted', 1, template_page_id, '{}' FROM sheet""",
        [name, template_page, page_id, document_id],
    )
    conn.execute(
        """WITH part AS (
            INSERT INTO docdb_store.parts (part_id, document_id, first_page, last_page, is_complete)
            SELECT page_id, document_id, page_number, page_number, true
            FROM docdb_store.pages WHERE page_id = %s RETURNING part_id, document_id)
        INSERT INTO docdb_store.part_pages (page_id, part_id, document_id)
        SELECT part_id, part_id, document_id FROM part""",
        [page_id],
    )


def _enter(conn, page_id, name, kind, value):
    conn.execute(
        """WITH field AS (
            INSERT INTO docdb_store.fields (template_id, template_page_id, name, kind, box)
            SELECT template_id, template_page_id, %(name)s, %(kind)s, '{0, 0, 1, 1}'
            FROM docdb_store.answers WHERE page_id = %(page)s
            ON CONFLICT (template_id, name) DO UPDATE SET kind = excluded.kind RETURNING field_id)
        INSERT INTO docdb_store.readings (page_id, document_id, field_id, confidence, value)
        SELECT page_id, document_id, field_id, 1, %(value)s
        FROM field, docdb_store.pages WHERE page_id = %(page)s""",
        {"page": page_id, "name": name, "kind": kind, "value": value},
    )


def article(*, without=(), caption="Fig. 1: results"):
    """Two pages that follow the same few rules."""
    first = [
        Block("title", "Mining documents", box=(0.2, 0.1, 0.8, 0.13), font=2),
        Block("author", "Ada Lovelace", box=(0.4, 0.15, 0.6, 0.17)),
        Block("abstract", "In this paper we mine documents", box=(0.1, 0.2, 0.9, 0.35)),
        Block("paragraph", "Documents hold results"),
        Block("paragraph", "Words follow words"),
    ]
    second = [
        Block("paragraph", "Results differ"),
        Block("figure", block_type="image", font=None),
        Block("caption", caption, font=0.8),
        Block("paragraph", "More words"),
        Block("page_number", "2", box=(0.49, 0.94, 0.51, 0.96)),
    ]
    return [page(*(x for x in blocks if x.label not in without)) for blocks in (first, second)]
