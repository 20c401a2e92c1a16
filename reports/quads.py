"""Where words stand on a PDF page, in the coordinates that annotations use."""

from collections.abc import Iterator
from dataclasses import replace

import pymupdf

from clausewise.document.geometry import Box, PageMap, Span


def upright_boxes(page_map: PageMap, span: Span) -> list[Box]:
    """Before any page's turn, so that a box runs along its words."""
    return replace(page_map, turns={}).boxes(span)


def quad_of(box: Box, page: pymupdf.Page, page_map: PageMap) -> pymupdf.Quad:
    """An upright box on its page, which may be rotated or a crooked scan."""
    turn = pymupdf.Matrix(page_map.turns.get(box.page, pymupdf.Identity))
    return pymupdf.Quad(pymupdf.Rect(box.x0, box.y0, box.x1, box.y1).quad * turn * page.derotation_matrix)


def quads_by_page(pdf: pymupdf.Document, page_map: PageMap, span: Span) -> Iterator[tuple[int, list[pymupdf.Quad]]]:
    boxes = upright_boxes(page_map, span)
    for number in dict.fromkeys(box.page for box in boxes):
        page = pdf[number - 1]
        yield number, [quad_of(box, page, page_map) for box in boxes if box.page == number]
