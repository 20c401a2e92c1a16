"""A comparison of two versions as data. Its JSON form is this, field for field."""

from dataclasses import dataclass
from typing import Literal

from clausewise.document.contract import Citation
from clausewise.graph.changes.numbers import ShiftKind
from clausewise.rules.field import Field
from clausewise.rules.findings import Finding

ChangeKind = Literal["edited", "added", "removed", "moved", "reference"]
Cause = Literal["wording", "definition", "elsewhere"]  # what changed in the clauses that a value or risk cites


@dataclass(frozen=True)
class Version:
    file: str
    sha256: str
    unread_pages: tuple[int, ...]


@dataclass(frozen=True)
class Edit:
    old: str
    new: str
    at: int  # where in the change's `new` text


@dataclass(frozen=True)
class Change:
    clause: str  # its label in the new version, or in the old if it is gone
    old: str | None  # the clause's own text, without its sub-clauses
    new: str | None
    kind: ChangeKind
    old_clause: str | None
    heading: str
    edits: tuple[Edit, ...]
    notes: tuple[str, ...]
    citations: tuple[Citation, ...]  # in the new version
    old_citations: tuple[Citation, ...]


@dataclass(frozen=True)
class Renumbering:
    kind: ShiftKind
    old: str
    new: str


@dataclass(frozen=True)
class FollowedReference:
    clause: str
    old: str
    new: str


@dataclass(frozen=True)
class Affected:
    """A clause whose words are the same, but whose meaning may not be."""

    clause: str
    terms: tuple[str, ...]  # that it uses, and whose meaning changed
    definitions: tuple[str, ...]  # the terms behind those whose own definitions changed
    citations: tuple[Citation, ...]  # the first use of each term


@dataclass(frozen=True)
class FieldChange:
    name: str
    old: Field
    new: Field
    cause: Cause


@dataclass(frozen=True)
class FindingChange:
    """With both, a risk that remains, but is graded or worded otherwise, or whose clause changed."""

    old: Finding | None
    new: Finding | None
    cause: Cause


@dataclass(frozen=True)
class Comparison:
    old: Version
    new: Version
    party: str | None
    status: Literal["changed", "unchanged", "incomplete", "unrelated"]  # incomplete: none seen, but not all was read
    notices: tuple[str, ...]
    changes: tuple[Change, ...]
    renumbered: tuple[Renumbering, ...]
    followed_references: tuple[FollowedReference, ...]
    affected: tuple[Affected, ...]
    fields: tuple[FieldChange, ...]
    findings: tuple[FindingChange, ...]
