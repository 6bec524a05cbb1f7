"""A PDF's text is what its page shows."""

import numpy as np
import pytest
from pikepdf import Array, Dictionary, Name

from docdb.reading.words import DISTINCT
from tests.reading.pdfs import document, form, in_layer, said, text, with_layers, words_of

OWED, PAID = text("4,100.00", 200), text("3,850.00", 200)
WHITE_OUT = "q 1 g 195 694 90 18 re f Q\n"


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (OWED + WHITE_OUT + PAID, "3,850.00"),
        (OWED + WHITE_OUT + PAID + WHITE_OUT + text("12.00", 200), "12.00"),
        (OWED + "0 g 195 694 90 18 re f", ""),
        (OWED + "16 w 195 704 m 290 704 l S", ""),
        (text("No.12345678", 200) + "218 694 27.5 18 re f", "No. 5678"),
        ("q 1 g " + OWED + "Q", ""),
        ("195 694 90 18 re f " + OWED, ""),
        ("q 3 Tr " + OWED + "Q", ""),
        ("q 0 0 100 100 re W n " + OWED + "Q", ""),
        (WHITE_OUT + OWED, "4,100.00"),
        (OWED + "195 694 90 18 re S", "4,100.00"),
        ("195 694 90 18 re f q 1 g " + OWED + "Q", "4,100.00"),
        ("q 195 694 30 18 re W n " + OWED + "Q", "4,100.00"),
    ],
    ids=[
        *("whited out", "twice", "blacked out", "struck out", "in part", "white", "on black"),
        *(
            "invisible",
            "clipped",
            "on a patch",
            "framed",
            "white on black",
            "running out of its cell",
        ),
    ],
)
@pytest.mark.parametrize("rotation", [0, 90])
def test_only_text_that_shows_is_read(content, shown, rotation):
    pdf = document(text("Balance") + content)
    pdf.pages[0].Rotate = rotation
    assert said(pdf) == f"Balance {shown}".strip()


def test_text_under_a_highlighter_shows():
    pdf = document(OWED + "/Marker gs 1 1 0 rg 195 694 90 18 re f")
    pdf.pages[0].Resources.ExtGState = Dictionary(Marker=Dictionary(BM=Name.Multiply))
    assert said(pdf) == "4,100.00"


def test_a_cover_counts_inside_a_moved_form_and_as_an_annotation():
    pdf = document(text("Balance") + OWED + text("secret", y=600) + "1 0 0 1 195 694 cm /Patch Do")
    pdf.pages[0].Resources.XObject.Patch = form(pdf, "1 g 0 0 90 18 re f")
    box = (70, 595, 150, 612)
    look = Dictionary(N=form(pdf, "70 595 80 17 re f", box))
    pdf.pages[0].Annots = Array([Dictionary(Subtype=Name.Square, Rect=box, AP=look)])
    assert said(pdf) == "Balance"


@pytest.mark.parametrize("layer", ["3 Tr {text} {image}", "{text} {image}", "{image} 3 Tr {text}"])
def test_a_scans_text_layer_is_kept_except_under_a_patch(layer):
    words = text("kept", y=400) + text("gone", 200)
    content = layer.format(text=words, image="q 612 0 0 792 0 0 cm /Scan Do Q ") + WHITE_OUT
    pdf = document(content)
    grey = {"Subtype": Name.Image, "ColorSpace": Name.DeviceGray, "BitsPerComponent": 8}
    stripes = pdf.make_stream(bytes([0, 255]) * 100 * 100, Width=200, Height=100, **grey)
    pdf.pages[0].Resources.XObject.Scan = stripes
    assert said(pdf) == "kept"


def test_a_scans_text_layer_is_dropped_where_its_pixels_are_blacked_out():
    words = text("kept", y=400) + text("gone", 200)
    pdf = document(f"q 612 0 0 792 0 0 cm /Scan Do Q 3 Tr {words}")
    pixels = np.tile(np.uint8([0, 0, 255, 255]), (792, 153))
    pixels[80:96, 198:230] = 10
    grey = {"Subtype": Name.Image, "ColorSpace": Name.DeviceGray, "BitsPerComponent": 8}
    scan = pdf.make_stream(pixels.tobytes(), Width=612, Height=792, **grey)
    pdf.pages[0].Resources.XObject.Scan = scan
    assert said(pdf) == "kept"


@pytest.mark.parametrize("order", [1, -1])
def test_hidden_layers_are_not_read_even_where_they_lie_on_others(order):
    layers = [in_layer("On", text("Offer", y=650)), in_layer("Off", text("Angebot", y=650))]
    pdf = document("".join(layers[::order]) + in_layer("Off", text("walrus")) + "/Note Do")
    _, off = with_layers(pdf)
    pdf.pages[0].Resources.XObject.Note = form(pdf, text("margin", y=500), OC=off)
    assert said(pdf) == "Offer"


@pytest.mark.parametrize("shift", [0, 0.4, 1.2])
def test_text_that_is_printed_twice_is_read_once(shift):
    lines = "".join(text(f"row {row} of 1 1", y=600 - 14 * row) for row in range(8))
    pdf = document(lines + f"1 0 0 1 {shift} {-shift} cm " + lines)
    assert said(pdf) == " ".join(f"row {row} of 1 1" for row in range(8))


def test_accents_that_are_set_apart_join_their_letters():
    """TeX backs up to put an accent over a letter, and may write it after the rest of the line."""
    name = (
        "BT /F1 12 Tf 72 700 Td [(Barnab) -110 (\\264) 443 (as P) -110 (\\264) 443 (oczos)] TJ ET"
    )
    late = text("Muller and", y=680) + text("\\250", 83.3, 680)
    assert said(document(name + "\n" + late)) == "Barnabás Póczos Müller and"


def test_a_footnotes_mark_is_no_digit_of_an_amount():
    words = words_of(document("BT /F1 12 Tf 72 700 Td (1,250.00) Tj /F1 7 Tf 4 Ts (1) Tj ET"))
    assert (words.texts, words.sizes.tolist()) == (["1,250.00", "1"], [12, 7])


def test_words_in_another_colour_than_most_are_distinct():
    words = words_of(document(text("plain words here") + "0 0 1 rg " + text("Head", y=730)))
    assert words.where(words.styles & DISTINCT > 0).texts == ["Head"]


def test_signs_that_stand_one_under_another_are_words_of_their_own():
    assert said(document(text("$") + text("$", y=672) + text("$", y=644))) == "$ $ $"
