"""The one place where an exception becomes a sentence for the screen."""

import logging

from docdb.db.connection import is_outage
from docdb.errors import DocdbError

logger = logging.getLogger(__name__)


def explain(error: Exception) -> str:
    """What was not expected goes to the log, and none of it to the visitor."""
    if isinstance(error, DocdbError):
        return str(error)
    if is_outage(error):
        return "The connection to the database was lost. Try again."
    logger.error("The dashboard failed:", exc_info=error)
    return "Something went wrong inside docdb. The dashboard's log says what."
