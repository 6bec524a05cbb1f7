import json
import logging

import numpy as np
import pytest

from docdb.db.vectors import as_vectors
from docdb.errors import InputError, UsageError
from docdb.forms.learning.removal import remove
from docdb.forms.matching.reference import Framing
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import Catalogue, decode_image
from docdb.sample.forms import Form
from docdb.sample.forms_invoices import letter
from docdb.sample.scanning import Scanner
from tests.forms.scenes import (
    CLAIM,
    NEXT_PERMIT,
    PERMIT,
    STRANGER,
    answer,
    filled,
    saved,
    scans,
    teach,
)


def page_counts(db):
    return {row["name"]: row["page_count"] for row in db.templates()}


def test_twins_are_listed(office):
    assert {row["name"]: row["twins"] for row in office.templates()} == {
        "claim": "",
        "next permit": "permit",
        "permit": "next permit",
        "shop": "",
    }


@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.parametrize("others", [0, 1])
def test_an_attached_letter_is_no_part_of_the_form(db, place, others):
    pages = list(filled(PERMIT, 1))
    pages.insert(place, scans(letter(1))[0])
    teach(db.connection, "permit", pages, *[filled(PERMIT, 2)] * others)
    assert page_counts(db) == {"permit": 2}
    assert answer(db.connection, filled(PERMIT, 3)[0])[:3] == ("accepted", "permit", 1)


def test_a_repeated_page_is_one_page_and_an_optional_one_is_kept(db):
    form = Form(5, page_count=3)
    first, second = filled(form, 1), filled(form, 2)
    teach(db.connection, "form", [first[0], first[1], second[1]], [second[0], second[2]])
    assert page_counts(db) == {"form": 3}
    assert {answer(db.connection, page)[:3] for page in filled(form, 3)} == {
        ("accepted", "form", number) for number in (1, 2, 3)
    }


def test_more_examples_add_pages_and_leave_the_image_alone(db):
    teach(db.connection, "permit", filled(PERMIT, 1)[:1])
    image = db.template_image("permit")
    teach(db.connection, "permit", [np.rot90(page).copy() for page in filled(PERMIT, 2)][:1])
    teach(db.connection, "permit", filled(PERMIT, 3))
    assert page_counts(db) == {"permit": 2}
    assert db.template_image("permit") == image
    assert answer(db.connection, filled(PERMIT, 4)[0])[3].rotation == 0


@pytest.mark.parametrize(
    ("name", "pages", "message"),
    [
        ("copy", lambda: scans(CLAIM.blank()), "example of the template 'claim' already"),
        ("copy", lambda: Scanner().scan(CLAIM.fill(1, stamps=0).pdf), "from the template 'claim'"),
        ("shop", lambda: filled(CLAIM, 1), "is the form 'claim'"),
        ("permit", lambda: filled(NEXT_PERMIT, 7), "is the form 'next permit'"),
    ],
)
def test_another_templates_example_is_refused(office, name, pages, message):
    before = office.templates()
    with pytest.raises(InputError, match=message):
        teach(office.connection, name, pages())
    assert office.templates() == before


def test_one_form_under_two_names_gets_a_warning(conn, caplog):
    teach(conn, "first", filled(STRANGER, 1))
    with caplog.at_level(logging.WARNING, "docdb"):
        teach(conn, "second", filled(STRANGER, 2))
    assert "'second' looks like the template 'first'" in caplog.text


@pytest.mark.parametrize("name", ["", " ", "a\nb", "a\0b", "x" * 201])
def test_a_name_must_be_printable(office, name):
    with pytest.raises(UsageError, match="printable"):
        office.rename_template("claim", name)


def test_a_name_is_taken_once_and_a_mistyped_one_gets_a_hint(office):
    with pytest.raises(UsageError, match="already"):
        office.rename_template("claim", "shop")
    with pytest.raises(UsageError, match="Did you mean 'claim'"):
        office.remove_template("clam")


def test_import_learns_what_it_can_and_names_what_it_cannot(cli, db, tmp_path):
    saved([np.rot90(filled(CLAIM, 1)[0], 2)], tmp_path / "it's a claim" / "upside down.png")
    saved([np.full((900, 700), 255, np.uint8)], tmp_path / "empty.png")
    (tmp_path / "permit.pdf").write_bytes(PERMIT.blank(fillable=True))
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 nothing")
    result = cli("template", "import", tmp_path, "--workers", 1, "--format", "json")
    assert result.exit_code == 1
    assert [row["name"] for row in json.loads(result.stdout)] == ["it's a claim", "permit"]
    assert "empty.png: The example is empty" in result.stderr
    assert "broken.pdf: " in result.stderr
    assert answer(db.connection, filled(CLAIM, 2)[0])[3].rotation == 0
    assert decode_image(db.template_image("permit", 2)).shape[0] == 2200


def test_votes_in_memory_are_those_of_the_index(office, monkeypatch):
    probes = Framing.of(Sheet(filled(PERMIT, 7)[0]).frame()).features[:40]
    exact = Catalogue(office.connection).vote(probes)
    monkeypatch.setattr(Catalogue, "_points", None)
    indexed = Catalogue(office.connection).vote(probes)
    assert list(exact.items())[:2] == [
        (page, pytest.approx(indexed[page], rel=0.15)) for page in list(exact)[:2]
    ]
    assert set(list(exact)[:2]) == set(list(indexed)[:2])


def test_the_index_finds_what_exact_search_does_also_after_removals(conn, monkeypatch):
    monkeypatch.setattr(Catalogue, "_points", None)
    forms = {f"form {seed}": Form(seed) for seed in range(10, 22)}
    for name, form in forms.items():
        teach(conn, name, Scanner(dpi=100).scan(form.blank()))
    probes = Framing.of(Sheet(filled(Form(21), 1)[0]).frame()).features[:60]
    nearest = """
        SELECT (SELECT {} FROM docdb_store.reference_points AS point
                ORDER BY (descriptor <#> probe){} LIMIT 1)
        FROM unnest(%b::vector[]) AS probe"""
    searches = [nearest.format("point.ctid", exact) for exact in ("", " + 0")]
    plan = conn.execute(
        f"EXPLAIN {searches[0]}", [as_vectors(conn, probes.whole_descriptors)]
    ).fetchall()
    assert "Index Scan using reference_points_descriptor_idx" in str(plan)

    for removed in [], list(forms)[:2], list(forms)[2:-1]:
        for name in removed:
            remove(conn, name)
        catalogue = Catalogue(conn)
        quick, exact = (
            conn.execute(sql, [as_vectors(conn, probes.whole_descriptors)]).fetchall()
            for sql in searches
        )
        assert np.mean([a == b for a, b in zip(quick, exact, strict=True)]) >= 0.8
        assert catalogue.names[next(iter(catalogue.vote(probes)))].template == "form 21"
