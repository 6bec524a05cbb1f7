"""What is kept of one page of an example, and how much of its print another page shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from docdb.forms.alignment import Alignment, align, refit
from docdb.forms.correlation import Patches, correlate, cut, texture, textured
from docdb.forms.features import Features, find_features, joined
from docdb.forms.geometry import Size, transform
from docdb.forms.sheet import Frame, Sheet, strokes
from docdb.forms.tuning import AUTO

_CELL = 16  # pixels at a reference's zoom


@dataclass(frozen=True)
class Reference:
    size: Size  # of its frame
    to_image: np.ndarray  # from its frame to its upright image, from 0 to 1
    features: Features  # at several scales; those to index come first
    zoom: float  # of its frame, at which the tiles were cut
    tiles: Patches
    is_confirmed: bool = False  # whether the tiles are those that other examples show too


@dataclass(frozen=True)
class View:
    """A page, one way up."""

    frame: Frame
    features: Features

    @classmethod
    def of(cls, frame: Frame) -> "View":
        return cls(frame, find_features(frame))

    def upside_down(self) -> "View":
        return View(self.frame.upside_down(), self.features.upside_down(self.frame.size))


@dataclass(frozen=True)
class Match:
    """A page laid over a reference."""

    reference: Reference
    overlay: Frame  # the page, seen in the reference's frame
    correlations: np.ndarray  # for each tile, with the page
    shifts: np.ndarray  # for each tile, where, in pixels from its own place

    @property
    def found(self) -> np.ndarray:
        return self.correlations > AUTO.tile_match

    @property
    def boxes(self) -> np.ndarray:
        """Where the tiles are in the overlay."""
        tiles = self.reference.tiles.moved(self.shifts * self.found[:, None])
        return tiles.boxes / self.reference.zoom

    @property
    def share(self) -> float:
        """Of the tiles."""
        return float(self.found.mean()) if len(self.found) else 0.0

    @property
    def score(self) -> float:
        """The share of the reference's print that the page shows; a guess, for a lone example."""
        return self.share / (1 if self.reference.is_confirmed else AUTO.lone_print)

    @cached_property
    def detail(self) -> np.ndarray:
        """The overlay's texture at twice the tiles' zoom, which shows small print."""
        return texture(self.overlay.image(2 * self.reference.zoom))

    def _warp_at(self, corners: np.ndarray) -> np.ndarray:
        """How far the paper has strayed from the reference at these places of the detail."""
        x, y = np.minimum(corners.clip(0) // (2 * _CELL), np.subtract(self._warp.shape[1::-1], 1)).T
        return np.rint(2 * self._warp[y, x]).astype(int)

    def look_for(self, patches: Patches, reach: int = AUTO.landmark_reach) -> np.ndarray:
        """The best correlation of each patch of small print, near where it should be."""
        return correlate(patches.moved(self._warp_at(patches.corners)), self.detail, reach)[0]

    def cut(self, corners: np.ndarray) -> Patches:
        """The page's small print at these places of the reference."""
        seen = cut(self.detail, corners + self._warp_at(corners), AUTO.landmark_size)
        return Patches(corners, seen.pixels)

    @cached_property
    def small_print(self) -> Patches:
        """All of it, in overlapping patches, at their places on the reference."""
        width, height = AUTO.landmark_size
        seen = textured(self.detail, (width, height), (width // 2, height // 2))
        return seen.moved(-self._warp_at(seen.corners))

    @cached_property
    def _warp(self) -> np.ndarray:
        """For each cell of a grid, the mean shift of the tiles found around it."""
        columns, rows = (np.multiply(self.reference.size, self.reference.zoom) // _CELL + 1).astype(
            int
        )
        x, y = (self.reference.tiles.centres[self.found] // _CELL).astype(int).T
        sums = np.zeros((rows, columns, 3), np.float32)
        sums[y, x] = np.c_[self.shifts[self.found], np.ones(len(x))]
        sums = cv2.GaussianBlur(sums, (0, 0), 2)
        return sums[..., :2] / (sums[..., 2:] + 1e-4)


def views_of(sheet: Sheet) -> Iterator[tuple[int, View]]:
    """The page after each clockwise turn, the likeliest first."""
    for turn in sheet.turns:
        view = View.of(sheet.frame(turn))
        yield turn, view
        yield turn + 180, view.upside_down()


def make_reference(frame: Frame) -> Reference:
    """A reference with all of its tiles: see `with_print`."""
    scaled = [(find_features(frame, scale), count) for scale, count in AUTO.scales]
    indexed = [features.first(count) for features, count in scaled]
    rest = [Features(f.points[n : 3 * n], f.descriptors[n : 3 * n]) for f, n in scaled]
    zoom = _zoom(frame)
    tiles = textured(texture(frame.image(zoom)), AUTO.tile_size, AUTO.tile_size)
    return Reference(frame.size, frame.to_page, joined(indexed + rest), zoom, tiles)


def with_print(reference: Reference, others: list[View]) -> Reference:
    """Keeps the tiles that at least half of the like examples show: the rest are entries."""
    matches = [match for other in others if (match := compare(reference, other))]
    sightings = [match.found for match in matches if match.found.sum() >= AUTO.least_tiles]
    tiles = reference.tiles[np.mean(sightings, axis=0) > 0.5] if sightings else reference.tiles
    if len(tiles) < AUTO.least_tiles:
        tiles, sightings = reference.tiles, []
    even = np.linspace(0, len(tiles) - 1, min(len(tiles), AUTO.tiles)).astype(int)
    return replace(reference, tiles=tiles[even], is_confirmed=bool(sightings))


def compare(reference: Reference, view: View) -> Match | None:
    """Aligns the page and checks each tile; None if the two cannot be aligned."""
    alignment = align(reference.features, view.features)
    if alignment is None:
        return None
    match, correction = _check(reference, view.frame, alignment)
    centres = reference.tiles.centres / reference.zoom
    drift = np.abs(transform(correction, centres) - centres).max(initial=0) * reference.zoom
    if drift > AUTO.tile_reach / 2 and match.share < AUTO.certain:
        better = replace(alignment, to_page=alignment.to_page @ correction)
        match = max(match, _check(reference, view.frame, better)[0], key=lambda m: m.share)
    return match


def _check(reference: Reference, frame: Frame, alignment: Alignment) -> tuple[Match, np.ndarray]:
    """Looks for the tiles. Those found give a correction, which the match already has."""
    tiles, zoom, (width, height) = reference.tiles, reference.zoom, reference.size
    overhang = int(max((0, *alignment.slips)))
    image = texture(frame.through(alignment.to_page, (width, height + overhang)).image(zoom))
    scores, shifts = correlate(tiles, image, AUTO.tile_reach)
    found, centres = scores > AUTO.tile_match, tiles.centres / zoom
    source, target = centres[found], np.float32(centres + shifts / zoom)[found]
    correction = refit(np.eye(3), source, target, np.inf)
    correction = refit(correction, source, target, AUTO.tile_reach / 2 / zoom)
    for slip in alignment.slips:
        missing, step = scores <= AUTO.tile_match, np.array([0, round(slip * zoom)])
        scores[missing], nudges = correlate(tiles[missing].moved(step), image, AUTO.tile_reach)
        shifts[missing] = nudges + step
    overlay = frame.through(alignment.to_page @ correction, reference.size)
    left_over = shifts - (transform(correction, centres) - centres) * zoom
    return Match(reference, overlay, scores, left_over), correction


def _zoom(frame: Frame) -> float:
    """The zoom at which the frame's letters have the standard height."""
    probe = 5
    ink = cv2.threshold(strokes(frame.image(probe), 15), 0, 1, cv2.THRESH_OTSU)[1]
    heights = cv2.connectedComponentsWithStats(ink)[2][1:, cv2.CC_STAT_HEIGHT]
    letters = heights[(heights > 5) & (heights < 80)]
    typical = float(np.median(letters)) if len(letters) else 1.0
    return float(np.clip(probe * AUTO.letter_height / typical, 1.2, 2.6))
