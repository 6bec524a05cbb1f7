"""Pictures of stored pages and blocks, as Pillow's images, which a notebook shows."""

import zlib
from dataclasses import dataclass

from PIL import Image, ImageColor, ImageDraw, ImageFont

from docdb.box import Box
from docdb.db.connection import Connection
from docdb.db.queries import fetch, query
from docdb.errors import InputError
from docdb.layout.geometry import cropped
from docdb.originals import upright_image


@dataclass(frozen=True)
class PictureSettings:
    """Lengths are in points."""

    margin: float = 2  # around a block, so that no letter is cut or covered
    label_size: float = 7
    tint: int = 28  # out of 255: how much of its colour a block's inside gets


SETTINGS = PictureSettings()


def draw_page(conn: Connection, document_id: int, page_number: int, dpi: float) -> Image.Image:
    """An upright page, with each block framed and labelled in its label's colour."""
    sql = "SELECT * FROM docdb.pages WHERE document_id = %s AND page_number = %s"
    if not (pages := fetch(conn, sql, [document_id, page_number])):
        raise InputError(f"Document {document_id} has no finished page {page_number}.")
    (page,), scale = pages, dpi / 72
    side = round(scale * max(page["width"], page["height"]))
    image = Image.fromarray(upright_image(conn, page["page_id"], side, colour=True))
    pen, font = ImageDraw.Draw(image, "RGBA"), ImageFont.load_default(SETTINGS.label_size * scale)
    sql = "SELECT x0, y0, x1, y1, label, block_type FROM docdb.blocks WHERE page_id = %s"
    for *edges, label, block_type in conn.execute(sql, [page["page_id"]]):
        if block_type.endswith("_line"):
            continue
        box = Box(*edges).scaled(*image.size).grown(*[SETTINGS.margin * scale] * 2)
        colour = ImageColor.getrgb(f"hsl({zlib.crc32(label.encode()) % 360}, 70%, 35%)")
        pen.rectangle(box, fill=(*colour, SETTINGS.tint), outline=colour)
        pen.rectangle(pen.textbbox((box.x1, box.y0), label, font, "rd"), fill=colour)
        pen.text((box.x1, box.y0), label, "white", font, "rd")
    return image


def crop_block(conn: Connection, block_id: int, dpi: float) -> Image.Image:
    """A block as its upright page shows it."""
    if (found := conn.execute(query("layout/block_place"), [block_id]).fetchone()) is None:
        raise InputError(f"There is no block {block_id}.")
    (page_id, width, height, *edges), scale = found, dpi / 72
    pixels = upright_image(conn, page_id, round(scale * max(width, height)), colour=True)
    box = Box(*edges).scaled(width, height).grown(SETTINGS.margin, SETTINGS.margin)
    return Image.fromarray(cropped(pixels, box.scaled(scale, scale))[0])
