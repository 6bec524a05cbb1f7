"""Finds the blocks and documents that hold some words."""

from collections.abc import Iterable, Sequence

from psycopg.sql import SQL, Composable, Literal
from psycopg.types.json import Jsonb

from docdb.db.connection import Connection
from docdb.db.queries import Rows, column, fetch, query
from docdb.search.snippets import snippet, words_of
from docdb.search.terms import Term, parse

_COMMON = 5_000  # blocks; with more, trying documents in turn beats fetching every hit

_IN_NAME = SQL("strpos(docdb_store.folded_name(d.name), docdb_store.folded_name({})) > 0")
_IN_BLOCK = SQL("((stemmer = {}) IS TRUE AND search_lexemes @@ {}::tsquery)")
_BY_INDEX = SQL("d.document_id IN (SELECT document_id FROM docdb_store.block_contents WHERE {})")
_BY_TRYING = SQL(
    "EXISTS (SELECT FROM docdb_store.blocks AS b WHERE b.document_id = d.document_id AND"
    " (SELECT {} FROM docdb_store.block_contents WHERE block_id = b.block_id) OFFSET 0)"
)


class TextSearch:
    """A search as it was typed. Its words are stemmed as each block's were.

    Case, accents and punctuation do not count, nor does a stop word beside other words.
    """

    def __init__(self, conn: Connection, words: str) -> None:
        self._conn = conn
        self._alternatives = parse(words)
        # By term and stemmer, a tsquery: empty for a stop word.
        self._queries: dict[str, dict[str, str]] = {
            term.text: {} for terms in self._alternatives for term in terms
        }
        rows = conn.execute(query("search/term_queries"), [list(self._queries)]).fetchall()
        for text, stemmer, tsquery in rows:
            self._queries[text][stemmer] = tsquery
        self._stemmers = sorted({stemmer for _, stemmer, _ in rows})

    def blocks(self, limit: int, **filters: str | None) -> Rows:
        """The best blocks of a `label`, `template` and `collection`, with «marked» snippets."""
        wanted = {"queries": self._by_stemmer(self._alternatives), "limit": limit}
        return self._with_snippets(fetch(self._conn, query("search/blocks"), filters | wanted))

    def first_hits(self, document_ids: Sequence[int]) -> Rows:
        """In each document, the first block that holds one of the words, with a snippet."""
        wanted = {"documents": list(document_ids), "queries": self._any_word()}
        return self._with_snippets(fetch(self._conn, query("search/first_hits"), wanted))

    def hits_on_pages(self, page_ids: Sequence[int]) -> set[int]:
        """The ids of the blocks that hold one of the words."""
        wanted = {"pages": list(page_ids), "queries": self._any_word()}
        return set(column(self._conn, query("search/hits_on_pages"), wanted))

    def hits_among(self, words: Sequence[str]) -> set[int]:
        """The places of those of a page's words that were searched for."""
        return self._hits([words])[0]

    def has_common_word(self) -> bool:
        """Whether so many blocks hold one of the words that fetching them all is slow."""
        for by_stemmer in self._queries.values():
            wanted = {"query": _joined("|", by_stemmer.values()), "limit": _COMMON}
            [(count,)] = self._conn.execute(query("search/count_hits"), wanted, prepare=False)
            if count == _COMMON:
                return True
        return False

    def document_condition(self, *, by_trying: bool = False) -> str:
        """SQL, with % doubled, for whether the document `d` has the words in its text or name.

        It fetches every hit from the index or, `by_trying`, looks into the document.
        """
        in_text = _BY_TRYING if by_trying else _BY_INDEX
        alternatives = [
            SQL(" AND ").join(self._in_document(term, terms, in_text) for term in terms)
            for terms in self._alternatives
        ]
        return f"({SQL(' OR ').join(alternatives).as_string().replace('%', '%%') or 'true'})"

    def _in_document(self, term: Term, terms: list[Term], in_text: SQL) -> Composable:
        queries = self._queries[term.text]
        ways: list[Composable] = [_IN_NAME.format(term.text)]
        if hits := [_IN_BLOCK.format(*each) for each in queries.items() if each[1]]:
            ways.append(in_text.format(SQL(" OR ").join(hits)))
        if term.is_excluded:
            return SQL("NOT ({})").format(SQL(" OR ").join(ways))
        # Where the word is a stop word and others say what is wanted, it need not stand anywhere.
        others = [self._queries[each.text] for each in terms if not each.is_excluded]
        excused = [s for s in queries if not queries[s] and any(other[s] for other in others)]
        if excused and excused == list(queries):
            return SQL("true")
        if excused:
            ways.append(_BY_TRYING.format(SQL("stemmer = ANY({})").format(Literal(excused))))
        return SQL("({})").format(SQL(" OR ").join(ways))

    def _by_stemmer(self, alternatives: list[list[Term]]) -> Jsonb:
        """The tsquery that a block of each stemmer must match."""

        def read(term: Term, stemmer: str) -> str:
            tsquery = self._queries[term.text][stemmer]
            return f"!({tsquery})" if tsquery and term.is_excluded else tsquery

        queries = {
            stemmer: _joined(
                "|", (_joined("&", (read(t, stemmer) for t in terms)) for terms in alternatives)
            )
            for stemmer in self._stemmers
        }
        return Jsonb({stemmer: tsquery for stemmer, tsquery in queries.items() if tsquery})

    def _any_word(self) -> Jsonb:
        wanted = [[term] for terms in self._alternatives for term in terms if not term.is_excluded]
        return self._by_stemmer(wanted)

    def _hits(self, texts: Sequence[Sequence[str]]) -> list[set[int]]:
        lines = ["\n".join(word.replace("\n", " ") for word in words) for words in texts]
        wanted = {"texts": lines, "queries": self._any_word()}
        return [set(hits) for hits in column(self._conn, query("search/matching_lines"), wanted)]

    def _with_snippets(self, rows: Rows) -> Rows:
        words = [words_of(row["snippet"]) for row in rows]
        hits = self._hits([[word[0] for word in each] for each in words])
        for row, its_words, its_hits in zip(rows, words, hits, strict=True):
            row["snippet"] = snippet(row["snippet"], its_words, its_hits)
        return rows


def _joined(operator: str, tsqueries: Iterable[str]) -> str:
    return f" {operator} ".join(f"({each})" for each in tsqueries if each)
