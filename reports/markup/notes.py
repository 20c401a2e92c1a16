"""What is said of a review and of each finding, the same in a comment and in a memo."""

from dataclasses import dataclass

from clausewise.document.contract import Document
from clausewise.reports.markup.labels import Labels, printable
from clausewise.reports.review import Review
from clausewise.rules.decision import Decision
from clausewise.rules.findings import Finding
from clausewise.rules.parties import find_parties
from clausewise.rules.playbook import SEVERITIES
from clausewise.rules.proposals.proposing import Proposal, propose

AUTHOR = "Clausewise"


@dataclass(frozen=True)
class Note:
    finding: Finding
    headline: str
    reasons: tuple[str, ...]  # why it matters, its doubts, and what a person decided
    proposal: Proposal | None
    wording_label: str  # says where the proposed wording goes

    def comment(self, say: Labels, *remarks: str, with_wording: bool = True) -> list[str]:
        lines = [self.headline, *self.reasons, say.pair(say("ask"), self.finding.ask)]
        if self.finding.citations:
            lines.append(say.pair(say("where"), say.places(self.finding.citations)))
        if self.proposal and with_wording:
            lines.append(say.pair(self.wording_label, self.proposal.in_full))
        return [printable(line) for line in (*lines, *remarks)]


def notes_of(review: Review, document: Document, say: Labels) -> list[Note]:
    parties, notes = find_parties(document), []
    for rank, finding in enumerate(review.findings, start=1):
        proposal = propose(finding, document, parties)
        reasons = (
            say.pair(say("burdens"), say("list").join(finding.burdens)) if finding.burdens and not review.party else "",
            finding.why,
            "" if finding.citations else say("absence"),
            *(say.pair(say("doubt"), doubt) for doubt in finding.doubts),
            say("by_model") if finding.changed_by_model else "",
            decided(finding.decision, say),
        )
        headline = say("headline", rank=rank, severity=say.of("severity", finding.severity), title=finding.title)
        label = say(proposal.placement, old=document.quote(proposal.span)) if proposal else ""
        notes.append(Note(finding, printable(headline), tuple(filter(None, reasons)), proposal, label))
    return notes


def unread_warning(review: Review, say: Labels) -> str:
    return say("unread", pages=say("list").join(map(str, review.unread_pages))) if review.unread_pages else ""


def standpoint(review: Review, say: Labels) -> list[str]:
    counts = {severity: sum(f.severity == severity for f in review.findings) for severity in SEVERITIES}
    side = say("for_party", party=review.party) if review.party else say("for_nobody")
    return [side, say("tally", **counts) if review.findings else say("no_findings")]


def checklist(review: Review, say: Labels) -> list[tuple[str, str]]:
    """Each status, and the checks that have it."""
    by_status: dict[str, list[str]] = {}
    for check in sorted(review.checks, key=lambda check: check.status != "found"):
        by_status.setdefault(say.of("status", check.status), []).append(say.name("check", check.check))
    return [(status[0].upper() + status[1:], say("places").join(names)) for status, names in by_status.items()]


def cover_note(review: Review, say: Labels, *remarks: str) -> list[str]:
    """The first comment in a marked copy."""
    lines = (
        unread_warning(review, say),
        say("internal"),
        *standpoint(review, say),
        *review.notices,
        *remarks,
        *(say.pair(*row) for row in checklist(review, say)),
        say("closing"),
    )
    return [printable(line) for line in lines if line]


def decided(decision: Decision | None, say: Labels) -> str:
    if not decision:
        return ""
    was = decision.was and say("was", was=say.of("severity", decision.was, decision.was))
    carried = decision.carried_from and say("carried", file=decision.carried_from)
    verdict = say(decision.verdict, by=decision.by, on=decision.at[:10]) + say.aside(was) + say.aside(carried)
    return say.pair(verdict, decision.note) if decision.note else verdict
