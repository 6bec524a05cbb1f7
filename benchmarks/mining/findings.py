"""`contrast`, `predict` and `outliers` on real documents.

Lots: `papers/icml2014` is halved at random 100 times. Planted differences: two groups of 100 are
drawn from the papers, invoices and filings together, and 70 of one and 20 of the other are given
a word, one block above another, two more blocks of a label, or a high number in a property.

The peer of `predict` is scikit-learn's TF-IDF (sublinear, without stop words) with a balanced
logistic regression, at C = 10. Both learn from the same random halves. A paper's topic is whether
its title or abstract has one of some words, so the topics are model-labelled.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from benchmarks.figure import Figure, scratch_database
from benchmarks.mining.planting import planted
from docdb.api import Database
from docdb.db.queries import column
from docdb.mining.findings import contrasts, oddity
from docdb.mining.findings.features import Features, Kind, open_features
from docdb.mining.findings.prediction import RuleSet, prior_say
from docdb.mining.findings.significance import Claim

SETS = {
    "icml": "papers/icml2014",
    "jose": "papers/jose",
    "juliacon": "papers/juliacon",
    "adbuy": "values/adbuy",
    "filings": "values/filings",
}
PAPERS = ["icml", "jose", "juliacon"]
_TOPICS = (
    "bayes|posterior|markov|probabilistic|inference",
    "convex|gradient|optimi[sz]ation|convergence",
    "classif|label|supervised",
    "bound|regret|theoretical",
    "matrix|spectral|kernel|rank",
    "simulat|differential|physic|numerical",
)
_DRAWS = 5


def figures(data: Path) -> Iterator[Figure]:
    with scratch_database() as db:
        for collection, folder in SETS.items():
            db.ingest([data / folder], collection=collection)
        yield lots(db)
        yield from predictions(db)
        yield from strangers(db)
        yield planted(db)


def lots(db: Database) -> Figure:
    generator = np.random.default_rng(1)
    with open_features(db.connection, ["icml"], 2) as features:
        halves = (generator.permutation(features.size) % 2 == 0 for _ in range(100))
        found = [
            contrasts.search(features, [Claim(x, 0, False), Claim(~x, 1, False)], 1) for x in halves
        ]
    return Figure("Random groups of `icml2014` with any finding, of 100", sum(map(bool, found)))


def predictions(db: Database, seed: int = 1) -> Iterator[Figure]:
    with open_features(db.connection, PAPERS, 2) as features:
        language = features.snapshot.language
        features = features.chosen([not x.comparison(language) for x in features.items])
    papers = db.sql(
        """SELECT collection, string_agg(text, ' ') AS text,
                  string_agg(CASE WHEN label IN ('title', 'abstract') THEN text ELSE '' END, ' ')
                      AS lead
           FROM documents JOIN blocks USING (document_id) WHERE collection = ANY (%s)
           GROUP BY document_id, collection ORDER BY document_id""",
        [PAPERS],
    )
    texts = np.array([row["text"] for row in papers], object)
    venues = np.array([PAPERS.index(row["collection"]) for row in papers])
    topics = [
        np.array([int(bool(re.search(x, row["lead"], re.I))) for row in papers]) for x in _TOPICS
    ]
    for name, questions in ("venue", [venues]), ("topic", topics):
        own, peer = np.mean([_accuracies(features, texts, x, seed) for x in questions], axis=0)
        for what, summary in ("mean", np.mean), ("worst draw", np.min):
            title = f"`predict` by {name}, {what}"
            yield Figure(title, 100 * summary(own), "%", "TF-IDF", 100 * summary(peer))


def _accuracies(features: Features, texts: np.ndarray, values: np.ndarray, seed: int) -> np.ndarray:
    rows, say = features.matrix(), prior_say(features)
    generator, scores = np.random.default_rng(seed), []
    for _ in range(_DRAWS):
        known, unknown = np.array_split(generator.permutation(len(values)), 2)
        rules = RuleSet(rows[known], values[known], values.max() + 1, say)
        peer = make_pipeline(
            TfidfVectorizer(sublinear_tf=True, stop_words="english"),
            LogisticRegression(C=10, class_weight="balanced"),
        ).fit(texts[known], values[known])
        answers = rules.scores(rows[unknown]).argmax(axis=1), peer.predict(texts[unknown])
        scores.append([np.mean(each == values[unknown]) for each in answers])
    return np.array(scores).T


def strangers(db: Database) -> Iterator[Figure]:
    """Three of each other set among each set of 55 to 100."""
    generator = np.random.default_rng(1)
    with open_features(db.connection, list(SETS), 1) as features:
        features = oddity.own_features(features)
        sets = np.array(
            column(db.connection, "SELECT collection FROM documents ORDER BY document_id")
        )
    for host in "icml", "adbuy", "filings":
        shares = []
        for guest in [each for each in SETS if each != host] * 3:
            guests = generator.choice(np.flatnonzero(sets == guest), 3, replace=False)
            bits = features.holders(slice(None))[:, [*guests, *np.flatnonzero(sets == host)]]
            mixed = replace(features.snapshot, documents=list(range(bits.shape[1])))
            chosen = Features(mixed, features.items, np.packbits(bits, axis=1))
            is_word = np.isin(chosen.kinds, (Kind.WORD, Kind.LABELLED_WORD, Kind.PASSAGE))
            scores = oddity.odd_scores(chosen.chosen(chosen.supports > is_word))
            shares.append(np.mean(np.argsort(-scores)[:3] < 3))
        yield Figure(
            f"Three strangers in `{host}` that are the first outliers", 100 * np.mean(shares), "%"
        )
