"""Remove pictures, freehand drawings and seals from a typed PDF page."""

from collections.abc import Sequence
from typing import Any

import pymupdf
from pymupdf import mupdf

from clausewise.document.geometry import Span
from clausewise.reports.redaction.glyphs import PageText, apply_marks, mark
from clausewise.reports.redaction.spacing import separate_glyphs

_CURVES_IN_A_SIGNATURE = 6  # a circle or a rounded box has four
_STROKES_IN_A_SIGNATURE = 12
_LARGEST_BULLET = (40, 16)  # points; list numbers are sometimes pictures too
_SEAL_WIDTHS = (35, 200)  # points


def find_pictures(page: pymupdf.Page) -> list[pymupdf.Rect]:
    areas = (pymupdf.Rect(picture["bbox"]) for picture in page.get_image_info())
    return [area for area in areas if area.width > _LARGEST_BULLET[0] or area.height > _LARGEST_BULLET[1]]


def remove_pictures(page: pymupdf.Page) -> int:
    areas = find_pictures(page)
    for area in areas:
        mark(page, (area.x0 + 1, area.y0, area.x1 - 1, area.y1))
    apply_marks(page, images=mupdf.PDF_REDACT_IMAGE_REMOVE)
    return len(areas)


def remove_ink(page: pymupdf.Page) -> int:
    """Freehand drawings, which are curves or runs of short slanting strokes."""
    drawn = [(drawing, _freehand_strokes(drawing)) for drawing in page.get_drawings()]
    drawn = [(drawing, strokes) for drawing, strokes in drawn if strokes]
    clusters: list[tuple[pymupdf.Rect, int]] = []
    for drawing, strokes in drawn:
        reach = 2 + 10 * (drawing.get("width") or 0)  # as far as MuPDF reckons that a stroke's corner may stick out
        area = drawing["rect"] + (-reach, -reach, reach, reach)
        if clusters and clusters[-1][0].intersects(area):
            last, earlier = clusters.pop()
            area, strokes = area | last, strokes + earlier
        clusters.append((area, strokes))
    areas = [area for area, strokes in clusters if strokes >= _STROKES_IN_A_SIGNATURE]
    for area in areas:
        mark(page, area)
    apply_marks(page, graphics=mupdf.PDF_REDACT_LINE_ART_REMOVE_IF_COVERED)
    return len(areas)


def find_seals(page: pymupdf.Page) -> list[pymupdf.Quad]:
    """Drawn rings with lettering that runs round them."""
    rings = [
        area
        for drawing in page.get_drawings()
        if all(item[0] == "c" for item in drawing["items"])
        and _SEAL_WIDTHS[0] < (area := drawing["rect"]).height <= area.width * 1.1 < _SEAL_WIDTHS[1]
    ]
    text = PageText.of(page) if rings else PageText("", [])
    slanted = [
        pymupdf.Rect(g[0]["bbox"]) for at, g in enumerate(text.glyphs) if g and text.is_slanted(Span(at, at + 1))
    ]
    seals = [ring for ring in rings if any(map(ring.contains, slanted))]
    return [seal.quad for seal in seals if not any(other != seal and other.contains(seal) for other in seals)]


def remove_seals(page: pymupdf.Page, seals: Sequence[pymupdf.Quad]) -> None:
    """With whatever they were stamped over."""
    if seals:
        separate_glyphs(page)
    for seal in seals:
        mark(page, seal.rect)
    apply_marks(page, text=mupdf.PDF_REDACT_TEXT_REMOVE, graphics=mupdf.PDF_REDACT_LINE_ART_REMOVE_IF_COVERED)


def _freehand_strokes(drawing: dict[str, Any]) -> int:
    curves = sum(item[0] == "c" for item in drawing["items"])
    lines = [item[2] - item[1] for item in drawing["items"] if item[0] == "l"]
    slanting = sum(min(abs(line.x), abs(line.y)) > 0.05 for line in lines)
    rounded = curves == 4 and not slanting
    return 0 if rounded else curves * _STROKES_IN_A_SIGNATURE // _CURVES_IN_A_SIGNATURE + slanting
