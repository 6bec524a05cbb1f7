"""The tree of labels, which users can extend or replace."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence

from docdb.db.connection import Connection
from docdb.db.queries import column, query, scalar
from docdb.errors import InputError

UNDEFINED = "undefined"
Tree = Mapping[str, Sequence[str]]  # each label that has children, with them
_KINDS_OF_PARAGRAPH = ("list_item", "code", "toc_entry")


def label_names(conn: Connection) -> list[str]:
    return column(conn, "SELECT label FROM docdb_store.labels")


def stand_in(label: str, known: Container[str]) -> str:
    """A label if the hierarchy has it, and else the one that blocks get in its place."""
    if label in known:
        return label
    return stand_in("paragraph", known) if label in _KINDS_OF_PARAGRAPH else UNDEFINED


def replace_tree(conn: Connection, tree: Tree) -> None:
    """Make `tree` the hierarchy. It always has `undefined`, and the labels that people gave."""
    rows = _levelled(tree)
    names = [label for label, _, _ in rows]
    with conn.transaction():
        # Against a job that would give a label between the check and the change.
        conn.execute("LOCK docdb_store.labels")
        if lost := column(conn, query("layout/labels_given"), [names]):
            raise InputError(
                f"The hierarchy must keep the labels that people gave to blocks: {', '.join(lost)}."
            )
        conn.execute("DELETE FROM docdb_store.labels")
        conn.cursor().executemany("INSERT INTO docdb_store.labels VALUES (%s, %s, %s)", rows)


def adopt(conn: Connection, name: str, parent: str | None = None) -> str:
    """The label that a name means, whatever its case and spaces; added if there is none."""
    known = {_plain(label): label for label in label_names(conn)}
    if label := known.get(_plain(name)):
        return label
    _check_name(label := name.strip())
    if parent and _plain(parent) not in (_plain(name), "none", ""):
        parent = adopt(conn, parent)
    else:
        parent = scalar(conn, "SELECT label FROM docdb_store.labels WHERE parent IS NULL")
    conn.execute(query("layout/add_label"), {"label": label, "parent": parent})
    return label


def _plain(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def _check_name(name: object) -> None:
    if not (isinstance(name, str) and name.strip() and name.isprintable() and len(name) <= 100):
        raise InputError(f"A label's name must be 1 to 100 printable characters, not {name!r}.")


def _levelled(tree: Tree) -> list[tuple[str, str | None, int]]:
    """Each label with its parent and level, from the root down."""
    for parent, children in tree.items():
        if not isinstance(children, list | tuple):
            raise InputError(f"The children of {parent!r} must be a list of names.")
        for name in (parent, *children):
            _check_name(name)
    counts = Counter(child for children in tree.values() for child in children)
    if twice := [label for label, count in counts.items() if count > 1]:
        raise InputError(f"The label {twice[0]!r} stands in the hierarchy twice.")
    roots = [label for label in tree if label not in counts]
    if len(roots) != 1:
        raise InputError(f"The hierarchy needs one root, but has {', '.join(roots) or 'none'}.")
    rows: list[tuple[str, str | None, int]] = [(roots[0], None, 1)]
    for label, _, level in rows:
        rows += [(child, label, level + 1) for child in tree.get(label, ())]
    if looped := counts.keys() - {label for label, _, _ in rows}:
        raise InputError(f"The label {min(looped)!r} lies in or under a circle of labels.")
    return rows if UNDEFINED in (*counts, *roots) else [*rows, (UNDEFINED, roots[0], 2)]
