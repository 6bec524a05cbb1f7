"""Counts what one command has done, for its caller and its closing line."""

import logging
from dataclasses import dataclass

logger = logging.getLogger(__name__)


@dataclass
class Tally:
    """What one command has done."""

    documents: int = 0  # finished
    pages: int = 0  # read
    unchanged: int = 0  # files known from an earlier run
    duplicates: int = 0  # files whose bytes a document has already
    waiting: int = 0  # files still being written
    skipped: int = 0  # hidden, temporary and foreign files
    failed: int = 0

    def fail(self, name: str, cause: object) -> None:
        """Count a failure and report it."""
        self.failed += 1
        logger.error("%s: %s", name, cause, extra={"details": {"file": name, "cause": str(cause)}})

    def log(self) -> None:
        """Say it in one line."""
        counts = {
            "unchanged": self.unchanged,
            "stored before under another name": self.duplicates,
            "still being written": self.waiting,
            "skipped as hidden, temporary or foreign": self.skipped,
            "failed": self.failed,
        }
        files = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        logger.info(
            "Finished %s and read %s.%s",
            _counted(self.documents, "document"),
            _counted(self.pages, "page"),
            f" Files: {files}." if files else "",
            extra={"details": dict(vars(self))},
        )


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
