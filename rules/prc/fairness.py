"""Exclusions of liability and standard terms that a court may not enforce."""

from clausewise.rules.conflicts.burdens import exempt_yet_liable
from clausewise.rules.conflicts.passages import Passage
from clausewise.rules.conflicts.problems import Problem
from clausewise.rules.parties import Party
from clausewise.rules.prc.case import Case, Outcome


def exclusion_clause(case: Case) -> Outcome | None:
    wording, cues = case.wording("exclusion"), case.cues("exclusion")
    if not cues:
        return None
    reported = {problem.spans[0] for problem in exempt_yet_liable(case.terms)}
    saved = [case.terms.words(sentence.span) for sentence in case.terms.sentences(case.wording("saving"))]
    spared = {harm for harm in ("injury", "fault") if any(wording.search(harm, words) for words in saved)}
    problems = []
    for passage, cue in cues:
        words = f"{case.terms.setting(passage.sentence)} {case.terms.words(case.terms.statement(passage.sentence))}"
        if passage.span in reported or wording.search("not_its_fault", words):
            continue
        rule = None
        if wording.search("injury", passage.text) and "injury" not in spared:
            rule = "injury_excluded"
        elif wording.search("even_if_at_fault", passage.text) or (
            wording.search("property", passage.text)
            and not wording.search("ordinary", passage.text)
            and "fault" not in spared
            and not wording.search("fault", case.terms.nearby(passage.sentence))
        ):
            rule = "fault_excluded"
        if rule:
            problems.append(
                Problem(rule, (case.terms.statement(passage.sentence),), {}, _against(case, passage, cue.start()))
            )
    return Outcome(problems)


def standard_terms(case: Case) -> Outcome | None:
    wording, standard = case.wording("standard_terms"), case.facts.standard_terms
    doubts: tuple[str, ...] = ()
    if standard is None:
        text = case.terms.lowered
        standard = bool(wording.search("form", text)) and not wording.search("negotiated", text)
        doubts = ("check whether these terms were negotiated; if they were, this does not apply",)
    if not standard:
        return None
    return Outcome(
        [
            Problem("harsh_standard_term", (passage.span,), {}, _against(case, passage, cue.end()), doubts)
            for passage, cue in case.cues("standard_terms")
        ]
    )


def _against(case: Case, passage: Passage, at: int) -> frozenset[Party] | None:
    favoured = case.subject(passage, at)
    return case.terms.others(favoured) if favoured else None
