"""A page's words as lines of phrases."""

from typing import NamedTuple

from docdb.reading.words import Words

_PHRASE_GAP = 1.5  # font sizes


class Phrase(NamedTuple):
    """Words that stand close together on a line, in lower case. Lengths are the words' own."""

    text: str
    size: float
    baseline: float


def lines_of(words: Words) -> list[list[Phrase]]:
    """From the top down, each from the left."""
    rows = zip(words.baselines, words.boxes.tolist(), words.sizes, words.texts, strict=True)
    lines: list[tuple[float, list[tuple[float, float, float, str]]]] = []
    for baseline, (left, _, right, _), size, text in sorted(rows):
        if not lines or baseline - lines[-1][0] > size / 2:
            lines.append((baseline, []))
        lines[-1][1].append((left, right, size, text.lower()))
    return [_phrases(sorted(line), baseline) for baseline, line in lines]


def _phrases(line: list[tuple[float, float, float, str]], baseline: float) -> list[Phrase]:
    phrases: list[Phrase] = []
    end = None
    for left, right, size, text in line:
        if end is None or left - end > _PHRASE_GAP * size:
            phrases.append(Phrase(text, size, baseline))
        else:
            last = phrases[-1]
            phrases[-1] = Phrase(f"{last.text} {text}", max(last.size, size), baseline)
        end = right
    return phrases
