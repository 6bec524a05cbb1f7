"""A fillable PDF's own fields: what kind of value each holds, and that value."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal

from docdb.box import Box
from docdb.fields.field import Entry, Zone
from docdb.fields.notation.dates import ORDERS
from docdb.fields.zones.transcript import parsed
from docdb.reading.pdf.fields import Widget

# Acrobat's scripts that format a field, with the decimals and the style of separators.
_NUMBER_FORMAT = re.compile(
    r"AF(?P<what>Number|Percent)_Format\(\s*(?P<decimals>\d\d?)\s*,\s*(?P<style>\d)"
)
_DATE_FORMAT = re.compile(r"AFDate_FormatEx\(\s*\"([^\"]*)")
_STORED_NUMBER = re.compile(r"-?[0-9]{0,30}\.?[0-9]{1,30}")
_FIT = 0.6  # share of a zone and of a widget that the two must have in common to be one


def kind_of(widget: Widget) -> tuple[str, str | None]:
    """With the notation in which it shows."""
    if widget.kind != "text":
        return widget.kind, None
    if number := _NUMBER_FORMAT.match(widget.format_script):
        return "number", "comma" if number["style"] in "23" else "point"
    date = _DATE_FORMAT.match(widget.format_script)
    order = "".join(dict.fromkeys(re.findall("[dmy]", date[1]))) if date else None
    return ("date", order) if order in ORDERS else ("text", None)


def widget_entry(zone: Zone, box: Box, filled: Sequence[Widget], language: str) -> Entry | None:
    """The value of the filled-in widget that is a zone, whose box is on the page as declared."""
    widget = next((each for each in filled if _is_at(Box(*each.box), box)), None)
    if widget is None or zone.kind in ("checkbox", "signature"):
        return None
    text, shown = "\n".join(widget.value.splitlines()), _NUMBER_FORMAT.match(widget.format_script)
    if not (shown and _STORED_NUMBER.fullmatch(text)):
        return parsed(zone, text, language)
    # It is stored with a point and unrounded, however it shows.
    number = Decimal(text) * (100 if shown["what"] == "Percent" else 1)
    step = Decimal(1).scaleb(-int(shown["decimals"]))
    value = f"{number.quantize(step, ROUND_HALF_UP, Context(prec=200)):f}"
    return Entry(value, 1.0, text=text) if zone.kind == "number" else parsed(zone, value, language)


def _is_at(widget: Box, zone: Box) -> bool:
    shared = max(-widget.x_gap(zone), 0) * max(-widget.y_gap(zone), 0)
    return shared > _FIT * max(widget.area, zone.area)
