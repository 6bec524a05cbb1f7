"""Lays a page over a template page's print to the pixel, however its paper has stretched."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from docdb.fields.tuning import FIELDS
from docdb.fields.zones.ink import darkness, ink_level, ink_of
from docdb.forms.matching.geometry import halve, map_boxes, scaling, size_of, transform
from docdb.forms.matching.sheet import Sheet

_SAME = np.eye(3)


@dataclass(frozen=True)
class Overlay:
    """A page in the pixels of a print."""

    dark: np.ndarray
    to_page: np.ndarray  # to the page, from 0 to 1, but for the flow
    flow: np.ndarray  # for each cell of a grid, how far its print has strayed

    @classmethod
    def plain(cls, grey: np.ndarray) -> "Overlay":
        """A page in its own pixels."""
        return cls(darkness(grey), scaling(*(1 / np.array(size_of(grey)))), np.zeros((1, 1, 2)))

    @cached_property
    def level(self) -> int:
        return ink_level(self.dark)

    @cached_property
    def ink(self) -> np.ndarray:
        return ink_of(self.dark, self.level)

    def on_page(self, boxes: np.ndarray, onward: np.ndarray = _SAME) -> np.ndarray:
        """Where these boxes of the print are on the page, or where that is mapped `onward`."""
        boxes = np.reshape(boxes, (-1, 4)).astype(float)
        grid = np.array(size_of(self.flow))
        cells = (boxes[:, :2] + boxes[:, 2:]) / 2 / size_of(self.dark) * grid
        x, y = np.clip(cells, 0, grid - 1).astype(int).T
        return map_boxes(onward @ self.to_page, boxes + np.tile(self.flow[y, x], 2))


def lay_over(printed: np.ndarray, grey: np.ndarray, alignment: np.ndarray) -> Overlay:
    """`printed` is a print's darkness; `alignment` maps it to `grey`, both from 0 to 1."""
    size = size_of(printed)
    to_page = alignment @ scaling(*(1 / np.array(size)))
    dark = darkness(Sheet(grey).sample(scaling(*size_of(grey)) @ to_page, size))
    flow = _flow(printed, dark)
    return Overlay(_displaced(dark, flow, cv2.INTER_CUBIC), to_page, flow)


def side_to_decode(printed: np.ndarray, alignment: np.ndarray, page: tuple[float, float]) -> int:
    """The longest side at which a page of this size has about the print's pixels."""
    ends = transform(alignment, np.array([(0.5, 0.25), (0.5, 0.75)])) * page
    points_a_pixel = np.linalg.norm(ends[1] - ends[0]) / (printed.shape[0] / 2)
    return round(min(max(page) / points_a_pixel, 3 * FIELDS.side))


def _flow(printed: np.ndarray, dark: np.ndarray) -> np.ndarray:
    """Lucas and Kanade's method, from coarse to fine, which learns from lines as from letters."""
    columns, rows = np.maximum(np.array(size_of(dark)) // FIELDS.flow_cell, 1)
    flow = np.zeros((rows, columns, 2), np.float32)
    levels = {1: (printed, dark)}
    while (step := max(levels)) < max(FIELDS.flow_steps) and min(levels[step][0].shape) > 8:
        levels[2 * step] = halve(levels[step][0]), halve(levels[step][1])
    for step in filter(levels.__contains__, FIELDS.flow_steps):
        model, page = levels[step]
        flow += step * _correction(model, _displaced(page, flow / step), (columns, rows))
    return flow


def _correction(model: np.ndarray, page: np.ndarray, grid: tuple[int, int]) -> np.ndarray:
    """For each cell, the shift that best explains how the page differs from the model near it."""
    model, page = (cv2.GaussianBlur(each, (0, 0), 1).astype(np.float32) for each in (model, page))
    mx, my, px, py = (
        cv2.Sobel(image, -1, *order, ksize=1, scale=0.5)
        for image in (model, page)
        for order in ((1, 0), (0, 1))
    )

    def cells(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return cv2.resize(first * second, grid, interpolation=cv2.INTER_AREA)

    xx, yy, agreement = cells(mx, mx), cells(my, my), cells(mx, px) + cells(my, py)
    # Entries and stamps say nothing of where the print is.
    energy = (xx + yy) * (cells(px, px) + cells(py, py))
    weight = np.maximum(agreement, 0) ** 4 / (energy**2 + 1)
    gain = (agreement * weight).sum() / (((xx + yy) * weight).sum() + 1e-6)
    error = model - page / max(float(gain), 0.2)
    sums = (
        np.dstack([xx, yy, cells(mx, my), cells(mx, error), cells(my, error)]) * weight[..., None]
    )
    # Where there is no print nearby, what lies further off decides.
    near, far = (cv2.GaussianBlur(sums, (0, 0), n * FIELDS.flow_reach) for n in (1, 3))
    xx, yy, xy, ex, ey = np.moveaxis(near + 0.05 * far, -1, 0)
    damping = 0.002 * (xx + yy).mean() + 1e-6
    xx, yy = xx + damping, yy + damping
    shift = np.dstack([yy * ex - xy * ey, xx * ey - xy * ex]) / (xx * yy - xy * xy)[..., None]
    return np.clip(shift, -1.5, 1.5)


def _displaced(image: np.ndarray, flow: np.ndarray, manner: int = cv2.INTER_LINEAR) -> np.ndarray:
    """The image whose point p shows the point p + flow of this one."""
    offsets = cv2.resize(flow, size_of(image), interpolation=cv2.INTER_LINEAR)
    return cv2.remap(image, offsets, None, manner | cv2.WARP_RELATIVE_MAP)
