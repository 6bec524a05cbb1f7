"""The errors that docdb expects. Each is one sentence for the user and has an exit status."""

import difflib
from collections.abc import Iterable

_MOST_LISTED = 30  # names in one message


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
    """A sentence to append to a message about an unknown name: a like one, or the few there are."""
    names = {each.casefold(): each for each in valid}
    if nearest := difflib.get_close_matches(name.casefold(), names, n=1):
        return f" Did you mean {names[nearest[0]]!r}?"
    if 0 < len(names) <= _MOST_LISTED:
        return f" Choose from {', '.join(map(repr, sorted(names.values())))}."
    return ""
