"""Chooses a reader by its name. An engine is loaded when it first reads."""

from __future__ import annotations

from functools import cache

from docdb import text
from docdb.errors import UsageError, suggestion
from docdb.text.languages import check_language

READERS = ("tesseract", "paddle")


@cache
def reader_for(name: str = "tesseract", language: str = "eng") -> text.Reader:
    """The reader of that name, for a language or several joined by +."""
    return text.Paddle(language) if name == "paddle" else text.Tesseract(language)


def check_reader(name: str, language: str = "eng") -> None:
    """Refuse a mistyped reader or language, and a reader that lacks its models or the script."""
    if name not in READERS:
        raise UsageError(f"There is no reader {name!r}.{suggestion(name, READERS)}")
    check_language(language)
    if name == "paddle":
        text.check_paddle(language)
