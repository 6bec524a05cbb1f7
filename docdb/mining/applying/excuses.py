"""Recognises the breaches that rest on what docdb may have misread, and not on the document."""

from functools import cache

from docdb.db.connection import Connection
from docdb.db.queries import column, query, scalar
from docdb.mining.applying.causes import Place
from docdb.mining.applying.stored_rules import StoredRule
from docdb.mining.facts import doubts
from docdb.mining.language.comparisons import Comparison
from docdb.mining.language.hierarchy import Hierarchy
from docdb.mining.language.vocabulary import Statement

_OF_FIELDS = ("filled", "ticked", "unticked", "signed")


class Excuses:
    def __init__(self, conn: Connection, hierarchy: Hierarchy, run_id: int) -> None:
        self._conn, self._hierarchy = conn, hierarchy
        self._mined = column(
            conn, "SELECT document_id FROM docdb_store.run_documents WHERE run_id = %s", [run_id]
        )
        self._has_lookalike = cache(self._find_lookalike)

    def cover(self, rule: StoredRule, document: int, place: Place) -> bool:
        page, block = place
        if block is not None and doubts.has_doubtful_label(self._conn, block):
            return True
        match rule.consequent:
            case [Statement("contains", value=str(label))] if self._hierarchy.is_of_blocks(label):
                return self._has_lookalike(label, document, page)
            case [Statement("on_top" | "to_right" as relation, subject), *more] if (
                block is not None
            ):
                labels = [str(each.value) for each in more if each.predicate == "is_a"]
                return any(
                    self._has_lookalike(each, document, page)
                    or doubts.has_doubtful_neighbour(
                        self._conn, block, relation, subject == "A", self._hierarchy.leaves(each)
                    )
                    for each in labels
                )
            case [Statement("has_term" | "has_phrase", "A")] if rule.is_once_a_document:
                return self._is_in_pieces(rule.target, document)
            case [Statement(predicate, value=str(field))] if predicate in _OF_FIELDS:
                return self._awaits_review(field, document, page)
            case [Statement("field_value", value=str(value))]:
                return self._awaits_review(Comparison.of(value).name, document, page)
        return False

    def _find_lookalike(self, label: str, document: int, page: int | None) -> bool:
        labels = self._hierarchy.leaves(label)
        return bool(doubts.find_lookalike(self._conn, labels, document, page, self._mined))

    def _is_in_pieces(self, label: str, document: int) -> bool:
        """An abstract that was cut in two has its opening word in one piece only."""
        counting = "SELECT count(*) FROM docdb.blocks WHERE document_id = %s AND label = %s"
        return scalar(self._conn, counting, [document, label]) > 1

    def _awaits_review(self, field: str, document: int, page: int | None) -> bool:
        return bool(
            scalar(self._conn, query("mining/check/awaits_review"), [document, page, field])
        )
