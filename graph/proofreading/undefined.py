"""Words that are written as defined terms are, but have no definition."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.graph.definitions import Definition
from clausewise.graph.numbering import Numbering
from clausewise.graph.proofreading.fault import Fault
from clausewise.graph.references import Reference

_FEWEST_DEFINITIONS = 3  # stated ones; a contract with fewer does not use capitals to mark its terms
_GLOSSARY = 6  # stated definitions
_OFTEN = 6  # uses, among which one may be followed by explaining words by chance
_MOST_SEARCHED = 300  # candidates; each costs a pass over the text
_AROUND = 60


def undefined_terms(
    numbering: Numbering, definitions: Sequence[Definition], uses: Sequence[Span], references: Sequence[Reference]
) -> Iterator[Fault]:
    document = numbering.document
    forms, text = document.language.references, document.text
    if sum(definition.stated for definition in definitions) < _FEWEST_DEFINITIONS or _borrows_terms(numbering):
        return
    explained = {d.term.lower() for d in definitions} | {m["term"].lower() for m in forms.terms.quoted.finditer(text)}
    careful = sum(definition.stated for definition in definitions) >= _GLOSSARY
    reported: set[str] = set()
    candidates = _candidates(numbering, uses, references)
    for phrase in sorted(candidates, key=lambda phrase: -len(candidates[phrase]))[:_MOST_SEARCHED]:
        spellings = set(forms.terms.inflections(phrase))
        if phrase in reported or not explained.isdisjoint(map(str.lower, spellings)):
            continue
        reported |= spellings
        found = sorted(use for spelling in spellings for use in candidates.get(spelling, ()))
        if _reads_as_term(document, phrase, found, careful=careful) and not _is_explained(document, phrase, found):
            yield Fault("undefined_term", phrase, tuple(span for span, _ in found))


def _borrows_terms(numbering: Numbering) -> bool:
    document = numbering.document
    statements = document.language.references.proofreading.borrows_terms.finditer(document.text)
    return any(not numbering.attachment_of(document.clause_at(match.start())) for match in statements)


def _candidates(
    numbering: Numbering, uses: Sequence[Span], references: Sequence[Reference]
) -> dict[str, list[tuple[Span, bool]]]:
    """Capitalised phrases in the main body's sentences, each with its places and whether a determiner comes first."""
    document = numbering.document
    forms, text = document.language.references.proofreading, document.text
    use_ends = {use.start: use.end for use in uses}
    ends = set(use_ends.values())
    taken = sorted((*uses, *(reference.span for reference in references)))
    found = defaultdict(list)
    for root in numbering.children[None]:
        if root.kind not in ("numbered", "headed", "recitals"):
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
            in_name = forms.name_head.search(text, max(first - 20, 0), first) or forms.name_tail.match(text, end)
            # "Vehicle and Operator Services Agency" is one name, but "Products and Spare Parts" is two terms.
            joined = forms.joined_after.match(text, end), forms.joined_before.search(text, max(first - 24, 0), first)
            halved = (joined[0] and joined[0].end() not in use_ends) or (
                joined[1] and joined[1].start("and") not in ends
            )
            in_name = in_name or (start > first and " " not in text[start:end] and not forms.is_term(text[start:end]))
            if not in_name and not halved and not forms.is_name(text[start:end]) and not around.istitle():
                found[text[first:end]].append((Span(first, end), match["determiner"] is not None))
    return found


def _reads_as_term(document: Document, phrase: str, found: Sequence[tuple[Span, bool]], *, careful: bool) -> bool:
    """In a contract that is `careful` to define its terms, less shows that a capital is meant."""
    forms, text = document.language.references.proofreading, document.text
    if any(forms.promise.match(text, span.end) for span, _ in found):
        return not forms.informal_term.fullmatch(phrase)
    determined, words = sum(determiner for _, determiner in found), phrase.split()
    # A brand or a place is never written in lower case. The first word may be a party's name.
    telling = words[1:] if careful and len(found) > 2 and len(words) > 1 else words
    ordinary = all(forms.is_term(word) or f" {word.lower()[:6].removesuffix('s')}" in text for word in telling)
    ordinary = ordinary or (careful and len(words) > 1 and determined > 2)
    if not ordinary or phrase.isupper() or forms.informal_term.fullmatch(phrase):
        return False
    if not forms.is_term(phrase):
        return careful and len(found) > 2 and determined > (1 if len(words) > 1 else 3)
    if len(words) > 1:
        return len(found) > 2 or (len(found) > 1 and (determined > 1 or careful))
    # A word that is mostly in lower case has been capitalised by accident.
    return determined > 0 and len(found) > 2 - careful and 2 * len(found) >= text.count(f" {phrase.lower()}")


def _is_explained(document: Document, phrase: str, found: Sequence[tuple[Span, bool]]) -> bool:
    """Its meaning is given or pointed to in some way that is not a formal definition."""
    forms, text = document.language.references.proofreading, document.text
    explaining = [at for at, (span, _) in enumerate(found) if forms.explanation.match(text, span.end)]
    if explaining and (explaining[0] < 2 or len(found) < _OFTEN):
        return True
    singular, at = phrase.removesuffix("s"), -1
    if f"\n{singular.upper()}\n" in text or f"\n{singular}s\n" in text:  # a heading of its own says what it is
        return True
    while (at := text.find(singular, at + 1)) >= 0:
        end = at + len(singular)
        if forms.label.search(f"{text[max(at - 12, 0) : at]}_{text[end : end + 16]}"):
            return True
    return False
