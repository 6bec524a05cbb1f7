"""The bits that stick out of lines of text: indices, limits, bars and unread symbols."""

from docdb.layout.geometry import as_array, near_pairs
from docdb.layout.lines import Line
from docdb.layout.pieces import Kind, PageMetrics, Piece, in_rows


def absorb_strays(pieces: list[Piece], page: PageMetrics) -> list[Piece]:
    """Give paragraphs and formulas the bits that lie in them."""
    ones, others = near_pairs(as_array(piece.box for piece in pieces), 0, 0)
    absorbed, hosts = set[Piece](), set[Piece]()
    for one, other in zip(ones.tolist(), others.tolist(), strict=True):
        small, large = sorted((pieces[one], pieces[other]), key=lambda piece: piece.box.area)
        if _is_stray_of(small, large, page.em) and absorbed.isdisjoint((small, large)):
            absorbed.add(small)
            large.lines += small.lines
            hosts.add(large)
    for host in hosts:
        host.lines = [line for row in in_rows(host.lines) for line in row]
    return [piece for piece in pieces if piece not in absorbed]


def _is_stray_of(small: Piece, large: Piece, em: float) -> bool:
    return (
        large.kind in (Kind.TEXT, Kind.FORMULA)
        and small.box.height < 2.5 * em
        and small.box.width < 0.7 * large.box.width
        and sum(line.letters for line in small.lines) < 25
        and large.box.grown(0, 0.3 * em).holds(small.box)
    )


def without_strays(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Set aside the limits and indices that stick out of a line, which would break its chain."""
    ones, others = near_pairs(as_array(line.box for line in lines), 0, 0)
    strays = set()
    for pair in zip(ones.tolist(), others.tolist(), strict=True):
        short, long = sorted(pair, key=lambda at: lines[at].letters)
        if lines[short].letters < 10 < lines[long].letters and lines[short].plain < 0.5:
            strays.add(short)
    kept = [line for at, line in enumerate(lines) if at not in strays]
    return kept, [lines[at] for at in sorted(strays)]
