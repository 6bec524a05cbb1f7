"""Parts are tested on the office that fields are."""

from tests.fields.conftest import _ingested, db, office, page_id

__all__ = ["_ingested", "db", "office", "page_id"]
