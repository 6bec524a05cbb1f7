"""The verbs for who may open the dashboard: the two shared links, and a link for each person."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from typing import Literal

from docdb import db
from docdb.api.session import Session
from docdb.db.queries import fetch, scalar
from docdb.db.rows import Rows
from docdb.errors import InputError, UsageError, suggestion

Right = Literal["edit", "read"]

SHARED_LINK = "shared link"  # the name under which its holders' changes are recorded

_TOKENS: dict[Right, str] = {"edit": "dashboard token", "read": "read-only dashboard token"}
_ADDRESS = "dashboard address"
_USUAL_ADDRESS = "http://127.0.0.1:8050"
_LONGEST_NAME = 100


@dataclass(frozen=True)
class User:
    """The holder of a token."""

    name: str
    right: Right


class UserVerbs(Session):
    def add_user(self, name: str, *, read_only: bool = False) -> str:
        """Give a person a link to the dashboard, under which their changes are recorded.

        The link has the address at which the dashboard was last served. It is returned only now.
        """
        name = name.strip()
        if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()) or name == SHARED_LINK:
            raise UsageError(
                f"A user's name has 1 to {_LONGEST_NAME} printable characters, "
                f"and is not {SHARED_LINK!r}."
            )
        token = secrets.token_urlsafe(24)
        sql = "INSERT INTO docdb_store.users VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"
        if not self.connection.execute(sql, [name, _hashed(token), read_only]).rowcount:
            raise UsageError(
                f"There is a user {name!r} already: for a new link, remove them first."
            )
        return f"{self._secret(_ADDRESS) or _USUAL_ADDRESS}/?token={token}"

    def users(self) -> Rows:
        """The people who have a link of their own."""
        sql = "SELECT name, is_read_only, added_at FROM docdb_store.users"
        return fetch(self.connection, f'{sql} ORDER BY docdb_store.name_order(name) COLLATE "C"')

    def remove_user(self, name: str) -> None:
        """Withdraw a person's link at once. Their changes stay, under their name."""
        sql = "DELETE FROM docdb_store.users WHERE name = %s"
        if not self.connection.execute(sql, [name.strip()]).rowcount:
            known = (user["name"] for user in self.users())
            raise InputError(f"There is no user {name!r}.{suggestion(name, known)}")

    def dashboard_tokens(self, *, renew: bool = False) -> dict[Right, str]:
        """The two shared tokens. Renewing shuts out all who hold the old ones, at once."""
        return {
            right: db.logins.secret(self.connection, name, renew=renew)
            for right, name in _TOKENS.items()
        }

    def user_of(self, token: str) -> User | None:
        """Who holds a token of the dashboard, if anyone does."""
        sql = "SELECT name, is_read_only FROM docdb_store.users WHERE token_hash = %s"
        for name, is_read_only in self.connection.execute(sql, [_hashed(token)]):
            return User(name, "read" if is_read_only else "edit")
        for right, name in _TOKENS.items():
            if (known := self._secret(name)) and hmac.compare_digest(
                _hashed(known), _hashed(token)
            ):
                return User(SHARED_LINK, right)
        return None

    def note_dashboard_address(self, address: str) -> None:
        """Keep where the dashboard is served, for the links that `add_user` makes."""
        sql = "INSERT INTO docdb_store.secrets VALUES (%s, %s)"
        sql += " ON CONFLICT (name) DO UPDATE SET secret = excluded.secret"
        self.connection.execute(sql, [_ADDRESS, address])

    def _secret(self, name: str) -> str | None:
        sql = "SELECT secret FROM docdb_store.secrets WHERE name = %s"
        return scalar(self.connection, sql, [name])


def _hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
