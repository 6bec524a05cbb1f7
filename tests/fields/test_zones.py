"""Reading on small drawn forms, with no database. Lengths are in points from the top left."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pytest
from reportlab.pdfgen.canvas import Canvas

from docdb.fields.field import Reason, Zone
from docdb.fields.spans.beside import best_spot
from docdb.fields.spans.phrases import PhrasedPage
from docdb.fields.zones.overlay import lay_over
from docdb.fields.zones.precedents import Precedents
from docdb.fields.zones.prints import Print
from docdb.fields.zones.spots import read_spot
from docdb.fields.zones.text_layer import TextLayer
from docdb.fields.zones.transcript import ReadLine, entry_of
from docdb.fields.zones.zone_reader import ZoneReader
from docdb.reading.files import open_file
from docdb.reading.pdf.content import PdfContent
from docdb.reading.pose import Pose
from docdb.sample.scanning import Scanner
from docdb.text.readers import reader_for

WIDTH, HEIGHT, SIDE = 792, 200, 2200
NAME, CELL, COMB, BOX = (
    (40, 38, 260, 54),
    (300, 30, 480, 62),
    (40, 90, 160, 108),
    (300, 94, 310, 104),
)


class Paper:
    def __init__(self):
        self._stream = io.BytesIO()
        self.canvas = Canvas(self._stream, pagesize=(WIDTH, HEIGHT))

    def text(self, x, y, text, font="Helvetica", size=10):
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, HEIGHT - y, text)
        return self

    def line(self, x0, y0, x1, y1):
        self.canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)
        return self

    def box(self, x0, y0, x1, y1):
        self.canvas.rect(x0, HEIGHT - y1, x1 - x0, y1 - y0)
        return self

    def cross(self, x0, y0, x1, y1):
        return self.line(x0, y0, x1, y1).line(x0, y1, x1, y0)

    def pdf(self):
        return io.BytesIO(self.canvas.getpdfdata())

    def grey(self):
        with open_file(self.pdf()) as pages:
            return pages[0].grey(SIDE)


def form():
    paper = Paper()
    paper.canvas.setLineWidth(0.6)
    paper.text(40, 50, "Name:", size=8).line(70, 52, 260, 52)
    paper.box(*CELL).text(303, 38, "Amount due", size=7)
    for cell in range(6):
        paper.box(40 + 20 * cell, 90, 60 + 20 * cell, 108)
    paper.box(*BOX).text(316, 102, "Send me a copy", size=8)
    for y in 20, 140, 152:
        paper.text(
            40, y, "Keep a copy of this notice with your records for seven years. " * 3, size=8
        )
    return paper


BLANK = Print.of(form().grey(), is_blank=True)


def read(grey, kind, box, printed=BLANK, text_layer=None):
    scan = Scanner(blur=0.6, noise=4).degrade(grey)
    zone = Zone(kind, tuple(np.divide(box, (WIDTH, HEIGHT) * 2)))
    overlay = lay_over(printed.dark, scan, np.eye(3))
    return entry_of(zone, ZoneReader(printed, overlay, reader_for(), text_layer).read(zone), "eng")


@pytest.mark.parametrize("baseline", [49, 52, 53])
def test_an_entry_is_read_above_on_and_through_its_line(baseline):
    assert (
        read(form().text(80, baseline, "Peggy Quigley").grey(), "text", NAME).value
        == "Peggy Quigley"
    )


def test_the_print_in_an_empty_zone_is_no_value():
    assert [read(form().grey(), "text", box).status for box in (NAME, CELL, COMB)] == ["empty"] * 3


def test_a_number_keeps_its_sign_and_its_point():
    entry = read(form().text(400, 58, "-1,234.50").grey(), "number", CELL)
    assert (entry.value, entry.text) == ("-1234.50", "-1,234.50")


def test_letters_in_cells_make_one_word():
    paper = form()
    for cell, digit in enumerate("407512"):
        paper.text(47 + 20 * cell, 103, digit)
    assert read(paper.grey(), "text", COMB).value == "407512"


def test_legible_words_in_a_number_field_are_kept_as_text_only():
    entry = read(form().text(320, 56, "see attached").grey(), "number", CELL)
    assert (entry.value, entry.reason, entry.text) == (None, Reason.NO_NUMBER, "see attached")


def test_an_entry_is_read_through_a_lighter_stamp():
    paper = form()
    paper.canvas.setStrokeGray(0.55)
    paper.canvas.setLineWidth(2)
    paper.line(300, 75, 400, 35)
    assert read(paper.text(330, 57, "80417.25").grey(), "number", CELL).value == "80417.25"


def test_a_faint_entry_is_not_taken_for_an_empty_zone():
    paper = form()
    paper.canvas.setFillGray(0.68)
    paper.canvas.setStrokeGray(0.68)
    paper.canvas.setLineWidth(1.2)
    grey = paper.text(330, 57, "80417.25", "Helvetica-Bold").cross(301, 95, 309, 103).grey()
    assert read(grey, "number", CELL).value == "80417.25"
    assert read(grey, "checkbox", BOX).value == "true"


def test_a_digit_on_a_divider_is_not_lost():
    assert read(form().text(46.5, 103, "2740", size=9).grey(), "text", COMB).value == "2740"


def test_neat_handwriting_is_not_guessed_at():
    paper = form()
    for digit, (x, y, size) in zip(
        "41905",
        [(330, 57, 14), (339, 55.5, 16), (348, 58, 13), (358, 56, 17), (368, 58.5, 15)],
        strict=True,
    ):
        paper.text(x, y, digit, "Courier", size)
    assert read(paper.grey(), "number", CELL).reason is Reason.ILLEGIBLE


@pytest.mark.parametrize("font", ["Helvetica", "Times-Italic", "Courier"])
def test_large_thin_type_is_not_taken_for_handwriting(font):
    grey = form().text(80, 49, "Boris Ekberg", font, 13).grey()
    assert read(grey, "text", NAME).value == "Boris Ekberg"


def test_stretched_paper_is_followed():
    grey = form().text(80, 49, "Ada Lund").grey()
    y, x = np.indices(grey.shape, np.float32)
    stretched = cv2.remap(
        grey, x + 6 * np.sin(x / 700), y + 5 * np.cos(x / 600), cv2.INTER_LINEAR, borderValue=255
    )
    assert read(stretched, "text", NAME).value == "Ada Lund"
    assert read(stretched, "text", CELL).status == "empty"


def test_a_zone_whose_print_is_not_there_is_not_called_empty():
    assert (
        read(Paper().text(40, 180, "Something else").grey(), "text", CELL).reason is Reason.NO_PLACE
    )


def test_ticks_and_signatures_are_seen():
    marked = form().cross(301, 95, 309, 103)
    for x in range(90, 160, 8):
        marked.line(x, 50, x + 4, 39).line(x + 4, 39, x + 8, 50)
    for paper, value in (marked, "true"), (form(), "false"):
        grey = paper.grey()
        assert read(grey, "checkbox", BOX).value == read(grey, "signature", NAME).value == value


def test_a_stroke_that_passes_through_a_box_is_no_tick():
    assert (
        read(form().line(270, 125, 340, 72).grey(), "checkbox", BOX).reason is Reason.UNCLEAR_MARK
    )


def example(name="Ada Lund", amount="12.50"):
    return form().text(80, 49, name).text(400, 57, amount).cross(301, 95, 309, 103).grey()


@pytest.mark.parametrize("others", [[], [("Ada Lund", "12.50")], [("Hugo Hale", "7.00")] * 2])
def test_the_entries_of_filled_in_examples_are_not_taken_for_print(others):
    printed = Print.of(example()).shared_with([(example(*each), np.eye(3)) for each in others])
    zones = ("text", NAME), ("number", CELL), ("checkbox", BOX)
    for grey, values in [
        (example(), ["Ada Lund", "12.50", "true"]),
        (example("Ada Kowal", "72.80"), ["Ada Kowal", "72.80", "true"]),
        (form().grey(), [None, None, "false"]),
    ]:
        entries = [read(grey, kind, box, printed) for kind, box in zones]
        assert [(entry.value, entry.reason) for entry in entries] == [(v, None) for v in values]


@pytest.mark.parametrize(
    ("claimed", "value"), [("fr1end", "fr1end"), ("GSJFOE", "friend"), ("fri\x01ed", "friend")]
)
def test_a_page_s_own_text_counts_unless_its_pixels_belie_it(claimed, value):
    layer = TextLayer([claimed], np.array([(80, 41, 106, 51)]) * SIDE / WIDTH, np.ones(1))
    assert read(form().text(80, 49, "friend").grey(), "text", NAME, text_layer=layer).value == value


def beside(paper, zone, is_scanned=False):
    zone = replace(zone, side=zone.side or "right")
    with open_file(paper.pdf()) as pages:
        words = PdfContent(pages[0]).words(Pose())
        if is_scanned:
            words = replace(words, confidences=np.full(len(words), 0.8))
        spot = best_spot(zone, [PhrasedPage(words, WIDTH, HEIGHT)], [True])
        return spot and read_spot(zone, spot, pages[0], Pose(), reader_for())


def bill():
    paper = (
        Paper()
        .text(40, 30, "Invoice no.:4711")
        .text(300, 30, "Date")
        .text(340, 30, "29 March 2024")
    )
    paper.text(40, 60, "Customer").text(40, 73, "Greta Castro").text(300, 60, "Note:").text(
        400, 60, "Terms:"
    )
    paper.text(300, 100, "Sub Total").text(420, 100, "90.00").text(300, 115, "Total").text(
        390, 115, "$"
    )
    paper.text(420, 115, "1,099.00").text(300, 130, "Total items").text(420, 130, "3")
    paper.box(40, 152, 50, 162).cross(41, 153, 49, 161).text(55, 161, "Paid")
    paper.box(140, 152, 150, 162).text(155, 161, "Overdue").text(300, 161, "Deposit").text(
        400, 161, "Tax"
    )
    paper.text(560, 20, "ORDER").text(660, 20, "Page 1").text(560, 60, "Order # 7238952", size=8)
    return paper.text(440, 161, "9.00")


@pytest.mark.parametrize("is_scanned", [False, True])
@pytest.mark.parametrize(
    ("zone", "value"),
    [
        (Zone("number", labels=("total",)), "1099.00"),
        (Zone("number", labels=("Subtotal",)), "90.00"),
        (Zone("text", labels=("Invoice No",)), "4711"),
        (Zone("text", labels=("Order #",)), "7238952"),
        (Zone("date", labels=("Date",)), "2024-03-29"),
        (Zone("text", labels=("Customer",), side="below"), "Greta Castro"),
        (Zone("text", labels=("Note:",)), None),
        (Zone("number", labels=("Deposit",)), None),
        (Zone("checkbox", labels=("Paid",), side="left"), "true"),
        (Zone("checkbox", labels=("Overdue",), side="left"), "false"),
    ],
)
def test_a_field_is_found_beside_its_label(zone, value, is_scanned):
    assert beside(bill(), zone, is_scanned).value == value


@pytest.mark.parametrize("amount", ["341 46", "$1,341 46"])
def test_an_amount_that_lost_its_decimal_mark_is_not_cut_short(amount):
    entry = beside(
        Paper().text(40, 50, "Total:").text(120, 50, amount), Zone("number", labels=("Total",))
    )
    assert (entry.value, entry.reason) == (None, Reason.NO_NUMBER)


def summary():
    paper = (
        Paper()
        .text(40, 20, "Month")
        .text(150, 20, "Spots")
        .text(230, 20, "Gross Amount")
        .text(340, 20, "Net Amount")
    )
    for y, cells in (
        (34, "May|4|$100.00|$85.00"),
        (48, "June|9|$300.00|$255.00"),
        (62, "Totals|13|$400.00|$340.00"),
    ):
        for x, text in zip((40, 150, 240, 350), cells.split("|"), strict=True):
            paper.text(x, y, text)
    paper.text(40, 90, "Grand Total:").text(150, 90, "13").text(240, 90, "$400.00")
    paper.text(40, 110, "TAX BALANCE").text(240, 110, "4.04").text(40, 130, "Our ref").text(
        100, 130, "JS/AB-20417 of May"
    )
    paper.text(40, 150, "Brand").text(500, 150, "INVOICE", size=20)
    paper.text(40, 170, "Name").text(100, 170, "2. Registration No.")
    return (
        paper.text(40, 190, "Client")
        .text(100, 190, "Ada Lund Invoice Date")
        .text(260, 190, "05/31/20")
    )


@pytest.mark.parametrize(
    ("zone", "value", "guesses"),
    [
        (Zone("number", labels=("Grand Total",)), "400.00", ()),
        (Zone("number", labels=("Gross Amount",), side="below"), "400.00", ()),
        (Zone("number", labels=("Totals",)), None, ("400.00", "340.00")),
        (Zone("number", labels=("Totals",), under="Net Amount"), "340.00", ()),
        (Zone("number", labels=("Sum to pay", "Grand Total")), "400.00", ()),
        (Zone("text", labels=("Our ref",), pattern=r"AB-(\d+)"), "20417", ()),
        (Zone("text", labels=("Brand",)), None, ()),
        (Zone("text", labels=("Name",)), None, ()),
        (Zone("text", labels=("Client",)), "Ada Lund", ()),
    ],
)
def test_a_label_takes_neither_a_count_nor_a_caption_nor_one_of_rivals(zone, value, guesses):
    entry = beside(summary(), zone)
    assert (entry.value, entry.guesses) == (value, guesses)


def test_a_label_within_the_caption_of_another_amount_does_not_count():
    assert beside(summary(), Zone("number", labels=("Balance",))) is None


def test_a_footnote_s_mark_is_no_digit():
    paper = Paper().text(40, 50, "Total").text(120, 50, "1,250.00").text(159, 46, "1", size=6)
    assert beside(paper, Zone("number", labels=("Total",))).value == "1250.00"


def test_a_box_that_clips_its_caption_reads_the_entry_alone():
    def filled(name):
        return form().text(90, 66, "Family name", size=9).text(90, 79, name).grey()

    assert (
        read(filled("Hugo Hale"), "text", (85, 62, 260, 84), Print.of(filled("Ada Lund"))).value
        == "Hugo Hale"
    )


@pytest.mark.parametrize(
    ("votes", "value", "guesses"),
    [
        ([("5.00", 0.95)], "5.00", ()),
        ([("5.00", 0.7)], None, ("5.00",)),
        ([("5.00", 0.75)] * 3, "5.00", ()),
        ([("5.06", 0.92), ("5.00", 0.9)], None, ("5.06", "5.00")),
        ([("537", 0.93), ("5.37", 0.8)], None, ("537", "5.37")),
        ([("152", 0.9), ("152", 0.76), ("159", 0.71), ("152", 0.93)], None, ("152", "159")),
        ([("6", 0.0), ("6", 0.0), ("8", 0.9), ("6", 0.0)], None, ("8", "6")),
    ],
)
def test_a_value_is_given_only_if_its_readings_leave_no_doubt(votes, value, guesses):
    entry = entry_of(Zone("number"), [ReadLine(np.zeros(4), votes)], "eng")
    assert (entry.value, entry.guesses) == (value, guesses)


@pytest.mark.parametrize(
    ("text", "is_given"),
    [("36g Elm Way", False), ("4Paris", False), ("Qslo", False), ("4th Quay", True)],
)
def test_signs_that_seldom_stand_together_need_surer_readings(text, is_given):
    entry = entry_of(Zone("text"), [ReadLine(np.zeros(4), [(text, 0.8)] * 3)], "eng")
    assert (entry.value == text) == is_given


@pytest.mark.parametrize(
    ("kind", "earlier", "readings", "value"),
    [
        ("number", ["4.20", "12.00", "7.85", "9.10"], ["537", "537"], None),
        ("number", ["4.20", "12.00", "7.85", "9.10"], ["5.37", "5.37"], "5.37"),
        ("number", ["420", "1200", "785", "910"], ["537", "537"], "537"),
        ("date", ["2019-01-05", "2020-03-04"] * 2, ["2079-05-30", "2079-05-30"], None),
        ("text", ["A17 26", "B20 11", "A55 03", "C91 40"], ["AIZ 26", "AIZ 26"], None),
        ("text", ["A17 26", "Rye", "7 Elm Row", "n/a"], ["AIZ 26", "AIZ 26"], "AIZ 26"),
    ],
)
def test_a_reading_unlike_the_fields_other_values_waits(kind, earlier, readings, value):
    line = ReadLine(np.zeros(4), [(text, 0.9) for text in readings], precedents=Precedents(earlier))
    entry = entry_of(Zone(kind), [line], "eng")
    assert (entry.value, entry.reason) == (value, None if value else Reason.UNUSUAL)
