"""Makes a scan fit to read: even paper, ink told from paper, no borders and no specks."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from docdb.layout.geometry import blot_boxes
from docdb.layout.scan.contrast import as_print, blots_of, sheet_side
from docdb.layout.segment.marks import painted
from docdb.reading.page import resized
from docdb.reading.pose import Pose
from docdb.reading.words import moved, weighted_median


@dataclass(frozen=True)
class CleaningSettings:
    # Grey level up to which a pixel is ink; blur makes thin strokes lighter than half.
    ink: int = 150
    faint_ink: int = 210  # the same where print has faded to bits
    light: int = 225  # grey level from which a pixel may be a letter on a picture
    lettering_cells: int = 250  # along a sheet; such a letter has the dark within seven of them
    pictured: float = 0.02  # share of a page with a dark ground that is worth a search for them
    faint: int = 50  # grey levels of print that may only show through from the other side
    speck: float = 0.22  # of a letter's height; the dot of an i is about 0.2
    border: float = 0.25  # share of a side along which dark must hug the edge to be a border
    margin: float = 0.06  # share of the shorter side within which a border keeps to the edge
    blank: float = 0.00005  # share of the page inked by dirt at most; a short word inks more


SETTINGS = CleaningSettings()


@dataclass(frozen=True)
class Scan:
    """A cleaned page: `grey` on white paper, `ink` as 0 or 1, and the boxes of likely letters."""

    grey: np.ndarray
    ink: np.ndarray
    letters: np.ndarray
    ground: np.ndarray  # coarse: the shading and pictures that were taken from under the print
    strength: float  # the grey levels by which its print was darker than its ground

    @cached_property
    def letter_size(self) -> float:
        """The longer side of a typical letter, in pixels."""
        sides = (self.letters[:, 2:] - self.letters[:, :2]).max(axis=1)
        return weighted_median(sides, (self.letters[:, 2:] - self.letters[:, :2]).min(axis=1))

    @property
    def is_blank(self) -> bool:
        return cv2.countNonZero(self.ink) <= SETTINGS.blank * self.ink.size

    @property
    def is_faint(self) -> bool:
        return self.strength < SETTINGS.faint

    @property
    def has_dark_picture(self) -> bool:
        return bool((self.ground < SETTINGS.ink).mean() > SETTINGS.pictured)

    def as_shown(self, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        """The page with its ground again, at a width and height: in grey, and as ink."""
        ground = cv2.resize(self.ground, size)
        ink = (resized(self.ink * np.uint8(255), size) > 50) | (ground < SETTINGS.ink)
        return cv2.multiply(resized(self.grey, size), ground, scale=1 / 255), ink.view(np.uint8)

    def lines(self, turn: int, gap: float) -> np.ndarray:
        """The boxes of runs of letters, at most `gap` letters apart, after a quarter turn."""
        step = max(1, int(self.letter_size / 7))
        inner = self.letters - np.array([0, 0, step, step])  # or close lines would touch
        small = painted(tuple(side // step for side in self.ink.shape), inner, 1 / step)
        kernel = np.ones((1, int(gap * self.letter_size / step) | 1), np.uint8)
        return step * blot_boxes(cv2.morphologyEx(Pose(turn).apply(small), cv2.MORPH_CLOSE, kernel))

    def with_faint_ink(self) -> "Scan":
        """With lighter pixels as ink too, which makes whole letters of faded ones' bits."""
        ink = (self.grey < SETTINGS.faint_ink).view(np.uint8)
        return replace(self, ink=ink, letters=letters_among(blots_of(ink)[1], ink.shape))

    def stay_in_sight(self, pose: Pose) -> np.ndarray:
        """Which letters are still on the page in a pose."""
        size = self.ink.shape[::-1]
        letters = moved(self.letters, pose.matrix(*size))
        return np.all((letters >= 0) & (letters <= pose.size(*size) * 2), axis=1)

    def posed(self, pose: Pose) -> "Scan":
        if pose == Pose():
            return self
        paper = pose.apply((1 - self.ink) * np.uint8(255))
        return Scan(
            pose.apply(self.grey),
            (paper < 128).view(np.uint8),
            moved(self.letters, pose.matrix(*self.ink.shape[::-1]))[self.stay_in_sight(pose)],
            pose.apply(self.ground),
            self.strength,
        )


def letters_among(stats: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """The boxes of those of a page's blots that have the size and shape of a letter or a word."""
    stats = stats[1:]
    longer, shorter = stats[:, 2:4].max(axis=1), stats[:, 2:4].min(axis=1)
    stats = stats[(longer >= 7) & (longer < sheet_side(shape) / 6) & (longer < 12 * shorter)]
    return np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]).astype(float)


def clean(grey: np.ndarray) -> Scan:
    grey, ground, strength = as_print(grey)
    ink = cv2.threshold(grey, SETTINGS.ink, 1, cv2.THRESH_BINARY_INV)[1]
    blots, stats = blots_of(ink)
    stats[0] = 0  # the paper, whose box is undefined if there is none
    for blot in np.flatnonzero(_are_borders(stats, blots) | _are_specks(stats, ink.shape)):
        x, y, width, height, _ = stats[blot]
        window = np.s_[y : y + height, x : x + width]
        is_blot = blots[window] == blot
        ink[window][is_blot], grey[window][is_blot] = 0, 255
    areas, extents = blots_of((ground < SETTINGS.ink).view(np.uint8))
    for border in np.flatnonzero(_are_borders(extents, areas)):
        ground[areas == border] = 255
    return Scan(grey, ink, letters_among(stats, ink.shape), ground, strength)


def light_letters(grey: np.ndarray) -> Scan:
    """What is nearly white amid the dark, as the lettering on a picture is, as dark print."""
    step = max(1, sheet_side(grey.shape) // SETTINGS.lettering_cells)
    darkness = cv2.blur((grey[::step, ::step] < SETTINGS.light) * np.uint8(255), (15, 15))
    is_amid = cv2.resize(darkness, grey.shape[::-1]) > 115
    return clean(np.where(is_amid & (grey > SETTINGS.light), np.uint8(0), np.uint8(255)))


def _are_borders(stats: np.ndarray, blots: np.ndarray) -> np.ndarray:
    """Long blots that keep to the edge, or are hollow. A picture that fills the page is neither."""
    height, width = blots.shape
    size, middle = (
        np.array([width, height]),
        blots[height // 3 : -height // 3 : 4, width // 3 : -width // 3 : 4],
    )
    margin = round(SETTINGS.margin * min(width, height))
    corners, sides = stats[:, :2], stats[:, 2:4]
    at_edge = ((corners <= 0.004 * size) | (corners + sides >= 0.996 * size)).any(axis=1)
    is_long = (sides > SETTINGS.border * size).any(axis=1)
    inside = blots[margin : height - margin : 4, margin : width - margin : 4]
    is_thin = 16 * np.bincount(inside.ravel(), minlength=len(stats)) < 0.1 * stats[:, 4]
    is_hollow = (
        (sides > 0.9 * size).any(axis=1)
        & (np.bincount(middle.ravel(), minlength=len(stats)) < 0.1 * middle.size)
        & (stats[:, 4] > 0.02 * size.prod())
    )
    found = at_edge & is_long & (is_thin | is_hollow)
    found[0] = False  # the paper
    return found


def _are_specks(stats: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Tiny blots with no larger one near; those near letters are dots and broken strokes."""
    sides = stats[:, 2:4].max(axis=1)
    is_letter = (sides >= max(7, sheet_side(shape) / 400)) & (sides < sheet_side(shape) / 6)
    letter = np.median(sides[is_letter]) if is_letter.any() else max(7, sheet_side(shape) / 100)
    is_tiny = sides <= SETTINGS.speck * letter
    cells = ((stats[:, :2] + stats[:, 2:4] / 2) / letter).astype(int)
    is_busy = np.zeros(cells.max(axis=0)[::-1] + 1, np.uint8)
    is_busy[cells[~is_tiny, 1], cells[~is_tiny, 0]] = 1
    is_busy = cv2.dilate(is_busy, np.ones((3, 3), np.uint8))
    found = is_tiny & (is_busy[cells[:, 1], cells[:, 0]] == 0)
    found[0] = False
    return found
