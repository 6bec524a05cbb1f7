"""The verbs for the parts of documents: where each form in a batch starts and ends."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from docdb import db, forms, parts, progress
from docdb.api.choosing import DocumentChoice
from docdb.children import map_in_children
from docdb.db.queries import Rows, fetch, query
from docdb.errors import InputError

logger = logging.getLogger(__name__)


class PartVerbs(DocumentChoice):
    def parts(
        self, template: str | None = None, collection: str | None = None, *, doubtful: bool = False
    ) -> Rows:
        """Where each form starts and ends in its document, and whether it has all of its pages.

        With `doubtful`, only the parts whose start waits for a person.
        """
        self._require_collection(collection)
        if template is not None:
            forms.template_id_of(self.connection, template)
        return self._parts(template=template, collection=collection, doubtful=doubtful)

    def split_part(self, document: int | str | Path, page: int, *, wait: bool = True) -> int:
        """Say that a new part starts at this page. No later splitting changes that.

        Returns the change's number, for `undo`. Without `wait`, the reading of the parts' fields
        is left to the next worker or ingest.
        """
        return self._set_boundary(document, page, wait, starts_part=True)

    def join_part(self, document: int | str | Path, page: int, *, wait: bool = True) -> int:
        """Say that this page belongs to the part before it. Otherwise like `split_part`."""
        return self._set_boundary(document, page, wait, starts_part=False)

    def export_parts(
        self,
        folder: str | Path,
        template: str | None = None,
        collection: str | None = None,
        workers: int | None = None,
    ) -> Rows:
        """Write each part as a PDF, upright, into a subfolder for its template.

        Returns the parts that were written, each with its `file`. It deletes nothing, and warns of
        an earlier export's files whose parts have changed since.
        """
        self._require_database()
        chosen, exporting = self.parts(template, collection), parts.exporting
        Path(folder).mkdir(parents=True, exist_ok=True)
        written = [part | {"file": str(exporting.file_of(Path(folder), part))} for part in chosen]
        names = {part["document_id"]: part["name"] for part in chosen}
        extracts = exporting.extracts_of(db.connection.address_of(self.connection), written)
        for done, (each, error) in enumerate(
            map_in_children(exporting.Extracts.write, extracts, workers), 1
        ):
            progress.report("Writing PDFs", done, len(extracts))
            if isinstance(error, InputError):
                logger.error("%s: %s", names.pop(each.document_id), error)
        if outdated := exporting.outdated_files(Path(folder), self.parts(collection=collection)):
            logger.warning(
                "These files of an earlier export are no longer parts, and can be deleted: %s",
                ", ".join(map(str, outdated)),
            )
        if doubtful := sum(part["is_doubtful"] for part in chosen):
            logger.warning(
                "Parts that may belong to the one before: %d. `part list --doubtful` names them.",
                doubtful,
            )
        rows = Rows(
            (part for part in written if part["document_id"] in names), [*chosen.columns, "file"]
        )
        rows.brief = ["file", "template", "is_complete", "is_doubtful"]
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

    def _set_boundary(
        self, document: int | str | Path, page: int, wait: bool, *, starts_part: bool
    ) -> int:
        [document_id] = self._chosen(document, None, one_each=True)
        change_id = parts.set_boundary(self.connection, document_id, page, starts_part=starts_part)
        self._revisit(wait)
        return change_id

    def _parts(self, **chosen: str | int | None) -> Rows:
        parameters = dict.fromkeys(["template", "collection", "part_id", "doubtful"]) | chosen
        return fetch(self.connection, query("parts/list_parts"), parameters)

    def _pdfs(
        self, ranges: Iterable[tuple[int, int, int | None]]
    ) -> Iterator[tuple[int, bytes | InputError]]:
        address, exporting = db.connection.address_of(self.connection), parts.exporting
        extracts = (
            exporting.Extracts(address, document_id, [exporting.PageRange(first, last)])
            for document_id, first, last in ranges
        )
        for each, pdfs in map_in_children(exporting.Extracts.write, extracts):
            yield each.document_id, pdfs if isinstance(pdfs, InputError) else pdfs[0]


def _written(results: Iterator[tuple[int, bytes | InputError]]) -> bytes:
    [(_, pdf)] = results
    if isinstance(pdf, InputError):
        raise pdf
    return pdf
