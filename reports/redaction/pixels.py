"""Redact a page as a picture. The page is drawn afresh, so nothing that was cropped or covered comes with it."""

import io
from collections.abc import Sequence

import numpy as np
import pymupdf
from PIL import Image, ImageDraw

_DPI = 200
_LONGEST_SIDE = 3600
_INK = 170  # darker than this in any colour
_ERASED = 228  # a grey that shows where something was, and that OCR takes for paper
_ONE_MARK_WITHIN = (22, 14)  # points down and across; a mark goes on under a line of print
_LEAST_INK = 25  # square points
_THINNEST_MARK = 5
_LARGEST_MARK = 0.45  # of the page's side; anything larger is a frame or a table


def picture_of(page: pymupdf.Page) -> Image.Image:
    scale = min(_DPI / 72, _LONGEST_SIDE / max(page.rect.width, page.rect.height))
    pixmap = page.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace=pymupdf.csRGB, alpha=False)
    return Image.frombytes("RGB", (pixmap.width, pixmap.height), pixmap.samples)


def replace_page(pdf: pymupdf.Document, index: int, picture: Image.Image) -> None:
    size, file = pdf[index].rect, io.BytesIO()
    picture.save(file, "JPEG", quality=85)
    page = pdf.new_page(index, size.width, size.height)
    page.insert_image(page.rect, stream=file.getvalue(), keep_proportion=False)
    pdf.delete_page(index + 1)


def paint(picture: Image.Image, page: pymupdf.Page, quads: Sequence[pymupdf.Quad], colour: str = "black") -> None:
    scale = picture.width / page.rect.width
    for quad in quads:
        shown = quad * page.rotation_matrix * pymupdf.Matrix(scale, scale)
        ImageDraw.Draw(picture).polygon([tuple(point) for point in (shown.ul, shown.ur, shown.lr, shown.ll)], colour)


def erase_unread_ink(picture: Image.Image, page: pymupdf.Page, print_: Sequence[pymupdf.Quad]) -> int:
    """Erases handwriting, seals and logos, which are the ink that is neither print nor a rule. Returns how many."""
    import cv2

    point = picture.width / page.rect.width

    def kernel(height: float, width: float) -> np.ndarray:
        return np.ones((max(round(height * point), 1), max(round(width * point), 1)), np.uint8)

    mask = Image.new("L", picture.size)
    paint(mask, page, print_, "white")
    printed, pixels = np.asarray(mask) > 0, np.array(picture)
    darkest, lightest = pixels.min(axis=2), pixels.max(axis=2)
    ink = (darkest < _INK * np.median(darkest[::8, ::8]) / 255).astype(np.uint8)
    thick = cv2.dilate(ink, kernel(1.2, 1.2))
    rules = cv2.max(*(cv2.morphologyEx(thick, cv2.MORPH_OPEN, kernel(*size)) for size in ((0, 45), (28, 0))))
    unread = (ink.astype(bool) & ~printed & (cv2.dilate(rules, kernel(1.5, 1.5)) == 0)).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(unread, kernel(*_ONE_MARK_WITHIN)))
    coloured = (lightest.astype(np.int16) - darkest > 40) & (lightest > 110)
    erased = 0
    for label, (x, y, width, height, _) in enumerate(stats[1:], start=1):
        if height > _LARGEST_MARK * picture.height and width > _LARGEST_MARK * picture.width:
            continue
        area = np.s_[y : y + height, x : x + width]
        rows, columns = np.nonzero((labels[area] == label) & (unread[area] > 0))
        if len(rows) < _LEAST_INK * point**2 or min(np.ptp(rows), np.ptp(columns)) < _THINNEST_MARK * point:
            continue
        # Black print can be told from a coloured seal, and is spared. Under a black one it goes too.
        in_colour = coloured[area][rows, columns].mean() > 0.6
        pixels[area][~(printed[area] & ~coloured[area] & in_colour)] = _ERASED
        erased += 1
    picture.paste(Image.fromarray(pixels))
    return erased
