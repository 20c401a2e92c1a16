"""What a playbook file changes. Whatever it does not name stays as built in, so it outlives new rules."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from clausewise.rules.findings import Finding
from clausewise.rules.playbook import SEVERITIES, Playbook, Rule, Severity, load_playbook
from clausewise.rules.playbooks.catalogue import built_in_rules, rule_behind
from clausewise.rules.playbooks.thresholds import Threshold
from clausewise.rules.prc import Facts

FieldType = Literal["duration", "money", "rate", "date", "text"]
Risk = Literal["present", "absent"]

BOUNDS = {"over": "more than", "under": "less than", "term_over": "a term of more than"}
_NAMES_A_LIMIT = re.compile(r"\d|(?i:\b(?:days?|weeks?|months?|years?)\b)")


@dataclass(frozen=True)
class RuleChange:
    enabled: bool = True
    severity: Severity | None = None
    thresholds: Mapping[str, Threshold] = field(default_factory=dict)
    why: str | None = None
    ask: str | None = None

    @property
    def limits(self) -> str:
        return " and ".join(f"{BOUNDS[key]} {threshold}" for key, threshold in self.thresholds.items())


@dataclass(frozen=True)
class Described:
    """Something to look for, given in words."""

    id: str
    name: str
    description: str
    examples: tuple[str, ...]
    counter_examples: tuple[str, ...]


@dataclass(frozen=True)
class AddedCheck:
    subject: Described
    severity: Severity
    risk: Risk
    why: str | None
    ask: str | None


@dataclass(frozen=True)
class AddedField:
    subject: Described
    type: FieldType


@dataclass(frozen=True)
class Overlay:
    name: str | None = None  # None for the built-in playbook
    sha256: str | None = None
    changes: Mapping[str, RuleChange] = field(default_factory=dict)  # by rule id
    checks_off: frozenset[str] = frozenset()
    facts: Facts = field(default_factory=Facts)
    checks: tuple[AddedCheck, ...] = ()
    fields: tuple[AddedField, ...] = ()

    @cached_property
    def rules_off(self) -> list[str]:
        return [name for name, change in self.changes.items() if not change.enabled]

    @cached_property
    def unchecked(self) -> frozenset[str]:
        """The checks that are switched off, by name or rule by rule."""
        if not self.rules_off:
            return self.checks_off
        rules = built_in_rules()
        running = {rule.check for rule in rules.values() if rule.id not in self.rules_off}
        return self.checks_off | ({rules[name].check for name in self.rules_off} - running)

    def playbook(self) -> Playbook:
        """The engine's rules, as changed."""
        built_in = load_playbook()
        running = (r for r in built_in.rule if r.id not in self.rules_off and r.check not in self.checks_off)
        rules = [_changed(rule, self.changes[rule.id]) if rule.id in self.changes else rule for rule in running]
        return built_in.model_copy(update={"rule": rules})

    def revise(self, findings: Iterable[Finding]) -> list[Finding]:
        """The findings of the rule sets that take no playbook, as changed."""
        revised = []
        for finding in findings:
            rule = rule_behind(finding) if self.changes else None
            change = self.changes.get(rule.id, RuleChange()) if rule else RuleChange()
            if change.enabled and finding.check not in self.unchecked:
                severity = change.severity or finding.severity
                if rule and finding.severity != rule.severity:  # lowered, since the term favours our side
                    severity = max(severity, finding.severity, key=SEVERITIES.index)
                why, ask = change.why or finding.why, change.ask or finding.ask
                revised.append(replace(finding, severity=severity, why=why, ask=ask))
        return revised


def _changed(rule: Rule, change: RuleChange) -> Rule:
    why, ask = rule.why, rule.ask
    if change.thresholds:  # the built-in wording may quote the old limit
        why = f"{'' if _NAMES_A_LIMIT.search(why) else why} The playbook flags {change.limits}.".strip()
        ask = "Negotiate a figure within the playbook’s limit." if _NAMES_A_LIMIT.search(ask) else ask
    wording = {"severity": change.severity or rule.severity, "why": change.why or why, "ask": change.ask or ask}
    return rule.model_copy(update=wording | {key: threshold.size for key, threshold in change.thresholds.items()})
