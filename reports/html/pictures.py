"""Each page of the contract as a small picture.

Pixels rather than SVG, which is smaller: an SVG carries along every word that is white, painted over or blacked out.
"""

import base64
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pymupdf
from PIL import Image

from clausewise.extractors.pdf_load import MAX_PAGE_BYTES, DrawingLoad
from clausewise.extractors.scans.images import MAX_PIXELS

_PAGE_BYTES = 400_000
_A4 = pymupdf.paper_rect("a4")
_LONGEST_SIDE = 4000  # pixels
_LEAST_LEGIBLE = 900  # pixels across
_TINT = 40  # between two channels of a pixel, of 255; a scanner's grey is never quite grey

Encoding = Callable[[Image.Image], tuple[str, bytes]]


@dataclass(frozen=True)
class PagePicture:
    number: int
    width: float  # in points, as displayed
    height: float
    address: str | None  # a data: URL; None if the page cannot be drawn


def draw_pages(pdf: pymupdf.Document, unread: Sequence[int], room: int) -> Iterator[PagePicture]:
    """Each in the best encoding that fits its share of `room`, in bytes of HTML. None is made illegible to fit."""
    pages = pdf.page_count
    # Pixels a point, on A4. More is worse: a browser that shrinks a picture by half drops the hairlines of Chinese.
    sharpness = 2.0 if pages <= 150 else 1.5
    left = room * 3 // 4  # before base64
    for index in range(pages):
        drawn = _draw(pdf, index, sharpness, suspect=index + 1 in unread)
        if not drawn:
            yield PagePicture(index + 1, _A4.width, _A4.height, None)
            continue
        area, picture = drawn
        kind, content = _encode(picture, min(left // (pages - index), _PAGE_BYTES))
        left -= len(content)
        address = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
        yield PagePicture(index + 1, round(area.width, 2), round(area.height, 2), address)


def _draw(
    pdf: pymupdf.Document, index: int, sharpness: float, *, suspect: bool
) -> tuple[pymupdf.Rect, Image.Image] | None:
    """An unread page is shown, for a person may read it, unless it went unread for being too much to draw."""
    try:
        page = pdf[index]
        if suspect and (
            DrawingLoad(pdf).of_page(index) > MAX_PAGE_BYTES
            or any(width * height > MAX_PIXELS for _, _, width, height, *_ in page.get_images())
        ):
            return None
        area = page.rect
        scale = min(sharpness * _A4.width / min(area.width, area.height), _LONGEST_SIDE / max(area.width, area.height))
        # Most pages are grey, and drawing in grey is half the work. A thumbnail tells which are not.
        drawing = page.get_displaylist()
        coloured = _has_colour(drawing.get_pixmap(matrix=pymupdf.Matrix(scale / 4, scale / 4), alpha=False))
        mode, space = ("RGB", pymupdf.csRGB) if coloured else ("L", pymupdf.csGRAY)
        pixels = drawing.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace=space, alpha=False)
        return area, Image.frombytes(mode, (pixels.width, pixels.height), pixels.samples_mv)
    except Exception:  # MuPDF's errors share no narrower parent
        return None


def _encode(picture: Image.Image, allowance: int) -> tuple[str, bytes]:
    fine: Encoding
    coarse: Encoding
    if picture.mode == "RGB":
        fine, coarse = partial(_colours, count=64), partial(_colours, count=8)
    else:
        fine, coarse = partial(_greys, bits=4), partial(_greys, bits=2)
    tried = []
    for encoded in _best_first(picture, fine, coarse):
        if len(encoded[1]) <= allowance:
            return encoded
        tried.append(encoded)
    return min(tried, key=lambda encoded: len(encoded[1]))


def _best_first(picture: Image.Image, fine: Encoding, coarse: Encoding) -> Iterator[tuple[str, bytes]]:
    """A palette suits print, and JPEG a photograph or a noisy scan."""
    yield fine(picture)
    yield coarse(picture)
    scale = min(_LEAST_LEGIBLE / min(picture.size), 1)
    small = picture.resize((round(picture.width * scale), round(picture.height * scale)), Image.Resampling.HAMMING)
    yield coarse(small)
    yield _saved(small, "jpeg", quality=40, optimize=True)


def _has_colour(thumbnail: pymupdf.Pixmap) -> bool:
    sample = np.frombuffer(thumbnail.samples, np.uint8).reshape(-1, 3)
    red, green, blue = (sample[..., channel].astype(np.int16) for channel in range(3))
    return int(np.count_nonzero((abs(red - green) > _TINT) | (abs(green - blue) > _TINT))) > 10


def _greys(picture: Image.Image, bits: int) -> tuple[str, bytes]:
    top = 2**bits - 1
    levels = picture.point([round(grey * top / 255) for grey in range(256)])
    levels.putpalette([level * 255 // top for level in range(top + 1) for _ in "RGB"])
    return _saved(levels, "png", bits=bits, compress_level=3)


def _colours(picture: Image.Image, count: int) -> tuple[str, bytes]:
    return _saved(picture.quantize(count, Image.Quantize.FASTOCTREE), "png", compress_level=3)


def _saved(picture: Image.Image, kind: str, **options: int) -> tuple[str, bytes]:
    stream = io.BytesIO()
    picture.save(stream, kind, **options)
    return kind, stream.getvalue()
