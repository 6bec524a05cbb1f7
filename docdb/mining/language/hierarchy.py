"""The is-a hierarchy: block labels, the templates under `page`, and `document`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.errors import UsageError
from docdb.mining.configuration import require_known


@dataclass(frozen=True)
class Hierarchy:
    """One name is one label, so a form that is called like a block label gets a suffix."""

    parents: dict[str, str | None]
    page: str
    document: str
    templates: dict[str, str]  # a template's name, and its label
    long_forms: frozenset[str]  # the labels of templates with several pages

    @cached_property
    def depth(self) -> int:
        return max(len(self.lineage(label)) for label in self.parents)

    def lineage(self, label: str) -> list[str]:
        """From the root down to the label."""
        parent = self.parents[label]
        return [label] if parent is None else [*self.lineage(parent), label]

    def at_level(self, label: str, level: int) -> str:
        """The label, read no more finely than `level`."""
        return self.lineage(label)[:level][-1]

    def finer(self, label: str) -> list[str]:
        """The labels that stand for this one at the next level. A leaf stays itself."""
        return [each for each, parent in self.parents.items() if parent == label] or [label]

    def is_leaf(self, label: str) -> bool:
        return label not in self.parents.values()

    def leaves(self, label: str) -> list[str]:
        """The labels without children that are this one or lie under it."""
        return [x for x in self.parents if self.is_leaf(x) and label in self.lineage(x)]

    def is_countable(self, name: str | None) -> bool:
        """Whether a built-in property counts these in each document."""
        return name in ("page", "word") or (name in self.parents and self.is_of_blocks(name))

    def is_of_blocks(self, label: str) -> bool:
        return self.at_level(label, 1) not in (self.page, self.document)


def read_hierarchy(conn: Connection, groups: Mapping[str, tuple[str, ...]]) -> Hierarchy:
    """The labels and templates as they are now, with the templates in the given groups."""
    parents: dict[str, str | None] = dict(conn.execute(query("mining/labels")).fetchall())

    def add(name: str, suffix: str, parent: str | None) -> str:
        while name in parents:
            name += suffix
        parents[name] = parent
        return name

    page, document = add("page", "_itself", None), add("document", "_itself", None)
    forms = conn.execute("SELECT name, page_count FROM docdb.templates ORDER BY name").fetchall()
    templates = {name: add(name, "_form", page) for name, _ in forms}
    long_forms = frozenset(templates[name] for name, page_count in forms if page_count > 1)
    if taken := sorted(groups.keys() & parents.keys()):
        raise UsageError(f"template_groups.{taken[0]}: a label or template has that name already.")
    parents |= dict.fromkeys(groups, page)
    hierarchy = Hierarchy(parents, page, document, templates, long_forms)
    for group, members in groups.items():
        _fill_group(hierarchy, group, members, templates | {name: name for name in groups})
    return hierarchy


def _fill_group(
    hierarchy: Hierarchy, group: str, members: tuple[str, ...], labels: dict[str, str]
) -> None:
    key = f"template_groups.{group}"
    require_known(key, members, labels, "template or group")
    for member in dict.fromkeys(members):
        label = labels[member]
        if hierarchy.parents[label] != hierarchy.page:
            raise UsageError(f"{key}: {member!r} is in {hierarchy.parents[label]!r} already.")
        if label in hierarchy.lineage(group):
            raise UsageError(f"{key}: {member!r} would be a member of itself.")
        hierarchy.parents[label] = group
