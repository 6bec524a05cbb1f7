"""Reads and writes COCO's JSON, the format of annotation tools."""

import json
import math
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from docdb.box import Box
from docdb.db.rows import Rows
from docdb.errors import InputError
from docdb.output_files import written_whole
from docdb.text.spelling import UNREADABLE

# Tools drop keys that they do not know and may prefix names, but they keep a name's end.
_EXPORTED_NAME = re.compile(r"\.(?P<sha256>[0-9a-f]{12})\.p(?P<page>\d+)\.png$")
_MOST_ANNOTATIONS = 5000  # on one page; a box for each word of a crowded page makes 2,000
_IMAGE_SIDE = 1600  # pixels: about 140 dpi, at which footnotes can be read


@dataclass(frozen=True)
class Annotation:
    box: Box  # 0 to 1 on its image
    category: str
    supercategory: str | None
    text: str | None


@dataclass(frozen=True)
class AnnotatedPage:
    """`sha256` is the start of the document's hash, where the image is one that docdb named."""

    name: str
    sha256: str | None
    page_number: int
    annotations: list[Annotation]


def read_coco(path: Path) -> list[AnnotatedPage]:
    """The images of a COCO file that have annotations."""
    try:
        return _pages(json.loads(path.read_bytes()))
    except KeyError as error:
        raise InputError(f"{path} is not complete COCO: {error} is missing.") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} is not COCO JSON: {error}.") from error


def image_name(page: dict[str, Any]) -> str:
    stem = re.sub(r"[^\w-]+", "_", Path(page["name"]).stem)[:50]
    return f"{stem}.{page['sha256'][:12]}.p{page['page_number']}.png"


def image_size(page: dict[str, Any]) -> tuple[int, int]:
    scale = _IMAGE_SIDE / max(page["width"], page["height"])
    return max(1, round(page["width"] * scale)), max(1, round(page["height"] * scale))


def write_coco(path: Path, pages: Rows, blocks: Rows, labels: Rows) -> None:
    sizes = {page["page_id"]: image_size(page) for page in pages}
    numbers = {row["label"]: number for number, row in enumerate(labels, 1)}
    images = [
        {"id": page["page_id"], "file_name": image_name(page)}
        | dict(zip(("width", "height"), sizes[page["page_id"]], strict=True))
        for page in pages
    ]
    categories = [
        {"id": numbers[row["label"]], "name": row["label"], "supercategory": row["parent"] or ""}
        for row in labels
    ]
    annotations = [
        _written(block, sizes[block["page_id"]], numbers[block["label"]]) for block in blocks
    ]
    content = {"images": images, "categories": categories, "annotations": annotations}
    with written_whole(path) as stream:
        stream.write(json.dumps(content, indent=1).encode())


def _written(block: dict[str, Any], size: tuple[int, int], category: int) -> dict[str, Any]:
    box = Box(block["x0"], block["y0"], block["x1"], block["y1"]).scaled(*size)
    return {
        "id": block["block_id"],
        "image_id": block["page_id"],
        "category_id": category,
        "bbox": [round(value, 2) for value in (box.x0, box.y0, box.width, box.height)],
        "segmentation": [],  # a box has none, but CVAT refuses an annotation without the key
        "area": round(box.area, 2),
        "iscrowd": 0,
        "score": block["label_confidence"],
        "text": block["text"],
    }


def _pages(content: Any) -> list[AnnotatedPage]:
    if not isinstance(content, dict):
        raise ValueError("it must be an object with images, annotations and categories")
    images, categories = (
        {str(each["id"]): each for each in content[key]} for key in ("images", "categories")
    )
    by_image = defaultdict(list)
    for entry in content["annotations"]:
        image, category = str(entry["image_id"]), str(entry["category_id"])
        if image not in images or category not in categories:
            raise ValueError(f"an annotation's image {image} or category {category} is not listed")
        by_image[image].append(_annotation(entry, images[image], categories[category]))
    return [_page(images[image], annotations) for image, annotations in by_image.items()]


def _page(image: dict[str, Any], annotations: list[Annotation]) -> AnnotatedPage:
    name = UNREADABLE.sub("", PureWindowsPath(image["file_name"]).name)  # takes both slashes
    if len(annotations) > _MOST_ANNOTATIONS:
        raise InputError(f"{name} has more than {_MOST_ANNOTATIONS:,} annotations on one page.")
    if exported := _EXPORTED_NAME.search(name):
        return AnnotatedPage(name, exported["sha256"], int(exported["page"]), annotations)
    return AnnotatedPage(name, None, int(image.get("page_number", 1)), annotations)


def _annotation(
    entry: dict[str, Any], image: dict[str, Any], category: dict[str, Any]
) -> Annotation:
    numbers = [float(value) for value in (*entry["bbox"], image["width"], image["height"])]
    if len(numbers) != 6 or not all(map(math.isfinite, numbers)) or min(numbers[2:]) < 0:
        raise ValueError(f"{entry['bbox']} is no box of x, y, width and height")
    x, y, width, height, across, down = numbers
    if not (across and down and x <= across and y <= down and x + width >= 0 and y + height >= 0):
        raise ValueError(f"the box {entry['bbox']} lies outside {image['file_name']}")
    box = Box(x, y, x + width, y + height).within(across, down)
    text = entry.get("text")
    text = (
        None if text is None else UNREADABLE.sub(" ", str(text)).encode(errors="replace").decode()
    )
    name = "" if category["name"] is None else str(category["name"])
    return Annotation(box, name, str(category.get("supercategory") or ""), text)
