"""PDFium's functions as bare pointers, which write their results straight into arrays.

pypdfium2's wrappers cost several times what the calls do, and a page takes thousands.
"""

import ctypes
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw

_POINTER, _INT = ctypes.c_void_p, ctypes.c_int


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, _POINTER).value or 0


def _bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """A PDFium function that takes and returns addresses as plain integers."""
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


char_box = _bare(raw.FPDFText_GetCharBox, _INT, _POINTER, _INT, *[_POINTER] * 4)
char_origin = _bare(raw.FPDFText_GetCharOrigin, _INT, _POINTER, _INT, _POINTER, _POINTER)
char_matrix = _bare(raw.FPDFText_GetMatrix, _INT, _POINTER, _INT, _POINTER)
char_size = _bare(raw.FPDFText_GetFontSize, ctypes.c_double, _POINTER, _INT)
char_object = _bare(raw.FPDFText_GetTextObject, _POINTER, _POINTER, _INT)
char_unmapped = _bare(raw.FPDFText_HasUnicodeMapError, _INT, _POINTER, _INT)
page_object = _bare(raw.FPDFPage_GetObject, _POINTER, _POINTER, _INT)
form_object = _bare(raw.FPDFFormObj_GetObject, _POINTER, _POINTER, ctypes.c_ulong)
form_size = _bare(raw.FPDFFormObj_CountObjects, _INT, _POINTER)
object_type = _bare(raw.FPDFPageObj_GetType, _INT, _POINTER)
object_bounds = _bare(raw.FPDFPageObj_GetBounds, _INT, *[_POINTER] * 5)
object_matrix = _bare(raw.FPDFPageObj_GetMatrix, _INT, _POINTER, _POINTER)
object_fill = _bare(raw.FPDFPageObj_GetFillColor, _INT, *[_POINTER] * 5)
object_clip = _bare(raw.FPDFPageObj_GetClipPath, _POINTER, _POINTER)
object_font = _bare(raw.FPDFTextObj_GetFont, _POINTER, _POINTER)
clip_size = _bare(raw.FPDFClipPath_CountPaths, _INT, _POINTER)
font_is_embedded = _bare(raw.FPDFFont_GetIsEmbedded, _INT, _POINTER)
image_size = _bare(raw.FPDFImageObj_GetImagePixelSize, _INT, *[_POINTER] * 3)
path_mode = _bare(raw.FPDFPath_GetDrawMode, _INT, *[_POINTER] * 3)
stroke_width = _bare(raw.FPDFPageObj_GetStrokeWidth, _INT, _POINTER, _POINTER)
text_mode = _bare(raw.FPDFTextObj_GetTextRenderMode, _INT, _POINTER)
set_active = _bare(raw.FPDFPageObj_SetIsActive, _INT, _POINTER, _INT)


def filled(
    function: Callable[..., Any], arguments: Sequence[Sequence[int]], width: int, kind: type
) -> np.ndarray:
    """Call a function for each row of arguments, with pointers to `width` numbers after them."""
    rows: np.ndarray = np.zeros((len(arguments[0]), width), kind)
    start, step = rows.ctypes.data, rows.itemsize
    pointers = [range(start + at * step, start + rows.nbytes, width * step) for at in range(width)]
    list(map(function, *arguments, *pointers))
    values = rows.astype(float)
    values[~np.isfinite(values)] = 0
    return values


def matrices(function: Callable[..., Any], arguments: Sequence[Sequence[int]]) -> np.ndarray:
    """The same for a function that fills in a matrix: a, b, c, d, e and f."""
    rows = np.zeros((len(arguments[0]), 6), np.float32)
    list(map(function, *arguments, range(rows.ctypes.data, rows.ctypes.data + rows.nbytes, 24)))
    return rows.astype(float)


def objects_of(page: Any) -> list[int]:
    """The addresses of a page's outermost objects, in the order in which they are painted."""
    count = raw.FPDFPage_CountObjects(page)
    return list(map(page_object, repeat(address(page.raw)), range(count)))


def objects_in(form: int) -> list[int]:
    """The same for a form, which is a group of objects."""
    return list(map(form_object, repeat(form), range(form_size(form))))


def text_of(function: Callable[..., int], *arguments: Any) -> str:
    """What a function gives that takes a buffer for UTF-16 and its length last."""
    length = function(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (length // 2))()
    function(*arguments, buffer, length)
    return bytes(buffer).decode("utf-16-le", "replace").replace("\0", "").strip()


def rectangle_of(annotation: Any) -> tuple[float, float, float, float]:
    """Left, bottom, right and top."""
    raw.FPDFAnnot_GetRect(annotation, place := raw.FS_RECTF())
    (left, right), (bottom, top) = (
        sorted([place.left, place.right]),
        sorted([place.bottom, place.top]),
    )
    return left, bottom, right, top
