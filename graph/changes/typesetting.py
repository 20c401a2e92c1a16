"""Differences that come from how a file was set or read, and are no change of wording."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.graph.changes.words import NUMBER, Words, is_clause_number, keys_of

_LONGEST_NUMBER = 4  # words
_JOINED_LINES = 4  # of a header, that may be read as one paragraph
_PARAGRAPH = re.compile(r"^.{1,300}$", re.MULTILINE)


def stray_running_lines(document: Document, other: Document) -> list[Span]:
    """Paragraphs that the other version has too, but only as a header or footer, which is no part of its text."""
    lines = ["".join(line.text.split()) for line in other.furniture]
    running = {"".join(lines[at : at + size + 1]) for at in range(len(lines)) for size in range(_JOINED_LINES)}
    running -= {"".join(paragraph.split()) for paragraph in other.text.split("\n")}
    worded = (match for match in _PARAGRAPH.finditer(document.text) if any(map(str.isalpha, match[0])))
    return [Span(*match.span()) for match in worded if "".join(match[0].split()) in running]


class Typesetting:
    def __init__(self, old: Words, new: Words) -> None:
        self._old, self._new = _Side(old), _Side(new)
        self.contents_differ = False
        # Numbers that the other version prints too, where its reading did not take them for a clause's.
        self.unread_numbers: tuple[set[int], set[int]] = (set(), set())

    def wording(self, removed: Sequence[int], added: Sequence[int]) -> tuple[list[int], list[int]]:
        """The words of a replacement that count."""
        old, new = self._old, self._new
        if self.is_one_number(removed, added) or self._rewrapped(removed, added):
            return [], []
        gone, come = old.unnumbered(removed), new.unnumbered(added)
        if len(gone) < len(removed):  # a number that only one of the two readings took for a clause's
            come = new.without_stray_number(come)
        if len(new.unnumbered(added)) < len(added):
            gone = old.without_stray_number(gone)
        if (gone or come) and old.in_contents(gone) and new.in_contents(come):
            self.contents_differ = True
            return [], []
        return gone, come

    def is_one_number(self, removed: Sequence[int], added: Sequence[int]) -> bool:
        """Both print the same, and differ in how much of it was taken for a clause's number."""
        old, new = self._old, self._new
        numbered = len(old.unnumbered(removed)) < len(removed) or len(new.unnumbered(added)) < len(added)
        same = numbered and "".join(old.spelt(removed)) == "".join(new.spelt(added))
        if same:
            self.unread_numbers[0].update(removed)
            self.unread_numbers[1].update(added)
        return same

    def _rewrapped(self, removed: Sequence[int], added: Sequence[int]) -> bool:
        """The same letters, but one side breaks a word at the end of a line."""
        if not (removed and added):
            return False
        was, now = self._old.unwrapped(removed), self._new.unwrapped(added)
        return was == self._new.spelt(added) or now == self._old.spelt(removed)


class _Side:
    def __init__(self, words: Words) -> None:
        self.words = words

    def spelt(self, chosen: Sequence[int]) -> list[str]:
        return [self.words.printed(word) for word in chosen]

    def unnumbered(self, chosen: Sequence[int]) -> list[int]:
        return [word for word in chosen if self.words.keys[word] != NUMBER]

    def without_stray_number(self, chosen: list[int]) -> list[int]:
        words, text = self.words, self.words.document.text
        if not chosen or len(chosen) > _LONGEST_NUMBER:
            return chosen
        span = words.span(range(chosen[0], chosen[-1] + 1))
        opens_line = span.start == 0 or text[span.start - 1] in "\n\t"
        return [] if opens_line and is_clause_number(text[span.start : span.end]) else chosen

    def unwrapped(self, chosen: Sequence[int]) -> list[str]:
        keys = [self.words.keys[chosen[0]]]
        for _, word in pairwise(chosen):
            key = self.words.keys[word]
            if self.words.starts[word] not in self._line_starts:
                keys.append(key)
            elif len(keys) > 1 and keys[-1] == "-" and keys[-2].isalpha() and key.isalpha():
                keys[-2:] = [keys[-2] + key]
            else:
                keys[-1] += key
        return keys

    def in_contents(self, chosen: Sequence[int]) -> bool:
        """Entries of a table of contents only repeat the headings, whose changes are reported where they stand."""
        keys, clause = self.words.keys, self.words.clause
        return all(
            clause(w).kind == "contents" and (not keys[w].isalpha() or keys[w].casefold() in self._heading_words)
            for w in chosen
        )

    @cached_property
    def _line_starts(self) -> frozenset[int]:
        document = self.words.document
        return frozenset(document.page_map.starts if document.pages else ())

    @cached_property
    def _heading_words(self) -> frozenset[str]:
        document = self.words.document
        headings = (f"{document.text[c.span.start : c.body_start]} {c.heading}" for c in document.clauses)
        return frozenset(key.casefold() for heading in headings for key in keys_of(heading))
