"""Suggests a name for a group, from the heading that its pages share."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count, takewhile

import numpy as np

from docdb.forms.discovery.tuning import DISCOVERY
from docdb.forms.matching.wording import KIND_OF_FORM, Phrase, lines_of
from docdb.reading.words import Words

_WORD = re.compile(r"[^\W_]+")
_SERIAL = re.compile(r"\d{5}")
_POSTCODE = re.compile(r"\b\d{5}\b")


def suggested_name(pages: Sequence[Words], taken: Collection[str]) -> str:
    """A name that is free, and that SQL needs no quotes for. `pages` are copies of a first page."""
    stem = "_".join(_title(pages))[: DISCOVERY.name_length] or "form"
    stem = f"form_{stem}" if stem[0].isdigit() else stem.rstrip("_")
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def _title(pages: Sequence[Words]) -> list[str]:
    """Of the phrases near the top, the best start that the copies share."""
    headings = [_heading(words) for words in pages]
    copies = Counter(
        word for each in headings for word in set(_WORD.findall(" ".join(p.text for p in each)))
    )
    least = min(len(pages), max(2, DISCOVERY.name_share * len(pages)))
    shared = {word for word in copies if copies[word] >= least}
    merits: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for words, heading in zip(pages, headings, strict=True):
        own = list(_candidates(words, heading, shared)) if heading else []
        for merit, title in own:
            for length in range(1, len(title) + 1):
                merits[tuple(title[:length])] += (merit / max(own)[0]) ** 2
    return _best_path(merits)


def _best_path(merits: dict[tuple[str, ...], float]) -> list[str]:
    """Word by word, as long as enough of the copies go on in the same way."""
    best: tuple[str, ...] = ()
    while longer := [start for start in merits if start[:-1] == best]:
        onward = max(longer, key=merits.__getitem__)
        if best and merits[onward] < DISCOVERY.name_share * merits[best[:1]]:
            break
        best = onward
    return list(best)


def _heading(words: Words) -> list[Phrase]:
    """The phrases of the first lines, without addresses."""
    lines = lines_of(words)[: DISCOVERY.name_lines]
    return [phrase for line in lines for phrase in line if not _POSTCODE.search(phrase.text)]


def _candidates(
    words: Words, heading: list[Phrase], shared: Collection[str]
) -> Iterator[tuple[float, list[str]]]:
    """A receipt starts with its shop's name. A form's title is large, and says what it is."""
    usual, merit = float(np.median(words.sizes)), 1.0
    is_receipt = np.ptp(words.boxes[:, ::2]) < DISCOVERY.receipt_width * usual
    for phrase in heading:
        own = _WORD.findall(phrase.text)
        start = [word for word in own if not _SERIAL.match(word)][: DISCOVERY.name_words]
        title = list(takewhile(shared.__contains__, start))
        if sum(map(str.isalpha, "".join(title))) < DISCOVERY.name_letters:
            continue
        whole = len(title) / len(start)
        if is_receipt:
            yield merit * whole**0.25, title
        else:
            is_kind = len(own) <= DISCOVERY.title_words and KIND_OF_FORM.search(" ".join(title))
            size = np.clip(phrase.size / usual, 1, DISCOVERY.name_size)
            yield merit * whole * size * (DISCOVERY.name_kind if is_kind else 1), title
        merit *= DISCOVERY.receipt_decay if is_receipt else DISCOVERY.name_decay
