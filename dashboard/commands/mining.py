"""The dialog that starts a run, and the action behind it."""

from dash import html

from docdb.api import Database
from docdb.dashboard.ui.inputs import choice, form_dialog, text_input
from docdb.dashboard.ui.widgets import Content, div, muted
from docdb.dashboard.ui.wording import counted
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.request import Row
from docdb.dashboard.web.tasks import reports
from docdb.mining import configuration
from docdb.mining.settings import Settings

_SETTINGS = {
    "min_support": ("Support", "Least share of a target's objects"),
    "min_confidence": ("Confidence", "Least share that must follow it"),
    "max_objects": ("Objects", "Most that a rule speaks of"),
    "max_literals": ("Literals", "Most that it says of them"),
}


def mining_dialog(db: Database, run: Row | None) -> Content:
    """It offers the settings of the run in view."""
    collections = db.collections()
    collection = run["collection"] if run else next(iter(collections), None)
    settings = run["settings"] if run else vars(Settings())
    inputs = [
        text_input(name, _written(settings[name]), label=title, description=meaning)
        for name, (title, meaning) in _SETTINGS.items()
    ]
    kept = {"best": "Those worth reading", "all": "Every strong rule"}
    return form_dialog(
        "mine",
        "Mine rules",
        mine.at(),
        "Start",
        div(
            "inline",
            choice("collection", collections, collection, label="Collection"),
            choice("keep", kept, "best", label="Rules to keep"),
        ),
        div("inline", *inputs[:2]),
        div("inline", *inputs[2:]),
        html.P(muted("A threshold is one fraction, or one for each level with commas between.")),
    )


@Action
def mine(
    db: Database,
    min_support: list[float],
    min_confidence: list[float],
    max_objects: int,
    max_literals: int,
    keep: str = "best",
    collection: str | None = None,
) -> Outcome:
    settings = {
        "min_support": min_support,
        "min_confidence": min_confidence,
        "max_objects": max_objects,
        "max_literals": max_literals,
        "all_rules": keep == "all",
    }
    configuration.changed(Settings(), settings)  # so that a refusal comes while the dialog is open
    return _mining.start(db, f"Mining {collection}", collection=collection, **settings)


@reports("mine")
def _mining(targets: list[Row]) -> Outcome:
    return Outcome(f"Found {counted(sum(each['rules'] for each in targets), 'rule')}.", go="/rules")


def _written(setting: object) -> str:
    return ", ".join(map(str, setting)) if isinstance(setting, list | tuple) else str(setting)


@Action
def check(db: Database, collection: str | None = None) -> Outcome:
    return _checking.start(db, f"Checking {collection}", collection=collection)


@reports("check")
def _checking(violations: list[Row]) -> Outcome:
    return Outcome(f"Found {counted(len(violations), 'violation')}.")
