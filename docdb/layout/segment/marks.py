"""What a page shows besides words: rules, drawings and images."""

from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np

from docdb.box import Box
from docdb.layout.geometry import (
    as_array,
    blot_boxes,
    centres_in,
    clusters,
    cropped,
    gaps_between,
    hull,
    near_pairs,
    opened,
    shared_areas,
)
from docdb.layout.pieces import PICTURES, Kind, Piece, replaced
from docdb.layout.tables.edges import find_edges
from docdb.reading.pdf.content import Drawings


@dataclass(frozen=True)
class MarkSettings:
    """Lengths are in points."""

    thickest_rule: float = 3.2  # a heavy rule, with what scanning or rendering adds
    bullet: float = 7.0  # the longest side of a drawn one
    bullet_gap: float = 20.0  # from it to its text
    most_bullets: int = 60  # on a page; more dots are a chart's
    shortest_rule: float = 14.0  # in pixels of ink; the strokes of letters are shorter
    ruled: float = 0.9  # share of a mark's ink in straight lines that makes it a grid or a box
    thickest_bar: float = 8.0  # the same for a line that is seen to be long
    thinnest_seam: float = 0.4  # between two shadings; those of one cell's lines lie closer
    descent: float = 0.2  # share of a word's height under its baseline, where a rule may run
    least_cells: int = 4  # with fewer words among them, drawings are no table's borders
    white: int = 248  # grey level above which a rendering shows nothing
    pale: int = 170  # the same, above which a tint can carry black text
    tint: int = 4  # pixels; a thinner pale stroke is a line or the blur of one
    tint_rim: int = 9  # pixels around a tint that its blurred letters and border reach
    tint_hole: int = 15  # pixels; a line of text leaves no larger hole in it
    blur: float = 0.8  # by which a word's ink spreads past its box
    word_margins: tuple[float, ...] = (-1.2, -1, 0.6, 0)  # the same for its edges; masks round up
    closeness: float = 3.0  # ink this near is one mark, as the dots of a curve are
    speck: float = 3.0  # smaller marks are dirt
    least_sketch: float = 50.0  # an image's shorter side; a smaller one may be a formula
    photograph: float = 0.55  # share of its box that an image inks, and a drawing does not


SETTINGS = MarkSettings()


def is_thin(boxes: np.ndarray) -> np.ndarray:
    return (boxes[:, 2:] - boxes[:, :2]).min(axis=1) <= SETTINGS.thickest_rule


def joined_rules(boxes: np.ndarray) -> list[Piece]:
    """Thin boxes as rules. Those that continue each other, as cell borders do, are one."""
    is_level = boxes[:, 2] - boxes[:, 0] > boxes[:, 3] - boxes[:, 1]
    rules = []
    for pieces, across, down in ((boxes[is_level], 2, 0), (boxes[~is_level], 0, 2)):
        edges = pieces.tolist()
        for members in clusters(pieces, across, down):
            box = hull(edges[at] for at in members)
            is_rule = min(box.width, box.height) <= SETTINGS.thickest_bar
            rules.append(Piece(Kind.RULE if is_rule else Kind.GRAPHIC, box))
    return rules


def painted(shape: tuple[int, ...], boxes: np.ndarray, scale: float) -> np.ndarray:
    """A mask of the pixels that boxes touch, at `scale` pixels a point."""
    mask = np.zeros(shape, np.uint8)
    pixels = (boxes * scale + (0, 0, 1, 1)).clip(0, shape[1::-1] * 2).astype(int)
    for x0, y0, x1, y1 in pixels[(pixels[:, :2] < pixels[:, 2:]).all(axis=1)].tolist():
        mask[y0:y1, x0:x1] = 1
    return mask


def drawn_marks(
    grey: np.ndarray, scale: float, drawings: Drawings, word_boxes: np.ndarray
) -> list[Piece]:
    """The marks in a rendering, where the PDF has drawings. Flat pale tints become frames."""
    images = drawings.boxes[drawings.is_image]
    ink = painted(grey.shape, drawings.boxes, scale) & (grey < SETTINGS.white)
    pale = ink & (grey > SETTINGS.pale) & (1 - painted(grey.shape, images, scale))
    tint = cv2.morphologyEx(pale, cv2.MORPH_OPEN, np.ones((SETTINGS.tint,) * 2, np.uint8))
    marks = []
    if tint.any():
        ink &= 1 - (pale & cv2.dilate(tint, np.ones((SETTINGS.tint_rim,) * 2, np.uint8)))
        whole = cv2.morphologyEx(
            tint, cv2.MORPH_CLOSE, np.ones((SETTINGS.tint_hole,) * 2, np.uint8)
        )
        marks = [Piece(Kind.FRAME, Box(*box)) for box in (blot_boxes(whole) / scale).tolist()]
    for mark in _with_whole_images(find_marks(ink, scale, word_boxes), images, word_boxes):
        if mark.kind in PICTURES:
            mark.kind = (
                Kind.IMAGE if shared_areas(images, as_array([mark.box])).any() else Kind.GRAPHIC
            )
        marks.append(mark)
    marks += _bullets(drawings.boxes, word_boxes)
    region = Box(*drawings.boxes[:, :2].min(axis=0), *drawings.boxes[:, 2:].max(axis=0))
    if centres_in(word_boxes, region).sum() < SETTINGS.least_cells:
        return marks
    paths = drawings.boxes[~drawings.is_image]
    seams = _seams(paths, grey, scale) + _white_rules(paths, grey, scale)
    return marks + seams + edge_marks(grey, scale, word_boxes, region)


def _with_whole_images(marks: list[Piece], images: np.ndarray, words: np.ndarray) -> list[Piece]:
    """The marks of a wordless image are one, however sparse it is, as a sketch or a map may be."""
    is_large = (images[:, 2:] - images[:, :2]).min(axis=1) > SETTINGS.least_sketch
    for image in images[is_large]:
        if not centres_in(words, image).any():
            inside = list(compress(marks, centres_in(as_array(m.box for m in marks), image)))
            marks = replaced(marks, [(Piece.merged(Kind.IMAGE, inside), inside)] if inside else [])
    return marks


def _seams(paths: np.ndarray, grey: np.ndarray, scale: float) -> list[Piece]:
    """The thin gaps between shaded cells, which a coarse rendering closes."""
    x, y = (paths[:, :2] * scale + 2).clip(1, np.array(grey.shape[::-1]) - 1).astype(int).T
    fills = paths[np.maximum(grey[y, x], grey[y, x - 1]) < SETTINGS.white]
    one, other = near_pairs(fills, SETTINGS.thickest_rule, SETTINGS.thickest_rule)
    gaps = gaps_between(fills[one], fills[other])
    is_seam = gaps.max(axis=0) > SETTINGS.thinnest_seam
    is_seam &= -gaps.min(axis=0) > SETTINGS.thickest_bar
    starts = np.maximum(fills[one, :2], fills[other, :2])[is_seam]
    ends = np.minimum(fills[one, 2:], fills[other, 2:])[is_seam]
    seams = np.hstack([np.minimum(starts, ends), np.maximum(starts, ends)])
    return [Piece(Kind.EDGE, Box(*box)) for box in seams.tolist()]


def _white_rules(paths: np.ndarray, grey: np.ndarray, scale: float) -> list[Piece]:
    """The white strokes that cut a pale shading into cells. They have too little contrast to be
    found as edges, and PDFium's boxes of strokes are too broad for rules.
    """
    sizes = paths[:, 2:] - paths[:, :2]
    is_bar = sizes.min(axis=1) <= SETTINGS.thickest_bar
    is_bar &= sizes.max(axis=1) > SETTINGS.shortest_rule
    sizes, centres = sizes[is_bar], (paths[is_bar, :2] + paths[is_bar, 2:]) / 2
    along = sizes * (sizes == sizes.max(axis=1, keepdims=True)) / 2
    across = sizes / 2 - along

    def are_white(points: np.ndarray) -> np.ndarray:
        x, y = (points * scale).clip(0, np.array(grey.shape[::-1]) - 1).astype(int).T
        return np.asarray(grey[y, x] >= SETTINGS.white)

    shows = are_white(centres) & ~(are_white(centres - across) & are_white(centres + across))
    rules = np.hstack([centres - along, centres + along])[shows]
    return [Piece(Kind.EDGE, Box(*box)) for box in rules.tolist()]


def _bullets(boxes: np.ndarray, word_boxes: np.ndarray) -> list[Piece]:
    """The dots that are drawn just before words. In a rendering they would pass for specks."""
    dots = boxes[(boxes[:, 2:] - boxes[:, :2]).max(axis=1) < SETTINGS.bullet]
    if len(dots) > SETTINGS.most_bullets:
        return []
    leads = shared_areas(np.add(dots, (0, 0, SETTINGS.bullet_gap, 0)), word_boxes).any(axis=1)
    return [Piece(Kind.SCRAP, Box(*box)) for box in dots[leads].tolist()]


def edge_marks(grey: np.ndarray, scale: float, word_boxes: np.ndarray, region: Box) -> list[Piece]:
    """The straight edges in a region of a page, which may be the borders of cells."""
    crop, corner = cropped(grey, region.grown(3, 3).scaled(scale, scale))
    if min(crop.shape) < 3:
        return []
    words = painted(crop.shape, word_boxes - corner / scale + SETTINGS.word_margins, scale)
    edges = find_edges(crop, scale, words) + corner / scale
    return [Piece(Kind.EDGE, Box(*box)) for box in edges.tolist()]


def find_marks(ink: np.ndarray, scale: float, word_boxes: np.ndarray) -> list[Piece]:
    """The marks in a mask of ink (0 or 1), at `scale` pixels a point, outside the words."""
    left, top, width, height = cv2.boundingRect(ink)
    if not width:
        return []
    ink = ink[top : top + height, left : left + width]
    origin = np.array([left, top] * 2) / scale
    # At a coarse scale letters run together, along their lines and from one rule to the next.
    letters = word_boxes - origin
    letters[:, 3] -= SETTINGS.descent * (letters[:, 3] - letters[:, 1])
    level, upright = _straight_lines(ink & (1 - painted(ink.shape, letters, scale)), ink, scale)
    straight = level | upright
    words = painted(
        ink.shape, word_boxes - origin + np.array([-1, -1, 1, 1]) * SETTINGS.blur, scale
    )
    ink = (ink & (1 - words)) | straight
    reach = max(2, round(SETTINGS.closeness * scale))
    count, regions, stats, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(ink, np.ones((reach, reach), np.uint8))
    )
    marks, rules = [], [np.zeros((0, 4))]
    for region, (x, y, w, h, _) in zip(range(1, count), stats[1:].tolist(), strict=True):
        if max(w, h) - reach < SETTINGS.speck * scale:
            continue
        window = np.s_[y : y + h, x : x + w]
        own = ink[window] & (regions[window] == region)
        amount, corner = cv2.countNonZero(own), origin + np.array([x, y] * 2) / scale
        if cv2.countNonZero(own & straight[window]) > SETTINGS.ruled * amount:
            rules += [
                blot_boxes(own & lines[window]) / scale + corner for lines in (level, upright)
            ]
        else:
            x, y, w, h = cv2.boundingRect(own)
            kind = Kind.IMAGE if amount > SETTINGS.photograph * w * h else Kind.GRAPHIC
            marks.append(
                Piece(kind, Box(*(np.array([x, y, x + w, y + h]) / scale + corner).tolist()))
            )
    return marks + joined_rules(np.vstack(rules))


def _straight_lines(bare: np.ndarray, ink: np.ndarray, scale: float) -> tuple[np.ndarray, ...]:
    """The long lines in `bare` that are thin in all of the ink: level ones, and upright ones."""
    long, thick = SETTINGS.shortest_rule * scale, SETTINGS.thickest_bar * scale
    thin = 1 - opened(ink, thick, thick)
    return opened(bare, 1, 3 * long) & thin, opened(bare, long, 1) & thin
