"""No work is lost, nothing happens twice, and people find their place again."""

import re

from playwright.sync_api import expect

from docdb.db.connection import log_in
from tests.dashboard.office import FILING, FORM, HANDWRITTEN, answer, document_id
from tests.files import pdf_bytes

FIELD = next(field for field in FORM.fields if field.kind == "text")
# Before the other page has arrived, so that the same field stays and is given the server's value.
BACK_AT_ONCE = """() => {
    document.querySelector("[data-section=documents]").click();
    history.back();
    addEventListener("shown", () => requestIdleCallback(() => (window.isDrawn = true)));
}"""


def test_a_change_bears_its_makers_name_and_is_undone_from_the_history_after_a_reload(db, visit):
    tab = visit("/review")
    tab.load(f"/review?token={db.add_user('Ann').partition('=')[2]}")
    expect(tab["#user"]).to_have_text("Ann")
    tab.press("x")
    tab.load(f"/documents/{document_id(db, 'yearless.png')}?tab=history")
    expect(tab[".change"]).to_contain_text(re.compile(r"ambiguous not a form.*Ann · .* JST"))
    tab.click("Undo", within=".change")
    expect(tab[".change"]).to_contain_text("Undone by Ann")
    assert answer(db, "yearless.png")["status"] == "ambiguous"

    tab.visit(f"/templates/{answer(db, 'filing.pdf')['template_id']}")
    tab.click("Rename")
    tab.enter("Name", "Mine")
    db.rename_template("Mine", "Theirs")
    tab.press("z")
    tab.says("Later changes rest on this one")
    db.undo(db.changes()[0]["change_id"])
    tab.press("z")  # the refusal has not used it up
    expect(tab["h1"]).to_have_text(FORM.name)


def test_a_read_only_link_makes_only_its_own_tab_read_only(db, visit):
    tab = visit("/review")
    with tab.page.context.new_page() as other:
        other.goto(f"{tab.site.url}/review?token={tab.server.tokens['read']}")
        expect(other.locator(".read-only-mark")).to_be_visible()
        expect(other.get_by_role("button", name="Not a form")).to_be_hidden()
    tab.press("x")
    assert answer(db, "yearless.png")["source"] == "person"


def test_what_was_typed_outlasts_a_redrawing(db, visit):
    tab = visit("/documents")
    tab.field("Words").fill("not yet sent")
    tab.choose("Collection", "papers")
    expect(tab.field("Words")).to_have_value("not yet sent")

    tab.click("SQL", within="aside")
    tab.field("Query").fill("SELECT 'a draft'")
    tab["h1"].click()
    tab.drop({"note.pdf": pdf_bytes()})  # on a page without an upload of its own
    tab.says("Read 1 document.")
    expect(tab["html"]).not_to_have_class(re.compile("refreshing"))
    expect(tab.field("Query")).to_have_value("SELECT 'a draft'")

    tab.click("Rules", within="aside")
    tab.drop({"other.pdf": pdf_bytes("Another note"), "third.pdf": pdf_bytes("A third")})
    tab.click("Mine")
    tab.field("Support").fill("0.77")
    tab.says("Read 2 documents.")
    expect(tab.field("Support")).to_have_value("0.77")


def test_a_query_that_was_not_run_outlives_back_and_a_reload(visit):
    tab = visit("/sql")
    tab.field("Query").fill("SELECT 'a draft'")
    tab.click("Documents", within="aside")
    tab.page.go_back()
    expect(tab.field("Query")).to_have_value("SELECT 'a draft'")
    tab.page.evaluate(BACK_AT_ONCE)
    tab.page.wait_for_function("() => window.isDrawn")
    expect(tab.field("Query")).to_have_value("SELECT 'a draft'")
    tab.page.reload()
    expect(tab.field("Query")).to_have_value("SELECT 'a draft'")


def test_a_field_is_saved_as_it_stands_on_the_screen_or_not_at_all(db, visit):
    db.add_field(FORM.name, "payable", beside="Old words")
    db.correct_value(answer(db, "filing.pdf")["page_id"], "payable", "no number")
    tab = visit(f"/templates/{answer(db, 'filing.pdf')['template_id']}")
    tab.click("payable", within=".panel")
    tab.field("Name").fill("renamed")
    tab.choose("It holds", "Number")
    expect(tab.field("Name")).to_have_value("renamed")
    tab.click("Save")
    expect(tab["[role=alert]"]).to_contain_text("no number")
    assert db.fields(FORM.name)[-1]["field"] == "payable"

    tab.choose("It holds", "Text")
    tab.field("Printed words").fill("New words")
    tab.click("Save")
    [*_, saved] = db.fields(FORM.name)
    assert (saved["field"], saved["beside"]) == ("renamed", "New words")
    tab.press("z")
    [*_, saved] = db.fields(FORM.name)
    assert (saved["field"], saved["beside"]) == ("payable", "Old words")


def test_a_value_keeps_its_lines_and_is_not_saved_over_a_colleagues(db, visit):
    page_id = answer(db, "filing.pdf")["page_id"]
    tab = visit(f"/documents/{document_id(db, 'filing.pdf')}")
    tab.click(FIELD.name, within=".panel")
    tab.press("A", "Shift+Enter", "B", "Enter")
    expect(tab.field("Value")).to_have_value("A\nB")
    db.correct_value(page_id, FIELD.name, "Theirs")
    tab.press("C", "Enter")
    expect(tab["[role=alert]"]).to_contain_text("has been set to “Theirs”")
    assert [row["after"] for row in db.changes("filing.pdf")] == ["Theirs", "A\nB"]


def test_a_double_click_and_a_second_enter_act_once(db, visit):
    tab = visit("/review?queue=unknown&collection=papers")
    expect(tab[".decisions .primary:visible"]).to_have_count(0)  # no guess is worth a key
    tab.page.get_by_role("button", name="Not a form").dblclick()
    tab.says("1 page")

    tab.visit("/review?queue=values")
    field = tab[".entry.opened h2"].inner_text()
    tab.page.keyboard.type(HANDWRITTEN.values[field])
    tab.press("Enter", "Enter")
    tab.press("Enter")
    assert [row["kind"] for row in db.changes(made_by="shared link")] == ["value", "decision"]

    tab.click("Review", within="aside")
    tab.press("Enter")
    assert answer(db, "yearless.png")["source"] == "person"


def test_a_page_that_a_colleague_has_decided_is_not_decided_again(db, visit):
    tab, doubt = visit("/review"), answer(db, "yearless.png")
    db.decide([doubt["page_id"]], doubt["runner_up"], wait=False)
    tab.press("x")
    tab.says("has been decided since it was shown")
    assert answer(db, "yearless.png")["template"] == doubt["runner_up"]


def test_enter_takes_the_label_that_was_typed_and_a_right_label_is_confirmed(db, visit):
    tab = visit(f"/documents/{document_id(db, 'paper-0.pdf')}")
    tab[".frame[data-name=abstract]"].first.click()
    tab.settle()
    tab.press("c")
    tab.press("l")
    tab.page.keyboard.type("title")
    expect(tab.page.get_by_role("option").first).to_have_text("title")
    tab.press("Enter")
    tab.says("Labelled as title.")
    labelled = [(row["before"], row["after"]) for row in db.changes("paper-0.pdf")]
    assert labelled == [("abstract", "title"), ("abstract", "abstract")]


def test_a_csv_taken_right_after_saving_a_field_has_its_values(db, visit):
    db.remove_field(FORM.name, FIELD.name)
    box = ",".join(map(str, FIELD.box))
    tab = visit(f"/templates/{answer(db, 'filing.pdf')['template_id']}?box={box}")
    tab.enter("Name", "drawn")
    assert FILING.values[FIELD.name].encode() in tab.download("Values as CSV")


def test_people_find_their_place_again(db, visit, server):
    tab = visit("/rules?order=-support")
    assert tab.address == "/rules?order=-support&run=1"
    tab[".row-link"].last.scroll_into_view_if_needed()
    top = tab.page.evaluate("scrollY")
    tab[".row-link"].last.click()
    tab.settle()
    tab.page.go_back()
    tab.page.wait_for_function(f"() => scrollY === {top} && {top} > 0")
    tab[".row-link"].last.click()
    tab.load(tab.address)

    with log_in(server.address) as admin:  # as a restart does
        ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
        admin.execute(ending, [db.connection.info.dbname])
    tab.press("Escape")
    assert tab.address == "/rules?order=-support&run=1"
    expect(tab[".row-link"].first).to_be_attached()
    assert tab.faults == []

    tab.page.context.clear_cookies()
    tab.page.goto(f"{tab.site.url}/documents?collection=papers")
    for token, title in (
        ("wrong", "This token is wrong"),
        (tab.server.tokens["edit"], "Documents"),
    ):
        tab.page.get_by_label("Token").fill(token)
        tab.page.keyboard.press("Enter")
        expect(tab["h1"]).to_contain_text(title)
    assert tab.address == "/documents?collection=papers"
    tab.faults = [fault for fault in tab.faults if "401" not in str(fault)]
