"""The verbs for the parts of documents: where each form in a batch starts and ends."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from docdb import progress
from docdb.api.session import Session
from docdb.db.queries import Rows, fetch, query
from docdb.errors import InputError

logger = logging.getLogger(__name__)


class PartVerbs(Session):
    def parts(self, template: str | None = None, collection: str | None = None) -> Rows:
        """Where each form starts and ends in its document, and whether it has all of its pages."""
        from docdb.forms.templates.lookup import template_id_of

        if template is not None:
            template_id_of(self.connection, template)
        return self._parts(template=template, collection=collection)

    def export_parts(
        self,
        folder: str | Path,
        template: str | None = None,
        collection: str | None = None,
        workers: int | None = None,
    ) -> Rows:
        """Write each part as a PDF, upright, into a subfolder for its template.

        Returns the parts that were written, each with its `file`.
        """
        from docdb.children import map_in_children
        from docdb.db.connection import address_of
        from docdb.parts.exporting import Extracts, extracts_of, file_of

        parts = self.parts(template, collection)
        Path(folder).mkdir(parents=True, exist_ok=True)
        written = [part | {"file": str(file_of(Path(folder), part))} for part in parts]
        names = {part["document_id"]: part["name"] for part in parts}
        jobs = extracts_of(address_of(self.connection), written)
        for done, (job, error) in enumerate(map_in_children(Extracts.write, jobs, workers), 1):
            progress.report("Writing PDFs", done, len(jobs))
            if isinstance(error, InputError):
                logger.error("%s: %s", names.pop(job.document_id), error)
        rows = Rows(
            (part for part in written if part["document_id"] in names), [*parts.columns, "file"]
        )
        rows.brief = ["file", "template", "is_complete"]
        return rows

    def part_pdf(self, part_id: int) -> bytes:
        """A part as a PDF, upright."""
        for part in self._parts(part_id=part_id):
            return _written(
                self._pdfs([(part["document_id"], part["first_page"], part["last_page"])])
            )
        raise InputError(f"There is no part {part_id}.")

    def document_pdf(self, document_id: int) -> bytes:
        """A document as a PDF, upright, whatever its own format."""
        return _written(self.document_pdfs([document_id]))

    def document_pdfs(
        self, document_ids: Iterable[int]
    ) -> Iterator[tuple[int, bytes | InputError]]:
        """The same for many: each id in turn, with its PDF or with the reason why there is none."""
        return self._pdfs((document_id, 1, None) for document_id in document_ids)

    def _parts(self, **chosen: str | int | None) -> Rows:
        parameters = dict.fromkeys(["template", "collection", "part_id"]) | chosen
        return fetch(self.connection, query("parts/list_parts"), parameters)

    def _pdfs(
        self, runs: Iterable[tuple[int, int, int | None]]
    ) -> Iterator[tuple[int, bytes | InputError]]:
        from docdb.children import map_in_children
        from docdb.db.connection import address_of
        from docdb.parts.exporting import Extracts, Run

        address = address_of(self.connection)
        jobs = (
            Extracts(address, document_id, [Run(first, last)]) for document_id, first, last in runs
        )
        for job, pdfs in map_in_children(Extracts.write, jobs):
            yield job.document_id, pdfs if isinstance(pdfs, InputError) else pdfs[0]


def _written(results: Iterator[tuple[int, bytes | InputError]]) -> bytes:
    [(_, pdf)] = results
    if isinstance(pdf, InputError):
        raise pdf
    return pdf
