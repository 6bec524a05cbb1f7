import csv

import cv2
import numpy as np
import pytest

from docdb.errors import InputError, UsageError
from docdb.forms.classify.methods import PAPER, trained
from docdb.forms.classify.scores import Score, divergence, summary
from docdb.forms.matching.sheet import Sheet
from docdb.forms.paper.points import reference_points
from docdb.forms.templates.catalogue import Catalogue
from docdb.sample.forms import Form
from docdb.sample.forms_invoices import letter
from tests.forms.scenes import CLAIM, STRANGER, filled, saved, scans, teach


def test_reference_points_lie_on_text_and_not_on_a_dark_edge():
    page = np.full((877, 620), 255, np.uint8)
    page[:, :60] = page[500:520] = 0
    for y in 210, 222:
        cv2.putText(page, "Name of the applicant", (300, y), cv2.FONT_HERSHEY_SIMPLEX, 0.4, 0)
    centres = reference_points(page, PAPER, 50, 0.04).centres
    assert len(centres) > 2
    assert (np.abs(centres - (360, 212)) < (100, 25)).all()


@pytest.mark.parametrize("method", ["vote", "cross"])
def test_the_papers_methods_accept_reject_and_follow_the_templates(conn, method):
    def best(page):
        catalogue = Catalogue(conn)
        found = trained(method, catalogue)(Sheet(page))
        return found.status == "accepted" and (
            catalogue.names[found.candidate].template,
            found.rotation,
        )

    for form in Form(5), Form(6), Form(7), CLAIM:
        teach(conn, "claim" if form == CLAIM else form.name, filled(form, 2), filled(form, 3))
    assert best(np.rot90(filled(CLAIM, 1)[0], 2).copy()) == ("claim", 180)
    assert best(filled(STRANGER, 1)[0]) is False
    teach(conn, "stranger", filled(STRANGER, 2), filled(STRANGER, 3))
    assert best(filled(STRANGER, 1)[0]) == ("stranger", 0)


def test_cross_compares_only_a_new_template_with_the_others(conn):
    def pairs():
        trained("cross", Catalogue(conn))
        return set(
            conn.execute(
                "SELECT xmin::text, positions::text, ctid FROM docdb_store.cross_landmarks"
            )
        )

    for seed in 2, 3:
        teach(conn, str(seed), scans(Form(seed).blank()))
    before = pairs()
    teach(conn, "new", scans(Form(4).blank()))
    assert (len(before), len(pairs()), before <= pairs()) == (2, 6, True)


def test_evaluate_measures_each_method_and_leaves_the_templates_alone(office, tmp_path):
    for form in Form(5), STRANGER, CLAIM:
        for seed in range(3):
            saved(filled(form, seed), tmp_path / "known" / form.name / f"{seed}.png")
    saved(scans(letter(1)), tmp_path / "unknown" / "letter.png")
    before, scores = office.templates(), tmp_path / "scores.csv"
    rows = office.evaluate_templates(
        tmp_path / "known", unknown=tmp_path / "unknown", scores=scores, components=20
    )
    assert [
        (row["method"], row["known_pages"], row["unknown_pages"], row["accuracy"]) for row in rows
    ] == [(method, 3, 1, 1) for method in ("auto", "vote", "cross")]
    assert rows[0]["recall_at_100_precision"] == 1
    assert len(list(csv.DictReader(scores.read_text().splitlines()))) == 12
    assert office.templates() == before
    with pytest.raises(InputError, match="none is left to test"):
        office.evaluate_templates(tmp_path / "known", references=3)
    with pytest.raises(UsageError, match="components must be from 1 to 62"):
        office.evaluate_templates(tmp_path / "known", components=0)


def test_the_measures_of_a_worked_example():
    answers = [
        ("a", "accepted", "a", 0.9),
        ("a", "unknown", "a", 0.5),
        ("b", "accepted", "b", 0.8),
        ("b", "accepted", "a", 0.6),
        (None, "unknown", "a", 0.2),
    ]
    row = summary([Score("auto", "file", *answer, None, 0.1) for answer in answers])
    assert (row["accuracy"], row["accepted_right"], row["wrong_accepts"]) == (0.75, 0.5, 0.2)
    assert (row["recall_at_100_precision"], row["pages_a_second"]) == (0.5, 10)
    assert row["confused"] == "b -> a (1)"


def test_the_divergence_is_the_smaller_of_the_two():
    assert divergence([-1, 1], [2, 4]) == pytest.approx(4.5)
    assert divergence([-1, 1], [-2, 2]) == pytest.approx(np.log(2) + 1 / 8 - 1 / 2)
