"""Generated documents with planted faults, for `check`.

Rules are mined on 40 documents of a kind, of which 2 have a fault, and checked on others of that
kind. A fault counts as found if a violation of its document names what is missing.
"""

import io
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pypdfium2

from benchmarks.figure import Figure, scratch_database
from docdb.api import Database
from docdb.sample.forms import Form
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL, Style

Maker = Callable[[int, str | None], bytes]  # from a seed and a fault, a PDF

_SEED = 5000
_MINED, _SOUND, _EACH_FAULT = 40, 40, 4

# Each fault, and a word that a violation about it holds.
_PAPER_FAULTS = {
    "no_abstract": "abstract",
    "no_author": "author",
    "no_references": "references",
    "no_captions": "caption",
    "no_page_numbers": "page number",
}
_FILING_FAULTS = {"no_first_page": "follows", "no_second_page": "followed by"}


def fault_figures() -> Iterator[Figure]:
    form = Form(_SEED, page_count=2)
    kinds = {
        "journal": (partial(_paper, JOURNAL), _PAPER_FAULTS),
        "other": (partial(_paper, Style.drawn(_SEED)), _PAPER_FAULTS),
        "filings": (partial(_filing, form), _FILING_FAULTS),
    }
    found, flagged = [], []
    with scratch_database() as db, tempfile.TemporaryDirectory() as folder:
        for collection, (make, faults) in kinds.items():
            if collection == "filings":
                Path(folder, "blank.pdf").write_bytes(form.blank(fillable=True))
                db.add_template(form.name, [Path(folder, "blank.pdf")])
            planted = _ingest(db, Path(folder, collection), make, list(faults))
            db.mine(collection, where="name LIKE 'mined%'")
            violations = db.check(collection=collection, where="name LIKE 'new%'")
            for name, fault in planted.items():
                said = " ".join(row["sentence"] for row in violations if row["name"] == name)
                if fault:
                    found.append(faults[fault] in said)
                else:
                    flagged.append(bool(said))
    yield Figure("Planted faults that `check` finds", 100 * sum(found) / len(found), "%")
    yield Figure("Sound documents that it flags", 100 * sum(flagged) / len(flagged), "%")


def _ingest(db: Database, folder: Path, make: Maker, faults: list[str]) -> dict[str, str | None]:
    """The fault of each new document, by its name."""
    mined = [*faults[:2], *[None] * (_MINED - 2)]
    new = [*faults * _EACH_FAULT, *[None] * _SOUND]
    planted = {f"new-{number}.pdf": fault for number, fault in enumerate(new)}
    files = {f"mined-{number}.pdf": fault for number, fault in enumerate(mined)} | planted
    folder.mkdir()
    for seed, (name, fault) in enumerate(files.items(), _SEED):
        (folder / name).write_bytes(make(seed, fault))
    db.ingest([folder], collection=folder.name)
    return planted


def _paper(style: Style, seed: int, fault: str | None) -> bytes:
    return make_paper(seed, style, sections=3 + seed % 4, faults=[fault] if fault else []).pdf


def _filing(form: Form, seed: int, fault: str | None) -> bytes:
    document = pypdfium2.PdfDocument(form.fill(seed).pdf)
    if fault:
        document.del_page(list(_FILING_FAULTS).index(fault))
    document.save(stream := io.BytesIO())
    return stream.getvalue()
