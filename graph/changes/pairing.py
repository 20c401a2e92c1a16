"""Find each passage's counterpart in the other version, wherever it now stands."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from clausewise.graph.changes.edits import matching_runs
from clausewise.graph.changes.words import NUMBER, Words

Pair = tuple[int, int]
Phrase = tuple[str, ...]

_SHORT = 8  # words; fewer may be the same by chance, so their neighbours decide
_COMMON = 8  # passages; a phrase that stands in more says nothing of which is meant
_SHARED = 0.4  # of the shorter passage's phrases
_ALIKE = 0.5  # of the words of two passages that stand in the same place
_ALIKE_ELSEWHERE = 0.6
_REACH = 20  # passages to either side that are tried within a gap


def pair_passages(old: Words, new: Words) -> dict[int, int]:
    """Old passage to new, by index. The surest evidence is used first."""
    pairing = _Pairing(old, new)
    pairing.identical(shortest=_SHORT)
    pairing.identical_neighbours()
    pairing.identical_in_gaps()
    pairing.identical(shortest=_SHORT)
    pairing.sharing_phrases()
    pairing.identical_neighbours()
    pairing.identical_in_gaps()
    pairing.alike_in_gaps()
    pairing.identical(shortest=1)
    pairing.same_heading(_headings(old), _headings(new))
    return pairing.forward


def in_order(pairs: Sequence[Pair]) -> list[Pair]:
    """The most pairs that stand in the same order in both versions. The rest have moved."""
    ends: list[int] = []
    tails: list[Pair] = []
    before: dict[Pair, Pair | None] = {}
    for pair in sorted(pairs):
        at = bisect_left(ends, pair[1])
        before[pair] = tails[at - 1] if at else None
        ends[at : at + 1], tails[at : at + 1] = [pair[1]], [pair]
    chain, last = [], tails[-1] if tails else None
    while last:
        chain.append(last)
        last = before[last]
    return chain[::-1]


class _Pairing:
    def __init__(self, old: Words, new: Words) -> None:
        self._old, self._new = _wordings(old), _wordings(new)
        self.forward: dict[int, int] = {}
        self._taken: set[int] = set()

    def identical(self, shortest: int) -> None:
        """Wording that stands once among what is left of each version."""
        olds, news = defaultdict(list), defaultdict(list)
        for at in self._free_old(range(len(self._old))):
            olds[self._old[at]].append(at)
        for at in self._free_new(range(len(self._new))):
            news[self._new[at]].append(at)
        for wording, places in olds.items():
            if len(wording) >= shortest and len(places) == len(news[wording]) == 1:
                self._join(places[0], news[wording][0])

    def identical_neighbours(self) -> None:
        # Backwards first: a heading belongs with what follows it.
        for step in (-1, 1):
            for old, new in sorted(self.forward.items()):
                old, new = old + step, new + step
                while 0 <= old < len(self._old) and 0 <= new < len(self._new) and self._old[old] == self._new[new]:
                    if not self._join(old, new):
                        break
                    old, new = old + step, new + step

    def identical_in_gaps(self) -> None:
        for olds, news in list(self._gaps()):
            for old, new, size in matching_runs([self._old[at] for at in olds], [self._new[at] for at in news]):
                for step in range(size):
                    self._join(olds[old + step], news[new + step])

    def sharing_phrases(self) -> None:
        olds = {at: _phrases(self._old[at]) for at in self._free_old(range(len(self._old)))}
        holders = defaultdict(list)
        for at, phrases in olds.items():
            for phrase in phrases:
                holders[phrase].append(at)
        place = {old: news[0] for gap, news in self._gaps() for old in gap}
        near = {new: news[0] for _, news in self._gaps() for new in news}
        candidates = []
        for new in self._free_new(range(len(self._new))):
            phrases = _phrases(self._new[new])
            rare = (holders[phrase] for phrase in phrases if len(holders.get(phrase, ())) in range(1, _COMMON + 1))
            votes = Counter(old for places in rare for old in places)
            for old in sorted(votes, key=lambda old: (-votes[old], old))[:_COMMON]:
                shared, sizes = len(phrases & olds[old]), (len(phrases), len(olds[old]))
                stayed = place.get(old, -1) == near.get(new)
                if shared >= _SHARED * min(sizes) and (stayed or self._alike(old, new) >= _ALIKE_ELSEWHERE):
                    candidates.append((-2 * shared / sum(sizes) - 0.1 * stayed, old, new))
        for _, old, new in sorted(candidates):
            self._join(old, new)

    def alike_in_gaps(self) -> None:
        for olds, news in list(self._gaps()):
            candidates = []
            for position, old in enumerate(olds):
                level = position * len(news) // len(olds)
                for new in news[max(level - _REACH, 0) : level + _REACH]:
                    if (likeness := self._alike(old, new)) >= _ALIKE:
                        candidates.append((-likeness, old, new))
            for _, old, new in sorted(candidates):
                self._join(old, new)

    def same_heading(self, olds: dict[str, int], news: dict[str, int]) -> None:
        for heading, old in olds.items():
            if heading in news:
                self._join(old, news[heading])

    def _alike(self, old: int, new: int) -> float:
        return Indel.normalized_similarity(self._old[old], self._new[new], score_cutoff=_ALIKE)

    def _gaps(self) -> Iterator[tuple[list[int], list[int]]]:
        """What is unpaired on each side between two pairs that kept their order."""
        posts = [(-1, -1), *in_order(list(self.forward.items())), (len(self._old), len(self._new))]
        for (old, new), (next_old, next_new) in pairwise(posts):
            olds, news = self._free_old(range(old + 1, next_old)), self._free_new(range(new + 1, next_new))
            if olds and news:
                yield olds, news

    def _free_old(self, places: range) -> list[int]:
        return [at for at in places if at not in self.forward]

    def _free_new(self, places: range) -> list[int]:
        return [at for at in places if at not in self._taken]

    def _join(self, old: int, new: int) -> bool:
        if old in self.forward or new in self._taken:
            return False
        self.forward[old] = new
        self._taken.add(new)
        return True


def _wordings(words: Words) -> list[Phrase]:
    return [tuple(key for key in words.keys[p.words.start : p.words.stop] if key != NUMBER) for p in words.passages]


def _headings(words: Words) -> dict[str, int]:
    """The first passage of each clause whose heading no other has."""
    clauses = words.document.clauses
    counts = Counter(clause.heading.casefold() for clause in clauses)
    firsts = {p.clause.heading.casefold(): at for at, p in reversed(list(enumerate(words.passages)))}
    return {heading: at for heading, at in firsts.items() if heading and counts[heading] == 1}


def _phrases(wording: Phrase) -> set[Phrase]:
    return set(zip(wording, wording[1:], wording[2:], strict=False))
