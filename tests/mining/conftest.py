import pytest

from tests.mining.rows import add_document, article


@pytest.fixture(scope="session")
def articles(make_database):
    """Only for tests that change nothing."""
    db = make_database()
    for number in range(12):
        caption = "Table 1: results" if number == 0 else "Fig. 1: results"
        add_document(db.connection, article(caption=caption), name=f"{number}.pdf")
    db.mine()
    return db


@pytest.fixture
def mined(make_database, articles):
    """Twelve articles, of which the first has a caption without "fig", and run 1 on them."""
    with make_database(like=articles) as db:
        # A refused run on `articles` has used up a number, and these tests count on the next.
        db.connection.execute("SELECT setval('docdb_store.runs_run_id_seq', 1)")
        yield db
