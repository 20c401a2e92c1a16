"""One claim against one sentence: how much of it the sentence speaks of, and on which point they part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from clausewise.agents.verifying.alternatives import find_alternative
from clausewise.agents.verifying.cast import Cast
from clausewise.agents.verifying.claim import NEGATIVE, STATED, Claim, Force, party_near
from clausewise.agents.verifying.figures import FigureFit, fit_figures
from clausewise.agents.verifying.speech import Speech, speech_of
from clausewise.agents.verifying.terms import NUMBER, Term, find_terms, load_concepts
from clausewise.document.contract import Sentence
from clausewise.document.geometry import Span
from clausewise.document.language import Language
from clausewise.rules.binding import Grammar, Predicate
from clausewise.rules.parties import Party
from clausewise.rules.reading import Reading

Point = Literal["agrees", "opposite", "optional", "alternative", "figure", "other_party", "silent"]

INFERRED: tuple[Point, ...] = ("other_party", "optional")  # the clause differs, and does not deny

_ENOUGH_TO_INFER = 0.75  # coverage
_CONTEXT_CREDIT = 0.7  # for a word that only the heading or the sentence before has
_FORCE_CLASH: dict[tuple[Force, Force], Point] = {  # (claim, clause), where the signs alone would mislead
    ("duty", "right"): "optional",
    ("right", "exemption"): "silent",
    ("exemption", "right"): "agrees",
    ("prohibition", "exemption"): "silent",
}


@dataclass(frozen=True)
class Comparison:
    reading: Reading
    point: Point
    coverage: float  # the weighted share of the claim's words that the sentence has
    focus: float  # the same, for the part of the sentence that matched
    has_action: bool
    missing: tuple[Term, ...]
    figures: FigureFit
    force: Force
    bound: frozenset[Party]
    same_party: bool | None  # None where either leaves the party unsaid
    alternative: tuple[str, str] | None  # the claim's words, and the clause's in their place
    qualified: bool
    only_describes: bool  # the claim is of a duty or a right, and the clause lays down none

    @property
    def sentence(self) -> Sentence:
        return self.reading.sentence

    @property
    def lacks_decisive(self) -> bool:
        return any(term.key in load_concepts().decisive for term in self.missing)

    @property
    def rank(self) -> float:
        party = {True: 0.08, None: -0.04, False: -0.12}[self.same_party]
        figures = {"same": 0.3, "differs": 0.15, "withheld": 0.17}.get(self.figures.fit, 0.0)
        wording = self.coverage + 0.25 * self.focus + 0.1 * self.has_action - 0.15 * self.lacks_decisive
        wording -= 0.15 * self.only_describes
        return wording + party + figures + 0.02 * (self.point == "agrees") - len(self.reading.text) / 20_000


def compare(
    claim: Claim, reading: Reading, context: set[str], weights: Mapping[str, float], cast: Cast, language: Language
) -> Comparison:
    """The best match among the sentence's parts, each of which lays down one thing."""
    speech, text = speech_of(language.code), reading.text
    terms = find_terms(text)
    wanted = [term for term in claim.terms if not term.key.startswith(NUMBER)]
    total = sum(weights[term.key] * term.share for term in wanted) or 1.0
    replaced, alternative = find_alternative(claim, reading, terms)
    present = {term.key for term in terms} | replaced

    def share(keys: set[str]) -> float:
        return sum(weights[term.key] * term.share for term in wanted if term.key in keys) / total

    implied = {key for key, wider in load_concepts().wider.items() if wider & present}
    coverage = share(present) + _CONTEXT_CREDIT * share((context | implied) - present)
    missing = tuple(term for term in wanted if term.key not in present | context)
    reached = claim.keys.union(*(load_concepts().wider.get(key, ()) for key in claim.keys))
    found = []
    for part, predicate in _parts(reading, language, cast, with_opening=claim.force in STATED):
        own = [term for term in terms if part.start <= term.start < part.end]
        matched = [term for term in own if term.key in reached]
        acts = [term for term in matched if claim.action and term.key == claim.action.key]
        governed = [term for term in acts if predicate and term.start >= predicate.start]
        at = next((term.start for term in (*governed, *acts, *matched)), part.start)
        force = _force(text, predicate, matched, part, speech)
        bound = predicate.binding.parties if predicate else frozenset()
        bound = bound or party_near(reading, at, part, language)
        same_party = cast.may_be(claim.actor, bound) if claim.actor and bound else None
        figures = fit_figures(claim, reading, terms, part, speech)
        point = _point_of_force(claim, force, text, terms, matched, predicate.end if predicate else at, speech)
        point = _point(claim, point, same_party, figures, bool(alternative), len(bound) > len(claim.actor))
        point = "silent" if point in INFERRED and not (acts and coverage >= _ENOUGH_TO_INFER) else point
        focus = share({term.key for term in own} | replaced)
        has_action = bool(acts) or bool(claim.action and claim.action.key in replaced)
        qualified = bool(speech.exception.search(text))
        found.append(
            Comparison(
                reading,
                point,
                coverage,
                focus,
                has_action,
                missing,
                figures,
                force,
                bound,
                same_party,
                alternative,
                qualified,
                force in STATED and claim.force not in STATED,
            )
        )
    # The part that has the claim's verb governs it, whichever part holds its other words.
    return max(found, key=lambda comparison: comparison.rank + comparison.focus + 0.6 * comparison.has_action)


def _parts(
    reading: Reading, language: Language, cast: Cast, *, with_opening: bool
) -> list[tuple[Span, Predicate | None]]:
    """A part runs from the pause or the subject before its verb group to where the next one starts."""
    grammar, text = Grammar(reading, language.meaning.binding, cast.everyone), reading.text
    predicates = [predicate for predicate in grammar.predicates if not predicate.subordinate]
    speech, starts = speech_of(language.code), [0]
    for earlier, later in pairwise(predicates):
        pauses = [pause.end() for pause in speech.pause.finditer(text, earlier.end, later.start)]
        subjects = [at for at, _ in reading.mentions(max(earlier.end, later.start - 4), later.start)]
        starts.append(min((*pauses[-1:], *subjects, later.start)))
    spans = [Span(start, end) for start, end in pairwise((*starts, len(text)))]
    if not predicates:
        return [(spans[0], None)]
    parts: list[tuple[Span, Predicate | None]] = list(zip(spans, predicates, strict=True))
    # A sentence may state a fact before it lays anything down: "Title stays with us, and you may not sell".
    opening = speech.pause.search(text, 0, predicates[0].start)
    if with_opening and opening and not speech.condition.search(text, 0, opening.end()):
        parts.append((Span(0, opening.start()), None))
    return parts


def _force(text: str, predicate: Predicate | None, matched: Sequence[Term], part: Span, speech: Speech) -> Force:
    if predicate:
        return predicate.binding.kind
    last = matched[-1].end if matched else part.end
    pauses = [pause.end() for pause in speech.pause.finditer(text, part.start, last)]
    return "denial" if speech.denial.search(text, max(pauses, default=part.start), last) else "fact"


def _point_of_force(
    claim: Claim, force: Force, text: str, terms: Sequence[Term], matched: Sequence[Term], verb_at: int, speech: Speech
) -> Point:
    # In "does not cover goods altered without consent", the consent is no condition of anything.
    described = claim.force in STATED and claim.speech.without.search(claim.reading.text)
    for key in () if described else sorted(claim.keys & load_concepts().conditions):
        claimed = _is_needed(key, claim.force, claim.reading.text, claim.terms, claim.speech)
        needed = _is_needed(key, force, text, terms, speech)
        if claimed is not None and needed is not None and (key == "consent" or not (claimed and needed)):
            return "agrees" if claimed == needed else "opposite"
    # A ban "except to its employees" allows what its exception names.
    exception = speech.exception.search(text, verb_at) if force == "prohibition" else None
    if exception and not claim.speech.exception.search(claim.reading.text):
        banned = {term.key for term in matched if term.start < exception.start()}
        if {term.key for term in matched} - banned - {"confidential", "information"}:
            force = "right"
    if claim.force in STATED and "cap" in claim.keys and force == "exemption":
        force = "fact"
    same_sign = (claim.force in NEGATIVE) == (force in NEGATIVE)
    return _FORCE_CLASH.get((claim.force, force), "agrees" if same_sign else "opposite")


def _is_needed(key: str, force: Force, text: str, terms: Sequence[Term], speech: Speech) -> bool | None:
    """ "May not without consent", "may with consent" and "must get consent" all need it."""
    term = next((term for term in terms if term.key == key), None)
    if not term:
        return None
    before = text[max(term.start - 100, 0) : term.end]
    if force == "prohibition":
        return True if speech.without.search(before) or speech.unless.search(before) or key == "consent" else None
    return force not in NEGATIVE and not speech.without.search(before)


def _point(
    claim: Claim, point: Point, same_party: bool | None, figures: FigureFit, replaced: bool, binds_more: bool
) -> Point:
    differs = replaced or figures.fit == "differs"
    if same_party is False:
        # That one party is barred or excused says nothing of the other.
        return "other_party" if point == "agrees" and claim.force not in NEGATIVE and not differs else "silent"
    if figures.fit in ("withheld", "lacking"):
        return "opposite" if point == "opposite" and claim.force not in NEGATIVE else "silent"
    if differs and point == "opposite":
        return "agrees" if claim.force in NEGATIVE and replaced else "silent"
    if differs and point != "silent":
        return "alternative" if replaced else "figure"
    only_the_actor = claim.terms[:1] and claim.terms[0].key == "only" and claim.terms[0].start == 0
    return "other_party" if point == "agrees" and only_the_actor and claim.actor and binds_more else point
