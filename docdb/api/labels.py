"""The verbs that correct, exchange and learn the labels of blocks."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from docdb.api.session import Session
from docdb.db.queries import Rows, column, fetch, query
from docdb.errors import InputError, suggestion
from docdb.layout import exchange, labelling

logger = logging.getLogger(__name__)


class LabelVerbs(Session):
    def labels(self) -> Rows:
        """The hierarchy, depth first, with how many blocks have each label and how many by hand."""
        return fetch(self.connection, query("layout/label_counts"))

    def define_labels(self, tree: Mapping[str, Sequence[str]] | str | Path) -> None:
        """Replace the hierarchy by `{parent: [children]}`, or by a TOML file of that form."""
        labelling.define_labels(self.connection, tree)

    def correct_label(self, block_id: int, label: str | None) -> None:
        """Give a block a label that no model overwrites. Its present label confirms that.

        None takes the correction back, and with it what was learnt from it.
        """
        known = column(self.connection, "SELECT label FROM docdb.labels")
        if label is not None and label not in known:
            raise InputError(f"There is no label {label!r}.{suggestion(label, known)}")
        labelling.correct(self.connection, block_id, label)

    def import_labels(
        self, path: str | Path, *, collection: str | None = None, keep_boxes: bool = False
    ) -> Rows:
        """Take the annotations of a COCO file as corrections. A row for each page.

        They label the blocks that they cover, or with `keep_boxes` become blocks themselves, with
        their `text` if they have one. New categories join the hierarchy.
        """
        self._require_collection(collection)
        return exchange.import_coco(self.connection, Path(path), collection, keep_boxes)

    def export_labels(
        self,
        path: str | Path,
        *,
        images: str | Path | None = None,
        collection: str | None = None,
        corrected: bool = False,
    ) -> int:
        """Write blocks as COCO, and page images into the folder `images`. Returns how many blocks.

        With `corrected`, only the pages that have a person's label.
        """
        self._require_database()
        self._require_collection(collection)
        folder = Path(images) if images else None
        count = exchange.export_coco(self.connection, Path(path), folder, collection, corrected)
        logger.info("Wrote %s blocks to %s.", f"{count:,}", path)
        return count

    def train_labels(
        self, collection: str | None = None, *, dry_run: bool = False, undo: bool = False
    ) -> Rows:
        """Learn from the corrections of each collection, or of one, and label its blocks again.

        A row for each model, with its accuracy on corrected documents that it had not seen, and
        in `changes` the `old_label`, `new_label` and number of `blocks` of each change. `undo`
        returns to the models before the last training. `dry_run` stores nothing.
        """
        self._require_collection(collection)
        verb = labelling.undo_training if undo else labelling.train
        return verb(self.connection, collection, dry_run)
