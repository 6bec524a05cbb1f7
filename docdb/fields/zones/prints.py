"""What is printed on a template page, as against what its examples have entered."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from docdb.fields.tuning import FIELDS
from docdb.fields.zones.ink import (
    are_dashes,
    darkness,
    grown,
    ink_of,
    rules_of,
    runs,
    share_shown,
    without,
)
from docdb.fields.zones.lettering import Lettering, window_of
from docdb.fields.zones.overlay import lay_over
from docdb.forms.matching.geometry import size_of
from docdb.reading.pdf.fields import Widget


@dataclass(frozen=True)
class Print:
    """Unless it `is_blank`, it still has the entries that all of its examples have alike."""

    dark: np.ndarray
    is_blank: bool

    @classmethod
    def of(cls, grey: np.ndarray, is_blank: bool = False) -> "Print":
        zoom = max(1, FIELDS.side / max(grey.shape))
        dark = darkness(cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC))
        return cls(dark * grown(ink_of(dark), 1), is_blank)

    @cached_property
    def ink(self) -> np.ndarray:
        return ink_of(self.dark)

    @cached_property
    def rules(self) -> np.ndarray:
        return rules_of(self.ink)

    @cached_property
    def zones(self) -> dict[tuple[float, ...], np.ndarray]:
        """The print around each zone that has been read, by its box, to be worked out once."""
        return {}

    def pixels(self, box: tuple[float, ...] | np.ndarray) -> np.ndarray:
        """Of boxes from 0 to 1."""
        return np.multiply(box, size_of(self.dark) * 2)

    def shared_with(self, examples: list[tuple[np.ndarray, np.ndarray]]) -> "Print":
        """Without the words that most other examples lack. Each comes with its alignment."""
        if not examples:
            return self
        inks = [lay_over(self.dark, grey, alignment).ink for grey, alignment in examples]
        lettering = Lettering(without(self.ink, self.rules))
        shown = np.array([lettering.areas_under(grown(ink, 1)) for ink in inks])
        is_divider = are_dashes(lettering) & (shown > FIELDS.word_shown * lettering.areas).any(
            axis=0
        )
        erased = np.zeros_like(self.ink)
        for word in lettering.gathered(lettering.letters, FIELDS.word_gap):
            is_shown = shown[:, word].sum(axis=1) > FIELDS.word_shown * lettering.areas[word].sum()
            if is_shown.mean() <= 0.5:
                blots = lettering.punctuated(word)
                blots = blots[~is_divider[blots]]
                if not len(blots):
                    continue
                window = window_of(lettering.box(blots), 2, 2)
                beneath = _beneath(self.ink[window], [ink[window] for ink in inks])
                erased[window] |= without(grown(lettering.mask(blots, window), 1), beneath)
        return Print(self.dark * (1 - without(erased, self.rules)), self.is_blank)


def _beneath(entry: np.ndarray, others: list[np.ndarray]) -> np.ndarray:
    """The print under an entry, such as a tick's box: what an example without one shows there."""
    barest = min(others, key=cv2.countNonZero)
    return grown(barest, 1) * (share_shown(barest, entry) > FIELDS.bare)


def emptied(whole: np.ndarray, bare: np.ndarray, widgets: list[Widget]) -> np.ndarray:
    """A fillable page as if nothing were entered: `bare` with the frames that its fields draw."""
    blank = bare.copy()
    for widget in widgets:
        window = window_of(np.multiply(widget.box, size_of(bare) * 2), 1, 1)
        drawn = whole[window]
        if widget.value or widget.kind == "signature":
            ink, (height, width) = ink_of(255 - drawn, FIELDS.faintest_ink), drawn.shape
            frame = (
                runs(ink, width - 6, 1) | runs(ink, 1, height - 6) if min(drawn.shape) > 6 else 0
            )
            drawn = np.where(frame, drawn, 255)
        blank[window] = np.minimum(blank[window], drawn)
    return blank
