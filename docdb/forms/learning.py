"""Adds, extends, renames and removes templates."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import cv2
from psycopg.pq import TransactionStatus

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import InputError, UsageError
from docdb.forms import auto
from docdb.forms.catalogue import STORE, Catalogue, as_vectors
from docdb.forms.examples import Example, Group, Newcomer, Specimen, is_attachment, sort_in
from docdb.forms.fields.storing import change_fields
from docdb.forms.fields.views import drop_view, update_view
from docdb.forms.landmarks import Duel
from docdb.forms.lookup import template_id_of, template_names
from docdb.forms.model import learn_page
from docdb.forms.packing import pack
from docdb.forms.sheet import Sheet
from docdb.forms.tuning import AUTO
from docdb.forms.twins import pair_with_twins

LONGEST_NAME = 200

logger = logging.getLogger(__name__)


def learn(conn: Connection, name: str, examples: list[Example], schema: str = STORE) -> None:
    """Makes the template, or extends it: all of the examples are learnt, or none."""
    check_name(name)
    catalogue = Catalogue(conn, schema)
    with _changing(catalogue) as version:
        template_id = catalogue.value(
            "SELECT template_id FROM docdb_store.templates WHERE name = %s", [name]
        )
        groups = _stored_groups(catalogue, template_id)
        is_new = template_id is None
        if is_new:
            template_id = catalogue.value(
                "INSERT INTO docdb_store.templates (name) VALUES (%s) RETURNING template_id", [name]
            )
        example_ids = _sort_examples(catalogue, name, template_id, groups, examples)
        duels = [
            _store_page(catalogue, template_id, group, example_ids, version)
            for group in _pages_to_store(groups, len(examples) + (not is_new))
        ]
        if is_new:
            _check_distinct(catalogue, name, duels, len(example_ids))


def rename(conn: Connection, name: str, new_name: str) -> None:
    check_name(new_name)
    with conn.transaction():
        conn.execute("SELECT FROM docdb_store.template_set FOR UPDATE")
        template_id = template_id_of(conn, name)
        if new_name != name and new_name in template_names(conn):
            raise UsageError(f"There is a template {new_name!r} already.")
        conn.execute(
            "UPDATE docdb_store.templates SET name = %s WHERE template_id = %s",
            [new_name, template_id],
        )
        change_fields(conn)
        update_view(conn, template_id)


def remove(conn: Connection, name: str) -> None:
    catalogue = Catalogue(conn)
    with _changing(catalogue):
        template_id = template_id_of(conn, name)
        change_fields(conn)
        drop_view(conn, template_id)
        is_worn = scalar(conn, query("forms/count_removed_points"), [template_id])
        conn.execute("DELETE FROM docdb_store.templates WHERE template_id = %s", [template_id])
    is_idle = conn.info.transaction_status == TransactionStatus.IDLE
    if is_idle and (is_worn or not catalogue.skips_removed):
        conn.execute("VACUUM FULL docdb_store.reference_points")
        conn.execute("UPDATE docdb_store.template_set SET removed_points = 0")


def check_name(name: str) -> None:
    if not name.strip() or len(name) > LONGEST_NAME or not name.isprintable():
        raise UsageError(
            f"A template's name has 1 to {LONGEST_NAME} printable characters, unlike {name[:40]!r}."
        )


@contextmanager
def _changing(catalogue: Catalogue) -> Iterator[int]:
    """A transaction that makes the next version. The row's lock keeps other changes out."""
    with catalogue.conn.transaction():
        yield catalogue.value(
            "UPDATE docdb_store.template_set SET version = version + 1 RETURNING version"
        )


def _stored_groups(catalogue: Catalogue, template_id: int | None) -> list[Group]:
    rows = catalogue.run(
        "SELECT template_page_id FROM docdb_store.template_pages WHERE template_id = %s ORDER BY 1",
        [template_id],
    ).fetchall()
    return [Group([Specimen(*each) for each in catalogue.images(page)], page) for (page,) in rows]


def _sort_examples(
    catalogue: Catalogue, name: str, template_id: int, groups: list[Group], examples: list[Example]
) -> dict[str, int]:
    """Puts the examples' new pages in groups. Returns each example's id by its hash."""
    example_ids: dict[str, int] = {}
    for example in examples:
        owners = dict(catalogue.run(query("forms/learnt_pages"), [example.sha256]).fetchall())
        for other in {owners.get(page.number, name) for page in example.pages} - {name}:
            raise InputError(f"{example.name} is an example of the template {other!r} already.")
        pages = [page for page in example.pages if page.number not in owners]
        if example.pages[0].number in owners or example.sha256 in example_ids:
            logger.info("%s is an example of %r already.", example.name, name)
            continue
        had_pages = bool(groups)
        if not sort_in(groups, replace(example, pages=pages)) and had_pages:
            _check_not_foreign(catalogue, name, example)
        example_ids[example.sha256] = catalogue.value(
            query("forms/add_example"),
            [template_id, example.name, example.sha256, example.original],
        )
    return example_ids


def _check_not_foreign(catalogue: Catalogue, name: str, example: Example) -> None:
    found = auto.identify(catalogue, Sheet(example.pages[0].grey))
    if found.status in ("accepted", "ambiguous") and found.candidate:
        other = catalogue.names[found.candidate].template
        if other != name:
            raise InputError(f"{example.name} is not like {name!r}: it is the form {other!r}.")
    logger.info("%s is not like the other examples of %r; it is learnt too.", example.name, name)


def _pages_to_store(groups: list[Group], example_count: int) -> Iterator[Group]:
    for group in sorted(groups, key=lambda group: group.specimens[0].number):
        newcomer = group.specimens[-1]
        if not isinstance(newcomer, Newcomer):
            continue
        if is_attachment(group, example_count):
            logger.info(
                "Page %d of %s looks like an attachment and is left out; --page %d would add it.",
                *(newcomer.number, newcomer.example.name, newcomer.number),
            )
        else:
            yield group


def _store_page(
    catalogue: Catalogue, template_id: int, group: Group, example_ids: dict[str, int], version: int
) -> dict[int, Duel]:
    page_id = group.template_page_id or catalogue.value(
        query("forms/add_page"), {"template_id": template_id}
    )
    views = [specimen.view for specimen in group.specimens]
    model = learn_page([specimen.reference for specimen in group.specimens], views)
    catalogue.run(
        "UPDATE docdb_store.template_pages SET model = %b, version = %s"
        " WHERE template_page_id = %s",
        [pack(model), version, page_id],
    )
    for each in group.specimens:
        if isinstance(each, Newcomer):
            png = cv2.imencode(".png", each.image)[1].tobytes()
            source = example_ids[each.example.sha256], each.number
            pose = each.pose.rotation, each.pose.skew
            catalogue.run(query("forms/add_reference"), [page_id, *source, *pose, png])
            indexed = each.reference.features.first(sum(count for _, count in AUTO.scales))
            catalogue.run(query("forms/add_points"), [page_id, as_vectors(indexed)])
    catalogue.page.cache_clear()
    return pair_with_twins(catalogue, page_id, model, views)


def _check_distinct(
    catalogue: Catalogue, name: str, duels: list[dict[int, Duel]], example_count: int
) -> None:
    """Refuses a new template if another has all of its pages, and nothing that they lack."""
    if not all(duels):
        return
    names = Catalogue(catalogue.conn, catalogue.schema).names
    alike = [
        {names[twin].template for twin, duel in page.items() if not duel.tells_apart(example_count)}
        for page in duels
    ]
    for other in sorted(set.intersection(*alike) - {name}):
        raise InputError(
            f"Nothing printed tells {name!r} from the template {other!r}: "
            "add the examples to that one."
        )
