"""Finds captions, and joins the pieces of figures and tables."""

from dataclasses import dataclass

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import as_array, clusters, hull
from docdb.layout.pieces import PICTURES, Kind, PageMetrics, Piece, replaced
from docdb.layout.segment import caption_matching
from docdb.layout.tables.finding.surroundings import is_caption
from docdb.layout.tables.phrases import is_value


@dataclass(frozen=True)
class FloatSettings:
    """Lengths are in the page's font size."""

    most_pairs: int = 50_000  # of a caption and a piece on one page; a catalogue has a fifth
    panel_gaps: tuple[float, float] = (1.2, 1.8)  # across and down, within one figure
    small_print: float = 0.9  # the labels around a drawing are smaller than the text
    tab: float = 4.0  # from a caption's lead to its words, at most
    least_height: float = 3.0  # of a float that shares a border with its caption
    pictured: float = 0.4  # share of a figure under images that makes it an image
    beside_table: float = 0.03  # of its area: with more pictures, a caption is not the table's
    numeric: float = 0.3  # share of cells with numbers; a diagram has words
    fullness: float = 0.45  # share of a grid with text, below which a figure's grid is a diagram
    spanning: float = 0.15  # share of its cells that span columns, above which it is one too


SETTINGS = FloatSettings()


def find_captions(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    """Mark the captions, and join a lead such as "TABLE I" with its words."""
    merges, borders = [], [piece for piece in pieces if piece.kind in (*PICTURES, Kind.FRAME)]
    for piece in pieces:
        if piece.kind is not Kind.TEXT or not is_caption(piece.lines[0].text):
            continue
        piece.kind = Kind.CAPTION
        is_bare = len(piece.lines) == 1 and wording.CAPTION.fullmatch(piece.lines[0].text)
        if is_bare and (words := _words_of_lead(piece, pieces, page)):
            merges.append((Piece.merged(Kind.CAPTION, [piece, words]), [piece, words]))
        for border in (border for border in borders if border.box.holds(piece.box)):
            _cut_back(border, piece.box, page)
    return replaced(pieces, merges)


def join_captioned(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    captions = [piece for piece in pieces if piece.announces]
    if not 0 < len(captions) * len(pieces) <= SETTINGS.most_pairs:
        return pieces
    matches, merges = caption_matching.match_captions(captions, pieces, page), []
    for caption in captions:
        members = matches.get(caption, [])
        if table := _table_among(members, caption):
            table.has_caption = True
        elif members := _without_tables_apart(members):
            whole = Piece.merged(
                Kind.TABLE if caption.announces == "table" else _look(members), members
            )
            whole.has_caption = True
            merges.append((whole, members))
        elif len(caption.lines) > 1 and not _is_set_off(caption):
            caption.kind = Kind.TEXT  # a paragraph that happens to begin "Figure 2."
    return replaced(pieces, merges)


def _table_among(members: list[Piece], caption: Piece) -> Piece | None:
    """The table that a caption is of. One that says "Exhibit" or "Figure" may be a table's too."""
    tables = [piece for piece in members if piece.table]
    nearest = min(tables, key=lambda table: table.box.gap(caption.box), default=None)
    if nearest is None or caption.announces == "table":
        return nearest
    pictured = sum(piece.box.area for piece in members if piece.kind in PICTURES)
    is_alone = pictured < SETTINGS.beside_table * nearest.box.area
    return nearest if is_alone and _is_plain_grid(nearest) else None


def _is_plain_grid(piece: Piece) -> bool:
    """Whether it is a table too numeric or too regular to be a diagram's boxes."""
    if not (table := piece.table):
        return False
    texts = [cell.text for cell in table.cells if cell.text]
    if sum(map(is_value, texts)) > SETTINGS.numeric * len(texts):
        return True
    spanning = sum(cell.column_span > 1 for cell in table.cells)
    return table.fullness > SETTINGS.fullness and spanning < SETTINGS.spanning * len(table.cells)


def _without_tables_apart(members: list[Piece]) -> list[Piece]:
    """A figure's pieces. A table is one of them only if it lies among the drawings."""
    others = [piece.box for piece in members if not _is_plain_grid(piece)]
    return [each for each in members if not _is_plain_grid(each) or hull(others).holds(each.box)]


def join_uncaptioned(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    """Drawings that lie close become one, with the short words in and around them."""
    pictures = [piece for piece in pieces if piece.kind in PICTURES and not piece.has_caption]
    bits = (Kind.TEXT, Kind.FORMULA, Kind.SCRAP, Kind.RULE)
    small = {
        piece: None for piece in pieces if pictures and piece.kind in bits and not piece.is_prose
    }
    across, down = (gap * page.em for gap in SETTINGS.panel_gaps)
    merges = []
    for cluster in clusters(as_array(piece.box for piece in pictures), across, down):
        members = [pictures[at] for at in cluster]
        region = hull(piece.box for piece in members)
        for piece in [piece for piece in small if _belongs(piece, region, page.em)]:
            members.append(piece)
            del small[piece]
        merges.append((Piece.merged(_look(members), members), members))
    return replaced(pieces, merges)


def _belongs(piece: Piece, picture: Box, em: float) -> bool:
    """Whether a bit lies in a picture, or is in small print and lies near it."""
    near = picture.grown(
        caption_matching.SETTINGS.legend_gap * em, caption_matching.SETTINGS.legend_gap * em
    )
    if not (
        near.holds(piece.box) and piece.box.area < picture.area and piece.box.width < near.width
    ):
        return False
    return picture.holds(piece.box) or all(
        line.size < SETTINGS.small_print * em for line in piece.lines
    )


def _words_of_lead(lead: Piece, pieces: list[Piece], page: PageMetrics) -> Piece | None:
    """The text after a lead that stands alone: beside it, past a tab, or else under it."""
    for piece in pieces:
        if piece.kind is Kind.TEXT and not wording.CAPTION.match(piece.lines[0].text):
            is_level = abs(piece.lines[0].baseline - lead.lines[0].baseline) < page.em / 2
            gap = piece.lines[0].box.x0 - lead.box.x1
            if is_level and 0 < gap < SETTINGS.tab * page.em:
                return piece
    below = [
        piece
        for piece in pieces
        if piece.box.y0 > lead.box.y_centre
        and piece.box.x_gap(lead.box) < 0
        and piece.box.y_gap(lead.box) < page.em
    ]
    is_one_text = len(below) == 1 and below[0].kind is Kind.TEXT
    return below[0] if is_one_text and not wording.CAPTION.match(below[0].lines[0].text) else None


def _cut_back(border: Piece, caption: Box, page: PageMetrics) -> None:
    """Of a border around a float and its caption, keep the side where the float is."""
    sides = border.box._replace(y1=caption.y0 - 2), border.box._replace(y0=caption.y1 + 2)
    side = max(sides, key=lambda box: box.height)
    if side.height > SETTINGS.least_height * page.em:
        border.box = side
    else:
        border.kind = Kind.FRAME


def _is_set_off(caption: Piece) -> bool:
    """Whether its lead is marked by more than a full stop."""
    first = caption.lines[0]
    return first.first_style > 0 or ":" in first.text[:12] or first.text[:3].isupper()


def _look(members: list[Piece]) -> Kind:
    images = sum(piece.box.area for piece in members if piece.kind is Kind.IMAGE)
    return (
        Kind.IMAGE
        if images > SETTINGS.pictured * hull(piece.box for piece in members).area
        else Kind.GRAPHIC
    )
