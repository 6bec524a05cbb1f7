"""What a PDF page shows: its words, and the places of its drawings and images."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import numpy as np
import pypdfium2.raw as raw

from docdb.errors import InputError
from docdb.reading.page import Page
from docdb.reading.pdf import calls
from docdb.reading.pdf.characters import WORD, Characters, Spans
from docdb.reading.pdf.fields import typed_texts
from docdb.reading.pdf.file import PdfPage
from docdb.reading.pdf.visibility import has_patched_image, hidden_characters
from docdb.reading.pose import Pose
from docdb.reading.words import (
    ASCENT,
    BOLD,
    DESCENT,
    DISTINCT,
    ITALIC,
    MATH,
    MONO,
    SIDEWAYS,
    UNCHECKED,
    Words,
    moved,
)

_DRAWING = 128  # a style bit for fonts whose characters are corners and arrows
_FONT_NAMES = {
    _DRAWING: r"^(lcircle|linew?\d|xy[a-z]{4})",
    BOLD: r"bold|black|heavy|demi|-medi|-bd|md$|cmbx|cmb\d|cmssbx|[se][fc][bs]x|txb|bi?$",
    ITALIC: r"ital|obli|cmti|cmsl|bxti|[se][fc]ti|it$|\.i$",
    MATH: r"math|cmmi|cmb?sy|cmex|ms[ab]m|symbol|mt(mi|sy|ex)|[tp]x(mi|sy|ex)|eu[fs]m|rsfs|stmary",
    MONO: r"mono|cour|consol|cmtt|[se][fc]tt|txtt|typewr|nimbusmon|menlo",
}
_VALUE_SIZE = 10.0  # points: form fields mostly leave the size of their text to the viewer
_BLACK = 70  # level of 255 up to which a colour passes for black


@dataclass(frozen=True)
class Drawings:
    """The boxes of all that is not text, in points on the upright page."""

    boxes: np.ndarray
    is_image: np.ndarray


class PdfContent:
    """The text layer and the drawings of one page."""

    def __init__(self, page: Page) -> None:
        assert isinstance(page, PdfPage)
        if page.dictionaries.is_dynamic_form:
            raise InputError(
                "The PDF is a dynamic XFA form, whose pages only Adobe Reader can draw: open it "
                "there, print it to PDF, and ingest that."
            )
        self._page = page
        with closing(page.pdf.get_textpage()) as text_page:
            characters = Characters.of(text_page).accented()
            spans = characters.spans()
            self._read_type(characters, spans)
            is_text = self._styles & _DRAWING == 0
            hidden = hidden_characters(page, characters, spans, self._fills, among=is_text)
            self._hides_text = any(characters.text[at].isalnum() for at in hidden.tolist())
            if len(hidden):
                characters = characters.blanked(hidden)
                spans = characters.spans()
                self._read_type(characters, spans)
        self._spans = spans

    @property
    def conceals(self) -> bool:
        """Whether the page holds text that does not show, or an image with a patch on it."""
        boxes = moved(self._spans.boxes, self._page.to_declared)
        is_cropped = not _lie_within(boxes, self._page.pdf.get_size()).all()
        return self._hides_text or is_cropped or has_patched_image(self._page)

    @property
    def rotation(self) -> int:
        """The clockwise turn after which most letters stand upright."""
        across, down = (self._directions @ self._page.to_declared[:, :2].T).T
        quarters = np.rint(-np.arctan2(down, across) / (np.pi / 2)).astype(int) % 4
        return 90 * int(np.bincount(quarters, self._lengths, 4).argmax())

    def words(self, pose: Pose) -> Words:
        """The words that lie on the page, with the values of form fields."""
        matrix = self._to_upright(pose)
        boxes = moved(self._spans.boxes, matrix)
        baselines = self._origins @ matrix[1, :2] + matrix[1, 2]
        is_sideways = self._directions @ matrix[0, :2] < 0.9
        sizes = self._true_sizes(boxes, is_sideways)
        # Large operators and brackets hang from their origin, and have no baseline.
        hangs = (boxes[:, 1] > baselines - 0.2 * sizes) & (boxes[:, 3] > baselines + 0.5 * sizes)
        level = ~(is_sideways | hangs)
        baselines = np.where(level, baselines, (boxes[:, 1] + boxes[:, 3] + 0.5 * sizes) / 2)
        boxes[level, 1] = np.minimum(boxes[:, 1], baselines - ASCENT * sizes)[level]
        boxes[level, 3] = np.maximum(boxes[:, 3], baselines + DESCENT * sizes)[level]
        styles = (self._styles | is_sideways * SIDEWAYS | self._are_distinct() * DISTINCT).astype(
            np.uint8
        )
        confidence = 1.0 if self._page.native_side is None else UNCHECKED
        words = Words(
            self._spans.texts, boxes, baselines, sizes, styles, np.full(len(boxes), confidence)
        )
        is_original = self._spans.originals == np.arange(len(words))
        words = (words if is_original.all() else words.where(is_original)).scaled(self._page.unit)
        if values := list(self._field_words(matrix)):
            words += Words.of([text for text, _ in values], np.array([row for _, row in values]))
        is_seen = _lie_within(words.boxes, pose.size(self._page.width, self._page.height))
        is_seen &= words.styles & _DRAWING == 0
        return (words if is_seen.all() else words.where(is_seen)).unspaced()

    def drawings(self, pose: Pose) -> Drawings:
        objects = calls.objects_of(self._page.pdf)
        kinds = dict(zip(objects, map(calls.object_type, objects), strict=True))
        drawn = [each for each, kind in kinds.items() if kind != raw.FPDF_PAGEOBJ_TEXT]
        boxes = calls.filled(calls.object_bounds, [drawn], 4, np.float32)
        is_image = np.array([kinds[each] == raw.FPDF_PAGEOBJ_IMAGE for each in drawn], bool)
        return Drawings(moved(boxes, self._to_upright(pose)) * self._page.unit, is_image)

    def _read_type(self, characters: Characters, spans: Spans) -> None:
        """The words of one text object share their font and matrix, so one is asked for all."""
        self._origins, self._lengths = characters.origins(spans.starts), spans.ends - spans.starts
        objects, chosen, of_word = np.unique(spans.objects, return_index=True, return_inverse=True)
        samples = spans.starts[chosen]
        a, b, c, d = calls.matrices(calls.char_matrix, characters.arguments(samples))[of_word, :4].T
        advance = np.maximum(np.hypot(a, b), 1e-9)
        nominal = np.array(characters.asked(calls.char_size, samples))[of_word]
        self._sizes = np.abs(nominal * (a * d - b * c) / advance)
        self._directions = np.column_stack([a, b]) * (np.sign(nominal) / advance)[:, None]
        addresses = [each or 0 for each in map(calls.object_font, objects.tolist())]
        fonts, of_object = np.unique(addresses, return_inverse=True)
        self._fonts = of_object[of_word]
        self._styles = np.array([_style(font) for font in fonts.tolist()], np.uint8)[self._fonts]
        self._fills = calls.filled(calls.object_fill, [objects.tolist()], 4, np.uint32)[of_word]
        is_unmapped = np.array(characters.asked(calls.char_unmapped, samples))[of_word] == 1
        self.unmapped_share = float(self._lengths[is_unmapped].sum() / max(1, self._lengths.sum()))

    def _are_distinct(self) -> np.ndarray:
        """Whether each word differs in font or colour from most of the page."""
        colours = self._fills[:, :3] * (self._fills[:, :3].max(axis=1) > _BLACK)[:, None]
        looks = (self._fonts << 24) + colours @ (1 << 16, 1 << 8, 1)
        kinds = np.unique(looks, return_inverse=True)[1]
        return kinds != np.bincount(kinds, self._lengths, 1).argmax()

    def _true_sizes(self, boxes: np.ndarray, is_sideways: np.ndarray) -> np.ndarray:
        """Type 3 fonts state sizes in units of their own: theirs come from the letters' width."""
        sizes = np.maximum(self._sizes, 1e-3)
        widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
        seen = np.where(is_sideways, heights, widths) / self._lengths / 0.47
        count = np.bincount(self._fonts, self._lengths)
        factors = np.bincount(self._fonts, self._lengths * seen / sizes) / count
        is_off = (factors > 3) | (factors < 0.1)
        return np.maximum(sizes * np.where(is_off, factors, 1)[self._fonts], 1 / self._page.unit)

    def _field_words(self, matrix: np.ndarray) -> Iterator[tuple[str, list[float]]]:
        """The words typed into form fields, placed about where a viewer shows them."""
        for value, rectangle in typed_texts(self._page):
            x0, y0, x1, y1 = moved(np.array([rectangle]), matrix)[0] * self._page.unit
            lines = value.splitlines()
            size = max(1, min(_VALUE_SIZE, (y1 - y0) / len(lines)))
            pitch = min(0.5 * size, (x1 - x0) / max(1, *map(len, lines)))
            for row, line in enumerate(lines):
                baseline = y0 + (row + 1) * size
                top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
                for word in WORD.finditer(line):
                    left, right = x0 + word.start() * pitch, x0 + word.end() * pitch
                    yield word.group(), [left, top, right, bottom, baseline, size, 0]

    def _to_upright(self, pose: Pose) -> np.ndarray:
        """The 2 x 3 map from the PDF's coordinates to the upright page's, in the PDF's unit."""
        turn = pose.matrix(*self._page.pdf.get_size())
        return turn @ np.vstack([self._page.to_declared, (0, 0, 1)])


def _lie_within(boxes: np.ndarray, size: tuple[float, float]) -> np.ndarray:
    """Which boxes have their centre on a page of that size."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    return ((centres >= 0) & (centres <= size)).all(axis=1)


def _style(font_address: int) -> int:
    font = ctypes.cast(font_address, raw.FPDF_FONT)
    buffer = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1").lower().rpartition("+")[2]
    return sum(bit for bit, pattern in _FONT_NAMES.items() if re.search(pattern, name))
