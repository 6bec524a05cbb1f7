"""From the network's probabilities along a line to its words, with the help of a word list."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np


@dataclass(frozen=True)
class DecodingSettings:
    rivals: int = 8  # characters that are tried in the place of likelier ones, in one word
    preference: float = 30  # times less likely that a known word may be than an unknown one
    rare: float = 0.03  # weight of signs such as §, which the network often makes of a worn 5
    beam: int = 4  # spellings that are followed through a word
    # Tesseract's own scale: confidence falls with the logarithm of the weakest letter's chance.
    fall: float = 0.35
    least_doubt: float = 0.085  # added to that logarithm
    unknown: float = 2.25  # times as fast for what is neither in the word list nor a figure


SETTINGS = DecodingSettings()
_SPACE = 0
_WORD = re.compile(
    r"""[(\["'\u2018\u201c*]{0,2}(.*?)(?:['\u2019][sS])?[)\]"'\u2019\u201d.,:;!?*-]{0,3}"""
)
_FIGURE = re.compile(r"[-+#]?(?:[$\u00a3\u20ac]|[A-Z]{2,3})?-?\d+(?:[-.,:/]\d+)*%?")
_RARE = frozenset("\u00a7\u00a5\u00a2\u00ab\u00bb\u00a9\u00ae\u2122\u00b0~|_{}")
_IN_BOTH_CASES = re.compile("|".join(f"{c}{c.upper()}|{c.upper()}{c}" for c in "cosuvwxz"))
_SIGN = re.compile(r"[-&:=%/\u2014]|(?:[A-Z]\.){2,}")  # or initials


class DecodedWord(NamedTuple):
    """`first` and `last` are the steps of its outer letters."""

    text: str
    first: int
    last: int
    confidence: float


class Decoder:
    """The network gives a character, or none, at each step, and may repeat it for several."""

    def __init__(self, alphabet: Sequence[str], words: Container[str]) -> None:
        self._alphabet, self._none = alphabet, len(alphabet) - 1
        self._priors = np.array(
            [SETTINGS.rare if each in _RARE else 1 for each in alphabet], np.float32
        )
        self._is_known = lru_cache(20_000)(partial(_is_known, words))

    def words(self, chances: np.ndarray) -> list[DecodedWord]:
        """`chances` has a row for each step, and a column for each character."""
        chances = chances * self._priors
        chances /= chances.sum(axis=1, keepdims=True)
        codes = chances.argmax(axis=1)
        path = codes.tolist()
        spaces = np.flatnonzero(codes == _SPACE).tolist()
        for start, end in pairwise([-1, *spaces, len(path)]):
            word = slice(start + 1, end)
            if not self._is_known(self._spelt(path[word])):
                path[word] = self._likeliest_known(chances[word], path[word])
        return list(self._words_of(np.array(path), chances))

    def _spelt(self, path: list[int]) -> str:
        return "".join([self._alphabet[code] for code, _ in groupby(path)])

    def _likeliest_known(self, chances: np.ndarray, best: list[int]) -> list[int]:
        """The path of a known word that is nearly as likely as the best, or else the best."""
        ratios = chances / chances.max(axis=1, keepdims=True)
        ratios[np.arange(len(best)), best] = 0
        steps, codes = np.nonzero(ratios > 1 / SETTINGS.preference)
        rivals = zip(ratios[steps, codes].tolist(), steps.tolist(), codes.tolist(), strict=True)
        paths = {self._spelt(best): (1.0, best)}
        for ratio, step, code in sorted(rivals, reverse=True)[: SETTINGS.rivals]:
            for so_far, path in sorted(paths.values(), reverse=True)[: SETTINGS.beam]:
                if path[step] == best[step] and so_far * ratio > 1 / SETTINGS.preference:
                    changed = [*path[:step], code, *path[step + 1 :]]
                    paths.setdefault(self._spelt(changed), (so_far * ratio, changed))
        known = (each for text, each in paths.items() if text.strip() and self._is_known(text))
        return max(known, default=(1, best))[1]

    def _words_of(self, path: np.ndarray, chances: np.ndarray) -> Iterator[DecodedWord]:
        starts = np.flatnonzero(np.concatenate(([True], path[1:] != path[:-1])))
        doubts = SETTINGS.least_doubt - np.log(self._sureness(path, starts, chances) + 1e-9)
        runs = zip(path[starts].tolist(), starts.tolist(), doubts.tolist(), strict=True)
        for is_space, group in groupby(runs, lambda run: run[0] == _SPACE):
            codes, steps, own = zip(*group, strict=True)
            text = "".join([self._alphabet[code] for code in codes])
            if text and not is_space:
                places = [
                    step for code, step in zip(codes, steps, strict=True) if code != self._none
                ]
                doubt = max(own) * (1 if self._is_known(text) else SETTINGS.unknown)
                if _IN_BOTH_CASES.fullmatch(text):
                    text = text[0].upper()
                yield DecodedWord(text, places[0], places[-1], max(0, 1 - SETTINGS.fall * doubt))

    def _sureness(self, path: np.ndarray, starts: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """For each run of one code. A character needs one good step; between two characters,
        every step must be none or one of those."""
        codes, steps = path[starts], np.arange(len(path))
        lengths = np.append(starts[1:], len(path)) - starts
        around = np.concatenate((codes[:1], codes, codes[-1:]))
        before, after = around[:-2].repeat(lengths), around[2:].repeat(lengths)
        own = chances[steps, path]
        harmless = own + chances[steps, before] + chances[steps, after] * (after != before)
        between = np.minimum(np.minimum.reduceat(harmless, starts), 1)
        return np.where(codes == self._none, between, np.maximum.reduceat(own, starts))


def _is_known(words: Container[str], text: str) -> bool:
    """Whether it is made of listed words and figures, with the usual punctuation around them."""
    if " " in text:
        return all(_is_known(words, each) for each in text.split())
    found = _WORD.fullmatch(text)
    core = found[1] if found else text
    if not text or _SIGN.fullmatch(text) or _FIGURE.fullmatch(core):
        return True
    return all(
        part in words or ((part.isupper() or part.istitle()) and part.lower() in words)
        for part in re.split("[-/]", core)
    )
