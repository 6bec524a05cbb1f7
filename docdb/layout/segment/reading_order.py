"""Reading order: down each column, and from left to right between what spans the columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from docdb.box import Box
from docdb.layout.geometry import hull


@dataclass(frozen=True)
class OrderSettings:
    """Lengths are shares of the page."""

    margin: float = 0.09  # at the top and the bottom: what stands there belongs to no column
    filled: float = 0.3  # share of their area that columns fill; a letter's head fills less
    touch: float = 0.002  # by which boxes may overlap and still count as apart


SETTINGS = OrderSettings()


def reading_order(boxes: Sequence[Box]) -> list[int]:
    """The indices of boxes (0 to 1 on the page), in the order in which people read them."""
    order, pending = [], [list(range(len(boxes)))]
    while pending:
        members = pending.pop()
        pieces = _cut(boxes, members) if len(members) > 1 else [members]
        if len(pieces) > 1:
            pending += reversed(pieces)
        else:
            order += sorted(members, key=lambda at: (boxes[at].y0, boxes[at].x0))
    return order


def _cut(boxes: Sequence[Box], members: list[int]) -> list[list[int]]:
    """Bands from the top, where those that share a gutter stay together; or else columns."""
    rows = _split(boxes, members, axis=1)
    bands, outline = [rows[0]], _outline(boxes, rows[0])
    for row in rows[1:]:
        shared = _outline(boxes, outline + row)
        in_margin = (
            boxes[bands[-1][-1]].y1 < SETTINGS.margin or boxes[row[0]].y0 > 1 - SETTINGS.margin
        )
        # What stands alone above a middle column, as an address does, is not part of it.
        has_begun = (
            boxes[outline[0]].x0 < boxes[shared[0]].x1 or len(_split(boxes, outline, axis=0)) > 1
        )
        if has_begun and not in_margin and len(_split(boxes, shared, axis=0)) > 1:
            bands[-1], outline = bands[-1] + row, shared
        else:
            bands.append(row)
            outline = _outline(boxes, row)
    if len(bands) > 1:
        return bands
    region = hull(boxes[at] for at in members)
    if len(rows) > 1 and sum(boxes[at].area for at in members) < SETTINGS.filled * region.area:
        return rows
    columns = _split(boxes, members, axis=0)
    return next((pieces for pieces in (columns, rows) if len(pieces) > 1), None) or _around(
        boxes, members
    )


def _around(boxes: Sequence[Box], members: list[int]) -> list[list[int]]:
    """Columns that flow around something: the left, the right, and the few boxes on the gutter."""
    lefts, rights = (sorted(boxes[at][edge] for at in members) for edge in (0, 2))

    def balance(x: float) -> int:
        before, after = bisect_right(rights, x), len(lefts) - bisect_left(lefts, x)
        return min(before, after) - (len(members) - before - after)

    gutter = max(rights, key=balance)
    if balance(gutter) < -1 or not bisect_left(lefts, gutter) < len(lefts):
        return [members]
    sides: list[list[int]] = [[], [], []]
    for at in members:
        sides[0 if boxes[at].x1 <= gutter else 1 if boxes[at].x0 >= gutter else 2].append(at)
    return list(filter(None, sides))


def _outline(boxes: Sequence[Box], members: list[int]) -> list[int]:
    """The few members that cover the same stretches from left to right as all of them."""
    kept: list[int] = []
    for at in sorted(members, key=lambda at: (boxes[at].x0, -boxes[at].x1)):
        if not kept or boxes[at].x1 > boxes[kept[-1]].x1:
            kept.append(at)
    return kept


def _split(boxes: Sequence[Box], members: list[int], axis: int) -> list[list[int]]:
    """The members, parted at every blank strip across an axis (0 is x)."""
    pieces: list[list[int]] = []
    reach = -1.0
    for at in sorted(members, key=lambda at: boxes[at][axis]):
        if boxes[at][axis] > reach - SETTINGS.touch:
            pieces.append([])
        pieces[-1].append(at)
        reach = max(reach, boxes[at][axis + 2])
    return pieces
