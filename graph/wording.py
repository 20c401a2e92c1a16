"""Which sentences speak of the same things, by the rarer words that they share."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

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
        sentences, total = self.document.sentences, self.weight(words)
        centre = bisect_left(sentences, near or 0, key=lambda sentence: sentence.span.start)
        shares: defaultdict[int, float] = defaultdict(float)
        for word in sorted(words):
            uses, share = self._uses.get(word, []), self.weight([word]) / total
            if near is not None:
                middle = bisect_left(uses, centre)
                uses = uses[max(middle - _USES_EACH_WAY, 0) : middle + _USES_EACH_WAY]
            for index in uses:
                shares[index] += share
        floor = max(shares.values(), default=0) / 10
        return {sentences[index]: share for index, share in sorted(shares.items()) if share >= floor}

    @cached_property
    def _uses(self) -> dict[str, list[int]]:
        uses = defaultdict(list)
        for index, sentence in enumerate(self.document.sentences):
            for word in self.keywords(sentence.span):
                uses[word].append(index)
        return uses
