"""Which sentences speak of the same things, by the rarer words that they share."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from heapq import nlargest

from clausewise.document.contract import Document, Sentence
from clausewise.document.geometry import Span

# A word's uses are followed only this far either way, so that a search costs the same in a contract of any length.
_USES_EACH_WAY = 100


def lower_case(text: str) -> str:
    """Only ASCII letters change, so offsets hold."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


class Wording:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.lowered = lower_case(document.text)

    def text(self, span: Span) -> str:
        return self.lowered[span.start : span.end]

    def keywords(self, span: Span) -> set[str]:
        return set(self.document.language.ties.keywords(self.text(span)))

    def weight(self, words: Iterable[str]) -> float:
        """Rare words weigh more, and one that the contract never uses weighs most."""
        count = len(self.document.sentences) + 1
        return math.fsum(math.log(1 + count / (len(self._uses.get(word, ())) + 1)) for word in words)

    def sharing(self, words: set[str], near: int | None = None) -> dict[Sentence, float]:
        """For each sentence with any of the words, the share of their weight that it has."""
        sentences = self.document.sentences
        return {sentences[index]: share for index, share in sorted(self._shares(words, near).items())}

    def closest(self, words: set[str], near: int, count: int, needing: str | None) -> dict[Sentence, float]:
        """The `count` sentences that share most, and as many again of those that have the word `needing`."""
        shares = self._shares(words, near)
        best = nlargest(count, shares, key=shares.__getitem__)
        best += nlargest(count, filter(shares.get, self._uses_near(needing or "", near)), key=shares.__getitem__)
        return {self.document.sentences[index]: shares[index] for index in best}

    def _shares(self, words: set[str], near: int | None) -> dict[int, float]:
        total = self.weight(words)
        shares: defaultdict[int, float] = defaultdict(float)
        for word in sorted(words):
            share = self.weight([word]) / total
            for index in self._uses_near(word, near):
                shares[index] += share
        return shares

    def _uses_near(self, word: str, near: int | None) -> list[int]:
        uses, sentences = self._uses.get(word, []), self.document.sentences
        if near is None or len(uses) <= _USES_EACH_WAY:
            return uses
        middle = bisect_left(uses, near, key=lambda index: sentences[index].span.start)
        return uses[max(middle - _USES_EACH_WAY, 0) : middle + _USES_EACH_WAY]

    @cached_property
    def _uses(self) -> dict[str, list[int]]:
        uses = defaultdict(list)
        for index, sentence in enumerate(self.document.sentences):
            for word in self.keywords(sentence.span):
                uses[word].append(index)
        return uses
