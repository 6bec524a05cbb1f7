import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFStream, PDFType1Font

from tests.layout.pages import PROSE, analysed, pdf_of, pixels_of, texts, write
from tests.layout.tables import sheets

PARAGRAPH = " ".join(PROSE)


def test_words_of_a_good_text_layer_are_taken_as_they_are():
    found = analysed(pdf_of(write))
    assert (found.text_source, texts(found)) == ("pdf", [PARAGRAPH])
    assert found.blocks[0].measures.size == pytest.approx(12)


def test_an_empty_page_is_blank():
    found = analysed(pdf_of(lambda canvas: None))
    assert found.is_blank
    assert found.text_source is None


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_text_that_is_drawn_turned_turns_the_page(turn):
    def draw(canvas):
        canvas.translate(300, 400)
        canvas.rotate(turn)
        write(canvas, x=-150, y=0)

    found = analysed(pdf_of(draw))
    assert (found.pose.rotation, texts(found)) == (turn, [PARAGRAPH])


def test_sideways_words_in_a_margin_do_not_turn_the_page():
    def draw(canvas):
        write(canvas)
        canvas.rotate(90)
        canvas.drawString(300, -30, "Received by the archive in May")

    found = analysed(pdf_of(draw))
    assert found.pose.rotation == 0
    assert sorted(texts(found)) == ["Received by the archive in May", PARAGRAPH]


def test_a_hyphen_that_ends_a_line_goes_unless_the_word_is_a_compound():
    lines = [
        "A well-known vessel came in with the morning tide and was in-",
        "spected by the master of the harbour, who is himself a well-",
        "known figure along the whole coast.",
    ]
    (text,) = texts(analysed(pdf_of(lambda canvas: write(canvas, lines))))
    assert "was inspected by" in text
    assert "a well-known figure" in text


def test_a_raised_mark_is_no_part_of_its_word():
    def draw(canvas):
        text = canvas.beginText(72, 700)
        for piece, size, rise in [("Ada Brook", 12, 0), ("1", 8, 4), (" and model T34", 12, 0)]:
            text.setFont("Times-Roman", size)
            text.setRise(rise)
            text.textOut(piece)
        canvas.drawText(text)

    assert texts(analysed(pdf_of(draw))) == ["Ada Brook 1 and model T34"]


def test_code_that_is_set_letter_by_letter_reads_as_words():
    def draw(canvas):
        canvas.setFont("Courier", 8)
        for place, letter in enumerate("using Harbour"):
            if letter != " ":
                canvas.drawString(72 + 7 * place, 700, letter)

    assert texts(analysed(pdf_of(draw))) == ["using Harbour"]


def test_typed_fields_are_read_but_passwords_are_not():
    def draw(canvas):
        canvas.acroForm.textfield(name="name", value="Alice Brook", x=72, y=700, height=16)
        canvas.acroForm.textfield(name="pin", value="secret", x=72, y=600, fieldFlags="password")
        canvas.freeTextAnnotation("Paid in full", "/Helv 10 Tf", Rect=(72, 500, 200, 514))

    assert texts(analysed(pdf_of(draw), use_ocr=False)) == ["Alice Brook", "Paid in full"]


def test_text_in_an_image_on_a_born_digital_page_is_read_too():
    line = pdf_of(lambda canvas: canvas.drawString(5, 8, "Stamped at the customs house"), (170, 24))

    def draw(canvas):
        write(canvas)
        canvas.drawImage(ImageReader(Image.fromarray(pixels_of(line, 700))), 72, 500, 170, 24)

    found = analysed(pdf_of(draw))
    assert found.text_source == "mixed"
    assert texts(found) == [PARAGRAPH, "Stamped at the customs house"]


def scan_over(lines):
    def draw(canvas):
        canvas.drawImage(ImageReader(Image.fromarray(pixels_of(pdf_of(write)))), 0, 0, 612, 792)
        for row, line in enumerate(lines):
            text = canvas.beginText(72, 700 - 14 * row)
            text.setTextRenderMode(3)
            text.textOut(line)
            canvas.drawText(text)

    return pdf_of(draw)


@pytest.mark.parametrize(
    ("layer", "source"),
    [
        (PROSE, "pdf"),
        (PROSE[:1], "ocr"),
        ([line.replace("e", "c").replace("h", "b") for line in PROSE], "ocr"),
    ],
    ids=["good", "partial", "garbled"],
)
def test_a_hidden_text_layer_is_used_only_if_it_is_whole_and_right(layer, source):
    found = analysed(scan_over(layer))
    assert (found.text_source, texts(found)) == (source, [PARAGRAPH])


def test_a_font_with_a_wrong_encoding_is_read_from_its_pixels():
    letters = "abcdefghijklmnopqrstuvwxyz"
    swapped = dict(zip(letters, "!#$%&*+;<>?@^~!#$%&*+;<>?@", strict=True))
    entries = "".join(f"<{ord(code):02x}><{ord(sign):04x}>" for code, sign in swapped.items())

    def draw(canvas):
        write(canvas)
        fonts = [font for font in canvas._doc.idToObject.values() if isinstance(font, PDFType1Font)]
        for font in fonts:
            font.ToUnicode = canvas._doc.Reference(
                PDFStream(content=f"26 beginbfchar{entries}endbfchar")
            )

    assert "harbour" not in texts(analysed(pdf_of(draw), use_ocr=False))[0]
    found = analysed(pdf_of(draw))
    assert (found.text_source, texts(found)) == ("ocr", [PARAGRAPH])


def test_a_captioned_table_without_a_text_layer_is_read_from_its_pixels():
    rows = ["Port|Ships|Tonnes|Share", "Oslo|12|1,200|4.5", "Moss|70|340|1.2", "Bodo|33|25|0.1"]

    def table(canvas):
        sheets.put(canvas, rows, top=64, step=18, size=11)
        sheets.level(canvas, 78, 59, 3)

    def draw(canvas):
        write(canvas)
        write(canvas, ["Table 1. Ships that called at each port in the year"], y=580)
        picture = Image.fromarray(pixels_of(pdf_of(table, (612, 82))))
        canvas.drawImage(ImageReader(picture), 0, 488, 612, 82)

    assert sheets.found(draw) == [rows]
