"""Replaces tables and views without harm to what users have built on them.

The old objects are moved into scratch schemas, and new ones take their names. Whatever then still
depends on an old one is defined again from its own text, which binds it to the new one.
"""

from psycopg.sql import SQL, Identifier

from docdb.db.connection import Connection, naming
from docdb.db.queries import fetch, query
from docdb.errors import InputError


class Replacement:
    """Lives within one transaction, whose search path must be empty."""

    def __init__(self, conn: Connection) -> None:
        self._conn = conn
        self._scratch: dict[str, str] = {}  # for each schema, where its old objects are
        self._moved: dict[tuple[str, int], tuple[str, str]] = {}  # by `empty`: kind and schema
        # Read before anything moves, while the definitions still have the names that count.
        definitions = fetch(conn, query("server/restore/definitions"))
        self._definitions = {row["key"]: row for row in definitions}

    def empty(self, schema: str) -> None:
        """Set aside all that a schema holds. The schema stays, with its owner and grants."""
        contents = self._conn.execute(query("server/restore/contents"), [schema]).fetchall()
        for catalog, oid, kind in contents:
            self.set_aside(kind, *self._present_name(catalog, oid))
            self._moved[catalog, oid] = kind, schema

    def put_back(self, catalog: str, oid: int) -> None:
        """Undo `empty` for one object. What only moved along with another follows that again."""
        if moved := self._moved.get((catalog, oid)):
            kind, schema = moved
            _, name = self._present_name(catalog, oid)
            self._conn.execute(f"ALTER {kind} {name} SET SCHEMA {schema}")

    def set_aside(self, kind: str, schema: str, qualified_name: str) -> None:
        if schema not in self._scratch:
            self._scratch[schema] = f"docdb_replaced_{len(self._scratch)}"
            self._conn.execute(SQL("CREATE SCHEMA {}").format(Identifier(self._scratch[schema])))
        self._conn.execute(f"ALTER {kind} {qualified_name} SET SCHEMA {self._scratch[schema]}")

    def is_set_aside(self, relation: int) -> bool:
        return self._present_name("pg_class", relation)[0] in self._scratch.values()

    def finish(self) -> list[str]:
        """Drop the old objects. Returns the materialized views that this has emptied."""
        emptied, done = [], set()
        while dependents := self._dependents():
            key, description = dependents[0]
            if key not in self._definitions or key in done:
                raise InputError(
                    f"{description} depends on something that the backup replaces, and cannot be "
                    "kept: drop it first."
                )
            done.add(key)
            definition = self._definitions[key]
            with naming(f"your {description} does not fit it, so change or drop that first"):
                if kind := definition["kind_to_set_aside"]:
                    self._make_anew(kind, definition["oid"], definition["sql"])
                else:
                    self._conn.execute(definition["sql"])
            emptied += [key] if definition["was_populated"] else []
        for scratch in self._scratch.values():
            self._conn.execute(f"DROP SCHEMA {scratch} CASCADE")
        return emptied

    def _make_anew(self, kind: str, oid: int, sql: str) -> None:
        catalog = "pg_proc" if kind == "ROUTINE" else "pg_class"
        self.set_aside(kind, *self._present_name(catalog, oid))
        self._conn.execute(sql)

    def _present_name(self, catalog: str, oid: int) -> tuple[str, str]:
        wanted = {"catalog": catalog, "oid": oid}
        [(schema, name)] = self._conn.execute(query("server/restore/present_name"), wanted)
        return schema, name

    def _dependents(self) -> list[tuple[str, str]]:
        scratch = list(self._scratch.values())
        return self._conn.execute(query("server/restore/dependents"), {"old": scratch}).fetchall()
