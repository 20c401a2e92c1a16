"""The sentences that speak of what a claim speaks of, each compared with it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest

from clausewise.agents.verifying.cast import Cast
from clausewise.agents.verifying.claim import Claim
from clausewise.agents.verifying.comparison import Comparison, compare
from clausewise.agents.verifying.terms import NUMBER, find_terms
from clausewise.document.contract import Document, Sentence
from clausewise.graph.lists import lead_in
from clausewise.rules.rows import spell_out

_COMPARED = 30
_LONGEST_SENTENCE = 6000
_FLOOR = 1.0  # of a word's weight, so that a common word still counts
_CEILING = 4.0


class Search:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._sentences = [
            sentence
            for sentence in document.sentences
            if len(sentence.span) <= _LONGEST_SENTENCE and document.clause(sentence.clause).kind != "contents"
        ]
        self._keys = {sentence: _keys(spell_out(document, sentence.span)) for sentence in self._sentences}
        self._before = dict(zip(self._sentences[1:], self._sentences, strict=False))
        self._uses: defaultdict[str, list[Sentence]] = defaultdict(list)
        for sentence, keys in self._keys.items():
            for key in keys:
                self._uses[key].append(sentence)

    def comparisons(self, claim: Claim, cast: Cast, suggested: Sequence[Sentence] = ()) -> list[Comparison]:
        """Best first. `suggested` sentences are compared whatever words they share."""
        count = len(self._sentences)
        weights = {
            key: _FLOOR + min(math.log(1 + count / (len(self._uses.get(key, ())) + 1)), _CEILING) for key in claim.keys
        }
        # A figure's digits lead to its sentence, though they are compared as a value.
        digits = {key for key in _keys(claim.words) if key.startswith(NUMBER)}
        weights |= dict.fromkeys(digits, _CEILING)
        keys = claim.keys | digits
        sharing = {sentence for key in keys for sentence in self._uses.get(key, ())}
        if claim.figures and len(claim.keys) < 2:
            sharing.update(self._sentences)

        def overlap(sentence: Sentence) -> float:
            own = self._keys[sentence] & keys
            around = (self._context(sentence) & keys) - own
            return math.fsum(weights[key] for key in own) + math.fsum(weights[key] for key in around) / 2

        best = nlargest(_COMPARED, sorted(sharing, key=lambda sentence: sentence.span), key=overlap)
        found = [
            compare(claim, cast.reader.read(sentence), self._context(sentence), weights, cast, self._document.language)
            for sentence in dict.fromkeys((*best, *filter(self._keys.__contains__, suggested)))
        ]
        return sorted(found, key=lambda comparison: -comparison.rank)

    def _context(self, sentence: Sentence) -> set[str]:
        """The words of its headings, its lead-in and the sentence before it in its clause."""
        document = self._document
        keys = _keys(" ".join(document.headings(document.clause(sentence.clause))[:2]))
        if opening := lead_in(document, sentence):
            keys |= self._keys.get(document.sentences_in(opening)[0], set())
        before = self._before.get(sentence)
        return keys | self._keys[before] if before and before.clause == sentence.clause else keys


def _keys(text: str) -> set[str]:
    return {term.key for term in find_terms(text)}
