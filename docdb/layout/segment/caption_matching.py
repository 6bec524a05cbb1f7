"""Matches each caption with the pieces of its float: those between it and a boundary."""

from dataclasses import dataclass
from itertools import accumulate

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import hull
from docdb.layout.pieces import PICTURES, SOLIDS, Kind, PageMetrics, Piece, in_rows
from docdb.layout.segment.float_boundaries import find_boundaries


@dataclass(frozen=True)
class MatchingSettings:
    """Lengths are in the page's font size."""

    caption_gap: float = 8.0  # from a caption to its float, whose margins may be blank
    panel_gap: float = 7.0  # between the panels of one figure
    legend_gap: float = 1.6  # from a drawing to the words that belong to it
    row_gap: float = 2.2  # between the rows of a float that has only text
    least_span: float = 10.0  # over which even the shortest caption faces its float
    tall_picture: float = 4.0  # a table may hold a lower one
    least_height: float = 1.5  # of a float; a lone line is more likely a part of its caption
    overlap: float = 0.4  # by which a float may reach into its neighbour


SETTINGS = MatchingSettings()
Matches = dict[Piece, list[Piece]]  # each caption's pieces


def match_captions(captions: list[Piece], pieces: list[Piece], page: PageMetrics) -> Matches:
    boundaries = find_boundaries(pieces, page)
    loose = [piece for piece in pieces if piece not in boundaries]
    sides = {
        caption: [_facing(caption, up, loose, boundaries, page.em) for up in (True, False)]
        for caption in captions
    }
    matches = _chosen_sides({caption: list(filter(None, both)) for caption, both in sides.items()})
    taken = {piece for members in matches.values() for piece in members}
    _widen(matches, [piece for piece in loose if piece not in taken], boundaries, page)
    return matches


def _facing(
    caption: Piece, up: bool, loose: list[Piece], boundaries: set[Piece], em: float
) -> list[Piece]:
    """What lies above or below a caption, nearest first, as far as a boundary or a wide gap."""

    def distance(piece: Piece) -> float:
        return caption.box.y0 - piece.box.y1 if up else piece.box.y0 - caption.box.y1

    def is_ahead(piece: Piece, span: Box, overlap: float) -> bool:
        is_above = piece.box.y_centre < caption.box.y_centre
        return is_above == up and piece.box.x_gap(span) < 0 and distance(piece) > -overlap

    limit = min(
        (distance(boundary) for boundary in boundaries if is_ahead(boundary, caption.box, 1)),
        default=1e9,
    )
    span = caption.box.grown(max(0, SETTINGS.least_span * em - caption.box.width) / 2, 0)
    ahead = [piece for piece in loose if is_ahead(piece, span, 2 * em)]
    ahead.sort(key=distance)
    members: list[Piece] = []
    reach, has_solid = 0.0, False
    for piece in (piece for piece in ahead if distance(piece) + piece.box.height / 2 <= limit):
        if distance(piece) - reach < _widest_gap(piece, members, has_solid) * em:
            members.append(piece)
            reach = max(reach, distance(piece) + piece.box.height)
            has_solid |= piece.kind in SOLIDS
    # Words that were passed over may turn out to lie between two panels.
    return [
        piece for piece in ahead if distance(piece) + piece.box.height < reach or piece in members
    ]


def _widest_gap(piece: Piece, members: list[Piece], has_solid: bool) -> float:
    if not members:
        return SETTINGS.caption_gap
    if piece.kind in SOLIDS:
        return SETTINGS.panel_gap
    if Kind.TABLE in (members[0].kind, members[-1].kind):
        return 0  # a table ends with its last rule
    if not piece.lines or wording.SUBCAPTION.match(piece.lines[0].text):
        return SETTINGS.panel_gap / 2
    return SETTINGS.legend_gap if has_solid else SETTINGS.row_gap


def _fit(caption: Piece, members: list[Piece]) -> float:
    """How well some pieces suit a caption: by their kind, their side and their nearness."""
    region, size = hull(piece.box for piece in members), caption.lines[0].size
    if caption.announces == "table":
        rows = in_rows(line for piece in members for line in piece.lines)
        looks = 2 * (members[0].kind is Kind.TABLE) + (sum(len(row) > 1 for row in rows) > 1)
        looks -= 2 * any(
            piece.kind in PICTURES and piece.box.height > SETTINGS.tall_picture * size
            for piece in members
        )
    else:
        is_above = region.y_centre < caption.box.y_centre
        looks = 2 * any(piece.kind in (*PICTURES, Kind.FRAME) for piece in members) + is_above
    return (
        looks
        - 2 * (region.height < SETTINGS.least_height * size)
        - region.y_gap(caption.box) / size / 2
    )


def _chosen_sides(options: dict[Piece, list[list[Piece]]]) -> Matches:
    """One side for each caption. Those with the clearest choice choose first."""

    def clarity(caption: Piece) -> float:
        fits = [_fit(caption, side) for side in options[caption]]
        return abs(fits[0] - fits[1]) if len(fits) == 2 else float("inf")

    matches: Matches = {}
    for caption in sorted(filter(options.get, options), key=clarity, reverse=True):
        taken = {piece for members in matches.values() for piece in members}
        side = max(options[caption], key=lambda side: _fit(caption, side) - 3 * (side[0] in taken))
        for rival, members in matches.items():
            if not set(members).isdisjoint(side):
                matches[rival], side = _shared_out(rival.box, members, caption.box, side)
        matches[caption] = side
    return {caption: members for caption, members in matches.items() if members}


def _shared_out(
    one: Box, its: list[Piece], other: Box, others: list[Piece]
) -> tuple[list[Piece], ...]:
    """Share out what two captions both face: by nearness, or at the widest gap between them."""
    if one.y_gap(other) < 0 or one.x_gap(other) > 0:
        lost = {piece for piece in others if piece.box.x_gap(one) > piece.box.x_gap(other)}
        its = [piece for piece in its if piece not in lost]
    else:
        stacked = sorted(dict.fromkeys(its + others), key=lambda piece: piece.box.y0)
        bottoms = accumulate((piece.box.y1 for piece in stacked), max)
        gaps = [piece.box.y0 - bottom for piece, bottom in zip(stacked[1:], bottoms, strict=False)]
        if max(gaps, default=0) > 0:
            cut = gaps.index(max(gaps)) + 1
            upper, lower = stacked[:cut], stacked[cut:]
            return (upper, lower) if one.y0 < other.y0 else (lower, upper)
    return its, [piece for piece in others if piece not in its]


def _widen(matches: Matches, loose: list[Piece], boundaries: set[Piece], page: PageMetrics) -> None:
    """Give floats what lies beside them, which a short caption does not face; the nearest first."""
    regions = {
        caption: hull(piece.box for piece in members) for caption, members in matches.items()
    }

    def is_free(caption: Piece, wider: Box) -> bool:
        taken = [boundary.box for boundary in boundaries] + [
            regions[each] for each in regions.keys() - {caption}
        ]
        return not any(
            box.gap(wider) < -SETTINGS.overlap * page.em <= box.gap(regions[caption])
            for box in taken
        )

    while offers := [
        (region.gap(piece.box), caption, piece)
        for caption, region in regions.items()
        for piece in loose
        if region.x_gap(piece.box) < _reach(region, piece, caption, page) * page.em
    ]:
        offers.sort(key=lambda offer: offer[0])
        decided, farthest = set(), max(offers[0][0], 0) + page.em
        for _, caption, piece in (offer for offer in offers if offer[0] <= farthest):
            wider = hull([regions[caption], piece.box])
            if piece not in decided and (wider == regions[caption] or is_free(caption, wider)):
                regions[caption] = wider
                matches[caption].append(piece)
            decided.add(piece)
        loose = [piece for piece in loose if piece not in decided]


def _reach(region: Box, piece: Piece, caption: Piece, page: PageMetrics) -> float:
    """How far to the side of a float a piece can lie and still belong to it."""
    whole, is_table = hull([region, caption.box]), caption.announces == "table"
    is_open = page.column_of(piece.box) == page.column_of(caption.box) or page.spans_columns(whole)
    if piece.box.y_gap(whole) < -piece.box.height / 2:  # it is level with the float
        if is_open and (is_table or piece.kind is not Kind.FORMULA):
            return 2 * SETTINGS.panel_gap
        return SETTINGS.panel_gap / 2 if piece.kind in PICTURES else SETTINGS.legend_gap * is_open
    is_near = region.y_gap(piece.box) <= SETTINGS.legend_gap * page.em
    is_same_side = (piece.box.y_centre < caption.box.y0) == (region.y_centre < caption.box.y0)
    if is_near and is_same_side and not is_table and piece.box.y_gap(caption.box) >= 0:
        return SETTINGS.legend_gap * is_open
    return -float("inf")
