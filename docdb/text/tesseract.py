"""The default reader: Tesseract's trained networks. No other module touches its program.

Pages in one European language go to `batched`, which runs the same network several times as fast.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import cv2
import lazy_loader
import numpy as np

from docdb.reading.words import letter_shape
from docdb.text.batched.page import PageReader
from docdb.text.languages import folder_with, is_written_downwards
from docdb.text.reader import Reading
from docdb.text.zeros import LANGUAGES_WITH_SLASHED_O, without_slashes

tesserocr = lazy_loader.load("tesserocr")  # born-digital pages never need it


@dataclass(frozen=True)
class TesseractSettings:
    """Lengths are in pixels."""

    few_letters: int = 100  # too few to say which size is typical
    letter_height: float = 18  # of a small letter; taller ones cost time and are read no better
    slip_height: float = 22  # of a letter on a slip, where most are capitals and digits
    slip_width: float = 50  # letter heights: narrower text, as of a receipt, has no columns
    letter_shape: float = 0.6  # width over height, as in a condensed face
    widening: tuple[float, float] = (0.72, 1.4)  # the least and most; beyond these errors grow
    longest: int = 30_000  # Tesseract counts pixels in 16 bits
    # For each attempt, a line's height and how much it is widened: Tesseract errs anew at each.
    attempts: tuple[tuple[int, float], ...] = ((26, 1.0), (22, 1.2), (30, 0.87), (25, 1.12))
    margin: int = 10  # of paper around a line, without which it drops the first letter
    sure_turn: float = 2.0  # on the scale of its orientation detector, where guesses stay below 1


SETTINGS = TesseractSettings()
_PAGE, _BLOCK, _LINE = 3, 6, 7  # its page segmentation modes
_LONE_LETTER = re.compile(r"(?i)([cosuvwxz])\1?")  # it cannot tell their case, and may give both


@dataclass
class Tesseract:
    """The default `Reader`. The common scale of confidence is its own."""

    language: str = "eng"
    name: str = "tesseract"
    reads_handwriting: bool = False

    @property
    def attempts(self) -> int:
        return len(SETTINGS.attempts) + 2 * (_batched(self.language) is not None)

    @property
    def drops_lone_words(self) -> bool:
        return _batched(self.language) is None

    def read_page(self, grey: np.ndarray, letters: np.ndarray, dpi: float) -> Reading:
        if not len(letters):
            return Reading.of_lines([])
        if batched := _batched(self.language):
            return batched.read(grey, letters)
        width, height = letter_shape(letters)
        is_slip = np.ptp(np.percentile(letters[:, ::2], (1, 99))) < SETTINGS.slip_width * height
        if is_written_downwards(self.language):
            across, down, is_slip = 1.0, 1.0, False
        elif len(letters) < SETTINGS.few_letters:
            smallest = (letters[:, 2:] - letters[:, :2]).max(axis=1).min()
            across, down, is_slip = *[min(1, 1.3 * SETTINGS.letter_height / smallest)] * 2, False
        else:
            # Its time grows with the length of the lines, and it reads narrow type as well.
            down = min((SETTINGS.slip_height if is_slip else SETTINGS.letter_height) / height, 2)
            across = down * np.clip(SETTINGS.letter_shape * height / width, *SETTINGS.widening)
        across, down = np.minimum((across, down), SETTINGS.longest / np.array(grey.shape[::-1]))
        if min(across, down) < 0.7:
            grey = cv2.GaussianBlur(grey, (0, 0), 0.3 / min(across, down))
        grey = cv2.resize(grey, None, fx=across, fy=down, interpolation=cv2.INTER_CUBIC)
        reading = self._read(grey, _BLOCK if is_slip else _PAGE, dpi * down)
        return reading.mapped(1 / across, 1 / down)

    def read_line(self, grey: np.ndarray, height: float, attempt: int = 0) -> Reading:
        if not np.ptp(grey):  # it would make up a word
            return Reading.of_lines([])
        further = attempt - len(SETTINGS.attempts)  # from 0 on, it is the batched reader's turn
        wanted, widening = SETTINGS.attempts[attempt if further < 0 else 0]
        zoom, (rows, columns) = wanted / height, grey.shape
        size = max(1, round(columns * zoom * widening)), max(1, round(rows * zoom))
        line = cv2.resize(grey, size, interpolation=cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA)
        line = 255 - cv2.normalize(255 - line, None, 0, 255, cv2.NORM_MINMAX)
        if LANGUAGES_WITH_SLASHED_O.isdisjoint(self.language.split("+")):
            line = without_slashes(line, wanted)
        line = np.pad(line, SETTINGS.margin, constant_values=255)
        batched = _batched(self.language) if further >= 0 else None
        reading = batched.read_crops([line], further)[0] if batched else self._read(line, _LINE)
        if columns < 2 * height and _LONE_LETTER.fullmatch(reading.text):
            reading = replace(reading, texts=[reading.text[0].upper()])
        return reading.mapped(shift=-SETTINGS.margin).mapped(columns / size[0], rows / size[1])

    def glance_at(self, lines: Sequence[np.ndarray]) -> list[Reading]:
        """The quickest reading of lines that have a margin of a fifth of their height."""
        if batched := _batched(self.language):
            return batched.read_crops(lines)
        return [self.read_line(line, len(line) / 1.4) for line in lines]

    def _read(self, grey: np.ndarray, segmentation: int, dpi: float = 300) -> Reading:
        engine = _engine(self.language)
        engine.SetPageSegMode(segmentation)
        _show(engine, grey, dpi)
        table = engine.GetTSVText(0) if engine.Recognize() else ""
        engine.Clear()
        return _parsed(table)


def upright_turn(page: np.ndarray) -> int:
    """The clockwise turn that sets a page's characters upright, whichever way its lines run."""
    engine = _engine("osd")
    _show(engine, page, dpi=300)
    found = engine.DetectOrientationScript()
    return -found["orient_deg"] % 360 if found and found["orient_conf"] > SETTINGS.sure_turn else 0


def _show(engine: Any, image: np.ndarray, dpi: float) -> None:
    height, width = image.shape
    engine.SetImageBytes(image.tobytes(), width, height, 1, width)
    engine.SetSourceResolution(round(min(max(dpi, 70), 2400)))


@cache
def _batched(language: str) -> PageReader | None:
    """None for what only Tesseract's own program can read: most scripts, or several languages."""
    if "+" in language:
        return None
    return PageReader.of(folder_with(language) / f"{language}.traineddata")


@cache
def _engine(language: str) -> Any:
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # pages are read in parallel instead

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
