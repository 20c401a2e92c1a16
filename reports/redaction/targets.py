"""What is to be removed from one contract, as a search that works on any of its text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.extractors.characters import normalise
from clausewise.reports.redaction.amounts import find_amounts, table_amounts
from clausewise.reports.redaction.literals import Found, Literals, Term
from clausewise.reports.redaction.names import person_names
from clausewise.reports.redaction.result import Category
from clausewise.rules.personal_data import find_personal_data


@dataclass(frozen=True)
class Targets:
    terms: tuple[Term, ...]
    literals: Literals
    amounts: bool
    signatures: bool

    @classmethod
    def of(cls, terms: Sequence[Term], text: str, kept: Sequence[Category]) -> "Targets":
        """Personal data is learnt from `text` where a label gives it away, and then removed wherever it stands."""
        text, _ = _normalised(text)
        learnt: list[Term] = []
        found = find_personal_data(text) if "personal" not in kept else []
        for written, kind in dict.fromkeys((text[d.span.start : d.span.end], d.kind) for d in found):
            learnt += (Term(form, kind) for form in (person_names(written, text) if kind == "name" else [written]))
        terms = tuple(dict.fromkeys((*terms, *learnt)))
        return cls(terms, Literals(terms), "amounts" not in kept, "signatures" not in kept)

    def find(self, text: str, also: Iterable[Found] = ()) -> list[Found]:
        """In order and never overlapping."""
        found = [*self.literals.find(text), *also]
        if self.amounts:
            clean, places = _normalised(text)
            found += (Found(Span(places[s.start], places[s.end - 1] + 1), "amount") for s in find_amounts(clean))
        return _merged(found)

    def in_tables(self, document: Document) -> list[Found]:
        return [Found(span, "amount") for span in table_amounts(document)] if self.amounts else []


def _merged(found: list[Found]) -> list[Found]:
    merged: list[Found] = []
    for span, kind in sorted(found, key=lambda one: (one.span.start, -one.span.end)):
        if merged and span.start <= merged[-1].span.end:
            last = merged.pop()
            span, kind = Span(last.span.start, max(last.span.end, span.end)), last.kind
        merged.append(Found(span, kind))
    return merged


def _normalised(text: str) -> tuple[str, list[int]]:
    """With where each character came from."""
    pieces = [character if character in "\n\t" else normalise(character) for character in text]
    return "".join(pieces), [at for at, piece in enumerate(pieces) for _ in piece]
