"""What a PDF page says that it holds: words, and the places of drawings and images.

PDFium is asked about each word's first and last character only, through bare function pointers
that write straight into arrays: a page then costs a few milliseconds.
"""

import ctypes
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from docdb.reading.page import Page
from docdb.reading.pose import Pose
from docdb.reading.words import (
    ASCENT,
    BOLD,
    DESCENT,
    ITALIC,
    MATH,
    MONO,
    SIDEWAYS,
    UNCHECKED,
    Words,
    moved,
)

# PDFium puts U+FFFE for a hyphen that ends a line, and no line break after it.
_WORD = re.compile(r"[^ \t\r\n\xa0\ufffe]+\ufffe?")
# A digit after a word, or one or two digits before it, which may be a raised mark.
_JOINT = re.compile(
    r"\d(?:(?<=[a-z]{2}\d)|(?<=[a-z]{2}[.,]\d)|(?P<lead>(?<=\s\d)|(?<=\s\d\d))(?=[A-Za-z]{3}))"
)
_DRAWING = 128  # a style bit for fonts whose characters are corners and arrows
_FONT_NAMES = {
    _DRAWING: r"^(lcircle|linew?\d|xy[a-z]{4})",
    BOLD: r"bold|black|heavy|demi|-medi|-bd|md$|cmbx|cmb\d|cmssbx|[se][fc][bs]x|txb|bi?$",
    ITALIC: r"ital|obli|cmti|cmsl|bxti|[se][fc]ti|it$|\.i$",
    MATH: r"math|cmmi|cmb?sy|cmex|ms[ab]m|symbol|mt(mi|sy|ex)|[tp]x(mi|sy|ex)|eu[fs]m|rsfs|stmary",
    MONO: r"mono|cour|consol|cmtt|[se][fc]tt|txtt|typewr|nimbusmon|menlo",
}
_TYPED_FIELDS = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX)
_VALUE_SIZE = 10.0  # points: form fields mostly leave the size of their text to the viewer
_POINTER, _INT = ctypes.c_void_p, ctypes.c_int


def _bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """A PDFium function that takes and returns addresses as plain integers."""
    return ctypes.PYFUNCTYPE(result, *arguments)(_address(function))


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, _POINTER).value or 0


_char_box = _bare(raw.FPDFText_GetCharBox, _INT, _POINTER, _INT, *[_POINTER] * 4)
_char_origin = _bare(raw.FPDFText_GetCharOrigin, _INT, _POINTER, _INT, _POINTER, _POINTER)
_char_matrix = _bare(raw.FPDFText_GetMatrix, _INT, _POINTER, _INT, _POINTER)
_char_size = _bare(raw.FPDFText_GetFontSize, ctypes.c_double, _POINTER, _INT)
_char_object = _bare(raw.FPDFText_GetTextObject, _POINTER, _POINTER, _INT)
_char_unmapped = _bare(raw.FPDFText_HasUnicodeMapError, _INT, _POINTER, _INT)
_object_font = _bare(raw.FPDFTextObj_GetFont, _POINTER, _POINTER)
_object_at = _bare(raw.FPDFPage_GetObject, _POINTER, _POINTER, _INT)
_object_type = _bare(raw.FPDFPageObj_GetType, _INT, _POINTER)
_object_bounds = _bare(raw.FPDFPageObj_GetBounds, _INT, *[_POINTER] * 5)


@dataclass(frozen=True)
class Drawings:
    """The boxes of all that is not text, in points on the upright page."""

    boxes: np.ndarray
    is_image: np.ndarray


class PdfContent:
    """The text layer and the drawings of one page."""

    def __init__(self, page: Page) -> None:
        self._page = page
        text_page = page.pdf.get_textpage()
        try:
            self._read_type(_address(text_page.raw), self._read_words(text_page))
        finally:
            text_page.close()

    @property
    def rotation(self) -> int:
        """The clockwise turn after which most letters stand upright."""
        across, down = (self._directions @ self._to_declared[:, :2].T).T
        quarters = np.rint(-np.arctan2(down, across) / (np.pi / 2)).astype(int) % 4
        return 90 * int(np.bincount(quarters, self._lengths, 4).argmax())

    def words(self, pose: Pose) -> Words:
        """The words that lie on the page, with the values of form fields."""
        matrix = self._to_upright(pose)
        boxes = moved(self._boxes, matrix)
        baselines = self._origins @ matrix[1, :2] + matrix[1, 2]
        is_sideways = self._directions @ matrix[0, :2] < 0.9
        sizes = self._true_sizes(boxes, is_sideways)
        # Large operators and brackets hang from their origin, and have no baseline.
        hangs = (boxes[:, 1] > baselines - 0.2 * sizes) & (boxes[:, 3] > baselines + 0.5 * sizes)
        level = ~(is_sideways | hangs)
        baselines = np.where(level, baselines, (boxes[:, 1] + boxes[:, 3] + 0.5 * sizes) / 2)
        boxes[level, 1] = np.minimum(boxes[:, 1], baselines - ASCENT * sizes)[level]
        boxes[level, 3] = np.maximum(boxes[:, 3], baselines + DESCENT * sizes)[level]
        styles = self._styles | is_sideways.astype(np.uint8) * SIDEWAYS
        confidence = 1.0 if self._page.native_side is None else UNCHECKED
        words = Words(self._texts, boxes, baselines, sizes, styles, np.full(len(boxes), confidence))
        if values := list(self._field_words(matrix)):
            words += Words.of([text for text, _ in values], np.array([row for _, row in values]))
        centres = (words.boxes[:, :2] + words.boxes[:, 2:]) / 2
        size = pose.size(self._page.width, self._page.height)
        is_seen = ((centres >= 0) & (centres <= size)).all(axis=1)
        is_seen &= words.styles & _DRAWING == 0
        return (words if is_seen.all() else words.where(is_seen)).unspaced()

    def drawings(self, pose: Pose) -> Drawings:
        page = _address(self._page.pdf.raw)
        objects = map(_object_at, repeat(page), range(raw.FPDFPage_CountObjects(self._page.pdf)))
        kinds = {each: _object_type(each) for each in objects}
        drawn = [each for each, kind in kinds.items() if kind != raw.FPDF_PAGEOBJ_TEXT]
        boxes = _filled(_object_bounds, [drawn], 4, np.float32)
        is_image = np.array([kinds[each] == raw.FPDF_PAGEOBJ_IMAGE for each in drawn], bool)
        return Drawings(moved(boxes, self._to_upright(pose)), is_image)

    def _read_words(self, text_page: Any) -> list[int]:
        """Returns the index of each word's first character."""
        characters, handle = _characters(text_page), _address(text_page.raw)
        firsts, ends = _word_spans(characters, handle)
        first, last = (
            _asked(_char_box, handle, at, 4) for at in (firsts, [end - 1 for end in ends])
        )
        low, high = np.minimum(first, last), np.maximum(first, last)  # left, right, bottom, top
        self._boxes = np.column_stack([low[:, 0], low[:, 2], high[:, 1], high[:, 3]])
        self._origins = _asked(_char_origin, handle, firsts, 2)
        self._texts = [_whole(characters[a:b]) for a, b in zip(firsts, ends, strict=True)]
        self._lengths = np.array(ends, int) - np.array(firsts, int)
        return firsts

    def _read_type(self, handle: int, firsts: list[int]) -> None:
        """The words of one text object share their font and matrix, so one is asked for all."""
        objects = np.array([_char_object(handle, at) or 0 for at in firsts], np.uint64)
        objects, chosen, of_word = np.unique(objects, return_index=True, return_inverse=True)
        samples = [firsts[word] for word in chosen]
        matrices = np.zeros((len(samples), 6), np.float32)
        for row, at in enumerate(samples):
            _char_matrix(handle, at, matrices.ctypes.data + row * matrices.strides[0])
        a, b, c, d = matrices[of_word, :4].T.astype(float)
        advance = np.maximum(np.hypot(a, b), 1e-9)
        nominal = np.array([_char_size(handle, at) for at in samples])[of_word]
        self._sizes = np.abs(nominal * (a * d - b * c) / advance)
        self._directions = np.column_stack([a, b]) * (np.sign(nominal) / advance)[:, None]
        addresses = [_object_font(each) or 0 for each in objects.tolist()]
        fonts, of_object = np.unique(addresses, return_inverse=True)
        self._fonts = of_object[of_word]
        self._styles = np.array([_style(font) for font in fonts.tolist()], np.uint8)[self._fonts]
        is_unmapped = np.array([_char_unmapped(handle, at) == 1 for at in samples], bool)[of_word]
        self.unmapped_share = float(self._lengths[is_unmapped].sum() / max(1, self._lengths.sum()))

    def _true_sizes(self, boxes: np.ndarray, is_sideways: np.ndarray) -> np.ndarray:
        """Type 3 fonts state sizes in units of their own: theirs come from the letters' width."""
        sizes = np.maximum(self._sizes, 1e-3)
        widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
        seen = np.where(is_sideways, heights, widths) / self._lengths / 0.47
        count = np.bincount(self._fonts, self._lengths)
        factors = np.bincount(self._fonts, self._lengths * seen / sizes) / count
        is_off = (factors > 3) | (factors < 0.1)
        return np.maximum(sizes * np.where(is_off, factors, 1)[self._fonts], 1)

    def _field_words(self, matrix: np.ndarray) -> Iterator[tuple[str, list[float]]]:
        """The words typed into form fields, placed about where a viewer shows them."""
        for value, rectangle in _field_values(self._page.pdf):
            x0, y0, x1, y1 = moved(np.array([rectangle]), matrix)[0]
            lines = value.splitlines()
            size = max(1, min(_VALUE_SIZE, (y1 - y0) / len(lines)))
            pitch = min(0.5 * size, (x1 - x0) / max(1, *map(len, lines)))
            for row, line in enumerate(lines):
                baseline = y0 + (row + 1) * size
                top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
                for word in _WORD.finditer(line):
                    left, right = x0 + word.start() * pitch, x0 + word.end() * pitch
                    yield word.group(), [left, top, right, bottom, baseline, size, 0]

    @cached_property
    def _to_declared(self) -> np.ndarray:
        """The 2 x 3 map from the PDF's coordinates to the declared page's."""
        left, bottom, right, top = self._page.pdf.get_bbox()
        turn = Pose(self._page.pdf.get_rotation()).matrix(right - left, top - bottom)
        return turn @ np.array([[1, 0, -left], [0, -1, top], [0, 0, 1]])

    def _to_upright(self, pose: Pose) -> np.ndarray:
        turn = pose.matrix(self._page.width, self._page.height)
        return turn @ np.vstack([self._to_declared, (0, 0, 1)])


def _characters(text_page: Any) -> str:
    """The page's text, with one character for each of PDFium's."""
    count = text_page.count_chars()
    units = np.zeros(2 * count + 2, np.uint16)
    pointer = units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))
    if raw.FPDFText_GetText(text_page, 0, count, pointer) == count + 1:
        return units[:count].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    # The text leaves control characters out, so its positions are not the characters'.
    codes = map(raw.FPDFText_GetUnicode, repeat(text_page.raw), range(count))
    return "".join(
        "\ufffe" if code == 2 and raw.FPDFText_IsHyphen(text_page, at) else chr(min(code, 0x10FFFF))
        for at, code in enumerate(codes)
    )


def _word_spans(characters: str, handle: int) -> tuple[list[int], list[int]]:
    """Where words begin and end. A raised number, as of a footnote, is a word of its own."""
    spans = [word.span() for word in _WORD.finditer(characters)]
    joints = [found.end() - (found["lead"] is None) for found in _JOINT.finditer(characters)]
    before = _asked(_char_origin, handle, [at - 1 for at in joints], 2)
    rises = np.abs(_asked(_char_origin, handle, joints, 2) - before).min(axis=1)
    cuts = [at for at, rise in zip(joints, rises, strict=True) if rise > 1]
    return sorted([first for first, _ in spans] + cuts), sorted([end for _, end in spans] + cuts)


def _asked(function: Callable[..., Any], handle: int, places: list[int], width: int) -> np.ndarray:
    """The `width` numbers that a function gives for each of some characters."""
    return _filled(function, [[handle] * len(places), places], width, np.float64)


def _whole(word: str) -> str:
    """A word with its surrogate pairs joined and its last hyphen restored."""
    if word.isascii():
        return word
    return word.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\ufffe", "-")


def _filled(
    function: Callable[..., Any], arguments: list[list[int]], width: int, kind: type
) -> np.ndarray:
    """Call a function for each row of arguments, with pointers to `width` numbers after them."""
    rows: np.ndarray = np.zeros((len(arguments[0]), width), kind)
    start, step = rows.ctypes.data, rows.itemsize
    pointers = [range(start + at * step, start + rows.nbytes, width * step) for at in range(width)]
    list(map(function, *arguments, *pointers))
    return np.nan_to_num(rows.astype(float), posinf=0, neginf=0)


def _style(font_address: int) -> int:
    font = ctypes.cast(font_address, raw.FPDF_FONT)
    buffer = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1").lower().rpartition("+")[2]
    return sum(bit for bit, pattern in _FONT_NAMES.items() if re.search(pattern, name))


def _field_values(page: Any) -> Iterator[tuple[str, tuple[float, ...]]]:
    """The text and rectangle of each visible field or note that is typed onto the page."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, place = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        value = _shown_text(page.formenv, annotation).strip()
        raw.FPDFAnnot_GetRect(annotation, place)
        raw.FPDFPage_CloseAnnot(annotation)
        if value:
            yield value, (place.left, place.bottom, place.right, place.top)


def _shown_text(form: Any, annotation: Any) -> str:
    if raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
        return ""
    if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_FREETEXT:
        return _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if not form or raw.FPDFAnnot_GetFormFieldType(form, annotation) not in _TYPED_FIELDS:
        return ""
    is_secret = raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    return "" if is_secret else _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)


def _string(function: Any, *arguments: Any) -> str:
    length = function(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (length // 2))()
    function(*arguments, buffer, length)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")
