"""Joins the pieces of figures and tables. A caption claims what lies between it and the text."""

from dataclasses import dataclass
from itertools import pairwise

from docdb.layout import wording
from docdb.layout.geometry import Box, as_array, clusters, hull
from docdb.layout.parts import PICTURES, Kind, Part, Sheet, in_rows, replaced


@dataclass(frozen=True)
class FloatSettings:
    """Lengths are in the page's font size."""

    caption_gap: float = 6.0  # from a caption to its float, whose margins may be blank
    panel_gap: float = 7.0  # between the panels of one figure
    legend_gap: float = 1.6  # from a drawing to the words that belong to it
    row_gap: float = 2.2  # between the rows of a float that has only text
    margin: float = 0.08  # share of the page's height where running heads stand


SETTINGS = FloatSettings()
_SOLID = (*PICTURES, Kind.TABLE, Kind.LISTING, Kind.FRAME)


def find_captions(parts: list[Part], sheet: Sheet) -> list[Part]:
    """Mark the captions, and join a lead such as "TABLE I" with the words under it."""
    merges = []
    for part in parts:
        text = part.lines[0].text if part.kind is Kind.TEXT else ""
        if not (lead := wording.CAPTION.match(text)):
            continue
        rest = text[lead.end() :].strip()
        if lead["stop"] or not rest or rest[0].isupper():  # not "Figure 2 shows"
            part.kind = Kind.CAPTION
            if not rest and len(part.lines) == 1 and (words := _words_of_lead(part, parts, sheet)):
                merges.append((Part.merged(Kind.CAPTION, [part, words]), [part, words]))
    parts = replaced(parts, merges)
    for caption in (part for part in parts if part.kind is Kind.CAPTION):
        for part in parts:
            if part.kind in (*PICTURES, Kind.FRAME) and part.box.holds(caption.box):
                _cut_back(part, caption.box, sheet)
    return parts


def _cut_back(border: Part, caption: Box, sheet: Sheet) -> None:
    """Of a border around a float and its caption, keep the side where the float is."""
    sides = border.box._replace(y1=caption.y0 - 2), border.box._replace(y0=caption.y1 + 2)
    side = max(sides, key=lambda box: box.height)
    if side.height > 3 * sheet.em:
        border.box = side
    else:
        border.kind = Kind.FRAME


def join_captioned(parts: list[Part], sheet: Sheet) -> list[Part]:
    captions = [part for part in parts if part.kind is Kind.CAPTION and _kind_named(part)]
    if not captions:
        return parts
    walls = _walls(parts, sheet)
    loose = [part for part in parts if part not in walls]
    options = {
        caption: [
            side for up in (True, False) if (side := _facing(caption, up, loose, walls, sheet))
        ]
        for caption in captions
    }
    claims = _settled(options)
    taken = {part for members in claims.values() for part in members}
    _widen(claims, [part for part in loose if part not in taken], walls, sheet)
    merges = []
    for caption, members in claims.items():
        whole = Part.merged(
            Kind.TABLE if _kind_named(caption) == "table" else _look(members), members
        )
        whole.has_caption = True
        merges.append((whole, members))
    for caption in captions:
        if caption not in claims and len(caption.lines) > 1 and not _is_set_off(caption):
            caption.kind = Kind.TEXT  # a paragraph that happens to begin "Figure 2."
    return replaced(parts, merges)


def join_uncaptioned(parts: list[Part], sheet: Sheet) -> list[Part]:
    """Drawings that touch become one, with the short words in and around them."""
    pictures = [part for part in parts if part.kind in PICTURES and not part.has_caption]
    small = [
        part
        for part in (parts if pictures else [])
        if part.kind in (Kind.TEXT, Kind.FORMULA, Kind.SCRAP, Kind.RULE) and not part.is_prose
    ]
    merges = []
    for cluster in clusters(
        as_array(part.box for part in pictures), 1.2 * sheet.em, 1.8 * sheet.em
    ):
        members = [pictures[at] for at in cluster]
        region = hull(part.box for part in members)
        near = region.grown(SETTINGS.legend_gap * sheet.em, SETTINGS.legend_gap * sheet.em)
        for part in small:
            is_legend = all(line.size < 0.9 * sheet.em for line in part.lines)
            if part.box.area < region.area and (near if is_legend else region).holds(part.box):
                members += [part] if part.box.width < near.width else []
        small = [part for part in small if part not in members]
        merges.append((Part.merged(_look(members), members), members))
    return replaced(parts, merges)


def _kind_named(caption: Part) -> str | None:
    lead = wording.CAPTION.match(" ".join(line.text for line in caption.lines[:2]))
    return lead and next((kind for kind in ("figure", "table") if lead[kind]), None)


def _is_set_off(caption: Part) -> bool:
    """Whether its lead is marked by more than a full stop."""
    first = caption.lines[0]
    return first.first_style > 0 or ":" in first.text[:12] or first.text[:3].isupper()


def _look(members: list[Part]) -> Kind:
    images = sum(part.box.area for part in members if part.kind is Kind.IMAGE)
    return Kind.IMAGE if images > 0.4 * hull(part.box for part in members).area else Kind.GRAPHIC


def _words_of_lead(lead: Part, parts: list[Part], sheet: Sheet) -> Part | None:
    below = [
        part
        for part in parts
        if part is not lead
        and part.box.y0 > lead.box.y_centre
        and part.box.x_gap(lead.box) < 0
        and part.box.y_gap(lead.box) < sheet.em
    ]
    is_one_text = len(below) == 1 and below[0].kind is Kind.TEXT
    return below[0] if is_one_text and not wording.CAPTION.match(below[0].lines[0].text) else None


def _walls(parts: list[Part], sheet: Sheet) -> set[Part]:
    """What no float reaches across: captions, running text, headings and the page's margins."""
    enclosures = [part.box for part in parts if part.kind in _SOLID]
    margins = [part.box.x0 for part in parts if part.is_prose]
    walls = {part for part in parts if part.kind is Kind.CAPTION} | _furniture(parts, sheet)
    for part in parts:
        if (
            _is_running_text(part, margins, sheet)
            and not _is_cell(part, parts, sheet)
            and not any(box.holds(part.box) and box.area > part.box.area for box in enclosures)
        ):
            walls.add(part)
    return walls


def _is_cell(part: Part, parts: list[Part], sheet: Sheet) -> bool:
    """Whether short entries stand close beside a text, in its own column."""
    beside = sum(
        -other.box.y_gap(part.box)
        for other in parts
        if other.box.y_gap(part.box) < 0 < other.box.x_gap(part.box) < 3 * sheet.em
        and other.kind in (Kind.TEXT, Kind.FORMULA)
        and not any(line.is_prose or line.is_sideways for line in other.lines)
        and sheet.column_of(other.box) == sheet.column_of(part.box)
    )
    return part.kind is Kind.TEXT and beside > 0.5 * part.box.height


def _is_running_text(part: Part, margins: list[float], sheet: Sheet) -> bool:
    if part.kind is Kind.FORMULA:
        return any(wording.EQUATION_NUMBER.match(line.text) for line in part.lines)
    if part.kind is not Kind.TEXT or wording.SUBCAPTION.match(part.lines[0].text):
        return False
    first = part.lines[0]
    if part.is_prose:
        return first.size > 0.93 * sheet.em or (
            len(part.lines) > 2 and first.size > 0.75 * sheet.em
        )
    if first.size < 0.93 * sheet.em or first.mono > 0.5 or first.is_sideways:
        return False
    is_heading = wording.SECTION_NUMBER.match(first.text) and first.plain > 0.5
    at_margin = any(-0.2 * sheet.em < part.box.x0 - left < 1.6 * sheet.em for left in margins)
    is_worded = first.is_prose or (first.plain > 0.4 and part.lines[-1].text[-1:] in ".:")
    return bool(
        wording.SECTION_NAME.fullmatch(first.text) or (at_margin and (is_heading or is_worded))
    )


def _furniture(parts: list[Part], sheet: Sheet) -> set[Part]:
    """Running heads and feet, with the rules that set them off."""
    top, bottom = min(part.box.y0 for part in parts), max(part.box.y1 for part in parts)
    margin = SETTINGS.margin * sheet.height
    found = {part for part in parts if min(part.box.y1, sheet.height - part.box.y0) < 0.85 * margin}
    for row, depth in (
        ([part for part in parts if part.box.y0 < top + 0.5 * sheet.em], top),
        ([part for part in parts if part.box.y1 > bottom - 0.5 * sheet.em], sheet.height - bottom),
    ):
        if not all(part.kind is Kind.TEXT and len(part.lines) <= 2 for part in row):
            continue
        has_number = any(wording.PAGE_NUMBER.fullmatch(part.lines[0].text) for part in row)
        if depth < (2 if has_number and len(row) <= 3 else 1) * margin:
            box = hull(part.box for part in row)
            rules = [
                part for part in parts if part.is_level_rule and part.box.width > sheet.width / 2
            ]
            found |= {*row, *(rule for rule in rules if rule.box.y_gap(box) < 0.8 * sheet.em)}
    return found


def _facing(
    caption: Part, up: bool, loose: list[Part], walls: set[Part], sheet: Sheet
) -> list[Part]:
    """What lies above or below a caption, nearest first, as far as a wall or a wide gap."""

    def distance(part: Part) -> float:
        return caption.box.y0 - part.box.y1 if up else part.box.y0 - caption.box.y1

    def is_ahead(part: Part) -> bool:
        is_above = part.box.y_centre < caption.box.y_centre
        return is_above == up and part.box.x_gap(span) < 0 and distance(part) > -2 * sheet.em

    span = caption.box.grown(max(0, 5 * sheet.em - caption.box.width / 2), 0)
    ahead = [
        wall for wall in walls if wall is not caption and is_ahead(wall) and distance(wall) > -1
    ]
    limit = min((distance(wall) for wall in ahead if wall.box.x_gap(caption.box) < 0), default=1e9)
    members: list[Part] = []
    reach, has_solid = 0.0, False
    candidates = sorted(filter(is_ahead, loose), key=distance)
    for part in candidates:
        if distance(part) + part.box.height / 2 > limit:
            continue
        gap = (distance(part) - reach) / sheet.em
        if gap < _widest_gap(part, members, has_solid):
            members.append(part)
            reach = max(reach, distance(part) + part.box.height)
            has_solid |= part.kind in _SOLID
    # Words that were passed over may turn out to lie between two panels.
    return [
        part for part in candidates if part in members or distance(part) + part.box.height < reach
    ]


def _widest_gap(part: Part, members: list[Part], has_solid: bool) -> float:
    if not members:
        return SETTINGS.caption_gap
    if part.kind in _SOLID:
        return SETTINGS.panel_gap
    if members[-1].kind is Kind.TABLE or members[0].kind is Kind.TABLE:
        return 0
    if not part.lines or wording.SUBCAPTION.match(part.lines[0].text):
        return SETTINGS.panel_gap / 2
    return SETTINGS.legend_gap if has_solid else SETTINGS.row_gap


def _fit(caption: Part, members: list[Part]) -> float:
    """How well some parts suit a caption: by their kind, their side and their nearness."""
    region, size = hull(part.box for part in members), caption.lines[0].size
    is_above = region.y_centre < caption.box.y_centre
    if _kind_named(caption) == "table":
        rows = in_rows(line for part in members for line in part.lines)
        looks = 2 * (members[0].kind is Kind.TABLE) + (sum(len(row) > 1 for row in rows) > 1)
        looks -= 2 * any(part.kind in PICTURES and part.box.height > 4 * size for part in members)
    else:
        looks = 2 * any(part.kind in (*PICTURES, Kind.FRAME) for part in members) + is_above
    return looks - 2 * (region.height < 1.5 * size) - region.y_gap(caption.box) / size / 2


def _settled(options: dict[Part, list[list[Part]]]) -> dict[Part, list[Part]]:
    """One side for each caption. Those with the clearest choice choose first."""

    def clarity(caption: Part) -> float:
        fits = sorted(_fit(caption, side) for side in options[caption])
        return fits[-1] - fits[0] if len(fits) == 2 else 10

    claims: dict[Part, list[Part]] = {}
    for caption in sorted(filter(options.get, options), key=clarity, reverse=True):
        taken = {part for members in claims.values() for part in members}
        sides = options[caption]
        side = max(sides, key=lambda side: _fit(caption, side) - 3 * (side[0] in taken))
        for rival, members in claims.items():
            if not set(members).isdisjoint(side):
                claims[rival], side = _divided(rival, members, caption, side)
        claims[caption] = side
    return {caption: members for caption, members in claims.items() if members}


def _divided(
    one: Part, its: list[Part], other: Part, others: list[Part]
) -> tuple[list[Part], list[Part]]:
    """Share out what two captions both claim."""
    everything = list(dict.fromkeys(its + others))
    if one.box.y_gap(other.box) < 0 or one.box.x_gap(other.box) > 0:  # side by side
        mine = [
            part
            for part in its
            if part not in others or part.box.x_gap(one.box) <= part.box.x_gap(other.box)
        ]
        return mine, [part for part in others if part not in mine]
    everything.sort(key=lambda part: part.box.y0)
    gaps, bottom = [], everything[0].box.y1
    for _, part in pairwise(everything):
        gaps.append(part.box.y0 - bottom)
        bottom = max(bottom, part.box.y1)
    if max(gaps, default=0) <= 0:
        return its, [part for part in others if part not in its]
    cut = gaps.index(max(gaps)) + 1
    upper, lower = everything[:cut], everything[cut:]
    return (upper, lower) if one.box.y0 < other.box.y0 else (lower, upper)


def _widen(
    claims: dict[Part, list[Part]], loose: list[Part], walls: set[Part], sheet: Sheet
) -> None:
    """Give floats what lies beside them, which a short caption does not face. Nearest goes first."""
    regions = {caption: hull(part.box for part in members) for caption, members in claims.items()}
    while offers := [
        (gap, caption, part)
        for caption, region in regions.items()
        for part in loose
        if (gap := _gap_beside(region, part, caption, sheet)) is not None
    ]:
        offers.sort(key=lambda offer: offer[0])
        decided = set()
        for gap, caption, part in offers:
            if part in decided or gap > max(offers[0][0], 0) + sheet.em:
                continue
            wider = hull([regions[caption], part.box])
            others = [wall.box for wall in walls] + [
                box for c, box in regions.items() if c is not caption
            ]
            if wider == regions[caption] or not any(
                box.gap(wider) < -0.4 * sheet.em <= box.gap(regions[caption]) for box in others
            ):
                regions[caption] = wider
                claims[caption].append(part)
            decided.add(part)
        loose = [part for part in loose if part not in decided]


def _gap_beside(region: Box, part: Part, caption: Part, sheet: Sheet) -> float | None:
    """The gap to a part that may belong to a float; None if it may not."""
    across, down = region.x_gap(part.box), region.y_gap(part.box)
    is_table = _kind_named(caption) == "table"
    is_between = part.box.y_gap(hull([region, caption.box])) < -part.box.height / 2
    if not is_between and (
        is_table or down > SETTINGS.legend_gap * sheet.em or part.box.y_gap(caption.box) < 0
    ):
        return None
    if not is_between and (part.box.y_centre < caption.box.y0) != (
        region.y_centre < caption.box.y0
    ):
        return None
    same_column = sheet.column_of(part.box) == sheet.column_of(caption.box)
    is_open = same_column or sheet.spans_columns(hull([region, caption.box]))
    far = is_between and is_open and (is_table or part.kind is not Kind.FORMULA)
    near = (
        SETTINGS.panel_gap / 2
        if part.kind in PICTURES and is_between
        else SETTINGS.legend_gap * is_open
    )
    reach = 2 * SETTINGS.panel_gap if far else near
    return max(across, down) if across < reach * sheet.em else None
