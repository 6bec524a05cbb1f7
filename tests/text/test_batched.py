"""Tesseract's networks as docdb runs them, beside Tesseract's own program."""

import cv2
import numpy as np
import pytest

from docdb.layout.scan.cleaning import clean
from docdb.layout.scan.recognition import recognised
from docdb.text.batched.decoding import Decoder
from docdb.text.batched.page import PageReader
from docdb.text.batched.traineddata import TrainedData
from docdb.text.languages import language_folder
from docdb.text.readers import reader_for
from docdb.text.zeros import without_slashes
from tests.layout.pages import PROSE, pdf_of, pixels_of, write


def data_of(language):
    return language_folder() / f"{language}.traineddata"


def words_of(draw):
    grey = pixels_of(pdf_of(draw, (400, 140)), 1200)
    return " ".join(recognised(clean(grey), 3, reader_for()).texts)


@pytest.mark.parametrize(
    ("language", "text"),
    [("eng", "Quay 7: £1,250.75 (net)"), ("swe", "Hamnen är öppen på söndag")],  # 36 and 48 rows
)
def test_the_network_reads_what_tesseracts_program_reads(language, text):
    grey = pixels_of(pdf_of(lambda canvas: canvas.drawString(2, 4, text), (170, 16)), 510)
    reader = reader_for(language=language)
    own, [batched] = reader.read_line(grey, 26), reader.glance_at([grey])
    assert batched.text == own.text == text
    assert batched.boxes[:, ::2] == pytest.approx(own.boxes[:, ::2], abs=4)


@pytest.mark.parametrize(
    ("language", "is_batched"),
    [("rus", True), ("ell", True), ("heb", False), ("hin", False), ("jpn", False), ("equ", False)],
)
def test_other_scripts_are_left_to_tesseracts_program(language, is_batched):
    assert (PageReader.of(data_of(language)) is not None) == is_batched


def test_the_word_list_has_whole_words_only():
    words = TrainedData(data_of("eng")).words()
    assert [word in words for word in ("harbour", "harbou", "harbours!", "")] == [1, 0, 0, 0]


@pytest.mark.parametrize(("chance", "text"), [(0.2, "ab"), (0.001, "ac")])
def test_a_listed_word_wins_only_if_it_is_nearly_as_likely(chance, text):
    chances = np.eye(5)[[1, 4, 3, 4]]
    chances[2, 2:4] = chance, 1 - chance
    [word] = Decoder([" ", "a", "b", "c", ""], {"ab"}).words(chances)
    assert word.text == text


def test_bullets_underlined_words_and_lines_beside_a_drop_capital_are_read():
    def draw(canvas):
        canvas.setFont("Times-Roman", 36)
        canvas.drawString(12, 96, "S")
        canvas.setFont("Times-Roman", 12)
        write(canvas, ["hips enter the harbour", "between the piers"], 34, 110, 14)
        canvas.circle(16, 64, 2, fill=1)
        canvas.drawString(36, 60, "Dues are paid")
        canvas.drawString(12, 30, PROSE[0][:33])
        canvas.line(12, 28.5, 200, 28.5)

    text = words_of(draw)
    for line in "enter the harbour", "between the piers", "\u2022 Dues are paid", PROSE[0][:33]:
        assert line in text


def test_columns_are_read_one_after_the_other():
    left, right = ([line[:30].rpartition(" ")[0] for line in PROSE[::way]] for way in (1, -1))

    def draw(canvas):
        canvas.setFont("Courier", 9)
        write(canvas, left, 12, 110, 12)
        write(canvas, right, 186, 110, 12)

    assert words_of(draw) == " ".join(left + right)


def test_only_zeros_lose_their_slashes():
    grey = np.full((40, 120), 255, np.uint8)
    cv2.putText(grey, "8B&", (34, 33), cv2.FONT_HERSHEY_SIMPLEX, 1.2, 0, 2)
    cv2.ellipse(grey, (15, 20), (8, 12), 0, 0, 360, 0, 2)
    cv2.line(grey, (10, 29), (20, 11), 0, 2)
    opened = without_slashes(grey, 26)
    assert (grey[20, 15], opened[20, 15]) == (0, 255)
    assert (opened[:, 30:] == grey[:, 30:]).all()
