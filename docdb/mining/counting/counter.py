"""Counts candidate patterns in PostgreSQL, many in a statement and on several connections."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from typing import Any, NamedTuple

import numpy as np

from docdb.children import cores
from docdb.db.connection import address_of
from docdb.mining.budget import Budget
from docdb.mining.counting.shards import Shard
from docdb.mining.counting.spaces import Space, Spaces
from docdb.mining.facts.snapshot import Snapshot
from docdb.mining.language.literals import Literal, Pattern, tree_of
from docdb.mining.tuning import TUNING


class Extension(NamedTuple):
    """The candidates that add one literal each to a parent. `key` is the caller's."""

    space: Space
    parent: Pattern
    added: list[Literal]
    key: Any = None


class Question(NamedTuple):
    """How many objects match a pattern, or how many documents have one that does."""

    pattern: Pattern
    by_document: bool = False


class Counter:
    def __init__(self, spaces: Spaces, budget: Budget) -> None:
        self._spaces, self._budget = spaces, budget

    def literals(self, space: Space) -> Iterable[Literal]:
        """Those that may be frequent in a space."""
        if space not in self._spaces:
            self._spaces.prepare([space])
        return self._spaces[space].places

    def count(self, extensions: Iterable[Extension]) -> Iterator[tuple[Extension, list[int]]]:
        """Each with its candidates' counts. The next batch is made while one is counted."""
        waiting: list[Iterator[tuple[Extension, list[int]]]] = []
        for batch in _batches(extensions):
            self._budget.check()
            waiting.append(_answers(batch, self._send("count", batch)))
            if len(waiting) > 2:
                yield from waiting.pop(0)
        for each in waiting:
            yield from each

    def documents(
        self, extensions: Iterable[Extension], size: int
    ) -> Iterator[tuple[Any, np.ndarray]]:
        """Each candidate's key, with a packed bit for each of `size` documents."""
        for batch in _batches(extensions):
            self._budget.check()
            keys = [key for extension in batch for key in extension.key]
            found = np.zeros((len(keys), -(-size // 8)), np.uint8)
            for future in self._send("matching_bits", batch):
                for segment_id, numbers, bits in future.result():
                    rows = np.frombuffer(numbers, ">i8")
                    _set_bits(found, rows, self._spaces.documents[segment_id], bits)
            yield from zip(keys, found, strict=True)

    def _send(self, question: str, batch: list[Extension]) -> list[Future[list[tuple]]]:
        self._spaces.prepare(extension.space for extension in batch)
        written = defaultdict(list)
        number = 0
        for space, parent, added, _ in batch:
            places = self._spaces[space].places
            if all(map(places.__contains__, parent)):
                inherited = ",".join(map(places.__getitem__, parent))
                own = ",".join([places.get(each, "0") for each in added])  # 0 is no subscript
                written[space].append(f"{number}|{{{inherited}}}|{{{own}}}")
            number += len(added)
        orders: dict[tuple[Shard, int], dict[int, str]] = defaultdict(dict)
        for space, extensions in written.items():
            packed, text = self._spaces[space], ";".join(extensions)
            for home in packed.homes:
                orders[home][packed.space_id] = text
        return [
            shard.ask(question, depth, extensions) for (shard, depth), extensions in orders.items()
        ]


@contextmanager
def open_counter(
    snapshot: Snapshot,
    budget: Budget,
    literals: Callable[[Space], set[Literal]],
    floor: Callable[[Space], int],
) -> Iterator[Counter]:
    """See Spaces for `literals` and `floor`. The bit strings go when their connections close."""
    with ExitStack() as stack:
        shards = [
            stack.enter_context(closing(Shard(address_of(snapshot.conn))))
            for _ in range(min(cores(), TUNING.connections))
        ]
        yield Counter(Spaces(snapshot, shards, budget, literals, floor), budget)


def answer(
    snapshot: Snapshot, budget: Budget, questions: Iterable[Question]
) -> dict[Question, int]:
    """Exact counts of given patterns, however rare."""
    with _asking(snapshot, budget, questions) as (counter, extensions):
        return {
            question: count
            for extension, counts in counter.count(extensions)
            for question, count in zip(extension.key, counts, strict=True)
        }


def matching_documents(
    snapshot: Snapshot, budget: Budget, patterns: Iterable[Pattern]
) -> dict[Pattern, np.ndarray]:
    """For each pattern a packed bit a document, in the snapshot's order: whether it has a match."""
    questions = (Question(each, by_document=True) for each in patterns)
    with _asking(snapshot, budget, questions) as (counter, extensions):
        found = counter.documents(extensions, len(snapshot.documents))
        return {question.pattern: bits for question, bits in found}


@contextmanager
def _asking(
    snapshot: Snapshot, budget: Budget, questions: Iterable[Question]
) -> Iterator[tuple[Counter, list[Extension]]]:
    """Questions are counted among all objects under their target's root: one join serves all."""
    language = snapshot.language
    by_parent = defaultdict(list)
    literals: dict[Space, set[Literal]] = defaultdict(set)
    for question in set(questions):
        first, *rest = question.pattern
        root = language.hierarchy.at_level(language.value(first), 1)
        space = Space(root, tree_of(question.pattern), question.by_document)
        literals[space].update(question.pattern)
        by_parent[space, (first, *rest[:-1])].append((question.pattern[-1], question))
    extensions = [
        Extension(space, parent, [last for last, _ in asked], [question for _, question in asked])
        for (space, parent), asked in sorted(by_parent.items())
    ]
    with open_counter(snapshot, budget, literals.__getitem__, lambda _: 0) as counter:
        yield counter, extensions


def _set_bits(found: np.ndarray, rows: np.ndarray, documents: np.ndarray, bits: bytes) -> None:
    """Move a segment's columns, which stand for some rising documents, to those documents' bits."""
    first, last = documents[0] // 8, documents[-1] // 8 + 1
    strings = np.frombuffer(bits, np.uint8).reshape(len(rows), -1)
    spread = np.zeros((len(rows), 8 * (last - first)), np.uint8)
    spread[:, documents - 8 * first] = np.unpackbits(strings, axis=1, count=len(documents))
    found[rows, first:last] |= np.packbits(spread, axis=1)


def _batches(extensions: Iterable[Extension]) -> Iterator[list[Extension]]:
    batch, size = [], 0
    for extension in extensions:
        batch.append(extension)
        size += len(extension.added)
        if size >= TUNING.batch_candidates:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _answers(
    batch: list[Extension], futures: list[Future[list[tuple]]]
) -> Iterator[tuple[Extension, list[int]]]:
    totals = np.zeros(sum(len(extension.added) for extension in batch), np.int64)
    for future in futures:
        ((answered,),) = future.result()
        packed = np.frombuffer(answered or b"", ">i8")
        np.add.at(totals, packed >> 32, packed & 0xFFFFFFFF)
    counts, start = totals.tolist(), 0
    for extension in batch:
        yield extension, counts[start : (start := start + len(extension.added))]
