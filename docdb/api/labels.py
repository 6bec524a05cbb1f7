"""The verbs that search blocks, and that correct, exchange and learn their labels."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from docdb.api.session import Session
from docdb.db.queries import Rows, column, fetch, query
from docdb.errors import InputError, UsageError, suggestion
from docdb.layout import exchange, labelling

logger = logging.getLogger(__name__)


class LabelVerbs(Session):
    def search(
        self,
        words: str,
        *,
        label: str | None = None,
        template: str | None = None,
        collection: str | None = None,
        limit: int = 20,
    ) -> Rows:
        """The blocks that hold `words` in any inflection, best first, with «marked» snippets.

        As in a web search, "quotes" ask for a phrase, `or` for either, and -word for its absence.
        A `label` includes those under it.
        """
        if not 0 < limit <= 10**9:
            raise UsageError("The limit must be from 1 to 1,000,000,000.")
        filters = {"label": label, "template": template, "collection": collection}
        self._check_names(**filters)
        wanted = {"words": words.replace("\0", " "), "limit": limit}
        return fetch(self.connection, query("layout/search"), filters | wanted)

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
        self._check_names(label=label)
        labelling.correct(self.connection, block_id, label)

    def import_labels(
        self, path: str | Path, *, collection: str | None = None, keep_boxes: bool = False
    ) -> Rows:
        """Take the annotations of a COCO file as corrections. A row for each page.

        They label the blocks that they cover, or with `keep_boxes` become blocks themselves, with
        their `text` if they have one. New categories join the hierarchy.
        """
        self._check_names(collection=collection)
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
        self._check_names(collection=collection)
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
        self._check_names(collection=collection)
        verb = labelling.undo_training if undo else labelling.train
        return verb(self.connection, collection, dry_run)

    def _check_names(self, **names: str | None) -> None:
        """Refuse a label, template or collection that does not exist."""
        sources = {
            "label": "SELECT label FROM docdb.labels",
            "template": "SELECT name FROM docdb.templates",
            "collection": "SELECT DISTINCT collection FROM docdb_store.documents",
        }
        for kind, name in names.items():
            if name is not None and name not in (known := column(self.connection, sources[kind])):
                raise InputError(f"There is no {kind} {name!r}.{suggestion(name, known)}")
