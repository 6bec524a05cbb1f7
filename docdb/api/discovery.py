"""The verbs that find forms among unknown pages, and make templates of them."""

from dataclasses import replace

from docdb.api.templates import TemplateVerbs
from docdb.db.queries import Rows, column, fetch, query, scalar
from docdb.errors import InputError, UsageError


class DiscoveryVerbs(TemplateVerbs):
    def discover(self, collection: str | None = None, workers: int | None = None) -> Rows:
        """Group the unknown pages by printed form. One-off pages stay out.

        Returns a row for each grouped page: the largest group first, and in each its most typical
        pages. The groups stay in `discovered_pages` until the next discovery.
        """
        from docdb.children import Children
        from docdb.forms.discovery.run import discover

        exists = "SELECT EXISTS (SELECT FROM docdb_store.documents WHERE collection = %s)"
        if collection is not None and not scalar(self.connection, exists, [collection]):
            raise InputError(f"There is no collection {collection!r}.")
        with Children(workers) as children:
            discover(self.connection, children, collection)
        return fetch(self.connection, query("discovery/list_groups"))

    def adopt_group(self, group: int, name: str) -> Rows:
        """Learn a template from typical pages of a discovered group, or add them to one.

        Stored pages are looked at again, and the other groups keep their numbers.
        """
        from docdb.forms.learning.sources import stored_examples
        from docdb.forms.discovery.tuning import DISCOVERY

        chosen = {"group": group, "examples": DISCOVERY.examples}
        copies = column(self.connection, query("discovery/group_examples"), chosen)
        if not copies:
            raise UsageError(f"No unknown page is in a group {group}: run `template discover`.")
        examples = [each for pages in copies for each in stored_examples(self.connection, pages)]
        # One batch holds many copies, and each is an example of its own.
        return self._learn(
            name, [replace(each, sha256=f"{each.sha256}/{min(each.poses)}") for each in examples]
        )
