"""Finds the lines of print among the boxes of a page's letters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from docdb.reading.words import letter_shape
from docdb.text.batched.blots import as_letters


@dataclass(frozen=True)
class LineSettings:
    """Lengths are in the height of the letters."""

    core: float = 0.2  # above and below a letter's middle: those of two lines never meet
    reach: float = 0.95  # to either side of a letter: half of the room of a typewriter's stop
    cell: float = 0.12  # the grid on which those are drawn
    astray: float = 0.08  # share of a run's letters off its line, from which it is several lines
    usual: tuple[float, float] = (0.6, 1.7)  # what is lower or taller may have tied those together
    sloping: float = 8  # length from which a line's own slope can be measured
    steepest: float = 0.08  # rise over length
    squat: float = 0.8  # width from which letters are small ones rather than capitals
    capitals: tuple[float, float] = (1.28, 1.65)  # how much taller than those capitals are
    band: tuple[float, float] = (-0.3, 1.15)  # over a baseline, where a line's commas and dots lie
    beside: float = 0.8  # beyond a line's letters, where a stop or a minus may stand
    unseen: int = 4  # beyond them, where letters that touch a frame are sought
    stroke: float = 0.25  # of ink in a column of such a letter; a rule through it has less
    adjoining: float = 0.55  # between such columns in one word
    least_height: float = 6  # pixels
    small: float = 0.55  # of the page's letters: what is lower is a line only if shaped like one


SETTINGS = LineSettings()


@dataclass(frozen=True)
class TextLine:
    """In pixels. `baseline` is its level at the page's left edge; `height` is its capitals'."""

    letters: np.ndarray
    left: float
    right: float
    baseline: float
    slope: float
    height: float
    letter_width: float

    def foot(self, x: float | np.ndarray) -> np.ndarray:
        """The level of its baseline at a place."""
        return self.baseline + self.slope * np.asarray(x)

    def rise(self, boxes: np.ndarray) -> np.ndarray:
        """How far the middles of boxes lie over its baseline, in its height."""
        x0, y0, x1, y1 = boxes.T
        return (self.foot((x0 + x1) / 2) - (y0 + y1) / 2) / self.height


def find_lines(letters: np.ndarray) -> list[TextLine]:
    """Row by row from the top, and in a row from the left. A wide gap ends a line."""
    typical = letter_shape(letters)[1]
    if not len(letters := as_letters(letters, typical)):
        return []
    lines = [line for run in _runs(letters, typical) for line in _untangled(run)]
    return _in_rows([line for line in _with_parts(lines) if _is_lettering(line, typical)])


def to_end_of_ink(line: TextLine, grey: np.ndarray) -> TextLine:
    """With the letters at its ends that are no blots of their own, as where they touch a frame."""
    height, boxes = round(line.height), [line.letters]
    for end, way in (int(line.letters[:, 0].min()), -1), (int(line.letters[:, 2].max()), 1):
        foot = max(0, round(float(line.foot(end))))
        start, stop = sorted((end, max(0, end + way * SETTINGS.unseen * height)))
        is_ink = grey[max(0, foot - height) : foot, start:stop][:, ::way] < 128
        strokes = np.flatnonzero(is_ink.sum(axis=0) > SETTINGS.stroke * height)
        if len(strokes) > 1 and strokes[0] < SETTINGS.adjoining * height:
            last = strokes[np.diff(strokes, append=np.inf) > SETTINGS.adjoining * height][0]
            if last - strokes[0] > SETTINGS.stroke * height:  # or it is a rule
                left, right = sorted((end, end + way * (last + 1)))
                boxes.append(np.array([[left, foot - height, right, foot]]))
    return _with_letters(line, np.vstack(boxes)) if len(boxes) > 1 else line


def _with_letters(line: TextLine, letters: np.ndarray) -> TextLine:
    margin = round(SETTINGS.beside * line.height)
    left, right = letters[:, 0].min() - margin, letters[:, 2].max() + margin
    return replace(line, letters=letters, left=left, right=right)


def line_in(grey: np.ndarray) -> TextLine:
    """The one line in a close crop."""
    ink = (grey <= (255 + int(grey.min())) // 2).view(np.uint8)
    outlines = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    blots = np.array(sorted(tuple(cv2.boundingRect(each)) for each in outlines), float)
    letters = blots[blots[:, 3] > SETTINGS.small**2 * blots[:, 3].max()]
    line = _fitted(np.hstack([letters[:, :2], letters[:, :2] + letters[:, 2:]]))
    return replace(line, left=0, right=grey.shape[1])


def _runs(letters: np.ndarray, typical: float, strictness: float = 1) -> list[np.ndarray]:
    """The letters whose cores meet when they are drawn out sideways, each run from the left."""
    x0, y0, x1, y1 = (letters - np.tile(letters[:, :2].min(axis=0), 2)).T
    middles, heights = (y0 + y1) / 2, y1 - y0
    reach = SETTINGS.reach / strictness * np.clip(heights, typical, 3 * typical)
    core = SETTINGS.core * heights
    cores = np.column_stack([x0 - reach, middles - core, x1 + reach, middles + core])
    cell = SETTINGS.cell * typical
    cells = (cores.clip(0) / (2 * cell, cell, 2 * cell, cell)).astype(int)
    canvas = np.zeros(cells[:, :1:-1].max(axis=0) + 1, np.uint8)
    for left, top, right, bottom in cells.tolist():
        canvas[top : max(bottom, top + 1), left : right + 1] = 1
    runs = cv2.connectedComponents(canvas, connectivity=4)[1][cells[:, 1], cells[:, 0]]
    order = np.lexsort((x0, runs))
    return np.split(letters[order], np.flatnonzero(np.diff(runs[order])) + 1)


def _untangled(run: np.ndarray, tries: int = 3) -> Iterator[TextLine]:
    """A run's line; or its lines, if a drop capital, a bracket or a curl has tied several."""
    line = _fitted(run)
    if len(run) < 3 or not tries:
        yield line
        return
    heights = run[:, 3] - run[:, 1]
    usual, (low, high) = _quantile(heights, 0.5), SETTINGS.usual
    rise = line.rise(run)
    is_astray = ((rise < -SETTINGS.core / 2) | (rise > 1)) & (heights > low * usual)
    if is_astray.mean() < SETTINGS.astray and line.height < high * _quantile(heights, 0.8):
        yield line
        return
    is_usual = (heights > low * usual) & (heights < high * usual)
    if is_usual.all() and tries == 1:
        parts = np.array_split(run, 2)
    else:
        parts = _runs(run[is_usual], usual, strictness=1 if tries == 3 else 1.5)
    for part in parts:
        yield from _untangled(part, tries - 1)
    if (is_tall := heights >= high * usual).any():
        yield from map(_fitted, _runs(run[is_tall], usual))


def _fitted(letters: np.ndarray) -> TextLine:
    heights = letters[:, 3] - letters[:, 1]
    x0, tops, x1, feet = letters[heights > 0.55 * _quantile(heights, 0.75)].T
    left, right, x = letters[:, 0].min(), letters[:, 2].max(), (x0 + x1) / 2
    half, slope = len(x) // 2, 0.0
    if half > 2 and right - left > SETTINGS.sloping * _quantile(heights, 0.75):
        slopes = (feet[-half:] - feet[:half]) / np.maximum(x[-half:] - x[:half], 1)
        slope = min(max(_quantile(slopes, 0.5), -SETTINGS.steepest), SETTINGS.steepest)
    baseline = _quantile(feet - slope * x, 0.4)
    rises, width = baseline - tops + slope * x, _quantile(x1 - x0, 0.5)
    height, (low, high) = max(1, _quantile(rises, 0.87)), SETTINGS.capitals
    if width > SETTINGS.squat * height and low * height < rises.max() < high * height:
        height = rises.max()  # nearly all are small letters, as in Cyrillic
    margin = round(SETTINGS.beside * height)
    return TextLine(letters, left - margin, right + margin, baseline, slope, height, width)


def _with_parts(lines: list[TextLine]) -> list[TextLine]:
    """Each with the lesser runs that lie on it: commas, accents and bits of broken letters."""
    boxes = np.array(
        [(*e.letters[:, :2].min(axis=0), *e.letters[:, 2:].max(axis=0)) for e in lines]
    )
    heights, counts = np.array([(line.height, len(line.letters)) for line in lines]).T
    is_free, whole = np.ones(len(lines), bool), []
    for at in np.argsort(boxes[:, 0] - boxes[:, 2]).tolist():  # the longest first
        if not is_free[at]:
            continue
        line, is_free[at] = lines[at], False
        rise, (low, high) = line.rise(boxes), SETTINGS.band
        is_part = is_free & (boxes[:, 2] > line.left) & (boxes[:, 0] < line.right)
        is_part &= (rise > low) & (rise < high) & (heights < SETTINGS.usual[1] * line.height)
        is_part &= (counts < 3) | (SETTINGS.usual[1] * heights > line.height)
        if is_part.any():
            is_free &= ~is_part
            letters = np.vstack(
                [line.letters, *(lines[i].letters for i in np.flatnonzero(is_part))]
            )
            line = _with_letters(line, letters)
        whole.append(line)
    return whole


def _is_lettering(line: TextLine, typical: float) -> bool:
    """Rather than specks or a row of dashes."""
    is_shaped = len(line.letters) > 2 and line.letter_width < 1.3 * line.height
    is_large = line.height > SETTINGS.small * typical
    return line.height >= SETTINGS.least_height and (is_large or is_shaped)


def _in_rows(lines: list[TextLine]) -> list[TextLine]:
    rows: list[list[TextLine]] = []
    level = -np.inf
    for foot, at in sorted((float(line.foot(line.left)), at) for at, line in enumerate(lines)):
        if foot - level > lines[at].height / 2:
            rows.append([])
            level = foot
        rows[-1].append(lines[at])
    return [line for row in rows for line in sorted(row, key=lambda line: line.left)]


def _quantile(values: np.ndarray, share: float) -> float:
    """NumPy's own takes forty times as long over so few."""
    return sorted(values.tolist())[int(share * len(values))]
