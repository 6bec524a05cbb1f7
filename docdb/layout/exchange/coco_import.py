"""Takes the annotations of a COCO file as people's labels."""

import logging
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from docdb.box import Box
from docdb.db.connection import Connection
from docdb.db.queries import Rows, fetch, query
from docdb.errors import InputError
from docdb.layout.exchange.coco import AnnotatedPage, Annotation, read_coco
from docdb.layout.geometry import areas, as_array, overlaps, shared_areas
from docdb.layout.labelling import hierarchy
from docdb.layout.labelling.corrections import store_corrections
from docdb.layout.labelling.stored_blocks import label_document
from docdb.layout.labelling.stored_models import lock_learning
from docdb.layout.segment.drawn import Drawing
from docdb.layout.storing import (
    StoredBlock,
    load_blocks,
    load_words,
    lock_document,
    with_own,
    write_pages,
)
from docdb.reading.pose import Pose
from docdb.reading.words import moved


@dataclass(frozen=True)
class MatchingSettings:
    same_box: float = 0.8  # intersection over union of an annotation that was made from a block
    covered: float = 0.4  # share of a block under one label's boxes; single lines' leave gaps
    hair: float = 0.001  # share of the page by which boxes grow, so that lines have an area


SETTINGS = MatchingSettings()

logger = logging.getLogger(__name__)


def import_coco(conn: Connection, path: Path, collection: str | None, keep_boxes: bool) -> Rows:
    """Label the pages that are stored, all or none. A row for each."""
    annotated = read_coco(path)
    rows = Rows(columns=["name", "page_number", "annotations", "blocks_labelled"])
    with conn.transaction():
        lock_learning(conn)
        names = dict.fromkeys(
            (a.category, a.supercategory) for each in annotated for a in each.annotations
        )
        labels = {name: hierarchy.adopt(conn, name, parent) for name, parent in names}
        documents, missing = set(), []
        for each in annotated:
            pages = _stored_pages(conn, each, collection)
            missing += [] if pages else [each]
            for page in pages:
                lock_document(conn, page["document_id"])
                annotations = [
                    replace(
                        one,
                        category=labels[one.category],
                        box=one.box if each.sha256 else _upright(one.box, page),
                    )
                    for one in each.annotations
                ]
                given = (_draw if keep_boxes else _match)(conn, page, annotations)
                store_corrections(conn, given)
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
    found = as_array(stored.block.box.grown(SETTINGS.hair, SETTINGS.hair) for stored in blocks)
    drawn = as_array(one.box.grown(SETTINGS.hair, SETTINGS.hair) for one in annotations)
    shares = shared_areas(found, drawn) / areas(found)[:, None]
    given = {}
    for stored, fit, share in zip(blocks, overlaps(found, drawn), shares, strict=True):
        cover: dict[str, float] = defaultdict(float)
        for at in np.flatnonzero(share):
            cover[annotations[at].category] += share[at] + fit[at] / 100  # the tighter of equals
        if fit.max() > SETTINGS.same_box:
            given[stored.block_id] = annotations[fit.argmax()].category
        elif (
            max(cover.values(), default=0) > SETTINGS.covered and not stored.block.measures.is_line
        ):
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
    ids = write_pages(conn, document_id, page["language"], {page_id: (drawing, blocks)})
    return {
        block_id: stored.label
        for block_id, stored in zip(ids, blocks, strict=True)
        if stored.is_drawn and not stored.block_id
    }
