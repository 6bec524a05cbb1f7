"""Stores identifications, and reads back why a page got its answer."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from psycopg.types.json import Jsonb

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.errors import InputError
from docdb.forms.identify.identification import Identification, Region
from docdb.forms.identify.neighbours import follow_neighbours
from docdb.forms.matching.geometry import map_boxes, scaling
from docdb.forms.templates.catalogue import Catalogue
from docdb.forms.tuning import AUTO
from docdb.reading.pose import Pose

_REGION = np.dtype([("kind", "u1"), ("box", "<f2", 4)])


@dataclass(frozen=True)
class Evidence:
    """Places run from 0 to 1 on the upright page, like all stored boxes."""

    template_page_id: int | None  # the page's template page, or else the best guess
    template: str | None
    template_page: int | None
    alignment: np.ndarray | None  # 3 x 3, from that one's image to the page
    regions: dict[Region, np.ndarray]


def store_identifications(
    conn: Connection, document_id: int, identifications: Mapping[int, Identification]
) -> None:
    """People's decisions are kept apart, and so are never touched."""
    rows = [
        {
            "page_id": page_id,
            "document_id": document_id,
            "version": found.version,
            "status": found.status,
            "confidence": found.confidence,
            "candidate": found.candidate,
            "runner_up": found.runner_up,
            "twins": list(found.twins),
            "alignments": Jsonb({key: value.tolist() for key, value in found.alignments.items()}),
            "regions": _pack_regions(found.regions),
            "probes": found.probes,
        }
        for page_id, found in identifications.items()
    ]
    conn.cursor().executemany(query("forms/store_identification"), rows)
    sql = "DELETE FROM docdb_store.sightings WHERE page_id = ANY(%s::bigint[])"
    conn.execute(sql, [list(identifications)])
    sightings = [
        seen._asdict() | {"page_id": page_id, "shown": f"{seen.shown:0{AUTO.tiles}b}"}
        for page_id, found in identifications.items()
        if (seen := found.sighting)
    ]
    conn.cursor().executemany(query("forms/add_sighting"), sightings)


def resolve_shared_pages(conn: Connection, document_id: int) -> None:
    """Lets neighbours decide the pages that several templates share."""
    rows = conn.execute(
        query("forms/pages_with_neighbours"), {"document_id": document_id}
    ).fetchall()
    if not rows:
        return
    pages = [
        Identification(status, page, confidence, twins=tuple(twins))
        for _, status, page, confidence, twins in rows
    ]
    choices = [
        {
            "page_id": row[0],
            "choice": None if after is before else after.candidate,
            "confidence": None if after is before else after.confidence,
        }
        for row, before, after in zip(
            rows, pages, follow_neighbours(pages, Catalogue(conn).names), strict=True
        )
    ]
    conn.cursor().executemany(query("forms/store_neighbours_choice"), choices)


def evidence_of(conn: Connection, page_id: int) -> Evidence:
    row = conn.execute(query("forms/page_evidence"), [page_id]).fetchone()
    if row is None:
        raise InputError(f"There is no page {page_id}.")
    template_page_id, template, number, alignment, packed, width, height, *pose = row
    upright = to_upright(Pose(*pose), width, height)
    regions = np.frombuffer(packed if template_page_id and packed else b"", _REGION)
    return Evidence(
        template_page_id,
        template,
        number,
        None if alignment is None else upright @ alignment,
        {kind: map_boxes(upright, regions["box"][regions["kind"] == kind]) for kind in Region},
    )


def to_upright(pose: Pose, width: float, height: float) -> np.ndarray:
    """From a page as declared to the upright page of this size, both from 0 to 1."""
    declared = pose.size(width, height)
    matrix = np.vstack([pose.matrix(*declared), (0, 0, 1)])
    return scaling(1 / width, 1 / height) @ matrix @ scaling(*declared)


def _pack_regions(regions: Mapping[Region, np.ndarray]) -> bytes:
    rows = [(kind, box) for kind, boxes in regions.items() for box in boxes]
    return np.array(rows, _REGION).tobytes()
