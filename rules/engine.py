"""Apply the playbook to a contract's provisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from clausewise.rules.fields import Status, silence
from clausewise.rules.parties import Party
from clausewise.rules.playbook import Playbook, Rule, load_playbook
from clausewise.rules.provisions import Provision, Survey
from clausewise.rules.quantities import spoken

_SUBJECT_WITHIN = 50


@dataclass(frozen=True)
class Check:
    check: str
    status: Status


@dataclass(frozen=True)
class Hit:
    """One rule met by one provision."""

    rule: Rule
    provision: Provision | None
    actor: frozenset[Party]
    burdened: frozenset[Party]
    value: str
    evidence: tuple[Provision, ...]
    doubts: tuple[str, ...]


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
    return rule.model_copy(update=wording | {"severity": "medium", "problem": None})


class RuleEngine:
    def __init__(self, survey: Survey, provisions: Sequence[Provision], playbook: Playbook | None = None) -> None:
        self._playbook = playbook or load_playbook()
        self._survey = survey
        self._everyone = frozenset(survey.parties)
        self._by_topic: defaultdict[str | None, list[Provision]] = defaultdict(list)
        for provision in provisions:
            self._by_topic[provision.topic.name].append(provision)
        self._explained = {provision.sentence for provision in provisions}
        self._sides = self._find_sides()

    def hits(self, us: Party | None) -> list[Hit]:
        """What burdens us, or may: a provision whose party is unknown is shown, never dropped."""
        hits = [hit for rule in self._playbook.rule for hit in self._apply(rule)]
        return [hit for hit in hits if us is None or us in hit.burdened or not hit.burdened]

    def checks(self) -> list[Check]:
        return [Check(name, self._status(name, topics)) for name, topics in self._playbook.checks.items()]

    def _status(self, check: str, topics: list[str]) -> Status:
        provisions = [provision for topic in topics for provision in self._by_topic[topic]]
        if not provisions:
            covered = topics and check not in self._playbook.partly_checked
            return silence(self._survey, topics) if covered else "not_checked"
        if any(p.quantity and p.quantity.status == "illegible" for p in provisions):
            return "illegible"  # one figure that passes says nothing of another that went unread
        statuses = {p.quantity.status if p.quantity else "found" for p in provisions if p.firm}
        best: tuple[Status, ...] = ("found", "redacted", "blank")
        return next((status for status in best if status in statuses), "uncertain")

    def _find_sides(self) -> dict[str, frozenset[Party]]:
        """Roles say who buys; failing those, whoever alone has to pay."""
        sides = {side: frozenset(p for p in self._everyone if p.side == side) for side in ("buyer", "supplier")}
        duties = (*self._by_topic["payment_duty"], *self._by_topic["payment_term"])
        payers = {duty.actor for duty in duties if duty.actor and duty.actor != self._everyone}
        if not any(sides.values()) and len(payers) == 1:
            buyer = payers.pop()
            return {"buyer": buyer, "supplier": self._everyone - buyer}
        return sides

    def _apply(self, rule: Rule) -> Iterator[Hit]:
        if rule.without_topic and not self._is_missing(rule.without_topic):
            return
        if rule.severity == "low" and self._doubts_of_absence(rule):  # too slight to raise on a guess
            return
        required = [provision for provision in self._by_topic[rule.with_topic] if not provision.undone]
        if rule.with_topic and not required:
            return
        if rule.topic is None:
            if burdened := self._sides[rule.burdens]:
                yield Hit(rule, None, frozenset(), burdened, "", (), self._doubts_of_absence(rule))
            return
        for provision in self._by_topic[rule.topic]:
            if hit := self._test(rule, provision):
                yield replace(hit, evidence=(*hit.evidence, *required[:1]))

    def _test(self, rule: Rule, provision: Provision) -> Hit | None:
        if rule.burdens in ("singled_out", "left_bound"):  # the exception is the finding, so cannot undo it
            provision = replace(provision, undone=False)
        nearby = self._nearby(provision, rule.with_nearby, levels=1)
        if (rule.with_nearby and not nearby) or self._nearby(provision, rule.without_nearby, levels=2):
            return None
        quantity = (nearby[0] if nearby else provision).quantity
        if rule.over is not None or rule.under is not None or rule.recurring is not None:
            # A masked figure cannot pass a threshold, and a sum of money is no percentage.
            if not quantity or quantity.kind == "money" or rule.recurring not in (None, bool(quantity.period)):
                return None
            if quantity.status == "illegible":
                rule = _unsettled(rule)
            elif not _is_past_threshold(rule, quantity.size):
                return None
        actor = provision.actor or self._sides.get(rule.usual_actor or "", frozenset())
        burdened = self._burdened(rule, provision, actor)
        shared = rule.one_party and len(actor) > 1 and actor == self._everyone
        if burdened is None or shared or (rule.one_way and self._is_reciprocated(provision, actor)):
            return None
        doubts = (*self._doubts(rule, provision, burdened), *self._doubts_of_absence(rule))
        if rule.one_way and actor and (other := self._possible_counterpart(provision, actor)):
            doubts += (f"Clause {other} speaks of the other side on this subject, and may make it mutual.",)
        return Hit(rule, provision, actor, burdened, spoken(quantity) if quantity else "", tuple(nearby[:1]), doubts)

    def _burdened(self, rule: Rule, provision: Provision, actor: frozenset[Party]) -> frozenset[Party] | None:
        """Empty if the party is unknown, and None if nobody is burdened."""
        if rule.burdens in ("singled_out", "left_bound"):
            named = provision.singled_out
            if actor != self._everyone or not named or named == self._everyone:
                return None
            return named if rule.burdens == "singled_out" else self._everyone - named
        if rule.burdens in ("actor", "counterparty") and not actor:
            return frozenset()
        burdened = {
            "actor": actor,
            "counterparty": self._everyone - actor or self._everyone,
            "everyone": self._everyone,
        }.get(rule.burdens) or self._sides.get(rule.burdens, frozenset())
        if not burdened:
            return self._everyone
        if rule.side:
            return burdened - self._sides["supplier" if rule.side == "buyer" else "buyer"] or None
        return burdened

    def _is_reciprocated(self, provision: Provision, actor: frozenset[Party]) -> bool:
        actors = [other.actor for other in self._by_topic[provision.topic.name] if other.actor and not other.undone]
        if self._nearby(provision, "mirrored", levels=1):
            return True
        if not actor:
            return bool(actors)
        return actor == self._everyone or any(other - actor for other in actors)

    def _possible_counterpart(self, provision: Provision, actor: frozenset[Party]) -> str | None:
        """The label of a clause that no topic explains, in which the other side does something on this subject."""
        survey, meaning = self._survey, self._survey.document.language.meaning
        for sentence in survey.hinted[provision.topic.name]:
            reading = survey.reading(sentence)
            if sentence not in self._explained and (hint := provision.topic.hint.search(reading.text.lower())):
                for at, mention in reading.mentions(max(hint.start() - _SUBJECT_WITHIN, 0), hint.start()):
                    denied = meaning.negation.search(mention.words + reading.text[at : hint.start()])
                    acts = meaning.modal.match(reading.text, at + 1) and bool(denied) == provision.topic.negative
                    if acts and mention.parties - actor:
                        return survey.document.clause(sentence.clause).label
        return None

    def _nearby(self, provision: Provision, topic: str | None, levels: int) -> list[Provision]:
        document = self._survey.document
        section = document.lineage(document.clause(provision.sentence.clause))[:levels][-1].span
        found = [other for other in self._by_topic[topic] if section.contains(other.sentence.span)]
        return sorted(found, key=lambda other: abs(other.sentence.span.start - provision.sentence.span.start))

    def _is_missing(self, topic: str) -> bool:
        provided = any(not provision.undone for provision in self._by_topic[topic])
        return not provided and not self._survey.document.unread_pages

    def _doubts_of_absence(self, rule: Rule) -> tuple[str, ...]:
        if rule.without_topic and self._survey.touches_on(rule.without_topic):
            return ("Other clauses touch on the subject, in wording that was not recognised.",)
        return ()

    def _doubts(self, rule: Rule, provision: Provision, burdened: frozenset[Party]) -> Iterator[str]:
        if not burdened:
            yield "Which party this binds could not be told."
        if provision.actor_by_model:
            yield "Which party this binds is the model's reading."
        if not provision.firm:
            yield "The clause may not be of this kind."
        if provision.undone:
            yield "The model read the exception cited below as cancelling this."
        elif provision.exceptions and provision.undone is None:
            yield "Another clause, cited below, qualifies this one."
        if rule.one_way and burdened and any(not other.actor for other in self._by_topic[rule.topic]):
            yield "Another clause on this subject could not be tied to a party, and may make it mutual."
        if rule.one_way and len(self._everyone) > 2:
            yield "There are more than two parties, and those on the same side were not told apart."
        if (rule.one_way or rule.without_nearby) and self._survey.document.unread_pages:
            yield "An unread page may change this."
