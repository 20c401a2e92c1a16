"""What `list` and `deadlines` return. Their JSON forms are these, field for field."""

from dataclasses import dataclass
from typing import Literal

from clausewise.rules.amendments.terms import Source, Term
from clausewise.rules.decision import Decision
from clausewise.rules.playbook import Severity

DeadlineKind = Literal["notice", "renewal", "expiry"]


@dataclass(frozen=True)
class Risk:
    """A finding in an agreement or in one of its amendments."""

    check: str
    severity: Severity
    title: str
    citations: tuple[Source, ...]  # the clause that it is about; none if it is about an absence
    doubts: tuple[str, ...] = ()
    decision: Decision | None = None


@dataclass(frozen=True)
class Linked:
    """An amendment, under its agreement."""

    file: str
    date: str | None
    changes: tuple[str, ...]  # the fields that it set or put in doubt


@dataclass(frozen=True)
class Row:
    file: str
    sha256: str
    fields: dict[str, Term]
    findings: tuple[Risk, ...]
    amendments: tuple[Linked, ...]  # the earliest first
    copies: tuple[str, ...]  # other files with the same content
    unread_pages: tuple[int, ...]
    notices: tuple[str, ...]


@dataclass(frozen=True)
class LeftOut:
    file: str
    reason: str


@dataclass(frozen=True)
class Listing:
    contracts: tuple[Row, ...]
    undetermined: tuple[LeftOut, ...]  # no condition fails, but one could not be told
    failed: tuple[LeftOut, ...]  # set aside by `batch`
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Deadline:
    date: str
    kind: DeadlineKind  # a renewal is an expiry at which the contract renews by itself
    file: str
    status: Literal["found", "uncertain"]
    renewals: int  # assumed to have happened, for want of notice, before the current term
    note: str | None
    citations: tuple[Source, ...]
    uid: str  # the same from one run, term and version of the file to the next


@dataclass(frozen=True)
class Deadlines:
    on: str
    deadlines: tuple[Deadline, ...]
    undated: tuple[LeftOut, ...]
    ended: tuple[LeftOut, ...]
    failed: tuple[LeftOut, ...]
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Contract:
    """All that an export shows of one agreement."""

    row: Row
    checks: dict[str, str]  # the status of each
    deadlines: tuple[Deadline, ...]
    undated: str | None  # why a date that it should have could not be worked out
    ended: str | None
    report: str | None  # the path of its written report
