"""Parts a numbered heading from the paragraph that it runs into, as in "2.1.3 Costs. We find"."""

from dataclasses import replace
from itertools import takewhile

from docdb.layout import wording
from docdb.layout.lines import measured_lines
from docdb.layout.pieces import Kind, Piece
from docdb.reading.words import BOLD, ITALIC, MATH, MONO, Words

_MOST_ROWS = 2  # of such a heading


def split_run_ins(pieces: list[Piece], words: Words) -> list[Piece]:
    return [each for piece in pieces for each in _split(piece, words)]


def _split(piece: Piece, words: Words) -> list[Piece]:
    if piece.kind is not Kind.TEXT or wording.numbering(piece.lines[0].text)[1] < 2:
        return [piece]
    rows = [line.words for line in piece.lines[:_MOST_ROWS]]
    number, *opening = (word for row in rows for word in row)
    face = words.styles[opening[0]] & (BOLD | ITALIC) if opening else 0
    lead = list(takewhile(lambda word: words.styles[word] & (face | MATH | MONO), opening))
    ends = [at for at, word in enumerate(lead, 1) if words.texts[word].endswith(".")]
    ends += [len(lead)] if lead and words.texts[lead[-1]].endswith(":") else []
    if not (face and ends) or lead == opening:
        return [piece]
    taken = {number, *lead[: ends[0]]}
    heading, rest = (
        measured_lines(
            words, [own for row in rows if (own := [w for w in row if (w in taken) == side])]
        )
        for side in (True, False)
    )
    heading[0].runs_in = True
    title = Piece.of_lines(Kind.TEXT, heading)
    text = Piece.of_lines(Kind.TEXT, rest + piece.lines[_MOST_ROWS:])
    # The two boxes overlap, and of such the higher is read first.
    return [replace(title, box=title.box._replace(y0=min(title.box.y0, text.box.y0) - 0.1)), text]
