"""Restates a big-endian BigTIFF as a classic TIFF, because Pillow misreads its header."""

import os
import shutil
import struct
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import BinaryIO

SIGNATURE = b"MM\x00+"
# The bytes that a value of each of TIFF's types takes. Type 16 has 64 bits, and type 4 has 32.
_SIZES = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 16: 8}
_SUBDIRECTORIES = {330, 34665, 34853}  # tags that lead to directories in the long form


def as_classic_tiff(stream: BinaryIO) -> BinaryIO:
    """A temporary copy, with the pixels where they were and new directories after them."""
    copy = TemporaryFile()  # noqa: SIM115
    stream.seek(0)
    shutil.copyfileobj(stream, copy)
    copy.seek(0)
    copy.write(b"MM\x00*")
    link, (place,), seen = 4, _read(stream, 8, ">Q"), {0}
    while place not in seen:
        seen.add(place)
        (count,) = _read(stream, place, ">Q")
        entries = list(_entries(stream, range(place + 8, place + 8 + 20 * count, 20), copy))
        start = _append(copy, struct.pack(">H", len(entries)) + b"".join(entries) + bytes(4))
        copy.seek(link)
        copy.write(struct.pack(">I", start))
        link, (place,) = start + 2 + 12 * len(entries), _read(stream, place + 8 + 20 * count, ">Q")
    copy.flush()
    return copy


def _entries(stream: BinaryIO, places: range, copy: BinaryIO) -> Iterator[bytes]:
    for place in places:
        tag, kind, count, offset = _read(stream, place, ">HHQQ")
        if kind not in _SIZES or tag in _SUBDIRECTORIES:
            continue
        size = count * _SIZES[kind]
        offset = offset if size > 8 else place + 12
        if kind == 16:
            numbers = struct.pack(f">{count}I", *_read(stream, offset, f">{count}Q"))
            kind, value = 4, numbers if count == 1 else struct.pack(">I", _append(copy, numbers))
        else:
            value = struct.pack(">I", offset) if size > 4 else _read(stream, offset, "4s")[0]
        yield struct.pack(">HHI4s", tag, kind, count, value)


def _read(stream: BinaryIO, place: int, layout: str) -> tuple:
    size = struct.calcsize(layout)
    if place + size > stream.seek(0, os.SEEK_END):
        raise EOFError("a directory lies past its end")
    stream.seek(place)
    return struct.unpack(layout, stream.read(size))


def _append(copy: BinaryIO, data: bytes) -> int:
    """Returns where the data starts, which TIFF wants even."""
    end = copy.seek(0, os.SEEK_END)
    copy.write(bytes(end % 2) + data)
    return end + end % 2
