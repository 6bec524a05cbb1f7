"""Lines into paragraphs: chain those that follow each other, then cut where a paragraph ends."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import as_array, centres, near_pairs
from docdb.layout.lines import Line
from docdb.layout.pieces import Kind, PageMetrics, Piece
from docdb.layout.segment.fragments import without_strays
from docdb.layout.segment.paragraph_starts import paragraph_starts


@dataclass(frozen=True)
class ParagraphSettings:
    """Lengths are in font sizes, and a pitch runs from baseline to baseline."""

    least_pitch: float = 0.6  # lines that are nearer stand in one row
    most_pitch: float = 2.6  # up to double spacing
    leading: float = 1.25  # the pitch on a page with no prose to show its own
    close_pitch: float = 1.3  # joins lines, however tight the page's leading is
    slack: float = 1.17  # times the page's leading; the space between paragraphs is larger
    stretched: float = 1.6  # times the leading, in mid-sentence: tall formulas push lines apart
    display: float = 1.15  # times the page's font size, from which type is a heading's
    display_pitch: float = 1.65  # titles are set more openly than text
    size_ratio: float = 1.13  # measured sizes differ less than this within a paragraph
    sentence_ratio: float = 1.3  # the same where the text plainly runs on
    alignment: float = 0.3  # by which edges or baselines that are meant to be level may differ
    deepest_indent: float = 4.0  # of a first line
    full_line: int = 5  # words, at the least
    face_change: float = 0.7  # in the share of bold or italic letters, from a heading to its text
    whole: float = 0.9  # share of a line's letters that makes a face the whole line's
    heading_width: float = 0.8  # share of the next line's, where little else marks a heading
    underline: tuple[float, float] = (-0.05, 0.3)  # below the baseline, from and to
    between: tuple[float, float] = (0.2, 0.6)  # from the two baselines: where a rule parts lines
    parting: float = 0.8  # share of the lines' width that it must span; a fraction bar does not
    bullet: tuple[float, float] = (0.15, 0.6)  # the side of a drawn one, from and to
    bullet_gap: float = 2.2  # from its centre to its text, at most


SETTINGS = ParagraphSettings()


def find_paragraphs(lines: list[Line], marks: list[Piece], page: PageMetrics) -> list[Piece]:
    lines, strays = without_strays(lines)
    rules = [mark.box for mark in marks if mark.is_level_rule]
    _note_underlines(lines, rules)
    _note_drawn_bullets(lines, [mark.box for mark in marks], page)
    neighbours = _next_lines(lines)
    leading = _leading([(lines[upper], lines[lower]) for upper, lower in neighbours.items()])
    parted = _parted_by_rules(lines, neighbours, rules)
    following = {
        upper: lower
        for upper, lower in neighbours.items()
        if upper not in parted and _continues(lines[upper], lines[lower], leading, page)
    }
    paragraphs = []
    for at in sorted(set(range(len(lines))) - set(following.values())):
        chain = [lines[at]]
        while at in following:
            chain.append(lines[at := following[at]])
        cuts = [*paragraph_starts(chain), len(chain)]
        paragraphs += [Piece.of_lines(Kind.TEXT, chain[a:b]) for a, b in pairwise(cuts)]
    return paragraphs + [Piece.of_lines(Kind.TEXT, [stray]) for stray in strays]


def _note_underlines(lines: list[Line], rules: list[Box]) -> None:
    """Mark the lines that a rule underlines to their end, from their start or after a number."""
    if not (lines and rules):
        return
    x0, x1, baselines, sizes = np.array(
        [(line.box.x0, line.box.x1, line.baseline, line.size) for line in lines]
    ).T
    highest, lowest = (baselines + depth * sizes for depth in SETTINGS.underline)
    for rule in rules:
        fits = (highest < rule.y_centre) & (rule.y_centre < lowest) & (np.abs(x1 - rule.x1) < sizes)
        fits &= (rule.x0 > x0 - sizes) & (rule.x0 < x0 + SETTINGS.deepest_indent * sizes)
        for at in np.flatnonzero(fits).tolist():
            lines[at].is_underlined = rule.width > lines[at].box.width / 2


def _note_drawn_bullets(lines: list[Line], marks: list[Box], page: PageMetrics) -> None:
    """Mark the lines that follow a dot or a square which is no character."""
    least, most = (side * page.em for side in SETTINGS.bullet)
    dots = [box for box in marks if least < box.width < most and least < box.height < most]
    x0, y0, _, y1 = as_array(line.box for line in lines if dots).T
    for x, y in centres(as_array(dots)).tolist():
        follows = (y0 < y) & (y < y1) & (x < x0) & (x0 < x + SETTINGS.bullet_gap * page.em)
        for at in np.flatnonzero(follows).tolist():
            lines[at].has_bullet = lines[at].plain > 0


def _next_lines(lines: list[Line]) -> dict[int, int]:
    """For each line the one right below it, where neither has a second such neighbour."""
    boxes = as_array(line.box for line in lines)
    baselines, sizes = np.array([(line.baseline, line.size) for line in lines]).reshape(-1, 2).T
    upright = np.array([not line.is_sideways for line in lines], bool)
    upper, lower = near_pairs(boxes, 0, (SETTINGS.most_pitch - 1) * sizes.max(initial=0))
    pitch = baselines[lower] - baselines[upper]
    keep = (pitch > SETTINGS.least_pitch * sizes[upper]) & upright[upper] & upright[lower]
    keep &= pitch < SETTINGS.most_pitch * sizes[upper]
    upper, lower, pitch = upper[keep], lower[keep], pitch[keep]
    is_only = np.ones(len(pitch), bool)
    for side in (upper, lower):
        least = np.full(len(lines), np.inf)
        np.minimum.at(least, side, pitch)
        is_nearest = pitch < least[side] + SETTINGS.alignment * sizes[side]
        is_only &= is_nearest & (np.bincount(side, is_nearest, len(lines))[side] == 1)
    return dict(zip(upper[is_only].tolist(), lower[is_only].tolist(), strict=True))


def _leading(pairs: list[tuple[Line, Line]]) -> float:
    """The distance between the lines of a paragraph on this page, in font sizes."""
    pitches = [
        (lower.baseline - upper.baseline) / upper.size
        for upper, lower in pairs
        if upper.is_prose and lower.text[:1].islower()
    ]
    return median(pitches) if len(pitches) > 2 else SETTINGS.leading


def _parted_by_rules(lines: list[Line], neighbours: dict[int, int], rules: list[Box]) -> set[int]:
    """The lines that a rule parts from the next. Underlines and fraction bars are too short."""
    under, over = SETTINGS.between
    between = as_array(
        (
            max(lines[upper].box.x0, lines[lower].box.x0),
            lines[upper].baseline + under * lines[upper].size,
            min(lines[upper].box.x1, lines[lower].box.x1),
            lines[lower].baseline - over * lines[lower].size,
        )
        for upper, lower in (neighbours.items() if rules else ())
    ).T
    is_parted = np.zeros(between.shape[1], bool)
    for rule in rules:
        shared = np.minimum(between[2], rule.x1) - np.maximum(between[0], rule.x0)
        is_within = (between[1] < rule.y_centre) & (rule.y_centre < between[3])
        is_parted |= is_within & (shared > SETTINGS.parting * (between[2] - between[0]))
    return {upper for upper, parted in zip(neighbours, is_parted, strict=False) if parted}


def _continues(upper: Line, lower: Line, leading: float, page: PageMetrics) -> bool:
    """Whether two lines are set alike and close enough to belong together."""
    size = max(upper.size, lower.size)
    pitch, ratio = (lower.baseline - upper.baseline) / size, size / min(upper.size, lower.size)
    step, overhang = (lower.box.x0 - upper.box.x0) / size, (lower.box.x1 - upper.box.x1) / size
    in_sentence = (
        lower.text[:1].islower()
        and overhang < 1
        and -SETTINGS.deepest_indent < step < SETTINGS.alignment
        and upper.word_count >= SETTINGS.full_line
    )
    is_justified = max(abs(step), abs(overhang)) < SETTINGS.alignment
    hangs = SETTINGS.alignment < step < SETTINGS.deepest_indent and overhang < 0
    wraps_heading = hangs and lower.text[:1].islower() and wording.numbering(upper.text)[1] > 1
    runs_on = in_sentence or wraps_heading or (is_justified and upper.is_prose and lower.is_prose)
    if runs_on and ratio < SETTINGS.sentence_ratio and pitch < SETTINGS.slack * leading:
        return True
    if ratio > SETTINGS.size_ratio or _changes_face(upper, lower):
        return False
    if size > SETTINGS.display * page.em or min(upper.bold, lower.bold) > SETTINGS.face_change:
        return pitch < max(SETTINGS.display_pitch, SETTINGS.slack * leading)
    most = leading * (SETTINGS.stretched if in_sentence else SETTINGS.slack)
    return pitch < max(most, SETTINGS.close_pitch)


def _changes_face(upper: Line, lower: Line) -> bool:
    if wording.CAPTION.match(upper.text) and upper.word_count >= SETTINGS.full_line:
        return False  # a caption's first sentence is often bold
    if lower.text[:1].islower() and lower.bold < upper.bold < SETTINGS.whole:
        return False  # a bold lead fills most of the line, and a sentence starts after it
    is_flush = abs(upper.box.x0 - lower.box.x0) < upper.size
    is_numbered = bool(wording.SECTION_NUMBER.match(upper.text))
    return (
        abs(upper.bold - lower.bold) > SETTINGS.face_change
        or (abs(upper.mono - lower.mono) > SETTINGS.whole and is_flush)
        or (upper.italic - lower.italic > SETTINGS.face_change and is_numbered)
        or _heads(upper, lower)
    )


def _heads(upper: Line, lower: Line) -> bool:
    """Whether a line over prose is a heading that only its colour, capitals or underline mark."""
    is_marked = (
        (upper.distinct > SETTINGS.whole and lower.distinct < 1 - SETTINGS.face_change)
        or upper.is_underlined > lower.is_underlined
        or upper.text.isupper() > lower.text.isupper()
    )
    is_short = upper.box.width < SETTINGS.heading_width * lower.box.width
    return is_marked and is_short and lower.is_prose and not lower.text[:1].islower()
