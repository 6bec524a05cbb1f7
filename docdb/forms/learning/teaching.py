"""Makes a template from examples, or extends it."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.errors import InputError
from docdb.forms.identify import auto
from docdb.forms.identify.identifier import knowledge_of
from docdb.forms.learning.drafts import Draft
from docdb.forms.learning.examples import (
    Example,
    FormPage,
    NewReferencePage,
    ReferencePage,
    is_attachment,
    sort_in,
)
from docdb.forms.learning.twins import pair_with_twins
from docdb.forms.matching.landmarks import Duel
from docdb.forms.matching.packing import pack
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import Catalogue, decode_image
from docdb.forms.templates.lookup import STORE, check_name
from docdb.forms.tuning import AUTO

logger = logging.getLogger(__name__)


def learn(
    conn: Connection,
    name: str,
    examples: list[Example],
    schema: str = STORE,
    draft: Draft | None = None,
) -> None:
    """Makes the template, or extends it: all of the examples are learnt, or none.

    Their `draft` spares the sorting of their pages, if the template is new.
    """
    check_name(name)
    catalogue = Catalogue(conn, schema)
    with catalogue.changing() as version:
        template_id = catalogue.value(
            "SELECT template_id FROM {store}.templates WHERE name = %s", [name]
        )
        is_new = template_id is None
        draft = draft if is_new else None
        form_pages = draft.form_pages if draft else _stored_form_pages(catalogue, template_id)
        if is_new:
            template_id = catalogue.value(
                "INSERT INTO {store}.templates (name) VALUES (%s) RETURNING template_id", [name]
            )
        example_ids = _sort_examples(catalogue, name, template_id, form_pages, examples, draft)
        duels = [
            _store_page(catalogue, template_id, form_page, example_ids, version)
            for form_page in _pages_to_store(form_pages, len(examples) + (not is_new))
        ]
        if is_new:
            _check_distinct(catalogue, name, duels, len(example_ids))


def stored_reference_pages(catalogue: Catalogue, template_page_id: int) -> list[ReferencePage]:
    rows = catalogue.run(query("forms/references"), [template_page_id, None])
    return [ReferencePage(number, decode_image(png), unfilled) for number, png, unfilled in rows]


def _stored_form_pages(catalogue: Catalogue, template_id: int | None) -> list[FormPage]:
    rows = catalogue.run(
        "SELECT template_page_id FROM {store}.template_pages WHERE template_id = %s ORDER BY 1",
        [template_id],
    ).fetchall()
    return [FormPage(stored_reference_pages(catalogue, page), page) for (page,) in rows]


def _sort_examples(
    catalogue: Catalogue,
    name: str,
    template_id: int,
    form_pages: list[FormPage],
    examples: list[Example],
    draft: Draft | None,
) -> dict[str, int]:
    """Puts the examples' new pages among the form's. Returns each example's id by its hash."""
    example_ids: dict[str, int] = {}
    for example in examples:
        owners = dict(catalogue.run(query("forms/learnt_pages"), [example.sha256]).fetchall())
        for other in {owners.get(page.number, name) for page in example.pages} - {name}:
            raise InputError(f"{example.name} is an example of the template {other!r} already.")
        pages = [page for page in example.pages if page.number not in owners]
        if example.pages[0].number in owners or example.sha256 in example_ids:
            logger.info("%s is an example of %r already.", example.name, name)
            continue
        if draft:
            is_unlike = example.sha256 in draft.unlike
        else:
            is_unlike = bool(form_pages)
            is_unlike &= not sort_in(form_pages, replace(example, pages=pages))
        if is_unlike or form_pages[0].template_page_id:
            _check_not_foreign(catalogue, name, example, is_unlike)
        example_ids[example.sha256] = catalogue.value(
            query("forms/add_example"),
            [template_id, example.name, example.sha256, example.original],
        )
    return example_ids


def _check_not_foreign(catalogue: Catalogue, name: str, example: Example, is_unlike: bool) -> None:
    """A twin's example would wipe out the landmarks. One in doubt is the user's to settle."""
    found = auto.identify(knowledge_of(catalogue), Sheet(example.pages[0].grey))
    other = catalogue.names[found.candidate].template if found.candidate else name
    is_sure = found.status != "unknown" if is_unlike else found.confidence >= AUTO.foreign
    if is_sure and other != name:
        raise InputError(f"{example.name} is the form {other!r}, and no example of {name!r}.")
    if is_unlike:
        logger.info("%s is unlike the other examples of %r; it is learnt too.", example.name, name)


def _pages_to_store(form_pages: list[FormPage], example_count: int) -> Iterator[FormPage]:
    attached = [is_attachment(form_page, example_count) for form_page in form_pages]
    for form_page, is_attached in sorted(
        zip(form_pages, attached, strict=True), key=lambda pair: pair[0].number
    ):
        new = form_page.reference_pages[-1]
        if not isinstance(new, NewReferencePage):
            continue
        if is_attached and not all(attached):
            logger.info(
                "Page %d of %s looks like an attachment and is left out; --page %d would add it.",
                *(new.number, new.example.name, new.number),
            )
        else:
            yield form_page


def _store_page(
    catalogue: Catalogue,
    template_id: int,
    form_page: FormPage,
    example_ids: dict[str, int],
    version: int,
) -> dict[int, Duel]:
    page_id = form_page.template_page_id or catalogue.value(
        query("forms/add_page"), {"template_id": template_id}
    )
    for each in form_page.reference_pages:
        if isinstance(each, NewReferencePage):
            source = example_ids[each.example.sha256], each.number
            facts = each.pose.rotation, each.pose.skew, each.png, each.reference.is_confirmed
            catalogue.run(query("forms/add_reference"), [page_id, *source, *facts])
            catalogue.add_points(page_id, each.reference)
    return relearn(catalogue, page_id, form_page, version)


def relearn(
    catalogue: Catalogue, template_page_id: int, form_page: FormPage, version: int
) -> dict[int, Duel]:
    """Stores a template page's model and its duels, and returns those by twin."""
    model, framings = form_page.model, [page.framing for page in form_page.reference_pages]
    catalogue.run(query("forms/store_model"), [pack(model), version, template_page_id])
    catalogue.page.cache_clear()
    return pair_with_twins(catalogue, template_page_id, model, framings)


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
