"""Makes the boxes of a page's blots more like those of its letters, from which lines are found."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class BlotSettings:
    """Lengths are in the height of a typical letter."""

    bit: float = 0.85  # what is lower may be part of a letter
    crack: float = 0.3  # between two such parts, as a dead dot of a till's printer leaves
    most_bits: int = 1500  # compared with each other; more are a picture's grain
    usual: tuple[float, float] = (0.6, 2.0)  # what is taller may be words of two lines that touch
    near: float = 1.5  # to those, the rest of their lines stand
    wide: float = 0.8  # their width over their height; a bracket or a drop capital has less
    frame: float = 3.4  # from which a blot may have letters inside it
    framed: int = 4  # letters that make it a frame


SETTINGS = BlotSettings()


def as_letters(blots: np.ndarray, typical: float) -> np.ndarray:
    """With broken letters whole, words of two lines parted, and without frames."""
    blots, (low, high) = _mended(blots, typical), SETTINGS.usual
    heights = (blots[:, 3] - blots[:, 1]) / typical
    usual = blots[(heights > low) & (heights <= high)]
    parts = [_parted(blot, usual, typical) for blot in blots[heights > high]]
    return np.vstack([blots[heights <= high], *parts])


def _parted(tall: np.ndarray, usual: np.ndarray, typical: float) -> np.ndarray:
    """Itself; a part for each line beside it; or nothing, if it is a grid, a ring or a picture."""
    left, top, right, bottom = tall
    x, y = ((usual[:, :2] + usual[:, 2:]) / 2).T
    is_level = (y > top) & (y < bottom)
    if bottom - top > SETTINGS.frame * typical:
        inside = (is_level & (x > left) & (x < right)).sum()
        if inside >= SETTINGS.framed:
            return np.zeros((0, 4))
    reach = SETTINGS.near * typical
    is_near = is_level & (usual[:, 2] > left - reach) & (usual[:, 0] < right + reach)
    order = np.argsort(y[is_near])
    firsts = np.flatnonzero(np.diff(y[is_near][order], prepend=-np.inf) > typical)
    if len(firsts) < 2 or right - left < SETTINGS.wide * (bottom - top):
        return tall[None]
    parts = usual[is_near][order][firsts]
    parts[:, ::2] = left, right
    return parts


def _mended(letters: np.ndarray, typical: float) -> np.ndarray:
    """Each bit of a letter that is broken across reaches as far as the bits above and below it."""
    heights, mended = letters[:, 3] - letters[:, 1], letters.copy()
    bits = np.flatnonzero(heights < SETTINGS.bit * typical)[: SETTINGS.most_bits]
    x0, y0, x1, y1 = letters[bits].T
    crack = SETTINGS.crack * typical
    meets = (x0[:, None] < x1) & (y0[:, None] < y1 + crack)
    one, other = np.nonzero(meets & meets.T)
    np.minimum.at(mended[:, 1], bits[one], y0[other])
    np.maximum.at(mended[:, 3], bits[one], y1[other])
    return mended
