"""A playbook at the terminal: what it changes, and what its own checks and fields match."""

from collections.abc import Iterator
from dataclasses import asdict

from rich.console import Console

from clausewise.document.contract import Document
from clausewise.reports.terminal import print_cautions, print_citation
from clausewise.reports.text import plain
from clausewise.rules.playbooks.additions import FIRM, WEAK, Additions
from clausewise.rules.playbooks.catalogue import built_in_rules
from clausewise.rules.playbooks.overlay import Overlay

_SENTENCES_SHOWN = 3


def print_changes(console: Console, overlay: Overlay) -> None:
    changes = list(_changes(overlay))
    summary = "It makes these changes:" if changes else "It changes nothing yet."
    console.print(plain(f"{overlay.name} has no mistakes. {summary}"), soft_wrap=True)
    for change in changes:
        console.print(plain(f"  {change}"), soft_wrap=True)


def print_matches(console: Console, overlay: Overlay, found: Additions, document: Document) -> None:
    print_cautions(console, document.unread_pages, found.notices)
    if not (overlay.checks or overlay.fields):
        console.print(plain(f"It adds no check or field to try on {document.file}."))
    reported = {finding.check: f"; reported as {finding.severity}" for finding in found.findings}
    outcomes = [check.status + reported.get(check.check, "") for check in found.checks]
    outcomes += ["; ".join(map(str, filter(None, (f.status, f.value, f.note)))) for f in found.fields.values()]
    for added, outcome in zip(overlay.checks + overlay.fields, outcomes, strict=True):
        console.print(plain(f"\n{added.subject.name}: {outcome.replace('not_checked', 'not checked')}", "bold"))
        for near in found.nearest.get(added.subject, [])[:_SENTENCES_SHOWN]:
            strength = "A match" if near.score >= FIRM else "A weak match" if near.score >= WEAK else "Too unlike"
            verdict = "Says the opposite" if near.opposite and near.score >= WEAK else strength
            console.print(plain(f"  {verdict} (likeness {near.score:.2f})", "dim"))
            print_citation(console, document.cite(near.reading.sentence.span))


def _changes(overlay: Overlay) -> Iterator[str]:
    yield from (f"check {name}: off" for name in sorted(overlay.checks_off))
    for name, change in overlay.changes.items():
        rule = built_in_rules()[name]
        parts = [f"{key} {size} (was {rule.thresholds[key]})" for key, size in change.thresholds.items()]
        parts += [f"{change.severity} (was {rule.severity})"] * bool(change.severity)
        parts += ["your own wording"] * bool(change.why or change.ask)
        yield f"rule {name}: {', '.join(parts) if change.enabled else 'off'}"
    yield from (f"fact {name}: {value}" for name, value in asdict(overlay.facts).items() if value is not None)
    yield from (f"new check {check.subject.id}: {check.severity} if {check.risk}" for check in overlay.checks)
    yield from (f"new field {added.subject.id}: {added.type}" for added in overlay.fields)
