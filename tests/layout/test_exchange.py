"""Labels in and out: COCO files and the hierarchy."""

import json

import numpy as np
import pytest
from PIL import Image

from docdb.errors import InputError
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL
from tests.layout.pages import PROSE, pdf_of, pixels_of, png_of, write

PAPER = make_paper(1, JOURNAL, sections=2)


@pytest.fixture(scope="module")
def library(make_database, tmp_path_factory):
    db, folder = make_database(), tmp_path_factory.mktemp("library")
    (folder / "note.pdf").write_bytes(pdf_of(write))
    (folder / "turned.png").write_bytes(png_of(np.rot90(pixels_of(pdf_of(write)))))
    PAPER.save(folder)
    db.ingest(folder, workers=1)
    return db


@pytest.fixture
def db(make_database, library):
    with make_database(like=library) as db:
        yield db


def coco(folder, name="note.pdf", size=(612, 792), category="Remark", **annotation):
    content = {
        "images": [{"id": 1, "file_name": f"images/{name}", "width": size[0], "height": size[1]}],
        "categories": [{"id": 5, "name": category, "supercategory": "body"}],
        "annotations": [{"image_id": 1, "category_id": 5, "bbox": [70, 80, 330, 75]} | annotation],
    }
    (path := folder / "labels.json").write_text(json.dumps(content))
    return path


def blocks_of(db, name):
    sql = "SELECT b.* FROM blocks AS b JOIN documents USING (document_id) WHERE name = %s"
    return db.sql(sql + " ORDER BY page_number, reading_order", [name])


def test_an_export_that_is_edited_and_imported_changes_just_that_label(db, cli, tmp_path):
    path, before = tmp_path / "labels.json", db.sql("SELECT block_id, label FROM blocks ORDER BY 1")
    assert cli("labels", "export", path, "--images", tmp_path / "images").exit_code == 0
    content = json.loads(path.read_text())
    for image in content["images"]:
        assert Image.open(tmp_path / "images" / image["file_name"]).size == (
            image["width"],
            image["height"],
        )
        image["file_name"] = f"upload/3f2a-{image['file_name']}"  # as annotation tools do
    assert all(each["segmentation"] == [] for each in content["annotations"])  # CVAT needs the key
    edited = min(content["annotations"], key=lambda annotation: annotation["id"])
    edited["category_id"] = next(
        each["id"] for each in content["categories"] if each["name"] == "biography"
    )
    path.write_text(json.dumps(content))
    assert cli("labels", "import", path).exit_code == 0
    before[0]["label"] = "biography"
    assert (
        db.sql("SELECT block_id, label FROM blocks WHERE label_source = 'person' ORDER BY 1")
        == before
    )


def test_a_new_category_joins_the_hierarchy_and_a_known_one_is_matched_in_any_case(db, tmp_path):
    db.import_labels(coco(tmp_path))
    assert db.sql("SELECT parent, level FROM labels WHERE label = 'Remark'") == [
        {"parent": "body", "level": 4}
    ]
    db.import_labels(coco(tmp_path, category="Section-Title"))
    assert [block["label"] for block in blocks_of(db, "note.pdf")] == ["section_title"]


def test_boxes_drawn_on_a_scan_as_it_lies_follow_its_turn(db, tmp_path):
    db.import_labels(coco(tmp_path, "turned.png", (792, 612), bbox=[80, 212, 75, 330]))
    assert [block["label"] for block in blocks_of(db, "turned.png")] == ["Remark"]


@pytest.mark.parametrize(
    ("given", "text"),
    [({}, " ".join(PROSE)), ({"text": "Own\0words"}, "Own words")],
    ids=["words of the page", "own text"],
)
def test_own_boxes_replace_the_blocks_and_outlive_a_second_reading(db, tmp_path, given, text):
    db.import_labels(coco(tmp_path, bbox=[70, 80, 330, 72], **given), keep_boxes=True)
    before = blocks_of(db, "note.pdf")
    assert [(block["label"], block["text"]) for block in before] == [("Remark", text)]
    assert before[0]["y1"] == pytest.approx(152 / 792)
    db.reprocess("note.pdf", workers=1)
    assert blocks_of(db, "note.pdf") == before


def test_an_own_box_around_part_of_a_block_does_not_lose_the_rest_of_its_words(db, tmp_path):
    for _ in range(2):
        db.import_labels(coco(tmp_path, bbox=[70, 80, 330, 43]), keep_boxes=True)
        assert [block["text"] for block in blocks_of(db, "note.pdf")] == [
            " ".join(PROSE[:3]),
            " ".join(PROSE[3:]),
        ]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"name": "absent.pdf"}, "absent.pdf is not in the database"),
        ({"bbox": [1, 2, 3]}, "no box"),
        ({"bbox": [900, 900, 5, 5]}, "lies outside"),
        ({"bbox": None}, "not COCO"),
        ({"category_id": 6}, "not listed"),
        ({"category": " "}, "label's name"),
    ],
)
def test_a_faulty_import_says_why_and_changes_nothing(db, tmp_path, fault, message):
    before = db.labels()
    with pytest.raises(InputError, match=message):
        db.import_labels(coco(tmp_path, **fault))
    assert db.labels() == before


def test_an_own_hierarchy_replaces_the_default(db, cli, tmp_path):
    (path := tmp_path / "labels.toml").write_text(
        'page = ["head", "paragraph"]\nhead = ["title"]\n'
    )
    assert cli("labels", "define", path).exit_code == 0
    assert [(row["label"], row["level"], row["blocks"] > 0) for row in db.labels()] == [
        ("page", 1, False),
        ("head", 2, False),
        ("title", 3, True),
        ("paragraph", 2, True),
        ("undefined", 2, True),
    ]
    assert not db.sql("SELECT label FROM blocks EXCEPT SELECT label FROM labels")


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ({"a": ["b"], "c": ["d"]}, "one root"),
        ({"a": ["b", "b"]}, "twice"),
        ({"a": ["b"], "c": ["d"], "d": ["c"]}, "circle"),
        ({"a": "b"}, "list of names"),
        ({"a": ["b"]}, "must keep .* title"),
    ],
)
def test_a_faulty_hierarchy_is_refused(db, tree, message):
    db.correct_label(blocks_of(db, "note.pdf")[0]["block_id"], "title")
    with pytest.raises(InputError, match=message):
        db.define_labels(tree)
