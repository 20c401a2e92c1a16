"""The statements most often made of an NDA, and whether a user's statement is one of them or its denial."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from clausewise.agents.verifying.cast import Cast
from clausewise.agents.verifying.claim import Claim
from clausewise.agents.verifying.speech import load_table
from clausewise.agents.verifying.terms import NUMBER, load_concepts, word_key
from clausewise.rules.parties import Party

CUE_KINDS = ("says", "suggests", "denies", "doubts")
_PART = re.compile(r"\{([a-z_]+)\}")


@dataclass(frozen=True)
class Form:
    needs: tuple[frozenset[str], ...]
    allows: frozenset[str]
    same: tuple[str, ...]
    opposite: tuple[str, ...]
    actor: str | None
    whose: str | None


@dataclass(frozen=True)
class Cue:
    wanted: tuple[re.Pattern[str], ...]
    unwanted: tuple[re.Pattern[str], ...]

    def matches(self, passage: str) -> bool:
        return all(p.search(passage) for p in self.wanted) and not any(p.search(passage) for p in self.unwanted)


@dataclass(frozen=True)
class CommonStatement:
    key: str
    text: str
    caveat: str | None  # what a "supported" leaves unsaid
    forms: tuple[Form, ...]
    cue_patterns: tuple[tuple[tuple[str, ...], ...], ...]  # for each of CUE_KINDS


@dataclass(frozen=True)
class Recognition:
    statement: CommonStatement
    denied: bool
    exact: bool  # False where it has further words, which may or may not change its sense


@cache
def common_statements() -> dict[str, CommonStatement]:
    table = load_table("common")
    return {
        key: CommonStatement(
            key,
            entry["text"],
            entry.get("caveat"),
            tuple(_form(form, table["always_allowed"]) for form in entry["forms"]),
            tuple(tuple(map(tuple, entry[kind])) for kind in CUE_KINDS),
        )
        for key, entry in table["statements"].items()
    }


@cache
def compile_cue(patterns: tuple[str, ...]) -> Cue:
    return Cue(
        tuple(expand(pattern) for pattern in patterns if not pattern.startswith("!")),
        tuple(expand(pattern[1:]) for pattern in patterns if pattern.startswith("!")),
    )


@cache
def expand(pattern: str) -> re.Pattern[str]:
    return re.compile(_PART.sub(lambda part: str(load_table("common")["parts"][part[1]]), pattern))


def recognise(claim: Claim, cast: Cast, recipients: frozenset[Party]) -> Recognition | None:
    """A statement with any other party, force, object or figure is not the common one."""
    if claim.figures or any(key.startswith(NUMBER) for key in claim.keys):
        return None
    altering = load_concepts().decisive | load_concepts().narrowing
    found = []
    for statement in common_statements().values():
        for form in statement.forms:
            extra = claim.keys - form.allows
            fits = all(claim.keys & group for group in form.needs) and not extra & altering
            if fits and claim.force in (*form.same, *form.opposite) and _has_parties(claim, form, cast, recipients):
                found.append(Recognition(statement, denied=claim.force in form.opposite, exact=not extra))
    return max(found, key=lambda recognition: recognition.exact, default=None)


def _has_parties(claim: Claim, form: Form, cast: Cast, recipients: frozenset[Party]) -> bool:
    # In a mutual agreement each party is both; otherwise whoever is not a recipient discloses.
    mutual = recipients >= frozenset(cast.parties)
    disclosers = cast.everyone - {cast.recipient} - (frozenset() if mutual else recipients)
    playing = {"recipient": recipients - {cast.discloser}, "discloser": disclosers | {cast.discloser}}
    if any(not mention.parties for _, mention in claim.mentions):
        return False
    actor = claim.actor - cast.open_roles if claim.actor == cast.everyone else claim.actor
    if form.actor and not actor <= playing[form.actor]:
        return False
    owners: Sequence[frozenset[Party]] = [
        mention.parties
        for at, mention in claim.mentions
        if claim.speech.possessive.match(claim.reading.text, at + 1)
        and next((term.key for term in claim.terms if term.start > at), "") in ("staff", "representative", "adviser")
    ]
    return not form.whose or all(owner <= playing[form.whose] for owner in owners)


def _form(entry: dict[str, Any], always_allowed: str) -> Form:
    needs = tuple(frozenset(map(word_key, group.split("|"))) for group in entry["needs"].split())
    allows = frozenset(map(word_key, f"{entry.get('allows', '')} {always_allowed}".split())).union(*needs)
    same, opposite = tuple(entry["same"].split()), tuple(entry.get("opposite", "").split())
    return Form(needs, allows, same, opposite, entry.get("actor"), entry.get("whose"))
