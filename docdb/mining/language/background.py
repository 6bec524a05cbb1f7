"""Background knowledge: the users' views that serve as predicates."""

import re
from dataclasses import dataclass

from psycopg import sql

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.errors import UsageError
from docdb.mining.predicates import BUILT_IN, Predicate

_KINDS = ("block", "page", "document")

# ISO Prolog lets no file define these, so `docdb facts` would not load.
_PROLOG_NAME = re.compile(
    "abolish|assert[az]|atom|atomic|call|callable|close|compound|dynamic|float|ground|halt|"
    "integer|is|keysort|length|nl|nonvar|number|once|read|retract|sort|throw|var|write"
)


@dataclass(frozen=True)
class UserPredicate:
    """A view in docdb_user whose columns are one or two ids, or one id and `value`."""

    predicate: Predicate
    id_columns: list[str]

    def facts_sql(self) -> sql.Composed:
        """A query over the run's objects: a source for `properties.sql` or `other_pairs.sql`."""
        name = self.predicate.name
        parts: dict[str, sql.Composable] = {
            "name": sql.Literal(name),
            "view": sql.Identifier("docdb_user", name),
            "value": sql.SQL("nullif(v.value::text, '')" if self.predicate.has_value else "''"),
        }
        for place, id_column in zip(("subject", "object"), self.id_columns, strict=False):
            parts[place] = sql.Identifier(id_column)
            parts[f"{place}_kind"] = sql.Literal(_kind_of(id_column))
        file = "user_relation" if self.predicate.is_relation else "user_property"
        return sql.SQL(query(f"mining/{file}")).format(**parts)


def user_predicates(conn: Connection) -> list[UserPredicate]:
    views = []
    for name, columns, comment in conn.execute(query("mining/user_views")):
        ids = [each for each in columns if _kind_of(each)]
        others = [each for each in columns if each not in ids]
        if (len(ids), others) in ((1, []), (1, ["value"]), (2, [])):
            views.append(UserPredicate(_predicate(name, comment, len(ids) == 2, bool(others)), ids))
    return views


def require_free_name(view: UserPredicate) -> None:
    name = view.predicate.name
    if _PROLOG_NAME.fullmatch(name) or any(name == each.name for each in BUILT_IN):
        raise UsageError(
            f"The view docdb_user.{name} is called like a built-in predicate: rename it."
        )


def _predicate(name: str, comment: str | None, is_relation: bool, has_value: bool) -> Predicate:
    words = name.replace("_", " ")
    if comment:
        phrase = comment.rstrip(".")
    elif re.match(r"(is|has) ", words) or (is_relation and re.match(r"\w+[^s]s\b", words)):
        phrase = words  # a verb, such as is_bold or cites
    elif is_relation:
        phrase = f"is linked by “{name}” to"
    else:
        phrase = f"has the {words}" if has_value else f"counts as “{words}”"
    if (is_relation or has_value) and "{}" not in phrase:
        phrase += " {}"
    return Predicate(name, "user", phrase, is_relation, has_value)


def _kind_of(column: str) -> str | None:
    return next((kind for kind in _KINDS if f"_{column}".endswith(f"_{kind}_id")), None)
