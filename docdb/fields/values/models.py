"""Keeps the model of each learnt field, and learns it anew when its examples have changed."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from psycopg.types.json import Jsonb

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.fields import learning
from docdb.fields.learning.model import Model
from docdb.fields.learning.roles import LABELLED, PRESETS
from docdb.fields.storing import Field
from docdb.fields.tuning import LEARNING
from docdb.fields.values.parts import Scans, StoredPart

_WIDEST_SHAPES = {"text": "name", "number": "number", "date": "date"}


def model_of(scans: Scans, field: Field) -> Model:
    """Call it in a transaction."""
    conn = scans.conn
    if model := _stored(conn, field):
        return model
    # One job learns for all, and no example changes meanwhile: see `examples_changed` in SQL.
    conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb field models'))")
    if model := _stored(conn, field):
        return model
    model, _ = learn_model(field, known_values(conn, field.field_id), partial(StoredPart, scans))
    store_model(conn, field.field_id, model)
    return model


def known_values(conn: Connection, field_id: int) -> dict[int, str | None]:
    """A field's examples by part, the oldest first."""
    return dict(conn.execute(query("fields/examples"), [field_id]).fetchall())


def learn_model(
    field: Field, known: Mapping[int, str | None], part_of: Callable[[int], StoredPart]
) -> "tuple[Model, learning.Score]":
    shape, role = _WIDEST_SHAPES[field.zone.kind], LABELLED
    if field.preset:
        shape, role = PRESETS["invoice"][field.preset]
    newest = [(part_of(at), known[at]) for at in list(known)[-LEARNING.most_examples :]]
    examples = [learning.Example(part.texts, value, part.look) for part, value in newest]
    start = Model(field.name, shape, role, field.zone.notation)
    return learning.learn(start, examples, keeps_role=field.preset is not None)


def store_model(conn: Connection, field_id: int, model: Model) -> None:
    conn.execute(query("fields/store_model"), [field_id, Jsonb(model.as_json())])


def _stored(conn: Connection, field: Field) -> Model | None:
    sql = "SELECT model::text FROM docdb_store.field_models WHERE field_id = %s"
    text = scalar(conn, sql, [field.field_id])
    return _parsed(text) if text else None


_parsed = lru_cache(maxsize=64)(Model.from_json)
