"""The sentences in which an amendment changes its agreement, with the clauses that they name and their new text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clausewise.document.contract import Document, Sentence
from clausewise.document.geometry import Span
from clausewise.graph.labels import levels_of
from clausewise.graph.mentions import Mention, find_mentions
from clausewise.rules.amendments.identity import recitals_end
from clausewise.rules.amendments.wording import load_wording

Place = tuple[str, ...]  # a clause's label, level by level

_NOT_OPERATIVE = ("cover", "contents", "recitals", "signatures", "footnote", "translation")
_NUMBERED = re.compile(r"(?:\d|\b[A-Z]|\b[IVX]+|[一二三四五六七八九十])$")
_LONGEST_RANGE = 50
_LOOK_BACK = 30
_LIST_MARKER = 10  # characters


@dataclass(frozen=True)
class Instruction:
    sentence: Span
    span: Span  # with the new text that it introduces
    command: str  # its words up to that text
    targets: tuple[Place, ...]
    rewrites: bool  # it takes text away, and does not only alter a value

    def reaches(self, place: Place) -> bool:
        return any(target[: len(place)] == place[: len(target)] for target in self.targets if target and place)


def places_of(label: str) -> list[Place]:
    """A clause that stands under a mere title, and not in a numbered exhibit, is also cited without that title."""
    above, _, own = label.rpartition(", ")
    return [levels_of(label), *([levels_of(own)] if above and not _NUMBERED.search(above) else [])]


def operative_sentences(document: Document) -> list[Sentence]:
    """Without the recitals, which tell of the old terms, and without what the amendment says of itself."""
    wording, start = load_wording(document.language.code), recitals_end(document.text, document.language)
    if any(clause.kind == "numbered" and clause.span.start < start for clause in document.clauses):
        start = 0  # the words that seemed to end the recitals stand in a clause
    return [
        sentence
        for sentence in document.sentences
        if sentence.span.end > start
        and (document.clause(sentence.clause).kind not in _NOT_OPERATIVE or 0 < start < sentence.span.start)
        and document.clause(sentence.clause).kind != "signatures"
        and not wording.about_itself.search(document.quote(sentence.span))
    ]


def find_instructions(document: Document, sentences: Sequence[Sentence]) -> list[Instruction]:
    wording, mentions = load_wording(document.language.code), find_mentions(document)
    starts = [mention.span.start for mention in mentions]
    commands = [sentence for sentence in sentences if _commands(document, sentence)]
    found = []
    for sentence, following in zip(commands, [*commands[1:], None], strict=False):
        words, start = document.quote(sentence.span), sentence.span.start
        verb = wording.changes.search(words)
        assert verb
        text = wording.introduces.search(words, verb.start())
        command = words[: text.end()] if text else words
        named = mentions[bisect_left(starts, start) : bisect_left(starts, start + len(command))]
        targets = tuple(place for mention in named for place in _places(document, mention))
        end = sentence.span.end
        if wording.runs_on.search(words):
            end = max(end, min(_end_of_new_text(document, sentence), following.span.start if following else 1 << 62))
        rewrites = bool(wording.rewrites.search(command))
        found.append(Instruction(sentence.span, Span(start, end), command, targets, rewrites))
    return [one for one, after in zip(found, [*found[1:], None], strict=False) if not _only_leads_to(one, after)]


def _only_leads_to(one: Instruction, after: Instruction | None) -> bool:
    """ "Section 1 is amended as follows:", and then which of its parts."""
    bare = after and one.targets and after.sentence.start - one.sentence.end < _LIST_MARKER and not one.rewrites
    return bool(bare and after and after.targets and one.span != one.sentence and all(map(one.reaches, after.targets)))


def _commands(document: Document, sentence: Sentence) -> bool:
    wording, words = load_wording(document.language.code), document.quote(sentence.span)
    verb, stock = wording.changes.search(words), wording.boilerplate.search(words)
    return bool(verb and not (stock and stock.start() < verb.end()))


def _end_of_new_text(document: Document, sentence: Sentence) -> int:
    """The end of its own clause, or of the next where the new text's number was taken for the amendment's own."""
    clause = document.clause(sentence.clause)
    if document.text[sentence.span.end : clause.span.end].strip() or sentence.span.end + 2 > len(document.text):
        return clause.span.end
    introduced = document.quote(sentence.span).rstrip().endswith((":", "："))
    return document.clause_at(sentence.span.end + 1).span.end if introduced else clause.span.end


def _places(document: Document, mention: Mention) -> Iterator[Place]:
    before = document.text[max(mention.span.start - _LOOK_BACK, 0) : mention.span.start]
    if mention.direction or load_wording(document.language.code).not_a_target.search(before):
        return
    if mention.unit == "exhibit":
        yield from (levels_of(f"{mention.word} {item.name}") for item in mention.items)
        return
    if mention.inside:  # the exhibit or the clause that holds it is a mention of its own
        return
    previous: Place = ()
    for item in mention.items:
        place = levels_of(item.name)
        if item.closes_range and place and previous:
            yield from _between(previous, place)
        yield (previous := place)


def _between(first: Place, last: Place) -> Iterator[Place]:
    level = next((at for at, (one, other) in enumerate(zip(first, last, strict=False)) if one != other), 0)
    if first[level].isdecimal() and last[level].isdecimal():
        numbers = range(int(first[level]), int(last[level]))[:_LONGEST_RANGE]
        yield from ((*first[:level], str(number)) for number in numbers)
    elif level:
        yield first[:level]
