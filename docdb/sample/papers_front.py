"""The opening of a generated paper: title, authors, affiliations, abstract and index terms."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from docdb.sample.papers_style import JOURNAL, Style
from docdb.sample.prose import Writer
from docdb.sample.typesetting import Columns, Format


def set_front_matter(
    sheets: Columns, random: Random, style: Style, title: str, faults: Collection[str]
) -> None:
    """Set all that stands before the first section, and leave the sheets in the body's columns."""
    writer = Writer(random)
    is_varied = style != JOURNAL  # whose planted rules allow nothing between its blocks
    aside = Format(style.small, style.title.form.align, after=14)
    sheets.y += random.uniform(0, 40)
    if is_varied and random.random() < 0.2:
        kind = random.choice(["RESEARCH ARTICLE", "Original Paper", f"Report {writer.year()}-17"])
        sheets.flow("undefined", [(kind, style.family.plain)], aside)
    title = title.upper() if style.title.in_capitals else title
    sheets.flow("title", [(title, style.title.font)], replace(style.title.form, after=16))
    if "no_author" not in faults:
        byline = _authors_side_by_side if style.authors_side_by_side else _authors_in_a_row
        byline(sheets, random, style)
    if is_varied and random.random() < 0.3:
        date = random.choice(["Received {}", "(Dated: {})", "{}"]).format(writer.date())
        sheets.flow("undefined", [(date, style.family.plain)], aside)
    sheets.y += 12
    if not style.abstract_spans:
        sheets.split(style.columns)
    if "no_abstract" not in faults:
        _abstract(sheets, random, style)
    if style.index_lead:
        terms = ", ".join(writer.phrase() for _ in range(random.randint(3, 6)))
        runs = [(style.index_lead, style.family.bold), (terms, style.family.plain)]
        sheets.flow("index_term", runs, replace(style.abstract, before=8))
    sheets.y += 16
    if style.abstract_spans:
        sheets.split(style.columns)


def _authors_in_a_row(sheets: Columns, random: Random, style: Style) -> None:
    writer, align = Writer(random), style.title.form.align
    *others, last = (writer.person() for _ in range(random.randint(1, 6)))
    names = f"{', '.join(others)} and {last}" if others else last
    sheets.flow("author", [(names, style.family.plain)], Format(style.author_size, align, after=7))
    places = [", ".join(writer.institute()) for _ in range(random.randint(1, 3))]
    places += [writer.email()] * random.randint(0, 1)
    font = random.choice([style.family.plain, style.family.italic])
    form = Format(style.author_size - 2, align, after=8)
    sheets.flow("affiliation", [("\n".join(places), font)], form)


def _authors_side_by_side(sheets: Columns, random: Random, style: Style) -> None:
    writer, count = Writer(random), random.randint(2, 3)
    width, form = sheets.text_width / count, Format(style.author_size, "centre", inset=10)
    ends = []
    for place in range(count):
        x = sheets.margin + place * width
        y = sheets.write("author", [(writer.person(), style.family.bold)], form, x, sheets.y, width)
        address = [("\n".join([*writer.institute(), writer.email()]), style.family.plain)]
        smaller = replace(form, size=style.body.size - 1)
        ends.append(sheets.write("affiliation", address, smaller, x, y + 1, width))
    sheets.y = max(ends) + 10


def _abstract(sheets: Columns, random: Random, style: Style) -> None:
    writer = Writer(random)
    runs = [
        (
            f"In this paper we study {writer.phrase()}s. {writer.sentences(3, 7)}",
            style.abstract_font,
        )
    ]
    if style.abstract_lead == "heading":
        word = "ABSTRACT" if style.section.in_capitals else "Abstract"
        sheets.flow("section_title", [(word, style.section.font)], style.section.form)
    elif style.abstract_lead != "none":
        runs.insert(0, (style.abstract_lead, style.family.bold))
    sheets.flow("abstract", runs, style.abstract)
    if style != JOURNAL and random.random() < 0.2:
        more = [(writer.sentences(2, 3), style.abstract_font)]
        sheets.flow("abstract", more, replace(style.abstract, indent=12))
