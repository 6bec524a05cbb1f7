"""People's labels: given to one block, or imported for whole pages."""

import logging
from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from docdb.box import Box
from docdb.db.connection import Connection
from docdb.db.queries import Rows, fetch, query, scalar
from docdb.errors import InputError
from docdb.layout.exchange.coco import AnnotatedPage, Annotation
from docdb.layout.geometry import areas, as_array, overlaps, shared_areas
from docdb.layout.labelling import hierarchy
from docdb.layout.labelling.drawn import Drawing
from docdb.layout.labelling.stored_blocks import label_document
from docdb.layout.storing import StoredBlock, load_blocks, load_words, with_own, write_blocks
from docdb.reading.pose import Pose
from docdb.reading.words import moved

_SAME_BOX = 0.8  # intersection over union of an annotation that was made from a block
_COVERED = 0.4  # share of a block under one label's boxes; boxes of single lines leave gaps
_HAIR = 0.001  # share of the page by which boxes grow, so that lines have an area

logger = logging.getLogger(__name__)


def correct(conn: Connection, block_id: int, label: str | None) -> None:
    """Give a block a person's label; with None, give it back to the model."""
    with conn.transaction():
        sql = "SELECT document_id FROM docdb_store.blocks WHERE block_id = %s"
        if (document_id := scalar(conn, sql, [block_id])) is None:
            raise InputError(f"There is no block {block_id}.")
        if label is None:
            sql = "UPDATE docdb_store.blocks SET label_source = 'model' WHERE block_id = %s"
            conn.execute(sql, [block_id])
            label_document(conn, document_id)
        else:
            _store(conn, {block_id: label})


def import_pages(
    conn: Connection, annotated: list[AnnotatedPage], collection: str | None, keep_boxes: bool
) -> Rows:
    """Label the pages that are stored, all or none. A row for each."""
    rows = Rows(columns=["name", "page_number", "annotations", "blocks_labelled"])
    with conn.transaction():
        names = dict.fromkeys(
            (a.category, a.supercategory) for each in annotated for a in each.annotations
        )
        labels = {name: hierarchy.adopt(conn, name, parent) for name, parent in names}
        documents, missing = set(), []
        for each in annotated:
            pages = _stored_pages(conn, each, collection)
            missing += [] if pages else [each]
            for page in pages:
                annotations = [
                    replace(
                        one,
                        category=labels[one.category],
                        box=one.box if each.sha256 else _upright(one.box, page),
                    )
                    for one in each.annotations
                ]
                given = (_draw if keep_boxes else _match)(conn, page, annotations)
                _store(conn, given)
                documents.add(page["document_id"])
                values = (page["name"], each.page_number, len(annotations), len(given))
                rows.append(dict(zip(rows.columns, values, strict=True)))
        _report(missing, rows)
        for document_id in documents:
            label_document(conn, document_id)
    return rows


def _report(missing: list[AnnotatedPage], rows: Rows) -> None:
    if missing:
        first, more = missing[0], f", nor {len(missing) - 1} more" if missing[1:] else ""
        message = (
            f"Page {first.page_number} of {first.name} is not in the database{more}: ingest first."
        )
        if not rows:
            raise InputError(message)
        logger.error("%s", message)
    if few := [row["name"] for row in rows if 2 * row["blocks_labelled"] < row["annotations"]]:
        logger.warning("Most boxes on %s are not docdb's blocks: --keep-boxes takes yours.", few[0])


def _store(conn: Connection, labels: dict[int, str]) -> None:
    conn.execute(query("layout/store_corrections"), [list(labels), list(labels.values())])


def _stored_pages(conn: Connection, annotated: AnnotatedPage, collection: str | None) -> Rows:
    wanted = {"name": annotated.name, "sha256": annotated.sha256, "collection": collection}
    pages = fetch(conn, query("layout/annotated_page"), wanted | {"page": annotated.page_number})
    if len({page["sha256"] for page in pages}) > 1:
        raise InputError(
            f"Several documents are named {annotated.name}: choose a collection, "
            "or annotate the images of `labels export`."
        )
    return pages


def _upright(box: Box, page: dict[str, Any]) -> Box:
    """A box on the page as its file has it, on the page as it was turned."""
    pose = Pose(page["rotation"], page["skew"])
    declared = pose.size(page["width"], page["height"])
    (turned,) = moved(as_array([box.scaled(*declared)]), pose.matrix(*declared)).tolist()
    return Box(*turned).within(page["width"], page["height"])


def _match(conn: Connection, page: dict[str, Any], annotations: list[Annotation]) -> dict[int, str]:
    """For the page's blocks, the label of the annotation that is theirs, or that covers them."""
    blocks = load_blocks(conn, page["document_id"], [page["page_id"]])
    found = as_array(stored.block.box.grown(_HAIR, _HAIR) for stored in blocks)
    drawn = as_array(one.box.grown(_HAIR, _HAIR) for one in annotations)
    shares = shared_areas(found, drawn) / areas(found)[:, None]
    given = {}
    for stored, fit, share in zip(blocks, overlaps(found, drawn), shares, strict=True):
        cover: dict[str, float] = defaultdict(float)
        for at in np.flatnonzero(share):
            cover[annotations[at].category] += share[at] + fit[at] / 100  # the tighter of equals
        if fit.max() > _SAME_BOX:
            given[stored.block_id] = annotations[fit.argmax()].category
        elif max(cover.values(), default=0) > _COVERED and not stored.block.measures.is_line:
            given[stored.block_id] = max(cover, key=cover.__getitem__)
    return given


def _draw(conn: Connection, page: dict[str, Any], annotations: list[Annotation]) -> dict[int, str]:
    """Put the annotations in the place of the blocks under them."""
    document_id, page_id = page["document_id"], page["page_id"]
    earlier, words = load_blocks(conn, document_id, [page_id]), load_words(conn, page_id)
    drawing = Drawing(words, [stored.block for stored in earlier], (page["width"], page["height"]))
    own = [
        StoredBlock(drawing.block(one.box, one.text), label=one.category, is_drawn=True)
        for one in annotations
    ]
    blocks = with_own(own, earlier, drawing)
    ids = write_blocks(conn, document_id, page["language"], {page_id: blocks})
    return {
        block_id: stored.label
        for block_id, stored in zip(ids, blocks, strict=True)
        if stored.is_drawn and not stored.block_id
    }
