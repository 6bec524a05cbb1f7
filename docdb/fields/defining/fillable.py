"""Makes a fillable example's own form fields the fields of its template."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from psycopg.types.json import Jsonb

from docdb.children import Children
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.locks import impatient_transaction
from docdb.db.queries import column, query
from docdb.errors import InputError
from docdb.fields.defining import views
from docdb.fields.field import LONGEST_NAME
from docdb.fields.storing import Owner, change_fields, fields_of
from docdb.fields.values.widgets import kind_of
from docdb.fields.zones.print_store import printed_page
from docdb.forms.identify.storing import to_upright
from docdb.forms.matching.geometry import map_boxes
from docdb.reading.pdf.fields import Widget, widgets

Found = list[dict[str, Any]]  # rows of docdb_store.fields

logger = logging.getLogger(__name__)


def furnish_templates(conn: Connection, children: Children) -> None:
    """Give new templates their views, and new template pages their examples' fields, once."""
    templates = conn.execute(query("fields/unsearched_pages")).fetchall()
    jobs = [
        (address_of(conn), with_originals) for _, _, with_originals in templates if with_originals
    ]
    results = (found for _, found in children.map(_search, jobs))
    for template_id, page_ids, with_originals in templates:
        found = next(results) if with_originals else []
        if isinstance(found, InputError):
            logger.warning("An example's form fields cannot be read. %s", found)
            found = []
        with impatient_transaction(conn, "Giving the template its fields"):
            change_fields(conn)
            conn.execute("SET LOCAL docdb.automatic = on")  # no person's change
            if searched := column(conn, query("fields/mark_searched"), [page_ids]):
                _add(
                    conn, template_id, [row for row in found if row["template_page_id"] in searched]
                )
                views.update_view(conn, template_id)


def _add(conn: Connection, template_id: int, found: Found) -> None:
    taken = {*fields_of(conn, Owner(template_id)), *views.OWN_COLUMNS}
    room = views.MOST_FIELDS + len(views.OWN_COLUMNS) - len(taken)
    if len(found) > room:
        logger.warning(
            "A template has at most %d fields: the rest are left out.", views.MOST_FIELDS
        )
    for row in found[:room]:
        stem, count = views.shortened(row["name"], LONGEST_NAME - len("_1000")), 1
        row["name"] = stem
        while row["name"] in taken:
            count += 1
            row["name"] = f"{stem}_{count}"
        taken.add(row["name"])
    conn.execute(query("fields/add_fields"), [template_id, Jsonb(found[:room])])


def _search(job: tuple[str, list[int]]) -> Found:
    address, template_page_ids = job
    return [
        row for each in template_page_ids for row in _fields_on(shared_connection(address), each)
    ]


def _fields_on(conn: Connection, template_page_id: int) -> Iterator[dict[str, Any]]:
    with printed_page(conn, template_page_id).original() as original:
        assert original
        page, pose = original
        found = list(widgets(page))
        upright = to_upright(pose, *pose.size(page.width, page.height))
    uses = Counter(widget.name for widget in found)
    for widget in found:
        kind, notation = kind_of(widget)
        yield {
            "template_page_id": template_page_id,
            "name": _name(widget, is_one_of_several=uses[widget.name] > 1),
            "kind": kind,
            "box": map_boxes(upright, np.array(widget.box))[0].clip(0, 1).tolist(),
            "notation": notation,
            "description": widget.description or None,
        }


def _name(widget: Widget, is_one_of_several: bool) -> str:
    """A name that SQL needs no quotes for: "form1[0].Page1[0].Due Date[0]" gives due_date."""
    name = widget.name
    if "[" in name:  # a designer's whole path
        name = re.sub(r"\[0\]$", "", re.split(r"(?<=\])\.", name)[-1])
    if is_one_of_several:
        name += f" {widget.option}"
    name = "_".join(re.findall(r"[^\W_]+", name.lower())) or widget.kind
    return f"field_{name}" if name[0].isdigit() else name
