"""Finds the print on a page: off the table in a photo, level, and at a standard width."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from docdb.forms.geometry import (
    UNIT_SQUARE,
    Size,
    halve,
    resample,
    scaling,
    shifting,
    size_of,
    transform,
    turning,
)
from docdb.forms.tuning import AUTO


class Sheet:
    """A grey page, which can be looked at through any map without aliasing."""

    def __init__(self, grey: np.ndarray) -> None:
        self.size = size_of(grey)
        self._levels = [grey]
        while max(self._levels[-1].shape) > 300 and min(self._levels[-1].shape) > 8:
            self._levels.append(halve(self._levels[-1]))

    def sample(self, to_sheet: np.ndarray, size: Size) -> np.ndarray:
        middle = transform(to_sheet, UNIT_SQUARE + np.divide(size, 2))
        step = max(float(np.linalg.norm(middle[2] - middle[0])) / np.sqrt(2), 1)
        level = min(int(np.log2(step) + 0.35), len(self._levels) - 1)
        return resample(self._levels[level], scaling(0.5**level) @ to_sheet, size)

    @property
    def is_blank(self) -> bool:
        return self._survey is None

    @property
    def turns(self) -> tuple[int, int]:
        """The turn, 0 or 90, that probably lays the lines of text across, then the other."""
        return (90, 0) if self._survey and self._survey.is_sideways else (0, 90)

    @property
    def print_width(self) -> float:
        """In the sheet's own pixels. The sheet must not be blank."""
        ends = transform(self.frame(self.turns[0]).to_sheet, UNIT_SQUARE[:2] * AUTO.frame_width)
        return float(np.linalg.norm(ends[1] - ends[0]))

    def frame(self, turn: int = 0) -> "Frame":
        """The print after a clockwise turn. The sheet must not be blank."""
        assert self._survey
        rotation = turning(turn + self._survey.levelling)
        ink = np.sort(transform(rotation, self._survey.ink), axis=0)
        low, left, right, high = ink[(np.array([0.001, 0.02, 0.98, 0.999]) * len(ink)).astype(int)]
        width = max(right[0] - left[0], 40)
        # A lone line near the print is a foot, with the edition; one further off is dirt.
        low, high = np.maximum(ink[0], low - width / 3), np.minimum(ink[-1], high + width / 3)
        step, margin = width / AUTO.frame_width, width / 30
        size = np.minimum((high - low + 2 * margin) / step, AUTO.longest_frame).astype(int)
        to_survey = rotation.T @ shifting(*(low - margin)) @ scaling(step)
        return Frame(self, self._survey.to_sheet @ to_survey, (int(size[0]), int(size[1])))

    def whole(self, turn: int, area: float) -> "Frame":
        """All of the paper after a clockwise turn, level, in about that many pixels."""
        assert self._survey
        paper, step = np.array(self._survey.size), np.sqrt(AUTO.survey_area / area)
        width, height = ((paper[::-1] if turn % 180 else paper) / step).astype(int).clip(1).tolist()
        rotation = turning(turn + self._survey.levelling).T @ scaling(step)
        to_survey = shifting(*paper / 2) @ rotation @ shifting(-width / 2, -height / 2)
        return Frame(self, self._survey.to_sheet @ to_survey, (width, height))

    @cached_property
    def _survey(self) -> "_Survey | None":
        to_sheet, size = np.eye(3), np.array(self.size, float)
        corners = _paper_corners(self._levels[-1])
        if corners is not None:
            corners *= 2 ** (len(self._levels) - 1)
            edges = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
            size = (edges[:2] + edges[2:]) / 2
            to_sheet = cv2.getPerspectiveTransform(np.float32(UNIT_SQUARE * size), corners)
        step = np.sqrt(size.prod() / AUTO.survey_area)
        to_sheet = to_sheet @ scaling(step)
        width, height = np.maximum(size / step, 16).astype(int)
        ink = _ink(self.sample(to_sheet, (width, height)))
        if cv2.countNonZero(ink) < AUTO.least_ink * ink.size:
            return None
        places = cv2.findNonZero(ink).reshape(-1, 2)
        return _Survey(
            to_sheet, size_of(ink), np.float32(places[:: 1 + len(places) // 4000]), *_lines(ink)
        )


@dataclass(frozen=True)
class Frame:
    """A window on a sheet."""

    sheet: Sheet
    to_sheet: np.ndarray
    size: Size

    def image(self, zoom: float) -> np.ndarray:
        size = round(self.size[0] * zoom), round(self.size[1] * zoom)
        return self.sheet.sample(self.to_sheet @ scaling(1 / zoom), size)

    def through(self, to_frame: np.ndarray, size: Size) -> "Frame":
        """The same sheet, as laid over another frame."""
        return Frame(self.sheet, self.to_sheet @ to_frame, size)

    def upside_down(self) -> "Frame":
        return self.through(shifting(*self.size) @ scaling(-1), self.size)

    @property
    def to_page(self) -> np.ndarray:
        """To the sheet's own coordinates, from 0 to 1."""
        return scaling(*np.reciprocal(np.float64(self.sheet.size))) @ self.to_sheet


@dataclass(frozen=True)
class _Survey:
    to_sheet: np.ndarray
    size: Size
    ink: np.ndarray  # an even sample of the inked places
    levelling: float  # degrees clockwise
    is_sideways: bool


def strokes(grey: np.ndarray, widest: int) -> np.ndarray:
    """How much darker each pixel is than the paper around it: shadows and black edges drop out."""
    return cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((widest, widest), np.uint8))


def _paper_corners(small: np.ndarray) -> np.ndarray | None:
    """The corners of a sheet that lies on something darker, clockwise from the top left."""
    closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    bright = cv2.threshold(closed, 0, 1, cv2.THRESH_OTSU)[1]
    if not bright.any() or np.r_[bright[0], bright[-1], bright[:, 0], bright[:, -1]].mean() > 0.5:
        return None
    outlines = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    outline = max(outlines, key=cv2.contourArea)
    area, hull = cv2.contourArea(outline), cv2.convexHull(outline)
    if area < 0.05 * small.size or len(hull) < 4:
        return None
    corners = np.float32(cv2.approxPolyN(hull, 4)).reshape(4, 2) + 0.5
    if area < 0.85 * cv2.contourArea(corners):
        return None
    x, y = (corners - corners.mean(axis=0)).T
    return corners[np.argsort(np.arctan2(y, x))]


def _ink(grey: np.ndarray) -> np.ndarray:
    """A mask of the print, without the long streaks and paper edges that scanners add."""
    dark = strokes(grey, 7)
    counts = cv2.calcHist([dark], [0], None, [256], [0, 256]).ravel()
    darkest = np.searchsorted(counts.cumsum(), 0.997 * dark.size)
    ink = cv2.threshold(dark, max(AUTO.faintest_ink, 0.3 * darkest), 1, cv2.THRESH_BINARY)[1]
    thick = cv2.dilate(ink, np.ones((2, 2), np.uint8))
    for streak in (25, 1), (1, 75):
        ink = cv2.subtract(ink, cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(streak, np.uint8)))
    ink[:5] = ink[-5:] = ink[:, :5] = ink[:, -5:] = 0
    return ink


_SPECTRUM = 256
_RAYS = np.exp(1j * np.radians(np.arange(180)))[:, None] * np.arange(10, 110, 2)
_RAYS_X, _RAYS_Y = np.float32(_RAYS.real), np.float32(_RAYS.imag)


def _lines(ink: np.ndarray) -> tuple[float, bool]:
    """The turn that levels the lines of text, and whether they run down the page.

    Parallel lines put their energy on one ray of the spectrum.
    """
    shrink = _SPECTRUM / max(ink.shape)
    size = (_SPECTRUM, _SPECTRUM)
    blurred = cv2.blur(np.float32(ink), (2, 2))
    small = cv2.warpAffine(blurred, scaling(shrink)[:2], size)
    power = cv2.magnitude(*cv2.split(cv2.dft(small, flags=cv2.DFT_COMPLEX_OUTPUT)))
    rays = cv2.remap(power, _RAYS_X, _RAYS_Y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    energy = np.square(rays).sum(axis=1)
    angle = int(np.argmax(energy[:90] + energy[90:]))
    skew = (angle + 45) % 90 - 45
    return -skew, bool(energy[skew] > energy[skew + 90])
