"""A collection's own fields: teaching them, their table, and their review."""

from contextlib import contextmanager
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from docdb.api.browsing.values import ValueFilter, ValueOrder
from docdb.sample.forms_invoices import invoice
from tests.files import write

INVOICES = {f"invoice-{number}.pdf": invoice(1, number) for number in range(7)}


@pytest.fixture(scope="module")
def office(make_database, tmp_path_factory):
    db, folder = make_database(), tmp_path_factory.mktemp("invoices")
    db.ingest([write(folder / name, each.pdf) for name, each in INVOICES.items()], workers=1)
    return db


def test_a_field_is_taught_by_clicking_and_its_column_is_sorted_and_downloaded(visit):
    tab = visit("/values")
    tab.click("Teach a field")
    tab.field("Name").fill("due")
    for number in range(5):
        if number:  # the last is only marked
            tab.press("Enter")
        filing = INVOICES[tab[".panel h2"].first.inner_text()]
        _, top, right, bottom = next(each.box for each in filing.fields if each.name == "total_due")
        tab.drag(".sheet", (right - 0.02, (top + bottom) / 2) * 2)
        expect(tab[".sentence"]).to_have_text(filing.values["total_due"])
        tab["h1"].click()
    tab.click("Learn it")
    tab.says("due: 7 read")
    tab.says("Tried on 5 examples")
    tab.click("due", within="thead")
    totals = sorted(
        Decimal(each.values["total_due"].replace(",", "")) for each in INVOICES.values()
    )
    expect(tab["tbody td:nth-child(2)"]).to_have_text(list(map(str, totals)))
    assert str(totals[0]).encode() in tab.download("CSV")

    tab.visit('/values/teach?collection=default&known={"1":"1.00"}')
    tab.enter("Name", "due")
    tab.says("There is a field “due” already, and a person has set it")


def test_a_guess_has_a_key_and_a_line_item_is_corrected(db, visit):
    db.learn_fields(collection="default", preset="invoice")
    doubting = (
        "UPDATE docdb_store.readings SET value = NULL, reason = 'unsure', guesses = '{1.50,7.50}'"
        " FROM docdb.fields AS f"
        " WHERE (document_id, readings.field_id, field) = (1, f.field_id, 'total')"
    )
    db.connection.execute("UPDATE docdb_store.readings SET reason = NULL")
    db.connection.execute(doubting)
    tab = visit("/review")  # without templates, no page waits
    expect(tab["#waiting"]).to_have_text("1")
    tab.press("Alt+2")
    tab.says("total: 7.50")

    tab.visit("/values?tab=items&order=down:amount")
    dearest = max(db.field_rows(collection="default"), key=lambda row: row["amount"])
    tab.click(dearest["document_name"], within="tbody tr:first-child")
    tab.click(str(dearest["amount"]), within=".line-items")
    tab.enter("Value", "12")
    [change] = db.changes(limit=1)
    assert (change["before"], change["after"]) == (str(dearest["amount"]), "12")
    assert change["subject"].startswith(f"items, row {dearest['row_number']}")
    cell = {"row": dearest["row_number"], "column": "amount", "wait": False}
    db.correct_value(change["page_id"], "items", "13", **cell)
    tab.enter("Value", "14")
    tab.says("has been set to “13”")

    tab.click("Remove this row")
    tab.says("Removed the row.")
    rows = len(db.field_rows(collection="default"))
    tab.click("Add a row")
    tab.field("description").fill("Missed")
    tab.enter("amount", "0.01")
    tab.visit("/values?tab=items&order=up:amount")
    expect(tab["tbody tr"].first).to_contain_text("Missed")
    tab.press("z")
    assert len(db.field_rows(collection="default")) == rows

    wanted, [field] = ValueFilter("default"), db.sql("SELECT * FROM fields WHERE kind = 'rows'")
    amounts = sorted(row["amount"] for row in db.field_rows(collection="default"))
    for is_descending in (False, True):
        order = ValueOrder("amount", "number", is_descending)
        listed = [
            Decimal(row["cells"]["amount"][1])
            for offset in range(0, rows, 5)
            for row in db.browse_line_items(wanted, order, [field["field_id"]], offset, 5).rows
        ]
        assert listed == sorted(amounts, reverse=is_descending)


def test_a_preset_is_asserted_of_and_goes_with_one_undo(db, visit):
    tab = visit("/values")
    with holding_fields(db):
        tab.click("These are invoices")
        expect(tab["main h2"]).to_have_text("Learning the fields")
    tab.says("total: 7 read")
    tab.click("Fields and assertions")
    tab.enter("Condition", "totl < 0")
    tab.says("totl")
    tab.enter("Condition", "total < 0")
    tab.says("false for 7 documents")
    expect(tab[".assertion .line"]).to_have_count(7)
    expect(tab.field("Condition")).to_have_value("")

    tab.click("History", within="aside")
    expect(tab[".change"]).to_have_count(2)
    tab.click("Undo all")
    tab.says("Later changes rest on this one")
    tab.click("Undo")
    expect(tab[".change.undone"]).to_have_count(1)
    tab.click("Undo all")
    expect(tab[".change.undone"]).to_have_count(2)
    assert db.fields() == []


@contextmanager
def holding_fields(db):
    """No field can be added meanwhile."""
    with db.connection.transaction():
        db.connection.execute("LOCK docdb_store.fields IN SHARE MODE")
        yield
