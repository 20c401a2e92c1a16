"""Exceptions and overrides that name no clause, linked to the clauses that do provide otherwise."""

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
                for other in matcher.providing_otherwise(sentence, span):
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

    def providing_otherwise(self, sentence: Sentence, phrase: Span) -> list[Sentence]:
        wording, document = self._wording, self._wording.document
        statement = whole_statement(document, sentence)
        rule = Span(
            max(statement.start, phrase.start - _RULE_CHARACTERS), min(statement.end, phrase.end + _RULE_CHARACTERS)
        )
        words = wording.keywords(Span(rule.start, phrase.start)) | wording.keywords(Span(phrase.end, rule.end))
        rules = self._rules(sentence.span)
        shares = wording.sharing(words, near=phrase.start)
        candidates = nlargest(_CANDIDATES, shares, key=shares.__getitem__)
        candidates += nlargest(
            3 * _CANDIDATES,
            wording.sharing({verb for verb, _ in rules[:1]}, near=phrase.start),
            key=lambda other: shares.get(other, 0),
        )
        margins, total, parent = {}, wording.weight(words), document.clause(sentence.clause).parent
        for other in candidates:
            if other.clause != sentence.clause and not statement.overlaps(other.span):
                needed = self._share_needed(rules, self._rules(other.span))
                beside = parent is not None and document.clause(other.clause).parent == parent
                # A long rule may be about all of a short sentence, which has little of the rule's wording.
                share = shares.get(other, 0)
                if needed < 1 and share:
                    share *= max(1, (total / wording.weight(wording.keywords(other.span))) ** 0.5)
                margins[other] = share - needed * (_BESIDE if beside else 1)
        ranked = sorted((other for other in margins if margins[other] >= 0), key=lambda other: -margins[other])
        return list({other.clause: other for other in reversed(ranked[:_MOST_TARGETS])}.values())[::-1]

    @staticmethod
    def _share_needed(rules: list[tuple[str, bool]], others: list[tuple[str, bool]]) -> float:
        if any((verb, not denied) in others for verb, denied in rules):
            return _SHARE_IF_OPPOSED
        if any(rule in others for rule in rules):
            return _SHARE_IF_SAME_VERB
        return _SHARE_OTHERWISE if others else 2

    def _read_rules(self, span: Span) -> list[tuple[str, bool]]:
        """Each verb that the sentence allows, requires or forbids, and whether it is denied."""
        return [
            (verb, any(words for group, words in match.groupdict().items() if group != "verb"))
            for match in self._forms.rule.finditer(self._wording.lowered, span.start, span.end)
            for verb in self._forms.keywords(match["verb"])
        ]
