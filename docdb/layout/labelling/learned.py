"""A model learnt from corrections. It overrules the shipped one only where people did."""

import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property

import numpy as np

from docdb.layout import labelling
from docdb.layout.labelling.default_model import Opinion, shipped_opinion
from docdb.layout.labelling.features import WORD, as_rows, block_features, telling_words
from docdb.layout.labelling.forest import Forest
from docdb.layout.labelling.likeness import Neighbourhoods
from docdb.layout.outline.document import Document
from docdb.layout.outline.outline import Outline


@dataclass(frozen=True)
class LearningSettings:
    trees: int = 150  # a few examples need many trees for steady votes
    breadth: float = 0.2  # share of the features that a split chooses from; fewer spread the risk
    deference: float = 0.5  # the weight of a vote for the shipped label: it has most examples
    unreviewed: float = 0.3  # the weight of a block that people left alone, against a corrected one
    reviewed: float = 0.7  # share of a page's text blocks that people label if they label it whole


SETTINGS = LearningSettings()
_AS_SHIPPED = ""  # the forest's answer for "the shipped model is right"


@dataclass
class Example:
    """A document, with a person's label or "" for each block."""

    document: Document
    given: np.ndarray

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.document)

    @cached_property
    def shipped(self) -> Opinion:
        return shipped_opinion(self.outline)

    @property
    def given_shares(self) -> np.ndarray:
        """For each block, the share of its page's text blocks that have a person's label."""
        pages = self.document.pages
        given, texts = (
            np.bincount(pages, self.given != ""),
            np.bincount(pages, self.document.has_text),
        )
        return (given / texts.clip(1))[pages]


@dataclass(frozen=True)
class Learned:
    """`features` names the columns that the forest and the neighbourhoods refer to."""

    features: list[str]
    forest: Forest
    neighbourhoods: Neighbourhoods

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Learned":
        vocabulary = telling_words([(each.document, each.given) for each in examples])
        found = [block_features(each.document, each.shipped, vocabulary) for each in examples]
        names = list(found[0])
        rows = np.vstack([as_rows(features, names) for features in found])
        given = np.concatenate([each.given for each in examples])
        shipped = np.concatenate([each.shipped.choices for each in examples])
        shares = np.concatenate([each.given_shares for each in examples])
        is_given = given != ""
        is_overruled = is_given & (given != shipped)
        # On a page that nobody looked at, the very mistake that was corrected may still stand.
        is_known = (shares > 0) | ~np.isin(shipped, shipped[is_overruled])
        forest = labelling.forest_growing.grow_forest(
            rows[is_known],
            np.where(is_overruled, given, _AS_SHIPPED)[is_known],
            np.where(is_given, 1, SETTINGS.unreviewed)[is_known],
            SETTINGS.trees,
            SETTINGS.breadth,
        )
        is_reviewed = shares[is_given] > SETTINGS.reviewed
        around = Neighbourhoods.around(rows[is_given], names, given[is_given], is_reviewed)
        return cls(names, forest, around)

    @classmethod
    def from_bytes(cls, features: list[str], data: bytes) -> "Learned":
        arrays = np.load(io.BytesIO(data), allow_pickle=False)
        forest, around = (
            [arrays[each.name] for each in fields(kind)] for kind in (Forest, Neighbourhoods)
        )
        return cls(features, Forest(*forest), Neighbourhoods(*around))

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        np.savez_compressed(stream, **asdict(self.forest), **asdict(self.neighbourhoods))
        return stream.getvalue()

    def opinion(self, example: Example) -> Opinion:
        shipped, answers = example.shipped, self.forest.labels
        vocabulary = [name.removeprefix(WORD) for name in self.features if name.startswith(WORD)]
        rows = as_rows(block_features(example.document, shipped, vocabulary), self.features)
        votes, is_own = self.forest.probabilities(rows), answers != _AS_SHIPPED
        labels = np.union1d(shipped.labels, answers[is_own])
        as_shipped, own = np.zeros((2, len(rows), len(labels)))
        as_shipped[:, np.searchsorted(labels, shipped.labels)] = shipped.probabilities
        for label, its_votes in zip(answers[is_own], votes.T[is_own], strict=True):
            voted = np.flatnonzero(its_votes)
            alike = voted[self.neighbourhoods.hold(rows[voted], self.features, label)]
            own[alike, np.searchsorted(labels, label)] = its_votes[alike]
        weights = (
            own + SETTINGS.deference * (1 - own.sum(axis=1, keepdims=True)).clip(0) * as_shipped
        )
        return Opinion(labels, weights / weights.sum(axis=1, keepdims=True))
