import io

import pytest
from playwright.sync_api import expect

from docdb.dashboard.server import Server
from tests.dashboard.office import FILING, FORM, MARKUP, PAPERS, answer, client, document_id
from tests.files import pdf_bytes


@pytest.mark.parametrize("office", [None])  # so `db` is empty
def test_a_newcomer_drops_files_and_retries_the_one_that_needs_a_password(db, visit):
    tab = visit()
    assert tab.address == "/"
    expect(tab[".steps li"]).to_have_count(3)
    for section in ("Documents", "Review", "Templates", "Rules", "SQL"):
        tab.click(section, within="aside")
        expect(tab["main .empty"]).to_be_visible()
        expect(tab["h1"]).to_have_text(section)
    tab.click("Overview")
    files = {"note.pdf": pdf_bytes(), "locked.pdf": pdf_bytes(encrypt="sesame")}
    tab.drop(files)
    tab.says("Read 1 document. 1 file failed")
    expect(tab[".failure"]).to_contain_text("password")
    tab.click("Retry", within=".failure")
    tab["dialog[open] input"].fill("sesame")
    tab.press("Enter")
    expect(tab[".tile strong"]).to_have_count(2)
    expect(tab[".failure"]).to_have_count(0)
    assert "sesame" not in str(db.sql("TABLE docdb_store.tasks"))


def test_filters_are_in_the_address_and_survive_reload_and_back(visit):
    tab = visit("/documents")
    tab.choose("Collection", "papers")
    tab.enter("Words", "abstract -paper-0")
    tab.click("Table")
    tab.click("Name", within="thead")
    names = [f"paper-{number}.pdf" for number in range(1, PAPERS)]
    tab.load(tab.address)
    expect(tab[".row-link"]).to_have_text(names)
    assert tab.download("CSV").count(b".pdf") == len(names)

    tab.click(names[0])
    expect(tab[".entry.hit"].first).to_contain_text("Abstract")
    tab.press("]")
    expect(tab["h1"]).to_have_text(names[1])
    tab.press("Escape")
    expect(tab[".row-link"]).to_have_text(names)
    tab.page.evaluate("history.go(-6)")
    expect(tab[".tile"]).to_have_count(PAPERS)
    expect(tab.field("Words")).to_have_value("")
    expect(tab.field("Collection")).to_have_value("papers")

    tab.visit("/documents?until=2001-02-03")
    tab.click("Until")
    assert tab["[role=dialog]"].bounding_box()["width"] < 400
    tab.click("14 February 2001")
    expect(tab.page).to_have_url(f"{tab.site.url}/documents?until=2001-02-14")


def test_the_viewer_pages_zooms_and_corrects_a_label(db, visit):
    tab = visit(f"/documents/{document_id(db, 'paper-0.pdf')}")
    tab.press("ArrowRight", "ArrowLeft", "ArrowRight")
    expect(tab.field("Page")).to_have_value("2")
    tab.press("Home")
    width = tab[".sheet"].bounding_box()["width"]
    tab.press("+", "+")
    assert tab[".sheet"].bounding_box()["width"] > 1.9 * width
    tab.press("0")

    tab[".frame[data-name=title]"].click()
    expect(tab[".relations"]).to_contain_text("lies above author")
    tab.choose("Label", "footnote")
    corrected = "SELECT label FROM blocks WHERE label_source = 'person'"
    assert db.sql(corrected) == [{"label": "footnote"}]
    expect(tab[".frame.chosen"]).to_have_attribute("data-name", "footnote")
    tab.click("Undo", within="#toasts")
    expect(tab.field("Label")).to_have_value("title")
    assert db.sql(corrected) == []
    tab.choose("Label", "caption")
    tab.click("Learn from the corrections")
    tab.says("from title to caption")
    assert db.sql("SELECT FROM blocks WHERE label_source = 'learned'")


def test_a_form_shows_its_values_and_why_it_got_its_template(db, visit):
    tab = visit(f"/documents/{document_id(db, 'filing.pdf')}")
    name = next(field.name for field in FORM.fields if field.kind == "text")
    expect(tab[".panel"]).to_contain_text(FILING.values[name])
    tab.click(name, within=".panel")
    tab.page.keyboard.type(MARKUP)
    tab.press("Enter")
    expect(tab[".entry.opened strong"]).to_have_text(MARKUP)
    assert [row["value"] for row in db.field_values(status="corrected")] == [MARKUP]

    tab.click("Template", within=".panel")
    expect(tab[".legend"]).to_contain_text("Landmarks that rule out a twin")
    tab.click("Beside")
    expect(tab[".stage .sheet"]).to_have_count(2)
    tab.click("Not a form")
    assert answer(db, "filing.pdf")["template"] is None
    assert tab.download("Original") == FILING.pdf


def test_names_and_text_stay_text_and_a_reader_is_offered_no_change(db, visit):
    db.rename_template(FORM.name, MARKUP)
    tab = visit("/documents?words=harbour+sheet", right="read")
    tab.click(f"={MARKUP}.pdf")
    expect(tab[".entry"].first).to_contain_text(MARKUP)
    assert tab.page.title() == f"={MARKUP}.pdf · docdb"
    for section, text in (("Templates", MARKUP), ("Overview", MARKUP), ("Review", "yearless.png")):
        tab.click(section, within="aside")
        expect(tab["main"]).to_contain_text(text)
        expect(tab["img[src=x], :is([data-action], [data-upload]):visible"]).to_have_count(0)
    tab.press("x")
    assert answer(db, "yearless.png")["status"] == "ambiguous"


def test_the_theme_is_kept_and_no_page_is_wider_than_a_phone(visit):
    tab = visit()
    tab.click("Theme")
    tab.page.set_viewport_size({"width": 390, "height": 800})
    tab.load("/documents?view=table")
    expect(tab["html"]).to_have_attribute("data-mantine-color-scheme", "dark")
    tab.click("Theme")
    for place in ("paper-0", "Overview", "Review", "Templates", FORM.name, "Rules", "SQL"):
        tab.click(place)
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 390, place


def test_a_part_is_split_in_the_strip_downloaded_under_a_telling_name_and_joined(db, visit):
    paper = document_id(db, "paper-0.pdf")
    tab = visit(f"/documents/{paper}")
    tab.click("Begin a part at page 2")
    expect(tab[".part-start"]).to_have_count(2)
    with tab.page.expect_download() as download:
        tab.click("This part as a PDF")
    assert download.value.suggested_filename == "paper-0 p1-1.pdf"
    tab.click("Join page 2")
    expect(tab[".part-start"]).to_have_count(0)
    tab.press("z")
    expect(tab[".part-start"]).to_have_count(2)


def test_files_for_a_new_collection_outlive_the_dashboard_that_took_them(db, visit):
    with Server(db, port=0) as stopped:  # it never runs, and so does no task
        files = {"files": (io.BytesIO(pdf_bytes()), "note.pdf"), "collection": "New"}
        assert client(stopped).post("/actions/ingest", data=files).json["task"]
    tab = visit("/documents?collection=New&status=done")
    tab.click("New collection")
    tab.field("Name").fill("Newer")
    tab.drop({"other.pdf": pdf_bytes("Other")})
    tab.says("Read 1 document.")
    expect(tab[".tile strong"]).to_have_text(["note.pdf"])
    assert db.collections() == ["New", "Newer", "papers", "scans"]
