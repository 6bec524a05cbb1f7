"""Removes from runs and findings what only deleted documents gave."""

import re
from collections import defaultdict
from collections.abc import Sequence

from docdb.db.connection import Connection
from docdb.db.queries import query
from docdb.mining.language.prolog import atom
from docdb.mining.predicates import BINS, LABEL_VALUED

# These predicates' values come from no document, or are terms, which other collections may hold.
_KEPT = {"passed_over": [*BINS, *LABEL_VALUED, "type_of", "at_page", "template_page", "has_term"]}


def forget_documents(conn: Connection, document_ids: Sequence[int]) -> None:
    """Call it in the transaction that deletes the documents, before they go."""
    chosen: dict[str, list] = {"documents": list(document_ids)}
    # A run in progress holds its documents, and must be stored before it can be searched.
    conn.execute(query("mining/forget/lock_documents"), chosen)
    # Two deletions at once would each take the other's document for one that stays.
    conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb forgetting'))")
    conn.execute(query("mining/forget/findings"), chosen)
    lost = defaultdict(list)
    for run_id, *words in conn.execute(query("mining/forget/vocabulary"), chosen | _KEPT):
        lost[run_id].append(words)
    for run_id, properties in lost.items():
        predicates, values = map(list, zip(*properties, strict=True))
        masks = [f"%{_escaped(name)}(_, {_escaped(value)})%" for name, value in properties]
        parameters = {"run": run_id, "predicates": predicates, "values": values, "masks": masks}
        conn.execute(query("mining/forget/scopes"), parameters)
        conn.execute(query("mining/forget/rules"), parameters)
        conn.execute(query("mining/forget/recount"), parameters)
    for run_id, term, word in conn.execute(query("mining/forget/spellings"), chosen).fetchall():
        respelt = {"run": run_id, "term": f"“{term}”", "word": f"“{word}”"}
        conn.execute(query("mining/forget/respell"), respelt)


def _escaped(text: str) -> str:
    """A constant of Prolog, for LIKE."""
    return re.sub(r"[\\%_]", r"\\\g<0>", atom(text))
