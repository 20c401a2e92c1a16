"""A document as the words that a comparison counts, cut into the passages of its clauses."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from clausewise.document.chinese import CHINESE
from clausewise.document.contract import Clause, Document
from clausewise.document.english import ENGLISH
from clausewise.document.geometry import Span

NUMBER = "<number>"  # stands for any clause's own number

_HAN = r"\u3007\u3400-\u9fff\U00020000-\U0002ffff"
_FIGURE = r"\d+(?:[.,]\d+)*"  # whole, so that a moved point or comma is a different word
_LETTERS = rf"[^\W\d_{_HAN}]+"
_RULING = r"_+|＿+|\.{4,}|…{2,}|-{4,}|[•●▪◦]"  # blanks, leaders and bullets, which each format draws in its own way
_WORD = re.compile(rf"(?P<ruling>{_RULING})|{_FIGURE}|{_LETTERS}|\S")
_SAME_MARK = {
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("–—−", "-"),
    **dict.fromkeys("□\uf0a3", "☐"),
}
_LONGEST_NUMBER = 40


@dataclass(frozen=True)
class Passage:
    """A run of one clause's own words. A clause that resumes after its list has two."""

    clause: Clause
    words: range


class Words:
    """Spacing, and the style of quotation marks and dashes, are all that is lost. A Chinese character is a word."""

    def __init__(self, document: Document, left_out: Iterable[Span] = ()) -> None:
        self.document = document
        self._left_out = {at for span in left_out for at in range(span.start, span.end)}
        self.keys: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.passages: list[Passage] = []
        self._passage_of: list[int] = []
        edges = {edge for clause in document.clauses for edge in (clause.span.start, clause.span.end)}
        for start, end in pairwise(sorted(edges | {0, len(document.text)})):
            if printed := document.text[start:end].lstrip():
                self._read(end - len(printed), end)

    def clause(self, word: int) -> Clause:
        return self.passages[self._passage_of[word]].clause

    def span(self, words: range) -> Span:
        return Span(self.starts[words.start], self.ends[words.stop - 1])

    def within(self, span: Span) -> range:
        return range(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))

    def printed(self, word: int) -> str:
        """As `keys` has it, but a clause's number is spelt out."""
        key = self.keys[word]
        return "".join(self.document.text[self.starts[word] : self.ends[word]].split()) if key == NUMBER else key

    def own(self, clause: Clause) -> list[range]:
        """The clause's words without those of its sub-clauses."""
        return self._own.get(clause.id, [])

    def text(self, clause: Clause) -> str:
        return "\n".join(self.document.quote(self.span(words)) for words in self.own(clause))

    @cached_property
    def _own(self) -> dict[str, list[range]]:
        own = defaultdict(list)
        for passage in self.passages:
            own[passage.clause.id].append(passage.words)
        return own

    def _read(self, start: int, end: int) -> None:
        clause, first = self.document.clause_at(start), len(self.keys)
        if start == clause.span.start and (length := self._number_length(clause, end)):
            self._add(NUMBER, start, start + length)
            start += length
        for match in _WORD.finditer(self.document.text, start, end):
            if not match["ruling"] and match.start() not in self._left_out:
                self._add(_SAME_MARK.get(match[0], match[0]), *match.span())
        if len(self.keys) > first:
            self.passages.append(Passage(clause, range(first, len(self.keys))))

    def _add(self, key: str, start: int, end: int) -> None:
        self.keys.append(key)
        self.starts.append(start)
        self.ends.append(end)
        self._passage_of.append(len(self.passages))

    def _number_length(self, clause: Clause, end: int) -> int:
        opening = self.document.text[clause.span.start : min(end, clause.span.start + _LONGEST_NUMBER)]
        opening = opening.partition("\n")[0]
        for forms in (ENGLISH.structure, CHINESE.structure):
            if clause.kind == "exhibit" and (named := forms.exhibit.match(opening)) and named["n"]:
                return named.end("n")
            for style in forms.numberings if clause.number else ():
                if (match := style.pattern.match(opening)) and style.read(match["n"]) == clause.number:
                    return len(match[0].rstrip())
        return 0


def keys_of(text: str) -> list[str]:
    return [_SAME_MARK.get(match[0], match[0]) for match in _WORD.finditer(text) if not match["ruling"]]


def is_clause_number(text: str) -> bool:
    styles = (*ENGLISH.structure.numberings, *CHINESE.structure.numberings)
    matches = (style.pattern.match(f"{text} A") for style in styles)
    return any(match and match[0].strip() == text for match in matches)
