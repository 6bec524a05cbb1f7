"""Loads an archive's entries into a database that may differ from the one they came from."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import psycopg
from psycopg import errors
from psycopg.sql import Identifier

from docdb.db.backups.archives import Entry
from docdb.db.backups.replacing import Replacement
from docdb.db.connection import Connection, is_outage, naming
from docdb.db.logins import READER_NAME, make_reader, reader_role
from docdb.db.queries import column, query
from docdb.db.schema import SCHEMAS
from docdb.errors import InputError

_RELATIONS = {"TABLE", "FOREIGN TABLE", "VIEW", "MATERIALIZED VIEW", "SEQUENCE"}
_ROUTINES = {"FUNCTION", "PROCEDURE", "AGGREGATE"}
_NOTES = {"ACL", "COMMENT", "SECURITY LABEL", "BLOBS"}  # of an object of any kind
# Parts of a relation. The names of the first sort begin with the relation's.
_NAMED_PARTS = {
    "CONSTRAINT",
    "CHECK CONSTRAINT",
    "FK CONSTRAINT",
    "DEFAULT",
    "POLICY",
    "RULE",
    "TRIGGER",
}
_PARTS = _NAMED_PARTS | {
    *("TABLE DATA", "MATERIALIZED VIEW DATA", "INDEX", "TABLE ATTACH", "INDEX ATTACH"),
    *("ROW SECURITY", "SEQUENCE OWNED BY", "SEQUENCE SET", "STATISTICS"),
}
_EXISTS = (
    errors.DuplicateTable,
    errors.DuplicateObject,
    errors.DuplicateFunction,
    errors.DuplicateSchema,
    errors.UniqueViolation,  # a large object
)
_NAME = r'(?:"(?:[^"]|"")+"|\w+)'
_POLICY = re.compile(
    rf"(CREATE POLICY {_NAME} ON {_NAME}\.{_NAME}(?: AS \w+)?(?: FOR \w+)? TO )"
    rf"({_NAME}(?:, {_NAME})*)(.*)",
    re.DOTALL,
)


class Loader:
    """Loads entries. Objects of the user's that exist already stay, unless it `may_replace`."""

    def __init__(self, conn: Connection, replacement: Replacement, *, may_replace: bool) -> None:
        self._conn, self._replacement, self._may_replace = conn, replacement, may_replace
        self._passed_over: dict[int, Entry] = {}
        self.refreshes: list[tuple[str, str]] = []  # of materialized views: the name, and SQL
        self.default_grants: list[str] = []
        self.warnings: list[str] = []
        self.missing_roles: set[str] = set()

    def load(self, entries: Iterator[Entry]) -> None:
        for entry in self._with_our_pgvector(entries):
            if self._is_part_of_what_stays(entry):
                self._passed_over[entry.id] = entry
                continue
            with naming(f"its {entry} failed"):
                self._load(entry)

    def grant(self, sql: str) -> None:
        """Run the grants of an entry, a line each, as far as their roles exist here."""
        for line in sql.splitlines():
            found = re.fullmatch(
                rf"((?:GRANT|REVOKE|ALTER) .* (?:TO|FROM) )({_NAME})((?: WITH GRANT OPTION)?;)",
                line,
            )
            if found and (role := self._role(found[2])):
                self.attempt(f"{found[1]}{role}{found[3]}", f"A right was not restored ({line})")

    def attempt(self, sql: str, warning: str) -> None:
        """Run a statement whose failure loses no data."""
        try:
            with self._conn.transaction():
                self._conn.execute(sql)
        except psycopg.Error as error:
            if is_outage(error) or isinstance(error, errors.QueryCanceled):
                raise
            self.warnings.append(f"{warning}: {error.diag.message_primary}.")

    def _load(self, entry: Entry) -> None:
        match entry.kind:
            case "TABLE DATA" if entry.rows:
                with self._conn.cursor().copy(entry.sql) as copy:
                    for chunk in entry.rows:
                        copy.write(chunk)
            case "MATERIALIZED VIEW DATA":
                self.refreshes.append((f"{entry.schema}.{entry.name}", entry.sql))
            case "ACL":
                self.grant(entry.sql)
            case "DEFAULT ACL":  # for what this login makes, whatever the owner was called there
                self.default_grants.append(re.sub(rf" FOR ROLE {_NAME}", "", entry.sql))
            case "COMMENT" if entry.schema not in SCHEMAS:
                if not entry.name.startswith("EXTENSION "):
                    self.attempt(entry.sql, f"The {entry} was not restored")
            case "POLICY":
                self._load_policy(entry)
            case "STATISTICS":  # one in a user's schema has not moved with its table
                self._conn.execute(entry.sql.replace("STATISTICS", "STATISTICS IF NOT EXISTS", 1))
            case "BLOBS":  # they come with a transaction of their own
                self._conn.execute(re.sub(r"(?m)^(BEGIN|COMMIT);$", "", entry.sql))
            case kind if kind in _PARTS or entry.schema in set(SCHEMAS) - {"docdb_user"}:
                self._conn.execute(entry.sql)
            case _:
                self._create(entry)

    def _create(self, entry: Entry) -> None:
        """Make an object whose name may be taken."""
        sql = entry.sql
        if self._may_replace and entry.kind in _ROUTINES:
            sql = sql.replace("CREATE", "CREATE OR REPLACE", 1)
        try:
            with self._conn.transaction():
                self._conn.execute(sql)
        except (*_EXISTS, errors.InvalidFunctionDefinition):  # the last: it returns another type
            if self._may_replace and entry.kind in _RELATIONS and entry.schema:
                name = Identifier(entry.schema, entry.name).as_string()
                self._replacement.set_aside("TABLE", entry.schema, name)
                self._conn.execute(sql)
            elif not (entry.kind == "SCHEMA" and entry.name in SCHEMAS):
                self._passed_over[entry.id] = entry
                if entry.kind in _RELATIONS:
                    self.warnings.append(
                        f"Your {entry} stays as it is: only --replace takes the backup's."
                    )

    def _is_part_of_what_stays(self, entry: Entry) -> bool:
        wholes = [self._passed_over[each] for each in entry.needs & self._passed_over.keys()]
        if entry.kind in _NOTES:
            return bool(wholes)
        relations = [whole.name for whole in wholes if whole.kind in _RELATIONS]
        if entry.kind in _NAMED_PARTS:
            return any(entry.name.startswith(f"{name} ") for name in relations)
        return bool(relations) and entry.kind in {*_PARTS, "SEQUENCE"}

    def _load_policy(self, entry: Entry) -> None:
        if not (found := _POLICY.fullmatch(entry.sql)):
            self._conn.execute(entry.sql)  # it is for everyone
        elif roles := list(filter(None, map(self._role, re.findall(_NAME, found[2])))):
            self._conn.execute(f"{found[1]}{', '.join(roles)}{found[3]}")
        else:
            self.warnings.append(f"The {entry} was left out: this server has none of its roles.")

    def _role(self, name: str) -> str | None:
        """What a role of the backup is called here, if it exists."""
        if READER_NAME.fullmatch(name):  # another database's reader must not read this one
            name = reader_role(self._conn)
            make_reader(self._conn)
        if name == "PUBLIC" or column(self._conn, "SELECT to_regrole(%s)", [name])[0]:
            return name
        self.missing_roles.add(name)
        return None

    def _with_our_pgvector(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        """The entries, with pgvector's types and operators in the schema that has them here."""
        first = []
        for entry in entries:
            first.append(entry)
            is_ours = (entry.kind, entry.schema) == ("TABLE", "docdb_store")
            if theirs := is_ours and re.search(rf" ({_NAME})\.(?:vector|halfvec)\(", entry.sql):
                break
            if entry.rows:
                raise InputError("it is not a backup of docdb.")
        else:
            raise InputError("it is not a backup of docdb.")
        [(ours, names)] = self._conn.execute(query("server/restore/pgvector"))
        members = "|".join(re.escape(name.rpartition(".")[2]) for name in names)
        qualifier = re.compile(rf"(?<!\w){re.escape(theirs[1])}(?=\.(?:{members})(?!\w))")
        for entry in chain(first, entries):
            yield replace(entry, sql=qualifier.sub(lambda _: ours, entry.sql))
