"""What a comparison did not or could not cover."""

import re
from collections import defaultdict
from collections.abc import Iterator

from clausewise.document.contract import Document
from clausewise.extractors.characters import UNREADABLE
from clausewise.graph.changes.alignment import Alignment
from clausewise.graph.changes.words import keys_of

_MOST_QUOTED = 3


def cautions(alignment: Alignment) -> Iterator[str]:
    versions = {"Old": alignment.old.document, "New": alignment.new.document}
    for name, document in versions.items():
        yield from (f"{name} version: {warning}" for warning in document.warnings)
        if UNREADABLE in document.text:
            yield f"{name} version: some characters could not be read, so a change among them would be missed."
    if any(document.unread_pages for document in versions.values()):
        yield "A change on an unread page is missed, and a clause shown as added or removed may only be on one."
    if alignment.typesetting.contents_differ:
        yield "The tables of contents differ. That is not listed as a change."
    for (name, document), other in zip(versions.items(), reversed(versions.values()), strict=True):
        if lines := _running_lines_only_in(document, other):
            quoted = ", ".join(f"“{line}”" for line in lines[:_MOST_QUOTED]) + " and more" * (len(lines) > _MOST_QUOTED)
            yield f"Only in the {name.lower()} version's headers or footers: {quoted}."


def is_wholly_read(document: Document) -> bool:
    skipped = any(warning.startswith("Not read") for warning in document.warnings)
    return not (document.unread_pages or skipped or UNREADABLE in document.text)


def _running_lines_only_in(document: Document, other: Document) -> list[str]:
    """Figures count only in a line that is the same on every page, since page numbers differ with the format."""
    forms: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for line in document.furniture:
        if not document.language.structure.page_number.fullmatch(line.text.strip()):
            forms[re.sub(r"\d+", "", line.text)][line.text] = None
    theirs = {key for line in other.furniture for key in keys_of(line.text)}
    only = []
    for first, *rest in forms.values():
        words = (key for key in keys_of(first) if key.isalpha() or (key[0].isdigit() and not rest and len(key) > 2))
        if not theirs.issuperset(words) and first not in other.text:
            only.append(first)
    return only
