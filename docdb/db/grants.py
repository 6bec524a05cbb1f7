"""Keeps what was granted and revoked on objects that are dropped and made again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from docdb.db.connection import Connection
from docdb.db.queries import query


class Grant(NamedTuple):
    """One right on an object or its column. Without a privilege, it says that the object exists."""

    target: str
    column: str | None
    privilege: str | None
    grantee: str | None
    is_grantable: bool | None

    def __str__(self) -> str:
        return f"{self.privilege} {f'({self.column}) ' if self.column else ''}ON {self.target}"


@contextmanager
def kept_grants(conn: Connection, schemas: Sequence[str]) -> Iterator[None]:
    """Whatever in `schemas` has the same name before and after the block has the same rights.

    Use it inside a transaction.
    """
    before = _grants(conn, schemas)
    yield
    after = _grants(conn, schemas)
    lasting = {grant[:2] for grant in before} & {grant[:2] for grant in after}
    statements = [
        f"REVOKE {grant} FROM {grant.grantee}" for grant in after - before if grant[:2] in lasting
    ] + [
        f"GRANT {grant} TO {grant.grantee}{' WITH GRANT OPTION' if grant.is_grantable else ''}"
        for grant in before - after
        if grant[:2] in lasting
    ]
    if statements:
        conn.execute(";".join(statements))


def _grants(conn: Connection, schemas: Sequence[str]) -> set[Grant]:
    rows = conn.execute(query("server/grants"), {"schemas": list(schemas)})
    return {Grant(*row) for row in rows}
