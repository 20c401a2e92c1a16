import struct
import zlib

import pytest
from PIL import Image

from clausewise.errors import UnreadableFileError
from clausewise.extractors.layout import read_page
from clausewise.extractors.scans.images import is_image, open_image
from clausewise.extractors.scans.pages import read_pictures

CLAUSE = "4. The Buyer shall pay within 45 days."


@pytest.fixture
def picture(typed):
    return typed(CLAUSE, height=600)[0].get_pixmap(dpi=200).pil_image()


def pages_of(path):
    pdf = open_image(path)
    return [[line.text for line in read_pictures(pdf, read_page(pdf, n)).page.lines] for n in range(pdf.page_count)]


@pytest.mark.parametrize("suffix", ["png", "jpg", "tif", "bmp", "webp"])
def test_each_format_is_known_by_its_head_and_read(picture, tmp_path, suffix):
    picture.save(path := tmp_path / f"page.{suffix}")
    assert is_image(path.read_bytes()[:64])
    assert pages_of(path) == [[CLAUSE]]


@pytest.mark.parametrize("head", [b"%PDF-1.7", b"BMW dealer agreement", b"RIFF\0\0\0\0WAVE", b""])
def test_other_files_are_not_pictures(head):
    assert not is_image(head)


def test_a_fax_has_a_page_for_each_frame_and_oblong_pixels(picture, tmp_path):
    fax = picture.resize((picture.width, picture.height // 2)).convert("1", dither=Image.Dither.NONE)
    fax.save(path := tmp_path / "fax.tif", compression="group4", dpi=(200, 100), save_all=True, append_images=[fax])
    assert open_image(path)[1].rect.height == pytest.approx(600, abs=1)
    assert [len(lines) for lines in pages_of(path)] == [1, 1]
    with pytest.raises(UnreadableFileError, match="more pages than the limit of 1"):
        open_image(path, max_pages=1)


def test_a_photograph_is_turned_as_its_camera_says(picture, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture.rotate(90, expand=True).save(path := tmp_path / "photo.jpg", exif=exif, dpi=(72, 72))
    page = open_image(path)[0].rect
    assert page.width < page.height < 900


def test_a_transparent_ground_is_white(typed, tmp_path):
    typed(CLAUSE, height=600)[0].get_pixmap(dpi=200, alpha=True).save(path := tmp_path / "clear.png")
    assert pages_of(path) == [[CLAUSE]]


@pytest.mark.parametrize("side", [9500, 60_000])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    path = tmp_path / "vast.png"
    path.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT")
    with pytest.raises(UnreadableFileError, match=r"vast\.png is past the limit of 80 million pixels"):
        open_image(path)


@pytest.mark.parametrize("suffix", ["png", "jpg", "tif", "bmp", "webp"])
def test_a_cut_file_is_refused(picture, tmp_path, suffix):
    frames = {"save_all": True, "append_images": [picture] * 2, "compression": "tiff_lzw"} if suffix == "tif" else {}
    picture.save(path := tmp_path / f"cut.{suffix}", **frames)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UnreadableFileError, match="damaged"):
        open_image(path)
