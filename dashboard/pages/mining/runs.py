"""The runs with their settings, to be named, pinned and removed."""

from dash import html

from docdb import mining
from docdb.api import Database
from docdb.dashboard.commands.mining import (
    SETTINGS,
    mining_dialog,
    name_run,
    pin_run,
    remove_run,
    unpin_run,
)
from docdb.dashboard.ui.controls import back_to, button
from docdb.dashboard.ui.inputs import form_dialog, removal, text_input
from docdb.dashboard.ui.widgets import Content, Screen, badge, div, empty, header, muted, table
from docdb.dashboard.ui.wording import counted, moment, setting, spoken
from docdb.dashboard.web.request import Row, link


def show(db: Database) -> Screen:
    runs, start = db.describe_runs(), button("Mine", "play", look="primary", opens="mine")
    top = header("Runs", start, note=counted(len(runs), "run"), back=back_to("/rules"))
    if runs:
        content = table(("Run", "Found", "Settings", ""), map(_row, runs), "runs-table stacked")
    else:
        content = empty("rules", "No runs yet", "Each mining is kept here, with its settings.")
    return Screen("Runs", [top, content, mining_dialog(db, runs[0] if runs else None)])


def _name(run: Row) -> str:
    return run["name"] or f"Run {run['run_id']}"


def _row(run: Row) -> list[Content]:
    title = html.A(_name(run), href=link("/rules", run=run["run_id"]))
    marks = div(
        "badges",
        run["is_pinned"] and badge("pinned for checks", "good"),
        not run["is_complete"] and badge("incomplete", "doubt"),
        run["is_stale"] and badge("has lost documents", "doubt"),
    )
    found = counted(int(run["rule_count"] or 0), "rule"), counted(run["document_count"], "document")
    return [
        [title, html.Div(muted(f"{run['collection']} · {moment(run['started_at'])}")), marks],
        " in ".join(found),
        muted(_settings(run["settings"])),
        _controls(run),
    ]


def _settings(settings: Row) -> str:
    """The four that the dialog asks for, and the plain ones that differ from their defaults."""
    defaults = vars(mining.Settings())
    return " · ".join(
        f"{spoken(name)} {setting(value)}"
        for name, value in settings.items()
        if name in SETTINGS
        or (not isinstance(value, dict) and setting(value) != setting(defaults.get(name)))
    )


def _controls(run: Row) -> Content:
    run_id, naming = run["run_id"], name_run.at(run=run["run_id"])
    if run["is_pinned"]:
        pin = button("Unpin", "pin", look="bare quiet chosen", action=unpin_run.at(run=run_id))
    else:
        pin = button("Pin for checks", "pin", look="bare quiet", action=pin_run.at(run=run_id))
    name = text_input("name", run["name"], label="Name")
    loss = f"{_name(run)} goes, with its rules and the violations of them."
    return div(
        "controls end unbroken",
        button("Name it", "edit", look="bare quiet", opens=naming),
        form_dialog(naming, f"Name run {run_id}", naming, "Save", name),
        pin,
        removal("run", remove_run.at(run=run_id), loss, look="bare quiet"),
    )
