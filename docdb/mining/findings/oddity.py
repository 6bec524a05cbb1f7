"""Finds the documents that are least like the others, and says why."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import Rows
from docdb.errors import InputError
from docdb.mining.facts.doubts import find_lookalike
from docdb.mining.findings.features import TIMES, Features, Kind, open_documents, read_features
from docdb.mining.findings.groups import PLACES
from docdb.mining.findings.wording import negated, phrases_of
from docdb.mining.language.literals import LABEL, of_kind
from docdb.mining.language.sentences import noun, with_article

_COLUMNS = "document_id", "name", "score", "reasons", "kind"


@dataclass(frozen=True)
class Oddness:
    # A document is as odd as it is far from its nearest others, after the first few: some
    # strangers may come together.
    neighbours: tuple[int, int] = (3, 8)
    # Documents among which neighbours are sought, evenly spread, so that the work grows linearly.
    most_compared: int = 2000
    # The least spread of distances that is believed: copies of one form have none.
    least_spread: float = 0.03
    # The share of the others that must have what a document lacks, or may have what it has.
    usual: float = 0.8
    rare: float = 0.05
    reasons: int = 4
    least_documents: int = 5


ODDNESS = Oddness()

_ASPECTS = (Kind.WORD, Kind.PASSAGE), (Kind.FACT, Kind.RELATION, Kind.GEOMETRY)


class _Reason(NamedTuple):
    row: int
    is_lack: bool


def outliers(conn: Connection, collections: list[str], limit: int | None) -> Rows:
    """The oddest first. A score is in standard deviations of the others' distances."""
    with open_documents(conn, collections) as snapshot:
        if len(snapshot.documents) < ODDNESS.least_documents:
            raise InputError(f"It takes {ODDNESS.least_documents} documents for one to stand out.")
        features = own_features(read_features(snapshot, 1))
        progress.report("Comparing documents", 0, None)
        scores = odd_scores(features)
        places = np.argsort(-scores, kind="stable")[:limit].tolist()
        documents = [snapshot.documents[each] for each in places]
        names = snapshot.names(documents)
        reasons = [_reasons(features, each) for each in places]
        phrases = phrases_of(features, (x.row for each in reasons for x in each))
        rows = [
            (
                document,
                names[document],
                float(scores[place]),
                *_account(features, document, why, phrases),
            )
            for document, place, why in zip(documents, places, reasons, strict=True)
        ]
    return Rows.of(_COLUMNS, rows)


def odd_scores(features: Features) -> np.ndarray:
    """How far each document lies from its neighbours in words and in layout, taken together."""
    scores = []
    for kinds in _ASPECTS:
        distances = _distances(features.chosen(np.isin(features.kinds, kinds)).matrix())
        deviations = distances - np.median(distances)
        spread = 1.4826 * np.median(np.abs(deviations))  # a standard deviation, were they normal
        scores.append(deviations / max(spread, ODDNESS.least_spread))
    return np.mean(scores, axis=0)


def _distances(rows: csr_array) -> np.ndarray:
    """One less the mean cosine of each row with its neighbours."""
    size = rows.shape[0]
    norms = np.sqrt(np.maximum(rows.sum(axis=1), 1))
    others = np.arange(0, size, -(-size // ODDNESS.most_compared))
    compared = rows[others].T.tocsr()
    last = min(ODDNESS.neighbours[1], (len(others) + 1) // 2)
    first = min(ODDNESS.neighbours[0], last)
    distances = np.empty(size)
    for places in np.array_split(np.arange(size), -(-size // ODDNESS.most_compared)):
        cosines = (rows[places] @ compared).toarray() / np.outer(norms[places], norms[others])
        cosines[places[:, None] == others] = 0
        distances[places] = 1 - np.sort(cosines, axis=1)[:, ::-1][:, first - 1 : last].mean(axis=1)
    return distances


def own_features(features: Features) -> Features:
    """Without where a document was filed, and without coarse labels, which make poor reasons."""
    language, hierarchy = features.snapshot.language, features.snapshot.language.hierarchy
    is_own = []
    for each in features.items:
        said, labels = each.comparison(language), map(language.value, of_kind(each.pattern, LABEL))
        is_coarse = any(hierarchy.is_of_blocks(x) and not hierarchy.is_leaf(x) for x in labels)
        is_own.append(not is_coarse and not (said and said.name in PLACES))
    return features.chosen(is_own)


def _reasons(features: Features, place: int) -> list[_Reason]:
    """What nearly all others have and it lacks, or the reverse; each about something else."""
    language, hierarchy = features.snapshot.language, features.snapshot.language.hierarchy
    holds = features.bits[:, place >> 3] & 128 >> (place & 7) != 0
    shares = (features.supports - holds) / (features.size - 1)
    is_word = np.isin(features.kinds, (Kind.WORD, Kind.LABELLED_WORD))
    is_subject = np.array([each.times == TIMES[-1] for each in features.items], bool)
    is_odd = np.where(
        holds, (shares <= ODDNESS.rare) & (is_subject | ~is_word), shares >= ODDNESS.usual
    )
    surprise = np.round(np.where(holds, 1 - shares, shares), 1)
    surprise[[len(each.pattern) == 1 for each in features.items]] += 1  # labels and forms go first
    rows = np.flatnonzero(is_odd & (features.kinds != Kind.LABELLED_WORD))
    reasons: list[_Reason] = []
    topics: set[object] = set()
    for row in sorted(rows.tolist(), key=lambda x: (-surprise[x], features.kinds[x], holds[x], x)):
        feature = features.items[row]
        own: set[object] = {language.value(each) for each in of_kind(feature.pattern, LABEL)}
        own -= {hierarchy.document, hierarchy.page}
        if said := feature.comparison(language):
            if said.is_cut and not holds[row]:  # it holds the other side of that cut
                continue
            own = {said.counted or said.name}
        own = own or {(feature.kind, bool(holds[row]))}
        if (
            own.isdisjoint(topics)
            and sum(features.kinds[x.row] == feature.kind for x in reasons) < 2
        ):
            reasons.append(_Reason(row, not holds[row]))
            topics |= own
            if len(reasons) == ODDNESS.reasons:
                break
    return reasons


def _account(
    features: Features, document: int, reasons: list[_Reason], phrases: dict[int, str]
) -> tuple[str, str]:
    """The reasons in words, and whether the document or only its labels seem to be odd."""
    sentences, others, doubted = [], features.size - 1, 0
    for row, is_lack in reasons:
        count = int(features.supports[row]) - (not is_lack)
        phrase = negated(phrases[row]) if is_lack else phrases[row]
        unlike = count if is_lack else others - count
        record = f"unlike {'all' if unlike == others else f'{unlike} of the'} {others} others"
        doubt = _doubt(features, document, row) if is_lack else ""
        doubted += bool(doubt)
        sentences.append(f"It {phrase}, {record}{doubt}.")
    is_of_words = any(features.kinds[x.row] in _ASPECTS[0] for x in reasons)
    is_mislabelled = doubted > 0 and (not is_of_words or 2 * doubted >= len(reasons))
    text = " ".join(sentences) or "No one thing sets it apart."
    return text, "doubtful label" if is_mislabelled else "unusual document"


def _doubt(features: Features, document: int, row: int) -> str:
    """A remark, if the document lacks a label that one of its blocks may deserve."""
    snapshot, feature = features.snapshot, features.items[row]
    hierarchy = snapshot.language.hierarchy
    if len(feature.pattern) != 1 or not hierarchy.is_of_blocks(feature.label):
        return ""
    found = find_lookalike(snapshot.conn, [feature.label], document, None, snapshot.documents)
    if not found:
        return ""
    block = with_article(noun(hierarchy, found.label))
    return f"; but {block} on page {found.page_number} looks like one, so the label is doubtful"
