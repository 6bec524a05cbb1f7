"""From a page's words and marks to its blocks. Needs no database."""

from dataclasses import dataclass, replace

from docdb.layout.blocks import Block
from docdb.layout.declared import with_declared_roles
from docdb.layout.scan.page_text import PageText, read_page_text, with_pictured_words
from docdb.layout.segment.segmentation import segment
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.reading.words import Words
from docdb.text.reader import Reader
from docdb.text.readers import reader_for


@dataclass(frozen=True)
class Analysis:
    """`width` and `height` are the upright page's, in points; `blocks` are in reading order."""

    pose: Pose
    width: float
    height: float
    text_source: str | None  # pdf, ocr, mixed or template; None without words
    words: Words
    blocks: list[Block]
    unread_share: float = 0.0  # of its print, which no word covers

    @property
    def is_blank(self) -> bool:
        return not self.blocks


def analyse_page(
    page: Page, language: str = "eng", use_ocr: bool = True, rotation: int | None = None
) -> Analysis:
    """Read a page's words and segment it."""
    reader = reader_for(language=language) if use_ocr else None
    text = read_page_text(page, reader, rotation)
    return segment_page(page, text, reader)


def segment_page(page: Page, text: PageText, reader: Reader | None) -> Analysis:
    """Cut a page into blocks. With a reader, the pictures that are no figures are read too."""
    size = text.pose.size(page.width, page.height)
    blocks = segment(text.words, text.marks, *size)
    if reader and (fuller := with_pictured_words(page, text, blocks, reader)):
        text, blocks = fuller, segment(fuller.words, fuller.marks, *size)
    blocks = with_declared_roles(blocks, page, text.pose.rotation)
    if text.source is None:
        empty = [replace(block, text="") for block in blocks]
        return Analysis(text.pose, *size, None, Words.of(), empty)
    source = text.source if any(text.words.texts) else None
    return Analysis(text.pose, *size, source, text.words, blocks, text.unread_share)
