"""A list and the sentence around it: the lead-in that its items complete, and the tail that follows them."""

import re
from bisect import bisect_left

from clausewise.document.contract import Document, Sentence
from clausewise.document.geometry import Span

_LIST_CHARACTERS = 1500
_OPEN_ENDING = re.compile(r"[:：,，—–a-z-]")


def lead_in(document: Document, sentence: Sentence) -> Span | None:
    """The unfinished sentence that a list item completes."""
    opening = _lead_in(document, sentence)
    return opening.span if opening else None


def lead_ins(document: Document, sentence: Sentence) -> list[Sentence]:
    """The lead-in, that one's lead-in and so on, in reading order."""
    chain = [sentence]
    while opening := _lead_in(document, chain[0]):
        chain.insert(0, opening)
    return chain[:-1]


def tails(document: Document, sentence: Sentence) -> list[Sentence]:
    """Where the text resumes after each list that the sentence is an item of, innermost first."""
    found = []
    for opening in reversed(lead_ins(document, sentence)):
        own = document.own_sentences(opening.clause)
        after = bisect_left(own, sentence.span.end, key=lambda other: other.span.start)
        # A sentence that opens the clause's next list is no part of this one.
        if after < len(own) and not document.quote(own[after].span).endswith((":", "：")):
            found.append(own[after])
    return found


def reads_on(document: Document, sentence: Sentence) -> bool:
    """Whether the sentence finishes or qualifies what stands before it."""
    words = document.quote(sentence.span)
    return words[0].islower() or bool(document.language.meaning.proviso_opening.match(words))


def whole_statement(document: Document, sentence: Sentence) -> Span:
    """The sentence with the list that it opens and the proviso that follows, so no quote stops short."""
    clause = document.clause(sentence.clause)
    span = sentence.span
    following = document.sentences_in(Span(span.end, min(clause.span.end, span.end + _LIST_CHARACTERS)))
    if document.quote(span).endswith((":", "：")):
        listed = False
        for after in following:
            if listed and after.clause == clause.id and not reads_on(document, after):
                break
            listed = listed or after.clause != clause.id
            span = Span(span.start, after.span.end)
        return span
    for after in following:
        # A stray header or a layout fault can break a sentence off in the middle.
        broken_off = _OPEN_ENDING.match(document.text[span.end - 1]) and after.clause == sentence.clause
        if not (broken_off or document.language.meaning.proviso_opening.match(document.quote(after.span))):
            break
        span = Span(span.start, after.span.end)
    return span


def _lead_in(document: Document, sentence: Sentence) -> Sentence | None:
    clause = document.clause(sentence.clause)
    # In "(a)(i) ...", the item (a) has no words of its own, so the lead-in is a level further up.
    while clause.parent and document.sentences_in(Span(clause.span.start, sentence.span.end))[0] == sentence:
        own = document.own_sentences(clause.parent)
        if before := bisect_left(own, clause.span.start, key=lambda other: other.span.start):
            last = own[before - 1]
            return last if _OPEN_ENDING.match(document.text[last.span.end - 1]) else None
        clause = document.clause(clause.parent)
    return None
