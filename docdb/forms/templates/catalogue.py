"""Reads the templates, and keeps those in use in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import cv2
import numpy as np
from psycopg import Cursor

from docdb.db.connection import Connection
from docdb.db.queries import Parameters, query, scalar
from docdb.db.vectors import as_vectors
from docdb.forms.matching.features import DIMENSIONS, Features
from docdb.forms.matching.landmarks import Duel
from docdb.forms.matching.packing import unpack
from docdb.forms.matching.page_model import PageModel
from docdb.forms.matching.reference import Reference
from docdb.forms.matching.voting import Points
from docdb.forms.templates.lookup import STORE, PageName, in_schema, page_names
from docdb.forms.tuning import AUTO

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

    def __init__(self, conn: Connection, schema: str = STORE, version: int = 0) -> None:
        self.conn, self.schema, self.version = conn, schema, version
        self.page = lru_cache(_PAGES_KEPT)(self._page)
        self.skips_removed = scalar(conn, query("forms/prepare_search"), [str(AUTO.search_breadth)])

    def run(self, sql: str, parameters: Parameters = None) -> Cursor[tuple[Any, ...]]:
        """Runs SQL in which `{store}` stands for this catalogue's schema."""
        return self.conn.execute(in_schema(sql, self.schema), parameters, binary=True)

    def value(self, sql: str, parameters: Parameters = None) -> Any:
        return (self.run(sql, parameters).fetchone() or [None])[0]

    @contextmanager
    def changing(self) -> Iterator[int]:
        """A transaction that makes the next version. The row's lock keeps other changes out."""
        with self.conn.transaction():
            yield self.value(
                "UPDATE {store}.template_set SET version = version + 1 RETURNING version"
            )

    def add_points(self, template_page_id: int, reference: Reference) -> None:
        indexed = reference.features[: sum(count for _, count in AUTO.scales)]
        vectors = as_vectors(self.conn, indexed.whole_descriptors)
        self.run(query("forms/add_points"), [template_page_id, vectors])
        vars(self).pop("_points", None)

    def vote(self, probes: Features, neighbours: int = AUTO.neighbours) -> dict[int, float]:
        """The votes for each template page that gets any, most first."""
        if self._points:
            return self._points.vote(probes, neighbours)
        parameters = {
            "probes": as_vectors(self.conn, probes.whole_descriptors),
            "neighbours": neighbours,
            "chance": AUTO.chance_likeness,
        }
        return dict(self.run(query("forms/vote"), parameters).fetchall())

    def images(
        self, template_page_id: int, limit: int | None = None
    ) -> list[tuple[int, np.ndarray]]:
        """A page's references: each one's page number in its example, and its upright image."""
        rows = self.run(query("forms/references"), [template_page_id, limit])
        return [(number, decode_image(png)) for number, png, _ in rows]

    @cached_property
    def has_templates(self) -> bool:
        return bool(self.value("SELECT EXISTS (SELECT FROM {store}.templates)"))

    @cached_property
    def names(self) -> dict[int, PageName]:
        return page_names(self.conn, self.schema)

    @cached_property
    def _points(self) -> Points | None:
        """None if there are so many that the index is quicker."""
        rows = self.run(query("forms/few_points"), [AUTO.references_in_memory]).fetchall()
        if not rows:
            return None
        # Each vector has a header as long as one of its numbers.
        pages = [np.frombuffer(data, ">f4").reshape(-1, 1 + DIMENSIONS)[:, 1:] for _, data in rows]
        owners = np.repeat([page_id for page_id, _ in rows], list(map(len, pages)))
        return Points(np.ascontiguousarray(np.vstack(pages).T / 127, np.float32), owners)

    def _page(self, template_page_id: int) -> TemplatePage | None:
        """None if it has been removed meanwhile."""
        row = self.run(
            "SELECT template_id, page_number, model FROM {store}.template_pages"
            " WHERE template_page_id = %s",
            [template_page_id],
        ).fetchone()
        if row is None:
            return None
        rows = self.run(query("forms/page_twins"), [template_page_id])
        twins = [Twin(page, template, unpack(Duel, packed)) for page, template, packed in rows]
        return TemplatePage(template_page_id, row[0], row[1], unpack(PageModel, row[2]), twins)


def current_catalogue(conn: Connection) -> Catalogue:
    """The same one, with all that it has loaded, for as long as the templates stay the same."""
    return _catalogue_at(conn, *conn.execute(query("forms/template_state")).fetchall()[0])


@lru_cache(maxsize=1)
def _catalogue_at(conn: Connection, version: int, token: object) -> Catalogue:
    return Catalogue(conn, version=version)


def decode_image(png: bytes) -> np.ndarray:
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE))
