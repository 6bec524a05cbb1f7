"""The errors that docdb expects. Each is one sentence for the user and has an exit status."""

import difflib
from collections.abc import Iterable


class DocdbError(Exception):
    """Something that the user can put right."""

    exit_status = 1


class InputError(DocdbError):
    """A file or a value cannot be used."""


class UsageError(DocdbError):
    """A verb was called in a way that makes no sense."""

    exit_status = 2


class DatabaseUnavailable(DocdbError):
    """There is no database to work with."""

    exit_status = 3


class Blocked(DocdbError):
    """Another session holds a lock that a change needs. Nothing was changed."""


def suggestion(name: str, valid: Iterable[str]) -> str:
    """A sentence to append to a message about a mistyped name; empty if there is no choice."""
    nearest = difflib.get_close_matches(name, list(valid), n=1, cutoff=0)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""
