"""Two versions word against word: which words stayed, and which were replaced."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from clausewise.document.contract import Clause, Document
from clausewise.document.geometry import Span
from clausewise.graph.changes.cells import carried_over_page, shifted_cells
from clausewise.graph.changes.edits import differences
from clausewise.graph.changes.grouping import Group, group_passages, words_in
from clausewise.graph.changes.pairing import pair_passages
from clausewise.graph.changes.typesetting import Typesetting, stray_running_lines
from clausewise.graph.changes.words import NUMBER, Words


@dataclass(frozen=True)
class Replacement:
    """Words of one old clause that gave way to words of one new clause. Either may be empty, but not both."""

    old: range
    new: range
    old_clause: Clause | None  # None where the whole clause is new
    new_clause: Clause | None  # None where the whole clause is gone


class Alignment:
    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new = Words(old, stray_running_lines(old, new)), Words(new, stray_running_lines(new, old))
        self.twins: dict[int, int] = {}  # each old word that stayed, to its place in the new version
        self.replacements: list[Replacement] = []
        self.typesetting = Typesetting(self.old, self.new)
        self.groups = group_passages(self.old, self.new, pair_passages(self.old, self.new))
        for group in self.groups:
            self._compare(group)
        if bool(old.pages) != bool(new.pages):
            self._mend_cut_rows()
        for was, now in shifted_cells(self.old, self.new, self.twins):
            if not self._replaced.intersection(now):
                self.replacements.append(Replacement(was, now, self.old.clause(was[0]), self.new.clause(now[0])))

    @cached_property
    def successors(self) -> dict[str, list[Clause]]:
        """For each old clause, the new ones that hold its words, in order."""
        return self._holders(self.old, self.new, self._shared)

    @cached_property
    def predecessors(self) -> dict[str, list[Clause]]:
        return self._holders(self.new, self.old, [(new, old) for old, new in self._shared])

    @cached_property
    def likeness(self) -> float:
        """The share of the shorter version that stayed, in runs too long for chance."""
        twins = self.twins
        kept = sum(twins.get(old + 2) == new + 2 or twins.get(old - 2) == new - 2 for old, new in twins.items())
        return kept / max(min(len(self.old.keys), len(self.new.keys)), 1)

    @cached_property
    def _shared(self) -> list[tuple[int, int]]:
        """A word of each old and new clause that go together."""
        shared = {(self.old.clause(o).id, self.new.clause(n).id): (o, n) for o, n in self.twins.items()}
        singles = (group for group in self.groups if len(group.old) == len(group.new) == 1)
        firsts = [(self.old.passages[g.old[0]].words[0], self.new.passages[g.new[0]].words[0]) for g in singles]
        return [*shared.values(), *firsts]

    @staticmethod
    def _holders(side: Words, other: Words, shared: Sequence[tuple[int, int]]) -> dict[str, list[Clause]]:
        holders: defaultdict[str, dict[str, Clause]] = defaultdict(dict)
        for word, twin in sorted(shared):
            holders[side.clause(word).id].setdefault(other.clause(twin).id, other.clause(twin))
        return {clause: list(found.values()) for clause, found in holders.items()}

    @cached_property
    def _replaced(self) -> set[int]:
        return {word for replacement in self.replacements for word in replacement.new}

    def _mend_cut_rows(self) -> None:
        removed = [r.old for r in self.replacements if not r.new]
        added = [r.new for r in self.replacements if not r.old]
        if self.new.document.pages:
            pairs = list(carried_over_page(self.old, self.new, self.twins, removed, added))
        else:
            back = {twin: word for word, twin in self.twins.items()}
            pairs = [(was, now) for now, was in carried_over_page(self.new, self.old, back, added, removed)]
        olds, news = {was for was, _ in pairs}, {now for _, now in pairs}
        self.replacements = [r for r in self.replacements if r.old not in olds and r.new not in news]

    def _compare(self, group: Group) -> None:
        olds, news = words_in(self.old, group.old), words_in(self.new, group.new)
        before, after = [self.old.keys[word] for word in olds], [self.new.keys[word] for word in news]
        stretches = list(differences(before, after)) if before != after else []
        stretches = _settled(stretches, self.old, olds, 0)
        stretches = _settled(stretches, self.new, news, 1)
        at_old = at_new = 0
        for gone, come in (*stretches, (range(len(olds), len(olds)), range(len(news), len(news)))):
            self.twins.update(zip(olds[at_old : gone.start], news[at_new : come.start], strict=True))
            at_old, at_new = gone.stop, come.stop
        if not stretches:
            return
        holders = _Holders(self, olds, news)
        for gone, come in stretches:
            if gone.start and come.start and before[gone.start - 1] == NUMBER:
                with_number = olds[gone.start - 1 : gone.stop], news[come.start - 1 : come.stop]
                if self.typesetting.is_one_number(*with_number):
                    continue
            removed, added = self.typesetting.wording(olds[gone.start : gone.stop], news[come.start : come.stop])
            if (
                not (olds and news)
                and (self.old.clause(olds[0]) if olds else self.new.clause(news[0])).kind == "exhibit"
            ):
                removed, added = olds, news  # its name may be all that it has in text
            self.replacements += holders.replacements(_runs(self.old, removed), _runs(self.new, added), gone, come)


class _Holders:
    """Tells which clause of the other version a replacement belongs to, within one group."""

    def __init__(self, alignment: Alignment, olds: list[int], news: list[int]) -> None:
        self._old, self._new, self._olds, self._news = alignment.old, alignment.new, olds, news
        stayed = Counter(
            (self._old.clause(w), self._new.clause(alignment.twins[w])) for w in olds if w in alignment.twins
        )
        pairs = [pair for pair, _ in reversed(stayed.most_common())]
        if olds and news and not pairs:
            pairs = [(self._old.clause(olds[0]), self._new.clause(news[0]))]
        self._pairs = set(pairs)
        self._forward, self._back = dict(pairs), {new: old for old, new in pairs}

    def replacements(self, removed: list[range], added: list[range], gone: range, come: range) -> Iterator[Replacement]:
        news_beside = [
            self._new.clause(self._news[at]) for at in (come.start - 1, come.stop) if 0 <= at < len(self._news)
        ]
        olds_beside = [
            self._old.clause(self._olds[at]) for at in (gone.start - 1, gone.stop) if 0 <= at < len(self._olds)
        ]
        for words in removed:
            was = self._old.clause(words[0])
            if swap := next((run for run in added if (was, self._new.clause(run[0])) in self._pairs), None):
                added.remove(swap)
                yield Replacement(words, swap, was, self._new.clause(swap[0]))
            else:
                now = next((clause for clause in news_beside if (was, clause) in self._pairs), self._forward.get(was))
                yield Replacement(words, _place(self._news, come), was, now)
        for words in added:
            now = self._new.clause(words[0])
            origin = next((clause for clause in olds_beside if (clause, now) in self._pairs), self._back.get(now))
            yield Replacement(_place(self._olds, gone), words, origin, now)


def _place(words: list[int], stretch: range) -> range:
    """No words, but where they would stand."""
    at = words[stretch.start - 1] + 1 if stretch.start else words[0] if words else 0
    return range(at, at)


def _runs(words: Words, chosen: Sequence[int]) -> list[range]:
    runs = groupby(enumerate(chosen), lambda item: (item[1] - item[0], words.clause(item[1]).id))
    return [range(run[0][1], run[-1][1] + 1) for run in (list(items) for _, items in runs)]


def _settled(
    stretches: list[tuple[range, range]], words: Words, held: list[int], side: int
) -> list[tuple[range, range]]:
    """Words only added, or only removed, can often be read a few places to either side. Prefer whole sentences."""
    for at, stretch in enumerate(stretches):
        own = stretch[side]
        if stretch[1 - side] or not own:
            continue
        low = stretches[at - 1][side].stop if at else 0
        high = stretches[at + 1][side].start if at + 1 < len(stretches) else len(held)
        first, last = own.start, own.start
        while first > low and words.keys[held[first - 1]] == words.keys[held[first - 1 + len(own)]]:
            first -= 1
        while last + len(own) < high and words.keys[held[last]] == words.keys[held[last + len(own)]]:
            last += 1
        if first == last:
            continue
        places = (own.start, *range(first, last + 1))
        shift = max(places, key=lambda start: _opens(words, held[start])) - own.start
        gone, come = (range(part.start + shift, part.stop + shift) for part in stretch)
        stretches[at] = gone, come
    return stretches


def _opens(words: Words, word: int) -> tuple[bool, bool, bool]:
    """Whether the word starts a numbered clause, a paragraph and a sentence."""
    start, document = words.starts[word], words.document
    sentence = any(found.span.start == start for found in document.sentences_in(Span(start, start + 1)))
    return words.keys[word] == NUMBER, document.text[start - 1 : start] == "\n", sentence
