"""Notices an edition that nobody registered: the form is there, but some of its words are not."""

import numpy as np

from docdb.forms.correlation import Patches, textured
from docdb.forms.reference import Match
from docdb.forms.tuning import AUTO


def find_marks(examples: list[Match]) -> Patches:
    """The small print that all the examples share, if they are of a densely preprinted form.

    On an invoice or a receipt, two examples share many entries by chance, and entries look like
    print: a change there says nothing, so such a template has no marks.
    """
    width, height = AUTO.landmark_size
    none = Patches(np.empty((0, 2), int), np.empty((0, height, width), np.int8))
    if len(examples) < 2 or examples[0].reference.zoom < AUTO.preprinted_zoom:
        return none
    patches = textured(examples[0].detail, AUTO.landmark_size, AUTO.landmark_size)
    kinship = np.min([other.look_for(patches) for other in examples[1:]], axis=0)
    is_shared = kinship > AUTO.mark_match
    if is_shared.sum() < AUTO.preprinted_marks:
        return none
    # What stands beside an entry may be part of it, as the century is of a date.
    is_entry = kinship < AUTO.mark_change
    return patches[is_shared & (_near(patches.corners, is_entry, rows=0) < 2)]


def changed_print(marks: Patches, match: Match) -> np.ndarray:
    """The boxes, in the reference's frame, where the page has other words; none for mere wear."""
    suspects = marks[_in_doubtful_tiles(marks, match)]
    if len(suspects) < AUTO.changed_run_at_edge:
        return np.empty((0, 4))
    scores = match.look_for(suspects)
    seen = match.cut(suspects.corners)
    # Print that has faded or is cut off leaves bare paper.
    is_changed = (scores < AUTO.mark_change) & (seen.contrast > 0.5 * suspects.contrast)
    runs = _near(suspects.corners, is_changed, rows=1) * is_changed
    top, bottom = marks.corners[:, 1].min(), marks.corners[:, 1].max()
    depth = (suspects.corners[:, 1] - top) / (bottom - top)
    at_edge = np.minimum(depth, 1 - depth) < AUTO.edge
    is_edition = (runs >= np.where(at_edge, AUTO.changed_run_at_edge, AUTO.changed_run)).any()
    return suspects.boxes[is_changed & is_edition] / (2 * match.reference.zoom)


def _in_doubtful_tiles(marks: Patches, match: Match) -> np.ndarray:
    tiles = match.reference.tiles
    doubtful = tiles.corners[match.correlations < AUTO.tile_doubt] // tiles.size
    places = (marks.centres // 2 // tiles.size).astype(int)
    return np.isin(places @ (1, 1000), doubtful @ (1, 1000))


def _near(corners: np.ndarray, chosen: np.ndarray, rows: int) -> np.ndarray:
    """For each patch, how many chosen ones lie within three columns and `rows` rows of it."""
    width, height = AUTO.landmark_size
    across, down = (np.abs(axis[:, None] - axis[chosen]) for axis in corners.T)
    return ((across <= 3 * width) & (down <= rows * height)).sum(axis=1)
