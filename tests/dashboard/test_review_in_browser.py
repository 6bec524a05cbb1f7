from playwright.sync_api import expect

from tests.dashboard.office import FILING, FORM, HANDWRITTEN, TWIN, UNREGISTERED, answer


def test_one_key_decides_a_doubtful_page_and_one_takes_it_back(db, visit):
    tab, doubt = visit("/review"), answer(db, "yearless.png")
    for keys, template in (
        (["Enter"], doubt["candidate"]),
        (["2"], doubt["runner_up"]),
        (["x"], None),
    ):
        tab.press(*keys)
        expect(tab["main"]).to_contain_text("Nothing to review")
        assert (answer(db, "yearless.png")["template"], answer(db, "yearless.png")["source"]) == (
            template,
            "person",
        )
        tab.press("z")
        expect(tab[".about"]).to_contain_text("yearless.png")
    tab.press("t")
    tab.page.keyboard.type("2025")
    expect(tab.page.get_by_role("option")).to_have_count(1)
    tab.press("Enter")
    tab.says(f"1 page: {TWIN.name}")
    assert answer(db, "yearless.png")["template"] == TWIN.name


def test_selections_and_a_new_template_bring_the_queue_to_zero(db, visit):
    waiting = db.waiting_pages("unknown")
    tab = visit("/review?queue=unknown")
    tab.press("Space", "Space", "x", "x")  # typed ahead of the answers
    expect(tab[".pager"]).to_contain_text(f"1 of {len(waiting) - 3}")
    assert db.waiting_pages("unknown") == waiting[3:]
    tab.choose("Collection", "papers")
    tab.press("a", "x")
    expect(tab["main"]).to_contain_text("Nothing to review")

    tab.visit(f"/review?queue=unknown&at={answer(db, 'unregistered-0.pdf')['page_id']}")
    tab.press("n")
    tab.page.keyboard.type("New form")
    tab.press("Enter")
    tab.says("Made the template New form.")
    assert answer(db, "unregistered-2.pdf")["template"] == "New form"
    tab.click("None of the")
    tab.click("Empty it")
    expect(tab["main"]).to_contain_text("Nothing to review")
    assert db.review_counts()["unknown"] == 0


def test_unread_values_are_typed_in_one_after_another(db, visit):
    unread = [row["field"] for row in db.unread_values(None, 0, 99).rows]
    tab = visit("/review?queue=values")
    for field in unread:
        expect(tab[".entry.opened h2"]).to_have_text(field)
        tab.page.keyboard.type(HANDWRITTEN.values[field])
        tab.press("Enter")
    expect(tab["main"]).to_contain_text("Nothing to type in")
    corrected = {row["field"]: row["value"] for row in db.field_values(status="corrected")}
    assert corrected == {field: HANDWRITTEN.values[field] for field in unread} != {}


def test_a_discovered_group_becomes_a_template(db, visit):
    tab = visit("/review?queue=groups&collection=scans")
    tab.click("Find groups")
    expect(tab[".card h2"]).to_have_text(["3 pages in 3 documents"])
    expect(tab.field("Name")).not_to_have_value("")
    tab.enter("Name", "Found form")
    tab.says("The group is now the template Found form.")
    expect(tab["main"]).to_contain_text("No groups")
    assert answer(db, "unregistered-1.pdf")["template"] == "Found form"


def test_a_template_is_added_renamed_and_removed(db, visit):
    tab = visit("/templates")
    with tab.page.expect_file_chooser() as chooser:
        tab.click("New template")
        tab["dialog[open] input"].fill("Added")
        tab.press("Enter")
    chooser.value.set_files({"name": "a.pdf", "mimeType": "", "buffer": UNREGISTERED.blank()})
    expect(tab["h1"]).to_have_text("Added")
    tab.click("Rename")
    tab.enter("Name", FORM.name)
    expect(tab["[role=alert]"]).to_contain_text(FORM.name)
    tab.enter("Name", "Renamed")
    tab.click("Examples", within=".tabs")
    expect(tab[".panel .tile"]).to_have_count(3)
    assert answer(db, "unregistered-0.pdf")["template"] == "Renamed"
    tab.click("Remove the template")
    tab.click("Remove", within="dialog[open]")
    expect(tab[".tile strong"]).to_have_text([FORM.name, TWIN.name])


def test_a_drawn_zone_shows_what_it_reads_and_is_saved(db, visit):
    field = next(field for field in FORM.fields if field.kind == "text")
    db.remove_field(FORM.name, field.name)
    tab = visit("/templates")
    tab.click(FORM.name)
    tab.drag(".sheet", field.box)
    expect(tab[".trial"].last).to_contain_text(FILING.values[field.name])
    tab.enter("Name", "drawn")
    tab.says("Saved the field drawn.")
    expect(tab[".entry"].last).to_contain_text("drawn")
    tab.click("Its documents")
    tab.click("filing.pdf")
    expect(tab[".entry.pair"].last).to_have_text(f"drawn{FILING.values[field.name]}")
