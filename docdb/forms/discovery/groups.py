"""The stored groups of the latest discovery."""

from collections.abc import Callable
from dataclasses import replace

from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, query, scalar
from docdb.errors import UsageError
from docdb.forms.discovery.names import suggested_name
from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.learning.sources import StoredExample, stored_examples
from docdb.forms.templates.lookup import template_names
from docdb.reading.words import Words

_COLUMNS = ["group", "suggested_name", "pages", "documents", "form_pages", "example"]


def list_groups(conn: Connection, words_of: Callable[[int], Words]) -> Rows:
    """A row for each. `words_of` gives a stored page's words."""
    taken, rows = set(template_names(conn)), []
    groups = conn.execute(query("discovery/list_groups"), {"copies": DISCOVERY.name_copies})
    for group, *facts, page_ids in groups.fetchall():
        name = suggested_name([words_of(page_id) for page_id in page_ids or ()], taken)
        taken.add(name)
        rows.append((group, name, *facts))
    return Rows.of(_COLUMNS, rows)


def group_examples(conn: Connection, group: int) -> list[StoredExample]:
    """Typical copies of a group's form."""
    chosen = {"group": group, "examples": DISCOVERY.examples}
    copies = column(conn, query("discovery/group_examples"), chosen)
    if not copies and scalar(conn, query("discovery/is_outdated"), [group]):
        raise UsageError(
            f"The group {group} is from an earlier discovery: `template groups` lists the latest."
        )
    if not copies and scalar(conn, query("discovery/has_group"), [group]):
        raise UsageError(f"The pages of the group {group} are all identified by now.")
    if not copies:
        raise UsageError(f"There is no group {group}: `template discover` finds groups.")
    examples = [each for pages in copies for each in stored_examples(conn, pages)]
    # One batch holds many copies, and each is an example of its own.
    return [replace(each, sha256=f"{each.sha256}/{min(each.poses)}") for each in examples]
