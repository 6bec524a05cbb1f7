"""Writes the facts of some documents, inside the caller's transaction."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

import numpy as np
import psycopg
from psycopg import sql
from psycopg.types.json import Jsonb

from docdb.db.connection import Connection, is_outage
from docdb.db.queries import SQL_FOLDER, column, query, scalar
from docdb.errors import UsageError
from docdb.mining.configuration import require_known, require_predicates
from docdb.mining.facts.blocks import Blocks
from docdb.mining.facts.chunks import Chunk, Pairs, make_chunks
from docdb.mining.facts.cuts import write_cuts
from docdb.mining.facts.phrases import write_phrases
from docdb.mining.facts.transfer import fetch_columns, reading_aside
from docdb.mining.language.background import UserPredicate, require_free_name, user_predicates
from docdb.mining.language.hierarchy import Hierarchy
from docdb.mining.language.vocabulary import Language
from docdb.mining.predicates import BUILT_IN, IS_A, PHRASE_VALUED, Predicate
from docdb.mining.settings import Bins, Settings

_MOST_RELATIONS = 31  # two bits each, in a bigint


def write_facts(
    conn: Connection,
    run_id: int,
    documents: list[int],
    settings: Settings,
    hierarchy: Hierarchy,
    like: int | None,
) -> tuple[Language, list[Chunk]]:
    """Leaves the temporary tables `objects` and `entries` until the transaction ends."""
    views = user_predicates(conn)
    predicates = _allowed_predicates(settings, hierarchy, views)
    by_name = {each.name: each for each in predicates}
    relations = [each.name for each in predicates if each.is_relation]
    views = [each for each in views if each.predicate in predicates]
    for each in views:
        require_free_name(each)
    _write_objects(conn, documents, hierarchy)
    settings = replace(settings, bins=_named_bins(conn, settings.bins))
    conn.execute(
        "UPDATE docdb_store.runs SET settings = %s WHERE run_id = %s",
        [Jsonb(asdict(settings)), run_id],
    )
    if like is not None:
        conn.execute(query("mining/copy_dictionaries"), {"run": run_id, "like": like})
    elif "has_term" in by_name and settings.dictionary_size:
        _write_dictionaries(conn, run_id, settings, hierarchy)
    listing = "SELECT DISTINCT term FROM docdb_store.dictionaries WHERE run_id = %s"
    terms = column(conn, listing, [run_id]) if "has_term" in by_name else []
    blocks = Blocks(conn, documents)

    def read_blocks(other: Connection) -> tuple[list[Pairs], dict[str, np.ndarray]]:
        return list(blocks.pairs(other, relations)), blocks.holders(other, terms)

    with reading_aside(conn, read_blocks) as aside:
        _write_entries(conn, documents, settings, by_name.keys())
        if like is None:
            if not by_name.keys().isdisjoint(PHRASE_VALUED) and settings.phrase_count:
                write_phrases(conn, run_id, documents, settings.phrase_count, settings.min_count)
            write_cuts(conn, run_id, settings.cut_count)
        with _blaming(views):
            least_repeats = settings.min_count if like is None else 0  # another run's rule may ask
            holders = _find_properties(conn, run_id, hierarchy, list(by_name), views, least_repeats)
            other_pairs = _find_other_pairs(conn, relations, views)
        block_pairs, of_terms = aside.result()
    holders |= {("has_term", term): objects for term, objects in of_terms.items()}
    places = {name: place for place, name in enumerate(by_name)}
    said = sorted(holders, key=lambda each: (places[each[0]], each[1]))  # as literals are written
    chunks = make_chunks(conn, [holders[each] for each in said], [*block_pairs, other_pairs])
    properties = [(by_name[name], value) for name, value in said]
    symmetric = _symmetric(chunks, len(relations))
    return Language(hierarchy, properties, [by_name[x] for x in relations], symmetric), chunks


def _write_objects(conn: Connection, documents: list[int], hierarchy: Hierarchy) -> None:
    conn.execute(query("mining/objects"), {"documents": documents})
    conn.execute(query("mining/index_objects"))
    templates = hierarchy.templates
    conn.execute(query("mining/forms"), [list(templates), list(templates.values())])
    conn.execute("ANALYZE pg_temp.forms")


@contextmanager
def _blaming(views: list[UserPredicate]) -> Iterator[None]:
    """Put a statement's failure down to the users' views, if any took part."""
    try:
        yield
    except psycopg.Error as error:
        if is_outage(error) or not views:
            raise
        own = ", ".join(each.predicate.name for each in views)
        cause = error.diag.message_primary
        raise UsageError(f"A user-defined predicate ({own}) failed: {cause}.") from error


def _allowed_predicates(
    settings: Settings, hierarchy: Hierarchy, views: list[UserPredicate]
) -> list[Predicate]:
    known = [each for each in BUILT_IN if each is not IS_A] + [each.predicate for each in views]
    require_predicates(settings, [each.name for each in known])
    allowed = [IS_A, *filter(settings.allows, known)]
    if settings.all_rules:  # the paper's language has none
        allowed = [each for each in allowed if each.name not in PHRASE_VALUED]
    if all(map(hierarchy.is_of_blocks, settings.targets)):
        allowed = [each for each in allowed if each.name != "part_of"]
    if sum(each.is_relation for each in allowed) > _MOST_RELATIONS:
        raise UsageError(f"A run can use {_MOST_RELATIONS} relations: list some as `forbidden`.")
    return allowed


def _write_entries(
    conn: Connection, documents: list[int], settings: Settings, predicates: Collection[str]
) -> None:
    sources = ["imported"] if settings.all_rules else ["imported", "built-in"]
    parameters = {
        "documents": documents,
        "sources": sources if "has_property" in predicates else [],
    }
    conn.execute(query("mining/entries"), parameters, prepare=False)
    conn.execute("ANALYZE pg_temp.entries")


def _named_bins(conn: Connection, bins: Bins) -> Bins:
    """Quantiles become fixed ends, so that the run's bins can be used on other documents."""
    return {
        predicate: ends if isinstance(ends, dict) else _quantiles(conn, predicate, ends)
        for predicate, ends in bins.items()
    }


def _quantiles(conn: Connection, predicate: str, count: int) -> dict[str, float]:
    parts = [step / count for step in range(1, count)]
    statement = _filled(
        "quantiles", measures=_filled("measures"), predicate=sql.Identifier(predicate)
    )
    ends = sorted(set(scalar(conn, statement, {"parts": parts}) or ()))
    ends.append(max(ends, default=0) + 1)  # the last bin has no end, and only needs to sort last
    return {f"q{number}": end for number, end in enumerate(ends, 1)}


def _write_dictionaries(
    conn: Connection, run_id: int, settings: Settings, hierarchy: Hierarchy
) -> None:
    labels = list(filter(hierarchy.is_of_blocks, hierarchy.parents))
    if (chosen := settings.dictionary_labels) is not None:
        require_known("dictionary_labels", chosen, labels, "label")
        labels = [each for each in labels if not {*chosen}.isdisjoint(hierarchy.lineage(each))]
    parameters = {"run": run_id, "size": settings.dictionary_size, "labels": labels}
    conn.execute(query("mining/dictionaries"), parameters | {"most": settings.dictionary_blocks})


def _find_properties(
    conn: Connection,
    run_id: int,
    hierarchy: Hierarchy,
    predicates: list[str],
    views: list[UserPredicate],
    least_repeats: int,
) -> dict[tuple[str, str], np.ndarray]:
    """The objects of each predicate and value, terms apart."""
    files = sorted((SQL_FOLDER / "mining/properties").glob("*.sql"))
    parts = {"measures": _filled("measures"), "long_forms": sorted(hierarchy.long_forms)}
    sources = [_filled(f"properties/{file.stem}", **parts) for file in files]
    sources += [each.facts_sql() for each in views if not each.predicate.is_relation]
    lineage = [(label, each) for label in hierarchy.parents for each in hierarchy.lineage(label)]
    statement = _filled(
        "properties",
        run=run_id,
        sources=_union(sources),
        predicates=predicates,
        labels=[label for label, _ in lineage],
        ancestors=[ancestor for _, ancestor in lineage],
        least_repeats=least_repeats,
        page=hierarchy.page,
        document=hierarchy.document,
    )
    return {
        (name, value): np.sort(np.frombuffer(objects, ">i4").astype(np.int32))
        for name, value, objects in conn.cursor().stream(statement, binary=True)
    }


def _find_other_pairs(conn: Connection, relations: list[str], views: list[UserPredicate]) -> Pairs:
    sources = [_filled("neighbours")]
    sources += [each.facts_sql() for each in views if each.predicate.is_relation]
    statement = _filled("other_pairs", sources=_union(sources), relations=relations)
    return Pairs(*fetch_columns(conn, statement))


def _symmetric(chunks: list[Chunk], relation_count: int) -> set[int]:
    """The relations that always hold in both directions, such as an undirected edge."""
    differing = 0
    for chunk in chunks:
        differing |= int(np.bitwise_or.reduce(chunk.masks ^ chunk.masks >> 1))
    return {each for each in range(relation_count) if not differing >> 2 * each & 1}


def _filled(name: str, **parts: object) -> sql.Composed:
    """A query of sql/mining/ with its {parts}; plain values go in as literals."""
    return sql.SQL(query(f"mining/{name}")).format(**parts)


def _union(sources: Iterable[sql.Composed]) -> sql.Composed:
    return sql.SQL("\nUNION ALL\n").join(sql.SQL("({})").format(each) for each in sources)
