"""Turns words as they were set into words as they are spelt: ligatures, accents and hyphens."""

import re
import unicodedata
from collections.abc import Container, Iterable

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PRESENTATION_FORMS = re.compile("[\ufb50-\ufdff\ufe70-\ufefc]+")  # Arabic letters, as shaped
# TeX's fonts without a Unicode map keep their ligatures in these places: OT1, then T1.
_TEX_LIGATURES = {"\x0b": "ff", "\x0c": "fi", "\x0e": "ffi", "\x0f": "ffl"}
_TEX_LIGATURES |= {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
_TEX_CODE = f"[{''.join(_TEX_LIGATURES)}]"
_TEX_LIGATURE = re.compile(f"(?<=[A-Za-z]){_TEX_CODE}|{_TEX_CODE}(?=[a-z][a-z])")
# TeX sets an accent as a character of its own, before its letter.
_ACCENTS = {"\xb4": "\u0301", "\xa8": "\u0308", "\u02c6": "\u0302", "\u02dc": "\u0303"}
_ACCENTS |= {"\u02c7": "\u030c", "\xb8": "\u0327", "\u02d8": "\u0306", "\u02da": "\u030a"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-z\u0131])")
UNREADABLE = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")
_BROKEN = re.compile(r"[^\W\d_]{2}[-\xad\u2010]$")
_HAN = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uff60]"  # with kana: written without spaces
_SPACE_IN_HAN = re.compile(f"(?<={_HAN}) | (?={_HAN})")
_PUNCTUATION = ".,;:!?()[]\"'"


def respelt(word: str) -> str:
    """A word in plain letters, without characters that stand for nothing."""
    if word.isascii() and word.isprintable():
        return word
    word = _TEX_LIGATURE.sub(lambda found: _TEX_LIGATURES[found[0]], word.translate(_LIGATURES))
    word = _PRESENTATION_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word)
    word = _LOOSE_ACCENT.sub(_accented, word)
    return unicodedata.normalize("NFC", UNREADABLE.sub("", word))


def compounds_among(words: Iterable[str]) -> set[str]:
    """The words that are written with a hyphen inside, in lower case."""
    return {word.strip(_PUNCTUATION).lower() for word in words if "-" in word}


def joined(lines: Iterable[str], compounds: Container[str] = ()) -> str:
    """Running text. A hyphen that ends a line goes, unless it belongs to a compound."""
    pieces: list[str] = []
    for line in filter(None, lines):
        if pieces and _BROKEN.search(pieces[-1][-3:]) and line[0].isalnum():
            head, tail = pieces[-1].rpartition(" ")[2], line.partition(" ")[0]
            is_compound = (head + tail).strip(_PUNCTUATION).lower() in compounds
            is_name = not tail[0].islower() and not (head.isupper() and tail.isupper())
            if not (is_compound or is_name):
                pieces[-1] = pieces[-1][:-1]
        elif pieces:
            pieces.append(" ")
        pieces.append(line)
    text = "".join(pieces)
    return text if text.isascii() else _SPACE_IN_HAN.sub("", text.replace("\xad", ""))


def _accented(found: re.Match[str]) -> str:
    """The letter with its accent, if there is such a letter."""
    letter = unicodedata.normalize("NFC", found[2].replace("\u0131", "i") + _ACCENTS[found[1]])
    return letter if len(letter) == 1 else found[0]
