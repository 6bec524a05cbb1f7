"""Numbers, times and names as the pages write them."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

FIELD_KINDS = {
    "text": "Text",
    "number": "Number",
    "date": "Date",
    "checkbox": "Check box",
    "signature": "Signed or not",
    "rows": "Line items",
}
_CHANGES = {
    "decision": "Decided a page",
    "value": "Corrected {subject}",
    "label": "Labelled a block",
    "boundary": "Set where a part begins",
    "template_added": "Made the template {subject}",
    "template_renamed": "Renamed a template",
    "template_removed": "Removed the template {subject}",
    "example_added": "Added an example to {subject}",
    "field_added": "Added the field {subject}",
    "field_changed": "Changed the field {subject}",
    "field_removed": "Removed the field {subject}",
    "assertion_added": "Added an assertion to {subject}",
    "assertion_removed": "Removed an assertion of {subject}",
    "run_renamed": "Renamed {subject}",
    "run_pinned": "Set the pinned run of {subject}",
    "run_removed": "Removed {subject}",
    "property_changed": "Changed the property {subject}",
    "property_removed": "Removed the property {subject}",
    "labels_trained": "Had the labels of {subject} learnt",
    "documents_deleted": "Deleted {before} of {subject}",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def times(lift: float | None) -> str:
    """A lift is None where the baseline is 0: nothing else behaves so."""
    return "∞" if lift is None else f"{lift:,.{0 if lift >= 10 else 1}f}\N{MULTIPLICATION SIGN}"


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def moment(when: datetime) -> str:
    return f"{day(when)}, {when:%H:%M %Z}"


def spoken(label: str) -> str:
    return label.replace("_", " ")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest].rstrip()}…"


def page_range(first: int, last: int) -> str:
    return f"Page {first}" if first == last else f"Pages {first}\N{EN DASH}{last}"


def table_size(table: Mapping[str, Any]) -> str:
    return f"{counted(table['rows'], 'row')}, {counted(table['columns'], 'column')}"


def setting(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def run_title(run: Mapping[str, Any]) -> str:
    name = run["name"] or f"{run['run_id']}: {run['collection']}, {moment(run['started_at'])}"
    return f"{name} (pinned)" if run["is_pinned"] else name


def change_title(change: Mapping[str, Any], others: int) -> str:
    """`others` is how many more changes its step has."""
    title = _CHANGES[change["kind"]].format_map(change)
    return f"{title}, with {counted(others, 'more change')}" if others else title


def chance(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"
