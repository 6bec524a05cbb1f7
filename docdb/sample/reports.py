"""Reports, manuals and minutes whose titles, headings, lists, code and contents are known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from docdb.sample.papers_style import HELVETICA, TIMES
from docdb.sample.prose import Writer
from docdb.sample.typesetting import Columns, Format, LabelledPdf

KINDS = ("report", "manual", "minutes")
_MARKERS = ["\u2022", "\u2022", "\u2013", "{}.", "({})", "{letter})"]


@dataclass(frozen=True)
class Report(LabelledPdf):
    """`headings` are its outline: the level and the text of each."""

    headings: tuple[tuple[int, str], ...]


def make_report(seed: int, kind: str | None = None, *, bookmarks: bool = False) -> Report:
    """A few pages of one of `KINDS`, in a style of their own."""
    document = _Report(Random(f"report {seed}"), kind or KINDS[seed % len(KINDS)], bookmarks)
    document.set_opening()
    for level, text in document.outline:
        document.set_section(level, text)
    done = document.sheets.finish(f"{document.kind}-{seed:03}.pdf")
    return Report(done.name, done.pdf, done.blocks, tuple(document.headings))


class _Report:
    def __init__(self, random: Random, kind: str, has_bookmarks: bool) -> None:
        self.random, self.kind, self.has_bookmarks = random, kind, has_bookmarks
        self.writer, pick = Writer(random), random.choice
        self.family, self.display = pick([TIMES, HELVETICA]), pick([TIMES, HELVETICA])
        size = pick([10, 11, 12])
        self.body = Format(size, pick(["left", "left", "justify"]), after=pick([0.6, 1]) * size)
        self.scales = pick([(1.6, 1.3, 1.1), (1.4, 1.2, 1), (1.3, 1.15, 1)])
        self.is_numbered = kind == "minutes" or random.random() < 0.6
        self.title = f"{self.writer.heading(2)} {kind.title()}"
        self.outline, self.headings = list(self._planned()), list[tuple[int, str]]()
        self.head = pick([self.title, self.writer.company(), ""])
        self.number = pick(["{}", "Page {}", "- {} -"]), pick(["centre", "right"])
        page = pick([(612, 792), (595, 842)])
        self.sheets = Columns(page, random.uniform(60, 90), 0, self._furnish_page)
        self._furnish_page()

    def set_opening(self) -> None:
        sheets, size, pick = self.sheets, self.body.size, self.random.choice
        sheets.y += self.random.uniform(0, 40)
        form = Format(size * pick([1.9, 2.2, 2.6]), pick(["left", "centre"]), after=2 * size)
        sheets.flow("title", [(self.title, pick(self.display[:2]))], form)
        self._paragraph()
        if self.kind != "minutes" and self.random.random() < 0.7:
            self._heading(1, pick(["Contents", "Table of Contents"]))
            self._contents(has_leaders=self.random.random() < 0.7)

    def set_section(self, level: int, text: str) -> None:
        self._heading(level, text)
        self._paragraph()
        extras = [self._list, self._paragraph, *[self._code] * 2 * (self.kind == "manual")]
        if self.random.random() < 0.6:
            self.random.choice(extras)()

    def _planned(self) -> Iterator[tuple[int, str]]:
        for number in range(1, self.random.randint(4, 5)):
            yield from self._planned_section([number])
        if self.kind == "report" and self.random.random() < 0.5:
            yield 1, "Appendix 1"

    def _planned_section(self, numbers: list[int]) -> Iterator[tuple[int, str]]:
        lead = ".".join(map(str, numbers)) + "." * (self.kind == "minutes" and len(numbers) == 1)
        words = self.writer.heading(self.random.randint(1, 2))
        yield len(numbers), f"{lead} {words}" if self.is_numbered else words
        if len(numbers) < len(self.scales) and self.random.random() < 0.45 / len(numbers):
            for inner in (1, 2):
                yield from self._planned_section([*numbers, inner])

    def _furnish_page(self) -> None:
        sheets, small, font = self.sheets, Format(self.body.size - 2), self.family.plain
        x, width = sheets.margin, sheets.text_width
        if self.head and sheets.page_number > 1:
            sheets.write("running_head", [(self.head, font)], small, x, 36, width)
        wording, align = self.number
        runs = [(wording.format(sheets.page_number), font)]
        sheets.write("page_number", runs, replace(small, align=align), x, sheets.height - 45, width)

    def _heading(self, level: int, text: str) -> None:
        sheets, size = self.sheets, self.body.size
        sheets.need(8 * self.body.leading)
        if self.has_bookmarks:
            sheets.canvas.bookmarkPage(key := f"heading{len(self.headings)}")
            sheets.canvas.addOutlineEntry(text, key, level - 1)
        self.headings.append((level, text))
        form = Format(size * self.scales[level - 1], before=0.7 * size, after=0.5 * size)
        label = "section_title" if level == 1 else "subsection_title"
        sheets.flow(label, [(text, self.display.bold)], form)

    def _contents(self, has_leaders: bool) -> None:
        """The page numbers are made up, but ascend."""
        sheets, font, size = self.sheets, self.family.plain, self.body.size
        for place, (level, text) in enumerate(self.outline):
            sheets.need(2 * size)
            inset, page = (level - 1) * size, str(2 + place // 3)
            room = sheets.text_width - inset - stringWidth(f"{text}  {page}", font, size)
            leaders = "." * int(room / stringWidth(".", font, size)) * has_leaders
            draw = partial(self._draw_entry, f"{text} {leaders}", page)
            sheets.draw(
                "toc_entry", draw, sheets.x + inset, sheets.y, sheets.text_width - inset, size
            )
            sheets.y += 1.3 * size
        sheets.y += size

    def _draw_entry(self, title: str, page: str, canvas: Canvas, x: float, y: float) -> None:
        baseline = y + 0.2 * self.body.size
        canvas.setFont(self.family.plain, self.body.size)
        canvas.drawString(x, baseline, title)
        canvas.drawRightString(self.sheets.width - self.sheets.margin, baseline, page)

    def _paragraph(self) -> None:
        self.sheets.flow("paragraph", [(self.writer.sentences(1, 6), self.family.plain)], self.body)

    def _list(self) -> None:
        size, marker = self.body.size, self.random.choice(_MARKERS)
        form = Format(size, indent=-size, inset=size, after=self.random.choice([0, 0, 0.4 * size]))
        wording = self.random.choice([self.writer.heading, lambda: self.writer.sentences(1, 2)])
        for number, letter in enumerate("abcd"[: self.random.randint(2, 4)], 1):
            runs = [(f"{marker.format(number, letter=letter)} {wording()}", self.family.plain)]
            self.sheets.need(self.sheets.height_of(runs, form))
            self.sheets.flow("list_item", runs, form)
        self.sheets.y += size

    def _code(self) -> None:
        noun = self.writer.noun
        rows = [f"$ {noun()} --{noun()} {noun()}.txt" for _ in range(self.random.randint(1, 4))]
        form = Format(self.body.size - 1, inset=12, after=self.body.size)
        self.sheets.flow("code", [("\n".join(rows), "Courier")], form)
