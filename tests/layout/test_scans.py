import numpy as np
import pytest

from docdb.layout.scan.cleaning import clean
from docdb.sample.scanning import Scanner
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
