"""Turns dataclasses of arrays and numbers into bytes and back. The bytes are data, never code."""

import io
import math
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

Packed = TypeVar("Packed")
_PREAMBLE = 10  # bytes of a .npy array, the last two of which give the length of its header
_field_types = cache(get_type_hints)


def pack(value: object) -> bytes:
    """A run of .npy arrays, in the order of the fields; a list is preceded by its length."""
    if is_dataclass(value):
        return b"".join(pack(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, list):
        return b"".join(map(pack, [len(value), *value]))
    stream = io.BytesIO()
    np.save(stream, np.asarray(value), allow_pickle=False)
    return stream.getvalue()


def unpack(kind: type[Packed], data: bytes) -> Packed:
    return _read(kind, io.BytesIO(data))


def _read(kind: Any, stream: io.BytesIO) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(*(_read(part, stream) for part in _field_types(kind).values()))
    if get_origin(kind) is list:
        return [_read(get_args(kind)[0], stream) for _ in range(_read(int, stream))]
    array = _read_array(stream)
    return array if kind is np.ndarray else kind(array.tolist())


def _read_array(stream: io.BytesIO) -> np.ndarray:
    """As np.load, which spends most of its time on headers that it has seen before."""
    preamble = stream.read(_PREAMBLE)
    shape, is_fortran, dtype = _header(
        preamble + stream.read(int.from_bytes(preamble[-2:], "little"))
    )
    data = bytearray(stream.read(math.prod(shape) * dtype.itemsize))
    return np.frombuffer(data, dtype).reshape(shape, order="F" if is_fortran else "C")


@lru_cache(maxsize=1024)
def _header(data: bytes) -> tuple[tuple[int, ...], bool, np.dtype]:
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    return np.lib.format.read_array_header_1_0(stream)
