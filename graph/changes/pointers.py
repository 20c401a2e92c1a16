"""Cross-references across two versions: those that follow a renumbering, and those that were left behind by one."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clausewise.document.contract import Clause
from clausewise.graph.changes.alignment import Alignment, Replacement
from clausewise.graph.changes.numbers import Shift
from clausewise.graph.changes.words import Words, is_clause_number
from clausewise.graph.references import Reference


@dataclass(frozen=True)
class Pointer:
    old: Reference
    new: Reference


@dataclass(frozen=True)
class Pointers:
    followed: list[Pointer]  # other numbers, the same clauses
    astray: list[Pointer]  # the same words, other clauses
    replacements: list[Replacement]  # all but those that only follow


def trace_pointers(
    alignment: Alignment, olds: Sequence[Reference], news: Sequence[Reference], shifts: Sequence[Shift]
) -> Pointers:
    old_index, new_index = _Index(alignment.old, olds), _Index(alignment.new, news)
    targets = _Targets(alignment, shifts)
    followed: dict[Pointer, None] = {}
    edited: set[Reference] = set()
    kept = []
    for replacement in alignment.replacements:
        old, new = old_index.around(replacement.old), new_index.around(replacement.new)
        edited.update(old_index.touching(replacement.old))
        numerals = _is_numeral(alignment.old, replacement.old) and _is_numeral(alignment.new, replacement.new)
        if old and new and numerals and targets.follow(old, new):
            followed[Pointer(old, new)] = None
        else:
            kept.append(replacement)
    astray = []
    for old in olds:
        twin = next((alignment.twins[w] for w in alignment.old.within(old.span) if w in alignment.twins), None)
        new = None if twin is None or old in edited else new_index.around(range(twin, twin + 1))
        if new and targets.stray(old, new):
            astray.append(Pointer(old, new))
    return Pointers(sorted(followed, key=lambda pointer: pointer.new.span), astray, kept)


def _is_numeral(words: Words, chosen: range) -> bool:
    """Or the word before one, as "Section" is: anything but a word that could change the sense of a list."""
    keys = (words.keys[word] for word in chosen)
    return all(len(key) == 1 or not key.isalpha() or is_clause_number(f"({key})") for key in keys)


class _Index:
    def __init__(self, words: Words, references: Sequence[Reference]) -> None:
        self._references = sorted(references, key=lambda reference: reference.span)
        self._words = [words.within(reference.span) for reference in self._references]

    def around(self, chosen: range) -> Reference | None:
        at = bisect_left(self._words, chosen.stop, key=lambda words: words.stop)
        return self._references[at] if at < len(self._words) and self._words[at].start <= chosen.start else None

    def touching(self, chosen: range) -> Iterator[Reference]:
        at = bisect_left(self._words, chosen.start, key=lambda words: words.stop)
        while at < len(self._words) and self._words[at].start <= chosen.stop:
            if not chosen or (self._words[at].start < chosen.stop and chosen.start < self._words[at].stop):
                yield self._references[at]
            at += 1


class _Targets:
    def __init__(self, alignment: Alignment, shifts: Sequence[Shift]) -> None:
        self._alignment, self._old, self._new = alignment, alignment.old.document, alignment.new.document
        gone = (r.old_clause for r in alignment.replacements if r.old_clause and not r.new_clause)
        come = (r.new_clause for r in alignment.replacements if r.new_clause and not r.old_clause)
        self._disturbed_old = {clause.id for clause in (*gone, *(shift.old for shift in shifts))}
        self._disturbed_new = {clause.id for clause in (*come, *(shift.new for shift in shifts))}

    def follow(self, old: Reference, new: Reference) -> bool:
        flaws = len(old.flaws) == len(new.flaws) and not any(flaw.kind == "missing" for flaw in new.flaws)
        return bool(old.targets) and flaws and self._same(old, new) and self._disturbed(old, new)

    def stray(self, old: Reference, new: Reference) -> bool:
        """Two readings may resolve a reference differently, so a target must really have come, gone or shifted."""
        if "external" in (old.status, new.status) or (old.relative and old.own and new.own):
            return False
        return not self._same(old, new) and self._disturbed(old, new)

    def _same(self, old: Reference, new: Reference) -> bool:
        heirs = [self._heir(self._old.clause(target)) for target in old.targets]
        return None not in heirs and set(heirs) == set(new.targets)

    def _heir(self, clause: Clause) -> str | None:
        if successors := self._alignment.successors.get(clause.id):
            first = self._alignment.old.own(clause)[0][0]
            twin = self._alignment.twins.get(first)
            heir = successors[0] if twin is None else self._alignment.new.clause(twin)
            return next((above for above in self._new.lineage(heir) if above.label == clause.label), heir).id
        # A clause that is only a number has no words to follow, so it goes where its first sub-clause does.
        inner = self._alignment.old.within(clause.span)
        child = next((c for word in inner if (c := self._alignment.old.clause(word)).parent == clause.id), None)
        inner_heir = self._heir(child) if child else None
        return self._new.clause(inner_heir).parent if inner_heir else None

    def _disturbed(self, old: Reference, new: Reference) -> bool:
        olds = (above.id for target in old.targets for above in self._old.lineage(self._old.clause(target)))
        news = (above.id for target in new.targets for above in self._new.lineage(self._new.clause(target)))
        return not (self._disturbed_old.isdisjoint(olds) and self._disturbed_new.isdisjoint(news))
