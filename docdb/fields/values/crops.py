"""Cuts values out of their pages, for a person to read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from docdb.children import map_in_children
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.errors import InputError
from docdb.fields.zones.lettering import window_of
from docdb.originals import upright_image

_SIDE = 2200  # pixels of the page
_MARGIN = 20  # pixels, for what is written over the edge

Boxes = Sequence[Sequence[float] | None]  # from 0 to 1; without a box, the crop is the page


def cut_crops(conn: Connection, pages: Sequence[tuple[int, Boxes]]) -> Iterator[list[bytes]]:
    """For each page's id and boxes, their pictures as PNG."""
    for _, pictures in map_in_children(
        _Crops.cut, [_Crops(address_of(conn), *each) for each in pages]
    ):
        if isinstance(pictures, InputError):
            raise pictures
        yield pictures


@dataclass(frozen=True)
class _Crops:
    address: str
    page_id: int
    boxes: Boxes

    def cut(self) -> list[bytes]:
        page = upright_image(shared_connection(self.address), self.page_id, _SIDE, colour=True)
        size = page.shape[1::-1] * 2
        windows = (
            window_of(np.multiply(box or (0, 0, 1, 1), size), _MARGIN, _MARGIN)
            for box in self.boxes
        )
        return [cv2.imencode(".png", page[window][..., ::-1])[1].tobytes() for window in windows]
