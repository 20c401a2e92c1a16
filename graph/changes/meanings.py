"""The words that give each defined term its meaning, and the terms that rest on others."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping

from clausewise.document.geometry import Span
from clausewise.graph.definitions import Definition, find_every_definition
from clausewise.graph.links import ClauseGraph

_OPENS_PARAGRAPH = 16  # characters: an article and a quotation mark, or a short number


class Meanings:
    """`names` narrows a party's short name to its legal name, as the sentence around that says much else."""

    def __init__(self, graph: ClauseGraph, names: Mapping[str, Span]) -> None:
        self._document = graph.document
        every = find_every_definition(graph.document)
        self._places = [definition.at for definition in every]
        self._stated = [definition.at for definition in every if definition.stated]
        self.spans: dict[str, list[Span]] = defaultdict(list)
        for definition in every:
            named = None if definition.stated else names.get(definition.term)
            self.spans[definition.term].append(named or self._extent(definition))
        self.uses = sorted((use, d.term) for d in graph.definitions for use in graph.uses(d))

    def terms_in(self, span: Span) -> list[str]:
        first, last = (bisect_left(self.uses, edge, key=lambda use: use[0].start) for edge in (span.start, span.end))
        return list(dict.fromkeys(term for _, term in self.uses[first:last]))

    def beneath(self, spans: Iterable[Span]) -> set[str]:
        """The terms that the words use, the terms that their definitions use, and so on."""
        found: set[str] = set()
        waiting = list(spans)
        while waiting:
            fresh = set(self.terms_in(waiting.pop())) - found
            found |= fresh
            waiting += (span for term in fresh for span in self.spans[term])
        return found

    def resting_on(self, terms: Iterable[str]) -> dict[str, str | None]:
        """Those terms, and every term defined through them with the next term on the shortest way to one."""
        users = defaultdict(list)
        for term, spans in self.spans.items():
            for used in (used for span in spans for used in self.terms_in(span)):
                users[used].append(term)
        through: dict[str, str | None] = dict.fromkeys(terms)
        waiting = deque(through)
        while waiting:
            term = waiting.popleft()
            for user in users[term]:
                if user not in through:
                    through[user] = term
                    waiting.append(user)
        return through

    def _extent(self, definition: Definition) -> Span:
        text, sentence = self._document.text, definition.span
        if not definition.stated:  # a name in brackets stands for what comes before it
            at = bisect_left(self._places, definition.at)
            start = max(sentence.start, self._places[at - 1]) if at else sentence.start
            return Span(start, definition.at + len(definition.term))
        clause = self._document.clause_at(definition.at)
        opening = max(text.rfind("\n", max(sentence.start - 1, 0), definition.at), clause.body_start)
        # An entry of a glossary runs on to the next, with its list. One within a paragraph is its sentence.
        leads = definition.at - opening <= _OPENS_PARAGRAPH or text[sentence.end - 1] in ":："
        following = bisect_right(self._stated, max(definition.at, sentence.end - 1))
        end = min([clause.span.end, *self._stated[following : following + 1]]) if leads else sentence.end
        if leads and end < clause.span.end:
            end = self._document.sentences_in(Span(end, end + 1))[0].span.start
        return Span(sentence.start, max(end, sentence.end))
