"""Finds a field that lies beside printed words, its label. Lengths are in points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile

import numpy as np

from docdb.fields.field import Zone
from docdb.fields.notation.parsing import comparable
from docdb.reading.words import Words

_LIKENESS = 0.85  # of a label as it was read to the one sought: one wrong letter in seven
_PHRASE_GAP = 1.2  # font sizes
_NEXT_LINE = 3.2  # font sizes from a label's baseline to that of a value above or below it
# Width and height in font sizes, where no words say how far a value reaches.
_ROOM = {"checkbox": (2.8, 2.2), "signature": (18, 3.5)}
_TEXT_ROOM = 12, 1.5
_LOST_MARK = re.compile(r"\D*\d+([.,]\d{3})* \d\d\D*")
_FILLER = re.compile(r"[\W_]*|\(?[A-Z]{2,3}\)?:?")  # leaders, colons and the codes of currencies


@dataclass(frozen=True)
class Spot:
    """A place where the field may be. The one with the highest `merit` is it."""

    box: np.ndarray
    label: np.ndarray
    font_size: float
    merit: tuple[bool, bool, bool]  # it has a value; the label stands alone; it is spelt right


def spots_of(zone: Zone, words: Words) -> Iterator[Spot]:
    """One beside each occurrence of the label, from the top of the page down."""
    assert zone.beside
    sought = _letters(zone.beside)
    keys = list(map(_letters, words.texts))
    starts = [at for at, key in enumerate(keys) if _may_start(key, sought)]
    for start in sorted(starts, key=lambda at: words.baselines[at]):
        row = _row(words, start)
        first = row.index(start)
        if length := _label_length([words.texts[at] for at in row[first:]], sought):
            signs = takewhile(lambda at: words.texts[at] in ("#", ":", "#:"), row[first + length :])
            label = [*row[first : first + length], *signs]
            # "Invoice #" is not the heading "Invoice".
            spelt = _letters("".join(words.texts[at] for at in label), kept="#")
            is_exact = spelt.startswith(_letters(zone.beside, kept="#"))
            yield _spot(zone, words, row, label, is_exact)


def without_label(text: str, label: str | None) -> str:
    """A value without the end of its label, to which it may be joined."""
    if label is None:
        return text
    tail = re.escape(label.split()[-1].rstrip(":#."))
    return re.sub(rf"^(?:{tail}\.?[:#]+|[:#]+|\.{{2,}})\s*", "", text, flags=re.IGNORECASE)


def _spot(zone: Zone, words: Words, row: list[int], label: list[int], is_exact: bool) -> Spot:
    before, after = row[: row.index(label[0])], row[row.index(label[-1]) + 1 :]
    box, size = _box(words, label), float(words.sizes[label[0]])
    phrase = next(each for each in _phrases(words, row) if label[0] in each)
    others = {"right": before[-1:], "left": after[:1]}.get(zone.side or "", before[-1:] + after[:1])
    is_alone = not any(word in phrase and _is_word(words, word) for word in others)
    room = _room(zone, box, size)
    if zone.kind in _ROOM:
        return Spot(room, box, size, (True, is_alone, is_exact))
    if zone.side == "right":
        value, is_direct = _following(zone, words, after, label[-1])
        is_alone &= is_direct
    elif zone.side == "left":
        value = (_phrases(words, before) or [[]])[-1]
    else:
        value = _across(words, box, zone.side)
    if not value or words.texts[value[-1]].endswith(":"):  # the next label
        if value and zone.side == "right":
            room[2] = min(room[2], words.boxes[value[0], 0] - 1)
        return Spot(room, box, size, (False, is_alone, is_exact))
    has_value = bool(comparable(_text(zone, words, value), zone.kind))
    place = _box(words, value) + size * np.array([-0.2, -0.15, 0.2, 0.15])
    return Spot(place, box, size, (has_value, is_alone, is_exact))


def _following(zone: Zone, words: Words, after: list[int], label: int) -> tuple[list[int], bool]:
    """The words of the value on a label's right, and whether nothing stands between the two."""
    is_joined = re.search(r"[:#]\w", words.texts[label])
    phrases = _phrases(words, [label, *after] if is_joined else after)
    if zone.kind == "text":
        worded = [p for p in phrases if _letters(_text(zone, words, p))]
        return next(iter(worded), []), True
    is_direct = True
    for phrase in phrases:
        for start in range(len(phrase)):
            for end in range(min(len(phrase), start + 5), start, -1):
                if comparable(_text(zone, words, phrase[start:end]), zone.kind):
                    return phrase[start : end + _has_cents_at(words, phrase, end)], is_direct
            if any(map(str.isdigit, words.texts[phrase[start]])) and is_direct:
                return phrase[start:], True
            is_direct &= bool(_FILLER.fullmatch(words.texts[phrase[start]]))
        # The label may go on, as in "Total (with tax)", but another label ends the search.
        if any(_is_word(words, at) for at in phrase) and not _touch(words, label, phrase[0]):
            return phrase, is_direct
    return [], is_direct


def _has_cents_at(words: Words, phrase: list[int], at: int) -> bool:
    """A faint decimal mark leaves "341 46", whose first word alone would be a wrong value."""
    around = " ".join(words.texts[word] for word in phrase[at - 1 : at + 1])
    return bool(_LOST_MARK.fullmatch(around))


def _across(words: Words, label: np.ndarray, side: str | None) -> list[int]:
    """The phrase on the next line above or below that overlaps the label, if there is one."""
    middles = (words.boxes[:, 1] + words.boxes[:, 3]) / 2
    distances = (middles - (label[1] + label[3]) / 2) / (label[3] - label[1])
    distances *= 1 if side == "below" else -1
    overlaps = np.minimum(words.boxes[:, 2], label[2]) > np.maximum(words.boxes[:, 0], label[0])
    near = np.flatnonzero(overlaps & (distances > 0.6) & (distances < _NEXT_LINE))
    if not len(near):
        return []
    nearest = int(near[distances[near].argmin()])
    return next(phrase for phrase in _phrases(words, _row(words, nearest)) if nearest in phrase)


def _room(zone: Zone, label: np.ndarray, size: float) -> np.ndarray:
    width, height = size * np.array(_ROOM.get(zone.kind, _TEXT_ROOM))
    x0, y0, x1, y1 = label
    # A signature stands on its label's line; all else is level with the label.
    top = y1 + size / 2 - height if zone.kind == "signature" else (y0 + y1 - height) / 2
    left, top = {
        "right": (x1 + 1, top),
        "left": (x0 - 1 - width, top),
        "below": (x0 - size / 2, y1 + 1),
        "above": (x0 - size / 2, y0 - 1 - height),
    }[zone.side or "right"]
    return np.array([left, top, left + width, top + height])


def _label_length(texts: list[str], sought: str) -> int:
    """How many of these words spell the label; 0 if they do not."""
    spelt, likest = "", (_LIKENESS, 0)
    for count, text in enumerate(texts, 1):
        spelt += _letters(re.split(r"[:#](?=\w)", text)[0])
        if len(spelt) > len(sought) + 1:
            break
        # "Line 11" is not "Line 12" misread.
        if re.sub(r"\D", "", spelt).endswith(re.sub(r"\D", "", sought)) and _letters(text):
            likest = max(likest, (SequenceMatcher(None, spelt, sought).ratio(), count))
    return likest[1]


def _row(words: Words, word: int) -> list[int]:
    """The words that are level with one, from left to right."""
    middles = (words.boxes[:, 1] + words.boxes[:, 3]) / 2
    level = np.flatnonzero(np.abs(middles - middles[word]) < 0.55 * words.sizes[word])
    return level[np.argsort(words.boxes[level, 0])].tolist()


def _phrases(words: Words, row: list[int]) -> list[list[int]]:
    phrases: list[list[int]] = []
    for word in row:
        if not phrases or not _touch(words, phrases[-1][-1], word):
            phrases.append([])
        phrases[-1].append(word)
    return phrases


def _touch(words: Words, left: int, right: int) -> bool:
    return bool(words.boxes[right, 0] - words.boxes[left, 2] < _PHRASE_GAP * words.sizes[left])


def _is_word(words: Words, word: int) -> bool:
    text = words.texts[word]
    return sum(map(str.isalpha, text)) > 2 and not _FILLER.fullmatch(text)


def _may_start(key: str, sought: str) -> bool:
    """A quick test: of their first four letters, at most one differs."""
    start = sought[: min(4, len(key))]
    return bool(key) and sum(map(str.__eq__, key, start)) >= 0.7 * len(start)


def _text(zone: Zone, words: Words, chosen: list[int]) -> str:
    return without_label(" ".join(words.texts[at] for at in chosen), zone.beside)


def _box(words: Words, chosen: list[int]) -> np.ndarray:
    return np.r_[words.boxes[chosen, :2].min(axis=0), words.boxes[chosen, 2:].max(axis=0)]


def _letters(text: str, kept: str = "") -> str:
    return "".join(each for each in text.casefold() if each.isalnum() or each in kept)
