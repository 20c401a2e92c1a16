"""A copy of the contract's PDF with a review's highlights, comments and bookmarks. No page is added or changed."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import pymupdf

from clausewise.document.geometry import PageMap, Span
from clausewise.errors import ClausewiseError
from clausewise.reports.labels import Labels
from clausewise.reports.markup.bookmarks import Bookmark, append_bookmarks
from clausewise.reports.markup.notes import AUTHOR, Note, cover_note, unread_warning, with_notes
from clausewise.reports.original import Original
from clausewise.reports.quads import quads_by_page
from clausewise.reports.review import Review

Colour = tuple[float, float, float]
_COLOURS: dict[str, Colour] = {"high": (1, 0.68, 0.66), "medium": (1, 0.86, 0.45), "low": (0.72, 0.86, 1)}
_RED: Colour = (0.75, 0, 0)
_GREY: Colour = (0.85, 0.85, 0.85)
_NOTE_PITCH = 24
_BANNER_HEIGHT = 26


def marked_pdf(review: Review, original: Original, lang: str) -> bytes:
    if original.format not in ("pdf", "image"):
        raise ClausewiseError(f"{original.path.name} has no pages to mark; write a .docx, .md or .html report")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(original.path, Path(folder) / original.path.name))
        with replace(original, path=copy).open_pages() as pdf:
            _mark(pdf, review, original, Labels(lang))
            if original.format == "image" or not pdf.can_save_incrementally():
                return bytes(pdf.tobytes(deflate=True, encryption=pymupdf.mupdf.PDF_ENCRYPT_KEEP))
            pdf.saveIncr()  # which leaves the bytes that a digital signature covers as they were
        return copy.read_bytes()


def _mark(pdf: pymupdf.Document, review: Review, original: Original, say: Labels) -> None:
    document = original.graph.document
    review, notes = with_notes(review, document, say)
    bookmarks = []
    if warning := unread_warning(review, say):
        bookmarks.append(Bookmark(warning, review.unread_pages[0]))
        for number, text in (dict.fromkeys(review.unread_pages, say("unread_here")) | {1: warning}).items():
            _banner(pdf[number - 1], text)
    _margin_note(pdf[0], 0, say("memo_title"), cover_note(review, say), _GREY)
    in_margin = 0
    for note in notes:
        bookmark = _highlight(pdf, document.page_map, note, say)
        if not bookmark:
            in_margin += 1
            lines = note.comment(say, *[say("unplaced")] * bool(note.finding.citations))
            _margin_note(pdf[0], in_margin, note.headline, lines, _COLOURS[note.finding.severity])
        bookmarks.append(bookmark or Bookmark(note.headline, 1))
    append_bookmarks(pdf, f"{AUTHOR}: {say('memo_title')}", bookmarks)


def _highlight(pdf: pymupdf.Document, page_map: PageMap, note: Note, say: Labels) -> Bookmark | None:
    """The clause that the finding is about is highlighted, and those that bear on it are underlined."""
    bookmark = None
    for index, citation in enumerate(note.finding.citations):
        for number, quads in quads_by_page(pdf, page_map, Span(citation.start, citation.end)):
            page, colour = pdf[number - 1], _COLOURS[note.finding.severity]
            mark = page.add_underline_annot(quads) if index else page.add_highlight_annot(quads)
            lines = [say("related", headline=note.headline)] if bookmark else note.comment(say)
            _finish(mark, note.headline, lines, _darker(colour) if index else colour)
            bookmark = bookmark or Bookmark(note.headline, number, quads[0].ul)
    return bookmark


def _margin_note(page: pymupdf.Page, place: int, subject: str, lines: list[str], colour: Colour) -> None:
    """Down the left margin of the page as displayed."""
    column, row = divmod(place, max(int(page.rect.height - 2 * _BANNER_HEIGHT) // _NOTE_PITCH, 1))
    x, y = 6 + column * _NOTE_PITCH, _BANNER_HEIGHT + 10 + row * _NOTE_PITCH
    corner = (pymupdf.Rect(x, y, x + 16, y + 16) * page.derotation_matrix).top_left
    _finish(page.add_text_annot(corner, "", icon="Comment"), subject, lines, colour)


def _banner(page: pymupdf.Page, text: str) -> None:
    area = pymupdf.Rect(4, 2, max(page.rect.width - 4, 8), 2 + _BANNER_HEIGHT) * page.derotation_matrix
    banner = page.add_freetext_annot(
        area, text, fontsize=9, text_color=(1, 1, 1), fill_color=_RED, rotate=page.rotation, align=1
    )
    banner.set_info(title=AUTHOR)


def _finish(mark: pymupdf.Annot, subject: str, lines: list[str], colour: Colour) -> None:
    mark.set_info(title=AUTHOR, subject=subject, content="\n\n".join(lines))
    mark.set_colors(stroke=colour)
    mark.update()


def _darker(colour: Colour) -> Colour:
    return colour[0] ** 3 * 0.85, colour[1] ** 3 * 0.85, colour[2] ** 3 * 0.85
