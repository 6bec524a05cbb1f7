"""Splits a stored document, and keeps its parts."""

from collections.abc import Callable
from dataclasses import astuple
from typing import Any

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.parts.cues import Cues, cues_in
from docdb.parts.pages import BatchPage, TemplatePages
from docdb.parts.splitting import Part, split
from docdb.parts.tuning import SPLITTING
from docdb.reading.words import Words


def store_parts(conn: Connection, document_id: int, words_of: Callable[[int], Words]) -> None:
    """Replaces the parts that have changed."""
    found = set(map(_row, _split(conn, document_id, words_of)))
    stored = {
        (*facts, tuple(page_ids), tuple(template_page_ids))
        for *facts, page_ids, template_page_ids in conn.execute(
            query("parts/stored_parts"), [document_id]
        )
    }
    if outdated := [row[0] for row in stored - found]:
        conn.execute(query("parts/drop_parts"), {"part_ids": outdated})
    conn.cursor().executemany(
        query("parts/add_part"),
        [(row[0], document_id, *row[1:-2], *map(list, row[-2:])) for row in found - stored],
    )


def forget_cues(conn: Connection, page_ids: list[int]) -> None:
    """For pages whose words have been read again."""
    conn.execute("DELETE FROM docdb_store.page_cues WHERE page_id = ANY(%s::bigint[])", [page_ids])


def _split(conn: Connection, document_id: int, words_of: Callable[[int], Words]) -> list[Part]:
    parameters = {"document_id": document_id, "likeness": SPLITTING.likeness}
    rows = conn.execute(query("parts/pages_to_split"), parameters).fetchall()
    pages = [
        BatchPage(page_id, number, is_blank, dict(places), accepted, starts_part)
        for page_id, number, is_blank, places, accepted, starts_part, *_ in rows
    ]
    heights = {page_id: height for page_id, *_, height, _ in rows}
    cues = {page_id: Cues(*known) for page_id, *_, known in rows if known}

    def cues_of(page: BatchPage) -> Cues:
        if (page_id := page.page_id) not in cues:
            cues[page_id] = cues_in(words_of(page_id), heights[page_id])
            sql = "INSERT INTO docdb_store.page_cues VALUES (%s, %s, %s, %s, %s, %s)"
            conn.execute(sql, [page_id, *astuple(cues[page_id]), document_id])
        return cues[page_id]

    templates = _templates(conn, {template_id for page in pages for template_id in page.places})
    return split(pages, templates, cues_of)


def _templates(conn: Connection, template_ids: set[int]) -> dict[int, TemplatePages]:
    if not template_ids:
        return {}
    rows = conn.execute(query("parts/templates"), {"template_ids": list(template_ids)})
    return {
        template_id: TemplatePages(set(required), set(twins))
        for template_id, required, twins in rows
    }


def _row(part: Part) -> tuple[Any, ...]:
    first, last = part.pages[0], part.pages[-1]
    return (
        *(first.page_id, first.page_number, last.page_number, part.template_id, part.is_complete),
        part.is_doubtful,
        tuple(page.page_id for page in part.pages),
        tuple(page.template_page_id for page in part.pages),
    )
