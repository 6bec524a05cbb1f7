"""Calls a page or an action with the texts of an address or a form, read by its annotations."""

import dataclasses
import inspect
import math
from collections.abc import Callable, Mapping
from datetime import date
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from docdb.box import Box
from docdb.errors import UsageError

Result = TypeVar("Result")

_LARGEST = 10**15  # far above any id, and safe to add to within a bigint


def call(function: Callable[..., Result], texts: Mapping[str, str], *first: object) -> Result:
    """`function(*first, name=value, ...)`. A dataclass takes its fields from the same texts."""
    arguments: dict[str, object] = {}
    for name, declared in list(inspect.signature(function).parameters.items())[len(first) :]:
        kind, text = declared.annotation, texts.get(name, "").replace("\0", "")
        text = text.replace("\r\n", "\n")  # as a form sends line breaks
        text = text if name == "password" else text.strip()
        if isinstance(kind, type) and dataclasses.is_dataclass(kind):
            arguments[name] = call(kind, texts)
        elif text:
            try:
                arguments[name] = _read(kind, text)
            except ValueError:
                raise UsageError(f"“{text}” is not a valid {_spoken(name)}.") from None
        elif declared.default is declared.empty:
            raise UsageError(f"The {_spoken(name)} is missing.")
    return function(*first, **arguments)


def _read(kind: Any, text: str) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _read(inner[0], text)
    if origin is Literal:
        return inner[inner.index(text)]
    if origin is list:
        return [_read(inner[0], each) for each in text.split(",")]
    if kind is Box:
        x0, y0, x1, y1 = (_read(float, edge) for edge in text.split(","))
        return Box(x0, y0, x1, y1)
    if kind is date:
        return date.fromisoformat(text)
    value = kind(text)
    if (kind is int and not 0 <= value < _LARGEST) or (kind is float and not math.isfinite(value)):
        raise ValueError(text)
    return value


def _spoken(name: str) -> str:
    return name.replace("_", " ")
