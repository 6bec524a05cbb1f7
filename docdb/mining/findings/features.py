"""What can be true of a document, with the documents of which it is."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from docdb import progress
from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.errors import InputError
from docdb.mining.budget import Budget, OverBudget
from docdb.mining.counting.counter import matching_documents
from docdb.mining.counting.packing import tally
from docdb.mining.facts.snapshot import Selection, Snapshot, begin_run
from docdb.mining.facts.transfer import reading_aside
from docdb.mining.language.comparisons import Comparison
from docdb.mining.language.literals import ATTRIBUTE, Literal, Pattern, joined, of_kind, property_of
from docdb.mining.language.vocabulary import Language
from docdb.mining.predicates import COMPARING
from docdb.mining.settings import Settings

# Words are not taken from dictionaries here, and a label's presence is a pattern of its own.
SETTINGS = Settings(
    forbidden=("contains", "template", "comes_with", "next_page", "has_phrase"),
    dictionary_size=0,
    cut_count=19,
    min_count=2,
)
# How often a word stands in a document: in passing, more than once, or as one of its subjects.
TIMES = (1, 3, 10)
_CELLS_A_STEP = 10_000_000  # bits that are unpacked at once


class Kind(IntEnum):
    """From the plainest. Of two features that do as well, a reader is shown the earlier."""

    FACT = 0  # a property, a field, a form, or a label's presence
    PASSAGE = 1
    WORD = 2
    RELATION = 3
    GEOMETRY = 4
    LABELLED_WORD = 5


class Feature(NamedTuple):
    """A pattern that matches somewhere in a document, or a word in its blocks of one label."""

    kind: Kind
    label: str
    pattern: Pattern = ()
    term: str = ""
    times: int = 1

    def comparison(self, language: Language) -> Comparison | None:
        """What it says of a property or a field's value, if anything."""
        for each in of_kind(self.pattern, ATTRIBUTE):
            if language.predicate(each).name in COMPARING:
                return Comparison.of(language.value(each))
        return None

    def topic(self, language: Language) -> object:
        """The same for the cuts of one number, and for the counts of one word or label."""
        if said := self.comparison(language):
            return said if said.name == "section" else said.name
        if len(self.pattern) == 1:
            return f"{self.label}_count"
        if self.kind == Kind.FACT:  # of a form's page, and of any page
            return self.pattern[1:]
        return self.pattern or (self.label, self.term)


@dataclass(eq=False)
class Features:
    """Row i of `bits` has a packed bit for each document, set if `items[i]` holds of it."""

    snapshot: Snapshot
    items: list[Feature]
    bits: np.ndarray

    @property
    def size(self) -> int:
        return len(self.snapshot.documents)

    @cached_property
    def kinds(self) -> np.ndarray:
        return np.array([each.kind for each in self.items], np.int8)

    @cached_property
    def supports(self) -> np.ndarray:
        return np.bitwise_count(self.bits).sum(axis=1, dtype=np.int64)

    def counts(self, members: np.ndarray) -> np.ndarray:
        """For each feature, its documents among those that a mask chooses."""
        return np.bitwise_count(self.bits & np.packbits(members)).sum(axis=1, dtype=np.int64)

    def holders(self, rows: int | np.ndarray | slice) -> np.ndarray:
        """Some rows, as masks."""
        return np.unpackbits(self.bits[rows], axis=-1, count=self.size).view(bool)

    def matrix(self) -> csr_array:
        """A row a document, and a column a feature."""
        step = 1 + _CELLS_A_STEP // self.size
        rows = [
            csr_array(self.holders(slice(n, n + step))) for n in range(0, len(self.items) + 1, step)
        ]
        return csr_array(vstack(rows).T, dtype=np.float32)

    def chosen(self, mask: Sequence[bool] | np.ndarray) -> "Features":
        rows = np.flatnonzero(mask)
        return Features(self.snapshot, [self.items[each] for each in rows], self.bits[rows])


@contextmanager
def open_features(
    conn: Connection, collections: Sequence[str], least: int, where: str | None = None
) -> Iterator[Features]:
    """Those that hold of at least so many documents. No group has a say in which there are."""
    with begin_run(conn, collections, replace(SETTINGS, where=where), None, keep=False) as chosen:
        yield _read_features(chosen, least)


def _read_features(selection: Selection, least: int) -> Features:
    with reading_aside(selection.conn, lambda other: _words(other, selection, least)) as aside:
        snapshot = selection.read_facts()
        progress.report("Matching patterns", 0, None)
        patterns = list(_patterns(snapshot, least))
        try:
            found = matching_documents(snapshot, Budget(SETTINGS), [x.pattern for x in patterns])
        except OverBudget as limit:
            raise InputError(f"These documents pass the limit {limit}: choose fewer.") from None
        progress.report("Counting words", 0, None)
        words, word_bits = aside.result()
    bits = np.vstack([*(found[each.pattern] for each in patterns), *word_bits])
    features = Features(snapshot, patterns + words, bits)
    return features.chosen(features.supports >= least)


def _patterns(snapshot: Snapshot, least: int) -> Iterator[Feature]:
    """An object, alone or with one attribute; and two related blocks, at any level."""
    language, hierarchy = snapshot.language, snapshot.language.hierarchy
    labels = [
        each
        for each in language.labels
        if snapshot.reference_count(each) >= least
        and each != "undefined"
        and (hierarchy.is_leaf(each) or hierarchy.parents[each] or not hierarchy.is_of_blocks(each))
    ]
    attributes = of_kind(language.literals_of(0), ATTRIBUTE)
    for label in labels:
        first = language.label(0, label)
        yield Feature(Kind.FACT, label, (first,))
        chunks = zip(snapshot.chunks, snapshot.references(label), strict=True)
        totals = np.sum([tally(*each, len(language.properties)) for each in chunks], axis=0)
        for each in attributes:
            if totals[property_of(each)] >= least and not _is_exact_count(language, each):
                yield Feature(_kind(language, each), label, (first, each))
    for label in filter(hierarchy.is_leaf, labels):
        for links in _link_sets(language):
            is_reversed = language.arguments(links[0])[1] == 1
            for other in labels:
                if not (is_reversed and hierarchy.is_leaf(other)):  # or else its mirror is there
                    ends = language.label(0, label), language.label(1, other)
                    yield Feature(Kind.RELATION, label, joined(ends, links))


def _kind(language: Language, attribute: Literal) -> Kind:
    modality = language.predicate(attribute).modality
    if modality in ("geometry", "structure"):
        return Kind.GEOMETRY
    return Kind.PASSAGE if modality == "text" else Kind.FACT


def _is_exact_count(language: Language, attribute: Literal) -> bool:
    """Its cuts say the same more plainly."""
    if language.predicate(attribute).name != "has_property":
        return False
    said = Comparison.of(language.value(attribute))
    return not said.is_cut and language.hierarchy.is_countable(said.counted)


def _link_sets(language: Language) -> list[Pattern]:
    """Each link that can stand alone, and each with one that qualifies it."""
    links = [(language.qualified(each), each) for each in language.links(0, 1)]
    return [(each,) if qualified is None else (qualified, each) for qualified, each in links]


def _words(
    conn: Connection, selection: Selection, least: int
) -> tuple[list[Feature], list[np.ndarray]]:
    hierarchy, size = selection.hierarchy, len(selection.documents)
    labels = list(filter(hierarchy.is_of_blocks, hierarchy.parents))
    chosen = {"documents": selection.documents, "labels": labels, "least": least}
    rows = conn.execute(query("mining/findings/words"), chosen, binary=True, prepare=False)
    commonest_first = sorted(rows.fetchall(), key=lambda row: (-len(row[1]), row[0]))
    uses: dict[str, bytes] = dict(commonest_first)
    terms, packed = list(uses), np.frombuffer(b"".join(uses.values()), ">i8")
    term_of = np.repeat(np.arange(len(terms)), [len(each) // 8 for each in uses.values()])
    documents, label_of, frequencies = packed >> 32, packed >> 16 & 0xFFFF, packed & 0xFFFF

    def count(blocks: np.ndarray | slice) -> csr_array:
        places = term_of[blocks], documents[blocks]
        return csr_array((frequencies[blocks], places), shape=(len(terms), size))

    anywhere = count(slice(None))
    tables = [(Kind.WORD, hierarchy.document, times, anywhere >= times) for times in TIMES]
    for number in np.unique(label_of).tolist():
        if labels[number] not in ("paragraph", "undefined"):  # those say no more than the document
            tables.append((Kind.LABELLED_WORD, labels[number], 1, count(label_of == number) > 0))
    features, bits = [], []
    for kind, label, times, table in tables:
        common = np.flatnonzero(np.diff(table.indptr) >= least)
        features += [Feature(kind, label, (), terms[each], times) for each in common.tolist()]
        bits.append(_packed(table[common]))
    return features, bits


def _packed(table: csr_array) -> np.ndarray:
    rows, columns = table.nonzero()
    bits = np.zeros((table.shape[0], -(-table.shape[1] // 8)), np.uint8)
    np.add.at(bits, (rows, columns >> 3), (128 >> (columns & 7)).astype(np.uint8))
    return bits
