"""What has been learnt of a field, as plain data, and its candidates on a part."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from docdb.fields.learning.candidates import SHAPES, Candidate, candidates_in, matches
from docdb.fields.learning.features.describer import Describer
from docdb.fields.learning.roles import Weights, changed, weights_of
from docdb.fields.learning.senders import Memory, Precedent, letterhead_of
from docdb.fields.spans.credit_notes import is_credit_note
from docdb.fields.spans.finding import customary_order
from docdb.fields.spans.phrases import PhrasedPage
from docdb.fields.tuning import LEARNING

Ranking = list[tuple[float, list[Candidate]]]

NOTHING = "nothing"  # the one feature of the answer that no candidate is the value


@dataclass(frozen=True)
class Model:
    name: str
    shape: str
    role: str
    notation: str | None = None
    changes: Weights = field(default_factory=dict)  # to the role's weights, by feature
    threshold: float = LEARNING.least_confidence
    is_on_first_page: bool = False
    printed: list[str] = field(default_factory=list)  # the phrases that many examples have
    precedents: list[Precedent] = field(default_factory=list)
    customs: list[str] = field(default_factory=list)  # the examples' countries' orders of dates
    credit_sign: int | None = None  # that people give a credit note's amounts, once one has

    @property
    def kind(self) -> str:
        return SHAPES[self.shape]

    @cached_property
    def weights(self) -> Weights:
        return changed(weights_of(self.shape, self.role), self.changes)

    def notation_for(self, pages: Sequence[PhrasedPage]) -> str | None:
        """The field's, which says nothing of a date from a country with another custom."""
        custom = customary_order(pages) if self.kind == "date" and self.notation != "ymd" else None
        if self.notation is None:
            return custom
        return self.notation if custom in (None, self.notation, *self.customs) else None

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, text: str) -> "Model":
        stored = json.loads(text)
        return cls(**stored | {"precedents": [Precedent(**each) for each in stored["precedents"]]})


class Search:
    """One field's candidates on one part, with their features."""

    def __init__(
        self,
        model: Model,
        pages: Sequence[PhrasedPage],
        precedents: Sequence[Precedent] | None = None,
    ) -> None:
        self.model, self.pages = model, pages[:1] if model.is_on_first_page else pages
        self.precedents = model.precedents if precedents is None else precedents
        self.memory = Memory(self.precedents, letterhead_of(pages), model.kind)
        notation = self.memory.notation or model.notation_for(pages)
        found, self.notation = candidates_in(self.pages, model.shape, notation)
        self._describe(found)

    def ranked(self, weights: Weights) -> tuple[Ranking, float]:
        """Each value's probability and candidates, the best first; and the probability of none."""
        scores = [sum(weights.get(name, 0) for name in names) for names in self.features]
        top = max([*scores, weights[NOTHING]])
        odds: dict[str, float] = {}
        equals: dict[str, list[Candidate]] = {}
        for at in sorted(range(len(scores)), key=scores.__getitem__, reverse=True):
            key = self.candidates[at].key
            odds[key] = odds.get(key, 0) + math.exp(scores[at] - top)
            equals.setdefault(key, []).append(self.candidates[at])
        none = math.exp(weights[NOTHING] - top)
        total = none + sum(odds.values())
        keys = sorted(odds, key=odds.__getitem__, reverse=True)
        return [(odds[key] / total, equals[key]) for key in keys], none / total

    @property
    def is_credit(self) -> bool:
        """Whether an amount is sought on a credit note."""
        return self.model.shape == "amount" and any(map(is_credit_note, self.pages[:1]))

    def matching(self, candidates: Sequence[Candidate], value: str) -> list[Candidate]:
        """Those that are a known value, though a credit note prints it without its sign."""
        found = matches(candidates, value, self.model.kind)
        return found or (matches(candidates, value.lstrip("-"), "number") if self.is_credit else [])

    def revise(self, changes: dict[Candidate, Candidate]) -> None:
        """Put other readings in the place of some candidates."""
        self._describe([changes.get(each, each) for each in self._all])

    def _describe(self, found: list[Candidate]) -> None:
        self._all, self.describer = found, Describer(self.model.name, self.model.shape, found)
        self.candidates = self.describer.distinct()
        self.features = list(self.memory.features(self.candidates))
        printed = set(self.model.printed)
        for candidate, names in zip(self.candidates, self.features, strict=True):
            names += self.describer.features(candidate)
            if "".join(candidate.captions.own) in printed:
                names.append("caption is printed")
            if candidate.key in printed and "known value" not in names:
                names.append("printed")
