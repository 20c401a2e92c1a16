"""Turn the passage that a search ranked first into a direct answer."""

from dataclasses import replace

from clausewise.agents.asking.arithmetic import calculate, is_sum
from clausewise.agents.asking.dossier import Dossier
from clausewise.agents.asking.figures import figures_in
from clausewise.agents.asking.masks import is_masked
from clausewise.agents.asking.question import Question
from clausewise.agents.asking.reply import Passage, Reply
from clausewise.document.geometry import Span
from clausewise.document.table import table_at
from clausewise.graph.lists import whole_statement
from clausewise.retrieval.evidence.ranking import Hit, Ranking
from clausewise.retrieval.keywords import terms
from clausewise.rules.quantities import BUSINESS_DAYS, Quantity, find_quantities

_RIVAL_SHARE = 0.1  # a hit this likely to be the right one is shown too
_CONTENDER_SHARE = 0.4  # and one this likely is said to differ, if its figure does
_FIGURES_NAMED = 5
_LONGEST_LEAD_QUOTE = 600
_DIRECTION_WITHIN = 50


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
    span = _passage_of(dossier, question, hit)
    if is_masked(dossier.document, span):
        lead = question.phrasing.say("redacted", place=dossier.place(span, question.phrasing))
        return Reply("redacted", lead, (Passage("answer", span),))
    if not question.wants:
        return quoting(dossier, question, span)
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
    values = [_spoken(question, figure) for figure in figures if figure.value]
    if nearest.status in ("redacted", "blank", "illegible"):
        others = phrasing.say("other_values", values=phrasing.listing(values)) if values else ""
        return Reply(nearest.status, phrasing.join(phrasing.say(nearest.status, place=place), others), passages)
    if any(figure.status == "uncertain" for figure in figures):  # such as a margin over a published rate
        lead = quoting(dossier, question, span).lead
    elif len(values) == 1:
        lead = phrasing.say("value", value=values[0], place=place)
    elif 1 < len(values) <= _FIGURES_NAMED:
        lead = phrasing.say("values", place=place, values=phrasing.listing(values))
    else:
        lead = quoting(dossier, question, span).lead
    notes = [phrasing.say("note", note=q.note) for q in figures if q.note and q.note != BUSINESS_DAYS]
    return Reply("found", lead, passages).cautioning(*notes)


def quoting(dossier: Dossier, question: Question, span: Span) -> Reply:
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
    return quoting(dossier, question, span)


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


def _passage_of(dossier: Dossier, question: Question, hit: Hit) -> Span:
    """One row of a table answers only if the question names it. Otherwise the rows are read together."""
    document, asked = dossier.document, set(question.subject_terms())
    table = table_at(document.tables, hit.focus.start)
    if not table or not question.wants:
        return statement_of(dossier, hit.focus)
    ours = asked.intersection(terms(document.quote(hit.focus)))
    others = [row.span for row in document.sentences_in(table.span) if not row.span.overlaps(hit.focus)]
    return hit.focus if all(ours.difference(terms(document.quote(row))) for row in others) else hit.span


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
