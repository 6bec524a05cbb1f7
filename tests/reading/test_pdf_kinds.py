"""Portfolios, XFA, large units and fillable forms."""

import io

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name

from docdb.errors import InputError
from docdb.layout.analysis import analyse_page
from docdb.reading.files import open_file
from docdb.reading.formats import CutShort
from docdb.reading.pdf.fields import widgets
from tests.files import image_bytes, picture
from tests.reading.pdfs import document, form, said, saved, text, words_of


def portfolio(**files):
    pdf = document(text("Cover"))
    pdf.Root.Collection = Dictionary()
    for name, data in files.items():
        pdf.attachments[name] = pikepdf.AttachedFileSpec(pdf, data)
    return saved(pdf)


def test_a_portfolio_has_the_pages_of_its_files_after_its_cover():
    letter = saved(document(text("First"), text("Second")))
    data = portfolio(a=letter, b=image_bytes(picture(), "PNG"), c=portfolio(d=letter))
    with open_file(io.BytesIO(data)) as pages:
        assert [page.number for page in pages] == [1, 2, 3, 4, 5, 6, 7]
        assert pages[3].native_side == 1100
        assert analyse_page(pages[0]).unread_share == 0
    assert [said(data, number) for number in (1, 2, 3, 7)] == ["Cover", "First", "Second", "Second"]


def test_a_portfolio_says_what_it_holds_that_cannot_be_read():
    with open_file(io.BytesIO(portfolio(sheet=b"PK\x03\x04 a spreadsheet"))) as pages:
        assert analyse_page(pages[0]).unread_share == 1
    with pytest.raises(CutShort, match="In the portfolio's half"):
        said(portfolio(half=saved(document(text("Lost")))[:-200]))


def test_the_attachments_of_an_ordinary_pdf_are_no_pages():
    pdf = document(text("Invoice"))
    pdf.attachments["terms"] = pikepdf.AttachedFileSpec(pdf, saved(document(text("Terms"))))
    with open_file(io.BytesIO(saved(pdf))) as pages:
        assert len(pages) == 1


def test_a_dynamic_form_is_refused_and_a_static_one_is_read():
    pdf = document(text("Please wait"))
    pdf.Root.AcroForm = Dictionary(Fields=[], XFA=pdf.make_stream(b"<xdp/>"))
    assert said(pdf) == "Please wait"
    pdf.Root.NeedsRendering = True
    with pytest.raises(InputError, match=r"XFA.*print it to PDF"):
        said(pdf)


def test_a_larger_unit_gives_the_same_page():
    plain, large = document(text("Plan")), document(text("Plan", 7.2, 70, 1.2))
    large.pages[0].MediaBox, large.pages[0].UserUnit = [0, 0, 61.2, 79.2], 10
    with open_file(io.BytesIO(saved(large))) as pages:
        assert (pages[0].width, pages[0].height) == pytest.approx((612, 792))
        assert pages[0].grey(792)[83:93, 72:96].min() < 100
    assert words_of(large).numbers == pytest.approx(words_of(plain).numbers, abs=0.01)


def test_fields_give_their_true_value_and_the_page_says_what_they_show():
    pdf = document("")
    script = Dictionary(F=Dictionary(S=Name.JavaScript, JS='AFNumber_Format(2, 2, 0, 0, "", 1);'))
    shown = Dictionary(N=form(pdf, text("33,33", 2, 4), (0, 0, 200, 20)))
    entries = [
        {"FT": Name.Tx, "V": "33.333333", "AA": script, "AP": shown},
        {"FT": Name.Ch, "Ff": 1 << 17, "Opt": [["1", "France"], ["3", "Germany"]], "V": "3"},
        {"FT": Name.Ch, "Ff": 1 << 17 | 1 << 18, "Opt": ["Oslo"], "V": "Bergen"},
        {"FT": Name.Ch, "Opt": ["Gold", "Silver"], "V": "Gold"},
        {"FT": Name.Tx, "Ff": 1 << 13, "V": "sesame"},
    ]
    fields = [
        pdf.make_indirect(
            Dictionary(Subtype=Name.Widget, T=str(row), Rect=[72, y, 272, y + 20], **each)
        )
        for row, each in enumerate(entries)
        for y in [700 - 40 * row]
    ]
    pdf.pages[0].Annots, pdf.Root.AcroForm = Array(fields), Dictionary(Fields=fields)
    with open_file(io.BytesIO(saved(pdf))) as pages:
        values = [widget.value for widget in widgets(pages[0])]
    assert values == ["33.333333", "Germany", "Bergen", "Gold", ""]
    assert said(pdf) == "33,33 Germany Bergen Gold"
