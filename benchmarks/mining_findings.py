"""`contrast`, `predict` and `outliers` on real documents.

Lots: `papers/icml2014` is halved at random 100 times. Planted differences: two groups of 100 are
drawn from the papers, invoices and filings together, and 70 of one and 20 of the other are given
a word, one block above another, two more blocks of a label, or a high number in a property.

The peer of `predict` is scikit-learn's TF-IDF (sublinear, without stop words) with a balanced
logistic regression, at C = 10. Both learn from the same random halves. A paper's topic is whether
its title or abstract has one of some words, so the topics are model-labelled.
"""

import random
import re
import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from benchmarks.figure import Figure, scratch_database
from docdb.api import Database
from docdb.db.queries import column
from docdb.mining.findings import contrasts, oddity
from docdb.mining.findings.features import Features, Kind, open_documents, read_features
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
    with open_documents(db.connection, ["icml"]) as snapshot:
        features = read_features(snapshot, 2)
        halves = (generator.permutation(features.size) % 2 == 0 for _ in range(100))
        found = [
            contrasts.search(features, [Claim(x, 0, False), Claim(~x, 1, False)], 1) for x in halves
        ]
    return Figure("Random groups of `icml2014` with any finding, of 100", sum(map(bool, found)))


def predictions(db: Database, seed: int = 1) -> Iterator[Figure]:
    with open_documents(db.connection, PAPERS) as snapshot:
        features = read_features(snapshot, 2)
        language = snapshot.language
        features = features.chosen([not x.comparison(language) for x in features.items])
    papers = db.sql(
        """SELECT collection, string_agg(text, ' ') AS text,
                  concat(string_agg(text, ' ') FILTER (WHERE label IN ('title', 'abstract'))) AS lead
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
    with open_documents(db.connection, list(SETS)) as snapshot:
        features = oddity.own_features(read_features(snapshot, 1))
        sets = np.array(
            column(db.connection, "SELECT collection FROM documents ORDER BY document_id")
        )
    for host in "icml", "adbuy", "filings":
        shares = []
        for guest in [each for each in SETS if each != host] * 3:
            guests = generator.choice(np.flatnonzero(sets == guest), 3, replace=False)
            bits = features.holders(slice(None))[:, [*guests, *np.flatnonzero(sets == host)]]
            mixed = replace(snapshot, documents=list(range(bits.shape[1])))
            chosen = Features(mixed, features.items, np.packbits(bits, axis=1))
            is_word = np.isin(chosen.kinds, (Kind.WORD, Kind.LABELLED_WORD, Kind.PASSAGE))
            scores = oddity.odd_scores(chosen.chosen(chosen.supports > is_word))
            shares.append(np.mean(np.argsort(-scores)[:3] < 3))
        yield Figure(
            f"Three strangers in `{host}` that are the first outliers", 100 * np.mean(shares), "%"
        )


def planted(db: Database, draws: int = 5) -> Figure:
    generator, conn, found = random.Random(1), db.connection, []
    everything = column(conn, "SELECT document_id FROM documents WHERE status = 'done' ORDER BY 1")
    for _ in range(draws):
        for expected, statement in _PLANTS.items():
            drawn = generator.sample(everything, 200)
            given = [*drawn[:70], *drawn[100:120]]
            with conn.transaction():
                conn.execute(_UNPLANT)
                conn.execute(
                    "INSERT INTO docdb_store.property_values SELECT id, 'lot', id = ANY (%s), 'text' FROM unnest(%s::bigint[]) AS id",
                    [drawn[:100], drawn],
                )
                conn.execute(statement, {"given": given, "drawn": drawn})
            found.append(any(expected in row["sentence"] for row in db.contrast("lot")[:5]))
    return Figure(
        "Planted differences among the first five findings", 100 * statistics.mean(found), "%"
    )


# Planted blocks are known by a place in the reading order that no other has.
_UNPLANT = "DELETE FROM docdb_store.blocks WHERE reading_order > 9000; DELETE FROM docdb_store.property_values"
_BLOCKS = """
    WITH planted AS (
        INSERT INTO docdb_store.blocks
            (page_id, document_id, page_number, reading_order, x0, y0, x1, y1, block_type, label)
        SELECT page_id, document_id, 1, 9000 + place, 0.1, 0.5, 0.4, 0.51, 'text', label
        FROM docdb_store.pages, unnest('{{{}}}'::text[]) WITH ORDINALITY AS each (label, place)
        WHERE page_number = 1 AND document_id = ANY (%(drawn)s) AND ({})
        RETURNING block_id, document_id, label
    )"""
_GIVEN = "document_id = ANY (%(given)s)"
_PLANTS = {
    "“quince”": _BLOCKS.format("paragraph", _GIVEN)
    + """INSERT INTO docdb_store.block_contents (block_id, document_id, stemmer, measures, text, lexemes)
    SELECT block_id, document_id, 'english', '{}', 'quince', to_tsvector('english', 'quince') FROM planted""",
    "a biography block that lies above an index term": _BLOCKS.format(
        "biography,index_term", "true"
    )
    + f"""INSERT INTO docdb_store.block_pairs (block_id, other_block_id, document_id, mask)
    SELECT a.block_id, b.block_id, document_id, 1 FROM planted AS a JOIN planted AS b USING (document_id)
    WHERE a.label <> b.label AND (a.label = 'biography') = ({_GIVEN})""",
    "biography blocks": _BLOCKS.format("biography,biography,biography", f"place = 1 OR {_GIVEN}")
    + "SELECT 1",
    "“amount”": f"""INSERT INTO docdb_store.property_values
    SELECT document_id, 'amount', document_id * 37 %% 500 + 500 * ({_GIVEN})::integer, 'number'
    FROM unnest(%(drawn)s::bigint[]) AS document_id""",
}
