"""How the dashboard says that something went wrong."""

import logging
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template

from werkzeug import Response

from docdb.db.connection import is_outage
from docdb.errors import DocdbError

_REFUSAL = Template(Path(__file__).with_name("refusal.html").read_text(encoding="utf-8"))
# The last clause of a message, where it names a flag or a `command`.
_COMMAND_ADVICE = re.compile(r"(?:, or|[:;]) (?:(?!, or )[^:;])*(?: --[a-z]|`[a-z])[^:;]*$")

logger = logging.getLogger(__name__)


def explain(error: Exception) -> str:
    """What was not expected goes to the log, and none of it to the visitor."""
    if isinstance(error, DocdbError):
        return without_commands(str(error))
    if is_outage(error):
        return "The connection to the database was lost. Try again."
    logger.error("The dashboard failed:", exc_info=error)
    return "Something went wrong inside docdb. The dashboard's log says what."


def without_commands(message: str) -> str:
    """Advice to type a command or a flag is of no use in a browser."""
    return _COMMAND_ADVICE.sub(".", message)


def refusal(
    status: int, title: str, advice: str, asks_with: Mapping[str, str] | None = None
) -> Response:
    """A page that needs nothing else. It can ask for a token, to be sent with those parameters."""
    kept = "".join(
        f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">'
        for name, value in (asks_with or {}).items()
    )
    hidden = "hidden" if asks_with is None else ""
    page = _REFUSAL.substitute(title=escape(title), advice=escape(advice), hidden=hidden, kept=kept)
    return Response(page, status, {"Cache-Control": "no-store"}, mimetype="text/html")
