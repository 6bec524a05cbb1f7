"""A page's pose, words and other marks: from its text layer where that is good, else its pixels."""

import math
import re
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docdb.box import Box
from docdb.layout.blocks import Block
from docdb.layout.geometry import shared_areas
from docdb.layout.pieces import Piece
from docdb.layout.scan import recognition
from docdb.layout.scan.cleaning import Scan, clean, light_letters
from docdb.layout.scan.contrast import sheet_side
from docdb.layout.scan.missed_text import unread_share
from docdb.layout.scan.orientation import find_pose, is_mirrored
from docdb.layout.scan.pictured import pictured_words
from docdb.layout.segment.marks import drawn_marks, edge_marks, find_marks, is_thin, joined_rules
from docdb.reading.page import Page
from docdb.reading.pdf.content import Drawings, PdfContent
from docdb.reading.pose import Pose
from docdb.reading.words import Words
from docdb.text.reader import CONFIDENCE, Reader
from docdb.text.spelling import UNREADABLE, respelt


@dataclass(frozen=True)
class PageTextSettings:
    """Sides are the page's longest, in pixels."""

    drawing_side: int = 800  # about a pixel a point: enough to see how far a drawing reaches
    marks_side: int = 1200  # a scan's rules stay apart from its text
    most_marks_scale: float = 8.0  # pixels a point; finding rules on a tiny page costs as many
    least_scan_side: int = 2000  # Tesseract misreads letters under about 15 pixels
    most_scan_side: int = 4200  # A4 at 360 dpi; more costs time and reads no better
    longest_scan_side: int = 32_000  # of a strip; OpenCV turns no longer image
    rendered_side: int = 3000  # for pages that have no pixels of their own
    most_enlargement: float = 3.0  # times: a small image is a clipping, not a coarse page
    garbled: float = 0.15  # share of letters without a meaning that makes a text layer doubtful


SETTINGS = PageTextSettings()
_NOT_LATIN = re.compile("[^A-Za-z]+")
_SIGN = re.compile(r"""[!"#$%&'*+;<>?@\\^`~]""")  # what low codes become; prose has few


@dataclass(frozen=True)
class PageText:
    """What is on the upright page, in points."""

    pose: Pose
    words: Words
    marks: list[Piece]
    source: str | None  # pdf, ocr, mixed or template; None if the words are unread shapes
    drawings: Drawings | None = None  # of a born-digital page
    unread_share: float = 0.0  # of its print, which no word covers


def read_page_text(page: Page, reader: Reader | None, rotation: int | None = None) -> PageText:
    """Take words from the text layer where it is good, and from the pixels where it is not."""
    content = PdfContent(page) if page.pdf is not None else None
    if content and page.native_side is None:
        pose = Pose(content.rotation if rotation is None else rotation)
        if text := _digital_text(page, content, pose, reader):
            return text
        content = None
    return _scanned_text(page, content, reader, rotation)


def with_known_words(page: Page, pose: Pose, words: Words) -> PageText:
    """The same for a scan whose pose and words are known, such as a form's: nothing is read."""
    return _with_marks(page, pose, _scan_of(page).posed(pose), words, "template")


def with_pictured_words(
    page: Page, text: PageText, blocks: list[Block], reader: Reader
) -> PageText | None:
    """With the text in a born-digital page's images and outlines; None if they hold none."""
    if text.drawings is None:
        return None
    pictured = _respelt(pictured_words(page, text.pose, blocks, text.drawings, reader))
    # A picture may lie under words that the page has already.
    pictured = pictured.where(shared_areas(pictured.boxes, text.words.boxes).sum(axis=1) == 0)
    if not len(pictured):
        return None
    words = text.words + pictured
    marks = _drawn_marks(page, text.pose, text.drawings, words)
    return replace(text, words=words, marks=marks, source="mixed")


def pose_of(page: Page, language: str | None = "eng") -> Pose:
    """How a page lies, in a fraction of the time that reading it takes; with None, unread."""
    if page.pdf is not None and page.native_side is None:
        return Pose(PdfContent(page).rotation)
    return find_pose(_scan_of(page), language)


def _scale(page: Page, image: np.ndarray) -> float:
    """Pixels a point."""
    return max(image.shape) / max(page.width, page.height)


def _respelt(words: Words) -> Words:
    return replace(words, texts=list(map(respelt, words.texts)))


def _digital_text(
    page: Page, content: PdfContent, pose: Pose, reader: Reader | None
) -> PageText | None:
    """None if the page has to be read from its pixels after all."""
    words, drawings = content.words(pose), content.drawings(pose)
    if reader and _is_doubtful(words, content):
        grey = pose.apply(page.grey(SETTINGS.rendered_side))
        if not recognition.agrees(_respelt(words), grey, _scale(page, grey), reader):
            return None
    if reader and not len(words) and len(drawings.boxes):
        return None
    words = _respelt(words)
    marks = _drawn_marks(page, pose, drawings, words)
    return PageText(pose, words, marks, "pdf", drawings, float(page.has_unread_files))


def _is_doubtful(words: Words, content: PdfContent) -> bool:
    """A wrong encoding shows as characters without a meaning, or as text that nobody can say."""
    text = "".join(words.texts)
    length, latin = max(1, len(text)), len(_NOT_LATIN.sub("", text))
    unreadable, signs = (len(pattern.findall(text)) / length for pattern in (UNREADABLE, _SIGN))
    lacks_vowels = latin > 100 and sum(map(text.lower().count, "aeiouy")) < 0.22 * latin
    return max(unreadable, signs / 2, content.unmapped_share / 3) > SETTINGS.garbled or lacks_vowels


def _drawn_marks(page: Page, pose: Pose, drawings: Drawings, words: Words) -> list[Piece]:
    """Rules are where the PDF says. Other drawings may be clipped or white, so are looked at."""
    thin = is_thin(drawings.boxes)
    rules = joined_rules(drawings.boxes[thin])
    if thin.all():
        return rules
    grey = pose.apply(page.grey(SETTINGS.drawing_side))
    others = Drawings(drawings.boxes[~thin], drawings.is_image[~thin])
    return rules + drawn_marks(grey, _scale(page, grey), others, words.boxes)


def _scan_of(page: Page) -> Scan:
    return clean(_grey_to_read(page))


def _grey_to_read(page: Page) -> np.ndarray:
    native = page.native_side or SETTINGS.rendered_side
    least = min(SETTINGS.least_scan_side, SETTINGS.most_enlargement * native)
    most = SETTINGS.most_scan_side * _sheets(page)
    side = round(min(max(native, least), most, SETTINGS.longest_scan_side))
    if side <= native:
        return page.grey(side)
    return cv2.resize(page.grey(native), page.size_at(side), interpolation=cv2.INTER_CUBIC)


def _sheets(page: Page) -> float:
    """How many sheets long a page is: 1, unless it is a strip such as a long receipt."""
    size = page.size_at(SETTINGS.longest_scan_side)
    return max(size) / sheet_side(size)


def _scanned_text(
    page: Page, content: PdfContent | None, reader: Reader | None, rotation: int | None
) -> PageText:
    scan = _scan_of(page)
    pose = find_pose(scan, reader.language if reader else None, rotation)
    scan, scale = scan.posed(pose), _scale(page, scan.grey)
    words = _respelt(content.words(pose)) if content else Words.of()
    if scan.is_blank and not len(words):
        return PageText(Pose(), words, [], "ocr")
    if reader is None and not len(words):
        return _with_marks(page, pose, scan, recognition.unread_words(scan, scale), None)
    is_whole = len(words) and recognition.covers(words, scan, scale)
    if reader is None or (is_whole and recognition.agrees(words, scan.grey, scale, reader)):
        return _with_marks(page, pose, scan, words, "pdf")
    words = _respelt(recognition.recognised(scan, scale, reader))
    if scan.has_dark_picture:
        light = light_letters(_grey_to_read(page)).posed(pose)
        words = _respelt(recognition.with_light_words(words, light, scale, reader))
    is_legible = (words.confidences > CONFIDENCE.legible).any()
    if scan.is_faint and (not is_legible or is_mirrored(scan, reader.language)):
        return PageText(Pose(), Words.of(), [], "ocr")  # the other side shows through
    text = _with_marks(page, pose, scan, words, "ocr")
    return replace(text, unread_share=unread_share(scan, words.scaled(scale)))


def _with_marks(page: Page, pose: Pose, scan: Scan, words: Words, source: str | None) -> PageText:
    words = recognition.with_weights(words, scan, _scale(page, scan.grey))
    sheets = max(scan.ink.shape) / sheet_side(scan.ink.shape)
    finest = SETTINGS.most_marks_scale * max(page.width, page.height)
    width, height = page.size_at(math.ceil(min(SETTINGS.marks_side * sheets, finest)))
    grey, ink = scan.as_shown((height, width) if pose.rotation % 180 else (width, height))
    scale, whole = _scale(page, ink), Box(0, 0, *pose.size(page.width, page.height))
    marks = find_marks(ink, scale, words.boxes) + edge_marks(grey, scale, words.boxes, whole)
    return PageText(pose, words, marks, source)
