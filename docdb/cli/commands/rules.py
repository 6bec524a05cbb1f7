"""The commands that mine rules, read them, and try them on other documents."""

from __future__ import annotations

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from docdb.cli.command import command
from docdb.db.rows import Rows
from docdb.errors import UsageError

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()

logger = logging.getLogger(__name__)

Run = Annotated[
    str | None,
    Option("--run", metavar="RUN", help="A run's number or name.  [default: the newest]"),
]
Where = Annotated[
    str | None,
    Option(metavar="SQL", help="Only documents that meet this condition on `documents`."),
]
OtherCollection = Annotated[
    str | None, Option(help="The documents' collection.  [default: the run's]")
]


@command(app)
def mine(
    db: Database,
    collection: Annotated[
        list[str] | None, Option(help="The collection, if there are several; repeatable.")
    ] = None,
    name: Annotated[str | None, Option(help="A name that serves in place of its number.")] = None,
    target: Annotated[
        list[str] | None,
        Option(help="A label, a template, page or document; repeatable.  [default: all]"),
    ] = None,
    min_support: Annotated[
        str | None, Option(metavar="S[,S...]", help="One fraction, or one a level.  [default: 0.3]")
    ] = None,
    min_confidence: Annotated[
        str | None, Option(metavar="C[,C...]", help="One fraction, or one a level.  [default: 0.6]")
    ] = None,
    max_objects: Annotated[int | None, Option(help="Objects a pattern.  [default: 2]")] = None,
    max_literals: Annotated[
        int | None, Option(help="Literals a pattern, after the first.  [default: 4]")
    ] = None,
    where: Where = None,
    like: Annotated[
        str | None, Option(metavar="RUN", help="Reuse a run's settings and dictionaries.")
    ] = None,
    all_rules: Annotated[
        bool, Option("--all-rules", help="Keep every strong rule, not only those worth reading.")
    ] = False,
    config: Annotated[
        Path | None, Option(metavar="FILE", help="Settings and language bias, in TOML.")
    ] = None,
) -> Rows:
    """Find the rules of a collection, and count them by target and level."""
    return db.mine(
        collection,
        config=config,
        like=like,
        name=name,
        target=target,
        min_support=_fractions("--min-support", min_support),
        min_confidence=_fractions("--min-confidence", min_confidence),
        max_objects=max_objects,
        max_literals=max_literals,
        where=where,
        all_rules=all_rules or None,
    )


@command(app)
def rules(
    db: Database,
    run: Run = None,
    collection: Annotated[str | None, Option(help="Take this collection's newest run.")] = None,
    target: Annotated[list[str] | None, Option(help="About this label or template.")] = None,
    level: Annotated[list[int] | None, Option(help="At this level; 1 is the root.")] = None,
    modality: Annotated[
        list[str] | None,
        Option(help="geometry, relation, text, structure, form, field, property or user."),
    ] = None,
    label: Annotated[list[str] | None, Option(help="With this label anywhere.")] = None,
    term: Annotated[list[str] | None, Option(help="With this word.")] = None,
    limit: Annotated[int | None, Option(min=0, help="At most so many.")] = None,
) -> Rows:
    """List rules, the most worth reading first."""
    return db.rules(
        run,
        collection=collection,
        target=target,
        level=level,
        modality=modality,
        label=label,
        term=term,
        limit=limit,
    )


@command(app)
def runs(
    db: Database,
    delete: Annotated[
        list[str] | None, Option(metavar="RUN", help="First remove this run; repeatable.")
    ] = None,
    pin: Annotated[
        str | None,
        Option(metavar="RUN", help="Have `check` use this run, whatever is mined later."),
    ] = None,
    unpin: Annotated[
        str | None, Option(metavar="RUN", help="Have `check` use the newest run again.")
    ] = None,
) -> Rows:
    """List the mining runs, pin one, or delete some."""
    if unpin is not None:
        db.unpin_run(unpin)
    if pin is not None:
        db.pin_run(pin)
    db.delete_runs(delete or [])
    return db.runs()


@command(app)
def facts(db: Database, run: Run = None) -> None:
    """Print the facts that a run saw, as a Prolog file."""
    sys.stdout.writelines(db.facts(run))
    sys.stdout.flush()


@command(app)
def compare(
    db: Database, run: Run = None, collection: OtherCollection = None, where: Where = None
) -> Rows:
    """Recount a run's rules on other documents, the largest differences first."""
    return db.compare(run, collection=collection, where=where)


@command(app)
def check(
    db: Database,
    run: Annotated[
        str | None,
        Option(
            "--run", metavar="RUN", help="A run's number or name.  [default: the pinned, or newest]"
        ),
    ] = None,
    collection: OtherCollection = None,
    where: Where = None,
    min_confidence: Annotated[
        float | None,
        Option(min=0, max=1, help="Apply every rule so confident.  [default: only the surest]"),
    ] = None,
) -> Rows:
    """List broken rules and assertions, incomplete forms and duplicates. Exits with 1 if any."""
    violations = db.check(run, collection=collection, where=where, min_confidence=min_confidence)
    if violations:
        logger.error("Documents with a violation: %d.", len({x["document_id"] for x in violations}))
    return violations


def _fractions(option: str, text: str | None) -> list[float] | None:
    try:
        return None if text is None else [float(each) for each in text.split(",")]
    except ValueError:
        raise UsageError(f"{option} takes fractions such as 0.3 or 0.4,0.3,0.2,0.1.") from None
