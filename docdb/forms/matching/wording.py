"""Reads a page's words, and breaks them into phrases and into runs of letters to compare."""

import re
from collections import Counter
from itertools import takewhile
from typing import Literal, NamedTuple

import cv2
import numpy as np

from docdb.forms.matching.sheet import Frame, strokes
from docdb.forms.tuning import AUTO
from docdb.reading.words import Words
from docdb.text.reader import CONFIDENCE, Reader

_PHRASE_GAP = 1.5  # font sizes
_WIDEST_STROKE, _SPECK = 15, 7  # pixels, at the size for reading
_DPI = 200  # at which type has that size
_NOT_LETTER, _NOT_ALPHANUMERIC = re.compile(r"[\W\d_]"), re.compile(r"[\W_]")
_WORD = re.compile(r"[^\W_]{3}")
_NUMBER, _PRICE = re.compile(r"[^\W\d]\W*(\d[\d-]+\d)"), re.compile(r"\d[.,]\d\d\b(?![.,])")
KIND_OF_FORM = re.compile(
    r"\b(?:form|schedule|application|declaration|report|request|statement|notice|return|order"
    r"|renewal|claim|invoice|receipt|contract|certificate|questionnaire|affidavit"
    r"|worksheet|formular|formulaire|formulario|modulo|demande|solicitud|domanda|facture|factura"
    r"|fattura|factuur|quittung|\w*(?:antrag|rechnung|erklärung|bescheinigung|meldung))\b"
)

# How much of a page is read: all of it, the first few lines, or the head and the foot.
Excerpt = Literal["all", "heading", "edges"]


class Phrase(NamedTuple):
    """Words that stand close together on a line, in lower case. Lengths are the words' own."""

    text: str
    size: float
    baseline: float
    left: float
    right: float


def lines_of(words: Words) -> list[list[Phrase]]:
    """From the top down, each from the left."""
    rows = zip(words.baselines, words.boxes.tolist(), words.sizes, words.texts, strict=True)
    lines: list[tuple[float, list[tuple[float, float, float, str]]]] = []
    for baseline, (left, _, right, _), size, text in sorted(rows):
        if not lines or baseline - lines[-1][0] > size / 2:
            lines.append((baseline, []))
        lines[-1][1].append((left, right, size, text.lower()))
    return [_phrases(sorted(line), baseline) for baseline, line in lines]


def _phrases(line: list[tuple[float, float, float, str]], baseline: float) -> list[Phrase]:
    phrases: list[Phrase] = []
    end = None
    for left, right, size, text in line:
        if end is None or left - end > _PHRASE_GAP * size:
            phrases.append(Phrase(text, size, baseline, left, right))
        else:
            last = phrases[-1]
            phrases[-1] = last._replace(
                text=f"{last.text} {text}", size=max(last.size, size), right=right
            )
        end = right
    return phrases


def read_frame(frame: Frame, zoom: float, reader: Reader, excerpt: Excerpt = "all") -> Words:
    """The words of a page's print, in the frame's pixels. `zoom` is as for its tiles."""
    width, height = frame.size
    if excerpt == "heading":
        depth = AUTO.till_heading if zoom < AUTO.till_zoom else AUTO.form_heading
        height = min(height, round(depth * width))
    zoom *= AUTO.reading_zoom
    ink = strokes(frame.through(np.eye(3), (width, height)).image(zoom), _WIDEST_STROKE)
    darkest = max(float(np.quantile(ink[::4, ::4], 0.995)), AUTO.faintest_ink)
    if excerpt == "edges":
        edge = round(AUTO.read_edge * len(ink))
        ink[edge:-edge] = 0
    grey = 255 - cv2.convertScaleAbs(ink, alpha=255 / darkest)  # faded print is made black
    blots = cv2.connectedComponentsWithStats((grey < 128).view(np.uint8))[2][1:, :4]
    blots = blots[(blots[:, 3] > _SPECK) & (blots[:, 2:].max(axis=1) < 8 * _WIDEST_STROKE)]
    reading = reader.read_page(grey, np.hstack([blots[:, :2], blots[:, :2] + blots[:, 2:]]), _DPI)
    if excerpt == "heading":  # a torn edge is read as words too, and would pass for the first line
        reading = reading.where(reading.line_confidences >= CONFIDENCE.doubtful)
    if not reading.texts:
        return Words.of()
    return Words.from_ink(reading.texts, reading.boxes / zoom, reading.lines)


def letter_runs(words: Words, heading_lines: int | None = None) -> dict[str, float]:
    """The short runs of letters in the first so many lines, or in all, each with its weight.

    In a heading the first lines, with the name, weigh most, and figures count: they are a sender's
    numbers and not amounts.
    """
    dropped = _NOT_ALPHANUMERIC if heading_lines else _NOT_LETTER
    phrases = (
        filter(_may_name_sender, line) if heading_lines else line for line in lines_of(words)
    )
    lines = (dropped.sub("", "".join(phrase.text for phrase in line)) for line in phrases)
    kept = [line for line in lines if len(line) >= AUTO.shortest_line][:heading_lines]
    length = AUTO.run_length + (heading_lines is None)  # a whole page has most short runs
    return {
        line[at : at + length]: AUTO.heading_decay**place if heading_lines else 1.0
        for place, line in reversed(list(enumerate(kept)))
        for at in range(len(line) - length + 1)
    }


def _may_name_sender(phrase: Phrase) -> bool:
    """Unlike "tax invoice", which the till prints for all, and unlike dirt read as letters."""
    return bool(_WORD.search(phrase.text)) and not KIND_OF_FORM.search(phrase.text)


def sender_numbers(words: Words) -> set[str]:
    """The long runs of digits in a receipt's heading: of its tax id and its telephone."""
    lines = [" ".join(phrase.text for phrase in line) for line in lines_of(words)]
    heading = takewhile(lambda line: not _PRICE.search(line), lines[: AUTO.searched_lines])
    numbers = (found.replace("-", "") for line in heading for found in _NUMBER.findall(line))
    length = AUTO.sender_digits
    return {each[at : at + length] for each in numbers for at in range(len(each) - length + 1)}


def shared_runs(examples: list[dict[str, float]]) -> dict[str, float]:
    """Those that most of the legible examples have."""
    legible = [runs for runs in examples if len(runs) >= AUTO.least_runs]
    counts = Counter(run for runs in legible for run in runs)
    return {
        run: max(runs.get(run, 0) for runs in legible)
        for run, count in counts.items()
        if 2 * count > len(legible)
    }
