import io
from collections import Counter

import cv2
import numpy as np
import pytest

from docdb.layout.scan.cleaning import clean
from docdb.layout.scan.page_text import read_page_text
from docdb.reading.files import open_file
from docdb.sample.scanning import Scanner
from docdb.text.reader import Reading
from tests.layout.pages import PROSE, analysed, pdf_of, pixels_of, png_of, texts, write

PARAGRAPH = " ".join(PROSE)


@pytest.fixture(scope="module")
def page():
    return pixels_of(pdf_of(write))


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_scan_is_turned_upright_and_straight(page, turn):
    found = analysed(png_of(Scanner(skew=3, turn=turn, blur=0.5).degrade(page)))
    assert found.pose.rotation == -turn % 360
    assert found.pose.skew == pytest.approx(-3, abs=0.2)
    assert (found.text_source, texts(found)) == ("ocr", [PARAGRAPH])
    assert found.blocks[0].box[:2] == pytest.approx((72 / 612, 84 / 792), abs=0.01)


def test_without_ocr_a_scan_has_no_words_but_is_still_turned():
    page = pixels_of(pdf_of(lambda canvas: write(canvas, PROSE * 6)))
    found = analysed(png_of(Scanner(turn=180).degrade(page)), use_ocr=False)
    assert (found.pose.rotation, found.text_source, found.is_blank) == (180, None, False)


def test_borders_and_specks_are_no_blocks(page):
    dirty = page.copy()
    dirty[:, :60] = dirty[-40:] = 0
    dirty[np.random.default_rng(0).random(page.shape) < 0.0003] = 0
    assert [block.text for block in analysed(png_of(dirty)).blocks] == [PARAGRAPH]


def test_a_grey_grainy_sheet_with_a_border_is_blank():
    sheet = np.random.default_rng(0).normal(200, 5, (1100, 850)).astype(np.uint8)
    sheet[:, :25] = 0
    assert analysed(png_of(sheet, dpi=100)).is_blank


def test_faint_print_in_uneven_light_is_ink(page):
    faint = (255 - (255 - page) * 0.35) * np.linspace(0.65, 1, page.shape[1])
    ink, true = clean(faint.astype(np.uint8)).ink > 0, page < 128
    assert (ink & true).sum() > 0.9 * true.sum()
    assert ink.sum() < 1.5 * true.sum()


def test_light_letters_on_a_dark_band_are_read():
    def draw(canvas):
        write(canvas)
        canvas.rect(72, 500, 460, 30, fill=1)
        canvas.setFillGray(1)
        canvas.setFont("Helvetica-Bold", 14)
        canvas.drawString(90, 510, "Amount payable")

    assert "Amount payable" in " ".join(texts(analysed(png_of(pixels_of(pdf_of(draw))))))


def test_sizes_and_bold_type_are_measured_on_a_scan():
    def draw(canvas):
        write(canvas, PROSE * 2)
        canvas.setFont("Times-Bold", 16)
        canvas.drawString(72, 730, "Records of the harbour")

    heading, body, *_ = (
        block.measures for block in analysed(png_of(pixels_of(pdf_of(draw)))).blocks
    )
    assert heading.bold > 0.9 > 0.1 > body.bold
    assert (heading.size, body.size) == pytest.approx((16, 12), rel=0.1)


def test_another_language_is_read_with_its_accents():
    line = "Die Gebühren für größere Schiffe werden jährlich geändert"
    page = png_of(pixels_of(pdf_of(lambda canvas: write(canvas, [line]))))
    assert texts(analysed(page, language="deu")) == [line]


def receipt(lines, height=300):
    """A slip of 80 mm at 200 dpi."""

    def draw(canvas):
        canvas.setFont("Courier", 10)
        write(canvas, lines, 14, height - 40, 12)

    return pixels_of(pdf_of(draw, (227, height)), round(height * 200 / 72))


ITEMS = [f"{name} {price}.{price % 7}5" for price, name in enumerate(PARAGRAPH.split()[:16], 11)]


def share_read(lines, found):
    wanted = Counter(" ".join(lines).split())
    return (wanted & Counter(found.words.texts)).total() / wanted.total()


@pytest.mark.parametrize(("ground", "letters"), [(0.62, 0), (0.45, 0), (0.2, 1), (0.55, 1)])
def test_a_line_on_a_band_is_read_whole_and_once(ground, letters):
    def draw(canvas):
        write(canvas)
        canvas.setFillGray(ground)
        canvas.rect(72, 500, 300, 24, fill=1, stroke=0)
        canvas.setFillGray(letters)
        canvas.setFont("Helvetica-Bold", 14)
        canvas.drawString(78, 507, "Annual Maintenance Summary")

    found = analysed(png_of(Scanner(skew=0.7, blur=0.5).degrade(pixels_of(pdf_of(draw)))))
    assert found.words.texts == f"{PARAGRAPH} Annual Maintenance Summary".split()
    assert found.unread_share == 0


def test_a_faded_receipt_with_a_black_edge_and_a_stamp_is_read():
    faded = (245 - (255 - receipt(ITEMS)) * 0.14).astype(np.uint8)
    faded[:, -14:] = faded[:8] = faded[30:70, 100:400:12] = 0
    assert share_read(ITEMS, analysed(png_of(faded))) > 0.9


def test_thermal_print_with_dead_dots_is_read():
    broken = receipt(ITEMS)
    broken[::3] = broken[:, ::5] = 255
    assert share_read(ITEMS, analysed(png_of(broken))) > 0.85


def test_a_receipt_of_two_metres_is_read_to_its_end():
    lines = [*ITEMS, *[""] * 440, "Total 1290.50"]
    found = analysed(png_of(receipt(lines, height=5670)))
    assert share_read(lines, found) > 0.9
    assert "1290.50" in found.words.texts


def test_a_sideways_stamp_does_not_turn_a_page_that_is_hard_to_read():
    def draw(canvas):
        canvas.setFont("Symbol", 12)
        write(canvas, ["αβγδ λμξπ σφψω θζηκ " * 3] * 20)
        canvas.rotate(90)
        canvas.setFont("Helvetica", 12)
        write(canvas, ["Received by the registry office"] * 4, 100, -480)

    assert analysed(png_of(pixels_of(pdf_of(draw)))).pose.rotation == 0


def test_lines_that_the_reader_gives_nothing_for_count_as_unread(page):
    class Blind:
        language, drops_lone_words = "eng", True

        def read_page(self, *_):
            return Reading.of_lines([])

        read_line = read_page

    with open_file(io.BytesIO(png_of(page))) as pages:
        assert read_page_text(pages[0], Blind()).unread_share > 0.7


def test_what_shows_through_from_the_other_side_is_no_text(page):
    back = cv2.GaussianBlur(250 - (255 - page[:, ::-1]) // 7, (0, 0), 1.5)
    assert analysed(png_of(back)).is_blank


def test_white_letters_on_a_picture_are_read():
    picture = cv2.resize(np.random.default_rng(0).integers(20, 170, (20, 30), np.uint8), (900, 600))
    cv2.putText(picture, "Harbour review", (200, 300), cv2.FONT_HERSHEY_SIMPLEX, 1.6, 255, 3)
    assert "Harbour review" in " ".join(analysed(png_of(picture)).words.texts)


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 1), (90, 60)])
@pytest.mark.parametrize("levels", [(0, 1), (255, 256), (0, 256)])
def test_an_image_of_any_shape_without_print_gives_no_sure_word(shape, levels):
    pixels = np.random.default_rng(0).integers(*levels, shape).astype(np.uint8)
    words = analysed(png_of(pixels)).words
    assert all(len(text) < 3 for text in words.where(words.confidences > 0.9).texts)


def test_letters_drawn_as_outlines_are_read_among_the_words_of_a_table():
    ink = (pixels_of(pdf_of(lambda c: c.drawString(2, 4, PROSE[0]), (400, 16)), 4000) < 128).view(
        "u1"
    )
    outlines, [family] = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)

    def draw(canvas):
        canvas.grid([72, 130, 540], [700, 680, 660, 640])
        write(canvas, ["Item", "1", "2"], 78, 686, 20)
        write(canvas, ["Remark", "", "Paid"], 136, 686, 20)
        for letter in np.flatnonzero(family[:, 3] < 0):
            path = canvas.beginPath()
            for at in letter, *np.flatnonzero(family[:, 3] == letter):
                first, *others = (outlines[at][:, 0] * (0.1, -0.1) + (134, 678)).tolist()
                path.moveTo(*first)
                for point in others:
                    path.lineTo(*point)
            canvas.drawPath(path, stroke=0, fill=1)

    found = analysed(pdf_of(draw))
    assert found.text_source == "mixed"
    assert sorted(found.words.texts) == sorted(f"Item 1 2 Remark Paid {PROSE[0]}".split())
