"""Disputes sent both to arbitration and to the courts."""

from collections.abc import Iterator

from clausewise.document.contract import Sentence
from clausewise.document.geometry import Span
from clausewise.rules.conflicts.passages import Terms
from clausewise.rules.conflicts.problems import Problem


def forum_clauses(terms: Terms, forum: str) -> list[Sentence]:
    """The sentences that send the contract's disputes at large to "arbitration" or to "courts"."""
    wording = terms.book.wording[forum]
    return [
        sentence
        for sentence in terms.sentences(wording)
        if wording.search("cue", terms.words(sentence.span)) and wording.search("disputes", terms.nearby(sentence))
    ]


def arbitration_and_courts(terms: Terms) -> Iterator[Problem]:
    wording = terms.book.wording["both_forums"]
    arbitration = [s for s in forum_clauses(terms, "arbitration") if not wording.search("narrow", _framed(terms, s))]
    if not arbitration or wording.search("statutory_stages", terms.lowered):
        return
    by_exhibit: dict[str | None, list[Sentence]] = {}
    for sentence in arbitration:
        by_exhibit.setdefault(terms.exhibit(sentence), []).append(sentence)
    for court in forum_clauses(terms, "courts"):
        rivals = by_exhibit.get(terms.exhibit(court))
        if not rivals or wording.search("in_aid", _framed(terms, court)):
            continue
        if court in rivals:
            if wording.search("either", terms.words(court.span)):
                yield Problem("arbitration_and_courts", (terms.statement(court),))
                return
        elif not wording.search("reconciled", _framed(terms, court)) and not _follows_carve_out(terms, court):
            yield Problem("arbitration_and_courts", (terms.statement(rivals[0]), terms.statement(court)))
            return


def _framed(terms: Terms, sentence: Sentence) -> str:
    return f"{terms.setting(sentence)} {terms.words(terms.statement(sentence))}"


def _follows_carve_out(terms: Terms, court: Sentence) -> bool:
    """The courts named just after a right to interim relief are the courts for that relief."""
    before = terms.document.sentences_in(Span(terms.clause(court).span.start, court.span.start))
    return bool(before and terms.book.wording["both_forums"].search("in_aid", terms.words(before[-1].span)))
