"""What a blank holds, by its name. One that is not named here holds a figure or the contract's words, and is copied."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Blank:
    sections: tuple[str, ...] = ()  # where its text, or each of its items, is looked up
    separator: str = ""  # between its items, if it is a list
    joint: str = ""  # the entry of [joint] that joins them again; the separator's own unless given
    is_prose: bool = False  # it may be several statements
    holds_names: bool = False  # in Latin script the separator may be part of a name, so such a list is left whole


_QUANTITY = ("quantity", "rate")

BLANKS = {
    **dict.fromkeys(("actor", "burdened"), Blank(("party",), " or ")),
    **dict.fromkeys(("value", "first", "second", "period", "exposure", "term"), Blank(_QUANTITY)),
    "holders": Blank(("party",), " and "),
    "values": Blank(_QUANTITY, ", "),
    "limits": Blank(("limit",), " and "),
    "parts": Blank(("charge",), " + "),
    "terms": Blank(("usual_term",), ", "),
    "dates": Blank((), ", "),
    "origin": Blank(("origin",)),
    "check": Blank(("check",)),
    "checks": Blank(("check",), ", "),
    "field": Blank(("field",)),
    "subject": Blank(("field", "finding")),
    **dict.fromkeys(("clause", "later"), Blank(("clause",), ", ", joint="within a label")),
    "clauses": Blank(("clause",), ", ", joint="between labels"),
    "names": Blank((), ", ", holds_names=True),
    "some_names": Blank(("some_names",)),
    "some_clauses": Blank(("some_clauses",)),
    "pages": Blank(("pages",)),
    "page_numbers": Blank((), ", "),
    "things": Blank(("thing",), ", "),
    "page_fault": Blank(("page_fault",)),
    "language": Blank(("language",)),
    "verdict": Blank(("verdict",)),
    "reason": Blank(("reason",), is_prose=True),
}
