"""What is kept of one page of an example, and how much of its print another page shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from docdb.forms.matching.alignment import align, refit
from docdb.forms.matching.correlation import (
    TEXTURE_MARGIN,
    Patches,
    correlate_in,
    cut,
    texture,
    textured,
)
from docdb.forms.matching.features import Features, find_features, joined
from docdb.forms.matching.geometry import Size, scaling, transform
from docdb.forms.matching.sheet import Frame, Sheet, strokes
from docdb.forms.matching.tiles import TileSearch, Warp
from docdb.forms.tuning import AUTO

_FEW = 400  # windows: more cost as much as the whole page


@dataclass(frozen=True)
class Reference:
    size: Size  # of its frame
    to_image: np.ndarray  # from its frame to its upright image, from 0 to 1
    features: Features  # at several scales; those to index come first
    zoom: float  # of its frame, at which the tiles were cut
    tiles: Patches
    is_confirmed: bool = False  # whether the tiles are known to be print, and no entries

    @property
    def is_till(self) -> bool:
        """Whether it is a till receipt."""
        return self.zoom < AUTO.till_zoom and self.size[1] > self.size[0]


@dataclass(frozen=True)
class Framing:
    """A page framed one way up, with its features."""

    frame: Frame
    features: Features

    @classmethod
    def of(cls, frame: Frame) -> "Framing":
        return cls(frame, find_features(frame))

    def upside_down(self) -> "Framing":
        return Framing(self.frame.upside_down(), self.features.upside_down(self.frame.size))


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
    def has_slipped(self) -> np.ndarray:
        """For each tile, whether it was found, but a line or more from its place."""
        return self.found & (np.abs(self.shifts[:, 1]) > AUTO.line_height)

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

    @property
    def heading_share(self) -> float:
        """Of the tiles at the top."""
        heights = self.reference.tiles.corners[:, 1]
        if not len(heights):
            return 0.0
        share = min(AUTO.heading_tiles, AUTO.most_heading_tiles / len(heights))
        return float(self.found[heights <= np.quantile(heights, share)].mean())

    def share_above(self, framing: Framing) -> float:
        """Of the page's points, those that lie above all of the reference."""
        to_overlay = np.linalg.inv(self.overlay.to_sheet) @ framing.frame.to_sheet
        return float(np.mean(transform(to_overlay, framing.features.points)[:, 1] < 0))

    @cached_property
    def detail(self) -> np.ndarray:
        """The overlay's texture at twice the tiles' zoom, which shows small print."""
        return texture(self.overlay.image(2 * self.reference.zoom))

    def _windows(self, corners: np.ndarray, reach: int) -> np.ndarray:
        """The detail around patches of small print. For a few, it is not drawn whole."""
        width, height = (side + 2 * reach for side in AUTO.landmark_size)
        corners = corners + self._warp_at(corners) - reach
        if len(corners) > _FEW:
            return cut(self.detail, corners, (width, height)).pixels
        if not len(corners):
            return np.empty((0, height, width), np.int8)
        across, down = TEXTURE_MARGIN
        to_sheet = self.overlay.to_sheet @ scaling(0.5 / self.reference.zoom)
        size = width + 2 * across, height + 2 * down
        grey = self.overlay.sheet.sample_windows(to_sheet, corners - TEXTURE_MARGIN, size)
        return texture(grey.reshape(-1, size[0])).reshape(grey.shape)[:, down:-down, across:-across]

    def _warp_at(self, corners: np.ndarray) -> np.ndarray:
        """How far the paper has strayed from the reference at these places of the detail."""
        return np.rint(2 * self._warp.at(corners / 2)).astype(int)

    def look_for(self, patches: Patches, reach: int = AUTO.landmark_reach) -> np.ndarray:
        """The best correlation of each patch of small print, near where it should be."""
        return correlate_in(patches, self._windows(patches.corners, reach))[0]

    def cut(self, corners: np.ndarray) -> Patches:
        """The page's small print at these places of the reference."""
        return Patches(corners, self._windows(corners, 0))

    @cached_property
    def small_print(self) -> Patches:
        """All of it, in patches side by side, at their places on the reference."""
        seen = textured(self.detail, AUTO.landmark_size)
        return seen.moved(-self._warp_at(seen.corners))

    @cached_property
    def _warp(self) -> Warp:
        """A stray line, such as a fax's, says nothing of where the print beside it is."""
        are_stray = self.has_slipped.mean() < AUTO.stray_tiles
        return Warp(self.reference.tiles, self.found & ~(self.has_slipped & are_stray), self.shifts)


def framings_of(sheet: Sheet) -> Iterator[tuple[int, Framing]]:
    """The page after each clockwise turn, the likeliest first."""
    for turn in sheet.turns:
        framing = Framing.of(sheet.frame(turn))
        yield turn, framing
        yield turn + 180, framing.upside_down()


def make_reference(framing: Framing) -> Reference:
    """A reference with all of its tiles: see `with_print`."""
    frame = framing.frame
    scaled = [
        (framing.features if scale == 1 else find_features(frame, scale), count)
        for scale, count in AUTO.scales
    ]
    indexed = [features[:count] for features, count in scaled]
    rest = [features[count : 3 * count] for features, count in scaled]
    zoom = _zoom(frame)
    tiles = textured(texture(frame.image(zoom)), AUTO.tile_size)
    return Reference(frame.size, frame.to_page, joined(indexed + rest), zoom, tiles)


def with_print(reference: Reference, others: list[Framing]) -> Reference:
    """Keeps the tiles that most of the like examples show: the rest are entries."""
    matches = [match for other in others if (match := compare(reference, other, enough=1))]
    sightings = [match.found for match in matches if match.found.sum() >= AUTO.least_tiles]
    tiles = reference.tiles[np.mean(sightings, axis=0) > 0.5] if sightings else reference.tiles
    if len(tiles) < AUTO.least_tiles:
        tiles, sightings = reference.tiles, []
    return replace(reference, tiles=tiles, is_confirmed=reference.is_confirmed or bool(sightings))


def thinned(reference: Reference) -> Reference:
    """With an even sample of its tiles."""
    count = len(reference.tiles)
    even = np.linspace(0, count - 1, min(count, AUTO.tiles)).astype(int)
    return replace(reference, tiles=reference.tiles[even])


def compare(reference: Reference, framing: Framing, enough: float = AUTO.certain) -> Match | None:
    """Aligns the page and seeks tiles, harder until `enough` are found. None if it fails."""
    alignment = align(reference.features, framing.features)
    if alignment is None:
        return None
    width, height = reference.size
    height += int(max((0, *alignment.slips)))
    longer = framing.frame.through(alignment.to_page, (width, height))
    search = TileSearch(reference.tiles, texture(longer.image(reference.zoom)))
    for slip in alignment.slips:
        search.try_again(np.array([0, slip * reference.zoom]))
    search.follow_the_paper(enough)
    centres = reference.tiles.centres / reference.zoom
    places = centres + np.float32(search.shifts / reference.zoom)
    correction = refit(np.eye(3), centres[search.found], places[search.found], AUTO.match_tolerance)
    overlay = framing.frame.through(alignment.to_page @ correction, reference.size)
    left_over = (places - transform(correction, centres)) * reference.zoom
    return Match(reference, overlay, search.correlations, left_over)


def count_near(corners: np.ndarray, others: np.ndarray, columns: float, rows: float) -> np.ndarray:
    """For each patch of small print, how many others lie within so many columns and rows of it."""
    width, height = AUTO.landmark_size
    across, down = (np.abs(corners[:, axis, None] - others[:, axis]) for axis in (0, 1))
    return ((across <= columns * width) & (down <= rows * height)).sum(axis=1)


def _zoom(frame: Frame) -> float:
    """The zoom at which the frame's letters have the standard height."""
    probe = 5
    ink = cv2.threshold(strokes(frame.image(probe), 15), 0, 1, cv2.THRESH_OTSU)[1]
    heights = _blot_heights(ink)
    letters = heights[(heights > probe) & (heights < 16 * probe)]
    typical = float(np.median(letters)) if len(letters) else 1.0
    return float(np.clip(probe * AUTO.letter_height / typical, 1.2, 2.6))


def _blot_heights(ink: np.ndarray) -> np.ndarray:
    """As connectedComponentsWithStats gives them, which spends most of its time on the paper."""
    count, blots = cv2.connectedComponents(ink)
    inked = np.flatnonzero(ink.view(bool))
    owners, rows = np.take(blots, inked).astype(int), inked // ink.shape[1]
    tops, bottoms = np.full(count, len(ink)), np.zeros(count, int)
    np.minimum.at(tops, owners, rows)
    np.maximum.at(bottoms, owners, rows)
    return (bottoms - tops + 1)[1:]
