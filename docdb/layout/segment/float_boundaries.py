"""What no figure or table reaches across: captions, running text, headings and the margins."""

from dataclasses import dataclass

from docdb.layout import wording
from docdb.layout.geometry import hull
from docdb.layout.pieces import SOLIDS, Kind, PageMetrics, Piece


@dataclass(frozen=True)
class BoundarySettings:
    """Lengths are in the page's font size."""

    body: float = 0.93  # the words in floats are mostly smaller
    small_print: float = 0.75  # references and footnotes are larger
    indent: float = 1.6  # of a paragraph's first line, at most
    cell_gap: float = 3.0  # from a cell full of prose to the short ones beside it
    margin: float = 0.08  # share of the page's height where running heads stand
    outer_margin: float = 0.068  # the same, where nothing else does
    rule_gap: float = 0.8  # from a running head to the rule that sets it off
    flush: float = 0.2  # by which a line may start before the margin
    wordy: float = 0.5  # share of a heading's letters that stand in ordinary words
    wordy_sentence: float = 0.4  # the same for a sentence, which may hold symbols


SETTINGS = BoundarySettings()


def find_boundaries(pieces: list[Piece], page: PageMetrics) -> set[Piece]:
    solids = [piece.box for piece in pieces if piece.kind in SOLIDS]
    margins = [piece.box.x0 for piece in pieces if piece.is_prose]
    texts = {
        piece
        for piece in pieces
        if _is_running_text(piece, margins, page.em)
        and not _is_cell(piece, pieces, page)
        and not any(box.holds(piece.box) and box.area > piece.box.area for box in solids)
    }
    return (
        texts | _furniture(pieces, page) | {piece for piece in pieces if piece.kind is Kind.CAPTION}
    )


def _is_running_text(piece: Piece, margins: list[float], em: float) -> bool:
    if piece.kind is Kind.FORMULA:
        return any(wording.EQUATION_NUMBER.match(line.text) for line in piece.lines)
    if piece.kind is not Kind.TEXT or wording.SUBCAPTION.match(piece.lines[0].text):
        return False
    first, last = piece.lines[0], piece.lines[-1]
    if piece.is_prose:
        return first.size > (SETTINGS.small_print if len(piece.lines) > 2 else SETTINGS.body) * em
    if first.size < SETTINGS.body * em or first.mono > 0.5 or first.is_sideways:
        return False
    if wording.SECTION_NAME.fullmatch(first.text):
        return True
    is_heading = wording.SECTION_NUMBER.match(first.text) and first.plain > SETTINGS.wordy
    is_sentence = first.is_prose or (
        first.plain > SETTINGS.wordy_sentence and last.text.endswith((".", ":"))
    )
    at_margin = any(
        -SETTINGS.flush < (piece.box.x0 - left) / em < SETTINGS.indent for left in margins
    )
    return at_margin and bool(is_heading or is_sentence)


def _is_cell(piece: Piece, pieces: list[Piece], page: PageMetrics) -> bool:
    """Whether short entries stand close beside a text, in its own column."""
    beside = sum(
        -other.box.y_gap(piece.box)
        for other in pieces
        if other.box.y_gap(piece.box) < 0 < other.box.x_gap(piece.box) < SETTINGS.cell_gap * page.em
        and other.kind in (Kind.TEXT, Kind.FORMULA)
        and not any(line.is_prose or line.is_sideways for line in other.lines)
        and page.column_of(other.box) == page.column_of(piece.box)
    )
    return piece.kind is Kind.TEXT and beside > 0.5 * piece.box.height


def _furniture(pieces: list[Piece], page: PageMetrics) -> set[Piece]:
    """Running heads and feet, with the rules that set them off."""
    top, bottom = min(piece.box.y0 for piece in pieces), max(piece.box.y1 for piece in pieces)
    margin = SETTINGS.margin * page.height
    rules = [piece for piece in pieces if piece.is_level_rule and piece.box.width > page.width / 2]
    found = {
        piece
        for piece in pieces
        if min(piece.box.y1, page.height - piece.box.y0) < SETTINGS.outer_margin * page.height
    }
    for row, depth in (
        ([piece for piece in pieces if piece.box.y0 < top + page.em / 2], top),
        ([piece for piece in pieces if piece.box.y1 > bottom - page.em / 2], page.height - bottom),
    ):
        if not all(piece.kind is Kind.TEXT and len(piece.lines) <= 2 for piece in row):
            continue
        has_number = any(wording.PAGE_NUMBER.fullmatch(piece.lines[0].text) for piece in row)
        if depth < (2 if has_number and len(row) <= 3 else 1) * margin:
            box = hull(piece.box for piece in row)
            found |= {
                *row,
                *(rule for rule in rules if rule.box.y_gap(box) < SETTINGS.rule_gap * page.em),
            }
    return found
