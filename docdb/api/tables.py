"""The verbs that list tables and export their cells."""

from docdb.api.session import Session


class TableVerbs(Session):
    pass
