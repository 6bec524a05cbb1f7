"""What a field's earlier values say of a new reading: whether it has their shape and range."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.fields.field import Zone
from docdb.fields.notation.parsing import options


@dataclass(frozen=True)
class PrecedentSettings:
    least: int = 4  # values from which a field has a shape and a range
    most: int = 50  # that are looked at, and as many corrections
    novel: float = 0.15  # share of values with a shape of their own, up to which a new one is odd
    factor: float = 30  # by which a number may exceed all the others
    years: int = 10  # by which a date may lie outside theirs
    odds: float = -2.5  # for a new shape, and again for a value out of range; natural logarithms


SETTINGS = PrecedentSettings()


@dataclass(frozen=True)
class Precedents:
    """`values` are as they are stored: a number has a point, and a date starts with its year."""

    values: Sequence[str] = ()

    def odds(self, text: str, zone: Zone) -> float:
        """0 for a usual value, and below that for an unusual one."""
        if len(self.values) < SETTINGS.least:
            return 0.0
        faults = (
            self._has_new_shape(value, zone.kind) + self._is_out_of_range(value, zone.kind)
            for value in options(text, zone.kind, zone.notation)
        )
        return SETTINGS.odds * min(faults, default=0)

    def _has_new_shape(self, value: str, kind: str) -> bool:
        shapes = self._decimals if kind == "number" else self._patterns
        is_regular = list(shapes.values()).count(1) <= SETTINGS.novel * len(self.values)
        return is_regular and (_decimals if kind == "number" else _pattern)(value) not in shapes

    def _is_out_of_range(self, value: str, kind: str) -> bool:
        if kind == "number":
            largest = max(abs(float(each)) for each in self.values)
            return 0 < SETTINGS.factor * largest < abs(float(value))
        if kind == "date":
            first, last = int(min(self.values)[:4]), int(max(self.values)[:4])
            return not first - SETTINGS.years <= int(value[:4]) <= last + SETTINGS.years
        return False

    @cached_property
    def _patterns(self) -> Counter[str]:
        return Counter(map(_pattern, self.values))

    @cached_property
    def _decimals(self) -> Counter[str]:
        return Counter(map(_decimals, self.values))


NO_PRECEDENTS = Precedents()


def stored_precedents(conn: Connection, field_ids: Collection[int]) -> dict[int, Precedents]:
    """For those of the fields that have values."""
    wanted = {"field_ids": list(field_ids), "most": SETTINGS.most}
    rows = conn.execute(query("fields/precedents"), wanted) if field_ids else ()
    return {field_id: Precedents(values) for field_id, values in rows}


def _pattern(text: str) -> str:
    """Its signs, with 9 for each run of digits and a for each word; a lone letter stays apart."""
    lettered = re.sub(r"[^\W\d_]+", lambda word: "a" if word[0][1:] else "b", text)
    return re.sub(r"\d+", "9", re.sub(r"\s", "", lettered))


def _decimals(number: str) -> str:
    return "9" * len(number.partition(".")[2])
