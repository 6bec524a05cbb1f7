"""Counts patterns without docdb's miner: in SWI-Prolog, and by one SQL query each."""

import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from docdb.db.connection import Connection
from docdb.db.queries import scalar

Literal = tuple[str, str, str]  # a predicate and its arguments; the second may be empty

_CONSTANT = r"'(?:[^'\\]|\\.)*'|\w+"
_LITERAL = re.compile(rf"({_CONSTANT})\((\w+)(?:, ({_CONSTANT}))?\)")

# The first pass over some patterns lets Prolog build its indexes before the clock starts.
_RECOUNT = """
count(N) :- case(A, Target, Rest), aggregate_all(count, (is_a(A, Target), once(Rest)), N).
main :- forall(limit(20, count(_)), true), statistics(cputime, Start),
    forall(count(N), writeln(N)), statistics(cputime, End), Time is End - Start, writeln(Time).
"""


def literals_of(text: str) -> list[Literal]:
    return _LITERAL.findall(text)


def count_in_prolog(facts: str, patterns: list[str]) -> tuple[list[int], float]:
    """The counts, and the seconds that they took once the facts were loaded."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "recount.pl")
        cases = "".join(map(_prolog_case, patterns))
        program.write_text(f"{facts}:- style_check(-singleton).\n{cases}{_RECOUNT}", "utf-8")
        command = ["swipl", "-O", "--on-warning=status", "-g", "main", "-t", "halt", str(program)]
        *counts, seconds = subprocess.check_output(command, text=True).split()
    return list(map(int, counts)), float(seconds)


def count_in_sql(conn: Connection, facts: str, patterns: list[str]) -> tuple[list[int], float]:
    """The same, on a table of facts with a row each, indexed both ways and analysed."""
    conn.execute("SET temp_buffers = '512MB'")
    conn.execute("CREATE TEMP TABLE facts (predicate integer, subject integer, value integer)")
    numbers: dict[str, int] = {}
    with conn.cursor().copy("COPY facts FROM STDIN") as copy:
        for fact in literals_of(facts):
            copy.write_row([numbers.setdefault(each, len(numbers)) for each in fact])
    conn.execute("CREATE INDEX ON facts (predicate, subject, value)")
    conn.execute("CREATE INDEX ON facts (predicate, value, subject)")
    conn.execute("CREATE STATISTICS pg_temp.pairs (mcv) ON predicate, value FROM facts")
    conn.execute("VACUUM ANALYZE facts")
    start = time.perf_counter()
    counts = [scalar(conn, _sql_query(each, numbers)) for each in patterns]
    return counts, time.perf_counter() - start


def _new_variables(literals: list[Literal]) -> Iterator[tuple[Literal, str | None, list[str]]]:
    """Each literal with the variable that it brings in, if any, and the earlier ones."""
    known: list[str] = []
    for literal in literals:
        new = [each for each in literal[1:] if _is_variable(each) and each not in known]
        yield literal, new[0] if new else None, known.copy()
        known += new


def _is_variable(word: str) -> bool:
    return len(word) == 1 and word.isupper()


def _prolog_case(pattern: str) -> str:
    (first, _, _), *rest = _new_variables(literals_of(pattern))
    goals = []
    for (predicate, *arguments), new, earlier in rest:
        goals.append(f"{predicate}({', '.join(filter(None, arguments))})")
        goals += [f"{new} \\== {each}" for each in earlier if new]
    return f"case(A, {first[2]}, ({', '.join(goals) or 'true'})).\n"


def _sql_query(pattern: str, numbers: dict[str, int]) -> str:
    columns: dict[str, str] = {}
    conditions = []
    literals = literals_of(pattern)
    for i, (literal, new, earlier) in enumerate(_new_variables(literals)):
        for name, word in zip(("predicate", "subject", "value"), literal, strict=True):
            if word == new:
                columns[word] = f"f{i}.{name}"
                conditions += [f"{columns[word]} <> {columns[each]}" for each in earlier]
            else:
                conditions.append(f"f{i}.{name} = {columns.get(word) or numbers[word]}")
    tables = ", ".join(f"facts AS f{i}" for i in range(len(literals)))
    return f"SELECT count(DISTINCT f0.subject) FROM {tables} WHERE {' AND '.join(conditions)}"
