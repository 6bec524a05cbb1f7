"""Finds the print on a page: off the table in a photo, level, and at a standard width."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from docdb.forms.matching.geometry import (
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
        self._windows: dict[int, tuple[np.ndarray, Size]] = {}  # of its frames, by turn
        while max(self._levels[-1].shape) > 300 and min(self._levels[-1].shape) > 8:
            self._levels.append(halve(self._levels[-1]))

    def sample(self, to_sheet: np.ndarray, size: Size) -> np.ndarray:
        return resample(*self._level_for(to_sheet, np.divide(size, 2)), size)

    def sample_windows(self, to_sheet: np.ndarray, corners: np.ndarray, size: Size) -> np.ndarray:
        """Small parts of what `sample` would give, at a fraction of its cost."""
        level, to_level = self._level_for(to_sheet, corners.mean(axis=0))
        x, y = np.divmod(np.arange(size[0] * size[1]), size[0])[::-1]
        first = transform(to_level, corners[0] + np.column_stack([x, y]))
        offsets, starts = (first - first[0]).T, transform(to_level, corners + 0.5) - 0.5
        across, down = starts[:, :1] + offsets[0], starts[:, 1:] + offsets[1]
        pixels = cv2.remap(level, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return pixels.reshape(-1, size[1], size[0])

    def _level_for(self, to_sheet: np.ndarray, place: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The smallest copy of the page that is about as fine as the map, and the map to that."""
        step = max(math.dist(*transform(to_sheet, UNIT_SQUARE[::2] + place)) / math.sqrt(2), 1)
        level = min(int(math.log2(step) + 0.35), len(self._levels) - 1)
        return self._levels[level], scaling(0.5**level) @ to_sheet

    @property
    def is_blank(self) -> bool:
        return self._survey is None

    @property
    def is_photo(self) -> bool:
        """Whether the paper was found lying on something."""
        return bool(self._survey and self._survey.to_sheet[2, :2].any())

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
        if turn not in self._windows:
            self._windows[turn] = self._window(turn)
        return Frame(self, *self._windows[turn])

    def _window(self, turn: int) -> tuple[np.ndarray, Size]:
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
        return self._survey.to_sheet @ to_survey, (int(size[0]), int(size[1]))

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
        to_sheet, size = scaling(1), np.array(self.size, np.float32)
        corners = _paper_corners(self._levels[-1])
        if corners is not None:
            corners *= 2 ** (len(self._levels) - 1)
            edges = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
            size = (edges[:2] + edges[2:]) / 2
            to_sheet = cv2.getPerspectiveTransform((UNIT_SQUARE * size).astype(np.float32), corners)
        step = np.sqrt(size.prod() / AUTO.survey_area)
        to_sheet = to_sheet @ scaling(step)
        width, height = np.maximum(size / step, 16).astype(int)
        ink = _ink(self.sample(to_sheet, (width, height)))
        if cv2.countNonZero(ink) < AUTO.least_ink * ink.size:
            return None
        places = cv2.findNonZero(ink).reshape(-1, 2)
        return _Survey(to_sheet, size_of(ink), places[:: 1 + len(places) // 2500], *_lines(ink))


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
        return scaling(*np.divide(1, self.sheet.size)) @ self.to_sheet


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
    border = np.concatenate([bright[0], bright[-1], bright[:, 0], bright[:, -1]])
    if border.mean() > 0.6:
        return None
    outlines = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    sheets = [
        corners for outline in outlines if (corners := _quadrangle(outline, small)) is not None
    ]
    if not sheets:
        return None
    middle = np.divide(size_of(small), 2)
    corners = min(sheets, key=lambda each: math.dist(each.mean(axis=0), middle))
    x, y = (corners - corners.mean(axis=0)).T
    return corners[np.argsort(np.arctan2(y, x))]


def _quadrangle(outline: np.ndarray, small: np.ndarray) -> np.ndarray | None:
    """The four corners of a bright region, if it is large and has a sheet's shape."""
    area = cv2.contourArea(outline)
    if area < 0.05 * small.size or len(hull := cv2.convexHull(outline)) < 4:
        return None
    corners = cv2.approxPolyN(hull, 4).astype(np.float32).reshape(4, 2) + 0.5
    # The lit half of a creased page is no sheet, nor is a white box on a tinted form.
    is_inside = ((corners > 2) & (corners < np.subtract(size_of(small), 2))).all(axis=1)
    mask = cv2.fillConvexPoly(np.zeros_like(small), hull, 1).astype(bool)
    if is_inside.sum() < 3 or area < 0.85 * cv2.contourArea(corners) or mask.all():
        return None
    return corners if np.median(small[~mask]) < 0.75 * np.median(small[mask]) else None


def _ink(grey: np.ndarray) -> np.ndarray:
    """A mask of the print, without the long streaks and paper edges that scanners add."""
    dark = strokes(grey, 7)
    counts = np.bincount(dark[::3, ::3].ravel())
    darkest = np.searchsorted(counts.cumsum(), 0.997 * counts.sum())
    ink = cv2.threshold(dark, max(AUTO.faintest_ink, 0.3 * darkest), 1, cv2.THRESH_BINARY)[1]
    thick = cv2.dilate(ink, np.ones((2, 2), np.uint8))
    for streak in (25, 1), (1, 75):
        ink = cv2.subtract(ink, cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(streak, np.uint8)))
    ink[:5] = ink[-5:] = ink[:, :5] = ink[:, -5:] = 0
    return ink


_SPECTRUM = 256
_RAYS = np.exp(1j * np.radians(np.arange(180)))[:, None] * np.arange(10, 110, 2)
_RAYS_X, _RAYS_Y = _RAYS.real.astype(np.float32), _RAYS.imag.astype(np.float32)


def _lines(ink: np.ndarray) -> tuple[float, bool]:
    """The turn that levels the lines of text, and whether they run down the page.

    Parallel lines put their energy on one ray of the spectrum.
    """
    shrink = _SPECTRUM / max(ink.shape)
    size = (_SPECTRUM, _SPECTRUM)
    blurred = cv2.blur(ink.astype(np.float32), (2, 2))
    small = cv2.warpAffine(blurred, scaling(shrink)[:2], size)
    power = cv2.magnitude(*cv2.split(cv2.dft(small, flags=cv2.DFT_COMPLEX_OUTPUT)))
    rays = cv2.remap(power, _RAYS_X, _RAYS_Y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    energy = np.square(rays).sum(axis=1)
    angle = int(np.argmax(energy[:90] + energy[90:]))
    skew = (angle + 45) % 90 - 45
    return -skew, bool(energy[skew] > energy[skew + 90])
