"""Finds the documents that are least like the others, and says why."""

import logging
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import Rows
from docdb.errors import InputError
from docdb.mining.facts.doubts import find_lookalike
from docdb.mining.findings.features import TIMES, Features, Kind, open_features
from docdb.mining.findings.wording import negated, phrases_of
from docdb.mining.language.comparisons import PLACES
from docdb.mining.language.literals import LABEL, of_kind
from docdb.mining.language.sentences import noun, with_article

logger = logging.getLogger(__name__)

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
    # The score from which a document is unusual. Some document is always the farthest.
    least_score: float = 3.0
    # The share of the others that must have what a document lacks, or may have what it has.
    usual: float = 0.8
    rare: float = 0.05
    # The most that an extreme number counts as a surprise: each has its top and bottom twentieth.
    extreme: float = 0.85
    # Reasons given for a document: about two lines.
    reasons: int = 4
    # Among fewer documents, none has three neighbours that could be more alike.
    least_documents: int = 5


ODDNESS = Oddness()

_ASPECTS = (Kind.WORD, Kind.PASSAGE), (Kind.FACT, Kind.RELATION, Kind.GEOMETRY)


class _Reason(NamedTuple):
    row: int
    is_lack: bool


def outliers(conn: Connection, collections: list[str], limit: int | None) -> Rows:
    """The oddest first. A score is in standard deviations of the others' distances."""
    with open_features(conn, collections, 1) as features:
        snapshot = features.snapshot
        if len(snapshot.documents) < ODDNESS.least_documents:
            raise InputError(f"It takes {ODDNESS.least_documents} documents for one to stand out.")
        features = own_features(features)
        progress.report("Comparing documents", 0, None)
        scores = odd_scores(features)
        places = np.argsort(-scores, kind="stable")[:limit].tolist()
        documents = [snapshot.documents[each] for each in places]
        names = snapshot.names(documents)
        reasons = list(map(_Explainer(features).reasons, places))
        phrases = phrases_of(features, (x.row for each in reasons for x in each))
        rows = Rows(columns=_COLUMNS)
        for document, score, why in zip(documents, scores[places].tolist(), reasons, strict=True):
            text, is_mislabelled = _account(features, document, why, phrases)
            kind = "unusual document" if score >= ODDNESS.least_score else "ordinary"
            row = (
                document,
                names[document],
                score,
                text,
                "doubtful label" if is_mislabelled else kind,
            )
            rows.append(dict(zip(_COLUMNS, row, strict=True)))
    if scores.max() < ODDNESS.least_score:
        logger.info("No document stands out: every score is under %g.", ODDNESS.least_score)
    rows.brief = ["document_id", "name", "score", "kind", "reasons"]
    return rows


def odd_scores(
    features: Features,
    usual: np.ndarray | None = None,
    neighbours: tuple[int, int] = ODDNESS.neighbours,
) -> np.ndarray:
    """How far each document lies from its neighbours in words and in layout, taken together.

    `usual` has the places of the documents that serve as neighbours; by default all do.
    `neighbours` are the first and the last that count, from the nearest.
    """
    usual = np.arange(features.size) if usual is None else usual
    others = usual[:: -(-len(usual) // ODDNESS.most_compared)]
    scores = []
    for kinds in _ASPECTS:
        rows = features.chosen(np.isin(features.kinds, kinds)).matrix()
        distances = _distances(rows, others, neighbours)
        deviations = distances - np.median(distances[usual])
        spread = 1.4826 * np.median(np.abs(deviations[usual]))  # as a standard deviation
        scores.append(deviations / max(spread, ODDNESS.least_spread))
    return np.mean(scores, axis=0)


def _distances(rows: csr_array, others: np.ndarray, neighbours: tuple[int, int]) -> np.ndarray:
    """One less the mean cosine of each row with its neighbours among some others."""
    size = rows.shape[0]
    norms = np.sqrt(np.maximum(rows.sum(axis=1), 1))
    compared = rows[others].T.tocsr()
    last = min(neighbours[1], (len(others) + 1) // 2)
    first = min(neighbours[0], last)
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


class _Explainer:
    """Finds what nearly all others have and a document lacks, or the reverse."""

    def __init__(self, features: Features) -> None:
        self._features, self._language = features, features.snapshot.language
        said = [each.comparison(self._language) for each in features.items]
        is_word = features.kinds == Kind.WORD
        is_subject = np.array([each.times == TIMES[-1] for each in features.items], bool)
        self._is_cut = np.array([bool(each and each.is_cut) for each in said], bool)
        is_usual = features.supports >= ODDNESS.usual * (features.size - 1)
        settled = {
            x.name for x, usual in zip(said, is_usual & ~self._is_cut, strict=True) if x and usual
        }
        # Where documents have many values, such as of a date, each of those is rare.
        is_one_of_many = [bool(x and not x.is_cut and x.name not in settled) for x in said]
        self._tells_if_rare = (is_subject | ~is_word) & ~np.array(is_one_of_many, bool)
        self._is_label = np.array([len(each.pattern) == 1 for each in features.items], bool)

    def reasons(self, place: int) -> list[_Reason]:
        """The most surprising first, each about something else."""
        kinds, reasons, topics = self._features.kinds, list[_Reason](), set[object]()
        for reason in self._oddities(place):
            own = self._topics(reason)
            is_third = sum(kinds[each.row] == kinds[reason.row] for each in reasons) >= 2
            if own.isdisjoint(topics) and not is_third:
                reasons.append(reason)
                topics |= own
                if len(reasons) == ODDNESS.reasons:
                    break
        return reasons

    def _oddities(self, place: int) -> list[_Reason]:
        features = self._features
        holds = features.bits[:, place >> 3] & 128 >> (place & 7) != 0
        shares = (features.supports - holds) / (features.size - 1)
        is_rare = holds & (shares <= ODDNESS.rare) & self._tells_if_rare
        # To lack one side of a cut is to have the other.
        is_lack = ~holds & (shares >= ODDNESS.usual) & ~self._is_cut
        surprise = np.round(np.where(holds, 1 - shares, shares), 1)
        surprise[self._is_cut & (shares > 0)] = ODDNESS.extreme
        surprise[self._is_label] += 1  # labels and forms go first
        rows = np.flatnonzero((is_rare | is_lack) & (features.kinds != Kind.LABELLED_WORD))
        rows = rows[np.lexsort((holds[rows], features.kinds[rows], -surprise[rows]))]
        return list(map(_Reason, rows.tolist(), is_lack[rows].tolist()))

    def _topics(self, reason: _Reason) -> set[object]:
        language, feature = self._language, self._features.items[reason.row]
        if said := feature.comparison(language):
            return {said.counted or said.name}
        labels: set[object] = set(map(language.value, of_kind(feature.pattern, LABEL)))
        labels -= {language.hierarchy.document, language.hierarchy.page}
        return labels or {(feature.kind, reason.is_lack)}


def _account(
    features: Features, document: int, reasons: list[_Reason], phrases: dict[int, str]
) -> tuple[str, bool]:
    """The reasons in words, and whether only the document's labels seem to be odd."""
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
    return " ".join(sentences) or "No one thing sets it apart.", is_mislabelled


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
