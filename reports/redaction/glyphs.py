"""Remove text from a typed PDF page's instructions, and mark where the text was."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pymupdf
from pymupdf import mupdf

from clausewise.document.geometry import Span
from clausewise.reports.redaction.spacing import separate_glyphs

_BRACKETS, _STAR = 0.556, 0.389  # their widths in Helvetica
_MOST_STARS = 20
_TYPE_SIZE = 0.8  # of a line's height
_FAR = 1e5
_Glyph = tuple[dict[str, Any], dict[str, Any], dict[str, Any]]  # PyMuPDF's character, with its line and span


@dataclass(frozen=True)
class PageText:
    """Every character that a page draws, whether or not it shows, in the order in which it is drawn."""

    text: str
    glyphs: list[_Glyph | None]  # None ends a line

    @classmethod
    def of(cls, page: pymupdf.Page) -> "PageText":
        glyphs: list[_Glyph | None] = []
        flags = pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_PRESERVE_LIGATURES
        for block in page.get_text("rawdict", flags=flags, clip=pymupdf.INFINITE_RECT())["blocks"]:
            for line in block.get("lines", ()):
                glyphs += ((glyph, line, span) for span in line["spans"] for glyph in span["chars"])
                glyphs.append(None)
        return cls("".join(glyph[0]["c"] if glyph else "\n" for glyph in glyphs), glyphs)

    def is_slanted(self, span: Span) -> bool:
        return any(min(map(abs, glyph[1]["dir"])) > 0.2 for glyph in self.glyphs[span.start : span.end] if glyph)

    def quads(self, span: Span) -> Iterator[pymupdf.Quad]:
        runs: dict[int, tuple[Any, Any, list[Any]]] = {}
        for glyph, line, run in filter(None, self.glyphs[span.start : span.end]):
            runs.setdefault(id(run), (line["dir"], run, []))[2].append(glyph)
        yield from (pymupdf.recover_span_quad(*run) for run in runs.values())


@contextmanager
def unrotated(page: pymupdf.Page) -> Iterator[None]:
    """PyMuPDF misplaces what is drawn on a page that is both rotated and cropped."""
    rotation = page.rotation
    page.set_rotation(0)
    yield
    page.set_rotation(rotation)


def remove_text(page: pymupdf.Page, quads: Sequence[pymupdf.Quad]) -> None:
    """Any glyph that is touched goes, so only a band along the middle is used: lines often overlap."""
    if quads:
        separate_glyphs(page)
    for quad in quads:
        down, along = quad.ll - quad.ul, (quad.ur - quad.ul).unit * min(0.8, quad.width / 4)
        band = pymupdf.Rect(quad.ul + down * 0.42 + along, quad.ur + down * 0.58 - along).normalize()
        mark(page, band)
    apply_marks(page, text=mupdf.PDF_REDACT_TEXT_REMOVE)


def remove_off_page(page: pymupdf.Page) -> None:
    width, height = page.rect.width + 2, page.rect.height + 2
    for area in ((-_FAR, -_FAR, -2, _FAR), (width, -_FAR, _FAR, _FAR), (0, -_FAR, width, -2), (0, height, width, _FAR)):
        mark(page, area)
    apply_marks(page, text=mupdf.PDF_REDACT_TEXT_REMOVE)


def remove_slanted(page: pymupdf.Page) -> None:
    """A watermark goes whole: removing it by area would take the words under it."""

    class Upright(mupdf.PdfSanitizeFilterOptions2):  # type: ignore[misc]
        def text_filter(self, _: Any, __: Any, ___: int, text: Any, current: Any, *rest: Any) -> bool:
            a, b = text.a * current.a + text.b * current.c, text.a * current.b + text.b * current.d
            return bool(min(abs(a), abs(b)) > 0.2 * (a * a + b * b) ** 0.5)

    upright = Upright()
    upright.use_virtual_text_filter()
    options = pymupdf._make_PdfFilterOptions(recurse=1, instance_forms=1, sanitize=1, sopts=upright)
    mupdf.pdf_filter_page_contents(page._pdf_page().doc(), page._pdf_page(), options)


def cover(page: pymupdf.Page, quads: Sequence[pymupdf.Quad]) -> None:
    """Blanks any picture under each quad, and draws a black bar there that reads as "[***]"."""
    for quad in quads if page.get_images() else ():
        mark(page, quad.rect)
    apply_marks(page, images=mupdf.PDF_REDACT_IMAGE_PIXELS)
    bars = []
    for quad in (quad * ~page.transformation_matrix for quad in quads if quad.width and quad.height):
        along, up = quad.lr - quad.ll, quad.ul - quad.ll
        stars = min(max(round((quad.width / quad.height / _TYPE_SIZE - _BRACKETS) / _STAR), 1), _MOST_STARS)
        frame = " ".join(f"{value:.3f}" for value in (*along, *up, *quad.ll))
        text = f"{1 / (_BRACKETS + stars * _STAR):.4f} 0 0 {_TYPE_SIZE} 0 0.22 Tm ([{'*' * stars}]) Tj"
        bars.append(f"q {frame} cm 0 g 0 0.06 1 0.82 re f 1 g BT /helv 1 Tf {text} ET Q\n")
    if bars:
        page.wrap_contents()
        page.insert_font("helv")
        pymupdf.TOOLS._insert_contents(page, "".join(bars).encode(), True)


def mark(page: pymupdf.Page, area: pymupdf.Rect | tuple[float, ...]) -> None:
    page.add_redact_annot(area, fill=False, cross_out=False)  # type: ignore[arg-type]


def apply_marks(
    page: pymupdf.Page,
    text: int = mupdf.PDF_REDACT_TEXT_NONE,
    images: int = mupdf.PDF_REDACT_IMAGE_NONE,
    graphics: int = mupdf.PDF_REDACT_LINE_ART_NONE,
) -> None:
    if page.first_annot:
        page.apply_redactions(images=images, graphics=graphics, text=text)
