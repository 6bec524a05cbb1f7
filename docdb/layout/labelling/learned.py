"""A model learned from corrections. It overrules the shipped one only where people did."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np
from psycopg.types.json import Jsonb

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.layout.labelling.associative import RuleSet
from docdb.layout.labelling.default_model import Opinion, shipped_opinion
from docdb.layout.labelling.features import block_traits, telling_words
from docdb.layout.labelling.forest import Forest
from docdb.layout.outline.document import Document
from docdb.layout.outline.outline import Outline


@dataclass(frozen=True)
class LearningSettings:
    trees: int = 150  # a few examples need many trees for steady votes
    breadth: float = 0.2  # share of the traits that a split chooses from; fewer spread the risk
    deference: float = 0.5  # the weight of a vote for the shipped label: it has most examples
    unreviewed: float = 0.3  # the weight of a block that people left alone, against a corrected one


SETTINGS = LearningSettings()
_AS_SHIPPED = ""  # the forest's answer for "the shipped model is right"


@dataclass
class Example:
    """A document, with a person's label or "" for each block, and each block's terms."""

    document: Document
    given: np.ndarray
    terms: list[list[str]]

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.document)

    @cached_property
    def shipped(self) -> Opinion:
        return shipped_opinion(self.outline)


@dataclass(frozen=True)
class Learned:
    vocabulary: list[str]
    forest: Forest
    rule_set: RuleSet | None = None

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Learned":
        vocabulary = telling_words([(each.document, each.given) for each in examples])
        traits = np.vstack(
            [block_traits(each.document, each.shipped, vocabulary) for each in examples]
        )
        given = np.concatenate([each.given for each in examples])
        shipped = np.concatenate([each.shipped.choices for each in examples])
        is_overruled = (given != "") & (given != shipped)
        # On a page that nobody looked at, the very mistake that was corrected may still stand.
        was_seen = np.concatenate([_on_corrected_pages(each) for each in examples])
        is_known = was_seen | ~np.isin(shipped, shipped[is_overruled])
        answers = np.where(is_overruled, given, _AS_SHIPPED)[is_known]
        weights = np.where(given != "", 1, SETTINGS.unreviewed)[is_known]
        forest = Forest.grown(
            traits[is_known], answers, weights, SETTINGS.trees, breadth=SETTINGS.breadth
        )
        return cls(vocabulary, forest)

    @classmethod
    def load(cls, conn: Connection, document_id: int, is_article: bool) -> "Learned | None":
        """The model of a document's collection for its kind, if one was trained."""
        row = conn.execute(query("layout/model"), [document_id, is_article], binary=True).fetchone()
        if row is None:
            return None
        vocabulary, forest, rule_set = row
        return cls(vocabulary, Forest.from_bytes(forest), rule_set and RuleSet(**rule_set))

    def store(self, conn: Connection, collection: str, for_articles: bool) -> None:
        rule_set = self.rule_set and Jsonb(asdict(self.rule_set))
        values = [collection, for_articles, self.vocabulary, self.forest.to_bytes(), rule_set]
        conn.execute("INSERT INTO docdb_store.label_models VALUES (%s, %s, %s, %s, %s)", values)

    def opinion(self, example: Example) -> Opinion:
        shipped, answers = example.shipped, self.forest.labels
        votes = self.forest.probabilities(block_traits(example.document, shipped, self.vocabulary))
        is_own = answers != _AS_SHIPPED
        labels = np.union1d(shipped.labels, answers[is_own])
        probabilities = np.zeros((len(votes), len(labels)))
        probabilities[:, np.searchsorted(labels, answers[is_own])] = votes[:, is_own]
        deferred = SETTINGS.deference * votes[:, ~is_own].sum(axis=1, keepdims=True)
        probabilities[:, np.searchsorted(labels, shipped.labels)] += (
            deferred * shipped.probabilities
        )
        opinion = Opinion(labels, probabilities / probabilities.sum(axis=1, keepdims=True))
        return (
            self.rule_set.weighed(opinion, example.document, example.terms)
            if self.rule_set
            else opinion
        )


def _on_corrected_pages(example: Example) -> np.ndarray:
    pages = example.document.pages
    return np.isin(pages, pages[example.given != ""])
