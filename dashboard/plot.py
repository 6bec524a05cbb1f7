"""Rules by support and confidence. Selecting on the plot narrows the table."""

from dash import dcc, html

from docdb.api.browsing_rules import RuleFilter
from docdb.dashboard.visit import Row, here
from docdb.dashboard.widgets import Content, card, muted

# These read on both themes, so the figure need not know which is in force.
_INK, _GRID, _CHOSEN, _OTHER = "#7d8893", "#7d889330", "#17a398b0", "#7d889350"
_PIXELS = 5, 17  # across the dot of one rule, and of the fullest cell


def plot(cells: list[Row], wanted: RuleFilter) -> Content:
    """A dot stands for all the rules of its cell."""
    unboxed = here(x0=None, x1=None, y0=None, y1=None, offset=None)
    graph = dcc.Graph(
        id={"plot": unboxed},
        figure={"data": [_dots(cells)], "layout": _layout()},
        config={"displayModeBar": False, "doubleClick": False},
        className="plot",
        responsive=True,
    )
    is_boxed = (wanted.x0, wanted.x1, wanted.y0, wanted.y1) != (0, 1, 0, 1)
    aside = html.A("Select all", href=unboxed) if is_boxed else muted("drag to select")
    return card("Support and confidence", graph, aside=aside)


def _dots(cells: list[Row]) -> Row:
    counts = [cell["rules"] for cell in cells]
    (least, most), fullest = _PIXELS, max([2, *counts])
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [cell["x"] for cell in cells],
        "y": [cell["y"] for cell in cells],
        "customdata": counts,
        "marker": {
            "size": [round(least + (most - least) * ((n - 1) / fullest) ** 0.5, 1) for n in counts],
            "color": [_CHOSEN if cell["is_chosen"] else _OTHER for cell in cells],
            "line": {"width": 0},
        },
        "cliponaxis": False,
        "hovertemplate": "Rules: %{customdata:,}<br>Support %{x:.0%}, confidence %{y:.0%}<extra></extra>",
    }


def _layout() -> Row:
    axis = {"tickformat": ".0%", "gridcolor": _GRID, "zeroline": False, "nticks": 6}
    return {
        "xaxis": axis | {"title": {"text": "Support", "standoff": 6}},
        "yaxis": axis | {"title": {"text": "Confidence", "standoff": 6}},
        "margin": {"l": 54, "r": 10, "t": 10, "b": 40},
        "font": {"color": _INK, "size": 11, "family": "inherit"},
        "paper_bgcolor": "#0000",
        "plot_bgcolor": "#0000",
        "dragmode": "select",
        "clickmode": "event+select",
        "hovermode": "closest",
    }
