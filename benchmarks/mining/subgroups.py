"""`contrast` at scale, and against pysubgroup on the flat part of the same question.

The collection is 57 copies of the 176 pages of `papers/juliacon`, in two groups of papers. For the
flat part both get the same table of documents and words, and rank its columns and their pairs.
pysubgroup finds the best by its standard quality function, and corrects no p-value; docdb pairs
only its 80 best columns. pysubgroup asks for NumPy 1, but runs on 2: install it with `--no-deps`.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pysubgroup

from benchmarks.figure import Figure, run_command, scratch_database, seconds_of
from benchmarks.mining.copies import add_copies
from docdb.api import Database
from docdb.mining.findings.contrasts import search
from docdb.mining.findings.features import Kind, open_features
from docdb.mining.findings.significance import Claim

_WORDS = 1500  # of middling frequency; the peer's time grows with the square


def figures(data: Path) -> Iterator[Figure]:
    with scratch_database() as db:
        db.ingest([data / "papers/juliacon"])
        add_copies(db, "default", "large", range(1, 58))
        question = "--collection", "large", "--where", "document_id % 2 = 0"
        yield Figure("`contrast`, 10,032 pages", run_command(db, "contrast", *question)[0], "s")
        yield against_peer(db)


def against_peer(db: Database) -> Figure:
    with open_features(db.connection, ["large"], 2) as features:
        words = features.chosen(features.kinds == Kind.WORD)
        order = np.argsort(abs(words.supports - words.size / 2), kind="stable")
        words = words.chosen(np.isin(np.arange(len(order)), order[:_WORDS]))
        members = np.array(features.snapshot.documents) % 2 == 0
        own = seconds_of(lambda: search(words, [Claim(members, 0, False)], 25))
    names = [f"word_{number}" for number in range(_WORDS)]
    table = pd.DataFrame(words.holders(slice(None)).T, columns=names).assign(group=members)
    task = pysubgroup.SubgroupDiscoveryTask(
        table,
        pysubgroup.BinaryTarget("group", True),
        [pysubgroup.EqualitySelector(each, True) for each in names],
        qf=pysubgroup.StandardQF(0.5),
        result_set_size=25,
        depth=2,
    )
    peer = seconds_of(lambda: pysubgroup.Apriori(use_numba=False).execute(task))
    name = f"The search among {_WORDS:,} words and their pairs in {words.size:,} documents"
    return Figure(name, own, "s", "pysubgroup", peer)
