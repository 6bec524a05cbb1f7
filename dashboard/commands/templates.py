"""Making, renaming and removing templates, and finding the groups that could become one."""

from dataclasses import replace

from docdb.api import Database
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.request import Row
from docdb.dashboard.web.tasks import reports
from docdb.errors import UsageError


@Action
def add_template(db: Database, name: str) -> Outcome:
    _check_is_new(db, name)
    return _learning_files.start_with_files(db, f"Learning {name}", name=name, files_as="files")


@Action
def add_examples(db: Database, name: str) -> Outcome:
    return _learning_files.start_with_files(db, f"Learning {name}", name=name, files_as="files")


@Action
def learn(db: Database, page_ids: list[int], name: str, then: str | None = None) -> Outcome:
    """A new template from stored pages."""
    _check_is_new(db, name)
    started = _adopting_pages.start(db, f"Learning {name}", name=name, page_ids=page_ids)
    return replace(started, go=then)


@Action
def discover(db: Database, collection: str | None = None) -> Outcome:
    return _discovering.start(db, "Finding groups", collection=collection)


@Action
def adopt_group(db: Database, group: int, name: str) -> Outcome:
    _check_is_new(db, name)
    return _adopting_group.start(db, f"Learning {name}", group=group, name=name)


@Action
def adopt_all_groups(db: Database, first_group: int) -> Outcome:
    """`first_group` tells whether the groups on the screen are still the latest."""
    if first_group not in (each["group"] for each in db.discovered_groups()):
        raise UsageError("The groups have changed since they were shown: look at them again.")
    return _adopting_groups.start(db, "Learning all groups")


@Action
def rename_template(db: Database, name: str, new_name: str) -> Outcome:
    db.rename_template(name, new_name)
    return Outcome(f"Renamed to {new_name}.")


@Action
def remove_template(db: Database, name: str) -> Outcome:
    return _removing.start(db, f"Removing {name}", name=name)


def _check_is_new(db: Database, name: str) -> None:
    """Under a name in use, the pages would become examples of that template, for good."""
    if name in db.template_names().values():
        raise UsageError(f"There is a template “{name}” already: choose it, or another name.")


@reports("add_template")
def _learning_files(templates: list[Row]) -> Outcome:
    [template] = templates
    message = f"{template['name']} has {counted(template['example_count'], 'example')}."
    return Outcome(message, go=f"/templates/{template['template_id']}")


@reports("adopt_pages")
def _adopting_pages(templates: list[Row]) -> Outcome:
    return Outcome(f"Made the template {templates[0]['name']}.")


@reports("adopt_group")
def _adopting_group(templates: list[Row]) -> Outcome:
    return Outcome(f"The group is now the template {templates[0]['name']}.")


@reports("adopt_all_groups")
def _adopting_groups(templates: list[Row]) -> Outcome:
    return Outcome(f"Made {counted(len(templates), 'template')}.")


@reports("discover")
def _discovering(pages: list[Row]) -> Outcome:
    count = len({page["group"] for page in pages})
    return Outcome(f"Found {counted(count, 'group')} among the unknown pages.")


@reports("remove_template")
def _removing(_: object) -> Outcome:
    return Outcome("The template is removed. History can undo that.", go="/templates")
