"""Records what could not be read: documents, and folders."""

import logging

from docdb.db.connection import Connection
from docdb.db.queries import column, query
from docdb.errors import InputError
from docdb.ingest.tally import Tally
from docdb.jobs import pending
from docdb.jobs.pending import Batch, Work
from docdb.reading.finding import Search, printable
from docdb.reading.formats import NeedsPassword

logger = logging.getLogger(__name__)


def fail_document(
    conn: Connection, document_id: int, error: InputError, finish_in: Batch | None = None
) -> str | None:
    """Give up a document's work, and return its name if it is still there.

    One that was finished before is finished again in the batch `finish_in`, from the pages that it
    has, old and new.
    """
    values = {
        "document_id": document_id,
        "error": str(error),
        "needs_password": isinstance(error, NeedsPassword),
        "can_finish": finish_in is not None,
    }
    with conn.transaction():
        pending.drop(conn, document_id)
        name, status = conn.execute(query("ingest/mark_failed"), values).fetchone() or (None, None)
        if status == "running":
            pending.mark(conn, Work(document_id, [], ["labels"]), finish_in)
    return name


def report_problems(conn: Connection, search: Search, tally: Tally) -> None:
    """Report the places that a finished search could not read, each once until it is mended.

    A path that was asked for fails every time: it may be a disk that is not mounted.
    """
    roots = {printable(root) for root in search.roots}
    causes = search.passed_over | search.problems
    below = {place: cause for place, cause in causes.items() if place not in roots}
    values = {"roots": list(roots), "places": list(below), "causes": list(below.values())}
    known = set(below) - set(column(conn, query("ingest/note_unreadable_places"), values))
    for place in sorted(causes.keys() - known):
        if place in search.problems:
            tally.fail(place, causes[place])
        else:
            logger.warning("%s: %s", place, causes[place])
