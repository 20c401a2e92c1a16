"""Which clauses outlive the contract, and which part of it prevails over which."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clausewise.document.geometry import Span
from clausewise.graph.lists import whole_statement
from clausewise.graph.references import Reference
from clausewise.graph.ties import Tie
from clausewise.graph.wording import Wording

_WINNER_WITHIN = 70
_MOST_CLAUSES_A_HEADING = 3


def survival_ties(wording: Wording, references: Sequence[Reference]) -> Iterator[Tie]:
    """From the clause that says so to each that survives, whether it is named by number or by subject."""
    document, forms = wording.document, wording.document.language.ties
    hits = (Span(*match.span()) for match in forms.survival.finditer(wording.lowered))
    sentences = dict.fromkeys(sentence for hit in hits for sentence in document.sentences_in(hit)[:1])
    headed = _by_heading(wording) if sentences else {}
    for sentence in sentences:
        statement = whole_statement(document, sentence)
        targets = [target for reference in _within(references, statement) for target in reference.targets]
        if not targets and forms.this_clause.search(wording.text(sentence.span)):
            targets = [sentence.clause]
        for target in dict.fromkeys(targets):
            yield Tie(sentence.clause, "survives", target, statement)
        for word in sorted(wording.keywords(statement)) if not targets else ():
            for target in headed.get(word, ()):
                yield Tie(sentence.clause, "survives", target, statement, document.clause(target).span)


def precedence_ties(wording: Wording, references: Sequence[Reference]) -> Iterator[Tie]:
    """The clause that sets the order stands for the body of the agreement."""
    document, forms, text = wording.document, wording.document.language.ties, wording.lowered
    exhibits = [clause.id for clause in document.clauses if clause.kind == "exhibit" and not clause.parent]
    hits = (Span(*match.span()) for match in forms.conflict.finditer(text))
    for sentence in dict.fromkeys(sentence for hit in hits for sentence in document.sentences_in(hit)[:1]):
        verdict = forms.precedence.search(text, sentence.span.start, sentence.span.end)
        if not verdict:
            continue
        span = whole_statement(document, sentence)
        cited = _within(references, span)
        root = document.lineage(document.clause(sentence.clause))[-1]
        named = [(reference.span.start, list(reference.targets)) for reference in cited]
        for pattern, meant in ((forms.body, [sentence.clause]), (forms.attachments, exhibits)):
            for match in pattern.finditer(text, span.start, span.end) if root.kind != "exhibit" else ():
                if not any(reference.span.overlaps(Span(match.start() - 4, match.end())) for reference in cited):
                    named.append((match.start(), meant))
        named.sort()
        ranking = forms.precedence.search(text, verdict.end(), span.end)
        if listed := next((match for match in (verdict, ranking) if match and match["ranking"]), None):
            ranks = list(pairwise(clauses for at, clauses in named if at >= listed.end() and clauses))
        else:
            # The winner is named after the conflict is, so "this Agreement and an order, the order prevails" has none.
            opening = max(text.rfind(mark, span.start, verdict.start()) for mark in ",，")
            start = max(opening, verdict.start() - _WINNER_WITHIN)
            winners = [clauses for at, clauses in named if start <= at < verdict.start()][:1]
            ranks = [(winner, clauses) for winner in winners for _, clauses in named if clauses != winner]
        for higher, lower in ranks:
            yield from (Tie(a, "overrides", b, span) for a in higher for b in lower if a not in lower)


def _within(references: Sequence[Reference], span: Span) -> Sequence[Reference]:
    first, last = (bisect_left(references, at, key=lambda r: r.span.start) for at in (span.start, span.end))
    return references[first:last]


def _by_heading(wording: Wording) -> dict[str, list[str]]:
    """Top-level clauses whose heading is one subject, such as Confidentiality, by that subject."""
    forms = wording.document.language.ties
    headed = defaultdict(list)
    for clause in wording.document.clauses:
        words = forms.keywords(clause.heading.lower()) if clause.kind == "numbered" and not clause.parent else []
        if words and forms.lasting_subject.search(clause.heading):
            headed[words[0]].append(clause.id)
    return {word: clauses for word, clauses in headed.items() if len(clauses) <= _MOST_CLAUSES_A_HEADING}
