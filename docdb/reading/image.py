"""The pages of an image file, read by Pillow."""

import math
import os
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import cv2
import lazy_loader
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from docdb.limits import limits
from docdb.reading import big_tiff
from docdb.reading.formats import CutShort
from docdb.reading.page import Page, check_pixels

pillow_heif = lazy_loader.load("pillow_heif")
Image.MAX_IMAGE_PIXELS = None  # `check_pixels` holds docdb's own limit

_Tag = ExifTags.Base
_SIDEWAYS = {5, 6, 7, 8}  # EXIF orientations that swap width and height
_LEAST_REAL_DPI = 100  # cameras and screens write 72 or 96 whatever they show
_RESOLUTIONS = ("dpi", "resolution", "aspect", "jfif_density")  # Pillow's names, by format
_ASSUMED_SIDE = 842  # points: a page of unknown size is taken to be as long as A4
_END_MARKS = {"JPEG": b"\xff\xd9", "PNG": b"IEND\xaeB`\x82"}
_COMPLAINTS = (
    OSError,
    ValueError,
    TypeError,
    SyntaxError,
    EOFError,
    KeyError,
    struct.error,
    Warning,
)
_TAIL = 4096  # bytes
_NOT_A_PAGE = 0b101  # the bits of a TIFF's NewSubfileType for thumbnails and masks


class ImageFile:
    """An open image. A TIFF or HEIF may have several pages; other frames are previews or film."""

    def __init__(self, stream: BinaryIO, image_format: str) -> None:
        if image_format == "HEIF":
            pillow_heif.register_heif_opener()
        self._stream, self._format = stream, image_format
        stream.seek(0)
        self._is_copy = stream.read(4) == big_tiff.SIGNATURE
        with _damage_reported():
            if self._is_copy:
                self._stream = big_tiff.as_classic_tiff(stream)
            if image_format == "TIFF":  # where Pillow only warns, and drops the pages that follow
                warnings.filterwarnings("error", "Corrupt EXIF|Truncated File")
            self._image = self._open()
            count = self._image.n_frames if image_format == "HEIF" else 1
            self._frames = self._tiff_pages() if image_format == "TIFF" else list(range(count))
        self.page_count = len(self._frames)
        if image_format != "TIFF":
            self._check_end()

    def page(self, number: int) -> Page:
        with _damage_reported():
            return ImagePage(number, self)

    def close(self) -> None:
        if self._is_copy:  # Pillow holds nothing but the stream
            self._stream.close()

    def frame(self, number: int) -> Image.Image:
        """Page `number`, not yet decoded."""
        if self._format != "TIFF":
            self._image = self._open()  # a JPEG decodes once, at the size first asked for
        self._image.seek(self._frames[number - 1])
        return self._image

    def decoded_by_opencv(self, in_colour: bool) -> np.ndarray:
        """The pixels as they are stored. For a PNG it takes a third less time than Pillow."""
        self._stream.seek(0)
        flags = cv2.IMREAD_COLOR_RGB if in_colour else cv2.IMREAD_GRAYSCALE
        data = np.frombuffer(self._stream.read(), np.uint8)
        pixels = cv2.imdecode(data, flags | cv2.IMREAD_IGNORE_ORIENTATION)
        if pixels is None:
            raise ValueError("its pixels do not decode")
        return pixels

    def _open(self) -> Any:
        self._stream.seek(0)
        return Image.open(self._stream, formats=[self._format])

    def _check_end(self) -> None:
        """Without the end mark in its place, only decoding shows whether all of it is there."""
        self._stream.seek(max(0, self._stream.seek(0, os.SEEK_END) - _TAIL))
        tail = self._stream.read()
        mark = _END_MARKS.get(self._format)
        if mark and tail.rstrip(b"\0").endswith(mark):
            return
        if mark and tail.endswith(bytes(_TAIL // 8)):  # made at full size, and not yet filled
            raise CutShort
        self.page(1).grey(64)

    def _tiff_pages(self) -> list[int]:
        """The frames that are pages, each checked to lie wholly within the file."""
        tiff = self._image
        size, most = self._stream.seek(0, os.SEEK_END), limits().pages
        frames: list[int] = []
        while len(frames) <= most:
            tags = tiff.tag_v2
            starts = tags.get(_Tag.StripOffsets) or tags.get(_Tag.TileOffsets, ())
            lengths = tags.get(_Tag.StripByteCounts) or tags.get(_Tag.TileByteCounts, ())
            ends = (start + length for start, length in zip(starts, lengths, strict=False))
            if max(tags.next, *ends, 0) > size:
                raise CutShort
            if not tags.get(_Tag.NewSubfileType, 0) & _NOT_A_PAGE:
                frames.append(tiff.tell())
            try:
                tiff.seek(tiff.tell() + 1)
            except EOFError:
                break
        return frames or [0]


class ImagePage(Page):
    def __init__(self, number: int, file: ImageFile) -> None:
        self._file = file
        image = file.frame(number)
        check_pixels(number, *image.size)
        self._side = max(image.size)
        super().__init__(number, *_size_in_points(image))

    @property
    def native_side(self) -> int:
        return self._side

    def _decode(self, side: int, in_colour: bool) -> np.ndarray:
        mode = "RGB" if in_colour else "L"
        with _damage_reported():
            image = self._file.frame(self.number)
            if _is_plain_png(image):
                return self._file.decoded_by_opencv(in_colour)
            # A JPEG decodes faster at a half, a quarter or an eighth of its size.
            width, height = (math.ceil(each * side / self._side) for each in image.size)
            image.draft(mode, (width, height))
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            image = _on_white(_in_eight_bits(image))
            return np.asarray(image if image.mode == mode else image.convert(mode))


def _is_plain_png(image: Image.Image) -> bool:
    return image.format == "PNG" and not image.has_transparency_data and "exif" not in image.info


def _size_in_points(image: Image.Image) -> tuple[float, float]:
    # Without a unit, the resolutions still give the shape of a pixel.
    stated = (image.info[key] for key in _RESOLUTIONS if key in image.info)
    across, down = map(float, next(stated, (1, 1)))
    if not (across > 0 and down > 0):
        across = down = 1
    width, height = image.size
    # A PNG's getexif decodes the whole image, unless the EXIF came before the pixels.
    has_exif = image.format != "PNG" or "exif" in image.info
    if has_exif and image.getexif().get(_Tag.Orientation) in _SIDEWAYS:
        across, down = down, across
        if image.format != "TIFF":  # whose size Pillow has swapped already
            width, height = height, width
    points = width * 72 / across, height * 72 / down
    is_real = "dpi" in image.info and max(across, down) >= _LEAST_REAL_DPI
    scale = 1 if is_real else _ASSUMED_SIDE / max(points)
    return points[0] * scale, points[1] * scale


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips deep grey to white, where it should scale."""
    if image.mode == "LAB":  # which converts to nothing else
        return image.convert("RGB")
    if not image.mode.startswith(("I", "F")):
        return image
    values = np.asarray(image, dtype=np.float32)
    white = next((top for top in (1, 255, 4095, 65535) if values.max() <= top), values.max())
    return Image.fromarray(np.rint(values.clip(0) * (255 / white)).astype(np.uint8))


def _on_white(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))


@contextmanager
def _damage_reported() -> Iterator[None]:
    """Pillow tells of a bad file by many kinds of exception, and does not know why it is bad."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except _COMPLAINTS as error:
        cause = (
            "no known kind of image follows its header"
            if isinstance(error, UnidentifiedImageError)
            else error
        )
        raise CutShort(f"The image is cut short or damaged: {cause}.") from error
