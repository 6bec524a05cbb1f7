"""Cuts the piece of a text that shows why it was found."""

import re
from collections.abc import Collection, Sequence

_LENGTH = 22  # words
_LEAD = 4  # words before the first hit
# The scripts that docdb_store.folded takes a character at a time.
_UNSPACED = "\u0e00-\u0eff\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"  # parts of words that \w leaves out
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[{_MARKS}])+")


def words_of(text: str) -> list[re.Match[str]]:
    """What can be marked in a text."""
    return list(_WORD.finditer(text))


def snippet(text: str, words: Sequence[re.Match[str]], hits: Collection[int]) -> str:
    """The stretch with the most different hits, «marked». `hits` are places in `words`."""
    if not words:
        return ""

    def variety(first: int) -> int:
        return len({words[at][0].lower() for at in range(first, first + _LENGTH) if at in hits})

    first = max((max(0, at - _LEAD) for at in sorted(hits)), key=variety, default=0)
    pieces, end = [], words[first].start() if first else 0
    for at, word in enumerate(words[first : first + _LENGTH], first):
        pieces += [text[end : word.start()], f"«{word[0]}»" if at in hits else word[0]]
        end = word.end()
    if first + _LENGTH >= len(words):
        pieces.append(text[end:])
    return re.sub(r"»([^\w\s]?)«", r"\1", "".join(pieces))
