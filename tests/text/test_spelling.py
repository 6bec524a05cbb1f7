import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb.text.spelling import joined, respelt


@pytest.mark.parametrize(
    ("word", "spelt"),
    [
        ("e\ufb03cient", "efficient"),
        ("classi\x0ccation", "classification"),
        ("\x1crst", "first"),
        ("Universit\xb4e", "Université"),
        ("M\xa8uller", "Müller"),
        ("don\xb4t", "don\xb4t"),
        ("x\u00b2", "x\u00b2"),
    ],
)
def test_words_are_spelt_in_plain_letters(word, spelt):
    assert respelt(word) == spelt


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["an in-", "spection"], "an inspection"),
        (["an in\xad", "spection"], "an inspection"),
        (["INTRO-", "DUCTION"], "INTRODUCTION"),
        (["Frank-", "Wolfe"], "Frank-Wolfe"),
        (["from 1990 -", "1995"], "from 1990 - 1995"),
        (["港 の", "記録"], "港の記録"),
    ],
)
def test_lines_join_into_running_text(lines, text):
    assert joined(lines) == text


@given(st.text())
def test_a_respelt_word_can_be_stored(word):
    assert {"\0", "\n"}.isdisjoint(respelt(word))
