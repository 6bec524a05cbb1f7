"""Pictures of pages and templates, made on demand and kept in memory for a while."""

import io
import queue
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence

import numpy as np
from PIL import Image

from docdb.children import Children, cores
from docdb.db.connection import shared_connection
from docdb.errors import InputError
from docdb.originals import upright_image

_CACHE_BYTES = 128 << 20  # about 10,000 thumbnails, or 400 pages at reading size
_MOST_CHILDREN = 4  # a browser asks for six pictures at a time
_QUALITY = 85


class Cache:
    """Forgets the pictures that were not asked for longest."""

    def __init__(self, most_bytes: int = _CACHE_BYTES) -> None:
        self._pictures: OrderedDict[Hashable, bytes] = OrderedDict()
        self._room = most_bytes
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        with self._lock:
            if key in self._pictures:
                self._pictures.move_to_end(key)
                return self._pictures[key]
        picture = make()
        with self._lock:
            self._room += len(self._pictures.pop(key, b"")) - len(picture)
            self._pictures[key] = picture
            while self._room < 0:
                self._room += len(self._pictures.popitem(last=False)[1])
        return picture


class Renderer:
    """Decodes in child processes: PDFium is not thread-safe, and any decoder can crash."""

    def __init__(self) -> None:
        self._all = [Children(1) for _ in range(min(cores(), _MOST_CHILDREN))]
        self._free: queue.LifoQueue[Children] = queue.LifoQueue()  # the warmest first
        for child in self._all:
            self._free.put(child)

    def render(self, address: str, page_id: int, side: int) -> bytes:
        """The upright page as JPEG, `side` pixels on its longest side."""
        child = self._free.get()
        try:
            [(_, picture)] = child.map(_render, [(address, page_id, side)])
        finally:
            self._free.put(child)
        if isinstance(picture, InputError):
            raise picture
        return picture

    def close(self) -> None:
        for child in self._all:
            child.close()


def _render(job: tuple[str, int, int]) -> bytes:
    address, page_id, side = job
    pixels = upright_image(shared_connection(address), page_id, side, colour=True)
    return _jpeg(Image.fromarray(pixels))


def size_of(picture: bytes) -> tuple[int, int]:
    return Image.open(io.BytesIO(picture)).size


def shrunk(picture: bytes, side: int) -> bytes:
    """At most `side` pixels on its longest side."""
    image = Image.open(io.BytesIO(picture))
    image.thumbnail((side, side))
    return _jpeg(image)


def cropped(picture: bytes, box: Sequence[float]) -> bytes:
    """A box from 0 to 1, with a little of what surrounds it."""
    image = Image.open(io.BytesIO(picture))
    margin = max(image.size) // 150
    x0, y0, x1, y1 = np.clip(box, 0, 1) * (image.size * 2)
    return _jpeg(
        image.crop((
            max(min(x0, x1) - margin, 0),
            max(min(y0, y1) - margin, 0),
            min(max(x0, x1) + margin, image.width),
            min(max(y0, y1) + margin, image.height),
        ))
    )  # fmt: skip


def aligned(picture: bytes, alignment: Sequence[Sequence[float]], size: tuple[int, int]) -> bytes:
    """A template's picture in the frame of a page. `alignment` maps 0 to 1 onto 0 to 1."""
    image = Image.open(io.BytesIO(picture))
    back = np.diag([*image.size, 1]) @ np.linalg.inv(alignment) @ np.diag(1 / np.array([*size, 1]))
    coefficients = tuple((back / back[2, 2]).flat[:8])
    method, resampling = Image.Transform.PERSPECTIVE, Image.Resampling.BILINEAR
    return _jpeg(image.transform(size, method, coefficients, resampling, fillcolor="white"))


def _jpeg(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=_QUALITY)
    return stream.getvalue()
