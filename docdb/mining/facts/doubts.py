"""Tells a label that may be wrong from a document that is unusual.

The labeller is sure of nearly all its labels, also of the wrong ones, so its confidence is only
one sign. The others are blocks that stand or begin as the missing label does in other documents.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar


@dataclass(frozen=True)
class Likeness:
    # The confidence below which a label is doubtful. 0 stands for a confidence that is unknown.
    least_confidence: float = 0.7
    # Parts of the page by which two blocks in the same place may differ: about a line.
    place: float = 0.02
    # Parts of the body font by which two sizes that are the same may differ.
    font: float = 0.06
    # How far from the body font a size must lie to be a sign of its own.
    marked_font: float = 0.15
    # The share of the other documents in which the label must look so.
    least_share: float = 0.5
    # Other documents looked at.
    documents: int = 40


LIKENESS = Likeness()


class Lookalike(NamedTuple):
    page_number: int
    label: str


def find_lookalike(
    conn: Connection, labels: Sequence[str], document: int, page: int | None, others: Sequence[int]
) -> Lookalike | None:
    """A block of a document or page that has none of some labels, and may deserve one."""
    sample = list(others[:: len(others) // LIKENESS.documents + 1])
    chosen = {"labels": list(labels), "document": document, "page": page, "others": sample}
    row = conn.execute(query("mining/lookalike"), chosen | asdict(LIKENESS)).fetchone()
    return Lookalike(*row) if row else None


def has_doubtful_label(conn: Connection, block: int) -> bool:
    confidence = scalar(
        conn, "SELECT label_confidence FROM docdb.blocks WHERE block_id = %s", [block]
    )
    return 0 < confidence < LIKENESS.least_confidence


def has_doubtful_neighbour(
    conn: Connection, block: int, relation: str, is_subject: bool, labels: Sequence[str]
) -> bool:
    """Whether the page has one of the labels, and the block's neighbour may be a piece of it."""
    chosen = {
        "block": block,
        "relation": relation,
        "is_subject": is_subject,
        "labels": list(labels),
    }
    return bool(scalar(conn, query("mining/doubtful_neighbour"), chosen | asdict(LIKENESS)))
