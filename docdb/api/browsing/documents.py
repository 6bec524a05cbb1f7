"""The verbs that list documents a screenful at a time, and look into one."""

from collections.abc import Sequence
from typing import Any

from docdb import search
from docdb.api.browsing.document_filter import (
    DocumentFilter,
    DocumentOrder,
    find_documents,
)
from docdb.api.browsing.listing import Browsing, Listing
from docdb.db.queries import column, fetch, query
from docdb.db.rows import Rows
from docdb.errors import InputError
from docdb.mining.predicates import BUILT_IN


class DocumentBrowsing(Browsing):
    def browse_documents(
        self,
        wanted: DocumentFilter,
        order: DocumentOrder = "newest",
        offset: int = 0,
        limit: int | None = None,
    ) -> Listing:
        """The documents that pass a filter, each with its templates and its first page."""
        document_ids, total = find_documents(self.connection, wanted, order, offset, limit)
        return Listing(self.describe_documents(document_ids), offset, total)

    def describe_documents(self, document_ids: Sequence[int]) -> Rows:
        """In the given order, without those that are gone."""
        return fetch(self.connection, query("browsing/documents"), [list(document_ids)])

    def first_hits(self, document_ids: Sequence[int], words: str) -> dict[int, dict[str, Any]]:
        """By document, the first block that holds one of `words`, with a «marked» snippet."""
        hits = search.TextSearch(self.connection, words).first_hits(document_ids)
        return {hit["document_id"]: hit for hit in hits}

    def collections(self) -> list[str]:
        """The names of the collections."""
        return column(self.connection, query("browsing/collections"))

    def describe_document(self, document_id: int) -> dict[str, Any]:
        """A document's row, with the `paths` at which it was found."""
        for row in self.describe_documents([document_id]):
            sql = "SELECT path FROM docdb.document_files WHERE document_id = %s ORDER BY 1"
            return row | {"paths": column(self.connection, sql, [document_id])}
        raise InputError(f"There is no document {document_id}.")

    def page_ids(self, document_id: int) -> list[int]:
        """A finished document's pages, in order."""
        sql = "SELECT page_id FROM docdb.pages WHERE document_id = %s ORDER BY page_number"
        return column(self.connection, sql, [document_id])

    def describe_page(self, page_id: int) -> dict[str, Any]:
        """A page with its size, its document's name and its classification."""
        for row in self.describe_pages([page_id]):
            return row
        raise InputError(f"There is no page {page_id}.")

    def describe_pages(self, page_ids: Sequence[int]) -> Rows:
        """The same for several, without those that are gone."""
        return fetch(self.connection, query("browsing/pages"), [list(page_ids)])

    def describe_parts(self, document_id: int) -> Rows:
        """The forms in a document, and the runs of other pages between them."""
        sql = "SELECT * FROM docdb.document_parts WHERE document_id = %s ORDER BY first_page"
        return fetch(self.connection, sql, [document_id])

    def describe_blocks(self, page_ids: Sequence[int], words: str = "") -> Rows:
        """The blocks of pages in reading order. `is_hit` marks those that hold one of `words`."""
        blocks = fetch(self.connection, query("browsing/blocks"), {"pages": list(page_ids)})
        hits = search.TextSearch(self.connection, words).hits_on_pages(page_ids) if words else ()
        return Rows(block | {"is_hit": block["block_id"] in hits} for block in blocks)

    def describe_words(self, page_id: int) -> Rows:
        """A page's words with their boxes, in reading order."""
        sql = "SELECT text, x0, y0, x1, y1 FROM docdb.words WHERE page_id = %s"
        return fetch(self.connection, sql, [page_id])

    def searched_words(self, page_id: int, words: str) -> Rows:
        """Those of a page's words that a search asks for."""
        printed = self.describe_words(page_id)
        hits = search.TextSearch(self.connection, words).hits_among([w["text"] for w in printed])
        return Rows(printed[place] for place in sorted(hits))

    def describe_sections(self, document_id: int) -> Rows:
        """A document's outline."""
        sql = "SELECT * FROM docdb.sections WHERE document_id = %s ORDER BY position"
        return fetch(self.connection, sql, [document_id])

    def describe_table(self, table_id: int, most_cells: int) -> dict[str, Any]:
        """A row of `tables`, with its first `cells`. Any of its blocks names it."""
        sql = "SELECT document_id FROM docdb.blocks WHERE block_id = %s"
        for document_id in column(self.connection, sql, [table_id]):
            for table in self._database.tables(document_id):
                if table_id in table["block_ids"]:
                    wanted = {"blocks": table["block_ids"], "most_cells": most_cells}
                    return table | {
                        "cells": fetch(self.connection, query("browsing/cells"), wanted)
                    }
        raise InputError(f"There is no table {table_id}.")

    def neighbours(self, block_id: int) -> Rows:
        """The blocks beside one, each with a `phrase` that says how it lies to them."""
        predicates = {predicate.name: predicate for predicate in BUILT_IN}
        rows = fetch(self.connection, query("browsing/neighbours"), {"block": block_id})
        for row in rows:
            relation = predicates[row["relations"][0]]
            row["phrase"] = (relation.phrase if row["is_subject"] else relation.converse).format("")
        return rows
