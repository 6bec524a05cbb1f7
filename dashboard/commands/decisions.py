"""People's decisions about pages, from the review queue and from the viewer.

`then` is the address to show after a decision, and again after it is taken back.
"""

from collections import defaultdict
from collections.abc import Mapping

from docdb.api import Database
from docdb.api.browsing.review import Doubt
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.tasks import tasks
from docdb.errors import UsageError

_MOST_EXAMPLES = 5  # pages of a selection to learn from; the others are only assigned


@Action
def decide(
    db: Database, page_ids: list[int], template: str | None = None, then: str | None = None
) -> Outcome:
    """Without a template: they are no form."""
    return _decide(db, {template: page_ids}, then)


@Action
def confirm(db: Database, page_ids: list[int], then: str | None = None) -> Outcome:
    """Each page is its own best guess. Those that have none stay as they are."""
    guessed: dict[str | None, list[int]] = defaultdict(list)
    for page in db.describe_pages(page_ids):
        if page["candidate"]:
            guessed[page["candidate"]].append(page["page_id"])
    if not guessed:
        raise UsageError("There is no guess to confirm.")
    return _decide(db, guessed, then)


@Action
def dismiss_all(db: Database, queue: Doubt, collection: str | None = None) -> Outcome:
    """No page of a queue is a form."""

    def work(db: Database) -> Outcome:
        return _decide(db, {None: db.waiting_pages(queue, collection)}, None)

    return tasks().start("Emptying the queue", work)


@Action
def undo_decisions(db: Database, decision_ids: list[int], then: str | None = None) -> Outcome:
    for decision_id in reversed(decision_ids):
        db.undo_decision(decision_id, wait=False)
    tasks().catch_up()
    return Outcome("The decision is taken back.", go=then)


@Action
def learn(db: Database, page_ids: list[int], name: str, then: str | None = None) -> Outcome:
    """A new template from pages."""
    check_is_new(db, name)

    def work(db: Database) -> Outcome:
        db.add_template_from_pages(name, page_ids[:_MOST_EXAMPLES])
        db.decide(page_ids, name)
        return Outcome(f"Made the template {name}.", then, unlearn.at(name=name, then=then))

    return tasks().start(f"Learning {name}", work)


@Action
def unlearn(db: Database, name: str, then: str | None = None) -> Outcome:
    def work(db: Database) -> Outcome:
        db.remove_template(name)
        return Outcome(f"Removed the template {name}.", go=then)

    return tasks().start(f"Removing {name}", work)


def check_is_new(db: Database, name: str) -> None:
    """Under a name in use, the pages would become examples of that template, for good."""
    if name in db.template_names().values():
        raise UsageError(f"There is a template “{name}” already: choose it, or another name.")


def _decide(db: Database, pages: Mapping[str | None, list[int]], then: str | None) -> Outcome:
    """Their fields are read afterwards, so that the next page is there at once."""
    decision_ids = [db.decide(ids, template, wait=False) for template, ids in pages.items()]
    if any(pages):
        tasks().catch_up()
    count, answers = sum(map(len, pages.values())), (name or "not a form" for name in pages)
    way_back = undo_decisions.at(decision_ids=decision_ids, then=then)
    return Outcome(f"{counted(count, 'page')}: {', '.join(answers)}", then, way_back)
