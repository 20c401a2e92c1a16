"""Open a Word file's zip and its XML parts, or say in one line why that cannot be done."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn
from urllib.parse import unquote

from lxml import etree

from clausewise.errors import UnreadableFileError
from clausewise.extractors.word.markup import Element, W

MAX_MEMBERS = 5_000
MAX_UNPACKED_MEGABYTES = 1_000  # pictures included
MAX_XML_MEGABYTES = 50
MAX_XML_TAGS = 1_000_000  # a contract has about 500 a page, and a heavily edited one 2,000
MAX_XML_DEPTH = 256  # libxml2's own limit

_DAMAGED = "is damaged and cannot be opened; get a fresh copy"
_SHRINK = "split it, or save it as a PDF"
_DIRECTORY_ENTRY = b"PK\x01\x02"
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_OTHER_PACKAGES = {
    "xl/workbook.xml": "an Excel workbook",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "content.xml": "an OpenDocument file",
    "index/document.iwa": "an Apple Pages file",
}


class Package:
    def __init__(self, path: Path) -> None:
        self._name = path.name
        self._bytes_left, self._tags_left = MAX_XML_MEGABYTES * 10**6, MAX_XML_TAGS
        content = path.read_bytes()
        if content.count(_DIRECTORY_ENTRY) > MAX_MEMBERS:  # counted first, since listing them is what takes long
            self.refuse(f"holds more than the limit of {MAX_MEMBERS:,} parts; {_SHRINK}")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            self.refuse(_DAMAGED)
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self._zip.infolist()}
        if len(self._members) < len(self._zip.infolist()):  # Word might show the other of two parts with one name
            self.refuse(_DAMAGED)
        if sum(member.file_size for member in self._members.values()) > MAX_UNPACKED_MEGABYTES * 10**6:
            self.refuse(f"unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES:,} MB; {_SHRINK}")
        for telltale, kind in _OTHER_PACKAGES.items():
            if telltale in self._members:
                self.refuse(f"is {kind}, not a Word document; save it as DOCX or PDF first")
        if "_rels/.rels" not in self._members and "word/document.xml" not in self._members:
            self.refuse("is a zip archive, not a Word document; unpack it and give the contract inside")
        main = next((part for kind, part in self._links("") if kind == "officeDocument"), "word/document.xml")
        self.document = self._parse(main)
        if self.document.tag != W + "document":
            self.refuse("is not a Word document; save it as DOCX or PDF first")
        self._related = self._links(main)

    def refuse(self, problem: str) -> NoReturn:
        raise UnreadableFileError(f"{self._name} {problem}") from None

    def parts(self, *kinds: str) -> Iterator[Element]:
        return (self._parse(part) for kind, part in dict.fromkeys(self._related) if kind in kinds)

    def part(self, kind: str) -> Element:
        """The document's "styles", "numbering" or the like; an empty element if it has none."""
        return next(self.parts(kind), etree.Element(kind))

    def _links(self, part: str) -> list[tuple[str, str]]:
        """The kind and the name of each part that this one links to."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return [
            (
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", "")))).lstrip("/").lower(),
            )
            for link in (self._parse(listing) if listing in self._members else ())
            if link.get("TargetMode") != "External"
        ]

    def _parse(self, name: str) -> Element:
        content = self._unpack(name).replace(_STRICT, W.strip("{}").encode())
        self._tags_left -= content.count(b"<")
        if self._tags_left < 0:
            self.refuse(f"holds more than the limit of {MAX_XML_TAGS:,} XML tags; {_SHRINK}")
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
        try:
            root = None if b"<!DOCTYPE" in content else etree.fromstring(content, parser)
        except etree.XMLSyntaxError as error:
            too_deep = f"is nested more than the limit of {MAX_XML_DEPTH} levels deep; save it as a PDF"
            self.refuse(too_deep if "depth" in str(error) else _DAMAGED)
        if root is None or root.getroottree().docinfo.doctype:
            self.refuse("declares XML entities (a DTD), which Word never writes; get a fresh copy")
        return root

    def _unpack(self, name: str) -> bytes:
        member = self._members.get(name)
        # Word writes no other method, and the others cannot be unpacked a bounded amount at a time.
        if member is None or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            self.refuse(_DAMAGED)
        if member.flag_bits & 1:
            self.refuse("is a password-protected zip; unpack it and give the contract inside")
        self._bytes_left -= member.file_size
        if self._bytes_left < 0:
            self.refuse(f"unpacks to more than the limit of {MAX_XML_MEGABYTES} MB of text and markup; {_SHRINK}")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)  # if the header understates the size, the checksum fails
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
            self.refuse(_DAMAGED)
