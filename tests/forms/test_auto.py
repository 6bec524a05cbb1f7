import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdb.forms.identify.identification import Region
from docdb.forms.matching.geometry import UNIT_SQUARE, transform
from docdb.sample.forms import Form
from docdb.sample.forms_invoices import invoice, letter
from docdb.sample.scanning import Scanner
from tests.forms.scenes import (
    CLAIM,
    NEXT_PERMIT,
    PERMIT,
    SHOP,
    STRANGER,
    answer,
    filled,
    scans,
    teach,
)


@pytest.mark.parametrize(
    "scanner",
    [
        Scanner(dpi=100),
        Scanner(dpi=400),
        Scanner(dpi=200, fax=True, skew=1),
        Scanner(skew=-12, shift=(0.04, -0.03)),
        Scanner(noise=15, blur=0.9),
        Scanner(photo=True, dpi=200, turn=180),
        Scanner(photo=True, dpi=200, skew=3, seed=5),
    ],
    ids=repr,
)
def test_the_edition_is_found_whatever_scanned_it(office, scanner):
    page = scanner.scan(NEXT_PERMIT.fill(7, handwriting=0.5, stamps=1).pdf)[0]
    assert answer(office.connection, page)[:3] == ("accepted", "next permit", 1)


@settings(max_examples=12)
@given(seed=st.integers(0, 10_000))
def test_a_blank_teaches_its_filled_in_pages_any_way_up(office, seed):
    scanner = Scanner(skew=seed % 7 - 3, turn=seed % 4 * 90, seed=seed)
    [page] = scanner.scan(CLAIM.fill(seed, handwriting=0.3).pdf)
    status, name, _, found = answer(office.connection, page)
    assert (status, name, found.rotation) == ("accepted", "claim", -scanner.turn % 360)


@pytest.mark.parametrize("seed", range(3, 8))
def test_receipts_of_any_length_are_their_shops(office, seed):
    [page] = scans(invoice(SHOP, seed, till=True).pdf, seed)
    assert answer(office.connection, page)[:2] == ("accepted", "shop")


def test_a_receipt_is_found_small_on_a_white_page(office):
    [receipt] = scans(invoice(SHOP, 9, till=True).pdf)
    page = cv2.copyMakeBorder(receipt, 300, 900, 700, 400, cv2.BORDER_CONSTANT, value=255)
    assert answer(office.connection, page)[:2] == ("accepted", "shop")


@pytest.mark.parametrize(
    "pdf",
    [STRANGER.fill(1).pdf, Form(9).blank(), letter(1), invoice(SHOP + 1, 1, till=True).pdf],
    ids=["form", "blank form", "letter", "another shop's receipt"],
)
def test_what_nobody_registered_is_unknown(office, pdf):
    assert answer(office.connection, scans(pdf)[0])[0] == "unknown"


def test_twins_that_cannot_be_told_apart_are_both_named(office):
    status, _, number, found = answer(office.connection, filled(PERMIT, 8)[1])
    assert (status, number) == ("ambiguous", 2)
    assert found.twins == (found.runner_up,) != (found.candidate,)
    assert found.confidence < 0.7


def test_a_hidden_edition_mark_makes_a_page_ambiguous(office):
    page = Scanner().scan(PERMIT.fill(8).pdf)[0].copy()
    page[:200, -300:] = page[-120:] = 255
    assert answer(office.connection, page)[0] == "ambiguous"


def test_the_deciding_landmarks_lie_on_the_year(office):
    found = answer(office.connection, filled(PERMIT, 7)[0])[3]
    x0, y0, _, _ = found.regions[Region.LANDMARK].T
    assert ((x0 > 0.8) & (y0 < 0.1)).any()
    assert len(found.regions[Region.FOUND]) > 9 * len(found.regions[Region.MISSING])


def test_the_alignment_follows_the_page(office):
    pages = [Scanner(shift=shift).scan(CLAIM.fill(1).pdf)[0] for shift in [(0, 0), (0.03, -0.02)]]
    places = [
        transform(*answer(office.connection, page)[3].alignments.values(), UNIT_SQUARE)
        for page in pages
    ]
    assert places[1] - places[0] == pytest.approx(np.tile((0.03, -0.02), (4, 1)), abs=0.002)


def test_other_words_on_a_dense_form_are_another_edition_but_stamps_and_entries_are_not(conn):
    def dense(seed, edition, customer="Greta Alder and Sons"):
        page = filled(CLAIM, seed)[0].copy()
        page[-700:] = scans(letter(5))[0][100:800, : page.shape[1]]
        page[235:335, 300:900] = 255
        for y, line in (268, f"Approved until {edition}"), (318, f"Holder: {customer}"):
            cv2.putText(page, line, (300, y), cv2.FONT_HERSHEY_SIMPLEX, 0.7, 0)
        return page

    clean = {seed: seed * 15 + 2 for seed in range(4)}  # seeds whose scans are not askew
    teach(conn, "dense", *([dense(clean[seed], "February 2014")] for seed in (0, 1)))
    same, other = dense(clean[2], "February 2014"), dense(clean[2], "August 2031")
    cv2.circle(same, (620, 260), 50, 90, 3)
    assert answer(conn, same)[0] == "accepted"
    assert answer(conn, dense(clean[2], "February 2014", "Boris Dunne Limited"))[0] == "accepted"
    status, name, _, found = answer(conn, other)
    assert (status, name) == ("unknown", "dense")
    assert (found.regions[Region.CHANGED][:, 1] < 0.2).all()


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (4000, 3), (900, 700)])
@pytest.mark.parametrize("level", [0, 255])
def test_a_page_without_print_is_blank(office, shape, level):
    assert answer(office.connection, np.full(shape, level, np.uint8))[0] == "blank"


def test_a_grainy_empty_page_is_blank(office):
    page = Scanner(noise=6).degrade(np.full((1700, 1200), 235, np.uint8))
    assert answer(office.connection, page)[0] == "blank"


@settings(max_examples=25)
@given(width=st.integers(1, 900), height=st.integers(1, 900), ink=st.floats(0, 1))
def test_noise_of_any_size_is_never_a_form(office, width, height, ink):
    page = np.where(np.random.default_rng(width).random((height, width)) < ink, 0, 255)
    assert answer(office.connection, page.astype(np.uint8))[0] in ("unknown", "blank")
