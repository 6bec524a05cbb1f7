"""Reads the templates, and keeps those in use in memory."""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import cv2
import numpy as np
from psycopg import Cursor

from docdb.db.connection import Connection
from docdb.db.queries import Parameters, query
from docdb.forms.identify.identification import PageName
from docdb.forms.matching.features import Features
from docdb.forms.matching.landmarks import Duel
from docdb.forms.matching.packing import unpack
from docdb.forms.matching.page_model import PageModel
from docdb.forms.tuning import AUTO

STORE = "docdb_store"
_PAGES_KEPT = 200  # in memory, at about 1.5 MB each


@dataclass(frozen=True, eq=False)
class Twin:
    template_page_id: int
    template_id: int
    duel: Duel


@dataclass(frozen=True)
class TemplatePage:
    template_page_id: int
    template_id: int
    page_number: int
    model: PageModel
    twins: list[Twin]


class Catalogue:
    """One state of the templates. An evaluation has its own, in another schema."""

    def __init__(self, conn: Connection, schema: str = STORE) -> None:
        self.conn, self.schema = conn, schema
        self.page = lru_cache(_PAGES_KEPT)(self._page)
        self.skips_removed = self.value(query("forms/prepare_search"), [str(AUTO.search_breadth)])

    def run(self, sql: str, parameters: Parameters = None) -> Cursor[tuple[Any, ...]]:
        """Runs SQL that names the working tables, on this catalogue's."""
        return self.conn.execute(sql.replace(STORE, self.schema), parameters, binary=True)

    def value(self, sql: str, parameters: Parameters = None) -> Any:
        return (self.run(sql, parameters).fetchone() or [None])[0]

    def vote(self, probes: Features, neighbours: int = AUTO.neighbours) -> dict[int, float]:
        """The votes for each template page that gets any, most first."""
        parameters = {"probes": as_vectors(probes), "neighbours": neighbours}
        return dict(self.run(query("forms/vote"), parameters).fetchall())

    def images(
        self, template_page_id: int, limit: int | None = None
    ) -> list[tuple[int, np.ndarray]]:
        """A page's references: each one's page number in its example, and its upright image."""
        rows = self.run(query("forms/references"), [template_page_id, limit])
        return [(number, decode_image(png)) for number, png in rows]

    @cached_property
    def names(self) -> dict[int, PageName]:
        return {row[0]: PageName(*row[1:]) for row in self.run(query("forms/page_names"))}

    def _page(self, template_page_id: int) -> TemplatePage | None:
        """None if it has been removed meanwhile."""
        row = self.run(
            "SELECT template_id, page_number, model FROM docdb_store.template_pages"
            " WHERE template_page_id = %s",
            [template_page_id],
        ).fetchone()
        if row is None:
            return None
        rows = self.run(query("forms/page_twins"), [template_page_id])
        twins = [Twin(page, template, unpack(Duel, packed)) for page, template, packed in rows]
        return TemplatePage(template_page_id, row[0], row[1], unpack(PageModel, row[2]), twins)


def as_vectors(features: Features) -> str:
    """Descriptors as JSON, whose arrays pgvector reads. Whole numbers are quickest to write."""
    return json.dumps(features.whole_descriptors.tolist())


def decode_image(png: bytes) -> np.ndarray:
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE))
