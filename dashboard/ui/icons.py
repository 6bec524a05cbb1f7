"""Line icons on a grid of 24, drawn as masks so that they take the colour of the text."""

from urllib.parse import quote

from dash import html

_STROKES = {
    "add": "M12 5v14M5 12h14",
    "alert": "M12 4 2.5 20h19zM12 10v4M12 17v.1",
    "back": "M19 12H5M11 6l-6 6 6 6",
    "check": "m5 13 4.5 4.5L19 7",
    "close": "m6 6 12 12M18 6 6 18",
    "documents": "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h4",
    "down": "m5 9 7 7 7-7",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "grid": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
    "groups": "M4 9h11v12H4zM7 6h11v11M10 3h11v11",
    "findings": "M4 20V10h4v10M10 20V4h4v16M16 20v-7h4v7M2 20h20",
    "history": "M4 12a8 8 0 1 0 2.5-5.8M4 3v4.5h4.5M12 8v4.5l3 2",
    "join": "M12 3v6M9 6l3 3 3-3M12 21v-6M9 18l3-3 3 3M4 12h16",
    "pin": "M9 4h6l-1 6 4 4H6l4-4zM12 14v7",
    "split": "M12 9V3M9 6l3-3 3 3M12 15v6M9 18l3 3 3-3M4 12h16",
    "values": "M3 5h18v14H3zM3 10h18M3 14.5h18M9 5v14",
    "list": "M4 6h16M4 12h16M4 18h16",
    "moon": "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
    "next": "m9 5 7 7-7 7",
    "overview": "M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z",
    "play": "M7 5v14l12-7z",
    "previous": "m15 5-7 7 7 7",
    "remove": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "retry": "M19 8a8 8 0 1 0 1 5M20 3v5h-5",
    "review": "M3 13 6 5h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
    "rules": "M3 4h8v6H3zM13 14h8v6h-8zM7 10v7h6",
    "search": "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 20 20",
    "sql": "M3 5h18v14H3zM7 10l3 2.5L7 15M13 15h4",
    "subtract": "M5 12h14",
    "sun": "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5"
    "M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5",
    "templates": "M4 4h16v16H4zM4 9h16M10 9v11",
    "up": "m5 15 7-7 7 7",
    "upload": "M12 16V5M7 9l5-5 5 5M5 20h14",
}
_DRAWING = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='black'"
    " stroke-width='1.8' stroke-linecap='round' stroke-linejoin='round'><path d='{}'/></svg>"
)


def icon(name: str) -> html.Span:
    drawing = quote(_DRAWING.format(_STROKES[name]), safe=" '=:/")
    return html.Span(className="icon", style={"--icon": f'url("data:image/svg+xml,{drawing}")'})
