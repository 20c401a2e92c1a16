"""Whether the chosen arbitration body or court will hear the case, and how long there is to bring it."""

from clausewise.document.contract import Sentence
from clausewise.document.geometry import Span
from clausewise.rules.conflicts.forums import arbitration_and_courts, forum_clauses
from clausewise.rules.conflicts.problems import Problem
from clausewise.rules.prc.case import Case, Outcome, months


def arbitration_or_court(case: Case) -> Outcome | None:
    """A clause that allows both is a conflict, and is reported as one. This reports a choice left unmade."""
    terms, wording = case.terms, case.wording("institution")
    boxes = [Span(*match.span()) for match in wording.matches("unticked", terms.document.text)]
    unmade = [span for span in terms.open_choices if wording.search("requires", terms.document.quote(span))]
    chosen = forum_clauses(terms, "arbitration")
    if not chosen and not forum_clauses(terms, "courts") and (unmade := unmade or boxes):
        return Outcome([Problem("forum_not_chosen", (terms.around(unmade[0]),))], "blank")
    return Outcome() if chosen else None


def arbitration_institution(case: Case) -> Outcome | None:
    terms, wording = case.terms, case.wording("institution")
    clauses = forum_clauses(terms, "arbitration")
    if not clauses or case.is_a("employment"):  # labour arbitration is set by statute
        return None
    spans = tuple(sentence.span for sentence in clauses)
    if any(
        problem.spans[0].contains(spans[0]) and len(problem.spans) == 1 for problem in arbitration_and_courts(terms)
    ):
        return Outcome(status="uncertain")  # the clause is reported already, and must be rewritten anyway
    words = " ".join(terms.nearby(sentence) for sentence in clauses)
    if wording.search("blank", words):
        return Outcome([Problem("institution_blank", spans)], "blank")
    if wording.search("several", words):
        return Outcome([Problem("several_institutions", spans)])
    if wording.search("named", words):
        return Outcome()
    # A place is enough if it has one institution.
    if place := wording.search("place", words):
        homes = " ".join(party.name or "" for party in terms.named(place[0])).lower()
        crowded = wording.search("crowded", f"{place[0]} {homes}")
        return Outcome([Problem("several_institutions", spans)]) if crowded else Outcome(status="uncertain")
    return Outcome([Problem("no_institution", spans)])


def chosen_court(case: Case) -> Outcome | None:
    clauses = forum_clauses(case.terms, "courts")
    if not clauses or case.is_a("employment"):
        return None
    return Outcome([problem for sentence in clauses if (problem := _court_problem(case, sentence))])


def _court_problem(case: Case, sentence: Sentence) -> Problem | None:
    terms, wording = case.terms, case.wording("court")
    words = terms.words(sentence.span)
    linked = wording.search("linked", words)
    named = None if linked else wording.search("named", words)
    if not (linked or named) or wording.search("at_property", words):
        return None
    places = [match["place"] for match in wording.matches("place", named["court"])] if named else []
    if case.is_a("real_property"):
        site = " ".join(passage.text for passage in case.passages("site"))
        at_site = places and all(place in site for place in places[-1:])
        return None if at_site else Problem("exclusive_venue", (sentence.span,))
    elsewhere = terms.lowered[: sentence.span.start] + terms.lowered[sentence.span.end :]
    if named and places and not any(place in elsewhere for place in places):
        start = sentence.span.start
        court = terms.text[start + named.start("court") : start + named.end("court")]
        return Problem("court_without_link", (sentence.span,), {"court": court})
    return None


def limitation_period(case: Case) -> Outcome | None:
    if not (cues := case.cues("limitation")):
        return None
    statutory = case.limit("limitation_changed", "years") * 12
    return Outcome(
        [
            Problem("limitation_changed", (passage.span,))
            for passage, cue in cues
            if not (period := passage.value(cue)) or months(period) != statutory
        ]
    )
