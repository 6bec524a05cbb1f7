import json
from dataclasses import replace

import numpy as np
import pytest

from docdb.layout.labelling.cues import BEARINGS
from docdb.layout.labelling.default_model import MODEL_FILE, PRIOR, shipped_opinion
from docdb.layout.outline.document import Document
from docdb.layout.outline.outline import Outline
from docdb.sample.label_model import RECIPE, analysed, examples, fitted
from docdb.sample.letters import make_invoice, make_letter
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL

FRONT_AND_BACK = {
    "title",
    "author",
    "affiliation",
    "abstract",
    "index_term",
    "references",
    "biography",
}


def labelled(sample):
    document, truth = analysed(sample)
    return document, truth, shipped_opinion(Outline(document))


@pytest.fixture(scope="module")
def unseen():
    papers = [make_paper(seed, sections=3) for seed in range(2000, 2030)]
    return [(paper, *labelled(paper)) for paper in papers]


def test_every_leaf_of_the_hierarchy_is_found_in_styles_that_the_model_has_not_seen(unseen, db):
    truth = np.concatenate([truth for _, _, truth, _ in unseen])
    found = np.concatenate([opinion.choices for *_, opinion in unseen])
    leaves = db.sql("SELECT label FROM labels EXCEPT SELECT parent FROM labels")
    for label in {row["label"] for row in leaves} - {"toc_entry"}:
        right = ((truth == label) & (found == label)).sum()
        assert 2 * right / ((truth == label).sum() + (found == label).sum()) > 0.8, label


@pytest.mark.parametrize("label", ["title", "abstract"])
def test_titles_and_abstracts_have_exactly_their_words(unseen, label):
    right = [
        " ".join(np.array(document.texts)[opinion.choices == label]) == paper.text_of(label)
        for paper, document, _, opinion in unseen
    ]
    assert np.mean(right) >= 0.9


def test_confidence_is_about_the_share_that_is_right_and_lower_for_wrong_labels(unseen):
    is_right = np.concatenate([truth == opinion.choices for _, _, truth, opinion in unseen])
    confidence = np.concatenate([opinion.confidences for *_, opinion in unseen])
    assert confidence.mean() == pytest.approx(is_right.mean(), abs=0.03)
    assert confidence[~is_right].mean() < confidence[is_right].mean() - 0.01


@pytest.mark.parametrize("make", [make_letter, make_invoice])
def test_letters_and_invoices_have_a_title_and_nothing_else_of_an_article(make):
    for seed in range(2000, 2010):
        assert FRONT_AND_BACK & set(labelled(make(seed))[2].choices) == {"title"}


@pytest.mark.parametrize(
    ("fault", "label"),
    [
        ("no_abstract", "abstract"),
        ("no_author", "author"),
        ("no_references", "references"),
        ("no_captions", "caption"),
        ("no_page_numbers", "page_number"),
    ],
)
def test_a_part_that_a_paper_lacks_is_not_made_up(fault, label):
    assert label in labelled(make_paper(4, JOURNAL))[2].choices
    assert label not in labelled(make_paper(4, JOURNAL, faults=[fault]))[2].choices


def test_entries_under_the_heading_are_references_however_plainly_they_are_worded():
    document, truth = analysed(make_paper(4, JOURNAL))
    blocks = [
        replace(block, text="The handbook of the harbour office")
        if label == "references"
        else block
        for block, label in zip(document.blocks, truth, strict=True)
    ]
    found = shipped_opinion(Outline(replace(document, blocks=blocks))).choices
    assert set(found[truth == "references"]) == {"references"}


def test_a_page_from_the_middle_of_a_paper_has_no_title():
    document, _ = analysed(make_paper(4, JOURNAL))
    page = document.page_slices[1]
    alone = Document(document.blocks[page], np.ones_like(document.pages[page]), 1)
    assert {"title", "abstract", "author"}.isdisjoint(shipped_opinion(Outline(alone)).choices)


def test_the_title_is_found_behind_a_cover_sheet():
    cover, _ = analysed(make_letter(1))
    paper, truth = analysed(make_paper(4, JOURNAL))
    both = Document(cover.blocks + paper.blocks, np.append(cover.pages, paper.pages + 1), 9)
    found = shipped_opinion(Outline(both)).choices
    assert np.flatnonzero(found == "title") == len(cover) + np.flatnonzero(truth == "title")


def test_the_shipped_weights_and_those_of_a_new_fit_are_for_the_declared_cues():
    recipe = replace(RECIPE, papers=4, reports=1, others=1)
    for model in (json.loads(MODEL_FILE.read_text()), fitted(list(examples(recipe)), recipe)):
        assert list(model) == list(BEARINGS)
        for label, weights in model.items():
            signed = {
                f"{'-' * (weight < 0)}{cue}" for cue, weight in weights.items() if cue != PRIOR
            }
            assert signed <= set(BEARINGS[label].split())
            assert signed or label == "paragraph"


@pytest.mark.parametrize(
    ("cue", "label"),
    [
        ("in_references", "references"),
        ("margin_text", "running_head"),
        ("under_note_rule", "footnote"),
        ("like_sections", "section_title"),
        ("minor_heading", "subsection_title"),
        ("captioned_picture", "figure"),
    ],
)
def test_a_telling_cue_decides_without_those_that_usually_come_with_it(cue, label):
    model = json.loads(MODEL_FILE.read_text())
    assert max(model, key=lambda each: model[each].get(PRIOR, 0) + model[each].get(cue, 0)) == label
