"""The values of has_property and field_value, such as 'venue = ICML' or 'total >= 100'."""

import re
from typing import NamedTuple

PLACES = frozenset({"collection", "folder"})  # the properties that say where a document was filed

_WRITTEN = re.compile(r"(.*?) (=|>=|<) (.*)", re.DOTALL)
_COUNT = "_count"


class Comparison(NamedTuple):
    name: str
    operator: str
    value: str

    @classmethod
    def of(cls, text: str) -> "Comparison":
        found = _WRITTEN.fullmatch(text)
        assert found
        return cls(*found.groups())

    @property
    def is_cut(self) -> bool:
        return self.operator != "="

    @property
    def is_of_dates(self) -> bool:
        return bool(re.fullmatch(r"\d{4}-\d\d-\d\d", self.value))

    @property
    def counted(self) -> str | None:
        """What a property such as figure_count counts, if it is named so."""
        return self.name.removesuffix(_COUNT) if self.name.endswith(_COUNT) else None
