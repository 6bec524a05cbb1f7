"""Adds, extends, renames and removes templates."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import cv2
from psycopg.errors import LockNotAvailable

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import InputError, UsageError
from docdb.fields.defining.views import drop_view, update_view
from docdb.fields.storing import change_fields
from docdb.forms.identify import auto
from docdb.forms.matching.landmarks import Duel
from docdb.forms.matching.packing import pack
from docdb.forms.matching.page_model import learn_page
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import STORE, Catalogue, as_vectors
from docdb.forms.templates.examples import (
    Example,
    Group,
    Newcomer,
    Specimen,
    is_attachment,
    sort_in,
)
from docdb.forms.templates.lookup import template_id_of, template_names
from docdb.forms.templates.twins import pair_with_twins
from docdb.forms.tuning import AUTO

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
    if is_worn or not catalogue.skips_removed:
        _rebuild_index(conn)


def _rebuild_index(conn: Connection) -> None:
    """Unless it is in use: waiting for the lock would stall every ingest behind the slowest job."""
    with suppress(LockNotAvailable), conn.transaction():
        conn.execute("UPDATE docdb_store.template_set SET removed_points = 0")
        conn.execute("LOCK docdb_store.reference_points NOWAIT")
        conn.execute(
            "CLUSTER docdb_store.reference_points USING reference_points_template_page_id_idx"
        )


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
        is_unlike = bool(groups)
        is_unlike &= not sort_in(groups, replace(example, pages=pages))
        if is_unlike or groups[0].template_page_id:
            _check_not_foreign(catalogue, name, example, is_unlike)
        example_ids[example.sha256] = catalogue.value(
            query("forms/add_example"),
            [template_id, example.name, example.sha256, example.original],
        )
    return example_ids


def _check_not_foreign(catalogue: Catalogue, name: str, example: Example, is_unlike: bool) -> None:
    """A twin's example would wipe out the landmarks. One in doubt is the user's to settle."""
    found = auto.identify(catalogue, Sheet(example.pages[0].grey))
    other = catalogue.names[found.candidate].template if found.candidate else name
    is_sure = found.status != "unknown" if is_unlike else found.confidence >= AUTO.foreign
    if is_sure and other != name:
        raise InputError(f"{example.name} is the form {other!r}, and no example of {name!r}.")
    if is_unlike:
        logger.info("%s is unlike the other examples of %r; it is learnt too.", example.name, name)


def _pages_to_store(groups: list[Group], example_count: int) -> Iterator[Group]:
    attached = [is_attachment(group, example_count) for group in groups]
    for group, is_attached in sorted(
        zip(groups, attached, strict=True), key=lambda pair: pair[0].number
    ):
        newcomer = group.specimens[-1]
        if not isinstance(newcomer, Newcomer):
            continue
        if is_attached and not all(attached):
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
            indexed = each.reference.features[: sum(count for _, count in AUTO.scales)]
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

    def alike(is_distinct: Callable[[Duel], bool]) -> list[str]:
        pages = (
            {names[twin].template for twin in page if not is_distinct(page[twin])} for page in duels
        )
        return sorted(set.intersection(*pages) - {name})

    # What a lone example has beyond the other template may be mere entries.
    if same := alike(lambda duel: len(duel.second) + len(duel.first) * (example_count > 1) > 0):
        raise InputError(
            f"Nothing printed tells {name!r} from the template {same[0]!r}: "
            "add the examples to that one."
        )
    if similar := alike(lambda duel: bool((duel.second.weight > 0.5).any())):
        logger.warning(
            "%r looks like the template %r. If they are one form, give that one the examples; "
            "if they are two, give each a second example.",
            *(name, similar[0]),
        )
