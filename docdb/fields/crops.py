"""Cuts values out of their pages, for a person to read."""

from dataclasses import dataclass
from typing import Any

from docdb.db.connection import shared_connection
from docdb.fields.field import Box
from docdb.originals import upright_image

_SIDE = 2200  # pixels of the page
_MARGIN = 20  # pixels, for what is written over the edge


@dataclass(frozen=True)
class Crops:
    """Boxes of one page, to be cut in a child process. Without a box, the crop is the page."""

    address: str
    page_id: int
    boxes: list[Box | None]

    def cut(self) -> list[bytes]:
        """As PNG."""
        import cv2
        import numpy as np

        from docdb.fields.zones.lettering import window_of

        page = upright_image(shared_connection(self.address), self.page_id, _SIDE, colour=True)
        size = page.shape[1::-1] * 2
        windows = (
            window_of(np.multiply(box or (0, 0, 1, 1), size), _MARGIN, _MARGIN)
            for box in self.boxes
        )
        return [cv2.imencode(".png", page[window][..., ::-1])[1].tobytes() for window in windows]


def box_in(row: dict[str, Any]) -> Box | None:
    """Of a row of field_values."""
    return None if row["x0"] is None else (row["x0"], row["y0"], row["x1"], row["y1"])
