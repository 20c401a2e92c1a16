"""How a rewrite can part from its source in who is bound, with what force, and what is denied."""

from collections.abc import Sequence

from clausewise.agents.writing.stances import EVERYONE, Stance, Voice

_FORCES = {"duty": "a duty", "right": "a right", "prohibition": "a ban", "exemption": "an exemption"}


def changed_party(source: Voice, rewrite: Voice, *, complete: bool) -> str | None:
    named, were_named = rewrite.parties - {EVERYONE}, source.parties - {EVERYONE}
    if (added := named - were_named) and not (EVERYONE in source.parties and len(named) > 1):
        return f"names {min(added)}, which the text does not"
    if complete and (dropped := were_named - named):
        return f"leaves out {min(dropped)}"
    for party, deed in sorted(rewrite.deeds - source.deeds):
        doers = {doer for doer, done in source.deeds if done == deed}
        if (
            doers
            and not any(done == deed for _, done in rewrite.deeds & source.deeds)
            and not (EVERYONE in doers and len(named) > 1)
        ):
            return f"puts {party} in the place of {min(doers)}"
    return None


def changed_stance(source: Voice, rewrite: Voice) -> str | None:
    """Each duty, right or ban in the rewrite must be that of the source's words on the same matter."""
    for stance in rewrite.stances:
        rivals = _on_same_matter(stance, source.stances)
        if not rivals:
            on_terms = stance.on_terms and source.speech.restricted.search(source.text)
            if not stance.party or (not source.stances and (stance.kind == "duty" or on_terms)):
                continue  # a plain statement can be retold with "will" or "must"
            rivals = source.stances
        if any(stance.has_force_of(rival) and stance.has_party_of(rival) for rival in rivals):
            continue
        if not rivals:
            if stance.negative and source.denials:
                continue
            return f"gives {stance.party} {_FORCES[stance.kind]} that the text does not"
        own = [rival for rival in rivals if stance.has_party_of(rival)]
        if not own:
            return f"puts {stance.party} in the place of {rivals[0].party}"
        lost = [rival for rival in own if not any(rival.has_force_of(kept) for kept in rewrite.stances)]
        return f"turns {_FORCES[(lost or own)[0].kind]} into {_FORCES[stance.kind]}"
    return None


def lost_stance(source: Voice, rewrite: Voice) -> str | None:
    for stance in source.stances:
        if not stance.party or any(stance.has_force_of(kept) and stance.has_party_of(kept) for kept in rewrite.stances):
            continue
        as_fact = stance.kind == "duty" and any(party == stance.party for party, _ in rewrite.deeds)
        as_denial = stance.negative and rewrite.denials and not any(kept.party for kept in rewrite.stances)
        as_cap = stance.kind == "exemption" and not stance.action and rewrite.hedges
        as_need = stance.negative and stance.on_terms and rewrite.speech.restricted.search(rewrite.text)
        if not (as_fact or as_denial or as_cap or as_need):
            return f"loses {_FORCES[stance.kind]} of {stance.party}"
    return None


def changed_negation(source: Voice, rewrite: Voice, *, complete: bool) -> str | None:
    if len(rewrite.denials) > len(source.denials) + source.hedges:
        return "adds a negation"
    spare_hedges = max(rewrite.hedges - source.hedges, 0) if source.speech is rewrite.speech else rewrite.hedges
    on_terms = any(s.on_terms for s in source.stances) and rewrite.speech.restricted.search(rewrite.text)
    if complete and source.denials and not (rewrite.denials or spare_hedges or on_terms):
        return "loses a negation"
    if (source.denied & rewrite.stems) - rewrite.under_denial and not (spare_hedges or on_terms):
        affirmed = source.stems - source.under_denial
        if (source.denied & rewrite.stems) - rewrite.under_denial - affirmed:
            return "loses a negation"
    if (rewrite.denied & source.stems) - source.under_denial and source.hedges <= rewrite.hedges:
        return "adds a negation"
    return None


def lost_qualification(source: Voice, rewrite: Voice) -> str | None:
    if source.speech.exception.search(source.text) and not rewrite.speech.kept_exception.search(rewrite.text):
        return "loses an exception"
    if source.speech.condition.search(source.text) and not rewrite.speech.kept_condition.search(rewrite.text):
        return "loses a condition"
    if any(s.on_terms and s.negative for s in source.stances) and not (
        rewrite.speech.proviso.search(rewrite.text) or rewrite.speech.restricted.search(rewrite.text)
    ):
        return "loses an exception"
    return None


def lost_bound(source: Voice, rewrite: Voice) -> str | None:
    bound = source.speech.bound.search(source.text)
    return f"drops “{bound[0]}”" if bound and not rewrite.speech.kept_bound.search(rewrite.text) else None


def reversed_word(source: Voice, rewrite: Voice) -> str | None:
    on_terms = any(stance.on_terms for stance in source.stances) and any(stance.on_terms for stance in rewrite.stances)
    for ours, theirs in zip(source.speech.opposites, rewrite.speech.opposites, strict=True):
        for side in (0, 1):
            was, now = ours[side].search(source.text), theirs[1 - side].search(rewrite.text)
            if not (was and now) or ours[1 - side].search(source.text) or theirs[side].search(rewrite.text):
                continue
            if not (on_terms and (source.speech.proviso.match(was[0]) or rewrite.speech.proviso.match(now[0]))):
                return f"turns “{was[0]}” into “{now[0]}”"
    return None


def _on_same_matter(stance: Stance, others: Sequence[Stance]) -> list[Stance]:
    """Those that share most of its words, the verb counting double."""

    def shared(other: Stance) -> int:
        return len(set(stance.action) & set(other.action)) + (stance.action[:1] == other.action[:1] != ())

    most = max(map(shared, others), default=0)
    return [other for other in others if most and shared(other) == most]
