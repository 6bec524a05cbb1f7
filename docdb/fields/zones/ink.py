"""Tells ink from paper, and what was entered from what was printed. Masks hold 0 and 1."""

import cv2
import numpy as np

from docdb.fields.tuning import FIELDS
from docdb.fields.zones.lettering import Lettering, window_of


def darkness(grey: np.ndarray) -> np.ndarray:
    """How much darker each pixel is than the paper around it, from 0 to 255."""
    stroke = _block(FIELDS.widest_stroke, FIELDS.widest_stroke)
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, stroke)
    floor = max(1, FIELDS.darkest_paper * np.quantile(paper[::16, ::16], 0.9))
    return cv2.bitwise_not(cv2.divide(grey, np.maximum(paper, np.uint8(floor)), scale=255))


def ink_level(dark: np.ndarray) -> int:
    """The darkness from which a pixel of this page is ink."""
    inked = dark[::3, ::3][dark[::3, ::3] > FIELDS.faintest_ink]
    level = FIELDS.ink_share * np.quantile(inked, 0.8) if len(inked) else 0
    return max(FIELDS.faintest_ink, int(level))


def ink_of(dark: np.ndarray, level: int | None = None) -> np.ndarray:
    return (dark > (ink_level(dark) if level is None else level)).view(np.uint8)


def with_faint(ink: np.ndarray, dark: np.ndarray, printed: np.ndarray) -> np.ndarray:
    """Also the strokes of a pencil or a tired ribbon, which are far lighter than the print."""
    is_clear = 1 - grown(printed | ink, FIELDS.tolerance + 1)
    faint = ink_of(cv2.blur(dark, (2, 2)), FIELDS.faintest_ink)
    if cv2.countNonZero(faint & is_clear) < FIELDS.least_faint:
        return ink
    return ink | without(faint, grown(printed, FIELDS.tolerance + 1))


def grown(mask: np.ndarray, reach: int = FIELDS.tolerance) -> np.ndarray:
    return cv2.dilate(mask, _block(2 * reach + 1, 2 * reach + 1))


def without(mask: np.ndarray, other: np.ndarray) -> np.ndarray:
    return cv2.subtract(mask, other)


def runs(ink: np.ndarray, width: int, height: int) -> np.ndarray:
    """The ink in which a rectangle of this size fits."""
    block = _block(width | 1, height | 1)
    return cv2.morphologyEx(
        ink, cv2.MORPH_OPEN, block, borderType=cv2.BORDER_CONSTANT, borderValue=0
    )


def rules_of(ink: np.ndarray, length: int | None = None) -> np.ndarray:
    """The level and upright lines, with their ragged edges; by default even short ones."""
    level, upright = length or FIELDS.rule_length, length or FIELDS.divider_length
    return grown(runs(ink, level, 1) | runs(ink, 1, upright), 1) & ink


def are_dashes(lettering: Lettering) -> np.ndarray:
    """Which blots are the dots and dashes of an upright line between cells."""
    is_thin = lettering.widths <= FIELDS.dash_width
    joined = grown(lettering.mask(np.flatnonzero(is_thin)), 3)
    return is_thin & (lettering.areas_under(runs(joined, 3, FIELDS.dashed_length)) > 0)


def page_rules(ink: np.ndarray, printed_rules: np.ndarray) -> np.ndarray:
    """A page's lines as it shows them: the printed ones, however blurred, and any long one."""
    printed = rules_of(ink & grown(printed_rules, 2 * FIELDS.tolerance), FIELDS.rule_length)
    return cv2.erode(printed, _block(3, 3)) | rules_of(ink, 4 * FIELDS.rule_length)


def is_bare(ink: np.ndarray, printed: np.ndarray) -> bool:
    """Whether there is too little beside the print for a letter. It spares most zones the rest."""
    return cv2.countNonZero(without(ink, grown(printed))) < FIELDS.least_letter


def entered(ink: np.ndarray, printed: np.ndarray) -> np.ndarray:
    """The ink without the print. A stroke that touches or crosses print stays whole."""
    near = grown(printed)
    # What only fringes the print is print, a little bolder or a little off.
    loose = Lettering(without(ink, near))
    beyond = loose.areas - loose.areas_under(grown(near, 1))
    is_sliver = np.maximum(loose.widths, loose.heights) > FIELDS.sliver
    strokes = loose.mask(np.flatnonzero(beyond > FIELDS.fringe * loose.areas * is_sliver))
    # A narrow letter on a divider lies wholly near print, but is far wider than that.
    is_wide = grown(runs(grown(printed, 1), FIELDS.narrowest_letter - 2, 1))
    strokes |= without(runs(ink, FIELDS.narrowest_letter, 1), is_wide) & near
    reach = 4 * FIELDS.tolerance + 3
    crossings = _bridged(strokes, 1, reach) | (_bridged(strokes, reach, 1) & near)
    margins = without(grown(strokes), printed)
    return ink & (crossings | margins)


def regrown(strokes: np.ndarray, ink: np.ndarray, reach: int) -> np.ndarray:
    """Strokes with the ink that adjoins them, so far along it."""
    for _ in range(reach):
        strokes = grown(strokes, 1) & ink
    return strokes


def restored(strokes: np.ndarray, ink: np.ndarray) -> np.ndarray:
    """Strokes with what they lost to level lines: the ink there that is thicker than the line."""
    level = runs(grown(ink, 1), min(FIELDS.rule_length, ink.shape[1] - 2), 3) & ink
    thickness = level.sum(axis=0)[without(level, grown(strokes)).any(axis=0)]
    if not len(thickness):
        return strokes
    thick = runs(ink, 1, int(np.quantile(thickness, 0.35)) + 2)
    upright = without(runs(ink, 1, len(ink) - 2), strokes)
    return regrown(
        strokes, strokes | without(without(ink, level) | thick, upright), 2 * FIELDS.overlap
    )


def without_stamps(dark: np.ndarray, entries: np.ndarray, zone: np.ndarray) -> np.ndarray | None:
    """The ink that is about as dark as the darkest entry, if lighter ink runs through a zone."""
    strokes = cv2.dilate(dark, _block(3, 3))  # each as dark as its middle
    level = FIELDS.stamp * np.quantile(strokes[entries.view(bool)], 0.97) if entries.any() else 0
    is_dark = (strokes > level).view(np.uint8)
    beyond = without(entries, grown(is_dark))
    beyond[window_of(zone)] = 0
    if cv2.countNonZero(beyond) < FIELDS.least_stamp:
        return None
    return is_dark & ink_of(dark, int(level / 2))


def share_shown(printed: np.ndarray, ink: np.ndarray) -> float:
    """How much of the print lies on or near ink; all, if there is none."""
    total = cv2.countNonZero(printed)
    return cv2.countNonZero(printed & grown(ink)) / total if total else 1.0


def _bridged(mask: np.ndarray, width: int, height: int) -> np.ndarray:
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _block(width, height))


def _block(width: int, height: int) -> np.ndarray:
    return np.ones((height, width), np.uint8)
