"""Scientific papers whose blocks and labels are known.

Papers of one `Style` obey the same rules, which mining should find. In `JOURNAL`, among others:
a title lies on top of an author, an abstract on top of index terms that hold the term "index",
a figure on top of a caption that holds "fig", a caption on top of a table, and page numbers lie
in the bottom margin. Each of `FAULTS` breaks one of these.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from random import Random

from docdb.sample import papers_displays as displays
from docdb.sample.papers_front import set_front_matter
from docdb.sample.papers_style import Heading, Style
from docdb.sample.prose import Writer
from docdb.sample.typesetting import Columns, Format, LabelledPdf, Run

FAULTS = ("no_abstract", "no_author", "no_references", "no_captions", "no_page_numbers")
_SECTIONS = ["Related Work", "Methods", "Experiments", "Results", "Discussion"]
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]


def make_paper(
    seed: int, style: Style | None = None, sections: int = 4, faults: Collection[str] = ()
) -> LabelledPdf:
    """A paper of about two pages for every three sections; in a style of its own by default."""
    if unknown := set(faults) - set(FAULTS):
        raise ValueError(f"Unknown faults: {sorted(unknown)}")
    paper = _Paper(Random(f"paper {seed}"), style or Style.drawn(seed), faults)
    paper.set_body(sections)
    return paper.sheets.finish(f"paper-{seed:03}.pdf")


class _Paper:
    def __init__(self, random: Random, style: Style, faults: Collection[str]) -> None:
        self.random, self.style, self.faults = random, style, faults
        self.writer = Writer(random)
        self.counts: Counter[str] = Counter()
        self.title = self.writer.heading(random.randint(2, 4))
        self.head = {
            "journal": f"{self.writer.journal()}, Vol. {random.randint(1, 40)}".upper(),
            "title": self.title[:45],
        }.get(style.running_head)
        self.first_page = random.choice([1, 1, random.randint(2, 900)])
        self.sheets = Columns(style.page, style.margin, style.gutter, self._open_page)
        self._furnish_page()
        set_front_matter(self.sheets, random, style, self.title, faults)

    def set_body(self, sections: int) -> None:
        middle = [
            self.random.choice([self.random.choice(_SECTIONS), self.writer.heading()])
            for _ in range(sections - 2)
        ]
        for number, name in enumerate(["Introduction", *middle, "Conclusion"][:sections], 1):
            self._section(number, name)
        if "no_references" not in self.faults:
            self._references()
        if self.style.has_biographies:
            self._biographies()

    def _next(self, kind: str) -> int:
        self.counts[kind] += 1
        return self.counts[kind]

    def _plain(self, text: str) -> list[Run]:
        return [(text, self.style.family.plain)]

    def _open_page(self) -> None:
        self._furnish_page()
        if self.style.columns > 1 and self.random.random() < 0.3:
            self.sheets.split(1)
            self.random.choice([self._figure, self._table])()
            self.sheets.split(self.style.columns)

    def _furnish_page(self) -> None:
        sheets, style = self.sheets, self.style
        x, width = sheets.margin, sheets.text_width
        if self.head and (sheets.page_number > 1 or style.running_head == "journal"):
            form = Format(style.small, "left" if style.page_number == "top" else "centre")
            sheets.write("running_head", self._plain(self.head), form, x, 40, width)
            if style.head_rule:
                sheets.rule(x, 54, width)
        if "no_page_numbers" not in self.faults:
            number = self._plain(str(self.first_page + sheets.page_number - 1))
            align, y = (
                ("right", 40) if style.page_number == "top" else ("centre", sheets.height - 50)
            )
            sheets.write("page_number", number, Format(style.body.size, align), x, y, width)

    def _heading(self, label: str, heading: Heading, text: str) -> None:
        self.sheets.need(heading.form.before + 5 * self.style.body.leading)
        text = text.upper() if heading.in_capitals else text
        self.sheets.flow(label, [(text, heading.font)], heading.form)

    def _section(self, number: int, name: str) -> None:
        style = self.style
        leads = {
            "arabic": f"{number}",
            "dotted": f"{number}.",
            "roman": f"{_ROMAN[number % 10 - 1]}.",
        }
        self._heading("section_title", style.section, f"{leads.get(style.numbering, '')} {name}")
        self._passage()
        for part in range(1, self.random.choice([0, 2, 2]) + 1 if number > 1 else 0):
            inner = f"{number}.{part}"
            leads = {"arabic": inner, "dotted": f"{inner}.", "roman": f"{' AB'[part]}."}
            text = f"{leads.get(style.numbering, '')} {self.writer.heading(part)}"
            self._heading("subsection_title", style.subsection, text)
            self._passage()

    def _passage(self) -> None:
        extras = [self._figure] * 3 + [self._formula] * 3 + [self._table] * 2
        extras += [self._footnote, self._footnote, self._list, self._listing]
        self._paragraph()
        for extra in self.random.sample(extras, 2):
            extra()
            self._paragraph()

    def _paragraph(self) -> None:
        family, chance = self.style.family, self.random.random()
        runs = self._plain(self.writer.sentences(1, 6))
        if chance < 0.08:
            runs.insert(0, (f"{self.writer.heading()}.", family.bold))
        elif chance < 0.12:
            runs = [(f"Theorem {self._next('theorem')}.", family.bold), (runs[0][0], family.italic)]
        elif chance < 0.3:
            runs += [*self._plain("Let"), ("x", family.italic), ("≤ θ + λ", "Symbol")]
            runs += self._plain(f"hold. {self.writer.sentences(0, 2)}")
        self.sheets.flow("paragraph", runs, self.style.body)

    def _list(self) -> None:
        form = replace(self.style.body, indent=-10, inset=8, before=4, after=4)
        marker = self.random.choice(["•", "{}.", "({})"])
        for item in range(1, self.random.randint(3, 4)):
            text = self.random.choice([self.writer.sentence, self.writer.phrase])()
            self.sheets.flow("list_item", self._plain(f"{marker.format(item)} {text}"), form)

    def _listing(self) -> None:
        noun = self.writer.noun
        code = "\n".join(f"{noun()} = {noun()}(x)" for _ in range(self.random.randint(1, 5)))
        form = Format(self.style.small, inset=6, before=8, after=8)
        self.sheets.flow("code", [(code, "Courier")], form)

    def _formula(self) -> None:
        sheets, size = self.sheets, self.style.body.size
        lead = self.random.choice(["Then we have", "It follows that", "which gives", "Hence"])
        sheets.flow("paragraph", self._plain(lead), self.style.body)
        number = self._next("formula") if self.random.random() < 0.7 else None
        draw, width, height = displays.formula(self.random, sheets.column_width, size, number)
        sheets.y += 0.8 * size
        sheets.need(height)
        left = (sheets.column_width - width) / (1 if number else 2)
        sheets.draw("formula", draw, sheets.x + left, sheets.y, width, height)
        sheets.y += height + 0.9 * size

    def _figure(self) -> None:
        drawing = displays.figure(self.random, self.sheets.column_width)
        self._float("figure", drawing, self.style.figure_lead, caption_above=False)

    def _table(self) -> None:
        style = self.style
        room = self.sheets.column_width
        drawing = displays.table(self.random, room, style.family, style.small, style.table_rules)
        self._float("table", drawing, style.table_lead, style.table_caption_above)

    def _float(self, label: str, drawing: displays.Display, lead: str, caption_above: bool) -> None:
        sheets, form = self.sheets, self.style.caption
        number, words = self._next(label), self.writer.sentences(1, 2)
        caption = [(lead.format(number), self.style.family.bold), *self._plain(words)]
        has_caption = "no_captions" not in self.faults
        sheets.y += 12
        sheets.need(drawing.height + sheets.height_of(caption, form) + 10)
        if caption_above and has_caption:
            sheets.flow("caption", caption, replace(form, after=6))
        sheets.place(label, *drawing)
        if not caption_above and has_caption:
            sheets.flow("caption", caption, replace(form, before=8))
        sheets.y += 14

    def _footnote(self) -> None:
        sheets, form = self.sheets, Format(self.style.small)
        text = self.random.choice(
            [self.writer.sentences(1, 2), f"www.{self.writer.noun()}.example"]
        )
        note = self._plain(f"{self._next('footnote')} {text}")
        top = sheets.bottom - sheets.height_of(note, form)
        if sheets.bottom == sheets.height - 72 and top - 14 > sheets.y:
            if self.random.random() < 0.75:
                sheets.rule(sheets.x, top - 4, 0.4 * sheets.column_width)
            sheets.write("footnote", note, form, sheets.x, top, sheets.column_width)
            sheets.bottom = top - 12

    def _references(self) -> None:
        style = self.style
        if style.citations == 3:  # letters journals give no heading
            self.sheets.y += 24
        else:
            self._heading("section_title", style.section, "References")
        form = Format(style.reference_size, style.body.align, indent=-14)
        form = replace(form, after=self.random.choice([0, 2, 6]))
        for number in range(1, self.random.randint(6, 16)):
            text = style.reference_lead.format(number) + self.writer.citation(style.citations)
            self.sheets.flow("references", self._plain(text), form)
        if self.random.random() < 0.2 and not style.has_biographies:
            self._heading("section_title", style.section, "Appendix")
            self._passage()

    def _biographies(self) -> None:
        form = Format(self.style.reference_size, self.style.body.align, before=22)
        for _ in range(self.random.randint(1, 3)):
            runs = [
                (self.writer.person(), self.style.family.bold),
                *self._plain(self.writer.life()),
            ]
            self.sheets.need(self.sheets.height_of(runs, form) + form.before)
            self.sheets.flow("biography", runs, form)
