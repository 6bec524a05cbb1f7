"""Mining, keeping runs, and checking documents against them."""

from dash import html

from docdb import mining
from docdb.api import Database
from docdb.dashboard.ui.inputs import choice, form_dialog, text_input
from docdb.dashboard.ui.widgets import Content, div, muted
from docdb.dashboard.ui.wording import counted, setting
from docdb.dashboard.web.actions import Action, Outcome
from docdb.dashboard.web.request import Row
from docdb.dashboard.web.tasks import reports

SETTINGS = {
    "min_support": ("Support", "Least share of a target's objects"),
    "min_confidence": ("Confidence", "Least share that must follow it"),
    "max_objects": ("Objects", "Most that a rule speaks of"),
    "max_literals": ("Literals", "Most that it says of them"),
}


def mining_dialog(db: Database, run: Row | None) -> Content:
    """It offers the settings of the run in view."""
    settings = run["settings"] if run else vars(mining.Settings())
    inputs = [
        text_input(name, setting(settings[name]), label=title, description=meaning)
        for name, (title, meaning) in SETTINGS.items()
    ]
    kept = {"best": "Those worth reading", "all": "Every strong rule"}
    return form_dialog(
        "mine",
        "Mine rules",
        mine.at(),
        "Start",
        text_input("name", label="Name", placeholder="If you want to find the run again"),
        div(
            "inline",
            choice("collection", db.collections(), run and run["collection"], label="Collection"),
            choice("keep", kept, "best", label="Rules to keep"),
        ),
        div("inline", *inputs[:2]),
        div("inline", *inputs[2:]),
        html.P(muted("A threshold is one fraction, or one for each level with commas between.")),
    )


@Action
def mine(
    db: Database,
    collection: str,
    min_support: list[float],
    min_confidence: list[float],
    max_objects: int,
    max_literals: int,
    keep: str = "best",
    name: str | None = None,
) -> Outcome:
    settings = {
        "min_support": min_support,
        "min_confidence": min_confidence,
        "max_objects": max_objects,
        "max_literals": max_literals,
        "all_rules": keep == "all",
    }
    # Checked now, so that a refusal comes while the dialog is open.
    mining.configuration.changed(mining.Settings(), settings)
    mining.catalogue.require_free_name(db.connection, name)
    return _mining.start(db, f"Mining {collection}", collection=collection, name=name, **settings)


@Action
def name_run(db: Database, run: int, name: str | None = None) -> Outcome:
    db.name_run(run, name)
    return Outcome(f"Run {run} is called {name}." if name else f"Run {run} has no name.")


@Action
def pin_run(db: Database, run: int) -> Outcome:
    db.pin_run(run)
    return Outcome(f"Checks use run {run}, whatever is mined later.")


@Action
def unpin_run(db: Database, run: int) -> Outcome:
    db.unpin_run(run)
    return Outcome("Checks use the newest run again.")


@Action
def remove_run(db: Database, run: int) -> Outcome:
    db.delete_runs(run)
    return Outcome(f"Removed run {run}.")


@Action
def check(db: Database, collection: str, run: int | None = None) -> Outcome:
    return _checking.start(db, f"Checking {collection}", run=run, collection=collection)


@reports("mine")
def _mining(targets: list[Row]) -> Outcome:
    return Outcome(f"Found {counted(sum(each['rules'] for each in targets), 'rule')}.", go="/rules")


@reports("check")
def _checking(violations: list[Row]) -> Outcome:
    return Outcome(f"Found {counted(len(violations), 'violation')}.")
