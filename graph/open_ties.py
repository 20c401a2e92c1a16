"""Exceptions and overrides that name no clause, linked to the clauses that do provide otherwise."""

import math
import re
from collections.abc import Iterator
from functools import cache

from clausewise.document.contract import Sentence
from clausewise.document.geometry import Span
from clausewise.graph.lists import whole_statement
from clausewise.graph.ties import Tie, TieKind
from clausewise.graph.wording import Wording

_CANDIDATES = 12
_MOST_TARGETS = 5
_RULE_CHARACTERS = 400
_FIGURE = re.compile(r"(?<![\d.])\d+(?![\d.])|\*")  # or a redaction
# The share of a rule's wording that another sentence must have. Saying the opposite with the same verb is the best
# sign, and standing in the same section the next.
_LEAST_SHARE = 0.12
_SHARE_IF_OPPOSED = 0.2
_SHARE_IF_OVERRIDDEN_BESIDE = 0.2
_SHARE_IF_OTHER_FIGURE = 0.4
_SHARE_IF_OVERRIDDEN = 0.55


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
        verb = next((verb for verb, _ in self._rules(sentence.span)), None)
        margins = {}
        for other, share in wording.closest(words, phrase.start, _CANDIDATES, needing=verb).items():
            if share < _LEAST_SHARE or other.clause == sentence.clause or statement.overlaps(other.span):
                continue
            if share >= (needed := self._share_needed(sentence, other, kind)) and self._is_a_rule(other):
                margins[other] = share - needed
        ranked = sorted(margins, key=lambda other: -margins[other])
        best = {other.clause: other for other in reversed(ranked)}
        return [other for other in ranked if best[other.clause] is other][:_MOST_TARGETS]

    def _share_needed(self, sentence: Sentence, other: Sentence, kind: TieKind) -> float:
        document, text = self._wording.document, self._wording.lowered
        rules, others = self._rules(sentence.span), self._rules(other.span)
        parent = document.clause(sentence.clause).parent
        beside = parent is not None and document.clause(other.clause).parent == parent
        if any((verb, not denied) in others for verb, denied in rules):
            return _LEAST_SHARE if beside else _SHARE_IF_OPPOSED
        if not others:
            return math.inf
        if kind == "overrides":
            return _SHARE_IF_OVERRIDDEN_BESIDE if beside else _SHARE_IF_OVERRIDDEN
        # The same rule provides otherwise only by giving another figure, and not if it too gives way.
        if set(rules).isdisjoint(others) or self._forms.open_exception.search(text, other.span.start, other.span.end):
            return math.inf
        return (
            _SHARE_IF_OTHER_FIGURE
            if all(_FIGURE.search(document.quote(s.span)) for s in (sentence, other))
            else math.inf
        )

    def _is_a_rule(self, sentence: Sentence) -> bool:
        document = self._wording.document
        root = document.lineage(document.clause(sentence.clause))[-1]
        return root.kind not in ("cover", "recitals", "translation") and document.text[sentence.span.start] not in '“"'

    def _read_rules(self, span: Span) -> list[tuple[str, bool]]:
        """Each verb that the sentence allows, requires or forbids, and whether it is denied."""
        return [
            (verb, any(words for group, words in match.groupdict().items() if group != "verb"))
            for match in self._forms.rule.finditer(self._wording.lowered, span.start, span.end)
            for verb in self._forms.keywords(match["verb"])
        ]
