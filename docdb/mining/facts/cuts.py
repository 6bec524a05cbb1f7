"""Chooses the points at which numbers and dates are cut, without regard to any group."""

from collections.abc import Sequence
from datetime import date
from decimal import MAX_PREC, ROUND_FLOOR, Decimal, localcontext

from docdb.db.connection import Connection
from docdb.db.queries import query


def write_cuts(conn: Connection, run_id: int, count: int) -> None:
    cuts = [
        (run_id, predicate, name, kind, cut)
        for predicate, name, kind, values in conn.execute(query("mining/ordered_values"))
        for cut in choose_cuts(values, kind, count)
    ]
    conn.cursor().executemany("INSERT INTO docdb_store.cuts VALUES (%s, %s, %s, %s, %s)", cuts)


def choose_cuts(values: Sequence[Decimal], kind: str, count: int) -> list[str]:
    """Near each of `count` quantiles, a round value in the widest gap. Dates come as ordinals."""
    steps = [place for place in range(1, len(values)) if values[place - 1] < values[place]]
    if len(steps) > count:
        stride = len(values) / (count + 1)
        quantiles = (stride * number for number in range(1, count + 1))
        steps = sorted({_widest_gap(values, steps, each, stride / 4) for each in quantiles})
    roundest = _roundest_date if kind == "date" else _roundest_number
    return [roundest(values[place - 1], values[place]) for place in steps]


def _widest_gap(values: Sequence[Decimal], steps: list[int], place: float, reach: float) -> int:
    near = [each for each in steps if abs(each - place) <= reach]
    if not near:
        return min(steps, key=lambda each: abs(each - place))
    return max(near, key=lambda each: (values[each] - values[each - 1], -abs(each - place)))


def _roundest_number(low: Decimal, high: Decimal) -> str:
    """Above `low`, and not above `high`."""
    if low == 0 and high >= 1:  # none against some
        return "1"
    unit = Decimal(1).scaleb(max(abs(low), abs(high)).adjusted() + 1)
    with localcontext(prec=MAX_PREC):  # a long serial number is a number too
        while (cut := high.quantize(unit, ROUND_FLOOR)) <= low:
            unit = unit.scaleb(-1)
    return f"{cut:f}"


def _roundest_date(low: Decimal, high: Decimal) -> str:
    day = date.fromordinal(int(high))
    choices = day.replace(month=1, day=1), day.replace(day=1), day
    return next(each for each in choices if each.toordinal() > low).isoformat()
