"""Works out what is printed on a template page, once for each version of it."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

import cv2
import numpy as np

from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.fields.tuning import FIELDS
from docdb.fields.zones.prints import Print, emptied
from docdb.forms.matching.packing import pack, unpack
from docdb.forms.matching.reference import Framing
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import Catalogue, decode_image
from docdb.forms.templates.lookup import template_image
from docdb.forms.tuning import AUTO
from docdb.reading.files import open_file
from docdb.reading.page import Page
from docdb.reading.pdf.fields import bare_page, widgets
from docdb.reading.pose import Pose
from docdb.reading.words import Words
from docdb.text.reader import Reader

Kept = TypeVar("Kept")

_PRINTS_KEPT = 12  # in memory, at about 12 MB each


@dataclass(frozen=True)
class _Ink:
    png: np.ndarray
    is_blank: bool


@dataclass(frozen=True)
class _Text:
    texts: np.ndarray
    numbers: np.ndarray
    confidences: np.ndarray


class PrintedPage:
    """One version of a template page."""

    def __init__(self, conn: Connection, template_page_id: int, version: int) -> None:
        self._conn, self.template_page_id, self.version = conn, template_page_id, version
        self._words: dict[str, Words] = {}

    @cached_property
    def print(self) -> Print:
        ink = self._kept("ink", _Ink, self._ink)
        return Print(decode_image(ink.png.tobytes()), ink.is_blank)

    def words(self, reader: Reader, read: Callable[["PrintedPage", Reader], Words]) -> Words:
        """Its words, which `read` gives in the print's pixels if they are not known yet."""

        def text() -> _Text:
            words = read(self, reader)
            return _Text(np.array(words.texts, str), words.numbers, words.confidences)

        if (aspect := f"{reader.name} {reader.language}") not in self._words:
            kept = self._kept(aspect, _Text, text)
            self._words[aspect] = Words.of(kept.texts.tolist(), kept.numbers, kept.confidences)
        return self._words[aspect]

    @contextmanager
    def original(self) -> Iterator[tuple[Page, Pose] | None]:
        """Its first example and how that was turned, if that is a page of a PDF that was kept."""
        example = template_image(self._conn, self.template_page_id)
        if example.original is None:
            yield None
            return
        with open_file(io.BytesIO(example.original)) as pages:
            yield pages[example.page_number - 1], Pose(example.rotation, example.skew)

    def _kept(self, aspect: str, kind: type[Kept], work_out: Callable[[], Kept]) -> Kept:
        key = {"template_page_id": self.template_page_id, "aspect": aspect, "version": self.version}
        found = self._conn.execute(query("fields/stored_print"), key, binary=True).fetchone()
        if found:
            return unpack(kind, found[0])
        kept = work_out()
        heartbeat()
        self._conn.execute(query("fields/store_print"), key | {"packed": pack(kept)})
        return kept

    def _ink(self) -> _Ink:
        printed = self._blank() or self._shared()
        return _Ink(cv2.imencode(".png", printed.dark)[1], printed.is_blank)

    def _blank(self) -> Print | None:
        """A fillable PDF is a blank form, once its fields are left out."""
        with self.original() as original:
            found = list(widgets(original[0])) if original else []
            if original is None or not found:
                return None
            page, pose = original
            blank = emptied(page.grey(FIELDS.side), bare_page(page, FIELDS.side), found)
        return Print.of(pose.apply(blank), is_blank=True)

    def _shared(self) -> Print:
        catalogue = Catalogue(self._conn)
        first, *others = (
            image for _, image in catalogue.images(self.template_page_id, AUTO.references)
        )
        page = catalogue.page(self.template_page_id)
        assert page
        fits = [page.model.match(Framing.of(Sheet(image).frame())) for image in others]
        aligned = [
            (image, fit.alignment)
            for image, fit in zip(others, fits, strict=True)
            if fit and fit.alignment is not None
        ]
        return Print.of(first).shared_with(aligned)


def printed_page(conn: Connection, template_page_id: int) -> PrintedPage:
    """As it is now."""
    sql = "SELECT version FROM docdb_store.template_pages WHERE template_page_id = %s"
    return _printed_page(conn, template_page_id, scalar(conn, sql, [template_page_id]))


_printed_page = lru_cache(_PRINTS_KEPT)(PrintedPage)
