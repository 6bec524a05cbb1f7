"""The weights that a field starts from, by the role that it plays on a bill."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

Weights = dict[str, float]  # by feature

LABELLED = "labelled"  # the role that expects only a caption like the field's name


class PresetField(NamedTuple):
    shape: str
    role: str


PRESETS = {
    "invoice": {
        "seller": PresetField("name", "seller"),
        "number": PresetField("code", "number"),
        "date": PresetField("date", "issued"),
        "total": PresetField("amount", "total"),
        "tax": PresetField("amount", "tax"),
    }
}
OPTIONAL = ("tax",)  # the roles that a bill may well lack


def roles_of(shape: str) -> list[str]:
    return [LABELLED, *(name for name, each in _table(shape).items() if isinstance(each, dict))]


@cache
def weights_of(shape: str, role: str) -> Weights:
    own = _table("any" if role == LABELLED else shape)[role]
    merged = _table("any") | _table(shape) | own
    return {name: float(each) for name, each in merged.items() if not isinstance(each, dict)}


def changed(start: Weights, changes: Weights) -> Weights:
    return start | {name: start.get(name, 0) + each for name, each in changes.items()}


@cache
def _table(shape: str) -> dict[str, Any]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return dict(tables.get(shape, {}))
