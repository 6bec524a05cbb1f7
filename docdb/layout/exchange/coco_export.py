"""Writes blocks as COCO, and their pages as the images that it names."""

from itertools import groupby
from pathlib import Path

import cv2

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import Rows, fetch, query
from docdb.layout.exchange.coco import image_name, image_size, write_coco
from docdb.originals import open_document
from docdb.reading.pose import Pose


def export_coco(
    conn: Connection, path: Path, images: Path | None, collection: str | None, corrected: bool
) -> int:
    """Returns the number of blocks written."""
    pages = fetch(
        conn, query("layout/exported_pages"), {"collection": collection, "corrected": corrected}
    )
    sql = "SELECT * FROM docdb.blocks WHERE page_id = ANY (%s) ORDER BY page_id, reading_order"
    blocks = fetch(conn, sql, [[page["page_id"] for page in pages]])
    write_coco(path, pages, blocks, fetch(conn, "SELECT * FROM docdb.labels ORDER BY level, label"))
    if images:
        _write_images(conn, pages, images)
    return len(blocks)


def _write_images(conn: Connection, pages: Rows, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for document_id, its_pages in groupby(enumerate(pages, 1), lambda each: each[1]["document_id"]):
        with open_document(conn, document_id) as originals:
            for done, page in its_pages:
                pixels = originals[page["page_number"] - 1].colour(max(image_size(page)))
                upright = Pose(page["rotation"], page["skew"]).apply(pixels)
                png = cv2.imencode(".png", cv2.cvtColor(upright, cv2.COLOR_RGB2BGR))[1]
                (folder / image_name(page)).write_bytes(png.tobytes())
                progress.report("Writing images", done, len(pages))
