"""Look for what was chosen in a finished copy: as Clausewise reads it, and in the file's own objects and parts."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pymupdf
from lxml import etree

from clausewise.document.contract import Document
from clausewise.extractors.files import Format
from clausewise.reports.redaction import plain_text, word
from clausewise.reports.redaction.drawings import find_pictures
from clausewise.reports.redaction.glyphs import PageText
from clausewise.reports.redaction.literals import Literals, squeezed
from clausewise.reports.redaction.result import Kind
from clausewise.reports.redaction.targets import Targets

_SHORTEST_IN_RAW_DATA = 7  # bytes; a shorter name turns up by chance
_PDF_STRING = re.compile(rb"\((?:\\.|[^\\()])*+\)|<[0-9A-Fa-f]{14,}>")
_PRINTABLE = re.compile(rb"[ -~]{7,}")
_FONT_KEYS = re.compile(rb"/(?:BaseFont|FontName|Registry|CMapName|Length[123]|CharSet)\b|/Subtype\s*/(?:\w*Type\w+)")
_FONT_NAMES = ("rFonts", "font", "altName", "latin", "ea", "cs", "sym")
_PICTURE_HEADER = 1 << 16


def survivors(copy: Path, found: Format, document: Document, targets: Targets) -> Iterator[tuple[Kind, str]]:
    """What is still there, and where. `document` is what was read from the copy."""
    for span, kind in targets.find(document.text, targets.in_tables(document)):
        page = document.page_map.page_at(span.start)
        yield kind, f"on page {page}" if page else "in the text"
    for line in (*document.furniture, *document.hidden):
        yield from ((kind, "in a header, a footer or hidden text") for _, kind in targets.find(line.text))
    telling = Literals(term for term in targets.terms if len(squeezed(term.text).encode()) >= _SHORTEST_IN_RAW_DATA)
    if found == "pdf":
        yield from _in_pdf(copy, targets, telling)
    elif found == "word":
        yield from ((kind, "in the text") for _, kind in targets.find(word.stored_text(copy)))
        yield from _in_zip(copy, telling)
    else:
        yield from ((kind, "in the text") for _, kind in targets.find(plain_text.stored_text(copy)))


def _in_pdf(copy: Path, targets: Targets, telling: Literals) -> Iterator[tuple[Kind, str]]:
    with pymupdf.open(copy) as pdf:
        for page in pdf.pages():
            found = targets.literals.find(PageText.of(page).text)
            yield from ((kind, f"on page {page.number + 1}") for _, kind in found)
            if targets.signatures and page.get_fonts() and find_pictures(page):  # a page without fonts is one picture
                yield "picture", f"on page {page.number + 1}"
        for xref in range(1, pdf.xref_length()):
            source = pdf.xref_object(xref, compressed=True).encode(errors="replace")
            if _FONT_KEYS.search(source):  # a font names its maker, who may be a party
                continue
            if b"/Image" in source:
                strings = _PRINTABLE.findall((pdf.xref_stream_raw(xref) or b"")[:_PICTURE_HEADER])
            else:
                strings = [_decoded(string) for string in _PDF_STRING.findall(source + (pdf.xref_stream(xref) or b""))]
            # Each on its own: the pieces of a page's text were searched above, in their places.
            text = " [*] ".join(_as_text(string) for string in strings if len(string) >= _SHORTEST_IN_RAW_DATA)
            yield from ((kind, "in the file's raw data") for _, kind in telling.find(text))


def _in_zip(copy: Path, telling: Literals) -> Iterator[tuple[Kind, str]]:
    with zipfile.ZipFile(copy) as package:
        for member in package.namelist():
            content, values = package.read(member), {member}
            if member.endswith((".xml", ".rels")):
                for inner in etree.fromstring(content).iter("{*}*"):
                    if etree.QName(inner).localname not in _FONT_NAMES:
                        values.update((inner.text or "", *(v for v in inner.values() if "://schemas." not in v)))
            else:
                values.update(map(_as_text, _PRINTABLE.findall(content[:_PICTURE_HEADER])))
            yield from ((kind, "in the file's raw data") for _, kind in telling.find(" [*] ".join(values)))


def _decoded(string: bytes) -> bytes:
    return bytes.fromhex(string[1 : -1 - len(string) % 2].decode()) if string.startswith(b"<") else string


def _as_text(string: bytes) -> str:
    return string.decode("utf-16" if string.startswith(b"\xfe\xff") else "utf-8", errors="replace")
