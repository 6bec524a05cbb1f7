import io
import json
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb.errors import UsageError
from docdb.forms.discovery import families, nearness
from docdb.forms.discovery.cohorts import forms_in
from docdb.forms.discovery.names import suggested_name
from docdb.forms.discovery.run import group_sketches
from docdb.forms.discovery.sequences import find_groups
from docdb.forms.discovery.sketches import Sketch, Sketches, draw_sketch
from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.matching.sheet import Sheet
from docdb.reading.words import Words
from docdb.sample.forms import Form
from docdb.sample.forms_invoices import invoice, letter
from docdb.sample.scanning import Scanner
from tests.forms.scenes import BAKERY, GARAGE, printed, receipt


def scanned(pdf, seed):
    return replace(Scanner.worn(seed, turned=True), dpi=130, noise=0).scan(pdf)


def grouped(pages):
    """The labels in each group, from pages with their labels."""
    Random(0).shuffle(pages)
    sketches = Sketches(io.BytesIO())
    for _, page in pages:
        sketches.add(draw_sketch(Sheet(page)))
    groups = group_sketches(sketches, [False] * len(pages))
    return [[pages[page][0] for page in group.pages[0]] for group in groups]


def test_pages_are_grouped_by_form_largest_first_and_one_off_pages_stay_out(monkeypatch):
    monkeypatch.setattr(families, "DISCOVERY", replace(DISCOVERY, unsealed=2))  # trees too
    pdfs = [("a", Form(1).fill(n).pdf) for n in range(5)] + [
        ("b", Form(2).fill(n).pdf) for n in range(4)
    ]
    pdfs += [("till", invoice(1, n, till=True).pdf) for n in range(3)]
    pdfs += [("letter", letter(n)) for n in range(4)] + [("c", Form(3).fill(0).pdf)]
    pages = [(label, scanned(pdf, seed)[0]) for seed, (label, pdf) in enumerate(pdfs)]
    assert grouped(pages) == [["a"] * 5, ["b"] * 4, ["till"] * 3]


def test_a_large_family_gives_all_its_forms_without_comparing_every_pair(monkeypatch):
    monkeypatch.setattr(nearness, "DISCOVERY", replace(DISCOVERY, small_family=0, patience=2))
    sketches, forms, copies = Sketches(io.BytesIO()), 10, 3
    for seed in range(forms * copies):
        sketches.add(draw_sketch(Sheet(scanned(Form(seed % forms).fill(seed).pdf, seed)[0])))
    compared, over = [], Sketch.over
    monkeypatch.setattr(Sketch, "over", lambda *pair: compared.append(1) or over(*pair))
    found = forms_in(list(range(forms * copies)), sketches, lambda pages: len(list(pages)))
    assert sorted(map(sorted, found)) == [[n, n + forms, n + 2 * forms] for n in range(forms)]
    assert len(compared) < 12 * forms  # every pair would make over 250


def test_shops_that_share_till_software_are_not_grouped():
    shops = {"bakery": BAKERY, "garage": GARAGE}
    pages = [(name, receipt(heading, n)) for name, heading in shops.items() for n in (1, 2)]
    assert sorted(grouped(pages)) == [["bakery"] * 2, ["garage"] * 2]


def test_forms_that_share_part_of_their_print_are_told_apart():
    scanner, pages = Scanner(dpi=130), []
    for seed in range(8):
        top, bottom = (scanner.render(Form(form).fill(seed).pdf)[0] for form in (1, 5 + seed % 2))
        pages.append((seed % 2, np.vstack([top[:700, :1050], bottom[700:1400, :1050]])))
    assert sorted(grouped(pages)) == [[0] * 4, [1] * 4]


def test_pages_that_share_only_a_stamp_are_not_grouped():
    def stamped(page):
        for y in 60, len(page) - 50:
            text = "Received by the Registration Unit at 3:23 PM"
            cv2.putText(page, text, (130, y), cv2.FONT_HERSHEY_SIMPLEX, 1.1, 0, 2)
        return page

    notes = [printed([line] * 3, 1100, [400, 50, 900], 0.8) for line in (*BAKERY, *GARAGE)]
    assert grouped([("note", stamped(page)) for page in notes]) == []


def forms_of(documents):
    """Each letter is a page: like letters are like pages, and a dot is a one-off."""
    pages = documents.replace(" ", "")
    follows = [number > 0 for document in documents.split() for number in range(len(document))]
    sets = [
        [n for n, page in enumerate(pages) if page == kind] for kind in sorted(set(pages) - {"."})
    ]
    groups = find_groups(sets, follows)
    return sorted(" ".join(pages[like[0]] * len(like) for like in group.pages) for group in groups)


@pytest.mark.parametrize(
    ("documents", "forms"),
    [
        ("ab ab ab c c", ["aaa bbb", "cc"]),
        ("ab ab ab ac ac ac", ["aaaaaa bbbbbb"]),
        ("bababa", ["bbb aaa"]),
        ("a.b a.b", ["aa bb"]),
        ("ab ab ab ab a b", ["aaaaa bbbbb"]),
        ("az az az bz bz bz", ["aaa zzz", "bbb zzz"]),
        ("a a ab abb ab a", ["aaaaaa bbbb"]),
        ("abccbaacbbca", ["aaaa", "bbbb", "cccc"]),
        ("aaaabaaaaabaaabaaa", ["a" * 15, "bbb"]),
    ],
)
def test_pages_that_always_follow_each_other_make_one_form(documents, forms):
    assert forms_of(documents) == forms


@given(st.lists(st.text("abcd.", min_size=1, max_size=8), min_size=1, max_size=12))
def test_no_page_is_in_two_groups_and_examples_are_the_group_s_own(documents):
    pages = "".join(documents)
    follows = [number > 0 for document in documents for number in range(len(document))]
    sets = [[n for n, page in enumerate(pages) if page == kind] for kind in "abcd" if kind in pages]
    groups = find_groups(sets, follows)
    members = [[page for like in group.pages for page in like] for group in groups]
    assert len({page for own in members for page in own}) == sum(map(len, members))
    for group, own in zip(groups, members, strict=True):
        assert group.examples and {page for copy in group.examples for page in copy} <= set(own)


@pytest.fixture
def db(make_database):
    with make_database() as db:
        yield db


def test_a_heap_becomes_a_template_and_its_batch_is_split(db, cli, tmp_path):
    long, short = Form(6, page_count=2), Form(7)
    pdfs = [long.fill(0).pdf, short.fill(0).pdf, letter(0), long.fill(1).pdf, long.fill(2).pdf]
    scanner = Scanner(dpi=120)
    pages = [page for pdf in [*pdfs, letter(1), short.fill(1).pdf] for page in scanner.scan(pdf)]
    db.ingest(scanner.save(pages, tmp_path / "heap.tif"), ocr=False, workers=1)

    rows = json.loads(cli("template", "discover", "--workers", 1, "--format", "json").stdout)
    found = {row["page_number"]: (row["group"], row["form_page"]) for row in rows}
    assert found == {
        **dict.fromkeys([1, 5, 7], (1, 1)),
        **dict.fromkeys([2, 6, 8], (1, 2)),
        3: (2, 1),
        10: (2, 1),
    }

    assert cli("template", "adopt", 1, "long").exit_code == 0
    assert [(row["page_count"], row["example_count"]) for row in db.templates()] == [(2, 3)]
    assert [row["first_page"] for row in db.parts("long")] == [1, 5, 7]
    assert {row["group"] for row in db.sql("SELECT * FROM discovered_pages")} == {2}
    with pytest.raises(UsageError, match="group 1"):
        db.adopt_group(1, "again")

    lines = cli("template", "discover", "--workers", 1).stdout.splitlines()
    assert len(lines) == 3 and lines[2].split()[:3] == ["3", "form", "2"]
    with pytest.raises(UsageError, match="earlier discovery"):
        db.adopt_group(2, "stale")
    assert cli("template", "adopt", "--all", "--workers", 1).exit_code == 0
    assert [row["first_page"] for row in db.parts("form")] == [3, 10]


def test_the_last_page_of_short_documents_is_no_form_of_its_own(db, tmp_path):
    assert db.discover() == []
    scanner = Scanner(dpi=120)
    for n in range(2):
        pdfs = Form(10 + n).fill(n).pdf, Form(6, page_count=2).fill(n).pdf
        scanner.save([scanner.scan(pdf)[-1] for pdf in pdfs], tmp_path / f"{n}.tif")
    db.ingest(tmp_path, ocr=False, workers=1)
    assert db.discover(workers=1) == []


def heading(lines, sizes, width):
    boxes = [(50, 40 * n, 50 + width, 40 * n + size) for n, size in enumerate(sizes)]
    return Words.of(lines, [(*box, box[3], box[3] - box[1], 0) for box in boxes])


def test_a_receipt_is_named_for_its_shop_though_that_is_misread_and_small():
    shops = ["Alder Bakery (4471902)", "Alder Bakery (44719O2)", "Aldcr Bakerv", "Alder Bakery"]
    pages = [heading([shop, "Harbour Road", "TAX INVOICE"], [8, 10, 18], 200) for shop in shops]
    assert suggested_name(pages, set()) == "alder_bakery"


def test_a_group_is_named_for_the_title_that_its_pages_share():
    def page(customer):
        lines = ["Ashford Office", "Corwin 20530", "Permit Renewal (B/2)", customer, "holder"]
        return heading(lines, [14, 16, 14, 20, 9], 520)

    pages = [page(name) for name in ("Greta Alder", "Boris Dunne", "Keiko Lund")]
    assert suggested_name(pages, set()) == "permit_renewal_b_2"
    assert suggested_name(pages, {"permit_renewal_b_2"}) == "permit_renewal_b_2_2"
