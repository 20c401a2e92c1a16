"""The review's plan for the model: settle what the predictor and the rules left in doubt, within a budget."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from clausewise.agents import steps
from clausewise.agents.runner import Answer, DocumentCheck, Step, StepRunner, StepTrace
from clausewise.agents.votes import SURE, Votes
from clausewise.document.contract import Sentence
from clausewise.document.geometry import Span
from clausewise.graph.neighbours import neighbours
from clausewise.retrieval.predictor import Candidate
from clausewise.rules.findings import RuleEngine
from clausewise.rules.parties import Party
from clausewise.rules.playbook import SEVERITIES
from clausewise.rules.provisions import KEY_CLAUSE_SCORE, Provision, Survey, is_doubtful

_CONTEXT_CHARACTERS = 450
# A model with no vote on a step is still asked this much, so the trace shows how it would have answered.
_QUESTIONS_WITHOUT_A_VOTE = 2
_SHARE_FOR_RISKY_CANDIDATES = 0.35


class Judge:
    def __init__(
        self, survey: Survey, runner: StepRunner, votes: Votes, budget: int | None, on_step: Callable[[StepTrace], None]
    ) -> None:
        self._survey = survey
        self._document = survey.document
        self._runner = runner
        self._votes = votes
        self._budget = budget
        self._on_step = on_step

    def review(self, candidates: Sequence[Candidate], us: Party | None) -> tuple[list[Candidate], list[Provision]]:
        """What can change a finding is asked first; key clauses get the budget that is left."""
        risky = {topic.category for topic in self._survey.topics.values() if topic.predicted}
        candidates = self._weigh(candidates, lambda c: c.category in risky, _SHARE_FOR_RISKY_CANDIDATES)
        provisions = self._survey.provisions(candidates)
        provisions = self._revise(provisions, us, lambda p: not p.actor and bool(p.topic.question), self._bind)
        provisions = self._revise(provisions, us, lambda p: bool(p.exceptions), self._test_exceptions)
        return self._weigh(candidates, lambda c: c.category not in risky, 1), provisions

    def _weigh(self, candidates: Sequence[Candidate], wanted: Callable[[Candidate], bool], share: float) -> list[Candidate]:
        """Step `stands`. A category with no confident clause comes first, since its presence is at stake."""
        settled = {c.category for c in candidates if c.score >= KEY_CLAUSE_SCORE and not is_doubtful(c)}
        doubtful = [candidate for candidate in candidates if is_doubtful(candidate) and wanted(candidate)]
        revised = {}
        for candidate in sorted(doubtful, key=lambda c: (c.category in settled, -c.score)):
            sentence = candidate.sentence
            payload = steps.stands_input(self._document.quote(sentence.span), candidate.category, self._context(sentence))
            if asked := self._ask(steps.STANDS, sentence, payload, steps.YES_NO, self._is_operative(sentence), share):
                answer, trace = asked
                revised[candidate] = replace(candidate, score=round(self._votes["stands"].probability(answer, candidate.score), 4))
                self._close(trace, applied=True)
        return [revised.get(candidate, candidate) for candidate in candidates]

    def _revise(
        self,
        provisions: list[Provision],
        us: Party | None,
        in_doubt: Callable[[Provision], bool],
        settle: Callable[[Provision], Provision],
    ) -> list[Provision]:
        hits = sorted(RuleEngine(self._survey, provisions).hits(us), key=lambda hit: SEVERITIES.index(hit.rule.severity))
        behind_findings = [hit.provision for hit in hits if hit.provision]
        # An unattributed clause on the same topic may be the other half of a "one-sided" term.
        one_way = {hit.rule.topic for hit in hits if hit.rule.one_way} | {"convenience_termination", "cause_termination"}
        related = [provision for provision in provisions if provision.topic.name in one_way and not provision.actor]
        revised = {p: settle(p) for p in dict.fromkeys((*behind_findings, *related)) if in_doubt(p)}
        return [revised.get(provision, provision) for provision in provisions]

    def _bind(self, provision: Provision) -> Provision:
        """Step `binds`."""
        # Quotation marks would break the grammar that llama.cpp builds from the options.
        parties = {re.sub(r'["\\]', "", party.label): party for party in self._survey.parties}
        if len(parties) < 2 or not provision.topic.question:
            return provision
        sentence = provision.sentence
        reading = self._survey.reading(sentence)
        named = {party for _, mention in reading.mentions(0, len(reading.text)) for party in mention.parties}
        if not named:  # any answer would be a guess
            return provision

        def check(choice: str) -> str | None:
            if choice == steps.BOTH:
                return None if len(named) > 1 else "The clause speaks of one party only."
            return None if parties[choice] in named or len(parties) == 2 else f"The clause does not name {choice}."

        quote = self._document.quote(sentence.span)
        payload = steps.binds_input(quote, provision.topic.question, list(parties), self._context(sentence))
        if not (asked := self._ask(steps.BINDS, sentence, payload, [*parties, steps.BOTH], check)):
            return provision
        answer, trace = asked
        self._close(trace, applied=answer.confidence >= SURE)
        actor = frozenset(parties.values() if answer.choice == steps.BOTH else (parties[answer.choice],))
        return replace(provision, actor=actor, actor_by_model=True) if answer.confidence >= SURE else provision

    def _test_exceptions(self, provision: Provision) -> Provision:
        """Step `undoes`. One exception that cancels the clause settles it; to stand, it must survive all."""
        quote = self._document.quote
        context = [quote(provision.lead_in)] if provision.lead_in else []
        survived = 0
        for exception in provision.exceptions:
            payload = steps.undoes_input(quote(provision.statement), quote(exception), context)
            if asked := self._ask(steps.UNDOES, provision.sentence, payload, steps.YES_NO, self._can_cancel(exception)):
                answer, trace = asked
                probability = self._votes["undoes"].probability(answer)
                cancels = probability >= SURE and answer.choice == "yes"
                self._close(trace, applied=cancels or probability <= 1 - SURE)
                if cancels:
                    return replace(provision, undone=True, exceptions=(exception,))
                survived += probability <= 1 - SURE
        return replace(provision, undone=False) if survived == len(provision.exceptions) else provision

    def _is_operative(self, sentence: Sentence) -> DocumentCheck:
        recital = self._document.lineage(self._document.clause(sentence.clause))[-1].kind == "recitals"
        whereas = recital and self._document.language.structure.recitals.match(self._document.quote(sentence.span))
        return lambda choice: "This is a recital, which binds nobody." if whereas and choice == "yes" else None

    def _can_cancel(self, exception: Span) -> DocumentCheck:
        meaning, words = self._document.language.meaning, self._document.quote(exception)
        opposes = meaning.negation.search(words) or meaning.override.search(words)
        return lambda choice: "The exception denies nothing." if choice == "yes" and not opposes else None

    def _context(self, sentence: Sentence) -> list[str]:
        """The heading and the graph's neighbours, each whole, while they fit. The lead-in always goes."""
        document = self._document
        passages = [f"heading: {heading}" for heading in document.headings(document.clause(sentence.clause))[:1]]
        for neighbour in neighbours(self._survey.graph, sentence):
            if neighbour.relation == "lead-in" or _length(passages) + len(neighbour.span) <= _CONTEXT_CHARACTERS:
                passages.append(f"{neighbour.relation}: {document.quote(neighbour.span)}")
        return passages

    def _ask(
        self, step: Step, sentence: Sentence, payload: steps.Payload, options: list[str], check: DocumentCheck, share: float = 1
    ) -> tuple[Answer, StepTrace] | None:
        """A valid answer from a model that has a vote on the step, or None."""
        runner, has_vote = self._runner, self._votes[step.name].earned
        if not has_vote and sum(trace.step == step.name for trace in runner.trace) >= _QUESTIONS_WITHOUT_A_VOTE:
            return None
        if self._budget is not None and runner.spent + runner.cost(step, payload) > share * self._budget:
            return None
        answer, trace = runner.run(step, payload, options, check, self._document.clause(sentence.clause).label)
        if answer and has_vote:
            return answer, trace
        if answer:
            trace.outcome = "no_vote"
        self._on_step(trace)
        return None

    def _close(self, trace: StepTrace, *, applied: bool) -> None:
        if applied:
            trace.outcome, trace.fallback = "applied", None
        self._on_step(trace)


def _length(passages: Iterable[str]) -> int:
    return sum(map(len, passages))
