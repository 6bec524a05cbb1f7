"""Gives a collection fields from known values or from a preset, and learns them."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from docdb.children import map_in_children
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.queries import Rows, query, scalar
from docdb.errors import InputError, UsageError, suggestion
from docdb.fields import learning
from docdb.fields.defining import definitions
from docdb.fields.field import LEARNT_KINDS, NOTATIONS, Zone, check_choice
from docdb.fields.learning.candidates import candidates_in, matches
from docdb.fields.learning.known_values import Cell, as_text, kind_of, values_of
from docdb.fields.learning.model import Model
from docdb.fields.learning.roles import PRESETS
from docdb.fields.rows.columns import ITEMS
from docdb.fields.spans.finding import dates_in, notation_shown
from docdb.fields.spans.phrases import PhrasedPage
from docdb.fields.storing import Field, Owner, fields_of
from docdb.fields.tuning import LEARNING
from docdb.fields.values.models import known_values, learn_model, store_model
from docdb.fields.values.parts import Scans, StoredPart

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Lesson:
    """`known` has each document's cells by field. Kinds and notations are by field too."""

    collection: str
    known: Mapping[int, Mapping[str, Cell]]
    preset: str | None
    kinds: Mapping[str, str]
    notations: Mapping[str, str]


@dataclass
class _Plan:
    """A field as it is to be, with the examples that it gains, by part."""

    field: Field
    gained: dict[int, str | None]
    model: Model | None = None
    score: "learning.Score | None" = None


def teach(conn: Connection, lesson: Lesson) -> Rows:
    """Learn in a child process, since that opens originals, and report on each field."""
    person = scalar(conn, "SELECT current_setting('docdb.person', true)")
    [(_, report)] = map_in_children(partial(_teach, address_of(conn), person), [lesson])
    if isinstance(report, InputError):
        raise report
    return report


def _teach(address: str, person: str | None, lesson: Lesson) -> Rows:
    """All is learnt before anything is changed, so that ingestion goes on meanwhile."""
    conn = shared_connection(address)
    conn.execute("SELECT set_config('docdb.person', %s, false)", [person])
    owner = Owner(collection=lesson.collection)
    with Scans(conn) as scans:
        teacher = _Teacher(scans, lesson, fields_of(conn, owner))
        plans = teacher.plans()
    with definitions.changing(conn, owner, "Learning the fields"):
        for plan in plans:
            _store(conn, plan)
    return Rows(map(_report, plans))


class _Teacher:
    def __init__(self, scans: Scans, lesson: Lesson, fields: dict[str, Field]) -> None:
        self._scans, self._lesson, self._fields = scans, lesson, fields
        self._part = lru_cache(LEARNING.most_examples)(partial(StoredPart, scans))
        self._part_ids = self._parts_of(document_ids=list(lesson.known))

    def plans(self) -> list[_Plan]:
        lesson = self._lesson
        columns = dict.fromkeys(name for cells in lesson.known.values() for name in cells)
        fields = self._fields | {
            name: each for name, each in self._preset().items() if name not in self._fields
        }
        names = [*fields, *(name for name in columns if name not in fields)]
        for name in *lesson.kinds, *lesson.notations:
            if name not in names:
                raise UsageError(f"There is no field or column {name!r}.{suggestion(name, names)}")
        if not names:
            raise UsageError(
                "There is nothing to learn from: give a file of known values, or --preset invoice."
            )
        plans = [plan for name in names if (plan := self._plan(name, fields.get(name)))]
        if not plans:
            raise InputError(
                "None of the known values stands in its document, so nothing was learnt."
            )
        return plans

    def _preset(self) -> dict[str, Field]:
        if self._lesson.preset is None:
            return {}
        check_choice("preset", self._lesson.preset, tuple(PRESETS))
        fields = {}
        for name, (shape, role) in PRESETS[self._lesson.preset].items():
            zone = Zone(
                Model(name, shape, role).kind,
                notation=self._usual_order() if shape == "date" else None,
            )
            fields[name] = Field(0, name, self._lesson.collection, name, None, zone)
        items = Zone("rows", columns=ITEMS)
        return fields | {"items": Field(0, "items", self._lesson.collection, None, None, items)}

    def _plan(self, name: str, old: Field | None) -> _Plan | None:
        """None for a new column whose values do not stand in the documents."""
        lesson = self._lesson
        cells = {
            key: row[name]
            for key, row in lesson.known.items()
            if name in row and key in self._part_ids
        }
        if old and old.zone.kind == "rows":
            return _Plan(old, {})
        definitions.check_field_name(name)
        kind = lesson.kinds.get(name) or (
            old.zone.kind if old else kind_of(name, list(cells.values()))
        )
        check_choice("kind of learnt field", kind, LEARNT_KINDS)
        if notation := lesson.notations.get(name):
            check_choice(f"notation of a {kind}", notation, NOTATIONS.get(kind, ()))
        field = old or Field(0, name, lesson.collection, None, None, Zone(kind))
        known = known_values(self._scans.conn, field.field_id)
        if kind != field.zone.kind:
            field = replace(field, preset=None, zone=Zone(kind))
            known = {at: definitions.converted(value, field.zone) for at, value in known.items()}
        field = replace(field, zone=replace(field.zone, notation=notation or field.zone.notation))
        given = self._examples(name, kind, cells, notation)
        gained = {at: value for at, value in given.items() if known.get(at) != value}
        known = {at: value for at, value in known.items() if at not in gained} | gained
        model, score = learn_model(field, known, self._part)
        if not old and score.found < max(1, LEARNING.least_found * score.examples):
            logger.warning(
                "The column %r was left out: only %d of its %d values stand in their documents.",
                name, score.found, len(cells),
            )  # fmt: skip
            return None
        part_ids = list(known)[-LEARNING.most_examples :]
        for at, read in score.disputed:
            if part_ids[at] in gained:
                self._warn_of_dispute(name, part_ids[at], known[part_ids[at]], read)
        return _Plan(field, gained, model, score)

    def _warn_of_dispute(self, name: str, part_id: int, given: str | None, read: str) -> None:
        """A mistyped example would be exported as sure, and would mislead its sender's others."""
        select = "SELECT name FROM docdb_store.documents WHERE document_id = %s"
        document = scalar(self._scans.conn, select, [self._part(part_id).document_id])
        logger.warning(
            "Check %r of %s: the file has %s, but the document seems to say %s.",
            name, document, given, read,
        )  # fmt: skip

    def _examples(
        self, name: str, kind: str, cells: dict[int, Cell], notation: str | None
    ) -> dict[int, str | None]:
        """Each value goes to the first part of its document in which it stands."""
        known = [(cell, partial(self._pages, key)) for key, cell in cells.items()]
        values = values_of(name, kind, known, notation)
        examples: dict[int, str | None] = {}
        for (document_id, cell), value in zip(cells.items(), values, strict=True):
            if value is None:
                logger.warning(
                    "In the column %r, %r is no %s, and was left out.", name, as_text(cell), kind
                )
                continue
            part_ids = self._part_ids[document_id]
            having = (at for at in part_ids if len(part_ids) > 1 and self._has(at, value, kind))
            examples[next(having, part_ids[0])] = value
        return examples

    def _pages(self, document_id: int) -> list[PhrasedPage]:
        return [page for at in self._part_ids[document_id] for page in self._part(at).texts]

    def _has(self, part_id: int, value: str, kind: str) -> bool:
        shapes = ("code", "name") if kind == "text" else (kind,)
        pages = self._part(part_id).texts
        return any(matches(candidates_in(pages, shape, None)[0], value, kind) for shape in shapes)

    def _usual_order(self) -> str | None:
        """That of the dates of the newest documents, if nearly all that show one agree."""
        newest = self._parts_of(collection=self._lesson.collection, limit=LEARNING.surveyed)
        firsts = (self._part(part_ids[0]).texts[0] for part_ids in newest.values())
        orders = [
            notation_shown([e for p in page.phrases for e in dates_in(p)], "date", None)
            for page in firsts
        ]
        shown = [order for order in orders if order]
        usual = max(shown, key=shown.count, default=None)
        return usual if shown.count(usual or "") >= max(2, LEARNING.usual * len(shown)) else None

    def _parts_of(self, **chosen: object) -> dict[int, list[int]]:
        choices = dict.fromkeys(("document_ids", "collection", "limit")) | chosen
        return dict(self._scans.conn.execute(query("fields/parts_of"), choices).fetchall())


def _store(conn: Connection, plan: _Plan) -> None:
    field_id = definitions.define_learnt(conn, plan.field)
    examples = [
        {"field_id": field_id, "part_id": at, "value": value} for at, value in plan.gained.items()
    ]
    conn.cursor().executemany(query("fields/add_example"), examples)
    if plan.model:
        store_model(conn, field_id, plan.model)


def _report(plan: _Plan) -> dict[str, object]:
    score = plan.score or learning.Score()
    shares = {
        name: round(getattr(score, name) / score.examples, 3) if score.examples else None
        for name in ("right", "held", "wrong")
    }
    return {
        "field": plan.field.name,
        "kind": plan.field.zone.kind,
        "notation": plan.model and plan.model.notation,
        "examples": score.examples,
        "found": score.found,
        **shares,
    }
