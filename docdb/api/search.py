"""The verb that searches the text of blocks."""

from docdb import search as searching
from docdb.api.session import Session
from docdb.db.queries import Rows, column
from docdb.errors import InputError, UsageError, suggestion


class SearchVerbs(Session):
    def search(
        self,
        words: str,
        *,
        label: str | None = None,
        template: str | None = None,
        collection: str | None = None,
        limit: int = 20,
    ) -> Rows:
        """The blocks that hold `words` in any inflection, best first, with «marked» snippets.

        As in a web search, "quotes" ask for a phrase, `or` for either, and -word for its absence.
        Case and accents do not count. A `label` includes those under it.
        """
        if not 0 < limit <= 10**9:
            raise UsageError("The limit must be from 1 to 1,000,000,000.")
        self._require_collection(collection)
        for kind, name, names in (
            ("label", label, "SELECT label FROM docdb.labels"),
            ("template", template, "SELECT name FROM docdb.templates"),
        ):
            if name is not None and name not in (known := column(self.connection, names)):
                raise InputError(f"There is no {kind} {name!r}.{suggestion(name, known)}")
        wanted = searching.TextSearch(self.connection, words)
        return wanted.blocks(limit, label=label, template=template, collection=collection)
