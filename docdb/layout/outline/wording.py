"""Moved to docdb.layout.wording."""

from docdb.layout.wording import *  # noqa: F403
