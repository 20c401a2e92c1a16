"""Take out of a Word part what a reader does not see: revisions, comments, hidden text, field codes and labels."""

import re
from collections.abc import Sequence

from lxml import etree

from clausewise.document.contract import Document
from clausewise.extractors.word.formatting import WHITE
from clausewise.extractors.word.markup import Element, W, child, name, value
from clausewise.extractors.word.revisions import accept_changes, has_deleted_mark
from clausewise.extractors.word.styles import Styles
from clausewise.reports.redaction.literals import squeezed
from clausewise.reports.redaction.result import Draft
from clausewise.reports.word_text import remove

_HISTORY = re.compile(
    r"removed|del|moveFrom|cell(?:Ins|Del|Merge)|\w+Change|(?:move|customXml|comment)\w*Range(?:Start|End)"
    r"|commentReference|perm(?:Start|End)|smartTagPr|customXmlPr"
)
_LABELS = (
    "alias tag dataBinding placeholder tblCaption tblDescription helpText statusText docVars attachedTemplate mailMerge"
    " rsids documentProtection writeProtection docId trackRevisions signatureline smartTagType attachedSchema"
)
_DESCRIPTIONS = ("descr", "title", "alt", "tooltip", "gfxdata", "href", "althref", "fullDate")
# These work within the document. Any other field can hold an address, or bring back a property.
_SELF_CONTAINED = re.compile(
    r"(?i)\s*(?:(?:REF|PAGEREF|NOTEREF|STYLEREF|PAGE|NUMPAGES|SECTIONPAGES|TOC|SEQ|LISTNUM|AUTONUM\w*|FORM\w+|SYMBOL|EQ"
    r"|MACROBUTTON)\b|HYPERLINK\s+\\l|_Ref)"
)


def drop_history(root: Element, draft: Draft) -> None:
    draft.removed += [("tracked_change", None)] * accept_changes(root).total()
    draft.removed += [("annotation", None) for _ in root.iter(W + "commentReference")]
    for paragraph in [paragraph for paragraph in root.iter(W + "p") if has_deleted_mark(paragraph)]:
        if (following := paragraph.getnext()) is not None and following.tag == W + "p":
            at = int(child(following, "pPr") is not None)
            following[at:at] = [inner for inner in paragraph if name(inner) != "pPr"]
            remove(paragraph)
    for inner in [inner for inner in root.iter(W + "*", "removed") if _HISTORY.fullmatch(name(inner))]:
        remove(inner)
    etree.strip_tags(root, *(W + tag for tag in ("ins", "moveTo", "smartTag", "customXml")))
    for table in [table for table in root.iter(W + "tbl") if next(table.iter(W + "tr"), None) is None]:
        remove(table)
    for holder in root.iter(W + "tc", W + "footnote", W + "endnote", W + "txbxContent", W + "hdr", W + "ftr"):
        if next(holder.iter(W + "p"), None) is None:  # Word will not open a file in which one of these is empty
            etree.SubElement(holder, W + "p")


def unlink_fields(root: Element) -> None:
    """Leaves what they show."""
    for simple in root.iter(W + "fldSimple"):
        if not _SELF_CONTAINED.match(simple.get(W + "instr", "")):
            simple.tag = "unlinked"
    etree.strip_tags(root, "unlinked")
    opened: list[list[Element]] = []
    for mark in list(root.iter(W + "fldChar", W + "instrText")):
        kind = mark.get(W + "fldCharType")
        if kind == "begin" or not opened:
            opened.append([])
        opened[-1].append(mark)
        if kind == "end":
            marks = opened.pop()
            if not _SELF_CONTAINED.match("".join(part.text or "" for part in marks)):
                for part in marks:
                    remove(part)


def drop_labels(root: Element) -> None:
    etree.strip_elements(root, etree.Comment, *(f"{{*}}{tag}" for tag in _LABELS.split()))
    for inner in root.iter("{*}*"):
        for key in list(inner.keys()):
            if (short := key.rpartition("}")[2]) in _DESCRIPTIONS or short.startswith("rsid"):
                del inner.attrib[key]
        if name(inner) in ("docPr", "cNvPr"):
            inner.set("name", "")


def drop_hidden(roots: Sequence[Element], document: Document, draft: Draft) -> None:
    """Text marked hidden, white or tiny; and notes that nothing calls any more."""
    styles = Styles(next((root for root in roots if name(root) == "styles"), etree.Element("styles")))
    unseen = "\n".join(squeezed(line.text) for line in document.hidden)
    draft.removed += [("hidden_text", None)] * len(document.hidden)
    for root in roots:
        for run in root.iter(W + "r"):
            paragraph = next(run.iterancestors(W + "p"), None)
            form = styles.run_format(
                child(run, "rPr"), styles.named(value(paragraph, "pPr", "pStyle"), "paragraph").run
            )
            texts = run.findall(W + "t")
            words = squeezed("".join(text.text or "" for text in texts))
            if form.vanished or (words and form.is_hidden_on(WHITE) and words in unseen):
                for text in texts:
                    text.text = "" if form.vanished else " "
    for kind in ("footnote", "endnote"):
        called = {call.get(W + "id") for root in roots for call in root.iter(f"{W}{kind}Reference")}
        for note in [note for root in roots if name(root) == f"{kind}s" for note in root.iterchildren(W + kind)]:
            if note.get(W + "id") not in called and note.get(W + "type", "normal") == "normal":
                remove(note)
