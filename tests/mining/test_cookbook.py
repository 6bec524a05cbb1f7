import re
from pathlib import Path

from docdb.db.queries import SQL_FOLDER
from tests.mining.offices import import_column
from tests.mining.rows import add_document, article

RECIPES = [x.read_text(encoding="utf-8") for x in sorted((SQL_FOLDER / "cookbook").glob("*.sql"))]


def test_the_manual_shows_the_files():
    manual = (Path(__file__).parents[2] / "docs/cookbook.md").read_text(encoding="utf-8")
    shown = re.findall(r"## (.*?)\n\n```sql\n(.*?)```", manual, re.DOTALL)
    assert [f"-- {title}\n{body}" for title, body in shown] == RECIPES
    assert len(RECIPES) >= 10


def test_each_recipe_gives_the_reader_rows(mined, tmp_path):
    add_document(mined.connection, article(without=["caption"]))
    for _ in range(12):
        add_document(mined.connection, article(without=["author"]), name="anonymous")
    mined.mine()
    mined.contrast(where="name = 'anonymous'")
    import_column(mined, tmp_path, "venue", {"1.pdf": "x"})
    assert [each.splitlines()[0] for each in RECIPES if not mined.reader_sql(each)] == []
