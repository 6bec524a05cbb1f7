"""Which stored pages a change of templates can concern, by what was stored of them."""

from functools import cache

from docdb.db.connection import Connection
from docdb.db.queries import column
from docdb.forms.matching.features import Features
from docdb.forms.matching.probes import may_show, unpack_probes
from docdb.forms.templates.catalogue import Catalogue
from docdb.forms.tuning import AUTO

_MOST_TO_SHORTLIST = 60  # changed template pages: beyond, another look at a page is quicker


class Changes:
    def __init__(self, conn: Connection) -> None:
        self._catalogue = Catalogue(conn)
        self._versions: dict[int, int] = dict(
            conn.execute(
                "SELECT template_page_id, version FROM docdb_store.template_pages"
            ).fetchall()
        )
        self._since, self._twins = cache(self._changed_since), cache(self._twins_of)

    def concern(
        self, seen: int, status: str, confidence: float, named: list[int], probes: bytes | None
    ) -> bool:
        """Whether they can matter to a page that saw version `seen` and names these pages."""
        related = named + [twin for page in named for twin in self._twins(page)]
        if any(self._versions.get(page, seen + 1) > seen for page in related):
            return True
        if status == "accepted" and confidence >= AUTO.certain:
            return False  # only a twin could take it
        changed = self._since(seen)
        if status == "blank" or not changed:
            return False
        if probes is None or len(changed) > _MOST_TO_SHORTLIST:
            return True
        views = unpack_probes(probes)
        return any(
            may_show(view, features)
            for page in changed
            for features in self._features(page)
            for view in views
        )

    def _changed_since(self, seen: int) -> list[int]:
        return [page for page, version in self._versions.items() if version > seen]

    def _twins_of(self, template_page_id: int) -> list[int]:
        sql = "SELECT twin_page_id FROM docdb_store.twins WHERE template_page_id = %s"
        return column(self._catalogue.conn, sql, [template_page_id])

    def _features(self, template_page_id: int) -> list[Features]:
        page = self._catalogue.page(template_page_id)
        return [reference.features for reference in page.model.references] if page else []
