"""The dates that follow from the terms in force: worked out again after a change, and carried through renewals."""

import datetime
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from clausewise.document.chinese import CHINESE
from clausewise.document.english import ENGLISH
from clausewise.rules.amendments.terms import Source, Term
from clausewise.rules.amendments.wording import load_wording
from clausewise.rules.field import Input, joined
from clausewise.rules.quantities import BUSINESS_DAYS, split_duration, spoken_duration
from clausewise.rules.term_dates import shift

_MISSING = Term("not_checked")
_ROLLING = "once it has renewed"  # in the note of a notice that is not counted back from the term's end
_YEARLY = ("P1Y", "P12M")
_MOST_RENEWALS = 40_000  # a century, day by day
_NO_NOTICE = "assuming that no notice was given"
_TOO_MANY = "the clause may not allow so many renewals"
_FIRST_IN_DOUBT = "the first expiry was itself worked out, or is in doubt"
_WHY_NO_DATE = {
    "absent": "was not found",
    "redacted": "is redacted",
    "blank": "was left blank",
    "illegible": "was not found on the pages that could be read",
    "elsewhere": "is in a document not supplied",
}


@dataclass(frozen=True)
class Upcoming:
    """Each date is today or later. A term without a value says why in its note."""

    expiry: Term
    notice: Term
    renews: bool = False  # at that expiry, by itself
    renewals: int = 0  # assumed to have happened by then
    ended: bool = False


def dates_after(before: Mapping[str, Term], after: Mapping[str, Term]) -> dict[str, Term]:
    """`after`, with each date that rests on a changed term worked out again."""
    terms = dict(after)

    def changed(*names: str) -> bool:
        return any(_reading(before.get(name, _MISSING)) != _reading(terms.get(name, _MISSING)) for name in names)

    old, new = before.get("expiry_date", _MISSING), terms.get("expiry_date", _MISSING)
    start = old.inputs[0].name if old.inputs and old.inputs[-1].name == "initial_term" else "effective_date"
    set_anew = (new.decision and new.decision != old.decision) or (changed("expiry_date") and new.value)
    length = terms.get("initial_term", _MISSING)
    follows = changed("initial_term") and (length.value or old.inputs) and (length.amended_by or not _is_stated(old))
    if not set_anew and (follows or (changed(start) and not _is_stated(old) and length.value)):
        begins = terms.get(start) or Term("uncertain", old.inputs[0].value)
        terms["expiry_date"] = _expiry(start, begins, length)
    expiry, deadline = terms.get("expiry_date", _MISSING), terms.get("notice_deadline", _MISSING)
    if expiry.value != old.value and expiry.amended_by and "term_type" in terms:
        kind = Term("found", "fixed") if expiry.value else Term("uncertain")
        terms["term_type"] = replace(kind, citations=expiry.citations[:1], amended_by=expiry.amended_by)
    decided_now = deadline.decision and deadline.decision != before.get("notice_deadline", _MISSING).decision
    if changed("expiry_date", "non_renewal_notice") and not decided_now:
        terms["notice_deadline"] = _last_day(expiry, terms.get("non_renewal_notice", _MISSING))
    return terms


def upcoming(terms: Mapping[str, Term], today: datetime.date, language: str) -> Upcoming:
    """A last day for notice that a person has given or dismissed is never replaced by one that is worked out."""
    ahead, notice = _worked_out(terms, today, language), terms.get("notice_deadline", _MISSING)
    if is_corrected(notice) and str(notice.value) >= today.isoformat():
        return replace(ahead, notice=notice)
    if notice.decision and notice.decision.verdict == "dismissed" and not ahead.ended:
        return replace(ahead, notice=_without_date(notice, _why(notice, "the last day to give notice")))
    return ahead


def is_corrected(term: Term) -> bool:
    return bool(term.decision and term.decision.verdict == "corrected")


def _worked_out(terms: Mapping[str, Term], today: datetime.date, language: str) -> Upcoming:
    expiry, renewal = terms.get("expiry_date", _MISSING), terms.get("renewal_type", _MISSING)
    length, now = terms.get("renewal_term", _MISSING), today.isoformat()
    if not _is_date(expiry.value):
        unknown = _without_date(expiry, _why(expiry, "the end of the term"))
        return Upcoming(unknown, unknown)
    renews, end = renewal.value == "automatic", str(expiry.value)
    count = _renewals_until(end, str(length.value), now) if renews and length.value else 0 if end >= now else None
    if count is None:
        return _past(expiry, renewal, length)
    current = _renewed(expiry, renewal, length, count, language)
    if not renews and _may_renew(renewal):
        current = replace(current, status="uncertain", note=joined(current.note, "it may renew, so read that clause"))
        current = replace(current, citations=(*current.citations, *renewal.citations[:1]))
    period, notice = terms.get("non_renewal_notice", _MISSING), terms.get("notice_deadline", _MISSING)
    yearly = renews and length.value in _YEARLY and not (notice.decision or period.decision)
    named = _named_days(renewal, length, period, language) if yearly else []
    if renews and length.value:
        period = _period_as_corrected(notice, period, end, str(length.value))
    if count or not _is_date(notice.value):
        notice = _last_day(current, period)
    elif expiry.status != "found" and notice.status != "found":
        notice = replace(notice, note=joined(notice.note, _FIRST_IN_DOUBT))
    notice = _earliest(notice, named, current)
    if _is_date(notice.value) and str(notice.value) < now:
        missed = f"the last day to give notice for the term that ends on {current.value} was {notice.value}"
        current = replace(current, note=joined(current.note, missed))
        notice = _without_date(notice, missed)
        reach = shift(now, str(period.value), 1) if _is_countable(period) else now if named else None
        if renews and length.value and reach:
            later = max(_renewals_until(end, str(length.value), reach) or 0, count + 1)
            following = _renewed(expiry, renewal, length, later, language)
            notice = _earliest(_last_day(following, period), named, following)
    elif not notice.value:
        notice = _without_date(notice, _why(notice, "the period of notice"))
    return Upcoming(current, notice, renews, count)


def _period_as_corrected(notice: Term, period: Term, end: str, length: str) -> Term:
    """A day that a person gave for one term lies as far before the end of each later term."""
    if not (notice.decision and is_corrected(notice)) or (period.decision and period.decision.at > notice.decision.at):
        return period
    day = str(notice.value)
    if (times := _renewals_until(end, length, day)) is None or not (last := _end_after(end, length, times)):
        return period
    days = (datetime.date.fromisoformat(last) - datetime.date.fromisoformat(day)).days
    note = f"counted from {day}, which {notice.decision.by} gave for an earlier term"
    return Term("uncertain", f"P{days}D", notice.citations, note)


def _named_days(renewal: Term, length: Term, period: Term, language: str) -> list[tuple[str, Source]]:
    """Each MM-DD by which the cited clauses want notice, as in "on or before October 1 of any year"."""
    wording, values = load_wording(language), (CHINESE if language == CHINESE.code else ENGLISH).values
    return [
        (f"{month:02}-{int(found['day']):02}", cited)
        for cited in dict.fromkeys(cited for term in (renewal, length, period) for cited in term.citations[:1])
        if _is_countable(period) or not wording.counted.search(cited.quote)
        for pattern in wording.notice_days
        for found in pattern.finditer(cited.quote)
        if (month := values.read_month(found["month"]))
    ]


def _earliest(notice: Term, named: Sequence[tuple[str, Source]], expiry: Term) -> Term:
    end = str(expiry.value)
    for day, cited in named:
        date = f"{int(end[:4]) - (day > end[5:]):04}-{day}"
        if _is_date(date) and date < str(notice.value or "9999"):
            assumed = _NO_NOTICE if _NO_NOTICE in (expiry.note or "") else None
            note = joined(f"the clause names this day of the year, for the term that ends on {end}", assumed)
            notice = Term("uncertain", date, (cited, *expiry.citations[:1]), note, (Input("expiry_date", end),))
    return notice


def _may_renew(renewal: Term) -> bool:
    unread = not renewal.value and renewal.status != "absent" and bool(renewal.citations)
    return renewal.value == "automatic" or unread or renewal.status == "illegible"


def _past(expiry: Term, renewal: Term, length: Term) -> Upcoming:
    """A term that has run out, and that cannot be carried forward."""
    if _may_renew(renewal):
        how = "it renews by itself, for a period" if renewal.value else "it may have renewed, in a way"
        note = f"the term ended on {expiry.value}, but {how} that could not be read"
        unknown = Term("uncertain", None, (*(length.citations or renewal.citations)[:1], *expiry.citations[:1]), note)
        return Upcoming(unknown, unknown)
    if expiry.status != "found" and not expiry.inputs:
        doubtful = _without_date(expiry, str(joined(f"the term may have ended on {expiry.value}", expiry.note)))
        return Upcoming(doubtful, doubtful)
    how = "it could be renewed by notice or agreement" if renewal.value else "no automatic renewal was found"
    how = renewal.note if renewal.amended_by and renewal.note else how
    over = replace(expiry, status="absent", value=None, inputs=(), note=f"the term ended on {expiry.value}; {how}")
    return Upcoming(over, over, ended=True)


def _renewals_until(end: str, length: str, day: str) -> int | None:
    """How many it takes to reach the day. None if the length cannot be counted."""
    if end >= day:
        return 0
    if (_end_after(end, length, 1) or end) <= end:
        return None
    count = bisect_left(range(_MOST_RENEWALS), day, key=lambda times: _end_after(end, length, times) or "9999-12-31")
    return count if count < _MOST_RENEWALS and _end_after(end, length, count) else None


def _end_after(end: str, length: str, times: int) -> str | None:
    """Counted from the first day of the first renewal, so that a term that ends with a month always does."""
    count, _ = split_duration(length)
    first_day = shift(end, "P1D", 1)
    next_start = first_day and shift(first_day, f"P{Decimal(count) * times}{length[-1]}", 1)
    return shift(next_start, "P1D", -1) if next_start else None


def _renewed(expiry: Term, renewal: Term, length: Term, times: int, language: str) -> Term:
    if not times:
        return expiry
    wording, clause = load_wording(language), " ".join(cited.quote for cited in length.citations[:1])
    limited = times > 1 and (wording.capped.search(clause) or not wording.repeats.search(clause))
    renewals = f"{times} automatic renewal{'s' * (times > 1)} of {spoken_duration(str(length.value))}"
    note = joined(
        f"not stated: {expiry.value} plus {renewals}, {_NO_NOTICE}",
        _TOO_MANY if limited else None,
        _FIRST_IN_DOUBT if expiry.status != "found" else None,
        "check the renewal clause" if {renewal.status, length.status} != {"found"} else None,
    )
    citations = tuple(dict.fromkeys((*expiry.citations[:1], *length.citations[:1])))
    inputs = (Input("expiry_date", str(expiry.value)), Input("renewal_term", str(length.value)))
    end = _end_after(str(expiry.value), str(length.value), times)
    return Term("uncertain", end, citations, note, inputs, amended_by=expiry.amended_by or length.amended_by)


def _expiry(start: str, begins: Term, length: Term) -> Term:
    citations, by = (*length.citations[:1], *begins.citations[:1]), length.amended_by
    if not (_is_date(begins.value) and _is_countable(length)):
        return Term("uncertain", None, citations, length.note or "the term's start was not found", amended_by=by)
    inputs = (Input(start, str(begins.value)), Input("initial_term", str(length.value)))
    note = (
        f"not stated: {begins.value} plus {spoken_duration(str(length.value))}, so the last day may be the day before"
    )
    return Term("uncertain", shift(str(begins.value), str(length.value), 1), citations, note, inputs, amended_by=by)


def _last_day(expiry: Term, period: Term) -> Term:
    by = expiry.amended_by or period.amended_by
    if not isinstance(period.value, str):
        return Term(period.status, None, period.citations[:1], period.note, amended_by=period.amended_by)
    citations = tuple(dict.fromkeys((*period.citations[:1], *expiry.citations[:2])))
    before = f"{spoken_duration(period.value, business=BUSINESS_DAYS in (period.note or ''))} before the term ends"
    last = shift(str(expiry.value), period.value, -1) if _is_date(expiry.value) and _is_countable(period) else None
    if not last:
        why = period.note if _ROLLING in (period.note or "") else before
        return Term("uncertain", None, citations, f"{why}; no date could be worked out", amended_by=by)
    note = joined(
        f"not stated: {before} on {expiry.value}" + f", {_NO_NOTICE}" * (_NO_NOTICE in (expiry.note or "")),
        "give notice earlier, since days are counted in different ways",
        period.note,
        *(doubt for doubt in (_TOO_MANY, _FIRST_IN_DOUBT) if doubt in (expiry.note or "")),
    )
    inputs = (Input("expiry_date", str(expiry.value)), Input("non_renewal_notice", period.value))
    return Term("uncertain", last, citations, note, inputs, amended_by=by)


def _why(term: Term, what: str) -> str:
    if term.decision and term.decision.verdict == "dismissed":
        return f"{what} was dismissed by {term.decision.by}"
    return term.note or f"{what} {_WHY_NO_DATE.get(term.status, 'could not be read')}"


def _without_date(term: Term, why: str) -> Term:
    return replace(term, status="uncertain" if term.value else term.status, value=None, note=why, inputs=())


def _is_countable(period: Term) -> bool:
    return isinstance(period.value, str) and not any(sign in (period.note or "") for sign in (BUSINESS_DAYS, _ROLLING))


def _is_stated(term: Term) -> bool:
    return bool(term.value and not term.inputs)


def _is_date(value: object) -> bool:
    try:
        return datetime.date.fromisoformat(str(value)).isoformat() == value
    except ValueError:
        return False


def _reading(term: Term) -> tuple[object, ...]:
    return term.value, term.amended_by
