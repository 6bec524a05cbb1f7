"""Finds captions, and joins the pieces of figures and tables."""

from docdb.box import Box
from docdb.layout.geometry import as_array, clusters, hull
from docdb.layout.outline import wording
from docdb.layout.segment.caption_matching import SETTINGS, find_claims
from docdb.layout.segment.pieces import PICTURES, Kind, Piece, Sheet, replaced

_MOST_PAIRS = 50_000  # of a caption and a part on one page; a catalogue has a fifth of this
_PANEL_GAPS = 1.2, 1.8  # font sizes across and down, between drawings that are one figure


def find_captions(parts: list[Piece], sheet: Sheet) -> list[Piece]:
    """Mark the captions, and join a lead such as "TABLE I" with the words under it."""
    merges, borders = [], [part for part in parts if part.kind in (*PICTURES, Kind.FRAME)]
    for part in parts:
        text = part.lines[0].text if part.kind is Kind.TEXT else ""
        if not (lead := wording.CAPTION.match(text)):
            continue
        rest = text[lead.end() :].strip()
        if rest and not (lead["stop"] or rest[0].isupper()):  # as in "Figure 2 shows"
            continue
        part.kind = Kind.CAPTION
        if not rest and len(part.lines) == 1 and (words := _words_of_lead(part, parts, sheet)):
            merges.append((Piece.merged(Kind.CAPTION, [part, words]), [part, words]))
        for border in (border for border in borders if border.box.holds(part.box)):
            _cut_back(border, part.box, sheet)
    return replaced(parts, merges)


def join_captioned(parts: list[Piece], sheet: Sheet) -> list[Piece]:
    captions = [part for part in parts if part.announces]
    if not 0 < len(captions) * len(parts) <= _MOST_PAIRS:
        return parts
    claims, merges = find_claims(captions, parts, sheet), []
    for caption in captions:
        if members := claims.get(caption):
            whole = Piece.merged(
                Kind.TABLE if caption.announces == "table" else _look(members), members
            )
            whole.has_caption = True
            merges.append((whole, members))
        elif len(caption.lines) > 1 and not _is_set_off(caption):
            caption.kind = Kind.TEXT  # a paragraph that happens to begin "Figure 2."
    return replaced(parts, merges)


def join_uncaptioned(parts: list[Piece], sheet: Sheet) -> list[Piece]:
    """Drawings that lie close become one, with the short words in and around them."""
    pictures = [part for part in parts if part.kind in PICTURES and not part.has_caption]
    bits = (Kind.TEXT, Kind.FORMULA, Kind.SCRAP, Kind.RULE)
    small = {part: None for part in parts if pictures and part.kind in bits and not part.is_prose}
    across, down = (gap * sheet.em for gap in _PANEL_GAPS)
    merges = []
    for cluster in clusters(as_array(part.box for part in pictures), across, down):
        members = [pictures[at] for at in cluster]
        region = hull(part.box for part in members)
        for part in [part for part in small if _belongs(part, region, sheet.em)]:
            members.append(part)
            del small[part]
        merges.append((Piece.merged(_look(members), members), members))
    return replaced(parts, merges)


def _belongs(part: Piece, picture: Box, em: float) -> bool:
    """Whether a bit lies in a picture, or is in small print and lies near it."""
    near = picture.grown(SETTINGS.legend_gap * em, SETTINGS.legend_gap * em)
    if not (near.holds(part.box) and part.box.area < picture.area and part.box.width < near.width):
        return False
    return picture.holds(part.box) or all(line.size < 0.9 * em for line in part.lines)


def _words_of_lead(lead: Piece, parts: list[Piece], sheet: Sheet) -> Piece | None:
    below = [
        part
        for part in parts
        if part.box.y0 > lead.box.y_centre
        and part.box.x_gap(lead.box) < 0
        and part.box.y_gap(lead.box) < sheet.em
    ]
    is_one_text = len(below) == 1 and below[0].kind is Kind.TEXT
    return below[0] if is_one_text and not wording.CAPTION.match(below[0].lines[0].text) else None


def _cut_back(border: Piece, caption: Box, sheet: Sheet) -> None:
    """Of a border around a float and its caption, keep the side where the float is."""
    sides = border.box._replace(y1=caption.y0 - 2), border.box._replace(y0=caption.y1 + 2)
    side = max(sides, key=lambda box: box.height)
    if side.height > 3 * sheet.em:
        border.box = side
    else:
        border.kind = Kind.FRAME


def _is_set_off(caption: Piece) -> bool:
    """Whether its lead is marked by more than a full stop."""
    first = caption.lines[0]
    return first.first_style > 0 or ":" in first.text[:12] or first.text[:3].isupper()


def _look(members: list[Piece]) -> Kind:
    images = sum(part.box.area for part in members if part.kind is Kind.IMAGE)
    return Kind.IMAGE if images > 0.4 * hull(part.box for part in members).area else Kind.GRAPHIC
