"""The time and space that a run may take."""

import time
from dataclasses import dataclass

from docdb.mining.settings import Settings


class OverBudget(Exception):
    """Its message is the setting that was met, with its value."""


@dataclass(frozen=True)
class Shortfall:
    """The budget ended the work: only patterns or rules of up to `length` literals are whole."""

    length: int
    limit: str


class Budget:
    """The clock starts when it is made."""

    def __init__(self, settings: Settings, seconds: float | None = None) -> None:
        self._settings = settings
        self._deadline = time.monotonic() + (settings.max_seconds if seconds is None else seconds)

    def portion(self, share: float) -> "Budget":
        """A budget for one phase, which leaves the later ones the rest of the time."""
        return Budget(self._settings, share * (self._deadline - time.monotonic()))

    @property
    def memory_bytes(self) -> int:
        return self._settings.max_memory_mb << 20

    def check(self, *, patterns: int = 0, rules: int = 0, memory: int = 0, disk: int = 0) -> None:
        """Raise OverBudget if time is up, or one of these totals is too large."""
        for key, is_over in (
            ("max_seconds", time.monotonic() >= self._deadline),
            ("max_patterns", patterns > self._settings.max_patterns),
            ("max_rules", rules > self._settings.max_rules),
            ("max_memory_mb", memory > self.memory_bytes),
            ("max_disk_mb", disk > self._settings.max_disk_mb << 20),
        ):
            if is_over:
                raise OverBudget(f"{key} = {getattr(self._settings, key)}")
