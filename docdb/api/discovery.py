"""The verbs that find forms among unknown pages, and make templates of them."""

from functools import partial

from docdb import forms, layout, parts
from docdb.api.templates import TemplateVerbs
from docdb.children import Children
from docdb.db.rows import Rows
from docdb.errors import UsageError


class DiscoveryVerbs(TemplateVerbs):
    def discover(self, collection: str | None = None, workers: int | None = None) -> Rows:
        """Group the unknown pages by printed form. One-off pages stay out.

        Returns a row for each grouped page: the largest group first, and in each its most typical
        pages. The groups stay in `discovered_pages` until the next discovery, which numbers on.
        """
        self._require_collection(collection)
        with Children(workers) as children:
            pages = forms.discover(self.connection, children, collection, self._is_start)
        pages.summary = self.discovered_groups()
        return pages

    def discovered_groups(self) -> Rows:
        """The latest discovery's groups, each with a name suggested from its heading."""
        return forms.list_groups(self.connection, partial(layout.load_words, self.connection))

    def adopt_group(self, group: int, name: str | None = None) -> Rows:
        """Learn a template from typical pages of a discovered group, or add them to one.

        Without a name it gets the suggested one. Stored pages are looked at again, and the other
        groups keep their numbers.
        """
        examples = forms.group_examples(self.connection, group)
        return self._learn(self._suggested_names()[group] if name is None else name, examples)

    def adopt_all_groups(self, workers: int | None = None) -> Rows:
        """Learn a template from each discovered group, under its suggested name.

        A group that cannot be learnt is logged as an error, and the others go on.
        """
        names = self._suggested_names()
        if not names:
            raise UsageError("No unknown page is in a group: run `template discover`.")
        sources = {name: forms.group_examples(self.connection, n) for n, name in names.items()}
        return self._learn_each(sources, workers)

    def _is_start(self, page_id: int) -> bool:
        return parts.is_start(layout.load_words(self.connection, page_id))

    def _suggested_names(self) -> dict[int, str]:
        return {row["group"]: row["suggested_name"] for row in self.discovered_groups()}
