import json

import numpy as np
import pytest

from docdb.errors import UsageError
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.neighbours import follow_neighbours
from docdb.forms.templates.lookup import PageName
from tests.forms.scenes import CLAIM, NEXT_PERMIT, PERMIT, STRANGER, filled, saved


def test_a_long_batch_comes_back_in_order_with_shared_pages_settled(office, tmp_path):
    back = np.full((800, 600), 255, np.uint8)
    first, second = filled(NEXT_PERMIT, 7)
    pages = [*filled(PERMIT, 7), *filled(STRANGER, 1), *[back] * 8, first, back, second]
    rows = office.classify(saved(pages, tmp_path / "batch.tif"), workers=1)
    assert [row["page_number"] for row in rows] == list(range(1, 15))
    assert [
        (r["status"], r["template"], r["template_page"]) for r in rows if r["status"] != "blank"
    ] == [
        ("accepted", "permit", 1),
        ("accepted", "permit", 2),
        ("unknown", None, None),
        ("accepted", "next permit", 1),
        ("accepted", "next permit", 2),
    ]
    assert office.sql("SELECT * FROM documents") == []


def test_the_command_names_bad_files_and_goes_on(cli, tmp_path):
    good = saved(filled(PERMIT, 7), tmp_path / "two.tif")
    short = saved(filled(CLAIM, 7), tmp_path / "one.png")
    result = cli("classify", short, tmp_path / "gone", good, "--page", 2, "--format", "json")
    assert result.exit_code == 1
    assert "There is no page 2: the file has 1" in result.stderr
    assert "gone: No such file" in result.stderr
    assert "There are no templates yet" in result.stderr
    [row] = json.loads(result.stdout)
    assert (row["file"], row["page_number"], row["status"]) == (str(good), 2, "unknown")


@pytest.mark.parametrize("options", [{"page": 0}, {"method": "orb"}, {"workers": 0}])
def test_options_that_make_no_sense_are_refused(office, options):
    with pytest.raises(UsageError):
        office.classify([], **options)


NAMES = {
    1: PageName(1, "a", 1),
    2: PageName(1, "a", 2),
    3: PageName(2, "b", 1),
    4: PageName(2, "b", 2),
}
PAGES = {
    "a": Identification("accepted", 1, 0.95),
    "b": Identification("accepted", 3, 0.95),
    "2": Identification("ambiguous", 2, 0.5, 4, twins=(4,)),
    "1": Identification("ambiguous", 1, 0.5, 3, twins=(3,)),
    "B": Identification("accepted", 4, 0.95),
    "x": Identification("unknown", 3, 0.48, twins=(3,)),  # some of its print has changed
    "X": Identification("unknown", 4, 0.48, twins=(4,)),
    "?": Identification("unknown"),
}


@pytest.mark.parametrize(
    ("pages", "accepted"),
    [
        ("b22a2", [3, 4, 4, 1, 2]),
        ("b?2", [3, None, None]),
        ("2b", [None, 3]),
        ("b1", [3, None]),
        ("1B", [3, 4]),
        ("bX", [3, 4]),
        ("xB", [None, 4]),
        ("12", [None, None]),
    ],
)
def test_only_a_page_of_the_same_filing_decides(pages, accepted):
    settled = follow_neighbours([PAGES[page] for page in pages], NAMES)
    assert [page.candidate if page.status == "accepted" else None for page in settled] == accepted
