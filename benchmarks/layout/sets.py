"""The real sets for page understanding: their truth, and how found blocks are scored against it.

Each set is split by its sorted file names. Every second file, from the first, may be looked at
while working on docdb; the others are held out and give the reported figures.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from PIL import Image
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from docdb.api import Database
from docdb.box import Box
from docdb.layout.geometry import as_array, best_covering, overlaps
from docdb.reading.files import open_file

Item = TypeVar("Item")
Blocks = Sequence[dict[str, Any]]  # rows of the view blocks, of one document
Pair = tuple[str, str, float]  # the true label, the found one, and how much the case counts
Marked = tuple[int, Sequence[float], str]  # a page's number, a box from 0 to 1, and a label

_HEADINGS = {"section_title": "heading", "subsection_title": "heading"}
_MAIL = "mail"  # docdb has no label for e-mail addresses, so their lines are not scored
DOCBANK = {
    "title": "title", "author": "author", "abstract": "abstract", "section": "heading",
    "paragraph": "paragraph", "list": "paragraph", "caption": "caption", "figure": "figure",
    "table": "table", "equation": "formula", "footer": "footnote", "reference": "references",
}  # fmt: skip
HRDOC = {
    "title": "title", "author": "author", "affili": "affiliation",
    "sec1": "section_title", "sec2": "subsection_title", "sec3": "subsection_title",
    "fstline": "paragraph", "para": "paragraph", "figcap": "caption", "tabcap": "caption",
    "fig": "figure", "tab": "table", "equ": "formula", "fnote": "footnote",
    "header": "margin", "foot": "margin",
}  # fmt: skip


def held_out(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=str)[1::2]


def blocks_of(db: Database, name: str, collection: str = "default") -> Blocks:
    return db.sql(
        "SELECT b.* FROM blocks AS b JOIN documents AS d USING (document_id) "
        "WHERE d.name = %s AND d.collection = %s ORDER BY page_number, reading_order",
        [name, collection],
    )


def macro_f1(pairs: Iterable[Pair]) -> float:
    return float(np.mean(list(f1_by_label(pairs).values())))


def f1_by_label(pairs: Iterable[Pair]) -> dict[str, float]:
    """For each label that the truth has."""
    true, found, right = (defaultdict[str, float](float) for _ in range(3))
    for truth, answer, weight in pairs:
        true[truth] += weight
        found[answer] += weight
        right[truth] += weight * (truth == answer)
    return {label: 2 * right[label] / (true[label] + found[label]) for label in sorted(true)}


def labels_at(marked: Sequence[Marked], blocks: Blocks) -> list[str]:
    """The label of the block that covers each marked box; "missed" where none does."""
    answers = []
    for page, box, _ in marked:
        there = [block for block in blocks if block["page_number"] == page]
        (at,) = best_covering(as_array([box]), _boxes(there))
        answers.append("missed" if at is None else there[at]["label"])
    return answers


def icml_floats(folder: Path, name: str) -> Iterator[Marked]:
    for entry in json.loads((folder / "annotations.json").read_bytes())[name]["figures"]:
        size = np.array([entry["page_width"], entry["page_height"]] * 2)
        yield entry["page"], entry["region_bb"] / size, entry["figure_type"].lower()
        yield entry["page"], entry["caption_bb"] / size, "caption"


def unmatched_floats(truth: Sequence[Marked], blocks: Blocks) -> tuple[list[Marked], Blocks]:
    """The true floats that no block matches at an IoU of 0.6, and the floats found in excess."""
    excess = [block for block in blocks if block["label"] in ("figure", "table", "caption")]
    missed = []
    for page, box, label in truth:
        rivals = [
            block for block in excess if (block["page_number"], block["label"]) == (page, label)
        ]
        fits = overlaps(as_array([box]), _boxes(rivals))[0]
        if fits.max(initial=0) >= 0.6:
            excess.remove(rivals[fits.argmax()])
        else:
            missed.append((page, box, label))
    return missed, excess


def rasterise(pdf: Path, target: Path, dpi: int = 200) -> Path:
    """A PDF as a black and white TIFF."""
    with open_file(pdf) as pages:
        sides = [round(max(page.width, page.height) * dpi / 72) for page in pages]
        first, *rest = (
            Image.fromarray(page.grey(side) > 170) for page, side in zip(pages, sides, strict=True)
        )
    first.save(target, compression="group4", dpi=(dpi, dpi), save_all=True, append_images=rest)
    return target


def docbank_source(labelled: Path) -> tuple[Path, int]:
    """The file and the page that a file of labelled tokens is about."""
    name, _, page = labelled.stem.rpartition("_")
    image = labelled.with_suffix(".jpg")
    return (image, 1) if image.exists() else (labelled.with_name(f"{name}.pdf"), int(page) + 1)


def docbank_tokens(labelled: Path) -> list[Marked]:
    page = docbank_source(labelled)[1]
    rows = [line.split("\t") for line in labelled.read_text(encoding="utf-8").splitlines()]
    return [
        (page, np.array(row[1:5], float) / 1000, DOCBANK[row[-1]])
        for row in rows
        if row[-1] in DOCBANK and row[0] != "##LTLine##" and row[1] != row[3] and row[2] != row[4]
    ]


def docbank_pairs(tokens: Sequence[Marked], blocks: Blocks) -> Iterator[Pair]:
    """DocBank calls all that it has no label for a paragraph, and weighs tokens by their area."""
    for (_, box, truth), found in zip(tokens, labels_at(tokens, blocks), strict=True):
        found = _HEADINGS.get(found, found)
        yield (
            truth,
            found if found in (*DOCBANK.values(), "missed") else "paragraph",
            Box(*box).area,
        )


def hrdoc_lines(labelled: Path) -> list[Marked]:
    lines, marked = json.loads(labelled.read_bytes()), list[Marked]()
    for line in lines:
        with Image.open(_hrdoc_image(labelled, line["page"])) as image:
            box = np.array(line["box"]) / (image.size * 2)
        label = _MAIL if line["class"] == _MAIL else HRDOC.get(line["class"])
        label = label or marked[line["parent_id"]][2]  # it continues its parent
        marked.append((line["page"] + 1, box, label))
    return marked


def hrdoc_pairs(lines: Sequence[Marked], blocks: Blocks) -> Iterator[Pair]:
    """HRDoc calls abstracts and references paragraphs, and does not tell numbers from heads."""
    for (_, _, truth), found in zip(lines, labels_at(lines, blocks), strict=True):
        found = "margin" if found in ("running_head", "page_number") else found
        found = found if found in (*HRDOC.values(), "missed", "undefined") else "paragraph"
        if truth != _MAIL:
            yield truth, found, 1


def hrdoc_as_pdf(labelled: Path, target: Path) -> Path:
    """Its images, which are too coarse for OCR, over the bare text of its lines."""
    lines, canvas = json.loads(labelled.read_bytes()), Canvas(str(target))
    for page in range(max(line["page"] for line in lines) + 1):
        width, height = canvas.drawImage(str(_hrdoc_image(labelled, page)), 0, 0)
        canvas.setPageSize((width, height))
        for line in lines:
            x0, y0, x1, y1 = line["box"]
            if line["page"] == page and line["text"] and y1 - y0 < 26:  # taller boxes are no lines
                text = canvas.beginText(x0, height - y1 + 0.22 * (y1 - y0))
                text.setTextRenderMode(3)
                fitting = (x1 - x0) / stringWidth(line["text"], "Times-Roman", 1)
                size = max(1, min(y1 - y0, 1.1 * fitting))  # exponents make a box taller
                text.setFont("Times-Roman", size)
                text.setHorizScale(100 * fitting / size)
                text.textOut(line["text"])
                canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return target


def stated(description: Path, key: str) -> str:
    """The title or abstract in a paper's Crossref XML or YAML front matter."""
    pattern = f"<{key}>(.*?)</{key}>" if description.suffix == ".xml" else rf"^{key}: (.*?)^\S"
    found = re.search(pattern, description.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    return found[1] if found else ""


def says(blocks: Blocks, label: str, truth: str) -> bool:
    """Whether the blocks of a label hold the true words and few others: 85% alike."""
    text = " ".join(block["text"] for block in blocks if block["label"] == label)
    return SequenceMatcher(None, words_of(text), words_of(truth), autojunk=False).ratio() >= 0.85


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFKC", text).lower())


def _hrdoc_image(labelled: Path, page: int) -> Path:
    images = labelled.with_suffix("").iterdir()
    return next(image for image in images if image.stem.rpartition("_")[2] == str(page))


def _boxes(blocks: Blocks) -> np.ndarray:
    return as_array((block["x0"], block["y0"], block["x1"], block["y1"]) for block in blocks)
