"""The answer to which form a page is, by any method."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import numpy as np

Status = Literal["accepted", "ambiguous", "unknown", "blank"]


class Region(IntEnum):
    """What a part of the page showed."""

    FOUND = 0  # the candidate's print
    MISSING = 1
    LANDMARK = 2  # what tells the candidate from its twins
    CHANGED = 3  # other print than the candidate's: the sign of another edition


class Doubt(NamedTuple):
    """An answer that holds if the page has enough of the words that the examples share."""

    answer: Identification
    least_words: float
    is_worth_reading: bool = True  # whether the page is to be read for it, if it has no words yet


class Sighting(NamedTuple):
    """Which tiles of a lone example a page shows."""

    template_page_id: int
    shown: int  # a bit a tile
    fits_mask: bool | None  # None if the page is surely accepted without a mask


@dataclass(frozen=True)
class Identification:
    """Template pages are named by their ids. Places run from 0 to 1 on the page as declared."""

    status: Status
    candidate: int | None = None
    confidence: float = 0.0
    runner_up: int | None = None
    rotation: int = 0  # the clockwise turn that stands the page up like its candidate
    twins: tuple[int, ...] = ()  # that the pixels do not rule out, and neighbours may choose
    # From the image of the candidate, and of each of those twins, to the page.
    alignments: dict[int, np.ndarray] = field(default_factory=dict)
    regions: dict[Region, np.ndarray] = field(default_factory=dict)
    probes: bytes | None = None
    doubts: tuple[Doubt, ...] = ()
    sighting: Sighting | None = None
    version: int = 0  # of the template set
