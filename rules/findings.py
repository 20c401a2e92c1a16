"""Merge the rules' hits into one finding a problem, worded, cited and ranked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from clausewise.document.contract import Citation, Document
from clausewise.document.geometry import Span
from clausewise.rules.engine import Hit
from clausewise.rules.fields import labels
from clausewise.rules.parties import Party
from clausewise.rules.playbook import SEVERITIES, Severity, load_playbook

_MAX_CLAUSES_CITED = 4


@dataclass(frozen=True)
class Finding:
    check: str
    severity: Severity
    title: str
    why: str
    ask: str
    burdens: tuple[str, ...]  # empty where the party could not be told
    citations: tuple[Citation, ...]  # the first is the clause it is about; none if it is about an absence
    doubts: tuple[str, ...] = ()  # why a person should read the clause before relying on the finding
    changed_by_model: bool = False


def rank_findings(document: Document, hits: Sequence[Hit], us: Party | None) -> list[Finding]:
    problems: defaultdict[tuple[str, frozenset[Party]], list[Hit]] = defaultdict(list)
    for hit in hits:
        burdened = frozenset({us}) if us and hit.burdened else hit.burdened
        problems[hit.rule.problem or hit.rule.title, burdened].append(hit)
    # Clauses whose party is unknown add nothing to a problem that is already pinned on someone.
    pinned = {problem for problem, burdened in problems if burdened}
    findings = [_finding(document, same) for (problem, who), same in problems.items() if who or problem not in pinned]
    order = list(load_playbook().checks)
    return sorted(
        findings,
        key=lambda f: (not f.burdens, SEVERITIES.index(f.severity), bool(f.doubts), order.index(f.check)),
    )


def _finding(document: Document, hits: list[Hit]) -> Finding:
    standing = [hit for hit in hits if not (hit.provision and hit.provision.undone)]
    rule = (standing or hits)[0].rule
    same_rule = [hit for hit in standing or hits if hit.rule == rule]
    same_rule.sort(
        key=lambda hit: (
            len(hit.doubts),
            (hit.provision.rank, -round(hit.provision.score, 1)) if hit.provision else (),
        )
    )
    lead = same_rule[0]
    title = rule.title.format(actor=_named(lead.actor), burdened=_named(lead.burdened), value=lead.value)
    if not lead.actor and rule.one_way:
        title = f"Check whether this is one-sided: {rule.check.replace('_', ' ')}"
    return Finding(
        check=rule.check,
        severity=_severity(lead),
        title=title[0].upper() + title[1:],
        why=rule.why,
        ask=rule.ask,
        burdens=labels(lead.burdened),
        citations=tuple(map(document.cite, _cited_spans(same_rule[:_MAX_CLAUSES_CITED]))),
        doubts=lead.doubts,
    )


def _cited_spans(hits: list[Hit]) -> list[Span]:
    spans: list[Span] = []
    for hit in hits:
        if provision := hit.provision:
            context = (
                provision.lead_in,
                *(other.statement for other in hit.evidence),
                *provision.exceptions[:2],
            )
            for span in (provision.statement, *context):
                if span and not any(cited.contains(span) for cited in spans):
                    spans.append(span)
    return spans


def _named(parties: frozenset[Party]) -> str:
    names = labels(parties)
    return "one party" if not names else names[0] if len(names) == 1 else " or ".join(names)


def _severity(hit: Hit) -> Severity:
    """One step lower where the party is unknown or an absence is doubtful; lowest where an exception cancels."""
    if hit.provision and hit.provision.undone:
        return "low"
    severity = hit.rule.severity
    if hit.burdened and (hit.provision or not hit.doubts):
        return severity
    return SEVERITIES[min(SEVERITIES.index(severity) + 1, len(SEVERITIES) - 1)]
