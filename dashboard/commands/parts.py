"""Saying where the forms in a batch begin."""

from docdb.api import Database
from docdb.dashboard.ui.controls import button
from docdb.dashboard.ui.widgets import Content
from docdb.dashboard.web.actions import Action, Outcome


@Action
def split_part(db: Database, document_id: int, page: int) -> Outcome:
    db.split_part(document_id, page, wait=False)
    return Outcome(f"A part begins at page {page}.")


@Action
def join_part(db: Database, document_id: int, page: int) -> Outcome:
    db.join_part(document_id, page, wait=False)
    return Outcome(f"Page {page} belongs to the part before it.")


def split_button(document_id: int, page: int, look: str = "", key: str | None = None) -> Content:
    action = split_part.at(document_id=document_id, page=page)
    return button(f"Begin a part at page {page}", "split", key=key, look=look, action=action)


def join_button(document_id: int, page: int, look: str = "", key: str | None = None) -> Content:
    action = join_part.at(document_id=document_id, page=page)
    return button(f"Join page {page} to the part before", "join", key=key, look=look, action=action)
