"""Making, renaming and removing templates, and finding the groups that could become one."""

from pathlib import Path

from docdb.api import Database
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.tasks import tasks
from docdb.dashboard.web.uploads import start_with_files
from docdb.errors import UsageError

_MOST_EXAMPLES = 5  # pages of a selection to learn from; the others are only assigned


@Action
def add_template(db: Database, name: str) -> Outcome:
    _check_is_new(db, name)
    return _learn_from_files(name)


@Action
def add_examples(db: Database, name: str) -> Outcome:
    return _learn_from_files(name)


@Action
def learn(db: Database, page_ids: list[int], name: str, then: str | None = None) -> Outcome:
    """A new template from stored pages."""
    _check_is_new(db, name)

    def work(db: Database) -> Outcome:
        db.add_template_from_pages(name, page_ids[:_MOST_EXAMPLES])
        db.decide(page_ids, name)
        return Outcome(f"Made the template {name}.", then)

    return tasks().start(f"Learning {name}", work)


@Action
def discover(db: Database, collection: str | None = None) -> Outcome:
    def work(db: Database) -> Outcome:
        count = len({row["group"] for row in db.discover(collection)})
        return Outcome(f"Found {counted(count, 'group')} among the unknown pages.")

    return tasks().start("Finding groups", work)


@Action
def adopt_group(db: Database, group: int, name: str) -> Outcome:
    _check_is_new(db, name)

    def work(db: Database) -> Outcome:
        db.adopt_group(group, name)
        return Outcome(f"The group is now the template {name}.")

    return tasks().start(f"Learning {name}", work)


@Action
def rename_template(db: Database, name: str, new_name: str) -> Outcome:
    db.rename_template(name, new_name)
    return Outcome(f"Renamed to {new_name}.")


@Action
def remove_template(db: Database, name: str) -> Outcome:
    def work(db: Database) -> Outcome:
        db.remove_template(name)
        return Outcome(f"Removed the template {name}.", go="/templates")

    return tasks().start(f"Removing {name}", work)


def _check_is_new(db: Database, name: str) -> None:
    """Under a name in use, the pages would become examples of that template, for good."""
    if name in db.template_names().values():
        raise UsageError(f"There is a template “{name}” already: choose it, or another name.")


def _learn_from_files(name: str) -> Outcome:
    def work(db: Database, paths: list[Path]) -> Outcome:
        [template] = db.add_template(name, paths)
        message = f"{name} has {counted(template['example_count'], 'example')}."
        return Outcome(message, go=f"/templates/{template['template_id']}")

    return start_with_files(f"Learning {name}", work)
