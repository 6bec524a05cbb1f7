"""The reading of PDF text through bare pointers gives what a slow, plain reading gives."""

import io
import math
from itertools import groupby

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from docdb.reading.files import open_file
from docdb.reading.pdf.content import PdfContent
from docdb.reading.pose import Pose
from docdb.reading.words import ASCENT, BOLD, DESCENT, ITALIC, MONO

HEIGHT = 792
STYLES = {"Helvetica": 0, "Times-Bold": BOLD, "Times-Italic": ITALIC, "Courier": MONO}
WORDS = st.lists(st.text("abdegkpyAQ079éß€,", min_size=3, max_size=7), min_size=1, max_size=4)
LINES = st.lists(
    st.tuples(WORDS, st.sampled_from(list(STYLES)), st.integers(6, 16), st.floats(20, 90)),
    max_size=12,
)


def page_of(lines, zoom):
    canvas = Canvas(stream := io.BytesIO(), (612, HEIGHT))
    canvas.scale(zoom, zoom)
    for row, (words, font, size, x) in enumerate(lines):
        canvas.setFont(font, size)
        canvas.drawString(x, 600 - 40 * row, " ".join(words))
    canvas.rect(300, 20, 100, 50)
    canvas.showPage()
    canvas.save()
    return stream.getvalue()


def slow_words(page):
    """Every character is asked for, one at a time, through pypdfium2's checked wrappers."""
    text_page = page.get_textpage()
    letters = [chr(raw.FPDFText_GetUnicode(text_page, at)) for at in range(text_page.count_chars())]
    for is_space, run in groupby(range(len(letters)), lambda at: letters[at].isspace()):
        if is_space:
            continue
        places = list(run)
        boxes = [text_page.get_charbox(at) for at in places]
        text_object = text_page.get_textobj(places[0])
        matrix = text_object.get_matrix()
        size = text_object.get_font_size() * math.hypot(matrix.a, matrix.b)
        baseline = HEIGHT - matrix.f
        top = min(baseline - ASCENT * size, *(HEIGHT - box[3] for box in boxes))
        bottom = max(baseline + DESCENT * size, *(HEIGHT - box[1] for box in boxes))
        style = STYLES[text_object.get_font().get_base_name()]
        box = [boxes[0][0], top, boxes[-1][2], bottom]
        yield "".join(letters[at] for at in places), box, baseline, size, style


@settings(max_examples=40, derandomize=True, deadline=None)
@given(LINES, st.sampled_from([0.6, 1, 1.25]))
def test_words_and_drawings_are_those_of_the_slow_reading(lines, zoom):
    data = page_of(lines, zoom)
    with open_file(io.BytesIO(data)) as pages:
        content = PdfContent(pages[0])
        words, drawings = content.words(Pose()), content.drawings(Pose())
    with pypdfium2.PdfDocument(data) as document:
        page = document[0]
        slow = list(slow_words(page))
        [(left, bottom, right, top)] = [
            path.get_bounds() for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH])
        ]
    assert words.texts == [word for line in lines for word in line[0]]
    assert words.texts == [text for text, *_ in slow]
    assert np.allclose(drawings.boxes, [[left, HEIGHT - top, right, HEIGHT - bottom]], atol=0.01)
    for at, (_, box, baseline, size, style) in enumerate(slow):
        assert np.allclose([words.baselines[at], words.sizes[at]], [baseline, size], atol=0.01)
        assert np.allclose(words.boxes[at, ::2], box[::2], atol=0.01)
        # The fast reading does not see a tall letter in the middle of a word.
        assert np.allclose(words.boxes[at, 1::2], box[1::2], atol=0.1 * size)
        assert words.styles[at] & (BOLD | ITALIC | MONO) == style
