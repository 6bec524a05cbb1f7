"""An exported page shows what it showed, and holds nothing else."""

import io

import numpy as np
import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name

from docdb.reading.files import open_file
from docdb.reading.pdf.writing import as_pdf
from tests.reading.pdfs import document, form, in_layer, saved, text, with_layers, words_of


def exported(pdf, number=1):
    """All that is in the export of a page, unpacked. The export must look like the page."""
    with open_file(io.BytesIO(saved(pdf))) as pages:
        data, before = as_pdf([(pages[number - 1], 0)]), pages[number - 1].grey(400)
    with open_file(io.BytesIO(data)) as pages:
        assert np.array_equal(pages[0].grey(400), before)
    with pikepdf.open(io.BytesIO(data)) as copy:
        streams = [each.read_bytes() for each in copy.objects if isinstance(each, pikepdf.Stream)]
    return b"".join([data, *streams])


@pytest.mark.parametrize("holder", ["page", "form", "form without resources", "pattern", "stamp"])
def test_a_page_takes_along_only_its_own_share_of_the_resources(holder):
    contents = {
        "page": "/Anna Do",
        "pattern": "/Pattern cs /Tile scn 0 0 612 792 re f",
        "stamp": "",
    }
    pdf = document(contents.get(holder, "/Holder Do"), "/Bert Do")
    shared = pdf.pages[0].Resources
    for name in ("Anna", "Bert"):
        shared.XObject[f"/{name}"] = form(pdf, text(f"{name} earns"), Resources=shared)
    own = {} if holder == "form without resources" else {"Resources": shared}
    shared.XObject.Holder = form(pdf, "/Anna Do", **own)
    tiling = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "XStep": 612, "YStep": 792}
    shared.Pattern = Dictionary(
        Tile=form(pdf, "/Anna Do", Resources=shared, **tiling),
        Other=form(pdf, text("Bert owes"), Resources=shared, **tiling),
    )
    if holder == "stamp":
        look = Dictionary(N=shared.XObject.Holder)
        pdf.pages[0].Annots = [Dictionary(Subtype=Name.Stamp, Rect=[0, 0, 612, 792], AP=look)]
    inside = exported(pdf)
    assert b"Anna earns" in inside
    assert b"Bert" not in inside


def test_what_hidden_layers_hold_is_left_out():
    hidden = text("walrus", y=600) + "0 0 300 300 re f /Span BMC " + text("seal", y=580) + "EMC"
    pdf = document(
        in_layer("On", text("Offer"))
        + in_layer("Off", hidden + " 0.5 g")
        + in_layer("Both", text("otter", y=560))
        + text("Terms", y=540)
        + "/Note Do"
    )
    _, off = with_layers(pdf)
    pdf.pages[0].Resources.XObject.Note = form(pdf, text("margin", y=500), OC=off)
    note = Dictionary(Subtype=Name.Link, Rect=[9, 9, 30, 30], Contents="narwhal", OC=off)
    pdf.pages[0].Annots = Array([pdf.make_indirect(note)])
    inside = exported(pdf)
    assert all(word in inside for word in (b"Offer", b"Terms"))
    assert not [word for word in b"walrus seal otter margin narwhal".split() if word in inside]


def redrawn(pdf):
    """The export of a page that conceals something: one image, which looks like the page."""
    with open_file(io.BytesIO(saved(pdf))) as pages:
        data, before = as_pdf([(pages[0], 0)]), pages[0].grey(200)
    with open_file(io.BytesIO(data)) as pages:
        assert np.abs(pages[0].grey(200).astype(int) - before).mean() < 2
    with pikepdf.open(io.BytesIO(data)) as copy:
        (image,) = copy.pages[0].get_images().values()
        return data, np.array(pikepdf.PdfImage(image).as_pil_image().convert("L"))


@pytest.mark.parametrize(
    ("content", "rotation"),
    [
        (text("Bert", 200) + "195 694 90 18 re f", 0),
        ("195 694 90 18 re f " + text("Bert", 200), 90),
        (text("Bert", y=-40), 0),
        (in_layer("On", text("Bert", 200) + "1 g 195 694 90 18 re f"), 0),
    ],
    ids=["under a box", "on a black marker", "cropped off", "in a layer"],
)
def test_text_that_does_not_show_is_left_out_and_the_rest_can_be_found(content, rotation):
    pdf = document(text("Paid to") + content)
    pdf.pages[0].Rotate = rotation
    if "/OC" in content:
        with_layers(pdf)
    data, _ = redrawn(pdf)
    with open_file(io.BytesIO(data)) as pages:
        assert pages[0].pdf.get_textpage().get_text_range().split() == ["Paid", "to"]
    assert np.allclose(words_of(data).boxes, words_of(pdf).boxes, atol=4)


@pytest.mark.parametrize("is_note", [False, True])
def test_the_pixels_of_a_scan_under_a_box_are_left_out(is_note):
    patch, box = "0 0 612 396 re f", (0, 0, 612, 396)
    pdf = document("q 612 0 0 792 0 0 cm /Scan Do Q " + patch * (not is_note))
    grey = {"Subtype": Name.Image, "ColorSpace": Name.DeviceGray, "BitsPerComponent": 8}
    scan = pdf.make_stream(bytes([200]) * 153 * 198, Width=153, Height=198, **grey)
    pdf.pages[0].Resources.XObject.Scan = scan
    if is_note:
        look = Dictionary(N=form(pdf, patch, box))
        pdf.pages[0].Annots = [Dictionary(Subtype=Name.Square, Rect=box, AP=look)]
    _, pixels = redrawn(pdf)
    assert pixels[:90].min() > 190
    assert pixels[110:].max() < 10


def test_links_and_fields_bring_nothing_of_other_pages():
    pdf = document(text("Anna"), text("Bert"))
    parent = pdf.make_indirect(Dictionary(T="names", FT=Name.Tx))
    box = [72, 600, 272, 620]
    parent.Kids = [
        pdf.make_indirect(Dictionary(Subtype=Name.Widget, Parent=parent, T=name, V=name, Rect=box))
        for name in ("Anna", "Bert")
    ]
    pdf.Root.AcroForm = Dictionary(Fields=[parent])
    link = Dictionary(Subtype=Name.Link, Rect=box, Dest=[pdf.pages[1].obj, Name.Fit])
    pdf.pages[0].Annots, pdf.pages[1].Annots = [parent.Kids[0], link], [parent.Kids[1]]
    pdf.pages[0].PieceInfo = Dictionary(Editor=Dictionary(Private="Bert's draft"))
    assert b"Bert" not in exported(pdf)
