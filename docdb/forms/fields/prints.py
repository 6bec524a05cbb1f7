"""What is printed on a template page, as against what its examples have entered."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from docdb.forms.fields.ink import darkness, grown, ink_of, rules_of, without
from docdb.forms.fields.lettering import Lettering
from docdb.forms.fields.overlay import lay_over
from docdb.forms.fields.tuning import FIELDS
from docdb.forms.geometry import size_of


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

    @cached_property
    def letter_height(self) -> float:
        lettering = Lettering(without(self.ink, self.rules))
        return lettering.height(lettering.letters) if len(lettering.letters) else 0.0

    def pixels(self, box: tuple[float, ...] | np.ndarray) -> np.ndarray:
        """Of boxes from 0 to 1."""
        return np.multiply(box, size_of(self.dark) * 2)

    def shared_with(self, examples: list[tuple[np.ndarray, np.ndarray]]) -> "Print":
        """Without the words that most other examples lack. Each comes with its alignment."""
        if not examples:
            return self
        lettering = Lettering(without(self.ink, self.rules))
        words = lettering.gathered(lettering.letters, FIELDS.word_gap)
        sightings = np.zeros(len(words))
        for grey, alignment in examples:
            shown = lettering.areas_under(grown(lay_over(self.dark, grey, alignment).ink, 1))
            sightings += [
                shown[word].sum() > FIELDS.word_shown * lettering.areas[word].sum()
                for word in words
            ]
        entries = [
            lettering.punctuated(word)
            for word, count in zip(words, sightings, strict=True)
            if count <= len(examples) / 2
        ]
        erased = grown(lettering.mask(np.concatenate([np.empty(0, int), *entries])), 1)
        return Print(self.dark * (1 - without(erased, self.rules)), self.is_blank)
