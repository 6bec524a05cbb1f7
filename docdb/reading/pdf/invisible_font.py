"""A PDF font for text that is found but never seen: every character has the same glyph."""

from itertools import islice

import pikepdf
from pikepdf import Dictionary, Name
from reportlab.pdfbase.ttfonts import TTFontFile

_GLYPH = "H"  # it fills its cell, so a viewer's highlight covers the word under it
_MOST_IN_A_LIST = 100  # codes, as the format of character maps demands
_UNICODE_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class InvisibleFont:
    """Characters get their codes as they come. Call `complete` after the last."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf, self._codes = pdf, dict[str, int]()
        self._face = TTFontFile("Vera.ttf")
        self.advance = round(self._face.charWidths[ord(_GLYPH)]) / 1000  # in font sizes
        self.dictionary = pdf.make_indirect(
            Dictionary(
                Type=Name.Font,
                Subtype=Name.Type0,
                BaseFont=Name.Invisible,
                Encoding=Name("/Identity-H"),
            )
        )

    def encode(self, text: str) -> str:
        """A text's codes, in hexadecimal."""
        return "".join(f"{self._codes.setdefault(each, len(self._codes) + 1):04x}" for each in text)

    def complete(self) -> None:
        """Embed the glyph, and say which character each code stands for."""
        face, stream = self._face, self._pdf.make_stream
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=Name.Invisible,
            Flags=4,  # symbolic: it has no standard encoding
            FontBBox=face.bbox,
            ItalicAngle=0,
            Ascent=face.ascent,
            Descent=face.descent,
            CapHeight=face.capHeight,
            StemV=face.stemV,
            FontFile2=stream(face.makeSubset([ord(_GLYPH)])),
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=Name.Invisible,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            FontDescriptor=self._pdf.make_indirect(descriptor),
            DW=round(1000 * self.advance),
            CIDToGIDMap=stream(b"\0\1" * (len(self._codes) + 1)),
        )
        self.dictionary.DescendantFonts = [self._pdf.make_indirect(glyphs)]
        self.dictionary.ToUnicode = stream(self._unicode_map().encode())

    def _unicode_map(self) -> str:
        pairs = (
            f"<{code:04x}> <{each.encode('utf-16-be').hex()}>" for each, code in self._codes.items()
        )
        lists = iter(lambda: list(islice(pairs, _MOST_IN_A_LIST)), [])
        return _UNICODE_MAP.format(
            "\n".join(f"{len(each)} beginbfchar {' '.join(each)} endbfchar" for each in lists)
        )
