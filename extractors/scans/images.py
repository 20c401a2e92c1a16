"""A picture file as a PDF in memory, a page for each frame, so that it is read like any other scan."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import pymupdf

from clausewise.errors import UnreadableFileError
from clausewise.settings import Settings

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 80_000_000  # in one picture; A3 at 600 dpi has 70 million
_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_LONGEST_SIDE_KEPT = 4200
_A4_AREA = 595 * 842


def is_image(head: bytes) -> bool:
    bitmap = head[:2] == b"BM" and head[6:10] == b"\0\0\0\0"
    return head.startswith(_SIGNATURES) or bitmap or (head[:4] == b"RIFF" and head[8:12] == b"WEBP")


def open_image(path: Path, max_pages: int = Settings.max_pages) -> pymupdf.Document:
    from PIL import Image

    pdf = pymupdf.open()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Pillow only warns of a TIFF whose later pages are cut off.
            warnings.filterwarnings("error", "(?i).*(?:truncated|corrupt)", module="PIL.TiffImagePlugin")
            with Image.open(path, formats=_FORMATS) as image:
                for frame in range(_count_pages(image, path, max_pages)):
                    image.seek(frame)
                    _add_page(pdf, image)
    except UnreadableFileError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels(path) from None
    except Exception:  # Pillow's decoders share no narrower parent
        raise UnreadableFileError(f"{path.name} is a damaged picture and cannot be opened; get a fresh copy") from None
    return pdf


def _count_pages(image: "Image", path: Path, max_pages: int) -> int:
    """Reads only headers. In other formats than TIFF, further frames are previews or animation."""
    pages = 0
    while True:
        if image.width * image.height > MAX_PIXELS:
            raise _too_many_pixels(path)
        pages += 1
        if pages > max_pages:
            raise UnreadableFileError(
                f"{path.name} has more pages than the limit of {max_pages:,}; "
                "raise the setting max_pages (CLAUSEWISE_MAX_PAGES)"
            )
        if image.format != "TIFF":
            return pages
        try:
            image.seek(pages)
        except EOFError:
            return pages


def _too_many_pixels(path: Path) -> UnreadableFileError:
    return UnreadableFileError(
        f"{path.name} is past the limit of {MAX_PIXELS // 10**6} million pixels a page; scan it at 300 dpi"
    )


def _add_page(pdf: pymupdf.Document, frame: "Image") -> None:
    from PIL import ImageOps

    across, down = (float(dpi) if dpi > 0 else 1.0 for dpi in frame.info.get("dpi", (1, 1)))
    width, height = frame.width * 72 / across, frame.height * 72 / down
    if not 0.3 < width * height / _A4_AREA < 2.2:  # a camera or a screenshot states no true resolution
        scale = (_A4_AREA / (width * height)) ** 0.5
        width, height = width * scale, height * scale
    picture = ImageOps.exif_transpose(frame)
    if picture.size != frame.size:
        width, height = height, width
    picture = _on_white(picture)
    picture.thumbnail((_LONGEST_SIDE_KEPT, _LONGEST_SIDE_KEPT))
    stream = io.BytesIO()
    if picture.mode == "1" or frame.format == "PNG":
        picture.save(stream, "PNG", compress_level=1)
    else:
        picture.save(stream, "JPEG", quality=95)
    page = pdf.new_page(width=max(width, 1), height=max(height, 1))
    xref = page.insert_image(page.rect, stream=stream.getvalue(), keep_proportion=False)
    if pdf.xref_get_key(xref, "Filter")[0] == "null":  # or a long fax would be held in memory uncompressed
        pdf.update_stream(xref, pdf.xref_stream(xref), compress=True)


def _on_white(picture: "Image") -> "Image":
    from PIL import Image

    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        return picture.convert("I").point(lambda value: value / 257).convert("L")
    if picture.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")).convert("RGB")
    return picture if picture.mode in ("1", "L", "RGB") else picture.convert("RGB")
