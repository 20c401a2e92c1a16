"""Gather replaced words, stray references and moved items into one change a clause."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from clausewise.document.contract import Citation, Clause, Document
from clausewise.graph.changes.alignment import Alignment, Replacement
from clausewise.graph.changes.numbers import Shift, has_new_lead_in
from clausewise.graph.changes.pointers import Pointer, Pointers
from clausewise.graph.changes.words import Words
from clausewise.graph.references import Reference
from clausewise.reports.comparison import Change, ChangeKind, Edit


@dataclass
class ChangedClause:
    olds: dict[str, Clause]
    new: Clause | None
    replacements: list[Replacement] = field(default_factory=list)
    astray: list[Pointer] = field(default_factory=list)
    move: Shift | None = None


def changed_clauses(alignment: Alignment, pointers: Pointers, shifts: Sequence[Shift]) -> list[ChangedClause]:
    """In the order of the new version, with each removed clause where it stood."""
    found: dict[tuple[bool, str], ChangedClause] = {}

    def entry(old: Clause | None, new: Clause | None) -> ChangedClause:
        subject = new or old
        assert subject
        changed = found.setdefault((bool(new), subject.id), ChangedClause({}, new))
        changed.olds |= {old.id: old} if old else {}
        return changed

    for replacement in pointers.replacements:
        old, new = replacement.old_clause, replacement.new_clause
        # A clause that lost or gained only the text after its list is edited, not removed or added.
        new = new or (next(iter(alignment.successors.get(old.id, ())), None) if old else None)
        old = old or (next(iter(alignment.predecessors.get(new.id, ())), None) if new else None)
        entry(old, new).replacements.append(replacement)
    for pointer in pointers.astray:
        sources = alignment.old.document.clause(pointer.old.source), alignment.new.document.clause(pointer.new.source)
        entry(*sources).astray.append(pointer)
    for shift in shifts:
        if has_new_lead_in(alignment, shift):
            entry(shift.old, shift.new).move = shift
    steady = sorted((g.old[0], g.new[-1]) for g in alignment.groups if g.old and g.new and not g.moved)
    starts = [alignment.old.starts[alignment.old.passages[at].words[0]] for at, _ in steady]

    def place(changed: ChangedClause) -> tuple[int, int]:
        if changed.new:
            return changed.new.span.start, 0
        start = next(iter(changed.olds.values())).span.start
        before = bisect_right(starts, start)
        return alignment.new.starts[alignment.new.passages[steady[before - 1][1]].words[0]] if before else -1, start + 1

    return sorted(found.values(), key=place)


def describe(alignment: Alignment, changed: ChangedClause) -> Change:
    old, new, now = alignment.old, alignment.new, changed.new
    origins = alignment.predecessors.get(now.id, []) if now else []
    olds = sorted((changed.olds | {c.id: c for c in origins}).values(), key=lambda clause: clause.span.start)
    was = next(iter(changed.olds.values()), None)
    subject = now or olds[0]
    notes = [_stray_note(old.document, new.document, pointer) for pointer in changed.astray]
    if changed.move:
        notes.append(
            f"It stood {_under(old.document, changed.move.old)} and now stands {_under(new.document, subject)}."
        )
    edits = [_edit(old, new, now, r) for r in changed.replacements] if now and olds else []
    notes += [f"“{edit.new}” now stands in another place or column." for edit in edits if edit.old == edit.new]
    return Change(
        clause=subject.label,
        old="\n".join(map(old.text, olds)) if olds else None,
        new=new.text(now) if now else None,
        kind=_kind(changed),
        old_clause=was.label if was else None,
        heading=next(iter((new if now else old).document.headings(subject)), ""),
        edits=tuple(sorted(edits, key=lambda edit: edit.at)),
        notes=tuple(dict.fromkeys(notes)),
        citations=_cite(new, [now] if now else []),
        old_citations=_cite(old, olds),
    )


def _kind(changed: ChangedClause) -> ChangeKind:
    if not changed.new:
        return "removed"
    if not changed.olds:
        return "added"
    return "edited" if changed.replacements else "moved" if changed.move else "reference"


def _edit(old: Words, new: Words, clause: Clause, replacement: Replacement) -> Edit:
    removed = old.document.quote(old.span(replacement.old)) if replacement.old else ""
    added = new.document.quote(new.span(replacement.new)) if replacement.new else ""
    word, at = replacement.new.start, 0
    for own in new.own(clause):
        span = new.span(own)
        if replacement.new_clause and word <= own.stop:
            prefix = not added and word < own.stop and _is_prefix(old, replacement.old)
            inside = new.starts[word] if added or prefix else new.ends[word - 1] if word > own.start else span.start
            return Edit(removed, added, at + inside - span.start)
        at += len(span) + 1
    return Edit(removed, added, max(at - 1, 0))


def _is_prefix(words: Words, chosen: range) -> bool:
    """As "non-" is: set apart from the word before it, and joined to the one after."""
    span, text = words.span(chosen), words.document.text
    return text[span.start - 1 : span.start].isspace() and text[span.end : span.end + 1].isalnum()


def _cite(words: Words, clauses: Iterable[Clause]) -> tuple[Citation, ...]:
    return tuple(words.document.cite(words.span(own)) for clause in clauses for own in words.own(clause))


def _under(document: Document, clause: Clause) -> str:
    return f"under {document.clause(clause.parent).label}" if clause.parent else "on its own"


def _stray_note(old: Document, new: Document, pointer: Pointer) -> str:
    was, now = _led_to(old, pointer.old), _led_to(new, pointer.new)
    return f"“{new.quote(pointer.new.span)}” led to {was} and now leads to {now}."


def _led_to(document: Document, reference: Reference) -> str:
    def name(clause: Clause) -> str:
        opening = document.text[clause.body_start : min(clause.body_start + 40, clause.span.end)].strip()
        return f"{clause.label} ({clause.heading or opening + '…'})"

    return ", ".join(name(document.clause(target)) for target in reference.targets) or "no clause"
