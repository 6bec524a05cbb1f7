"""Notices an edition that nobody registered: the form is there, but some of its words are not."""

import numpy as np

from docdb.forms.matching.correlation import Patches
from docdb.forms.matching.entries import Entries
from docdb.forms.matching.reference import Match, count_near
from docdb.forms.tuning import AUTO


def find_marks(examples: list[Match]) -> Patches:
    """The small print that all the examples share, if they are of a densely preprinted form.

    On an invoice or a receipt, two examples share many entries by chance, and entries look like
    print: a change there says nothing, so such a template has no marks.
    """
    width, height = AUTO.landmark_size
    none = Patches(np.empty((0, 2), int), np.empty((0, height, width), np.int8))
    primary = examples[0].reference if examples else None
    if not primary or not primary.is_confirmed or primary.zoom < AUTO.preprinted_zoom:
        return none
    patches = examples[0].small_print
    kinship = np.ones(len(patches))
    for other in examples[1:]:
        kinship = np.minimum(kinship, other.look_for(patches))
    is_shared = kinship > AUTO.mark_match
    if is_shared.sum() < AUTO.preprinted_marks:
        return none
    # What stands beside an entry may be part of it, as the century is of a date.
    entries = patches.corners[kinship < AUTO.mark_change]
    marks = patches[is_shared & (count_near(patches.corners, entries, columns=3, rows=0) < 2)]
    # Where the examples themselves differ in length, that is no sign of an edition.
    return none if any(len(_slipped_print(marks, each)) for each in examples) else marks


def changed_print(marks: Patches, match: Match, entries: Entries | None = None) -> np.ndarray:
    """The boxes, in the reference's frame, where the page has other print; none for mere wear.

    Without the example's `entries`, whatever its examples share counts as print.
    """
    if not len(marks) or match.overlay.sheet.is_photo:  # curl and blur would pass for changes
        return np.empty((0, 4))
    slipped = _slipped_print(marks, match)
    return slipped if len(slipped) else _other_words(marks, match, entries)


def is_replaced(
    correlations: np.ndarray, ink: np.ndarray, below: float = AUTO.mark_change
) -> np.ndarray:
    """Which marks have other words in their place. `ink` is the contrast there, over their own.

    Print that has faded or is cut off leaves bare paper; under a stamp, it is all still there.
    """
    is_lost = (correlations < below) & (ink * correlations < AUTO.mark_left)
    return is_lost & (ink > 0.5) & (ink < AUTO.mark_added)


def _slipped_print(marks: Patches, match: Match) -> np.ndarray:
    slipped = match.boxes[match.has_slipped]
    slipped = slipped[~_is_at_edge(_depth(slipped[:, 1] * 2 * match.reference.zoom, marks))]
    return slipped if len(slipped) >= AUTO.slipped_tiles else slipped[:0]


def _other_words(marks: Patches, match: Match, entries: Entries | None) -> np.ndarray:
    suspects = marks[_in_doubtful_tiles(marks, match)]
    correlations = match.look_for(suspects)
    is_lost = correlations < AUTO.mark_change
    if is_lost.sum() < AUTO.changed_run:
        return np.empty((0, 4))
    lost = suspects[is_lost]
    ink, sample = (match.cut(each.corners).contrast / each.contrast for each in (lost, marks[::40]))
    ink /= max(float(np.median(sample)), 0.1)
    is_changed = is_replaced(correlations[is_lost], ink)
    places = lost.centres / (2 * match.reference.zoom)
    if entries:
        is_changed &= ~entries.hold(places)
    # Fax machines print at the edges too, now here and now there: a whole lost line does not count.
    depth = _depth(lost.corners[:, 1], marks)
    around = [count_near(lost.corners, each.corners, columns=8, rows=2) for each in (lost, marks)]
    is_changed &= ~_is_at_edge(depth) | (around[0] < 0.3 * around[1])
    runs = count_near(lost.corners, lost.corners[is_changed], columns=3, rows=1) * is_changed
    is_edition = (
        (runs[_is_at_edge(depth)] >= AUTO.changed_run).any()
        or (runs[depth < AUTO.heading] > AUTO.changed_run).any()
        or (runs > 2 * AUTO.changed_run).sum() >= AUTO.changed_marks
    )
    is_shown = runs >= AUTO.changed_run
    if entries and is_shown.sum() <= AUTO.few_marks and entries.are_plain_words(places[is_shown]):
        is_edition = False  # a punch hole or a misprint
    return lost.boxes[is_shown & is_edition] / (2 * match.reference.zoom)


def _depth(heights: np.ndarray, marks: Patches) -> np.ndarray:
    """From 0 at the top of the print to 1 at its bottom."""
    return (heights - marks.corners[:, 1].min()) / np.ptp(marks.corners[:, 1])


def _is_at_edge(depth: np.ndarray) -> np.ndarray:
    return np.minimum(depth, 1 - depth) < AUTO.edge


def _in_doubtful_tiles(marks: Patches, match: Match) -> np.ndarray:
    """Most marks need no look: their tile was found beyond doubt."""
    tiles = match.reference.tiles
    depth = _depth(2 * tiles.centres[:, 1], marks)
    # Elsewhere only whole paragraphs count, and those take their tiles with them.
    names_edition = (depth < AUTO.heading + AUTO.edge) | (depth > 1 - 2 * AUTO.edge)
    is_doubtful = match.correlations < np.where(names_edition, AUTO.tile_doubt, AUTO.mark_match)
    doubtful = tiles.corners[is_doubtful] // tiles.size
    places = (marks.centres // 2 // tiles.size).astype(int)
    return np.isin(places @ (1, 1000), doubtful @ (1, 1000))
