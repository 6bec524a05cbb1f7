from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL
from tests.files import write


def memo(text):
    """After a cover page."""
    canvas = Canvas(None, invariant=True)
    for line in ("Minutes of the meeting", text):
        canvas.drawString(72, 600, line)
        canvas.showPage()
    return canvas.getpdfdata()


def test_a_run_is_started_and_its_rules_narrowed(db, visit):
    tab = visit("/rules")
    with db.connection.transaction():  # so that the run waits
        db.connection.execute("LOCK docdb_store.runs IN SHARE MODE")
        tab.click("Mine")
        tab.enter("Support", "0.4")
        tab.click("Cancel", within="#tasks")
        tab.says("Mining papers: stopped.")
    tab.click("Mine")
    tab.enter("Support", "7")
    expect(tab["[role=alert]"]).to_contain_text("support")
    tab.enter("Support", "0.5")
    tab.says("Found")
    assert [run["settings"]["min_support"] for run in db.describe_runs()] == [[0.5], [0.3]]

    tab.choose("Modality", "relation")
    tab.click("caption", within=".with-side .stack")
    rules = db.rules(modality="relation", target="caption")
    expect(tab[".row-link"]).to_have_text([rule["sentence"] for rule in rules])
    tab.click("Clear the filters")
    tab.drag(".plot", (0.93, 0.02, 0.99, 0.99))
    top_support = [rule for rule in db.rules() if rule["support"] > 0.98]
    expect(tab[".heading"]).to_contain_text(f"{len(top_support)} rules")


def test_a_rule_leads_to_the_pages_behind_it_and_to_its_sql(db, visit):
    rule = next(each for each in db.rules(modality="relation") if each["confidence"] < 1)
    tab = visit(f"/rules/{rule['rule_id']}")
    expect(tab[".sentence"]).to_have_text(rule["sentence"])
    expect(tab[".shape"]).to_have_count(2)
    expect(tab[".tile"].first.locator(".frame")).to_have_count(2)
    tab.click("Exceptions")
    exceptions = db.sql(f"SELECT block_id FROM rule_exceptions({rule['rule_id']})")
    tab[".tile"].first.click()
    expect(tab[".frame.chosen"]).to_be_visible()
    assert any(tab.address.endswith(f"block={each['block_id']}") for each in exceptions)
    tab.page.go_back()
    tab.click("Run it")
    counts = [str(rule[f"{name}_count"]) for name in ("support", "antecedent", "reference")]
    expect(tab[".ag-cell"]).to_have_text(counts)


def test_a_violation_links_to_its_document(db, visit, tmp_path):
    db.ingest(make_paper(50, JOURNAL, sections=2, faults=["no_abstract"]).save(tmp_path), workers=1)
    [worst, *_] = db.check(collection="default", min_confidence=1)
    tab = visit("/rules/violations")
    expect(tab["tbody tr"].first).to_contain_text(worst["sentence"])
    tab.click(worst["name"])
    expect(tab["h1"]).to_have_text(worst["name"])


def test_the_console_runs_recipes_and_queries_within_its_limits(db, visit):
    tab = visit("/sql")
    tab.click(next(iter(db.cookbook())))
    expect(tab[".ag-row"].first).to_contain_text(db.rules()[0]["sentence"])
    tab.field("Query").fill("SELECT 1 AS page_id, '<b>' AS \"a.b\" FROM generate_series(1, 1500)")
    tab.press("Control+Enter")
    expect(tab["main"]).to_contain_text("The first 1,000 rows")
    expect(tab[".ag-row"].first).to_have_text("1<b>")
    assert tab.download("CSV").count(b"<b>") == 1500
    tab[".ag-cell a"].first.click()
    expect(tab[".sheet"]).to_be_visible()


def test_a_run_is_named_pinned_checked_with_and_removed(db, visit):
    tab = visit("/rules/violations")
    expect(tab["main h2"].first).to_have_text("Not checked yet")
    tab.visit("/rules/runs")
    tab.click("Name it")
    tab.enter("Name", "House style")
    tab.click("Pin for checks")
    assert [(run["name"], run["is_pinned"]) for run in db.runs()] == [("House style", True)]
    tab.visit("/rules/violations")
    tab.click("Check documents")
    tab.click("Check", within="dialog[open] form")
    tab.says("Found")
    expect(tab[".notice"]).to_contain_text("Not checked:")  # the scans
    tab.visit("/rules/runs")
    tab.click("Remove the run")
    tab.click("Remove", within="dialog[open]")
    assert db.runs() == []
    tab.press("z")
    expect(tab["tbody tr"]).to_contain_text("House style")


def test_dropped_properties_make_two_groups_whose_difference_is_shown(db, visit, tmp_path):
    rows = ["file,desk"]
    for number in range(24):
        desk = "north" if number % 2 else "south"
        text = f"Memo {number} on the {'glacier' if desk == 'north' else 'desert'}"
        write(tmp_path / f"memo-{number}.pdf", memo(text))
        rows.append(f"memo-{number}.pdf,{desk}")
    write(tmp_path / "unlisted.pdf", memo("Memo 99 on the glacier"))
    db.ingest(tmp_path, collection="memos", workers=1)
    tab = visit("/findings")
    tab.drop({"desks.csv": "\n".join([*rows, "lost.pdf,north"]).encode()})
    tab.says("Imported desk for 24 documents.\nLeft out the rows that name no stored document")
    tab.click("Dismiss")
    for field, option in (("By", "desk"), ("One", "north"), ("Other", "south")):
        tab.choose(field, option)
    tab.click("Compare")
    glacier = tab[".finding"].filter(has_text="glacier")
    expect(glacier.locator(".group")).to_have_text(["north12 of 12", "south0 of 12"])
    tab.click("Findings", within="aside")  # the answer is still of these two
    expect(glacier.locator(".group")).to_have_text(["north12 of 12", "south0 of 12"])
    glacier.click()
    expect(tab[".tile:has(.frame) .muted"]).to_have_text(["Page 2"] * 4)

    tab.click("Predictions")
    tab.choose("By", "desk")
    tab.choose("Collection", "memos")
    tab.click("Predict", within=".question")
    expect(tab["tbody tr"]).to_contain_text("unlisted.pdfnorth")
    expect(tab[".notice"]).to_contain_text("known documents")
    assert b"unlisted.pdf,north" in tab.download("CSV")

    tab.click("Outliers")
    tab.click("Find outliers")
    expect(tab[".outlier"]).to_have_count(20)
    tab.visit("/findings/outliers?collection=memos")  # as one who did not wait for it
    expect(tab[".outlier"]).to_have_count(20)
    tab.visit("/findings/outliers")
    expect(tab[".outlier"]).to_have_count(0)
