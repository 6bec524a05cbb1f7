"""Turns dataclasses of arrays and numbers into bytes and back. The bytes are data, never code."""

import io
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

Packed = TypeVar("Packed")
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
    array = np.load(stream, allow_pickle=False)
    return array if kind is np.ndarray else kind(array.tolist())
