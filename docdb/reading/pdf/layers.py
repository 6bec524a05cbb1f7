"""Which of a PDF's layers (its optional content) a viewer shows when it opens the file."""

from typing import Any

import pikepdf

_DEEPEST = 32  # levels of a condition on layers; a deeper one is a loop


class Layers:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        properties = entry(pdf.Root, "/OCProperties")
        default = entry(properties, "/D")
        turned_on, turned_off = (_ids(entry(default, key)) for key in ("/ON", "/OFF"))
        self._hidden = set()
        for layer in listed(entry(properties, "/OCGs")):
            is_on = entry(default, "/BaseState") != "/OFF" or layer.objgen in turned_on
            state = entry(entry(entry(layer, "/Usage"), "/View"), "/ViewState")
            if state == "/OFF" or not is_on or layer.objgen in turned_off:
                self._hidden.add(layer.objgen)

    @property
    def hides_any(self) -> bool:
        return bool(self._hidden)

    def hides(self, condition: Any) -> bool:
        """Whether content is hidden that has this layer, or condition on layers, as its /OC."""
        if not isinstance(condition, pikepdf.Dictionary):
            return False
        if condition.get("/Type") != "/OCMD":
            return condition.objgen in self._hidden
        if "/VE" in condition:
            return not self._holds(condition["/VE"], _DEEPEST)
        are_on = [layer.objgen not in self._hidden for layer in listed(condition.get("/OCGs"))]
        shows = {"/AllOn": all(are_on), "/AnyOff": not all(are_on), "/AllOff": not any(are_on)}
        return bool(are_on) and not shows.get(str(condition.get("/P")), any(are_on))

    def _holds(self, expression: Any, depth: int) -> bool:
        if not isinstance(expression, pikepdf.Array) or not len(expression) or not depth:
            return getattr(expression, "objgen", None) not in self._hidden
        operator, *operands = expression
        values = [self._holds(operand, depth - 1) for operand in operands]
        return {"/And": all(values), "/Or": any(values)}.get(str(operator), not any(values))


def entry(holder: Any, key: str) -> Any:
    """A key's value; None if it is missing, or if what should be a dictionary is none."""
    return holder.get(key) if isinstance(holder, pikepdf.Dictionary | pikepdf.Stream) else None


def listed(value: Any) -> list[Any]:
    """The dictionaries of an array, or one that stands alone."""
    items = list(value) if isinstance(value, pikepdf.Array) else [value]
    return [item for item in items if isinstance(item, pikepdf.Dictionary)]


def _ids(value: Any) -> set[tuple[int, int]]:
    return {layer.objgen for layer in listed(value)}
