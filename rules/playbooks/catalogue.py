"""Every built-in rule, of whichever rule set, as a playbook file sees it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from clausewise.rules.conflicts.rulebook import load_rulebook
from clausewise.rules.findings import Finding
from clausewise.rules.playbook import Rule, Severity, load_playbook
from clausewise.rules.playbooks.thresholds import Threshold, Unit
from clausewise.rules.topics import load_topics

_RULEBOOKS = {"conflict": "clausewise.rules.conflicts", "prc": "clausewise.rules.prc"}
_BLANK = re.compile(r"\{(\w+)\}")
_BLANK_WORDS = {"burdened": "our side", "actor": "a party"}


@dataclass(frozen=True)
class BuiltIn:
    id: str
    check: str
    severity: Severity
    title: str  # with its blanks
    why: str
    thresholds: Mapping[str, Threshold]  # by key: over, under or term_over
    side: str | None = None  # that it protects, if only one

    @property
    def description(self) -> str:
        title = _BLANK.sub(lambda blank: _BLANK_WORDS.get(blank[1], "..."), self.title)
        return f"{title[0].upper()}{title[1:]}{f' (as {self.side})' * bool(self.side)}."


@cache
def built_in_rules() -> dict[str, BuiltIn]:
    rules = [*map(_from_engine, load_playbook().rule), *_from_rulebooks()]
    return {rule.id: rule for rule in rules}


def built_in_checks() -> list[str]:
    return list(dict.fromkeys((*load_playbook().checks, *(rule.check for rule in built_in_rules().values()))))


def rule_behind(finding: Finding) -> BuiltIn | None:
    """The conflict or PRC rule whose title the finding fills in."""
    fitting = [
        rule
        for rule in _from_rulebooks()
        if rule.check == finding.check
        and re.fullmatch(".*".join(map(re.escape, _BLANK.split(rule.title)[::2])), finding.title, re.DOTALL)
    ]
    return max(fitting, key=lambda rule: len(_BLANK.sub("", rule.title)), default=None)


def _from_engine(rule: Rule) -> BuiltIn:
    bounds: dict[str, tuple[float | None, Unit]] = {
        "over": (rule.over, _unit(rule)),
        "under": (rule.under, _unit(rule)),
        "term_over": (rule.term_over, "days"),
    }
    thresholds = {key: Threshold(size, unit) for key, (size, unit) in bounds.items() if size is not None}
    side = rule.side or (rule.burdens if rule.burdens in ("buyer", "supplier") else None)
    return BuiltIn(rule.id, rule.check, rule.severity, rule.title, rule.why, thresholds, side)


def _unit(rule: Rule) -> Unit:
    if rule.recurring is not None:
        return "% a month" if rule.recurring else "%"
    measured = rule.with_nearby or rule.topic
    cues = " ".join(load_topics("en")[measured].wording.get("cues", ())) if measured else ""
    return "%" if "<value>{rate}" in cues and "<value>{duration}" not in cues else "days"


@cache
def _from_rulebooks() -> list[BuiltIn]:
    """Their limits come from statute, so none is a threshold."""
    return [
        BuiltIn(f"{prefix}-{rule.id.replace('_', '-')}", rule.check, rule.severity, rule.title, rule.why, {})
        for prefix, package in _RULEBOOKS.items()
        for rule in load_rulebook(package, "en").rules.values()
    ]
