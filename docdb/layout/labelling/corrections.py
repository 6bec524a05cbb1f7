"""What people say of labels: that of one block, and the hierarchy."""

from collections.abc import Mapping
from pathlib import Path

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import InputError
from docdb.layout.labelling.hierarchy import Tree, replace_tree
from docdb.layout.labelling.stored_blocks import label_document, relabel
from docdb.layout.labelling.stored_models import lock_learning
from docdb.layout.labelling.training import forget_correction
from docdb.layout.storing import lock_document
from docdb.reading.toml_file import read_toml


def correct(conn: Connection, block_id: int, label: str | None) -> None:
    """Give a block a person's label. None takes that back, with all that was learnt from it."""
    with conn.transaction():
        lock_learning(conn)
        sql = "SELECT document_id FROM docdb_store.blocks WHERE block_id = %s"
        if (document_id := scalar(conn, sql, [block_id])) is None:
            raise InputError(f"There is no block {block_id}.")
        lock_document(conn, document_id)
        if label is None:
            sql = "UPDATE docdb_store.blocks SET label_source = 'model' WHERE block_id = %s"
            conn.execute(sql, [block_id])
            forget_correction(conn, block_id)
        else:
            store_corrections(conn, {block_id: label})
        label_document(conn, document_id)


def store_corrections(conn: Connection, labels: dict[int, str]) -> None:
    """Give blocks, by id, a person's labels. Their documents must then be labelled again."""
    conn.execute(query("layout/store_corrections"), [list(labels), list(labels.values())])


def define_labels(conn: Connection, tree: Tree | str | Path) -> None:
    """Replace the hierarchy by a tree, or that of a TOML file, and label all documents again."""
    with conn.transaction():
        lock_learning(conn)
        replace_tree(conn, tree if isinstance(tree, Mapping) else read_toml(tree))
        relabel(conn, collection=None)
