"""Finds text that a page holds and does not show: covered, clipped, white or in a hidden layer.

Most text is plainly visible. What might not be is judged by drawing the page with and without it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import cv2
import numpy as np
import pypdfium2.raw as raw

from docdb.reading.pdf import calls
from docdb.reading.pdf.characters import Characters, Spans
from docdb.reading.pdf.file import PdfPage
from docdb.reading.words import moved


@dataclass(frozen=True)
class VisibilitySettings:
    side: int = 1000  # pixels of a drawn page: the smallest legible full stop still leaves a trace
    trace: int = 12  # levels of 255 by which a visible character changes some pixel
    contrast: int = 24  # levels of 255 between a scanned word's ink and its paper
    black: int = 80  # level up to which a scan is inked over, as by a marker
    white: int = 235  # level of all three colours from which text may vanish on paper
    least_cover: float = 3.0  # PDF units across and down; what is thinner is a rule
    covered: float = 0.5  # share of a word's height that a cover reaches over
    pairs_at_once: int = 2_000_000  # boxes compared in one step, which bounds the memory


SETTINGS = VisibilitySettings()
_NOT_LATIN = re.compile("[^\x00-\u024f\u2010-\u20ac]")
_NEVER_COVERS = (
    raw.FPDF_ANNOT_LINK,
    raw.FPDF_ANNOT_WIDGET,
    raw.FPDF_ANNOT_POPUP,
    raw.FPDF_ANNOT_TEXT,
)


@dataclass(frozen=True)
class Painted:
    """Where each of a page's objects lies, in the order of painting."""

    addresses: np.ndarray
    kinds: np.ndarray
    boxes: np.ndarray  # in the page's coordinates; empty for text
    is_clipped: np.ndarray  # PDFium keeps a clip only where it may cut into the object

    @property
    def are_thick(self) -> np.ndarray:
        return (self.boxes[:, 2:] - self.boxes[:, :2]).min(axis=1) > SETTINGS.least_cover

    @classmethod
    def on(cls, page: PdfPage) -> "Painted":
        objects = page.objects
        is_text = objects.kinds == raw.FPDF_PAGEOBJ_TEXT
        drawn = [objects.addresses[~is_text].tolist()]
        boxes = np.zeros((len(is_text), 4))
        own = calls.filled(calls.object_bounds, drawn, 4, np.float32)
        boxes[~is_text] = _mapped(own, objects.matrices[objects.forms[~is_text]])
        clips = map(calls.object_clip, objects.addresses[is_text].tolist())
        is_clipped = objects.are_clipped[objects.forms]
        is_clipped[is_text] |= np.array(list(map(calls.clip_size, clips))) > 0
        return cls(objects.addresses, objects.kinds, boxes, is_clipped)


def hidden_characters(
    page: PdfPage, characters: Characters, words: Spans, fills: np.ndarray, among: np.ndarray
) -> np.ndarray:
    """The indices of those that do not show, in the words that `among` marks.

    `fills` has each word's red, green, blue and alpha.
    """
    if not among.any():
        return np.zeros(0, int)
    return _Visibility(page, characters, words, fills).hidden(among)


def has_patched_image(page: PdfPage) -> bool:
    """Whether a shape or a note that may be opaque lies on an image, as a box on a scan does."""
    painted = Painted.on(page)
    images = np.flatnonzero(painted.are_thick & (painted.kinds == raw.FPDF_PAGEOBJ_IMAGE))
    if not len(images):
        return False
    turns, covers = _covers(page, painted, after=images[0])
    is_patch = ~np.isin(turns, images)  # scanners build a page from several images
    return any(
        (turns[is_patch][patches] > images[under]).any()
        for patches, under in _overlapping(covers[is_patch], painted.boxes[images])
    )


class _Visibility:
    def __init__(
        self, page: PdfPage, characters: Characters, words: Spans, fills: np.ndarray
    ) -> None:
        self._page, self._characters, self._words, self._fills = page, characters, words, fills
        self._painted = Painted.on(page)
        order = np.argsort(self._painted.addresses)
        places = np.searchsorted(self._painted.addresses, words.objects, sorter=order)
        self._turns = order[places.clip(max=len(order) - 1)]  # when each word is painted

    def hidden(self, among: np.ndarray) -> np.ndarray:
        """A scan's text layer is invisible or under the image: it counts where there is print."""
        objects, of_word = np.unique(self._words.objects, return_inverse=True)
        modes = np.array(list(map(calls.text_mode, objects.tolist())))[of_word]
        is_inkless = (modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | (self._fills[:, 3] == 0)
        is_covered = self._are_covered()
        is_suspect = is_covered | self._painted.is_clipped[self._turns]
        is_suspect |= self._match_their_ground()
        is_suspect |= self._page.dictionaries.has_hidden_layers
        is_suspect &= among & ~is_inkless
        suspects = list(filter(self._is_drawable, np.flatnonzero(is_suspect).tolist()))
        unseen = self._unseen(np.array(suspects, int))
        # A word that only runs out of its cell is better whole than cut.
        unseen = {
            word: at
            for word, at in unseen.items()
            if is_covered[word] or len(at) == len(self._letters(word))
        }
        is_scan = self._page.native_side is not None
        doubted = np.flatnonzero(is_inkless & (is_covered | (not is_scan)))
        unseen |= {word: self._letters(word) for word in doubted.tolist()}
        layer = np.array(
            [word for word in unseen if is_inkless[word] or (is_scan and is_covered[word])], int
        )
        for word in layer[self._are_print(layer)].tolist():
            del unseen[word]
        if is_scan:
            scanned = np.flatnonzero(among & (is_inkless | is_covered))
            unseen |= {word: self._letters(word) for word in self._blacked_out(scanned)}
        return np.concatenate([np.zeros(0, int), *unseen.values()])

    def _are_covered(self) -> np.ndarray:
        """Whether something that may be opaque is painted over each word."""
        turns, covers = _covers(self._page, self._painted, after=self._turns.min())
        is_covered = np.zeros(len(self._turns), bool)
        for words, over in _overlapping(self._words.boxes, covers):
            is_covered[words[turns[over] > self._turns[words]]] = True
        return is_covered

    def _match_their_ground(self) -> np.ndarray:
        """Whether each word is white, or lies on a shape of its colour, as on a black marker."""
        painted, colours = self._painted, self._fills[:, :3]
        matches = colours.min(axis=1) >= SETTINGS.white
        turns = np.flatnonzero(painted.are_thick & (painted.kinds == raw.FPDF_PAGEOBJ_PATH))
        paths = [painted.addresses[turns].tolist()]
        grounds = calls.filled(calls.object_fill, paths, 4, np.uint32)[:, :3]
        is_filled = _are_filled(paths)
        turns, grounds = turns[is_filled], grounds[is_filled]
        for words, under in _overlapping(self._words.boxes, painted.boxes[turns]):
            is_alike = np.abs(colours[words] - grounds[under]).max(axis=1) <= SETTINGS.contrast
            matches[words[is_alike]] = True
        return matches

    def _is_drawable(self, word: int) -> bool:
        """Whether drawing says anything of a word: this machine may lack a font for its script."""
        font = calls.object_font(int(self._words.objects[word]))
        return not _NOT_LATIN.search(self._words.texts[word]) or calls.font_is_embedded(font) == 1

    def _unseen(self, suspects: np.ndarray) -> dict[int, np.ndarray]:
        """For each of these words that has any, the characters that change nothing on the page."""
        unseen: dict[int, np.ndarray] = {}
        for group in filter(len, self._groups(suspects)):
            letters = [self._letters(word) for word in group.tolist()]
            at = np.concatenate(letters)
            objects = set(self._characters.asked(calls.char_object, at))
            change = cv2.absdiff(self._whole, self._drawn_without(objects))
            traces = cv2.integral((change > SETTINGS.trace).view(np.uint8))
            boxes = self._characters.boxes(at)
            has_shape = (boxes[:, 2:] > boxes[:, :2]).all(axis=1)
            boxes += np.outer(boxes[:, 3] - boxes[:, 1], (0, 0.2, 0, -0.2))  # tips may peep out
            x0, y0, x1, y1 = self._in_pixels(boxes).T
            counts = traces[y1, x1] - traces[y0, x1] - traces[y1, x0] + traces[y0, x0]
            cuts = np.cumsum([len(each) for each in letters])[:-1]
            verdicts = zip(np.split(counts > 0, cuts), np.split(has_shape, cuts), strict=True)
            for word, own, (shows, shaped) in zip(group.tolist(), letters, verdicts, strict=True):
                if (shaped & ~shows).any():
                    unseen[word] = own[shaped & ~shows] if (shaped & shows).any() else own
        return unseen

    def _groups(self, suspects: np.ndarray) -> list[np.ndarray]:
        """Words that can be left out together. Of two in one place, each would show for both."""
        if not len(suspects):
            return []
        boxes, turns = self._words.boxes[suspects], self._turns[suspects]
        originals = self._words.originals[suspects]
        is_lower = np.zeros(len(suspects), bool)
        for one, other in _overlapping(boxes, boxes):
            is_rival = (turns[one] < turns[other]) & (originals[one] != originals[other])
            is_lower[one[is_rival]] = True
        return [suspects[~is_lower], suspects[is_lower]]

    def _are_print(self, words: np.ndarray) -> np.ndarray:
        """Whether the page shows something other than its text in each word's place."""
        boxes = self._in_pixels(self._words.boxes[words] + np.array([-2, -2, 2, 2])).tolist()
        windows = (self._textless[y0:y1, x0:x1] for x0, y0, x1, y1 in boxes)
        return np.array([each.size and np.ptp(each) > SETTINGS.contrast for each in windows], bool)

    def _blacked_out(self, words: np.ndarray) -> Iterator[int]:
        """Those that lie on solid ink. A single letter may be as solid, so it is passed over."""
        words = words[self._words.ends[words] - self._words.starts[words] > 1]
        if not len(words):
            return
        boxes = self._words.boxes[words]
        cores = boxes + np.outer((boxes[:, 2:] - boxes[:, :2]).min(axis=1), (1, 1, -1, -1)) / 4
        grey = self._page.grey(SETTINGS.side)
        for word, (x0, y0, x1, y1) in zip(words.tolist(), self._in_pixels(cores), strict=True):
            if (core := grey[y0:y1, x0:x1]).size and core.max() <= SETTINGS.black:
                yield word

    def _letters(self, word: int) -> np.ndarray:
        return np.arange(self._words.starts[word], self._words.ends[word])

    def _in_pixels(self, boxes: np.ndarray) -> np.ndarray:
        size = self._page.size_at(SETTINGS.side)
        scale = SETTINGS.side / max(self._page.width, self._page.height)
        boxes = moved(boxes, self._page.to_declared) * scale * self._page.unit
        return (boxes + np.array([0, 0, 1, 1])).clip(0, size * 2).astype(int)

    @cached_property
    def _whole(self) -> np.ndarray:
        return self._drawn_without(set())

    @cached_property
    def _textless(self) -> np.ndarray:
        text = self._painted.addresses[self._painted.kinds == raw.FPDF_PAGEOBJ_TEXT]
        return self._drawn_without(set(text.tolist()))

    def _drawn_without(self, objects: set[int]) -> np.ndarray:
        list(map(calls.set_active, objects, repeat(False)))
        try:
            return self._page.drawn(SETTINGS.side)
        finally:
            list(map(calls.set_active, objects, repeat(True)))


def _covers(page: PdfPage, painted: Painted, after: int) -> tuple[np.ndarray, np.ndarray]:
    """The turns and the boxes of what may be opaque and is painted after some turn."""
    turns = np.flatnonzero(painted.are_thick)
    turns = turns[turns > after]
    paths = [painted.addresses[turns].tolist()]
    is_broad = calls.filled(calls.stroke_width, paths, 1, np.float32)[:, 0] > SETTINGS.least_cover
    turns = turns[_are_filled(paths) | is_broad | (painted.kinds[turns] != raw.FPDF_PAGEOBJ_PATH)]
    notes = np.array(list(_annotation_boxes(page))).reshape(-1, 4)
    last = np.full(len(notes), len(painted.kinds))
    return np.append(turns, last), np.vstack([painted.boxes[turns], notes])


def _are_filled(paths: list[list[int]]) -> np.ndarray:
    return calls.filled(calls.path_mode, paths, 2, np.int32)[:, 0] > 0


def _mapped(boxes: np.ndarray, matrices: np.ndarray) -> np.ndarray:
    """The boxes around boxes, each after a map of its own."""
    linear, shifts = matrices[:, :2, :2], matrices[:, :2, 2]
    centres = np.einsum("nij,nj->ni", linear, (boxes[:, :2] + boxes[:, 2:]) / 2) + shifts
    halves = np.einsum("nij,nj->ni", np.abs(linear), (boxes[:, 2:] - boxes[:, :2]) / 2)
    return np.hstack([centres - halves, centres + halves])


def _overlapping(words: np.ndarray, others: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Indices of words, and of other boxes that reach over a letter's width of them."""
    heights = (words[:, 3] - words[:, 1])[:, None]
    least = np.minimum(words[:, 2:3] - words[:, :1], heights) * SETTINGS.covered
    step = max(1, SETTINGS.pairs_at_once // max(1, len(words)))
    for start in range(0, len(others), step):
        left, bottom, right, top = others[start : start + step].T
        across = np.minimum(words[:, 2:3], right) - np.maximum(words[:, :1], left)
        down = np.minimum(words[:, 3:], top) - np.maximum(words[:, 1:2], bottom)
        one, other = np.nonzero((across > least) & (down > SETTINGS.covered * heights))
        yield one, start + other


def _annotation_boxes(page: PdfPage) -> Iterator[tuple[float, ...]]:
    """Those of the annotations that may hide what lies under them, as a black box does."""
    for annotation in page.annotations():
        if raw.FPDFAnnot_GetSubtype(annotation) not in _NEVER_COVERS:
            yield calls.rectangle_of(annotation)
