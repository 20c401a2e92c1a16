"""A user's statement, read with the grammar of clauses: who, with what force, about what, and which figures."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from clausewise.agents.verifying.cast import Cast
from clausewise.agents.verifying.speech import Speech, speech_of
from clausewise.agents.verifying.terms import NUMBER, Term, find_terms, load_concepts
from clausewise.document.contract import Sentence
from clausewise.document.geometry import Span
from clausewise.document.language import Language
from clausewise.errors import ClausewiseError
from clausewise.extractors.characters import detect_language
from clausewise.rules.binding import Grammar
from clausewise.rules.parties import Party
from clausewise.rules.quantities import Quantity, find_quantities
from clausewise.rules.reading import MARKS, Mention, Reading
from clausewise.rules.verb_groups import Kind

MAX_STATEMENT_CHARACTERS = 600

Force = Kind | Literal["fact", "denial"]
NEGATIVE: tuple[Force, ...] = ("prohibition", "exemption", "denial")
STATED: tuple[Force, ...] = ("fact", "denial")  # said to be so or not, with no "shall" or "may"


@dataclass(frozen=True)
class Claim:
    words: str
    language: Language
    reading: Reading
    force: Force
    actor: frozenset[Party]  # empty where the statement names nobody
    terms: tuple[Term, ...]
    action: Term | None

    @property
    def speech(self) -> Speech:
        return speech_of(self.language.code)

    @property
    def keys(self) -> set[str]:
        return {term.key for term in self.terms}

    @property
    def mentions(self) -> list[tuple[int, Mention]]:
        return self.reading.mentions(0, len(self.reading.text))

    @property
    def figures(self) -> list[tuple[int, Quantity]]:
        return [(at, mark) for at, mark in self.reading.marks.items() if isinstance(mark, Quantity)]


def check_statement(text: str) -> None:
    if not any(character.isalpha() for character in text):
        raise ClausewiseError('the statement has no words; give one such as "the recipient may keep copies"')
    if len(text) > MAX_STATEMENT_CHARACTERS:
        raise ClausewiseError(f"the statement is over {MAX_STATEMENT_CHARACTERS} characters long; give one sentence")


def read_claims(statement: str, cast: Cast) -> list[Claim]:
    """One claim for each thing that the statement lays down: "may audit and must pay" is two."""
    language = detect_language(statement)
    speech = speech_of(language.code)
    words = statement.translate(dict.fromkeys(map(ord, MARKS.values()), " "))
    for pattern, replacement in speech.rewrites:
        words = pattern.sub(replacement, words)
    reading = _marked(words, language, cast)
    predicates = Grammar(reading, language.meaning.binding, cast.everyone).main()
    parts, start = [], 0
    for earlier, later in pairwise(predicates):
        if joints := list(speech.joint.finditer(reading.text, earlier.end, later.start)):
            parts.append(reading.words(start, joints[-1].start()))
            start = joints[-1].end()
    claims: list[Claim] = []
    for part in (*parts, reading.words(start, len(reading.text))):
        claims.append(_claim(part, language, cast, claims[-1].actor if claims else frozenset()))
    return claims


def party_near(reading: Reading, at: int, within: Span, language: Language) -> frozenset[Party]:
    """Where the grammar binds nobody: the party marked as acting, else the nearest that is not an object."""
    speech, text = speech_of(language.code), reading.text
    ranked = []
    for place, mention in reading.mentions(within.start, within.end):
        before = text[max(place - 16, 0) : place]
        acts = bool(speech.agent.search(before))
        idle = speech.possessive.match(text, place + 1) or speech.passive.match(text, place + 1)
        if acts or not (idle or language.meaning.object_marker.search(before)):
            ranked.append(((not acts, place > at, abs(place - at)), mention.parties))
    return min(ranked, key=lambda entry: entry[0])[1] if ranked else frozenset()


def _claim(words: str, language: Language, cast: Cast, earlier_actor: frozenset[Party]) -> Claim:
    reading = _marked(words, language, cast)
    text, speech = reading.text, speech_of(language.code)
    terms = tuple(find_terms(text))
    wording = [term for term in terms if not term.key.startswith(NUMBER)]
    predicate = next(iter(Grammar(reading, language.meaning.binding, cast.everyone).main()), None)
    if predicate and not predicate.subordinate:
        force: Force = predicate.binding.kind
        actor = predicate.binding.parties
        # Chinese puts a ban's "without consent" before its verb.
        acts = [term for term in wording if force != "prohibition" or term.key not in load_concepts().conditions]
        action = next((term for term in acts if term.start >= predicate.start), wording[-1] if wording else None)
    else:
        main = language.meaning.binding.clause_break.split(text)[0]
        condition = speech.condition.search(main, 1)
        subjects = [mention.words for _, mention in reading.mentions(0, 1)]
        denials = speech.denial.findall(" ".join((*subjects, main[: condition.start() if condition else None])))
        force, actor, action = "denial" if len(denials) % 2 else "fact", frozenset(), next(iter(wording), None)
    actor = actor or party_near(reading, action.start if action else 0, Span(0, len(text)), language) or earlier_actor
    return Claim(words, language, reading, force, actor, terms, action)


def _marked(words: str, language: Language, cast: Cast) -> Reading:
    found: list[Mention | Quantity] = [*find_quantities(words, language.values), *cast.mentions(words, language)]
    text, position = "", 0
    marks: dict[int, Mention | Quantity] = {}
    for mark in sorted(found, key=lambda mark: mark.span.start):
        if mark.span.start >= position:
            text += words[position : mark.span.start]
            marks[len(text)] = mark
            text += MARKS["party" if isinstance(mark, Mention) else mark.kind]
            position = mark.span.end
    return Reading(Sentence(Span(0, len(words)), ""), None, text + words[position:], 0, marks, words)
