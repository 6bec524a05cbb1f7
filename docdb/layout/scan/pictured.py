"""The text of a born-digital page that its text layer lacks: in images, or drawn as outlines."""

from dataclasses import dataclass

import numpy as np

from docdb.box import Box
from docdb.layout.blocks import Block
from docdb.layout.geometry import as_array, clusters, hull, shared_areas
from docdb.layout.scan.recognition import recognised_in
from docdb.reading.page import Page
from docdb.reading.pdf.content import Drawings
from docdb.reading.pose import Pose
from docdb.reading.words import Words
from docdb.text.reader import Reader


@dataclass(frozen=True)
class PicturedSettings:
    """Lengths are in points."""

    side: int = 3000  # pixels of the page's longest side, as it is read
    together: tuple[float, float] = (20, 10)  # across and down, between parts of one picture
    least_width: float = 60  # narrower images are icons, and are not read
    logo: tuple[float, float] = (0.25, 0.15)  # shares of the page: its most width, its lowest foot
    letter: tuple[float, float] = (2.5, 30)  # heights of an outline that may be a letter
    space: float = 4  # between the outlines of one line
    shapes: int = 4  # different sizes in a run that is lettering: a chart's markers are all alike
    least_letters: int = 24  # in such runs on a page; fewer are a logo


SETTINGS = PicturedSettings()


def pictured_words(
    page: Page, pose: Pose, blocks: list[Block], drawings: Drawings, reader: Reader
) -> Words:
    """A figure, which has a caption, is left as it is."""
    width, height = pose.size(page.width, page.height)
    areas = [(e.box.scaled(width, height), e) for e in blocks if not e.measures.is_line]
    outlines = _outlined_letters(drawings, as_array(box for box, e in areas if _is_figure(e)))
    regions = _pictures(areas, drawings, width, height)
    words = Words.of()
    if not regions and not len(outlines):
        return words
    grey = pose.apply(page.grey(SETTINGS.side))
    scale = max(grey.shape) / max(width, height)
    if len(outlines):
        words = recognised_in(hull(outlines.tolist()), grey, scale, reader, is_text=True)
        words = words.where(shared_areas(words.boxes, outlines).sum(axis=1) > 0)
    for region, is_table in regions:
        more = recognised_in(region, grey, scale, reader, is_text=is_table)
        words += more.where(shared_areas(more.boxes, words.boxes).sum(axis=1) == 0)
    return words


def _is_figure(block: Block) -> bool:
    return bool(block.measures.has_caption) and not block.measures.is_table


def _pictures(
    areas: list[tuple[Box, Block]], drawings: Drawings, width: float, height: float
) -> list[tuple[Box, bool]]:
    """The images and drawings without text, each with whether it is a table."""
    read = [box for box, block in areas if block.text or _is_figure(block)]
    unread = [box for box, block in areas if not (block.text or _is_figure(block))]
    tables = {box for box, block in areas if block.measures.is_table}
    images = drawings.boxes[drawings.is_image]
    unread += map(Box._make, images[~shared_areas(images, as_array(read)).any(axis=1)].tolist())
    found = []
    for cluster in clusters(as_array(unread), *SETTINGS.together):
        region = hull(unread[at] for at in cluster)
        is_logo = region.width < SETTINGS.logo[0] * width and region.y1 < SETTINGS.logo[1] * height
        if region.width > SETTINGS.least_width and not is_logo:
            found.append((region, any(unread[at] in tables for at in cluster)))
    return found


def _outlined_letters(drawings: Drawings, figures: np.ndarray) -> np.ndarray:
    """The boxes of paths of the size of letters, if enough of them stand in rows."""
    boxes, (low, high) = drawings.boxes[~drawings.is_image], SETTINGS.letter
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    boxes = boxes[
        (heights > low) & (heights < high) & (widths < 2 * heights) & (widths > heights / 4)
    ]
    boxes = boxes[~shared_areas(boxes, figures).any(axis=1)]
    if len(boxes) < SETTINGS.least_letters:
        return boxes[:0]
    sizes = list(map(tuple, (boxes[:, 2:] - boxes[:, :2]).round(1).tolist()))
    runs = clusters(boxes, SETTINGS.space, 0)
    lettered = sum(len(run) for run in runs if len({sizes[at] for at in run}) >= SETTINGS.shapes)
    return boxes if lettered >= SETTINGS.least_letters else boxes[:0]
