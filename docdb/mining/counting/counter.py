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


class Job(NamedTuple):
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

    def count(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, list[int]]]:
        """Each job with its candidates' counts. The next batch is made while one is counted."""
        waiting: list[Iterator[tuple[Job, list[int]]]] = []
        for batch in _batches(jobs):
            self._budget.check()
            waiting.append(_answers(batch, self._send(batch)))
            if len(waiting) > 2:
                yield from waiting.pop(0)
        for each in waiting:
            yield from each

    def _send(self, batch: list[Job]) -> list[Future[list[np.ndarray]]]:
        self._spaces.prepare(job.space for job in batch)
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
        for space, jobs in written.items():
            packed, text = self._spaces[space], ";".join(jobs)
            for home in packed.homes:
                orders[home][packed.space_id] = text
        return [shard.count(depth, jobs) for (shard, depth), jobs in orders.items()]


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
    """Exact counts of given patterns, however rare.

    They are counted among all objects under their target's root, so that one join serves all.
    """
    language = snapshot.language
    by_parent = defaultdict(list)
    literals: dict[Space, set[Literal]] = defaultdict(set)
    for question in set(questions):
        first, *rest = question.pattern
        root = language.hierarchy.at_level(language.value(first), 1)
        space = Space(root, tree_of(question.pattern), question.by_document)
        literals[space].update(question.pattern)
        by_parent[space, (first, *rest[:-1])].append((question.pattern[-1], question))
    jobs = [
        Job(space, parent, [last for last, _ in asked], [question for _, question in asked])
        for (space, parent), asked in sorted(by_parent.items())
    ]
    if not jobs:
        return {}
    with open_counter(snapshot, budget, literals.__getitem__, lambda _: 0) as counter:
        return {
            question: count
            for job, counts in counter.count(jobs)
            for question, count in zip(job.key, counts, strict=True)
        }


def _batches(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    batch, size = [], 0
    for job in jobs:
        batch.append(job)
        size += len(job.added)
        if size >= TUNING.batch_candidates:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _answers(
    batch: list[Job], futures: list[Future[list[np.ndarray]]]
) -> Iterator[tuple[Job, list[int]]]:
    totals = np.zeros(sum(len(job.added) for job in batch), np.int64)
    for future in futures:
        (packed,) = future.result()
        np.add.at(totals, packed >> 32, packed & 0xFFFFFFFF)
    counts, start = totals.tolist(), 0
    for job in batch:
        yield job, counts[start : (start := start + len(job.added))]
