"""Tesseract's languages: where their data lies, and PostgreSQL's stemmer for each."""

import os
from pathlib import Path

from docdb.db import programs
from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import UsageError, suggestion

_STEMMERS = {
    "ara": "arabic", "cat": "catalan", "dan": "danish", "deu": "german", "ell": "greek",
    "eng": "english", "est": "estonian", "eus": "basque", "fin": "finnish", "fra": "french",
    "gle": "irish", "hin": "hindi", "hun": "hungarian", "hye": "armenian",
    "ind": "indonesian", "ita": "italian", "lit": "lithuanian", "nep": "nepali", "nld": "dutch",
    "nor": "norwegian", "pol": "polish", "por": "portuguese", "ron": "romanian", "rus": "russian",
    "spa": "spanish", "srp": "serbian", "swe": "swedish", "tam": "tamil", "tur": "turkish",
    "yid": "yiddish",
}  # fmt: skip


def language_folder() -> Path:
    """The folder of .traineddata files, fetched now if there is none."""
    if chosen := os.environ.get("TESSDATA_PREFIX"):
        return Path(chosen)
    return programs.fetch("tesseract") / "share" / "tessdata"


def check_language(language: str) -> None:
    """Refuse a mistyped language, or one of several joined by +. Common ones cost no fetch."""
    if not set(language.split("+")) <= _STEMMERS.keys():
        folder_with(language)


def folder_with(language: str) -> Path:
    """The folder of languages, which must hold this one."""
    folder = language_folder()
    known = [path.stem for path in folder.glob("*.traineddata")]
    for name in language.split("+"):
        if name not in known:
            codes = [code for code, english in _STEMMERS.items() if english == name.lower()]
            hint = suggestion(codes[0] if codes else name, known)
            raise UsageError(f"Tesseract has no language {name!r} in {folder}.{hint}")
    return folder


def is_written_downwards(language: str) -> bool:
    """Whether its lines may run down the page."""
    return any(name[:3] in ("chi", "jpn", "kor") for name in language.split("+"))


def stemmer_for(conn: Connection, language: str, text: str) -> str:
    """The stemmer for a text in `language`. Of several, as in eng+deu, the text's own is taken."""
    names = [_STEMMERS.get(each.partition("_")[0]) for each in language.split("+")]
    return scalar(
        conn, query("layout/stemmer"), {"names": names, "text": text if names[1:] else ""}
    )
