"""The verbs that export and draw documents with their structure."""

from docdb.api.session import Session


class StructureVerbs(Session):
    pass
