from itertools import permutations

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.utils import ImageReader

from docdb.box import Box
from docdb.layout.geometry import as_array, near_pairs, overlaps
from docdb.layout.pieces import Kind, Piece
from docdb.layout.segment.reading_order import reading_order
from docdb.layout.segment.relations import Relation, find_relations
from docdb.layout.segment.segmentation import segment
from docdb.reading.words import Words
from docdb.sample.label_model import analysed as analysed_sample
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL, Style
from tests.layout.pages import PROSE, analysed, pdf_of, texts, write
from tests.layout.tables.sheets import blocks_in

corners = st.tuples(st.integers(0, 80), st.integers(0, 80), st.integers(1, 20), st.integers(1, 20))
boxes = corners.map(lambda c: Box(c[0], c[1], c[0] + c[2], c[1] + c[3]).scaled(0.01, 0.01))


def apart(candidates):
    kept = []
    for box in candidates:
        if all(box.gap(other) > 0.001 for other in kept):
            kept.append(box)
    return kept


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_paragraphs_are_read_down_each_column(columns):
    paper = make_paper(3, Style.drawn(3, columns))
    document, labels = analysed_sample(paper)
    read = [
        text for text, label in zip(document.texts, labels, strict=True) if label == "paragraph"
    ]
    assert " ".join(read).split() == paper.text_of("paragraph").split()


@pytest.mark.parametrize("seed", range(8))
def test_figures_tables_captions_and_formulas_are_blocks_of_their_own(seed):
    paper = make_paper(500 + seed)
    document, _ = analysed_sample(paper)
    kinds = {
        "figure": "is_picture",
        "table": "is_table",
        "caption": "is_caption",
        "formula": "is_formula",
    }
    for true in (block for block in paper.blocks if block.label in kinds):
        able = (document.pages == true.page_number) & (document.measure(kinds[true.label]) > 0)
        assert overlaps(as_array([true.box]), document.boxes[able]).max(initial=0) > 0.6, true


def test_all_five_block_types_are_told_apart():
    def draw(canvas):
        write(canvas)
        canvas.line(72, 600, 400, 600)
        canvas.line(500, 300, 500, 600)
        canvas.circle(150, 500, 50)
        canvas.drawImage(ImageReader(Image.new("L", (9, 9), 90)), 72, 200, 150, 100)

    found = [block.block_type for block in analysed(pdf_of(draw), use_ocr=False).blocks]
    assert sorted(found) == ["graphic", "horizontal_line", "image", "text", "vertical_line"]


def test_cells_that_line_up_are_a_table_without_rules_or_caption():
    def draw(canvas):
        write(canvas)
        for row, name in enumerate(["timber", "coal", "salt", "grain"]):
            for column, cell in enumerate([name, f"{row + 3}.50", f"{row}7"]):
                canvas.drawString(72 + 110 * column, 580 - 16 * row, cell)

    _, table = analysed(pdf_of(draw)).blocks
    assert table.measures.is_table
    assert table.text.startswith("timber 3.50 07 coal")


def test_code_on_a_tint_is_text_and_no_figure():
    def draw(canvas):
        write(canvas)
        canvas.setFillGray(0.93)
        canvas.rect(72, 540, 300, 60, stroke=0, fill=1)
        canvas.setFillGray(0)
        canvas.setFont("Courier", 10)
        write(canvas, ["for ship in harbour:", "    ship.unload(cargo)"], x=80, y=580)

    _, code = analysed(pdf_of(draw)).blocks
    assert (code.block_type, code.text) == ("text", "for ship in harbour: ship.unload(cargo)")


def test_columns_are_kept_apart_when_the_file_writes_across_them():
    def draw(canvas):
        canvas.setFont("Times-Roman", 9)
        for row, line in enumerate(PROSE):
            canvas.drawString(60, 700 - 11 * row, line)
            canvas.drawString(310, 700 - 11 * row, line.upper()[:40])

    assert texts(analysed(pdf_of(draw))) == [
        " ".join(PROSE),
        " ".join(line.upper()[:40].strip() for line in PROSE),
    ]


def test_columns_that_flow_around_a_picture_are_read_one_after_the_other():
    left = [Box(0.1, 0.1 + 0.2 * row, 0.49, 0.29 + 0.2 * row) for row in range(3)]
    right = [Box(0.51, 0.15 + 0.2 * row, 0.9, 0.34 + 0.2 * row) for row in range(3)]
    assert reading_order([*left, *right, Box(0.4, 0.2, 0.6, 0.6)]) == list(range(7))


def test_the_scattered_head_of_a_letter_is_read_from_the_top():
    sender, recipient = Box(0.65, 0.08, 0.9, 0.14), Box(0.1, 0.18, 0.3, 0.24)
    date, salutation = Box(0.75, 0.27, 0.9, 0.29), Box(0.1, 0.32, 0.25, 0.34)
    assert reading_order([sender, recipient, date, salutation]) == [0, 1, 2, 3]


def test_a_title_is_on_top_of_its_authors_and_of_nothing_further_down():
    document, labels = analysed_sample(make_paper(1, JOURNAL))
    page = document.page_slices[0]
    found = find_relations(document.boxes[page], document.measure("is_line")[page] > 0)
    assert [(labels[b], mask) for a, b, mask in found if labels[a] == "title"] == [
        ("author", Relation.ON_TOP | Relation.ALIGNED_CENTRE),
    ]


@given(st.lists(boxes, max_size=25))
def test_near_pairs_are_those_that_comparing_all_gives(given_boxes):
    first, second = near_pairs(as_array(given_boxes), 0.035, 0.015)
    assert sorted(map(sorted, zip(first, second, strict=True))) == [
        [i, j]
        for (i, a), (j, b) in permutations(enumerate(given_boxes), 2)
        if i < j and a.x_gap(b) <= 0.035 and a.y_gap(b) <= 0.015
    ]


@given(st.lists(boxes, max_size=20).map(apart))
def test_on_top_holds_where_two_blocks_face_each_other_with_nothing_between(page):
    def is_on_top(a, b):
        between = Box(max(a.x0, b.x0), a.y1, min(a.x1, b.x1), b.y0)
        return a.x_gap(b) < 0 and a.y1 < b.y0 and all(between.gap(c) >= 0 for c in page)

    found = find_relations(as_array(page), np.zeros(len(page), bool))
    assert {(a, b) for a, b, mask in found if mask & Relation.ON_TOP} == {
        (i, j) for (i, a), (j, b) in permutations(enumerate(page), 2) if is_on_top(a, b)
    }


@given(st.lists(boxes, max_size=25))
def test_reading_order_has_every_block_once(page):
    assert sorted(reading_order(page)) == list(range(len(page)))


WORDS = ["Figure", "Table", "1:", "(2)", "x=y", "Abstract", "the", "harbour", "References", "[3]"]


@given(
    st.lists(st.tuples(st.sampled_from(WORDS), boxes, st.integers(0, 31)), max_size=40),
    st.lists(st.tuples(st.sampled_from([Kind.RULE, Kind.GRAPHIC, Kind.FRAME]), boxes), max_size=6),
)
def test_no_word_is_lost_or_doubled_however_words_and_marks_lie(placed, marks):
    rows = [
        [200 * box.x0, 200 * box.y0, 200 * box.x1, 200 * box.y0 + 9, 200 * box.y0 + 7, 10, style]
        for _, box, style in placed
    ]
    words = Words.of([text for text, _, _ in placed], np.array(rows))
    blocks = segment(words, [Piece(kind, box.scaled(200, 200)) for kind, box in marks], 200, 200)
    assert sorted(" ".join(block.text for block in blocks).split()) == sorted(words.texts)
    assert all(0 <= b.box.x0 <= b.box.x1 <= 1 and 0 <= b.box.y0 <= b.box.y1 <= 1 for b in blocks)


def test_a_sparse_sketch_with_wide_margins_is_one_figure_with_its_caption():
    sketch = np.full((200, 300), 255, np.uint8)
    for step in range(8):
        cv2.putText(sketch, "p", (20 + 34 * step, 20 + 14 * step), 0, 0.5, 0)

    def draw(canvas):
        write(canvas, y=740)
        canvas.drawImage(ImageReader(Image.fromarray(sketch)), 72, 460, 300, 200)
        write(canvas, ["Figure 1: The sieve at work"], y=448)

    pictures = [block for block in blocks_in(pdf_of(draw)) if block.measures.is_picture]
    assert [block.measures.has_caption for block in pictures] == [True]


def test_an_equations_number_does_not_lead_the_line_in_the_next_column():
    def draw(canvas):
        canvas.setFont("Times-Roman", 9)
        for row, line in enumerate(
            [*PROSE, "(1)", *PROSE]
        ):  # row by row, as a reader may give them
            canvas.drawRightString(295, 700 - 11 * row, line)
            canvas.drawString(315, 700 - 11 * row, PROSE[(row + 2) % 5])

    assert not [text for text in texts(analysed(pdf_of(draw))) if "(1) sends" in text]
