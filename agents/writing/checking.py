"""Decide whether a model's text may be shown in the place of its source."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal

from clausewise.agents.verifying.verdict import Chances
from clausewise.agents.writing import meaning
from clausewise.agents.writing.figures import Figure, Figures
from clausewise.agents.writing.harm import brought_in
from clausewise.agents.writing.position import off_position
from clausewise.agents.writing.speech import LANGUAGES, speech_of, stems
from clausewise.agents.writing.stances import Names, Voice, spelled

Task = Literal["explain", "redraft", "translate", "summarize"]
Opinion = Callable[[str, str], Chances | None]  # on whether an English text entails a sentence

_ECHO = 0.92  # of the words, in the same order
_LEAST_GROUNDED = {"explain": 0.3, "summarize": 0.3, "redraft": 0.8}  # of a sentence's words
_LEAST_ENTAILED = 0.3
_LENGTHS = {"explain": (0.3, 2.2), "summarize": (0.0, 0.7), "redraft": (0.3, 1.3), "translate": (0.4, 2.4)}
_SPARE_BYTES = 40
_UNFOUNDED = "says what the text does not"
_WORD = re.compile(r"[a-z0-9]+|[^\W\x00-\x7f]")


@dataclass(frozen=True)
class Assignment:
    task: Task
    source: str
    language: str  # of the source
    names: Names
    position: str = ""  # what a redraft is to say: the playbook's wording
    glossary: Mapping[str, str] = field(default_factory=dict)  # the terms that a translation must use

    @property
    def target(self) -> str:
        others = (code for code in LANGUAGES if code != self.language)
        return next(others) if self.task == "translate" else self.language


class Checker:
    """Each method gives the reason for rejecting the text, or None."""

    def __init__(self, assignment: Assignment, opinion: Opinion | None = None) -> None:
        self._assignment, self._task = assignment, assignment.task
        self._opinion = opinion if assignment.language == assignment.target == "en" else None
        self._from, self._to = speech_of(assignment.language), speech_of(assignment.target)
        self._allowed = f"{assignment.source} {assignment.position}".strip()
        self._figures = Figures(self._allowed, self._from)
        self._voice = Voice(self._allowed, self._from, assignment.names)

    def addition(self, text: str) -> str | None:
        """What is wrong however the text goes on, so that the model can be stopped."""
        if harm := brought_in(text, self._allowed):
            return harm
        if added := self._figures.lacking(Figures(text, self._to).all):
            return f"brings in the figure “{added[0].written}”"
        return self._stranger(text)

    def objection(self, text: str) -> str | None:
        return next(filter(None, self._objections(text)), None)

    def omitted(self, text: str) -> list[Figure]:
        return Figures(text, self._to).lacking(self._figures.all)

    def _objections(self, text: str) -> Iterator[str | None]:
        yield self._wrong_language(text)
        yield self.addition(text)
        source, voice = self._voice, Voice(text, self._to, self._assignment.names)
        complete = self._task in ("explain", "translate")
        if complete and (dropped := self.omitted(text)):
            yield f"drops the figure “{dropped[0].written}”"
        if self._task == "redraft":
            yield from off_position(
                text, self._assignment.source, self._assignment.position, self._to, self._assignment.names
            )
        elif swapped := self._figures.swapped_in(Figures(text, self._to)):
            yield f"swaps “{swapped[0].written}” and “{swapped[1].written}”"
        yield meaning.changed_party(source, voice, complete=complete)
        yield meaning.changed_stance(source, voice)
        yield meaning.changed_negation(source, voice, complete=complete)
        yield meaning.reversed_word(source, voice)
        if complete:
            yield meaning.lost_stance(source, voice)
            yield meaning.lost_qualification(source, voice)
            yield meaning.lost_bound(source, voice)
        for term, rendering in self._assignment.glossary.items():
            if rendering.lower() not in text.lower():
                yield f"does not render “{term}” as “{rendering}”"
        yield self._useless(text)
        for sentence in self._to.sentences(text) if self._task != "translate" else ():
            yield self._unfounded(sentence)
            yield self._unqualified(sentence) if self._task == "summarize" else None

    def _wrong_language(self, text: str) -> str | None:
        """Names and terms that stay as they are count for neither language."""
        for kept in (*self._assignment.glossary.values(), *self._spellings()):
            text = text.replace(kept, "")
        size = {code: len("".join(speech_of(code).letter.findall(text)).encode()) for code in LANGUAGES}
        if not any(size.values()):
            return "says nothing"
        return (
            None if size[self._assignment.target] >= 0.7 * sum(size.values()) else f"is not in {self._to.language.name}"
        )

    def _stranger(self, text: str) -> str | None:
        known = " ".join((self._allowed, *self._spellings(), *self._assignment.glossary.values())).lower()
        if self._to.reader.search(text) and not self._from.reader.search(self._allowed):
            return "speaks of “you” or “we” in the place of a party"
        if self._to is self._from:
            suspects = self._to.role.findall(text) + self._to.name.findall(text)
        else:  # a role that is no party's name may be a fair translation of another
            unnamed = [role for role in self._from.role.findall(self._allowed) if role not in self._spellings()]
            suspects = [] if unnamed else self._to.role.findall(text)
        strangers = (name for name in suspects if name.lower().removesuffix("s") not in known)
        return next((f"brings in the name “{name}”" for name in strangers), None)

    def _useless(self, text: str) -> str | None:
        source, position = self._assignment.source, self._assignment.position
        if _likeness(text, source) >= (1 if position else _ECHO):
            return "only repeats the text"
        if position and _likeness(text, self._allowed) == 1:
            return "only copies the playbook's wording after the clause"
        shortest, longest = _LENGTHS[self._task]
        size, was = len(text.encode()), len(self._allowed.encode())
        if size < shortest * was - _SPARE_BYTES / 4:
            return "leaves out too much"
        return "is too long" if size > longest * was + _SPARE_BYTES else None

    def _unfounded(self, sentence: str) -> str | None:
        opinion = self._opinion if self._task != "redraft" else None
        # The entailment model reads one sentence better than a paragraph, so it is given both.
        for premise in dict.fromkeys((self._retold(sentence), self._allowed)):
            if not (chances := opinion and opinion(premise, sentence)):
                own = Voice(sentence, self._to, self._assignment.names).stems
                return None if len(own & self._voice.stems) >= _LEAST_GROUNDED[self._task] * len(own) else _UNFOUNDED
            if chances[0] >= _LEAST_ENTAILED:
                return None
        return _UNFOUNDED

    def _unqualified(self, sentence: str) -> str | None:
        """A summary may pass a sentence over, but not retell it without its exception, or give its limit as a sum."""
        names = self._assignment.names
        retold, voice = Voice(self._retold(sentence), self._from, names), Voice(sentence, self._to, names)
        has_figure = Figures(sentence, self._to).all
        return meaning.lost_qualification(retold, voice) or (meaning.lost_bound(retold, voice) if has_figure else None)

    def _retold(self, sentence: str) -> str:
        own = set(stems(sentence))
        return max(self._from.sentences(self._allowed), key=lambda other: len(own & set(stems(other))), default="")

    def _spellings(self) -> list[str]:
        return [spelling for spellings in self._assignment.names.values() for spelling in spellings]


def terms_in(text: str, terms: Mapping[str, str]) -> dict[str, str]:
    """The entries that the text uses. The longest wins: "Product Price" is not "Product"."""
    pattern = "|".join(map(spelled, sorted(terms, key=len, reverse=True))) or "(?!)"
    return {term: terms[term] for term in re.findall(pattern, text)}


def _likeness(text: str, source: str) -> float:
    ours, theirs = (_WORD.findall(each.lower()) for each in (text, source))
    return SequenceMatcher(None, ours, theirs, autojunk=False).ratio()
