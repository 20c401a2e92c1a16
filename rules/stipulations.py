"""A sentence read whole, with its lead-ins, list and tail: what it makes follow from an event, and in whose case."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

from clausewise.document.contract import Document, Sentence
from clausewise.document.geometry import Span
from clausewise.graph.lists import lead_ins, reads_on, tails, whole_statement
from clausewise.rules.actors import find_actor, is_negated
from clausewise.rules.effects import EffectKind, load_effects, load_grammar
from clausewise.rules.parties import Party
from clausewise.rules.quantities import Quantity
from clausewise.rules.reading import Mention, Reader, Reading

_DENIAL_WITHIN = 14


@dataclass(frozen=True)
class Outcome:
    kind: EffectKind
    cue: Span  # in the reading
    actor: frozenset[Party]


class Stipulation:
    def __init__(self, document: Document, reading: Reading, own: Span, spans: Sequence[Span]) -> None:
        self.reading = reading
        self.text = reading.text
        self.sentence = reading.sentence
        self.own = own  # the sentence itself, in the reading
        self.spans = tuple(spans)  # in the document: the statement, then its lead-ins and tail
        self.language = document.language
        self.grammar = load_grammar(document.language.code)

    @cached_property
    def limbs(self) -> list[Span]:
        """The parts between semicolons and listed items."""
        cuts = sorted({0, len(self.text), *(match.end() for match in self.grammar["limb"].finditer(self.text))})
        return [Span(start, end) for start, end in pairwise(cuts)]

    def limb_at(self, position: int) -> Span:
        return next((limb for limb in self.limbs if position < limb.end), self.limbs[-1])

    def quantities(self, span: Span) -> list[tuple[int, Quantity]]:
        marks = self.reading.marks.items()
        return [(at, mark) for at, mark in marks if span.start <= at < span.end and isinstance(mark, Quantity)]

    def says(self, name: str, span: Span | None = None) -> bool:
        return bool(self.grammar[name].search(self.text[span.start : span.end] if span else self.text))

    def cues(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Matches that touch the sentence itself; its lead-in and items are sentences of their own."""
        return [cue for cue in pattern.finditer(self.text) if self.own.overlaps(Span(*cue.span()))]

    def actor(self, cue: re.Match[str]) -> frozenset[Party]:
        return find_actor(self.reading, cue, self.language.meaning)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [outcome for kind in load_effects().values() for outcome in self.outcomes_of(kind)]

    def outcomes_of(self, kind: EffectKind) -> Iterator[Outcome]:
        for cue in kind.patterns[self.language.code].finditer(self.text):
            limb = self.limb_at(cue.end() - 1)
            if kind.patterns["unless"].search(self.text, limb.start, limb.end):
                continue
            if kind.denies or not self._is_denied(cue, limb):
                yield Outcome(kind, Span(*cue.span()), self.actor(cue))

    def _is_denied(self, cue: re.Match[str], limb: Span) -> bool:
        """In "any sum not paid when due bears interest", the denial belongs to the condition."""
        meaning = self.language.meaning
        nearby = meaning.negation.search(self.text, max(cue.start() - _DENIAL_WITHIN, 0), cue.end())
        sweeping = self.says("sweeping_denial", Span(limb.start, max(cue.start(), limb.start)))
        if self.says("lifted_if", Span(cue.end(), len(self.text))):
            return False  # "may not terminate unless the delay exceeds 60 days" is a right with a threshold
        return bool(nearby or sweeping) and is_negated(self.reading, cue, meaning)

    def subject(self, cue: Span) -> Mention | None:
        """The party that the condition is said of: "if Seller fails", "Seller's failure", "a breach by Seller"."""
        limb, meaning = self.limb_at(cue.start), self.language.meaning
        for at, mention in self.reading.mentions(cue.start, cue.end + 18):
            if self.grammar["agent_after"].search(self.text[min(cue.end, max(at - 8, cue.start)) : at]):
                return mention
        for at, mention in reversed(self.reading.mentions(0, cue.start)):
            if meaning.object_marker.search(self.text[max(at - 16, 0) : at]) and self.text[at + 1] not in "’'":
                continue
            if self.grammar["subject_gap"].fullmatch(self.text, at + 1, cue.start):
                return mention
            break
        # In "if the other party: (a) ...; (b) fails to pay", the items share the subject before the list.
        for at, mention in reversed(self.reading.mentions(0, limb.start + 1 if limb.start else cue.start)):
            opens_list = self.grammar["list_opening"].match(self.text, at + 1)
            if opens_list and self.says("condition_word", Span(max(at - 16, 0), at)):
                return None if self.reading.mentions(max(limb.start, at + 1), cue.start) else mention
        return None


class Stipulations:
    """Reads a contract's sentences as they are asked for, since an event touches few of them."""

    def __init__(self, document: Document, parties: Sequence[Party]) -> None:
        self._document = document
        self._reading = cache(Reader(document, parties).read)
        self.of = cache(self._stipulation)

    def _stipulation(self, sentence: Sentence) -> Stipulation:
        document = self._document
        statement = whole_statement(document, sentence)
        openings = lead_ins(document, sentence)
        endings = [tail for tail in tails(document, sentence)[:1] if reads_on(document, tail)]
        endings = [tail for tail in endings if not statement.overlaps(tail.span)]
        text, own = "", Span(0, 0)
        marks: dict[int, Mention | Quantity] = {}
        for part in (*openings, *document.sentences_in(statement), *endings):
            reading = self._reading(part)
            start = reading.own_start if reading.lead_in else 0
            text += "" if not text else "\n" if text.endswith((".", "。")) else " "
            opening = len(text)
            for at, mark in sorted(reading.marks.items()):
                if at >= start:
                    # The mark for "neither party" would hide its denial.
                    denial = isinstance(mark, Mention) and document.language.meaning.negation.match(mark.words)
                    text += reading.text[start:at] + (f"{denial[0]} " if denial else "")
                    marks[len(text)], start = mark, at
            text += reading.text[start:]
            own = Span(opening, len(text)) if part == sentence else own
        joined = replace(self._reading(sentence), text=text, own_start=own.start, marks=marks)
        return Stipulation(document, joined, own, [statement, *(part.span for part in (*openings, *endings))])
