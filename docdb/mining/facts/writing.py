"""Writes the facts of some documents, inside the caller's transaction."""

from collections.abc import Iterable
from dataclasses import asdict, replace

import numpy as np
import psycopg
from psycopg import sql
from psycopg.types.json import Jsonb

from docdb.db.connection import Connection, is_outage
from docdb.db.queries import SQL_FOLDER, query, scalar
from docdb.errors import UsageError
from docdb.mining.configuration import require_known, require_predicates
from docdb.mining.facts.chunks import Chunk, make_chunks, store_chunks
from docdb.mining.facts.cuts import write_cuts
from docdb.mining.facts.phrases import write_phrases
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
    """Leaves the temporary tables `objects`, `entries` and `pairs` until the transaction ends."""
    views = user_predicates(conn)
    predicates = _allowed_predicates(settings, hierarchy, views)
    relations = [each for each in predicates if each.is_relation]
    views = [each for each in views if each.predicate in predicates]
    for each in views:
        require_free_name(each)
    conn.execute(query("mining/objects"), {"documents": documents})
    # For the joins with views, whose rows the planner may take to be few.
    conn.execute("CREATE UNIQUE INDEX ON pg_temp.objects (id, kind); ANALYZE pg_temp.objects")
    templates = hierarchy.templates
    conn.execute(query("mining/forms"), [list(templates), list(templates.values())])
    conn.execute("ANALYZE pg_temp.forms")
    settings = replace(settings, bins=_named_bins(conn, settings.bins))
    conn.execute(
        "UPDATE docdb_store.runs SET settings = %s WHERE run_id = %s",
        [Jsonb(asdict(settings)), run_id],
    )
    names = {each.name for each in predicates}
    _write_entries(conn, documents, settings, names)
    if like is not None:
        conn.execute(query("mining/copy_dictionaries"), {"run": run_id, "like": like})
    else:
        if "has_term" in names and settings.dictionary_size:
            _write_dictionaries(conn, run_id, settings, hierarchy)
        if not names.isdisjoint(PHRASE_VALUED) and settings.phrase_count:
            write_phrases(conn, run_id, documents, settings.phrase_count, settings.min_count)
        write_cuts(conn, run_id, settings.cut_count)
    try:
        least_repeats = settings.min_count if like is None else 0  # another run's rule may ask
        holders = _find_properties(conn, run_id, hierarchy, predicates, views, least_repeats)
        _write_pairs(conn, relations, views)
    except psycopg.Error as error:
        if is_outage(error) or not views:
            raise
        own = ", ".join(each.predicate.name for each in views)
        cause = error.diag.message_primary
        raise UsageError(f"A user-defined predicate ({own}) failed: {cause}.") from error
    language = Language(hierarchy, list(holders), relations, _symmetric(conn, len(relations)))
    return language, make_chunks(conn, list(holders.values()))


def store_facts(conn: Connection, run_id: int, language: Language, chunks: list[Chunk]) -> None:
    """Put them where a rule's query reads them."""
    said = [(predicate.name, value) for predicate, value in language.properties]
    conn.execute(query("mining/store_properties"), [run_id, *map(list, zip(*said, strict=True))])
    store_chunks(conn, run_id, chunks)
    relations = {"run": run_id, "predicates": [each.name for each in language.relations]}
    conn.execute(query("mining/store_pairs"), relations, prepare=False)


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
    conn: Connection, documents: list[int], settings: Settings, predicates: set[str]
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
    predicates: list[Predicate],
    views: list[UserPredicate],
    least_repeats: int,
) -> dict[tuple[Predicate, str], np.ndarray]:
    """Each predicate and value, in the order in which literals are written, with its objects."""
    files = sorted((SQL_FOLDER / "mining/properties").glob("*.sql"))
    parts = {"measures": _filled("measures"), "long_forms": sorted(hierarchy.long_forms)}
    sources = [_filled(f"properties/{file.stem}", **parts) for file in files]
    sources += [each.facts_sql() for each in views if not each.predicate.is_relation]
    lineage = [(label, each) for label in hierarchy.parents for each in hierarchy.lineage(label)]
    statement = _filled(
        "properties",
        run=run_id,
        sources=_union(sources),
        predicates=[each.name for each in predicates],
        labels=[label for label, _ in lineage],
        ancestors=[ancestor for _, ancestor in lineage],
        least_repeats=least_repeats,
        page=hierarchy.page,
        document=hierarchy.document,
    )
    places = {each.name: place for place, each in enumerate(predicates)}
    found = {
        (places[name], value): np.sort(np.frombuffer(objects, ">i4").astype(np.int32))
        for name, value, objects in conn.cursor().stream(statement, binary=True)
    }
    return {(predicates[place], value): found[place, value] for place, value in sorted(found)}


def _write_pairs(conn: Connection, relations: list[Predicate], views: list[UserPredicate]) -> None:
    sources = [_filled("neighbours")]
    sources += [each.facts_sql() for each in views if each.predicate.is_relation]
    names = [each.name for each in relations]
    conn.execute(_filled("pairs", sources=_union(sources), predicates=names))


def _symmetric(conn: Connection, relation_count: int) -> set[int]:
    """The relations that always hold in both directions, such as an undirected edge."""
    differing = scalar(conn, "SELECT coalesce(bit_or(mask # (mask >> 1)), 0) FROM pg_temp.pairs")
    return {each for each in range(relation_count) if not differing >> 2 * each & 1}


def _filled(name: str, **parts: object) -> sql.Composed:
    """A query of sql/mining/ with its {parts}; plain values go in as literals."""
    return sql.SQL(query(f"mining/{name}")).format(**parts)


def _union(sources: Iterable[sql.Composed]) -> sql.Composed:
    return sql.SQL("\nUNION ALL\n").join(sql.SQL("({})").format(each) for each in sources)
