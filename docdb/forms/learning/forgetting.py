"""Learns templates again: without the examples of deleted documents, or after their removal."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from docdb.db.connection import Connection
from docdb.db.queries import column, query, scalar
from docdb.errors import UsageError
from docdb.forms.learning.examples import FormPage, ReferencePage
from docdb.forms.learning.removal import rebuild_worn_index
from docdb.forms.learning.teaching import relearn, stored_reference_pages
from docdb.forms.matching.geometry import Size, resample, scaling, shifting, size_of
from docdb.forms.matching.page_model import overlays
from docdb.forms.templates.catalogue import Catalogue

_MARGIN = 4  # pixels of paper around an image, which resampling spreads over what it lacks


def forget_examples(conn: Connection, document_ids: Sequence[int]) -> None:
    """Learns their templates again without them. Call it before the documents are deleted.

    Raises UsageError, and changes nothing, if a template cannot do without them.
    """
    chosen = {"document_ids": list(document_ids)}
    if example_ids := column(conn, query("forms/examples_of_documents"), chosen):
        remove_examples(conn, example_ids)


def remove_examples(conn: Connection, example_ids: list[int]) -> None:
    """The same for examples by their ids."""
    catalogue = Catalogue(conn)
    with catalogue.changing() as version:
        pages = conn.execute(query("forms/pages_of_examples"), [example_ids]).fetchall()
        kept = [page_id for page_id, *facts in pages if _keep(catalogue, page_id, *facts)]
        conn.execute(query("forms/drop_points"), [[page_id for page_id, *_ in pages]])
        conn.execute(query("forms/drop_examples"), {"example_ids": example_ids, "kept": kept})
        conn.execute(query("forms/renumber_pages"))
        for page_id in kept:
            _learn_again(catalogue, page_id, version)
        rebuild_worn_index(conn)


def reinstate(conn: Connection, put_back: Callable[[], int]) -> None:
    """Learns a removed template again. `put_back` stores its rows, and returns its id."""
    catalogue = Catalogue(conn)
    with catalogue.changing() as version:
        pages = "SELECT template_page_id FROM docdb_store.template_pages WHERE template_id = %s"
        for page_id in sorted(column(conn, pages, [put_back()])):
            _learn_again(catalogue, page_id, version)


def _learn_again(catalogue: Catalogue, template_page_id: int, version: int) -> None:
    """From its stored references, whose points are not in the index."""
    reference_pages = stored_reference_pages(catalogue, template_page_id)
    for each in reference_pages:
        catalogue.add_points(template_page_id, each.reference)
    relearn(catalogue, template_page_id, FormPage(reference_pages), version)


def _keep(
    catalogue: Catalogue,
    template_page_id: int,
    template: str,
    number: int,
    heirs: list[int],
    place_of_heir: int | None,
    has_other_example: bool,
) -> bool:
    """Whether the template page stays. `heirs` are its references that do."""
    if not has_other_example:
        raise UsageError(
            f"The template {template!r} would lose its last example, so nothing was deleted: "
            "give it another with `template add`, or remove it first."
        )
    is_in_place = place_of_heir == 0
    if place_of_heir:
        pages = stored_reference_pages(catalogue, template_page_id)
        is_in_place = _take_over_frame(catalogue.conn, pages[0], pages[place_of_heir], heirs[0])
    if not is_in_place and scalar(catalogue.conn, query("forms/has_boxes"), [template_page_id]):
        raise UsageError(
            f"Page {number} of the template {template!r} would lose the last example that its "
            "fields fit, so nothing was deleted: add a like example, or remove those fields first."
        )
    return bool(heirs)


def _take_over_frame(
    conn: Connection, first: ReferencePage, heir: ReferencePage, reference_id: int
) -> bool:
    """Redraws the heir to lie as the first reference did, so that boxes and alignments hold."""
    for match in overlays(first.reference, [heir.framing]):
        to_heir = match.overlay.to_page @ np.linalg.inv(first.reference.to_image)
        png = cv2.imencode(".png", _redrawn(heir.image, to_heir, size_of(first.image)))[1]
        conn.execute(
            query("forms/redraw_reference"), {"image": png.tobytes(), "reference_id": reference_id}
        )
        return True
    return False


def _redrawn(image: np.ndarray, to_image: np.ndarray, size: Size) -> np.ndarray:
    """`to_image` maps the new image to the old one, both from 0 to 1."""
    padded = np.pad(image, _MARGIN, constant_values=int(np.median(image)))
    to_pixels = shifting(_MARGIN, _MARGIN) @ scaling(*size_of(image)) @ to_image
    return resample(padded, to_pixels @ scaling(1 / size[0], 1 / size[1]), size)
