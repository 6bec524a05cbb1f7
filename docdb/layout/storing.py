"""Writes what was found on pages, and reads it back. People's labels and boxes are never lost."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from docdb.box import Box
from docdb.db.connection import Connection
from docdb.db.queries import column, query, scalar
from docdb.layout.analysis import Analysis
from docdb.layout.blocks import Block, Measures
from docdb.layout.geometry import areas, as_array, centres, centres_in, overlaps
from docdb.layout.outline.document import Document
from docdb.layout.segment.drawn import Drawing
from docdb.layout.segment.reading_order import reading_order
from docdb.layout.segment.relations import find_relations
from docdb.layout.tables.storing import forget_tables, store_tables
from docdb.reading.words import UNCHECKED, Words
from docdb.text.languages import stemmer_for

_SAME_BLOCK = 0.5  # intersection over union above which a new block is an old one, read again
_PACKED = "<f2"  # half precision places a word to within a 2,000th of its page
_SAMPLED_BLOCKS = 30  # whose text tells which of several languages the pages are in


@dataclass(frozen=True)
class StoredBlock:
    """A block with what the database knows of it; `block_id` is 0 until it is written."""

    block: Block
    block_id: int = 0
    page_id: int = 0
    page_number: int = 0
    label: str = "undefined"
    is_corrected: bool = False
    is_drawn: bool = False


def store_layouts(
    conn: Connection, document_id: int, language: str, analyses: Mapping[int, Analysis]
) -> None:
    """Replace the words and blocks of some pages, by page id. Blocks found again keep their ids."""
    lock_document(conn, document_id)  # before any block's row, as those who correct labels do
    earlier = defaultdict(list)
    for stored in load_blocks(conn, document_id, list(analyses)):
        earlier[stored.page_id].append(stored)
    pages = {}
    for page_id, found in analyses.items():
        page = Drawing(found.words, found.blocks, (found.width, found.height))
        pages[page_id] = page, _reconciled(earlier[page_id], page)
    forget_tables(conn, list(pages))
    write_pages(conn, document_id, language, pages)


def lock_document(conn: Connection, document_id: int) -> str | None:
    """Wait for others who change a document's blocks. Gives its collection, if it exists."""
    sql = "SELECT collection FROM docdb_store.documents WHERE document_id = %s FOR NO KEY UPDATE"
    return scalar(conn, sql, [document_id])


def write_pages(
    conn: Connection,
    document_id: int,
    language: str,
    pages: Mapping[int, tuple[Drawing, list[StoredBlock]]],
) -> list[int]:
    """Store the words of pages by id, and make these their blocks, in this order. Gives the ids."""
    conn.cursor().executemany(
        query("layout/store_words"),
        [(page_id, document_id, *_packed(*page)) for page_id, page in pages.items()],
    )
    blocks = {page_id: its_blocks for page_id, (_, its_blocks) in pages.items()}
    return _write_blocks(conn, document_id, language, blocks)


def _write_blocks(
    conn: Connection, document_id: int, language: str, pages: Mapping[int, list[StoredBlock]]
) -> list[int]:
    blocks = [stored for page in pages.values() for stored in page]
    kept = [stored.block_id for stored in blocks if stored.block_id]
    conn.execute(query("layout/clear_pages"), {"pages": list(pages), "kept": kept})
    fresh = iter(column(conn, query("layout/new_block_ids"), [len(blocks) - len(kept)]))
    rows, pairs = [], []
    for page_id, page in pages.items():
        ids = [stored.block_id or next(fresh) for stored in page]
        rows += [_row(each, ids[at], page_id, at + 1) for at, each in enumerate(page)]
        boxes = as_array(stored.block.box for stored in page)
        is_line = np.array([stored.block.measures.is_line for stored in page], bool)
        pairs += [
            (ids[one], ids[other], mask) for one, other, mask in find_relations(boxes, is_line)
        ]
    sample = " ".join(stored.block.text for stored in blocks[:_SAMPLED_BLOCKS])
    conn.execute(
        query("layout/store_blocks"),
        {
            "document_id": document_id,
            "stemmer": stemmer_for(conn, language, sample),
            "blocks": json.dumps(rows, ensure_ascii=False),
            "pairs": json.dumps(pairs),
        },
    )
    ids = [row["block_id"] for row in rows]
    tables = zip(ids, (stored.block.table for stored in blocks), strict=True)
    store_tables(conn, document_id, {block_id: table for block_id, table in tables if table})
    return ids


def load_blocks(
    conn: Connection, document_id: int, page_ids: Sequence[int] | None = None
) -> list[StoredBlock]:
    """The blocks of a document, or of some of its pages, in reading order."""
    chosen = {"document_id": document_id, "pages": page_ids}
    rows = conn.execute(query("layout/blocks"), chosen, binary=True)
    return [
        StoredBlock(Block(Box(x0, y0, x1, y1), block_type, text, Measures(**measures)), *known)
        for x0, y0, x1, y1, block_type, text, measures, *known in rows
    ]


def as_document(blocks: list[StoredBlock]) -> Document:
    pages = np.array([stored.page_number for stored in blocks], int)
    return Document([stored.block for stored in blocks], pages, int(pages.max(initial=1)))


def load_words(conn: Connection, page_id: int) -> Words:
    """The words of a stored page, in points on the upright page."""
    row = conn.execute(query("layout/words"), [page_id]).fetchone()
    if row is None or not row[1]:
        return Words.of()
    texts, numbers, confidences, source = row
    texts = texts.split("\n")
    if confidences is None:  # stored by 0.1.0
        confidences = np.full(len(texts), 1 if source == "pdf" else UNCHECKED)
    else:
        confidences = np.frombuffer(confidences, np.uint8) / 255
    return Words.of(texts, np.frombuffer(numbers, _PACKED), confidences)


def blocks_of_words(words: np.ndarray, blocks: Sequence[Block]) -> np.ndarray:
    """For the boxes of words, the index of the smallest block that holds each, else the nearest."""
    boxes = as_array(block.box for block in blocks)
    able = np.flatnonzero([bool(block.text) for block in blocks])
    found = np.full(len(words), -1)
    for at in able[np.argsort(-areas(boxes[able]))]:
        found[centres_in(words, boxes[at])] = at
    for word in np.flatnonzero(found < 0) if len(able) else ():
        (centre,) = centres(words[[word]])
        outside = np.maximum(boxes[able, :2] - centre, centre - boxes[able, 2:]).clip(0)
        found[word] = able[outside.sum(axis=1).argmin()]
    return found


def with_own(own: list[StoredBlock], found: list[StoredBlock], page: Drawing) -> list[StoredBlock]:
    """A person's blocks in the place of the found ones under them, all in reading order."""
    if not own:
        return found
    stays, rest = page.around([stored.block.box for stored in own])
    blocks = [*own, *compress(found, stays), *map(StoredBlock, rest)]
    return [blocks[at] for at in reading_order([stored.block.box for stored in blocks])]


def _reconciled(earlier: list[StoredBlock], page: Drawing) -> list[StoredBlock]:
    """The blocks of a new reading, with the ids and the corrections of the earlier one."""
    found, own = [StoredBlock(block) for block in page.found], []
    boxes = as_array(block.box for block in page.found)
    is_free = np.ones(len(found), bool)
    for stored in earlier:
        fits = overlaps(as_array([stored.block.box]), boxes)[0] * is_free
        if not stored.is_drawn and fits.max(initial=0) > _SAME_BLOCK:
            at = int(fits.argmax())
            found[at], is_free[at] = replace(stored, block=page.found[at]), False
        elif stored.is_drawn or stored.is_corrected:
            text = stored.block.text if stored.is_drawn else ""
            own.append(replace(stored, block=page.block(stored.block.box, text or None)))
    if own:  # or they might displace a corrected neighbour
        own += [stored for stored in found if stored.is_corrected]
    return with_own(own, found, page)


def _packed(page: Drawing, blocks: list[StoredBlock]) -> tuple[str, bytes, bytes, str]:
    """The columns of page_words. The view `words` unpacks them too."""
    words = page.words
    places = blocks_of_words(words.boxes / (page.size * 2), [stored.block for stored in blocks]) + 1
    return (
        "\n".join(words.texts),
        words.numbers.astype(_PACKED).tobytes(),
        np.rint(255 * words.confidences).astype(np.uint8).tobytes(),
        f"{{{','.join(map(str, places.tolist()))}}}",  # as text: ten times faster than as a list
    )


def _row(stored: StoredBlock, block_id: int, page_id: int, reading_order: int) -> dict[str, Any]:
    block = stored.block
    return block.box._asdict() | {
        "block_id": block_id,
        "page_id": page_id,
        "reading_order": reading_order,
        "block_type": block.block_type,
        "font_size": round(block.measures.size, 2) or None,
        "is_drawn": stored.is_drawn,
        "text": block.text,
        "measures": {
            name: round(float(value), 3)
            for name, value in block.measures._asdict().items()
            if value
        },
    }
