"""Add a branch to a PDF's bookmarks. `set_toc` would rebuild the others, and lose their actions and named targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import pymupdf

_ROOM_ABOVE = 30


@dataclass(frozen=True)
class Bookmark:
    title: str
    page: int
    point: pymupdf.Point | None = None  # in the page's coordinates before rotation


def append_bookmarks(pdf: pymupdf.Document, title: str, bookmarks: Sequence[Bookmark]) -> None:
    root = _referred(pdf, pdf.pdf_catalog(), "Outlines")
    if not root:
        root = _new_object(pdf, "/Type/Outlines")
        pdf.xref_set_key(pdf.pdf_catalog(), "Outlines", f"{root} 0 R")
    branch = _item(pdf, Bookmark(title, 1), root)
    _adopt(pdf, branch, [_item(pdf, bookmark, branch) for bookmark in bookmarks], len(bookmarks))
    _adopt(pdf, root, [branch], len(bookmarks) + 1)
    pdf.set_pagemode("UseOutlines")


def _adopt(pdf: pymupdf.Document, parent: int, items: list[int], shown: int) -> None:
    if not items:
        return
    last = _referred(pdf, parent, "Last")
    for earlier, later in pairwise([last, *items] if last else items):
        pdf.xref_set_key(earlier, "Next", f"{later} 0 R")
        pdf.xref_set_key(later, "Prev", f"{earlier} 0 R")
    if not last:
        pdf.xref_set_key(parent, "First", f"{items[0]} 0 R")
    kind, count = pdf.xref_get_key(parent, "Count")
    pdf.xref_set_key(parent, "Last", f"{items[-1]} 0 R")
    pdf.xref_set_key(parent, "Count", str(shown + (abs(int(count)) if kind == "int" else 0)))


def _item(pdf: pymupdf.Document, bookmark: Bookmark, parent: int) -> int:
    page = pdf[bookmark.page - 1]
    view = "/Fit"
    if bookmark.point is not None and not page.rotation:
        view = f"/XYZ null {(bookmark.point * ~page.transformation_matrix).y + _ROOM_ABOVE:.1f} null"
    title = f"<FEFF{bookmark.title.encode('utf-16-be').hex()}>"
    return _new_object(pdf, f"/Title{title}/Parent {parent} 0 R/Dest[{page.xref} 0 R{view}]")


def _new_object(pdf: pymupdf.Document, entries: str) -> int:
    xref: int = pdf.get_new_xref()
    pdf.update_object(xref, f"<<{entries}>>")
    return xref


def _referred(pdf: pymupdf.Document, holder: int, key: str) -> int | None:
    """The dictionary that the key leads to, if it leads to one."""
    kind, value = pdf.xref_get_key(holder, key)
    xref = int(value.split()[0]) if kind == "xref" else 0
    return xref if 0 < xref < pdf.xref_length() and pdf.xref_object(xref).startswith("<<") else None
