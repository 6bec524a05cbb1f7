"""People's decisions about pages, which go before what the pixels say."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from psycopg.types.json import Jsonb

from docdb.children import heartbeat, map_in_children
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.queries import column, query, scalar
from docdb.errors import InputError, UsageError
from docdb.forms.identify.storing import resolve_shared_pages
from docdb.forms.matching.decoding import sheet_of
from docdb.forms.matching.reference import framings_of
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import Catalogue
from docdb.forms.templates.lookup import template_pages
from docdb.originals import open_document

Choice = tuple[int | None, list[list[float]] | None]  # a template page, and the alignment to it


def decide(
    conn: Connection, page_ids: Iterable[int], template: str | None, template_page: int | None
) -> int:
    """Records that the pages are this template's, or no form. Returns the decision's id."""
    wanted = set(page_ids)
    with conn.transaction():
        options = [] if template is None else template_pages(conn, template, template_page)
        rows = conn.execute(query("forms/pages_to_decide"), [list(wanted)]).fetchall()
        for missing in wanted - {row[1] for row in rows}:
            raise InputError(f"There is no page {missing}.")
        choices = _choices(conn, rows, options)
        decision_id = scalar(conn, "SELECT nextval('docdb_store.decision_ids')")
        conn.execute(
            "UPDATE docdb_store.decisions SET is_current = false WHERE page_id = ANY(%s)",
            [list(wanted)],
        )
        conn.cursor().executemany(
            query("forms/add_decision"),
            [
                (decision_id, choice, alignment and Jsonb(alignment), page_id)
                for page_id, (choice, alignment) in choices.items()
            ],
        )
        _ask_neighbours(conn, list(wanted))
    return int(decision_id)


def undo_decision(conn: Connection, decision_id: int) -> list[int]:
    """Takes a decision back, and returns its pages."""
    with conn.transaction():
        page_ids = column(
            conn,
            "DELETE FROM docdb_store.decisions WHERE decision_id = %s RETURNING page_id",
            [decision_id],
        )
        if not page_ids:
            raise UsageError(f"There is no decision {decision_id} to undo.")
        conn.execute(query("forms/restore_decisions"), [page_ids])
        _ask_neighbours(conn, page_ids)
    return page_ids


def _choices(
    conn: Connection, rows: list[tuple[Any, ...]], options: list[int]
) -> dict[int, Choice]:
    """Only pages that were never aligned with the template are decoded again."""
    choices: dict[int, Choice] = {}
    unaligned = []
    for document_id, page_id, number, candidate, alignments in rows:
        aligned = [
            page for page in [candidate, *options] if page in options and str(page) in alignments
        ]
        choices[page_id] = (aligned[0], alignments[str(aligned[0])]) if aligned else (None, None)
        if options and not aligned:
            unaligned.append((document_id, page_id, number))
    jobs = [
        (address_of(conn), document_id, {page_id: number for _, page_id, number in pages}, options)
        for document_id, pages in groupby(unaligned, lambda page: page[0])
    ]
    for _, fitted in map_in_children(_fit_pages, jobs):
        if isinstance(fitted, InputError):
            raise fitted
        choices |= fitted
    return choices


def _fit_pages(job: tuple[str, int, dict[int, int], list[int]]) -> dict[int, Choice]:
    address, document_id, numbers, options = job
    catalogue = Catalogue(shared_connection(address))
    with open_document(catalogue.conn, document_id) as pages:
        return {
            page_id: _fit(catalogue, sheet_of(pages[number - 1]), options)
            for page_id, number in numbers.items()
        }


def _fit(catalogue: Catalogue, sheet: Sheet, options: list[int]) -> Choice:
    """The option that fits best; the first, if none does."""
    heartbeat()
    fits = [
        (fit, option)
        for _, framing in ([] if sheet.is_blank else framings_of(sheet))
        for option in options
        if (page := catalogue.page(option)) and (fit := page.model.match(framing))
    ]
    if not fits:
        return options[0], None
    fit, option = max(fits, key=lambda pair: pair[0].best.score)
    return option, None if fit.alignment is None else fit.alignment.tolist()


def _ask_neighbours(conn: Connection, page_ids: list[int]) -> None:
    documents = (
        "SELECT DISTINCT document_id FROM docdb_store.pages WHERE page_id = ANY(%s) ORDER BY 1"
    )
    for document_id in column(conn, documents, [page_ids]):
        resolve_shared_pages(conn, document_id)
