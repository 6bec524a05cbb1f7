"""Lines into paragraphs: chain those that follow each other, then cut where a paragraph ends."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from docdb.box import Box
from docdb.layout import wording
from docdb.layout.geometry import as_array, near_pairs
from docdb.layout.lines import Line
from docdb.layout.pieces import Kind, PageMetrics, Piece
from docdb.layout.segment.fragments import without_strays


@dataclass(frozen=True)
class ParagraphSettings:
    """Lengths are in font sizes."""

    leading: float = 1.25  # from baseline to baseline, on a page with no prose to show its own
    slack: float = 1.17  # times the page's leading; the space between paragraphs is larger
    stretched: float = 1.6  # times the leading, in mid-sentence: tall formulas push lines apart
    display_leading: float = 1.65  # titles are set more openly than text
    size_ratio: float = 1.13  # measured sizes differ less than this within a paragraph
    indent: float = 0.6  # the least that is meant


SETTINGS = ParagraphSettings()


def find_paragraphs(lines: list[Line], rules: list[Box], page: PageMetrics) -> list[Piece]:
    lines, strays = without_strays(lines)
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
        cuts = [0, *(at for at in range(1, len(chain)) if _opens(chain, at)), len(chain)]
        paragraphs += [Piece.of_lines(Kind.TEXT, chain[a:b]) for a, b in pairwise(cuts)]
    return paragraphs + [Piece.of_lines(Kind.TEXT, [stray]) for stray in strays]


def _next_lines(lines: list[Line]) -> dict[int, int]:
    """For each line the one right below it, where neither has a second such neighbour."""
    boxes = as_array(line.box for line in lines)
    baselines, sizes = np.array([(line.baseline, line.size) for line in lines]).reshape(-1, 2).T
    upright = np.array([not line.is_sideways for line in lines], bool)
    upper, lower = near_pairs(boxes, 0, 1.6 * sizes.max(initial=0))
    pitch = baselines[lower] - baselines[upper]
    keep = (pitch > 0.6 * sizes[upper]) & (pitch < 2.6 * sizes[upper])  # up to double spacing
    keep &= upright[upper] & upright[lower]
    upper, lower, pitch = upper[keep], lower[keep], pitch[keep]
    is_only = np.ones(len(pitch), bool)
    for side in (upper, lower):
        least = np.full(len(lines), np.inf)
        np.minimum.at(least, side, pitch)
        is_nearest = pitch < least[side] + 0.3 * sizes[side]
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
    between = as_array(
        (
            max(lines[upper].box.x0, lines[lower].box.x0),
            lines[upper].baseline + 0.2 * lines[upper].size,
            min(lines[upper].box.x1, lines[lower].box.x1),
            lines[lower].baseline - 0.6 * lines[lower].size,
        )
        for upper, lower in (neighbours.items() if rules else ())
    ).T
    is_parted = np.zeros(between.shape[1], bool)
    for rule in rules:
        shared = np.minimum(between[2], rule.x1) - np.maximum(between[0], rule.x0)
        is_within = (between[1] < rule.y_centre) & (rule.y_centre < between[3])
        is_parted |= is_within & (shared > 0.8 * (between[2] - between[0]))
    return {upper for upper, parted in zip(neighbours, is_parted, strict=False) if parted}


def _continues(upper: Line, lower: Line, leading: float, page: PageMetrics) -> bool:
    """Whether two lines are set alike and close enough to belong together."""
    size = max(upper.size, lower.size)
    pitch = (lower.baseline - upper.baseline) / size
    in_sentence = (
        lower.text[:1].islower()
        and upper.box.x1 > lower.box.x1 - size
        and -4 * size < lower.box.x0 - upper.box.x0 < 0.3 * size
        and upper.word_count > 4
    )
    ratio = size / min(upper.size, lower.size)
    is_justified = (
        upper.is_prose
        and lower.is_prose
        and max(abs(upper.box.x0 - lower.box.x0), abs(upper.box.x1 - lower.box.x1)) < 0.3 * size
    )
    if (in_sentence or is_justified) and ratio < 1.3 and pitch < SETTINGS.slack * leading:
        return True
    if ratio > SETTINGS.size_ratio or _changes_face(upper, lower):
        return False
    if size > 1.15 * page.em or min(upper.bold, lower.bold) > 0.8:
        return pitch < max(SETTINGS.display_leading, SETTINGS.slack * leading)
    most = SETTINGS.stretched * leading if in_sentence else SETTINGS.slack * leading
    return pitch < max(most, 1.3)


def _changes_face(upper: Line, lower: Line) -> bool:
    if wording.CAPTION.match(upper.text) and upper.word_count > 4:
        return False  # a caption's first sentence is often bold
    return (
        abs(upper.bold - lower.bold) > 0.7
        or (abs(upper.mono - lower.mono) > 0.9 and abs(upper.box.x0 - lower.box.x0) < upper.size)
        or (upper.italic - lower.italic > 0.7 and bool(wording.SECTION_NUMBER.match(upper.text)))
    )


def _opens(chain: list[Line], at: int) -> bool:
    """Whether a line of a chain begins a new paragraph."""
    previous, line = chain[at - 1], chain[at]
    size, near = line.size, chain[max(0, at - 3) : at + 3]
    room = max(each.box.x1 for each in near) - previous.box.x1
    if _announces(line, previous, room > 2 * size):
        return True
    step = line.box.x0 - previous.box.x0
    is_centred = abs(line.box.x_centre - previous.box.x_centre) < 0.3 * size < abs(step) / 2
    if at <= 3 and (is_centred or line.text[:1].isdigit()) and _turns_to_address(chain[: at + 1]):
        return True
    if at == 1 and wording.CAPTION.match(previous.text) and not is_centred:
        return not _continues_caption(previous, line)
    if is_centred or line.mono > 0.8 or not any(each.is_prose for each in near):
        return False
    first_word = line.box.width * (len(line.text.partition(" ")[0]) + 1) / (len(line.text) + 1)
    has_ended = bool(wording.SENTENCE_END.search(previous.text[-4:]))
    if room > first_word + 1.5 * size:
        return has_ended or (abs(step) > SETTINGS.indent * size and line.is_prose)
    after = chain[at + 1] if at + 1 < len(chain) else None
    return (
        has_ended
        and step > SETTINGS.indent * size
        and after is not None
        and after.box.x0 < line.box.x0 - SETTINGS.indent * size
        and line.box.x1 > previous.box.x1 - 2 * size
    )


def _continues_caption(first: Line, second: Line) -> bool:
    """Whether a line under a caption's first is more of it, and not a row of its table."""
    step = (second.box.x0 - first.box.x0) / second.size
    return -1.6 < step < 0.3 or (2.5 < step < 7 and first.word_count > 6)


def _turns_to_address(lines: list[Line]) -> bool:
    """Whether the last line is the first to give an institution or e-mail, under people's names."""
    *names, last = (line.text for line in lines)
    signs = (wording.INSTITUTION, wording.EMAIL, wording.POSTCODE)
    if not (wording.INSTITUTION.search(last) or (len(names) == 1 and "@" in last)):
        return False
    has_address = any(sign.search(text) for sign in signs for text in names)
    return wording.name_share(names[0]) == 1 and not has_address


def _announces(line: Line, previous: Line, is_previous_short: bool) -> bool:
    """Whether the wording says that something new begins."""
    if wording.HEADING_ALONE.fullmatch(previous.text) and line.text[:1].isupper():
        return True
    if line.text[:1].islower():
        return False
    if wording.CAPTION.match(line.text):
        return is_previous_short or not previous.is_prose
    if min(line.bold, previous.bold) > 0.8 and wording.SECTION_NUMBER.match(line.text):
        return line.text[0].isdigit() and not previous.text.endswith(("-", ","))
    return bool(wording.INDEX_TERMS.match(line.text) or wording.ABSTRACT.match(line.text))
