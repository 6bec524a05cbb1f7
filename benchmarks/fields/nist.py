"""Model-labelled zones for NIST's 1988 form 1040, and the true values in its .fmt files."""

from collections.abc import Iterator
from pathlib import Path

from docdb.box import Box

_PREFIX = "1040_1_"
_SIZE = 952, 1238  # of the picture of the first example on which the boxes were drawn

_TEXTS = {
    "L_H1_V2": (210, 105, 712, 129),
    "L_H2_V2": (718, 110, 882, 131),
    "L_H1_V3": (210, 141, 712, 166),
    "L_H2_V3": (718, 143, 882, 168),
    "L_H1_V4": (210, 179, 710, 204),
    "6b_H2": (842, 378, 882, 400),
    "6c_H6_V1": (842, 446, 882, 468),
    "6e": (846, 568, 876, 592),
    "29_V1": (392, 1064, 538, 1084),
    "29_H1_V2": (332, 1084, 518, 1103),
}
_TICKS = {
    "L_H1_V5": (579, 205, 612, 223),
    "L_H2_V5": (680, 205, 718, 223),
    "L_H1_V6": (579, 223, 612, 241),
    "L_H2_V6": (680, 223, 718, 241),
    "1": (210, 242, 244, 261),
    "2": (210, 261, 244, 280),
    "3_H1": (210, 280, 244, 299),
    "4_H1": (210, 299, 244, 334),
    "5_H1": (210, 334, 244, 352),
    "6a": (207, 356, 224, 372),
    "6b_H1": (207, 388, 224, 404),
    "6d": (720, 561, 736, 577),
}
_DEPENDANTS = {"H1": (204, 388), "H3": (434, 567), "H4": (568, 662), "H5": (664, 735)}
_DEPENDANT_ROWS = 446, 465, 484, 503, 521, 540, 559
# The left and right of a column of amounts, and the foot of each of its lines.
_AMOUNTS = {
    (746, 879): {
        **{"7": 617, "8a": 636, "9": 673, "10": 692, "11": 710, "12": 730, "13": 750, "14": 768},
        **{"15": 787, "16b": 806, "17b": 825, "18": 844, "19": 862, "20": 881, "21b": 918},
        **{"22_H2": 937, "23": 955, "30": 1123, "31": 1161},
    },
    (577, 710): {
        **{"8b": 654, "21a": 898, "24": 972, "25a": 991, "25b": 1009, "26": 1028, "27": 1047},
        **{"28": 1066, "29_H2_V2": 1103},
    },
}
_LINE = 19


def nist_zones() -> Iterator[tuple[str, str, Box]]:
    """Each field's name, kind and box."""
    texts = dict(_TEXTS)
    for column, (left, right) in _DEPENDANTS.items():
        for row, foot in enumerate(_DEPENDANT_ROWS[1:], 1):
            texts[f"6c_{column}_V{row}"] = left, foot - _LINE, right, foot
    for (left, right), feet in _AMOUNTS.items():
        texts |= {name: (left, foot - _LINE, right, foot) for name, foot in feet.items()}
    for kind, boxes in ("text", texts), ("checkbox", _TICKS):
        for name, (x0, y0, x1, y1) in boxes.items():
            yield name, kind, Box(x0, y0, x1, y1).within(*_SIZE)


def nist_values(image: Path) -> dict[str, str | bool]:
    lines = image.with_suffix(".fmt").read_text(encoding="ascii").splitlines()
    entries = dict(line.removeprefix(_PREFIX).partition(" ")[::2] for line in lines)
    return {name: bool(text) if name in _TICKS else text for name, text in entries.items()}
