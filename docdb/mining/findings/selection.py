"""Of all the significant differences, chooses those that each say something of their own."""

import re
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from docdb.mining.findings.features import Features, Kind
from docdb.mining.findings.length import Lengths
from docdb.mining.findings.significance import CORRECTION, Claim, raw_log_p_values
from docdb.mining.fisher import p_value
from docdb.mining.language.comparisons import PLACES
from docdb.mining.language.literals import LABEL, LINK, moved, of_kind
from docdb.mining.overlap import overlap
from docdb.mining.settings import LEVEL


@dataclass(frozen=True)
class Choosiness:
    # The p-value with which a longer pattern must beat a part of it, among that part's documents.
    productive: float = 0.002
    # The same for a pair: a strong feature is tried with every other, and one fits by luck.
    productive_pair: float = 0.00005
    # The overlap from which two findings have much the same documents.
    alike: float = 0.85
    # Findings with much the same documents, by their kind. Two venues differ in hundreds of ways,
    # and a few of their house styles' marks stand for all.
    most_alike: tuple[int, ...] = (4, 2, 4, 2, 2, 1)
    # Words with the very same documents that one sentence lists.
    most_words: int = 4
    # The best features that are tried in pairs, and the pairs that are shown.
    paired: int = 80
    most_pairs: int = 3
    # The part of its evidence that a coarse label keeps when it vies with the finest.
    coarse_label: float = 0.7


CHOOSINESS = Choosiness()


@dataclass(eq=False)
class Finding:
    claim: Claim
    rows: tuple[int, ...]  # of the features, which must all hold
    p_value: float
    log_p_value: float  # before the correction
    holders: np.ndarray  # a mask of the documents with those features
    is_pair: bool = False
    turn: int = 0  # how many of its kind, with much the same documents, go before it

    @property
    def strength(self) -> tuple[float, bool]:
        """Rises as the evidence falls. Pairs, whose correction is far harsher, stand apart."""
        return round(self.log_p_value, 6), self.is_pair


class Selector:
    def __init__(self, features: Features) -> None:
        self._features, self._language = features, features.snapshot.language
        self._lengths = Lengths(features)
        self._rows = {
            x.pattern or (x.label, x.term, x.times): n for n, x in enumerate(features.items)
        }
        self.put_down_to_length = 0

    def select(
        self, claim: Claim, logs: np.ndarray, p_values: np.ndarray, limit: int
    ) -> list[Finding]:
        """`logs` and `p_values` are those of each feature, before and after the correction."""
        significant = np.flatnonzero(p_values <= LEVEL).tolist()
        if claim.is_lack:  # to lack one side of a cut is to have the other
            significant = [each for each in significant if self._operator(each) == "="]
        weights = {x: CHOOSINESS.coarse_label if self._is_coarse(x) else 1 for x in significant}
        significant.sort(key=lambda x: (round(logs[x] * weights[x], 6), *self._plainness(x)))
        topics, found, documents = set(), list[Finding](), list[int]()
        for row in self._without_boilerplate_words(significant):
            parts = [x for x in self._parts(row) if x in weights]
            if self._topic(row) in topics or not all(self._beats(claim, (row,), x) for x in parts):
                continue
            own, kind = self._documents(row), self._features.kinds[row]
            alike = [
                each
                for each, other in zip(found, documents, strict=True)
                if overlap(own, other) >= CHOOSINESS.alike
                and (self._features.kinds[each.rows[0]] == kind or self._is_coarse(row))
            ]
            holders = self._features.holders(row)
            finding = Finding(claim, (row,), p_values[row], logs[row], holders, turn=len(alike))
            if self._is_filing(row):
                finding.turn = max(CHOOSINESS.most_alike)
                alike = [each for each in alike if self._is_filing(each.rows[0])]
            is_repeat = self._is_repeat(row, alike)
            if not is_repeat and self._is_by_length(finding):
                continue
            topics.add(self._topic(row))  # also of a repeat, or a worse cut would stand in for it
            if not is_repeat and not self._joins_words(finding, alike):
                found.append(finding)
                documents.append(own)
            if len(found) >= limit:
                break
        return found

    def pairs(
        self, claim: Claim, logs: np.ndarray, claim_count: int, single: list[Finding]
    ) -> list[Finding]:
        """Two features that do better together. Few are tried, but all count as tried."""
        features, best = self._features, dict[object, int]()
        for row in np.argsort(logs, kind="stable")[: 10 * CHOOSINESS.paired].tolist():
            if features.kinds[row] < Kind.LABELLED_WORD and not self._is_coarse(row):
                best.setdefault(self._topic(row), row)
        tried = list(combinations(list(best.values())[: CHOOSINESS.paired], 2))
        if claim.is_lack or not tried:
            return []
        own = raw_log_p_values(
            np.bitwise_and.reduce(features.bits[tried, :], axis=1), claim.members
        )
        chances = np.exp(own) * len(features.items) ** 2 / 2 * claim_count / CORRECTION.pair_share
        found: list[Finding] = []
        used: set[int] = set()
        for place in np.argsort(own, kind="stable").tolist():
            rows = tried[place]
            if chances[place] > LEVEL or len(found) == CHOOSINESS.most_pairs:
                break
            chance = max(chances[place], np.finfo(float).tiny)
            finding = Finding(claim, rows, chance, own[place], self._holders(rows), is_pair=True)
            is_new = all(x not in used and self._beats(claim, rows, x) for x in rows)
            is_new &= not any(_is_as_good(each, finding) for each in single)
            if is_new and not self._is_by_length(finding):
                found.append(finding)
                used.update(rows)
        return found

    def without_mirrors(self, found: list[Finding]) -> list[Finding]:
        """If one of two groups has more of something, the other plainly has less."""
        single = [each for each in found if not each.is_pair]
        less = [each for each in single if self._operator(each.rows[0]) == "<"]
        more = {
            (each.claim.favoured.tobytes(), self._topic(each.rows[0])): each.strength
            for each in single
            if self._operator(each.rows[0]) != "<"
        }
        mirrors = {
            each
            for each in less
            if (other := more.get(((~each.claim.favoured).tobytes(), self._topic(each.rows[0]))))
            and other <= each.strength
        }
        return [each for each in found if each not in mirrors]

    def _operator(self, row: int) -> str:
        """That of its comparison. Any other feature holds or does not, as an equation does."""
        said = self._features.items[row].comparison(self._language)
        return said.operator if said else "="

    def _holders(self, rows: tuple[int, ...]) -> np.ndarray:
        return np.logical_and.reduce(self._features.holders(np.array(rows)))

    def _beats(self, claim: Claim, rows: tuple[int, ...], part: int) -> bool:
        holders, among = self._holders(rows), self._features.holders(part)
        counts = holders & claim.favoured, holders, among & claim.favoured, among
        level = CHOOSINESS.productive if len(rows) == 1 else CHOOSINESS.productive_pair
        return p_value(*(int((each & among).sum()) for each in counts)) <= level

    def _is_by_length(self, finding: Finding) -> bool:
        """Whether length explains it, or it is a difference in length that does not matter."""
        claim, rows = finding.claim, finding.rows
        if not self._lengths.differ(claim.members):
            return "word_count" in map(self._topic, rows)
        is_explained = self._lengths.explain(rows, finding.holders, claim.favoured)
        self.put_down_to_length += is_explained
        return is_explained

    def _is_repeat(self, row: int, alike: list[Finding]) -> bool:
        most = CHOOSINESS.most_alike[self._features.kinds[row]]
        return len(alike) >= (1 if self._is_coarse(row) or self._is_filing(row) else most)

    def _without_boilerplate_words(self, rows: list[int]) -> list[int]:
        """A passage speaks for those of its words that stand in much the same documents."""
        features = self._features
        passages = [
            (self._language.value(features.items[x].pattern[1]).lower(), self._documents(x))
            for x in rows
            if features.kinds[x] == Kind.PASSAGE
        ]

        def is_quoted(row: int) -> bool:
            start = re.compile(rf"\b{re.escape(features.items[row].term)}")
            return any(
                start.search(text) and overlap(self._documents(row), holders) >= CHOOSINESS.alike
                for text, holders in passages
            )

        return [x for x in rows if not (passages and features.items[x].term and is_quoted(x))]

    def _documents(self, row: int) -> int:
        return int.from_bytes(self._features.bits[row].data)

    def _is_filing(self, row: int) -> bool:
        """Whether it only says where a document was put, which the user knows."""
        return self._topic(row) in PLACES

    def _joins_words(self, finding: Finding, alike: list[Finding]) -> bool:
        """Add a word to a finding of other words with the very same documents, if any."""
        feature = self._features.items[finding.rows[0]]
        for each in alike if feature.kind == Kind.WORD else ():
            is_as_often = self._features.items[each.rows[0]].times == feature.times
            if is_as_often and np.array_equal(each.holders, finding.holders):
                is_listed = feature.times == 1 and not finding.claim.is_lack
                if is_listed and len(each.rows) < CHOOSINESS.most_words:
                    each.rows += finding.rows
                return True
        return False

    def _plainness(self, row: int) -> tuple[bool, int, int, int]:
        feature = self._features.items[row]
        return self._is_filing(row), feature.kind, len(feature.pattern), row

    def _is_coarse(self, row: int) -> bool:
        hierarchy = self._language.hierarchy
        labels = map(self._language.value, of_kind(self._features.items[row].pattern, LABEL))
        return any(not hierarchy.is_leaf(x) and hierarchy.is_of_blocks(x) for x in labels)

    def _topic(self, row: int) -> object:
        return self._features.items[row].topic(self._language)

    def _parts(self, row: int) -> list[int]:
        """The features that say less, and hold wherever this one does."""
        language, (kind, label, pattern, term, _) = self._language, self._features.items[row]
        parts: list[object] = []
        if kind == Kind.LABELLED_WORD:
            parts = [(language.hierarchy.document, term, 1), (language.label(0, label),)]
        elif len(pattern) > 1:
            labels, links = of_kind(pattern, LABEL), of_kind(pattern, LINK)
            parts = [(moved(each, 0),) for each in labels]
            parts += [tuple(x for x in pattern if x != each) for each in links[1:]]
        return [self._rows[each] for each in parts if each in self._rows]


def _is_as_good(one: Finding, other: Finding) -> bool:
    shared, either = (one.holders & other.holders).sum(), (one.holders | other.holders).sum()
    return one.log_p_value <= other.log_p_value + 1e-6 and shared >= CHOOSINESS.alike * either
