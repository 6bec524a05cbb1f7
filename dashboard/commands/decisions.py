"""People's decisions about pages, from the review queue and from the viewer.

`then` is the address to show afterwards. With `queue`, the pages must still wait in it: someone
else, or the first of two clicks, may have decided them since they were shown.
"""

from collections import defaultdict
from collections.abc import Mapping

from docdb.api import Database
from docdb.api.browsing.review import Doubt
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.request import Row
from docdb.dashboard.web.tasks import reports
from docdb.errors import UsageError

_MOST_AT_ONCE = 100  # pages; more are decided in the background
_LEAST_LIKENESS = (
    0.25  # of a guess that one key confirms; below it, no print worth naming is shared
)


@Action
def decide(
    db: Database,
    page_ids: list[int],
    template: str | None = None,
    queue: Doubt | None = None,
    then: str | None = None,
) -> Outcome:
    """Without a template: they are no form."""
    if queue:
        _waiting_pages(db, page_ids, queue)
    return _decide(db, {template: page_ids}, then)


@Action
def confirm(db: Database, page_ids: list[int], queue: Doubt, then: str | None = None) -> Outcome:
    """Each page is its own best guess. Those without a likely one stay as they are."""
    guessed: dict[str | None, list[int]] = defaultdict(list)
    for page in _waiting_pages(db, page_ids, queue):
        if has_likely_guess(page):
            guessed[page["candidate"]].append(page["page_id"])
    if not guessed:
        raise UsageError("There is no likely guess to confirm.")
    return _decide(db, guessed, then)


@Action
def dismiss_all(db: Database, queue: Doubt, count: int, collection: str | None = None) -> Outcome:
    """No page of a queue is a form. `count` is how many the person was told of."""
    page_ids = db.waiting_pages(queue, collection)
    if len(page_ids) != count:
        raise UsageError(f"The queue now holds {counted(len(page_ids), 'page')}: look again.")
    if count > _MOST_AT_ONCE:
        return _dismissing.start(db, "Emptying the queue", page_ids=page_ids, template=None)
    return _decide(db, {None: page_ids}, None)


@reports("decide")
def _dismissing(_: object) -> Outcome:
    return Outcome("The queue is empty. History can undo that.")


def has_likely_guess(page: Row) -> bool:
    is_alike = page["status"] == "ambiguous" or page["confidence"] >= _LEAST_LIKENESS
    return page["candidate"] is not None and is_alike


def is_waiting(page: Row, queue: Doubt) -> bool:
    return page["status"] == queue and page["source"] != "person"


def _waiting_pages(db: Database, page_ids: list[int], queue: Doubt) -> list[Row]:
    pages = db.describe_pages(page_ids)
    for page in pages:
        if not is_waiting(page, queue):
            place = f"{page['name']}, page {page['page_number']},"
            raise UsageError(f"{place} has been decided since it was shown. Nothing was changed.")
    return pages


def _decide(db: Database, pages: Mapping[str | None, list[int]], then: str | None) -> Outcome:
    """Their fields are read afterwards, so that the next page is there at once."""
    for template, page_ids in pages.items():
        db.decide(page_ids, template, wait=False)
    count, answers = sum(map(len, pages.values())), (name or "not a form" for name in pages)
    return Outcome(f"{counted(count, 'page')}: {', '.join(answers)}", then)
