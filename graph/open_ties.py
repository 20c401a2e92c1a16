"""Exceptions and overrides that name no clause, linked to the clauses that do provide otherwise."""

import math
import re
from collections.abc import Iterator
from functools import cache
from heapq import nlargest

from clausewise.document.contract import Sentence
from clausewise.document.geometry import Span
from clausewise.graph.lists import whole_statement
from clausewise.graph.ties import Tie, TieKind
from clausewise.graph.wording import Wording

_CANDIDATES = 12
_MOST_TARGETS = 5
_FEWEST_WORDS = 5
_RULE_CHARACTERS = 400
# The share of a rule's wording that another sentence must have: less if it says the opposite with the same verb.
_SHARE_IF_OPPOSED = 0.2
_SHARE_IF_SAME_VERB = 0.4
_SHARE_OTHERWISE = 0.55
_BESIDE = 0.5  # of those, for a clause in the same section


def open_ties(wording: Wording) -> Iterator[Tie]:
    document, forms = wording.document, wording.document.language.ties
    matcher = _Matcher(wording)
    patterns: dict[TieKind, re.Pattern[str]] = {"excepts": forms.open_exception, "overrides": forms.open_override}
    for kind, pattern in patterns.items():
        for match in pattern.finditer(wording.lowered):
            span = Span(*match.span())
            for sentence in document.sentences_in(span)[:1]:
                for other in matcher.providing_otherwise(sentence, span, kind):
                    yield Tie(sentence.clause, kind, other.clause, span, other.span)


def backward_ties(wording: Wording) -> Iterator[Tie]:
    """A clause that opens "Notwithstanding the foregoing" overrides the one before it."""
    document = wording.document
    previous: dict[str | None, str] = {}
    for clause in document.clauses:
        before, previous[clause.parent] = previous.get(clause.parent), clause.id
        start = clause.body_start + wording.lowered[clause.body_start : clause.body_start + 1].isspace()
        if before and (match := document.language.ties.backward_override.match(wording.lowered, start)):
            yield Tie(clause.id, "overrides", before, Span(*match.span()))


class _Matcher:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._forms = wording.document.language.ties
        self._rules = cache(self._read_rules)

    def providing_otherwise(self, sentence: Sentence, phrase: Span, kind: TieKind) -> list[Sentence]:
        """The best sentence of each clause that shares enough of the rule's wording, best first."""
        wording = self._wording
        statement = whole_statement(wording.document, sentence)
        before = Span(max(statement.start, phrase.start - _RULE_CHARACTERS), phrase.start)
        after = Span(phrase.end, min(statement.end, phrase.end + _RULE_CHARACTERS))
        words = wording.keywords(before) | wording.keywords(after)
        shares, total = wording.sharing(words, near=phrase.start), wording.weight(words)
        same_verb = wording.sharing({verb for verb, _ in self._rules(sentence.span)[:1]}, near=phrase.start)
        candidates = nlargest(_CANDIDATES, shares, key=shares.__getitem__)
        candidates += nlargest(_CANDIDATES, filter(shares.get, same_verb), key=shares.__getitem__)
        margins = {}
        for other in dict.fromkeys(candidates):
            if other.clause != sentence.clause and not statement.overlaps(other.span):
                theirs = wording.keywords(other.span)
                # A long rule may be about all of a shorter sentence, which has little of the rule's wording.
                shortness = max(1, (total / wording.weight(theirs)) ** 0.5) if len(theirs) >= _FEWEST_WORDS else 1
                margins[other] = shares[other] * shortness - self._share_needed(sentence, other, kind)
        ranked = sorted((other for other in margins if margins[other] >= 0), key=lambda other: -margins[other])
        best = {other.clause: other for other in reversed(ranked)}
        return [other for other in ranked if best[other.clause] is other][:_MOST_TARGETS]

    def _share_needed(self, sentence: Sentence, other: Sentence, kind: TieKind) -> float:
        document, text = self._wording.document, self._wording.lowered
        rules, others = self._rules(sentence.span), self._rules(other.span)
        parent = document.clause(sentence.clause).parent
        nearness = _BESIDE if parent and document.clause(other.clause).parent == parent else 1
        if any((verb, not denied) in others for verb, denied in rules):
            return _SHARE_IF_OPPOSED * nearness
        # A sentence that gives way in the same words repeats the rule; it does not provide otherwise.
        if not others or (
            kind == "excepts" and self._forms.open_exception.search(text, other.span.start, other.span.end)
        ):
            return math.inf
        if any(rule in others for rule in rules):
            return _SHARE_IF_SAME_VERB * (nearness if kind == "overrides" else 1)
        return _SHARE_OTHERWISE * (nearness if kind == "overrides" else 1)

    def _read_rules(self, span: Span) -> list[tuple[str, bool]]:
        """Each verb that the sentence allows, requires or forbids, and whether it is denied."""
        return [
            (verb, any(words for group, words in match.groupdict().items() if group != "verb"))
            for match in self._forms.rule.finditer(self._wording.lowered, span.start, span.end)
            for verb in self._forms.keywords(match["verb"])
        ]
