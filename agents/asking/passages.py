"""Turn the passage that a search ranked first into a direct answer."""

import re
from dataclasses import replace

from clausewise.agents.asking.arithmetic import calculate, is_sum
from clausewise.agents.asking.dossier import Dossier
from clausewise.agents.asking.figures import figures_in
from clausewise.agents.asking.question import Question
from clausewise.agents.asking.reply import Passage, Reply
from clausewise.document.forms.values import REDACTED
from clausewise.document.geometry import Span
from clausewise.document.table import table_at
from clausewise.graph.lists import whole_statement
from clausewise.retrieval.evidence.ranking import Hit, Ranking
from clausewise.rules.quantities import BUSINESS_DAYS, Quantity, find_quantities

_RIVAL_SHARE = 0.15  # a hit this likely to be the right one is shown too
_CONTENDER_SHARE = 0.4  # and one this likely is said to differ, if its figure does
_FIGURES_NAMED = 5
_LONGEST_LEAD_QUOTE = 600
_LEAST_LEFT_READABLE = 12  # letters; with fewer beside a mask, the whole clause is masked
_DIRECTION_WITHIN = 50
_REDACTED = re.compile(REDACTED)


def reply_from(dossier: Dossier, question: Question, ranking: Ranking) -> Reply:
    best, *others = ranking.hits
    rivals = [hit for hit in others if hit.share >= _RIVAL_SHARE]
    reply = _from_hit(dossier, question, best)
    for rival in rivals if question.wants and reply is None else ():
        reply = reply or _from_hit(dossier, question, rival)
    span = statement_of(dossier, best.focus)
    reply = reply or _without_figure(dossier, question, span)
    for rival in rivals if reply.answering else ():
        reply = _with_rival(dossier, question, reply, rival)
    return reply


def statement_of(dossier: Dossier, focus: Span) -> Span:
    """With the list that it opens and the proviso that follows."""
    last = dossier.document.sentences_in(focus)[-1:]
    return Span(focus.start, max([focus.end, *(whole_statement(dossier.document, s).end for s in last)]))


def with_sum(dossier: Dossier, question: Question, reply: Reply) -> Reply | None:
    """The reply led by a worked date or sum, if its passage holds exactly one figure to apply."""
    kind = "duration" if "date" in question.wants else "rate"
    span = reply.answering[0]
    figures = [
        q for q in find_quantities(dossier.document.quote(span), dossier.document.language.values) if q.kind == kind
    ]
    if not is_sum(question) or len({figure.value for figure in figures}) != 1:
        return None
    after = dossier.document.quote(span)[figures[0].span.end :][:_DIRECTION_WITHIN]
    worked = calculate(question, figures[0], counts_back=bool(dossier.phrasing.pattern("counts_back").search(after)))
    return replace(reply, lead=question.phrasing.join(worked, reply.lead)) if worked else None


def _from_hit(dossier: Dossier, question: Question, hit: Hit) -> Reply | None:
    """None if a figure is wanted and the hit has none."""
    span = statement_of(dossier, hit.focus)
    if masked := _masked_whole(dossier, span):
        lead = question.phrasing.say("redacted", place=dossier.place(masked, question.phrasing))
        return Reply("redacted", lead, (Passage("answer", span),)).adding("answer", masked)
    if not question.wants:
        return _quoting(dossier, question, span)
    figures = figures_in(dossier.document, span, question)
    outside = _left_to_another_document(dossier, span)
    if outside and not any(figure.value for figure in figures):
        lead = question.phrasing.say("elsewhere", place=dossier.place(span, question.phrasing), name=outside)
        return Reply("elsewhere", lead, (Passage("answer", span),))
    if figures:
        return _giving(dossier, question, span, figures)
    for definition in dossier.graph.terms_in(span):
        named = set(question.subject_terms(definition.term)) & set(question.subject_terms())
        if named and (figures := figures_in(dossier.document, definition.span, question)):
            reply = _giving(dossier, question, span, figures)
            return reply.adding("definition", definition.span)
    return None


def _giving(dossier: Dossier, question: Question, span: Span, figures: list[Quantity]) -> Reply:
    phrasing, nearest = question.phrasing, figures[0]
    place, passages = dossier.place(nearest.span, phrasing), (Passage("answer", span),)
    if nearest.status in ("redacted", "blank", "illegible"):
        return Reply(nearest.status, phrasing.say(nearest.status, place=place), passages)
    values = [_spoken(question, figure) for figure in figures if figure.value]
    if len(values) == 1:
        lead = phrasing.say("value", value=values[0], place=place)
    elif 1 < len(values) <= _FIGURES_NAMED:
        lead = phrasing.say("values", place=place, values=phrasing.listing(values))
    else:
        lead = _quoting(dossier, question, span).lead
    notes = [phrasing.say("note", note=q.note) for q in figures if q.note and q.note != BUSINESS_DAYS]
    return Reply("found", lead, passages).cautioning(*notes)


def _quoting(dossier: Dossier, question: Question, span: Span) -> Reply:
    phrasing, quote = question.phrasing, dossier.document.quote(span)
    short = len(quote) <= _LONGEST_LEAD_QUOTE and not table_at(dossier.document.tables, span.start)
    place = dossier.place(span, phrasing)
    lead = phrasing.say("clause_says" if short else "clause_covers", place=place, quote=" ".join(quote.split()))
    outside = _left_to_another_document(dossier, span)
    return Reply("found", lead, (Passage("answer", span),), (phrasing.say("refers_out", name=outside),) * bool(outside))


def _without_figure(dossier: Dossier, question: Question, span: Span) -> Reply:
    """A period or a sum may be given in words, as "until delivery" is. A date or a percentage may not."""
    if question.has("needs_figure"):
        lead = question.phrasing.say("silent_clause", place=dossier.place(span, question.phrasing))
        return Reply("absent", lead, (Passage("nearest", span),))
    return _quoting(dossier, question, span)


def _with_rival(dossier: Dossier, question: Question, reply: Reply, rival: Hit) -> Reply:
    span = statement_of(dossier, rival.focus)
    if any(passage.span.overlaps(span) for passage in reply.passages):
        return reply
    ours, theirs = (figures_in(dossier.document, passage, question) for passage in (reply.answering[0], span))
    alike = len(ours) == len(theirs) == 1 and (ours[0].kind, ours[0].period) == (theirs[0].kind, theirs[0].period)
    if alike and rival.share >= _CONTENDER_SHARE and theirs[0].value not in (None, ours[0].value):
        place = dossier.place(span, question.phrasing)
        reply = reply.cautioning(question.phrasing.say("differs", place=place, value=_spoken(question, theirs[0])))
    return reply.adding("related", span)


def _masked_whole(dossier: Dossier, span: Span) -> Span | None:
    """A masked sentence that is the passage itself, or stands beside it under one heading."""
    document = dossier.document
    clause = document.clause_at(span.start)
    section = document.clause(clause.parent) if clause.parent and not clause.heading else clause
    for sentence in document.sentences_in(section.span if section.heading else span):
        words = document.quote(sentence.span)
        whole = _REDACTED.search(words) and sum(map(str.isalpha, _REDACTED.sub("", words))) < _LEAST_LEFT_READABLE
        if whole and not table_at(document.tables, sentence.span.start):
            return sentence.span
    return None


def _left_to_another_document(dossier: Dossier, span: Span) -> str | None:
    if not dossier.phrasing.pattern("defers").search(dossier.document.quote(span)):
        return None
    for reference in dossier.graph.references:
        missing = any(flaw.kind == "missing_exhibit" for flaw in reference.flaws)
        if span.contains(reference.span) and (missing or reference.status == "external"):
            return " ".join(dossier.document.quote(reference.span).split())
    return None


def _spoken(question: Question, figure: Quantity) -> str:
    return question.phrasing.value(figure.value or "", business=figure.note == BUSINESS_DAYS)
