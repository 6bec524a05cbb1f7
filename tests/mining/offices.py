"""Random letters, in which tests plant differences."""

from random import Random

from tests.mining.rows import Block, add_document, page

WORDS = [
    f"{a}{b}{c}"
    for a in ("ka", "mo", "ri", "zu", "be")
    for b in "ltnvd"
    for c in ("ox", "um", "ak")
]


def letter(random, *, words=20, extra=(), **options):
    blocks = [
        Block("title", " ".join(random.sample(WORDS, 2)), font=2),
        Block("paragraph", " ".join(random.choices(WORDS, k=words))),
        *extra,
    ]
    return [page(*blocks, **options)]


def add_letters(db, make, count, collection="default"):
    """`make(random, is_chosen)` gives the pages. Every second letter is chosen."""
    random = Random(1)
    with db.connection.transaction():
        for number in range(count):
            is_chosen = number % 2 == 0
            name = f"{'a' if is_chosen else 'b'}{number}.pdf"
            add_document(db.connection, make(random, is_chosen), collection, name)


def import_column(db, folder, name, values):
    """`values` are by the documents' names."""
    rows = "".join(f"{document},{value}\n" for document, value in values.items())
    (folder / "facts.csv").write_text(f"file,{name}\n{rows}", encoding="utf-8")
    return db.import_properties(folder / "facts.csv")


def names(db):
    return [row["name"] for row in db.sql("SELECT name FROM documents ORDER BY document_id")]
