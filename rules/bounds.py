"""Whether a provision's figure is within a rule's bounds."""

import re
from decimal import Decimal

from clausewise.rules.playbook import Rule
from clausewise.rules.provisions import Provision
from clausewise.rules.quantities import Quantity, spoken


def figure(provision: Provision) -> tuple[Quantity | None, str]:
    """Its value, and how to say it. Hours are too short to be read as durations, so they come as words."""
    if provision.quantity:
        return provision.quantity, spoken(provision.quantity)
    if provision.topic.name == "breach_notice" and (hours := re.search(r"\d+", provision.words or "")):
        return Quantity("duration", provision.statement, size=Decimal(hours[0]) / 24), f"{hours[0]} hours"
    return None, ""


def measured(rule: Rule, quantity: Quantity | None) -> Rule | None:
    """The rule as it is to be reported, or None if the figure does not meet it."""
    if rule.masked:
        return rule if quantity and quantity.status == "redacted" else None
    if rule.over is None and rule.under is None and rule.recurring is None:
        return rule
    # A masked figure cannot pass a threshold, and a sum of money is no percentage.
    if not quantity or quantity.kind == "money" or rule.recurring not in (None, bool(quantity.period)):
        return None
    if quantity.status == "illegible":
        return _unsettled(rule)
    yearly = rule.recurring is None and quantity.period == "year" and quantity.size
    return rule if _is_past_threshold(rule, round(yearly * 12, 2) if yearly else quantity.size) else None


def _is_past_threshold(rule: Rule, size: Decimal | None) -> bool:
    return size is not None and (rule.over is None or size > rule.over) and (rule.under is None or size < rule.under)


def _unsettled(rule: Rule) -> Rule:
    """What a rule says when the figure that would decide it is illegible."""
    if rule.over is None and rule.under is None:
        return rule
    wording = {
        "title": f"A figure that decides this check could not be read: {rule.check.replace('_', ' ')}",
        "why": "The figure is too unclear on the page to be sure of, so it was not tested against the playbook.",
        "ask": "Read the figure on the original, or get a clearer copy.",
    }
    return rule.model_copy(update=wording | {"severity": "medium", "problem": f"unread {rule.check}"})
