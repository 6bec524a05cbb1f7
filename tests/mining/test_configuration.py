"""The TOML file: its language bias, and its messages."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from docdb.errors import UsageError
from docdb.mining.settings import Settings
from tests.mining.brute_force import parse


@pytest.fixture
def mine(mined, tmp_path):
    def mine(text, **options):
        (tmp_path / "bias.toml").write_text(text, encoding="utf-8")
        return mined.mine(config=tmp_path / "bias.toml", **options)

    return mine


def predicates(text):
    return {each[0] for each in parse(text)}


def test_each_side_obeys_its_bias(mined, mine):
    mine("""
        targets = ["paragraph"]
        all_rules = true
        forbidden = ["geometry"]
        [antecedent]
        forbidden = ["text"]
        min_literals = 1
        [consequent]
        required = ["has_term", "on_top"]
        max_literals = 3
    """)
    rules = mined.rules()
    assert rules
    for row in rules:
        assert predicates(row["antecedent"]) == {"is_a", "at_page"}
        assert predicates(row["consequent"]) == {"is_a", "has_term", "on_top"}


def test_options_override_the_file_and_a_mark_of_byte_order_is_no_error(mined, mine):
    mine("\ufeffmin_support = 0.9\r\nmax_literals = 3\r\n", max_literals=1)
    (run,) = mined.sql("SELECT settings FROM runs WHERE run_id = 2")
    assert (run["settings"]["min_support"], run["settings"]["max_literals"]) == ([0.9], 1)


def test_bins_can_be_named_or_quantiles(mined, mine):
    mine("[bins]\nwidth = {whole = 1, half = 0.5}\ny_centre = 2")
    facts = parse("".join(mined.facts()))
    assert {each[2] for each in facts if each[0] == "width"} == {"half", "whole"}
    assert {("width", "b1", "whole"), ("y_centre", "b1", "q1"), ("y_centre", "b4", "q2")} <= {
        *facts
    }
    assert ("height", "b1", "few_lines") in facts


@pytest.mark.parametrize(
    "text, message",
    [
        ("min_suport = 0.1", "min_suport is no setting. Did you mean 'min_support'?"),
        ("min_support = 30", "min_support must be a fraction from 0 to 1, not 30."),
        ("min_support = nan", "min_support must be a fraction"),
        ("min_support = [0.3, 0.2]", "one for each of the 4 levels"),
        ("max_objects = 2.5", "max_objects must be a whole number from 1 to 8"),
        ("targets = ['titel']", "targets: there is no label or template 'titel'. Did you mean"),
        ("modalities = ['txt']", "Did you mean 'text'?"),
        ("dictionary_labels = ['abstrct']", "dictionary_labels: there is no label 'abstrct'"),
        ("[consequent]\nrequired = ['ontop']", "consequent.required: there is no predicate"),
        ("forbidden = ['ontop']", "Did you mean 'on_top'?"),
        ("[antecedent]\nforbiden = []", "antecedent.forbiden is no setting. Did you mean"),
        ("[bins]\nwidht = 3", "bins.widht is no setting. Did you mean 'width'?"),
        ("[bins]\nmin_count = 3", "put min_count above the first table"),
        ("[bins]\nwidth = {a = 1, b = 1}", "each must end at another number"),
        ("[limits]\nhas_terms = 2", "Did you mean 'has_term'?"),
        ("min_support 0.3", "bias.toml is not TOML"),
    ],
)
def test_a_mistake_names_its_key_and_the_nearest_name(articles, tmp_path, text, message):
    (tmp_path / "bias.toml").write_text(text, encoding="utf-8")
    with pytest.raises(UsageError, match=re.escape(message)):
        articles.mine(config=tmp_path / "bias.toml")
    assert len(articles.runs()) == 1


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")
    assert [x.name for x in fields(Settings) if not re.search(rf"`\[?{x.name}\]?`", manual)] == []
