"""The verbs that bring documents in, read them again and remove them."""

from __future__ import annotations

import logging
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from docdb import db, ingest, text
from docdb.api.choosing import DocumentChoice, Documents
from docdb.db.queries import Rows, fetch, query
from docdb.errors import DatabaseUnavailable, UsageError, suggestion
from docdb.ingest.tally import Tally
from docdb.reading.finding import Paths

if TYPE_CHECKING:
    from docdb.db.connection import Connection
    from docdb.ingest.intake import Options

STEPS = ("forms", "layout", "fields", "labels")

_RECONNECT_SECONDS = 3

logger = logging.getLogger(__name__)


class DocumentVerbs(DocumentChoice):
    """Where a verb takes `documents`, each is an id, a file's name or a path."""

    def ingest(
        self,
        paths: Paths,
        *,
        collection: str = "default",
        workers: int | None = None,
        language: str = "eng",
        reader: str = "tesseract",
        ocr: bool = True,
        replace: bool = False,
        password: str | None = None,
        watch: bool = False,
    ) -> Tally:
        """Store, identify, segment, read and label the new files under `paths`.

        Returns when all is done, or with `watch` never. A bad file does not raise: it is counted
        in the result's `failed`, and `status` gives its cause.
        """
        given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        if "" in given:
            raise UsageError("A path cannot be empty. For the current folder, give '.'.")
        roots = [os.path.abspath(root) for root in given]  # noqa: PTH100 - resolves no link
        options = ingest_options(collection, language, reader, ocr, replace, password)
        if watch:
            self._follow(roots, options, workers)
        return ingest.run.ingest(self.connection, roots, options, self._batch(), workers)

    def worker(self, *, workers: int | None = None, until_empty: bool = False) -> Tally:
        """Work the queue that others fill, for ever or until it is empty."""
        options = ingest.intake.Options()
        if not until_empty:
            self._follow([], options, workers)
        return ingest.run.ingest(self.connection, [], options, self._batch(), workers)

    def status(self, collection: str | None = None) -> Rows:
        """Documents and pages by collection and status, and each failure with its cause.

        `due_for_reprocess` counts those that an earlier release read, which `reprocess` improves.
        """
        self._require_collection(collection)
        return fetch(self.connection, query("ingest/status"), {"collection": collection})

    def retry(
        self,
        documents: Documents | None = None,
        *,
        collection: str | None = None,
        password: str | None = None,
        workers: int | None = None,
    ) -> Tally:
        """Try failed documents again; by default all of them."""
        chosen = self._chosen(documents, collection)
        return ingest.run.retry(self.connection, chosen, password, self._batch(), workers)

    def reprocess(
        self,
        documents: Documents | None = None,
        *,
        collection: str | None = None,
        steps: Sequence[str] | None = None,
        language: str | None = None,
        reader: str | None = None,
        ocr: bool = True,
        workers: int | None = None,
    ) -> Tally:
        """Redo steps from the stored originals, keeping ids and people's corrections.

        The steps are forms, layout (orientation, text and blocks), fields and labels; by default
        all, on all documents.
        """
        steps = list(dict.fromkeys(steps or STEPS))
        for step in steps:
            if step not in STEPS:
                raise UsageError(f"There is no step {step!r}.{suggestion(step, STEPS)}")
        if language or reader:
            text.readers.check_reader(reader or "tesseract", language or "eng")
        if (language or reader) and "layout" not in steps:
            raise UsageError("A new language or reader needs the step 'layout', which reads text.")
        conn, chosen, batch = self.connection, self._chosen(documents, collection), self._batch()
        ingest.reprocess.mark_steps(
            conn, chosen, steps, batch, language=language, reader=reader, use_ocr=ocr
        )
        return ingest.worker.work_off(conn, batch, workers)

    def delete(self, documents: Documents | None = None, *, collection: str | None = None) -> Rows:
        """Remove documents, or a whole collection, with all that derives from them.

        Their files are left alone, so an ingest that finds them brings them back.
        """
        if documents is None and collection is None:
            raise UsageError("Name the documents or the collection to delete.")
        chosen = self._chosen(documents, collection, one_each=True)
        deleted = ingest.removal.delete_documents(self.connection, chosen)
        self._revisit()  # a template may have lost an example
        return deleted

    def original(self, document_id: int) -> Iterator[bytes]:
        """A document's file as it was ingested, a piece at a time."""
        return ingest.original_chunks(self.connection, self._chosen(document_id, None)[0])

    def _follow(self, roots: list[str], options: Options, workers: int | None) -> None:
        tally = Tally()
        assert self.connection  # a server that was never reached is an error
        self._outlive_outages(
            lambda conn: ingest.run.follow(conn, roots, options, workers, tally), threading.Event()
        )

    def _outlive_outages(self, work: Callable[[Connection], None], stop: threading.Event) -> None:
        """Start work again after each restart or restore of the database, until `stop` is set."""
        while not stop.is_set():
            try:
                work(self.connection)
            except Exception as error:
                if not (db.connection.is_outage(error) or isinstance(error, DatabaseUnavailable)):
                    raise
                logger.warning("Waiting for the database: %s", str(error).splitlines()[0])
                self.close()
                stop.wait(_RECONNECT_SECONDS)


def ingest_options(
    collection: str = "default",
    language: str = "eng",
    reader: str = "tesseract",
    ocr: bool = True,
    replace: bool = False,
    password: str | None = None,
    is_upload: bool = False,
) -> Options:
    """The arguments of `ingest`, checked."""
    if not collection.strip():
        raise UsageError("A collection's name cannot be empty.")
    text.readers.check_reader(reader, language)
    return ingest.intake.Options(collection, language, ocr, reader, replace, password, is_upload)
