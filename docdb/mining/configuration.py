"""Reads settings from a TOML file, options or a stored run, and says what is wrong with them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from docdb.errors import UsageError, suggestion
from docdb.mining.predicates import BINS, MODALITIES
from docdb.mining.settings import MOST_OBJECTS, Settings, Side

Reader = Callable[[str, Any], Any]

_MERGED = ("limits", "bins")  # tables whose other entries keep their values
_MOST_QUANTILES = 100


def changed(settings: Settings, values: Mapping[str, Any]) -> Settings:
    """`settings` with the given keys replaced. None stands for a key that was not given."""
    changes = _read_keys("", values, _SETTINGS)
    for key in changes.keys() & _MERGED:
        changes[key] = getattr(settings, key) | changes[key]
    return replace(settings, **changes)


def require_known(key: str, names: Iterable[str], valid: Collection[str], kind: str) -> None:
    for name in names:
        if name not in valid:
            raise UsageError(f"{key}: there is no {kind} {name!r}.{suggestion(name, valid)}")


def require_predicates(settings: Settings, predicates: Collection[str]) -> None:
    """Check the names that can be known only with the database's user-defined predicates."""
    named: dict[str, Iterable[str]] = {"forbidden": settings.forbidden, "limits": settings.limits}
    for key, side in ("antecedent", settings.antecedent), ("consequent", settings.consequent):
        named |= {f"{key}.required": side.required, f"{key}.forbidden": side.forbidden}
    for key, names in named.items():
        valid = [*predicates, *MODALITIES, *["is_a"] * ("." in key)]
        require_known(key, names, valid, "predicate")


def require_levels(settings: Settings, depth: int) -> None:
    for key in "min_support", "min_confidence":
        if (count := len(getattr(settings, key))) not in (1, depth):
            raise UsageError(
                f"{key} has {count} values: give one, or one for each of the {depth} levels."
            )


def _read_keys(prefix: str, values: Mapping[str, Any], readers: dict[str, Reader]) -> dict:
    for key in values:
        if key not in readers:
            if prefix and key in _SETTINGS:
                raise UsageError(f"{prefix}{key} is no setting: put {key} above the first table.")
            raise UsageError(f"{prefix}{key} is no setting.{suggestion(key, readers)}")
    given = {key: value for key, value in values.items() if value is not None}
    return {key: readers[key](prefix + key, value) for key, value in given.items()}


def _checked(expected: str, test: Callable[[Any], bool]) -> Reader:
    def read(key: str, value: Any) -> Any:
        if not test(value):
            raise UsageError(f"{key} must be {expected}, not {value!r}.")
        return value

    return read


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _whole(least: int, most: int | None = None) -> Reader:
    return _checked(
        f"a whole number from {least}" + (f" to {most}" if most else ""),
        lambda value: type(value) is int and least <= value <= (most or value),
    )


def _list_of(read: Reader) -> Reader:
    """One value stands for a list of one."""
    return lambda key, value: tuple(
        read(key, each) for each in (value if isinstance(value, list | tuple) else [value])
    )


def _table_of(read: Reader) -> Reader:
    return lambda key, value: {
        name: read(f"{key}.{name}", each) for name, each in _table(key, value).items()
    }


def _side(key: str, value: Any) -> Side:
    readers = {"required": _names, "forbidden": _names}
    readers |= {"min_literals": _whole(0), "max_literals": _whole(0)}
    return Side(**_read_keys(f"{key}.", _table(key, value), readers))


def _modalities(key: str, value: Any) -> tuple[str, ...]:
    require_known(key, names := _names(key, value), MODALITIES, "modality")
    return names


def _bins(key: str, value: Any) -> dict[str, Any]:
    return _read_keys(f"{key}.", _table(key, value), dict.fromkeys(BINS, _bins_of_measure))


def _bins_of_measure(key: str, value: Any) -> dict[str, float] | int:
    if not isinstance(value, dict):
        return _whole(2, _MOST_QUANTILES)(key, value)
    ends = _table_of(_size)(key, value)
    if not ends or "" in ends or len(set(ends.values())) < len(ends):
        raise UsageError(f"{key} must name its bins, and each must end at another number.")
    return ends


_fraction = _checked("a fraction from 0 to 1", lambda value: _is_number(value) and 0 <= value <= 1)
_size = _checked("a number from 0", lambda value: _is_number(value) and 0 <= value < float("inf"))
_text = _checked("text", lambda value: isinstance(value, str) and "\0" not in value)
_table = _checked("a table", lambda value: isinstance(value, dict))
_names = _list_of(_text)

_SETTINGS: dict[str, Reader] = {
    "targets": _names,
    "where": _text,
    "min_support": _list_of(_fraction),
    "min_confidence": _list_of(_fraction),
    "min_count": _whole(1),
    "min_gain": _fraction,
    "all_rules": _checked("true or false", lambda value: isinstance(value, bool)),
    "max_objects": _whole(1, MOST_OBJECTS),
    "max_literals": _whole(1),
    "modalities": _modalities,
    "forbidden": _names,
    "limits": _table_of(_whole(0)),
    "antecedent": _side,
    "consequent": _side,
    "dictionary_labels": _names,
    "dictionary_size": _whole(0),
    "dictionary_blocks": _whole(1),
    "phrase_count": _whole(0),
    "cut_count": _whole(0, _MOST_QUANTILES),
    "bins": _bins,
    "template_groups": _table_of(_names),
    "max_seconds": _size,
    "max_patterns": _whole(1),
    "max_rules": _whole(1),
    "max_memory_mb": _whole(1),
    "max_disk_mb": _whole(1),
}
