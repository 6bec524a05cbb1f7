"""Finds templates by their names, and renames them."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from psycopg.sql import SQL, Identifier

from docdb.db.connection import Connection
from docdb.db.queries import column, query, scalar
from docdb.errors import UsageError, suggestion

STORE = "docdb_store"  # the schema of the user's templates; an evaluation has another
LONGEST_NAME = 200


class PageName(NamedTuple):
    template_id: int
    template: str
    page_number: int


@dataclass(frozen=True)
class TemplateImage:
    """A template page's first reference, on which alignments and fields are defined."""

    png: bytes  # upright and grey
    original: bytes | None  # the example, if it was a PDF given as a file
    page_number: int  # in the example
    rotation: int  # with `skew`, the pose that made the image of that page
    skew: float


@cache
def in_schema(sql: str, schema: str) -> bytes:
    """SQL with that schema for `{store}`."""
    return SQL(sql).format(store=Identifier(schema)).as_bytes()


def page_names(conn: Connection, schema: str = STORE) -> dict[int, PageName]:
    rows = conn.execute(in_schema(query("forms/page_names"), schema))
    return {template_page_id: PageName(*name) for template_page_id, *name in rows}


def template_names(conn: Connection) -> list[str]:
    return column(conn, "SELECT name FROM docdb_store.templates")


def template_id_of(conn: Connection, name: str) -> int:
    found = scalar(conn, "SELECT template_id FROM docdb_store.templates WHERE name = %s", [name])
    if found is None:
        raise UsageError(f"There is no template {name!r}.{suggestion(name, template_names(conn))}")
    return int(found)


def template_pages(conn: Connection, name: str, page_number: int | None = None) -> list[int]:
    """The ids of the template's pages in order, or of that one alone."""
    pages = column(
        conn,
        "SELECT template_page_id FROM docdb_store.template_pages"
        " WHERE template_id = %s ORDER BY page_number",
        [template_id_of(conn, name)],
    )
    if page_number is None:
        return pages
    if not 1 <= page_number <= len(pages):
        raise UsageError(f"The template {name!r} has no page {page_number}.")
    return [pages[page_number - 1]]


def template_image(conn: Connection, template_page_id: int) -> TemplateImage:
    [row] = conn.execute(query("forms/template_image"), [template_page_id], binary=True)
    return TemplateImage(*row)


def check_name(name: str) -> None:
    if not name.strip() or len(name) > LONGEST_NAME or not name.isprintable():
        raise UsageError(
            f"A template's name has 1 to {LONGEST_NAME} printable characters, unlike {name[:40]!r}."
        )


def rename(conn: Connection, name: str, new_name: str) -> int:
    """Within a transaction. Returns the template's id."""
    check_name(new_name)
    conn.execute("SELECT FROM docdb_store.template_set FOR UPDATE")
    template_id = template_id_of(conn, name)
    if new_name != name and new_name in template_names(conn):
        raise UsageError(f"There is a template {new_name!r} already.")
    conn.execute(
        "UPDATE docdb_store.templates SET name = %s WHERE template_id = %s", [new_name, template_id]
    )
    return template_id
