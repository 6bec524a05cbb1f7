"""Mined rules as a classifier: a label gains where its rules hold, and loses where they break."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.layout.labelling.default_model import Opinion
from docdb.layout.outline.document import Document
from docdb.layout.segment.relations import Relation, find_relations

_RULES_A_LABEL = 12  # the leading ones; later ones repeat them
_DOUBT = 0.05  # no rule and no model is trusted to be right more often than 1 less this

Literal = list[Any]  # predicate, subject, object and value, as in the view rule_literals


@dataclass(frozen=True)
class RuleSet:
    """A copy of what is needed of a run, so that a model outlives the run. All plain data."""

    rules: list[dict[str, Any]]
    bins: dict[str, list[tuple[float, str]]]  # for each measure, where each bin starts
    parents: dict[str, str | None]

    @classmethod
    def latest(cls, conn: Connection, collection: str) -> "RuleSet":
        """The leading rules about one or two blocks, of a collection's newest run."""
        predicates = ["is_a", "type_of", "has_term", "at_page", *_MEASURES, *_RELATIONS]
        wanted = {"collection": collection, "predicates": predicates, "most": _RULES_A_LABEL}
        return cls(**scalar(conn, query("layout/rule_set"), wanted))

    def weighed(self, opinion: Opinion, document: Document, terms: list[list[str]]) -> Opinion:
        """An opinion after the rules, which take the neighbours' labels from it."""
        facts = _Facts(self, document, terms, opinion.choices.tolist())
        evidence = defaultdict(list)
        for rule in self.rules:
            applies = facts.match(rule["antecedent"])
            holds = facts.match(rule["antecedent"] + rule["consequent"])
            own, others = (
                min(max(rule[key], _DOUBT), 1 - _DOUBT) for key in ("confidence", "baseline")
            )
            odds = np.where(holds, math.log(own / others), math.log((1 - own) / (1 - others)))
            evidence[rule["target"]].append(odds * applies)
        probabilities = opinion.probabilities + _DOUBT / len(opinion.labels)
        for at, label in enumerate(opinion.labels.tolist()):
            if label in evidence:  # a label's rules overlap, so they are averaged and not added
                probabilities[:, at] *= np.exp(np.mean(evidence[label], axis=0))
        return Opinion(opinion.labels, probabilities / probabilities.sum(axis=1, keepdims=True))


_MEASURES = ("width", "height", "x_centre", "y_centre", "font_size")
_RELATIONS = {name.lower(): relation for name, relation in Relation.__members__.items()}


@dataclass
class _Facts:
    """What holds of a document's blocks, in the predicates of mining."""

    rule_set: RuleSet
    document: Document
    terms: list[list[str]]
    labels: list[str]

    def match(self, literals: list[Literal]) -> np.ndarray:
        """The blocks that can be A, with some neighbour as B if the literals have one."""
        able = {variable: np.ones(len(self.document), bool) for variable in "AB"}
        masks = {"A": 0, "B": 0}  # of the pair, by the variable that it starts from
        for predicate, subject, other, value in literals:
            if other:
                masks[subject] |= _RELATIONS[predicate]
            else:
                able[subject] &= self._holding.get((predicate, value), False)
        if not any(masks.values()):
            return able["A"]
        first, second, mask = self._pairs
        a, b = (first, second) if masks["A"] else (second, first)
        wanted = masks["A"] | masks["B"]
        found = np.zeros(len(self.document), bool)
        found[a[(mask & wanted == wanted) & able["B"][b]]] = True
        return found & able["A"]

    @cached_property
    def _pairs(self) -> np.ndarray:
        document = self.document
        pairs = [
            (page.start + one, page.start + other, mask)
            for page in document.page_slices
            for one, other, mask in find_relations(
                document.boxes[page], document.measure("is_line")[page] > 0
            )
        ]
        return np.array(pairs, int).reshape(-1, 3).T

    @cached_property
    def _holding(self) -> dict[tuple[str, str], np.ndarray]:
        holding: dict[tuple[str, str], np.ndarray] = defaultdict(
            lambda: np.zeros(len(self.document), bool)
        )
        for at in range(len(self.document)):
            for fact in self._of_block(at):
                holding[fact][at] = True
        return holding

    def _of_block(self, at: int) -> list[tuple[str, str]]:
        block, page, last = (
            self.document.blocks[at],
            self.document.pages[at],
            self.document.page_count,
        )
        facts = [("type_of", block.block_type), *(("has_term", term) for term in self.terms[at])]
        label: str | None = self.labels[at]
        while label:
            facts.append(("is_a", label))
            label = self.rule_set.parents.get(label)
        places = {
            "first": page == 1,
            "intermediate": 1 < page < last - 1,
            "last_but_one": page == last - 1,
            "last": page == last,
        }
        facts += [("at_page", place) for place, holds in places.items() if holds]
        for predicate, bins in self.rule_set.bins.items():
            value = (
                (self.document.sizes[at] or math.nan)
                if predicate == "font_size"
                else getattr(block.box, predicate)
            )
            facts += [(predicate, name) for low, name in bins if low <= value][-1:]
        return facts
