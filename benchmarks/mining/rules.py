"""Rule mining: exactness, the worth of the leading rules, and speed.

Times are of the whole `docdb mine` command, with the server running. The collections of 1,000 to
100,000 pages are copies of the 176 pages of `papers/juliacon`.

The peers recount a seeded sample of the run's frequent patterns from `docdb facts`, with the facts
loaded and indexed beforehand. SWI-Prolog's time is scaled to all frequent patterns, and that of
one SQL query a pattern to all the candidates that docdb counted.

A leading rule holds on the other half of the papers if its confidence there reaches the run's
threshold, 0.6. The paper's examples are sought among all strong rules at its own thresholds.
"""

import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure, run_command, scratch_database
from benchmarks.mining.copies import add_copies
from benchmarks.mining.faults import fault_figures
from benchmarks.mining.graphs import MOST_VERTICES, load_graphs, mine_subgraphs, read_graphs
from benchmarks.mining.peers import count_in_prolog, count_in_sql
from docdb.api import Database
from docdb.db.queries import scalar

_LEADING = 20
_COPIES = (6, 57, 570)  # of 176 pages
_DEEP = ("--min-support", "0.1", "--max-objects", "3", "--max-literals", "5")

# The counterparts of the paper's example rules: a level, and a regular expression for the rule.
_EXAMPLES = (
    (2, r"is_a\(A, \w+\) -> on_top\(A, B\), is_a\(B, heading\), has_term\(B, \w+\)"),
    (4, r"is_a\(A, \w+\) -> on_top\(A, B\), is_a\(B, abstract\), has_term\(B, \w+\)"),
    (1, r"is_a\(A, references\) -> type_of\(A, text\), at_page\(A, last\)"),
    (1, r"is_a\(A, affiliation\) -> at_page\(A, first\)"),
    (1, r"is_a\(A, index_term\) -> .*has_term\([AB], (index|keyword)\)"),
)


def figures(data: Path) -> Iterator[Figure]:
    with scratch_database() as db:
        db.ingest([data / "papers/juliacon"])
        seconds = statistics.median(run_command(db, "mine")[0] for _ in range(3))
        yield Figure("`mine` with defaults, 176 pages", seconds, "s")
        yield _recounted_rules(db)
        yield _held_out(db)
        db.ingest([data / "papers/juliacon", data / "papers/ieee"], collection="both")
        yield _paper_examples(db)
        yield from _against_peers(db)
    yield _subgraphs(data / "graphs")
    yield from fault_figures()


def scale_figures(data: Path) -> Iterator[Figure]:
    with scratch_database() as db:
        db.ingest([data / "papers/juliacon"])
        copies, before = 0, None
        for wanted in _COPIES:
            add_copies(db, "default", "large", range(copies + 1, wanted + 1))
            copies, pages = wanted, f"{176 * wanted:,} pages"
            seconds, megabytes = _time_and_memory(db, "--collection", "large")
            yield Figure(f"`mine` with defaults, {pages}", seconds, "s")
            if before:
                yield Figure(f"{pages} against a tenth of them", seconds / before, "x")
            before = seconds
        yield Figure(f"Memory of the command, {pages}", megabytes, "MB")


def _recounted_rules(db: Database) -> Figure:
    rules = db.rules()
    patterns = [
        x for row in rules for x in (f"{row['antecedent']}, {row['consequent']}", row["antecedent"])
    ]
    stored = [row[key] for row in rules for key in ("support_count", "antecedent_count")]
    counts, _ = count_in_prolog("".join(db.facts()), patterns)
    differing = sum(one != other for one, other in zip(counts, stored, strict=True))
    return Figure(f"Counts of {len(rules)} rules on which SWI-Prolog differs", differing)


def _held_out(db: Database) -> Figure:
    holds = []
    for half in 0, 1:
        db.mine(where=f"document_id % 2 = {half}")
        leading = {row["rule_id"] for row in db.rules(limit=_LEADING)}
        others = db.compare(where=f"document_id % 2 <> {half}")
        holds += [(x["other_confidence"] or 0) >= 0.6 for x in others if x["rule_id"] in leading]
    name = f"First {_LEADING} rules of each half of the papers that hold on the other"
    return Figure(name, 100 * statistics.mean(holds), "%")


def _paper_examples(db: Database) -> Figure:
    targets = ["title", "author", "affiliation", "references", "index_term"]
    db.mine("both", targets=targets, min_support=0.3, min_confidence=0.3, all_rules=True)
    statement = """
        SELECT count(*) > 0 FROM latest_rules WHERE collection = 'both' AND level = %s
        AND antecedent || ' -> ' || consequent ~ ('^' || %s || '$')"""
    found = sum(scalar(db.connection, statement, each) for each in _EXAMPLES)
    return Figure(f"The paper's example rules found, of {len(_EXAMPLES)}", found)


def _against_peers(db: Database) -> Iterator[Figure]:
    add_copies(db, "default", "large", range(1, 12))
    seconds, _ = run_command(db, "mine", "--collection", "large", *_DEEP)
    run = db.sql("SELECT * FROM runs ORDER BY run_id DESC LIMIT 1")[0]
    patterns = db.connection.execute(
        "SELECT pattern, support_count FROM patterns WHERE run_id = %s ORDER BY pattern, level",
        [run["run_id"]],
    ).fetchall()
    texts, stored = map(list, zip(*random.Random(0).sample(patterns, 1000), strict=True))
    facts = "".join(db.facts())
    prolog_counts, prolog = count_in_prolog(facts, texts)
    with db.another() as other:
        sql_counts, sql = count_in_sql(other.connection, facts, texts)
    differing = sum(len(set(x)) > 1 for x in zip(stored, prolog_counts, sql_counts, strict=True))
    name = f"`mine`, 1,936 pages, support 0.1, 3 objects, 5 literals: {len(patterns):,} patterns"
    yield Figure(name, seconds, "s", "SWI-Prolog's recount", prolog / len(texts) * len(patterns))
    sql_seconds = sql / len(texts) * run["candidate_count"]
    yield Figure("The same", seconds, "s", "one SQL query a candidate", sql_seconds)
    yield Figure(f"Counts of {len(texts):,} of these on which a peer differs", differing)


def _subgraphs(folder: Path) -> Figure:
    listed = {
        graph.name(): graph.count
        for graph in read_graphs(folder / "Compound_422.patterns")
        if 2 <= len(graph.vertices) <= MOST_VERTICES
    }
    with scratch_database() as db:
        load_graphs(db, read_graphs(folder / "Compound_422"))
        found = mine_subgraphs(db, least=84)
    name = f"Subgraphs of Compound_422 missing, extra or miscounted, of {len(listed)}"
    return Figure(name, len({graph for graph, _ in listed.items() ^ found.items()}))


def _time_and_memory(db: Database, *arguments: str) -> tuple[float, float]:
    """Seconds and peak megabytes of one `docdb mine`."""
    line = [str(Path(sys.executable).with_name("docdb")), "--url", db.url(), "mine", *arguments]
    start = time.perf_counter()
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status or not db.runs()[0]["is_complete"]:
        raise RuntimeError("The run failed or is incomplete.")
    return seconds, usage.ru_maxrss / 1024
