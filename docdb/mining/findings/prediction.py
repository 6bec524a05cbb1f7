"""Gives a property to the documents that lack it, by rules learnt from those that have it.

Each feature makes a rule for each value: if a document has the feature, it has the value. Rules
that fire together would count the same evidence twice, so a logistic regression weighs them.
"""

import logging
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import Rows
from docdb.errors import InputError
from docdb.mining.findings.features import Features, Kind, open_features
from docdb.mining.findings.groups import by_property
from docdb.mining.findings.oddity import ODDNESS, odd_scores
from docdb.mining.findings.wording import phrases_of
from docdb.mining.language.comparisons import PLACES

logger = logging.getLogger(__name__)

_COLUMNS = "document_id", "name", "value", "confidence", "reasons", "accuracy"
_MOST_VALUES = 200  # each has a weight for every feature


@dataclass(frozen=True)
class Weighing:
    # A rule's say before any is learnt, by its kind: layout is many features of little meaning.
    say: tuple[float, ...] = (1.0, 1.0, 1.0, 0.3, 0.3, 0.7)
    # More for a word that is repeated, and so is what the document is about.
    repeated_word: float = 1.7
    # The power of a rule's correlation with a value by which its say grows.
    sharpness: float = 1.7
    # The rarity, in nats, that is granted to a feature of all documents.
    least_rarity: float = 0.3
    # The inverse of the penalty on weights. Documents are unit vectors, and few.
    freedom: float = 30.0
    # Parts into which the known documents are dealt, to try each on rules from the others.
    folds: int = 5
    # The factors on the scores among which the one that gives the truest confidences is chosen.
    temperatures: tuple[float, ...] = (0.25, 0.5, 0.7, 1.0, 1.4, 2.0)
    # The share of the known documents that one must be odder than, to be of no known kind.
    known_oddness: float = 0.95
    # Reasons given for a document.
    reasons: int = 3


WEIGHING = Weighing()


class RuleSet:
    """Learnt from rows of features and their values, which are numbered up to `value_count`."""

    def __init__(
        self, rows: csr_array, values: np.ndarray, value_count: int, say: np.ndarray
    ) -> None:
        members = np.eye(value_count)[values]
        self.counts = rows.T @ members  # for each feature, its documents of each value
        totals, shares = self.counts.sum(axis=1, keepdims=True), members.mean(axis=0)
        spread = np.sqrt(
            (totals + 1) * (1 - totals / (len(values) + 1)) * (shares * (1 - shares) + 1e-9)
        )
        correlations = np.abs((self.counts - totals * shares) / spread).max(axis=1)
        self._scale = say * correlations**WEIGHING.sharpness
        self.weights = np.zeros((value_count, rows.shape[1]))
        self._offsets = np.where(shares > 0, 0, -30.0)
        if np.count_nonzero(shares) > 1:
            model = LogisticRegression(C=WEIGHING.freedom, class_weight="balanced", max_iter=300)
            model.fit(self.evidence(rows), values)
            # For two values it learns the odds of the second alone.
            sides = np.array([[-0.5], [0.5]]) if len(model.classes_) == 2 else np.ones((1, 1))
            self.weights[model.classes_] = sides * model.coef_
            self._offsets[model.classes_] = sides[:, 0] * model.intercept_

    def evidence(self, rows: csr_array) -> csr_array:
        return csr_array(normalize(rows.multiply(self._scale).tocsr()))

    def scores(self, rows: csr_array) -> np.ndarray:
        return self.evidence(rows) @ self.weights.T + self._offsets


def predict(conn: Connection, collections: list[str], by: str) -> Rows:
    """The surest first. `accuracy` is that on known documents which the rules had not seen."""
    grouping = by_property(conn, collections, by)
    if len(grouping.groups) > _MOST_VALUES or all(len(x.documents) < 2 for x in grouping.groups):
        raise InputError(
            f"{grouping.definition!r} has {len(grouping.groups)} values. To learn it, there must "
            f"be at most {_MOST_VALUES}, and documents must share them."
        )
    with open_features(conn, collections, 2) as features:
        snapshot = features.snapshot
        values, count = grouping.numbers(snapshot.documents), len(grouping.groups)
        known, unknown = np.flatnonzero(values >= 0), np.flatnonzero(values < 0)
        features = _usable(grouping.without_its_own(features), values < 0)
        rows, say = features.matrix(), prior_say(features)
        accuracy, temperature = cross_validate(rows[known], values[known], count, say)
        logger.info(
            "Right for %.0f%% of %d known documents that the rules had not seen; always giving "
            "the commonest value would be right for %.0f%%.",
            *(100 * accuracy, len(known), 100 * np.bincount(values[known]).max() / len(known)),
        )
        if not len(unknown):
            logger.info("Every document has a value of %r already.", grouping.definition)
            return Rows(columns=_COLUMNS)
        rules = RuleSet(rows[known], values[known], count, say)
        confidences = softmax(temperature * rules.scores(rows[unknown]), axis=1)
        given = confidences.argmax(axis=1)
        reasons = _reasons(features, rules, rules.evidence(rows[unknown]), given)
        for place in np.flatnonzero(_is_of_another_kind(features, known)[unknown]):
            confidences[place] = 1 / count
            reasons[place] = (
                f"It is unlike the known documents, so this is a guess. {reasons[place]}"
            )
        documents = [snapshot.documents[each] for each in unknown]
        names = snapshot.names(documents)
    answers = [
        (document, names[document], grouping.groups[value].name, float(sure[value]), why, accuracy)
        for document, value, sure, why in zip(documents, given, confidences, reasons, strict=True)
    ]
    shown = Rows.of(_COLUMNS, sorted(answers, key=lambda each: -each[3]))
    shown.brief = shown.columns[:-1]
    return shown


def prior_say(features: Features) -> np.ndarray:
    """What each feature counts for before any value is seen. A rare one says more."""
    rarity = np.log((features.size + 1) / (features.supports + 1)) + WEIGHING.least_rarity
    is_repeated = np.array([each.times > 1 for each in features.items])
    return np.array(WEIGHING.say)[features.kinds] * rarity * WEIGHING.repeated_word**is_repeated


def cross_validate(
    rows: csr_array, values: np.ndarray, value_count: int, say: np.ndarray
) -> tuple[float, float]:
    """The accuracy on unseen rows, and the temperature that gives them the truest confidences."""
    shuffled = np.random.default_rng(0).permutation(len(values))
    dealt = shuffled[np.argsort(values[shuffled], kind="stable")]
    scores = np.zeros((len(values), value_count))
    for fold in range(min(WEIGHING.folds, len(values))):
        progress.report("Trying the rules", fold, WEIGHING.folds)
        held = dealt[fold :: WEIGHING.folds]
        rest = np.setdiff1d(dealt, held)
        scores[held] = RuleSet(rows[rest], values[rest], value_count, say).scores(rows[held])
    truths = np.arange(len(values)), values

    def likelihood(temperature: float) -> float:
        return np.maximum(log_softmax(temperature * scores, axis=1)[truths], -8).sum()

    return float(np.mean(scores.argmax(axis=1) == values)), max(
        WEIGHING.temperatures, key=likelihood
    )


def _usable(features: Features, is_unknown: np.ndarray) -> Features:
    """Without where a document was filed, and without properties that only known documents have."""
    language = features.snapshot.language
    names = [said and said.name for said in (x.comparison(language) for x in features.items)]
    counts = features.counts(is_unknown | ~is_unknown.any())
    shared = {name for name, count in zip(names, counts, strict=True) if count} - PLACES
    usable = features.chosen([name is None or name in shared for name in names])
    if not usable.items:
        raise InputError("These documents have nothing in common to learn from.")
    return usable


def _is_of_another_kind(features: Features, known: np.ndarray) -> np.ndarray:
    """The rules give any document one of their values, and are sure even where none fits."""
    scores = odd_scores(features, known, neighbours=(1, 1))  # one known document makes a kind
    return scores > max(ODDNESS.least_score, np.quantile(scores[known], WEIGHING.known_oddness))


def _reasons(
    features: Features, rules: RuleSet, evidence: csr_array, given: np.ndarray
) -> list[str]:
    """For each document, the rules that weigh most for its value, each with its record."""
    chosen, language = [], features.snapshot.language
    for place, value in enumerate(given):
        span = slice(*evidence.indptr[place : place + 2])
        rows = evidence.indices[span]
        weights = evidence.data[span] * rules.weights[value, rows]
        best: dict[object, int] = {}
        for each in np.argsort(-weights, kind="stable")[: 10 * WEIGHING.reasons]:
            if weights[each] > 0:
                feature = features.items[rows[each]]
                is_fact = feature.kind == Kind.FACT
                topic = feature.topic(language) if is_fact else feature.term or feature.kind
                best.setdefault(topic, int(rows[each]))
        chosen.append(list(best.values())[: WEIGHING.reasons])
    phrases = phrases_of(features, (row for each in chosen for row in each))

    def reason(row: int, value: int) -> str:
        total, own = round(rules.counts[row].sum()), round(rules.counts[row, value])
        share = "all" if own == total else own
        return f"It {phrases[row]} (like {total} known, {share} with this value)."

    return [
        " ".join(reason(row, value) for row in rows) or "No rule speaks for another value."
        for rows, value in zip(chosen, given, strict=True)
    ]
