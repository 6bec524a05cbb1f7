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
from docdb.db.queries import column, query
from docdb.layout.analysis import Analysis
from docdb.layout.blocks import Block, Measures
from docdb.layout.geometry import as_array, overlaps
from docdb.layout.labelling.drawn import Drawing
from docdb.layout.outline.document import Document
from docdb.layout.segment.reading_order import reading_order
from docdb.layout.segment.relations import find_relations
from docdb.reading.words import Words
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
    earlier = defaultdict(list)
    for stored in load_blocks(conn, document_id, list(analyses)):
        earlier[stored.page_id].append(stored)
    pages = {page_id: _reconciled(earlier[page_id], found) for page_id, found in analyses.items()}
    write_blocks(conn, document_id, language, pages)
    conn.cursor().executemany(
        query("layout/store_words"),
        [
            (page_id, document_id, "\n".join(found.words.texts), _packed(found.words))
            for page_id, found in analyses.items()
        ],
    )


def write_blocks(
    conn: Connection, document_id: int, language: str, pages: Mapping[int, list[StoredBlock]]
) -> list[int]:
    """Make these the blocks of their pages, in this order, with their relations. Gives the ids."""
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
    return [row["block_id"] for row in rows]


def load_blocks(
    conn: Connection, document_id: int, page_ids: Sequence[int] | None = None
) -> list[StoredBlock]:
    """The blocks of a document, or of some of its pages, in reading order."""
    chosen = {"document_id": document_id, "pages": page_ids}
    rows = conn.execute(query("layout/blocks"), chosen, binary=True)
    return [
        StoredBlock(Block(Box(x0, y0, x1, y1), block_type, text, Measures(*measures)), *known)
        for x0, y0, x1, y1, block_type, text, measures, *known in rows
    ]


def as_document(blocks: list[StoredBlock]) -> Document:
    pages = np.array([stored.page_number for stored in blocks], int)
    return Document([stored.block for stored in blocks], pages, int(pages.max(initial=1)))


def load_words(conn: Connection, page_id: int) -> Words:
    """The words of a stored page, in points on the upright page."""
    sql = "SELECT texts, numbers FROM docdb_store.page_words WHERE page_id = %s"
    texts, numbers = conn.execute(sql, [page_id]).fetchone() or ("", b"")
    if not numbers:
        return Words.of()
    return Words.of(texts.split("\n"), np.frombuffer(numbers, _PACKED))


def with_own(own: list[StoredBlock], found: list[StoredBlock], page: Drawing) -> list[StoredBlock]:
    """A person's blocks in the place of the found ones under them, all in reading order."""
    if not own:
        return found
    stays, rest = page.around([stored.block.box for stored in own])
    blocks = [*own, *compress(found, stays), *map(StoredBlock, rest)]
    return [blocks[at] for at in reading_order([stored.block.box for stored in blocks])]


def _reconciled(earlier: list[StoredBlock], analysis: Analysis) -> list[StoredBlock]:
    """The blocks of a new reading, with the ids and the corrections of the earlier one."""
    page = Drawing(analysis.words, analysis.blocks, (analysis.width, analysis.height))
    found, own = [StoredBlock(block) for block in analysis.blocks], []
    boxes = as_array(block.box for block in analysis.blocks)
    is_free = np.ones(len(found), bool)
    for stored in earlier:
        fits = overlaps(as_array([stored.block.box]), boxes)[0] * is_free
        if not stored.is_drawn and fits.max(initial=0) > _SAME_BLOCK:
            at = int(fits.argmax())
            found[at], is_free[at] = replace(stored, block=analysis.blocks[at]), False
        elif stored.is_drawn or stored.is_corrected:
            text = stored.block.text if stored.is_drawn else ""
            own.append(replace(stored, block=page.block(stored.block.box, text or None)))
    if own:  # or they might displace a corrected neighbour
        own += [stored for stored in found if stored.is_corrected]
    return with_own(own, found, page)


def _packed(words: Words) -> bytes:
    return words.numbers.astype(_PACKED).tobytes()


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
        "measures": [round(float(value), 3) for value in block.measures],
    }
