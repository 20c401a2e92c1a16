"""Keep only those parts of a Word file that its text needs, so that a kind of part we never met cannot leak."""

import posixpath

from docx.opc.part import Part, XmlPart
from docx.oxml import parse_xml
from docx.parts.document import DocumentPart
from lxml import etree

from clausewise.extractors.word.markup import Element, W, name
from clausewise.reports.redaction.result import Draft
from clausewise.reports.word_text import remove

_NEEDED = ("styles", "numbering", "settings", "fontTable", "theme", "header", "footer", "footnotes", "endnotes")
_ATTACHED = ("oleObject", "package", "aFChunk", "chart", "diagramData", "control", "subDocument")
_RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_DRAWINGS = (W + "drawing", W + "pict", W + "object")


def xml_parts(main: DocumentPart) -> dict[Part, Element]:
    """The main part and those that it needs. Changes to these elements are saved with the file."""
    roots: dict[Part, Element] = {main: main.element}
    for link in main.rels.values():
        if link.is_external or posixpath.basename(link.reltype) not in _NEEDED:
            continue
        part = link.target_part
        if not isinstance(part, XmlPart):
            editable = XmlPart(part.partname, part.content_type, parse_xml(part.blob), part.package)
            editable.rels.update(part.rels)
            link._target = part = editable
        roots[part] = part.element
    return roots


def drop_parts(main: DocumentPart, roots: dict[Part, Element], draft: Draft, *, pictures: bool) -> None:
    assert main.package
    for key in [key for key, link in main.package.rels.items() if link.is_external or link.target_part is not main]:
        del main.package.rels[key]  # properties, the thumbnail, digital signatures
    for part, root in roots.items():
        dropped = set()
        for key, link in list(part.rels.items()):
            kind = posixpath.basename(link.reltype)
            keeps_pictures = not pictures or name(root) == "numbering"  # where they are bullets
            if link.is_external or not (link.target_part in roots or (kind == "image" and keeps_pictures)):
                dropped.add(key)
                del part.rels[key]
                draft.removed += [("attachment", None)] * (kind in _ATTACHED)
        for inner in [inner for inner in root.iter("{*}*") if dropped.intersection(_links(inner))]:
            draft.removed += [("picture", None)] * (name(inner) in ("blip", "imagedata"))
            _drop_user(inner)
        for ink in list(root.iter("{*}custGeom", "{*}ink", "{*}polyline", "{*}curve")) if pictures else ():
            draft.removed.append(("ink", None))
            _drop_user(ink)
        etree.strip_tags(root, "unlinked")
        # A picture that only a deleted passage showed.
        used = {key for inner in root.iter("{*}*") for key in _links(inner)}
        for key, link in list(part.rels.items()):
            if key not in used and posixpath.basename(link.reltype) in ("image", "header", "footer"):
                del part.rels[key]


def _links(inner: Element) -> list[str]:
    return [value for key, value in inner.items() if key.startswith(_RELATIONSHIP) or key.endswith("}relid")]


def _drop_user(inner: Element) -> None:
    """The whole drawing that uses a dropped part, unless that would take words with it."""
    if inner.tag == W + "hyperlink":
        inner.tag = "unlinked"
        return
    unwanted = inner
    for outer in inner.iterancestors() if name(inner) != "hlinkClick" else ():
        if outer.tag == W + "r" or outer.find(f".//{W}txbxContent") is not None:
            break
        if outer.tag in _DRAWINGS or name(outer) in ("AlternateContent", "pic", "blipFill", "background"):
            unwanted = outer
    if unwanted.getparent() is not None:
        remove(unwanted)
