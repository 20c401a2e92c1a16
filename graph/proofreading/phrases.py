"""Find the capitalised phrases that are neither defined terms, references nor names."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from clausewise.document.geometry import Span
from clausewise.graph.definitions import Definition
from clausewise.graph.numbering import Numbering
from clausewise.graph.references import Reference

GLOSSARY = 6  # stated definitions
_AROUND = 60


@dataclass(frozen=True, order=True)
class Place:
    span: Span
    determined: bool  # "the", "any" or the like comes first


def find_phrases(
    numbering: Numbering, definitions: Sequence[Definition], uses: Sequence[Span], references: Sequence[Reference]
) -> dict[str, list[Place]]:
    """In the main body's sentences, and in those of an exhibit that has a glossary of its own."""
    document = numbering.document
    forms, text = document.language.references.proofreading, document.text
    use_ends = {use.start: use.end for use in uses}
    ends = set(use_ends.values())
    taken = sorted((*uses, *(reference.span for reference in references)))
    found = defaultdict(list)
    defined = Counter(document.lineage(document.clause(d.clause))[-1].id for d in definitions if d.stated)
    for root in numbering.children[None]:
        if root.kind not in ("numbered", "headed", "recitals") and defined[root.id] < GLOSSARY:
            continue
        for match in forms.term_like.finditer(text, root.span.start, root.span.end):
            start, end = match.span("term")
            first = start
            at = bisect_right(taken, start, key=lambda span: span.start) - 1
            if at >= 0 and start < taken[at].end and (start not in use_ends or use_ends[start] >= end):
                continue
            head, of, _ = match["term"].partition(" of ")
            if of and (start in use_ends or start + len(head + of) in use_ends):
                end = start + len(head)
            while start < end and start in use_ends:  # "Acme Sales Plan" needs "Sales Plan" to be defined
                start = use_ends[start] + 1
            if start >= end or start < document.clause_at(start).body_start:
                continue
            around = text[max(first - _AROUND, 0) : end + _AROUND]
            named = forms.name_head.search(text, max(first - 20, 0), first) or forms.name_tail.match(text, end)
            # "Vehicle and Operator Services Agency" is one name, but "Products and Spare Parts" is two terms.
            joined = forms.joined_after.match(text, end), forms.joined_before.search(text, max(first - 24, 0), first)
            halved = (joined[0] and joined[0].end() not in use_ends) or (
                joined[1] and joined[1].start("and") not in ends
            )
            in_name = named or (start > first and " " not in text[start:end] and not forms.is_term(text[start:end]))
            if not in_name and not halved and not forms.is_name(text[start:end]) and not around.istitle():
                found[text[first:end]].append(Place(Span(first, end), match["determiner"] is not None))
    return found
