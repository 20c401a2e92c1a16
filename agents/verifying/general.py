"""Judge any claim by the sentence nearest to it: the rules say where they part, and the weights how far to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clausewise.agents.verifying.claim import NEGATIVE, STATED, Claim
from clausewise.agents.verifying.comparison import INFERRED, Comparison
from clausewise.agents.verifying.verdict import Chances, Judgement
from clausewise.agents.verifying.weights import Array, Weights, chances
from clausewise.rules.parties import Party

_RIVAL_WITHIN = 0.1  # of the best comparison's rank
_NEAR = 0.55  # the coverage from which a clause that decides nothing is still worth showing
_NOTHING_FOUND: Chances = (0.03, 0.03, 0.94)
_WITHHELD = {"redacted": "is redacted", "blank": "was left blank", "illegible": "could not be read"}
_FORCES = {"duty": "a duty", "right": "a right", "prohibition": "a ban", "exemption": "an exemption or a limit"}


@dataclass(frozen=True)
class Features:
    speaking: Array
    agreeing: Array


def features_of(best: Comparison, opinion: Chances | None) -> Features:
    entails, contradicts, _ = opinion or (0.0, 0.0, 0.0)
    agrees, figures = best.point == "agrees", best.figures.fit in ("same", "differs")
    confirmed = entails if agrees else max(entails, contradicts)
    inferred = best.point in INFERRED
    speaking = (4 * best.coverage - 2, best.has_action, figures, inferred, best.point == "silent", confirmed, 1.0)
    agreeing = (agrees, not agrees, best.figures.fit == "same", inferred, (entails - contradicts) * (not inferred))
    return Features(np.array(speaking), np.pad(agreeing, (0, len(speaking) - len(agreeing))))


def judge_general(claim: Claim, found: Sequence[Comparison], opinion: Chances | None, weights: Weights) -> Judgement:
    if not found:
        return Judgement(_NOTHING_FOUND, ())
    best = found[0]
    features = features_of(best, opinion)
    odds = chances(weights.with_entailment if opinion else weights.by_rules, features.speaking, features.agreeing)
    off_the_point = best.only_describes and not best.has_action
    if (
        best.point == "silent"
        or off_the_point
        or (best.lacks_decisive and (best.point == "agrees" or claim.force in NEGATIVE))
    ):
        spoken = min(1.0, 0.3 / (1 - odds[2]))  # a clause that lacks the statement's point cannot settle it
        odds = odds[0] * spoken, odds[1] * spoken, 1 - (1 - odds[2]) * spoken
    if odds[2] >= max(odds[:2]):
        return _undecided(claim, best, odds)
    doubts = [f"The clause does not speak of {words}." for words in _missing(claim, best)]
    if best.point == "other_party":
        doubts.append(f"No clause was found that says it of {_labels(claim.actor)}, or that denies it.")
    if claim.actor and best.same_party is None and claim.force not in STATED:
        doubts.append("The clause does not name the party that it binds.")
    agrees = best.point == "agrees"
    if agrees != (odds[0] > odds[1]) or (opinion and opinion[1 if agrees else 0] > 0.9 and best.point == "opposite"):
        doubts.append("Its wording and its sense point different ways.")
    close = [other for other in found[1:] if other.rank > best.rank - _RIVAL_WITHIN and other.has_action]
    rivals = [o for o in close if o.point not in ("silent", "other_party") and (o.point == "agrees") != agrees][:1]
    if rivals:
        doubts.append("Another clause, also quoted, seems to say otherwise.")
    evidence = tuple(comparison.sentence for comparison in (best, *rivals))
    return Judgement(odds, evidence, _reason(claim, best), tuple(doubts))


def _undecided(claim: Claim, best: Comparison, odds: Chances) -> Judgement:
    if best.coverage < _NEAR:
        return Judgement(odds, ())
    figures = best.figures
    if figures.fit == "withheld":
        problem = _WITHHELD.get(figures.status, "is unclear")
        return Judgement(odds, (best.sentence,), "", (f"The figure that would settle this {problem}.",))
    if best.same_party is False:
        reason = f"The nearest clause is about {_labels(best.bound)}, not {_labels(claim.actor)}."
    elif lacking := _missing(claim, best) or [f"“{figures.stated}”"] * (figures.fit == "lacking"):
        reason = f"The nearest clause does not speak of {lacking[0]}."
    else:
        reason = "The nearest clause does not settle it."
    return Judgement(odds, (best.sentence,), reason)


def _reason(claim: Claim, best: Comparison) -> str:
    if best.point == "figure":
        return f"The contract has “{best.figures.found}”, not “{best.figures.stated}”."
    if best.point == "alternative" and best.alternative:
        return f"The contract has “{best.alternative[1]}”, not “{best.alternative[0]}”."
    if best.point == "other_party":
        return f"The contract says this of {_labels(best.bound)}."
    if best.point == "optional":
        return "The contract allows this, and does not require it."
    return "The clause has an exception; read it." if best.qualified else ""


def _missing(claim: Claim, best: Comparison) -> list[str]:
    """The statement's words that the clause lacks, as one phrase, with overlapping pairs of characters joined."""
    runs: list[list[int]] = []
    for term in best.missing:
        if runs and term.start <= runs[-1][1] + 1:
            runs[-1][1] = term.end
        else:
            runs.append([term.start, term.end])
    return [" or ".join(dict.fromkeys(f"“{claim.reading.words(*run)}”" for run in runs))] if runs else []


def _labels(parties: frozenset[Party]) -> str:
    return " and ".join(sorted(party.label for party in parties))
