"""Whether a block is like those that people corrected. A learnt label goes to no other.

A forest knows only the documents that were corrected, and has an answer for any block, however
foreign. So its answer counts only near an example of that label. How near depends on the examples:
those that differ among themselves show that the label's blocks vary.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from docdb.layout.labelling.features import WORD


@dataclass(frozen=True)
class LikenessSettings:
    """A distance counts the respects in which two blocks differ, each from 0 to 1."""

    # For each feature that is compared, the difference that counts in full.
    differences: dict[str, float] = field(
        default_factory=lambda: {
            "left": 0.3,
            "right": 0.4,
            "top": 0.4,
            "on_first_page": 1,
            "size": 0.2,
            "bold": 0.8,
            "measure:italic": 0.8,
            "measure:mono": 0.8,
            "is_table": 1,
            "is_picture": 1,
            "rows": 1.5,
            "letters": 1.5,
            "digits": 0.3,
            "capitals": 0.4,
            "email": 2,
            "link": 2,
            "date": 2,
            "colon": 2,
            "ends_in_stop": 2,
        }
    )
    # The same for their documents, of which a respect counts `document_weight` times.
    document_differences: dict[str, float] = field(
        default_factory=lambda: {
            "document:text_left": 0.15,
            "document:text_width": 0.25,
            "document:body_size": 0.3,
            "document:pages": 1.5,
            "document:has_sections": 1,
            "document:has_page_numbers": 1,
            "document:is_letter": 1,
        }
    )
    document_weight: float = 2.0
    shipped_label: float = 1.5  # respects that another label from the shipped model counts as
    wording: float = 1.5  # the same for having none of an example's telling words
    near: float = 2.5  # the distance within which blocks are alike, however alike the examples are
    near_if_reviewed: float = 4.5  # the same on a page labelled whole, which shows what is unlike
    spread: float = 0.8  # times the usual distance from an example to the next, added to that
    far: float = 7.0  # the distance beyond which no blocks are alike
    most_examples: int = 300  # a label; more cost time and cover little more


SETTINGS = LikenessSettings()


@dataclass(frozen=True)
class Neighbourhoods:
    """Corrected blocks, each with its label and the distance within which blocks are like it."""

    example_rows: np.ndarray
    example_labels: np.ndarray
    radii: np.ndarray

    @classmethod
    def around(
        cls, rows: np.ndarray, names: Sequence[str], labels: np.ndarray, is_reviewed: np.ndarray
    ) -> "Neighbourhoods":
        """Those of some corrected blocks, of which some stand on pages that were labelled whole."""
        radii, is_kept = np.zeros(len(rows)), np.zeros(len(rows), bool)
        for label in np.unique(labels):
            own = np.flatnonzero(labels == label)
            own = own[:: -(-len(own) // SETTINGS.most_examples)]
            between = _distances(rows[own], rows[own], names) + np.diag(np.full(len(own), np.inf))
            nearest = between.min(axis=1)
            has_like = nearest < SETTINGS.far  # else it is a mistake of another kind
            usual = np.median(nearest[has_like]) if has_like.any() else 0
            least = np.where(is_reviewed[own], SETTINGS.near_if_reviewed, SETTINGS.near)
            radii[own], is_kept[own] = least + SETTINGS.spread * usual * has_like, True
        return cls(rows[is_kept], labels[is_kept], radii[is_kept].clip(0, SETTINGS.far))

    def hold(self, rows: np.ndarray, names: Sequence[str], label: str) -> np.ndarray:
        """Which of some blocks are like an example of a label."""
        own = self.example_labels == label
        return (_distances(rows, self.example_rows[own], names) <= self.radii[own]).any(axis=1)


def _distances(rows: np.ndarray, examples: np.ndarray, names: Sequence[str]) -> np.ndarray:
    """From each block to each example."""
    distances = np.zeros((len(rows), len(examples)))
    for weight, differences in (
        (1, SETTINGS.differences),
        (SETTINGS.document_weight, SETTINGS.document_differences),
    ):
        for at, name in enumerate(names):
            if name in differences:
                difference = np.abs(rows[:, at, None] - examples[:, at]) / differences[name]
                distances += weight * difference.clip(0, 1)
    is_shipped, is_word = (np.char.startswith(names, start) for start in ("shipped:", WORD))
    shipped, its_shipped = (each[:, is_shipped].argmax(axis=1) for each in (rows, examples))
    words = examples[:, is_word].sum(axis=1)
    lacking = (words - rows[:, is_word] @ examples[:, is_word].T) / words.clip(1)
    distances += SETTINGS.shipped_label * (shipped[:, None] != its_shipped)
    return distances + SETTINGS.wording * lacking
