"""The verbs that compare documents by their properties."""

from docdb.api.session import Session


class FindingVerbs(Session):
    pass
