from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb.parts.cues import Cues, cues_in
from docdb.parts.pages import BatchPage, TemplatePages
from docdb.parts.splitting import split
from docdb.reading.words import Words

# A and its twin T have two pages, B has one, and C has three.
TEMPLATES = {
    "A": TemplatePages({1, 2}, {"T"}),
    "T": TemplatePages({1, 2}, {"A"}),
    "B": TemplatePages({1}),
    "C": TemplatePages({1, 2, 3}),
}
TITLED = Cues(opening=0.9)


def parts_of(batch, cues=None, joined=None):
    """'A1' is an accepted page, 'a1' a doubtful one, '-' a blank one and '?' an unknown one."""
    pages = [
        BatchPage(n, n, is_blank=name == "-")
        if name in "-?"
        else BatchPage(n, n, False, {name[0].upper(): int(name[1])}, n if name.isupper() else None)
        for n, name in enumerate(batch.split())
    ]
    pages = [replace(page, starts_part=False) if page.page_id == joined else page for page in pages]
    return split(pages, TEMPLATES, lambda page: cues[page.page_id] if cues else Cues())


def cut(batch, cues=None, joined=None):
    names = batch.split()
    parts = parts_of(batch, cues, joined)
    return " | ".join(" ".join(names[page.page_id] for page in part.pages) for part in parts)


@pytest.mark.parametrize(
    "parts",
    [
        "A1 A2 | A1 A2 | B1 | B1",
        "- A1 - A2 - | B1 -",
        "A1 A2 ? ? | B1 ?",
        "? ? | A1 ? A2",
        "A1 | A1 A2",
        "B1 | A2 | C2 C3",
        "A1 C2 | B1",
        "C1 C3 C2 | C1",
        "A1 T2 | T1 T2",
        "B1 | a1 a2 | B1",
        "B1 c2",
        "B1 | A2 A1 | B1",
        "A2 - A1 | A2 A1 | A1 A2",
        "A1 A2 | A2 A1",
        "C3 C2 C1 ? | B1",
        "B1 | A2 | A1 A2",
        "A1 A2 | A1 A2 | A1",
    ],
)
def test_a_batch_is_cut_where_a_form_starts(parts):
    assert cut(parts.replace("| ", "")) == parts


def test_a_part_says_its_template_and_whether_it_is_complete():
    parts = parts_of("? A1 - A2 A1 ? C3 a1 A2 b1")
    assert [(part.template_id, part.is_complete) for part in parts] == [
        *[(None, None), ("A", True), ("A", False), ("C", False), ("A", False), (None, None)]
    ]


def test_an_invoice_that_repeats_its_header_is_kept_together_by_its_page_numbers():
    cues = [
        Cues(1, 3),
        Cues(2, 3),
        Cues(3, 3),
        Cues(1, 1),
        Cues(1),
        Cues(2),
        Cues(1, 3),
        Cues(3, 3),
    ]
    assert cut("B1 " * 8, cues) == "B1 B1 B1 | B1 | B1 B1 | B1 B1"
    assert [part.is_complete for part in parts_of("B1 " * 8, cues)] == [True, True, True, False]


def test_without_page_numbers_it_is_kept_together_by_its_own_number():
    cues = [Cues(serial=serial) for serial in ("4711", "4711", "4712", None)]
    assert cut("B1 " * 4, cues) == "B1 B1 | B1 | B1"
    assert cut("A1 A2 A1 A2", [Cues(serial="4711")] * 4) == "A1 A2 | A1 A2"


@pytest.mark.parametrize(
    ("batch", "cues", "parts"),
    [
        ("B1 ? ? ?", [Cues(), TITLED, Cues(), TITLED], "B1 | ? ? | ?"),
        ("B1 ? ?", [Cues(), Cues(1, 2, None, 1), Cues(2, 2, None, 1)], "B1 | ? ?"),
        ("B1 ?", [Cues(serial="47"), Cues(serial="47", opening=1)], "B1 ?"),
        ("A1 ? A2", [Cues(), TITLED, Cues()], "A1 ? A2"),
        ("B1 ? A2", [Cues(), TITLED, Cues()], "B1 | ? A2"),
        ("? ?", [TITLED, TITLED], "? ?"),
    ],
)
def test_an_unregistered_form_in_a_batch_starts_a_part(batch, cues, parts):
    assert cut(batch, cues) == parts


def test_a_page_that_may_start_a_form_is_kept_apart_until_a_person_has_looked():
    parts = parts_of("B1 ? ?", [Cues(), Cues(opening=0.5), TITLED])
    assert [part.is_doubtful for part in parts] == [False, True, False]


def test_a_form_fed_back_first_is_complete_and_one_with_an_unknown_first_page_is_not():
    assert parts_of("A2 A1", [Cues(2, 2), Cues(1, 2)])[0].is_complete
    assert parts_of("a1 A2", [Cues(1, 2), Cues(2, 2)])[0].is_complete is False
    assert parts_of("? A2", [Cues(1, 2, None, 1), Cues(2, 2)])[0].is_complete is False


def test_a_short_invoice_is_complete_by_its_own_count():
    assert parts_of("A1", [Cues(1, 1)])[0].is_complete


def test_a_second_page_twice_is_two_forms_if_it_is_printed_as_the_second():
    assert cut("A1 A2 A2", [Cues(), Cues(2), Cues(2)]) == "A1 A2 | A2"
    assert cut("A1 A2 A2") == "A1 A2 A2"


@given(
    st.lists(
        st.tuples(st.sampled_from("ABC"), st.booleans(), st.booleans(), st.booleans()), min_size=1
    )
)
def test_any_batch_of_whole_or_shortened_forms_is_cut_as_it_was_stacked(stack):
    forms = []
    for name, has_backs, has_attachment, is_short in stack:
        pages = [f"{name}{n}" for n in sorted(TEMPLATES[name].required)][: 1 if is_short else None]
        forms.append(" ".join(page + " -" * has_backs for page in pages + ["?"] * has_attachment))
    assert cut(" ".join(forms)) == " | ".join(forms)


def cues_of(line, y=20):
    texts = line.split()
    boxes = [(50 + 32 * n, y, 80 + 32 * n, y + 8) for n in range(len(texts))]
    return cues_in(Words.from_ink(texts, np.array(boxes), [0] * len(texts)), 800)


@pytest.mark.parametrize(
    ("line", "cues"),
    [
        ("Page 2 of 3", Cues(2, 3)),
        ("Printed 1/2/2020 Page 2of 3", Cues(2, 3)),
        ("Seite 1/4", Cues(1, 4)),
        ("Page: 2", Cues(2)),
        ("Form 1040 page 2", Cues(2)),
        ("FAX 555 1234 Page 2 of 30", Cues()),
        ("PAGE 02/30", Cues()),
        ("Invoice No. A-4711", Cues(serial="a-4711")),
        ("Order #20417", Cues(serial="20417")),
        ("Invoice 2024", Cues()),
        ("Invoice date 2024-03-01", Cues()),
        ("Purchase Order 1234", Cues()),
    ],
)
def test_a_page_s_words_give_its_place(line, cues):
    assert replace(cues_of(line), opening=0) == cues


def test_a_page_that_is_only_mentioned_is_no_cue():
    assert cues_of("see page 2", y=400) == Cues()


@pytest.mark.parametrize(
    ("parts", "joined"),
    [("A1 A2 A1 A2 | A1 A2", 2), ("B1 C1 - C2 C3 | B1", 1), ("C1 B1 C2 C3 | C1", 1)],
)
def test_a_joined_page_brings_its_whole_part_along(parts, joined):
    assert cut(parts.replace("|", ""), joined=joined) == parts
