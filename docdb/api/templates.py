"""The verbs for templates, and for which template a page is."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from docdb import db, fields, forms, layout, progress
from docdb.api.session import Session
from docdb.children import Children, map_in_children
from docdb.db.queries import fetch, query, scalar
from docdb.db.rows import Rows
from docdb.errors import InputError, UsageError, suggestion
from docdb.forms.paper.tuning import METHODS, PaperTuning
from docdb.reading.finding import Paths, Search, find_files

if TYPE_CHECKING:
    from docdb.reading.page import Page
    from docdb.reading.pose import Pose

    Sources = Sequence[forms.ExampleFile | forms.StoredExample]


logger = logging.getLogger(__name__)


class TemplateVerbs(Session):
    def add_template(
        self, name: str, files: Paths, page: int | None = None, password: str | None = None
    ) -> Rows:
        """Learn a template from blank or filled-in examples, or give it more of them.

        Each file is one example, of one or several pages; `page` takes that page of each alone.
        Stored pages that the change can concern are looked at again.
        """
        _check_page(page)
        sources = forms.example_files(find_files(files), _pose_of, page, password)
        if not sources:
            raise InputError("There is no PDF or image among the examples.")
        return self._learn(name, sources)

    def add_template_from_pages(self, name: str, page_ids: Iterable[int]) -> Rows:
        """The same from stored pages. Those of one document make one example."""
        return self._learn(name, forms.stored_examples(self.connection, list(page_ids)))

    def import_templates(
        self, folder: str | Path, page: int | None = None, workers: int | None = None
    ) -> Rows:
        """Learn a template from each subfolder, and from each file directly in the folder.

        An example that cannot be used is logged as an error, and the others go on.
        """
        _check_page(page)
        classes = forms.classes_in(folder).items()
        sources = {name: forms.example_files(paths, _pose_of, page) for name, paths in classes}
        return self._learn_each(sources, workers)

    def templates(self) -> Rows:
        """The templates, each with its near twins and the stored pages that are or may be its."""
        return self._templates(None)

    def rename_template(self, name: str, new_name: str) -> None:
        """Give a template another name, everywhere."""
        conn = self.connection
        with db.locks.impatient_transaction(conn, "Renaming the template"):
            fields.update_view(conn, forms.rename(conn, name, new_name))

    def remove_template(self, name: str) -> int | None:
        """Forget a template, and what people decided for it. Its pages are looked at again.

        Returns the change's number, for `undo`; None if this is itself part of an undo.
        """
        conn = self.connection
        with db.locks.impatient_transaction(conn, "Removing the template"):
            forms.remove(conn, name, before=partial(fields.drop_view, conn))
            change_id = scalar(conn, query("forms/last_removal"))
        self._revisit()
        return change_id

    def evaluate_templates(
        self,
        folder: str | Path,
        methods: Iterable[str] = METHODS,
        references: int = 2,
        unknown: Paths = (),
        unregistered: float = 0.0,
        seed: int = 0,
        page: int = 1,
        scores: str | Path | None = None,
        **parameters: float,
    ) -> Rows:
        """Measure the methods on a folder with a subfolder for each class. Nothing is stored.

        Of each class, `references` files drawn by `seed` are learnt and the rest are tested.
        Pages to reject come from `unknown`, and from the share `unregistered` of the classes.
        `scores` names a CSV file for each page's answers. `parameters` are those of `PaperTuning`.
        """
        methods, tuning = list(dict.fromkeys(methods)), PaperTuning.with_changes(parameters)
        _check_methods(methods)
        _check_page(page)
        strangers = find_files(unknown)
        trial = forms.Trial.drawn(
            forms.classes_in(folder), strangers, references, unregistered, seed, page
        )
        address = db.connection.address_of(self.connection)
        run = partial(forms.run_trial, address, methods, tuning, _pose_of)
        [(_, results)] = map_in_children(run, [trial])
        if isinstance(results, InputError):
            raise results
        if scores:
            Rows(map(vars, results)).write(scores)
        return Rows(forms.summary([each for each in results if each.method == m]) for m in methods)

    def template_image(self, name: str, page: int = 1) -> bytes:
        """A page of the template's first example, upright, as PNG."""
        [template_page_id] = forms.template_pages(self.connection, name, page)
        return forms.template_image(self.connection, template_page_id).png

    def classify(
        self,
        paths: Paths,
        page: int | None = None,
        method: str = "auto",
        workers: int | None = None,
        password: str | None = None,
    ) -> Rows:
        """Say which template each page of the files is. Nothing of them is stored.

        `method` is auto, vote or cross. A file that cannot be read is logged as an error.
        """
        _check_page(page)
        _check_methods([method])
        search = Search(paths)
        files = list(search)
        for place, cause in search.problems.items():
            logger.error("%s: %s", place, cause)
        with Children(workers) as children:
            children.warm_up(_load_identification, len(files))
            return forms.classify_files(self.connection, children, files, page, method, password)

    def evidence(self, page_id: int) -> dict[str, Any]:
        """Why a stored page got its answer. Places run from 0 to 1 on the upright page.

        `template` and `template_page` name its template or the best guess. `alignment` is the
        3 x 3 map from that `template_image` to the page. The rest are lists of boxes: the
        template's print that was `found` and is `missing`, each `landmark` that ruled out a twin,
        and print that has `changed`, as in another edition.
        """
        found = forms.evidence_of(self.connection, page_id)
        return {
            "template": found.template,
            "template_page": found.template_page,
            "alignment": None if found.alignment is None else found.alignment.tolist(),
            **{kind.name.lower(): boxes.tolist() for kind, boxes in found.regions.items()},
        }

    def decide(
        self,
        page_ids: Iterable[int],
        template: str | None,
        template_page: int | None = None,
        *,
        wait: bool = True,
    ) -> int:
        """Say that stored pages are this template's or, with None, that they are no form.

        No later identification changes that. Returns a number for `undo_decision`. Without `wait`,
        the reading of their fields is left to the next worker or ingest.
        """
        decision_id = forms.decide(self.connection, page_ids, template, template_page)
        self._revisit(wait)
        return decision_id

    def undo_decision(self, decision_id: int, *, wait: bool = True) -> None:
        """Take a decision back: its pages have the answer that they had before."""
        forms.undo_decision(self.connection, decision_id)
        self._revisit(wait)

    def _learn(self, name: str, sources: Sources) -> Rows:
        forms.check_name(name)
        examples = []
        with Children() as children:
            for example in forms.read_all(children, sources):
                if isinstance(example, InputError):
                    raise example
                examples.append(example)
            forms.learn(self.connection, name, examples)
            fields.furnish_templates(self.connection, children)
        self._revisit()
        return self._learnt([name])

    def _learn_each(self, sources: Mapping[str, Sources], workers: int | None) -> Rows:
        with Children(workers) as children:
            drafts = children.map(forms.draft_from, sources.values())
            for done, (name, (_, draft)) in enumerate(zip(sources, drafts, strict=True), 1):
                self._import(name, draft)
                progress.report("Learning templates", done, len(sources))
            fields.furnish_templates(self.connection, children)
        self._revisit()
        return self._learnt(list(sources))

    def _learnt(self, names: list[str]) -> Rows:
        rows = self._templates(names)
        for row in rows:
            if row["pages_ambiguous"]:
                logger.warning(
                    "Stored pages that fit both %r and another template wait for review: %d.",
                    *(row["name"], row["pages_ambiguous"]),
                )
        return rows

    def _import(self, name: str, draft: forms.Draft | InputError) -> None:
        if isinstance(draft, InputError):
            logger.error("%s: %s", name, draft)
            return
        for error in draft.errors:
            logger.error("%s", error)
        try:
            if draft.examples:
                forms.learn(self.connection, name, draft.examples, draft=draft)
        except (InputError, UsageError) as error:
            logger.error("%s", error)

    def _templates(self, names: list[str] | None) -> Rows:
        return fetch(self.connection, query("forms/list_templates"), {"names": names})


def _pose_of(page: Page, language: str | None) -> Pose:
    """Stands in for layout's, so that only the children that call it load layout analysis."""
    return layout.pose_of(page, language)


def _load_identification() -> None:
    """In a child, while the parent connects."""
    _ = forms.identify_pages


def _check_page(page: int | None) -> None:
    if page is not None and page < 1:
        raise UsageError(f"Pages are numbered from 1, so there is no page {page}.")


def _check_methods(methods: Iterable[str]) -> None:
    for method in methods:
        if method not in METHODS:
            raise UsageError(f"There is no method {method!r}.{suggestion(method, METHODS)}")
