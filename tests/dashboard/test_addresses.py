"""The pages as functions of their addresses, without a browser."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdb.dashboard.routes import screen_at
from docdb.dashboard.server import Server
from docdb.dashboard.web.problems import explain
from docdb.dashboard.web.request import database, link
from docdb.db.connection import log_in
from docdb.errors import InputError
from tests.dashboard.office import answer, client, document_id

PATHS = "/ /documents /documents/1 /pages/1 /review /templates /templates/1 /rules /rules/1"
PATHS += " /rules/runs /rules/violations /findings /findings/outliers /findings/properties /history"
PATHS += " /values /values/fields /findings/predictions /documents/9"
PARAMETERS = (
    "offset page at block field run level rule_id selected box since until words template"
    " collection target label term tab queue compare order view status kind side examples"
    " by one task finding person document_id"
)
ODD_VALUES = "0 1 2 -1 99999999999 1e99 nan 1,2 0,0,1,1 9,-9,0,0 9999-12-31 ' \" % \\ \0 ( é -"


@pytest.fixture
def shown(dashboard):
    def text_at(address):
        with dashboard.app.test_request_context():
            return repr(screen_at(address))

    return text_at


def test_no_address_breaks_a_page(shown):
    names, values = st.sampled_from(PARAMETERS.split()), st.sampled_from(ODD_VALUES.split(" "))

    @settings(max_examples=150)
    @given(st.sampled_from(PATHS.split()), st.dictionaries(names, values, min_size=1, max_size=3))
    def answers(path, parameters):
        assert "Something went wrong" not in shown(link(path, **parameters))

    answers()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/nowhere", "There is no page at this address."),
        ("/documents/999", "There is no document 999."),
        ("/documents/1?page=99", "and no page 99."),
        ("/documents?since=yesterday", "“yesterday” is not a valid since."),
        ("/rules?run=7", "There is no run 7."),
        ("/sql?query=DELETE FROM labels", "This login only reads"),
        ("/sql?query=TABLE docdb_store.secrets", "permission denied"),
    ],
)
def test_what_cannot_be_shown_says_why(shown, address, cause):
    assert cause in shown(address)


def test_looking_changes_nothing(office, dashboard, shown):
    """So the read-only token may ask for any page."""
    form, doubtful = (
        document_id(office, "handwritten.png"),
        answer(office, "yearless.png")["document_id"],
    )
    addresses = [
        *(f"{path}?collection=scans" for path in PATHS.split()),
        *(path for path in PATHS.split() if path != "/values/fields"),
        *(
            f"/documents/{form}?tab={tab}"
            for tab in ("blocks", "fields", "outline", "template", "details")
        ),
        *(f"/review?queue={queue}" for queue in ("unknown", "values", "parts", "groups")),
        f"/documents/{doubtful}?compare=beside",
    ]
    with dashboard.app.app_context(), database().connection.transaction():
        database().connection.execute("SET TRANSACTION READ ONLY")
        assert [address for address in addresses if "cannot be shown" in shown(address)] == []


def test_without_a_reader_login_the_console_is_off_and_says_why(server, dashboard, shown):
    with dashboard.app.app_context():
        database().close()  # it forgets the login
    with log_in(server.address) as admin:
        admin.execute("ALTER ROLE tester NOCREATEROLE")
        try:
            page = shown("/sql?query=SELECT 1")
        finally:
            admin.execute("ALTER ROLE tester CREATEROLE")
    assert "The console is off" in page and "CREATEROLE" in page


def test_an_old_selection_keeps_only_the_pages_that_still_wait(office, shown):
    waiting, settled = office.waiting_pages("unknown")[0], answer(office, "filing.pdf")["page_id"]
    page = shown(link("/review", queue="unknown", selected=[waiting, settled]))
    assert f"/actions/decide?page_ids={waiting}&" in page and "1 selected page" in page


def test_no_page_says_clean_or_current_where_that_is_not_known(db):
    with Server(db, port=0) as server, server.app.test_request_context():
        assert "not checked" in repr(screen_at("/"))
        assert "No violations" not in repr(screen_at("/rules/violations"))
        assert "since this run" not in repr(screen_at("/rules/1"))
        db.correct_label(1, "caption")
        assert "corrected since this run" in repr(screen_at("/rules/1"))
        db.undo(db.changes()[0]["change_id"])
        assert "since this run" not in repr(screen_at("/rules"))


def test_a_table_is_a_grid_of_its_cells_and_can_be_downloaded(office, dashboard, shown):
    table = office.tables()[0]
    [grid] = office.table_grids(table_ids=[table["table_id"]]).values()
    outline = shown(f"/documents/{table['document_id']}?tab=outline")
    assert f"/tables/{table['table_id']}" in outline and "References" in outline
    page = shown(f"/tables/{table['table_id']}")
    assert all(repr(text) in page for row in grid for text in row)
    download = client(dashboard).get(f"/downloads/table?table_id={table['table_id']}")
    assert list(csv.reader(io.StringIO(download.data.decode("utf-8-sig")))) == grid
    assert f"-page-{table['first_page']}-table.csv" in download.headers["Content-Disposition"]


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("It needs a password: give it with --password.", "It needs a password."),
        (
            "No rule is sure: mine more, or give a lower --min-confidence.",
            "No rule is sure: mine more.",
        ),
        ("There are no documents: run `docdb ingest` first.", "There are no documents."),
        ("The file is cut short: copy it again.", "The file is cut short: copy it again."),
    ],
)
def test_advice_for_the_command_line_is_left_out(message, said):
    assert explain(InputError(message)) == said


def test_a_doubtful_start_of_a_part_waits_until_a_person_speaks(db):
    db.split_part(1, 2)
    db.connection.execute("DELETE FROM docdb_store.boundaries")
    db.connection.execute("UPDATE docdb_store.parts SET is_doubtful = first_page = 2")
    with Server(db, port=0) as server, server.app.test_request_context():
        assert "Join page 2 to the part before" in repr(screen_at("/review?queue=parts"))
        db.join_part(1, 2, wait=False)
        assert "Nothing to review" in repr(screen_at("/review?queue=parts"))
