"""Gives lines the fragments that stick out of them: indices, limits, bars and unread symbols."""

from dataclasses import dataclass

from docdb.layout.geometry import as_array, near_pairs
from docdb.layout.lines import Line
from docdb.layout.pieces import Kind, PageMetrics, Piece, in_rows


@dataclass(frozen=True)
class FragmentSettings:
    """Lengths are in the page's font size."""

    height: float = 2.5  # a fraction is lower
    width: float = 0.7  # share of its paragraph's; a wider one is a line of its own
    letters: int = 25
    overhang: float = 0.3  # by which its centre may lie above or below the paragraph
    index_letters: int = 10  # an index has fewer, and its line more


SETTINGS = FragmentSettings()


def absorb_fragments(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    """Give paragraphs and formulas the bits that lie in them."""
    ones, others = near_pairs(as_array(piece.box for piece in pieces), 0, 0)
    absorbed, hosts = set[Piece](), set[Piece]()
    for one, other in zip(ones.tolist(), others.tolist(), strict=True):
        small, large = sorted((pieces[one], pieces[other]), key=lambda piece: piece.box.area)
        if _is_fragment_of(small, large, page.em) and absorbed.isdisjoint((small, large)):
            absorbed.add(small)
            large.lines += small.lines
            hosts.add(large)
    for host in hosts:
        host.lines = [line for row in in_rows(host.lines) for line in row]
    return [piece for piece in pieces if piece not in absorbed]


def _is_fragment_of(small: Piece, large: Piece, em: float) -> bool:
    return (
        large.kind in (Kind.TEXT, Kind.FORMULA)
        and small.box.height < SETTINGS.height * em
        and small.box.width < SETTINGS.width * large.box.width
        and sum(line.letters for line in small.lines) < SETTINGS.letters
        and large.box.grown(0, SETTINGS.overhang * em).holds(small.box)
    )


def without_strays(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Set aside the limits and indices that stick out of a line, which would break its chain."""
    ones, others = near_pairs(as_array(line.box for line in lines), 0, 0)
    fragments = set()
    for pair in zip(ones.tolist(), others.tolist(), strict=True):
        short, long = sorted(pair, key=lambda at: lines[at].letters)
        if (
            lines[short].letters < SETTINGS.index_letters < lines[long].letters
            and lines[short].plain < 0.5
        ):
            fragments.add(short)
    kept = [line for at, line in enumerate(lines) if at not in fragments]
    return kept, [lines[at] for at in sorted(fragments)]
