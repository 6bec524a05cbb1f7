"""Pictures of pages and templates, made on demand and kept in memory for a while."""

import io
import queue
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache

import numpy as np
import psycopg
from PIL import Image

from docdb.children import Children, cores
from docdb.db.connection import shared_connection
from docdb.errors import InputError
from docdb.originals import open_document
from docdb.reading.page import Page
from docdb.reading.pose import Pose

_CACHE_BYTES = 128 << 20  # about 10,000 thumbnails, or 400 pages at reading size
_MOST_CHILDREN = 4  # a browser asks for six pictures at a time
_QUALITY = 85

_open_document = ExitStack()  # in a child


@dataclass(frozen=True)
class PageToDraw:
    """A stored page to draw, `side` pixels on its longest side."""

    address: str
    document_id: int
    sha256: str  # a restored backup can give the id to other bytes
    page_number: int
    pose: Pose
    side: int


class Cache:
    """Forgets the pictures that were not asked for longest.

    A key names the bytes that were drawn, never an id, and a route looks its row up first. So
    nothing is served after its document is deleted, nor under an id that a restore gave away.
    """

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
        self._count = min(cores(), _MOST_CHILDREN)
        self._free: queue.LifoQueue[Children] = queue.LifoQueue()  # the warmest first
        for _ in range(self._count):
            self._free.put(Children(1))

    def render(self, wanted: PageToDraw) -> bytes:
        """The upright page as JPEG."""
        child = self._free.get()
        try:
            try:
                return _drawn_by(child, wanted)
            except psycopg.OperationalError:  # its connection may be from before a restart
                return _drawn_by(child, wanted)
        finally:
            self._free.put(child)

    def close(self) -> None:
        """One that is still drawing after a moment is left to die with this process."""
        with suppress(queue.Empty):
            for _ in range(self._count):
                self._free.get(timeout=1).close()


def _drawn_by(child: Children, wanted: PageToDraw) -> bytes:
    try:
        [(_, picture)] = child.map(_render, [wanted])
    except BaseException:
        child.close()  # the next call starts a new one
        raise
    if isinstance(picture, InputError):
        raise picture
    return picture


def _render(wanted: PageToDraw) -> bytes:
    page = _opened(wanted.address, wanted.document_id, wanted.sha256)[wanted.page_number - 1]
    return _jpeg(Image.fromarray(wanted.pose.apply(page.colour(wanted.side))))


@cache
def _opened(address: str, document_id: int, _sha256: str) -> Sequence[Page]:
    """A child keeps its last document open: a long one takes longer to fetch than to draw."""
    _opened.cache_clear()
    _open_document.close()
    return _open_document.enter_context(open_document(shared_connection(address), document_id))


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
    margin = max(image.size) // 150 + 1
    corners = np.sort(np.clip(box, 0, 1).reshape(2, 2), axis=0) * image.size
    x0, y0, x1, y1 = np.clip(corners + np.array([[-margin], [margin]]), 0, image.size).flat
    return _jpeg(image.crop((x0, y0, x1, y1)))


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
