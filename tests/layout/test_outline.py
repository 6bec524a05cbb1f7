"""Titles, headings, lists, code, contents and sections, in documents of any kind."""

import io

import numpy as np
import pikepdf
import pytest

from docdb.layout.analysis import analyse_page
from docdb.layout.labelling.default_model import shipped_opinion
from docdb.layout.outline.document import NONE, Document
from docdb.layout.outline.outline import Outline
from docdb.layout.outline.sections import find_continuations, find_sections
from docdb.reading.files import open_file
from docdb.sample.label_model import analysed
from docdb.sample.letters import make_letter
from docdb.sample.reports import make_report
from tests.layout.pages import PROSE, pdf_of, write
from tests.layout.tables.sheets import level, put

LONG = PROSE * 2


class Read:
    """What the default model makes of a PDF."""

    def __init__(self, pdf):
        with open_file(io.BytesIO(pdf)) as pages:
            found = [analyse_page(page, use_ocr=False).blocks for page in pages]
        numbers = np.repeat(np.arange(len(found)) + 1, list(map(len, found)))
        self.document = Document([block for page in found for block in page], numbers, len(found))
        self.labels = shipped_opinion(Outline(self.document)).choices
        self.outline = [(s.level, s.title) for s in find_sections(self.document, self.labels)[0]]

    def __getitem__(self, label):
        return np.array(self.document.texts)[self.labels == label].tolist()


def read(*rows):
    """A row is a text or several lines, with its font, size and left edge; None turns the page."""

    def draw(canvas):
        y = 720
        for row in rows:
            if row is None:
                canvas.showPage()
                y = 720
                continue
            text, font, size, x = (*row, *(None, "Times-Roman", 12, 72)[len(row) :])
            lines = [text] if isinstance(text, str) else text
            canvas.setFont(font, size)
            write(canvas, lines, x, y, 1.17 * size)
            y -= 1.17 * size * len(lines) + 12

    return Read(pdf_of(draw))


@pytest.mark.parametrize("seed", range(2000, 2012))
def test_reports_manuals_and_minutes_have_their_outline_and_their_labels(seed):
    report = make_report(seed)
    document, truth = analysed(report)
    labels = shipped_opinion(Outline(document)).choices
    sections, _ = find_sections(document, labels)
    assert [(section.level, section.title) for section in sections] == list(report.headings)
    assert labels.tolist() == truth.tolist()
    for label in ("list_item", "toc_entry"):
        assert (labels == label).sum() == sum(block.label == label for block in report.blocks)


def test_a_letters_title_is_its_subject():
    letter = make_letter(3)
    assert Read(letter.pdf)["title"] == [letter.text_of("subject")]


def test_an_agenda_has_no_abstract_and_no_author():
    page = read(
        ("Harbour Board Meeting Agenda", "Helvetica-Bold", 16),
        (["Quayside School District", "Institute Road 4"],),
        (LONG,),
        ("1. CALL TO ORDER", "Helvetica-Bold"),
        (LONG,),
        ("2. DISCUSSION", "Helvetica-Bold"),
        (LONG,),
    )
    assert page["title"] == ["Harbour Board Meeting Agenda"]
    assert set(page.labels) == {"title", "paragraph", "section_title"}


def test_numbered_appendices_at_the_very_top_are_headings_and_no_running_heads():
    def draw(canvas):
        for number in (1, 2):
            canvas.setFont("Times-Bold", 12)
            canvas.drawString(72, 750, f"Appendix {number}")
            canvas.setFont("Times-Roman", 12)
            write(canvas, LONG)
            canvas.showPage()

    assert Read(pdf_of(draw)).outline == [(1, "Appendix 1"), (1, "Appendix 2")]


def test_typed_minutes_have_headings_where_numbered_lines_lead_paragraphs():
    page = read(
        ("1. Opening",), (LONG,), ("2. Dues",), (LONG,), (["1. Timber", "2. Fish"],), (LONG,)
    )
    assert page.outline == [(1, "1. Opening"), (1, "2. Dues")]
    assert page["list_item"] == ["1. Timber", "2. Fish"]


def test_a_chapters_number_and_its_name_are_one_section():
    heading = "Times-Bold"
    page = read((LONG,), ("Chapter 2", heading, 14), ("Tides", heading, 20), (LONG,))
    assert page.outline == [(1, "Chapter 2 Tides")]


def test_a_numbered_heading_is_parted_from_the_paragraph_that_it_runs_into():
    def draw(canvas):
        text = canvas.beginText(84, 700)
        text.setFont("Times-Italic", 12)
        text.textOut("2.1.3 Winter dues. ")
        text.setFont("Times-Roman", 12)
        text.textOut("The clerk keeps a record of each ship on")
        canvas.drawText(text)
        write(canvas, PROSE[1:], y=686)

    page = Read(pdf_of(draw))
    assert page.outline == [(3, "2.1.3 Winter dues.")]
    assert page.document.texts[1].startswith("The clerk keeps a record of each ship on the river")


def test_a_heading_may_be_marked_by_its_colour_or_underline_alone():
    def draw(canvas):
        write(canvas, LONG)
        canvas.setFillColorRGB(0.1, 0.3, 0.7)
        canvas.drawString(72, 540, "Dues in winter")
        canvas.setFillColorRGB(0, 0, 0)
        write(canvas, y=526)
        canvas.drawString(72, 430, "Dues in summer")
        canvas.line(72, 428, 72 + canvas.stringWidth("Dues in summer"), 428)
        write(canvas, y=416)

    assert [title for _, title in Read(pdf_of(draw)).outline] == [
        "Dues in winter",
        "Dues in summer",
    ]


def test_bullets_that_are_drawn_make_list_items():
    items = ["Timber from the north", "Salt and dried fish", "Slate for the roofs"]

    def draw(canvas):
        write(canvas, LONG)
        write(canvas, items, x=96, y=540)
        for row in range(len(items)):
            canvas.circle(86, 544 - 14 * row, 2, stroke=0, fill=1)

    assert Read(pdf_of(draw))["list_item"] == items


def test_the_numbered_lines_of_a_form_are_no_table_of_contents():
    rows = [f"{number} Dues paid at the quay {'. ' * 30}{number}" for number in range(1, 9)]
    assert read((rows,))["toc_entry"] == []


def test_a_typescript_is_no_code():
    page = read(
        ([line[:58] for line in LONG], "Courier"), ([line[:58] for line in LONG], "Courier")
    )
    assert set(page.labels) == {"paragraph"}


def test_a_sidebar_and_an_email_address_are_no_affiliations():
    def draw(canvas):
        for text, font, size, x, y in (
            ("Cargo Records of a River Harbour", "Helvetica", 18, 180, 680),
            ("Ada Norvik and Boris Halden", "Helvetica-Bold", 12, 180, 655),
            ("University of Felburg", "Helvetica", 10, 180, 635),
            ("ada@felburg.example", "Helvetica", 10, 180, 612),
            ("DOI: 10.1000/harbour.7", "Helvetica", 9, 30, 625),
            ("Licence", "Helvetica-Bold", 9, 30, 595),
            ("Abstract", "Helvetica-Bold", 14, 180, 570),
        ):
            canvas.setFont(font, size)
            canvas.drawString(x, y, text)
        canvas.setFont("Times-Roman", 12)
        write(canvas, LONG, 180, 550)

    page = Read(pdf_of(draw))
    assert page["author"] == ["Ada Norvik and Boris Halden"]
    assert page["affiliation"] == ["University of Felburg"]
    assert page.outline == [(1, "Abstract")]


def plain_headings(canvas):
    write(canvas, LONG)
    for y, text in ((540, "Dues in winter"), (420, "Ships under sail")):
        canvas.drawString(72, y, text)
        write(canvas, y=y - 24)


def test_bookmarks_make_headings_of_lines_that_nothing_else_marks():
    def draw(canvas):
        plain_headings(canvas)
        canvas.bookmarkPage("page")
        canvas.bookmarkPage("again")
        canvas.addOutlineEntry("1 Dues in Winter", "page", 0)
        canvas.addOutlineEntry("Ships under sail", "again", 1)

    assert Read(pdf_of(plain_headings)).outline == []
    assert Read(pdf_of(draw)).outline == [(1, "Dues in winter"), (2, "Ships under sail")]


def test_tags_do_so_too():
    def draw(canvas):
        write(canvas, LONG)
        for number, (y, text) in enumerate(((540, "Dues in winter"), (420, "Ships under sail"))):
            canvas.addLiteral(f"/Span <</MCID {number}>> BDC")
            canvas.drawString(72, y, text)
            canvas.addLiteral("EMC")
            write(canvas, y=y - 24)

    with pikepdf.open(io.BytesIO(pdf_of(draw))) as pdf:
        page, name, new = pdf.pages[0].obj, pikepdf.Name, pikepdf.Dictionary
        root = pdf.make_indirect(new(Type=name.StructTreeRoot, RoleMap=new(Lesser=name.H2)))
        root.K = [
            pdf.make_indirect(new(Type=name.StructElem, S=tag, P=root, Pg=page, K=number))
            for number, tag in enumerate([name.H1, name.Lesser])
        ]
        root.ParentTree, page.StructParents = new(Nums=[0, root.K]), 0
        pdf.Root.StructTreeRoot, pdf.Root.MarkInfo = root, new(Marked=True)
        pdf.save(stream := io.BytesIO())
    assert Read(stream.getvalue()).outline == [(1, "Dues in winter"), (2, "Ships under sail")]


def test_a_paragraph_goes_on_over_a_page_only_in_mid_sentence():
    page = read((PROSE[:3],), None, (PROSE[3:],), None, (PROSE,))
    assert find_continuations(page.document, page.labels).tolist() == [NONE, 0, NONE]


@pytest.mark.parametrize("lead", ["Exhibit 2.2.", "tABLE 2."])
def test_a_caption_goes_on_after_the_tab_that_follows_its_lead(lead):
    def draw(canvas):
        canvas.setFont("Times-Bold", 12)
        write(canvas, [lead])
        write(canvas, ["Ships that called at each port in the year,", "by their weight"], x=155)
        put(
            canvas,
            ["Port|Ships|Tonnes|Share", "Oslo|12|1,200|4.5", "Moss|7|340|1.2", "Bodo|3|25|0.1"],
            660,
        )
        level(canvas, 672, 656, 612)
        canvas.setFont("Times-Roman", 12)
        write(canvas, LONG, y=570)

    caption = f"{lead} Ships that called at each port in the year, by their weight"
    assert Read(pdf_of(draw))["caption"] == [caption]


def test_a_running_head_may_lie_on_a_shaded_band():
    def draw(canvas):
        for _ in range(3):
            canvas.setFillGray(0.5)
            canvas.rect(36, 738, 540, 26, stroke=0, fill=1)
            canvas.setFillGray(1)
            canvas.setFont("Helvetica", 10)
            canvas.drawString(44, 747, "PORTS 2011")
            canvas.setFillGray(0)
            canvas.setFont("Times-Roman", 12)
            write(canvas, LONG)
            canvas.showPage()

    assert Read(pdf_of(draw))["running_head"] == ["PORTS 2011"] * 3


def test_contents_may_list_the_names_of_functions():
    names = ["Overview", "port_open", "port_close", "port_dues2", "Errors"]
    entries = [f"2.{at}. {name} {'.' * 30}{at + 3}" for at, name in enumerate(names, 1)]
    assert read(("Contents", "Times-Bold", 16), (entries,))["toc_entry"] == entries


def test_a_star_opens_a_note_if_a_word_on_the_page_has_one_and_else_an_item():
    note = "* Per thousand tonnes"
    assert read((LONG,), ("The dues are these:",), (note,))["list_item"] == [note]
    assert read((LONG,), ("The dues* are these:",), (note,))["list_item"] == []


def test_an_item_whose_bold_lead_nearly_fills_a_line_is_one_block():
    lead = "\u2022 Dues are paid on each tonne that a ship lands in any port."

    def draw(canvas):
        write(canvas, LONG)
        text = canvas.beginText(72, 480)
        for font, words in (("Times-Bold", lead), ("Times-Roman", " The harbour")):
            text.setFont(font, 12)
            text.textOut(words)
        canvas.drawText(text)
        write(canvas, ["master collects them."], x=80, y=466)

    assert Read(pdf_of(draw))["list_item"] == [f"{lead} The harbour master collects them."]
