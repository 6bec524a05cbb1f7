"""Both readers keep to the one interface. The paddle reader's models must be at hand."""

import io

import numpy as np
import pytest
import yaml

from docdb.errors import DocdbError, UsageError
from docdb.layout.scan.cleaning import clean
from docdb.layout.scan.page_text import read_page_text
from docdb.reading.files import open_file
from docdb.text import paddle, paddle_models
from docdb.text.reader import CONFIDENCE
from docdb.text.readers import READERS, check_reader, reader_for
from tests.layout.pages import PROSE, analysed, pdf_of, pixels_of, png_of, write

SHEET = pdf_of(lambda canvas: write(canvas, PROSE[:3], 20, 100), (360, 140))
each_reader = pytest.mark.parametrize("reader", [reader_for(name) for name in READERS], ids=READERS)


@each_reader
@pytest.mark.parametrize("turn", [0, 1])
def test_a_page_gives_its_words_in_their_places_with_confidences(reader, turn):
    with open_file(io.BytesIO(png_of(np.rot90(pixels_of(SHEET, 1000), turn)))) as pages:
        words = read_page_text(pages[0], reader).words
    true = analysed(SHEET).words
    assert words.texts == true.texts
    assert words.boxes == pytest.approx(true.boxes, abs=2)
    assert CONFIDENCE.sure < np.median(words.confidences) < 1 == true.confidences.min()


@each_reader
@pytest.mark.parametrize("zoom", [1.5, 6])
def test_every_attempt_reads_a_close_crop_of_any_size(reader, zoom):
    line = pdf_of(lambda canvas: canvas.drawString(1, 3, "Total due 1,250.75"), (90, 12))
    grey = pixels_of(line, round(90 * zoom))
    for attempt in range(reader.attempts):
        reading = reader.read_line(grey, 8 * zoom, attempt)
        assert reading.texts == ["Total", "due", "1,250.75"]
        assert reading.boxes[2, ::2] / zoom == pytest.approx((49, 90), abs=3)


@each_reader
def test_nothing_sure_is_read_in_paper_or_grain(reader):
    paper = np.full((30, 200), 255, np.uint8)
    assert not reader.read_line(paper, 20).texts
    assert not reader.read_page(paper, np.zeros((0, 4)), 200).texts
    grain = np.random.default_rng(0).integers(0, 256, paper.shape, np.uint8)
    assert reader.read_line(grain, 20).confidence < CONFIDENCE.legible


def test_paddle_keeps_a_quantity_apart_from_its_price_and_reads_up_the_margin():
    def draw(canvas):
        canvas.setFont("Courier", 10)
        write(canvas, ["62483   1  55.90", "88888   2  10.00"], 60, 100)
        canvas.rotate(90)
        canvas.drawString(30, -25, "Customer copy")

    scan = clean(pixels_of(pdf_of(draw, (220, 140)), 660))
    reading = reader_for("paddle").read_page(scan.grey, scan.letters, 216)
    assert " ".join(sorted(reading.texts)) == "1 10.00 2 55.90 62483 88888 Customer copy"


def test_the_publishers_files_are_fetched_at_a_pinned_revision(monkeypatch, tmp_path):
    alphabet, fetched = paddle._alphabet()[1:-1][:200], []
    description = yaml.safe_dump({"PostProcess": {"character_dict": alphabet}}, allow_unicode=True)
    (tmp_path / "inference.yml").write_text(description, "utf-8")

    def download(repository, name, revision):
        fetched.append((repository.partition("/")[0], name, len(revision)))
        return tmp_path / name

    monkeypatch.delenv("DOCDB_MODELS", raising=False)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    check_reader("paddle")
    assert set(fetched) == {("PaddlePaddle", f"inference.{end}", 40) for end in ("onnx", "yml")}
    assert paddle_models.published_alphabet() == alphabet


def test_missing_models_are_named_with_the_way_out(monkeypatch, tmp_path):
    def download(*_, **__):
        raise FileNotFoundError

    monkeypatch.setenv("DOCDB_MODELS", str(tmp_path))
    with pytest.raises(UsageError, match=r"lacks PP-OCRv6_small_det_onnx/inference\.onnx"):
        check_reader("paddle")
    monkeypatch.delenv("DOCDB_MODELS")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    with pytest.raises(DocdbError, match="name that folder in DOCDB_MODELS"):
        check_reader("paddle")


def test_a_mistyped_reader_and_a_script_that_it_lacks_are_refused():
    with pytest.raises(UsageError, match="Did you mean 'paddle'"):
        check_reader("padle")
    with pytest.raises(UsageError, match="not 'rus'"):
        check_reader("paddle", "eng+rus")
