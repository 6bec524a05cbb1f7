from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docdb.api.browsing import document_filter
from docdb.api.browsing.document_filter import DocumentFilter
from docdb.api.browsing.rules import CELLS, RuleFilter
from tests.dashboard.office import FORM, MARKUP, PAPERS, answer, document_id


def names(db, order="newest", **wanted):
    return [row["name"] for row in db.browse_documents(DocumentFilter(**wanted), order).rows]


def test_documents_are_filtered_by_each_condition(office):
    today = office.sql("SELECT current_date")[0]["current_date"]
    assert names(office, "name", template=FORM.name) == ["filing.pdf", "handwritten.png"]
    assert names(office, status="failed") == ["broken.pdf"]
    assert (
        len(names(office, collection="papers", since=today - timedelta(1), until=today)) == PAPERS
    )
    assert names(office, until=date(2000, 1, 1)) == []
    assert "yearless.png" in names(office, status="review") and "filing.pdf" not in names(
        office, status="review"
    )


def test_words_may_lie_in_the_name_or_in_different_blocks(office):
    assert names(office, words="YEARLESS") == ["yearless.png"]
    assert names(office, words='"has sheet" harbours') == [f"={MARKUP}.pdf"]
    assert len(names(office, words="abstract references")) == PAPERS
    assert len(names(office, words="abstract -paper-3")) == PAPERS - 1
    assert names(office, words="%") == []


@pytest.mark.parametrize("most_tried", [1, 400])
@pytest.mark.parametrize("order", ["newest", "-name", "longest"])
def test_a_common_word_gives_the_same_screenfuls_as_a_rare_one(
    office, monkeypatch, order, most_tried
):
    wanted = DocumentFilter(words="abstract -paper-2")
    expected = names(office, order, words=wanted.words)
    monkeypatch.setattr("docdb.search.matching._COMMON", 2)
    monkeypatch.setattr(document_filter, "_MOST_TRIED", most_tried)
    listings = [office.browse_documents(wanted, order, offset, 2) for offset in (0, 2, 4)]
    assert [row["name"] for listing in listings for row in listing.rows] == expected
    assert listings[-1].total == len(expected)


def test_rules_are_filtered_sorted_and_paged_as_the_command_lists_them(office):
    choices = office.rule_choices(1)
    optional = {name: st.sampled_from(values) for name, values in choices.items()}

    @given(st.fixed_dictionaries({}, optional=optional), st.integers(0, 3))
    def agree(wanted, offset):
        listed = office.rules(1, **wanted)
        expected = [row["rule_id"] for row in sorted(listed, key=lambda row: -row["support"])]
        listing, cells = office.browse_rules(1, RuleFilter(**wanted), "-support", offset, 5)
        assert [row["rule_id"] for row in listing.rows] == expected[offset : offset + 5]
        assert listing.total == len(expected) == sum(cell["rules"] for cell in cells)

    agree()


def test_a_box_on_the_plot_keeps_the_rules_of_its_cells(office):
    listing, cells = office.browse_rules(1, RuleFilter(box=(0.9, 0, 1, 1)))
    expected = [row["rule_id"] for row in office.rules(1) if round(row["support"] * CELLS) >= 36]
    assert [row["rule_id"] for row in listing.rows] == expected
    assert {cell["is_chosen"] for cell in cells} == {True, False}


@pytest.mark.parametrize(
    ("function", "holds"), [("rule_matches", True), ("rule_exceptions", False)]
)
def test_a_rules_examples_are_its_matches_and_exceptions(office, function, holds):
    rule_id = next(row["rule_id"] for row in office.rules(1) if row["confidence"] < 1)
    expected = sorted(
        row["block_ids"] for row in office.sql(f"SELECT * FROM {function}({rule_id})")
    )
    listing = office.rule_examples(rule_id, holds=holds, offset=0, limit=1000)
    assert sorted(row["block_ids"] for row in listing.rows) == expected
    assert listing.total == len(expected) > 0


def test_the_hierarchy_adds_up_what_lies_under_each_label(office):
    labels = {row["label"]: row for row in office.rule_hierarchy(1)}
    assert sum(row["rules"] for row in labels.values() if row["depth"] == 1) == len(office.rules(1))
    assert labels["title"]["objects"] == PAPERS
    listing, _ = office.browse_rules(1, RuleFilter(target="heading"))
    assert listing.total == labels["heading"]["rules"] > labels["title"]["rules"]
    assert list(labels).index("heading") < list(labels).index("title")


def test_the_queue_holds_what_nobody_has_decided_in_finished_documents(db):
    page_id = answer(db, "yearless.png")["page_id"]
    assert db.waiting_pages("ambiguous") == [page_id]
    assert db.waiting_pages("ambiguous", "papers") == []
    db.decide([page_id], None)
    assert db.review_counts()["ambiguous"] == 0 and page_id not in db.waiting_pages("unknown")
    sql = "UPDATE docdb_store.documents SET status = 'running' WHERE document_id = %s"
    assert db.review_counts()["values"] > 0
    db.connection.execute(sql, [document_id(db, "handwritten.png")])
    assert db.review_counts()["values"] == 0


def test_past_the_end_of_a_queue_is_its_last_page(office):
    waiting = office.waiting_pages("unknown")
    queue = office.review_queue("unknown", None, at=10**9, reach=1)
    assert queue.page_ids == {len(waiting) - 2: waiting[-2], len(waiting) - 1: waiting[-1]}
    assert queue.place == len(waiting) - 1


@given(st.lists(st.integers(0, 10**12), min_size=2, unique=True))
def test_names_sort_as_people_sort_them(office, numbers):
    names = [
        f"{stem}{number}.pdf" for stem in ("ab", "Äc", "AD", "é") for number in sorted(numbers)
    ]
    sql = "SELECT name FROM unnest(%s::text[]) AS name"
    sql += ' ORDER BY docdb_store.name_order(name) COLLATE "C"'
    assert [name for [name] in office.connection.execute(sql, [names[::-1]])] == names


def test_a_document_whose_values_wait_is_among_those_that_wait_for_review(office):
    assert "handwritten.png" in names(office, status="review")


def test_an_infinite_lift_is_the_highest(db):
    db.connection.execute("UPDATE docdb_store.rules SET baseline = 0 WHERE rank = 7")
    assert db.browse_rules(1, RuleFilter(), "-lift")[0].rows[0]["lift"] is None
    assert db.browse_rules(1, RuleFilter(), "lift")[0].rows[-1]["lift"] is None


def test_the_searched_words_are_found_on_their_page(office):
    [page_id] = office.page_ids(document_id(office, f"={MARKUP}.pdf"))
    assert {word["text"] for word in office.searched_words(page_id, "harbours")} == {"Harbour"}
