"""Finds charts by the numbers along their axes, since a chart's grid can pass for a table's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from docdb.box import Box
from docdb.layout.geometry import hull
from docdb.layout.tables.phrases import Phrase
from docdb.layout.tables.rules import Rules


@dataclass(frozen=True)
class ChartSettings:
    """Lengths are in the labels' font size."""

    least_ticks: int = 4
    unevenness: float = 0.25  # by which the distances between ticks may differ
    reach: float = 2.5  # from the labels to the axis, and from the axis down to the labels under it
    slack: float = 0.5  # by which a label may miss its tick
    least_width: float = 8.0
    rounding: float = 0.02  # share of a step by which a tick's number may be off
    most_steps: int = 100  # from zero to a scale of whole numbers; years lie further


SETTINGS = ChartSettings()
_TICK = re.compile(r"[$\u20ac\u00a3]?(-?\d{1,9}(?:[.,]\d{1,3})*) ?[%kKM]?")
_GROUPING = re.compile(r"[, ](?=\d{3}\b)")


def find_charts(phrases: list[Phrase], rules: Rules) -> list[Box]:
    """The boxes of the plots that have a scale to their left, with their labels."""
    flush = defaultdict(list)
    for phrase in phrases:
        if phrase.is_value and (number := _tick_value(phrase.text)) is not None:
            flush[round(phrase.x1 / phrase.size)].append((phrase, number))
    charts = []
    for place in flush:
        ticks = sorted(flush[place] + flush.get(place + 1, []), key=lambda tick: -tick[0].y)
        start = 0
        while start + SETTINGS.least_ticks <= len(ticks):
            end = start + SETTINGS.least_ticks
            while end <= len(ticks) and _is_axis(ticks[start:end]):
                end += 1
            if end > start + SETTINGS.least_ticks:
                charts += _plot([tick[0] for tick in ticks[start : end - 1]], rules)
            start = max(start + 1, end - SETTINGS.least_ticks)
    return charts


def has_axis(grid: list[list[str]]) -> bool:
    """Whether the last row is a scale from zero, or the first column opens with one that falls."""
    under = _tick_values(grid[-1])
    beside = _tick_values([row[0] for row in grid if row[0]][: SETTINGS.least_ticks])
    return bool(
        (under and under[0] == 0 and _is_scale(under)) or (beside and _is_scale(beside[::-1]))
    )


def _tick_values(texts: list[str]) -> list[float]:
    """The numbers in some cells; none unless they are enough, and nothing else is among them."""
    ticks = [_tick_value(text) for text in texts if text]
    numbers = [tick for tick in ticks if tick is not None]
    return numbers if len(numbers) == len(ticks) >= SETTINGS.least_ticks else []


def _tick_value(text: str) -> float | None:
    found = _TICK.fullmatch(_GROUPING.sub("", text.replace("\u2212", "-")))
    digits = found[1].replace(",", ".") if found else ".."
    return float(digits) if digits.count(".") < 2 else None


def _is_scale(numbers: Sequence[float]) -> bool:
    """Whether numbers go up in equal steps, on a scale that has a zero."""
    step = numbers[1] - numbers[0]
    return (
        step > 0
        and all(abs(b - a - step) < SETTINGS.rounding * step for a, b in pairwise(numbers))
        and abs(numbers[0] / step - round(numbers[0] / step)) < SETTINGS.rounding
        and (step < 1 or abs(numbers[0] / step) < SETTINGS.most_steps)
    )


def _is_axis(ticks: list[tuple[Phrase, float]]) -> bool:
    if not _is_scale([number for _, number in ticks]):
        return False
    steps = [a.y - b.y for (a, _), (b, _) in pairwise(ticks)]
    return max(steps) - min(steps) < SETTINGS.unevenness * ticks[0][0].size


def _plot(labels: list[Phrase], rules: Rules) -> list[Box]:
    """The plot beside a scale: as wide as the rule that starts level with one of its labels."""
    scale, size = hull(label.box for label in labels), labels[0].size
    reach, slack = SETTINGS.reach * size, SETTINGS.slack * size
    ends = [
        right
        for y, left, right in rules.level.tolist()
        if scale.x1 - slack < left < scale.x1 + reach
        and right - left > SETTINGS.least_width * size
        and any(abs(label.y - y) < slack for label in labels)
    ]
    return [Box(scale.x0, scale.y0, max(ends), scale.y1 + reach)] if ends else []
