"""Scores tables as the ICDAR 2013 competition did: by pairs of neighbouring cells with text."""

import xml.etree.ElementTree as ElementTree
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

LOOSE = 0.8  # likeness of two texts at which a scan's cell counts as read


class Place(NamedTuple):
    """Where a cell lies in its grid, and what it says."""

    row: int
    column: int
    row_span: int
    column_span: int
    text: str


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


Tables = Sequence[Sequence[Place]]


def true_tables(path: Path) -> list[list[Place]]:
    """The tables of a NAME-str.xml file, one for each region."""
    tables = []
    for region in ElementTree.parse(path).iter("region"):
        cells = []
        for cell in region.iter("cell"):
            row, column = int(cell.attrib["start-row"]), int(cell.attrib["start-col"])
            rows = int(cell.get("end-row", row)) - row + 1
            columns = int(cell.get("end-col", column)) - column + 1
            cells.append(Place(row, column, rows, columns, cell.findtext("content") or ""))
        tables.append(cells)
    return tables


def neighbours(tables: Tables) -> Counter[tuple[str, str, str]]:
    """Each cell with the next that has letters or digits, to its right and below it."""
    pairs: Counter[tuple[str, str, str]] = Counter()
    for table in tables:
        texts = ["".join(filter(str.isalnum, cell.text)).lower() for cell in table]
        tracks: dict[tuple[str, int], list[tuple[int, int]]] = {}
        for at, cell in enumerate(table):
            for row in range(cell.row, cell.row + cell.row_span) if texts[at] else ():
                tracks.setdefault(("right", row), []).append((cell.column, at))
            for column in range(cell.column, cell.column + cell.column_span) if texts[at] else ():
                tracks.setdefault(("below", column), []).append((cell.row, at))
        once = {
            (way, one, other)
            for (way, _), track in tracks.items()
            for (_, one), (_, other) in pairwise(sorted(track))
        }
        pairs.update((way, texts[one], texts[other]) for way, one, other in once)
    return pairs


def score(found: Tables, truth: Tables, is_loose: bool = False) -> Score:
    """Of one document. With `is_loose`, a text counts as the true text that is most like it."""
    given, wanted = neighbours(found), neighbours(truth)
    if is_loose:
        known = {text for _, *texts in wanted for text in texts}
        unknown = {text for _, *texts in given for text in texts} - known
        like = {text: [*get_close_matches(text, known, 1, LOOSE), text][0] for text in unknown}
        given = Counter((way, like.get(a, a), like.get(b, b)) for way, a, b in given.elements())
    right = (given & wanted).total()
    return Score(right / max(1, given.total()), right / max(1, wanted.total()))


def averaged(scores: Iterable[Score]) -> Score:
    """Precision and recall are each averaged over the documents."""
    return Score(*map(mean, zip(*scores, strict=True)))
