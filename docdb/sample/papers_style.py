"""A journal's house style, drawn from a seed."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from docdb.sample.typesetting import Format


class Family(NamedTuple):
    plain: str
    bold: str
    italic: str


TIMES = Family("Times-Roman", "Times-Bold", "Times-Italic")
HELVETICA = Family("Helvetica", "Helvetica-Bold", "Helvetica-Oblique")
# By the number of columns.
_BODY_SIZES: dict[int, list[float]] = {1: [10, 11, 12], 2: [9, 9.5, 10, 11], 3: [8.5, 9]}


@dataclass(frozen=True)
class Heading:
    font: str
    form: Format
    in_capitals: bool


@dataclass(frozen=True)
class Style:
    """Papers of one style share these choices, so the rules that follow from them can be mined."""

    page: tuple[float, float]
    margin: float
    gutter: float
    columns: int
    family: Family
    body: Format
    small: float  # the size of footnotes
    title: Heading
    section: Heading
    subsection: Heading
    numbering: str  # arabic, dotted, roman or none
    author_size: float
    authors_side_by_side: bool
    abstract: Format
    abstract_font: str
    abstract_lead: str  # "heading", "none", or the words that run in
    abstract_spans: bool
    index_lead: str  # empty where papers have no index terms
    caption: Format
    figure_lead: str
    table_lead: str
    table_caption_above: bool
    table_rules: str  # open, grid or none
    running_head: str  # journal, title or none
    head_rule: bool
    page_number: str  # top or bottom
    citations: int  # a manner of Writer.citation
    reference_size: float
    reference_lead: str
    has_biographies: bool

    @classmethod
    def drawn(cls, seed: int, columns: int | None = None) -> "Style":
        """Any of very many styles, in one to three columns."""
        random = Random(f"style {seed}")
        pick, between = random.choice, random.uniform
        columns = columns or pick([1, 1, 1, 2, 2, 2, 2, 3])
        family = pick([TIMES, TIMES, HELVETICA])
        display = pick([family, family, HELVETICA])
        size = pick(_BODY_SIZES[columns])
        spacing = pick([1.15, 1.2, 1.2, 1.25, 1.6 if columns == 1 else 1.2])
        indent, align = pick([0, size, 1.5 * size]), pick(["justify"] * 4 + ["left"])
        gap = pick([0, 0, 0.4 * size]) if indent else between(0.5, 1) * size
        spans = columns == 1 or random.random() < 0.5
        title_fonts = [display.bold, display.bold, display.plain]
        section_font = pick([display.bold] * 4 + [display.plain])

        def heading(font: str, scale: float, align: str, capitals: bool) -> Heading:
            before, after = between(0.9, 1.7) * size, between(0.3, 0.9) * size
            return Heading(font, Format(size * scale, align, before=before, after=after), capitals)

        section_scale = pick([0.9, 1, 1, 1.1, 1.2, 1.2, 1.4])
        return cls(
            page=pick([(612, 792), (595, 842)]),
            margin=between(70, 125) if columns == 1 else between(42, 68),
            gutter=between(12, 26),
            columns=columns,
            family=family,
            body=Format(size, align, spacing, indent, after=gap),
            small=size - pick([1, 1.5, 2]),
            title=heading(
                pick(title_fonts),
                pick([1.2, 1.4, 1.45, 1.7, 2, 2.4]),
                pick(["centre", "centre", "left"]),
                random.random() < 0.15,
            ),
            section=heading(
                section_font,
                section_scale,
                pick(["left", "left", "centre"]),
                section_font == display.plain or section_scale < 1 or random.random() < 0.2,
            ),
            subsection=heading(  # in bold only where its size tells it from a section's
                pick([display.bold] * 2 * (section_scale > 1.1) + [display.italic]),
                pick([1, 1, max(1, section_scale - 0.2)]),
                "left",
                False,
            ),
            numbering=pick(["arabic", "arabic", "dotted", "dotted", "roman", "none"]),
            author_size=size * pick([0.9, 1, 1.1, 1.2]),
            authors_side_by_side=random.random() < 0.3,
            abstract=Format(size - pick([0, 1, 1]), align, inset=pick([0, 45 if spans else 14])),
            abstract_font=pick([family.plain] * 4 + [family.bold, family.italic]),
            abstract_lead=pick(["heading"] * 4 + ["Abstract—", "Abstract.", "ABSTRACT", "none"]),
            abstract_spans=spans,
            index_lead=pick(["Index Terms—", "Keywords:", "Key words.", "KEYWORDS", "", ""]),
            caption=Format(size - pick([0, 1, 1, 2]), pick([align, align, "centre"])),
            figure_lead=pick(["Fig. {}.", "Figure {}:", "Figure {}.", "FIG. {}.", "Fig. {}"]),
            table_lead=pick(["Table {}.", "Table {}:", "TABLE {}\n", "Table {}"]),
            table_caption_above=random.random() < 0.7,
            table_rules=pick(["open", "open", "grid", "none"]),
            running_head=pick(["journal", "journal", "title", "none"]),
            head_rule=random.random() < 0.3,
            page_number=pick(["top", "bottom", "bottom"]),
            citations=random.randrange(4),
            reference_size=size - pick([0, 1, 1, 2]),
            reference_lead=pick(["[{}] ", "[{}] ", "{}. ", ""]),
            has_biographies=random.random() < 0.3,
        )


# Every leaf of the default hierarchy occurs in this style.
JOURNAL = Style(
    page=(612, 792),
    margin=54,
    gutter=18,
    columns=2,
    family=TIMES,
    body=Format(10, "justify", indent=12),
    small=8,
    title=Heading(HELVETICA.bold, Format(20, "centre", after=10), in_capitals=False),
    section=Heading(HELVETICA.bold, Format(12, before=14, after=6), in_capitals=False),
    subsection=Heading(HELVETICA.bold, Format(10, before=10, after=4), in_capitals=False),
    numbering="arabic",
    author_size=11,
    authors_side_by_side=False,
    abstract=Format(9, "justify", inset=30),
    abstract_font=TIMES.plain,
    abstract_lead="Abstract—",
    abstract_spans=True,
    index_lead="Index Terms—",
    caption=Format(8.5, "justify"),
    figure_lead="Fig. {}.",
    table_lead="Table {}.",
    table_caption_above=True,
    table_rules="open",
    running_head="journal",
    head_rule=False,
    page_number="bottom",
    citations=0,
    reference_size=8,
    reference_lead="[{}] ",
    has_biographies=True,
)
