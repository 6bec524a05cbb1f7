"""Which of a table's lines are its header, and which make one row of cells that wrap."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from docdb.layout.tables import phrases
from docdb.layout.tables.columns import Columns
from docdb.layout.tables.phrases import Phrase, PhraseLine
from docdb.layout.tables.rules import Rules


@dataclass(frozen=True)
class RowSettings:
    """Lengths are in font sizes, from baseline to baseline."""

    leading: float = 1.35  # between the lines of one cell, as most are set
    widest_leading: float = 1.65  # and at most
    tight: float = 0.87  # share of the distance between rows, under which lines are of one row
    indent: float = 0.3  # of a cell's second line
    middle: float = 0.3  # from a baseline up to the middle of its letters
    spare: float = 2.0  # of room that a cell may leave and still wrap
    row_step: float = 0.6  # the quantile of the steps between full lines that is one between rows
    most_header_lines: int = 9
    most_open_header_lines: int = 5  # without a rule under them
    crossed_cells: int = 3  # that a remark runs under; a cell's long line may reach the next one
    ruled_rows: float = 0.6  # share of bands that hold one row, if rules part all the rows


SETTINGS = RowSettings()
_HEADING_NUMBER = re.compile(
    r"(?:19|20)\d\d(?:\W{1,3}\d{1,4})?[\W0]*\w{0,2}\W*|"  # a year, or several
    r"\W+000s?\W*|"
    r"\W*\d\d ?% ?[A-Za-z]{2}\W*"  # a confidence interval's "95% CI"
)
_OPEN_END = re.compile(
    r"(?:\w[-/]|[,&(]|\b(?:and|or|of|the|for|in|to|with|by|on|from|per|at|an?|de|und|et))$"
)


def rules_under(lines: list[PhraseLine], columns: Columns, rules: Rules) -> np.ndarray:
    """For each line and column, whether a rule runs between that line and the next."""
    y, left, right = rules.level.T
    middles = np.mean(columns.extents, axis=1)
    is_ruled = np.zeros((len(lines) + 1, len(columns)), bool)
    levels = [line[0].baseline - SETTINGS.middle * line[0].size for line in lines]
    after = np.searchsorted(levels, y)
    np.logical_or.at(is_ruled, after, (left[:, None] < middles) & (middles < right[:, None]))
    return is_ruled[1:]


def is_record(line: PhraseLine) -> bool:
    """Whether a line has numbers after its first column, other than a header's years or units."""
    cells = [phrase for phrase in line if phrase.first]
    values = [phrase.text for phrase in cells if phrase.is_value]
    return 3 * len(values) >= len(cells) and not all(map(_HEADING_NUMBER.fullmatch, values))


def is_data(line: PhraseLine) -> bool:
    """Whether a line is a labelled row of numbers, which no header has."""
    return line[0].first == 0 and is_record(line) and not _is_numbered(line)


def _is_numbered(line: PhraseLine) -> bool:
    """Whether its cells count upwards, as the heads of columns may."""
    texts = [each.text.strip("()") for each in line if each.first]
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 5]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))


def header_lines(lines: list[PhraseLine], is_ruled: np.ndarray) -> int:
    """How many lines stand above the first full rule, or else above the first numbers."""
    top = lines[: SETTINGS.most_header_lines + 1]
    records = [at for at, line in enumerate(top) if is_data(line)]
    for at in np.flatnonzero(is_ruled[: len(top) - 1].all(axis=1)).tolist():
        if at and records and records[0] <= at:
            break
        if len({phrase.first for line in lines[: at + 1] for phrase in line}) > 1:
            return at + 1
    is_bold = [all(each.is_bold for each in line) for line in top]
    numeric = [at for at, line in enumerate(top) if is_record(line) and not _is_numbered(line)]
    if is_bold[0] and not all(is_bold) and 0 not in records:
        count = min(is_bold.index(False), *records, len(top))
    else:
        count = next((at for at in records + numeric if at), 0)
    while count > 1 and _is_section_label(lines[count - 1], lines[count - 2]):
        count -= 1
    is_header = count <= SETTINGS.most_open_header_lines and (count == 1 or 0 not in records)
    return count if is_header else 0


def with_corner_gathered(header: list[PhraseLine]) -> list[PhraseLine]:
    """The header's lines, where the first column's head is set between the other columns' lines.

    Its lines join the last one, so that they part no head from the heads under it.
    """
    if len(header) < 3 or header[-1][0].last:
        return header
    *upper, (corner, *heads) = header
    is_between = any(
        lower[0].baseline - line[0].baseline < phrases.SETTINGS.half_line * line[0].size
        and (line[-1].last == 0) != (lower[-1].last == 0)
        for line, lower in pairwise(header)
    )
    if not is_between or any(line[0].first == 0 < line[-1].last for line in upper):
        return header
    gathered = [phrase for line in upper if line[-1].last == 0 for phrase in line]
    return [*(line for line in upper if line[-1].last), [corner, *gathered, *heads]]


def _is_section_label(line: PhraseLine, above: PhraseLine) -> bool:
    """Whether a line under a header belongs to the body, though it has no numbers."""
    first, last = line[0].first, line[-1].last
    if last == 0:
        return not (above[0].first == 0 and reads_on(above[0], line[0]))
    return len(line) == 1 and first < last


def find_rows(
    lines: list[PhraseLine], columns: Columns, is_ruled: np.ndarray
) -> list[list[PhraseLine]]:
    """The lines of a table's body, row by row."""
    if not lines:
        return []
    wrapping = _Wrapping(lines, columns)
    ends = (np.flatnonzero(is_ruled[:-1].any(axis=1)) + 1).tolist()
    bands = [wrapping.rows(lines[a:b]) for a, b in pairwise([0, *ends, len(lines)])]
    single = sum(sum(_is_complete(row, len(columns)) for row in band) <= 1 for band in bands)
    are_rows_ruled = len(bands) > 2 and single > SETTINGS.ruled_rows * len(bands)
    rows = []
    for band in bands:
        own = [line for row in band for line in row]
        full = list(filter(_is_full, band))
        records = sum(any(map(is_record, row)) for row in band)
        if are_rows_ruled:
            is_divided = (
                records > 2
                or (records > 1 and not any(columns.is_ruled))
                or (len(full) > 2 and 2 * len(own) > len(lines))
            )
            is_divided |= len(full) > 1 and all(map(wrapping.is_row_apart, band, band[1:]))
        elif any(columns.is_ruled) and len(bands) > 1:
            is_divided = records > 1 or len(full) == len(own) or len(full) > 2
        else:
            is_divided = True
        rows += band if is_divided else [own]
    return [part for row in rows for part in _parted_at_remarks(row)]


def _parted_at_remarks(row: list[PhraseLine]) -> list[list[PhraseLine]]:
    """A line that runs under several of a row's cells would make them one, so it is a row."""

    def runs_under(line: PhraseLine, cells: PhraseLine) -> bool:
        return any(
            sum(phrase.first <= cell.last and cell.first <= phrase.last for cell in cells)
            >= SETTINGS.crossed_cells
            for phrase in line
        )

    parts = [row[:1]]
    for line in row[1:]:
        if any(runs_under(line, above) or runs_under(above, line) for above in parts[-1]):
            parts.append([])
        parts[-1].append(line)
    return parts


def _is_full(row: list[PhraseLine]) -> bool:
    """Whether it has a first cell, and another."""
    return any(line[0].first == 0 for line in row) and any(line[-1].first for line in row)


def _is_complete(row: list[PhraseLine], columns: int) -> bool:
    """Whether it has labelled numbers or nearly every cell, as a cell's further lines have not."""
    filled = {phrase.first for line in row for phrase in line}
    if any(map(is_record, row)):
        return 0 in filled or not all(phrase.is_value for line in row for phrase in line)
    return len(filled) >= columns - columns // 4


def reads_on(upper: Phrase, lower: Phrase) -> bool:
    """Whether the wording says that one line of text goes on in the next."""
    is_open = upper.text.count("(") > upper.text.count(")") or _OPEN_END.search(upper.text[-6:])
    return bool(is_open) or lower.text[0].islower() or (lower.text[0] == "(" and not lower.is_value)


class _Wrapping:
    """Tells a cell's further lines from new rows, by their wording, length and distance."""

    def __init__(self, lines: list[PhraseLine], columns: Columns) -> None:
        self._extents = columns.extents
        steps = [b[0].baseline - a[0].baseline for a, b in pairwise(lines) if _is_full([b])]
        self._row_step = sorted(steps)[int(SETTINGS.row_step * len(steps))] if steps else 0
        # Where a column's first cell begins in lower case, that says nothing of its other lines.
        firsts = {each.first: each.text for line in reversed(lines) for each in line}
        self._uncased = {column for column, text in firsts.items() if text[0].islower()}

    def rows(self, lines: list[PhraseLine]) -> list[list[PhraseLine]]:
        rows = [lines[:1]]
        for line, following in zip(lines[1:], [*lines[2:], None], strict=False):
            if self._continues(rows[-1], line, following):
                rows[-1].append(line)
            else:
                rows.append([line])
        return rows

    def is_row_apart(self, upper: list[PhraseLine], lower: list[PhraseLine]) -> bool:
        """Whether two rows of numbers stand as far apart as the others, as where a rule is lost."""
        step = lower[0][0].baseline - upper[-1][0].baseline
        is_alike = all(any(map(is_record, row)) for row in (upper, lower))
        return is_alike and step > SETTINGS.tight * self._row_step

    def _continues(
        self, row: list[PhraseLine], line: PhraseLine, following: PhraseLine | None
    ) -> bool:
        above = {phrase.first: phrase for earlier in row for phrase in earlier}
        pairs = [(above[phrase.first], phrase) for phrase in line if phrase.first in above]
        if any(upper.is_value and lower.is_value for upper, lower in pairs):
            return False
        if sum(upper.is_value and lower.text[0].isupper() for upper, lower in pairs) > 1:
            return False
        size, step = line[0].size, line[0].baseline - row[-1][0].baseline
        leading = max((lower.baseline - upper.baseline for upper, lower in pairs), default=step)
        if leading > SETTINGS.widest_leading * size:
            return False
        if step < phrases.SETTINGS.half_line * size:
            return True
        if not pairs:
            return list(above) == [0] and above[0].last == 0 and is_record(line)
        if any(a.is_bold != b.is_bold or a.text.endswith(":") for a, b in pairs[:1]):
            return False
        if is_record(line) and any(map(is_record, row)):
            return False
        upper, lower = pairs[0]
        is_tight = step < SETTINGS.tight * self._row_step
        is_wrapped = self._is_too_long(upper, lower)
        is_worded = lower.first not in self._uncased and reads_on(upper, lower)
        if line[0].first:
            return is_worded or is_tight or (is_wrapped and " " in upper.text and len(line) == 1)
        if _is_full(row) and _is_full([line]):
            return is_wrapped and (is_worded or (is_tight and not is_record(line)))
        indent = SETTINGS.indent * size
        is_hanging = lower.x0 > upper.x0 + indent and (
            following is None or following[0].x0 < lower.x0 - indent
        )
        return is_worded or (is_wrapped and (is_tight or is_hanging))

    def _is_too_long(self, upper: Phrase, lower: Phrase) -> bool:
        """Whether the lower line's first word had no room on the upper line."""
        word = (lower.x1 - lower.x0) * (len(lower.text.split()[0]) + 1) / len(lower.text)
        room = self._extents[upper.last][1] - self._extents[upper.first][0]
        return upper.x1 - upper.x0 + word > room - SETTINGS.spare * upper.size
