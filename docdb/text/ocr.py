"""Reads pixels with Tesseract. No other module touches it."""

import os
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import numpy as np

from docdb.text.languages import folder_with, is_written_downwards

Extent = Literal["page", "block", "line", "word"]
_SURE_TURN = 2.0  # on the scale of its orientation detector, where guesses stay below 1
_SEGMENTATION = {"page": 3, "block": 6, "line": 7, "word": 8}  # Tesseract's page segmentation modes


@dataclass(frozen=True)
class Reading:
    """Words in reading order, with boxes in pixels, confidences from 0 to 1, and line numbers."""

    texts: list[str]
    boxes: np.ndarray
    confidences: np.ndarray
    lines: list[int]

    @property
    def text(self) -> str:
        return " ".join(self.texts)

    @property
    def confidence(self) -> float:
        """The mean over all letters; 0 if there are none."""
        lengths = [len(text) for text in self.texts]
        return float(np.average(self.confidences, weights=lengths)) if lengths else 0.0


def read(
    image: np.ndarray,
    language: str = "eng",
    extent: Extent = "page",
    dpi: float = 300,
    alphabet: str = "",
) -> Reading:
    """The words of a grey image that shows one `extent`; of `alphabet` only, if one is given."""
    engine = _engine(language)
    engine.SetPageSegMode(_SEGMENTATION[extent])
    engine.SetVariable("tessedit_char_whitelist", alphabet)
    _show(engine, image, dpi)
    table = engine.GetTSVText(0) if engine.Recognize() else ""
    engine.Clear()
    return _parsed(table)


def upright_turn(page: np.ndarray) -> int:
    """The clockwise turn that sets a page's characters upright, whichever way its lines run."""
    engine = _engine("osd")
    _show(engine, page, dpi=300)
    found = engine.DetectOrientationScript()
    return -found["orient_deg"] % 360 if found and found["orient_conf"] > _SURE_TURN else 0


def _show(engine: Any, image: np.ndarray, dpi: float) -> None:
    height, width = image.shape
    engine.SetImageBytes(image.tobytes(), width, height, 1, width)
    engine.SetSourceResolution(round(min(max(dpi, 70), 2400)))


@cache
def _engine(language: str) -> Any:
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # pages are read in parallel instead
    import tesserocr

    settings = {
        "debug_file": os.devnull,
        "tessedit_do_invert": "0",  # it would read every doubtful line a second time, inverted
        # It would take the first letters of some lines for a line that runs down the page.
        "textord_tabfind_vertical_text": str(int(is_written_downwards(language))),
        "textord_all_prop": "1",  # only the old engine cares about fixed pitch
        "paragraph_text_based": "0",
        "tessedit_enable_doc_dict": "0",  # what one page says must not sway the reading of the next
        "textord_tabfind_find_tables": "0",  # tables are found later, from the words
    }
    return tesserocr.PyTessBaseAPI(
        path=str(folder_with(language)),
        lang=language,
        oem=tesserocr.OEM.DEFAULT if language == "osd" else tesserocr.OEM.LSTM_ONLY,
        variables=settings,
    )


def _parsed(table: str) -> Reading:
    """Tesseract's table has a row for each line (level 4), followed by its words (level 5)."""
    texts, numbers, lines, line = [], [], [], 0
    for row in table.splitlines():
        level, *_, left, top, width, height, confidence, text = row.split("\t")
        line += level == "4"
        if level == "5" and text.strip():
            texts.append(text.strip())
            numbers.append((left, top, width, height, confidence))
            lines.append(line)
    rows = np.array(numbers, float).reshape(-1, 5)
    boxes = np.hstack([rows[:, :2], rows[:, :2] + rows[:, 2:4]])
    return Reading(texts, boxes, rows[:, 4] / 100, lines)
