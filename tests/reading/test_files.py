import io
import struct
import zlib

import numpy as np
import pillow_heif
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from docdb.errors import InputError
from docdb.reading.files import open_file
from docdb.reading.formats import CutShort, NeedsPassword
from docdb.reading.pose import Pose
from tests.files import image_bytes, pdf_bytes, picture, tiff_bytes

pillow_heif.register_heif_opener()


def first_page(data, side=550, password=None):
    with open_file(io.BytesIO(data), password) as pages:
        return pages[0].grey(side)


def assert_shows_the_picture(data):
    expected = np.asarray(picture().resize((425, 550), Image.Resampling.BOX), dtype=int)
    found = first_page(data)
    assert found.shape == expected.shape
    assert np.abs(found - expected).mean() < 2


@pytest.mark.parametrize(
    ("image_format", "mode"),
    [
        *[("PNG", mode) for mode in ("1", "L", "P", "RGB", "RGBA", "LA")],
        *[("JPEG", mode) for mode in ("L", "RGB", "CMYK")],
        *[("TIFF", mode) for mode in ("1", "L", "RGB", "CMYK")],
        *[(name, "RGB") for name in ("WEBP", "HEIF", "JPEG2000", "BMP", "GIF", "PDF")],
    ],
)
def test_every_format_gives_the_same_page(image_format, mode):
    assert_shows_the_picture(image_bytes(picture().convert(mode), image_format))


@pytest.mark.parametrize("image_format", ["PNG", "TIFF"])
def test_sixteen_bits_are_scaled_and_not_clipped(image_format):
    ramp = np.tile(np.linspace(0, 65535, 256).astype(np.uint16), (256, 1))
    found = first_page(image_bytes(Image.fromarray(ramp), image_format), side=256)
    assert found[0].tolist() == list(range(256))


def test_what_is_transparent_is_paper():
    ink = Image.new("RGBA", picture().size, "black")
    ink.putalpha(picture().point(lambda value: 255 - value))
    assert_shows_the_picture(image_bytes(ink, "PNG"))


@pytest.mark.parametrize("image_format", ["JPEG", "TIFF", "PNG", "WEBP"])
@pytest.mark.parametrize(("orientation", "turn"), [(3, 180), (6, 90), (8, 270)])
def test_exif_turns_are_applied(image_format, orientation, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = picture().rotate(turn, expand=True)
    assert_shows_the_picture(image_bytes(stored, image_format, exif=exif))


def test_a_fax_with_unequal_resolutions_gets_square_pixels():
    fax = picture().resize((1700, 1100), Image.Resampling.NEAREST)
    assert_shows_the_picture(image_bytes(fax, "TIFF", dpi=(200, 100)))


def test_a_tiff_has_all_its_pages_in_any_order():
    with open_file(io.BytesIO(tiff_bytes(3))) as pages:
        images = [page.grey(550) for page in reversed(list(pages))]
    expected = [
        first_page(image_bytes(picture(f"Sheet {n}").convert("1"), "PNG")) for n in (2, 1, 0)
    ]
    assert np.array_equal(images, expected)


def test_a_pdf_page_is_cropped_and_rotated_as_declared():
    document = pypdfium2.PdfDocument(pdf_bytes())
    page = document[0]
    page.set_cropbox(0, 500, 400, 800)
    page.set_rotation(90)
    document.save(stream := io.BytesIO())
    with open_file(stream) as pages:
        assert (pages[0].width, pages[0].height) == (300, 400)


def test_filled_form_fields_are_drawn():
    def ink(value):
        canvas = Canvas(stream := io.BytesIO())
        canvas.acroForm.textfield(name="name", value=value, x=100, y=600, width=300)
        canvas.showPage()
        canvas.save()
        return (first_page(stream.getvalue(), side=1100) < 128).sum()

    assert ink("WWWWWWWW") > ink("") + 100


def test_only_scans_have_a_native_size():
    with open_file(io.BytesIO(pdf_bytes())) as pages:
        assert pages[0].native_side is None
    with open_file(io.BytesIO(image_bytes(picture(), "PDF", resolution=100))) as pages:
        assert pages[0].native_side == 1100


def test_a_password_is_asked_for_only_where_it_is_needed():
    locked = pdf_bytes(encrypt=StandardEncryption("sesame"))
    with pytest.raises(NeedsPassword, match="needs a password"):
        first_page(locked)
    with pytest.raises(NeedsPassword, match="does not open with that password"):
        first_page(locked, password="barley")
    restricted = pdf_bytes(encrypt=StandardEncryption("", ownerPassword="owner", canCopy=0))
    for page in (first_page(locked, password="sesame"), first_page(restricted)):
        assert np.array_equal(page, first_page(pdf_bytes()))


WHOLE = {
    "PDF": pdf_bytes(pages=3),
    "TIFF": tiff_bytes(3),
    "plain TIFF": tiff_bytes(3, compression=None),
    **{name: image_bytes(picture(), name) for name in ("JPEG", "PNG", "WEBP", "BMP")},
}


@pytest.mark.parametrize("name", WHOLE)
@given(share=st.floats(0, 1))
def test_a_file_cut_anywhere_is_known_to_be_cut(name, share):
    whole = WHOLE[name]
    with (
        pytest.raises(CutShort),
        open_file(io.BytesIO(whole[: 16 + int(share * (len(whole) - 64))])),
    ):
        pass


@pytest.mark.parametrize("name", ["PDF", "TIFF", "JPEG", "PNG"])
def test_a_file_made_at_full_size_and_half_filled_is_known_to_be_cut(name):
    whole = WHOLE[name]
    half = whole[: len(whole) // 2].ljust(len(whole), b"\0")
    with pytest.raises(CutShort), open_file(io.BytesIO(half)):
        pass


def test_a_png_with_damaged_pixels_is_refused():
    whole = WHOLE["PNG"]
    with pytest.raises(InputError, match="damaged"):
        first_page(whole[:200] + bytes(500) + whole[700:])


def test_a_pdf_cut_in_a_later_revision_is_not_read_as_the_earlier_one():
    with pytest.raises(CutShort):
        first_page(pdf_bytes() + b"12 0 obj\n<< /Type /Page")


@pytest.mark.parametrize("name", ["PDF", "JPEG", "PNG"])
def test_bytes_after_the_end_do_no_harm(name):
    assert np.array_equal(first_page(WHOLE[name] + b"\n<html>trailer"), first_page(WHOLE[name]))


@pytest.mark.parametrize(
    ("variable", "data"),
    [
        ("DOCDB_MAX_PAGES", pdf_bytes(pages=2)),
        ("DOCDB_MAX_PAGES", tiff_bytes(2)),
        ("DOCDB_MAX_MEGAPIXELS", image_bytes(Image.new("1", (2000, 2000)), "PNG")),
        ("DOCDB_MAX_MEGAPIXELS", image_bytes(Image.new("1", (2000, 2000)), "PDF")),
        ("DOCDB_MAX_FILE_MEGABYTES", image_bytes(Image.new("L", (1100, 1100)), "BMP")),
    ],
    ids=["PDF pages", "TIFF pages", "image pixels", "PDF pixels", "bytes"],
)
def test_a_refusal_names_its_limit(variable, data, tmp_path, monkeypatch):
    monkeypatch.setenv(variable, "1")
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError, match=variable), open_file(tmp_path / "file") as pages:
        pages[0].grey(100)


@given(
    rotation=st.sampled_from([0, 90, 180, 270]),
    skew=st.floats(-8, 8),
    x=st.integers(40, 160),
    y=st.integers(40, 260),
)
def test_a_pose_moves_pixels_where_its_matrix_says(rotation, skew, x, y):
    image = np.full((300, 200), 255, np.uint8)
    image[y - 2 : y + 2, x - 2 : x + 2] = 0
    pose = Pose(rotation, skew)
    found = np.argwhere(pose.apply(image) < 128).mean(axis=0)[::-1] + 0.5
    assert np.allclose(found, pose.matrix(200, 300) @ (x, y, 1), atol=1)


def test_a_lab_tiff_gives_the_same_page():
    assert_shows_the_picture(image_bytes(picture().convert("RGB").convert("LAB"), "TIFF"))


def big_endian_big_tiff(images):
    """Each image in two packed strips, with its directory after them."""
    data, link = bytearray(b"MM\0+" + struct.pack(">HHQ", 8, 0, 0)), 8
    for image in images:
        (width, height), pixels, start = image.size, image.tobytes(), len(data)
        strips = [
            zlib.compress(half) for half in (pixels[: len(pixels) // 2], pixels[len(pixels) // 2 :])
        ]
        data += struct.pack(">4Q", start + 32, start + 32 + len(strips[0]), *map(len, strips))
        data += b"".join(strips)
        shorts = {256: width, 257: height, 258: 8, 259: 8, 262: 1, 278: height // 2}
        tags = {tag: (3, 1, struct.pack(">H", value)) for tag, value in shorts.items()}
        tags |= {
            tag: (16, 2, struct.pack(">Q", at)) for tag, at in ((273, start), (279, start + 16))
        }
        tags |= dict.fromkeys((282, 283), (5, 1, struct.pack(">II", 200, 1)))
        struct.pack_into(">Q", data, link, len(data))
        data += struct.pack(">Q", len(tags))
        data += b"".join(struct.pack(">HHQ8s", tag, *tags[tag]) for tag in sorted(tags))
        link, data = len(data), data + bytes(8)
    return bytes(data)


def test_a_big_endian_big_tiff_has_its_pages_and_their_size():
    images = [picture("First"), picture("Second")]
    data = big_endian_big_tiff(images)
    with open_file(io.BytesIO(data)) as pages:
        assert np.array_equal([page.grey(1100) for page in pages], images)
        assert (pages[1].width, pages[1].height) == (306, 396)
    with pytest.raises(CutShort):
        first_page(data[:-40])


def test_every_image_of_a_heic_is_a_page():
    first, second = picture().resize((340, 440)), picture().resize((440, 340))
    data = image_bytes(first, "HEIF", save_all=True, append_images=[second])
    with open_file(io.BytesIO(data)) as pages:
        assert [page.grey(440).shape for page in pages] == [(440, 340), (340, 440)]


def test_resolutions_without_a_unit_give_the_shape_of_the_pixels():
    fax = picture().resize((1700, 1100), Image.Resampling.NEAREST)
    options = {"resolution_unit": 1, "x_resolution": 200, "y_resolution": 100}
    assert_shows_the_picture(image_bytes(fax, "TIFF", **options))
