"""A PDF's pages as they are shown, in a new file that has nothing else of the old one.

Metadata, bookmarks, links, attachments, scripts, tags, thumbnails and earlier revisions are never copied.
"""

import re

import pymupdf
from pymupdf import mupdf

from clausewise.extractors.layout import read_page
from clausewise.reports.redaction.pixels import picture_of, replace_page
from clausewise.reports.redaction.result import Draft
from clausewise.reports.redaction.spacing import STRING

# These are part of what the page says, or cover something that must not come to light.
_WRITTEN = (mupdf.PDF_ANNOT_FREE_TEXT, mupdf.PDF_ANNOT_STRIKE_OUT, mupdf.PDF_ANNOT_SQUARE)
_SIGNED = (mupdf.PDF_ANNOT_INK, mupdf.PDF_ANNOT_STAMP)
_UNSEEN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
_PRIVATE_KEYS = (
    "Metadata",
    "PieceInfo",
    "Properties",
    "OC",
    "OPI",
    "Alternates",
    "AF",
    "PTEX.FileName",
    "PTEX.InfoDict",
)
_NAME = rb"/[^\s/<>\[\]()]*+"
_FLAT = rb"(?:" + STRING + rb"|[^<>()])"
_DICTIONARY = rb"<<(?:" + _FLAT + rb"|<<(?:" + _FLAT + rb"|<<" + _FLAT + rb"*+>>)*+>>)*+>>"
_MARKED = re.compile(rb"(?s)" + STRING + rb"|" + _NAME + rb"\s*(?:" + _NAME + rb"|" + _DICTIONARY + rb")\s*(BDC|DP)\b")
_UNMARKED = {b"BDC": b"/Span BMC", b"DP": b" "}


def shown_pages(pdf: pymupdf.Document, draft: Draft, *, signatures: bool) -> pymupdf.Document:
    """`pdf` is changed in memory, and must not be saved."""
    draft.removed += [("attachment", None)] * pdf.embfile_count()
    for page in pdf.pages():
        _settle_annotations(page, draft, signatures=signatures)
    pdf.bake()
    shell = pymupdf.open()
    shell.insert_pdf(pdf, links=False, annots=False, widgets=False)
    layered = pdf.xref_get_key(pdf.pdf_catalog(), "OCProperties")[0] != "null"
    for index in range(pdf.page_count):
        # Another program's OCR may not lie over the words it read, and a layer that was switched off now shows.
        if read_page(shell, index).earlier_ocr or (layered and pdf[index].get_bboxlog() != shell[index].get_bboxlog()):
            replace_page(shell, index, picture_of(pdf[index]))
    return shell


def sealed(shell: pymupdf.Document) -> bytes:
    """Without unused objects, the private data of pictures and forms, or text that only screen readers are given."""
    for page in shell.pages():
        page.clean_contents()
    drawn = {xref for page in shell.pages() for xref in page.get_contents()}
    for xref in range(1, shell.xref_length()):
        keys = shell.xref_get_keys(xref) if shell.xref_object(xref).startswith("<<") else ()
        for key in (*(key for key in _PRIVATE_KEYS if key in keys), *["Resources/Properties"] * ("Resources" in keys)):
            _delete(shell, xref, key)
        if xref in drawn or ("Subtype" in keys and shell.xref_get_key(xref, "Subtype")[1] == "/Form"):
            content = shell.xref_stream(xref) or b""
            shell.update_stream(xref, _MARKED.sub(lambda mark: _UNMARKED.get(mark[1], mark[0]), content))
    return bytes(shell.tobytes(garbage=3, deflate=True))


def _delete(pdf: pymupdf.Document, xref: int, path: str) -> None:
    holder = mupdf.pdf_load_object(mupdf.pdf_specifics(pdf.this), xref)
    *outer, key = path.split("/")
    for step in outer:
        holder = mupdf.pdf_dict_gets(holder, step)
    if mupdf.pdf_is_dict(holder):
        mupdf.pdf_dict_dels(holder, key)


def _settle_annotations(page: pymupdf.Page, draft: Draft, *, signatures: bool) -> None:
    """What is left will be drawn into the page."""
    number = page.number + 1
    if any(kind == mupdf.PDF_ANNOT_REDACT for _, kind, _ in page.annot_xrefs()):
        page.apply_redactions()  # someone marked these for removal and never applied them
    for xref, kind, _ in page.annot_xrefs():
        if kind == mupdf.PDF_ANNOT_WIDGET:
            widget = page.load_widget(xref)
            if signatures and widget.field_type == mupdf.PDF_WIDGET_TYPE_SIGNATURE:
                page.delete_widget(widget)
                draft.removed.append(("ink", number))
        elif note := next((note for note in page.annots([kind]) if note.xref == xref), None):
            blacks_out = kind == mupdf.PDF_ANNOT_HIGHLIGHT and max(note.colors["stroke"] or [1]) < 0.2
            shown = kind in _WRITTEN or blacks_out or (kind in _SIGNED and not signatures)
            if not shown or note.flags & _UNSEEN:
                page.delete_annot(note)
                attached = kind == mupdf.PDF_ANNOT_FILE_ATTACHMENT
                draft.removed.append(("ink" if kind in _SIGNED else "attachment" if attached else "annotation", number))
