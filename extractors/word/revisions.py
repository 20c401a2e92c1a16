"""Accept a part's tracked changes in place, as Word's Accept All would, and count them."""

from collections import Counter

from clausewise.extractors.word.markup import Element, W, child, name

_COUNTED_AS = {
    "ins": "insertion",
    "cellIns": "insertion",
    "del": "deletion",
    "cellDel": "deletion",
    "moveTo": "move",
    "moveFrom": None,  # the other end of the same move
}
_PROPERTIES = (W + "rPr", W + "trPr", W + "tcPr", W + "numPr")


def accept_changes(root: Element) -> Counter[str]:
    marks = list(root.iter(*(W + tag for tag in _COUNTED_AS)))
    counts = Counter(kind for mark in marks if (kind := _COUNTED_AS[name(mark)]))
    unended: list[Element] = []
    for mark in marks:
        holder = mark.getparent()
        if holder is None or name(mark) not in ("del", "moveFrom", "cellDel"):
            continue
        if holder.tag not in _PROPERTIES:
            _remove(mark)
        elif (owner := holder.getparent()) is not None and owner.tag == W + "pPr":
            unended += [paragraph for paragraph in [owner.getparent()] if paragraph is not None]
        elif owner is not None and name(owner) in ("tr", "tc", "r"):
            _remove(owner)
    for paragraph in unended:
        if next(paragraph.iter(W + "t", W + "fldChar", W + "sym", W + "drawing", W + "pict"), None) is None:
            _remove(paragraph)  # with its bookmarks, so that references to it show as broken
    return counts


def has_deleted_mark(paragraph: Element) -> bool:
    """Such a paragraph has no number of its own, and what is left of it runs on into the next."""
    mark = child(paragraph, "pPr", "rPr")
    return child(mark, "del") is not None or child(mark, "moveFrom") is not None


def _remove(element: Element) -> None:
    element.clear()
    element.tag = "removed"
