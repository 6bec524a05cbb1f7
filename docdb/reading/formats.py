"""Tells a file's format from its first bytes, and from its last whether it is whole."""

import os
import re
from typing import BinaryIO

from docdb.errors import InputError

# By Pillow's names. A PDF's header may follow some junk, so it is tried last.
_SIGNATURES = {
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "WEBP": rb"RIFF....WEBP",
    "HEIF": rb"....ftyp(heic|heix|mif1|msf1|hevc)",
    "JPEG2000": rb"\x00\x00\x00\x0cjP  |\xff\x4f\xff\x51",
    "BMP": rb"BM....\x00\x00\x00\x00",
    "GIF": rb"GIF8[79]a",
    "PDF": rb"(?!PK\x03\x04|.{257}ustar).{0,1000}%PDF-\d\.\d",  # but not inside an archive
}
SUFFIXES = frozenset(
    {".pdf", ".tif", ".tiff", ".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"}
    | {".jp2", ".bmp", ".gif"}
)
_HEAD = 1024  # bytes
_PDF_TAIL = 1 << 16  # bytes: some writers pad after the end mark


class CutShort(InputError):
    """The file ends too early. It may still be being written."""

    def __init__(self, message: str = "The file is cut short: copy or scan it again.") -> None:
        super().__init__(message)


class NeedsPassword(InputError):
    """The file opens only with a password that was not given."""


def format_of(stream: BinaryIO) -> str | None:
    """The format's name, or None for a file that docdb does not read."""
    stream.seek(0)
    head = stream.read(_HEAD)
    return next((name for name, sign in _SIGNATURES.items() if re.match(sign, head, re.S)), None)


def whole_format_of(stream: BinaryIO) -> str:
    """The format of a file whose two ends are in order; anything else is refused."""
    name = format_of(stream)
    size = stream.seek(0, os.SEEK_END)
    if size == 0:
        raise CutShort("The file is empty.")
    if name is None:
        raise InputError("The file is not a PDF, TIFF, PNG, JPEG or other image that docdb reads.")
    if name == "PDF":
        _check_pdf_end(stream, size)
    return name


def _check_pdf_end(stream: BinaryIO, size: int) -> None:
    """PDFium would repair a cut file in silence, or open an earlier revision with fewer pages."""
    stream.seek(max(0, size - _PDF_TAIL))
    before, mark, after = stream.read().rpartition(b"%%EOF")
    is_first_section = re.search(rb"startxref\s+0\s*$", before[-40:])  # of a linearised file
    if mark and not is_first_section and not re.match(rb"[\s\x00]*\d+(\s+\d+\s+obj|\s*$)", after):
        return
    stream.seek(0)
    if re.search(
        rb"%PDF-[^\r\n]*\s*(%[^\r\n]*\s*)*(\d+\s+\d+\s+obj|[\d\sob]*$)", stream.read(2048)
    ):
        raise CutShort
    raise InputError("The PDF is damaged: no PDF content follows its header.")
