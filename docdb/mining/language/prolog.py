"""A run's facts as a Prolog file."""

import re
from collections.abc import Iterator
from functools import cache

from docdb.db.connection import connect
from docdb.db.queries import query
from docdb.mining.predicates import BUILT_IN

_BARE = re.compile(r"[a-z][a-zA-Z0-9_]*|0|[1-9][0-9]{0,8}")


def atom(text: str) -> str:
    """Any text as one constant, quoted where Prolog needs it."""
    if _BARE.fullmatch(text):
        return text
    escaped = (
        f"\\{each}" if each in "\\'" else each if each.isprintable() else f"\\x{ord(each):x}\\"
        for each in text
    )
    return f"'{''.join(escaped)}'"


def fact_lines(address: str, run_id: int) -> Iterator[str]:
    """Each predicate's facts stand together. Block 7 is b7, page 7 p7, document 7 d7."""
    quoted = cache(atom)
    yield f"% The facts of docdb's run {run_id}.\n"
    yield ":- encoding(utf8).\n"
    seen = set()
    # On a connection of its own, so that the caller may stop reading, or do other work meanwhile.
    with connect(address) as conn, conn.transaction(), conn.cursor(name="facts") as facts:
        # To the planner, a run that is newer than its statistics has one row.
        conn.execute("SET LOCAL enable_nestloop = off")
        facts.itersize = 20_000
        facts.execute(query("mining/facts"), {"run": run_id})
        for predicate, subject, other, value in facts:
            seen.add(predicate)
            second = other or (value and quoted(value))
            yield f"{quoted(predicate)}({subject}{f', {second}' if second else ''}).\n"
    # Asking for a predicate without facts is then false, and no error.
    yield from (f":- dynamic({x.name}/2).\n" for x in BUILT_IN if x.name not in seen)
