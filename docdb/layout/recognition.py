"""Words from pixels, and the check of a doubtful text layer against the pixels."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import numpy as np

from docdb.layout.cleaning import Scan, clean
from docdb.layout.geometry import Box
from docdb.layout.lines import find_lines
from docdb.layout.marks import painted
from docdb.layout.parts import typical_size
from docdb.reading.words import BOLD, MATH, Words
from docdb.text import ocr


@dataclass(frozen=True)
class RecognitionSettings:
    noise: float = 0.3  # mean confidence of a line that Tesseract made of a picture
    doubtful: float = 0.45  # confidence of a short word that is more likely a symbol
    bold: float = 1.2  # ink against the page's words; bold faces have 1.3 to 1.6
    capitals: float = 0.12  # what capitals have more of it
    checked_lines: int = 5  # read to check a text layer: a tenth of the cost of the page
    agreement: float = 0.8  # share of their words that a good layer has as Tesseract has them
    lettered: float = 0.5  # share of an image's ink in letters that makes it worth reading
    covered: float = 0.8  # share of a scan's letters that a whole text layer lies over


SETTINGS = RecognitionSettings()


def recognised(scan: Scan, scale: float, language: str) -> Words:
    """The words of an upright scan of `scale` pixels a point."""
    reading = ocr.read(scan.grey, language, dpi=72 * scale)
    if not reading.texts:  # Tesseract's layout analysis overlooks a few words on their own
        reading = ocr.read(scan.grey, language, "block", dpi=72 * scale)
    lines, lengths = np.array(reading.lines, int), np.array([len(text) for text in reading.texts])
    words = Words.from_ink(reading.texts, reading.boxes / scale, reading.lines)
    weights = np.bincount(lines, lengths).clip(1)
    line_confidence = (np.bincount(lines, lengths * reading.confidences) / weights)[lines]
    is_symbol = (reading.confidences < SETTINGS.doubtful) & (lengths < 8)
    words = replace(words, styles=is_symbol.astype(np.uint8) * MATH)
    return words.where(line_confidence > SETTINGS.noise)


def recognised_in(region: Box, grey: np.ndarray, scale: float, language: str) -> Words:
    """The words in a region of a page, if it holds mostly letters."""
    x0, y0, x1, y1 = (max(0, round(edge * scale)) for edge in region.grown(2, 2))
    scan = clean(np.pad(grey[y0:y1, x0:x1], (pad := max(grey.shape) // 30), constant_values=255))
    in_letters = painted(scan.ink.shape, scan.letters, 1) & scan.ink
    if len(scan.letters) < 4 or in_letters.sum() < SETTINGS.lettered * scan.ink.sum():
        return Words.of()
    words = recognised(scan, scale, language)
    x, y = (x0 - pad) / scale, (y0 - pad) / scale
    return replace(words, boxes=words.boxes + np.array([x, y, x, y]), baselines=words.baselines + y)


def with_weights(words: Words, scan: Scan, scale: float) -> Words:
    """The words, marked as bold where they hold more ink for their length than the page's do."""
    if not len(words):
        return words
    windows = (words.boxes * scale).clip(0).astype(int).tolist()
    crops = (scan.grey[y0 : y1 + 1, x0 : x1 + 1] for x0, y0, x1, y1 in windows)
    ink = np.array([255.0 * crop.size - crop.sum() for crop in crops])
    room = np.maximum(words.boxes[:, 2] - words.boxes[:, 0], 1) * words.sizes
    usual = typical_size(ink / room, [len(text) for text in words.texts])
    # A word says little: each is judged together with its neighbours on the line.
    same_line = np.abs(np.diff(words.baselines)) < 0.3 * words.sizes[1:]
    for values in (ink, room):
        left, right = values[:-1] * same_line, values[1:] * same_line
        values[1:] += left
        values[:-1] += right
    is_capitals = np.array([text.isupper() for text in words.texts])
    is_bold = ink > (SETTINGS.bold + SETTINGS.capitals * is_capitals) * usual * room
    return replace(words, styles=words.styles | is_bold.astype(np.uint8) * BOLD)


def covers(words: Words, scan: Scan, scale: float) -> bool:
    """Whether words lie over nearly all of the letters of a scan."""
    x, y = ((scan.letters[:, :2] + scan.letters[:, 2:]) / 2 / scale).astype(int).T
    shape = tuple(int(side / scale) + 1 for side in scan.ink.shape)
    under = painted(shape, words.boxes + np.array([-2, -2, 2, 2]), 1)[y, x]
    return bool(under.sum() >= SETTINGS.covered * len(under))


def agrees(words: Words, grey: np.ndarray, scale: float, language: str) -> bool:
    """Whether some lines of a text layer say what Tesseract reads in their place."""
    lines = [line for line in find_lines(words) if not line.is_sideways]
    lines = sorted(lines, key=lambda line: -line.letters)[
        : max(SETTINGS.checked_lines, len(lines) // 2)
    ]
    same = total = 0
    for line in lines[:: max(1, len(lines) // SETTINGS.checked_lines)][: SETTINGS.checked_lines]:
        x0, y0, x1, y1 = (
            max(0, round(edge * scale)) for edge in line.box.grown(3, 0.15 * line.size)
        )
        if (crop := grey[y0:y1, x0:x1]).size:
            seen = ocr.read(crop, language, "line", dpi=72 * scale)
            sure = [
                text for text, sure in zip(seen.texts, seen.confidences > 0.7, strict=True) if sure
            ]
            matcher = SequenceMatcher(None, line.text.split(), sure, autojunk=False)
            same += sum(match.size for match in matcher.get_matching_blocks())
            total += len(sure)
    return total > 0 and same >= SETTINGS.agreement * total
