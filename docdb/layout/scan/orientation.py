"""How a scan lies. Its letters line up along the text; reading a few of them says which way."""

from dataclasses import dataclass

import numpy as np

from docdb.box import Box
from docdb.layout.geometry import centres, cropped
from docdb.layout.scan.cleaning import Scan
from docdb.layout.scan.contrast import sheet_side
from docdb.reading.pose import Pose
from docdb.text.languages import is_written_downwards
from docdb.text.reader import Reading
from docdb.text.tesseract import Tesseract, upright_turn


@dataclass(frozen=True)
class OrientationSettings:
    most_skew: float = 12.0  # degrees; a feeder gives 3, a hand more
    least_skew: float = 0.15  # degrees; a smaller turn blurs more than it straightens
    # How much sharper rows of text are than at a wrong angle; a picture has none.
    lined_up: float = 1.3
    in_sight: float = 0.995  # share of a strip's letters that straightening must keep on the page
    least_letters: int = 25  # fewer show no direction
    # Share of the lines in the other direction below which those in one are only a stamp's.
    minority: float = 0.6
    first_strips: int = 3  # pieces of text read as the page lies
    strips: int = 6  # and for each turn, if those were not sure
    least: float = 0.45  # confidence below which a turned page is not legible either
    strip_length: float = 7.0  # times their height: about two words
    sure: float = 0.6  # and that strips cut across the lines do not reach
    lead: float = 0.15  # by which a turned page must read better than the page as it lies


SETTINGS = OrientationSettings()


def find_pose(scan: Scan, language: str | None, rotation: int | None = None) -> Pose:
    """Without a language to read in, only the letters' shapes say which way is up."""
    if not len(scan.letters):
        return Pose(rotation or 0)
    if rotation is None and language and is_written_downwards(language):
        rotation = upright_turn(scan.grey)
    if rotation is not None:
        return Pose(rotation, _skew(scan, rotation))
    strips = {turn: _strips(scan, turn) for turn in (0, 90)}
    lengths = {turn: sum(strip.shape[1] for strip in strips[turn]) for turn in strips}
    axes = sorted(strips, key=lambda turn: -lengths[turn])
    if language:
        axes = [turn for turn in axes if lengths[turn] >= SETTINGS.minority * lengths[axes[0]]]
        rotation = _most_legible({turn: strips[turn] for turn in axes}, Tesseract(language))
    else:
        rotation = _by_shapes(strips[axes[0]], axes[0])
    return Pose(rotation, _skew(scan, rotation))


def is_mirrored(scan: Scan, language: str) -> bool:
    """Whether a scan reads better in a mirror, as print does that shows through from the back."""
    strips = _strips(scan, 0)[: SETTINGS.strips]
    flipped = [[np.flip(strip, axis) for strip in strips] for axis in (0, 1)]
    plain, *mirrored = _legibilities([strips, *flipped], Tesseract(language))
    return max(mirrored) > max(plain + SETTINGS.lead, SETTINGS.least)


def _skew(scan: Scan, rotation: int) -> float:
    """The turn after which the letters' centres fall into the fewest rows."""
    sides = (scan.letters[:, 2:] - scan.letters[:, :2]).max(axis=1)
    letters = scan.letters[(sides > 0.5 * scan.letter_size) & (sides < 2 * scan.letter_size)]
    if len(letters) < SETTINGS.least_letters:
        return 0.0
    points = centres(letters)[:20_000]
    x, y = Pose(rotation).matrix(1, 1)[:, :2] @ points.T

    def sharpness(degrees: float) -> float:
        rows = (y + x * np.tan(np.radians(degrees))) / (scan.letter_size / 8)
        counts = np.convolve(np.bincount((rows - rows.min()).astype(int)), [1, 2, 3, 2, 1])
        return float(counts @ counts)

    tried = {
        turn: sharpness(turn)
        for turn in np.arange(-SETTINGS.most_skew, SETTINGS.most_skew + 0.1, 0.4)
    }
    coarse = max(tried, key=tried.__getitem__)
    if tried[coarse] < SETTINGS.lined_up * np.median(list(tried.values())):
        return 0.0
    best = max(coarse + np.arange(-0.4, 0.41, 0.04), key=sharpness)
    is_clear = abs(best) >= SETTINGS.least_skew and sharpness(best) > 1.03 * sharpness(0)
    pose = Pose(rotation, round(float(best), 2))
    return pose.skew if is_clear and not _swings_out(scan, pose) else 0.0


def _swings_out(scan: Scan, pose: Pose) -> bool:
    """Whether the ends of a long strip would leave the page, which even a slight turn can do."""
    is_strip = max(scan.ink.shape) > sheet_side(scan.ink.shape)
    return is_strip and scan.stay_in_sight(pose).mean() < SETTINGS.in_sight


def _strips(scan: Scan, turn: int) -> list[np.ndarray]:
    """Pieces of the lines of text that show after a turn, the longest first."""
    grey, pad = np.rot90(scan.grey, -turn // 90), scan.letter_size / 4
    lines = [Box(*line) for line in scan.lines(turn, gap=0.7).tolist()]
    lines = [box for box in lines if box.width > 2.5 * box.height > 1.75 * scan.letter_size]
    lines.sort(key=lambda box: -box.width / box.height)
    pieces = (
        box._replace(x1=min(box.x1, box.x0 + SETTINGS.strip_length * box.height)) for box in lines
    )
    return [cropped(grey, piece.grown(pad, pad))[0] for piece in pieces]


def _most_legible(strips: dict[int, list[np.ndarray]], reader: Tesseract) -> int:
    """The turn at which strips read best. Most pages are upright, and a few strips show that."""
    first = strips.get(0, [])[: SETTINGS.first_strips]
    upright, inverted = _legibilities([first, _upside_down(first)], reader)
    if upright > inverted + SETTINGS.lead and (upright >= SETTINGS.sure or 90 not in strips):
        return 0
    turned: dict[int, list[np.ndarray]] = {}
    for axis, pieces in strips.items():
        spread = pieces[:: max(1, len(pieces) // 2 // SETTINGS.strips)][: SETTINGS.strips]
        turned |= {axis: spread, axis + 180: _upside_down(spread)}
    scores = {0: 0.0} | dict(zip(turned, _legibilities(list(turned.values()), reader), strict=True))
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > max(scores[0] + SETTINGS.lead, SETTINGS.least) else 0


def _upside_down(strips: list[np.ndarray]) -> list[np.ndarray]:
    return [strip[::-1, ::-1] for strip in strips]


def _legibilities(sets: list[list[np.ndarray]], reader: Tesseract) -> list[float]:
    """Each set's mean confidence. A few signs made of a long strip count for little."""
    readings = iter(reader.glance_at([strip for strips in sets for strip in strips]))

    def legibility(strip: np.ndarray, reading: Reading) -> float:
        letters = sum(map(str.isalnum, reading.text))
        return reading.confidence * min(1, letters * len(strip) / strip.shape[1])

    return [sum(map(legibility, strips, readings)) / max(1, len(strips)) for strips in sets]


def _by_shapes(strips: list[np.ndarray], axis: int) -> int:
    """In Latin script more letters rise above a line than hang below it."""
    votes = []
    for strip in strips[:200]:
        profile = (strip < 128).sum(axis=1)
        core = np.flatnonzero(profile >= 0.45 * profile.max())
        votes.append(np.sign(int(profile[: core[0]].sum()) - int(profile[core[-1] + 1 :].sum())))
    if abs(sum(votes)) < 3 * np.sqrt(len(votes)) or not votes:
        return 0
    return axis if sum(votes) > 0 else axis + 180
