"""All that a PDF's page paints, taken out of the forms in which it is grouped."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from docdb.reading.pdf import calls


@dataclass(frozen=True)
class Objects:
    """Texts, paths, images and shadings, in the order of painting. The page itself is form 0."""

    addresses: np.ndarray
    kinds: np.ndarray
    forms: np.ndarray  # the number of the innermost form around each
    matrices: np.ndarray  # for each form, the 3 x 3 map from its coordinates to the page's
    are_clipped: np.ndarray  # for each form, whether a clip may cut into it

    @classmethod
    def on(cls, page: Any) -> "Objects":
        found = _Walk(calls.objects_of(page))
        onward = calls.matrices(calls.object_matrix, [found.groups]).reshape(-1, 3, 2)
        matrices = np.tile(np.eye(3), (len(onward) + 1, 1, 1))
        matrices[1:, :2] = onward.transpose(0, 2, 1)
        are_clipped = [False, *(calls.clip_size(calls.object_clip(at)) > 0 for at in found.groups)]
        for form, parent in enumerate(found.parents, 1):
            if parent:
                matrices[form] = matrices[parent] @ matrices[form]
                are_clipped[form] |= are_clipped[parent]
        kinds, forms = np.array(found.kinds, int), np.array(found.forms, int)
        return cls(
            np.array(found.addresses, np.uint64), kinds, forms, matrices, np.array(are_clipped)
        )


class _Walk:
    """Lists objects in plain Python: a chart may have a form for each of thousands of points."""

    def __init__(self, outermost: list[int]) -> None:
        self.addresses, self.kinds, self.forms = list[int](), list[int](), list[int]()
        self.groups, self.parents = list[int](), list[int]()  # each form's address and outer form
        self._visit(outermost, 0)

    def _visit(self, objects: list[int], form: int) -> None:
        for address, kind in zip(objects, map(calls.object_type, objects), strict=True):
            if kind == raw.FPDF_PAGEOBJ_FORM:
                self.groups.append(address)
                self.parents.append(form)
                self._visit(calls.objects_in(address), len(self.groups))
            else:
                self.addresses.append(address)
                self.kinds.append(kind)
                self.forms.append(form)
