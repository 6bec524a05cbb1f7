"""Finds the entries of a table of contents, which would else pass for a table or for headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from docdb.layout import wording
from docdb.layout.lines import Line, find_lines
from docdb.layout.pieces import Kind, Piece, in_rows
from docdb.reading.words import Words


@dataclass(frozen=True)
class ContentsSettings:
    """Lengths are in font sizes."""

    least_entries: int = 4  # without a heading that announces them; with one, two are enough
    ascending: float = 0.8  # share of the entries whose page is not before the last one's
    typical: float = 0.6  # share of unannounced entries that have leaders or a section's number
    filled: float = 0.6  # share of the page's letters that they have
    echoes: float = 0.3  # share of them, at most, that begin with their page's number
    gap: float = 3.0  # between entries, at most; twice that under the heading
    larger: float = 1.25  # times the first entry's size: the heading that follows them
    alignment: float = 1.0  # by which the page numbers' right edges may differ
    leading: float = 1.5  # from baseline to baseline, within an entry of several rows
    long_row: float = 0.6  # share of the entry's width that a row fills before it wraps


SETTINGS = ContentsSettings()
_PAGE = r"(?:(?P<page>\d{1,4})|[ivx]{1,5}|[A-Z\d]{1,2}-\d{1,3})"
_BARE_PAGE = re.compile(_PAGE)
_LED_PAGE = re.compile(rf"(?:{wording.LEADERS.pattern}) ?{_PAGE}$")
_END = 16  # characters of a line, which hold its page number and some leaders
_INNER_NUMBER = re.compile(r"\w{1,2}\.\d")
_FUNCTION = re.compile(r"[a-z]{3}")  # a part of its name, which a table's code "SE-67" lacks
_CELL = re.compile(r"[\d.,%$() -]*\d[\d.,%$() -]*")


@dataclass
class _Entry:
    lines: list[Line]
    page: int | None  # None for one in roman numerals or of an appendix

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def right(self) -> float:
        return self.lines[-1].box.x1


def take_contents(words: Words, lines: list[Line]) -> tuple[list[Piece], Words, list[Line]]:
    """A page's contents entries, and the words and lines that are in none."""
    headings = {line.baseline: line for line in _headings(lines)}.values()
    entries = [entry for heading in headings for entry in _announced(heading, lines)]
    if not (entries := entries or _unannounced(lines)):
        return [], words, lines
    is_free = np.ones(len(words), bool)
    for line in (line for entry in entries for line in entry.lines):
        line.is_entry, is_free[line.words] = True, False
    rest = words.where(is_free)
    return [Piece.of_lines(Kind.TEXT, entry.lines) for entry in entries], rest, find_lines(rest)


def _headings(lines: list[Line]) -> Iterator[Line]:
    """The lines that say "Contents", unless as the head of a table's column."""
    for line in (line for line in lines if wording.CONTENTS.fullmatch(line.text)):
        beside = (each for each in lines if abs(each.baseline - line.baseline) < line.size / 2)
        if all(each is line or each.is_prose or each.text.lower() == "page" for each in beside):
            yield line


def _announced(heading: Line, lines: list[Line]) -> list[_Entry]:
    """The entries in the unbroken run of rows under a heading."""
    rows: list[list[Line]] = []
    for row in in_rows(line for line in lines if line.box.y0 > heading.box.y1):
        last = rows[-1][0] if rows else heading
        gap = (row[0].box.y0 - last.box.y1) / max(last.size, row[0].size)
        if gap > SETTINGS.gap * (1 if rows else 2) or wording.CONTENTS.fullmatch(row[0].text):
            break
        rows.append(row)
    entries = _aligned(list(_entries([line for row in rows for line in row])), least=2)
    if len(entries) > 1 and _ascend(entries):
        return entries
    # On a scan, leaders and a column of page numbers are often read as noise.
    run = list(takewhile(lambda row: row[0].size < SETTINGS.larger * rows[0][0].size, rows))
    signs = sum(bool(wording.numbering(row[0].text)[1] or ".." in row[0].text) for row in run)
    is_typical = len(run) >= SETTINGS.least_entries and signs > SETTINGS.typical * len(run)
    return [_Entry(row, None) for row in run] if is_typical else []


def _unannounced(lines: list[Line]) -> list[_Entry]:
    """The entries of a page that is filled with them, such as the second of a table of contents."""
    if sum(_is_typical(line.text) for line in lines) < SETTINGS.typical * SETTINGS.least_entries:
        return []
    entries = _aligned(list(_entries(lines)), SETTINGS.least_entries)
    if len(entries) < SETTINGS.least_entries or not _ascend(entries):
        return []
    is_typical = [any(_is_typical(line.text) for line in entry.lines) for entry in entries]
    # The lines of a form have leaders too, which end in the line's own number.
    echoes = [str(entry.page) in entry.text.split()[:2] for entry in entries]
    letters = sum(line.letters for entry in entries for line in entry.lines)
    is_filled = letters > SETTINGS.filled * sum(line.letters for line in lines)
    are_contents = np.mean(is_typical) > SETTINGS.typical and np.mean(echoes) < SETTINGS.echoes
    return entries if is_filled and are_contents else []


def _is_typical(text: str) -> bool:
    """Whether a line has leaders near its end, or begins with a subsection's number."""
    return bool(_INNER_NUMBER.match(text) or wording.LEADERS.search(text[-_END:]))


def _ascend(entries: list[_Entry]) -> bool:
    steps = np.diff([entry.page for entry in entries if entry.page is not None])
    return bool((steps >= 0).sum() >= SETTINGS.ascending * len(steps))


def _page_of(line: Line) -> re.Match[str] | None:
    """The page number that a line is, or that it leads to."""
    if line.word_count == 1 and (bare := _BARE_PAGE.fullmatch(line.text)):
        return bare
    return None if line.text[-1:] in ".," else _LED_PAGE.search(line.text[-_END:])


def _entries(lines: list[Line]) -> Iterator[_Entry]:
    """Each title with the page number after it, and with its earlier rows."""
    above: list[Line] = []
    for row in in_rows(lines):
        title: list[Line] = []
        for line in row:
            if title and title[-1].is_prose and line.plain and not _BARE_PAGE.fullmatch(line.text):
                title = []  # that was the text of another column
            title.append(line)
            if (page := _page_of(line)) and any(map(_has_name, title)):
                entry = _Entry(title, int(page["page"]) if page["page"] else None)
                if above and _wraps(above, entry):
                    entry.lines = above + title
                if not any(_CELL.fullmatch(each.text) for each in title[1:-1]):
                    yield entry
                title, above = [], []
        above = above + title if title and above and _wraps(above, _Entry(row, None)) else title


def _has_name(line: Line) -> bool:
    return bool(line.plain or _FUNCTION.search(line.text))


def _wraps(above: list[Line], entry: _Entry) -> bool:
    upper, lower = above[-1], entry.lines[0]
    is_next = lower.baseline - upper.baseline < SETTINGS.leading * upper.size
    is_long = upper.box.x1 - above[0].box.x0 > SETTINGS.long_row * (entry.right - above[0].box.x0)
    opens = wording.numbering(lower.text)[1] or wording.CAPTION.match(lower.text)
    return is_next and is_long and not opens


def _aligned(entries: list[_Entry], least: int) -> list[_Entry]:
    """Those whose page numbers stand in a column, or follow leaders; column by column."""
    rights = np.array([entry.right for entry in entries])
    columns = {}
    for entry in entries:
        is_near = np.abs(rights - entry.right) < SETTINGS.alignment * entry.lines[-1].size
        if is_near.sum() >= least:
            columns[id(entry)] = rights[is_near].min()
        elif wording.LEADERS.search(entry.text):
            columns[id(entry)] = 0
    return sorted((each for each in entries if id(each) in columns), key=lambda e: columns[id(e)])
