"""Makes all print dark on white, whether it was faded, shaded, highlighted or light on dark."""

from dataclasses import dataclass

import cv2
import numpy as np

from docdb.reading.page import resized
from docdb.reading.words import weighted_median


@dataclass(frozen=True)
class ContrastSettings:
    """Lengths are in cells, and levels run from 0 to 255."""

    sheet: float = 2.5  # times its width, beyond which a page is a strip of several sheets
    least_sheet: int = 2000  # pixels; a clipping of one line is no strip
    cells: int = 800  # along a sheet: a cell is about a point of an office page
    stroke: int = 7  # what is dark and broader than this is ground, not print
    darkest_ground: float = 0.35  # share of the paper's level; darker is a broad stroke after all
    light: int = 31  # over which the light on a page changes
    darkest_paper: float = 0.55  # share of the brightest paper; what is darker is a picture
    least_paper: float = 0.4  # share of a page that is bare; a photograph has less
    fading: tuple[int, int] = (9, 21)  # down and across: print is equally strong within this
    weakest: float = 0.45  # share of the page's usual print; what is fainter is not made full
    faintest: int = 40  # level below the paper; grain and most show-through are fainter
    above_grain: float = 4.0  # times as dark as the grain of the paper, the faintest print is
    grain: float = 0.1  # share of the print's strength that is still paper
    weight: float = 2.0  # the power that darkens half-tones, and so closes broken strokes
    mending: tuple[float, float] = (0.045, 0.06)  # blur in letter sizes, for whole and broken print
    broken: float = 1.5  # times larger that its blots are when blurred; whole words gain less
    single: float = 0.5  # share of its ink that is then in single letters
    finest: int = 2  # pixels to a cell at which the strength of print is measured
    band_levels: tuple[int, ...] = (100, 175)  # up to which a ground is black, and is dark
    standing_out: float = 0.4  # share of the way from its ground to white that a light letter has
    least_band: tuple[int, int] = (9, 21)  # down and across: holds a short word in small type
    open_rim: float = 0.15  # light share of a band's rim; that of a bold line of text is far more
    least_lettering: float = 0.02  # share of a band that its letters take


SETTINGS = ContrastSettings()


def sheet_side(shape: tuple[int, ...]) -> int:
    """The longer side of a page, or of one sheet's worth of a page that is a long strip."""
    return min(max(shape), max(round(SETTINGS.sheet * min(shape)), SETTINGS.least_sheet))


def blots_of(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's blot, 0 for the paper; and each blot's left, top, width, height and area."""
    # OpenCV's default algorithm takes more than twice as long to measure them.
    return cv2.connectedComponentsWithStatsWithAlgorithm(mask, 8, cv2.CV_32S, cv2.CCL_BBDT)[1:3]


def as_print(grey: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """The print, its ground in cells, and the level by which the print was darker than that.

    The ground is white for paper in any light, and darker for shading, bands and pictures.
    """
    step = max(1, sheet_side(grey.shape) / SETTINGS.cells)
    small = resized(grey, (max(1, round(grey.shape[1] / step)), max(1, round(len(grey) / step))))
    light = _light(small)
    ground = cv2.morphologyEx(small, cv2.MORPH_CLOSE, _square(SETTINGS.stroke))
    # Shading is taken to reach a little further than it does, or its edge would be left as a line.
    paper = np.maximum(
        cv2.erode(ground, _square(3)), (SETTINGS.darkest_ground * light).astype(np.uint8)
    )
    flat = grey.copy() if paper.min() > 250 else cv2.divide(grey, _like(grey, paper), scale=255)
    if (bands := _dark_bands(cv2.divide(small, light, scale=255))).any():
        level = cv2.multiply(bands, light, scale=1 / 255)
        np.copyto(ground, level, where=bands > 0)
        _invert(grey, flat, bands, level)
    flat, strength = _strengthened(flat, small.shape)
    return flat, cv2.divide(ground, light, scale=255), strength


def _light(small: np.ndarray) -> np.ndarray:
    """How bright bare paper is, or would be, at each cell."""
    size = SETTINGS.light
    light = cv2.blur(cv2.dilate(small, _square(size)), (size, size))
    if (small > 0.85 * light).mean() < SETTINGS.least_paper:
        return np.full_like(small, 255)
    return np.maximum(light, np.uint8(max(1, SETTINGS.darkest_paper * light.max())))


def _dark_bands(even: np.ndarray) -> np.ndarray:
    """For each cell of a dark area with light letters in it, the area's level plus 1; else 0."""
    bands = np.zeros_like(even)
    for limit in SETTINGS.band_levels:
        dark = (even < limit).view(np.uint8)
        solid = cv2.morphologyEx(dark, cv2.MORPH_OPEN, _square(3))  # ordinary print and rules go
        solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, _square(11))  # and so do light letters
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones(SETTINGS.least_band, np.uint8))
        solid[cv2.dilate(bands, _square(3)) > 0] = 0
        if not solid.any():
            continue
        areas, extents = blots_of(solid)
        for area in range(1, len(extents)):
            x, y, width, height, _ = extents[area]
            window = np.s_[y : y + height, x : x + width]
            is_band = areas[window] == area
            level = int(np.median(even[window][is_band]))
            if _has_light_letters(even[window], is_band.view(np.uint8), level):
                bands[window][is_band] = level + 1
    return bands


def _has_light_letters(even: np.ndarray, area: np.ndarray, level: int) -> bool:
    is_inner = cv2.erode(area, _square(3), borderValue=(0,)) > 0
    is_light = even > level + SETTINGS.standing_out * (255 - level)
    if not is_inner.any():
        return False
    lighter = is_light[is_inner].mean()
    darker = (even[is_inner] < level - SETTINGS.faintest).mean()
    is_solid = is_light[(area > 0) & ~is_inner].mean() < SETTINGS.open_rim
    return bool(is_solid and max(SETTINGS.least_lettering, 2 * darker) < lighter < 0.4)


def _invert(grey: np.ndarray, flat: np.ndarray, bands: np.ndarray, level: np.ndarray) -> None:
    """Redraw the bands of `grey` in `flat`: dark letters on white, and nothing of their edges."""
    mask = (bands > 0).view(np.uint8) * np.uint8(255)
    inner, outer = cv2.erode(mask, _square(3)), cv2.dilate(mask, _square(3))
    lightness = cv2.divide(
        cv2.subtract(grey, _like(grey, level)), _like(grey, 255 - level), scale=255
    )
    flat[_like(grey, outer) > 0] = 255
    np.copyto(flat, 255 - lightness, where=_like(grey, inner) > 127)


def _strengthened(flat: np.ndarray, shape: tuple[int, ...]) -> tuple[np.ndarray, float]:
    """Each stretch of print mended and at full strength, and the strength that most of it had."""
    dark = cv2.bitwise_not(flat)
    zoom = min(1, SETTINGS.finest * shape[0] / len(dark))
    fine = resized(dark, (max(1, round(zoom * dark.shape[1])), max(1, round(zoom * len(dark)))))
    if blur := _mending_blur(fine, shape):
        dark, fine = (
            cv2.GaussianBlur(each, (0, 0), blur / z) for each, z in ((dark, zoom), (fine, 1))
        )
    strength, usual = _strength(fine, shape)
    shares = (np.arange(256) / 255 - SETTINGS.grain).clip(0) / (1 - SETTINGS.grain)
    levels = (255 * (1 - shares) ** SETTINGS.weight).astype(np.uint8)
    return cv2.LUT(cv2.divide(dark, _like(dark, strength), scale=255), levels), usual


def _mending_blur(dark: np.ndarray, shape: tuple[int, ...]) -> float:
    """In pixels. Seen less sharply, broken print turns into letters, and whole print into words."""
    sharp, _ = _letter_size(dark, shape)
    blurred, single = _letter_size(
        cv2.GaussianBlur(resized(dark, (shape[1], shape[0])), (3, 3), 0), shape
    )
    blurred *= len(dark) / shape[0]
    if blurred > SETTINGS.broken * sharp and single > SETTINGS.single:
        return SETTINGS.mending[1] * blurred
    return SETTINGS.mending[0] * sharp


def _strength(dark: np.ndarray, shape: tuple[int, ...]) -> tuple[np.ndarray, float]:
    """How dark the print is around each cell, and on most of the page."""
    peaks = cv2.resize(cv2.dilate(dark, _square(5)), shape[::-1], interpolation=cv2.INTER_NEAREST)
    sample = peaks[::3, ::3]
    grain = min(np.median(sample), SETTINGS.faintest)
    printed = sample[sample > max(0.6 * SETTINGS.faintest, 2.5 * grain)]
    usual = float(np.median(printed)) if len(printed) else 0.0
    down, across = SETTINGS.fading
    strength = cv2.blur(cv2.dilate(peaks, np.ones((down, across), np.uint8)), (across, down))
    least = max(SETTINGS.weakest * usual, SETTINGS.faintest, SETTINGS.above_grain * grain)
    return np.maximum(strength, np.uint8(least)), usual


def _letter_size(dark: np.ndarray, shape: tuple[int, ...]) -> tuple[float, float]:
    """About the size of a letter in pixels, and the share of the ink that is in single letters."""
    ink = (dark > _like(dark, _strength(dark, shape)[0] // 3)).view(np.uint8)
    blots = blots_of(ink)[1][1:]
    shorter, longer = np.sort(blots[:, 2:4], axis=1).T
    is_letter = (shorter > 2) & (longer < sheet_side(dark.shape) / 25)
    is_single = longer < 2.5 * shorter
    sizes = np.where(longer > 2 * shorter, shorter, longer)[is_letter]  # whichever way it lies
    single = blots[is_letter & is_single, 4].sum() / max(1, blots[shorter > 2, 4].sum())
    return weighted_median(sizes, sizes), float(single)


def _square(side: int) -> np.ndarray:
    return np.ones((side, side), np.uint8)


def _like(image: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """Cells enlarged to the size of an image."""
    return cv2.resize(cells, image.shape[::-1])
