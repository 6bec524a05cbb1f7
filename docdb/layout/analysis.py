"""From a page's words and marks to its blocks. Needs no database."""

from dataclasses import dataclass, replace

from docdb.layout.blocks import Block
from docdb.layout.scan.page_text import PageText, pose_of, read_words, with_pictured_words
from docdb.layout.segment.segmentation import segment
from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.reading.words import Words

__all__ = ["Analysis", "analyse_page", "pose_of", "segment_page"]


@dataclass(frozen=True)
class Analysis:
    """`width` and `height` are the upright page's, in points; `blocks` are in reading order."""

    pose: Pose
    width: float
    height: float
    text_source: str | None  # pdf, ocr, mixed or template; None without words
    words: Words
    blocks: list[Block]

    @property
    def is_blank(self) -> bool:
        return not self.blocks


def analyse_page(
    page: Page, language: str = "eng", use_ocr: bool = True, rotation: int | None = None
) -> Analysis:
    """Read a page's words and segment it."""
    text = read_words(page, language, use_ocr, rotation)
    return segment_page(page, text, language if use_ocr else None)


def segment_page(page: Page, text: PageText, language: str | None) -> Analysis:
    """Cut a page into blocks. With a language, the pictures that are no figures are read too."""
    size = text.pose.size(page.width, page.height)
    blocks = segment(text.words, text.marks, *size)
    if language and (fuller := with_pictured_words(page, text, blocks, language)):
        text, blocks = fuller, segment(fuller.words, fuller.marks, *size)
    if text.source is None:
        empty = [replace(block, text="") for block in blocks]
        return Analysis(text.pose, *size, None, Words.of(), empty)
    source = text.source if any(text.words.texts) else None
    return Analysis(text.pose, *size, source, text.words, blocks)
