"""What no figure or table reaches across: captions, running text, headings and the margins."""

from dataclasses import dataclass

from docdb.layout.geometry import hull
from docdb.layout.outline import wording
from docdb.layout.segment.pieces import SOLIDS, Kind, Piece, Sheet


@dataclass(frozen=True)
class WallSettings:
    """Lengths are in the page's font size."""

    body: float = 0.93  # the words in floats are mostly smaller
    small_print: float = 0.75  # references and footnotes are larger
    indent: float = 1.6  # of a paragraph's first line, at most
    cell_gap: float = 3.0  # from a cell full of prose to the short ones beside it
    margin: float = 0.08  # share of the page's height where running heads stand


SETTINGS = WallSettings()


def find_walls(parts: list[Piece], sheet: Sheet) -> set[Piece]:
    solids = [part.box for part in parts if part.kind in SOLIDS]
    margins = [part.box.x0 for part in parts if part.is_prose]
    texts = {
        part
        for part in parts
        if _is_running_text(part, margins, sheet.em)
        and not _is_cell(part, parts, sheet)
        and not any(box.holds(part.box) and box.area > part.box.area for box in solids)
    }
    return texts | _furniture(parts, sheet) | {part for part in parts if part.kind is Kind.CAPTION}


def _is_running_text(part: Piece, margins: list[float], em: float) -> bool:
    if part.kind is Kind.FORMULA:
        return any(wording.EQUATION_NUMBER.match(line.text) for line in part.lines)
    if part.kind is not Kind.TEXT or wording.SUBCAPTION.match(part.lines[0].text):
        return False
    first, last = part.lines[0], part.lines[-1]
    if part.is_prose:
        return first.size > (SETTINGS.small_print if len(part.lines) > 2 else SETTINGS.body) * em
    if first.size < SETTINGS.body * em or first.mono > 0.5 or first.is_sideways:
        return False
    if wording.SECTION_NAME.fullmatch(first.text):
        return True
    is_heading = wording.SECTION_NUMBER.match(first.text) and first.plain > 0.5
    is_sentence = first.is_prose or (first.plain > 0.4 and last.text.endswith((".", ":")))
    at_margin = any(-0.2 < (part.box.x0 - left) / em < SETTINGS.indent for left in margins)
    return at_margin and bool(is_heading or is_sentence)


def _is_cell(part: Piece, parts: list[Piece], sheet: Sheet) -> bool:
    """Whether short entries stand close beside a text, in its own column."""
    beside = sum(
        -other.box.y_gap(part.box)
        for other in parts
        if other.box.y_gap(part.box) < 0 < other.box.x_gap(part.box) < SETTINGS.cell_gap * sheet.em
        and other.kind in (Kind.TEXT, Kind.FORMULA)
        and not any(line.is_prose or line.is_sideways for line in other.lines)
        and sheet.column_of(other.box) == sheet.column_of(part.box)
    )
    return part.kind is Kind.TEXT and beside > 0.5 * part.box.height


def _furniture(parts: list[Piece], sheet: Sheet) -> set[Piece]:
    """Running heads and feet, with the rules that set them off."""
    top, bottom = min(part.box.y0 for part in parts), max(part.box.y1 for part in parts)
    margin = SETTINGS.margin * sheet.height
    rules = [part for part in parts if part.is_level_rule and part.box.width > sheet.width / 2]
    found = {part for part in parts if min(part.box.y1, sheet.height - part.box.y0) < 0.85 * margin}
    for row, depth in (
        ([part for part in parts if part.box.y0 < top + sheet.em / 2], top),
        ([part for part in parts if part.box.y1 > bottom - sheet.em / 2], sheet.height - bottom),
    ):
        if not all(part.kind is Kind.TEXT and len(part.lines) <= 2 for part in row):
            continue
        has_number = any(wording.PAGE_NUMBER.fullmatch(part.lines[0].text) for part in row)
        if depth < (2 if has_number and len(row) <= 3 else 1) * margin:
            box = hull(part.box for part in row)
            found |= {*row, *(rule for rule in rules if rule.box.y_gap(box) < 0.8 * sheet.em)}
    return found
