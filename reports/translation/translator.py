"""Put text that Clausewise wrote into another language, by the catalogue's templates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clausewise.reports.label_table import column_of
from clausewise.reports.translation.blanks import BLANKS
from clausewise.reports.translation.catalogue import BLANK, Match, load_catalogue

_BREAK = re.compile(r"((?<=\.) |; )")
_LATIN = re.compile("[A-Za-z]")
_LONGEST_RUN = 8  # of sentences and clauses that one template may span


@dataclass(frozen=True)
class _Run:
    end: int
    match: Match | None
    weight: int  # with the best reading of all that follows


class Translator:
    def __init__(self, lang: str, party_names: frozenset[str] = frozenset()) -> None:
        self.is_idle = column_of(lang) == 0  # the text is English already, and no catalogue is loaded
        self._lang = lang
        self._party_names = party_names

    def phrase(self, text: str, *sections: str) -> str:
        """Text that was written from one template."""
        match = self._match(text, sections)
        return self._filled(match) if match else text

    def prose(self, text: str, *sections: str) -> str:
        """Several, joined by spaces or semicolons. A template may hold either too, so the best division is sought."""
        if self.is_idle:
            return text
        pieces = _BREAK.split(text)  # with the breaks at the odd places
        runs = {len(pieces) + 1: _Run(0, None, 0)}
        for start in range(len(pieces) - 1, -1, -2):
            choices = [_Run(start + 1, None, runs[start + 2].weight)]
            for end in range(start + 1, len(pieces) + 1, 2)[:_LONGEST_RUN]:
                if match := self._match("".join(pieces[start:end]), sections):
                    choices.append(_Run(end, match, match.weight + runs[end + 1].weight))
            runs[start] = max(choices, key=lambda run: run.weight)
        words, at = [], 0
        while at < len(pieces):
            run = runs[at]
            words.append(self._filled(run.match) if run.match else pieces[at])
            if run.end < len(pieces):
                words.append(self._joint(pieces[run.end]) if run.match else pieces[run.end])
            at = run.end + 1
        return "".join(words)

    def blank(self, name: str, text: str) -> str:
        blank = BLANKS.get(name)
        if self.is_idle or not blank or (blank.holds_names and _LATIN.search(text)):
            return text
        if blank.is_prose:
            return self.prose(text, *blank.sections)
        items = self._items(text, blank.separator) if blank.separator else [text]
        words = (item if item in self._party_names else self.phrase(item, *blank.sections) for item in items)
        return self._joint(blank.joint or blank.separator).join(words)

    def _items(self, text: str, separator: str) -> Iterator[str]:
        """A party such as "Smith and Sons" is one item."""
        pieces = text.split(separator)
        while pieces:
            longest = range(min(len(pieces), _LONGEST_RUN), 1, -1)
            count = next((n for n in longest if separator.join(pieces[:n]) in self._party_names), 1)
            yield separator.join(pieces[:count])
            del pieces[:count]

    def _match(self, text: str, sections: Sequence[str]) -> Match | None:
        if self.is_idle:
            return None
        catalogue = load_catalogue(self._lang)
        return next(filter(None, (catalogue[section].match(text) for section in sections)), None)

    def _filled(self, match: Match) -> str:
        return BLANK.sub(lambda blank: self.blank(blank[1], match.blanks[blank[1]]), match.translation)

    def _joint(self, separator: str) -> str:
        return load_catalogue(self._lang)["joint"].entries.get(separator, separator)
