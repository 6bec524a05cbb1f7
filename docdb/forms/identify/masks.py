"""Masks say which tiles of a lone example are print: those that surely accepted pages show too.

Only a page that the example alone leaves in doubt is held against the mask, and only pages that
need no mask make it. So it never turns a page away, whoever's entries it takes for print, and it
is the same in whatever order pages come. Twins are told apart without it.
"""

from docdb.db.connection import Connection
from docdb.db.queries import column, query, scalar
from docdb.forms.tuning import AUTO

_MAKING = {
    "least_pages": AUTO.least_sure_pages,
    "most_pages": AUTO.sure_pages,
    "least_tiles": AUTO.least_masked_tiles,
}


def mask_of(conn: Connection, template_page_id: int) -> int:
    """A bit for each tile that is print, the first one lowest; 0 while there is no mask."""
    bits = scalar(conn, query("forms/mask"), _MAKING | {"template_page_id": template_page_id})
    return int(bits or "0", 2)


def masked_share(shown: int, mask: int) -> float:
    """The share of the mask's tiles that a page shows, if that is enough; else 0."""
    found, wanted = (shown & mask).bit_count(), mask.bit_count()
    return found / wanted if mask and 100 * found >= AUTO.masked_percent * wanted else 0.0


def take_masked_pages(conn: Connection) -> list[int]:
    """The pages whose answers the masks now change. Queue them in the same transaction."""
    return column(
        conn, query("forms/take_masked_pages"), _MAKING | {"percent": AUTO.masked_percent}
    )
