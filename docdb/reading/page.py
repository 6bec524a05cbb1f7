"""A page as its file declares it, whatever the format."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import cv2
import numpy as np

from docdb.errors import InputError
from docdb.limits import limits


class Page(ABC):
    """Sizes are in points. EXIF turns, /Rotate and crop boxes are applied; pixels are square."""

    pdf: Any = None  # the pypdfium2 page, where there is one
    has_unread_files = False  # it is the cover of a portfolio that holds files of other formats

    def __init__(self, number: int, width: float, height: float) -> None:
        self.number, self.width, self.height = number, width, height
        self._decoded: dict[bool, np.ndarray] = {}

    @property
    @abstractmethod
    def native_side(self) -> int | None:
        """The longest side in the scan's own pixels; None for a page that is born digital."""

    @abstractmethod
    def _decode(self, side: int, in_colour: bool) -> np.ndarray:
        """The page at whatever size is cheapest, but as sharp as `side` pixels can show."""

    def size_at(self, side: int) -> tuple[int, int]:
        """Width and height in pixels when the longest side has `side`."""
        scale = side / max(self.width, self.height)
        return max(1, round(self.width * scale)), max(1, round(self.height * scale))

    def grey(self, side: int) -> np.ndarray:
        """The page in grey, `side` pixels on its longest side. Do not write to the array."""
        return self._pixels(side, in_colour=False)

    def colour(self, side: int) -> np.ndarray:
        """The same in RGB."""
        return self._pixels(side, in_colour=True)

    def _pixels(self, side: int, in_colour: bool) -> np.ndarray:
        decoded = self._decoded.get(in_colour)
        if decoded is None or max(decoded.shape[:2]) < min(side, self.native_side or side):
            decoded = self._decoded[in_colour] = self._decode(side, in_colour)
        return resized(decoded, self.size_at(side))


class PagedFile(Protocol):
    """An open file, whose pages are numbered from 1."""

    page_count: int

    def page(self, number: int) -> Page: ...
    def close(self) -> None: ...


def resized(image: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """`image` at (width, height), without aliasing."""
    # Exact halving is several times faster than area averaging by any other factor,
    # and below a factor of two linear interpolation is nearly as good.
    while True:
        height, width = image.shape[:2]
        across, down = (2 if width >= 2 * size[0] else 1), (2 if height >= 2 * size[1] else 1)
        if across == down == 1:
            break
        even = image[: height - height % down, : width - width % across]
        image = cv2.resize(even, (width // across, height // down), interpolation=cv2.INTER_AREA)
    if (width, height) == size:
        return image
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def check_pixels(number: int, width: int, height: int) -> None:
    """Refuse an image over the limit, before it is decoded."""
    if width * height > (most := limits().megapixels) * 1_000_000:
        raise InputError(
            f"Page {number} has an image of {width:,} x {height:,} pixels, over the limit of "
            f"{most} megapixels (DOCDB_MAX_MEGAPIXELS)."
        )
