"""Keeps what was granted and revoked on objects that are dropped and made again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from docdb.db.connection import Connection
from docdb.db.queries import query


class Grant(NamedTuple):
    """One right on an object or its column. The privilege OWNER stands for owning the object."""

    target: str
    column: str | None
    privilege: str
    grantee: str
    is_grantable: bool

    def __str__(self) -> str:
        return f"{self.privilege} {f'({self.column}) ' if self.column else ''}ON {self.target}"


@contextmanager
def kept_grants(
    conn: Connection, schemas: Sequence[str], *, admits_new_roles: bool = False
) -> Iterator[None]:
    """What has the same name in `schemas` before and after the block keeps its owner and rights.

    Use it inside a transaction. If it `admits_new_roles`, those who had no rights on any table
    or schema keep what the block grants them.
    """
    before = _grants(conn, schemas)
    yield
    now = _grants(conn, schemas)
    lasting = {grant[:2] for grant in before} & {grant[:2] for grant in now}
    lost = [grant for grant in before - now if grant[:2] in lasting]
    # Tables before sequences, which may have to follow them.
    for grant in sorted(lost, key=lambda grant: grant.target, reverse=True):
        if grant.privilege == "OWNER" and not grant.column:
            conn.execute(f"ALTER {grant.target} OWNER TO {grant.grantee}")
    now = _grants(conn, schemas)  # a new owner changes them
    known = {grant.grantee for grant in before if not grant.target.startswith("ROUTINE")}
    statements = [
        f"REVOKE {grant} FROM {grant.grantee}"
        for grant in now - before
        if grant[:2] in lasting and (grant.grantee in known or not admits_new_roles)
    ]
    statements += [
        f"GRANT {grant} TO {grant.grantee}{' WITH GRANT OPTION' if grant.is_grantable else ''}"
        for grant in before - now
        if grant[:2] in lasting
    ]
    if statements:
        conn.execute(";".join(statements))


def _grants(conn: Connection, schemas: Sequence[str]) -> set[Grant]:
    rows = conn.execute(query("server/grants"), {"schemas": list(schemas)})
    return {Grant(*row) for row in rows}
