"""Clauses that were renumbered, moved, split or merged."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from clausewise.document.contract import Clause
from clausewise.graph.changes.alignment import Alignment
from clausewise.graph.changes.words import NUMBER, Words, keys_of

ShiftKind = Literal["renumbered", "moved", "split", "merged"]

_NUMBER_MARKS = frozenset(".、")


@dataclass(frozen=True)
class Shift:
    kind: ShiftKind
    old: Clause
    new: Clause


def find_shifts(alignment: Alignment) -> list[Shift]:
    """A sub-clause that keeps its number and only goes along with its parent is not listed."""
    shifts = {(shift.old.id, shift.new.id): shift for shift in (*_renumberings(alignment), *_moves(alignment))}
    return sorted(shifts.values(), key=lambda shift: shift.new.span.start)


def has_new_lead_in(alignment: Alignment, shift: Shift) -> bool:
    """Whether a moved item now completes another sentence, as one does that goes from "includes" to "excludes"."""
    if shift.kind != "moved" or _keeps_parent(alignment, shift.old, shift.new):
        return False
    return _lead_in(alignment.old, shift.old) != _lead_in(alignment.new, shift.new)


def _moves(alignment: Alignment) -> Iterator[Shift]:
    pairs = [
        (alignment.old.passages[group.old[0]].clause, alignment.new.passages[group.new[0]].clause, group.moved)
        for group in alignment.groups
        if group.old and group.new
    ]
    moved = {old.id for old, _, has_moved in pairs if has_moved}
    arrived = {new.id for _, new, has_moved in pairs if has_moved}
    added = {r.new_clause.id for r in alignment.replacements if r.new_clause and not r.old_clause}
    for old, new, has_moved in pairs:
        if _keeps_parent(alignment, old, new):
            shifted = has_moved and old.parent not in moved
        else:  # an item may keep its place while the lead-in above it moves, or a new one comes between
            regrouped = old.parent in moved or new.parent in arrived or new.parent in added
            shifted = has_moved or (regrouped and bool(old.parent and new.parent))
        if shifted and old.kind != "footnote":
            yield Shift("moved", old, new)


def _keeps_parent(alignment: Alignment, old: Clause, new: Clause) -> bool:
    if not (old.parent and new.parent):
        return old.parent == new.parent
    return any(clause.id == new.parent for clause in alignment.successors.get(old.parent, ()))


def _lead_in(words: Words, clause: Clause) -> list[str]:
    if not clause.parent:
        return []
    parent = words.document.clause(clause.parent)
    own = (word for run in words.own(parent) for word in run)
    return [words.keys[word] for word in own if words.starts[word] >= parent.body_start]


def _renumberings(alignment: Alignment) -> Iterator[Shift]:
    old, new = alignment.old, alignment.new
    for group in alignment.groups:
        olds = [old.passages[at].words[0] for at in group.old if old.keys[old.passages[at].words[0]] == NUMBER]
        news = [new.passages[at].words[0] for at in group.new if new.keys[new.passages[at].words[0]] == NUMBER]
        kept = {alignment.twins[word]: word for word in olds if word in alignment.twins}
        for twin, word in kept.items():
            if _numeral(old, word) != _numeral(new, twin) and word not in alignment.typesetting.unread_numbers[0]:
                yield Shift("renumbered", old.clause(word), new.clause(twin))
        for word in news:
            if word not in kept and word not in alignment.typesetting.unread_numbers[1]:
                yield from (
                    Shift("split", c, new.clause(word)) for c in alignment.predecessors.get(new.clause(word).id, [])[:1]
                )
        for word in olds:
            if word not in alignment.twins and word not in alignment.typesetting.unread_numbers[0]:
                yield from (
                    Shift("merged", old.clause(word), c) for c in alignment.successors.get(old.clause(word).id, [])[:1]
                )


def _numeral(words: Words, word: int) -> list[str]:
    return [key for key in keys_of(words.printed(word)) if key not in _NUMBER_MARKS]
