"""Reads pixels with PP-OCR's models: one finds the lines of a page, the other reads a line."""

import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any

import cv2
import lazy_loader
import numpy as np

from docdb.errors import UsageError
from docdb.reading.page import resized
from docdb.reading.words import letter_shape, moved, stretches
from docdb.text.languages import is_written_downwards
from docdb.text.paddle_models import DETECTOR, RECOGNISER, Model, published_alphabet
from docdb.text.reader import Reading

onnxruntime = lazy_loader.load("onnxruntime")  # born-digital pages never need it


@dataclass(frozen=True)
class PaddleSettings:
    """The models' time grows with the pixels that they are shown, so they see few."""

    found_height: float = 10  # pixels of a typical letter at which lines are still found
    most_found_pixels: int = 2_500_000  # shown to the detector at once; each takes 500 bytes
    text: float = 0.3  # the detector's score above which a pixel is the core of a line
    line: float = 0.5  # and the mean that a core must have
    unshrink: float = 1.6  # a line reaches beyond its core by this times area over perimeter
    letter_shape: float = 0.58  # width over height, to which a page's letters are narrowed
    widening: tuple[float, float] = (0.7, 1.0)  # the least and most; beyond these letters drop out
    # For each attempt at a line, how much it is widened, and its margin.
    attempts: tuple[tuple[float, float], ...] = ((1.0, 0.25), (1.25, 0.15), (0.8, 0.4), (1.1, 0.35))
    paper: int = 200  # grey level from which nothing is there to read
    widest_gap: float = 0.4  # of a line's height, as shown
    space: float = 0.4  # of a line's height: paper between two letters that parts them into words
    space_step: float = 1.6  # if they are also this many times further apart than most
    foreign: float = 0.02  # weight of other scripts' characters in a value of a Latin document
    longest: int = 4000  # pixels of a line as shown; attention costs their square
    # The probability of a word's weakest letter, and what that is on the common scale.
    probabilities: tuple[float, ...] = (0, 0.5, 0.8, 0.95, 0.99, 1)
    confidences: tuple[float, ...] = (0, 0.45, 0.7, 0.85, 0.92, 0.99)


SETTINGS = PaddleSettings()
_WORD, _HAN = re.compile(r"\S+"), re.compile("[\u3040-\u9fff]")
_LATIN = re.compile("[ -\u024f\u1e00-\u1eff\u2010-\u20bf]?")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # signs as Chinese sets them
_LINE_HEIGHT, _STEP, _GRID = 48, 8, 32  # pixels, fixed by the models: a line, a letter, a page


@dataclass
class Paddle:
    """A slower `Reader` that is better at faded print, typewriting and hand print."""

    language: str = "eng"
    name: str = "paddle"
    attempts: int = len(SETTINGS.attempts)
    reads_handwriting: bool = True
    drops_lone_words: bool = True

    def read_page(self, grey: np.ndarray, letters: np.ndarray, dpi: float) -> Reading:
        if not len(letters):
            return Reading.of_lines([])
        width, height = letter_shape(letters)
        widening = np.clip(SETTINGS.letter_shape * height / width, *SETTINGS.widening)
        return Reading.of_lines(
            [_read_at(grey, line, widening) for line in _find_lines(grey, height)]
        )

    def read_line(self, grey: np.ndarray, height: float, attempt: int = 0) -> Reading:
        widening, margin = SETTINGS.attempts[attempt]
        pad = max(1, round(height * (0.5 + margin) - min(len(grey), 1.3 * height) / 2))
        line = 255 - cv2.normalize(255 - grey, None, 0, 255, cv2.NORM_MINMAX)
        # A short value has no context to say that its script is Latin.
        priors = 1.0 if is_written_downwards(self.language) else _latin_priors()
        return _read(np.pad(line, pad, constant_values=255), widening, priors).mapped(shift=-pad)


def _find_lines(grey: np.ndarray, letter: float) -> list[np.ndarray]:
    """Three corners of each line, from the top: its top left, top right and bottom left."""
    left, top, width, height = cv2.boundingRect((grey < 200).view(np.uint8))
    if not width:
        return []
    low = np.maximum((left - letter, top - letter), 0).astype(int)
    inked = grey[low[1] : int(top + height + letter), low[0] : int(left + width + letter)]
    zoom = min(SETTINGS.found_height / letter, (SETTINGS.most_found_pixels / inked.size) ** 0.5)
    size = np.maximum(np.rint(np.array(inked.shape[::-1]) * zoom / _GRID), 1).astype(int) * _GRID
    scores = _run(DETECTOR, resized(inked, (int(size[0]), int(size[1]))))[0]
    cores = cv2.dilate((scores > SETTINGS.text).view(np.uint8), np.ones((2, 2), np.uint8))
    lines = []
    for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, across, down = cv2.boundingRect(outline)
        window = np.s_[y : y + down, x : x + across]
        if min(across, down) > 2 and scores[window][cores[window] > 0].mean() > SETTINGS.line:
            lines.append(_around(outline) * (inked.shape[::-1] / size) + low)
    return sorted(lines, key=lambda corners: corners[0, 1])


def _around(core: np.ndarray) -> np.ndarray:
    """The corners of the line of which the detector marks the core."""
    centre, (length, height), degrees = cv2.minAreaRect(core)
    quarters = round(degrees / 90)
    if quarters % 2:
        length, height = height, length
    is_short = max(length, height) < 3 * min(length, height)  # its slant is chance
    angle = 0 if is_short else np.radians(degrees - 90 * quarters)
    reach = SETTINGS.unshrink * length * height / (2 * (length + height))
    along = np.array([np.cos(angle), np.sin(angle)]) * (length / 2 + reach)
    down = np.array([-np.sin(angle), np.cos(angle)]) * (height / 2 + reach)
    return np.array([-along - down, along - down, down - along]) + centre


def _read_at(grey: np.ndarray, corners: np.ndarray, widening: float) -> Reading:
    """The words of a line of the page. One that runs up or down is tried both ways."""
    origin, (along, down) = corners[0], corners[1:] - corners[0]
    ways = [(origin, along, down)]
    if np.hypot(*down) > 2.5 * np.hypot(*along):
        ways = [(origin + down, -down, along), (origin + along, down, -along)]
    return max(
        (_read_along(grey, widening, *way) for way in ways), key=lambda each: each.confidence
    )


def _read_along(
    grey: np.ndarray, widening: float, origin: np.ndarray, along: np.ndarray, down: np.ndarray
) -> Reading:
    length, height = (max(1, round(np.hypot(*side))) for side in (along, down))
    to_page = np.column_stack([along / length, down / height, origin])
    manner = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    line = cv2.warpAffine(grey, to_page, (length, height), flags=manner, borderValue=(255,))
    reading = _read(line, widening)
    boxes = moved(reading.boxes, to_page).clip(0, grey.shape[::-1] * 2)
    return replace(reading, boxes=boxes)


def _read(line: np.ndarray, widening: float, priors: np.ndarray | float = 1.0) -> Reading:
    """The words of a line that has its margins. `priors` weigh the characters."""
    # Bare paper costs as much time as letters do, so wide gaps are closed up.
    is_marked = _inked_columns(line < SETTINGS.paper).view(np.uint8)
    reach = np.ones((1, round(SETTINGS.widest_gap * len(line)) | 1), np.uint8)
    columns = np.flatnonzero(cv2.dilate(is_marked[None], reach))
    if not len(columns):
        return Reading.of_lines([])
    wanted = len(columns) * widening * _LINE_HEIGHT / len(line)
    width = min(max(2, round(wanted / _STEP)) * _STEP, SETTINGS.longest)
    scores = _run(RECOGNISER, resized(line[:, columns], (width, _LINE_HEIGHT)))
    codes = (scores * priors).argmax(axis=1)
    alphabet, chances = _alphabet(), scores[np.arange(len(codes)), codes]
    # A letter lasts one step or more, and code 0 fills the steps between letters.
    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    chances = np.maximum.reduceat(chances, starts)[codes[starts] > 0]
    starts = starts[codes[starts] > 0]
    text = "".join(alphabet[code] for code in codes[starts])
    if not _HAN.search(text):
        text = text.translate(_FULL_WIDTH)
    places, ink = columns[(2 * starts + 1) * len(columns) // (2 * len(codes))], _ink(line)
    spans = _word_spans(text, places, ink)
    weakest = [chances[first:end].min() for first, end in spans]
    return Reading(
        [text[first:end] for first, end in spans],
        _word_boxes(ink, [(places[first], places[end - 1]) for first, end in spans]),
        np.interp(weakest, SETTINGS.probabilities, SETTINGS.confidences),
        [0] * len(spans),
    )


def _ink(line: np.ndarray) -> np.ndarray:
    return cv2.threshold(line, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]


def _inked_columns(ink: np.ndarray) -> np.ndarray:
    """Not counting the margins, into which other lines may reach."""
    return ink[len(ink) // 4 : len(ink) - len(ink) // 6].max(axis=0) > 0


def _word_spans(text: str, places: np.ndarray, ink: np.ndarray) -> list[tuple[int, int]]:
    """Where words begin and end. The model drops spaces, and would make 155.90 of 1 and 55.90."""
    steps, is_inked, cuts = np.diff(places), _inked_columns(ink), []
    for at in np.flatnonzero(steps > SETTINGS.space_step * np.median(steps)) if len(steps) else ():
        start, end = _widest_gap(is_inked, places[at], places[at + 1])
        if end - start > SETTINGS.space * len(ink):
            cuts.append(int(at) + 1)
    pieces = pairwise([0, *cuts, len(text)])
    return [word.span() for start, end in pieces for word in _WORD.finditer(text, start, end)]


def _word_boxes(ink: np.ndarray, spans: list[tuple[float, float]]) -> np.ndarray:
    """The boxes of the ink of words, of which the middles of the outer letters are known."""
    (height, length), is_inked = ink.shape, _inked_columns(ink)
    cuts = [0, *(sum(_widest_gap(is_inked, a[1], b[0])) // 2 for a, b in pairwise(spans)), length]
    boxes = []
    for (first, last), (start, end) in zip(spans, pairwise(cuts), strict=False):
        start, end = max(start, int(first - 0.6 * height)), min(end, int(last + 0.6 * height) + 1)
        columns = start + np.flatnonzero(is_inked[start:end])
        if len(columns):
            start, end = columns[0], columns[-1] + 1
        # The stretch of inked rows nearest the middle: the next line may reach into the margin.
        rows = stretches(ink[:, start:end].max(axis=1, initial=0) > 0, least=1) or [[0, height]]
        top, bottom = max(
            rows, key=lambda run: min(run[1], 0.8 * height) - max(run[0], 0.2 * height)
        )
        boxes.append((start, top, max(end, start + 1), bottom))
    return np.array(boxes, float).reshape(-1, 4)


def _widest_gap(is_inked: np.ndarray, left: float, right: float) -> tuple[int, int]:
    """The widest stretch of paper between two places; if there is none, their middle."""
    middle = int(right - left) // 2
    gaps = stretches(~is_inked[int(left) : int(right) + 1], least=1) or [[middle, middle]]
    start, end = max(gaps, key=lambda gap: gap[1] - gap[0])
    return int(left) + start, int(left) + end


def _run(model: Model, grey: np.ndarray) -> np.ndarray:
    pixels = grey.astype(np.float32) / 127.5 - 1
    return _session(model).run(None, {"x": np.repeat(pixels[None, None], 3, axis=1)})[0][0]


@cache
def _session(model: Model) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # pages are read in parallel instead
    options.enable_mem_pattern = False  # it plans for one shape, and no two lines are alike
    path = model.path()
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no other base
        raise UsageError(f"{path} is not a model that can be run: fetch it again.") from error


@cache
def _alphabet() -> list[str]:
    """The character of each of the recogniser's codes."""
    own = _session(RECOGNISER).get_modelmeta().custom_metadata_map.get("character")
    return ["", *(own.removesuffix("\n").split("\n") if own else published_alphabet()), " "]


@cache
def _latin_priors() -> np.ndarray:
    return np.array(
        [1 if _LATIN.fullmatch(e) else SETTINGS.foreign for e in _alphabet()], np.float32
    )
