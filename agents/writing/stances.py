"""Who must, may and must not do what, in a form that compares across wordings and languages."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from clausewise.agents.writing.speech import Speech, stems
from clausewise.rules.verb_groups import VerbGroup, find_verb_groups

Names = Mapping[str, Sequence[str]]  # each party's spellings, in any language, by its label
EVERYONE = "each party"

_ACTION_STEMS = 4
_AGENT = re.compile(r"\bby (?:the )?$")
_ARTICLE = re.compile(r"(?i)\bthe $")
_POSSESSIVE = re.compile(r"[’']s?\b|的")


@dataclass(frozen=True)
class Mention:
    party: str
    start: int
    end: int


@dataclass(frozen=True)
class Stance:
    party: str | None  # None where the words do not say
    kind: str
    action: tuple[str, ...]
    on_terms: bool = False  # "not without consent" and "only with consent" alike

    @property
    def negative(self) -> bool:
        return self.kind in ("prohibition", "exemption")

    def has_force_of(self, other: "Stance") -> bool:
        if self.on_terms and other.on_terms and "prohibition" in (self.kind, other.kind):
            return True
        return self.kind == other.kind or (self.negative and other.negative and not (self.party and other.party))

    def has_party_of(self, other: "Stance") -> bool:
        return self.party == other.party or not (self.party and other.party)


class Voice:
    """A text, read for its parties, its stances and its negations."""

    def __init__(self, text: str, speech: Speech, names: Names) -> None:
        self.speech, self.text = speech, speech.formal(text)
        self.mentions = list(_mentions(self.text, speech, names))
        self.parties = {mention.party for mention in self.mentions}
        nameless = list(self.text)
        for mention in self.mentions:
            nameless[mention.start : mention.end] = " " * (mention.end - mention.start)
        self._nameless = "".join(nameless)
        self._literal = speech.idiom.sub(lambda idiom: " " * len(idiom[0]), self.text)
        self.denials = list(speech.denial.finditer(self._literal))
        self.hedges = len(speech.hedge.findall(speech.denial.sub(" ", self._literal)))
        self.stems = set(stems(self._nameless))

    @cached_property
    def stances(self) -> list[Stance]:
        groups = list(find_verb_groups(self._literal, self.speech.binding))
        stops = [0, *(stop.end() for stop in self.speech.sentence_end.finditer(self.text)), len(self.text)]
        found: list[Stance] = []
        for index, group in enumerate(groups):
            start = max(stop for stop in stops if stop <= group.start)
            end = min(stop for stop in stops if stop >= group.end)
            following = groups[index + 1].start if index + 1 < len(groups) else end
            denied = self.speech.binding.denied_subject.search(self._literal[start : group.start])
            kind = group.kind(denied_subject=bool(denied) and group.operators[0].lastgroup != "no")
            terms = {"prohibition": self.speech.proviso, "exemption": None}.get(kind, self.speech.restricted)
            on_terms = bool(terms and terms.search(self.text, start, end))
            action = tuple(stems(self._nameless[group.end : min(following, end)])[:_ACTION_STEMS])
            found.append(Stance(self._subject(group, start, min(following, end)), kind, action, on_terms))
        return found

    @cached_property
    def deeds(self) -> set[tuple[str, str]]:
        """Each party that acts or owns, with the next thing said: "Buyer fails", "Supplier's consent"."""
        spoken = self.speech.binding.operator.sub(lambda operator: " " * len(operator[0]), self._nameless)
        return {
            (mention.party, stem)
            for mention in self.mentions
            if not self._is_object(mention)
            for stem in stems(self.speech.pause.split(spoken[mention.end :], 1)[0])[:1]
        }

    @cached_property
    def denied(self) -> set[str]:
        """The first thing said after each negation."""
        return {stem for denial in self.denials for stem in self._said_after(denial.end())[:1]}

    @cached_property
    def under_denial(self) -> set[str]:
        """All that a negation could reach."""
        return {stem for denial in self.denials for stem in self._said_after(denial.start())}

    def _said_after(self, at: int) -> list[str]:
        return stems(self.speech.pause.split(self._nameless[at:], 1)[0])

    def _subject(self, group: VerbGroup, start: int, end: int) -> str | None:
        forms = self.speech.binding
        after = [m for m in self.mentions if group.start < m.start < end]
        if group.falls_on_object or (after and after[0].start < group.end):  # "in no event shall Buyer be liable"
            return after[0].party if after else None
        if forms.passive.match(self.text, group.end):
            return next((m.party for m in after if _AGENT.search(self.text, 0, m.start)), None)
        before = [m for m in self.mentions if start <= m.start and m.start < group.start and not self._is_object(m)]
        pause = max((p.end() for p in self.speech.pause.finditer(self.text, start, group.start)), default=start)
        near = [m for m in before if m.start >= pause]
        acting = [m for m in near if not _POSSESSIVE.match(self.text, m.end)]
        if forms.shared_subject.search(self.text[start : group.start]) and not (
            near and near[-1].end + 1 >= group.start
        ):
            return before[0].party if before else None
        if len({m.party for m in acting[-2:]}) == 2 and self.speech.both.fullmatch(
            self.text, acting[-2].end, acting[-1].start
        ):
            return EVERYONE
        return (acting or near)[-1].party if near else None

    def _is_object(self, mention: Mention) -> bool:
        before = _ARTICLE.sub("", self.text[max(mention.start - 30, 0) : mention.start])
        return bool(self.speech.binding.not_a_subject.search(before)) and not _POSSESSIVE.match(self.text, mention.end)


def spelled(words: str) -> str:
    """A pattern for the words, whole, where the script has word edges."""
    return rf"(?<![A-Za-z]){re.escape(words)}(?![A-Za-z])" if words.isascii() else re.escape(words)


def _mentions(text: str, speech: Speech, names: Names) -> Iterator[Mention]:
    owners = {spelling.lower(): party for party, spellings in names.items() for spelling in spellings}
    choices = [*map(spelled, sorted(owners, key=len, reverse=True)), speech.everyone.pattern]
    for match in re.finditer("|".join(choices), text, re.IGNORECASE):
        yield Mention(owners.get(match[0].lower(), EVERYONE), *match.span())
