"""Small PDFs with features that libraries seldom write, and what docdb reads in them."""

import io

import pikepdf
from pikepdf import Array, Dictionary, Name

from docdb.reading.files import open_file
from docdb.reading.pdf.content import PdfContent
from docdb.reading.pose import Pose


def text(words, x=72, y=700, size=12):
    """The operators that show some words."""
    return f"BT /F1 {size} Tf {x} {y} Td ({words}) Tj ET\n"


def document(*contents):
    """A PDF with a page for each content stream. They share one dictionary of resources."""
    pdf = pikepdf.new()
    font = Dictionary(
        Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding
    )
    resources = pdf.make_indirect(Dictionary(Font=Dictionary(F1=font), XObject=Dictionary()))
    for content in contents:
        page = pdf.add_blank_page(page_size=(612, 792))
        page.Contents, page.Resources = pdf.make_stream(content.encode("cp1252")), resources
    return pdf


def form(pdf, content, box=(0, 0, 612, 792), **entries):
    """A form XObject, which uses its page's resources unless it is given its own."""
    return pdf.make_stream(content.encode(), Subtype=Name.Form, BBox=Array(box), **entries)


def with_layers(pdf):
    """Gives the pages the layers /On and /Off, which have the same name, and returns them."""
    on, off = (pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Layer")) for _ in range(2))
    pdf.Root.OCProperties = Dictionary(OCGs=[on, off], D=Dictionary(OFF=[off]))
    both = pdf.make_indirect(Dictionary(Type=Name.OCMD, OCGs=[on, off], P=Name.AllOn))
    pdf.pages[0].Resources.Properties = Dictionary(On=on, Off=off, Both=both)
    return on, off


def in_layer(name, content):
    return f"/OC /{name} BDC {content} EMC\n"


def saved(pdf):
    pdf.save(stream := io.BytesIO())
    return stream.getvalue()


def words_of(pdf, number=1):
    with open_file(io.BytesIO(pdf if isinstance(pdf, bytes) else saved(pdf))) as pages:
        return PdfContent(pages[number - 1]).words(Pose())


def said(pdf, number=1):
    return " ".join(words_of(pdf, number).texts)
