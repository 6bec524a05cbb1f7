"""Finds the whole words to show for stems."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from psycopg.types.json import Jsonb

from docdb.db.queries import query
from docdb.mining.facts.snapshot import Snapshot

Use = tuple[str, str]  # a label, and a stem in its blocks

_SAMPLE = 16  # documents a stem: a form that a sixth of them lack is then nearly always noticed


class Spelling(NamedTuple):
    word: str
    is_sole: bool  # whether every document that was looked at has this very form

    def __str__(self) -> str:
        return f"“{self.word}”" if self.is_sole else f"a form of “{self.word}”"


def find_spellings(snapshot: Snapshot, uses: Mapping[Use, np.ndarray]) -> dict[Use, Spelling]:
    """`uses` has a packed bit for each document in which a stem is so used."""
    hierarchy, documents = snapshot.language.hierarchy, np.array(snapshot.documents)
    keys, wanted = list(uses), []
    for number, (label, term) in enumerate(keys):
        holders = documents[np.flatnonzero(np.unpackbits(uses[label, term]))]
        labels = [
            x for x in hierarchy.parents if {label} & {hierarchy.document, *hierarchy.lineage(x)}
        ]
        sample = holders[:: -(-len(holders) // _SAMPLE) or 1].tolist()
        wanted.append({"number": number, "term": term, "labels": labels, "documents": sample})
    found: dict[Use, Spelling] = {}
    for number, word, count in snapshot.conn.execute(query("mining/spellings"), [Jsonb(wanted)]):
        found.setdefault(keys[number], Spelling(word, count == len(wanted[number]["documents"])))
    return {use: found.get(use, Spelling(use[1], is_sole=False)) for use in keys}
