"""How well fields are learnt from twenty known values, and how often line items add up.

Of each set in values/ it takes every second file by name. Half of those were looked at in tuning,
and for receipts' companies all. Each draw takes twenty as examples and reads the rest; a figure is
the mean, and the worst draw stands in its name. A value is wrong if it is given and is not the
set's. Names count as equal if they are 90% alike, apart from a customer's number in brackets, which
some labels have and others lack.
"""

import csv
import random
import time
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from statistics import mean

from benchmarks.figure import Figure, scratch_database
from docdb.api import Database
from docdb.errors import UsageError
from docdb.fields.learning.training import is_same
from docdb.fields.notation.parsing import options
from docdb.text.readers import check_reader

_EXAMPLES, _DRAWS = 20, 3
_SETS = (
    ("adbuy", "tesseract", "mdy"),
    ("receipts", "tesseract", "dmy"),
    ("receipts", "paddle", "dmy"),
)

Truth = dict[str, dict[str, str]]  # by file and field


def figures(data: Path) -> Iterator[Figure]:
    for name, reader, order in _SETS:
        try:
            check_reader(reader)
        except UsageError:  # its models are not at hand
            continue
        with (data / "values" / f"{name}.csv").open(encoding="utf-8") as stream:
            rows = sorted(csv.DictReader(stream), key=lambda row: row["name"])[1::2]
        truth = {row.pop("name"): row for row in rows}
        with scratch_database() as db:
            db.ingest(
                [data / "values" / name / each for each in truth], collection=name, reader=reader
            )
            yield from _learning(db, name, f"{name}, {reader}", truth, order)
            if name == "adbuy":
                yield _adding_up(db, name, truth)


def _learning(
    db: Database, collection: str, title: str, truth: Truth, order: str
) -> Iterator[Figure]:
    ids = {row["name"]: row["document_id"] for row in db.sql("SELECT * FROM documents")}
    outcomes: dict[str, list[list[bool | None]]] = {}
    seconds = []
    for draw in range(_DRAWS):
        examples = random.Random(draw).sample(sorted(truth), _EXAMPLES)
        known = {ids[name]: {k: v for k, v in truth[name].items() if v} for name in examples}
        start = time.perf_counter()
        report = db.learn_fields(known, collection=collection, wait=False)
        seconds.append(time.perf_counter() - start)
        db.worker(until_empty=True)
        for field, kind in ((row["field"], row["kind"]) for row in report):
            values = {row["name"]: row["value"] for row in db.field_values(field=field)}
            wanted = {
                name: options(row[field], kind, order) for name, row in truth.items() if row[field]
            }
            outcomes.setdefault(field, []).append(
                [
                    None if values[name] is None else is_same(values[name], each[0], kind)
                    for name, each in wanted.items()
                    if each and name not in examples
                ]
            )
        db.remove_field(None, list(outcomes), collection=collection)
    for field, draws in outcomes.items():
        for word, outcome, worst in ("right", True, min), ("wrong", False, max):
            shares = [100 * each.count(outcome) / len(each) for each in draws]
            yield Figure(
                f"Learnt, {title}: {field} {word} (worst draw {worst(shares):.0f})",
                mean(shares),
                "%",
            )
    yield Figure(f"Learning from {_EXAMPLES} rows, {title}", mean(seconds), "s")


def _adding_up(db: Database, collection: str, truth: Truth) -> Figure:
    db.learn_fields(collection=collection, preset="invoice")
    sums = dict.fromkeys(truth, Decimal())
    for row in db.field_rows(collection=collection):
        sums[row["document_name"]] += row["amount"] or 0
    totals = {name: options(row["gross_amount"], "number", "point") for name, row in truth.items()}
    share = mean(sums[name] == Decimal(each[0]) for name, each in totals.items() if each)
    return Figure("Invoices whose lines add up to the true total, by the preset", 100 * share, "%")
