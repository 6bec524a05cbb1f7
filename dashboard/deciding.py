"""People's decisions about pages, from the review queue and from the viewer."""

from collections import defaultdict

from docdb.api import Database
from docdb.api.browsing_review import Doubt
from docdb.dashboard.actions import Action, Outcome
from docdb.dashboard.tasks import tasks
from docdb.dashboard.wording import counted
from docdb.errors import UsageError

_MOST_EXAMPLES = 5  # pages of a selection to learn from; the others are only assigned


@Action
def decide(
    db: Database, page_ids: list[int], template: str | None = None, then: str | None = None
) -> Outcome:
    """Without a template: they are no form. `then` is the address to show afterwards."""
    return _decided([db.decide(page_ids, template)], len(page_ids), template or "not a form", then)


@Action
def confirm(db: Database, page_ids: list[int], then: str | None = None) -> Outcome:
    """Each page is its own best guess. Those that have none stay as they are."""
    guessed = defaultdict(list)
    for page in db.describe_pages(page_ids):
        if page["candidate"]:
            guessed[page["candidate"]].append(page["page_id"])
    if not guessed:
        raise UsageError("There is no guess to confirm.")
    decision_ids = [db.decide(pages, template) for template, pages in guessed.items()]
    return _decided(decision_ids, sum(map(len, guessed.values())), ", ".join(guessed), then)


@Action
def dismiss_all(db: Database, queue: Doubt, collection: str | None = None) -> Outcome:
    """No page of a queue is a form."""

    def work(db: Database) -> Outcome:
        page_ids = db.waiting_pages(queue, collection)
        return _decided([db.decide(page_ids, None)], len(page_ids), "not a form", None)

    return tasks().start("Emptying the queue", work)


@Action
def learn(db: Database, page_ids: list[int], name: str, then: str | None = None) -> Outcome:
    """A new template from pages, or more examples for one that exists."""
    is_new = name not in db.template_names().values()

    def work(db: Database) -> Outcome:
        db.add_template_from_pages(name, page_ids[:_MOST_EXAMPLES])
        decision_id = db.decide(page_ids, name)
        way_back = unlearn.at(name=name) if is_new else undo_decisions.at(decision_ids=decision_id)
        message = f"Made the template {name}." if is_new else f"Added examples to {name}."
        return Outcome(message, go=then, undo=way_back)

    return tasks().start(f"Learning {name}", work)


@Action
def unlearn(db: Database, name: str, then: str | None = None) -> Outcome:
    def work(db: Database) -> Outcome:
        db.remove_template(name)
        return Outcome(f"Removed the template {name}.", go=then)

    return tasks().start(f"Removing {name}", work)


@Action
def undo_decisions(db: Database, decision_ids: list[int], then: str | None = None) -> Outcome:
    for decision_id in reversed(decision_ids):
        db.undo_decision(decision_id)
    return Outcome("The decision is taken back.", go=then)


def _decided(decision_ids: list[int], count: int, answer: str, then: str | None) -> Outcome:
    way_back = undo_decisions.at(decision_ids=decision_ids, then=then)
    return Outcome(f"{counted(count, 'page')}: {answer}", go=then, undo=way_back)
