"""Writes a feature as a condition in SQL on the public views, so that anyone can recount it."""

from psycopg import sql

from docdb.mining.findings.features import Feature, Kind
from docdb.mining.findings.groups import ordered, quoted
from docdb.mining.language.background import UserPredicate
from docdb.mining.language.comparisons import Comparison
from docdb.mining.language.hierarchy import Hierarchy
from docdb.mining.language.vocabulary import Language, Statement
from docdb.mining.predicates import BINS

_MEASURES = {
    "width": "a.x1 - a.x0",
    "height": "a.y1 - a.y0",
    "x_centre": "(a.x0 + a.x1) / 2",
    "y_centre": "(a.y0 + a.y1) / 2",
    "font_size": "a.relative_font_size",
}
_PLACES = {
    "first": "a.page_number = 1",
    "intermediate": "a.page_number BETWEEN 2 AND d.page_count - 2",
    "last_but_one": "a.page_number = d.page_count - 1",
    "last": "a.page_number = d.page_count",
}
_ENTRIES = {
    "filled": "kind NOT IN ('checkbox', 'signature') AND value IS NOT NULL",
    "ticked": "kind = 'checkbox' AND value = 'true'",
    "unticked": "kind = 'checkbox' AND value = 'false'",
    "signed": "kind = 'signature' AND value = 'true'",
}


def condition(language: Language, views: list[UserPredicate], feature: Feature) -> str:
    """That it holds of the document `d`."""
    if feature.term:
        total = f"SELECT coalesce(sum(frequency), 0) {_uses(language.hierarchy, feature)}"
        return f"({total}) >= {feature.times}"
    return f"EXISTS (SELECT {_matches(language, views, feature)})"


def places(language: Language, views: list[UserPredicate], feature: Feature) -> str | None:
    """A query for the pages and blocks of the document `d` that show it, from the front."""
    kind = _kind(language.hierarchy, feature.label)
    if feature.term:
        source = _uses(language.hierarchy, feature)
    elif feature.kind == Kind.PASSAGE:
        source = f"FROM docdb.blocks AS a WHERE {_has_passage(language.value(feature.pattern[1]))}"
    elif kind == "document":
        return None
    else:
        source = _matches(language, views, feature)
    if kind == "page":
        return f"SELECT a.page_id, NULL::bigint {source} ORDER BY a.page_number"
    return f"SELECT a.page_id, a.block_id {source} ORDER BY a.page_number, a.reading_order"


def _uses(hierarchy: Hierarchy, word: Feature) -> str:
    labelled = "" if word.label == hierarchy.document else f" AND label = {quoted(word.label)}"
    return (
        "FROM docdb.terms JOIN docdb.blocks AS a USING (document_id, block_id)"
        f" WHERE document_id = d.document_id AND term = {quoted(word.term)}{labelled}"
    )


def _has_passage(passage: str) -> str:
    text = "' ' || replace(text, E'\\n', ' ') || ' '"
    return f"document_id = d.document_id AND strpos({text}, {quoted(f' {passage} ')}) > 0"


def _matches(language: Language, views: list[UserPredicate], feature: Feature) -> str:
    hierarchy = language.hierarchy
    statements = list(map(language.statement, feature.pattern))
    kinds = {x.subject: _kind(hierarchy, str(x.value)) for x in statements if x.predicate == "is_a"}
    columns = {each.predicate.name: each.id_columns for each in views}
    sources = ", ".join(f"docdb.{kind}s AS {name.lower()}" for name, kind in kinds.items())
    tests = [f"{name.lower()}.document_id = d.document_id" for name in kinds]
    if kinds["A"] == kinds.get("B"):
        tests.append(f"a.{kinds['A']}_id <> b.{kinds['B']}_id")
    for each in statements:
        if each.predicate in columns:
            tests.append(_of_view(each, columns[each.predicate], kinds))
        elif test := _built_in(hierarchy, each, kinds[each.subject]):
            tests.append(test)
    return f"FROM {sources} WHERE " + "\n               AND ".join(tests)


def _kind(hierarchy: Hierarchy, label: str) -> str:
    if hierarchy.is_of_blocks(label):
        return "block"
    return "document" if label == hierarchy.document else "page"


def _built_in(hierarchy: Hierarchy, said: Statement, kind: str) -> str | None:
    name, value, subject = said.predicate, said.value or "", said.subject.lower()
    if said.object:
        ends = f"{subject}.block_id, {quoted(name)}, {said.object.lower()}.block_id"
        return _exists("relations", f"(block_id, relation, other_block_id) = ({ends})")
    if name in BINS:
        return _in_bin(name, value)
    # A template's field is said of its page, and a collection's of its document.
    entry = "document_id = d.document_id AND template IS NULL"
    if kind == "page":
        entry = "page_id = a.page_id AND template IS NOT NULL"
    match name:
        case "is_a":
            return _labelled(hierarchy, subject, value, kind)
        case "type_of":
            return f"a.block_type = {quoted(value)}"
        case "at_page":
            return _PLACES[value]
        case "template_page":
            return _exists("classifications", f"page_id = a.page_id AND template_page = {value}")
        case "has_passage":
            return _exists("blocks", _has_passage(value))
        case "has_property":
            holds = _compared("property", Comparison.of(value))
            return _exists("document_properties", f"document_id = d.document_id AND {holds}")
        case "field_value":
            return _exists(
                "field_values", f"{entry} AND {_compared('field', Comparison.of(value))}"
            )
    return _exists("field_values", f"{entry} AND field = {quoted(value)} AND {_ENTRIES[name]}")


def _exists(view: str, test: str) -> str:
    return f"EXISTS (SELECT FROM docdb.{view} WHERE {test})"


def _labelled(hierarchy: Hierarchy, subject: str, label: str, kind: str) -> str | None:
    under = [each for each in hierarchy.parents if label in hierarchy.lineage(each)]
    if kind == "block":
        return f"{subject}.label IN ({', '.join(map(quoted, under))})"
    if hierarchy.parents[label] is None:
        return None
    names = ", ".join(quoted(name) for name, each in hierarchy.templates.items() if each in under)
    return _exists("classifications", f"page_id = {subject}.page_id AND template IN ({names})")


def _in_bin(predicate: str, value: str) -> str:
    measure, bins = f"({_MEASURES[predicate]})::float8", BINS[predicate]
    place = [name for name, *_ in bins].index(value)
    tests = [f"{measure} >= {bins[place - 1][1]}"] if place else []
    tests += [f"{measure} < {bins[place][1]}"] if place < len(bins) - 1 else []
    return " AND ".join(tests)


def _compared(column: str, said: Comparison) -> str:
    test = f"left(value, 200) = {quoted(said.value)}"
    if said.is_cut:
        test = ordered("date" if said.is_of_dates else "number", said.operator, said.value)
    return f"{column} = {quoted(said.name)} AND {test}"


def _of_view(said: Statement, columns: list[str], kinds: dict[str, str]) -> str:
    tests = [
        f"v.{sql.Identifier(column).as_string()} = {name.lower()}.{kinds[name]}_id"
        for column, name in zip(columns, filter(None, (said.subject, said.object)), strict=True)
    ]
    tests += [f"v.value::text = {quoted(said.value)}"] if said.value else []
    view = sql.Identifier("docdb_user", said.predicate).as_string()
    return f"EXISTS (SELECT FROM {view} AS v WHERE {' AND '.join(tests)})"
