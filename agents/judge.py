"""The review's plan for the model: settle what the predictor and the rules left in doubt, within a budget."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from clausewise.agents import steps
from clausewise.agents.attribution import mirrored_questions, reconcile
from clausewise.agents.runner import Answer, DocumentCheck, Question, StepRunner, StepTrace
from clausewise.agents.votes import SURE, SURE_OF_CHOICE, Votes
from clausewise.document.contract import Sentence
from clausewise.document.geometry import Span
from clausewise.graph.context import estimate_tokens, reading_context
from clausewise.graph.links import ClauseGraph
from clausewise.retrieval.predictor import Candidate
from clausewise.retrieval.selection import kept_blocks, nearest_categories
from clausewise.rules.engine import RuleEngine
from clausewise.rules.fields import labels
from clausewise.rules.parties import Party
from clausewise.rules.playbook import SEVERITIES
from clausewise.rules.provisions import CONFIDENT_SCORE, Provision, Survey, is_doubtful

_CONTEXT_TOKENS = 115
# A model that was asked nothing else is asked this much on each step, so the trace shows how it would answer.
_QUESTIONS_WITHOUT_A_VOTE = 2
_SHARE_FOR_RISKY_CANDIDATES = 0.35
_UNLISTED_SCORE = 0.001


class Judge:
    def __init__(
        self,
        survey: Survey,
        runner: StepRunner,
        votes: Votes,
        budget: int | None,
        on_step: Callable[[StepTrace], None],
    ) -> None:
        self._survey = survey
        self._document = survey.document
        self._runner = runner
        self._votes = votes
        self._budget = budget
        self._on_step = on_step
        self._weighed: set[tuple[str, Sentence]] = set()
        self._open: list[StepTrace] = []
        self._without_a_vote: list[tuple[Sequence[Question], Sentence]] = []

    def review(self, candidates: Sequence[Candidate], us: Party | None) -> tuple[list[Candidate], list[Provision]]:
        judged = self.reconsider(candidates, (), us)
        if not self._runner.trace:
            self._ask_for_the_trace()
        return judged

    def reconsider(
        self, candidates: Sequence[Candidate], earlier: Sequence[Provision], us: Party | None
    ) -> tuple[list[Candidate], list[Provision]]:
        """What can change a finding is asked first; key clauses get the budget that is left.

        What another model has settled in the `earlier` provisions stays settled.
        """
        risky = {topic.category for topic in self._survey.topics.values() if topic.predicted}
        if self._budget is None:
            candidates = self._read_everything(candidates)
        candidates = self._weigh(candidates, lambda c: c.category in risky, _SHARE_FOR_RISKY_CANDIDATES)
        settled = {_identity(p): p for p in earlier if p.actor_by_model or p.undone is not None}
        provisions = [
            replace(settled.get(_identity(p), p), score=p.score, firm=p.firm)
            for p in self._survey.provisions(candidates)
        ]
        provisions = self._revise(provisions, us, lambda p: not p.actor and bool(p.topic.question), self._bind)
        provisions = self._revise(provisions, us, _has_open_exceptions, self._test_exceptions)
        return self._weigh(candidates, lambda c: c.category not in risky, 1), provisions

    def _read_everything(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Step `stands` on each sentence that is not already in doubt, for the category that it most resembles."""
        asked = [candidate for candidate in candidates if candidate.category in steps.CATEGORY_TESTS]
        likeliest = {candidate.sentence: candidate for candidate in sorted(asked, key=lambda c: c.score)}
        nearest = nearest_categories(self._document, steps.CATEGORY_TESTS)
        everything = [
            likeliest.get(sentence) or Candidate(category, sentence, _UNLISTED_SCORE)
            for sentence, category in zip(self._document.sentences, nearest, strict=True)
        ]
        revised = self._stand([candidate for candidate in everything if not is_doubtful(candidate)], 1)
        return [*(revised.pop(candidate, candidate) for candidate in candidates), *revised.values()]

    def _stand(self, candidates: Sequence[Candidate], share: float) -> dict[Candidate, Candidate]:
        """Step `stands` on as many as the budget allows, in order. A sentence's categories are asked together."""
        by_sentence: dict[Sentence, dict[Candidate, Question]] = {}
        for candidate in candidates:
            by_sentence.setdefault(candidate.sentence, {})[candidate] = stands_question(self._survey.graph, candidate)
        has_vote, left = self._votes["stands"].earned, self._left(share)
        asked: dict[Candidate, Question] = {}
        for sentence, questions in by_sentence.items():
            if not has_vote and self._budget is not None:
                self._without_a_vote += [([question], sentence) for question in questions.values()]
            elif (cost := self._runner.cost(*questions.values())) <= left:
                asked |= questions
                left -= cost
        revised = {}
        answers = self._answers(list(asked.values()), [candidate.sentence for candidate in asked])
        for candidate, answer in zip(asked, answers, strict=True):
            if answer and has_vote:
                revised[candidate] = self._rescored(candidate, answer)
            self._close(applied=candidate in revised)
        return revised

    def _rescored(self, candidate: Candidate, answer: Answer) -> Candidate:
        self._weighed.add((candidate.category, candidate.sentence))
        return replace(
            candidate, score=min(round(self._votes["stands"].probability(answer, candidate.score), 4), 0.9999)
        )

    def _weigh(
        self, candidates: Sequence[Candidate], wanted: Callable[[Candidate], bool], share: float
    ) -> list[Candidate]:
        """Step `stands`. A category with no confident clause comes first, since its presence is at stake."""
        settled = {c.category for c in candidates if c.score >= CONFIDENT_SCORE}
        kept = set(kept_blocks(self._document, candidates))
        doubtful = [
            c
            for c in candidates
            if is_doubtful(c) and wanted(c) and c.category in steps.CATEGORY_TESTS
            if (c.category, c.sentence) not in self._weighed and (self._budget is None or c.sentence.span in kept)
        ]
        revised = self._stand(sorted(doubtful, key=lambda c: (c.category in settled, -c.score)), share)
        return [revised.get(candidate, candidate) for candidate in candidates]

    def _revise(
        self,
        provisions: list[Provision],
        us: Party | None,
        in_doubt: Callable[[Provision], bool],
        settle: Callable[[Provision], Provision],
    ) -> list[Provision]:
        hits = sorted(
            RuleEngine(self._survey, provisions).hits(us), key=lambda hit: SEVERITIES.index(hit.rule.severity)
        )
        behind_findings = [hit.provision for hit in hits if hit.provision]
        # An unattributed clause on the same topic may be the other half of a "one-sided" term.
        one_way = {hit.rule.topic for hit in hits if hit.rule.one_way} | {
            "convenience_termination",
            "cause_termination",
        }
        related = [provision for provision in provisions if provision.topic.name in one_way and not provision.actor]
        revised = {p: settle(p) for p in dict.fromkeys((*behind_findings, *related)) if in_doubt(p)}
        return [revised.get(provision, provision) for provision in provisions]

    def _bind(self, provision: Provision) -> Provision:
        """Step `binds`, between the contract's two parties or the two that the sentence names."""
        sentence, question = provision.sentence, provision.topic.question
        reading = self._survey.reading(sentence)
        named = {party for _, m in reading.mentions(0, len(reading.text)) if len(m.parties) == 1 for party in m.parties}
        pair = [party for party in self._survey.parties if party in named or len(self._survey.parties) == 2]
        if not (question and named and len(pair) == 2 and pair[0].label != pair[1].label):
            return provision
        spellings = {party.label: [name for name in (party.name, *party.aliases) if name] for party in pair}
        context = _context(self._survey.graph, sentence)
        questions = mirrored_questions(self._document.quote(sentence.span), question, spellings, context)
        if not self._may_ask(questions, sentence):
            return provision
        answer = reconcile(*self._answers(questions, [sentence, sentence]))
        if answer is None or answer.confidence < SURE_OF_CHOICE:
            self._close(applied=False)
            return provision
        self._close(applied=True)
        return replace(
            provision, actor=frozenset({pair[questions[0].options.index(answer.choice)]}), actor_by_model=True
        )

    def _test_exceptions(self, provision: Provision) -> Provision:
        """Step `undoes`. One exception that cancels the clause settles it; to stand, it must survive all."""
        if not provision.topic.effect:
            return provision
        quote = self._document.quote
        effect = provision.topic.effect.format(actor=" or ".join(labels(provision.actor)) or "the party")
        context = [quote(lead.span) for lead in reading_context(self._survey.graph, provision.sentence, 0).passages]
        questions = {
            exception: Question(
                steps.UNDOES,
                steps.undoes_input(quote(provision.statement), quote(exception), effect, context),
                steps.YES_NO,
                self._can_cancel(exception),
            )
            for exception in provision.exceptions
        }
        if self._runner.cost(*questions.values()) > self._left():
            questions = self._able_to_cancel(questions)
        if not (questions and self._may_ask(list(questions.values()), provision.sentence)):
            return provision
        survived, cancelling = 0, []
        answers = self._answers(list(questions.values()), [provision.sentence] * len(questions))
        for (exception, question), answer in zip(questions.items(), answers, strict=True):
            remains = self._votes["undoes"].probability(answer) if answer else 0.5
            survives, cancelled = remains >= SURE, remains <= 1 - SURE and not question.check("no")
            self._close(applied=survives or cancelled)
            survived += survives
            cancelling += [exception] * cancelled
        if cancelling:
            return replace(provision, undone=True, exceptions=(cancelling[0],))
        return replace(provision, undone=False) if survived == len(provision.exceptions) else provision

    def _able_to_cancel(self, questions: dict[Span, Question]) -> dict[Span, Question]:
        """Where not all can be asked, the clause cannot be shown to stand: only a cancellation is worth the budget."""
        kept: dict[Span, Question] = {}
        for exception, question in questions.items():
            if not question.check("no") and self._runner.cost(*kept.values(), question) <= self._left():
                kept[exception] = question
        return kept

    def _can_cancel(self, exception: Span) -> DocumentCheck:
        meaning, words = self._document.language.meaning, self._document.quote(exception)
        opposes = meaning.negation.search(words) or meaning.override.search(words)
        return lambda choice: "The exception denies nothing." if choice == "no" and not opposes else None

    def _left(self, share: float = 1) -> float:
        return math.inf if self._budget is None else share * self._budget - self._runner.spent

    def _may_ask(self, questions: Sequence[Question], sentence: Sentence) -> bool:
        if not self._votes[questions[0].step.name].earned:
            self._without_a_vote.append((questions[:_QUESTIONS_WITHOUT_A_VOTE], sentence))
            return False
        return self._runner.cost(*questions) <= self._left()

    def _ask_for_the_trace(self) -> None:
        """The shortest questions, since their answers change nothing."""
        runner = self._runner
        for questions, sentence in sorted(self._without_a_vote, key=lambda doubt: len(doubt[0][0].text)):
            asked = sum(trace.step == questions[0].step.name for trace in runner.trace)
            if asked + len(questions) <= _QUESTIONS_WITHOUT_A_VOTE and runner.cost(*questions) <= self._left():
                for _ in self._answers(questions, [sentence] * len(questions)):
                    self._close(applied=False)

    def _answers(self, questions: Sequence[Question], sentences: Sequence[Sentence]) -> Iterator[Answer | None]:
        """Each answer's trace stays open until `_close`."""
        clauses = [self._document.clause(sentence.clause).label for sentence in sentences]
        for answer, trace in self._runner.run_all(questions, clauses):
            if answer and not self._votes[trace.step].earned:
                trace.outcome = "no_vote"
            self._open.append(trace)
            yield answer

    def _close(self, *, applied: bool) -> None:
        """Record what became of the answers just given, and announce them."""
        for trace in self._open:
            if applied:
                trace.outcome, trace.fallback = "applied", None
            self._on_step(trace)
        self._open.clear()


def stands_question(graph: ClauseGraph, candidate: Candidate) -> Question:
    document = graph.document
    words = document.quote(candidate.sentence.span)

    def check(choice: str) -> str | None:
        recital = document.language.structure.recitals.match(words)
        return "This is a recital, which binds nobody." if recital and choice == "yes" else None

    payload = steps.stands_input(words, candidate.category, _context(graph, candidate.sentence))
    return Question(steps.STANDS, payload, steps.YES_NO, check)


def _identity(provision: Provision) -> tuple[object, ...]:
    return provision.topic.name, provision.statement, provision.quantity


def _has_open_exceptions(provision: Provision) -> bool:
    return bool(provision.exceptions) and provision.undone is None


def _context(graph: ClauseGraph, sentence: Sentence) -> list[str]:
    """The heading, and as much of the reading context as a small model can afford."""
    document = graph.document
    passages = [f"heading: {heading}" for heading in document.headings(document.clause(sentence.clause))[:1]]
    context = reading_context(graph, sentence, _CONTEXT_TOKENS - sum(map(estimate_tokens, passages)))
    return passages + [f"{passage.relation}: {document.quote(passage.span)}" for passage in context.passages]
