"""Redact a Word file: mask its text, wherever Word keeps text."""

from collections.abc import Iterable
from pathlib import Path

from clausewise.document.contract import Document
from clausewise.errors import ClausewiseError
from clausewise.extractors.word.drawings import unread_kind
from clausewise.extractors.word.markup import Element, W, name
from clausewise.reports.redaction.literals import Found
from clausewise.reports.redaction.plain_text import relocated
from clausewise.reports.redaction.result import MASK, Draft
from clausewise.reports.redaction.targets import Targets
from clausewise.reports.redaction.word_history import drop_hidden, drop_history, drop_labels, unlink_fields
from clausewise.reports.redaction.word_parts import drop_parts, xml_parts
from clausewise.reports.word_text import WordText, open_word, saved, set_text

_SHOWN_ATTRIBUTES = {
    "lvlText": ("val",),
    "listItem": ("displayText", "value"),
    "listEntry": ("val",),
    "default": ("val",),
    "textpath": ("string",),
}
_STYLE_NAMES = "name aliases basedOn next link pStyle rStyle tblStyle styleLink numStyleLink"
_IDENTIFIERS = dict.fromkeys(_STYLE_NAMES.split(), ("val",)) | {
    "style": ("styleId",),
    "bookmarkStart": ("name",),
    "hyperlink": ("anchor",),
    "fldSimple": ("instr",),
    **dict.fromkeys(("theme", "clrScheme", "fontScheme", "fmtScheme", "themeFamily"), ("name",)),
}


def stored_text(path: Path) -> str:
    return "".join(WordText(root, with_unshown=True).text for root in xml_parts(open_word(path)).values())


def redact_word(path: Path, document: Document, targets: Targets, draft: Draft) -> None:
    main = open_word(path)
    roots = xml_parts(main)
    for root in roots.values():
        drop_history(root, draft)
        unlink_fields(root)
        drop_labels(root)
    drop_hidden(list(roots.values()), document, draft)
    drop_parts(main, roots, draft, pictures=targets.signatures)
    if any(unread_kind(drawing) for drawing in main.element.iter(W + "drawing", W + "pict", W + "object")):
        raise ClausewiseError(
            f"cannot redact {document.file}: it has a picture whose words cannot be read; "
            "let it go with the signatures, or save the file as a PDF"
        )
    aliases: dict[str, str] = {}
    for root in roots.values():
        text = WordText(root, with_unshown=True)
        also = relocated(document, targets, text.text) if root is main.element else ()
        _mask_text(text, targets.find(text.text, also), draft)
        _mask_markup(root, targets, aliases)
    draft.content = saved(main)


def _mask_text(text: WordText, found: list[Found], draft: Draft) -> None:
    for span, kind in reversed(found):  # from the end, so that earlier places stay true
        words = [(holder, part) for holder, part in text.holders(span) if name(holder) == "t"]
        paragraph: Element | None = None
        for holder, part in words:
            own, last = holder.text or "", paragraph
            paragraph = next(holder.iterancestors(W + "p"))
            set_text(holder, own[: part.start] + MASK * (paragraph is not last) + own[part.end :])
        draft.removed.append((kind, None))


def _mask_markup(root: Element, targets: Targets, aliases: dict[str, str]) -> None:
    """A name in a style's or a bookmark's name gets one stand-in everywhere, so that what refers to it still does."""

    def masked(text: str, found: Iterable[Found], *, shown: bool) -> str:
        for span, _ in reversed(list(found)):
            mask = MASK if shown else aliases.setdefault(text[span.start : span.end], f"X{len(aliases)}")
            text = text[: span.start] + mask + text[span.end :]
        return text

    for inner in root.iter("{*}*"):
        tag = name(inner)
        if tag == "instrText" and inner.text:
            inner.text = masked(inner.text, targets.find(inner.text), shown=False)
        for key, value in inner.items() if tag in _SHOWN_ATTRIBUTES or tag in _IDENTIFIERS else ():
            if key.rpartition("}")[2] in (_SHOWN_ATTRIBUTES.get(tag) or _IDENTIFIERS[tag]):
                inner.set(key, masked(value, targets.find(value), shown=tag in _SHOWN_ATTRIBUTES))
