"""Words from pixels, and the check of a doubtful text layer against the pixels."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import compress, pairwise

import cv2
import numpy as np

from docdb.box import Box
from docdb.layout.geometry import areas, as_array, centres, cropped, shared_areas
from docdb.layout.lines import find_lines
from docdb.layout.pieces import typical_size
from docdb.layout.scan.cleaning import Scan, clean
from docdb.layout.scan.lone_words import with_lone_words
from docdb.layout.scan.missed_text import missed_rows
from docdb.layout.scan.rules import without_rules
from docdb.layout.segment.marks import painted
from docdb.reading.words import ASCENT, BOLD, MATH, Words, letter_shape
from docdb.text.reader import CONFIDENCE, Reader, Reading


@dataclass(frozen=True)
class RecognitionSettings:
    settled: float = 0.85  # confidence of a line above which a second look finds nothing better
    broken: float = 0.4  # letters in legible words for each blot, below which blots may be bits
    mended: float = 1.1  # times as tall that they are with their faint parts, if so
    few_words: int = 50  # on a page
    bold: float = 1.18  # ink against the page's words; bold faces have 1.3 to 1.6
    capitals: float = 0.08  # what capitals have more of it
    checked_lines: int = 5  # read to check a text layer: a tenth of the cost of the page
    agreement: float = 0.8  # share of their words that a good layer has as they are read
    lettered: float = 0.5  # share of an image's ink in letters that makes it worth reading
    covered: float = 0.8  # share of a scan's letters that a whole text layer lies over


SETTINGS = RecognitionSettings()


def recognised(scan: Scan, scale: float, reader: Reader) -> Words:
    """The words of an upright scan of `scale` pixels a point."""
    scan, reading = _first_reading(without_rules(scan), scale, reader)
    if reader.drops_lone_words:
        reading = with_lone_words(scan, reading, reader)
    reading = reading.where(_are_inked(reading, scan))
    is_kept = reading.line_confidences > CONFIDENCE.noise
    # Where there is little text there is time to look again at all that is in doubt.
    is_sparse = is_kept.sum() < SETTINGS.few_words
    is_settled = reading.line_confidences > SETTINGS.settled if is_sparse else is_kept
    missed = Words.of()
    for row in missed_rows(scan, reading.boxes[is_settled], reader, is_sparse):
        is_under = shared_areas(reading.boxes, row.boxes).sum(axis=1) > 0.5 * areas(reading.boxes)
        if _sure_letters(row) > _sure_letters(reading.where(is_under & is_kept)):
            missed += _as_words(row, scale)
            is_kept &= ~is_under
    reading = replace(reading, boxes=_tightened(reading.boxes, scan))
    return _as_words(reading, scale).where(is_kept) + missed


def _first_reading(scan: Scan, scale: float, reader: Reader) -> tuple[Scan, Reading]:
    """With the scan whose letters it was made from: faded print has to be looked at anew."""
    reading = reader.read_page(scan.grey, scan.letters, 72 * scale)
    if _legible_letters(reading) < SETTINGS.broken * len(scan.letters):
        faint = scan.with_faint_ink()
        if letter_shape(faint.letters)[1] > SETTINGS.mended * letter_shape(scan.letters)[1]:
            again = reader.read_page(faint.grey, faint.letters, 72 * scale)
            if _legible_letters(again) > _legible_letters(reading):
                return faint, again
    return scan, reading


def _legible_letters(reading: Reading) -> int:
    """Bits of letters make short words, and sure ones."""
    words = reading.where(reading.confidences > CONFIDENCE.legible).texts
    return sum(len(word) for word in words if len(word) > 2)


def with_light_words(words: Words, light: Scan, scale: float, reader: Reader) -> Words:
    """With the words among a scan's light letters, in the place of what was made of their edges."""
    rows = missed_rows(light, np.zeros((0, 4)), reader, is_sparse=False)
    for found in (_as_words(row, scale) for row in rows):
        is_under = shared_areas(words.boxes, found.boxes).sum(axis=1) > 0.3 * areas(words.boxes)
        known = words.where(is_under)
        if _sure_letters(found) > _sure_letters(known):
            words = words.where(~is_under) + found
    return words


def _sure_letters(words: Words | Reading) -> float:
    return float(words.confidences @ list(map(len, words.texts)))


def _are_inked(reading: Reading, scan: Scan) -> np.ndarray:
    """Tesseract makes up signs in wide gaps. A true one has ink in its box."""
    pairs = zip(reading.texts, reading.boxes.tolist(), strict=True)
    return np.array(
        [
            any(map(str.isalnum, text)) or cropped(scan.ink, Box(*box))[0].any()
            for text, box in pairs
        ],
        bool,
    )


def _tightened(boxes: np.ndarray, scan: Scan, step: int = 3) -> np.ndarray:
    """Words' boxes, no taller than their letters: Tesseract's often reach into the next line."""
    owners = np.full([side // step + 1 for side in scan.ink.shape], -1, np.int32)
    middles = boxes + np.outer(boxes[:, 3] - boxes[:, 1], (0, 0.2, 0, -0.2))
    for word, (x0, y0, x1, y1) in enumerate((middles / step).astype(int).tolist()):
        owners[y0 : y1 + 1, x0 : x1 + 1] = word
    x, y = (centres(scan.letters) / step).astype(int).T
    top, bottom = np.full(len(boxes) + 1, np.inf), np.full(len(boxes) + 1, -np.inf)
    np.minimum.at(top, owners[y, x], scan.letters[:, 1])
    np.maximum.at(bottom, owners[y, x], scan.letters[:, 3])
    tight = np.column_stack(
        [
            boxes[:, 0],
            np.maximum(boxes[:, 1], top[:-1]),
            boxes[:, 2],
            np.minimum(boxes[:, 3], bottom[:-1]),
        ]
    )
    return np.where(tight[:, 3:] > tight[:, 1:2], tight, boxes)


def _as_words(reading: Reading, scale: float) -> Words:
    words = Words.from_ink(reading.texts, reading.boxes / scale, reading.lines, reading.confidences)
    is_short = np.array([len(text) < 8 for text in reading.texts], bool)
    is_symbol = (reading.confidences < CONFIDENCE.doubtful) & is_short
    return replace(words, styles=words.styles | is_symbol.astype(np.uint8) * MATH)


def recognised_in(
    region: Box, grey: np.ndarray, scale: float, reader: Reader, is_text: bool = False
) -> Words:
    """The words in a region of a page, if it is mostly letters or is known to be text."""
    crop, corner = cropped(grey, region.grown(2, 2).scaled(scale, scale))
    pad = max(grey.shape) // 30
    scan = clean(np.pad(crop, pad, constant_values=255))
    in_letters = painted(scan.ink.shape, scan.letters, 1) & scan.ink
    is_lettered = in_letters.sum() >= SETTINGS.lettered * scan.ink.sum()
    if len(scan.letters) < 4 or not (is_lettered or is_text):
        return Words.of()
    words, shift = recognised(scan, scale, reader), (corner - pad) / scale
    if not is_text and _sure_letters(words) < CONFIDENCE.legible * len("".join(words.texts)):
        words = words.where(words.confidences > CONFIDENCE.sure)  # a screenshot's tiny print
    return replace(words, boxes=words.boxes + shift, baselines=words.baselines + shift[1])


def unread_words(scan: Scan, scale: float) -> Words:
    """Made-up words where the lines of text are, so that a page has blocks without being read."""
    letter = max(scan.letter_size, 7)
    lines = scan.lines(turn=0, gap=1.1)
    lines = lines[np.abs(np.log((lines[:, 3] - lines[:, 1]) / letter / 1.6)) < 0.8]
    counts = np.ceil((lines[:, 2] - lines[:, 0]) / (5 * letter)).astype(int)
    boxes = [
        (left, y0, right, y1)
        for (x0, y0, x1, y1), count in zip(lines, counts, strict=True)
        for left, right in pairwise(np.linspace(x0, x1, count + 1))
    ]
    numbers = np.repeat(np.arange(len(lines)), counts).tolist()
    return Words.from_ink(["phrase"] * len(boxes), as_array(boxes) / scale, numbers)


def with_weights(words: Words, scan: Scan, scale: float) -> Words:
    """The words, marked as bold where they hold more ink for their length than the page's do."""
    if not len(words):
        return words
    windows = (words.boxes * scale).clip(0).astype(int).tolist()
    ink = np.array([_heaviness(scan.grey[y0 : y1 + 1, x0 : x1 + 1]) for x0, y0, x1, y1 in windows])
    # Larger type is heavier, though not in proportion: print and scanner add to all strokes alike.
    room = np.maximum(words.boxes[:, 2] - words.boxes[:, 0], 1) * words.sizes**0.85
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


def _heaviness(word: np.ndarray) -> float:
    """Its length times the mean of two signs of weight: darkness, and the width of its strokes."""
    if min(word.shape) < 2:
        return 0.0
    dark = 255 - word
    edges = max(1, cv2.norm(dark[:, 1:], dark[:, :-1], cv2.NORM_L1))
    stroke = cv2.norm(dark, cv2.NORM_L2SQR) / edges
    return (stroke * cv2.norm(dark, cv2.NORM_L1) * dark.shape[1]) ** 0.5


def covers(words: Words, scan: Scan, scale: float) -> bool:
    """Whether words lie over nearly all of the letters of a scan."""
    x, y = (centres(scan.letters) / scale).astype(int).T
    shape = tuple(int(side / scale) + 1 for side in scan.ink.shape)
    under = painted(shape, words.boxes + np.array([-2, -2, 2, 2]), 1)[y, x]
    return bool(under.sum() >= SETTINGS.covered * len(under))


def agrees(words: Words, grey: np.ndarray, scale: float, reader: Reader) -> bool:
    """Whether some lines of a text layer say what is read in their place."""
    lines = [line for line in find_lines(words) if not line.is_sideways]
    lines.sort(key=lambda line: -line.letters)
    step = max(1, len(lines) // 2 // SETTINGS.checked_lines)  # spread over the longer half
    same = seen = stated = 0
    for line in lines[::step][: SETTINGS.checked_lines]:
        crop, _ = cropped(grey, line.box.grown(3, 0.15 * line.size).scaled(scale, scale))
        if not crop.size:
            continue
        reading = reader.read_line(crop, ASCENT * line.size * scale)
        sure = list(compress(reading.texts, reading.confidences > CONFIDENCE.legible))
        matcher = SequenceMatcher(None, line.text.split(), sure, autojunk=False)
        same += sum(match.size for match in matcher.get_matching_blocks())
        seen, stated = seen + len(sure), stated + line.word_count
    is_illegible = seen < stated / 4  # as in another script: then the layer is all there is
    return any(words.texts) and (is_illegible or same >= SETTINGS.agreement * seen)
