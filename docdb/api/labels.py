from docdb.api.session import Session


class LabelVerbs(Session):
    pass
