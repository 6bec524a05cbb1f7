"""Suggests a name for a group, from the heading that its pages share."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count

import numpy as np

from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.matching.wording import lines_of
from docdb.reading.words import Words

_WORD = re.compile(r"[^\W_]+")


def suggested_name(pages: Sequence[Words], taken: Collection[str]) -> str:
    """A name that is free, and that SQL needs no quotes for. `pages` are copies of a first page."""
    stem = "_".join(_title(pages)[: DISCOVERY.name_words])[: DISCOVERY.name_length] or "form"
    stem = f"form_{stem}" if stem[0].isdigit() else stem.rstrip("_")
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def _title(pages: Sequence[Words]) -> list[str]:
    """Of the phrases near the top whose words most copies have, the largest; else the first."""
    headings = [list(_phrases(words)) for words in pages]
    copies = Counter(word for each in headings for word in {w for words, _ in each for w in words})
    shared = [
        (size * DISCOVERY.name_decay**place * np.mean([copies[word] for word in words]), words)
        for heading in headings
        for place, (words, size) in enumerate(
            phrase for phrase in heading if all(2 * copies[word] > len(pages) for word in phrase[0])
        )
    ]
    return max(shared, default=(0, []))[1]


def _phrases(words: Words) -> Iterator[tuple[list[str], float]]:
    """Those of the first lines that are mostly letters: their words, and their size on the page."""
    for line in lines_of(words)[: DISCOVERY.name_lines]:
        for phrase in line:
            letters = sum(map(str.isalpha, phrase.text))
            if letters >= max(5, len(phrase.text) / 2):
                yield _WORD.findall(phrase.text), phrase.size / float(np.median(words.sizes))
