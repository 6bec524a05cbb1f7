"""How the dashboard says that something went wrong."""

import logging
from html import escape
from pathlib import Path
from string import Template

from werkzeug import Response

from docdb.db.connection import is_outage
from docdb.errors import DocdbError

_REFUSAL = Template(Path(__file__).with_name("refusal.html").read_text(encoding="utf-8"))

logger = logging.getLogger(__name__)


def explain(error: Exception) -> str:
    """What was not expected goes to the log, and none of it to the visitor."""
    if isinstance(error, DocdbError):
        return str(error)
    if is_outage(error):
        return "The connection to the database was lost. Try again."
    logger.error("The dashboard failed:", exc_info=error)
    return "Something went wrong inside docdb. The dashboard's log says what."


def refusal(status: int, title: str, advice: str) -> Response:
    """A page that needs nothing else. With status 401 it asks for the token."""
    hidden = "" if status == 401 else "hidden"
    page = _REFUSAL.substitute(title=escape(title), advice=escape(advice), hidden=hidden)
    return Response(page, status, {"Cache-Control": "no-store"}, mimetype="text/html")
