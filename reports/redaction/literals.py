"""Find known names and numbers however they are spaced, hyphenated, accented or broken across lines."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from clausewise.document.geometry import Span
from clausewise.extractors.characters import is_chinese
from clausewise.reports.redaction.result import Kind

_POSSESSIVE = re.compile(r"['’][sS]\b")
_MASK = re.compile(r"\[\\?\*")
_ADDRESS = re.compile(r"(?a)(?<![\w@.:/-])(?:https?://)?[\w.+@-]{1,200}\.[a-z]{2,10}\b(?:/[\w./?=&%#-]*[\w/])?")
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z\d]{4,30}")
_LONGEST_ACRONYM = 4
_SHORTEST_MISREAD = 6


class Found(NamedTuple):
    span: Span
    kind: Kind


@dataclass(frozen=True)
class Term:
    text: str
    kind: Kind

    def is_written_as(self, written: str) -> bool:
        """A name of one word is not that word in lower case, and an acronym is only in capitals."""
        if self.kind not in ("party", "name") or " " in self.text or not self.text[0].isupper():
            return True
        if self.text.isupper() and len(self.text) <= _LONGEST_ACRONYM:
            return written.isupper()
        return written[0].isupper()


class Literals:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._terms: defaultdict[str, list[Term]] = defaultdict(list)
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)  # by first character
        for term in terms:
            if key := squeezed(term.text):
                self._terms[key].append(term)
                self._lengths[key[0]].add(len(key))
        self._names = {key: same[0].kind for key, same in self._terms.items() if same[0].kind in ("party", "word")}

    def find(self, text: str) -> Iterator[Found]:
        """They may overlap."""
        pieces = list(map(_folded, text))
        letters, places = "".join(pieces), [at for at, piece in enumerate(pieces) for _ in piece]
        for index, letter in enumerate(letters):
            if letter not in self._lengths or not _is_boundary(text, start := places[index]):
                continue
            for length in self._lengths[letter]:
                if (key := letters[index : index + length]) in self._terms and len(key) == length:
                    yield from self._written(text, Span(start, places[index + length - 1] + 1), key)
        for address in _ADDRESS.finditer(text):  # where a name runs into other letters
            inside = squeezed(address[0])
            kinds = (kind for key, kind in self._names.items() if len(key) > 3 and key in inside)
            yield from (Found(Span(*address.span()), kind) for kind in list(kinds)[:1])

    def find_misread(self, text: str) -> Iterator[Found]:
        """Names that OCR got one letter wrong."""
        keys = [key for key in self._terms if len(key) >= _SHORTEST_MISREAD and key.isalpha()]
        for word in _CAPITALISED.finditer(text):
            if near := process.extractOne(word[0].lower(), keys, scorer=Levenshtein.distance, score_cutoff=1):
                yield Found(Span(*word.span()), self._terms[near[0]][0].kind)

    def _written(self, text: str, span: Span, key: str) -> Iterator[Found]:
        written = text[span.start : span.end]
        if not _is_boundary(text, span.end) or len(" ".join(written.split())) > 3 * len(key) or _MASK.search(written):
            return
        for term in self._terms[key]:
            if term.is_written_as(written):
                before = re.match(r"[(+（]*", term.text[:3])
                start = (
                    span.start - len(before[0]) if before and text.endswith(before[0], 0, span.start) else span.start
                )
                possessive = _POSSESSIVE.match(text, span.end)
                yield Found(Span(start, possessive.end() if possessive else span.end), term.kind)
                return


def squeezed(text: str) -> str:
    return "".join(map(_folded, text))


@cache
def _folded(character: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFKD", character).casefold() if part.isalnum())


def _is_boundary(text: str, at: int) -> bool:
    if not 0 < at < len(text):
        return True
    before, after = text[at - 1], text[at]
    if is_chinese(before) or is_chinese(after):
        return True
    in_word = before.isalpha() and after.isalpha() and not (before.islower() and after.isupper())
    return not in_word and not (before.isdecimal() and after.isdecimal())
