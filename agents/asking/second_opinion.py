"""Put a doubt to the language model, if there is one and it has earned a vote on that kind of doubt."""

from collections.abc import Callable, Sequence

from clausewise.agents.asking.dossier import Dossier
from clausewise.agents.asking.model_steps import affirms_question, answers_question
from clausewise.agents.asking.trail import Trail
from clausewise.agents.runner import Answer, Question, StepRunner
from clausewise.agents.steps import YES_NO
from clausewise.agents.votes import SURE, Vote, Votes
from clausewise.document.geometry import Span

# A fresh runner with the model's name and votes. The first call loads the model.
Consult = Callable[[], tuple[StepRunner, str, Votes] | None]

_TOKENS_A_STEP = 650


class SecondOpinion:
    def __init__(self, dossier: Dossier, consult: Consult, trail: Trail) -> None:
        self._dossier, self._consult, self._trail = dossier, consult, trail
        self.name = ""

    def answerable(self, span: Span, question: str, prior: float) -> float:
        asked = self._ask(answers_question(self._dossier.document.quote(span), question), [span])
        return asked[1].probability(asked[0], prior) if asked else prior

    def affirms(self, spans: Sequence[Span], exceptions: Sequence[Span], question: str) -> bool | None:
        quote = self._dossier.document.quote
        step = affirms_question(" ".join(map(quote, sorted(spans))), question, [quote(span) for span in exceptions])
        asked = self._ask(step, [*spans, *exceptions])
        sure = asked and asked[0].choice in YES_NO and asked[0].confidence >= SURE
        return asked[0].choice == "yes" if asked and sure else None

    def _ask(self, question: Question, spans: Sequence[Span]) -> tuple[Answer, Vote] | None:
        if not (consulted := self._consult()):
            return None
        runner, self.name, votes = consulted
        with self._trail.step("ask_model", question.step.name) as step:
            addressed = self._dossier.phrasing.pattern("addresses_a_model")
            if not votes[question.step.name].earned:
                step.result = f"{self.name} has no vote on this; {question.step.fallback}"
            elif any(addressed.search(self._dossier.document.quote(span)) for span in spans):
                step.outcome, step.result = "rejected", f"the clause may address a model; {question.step.fallback}"
            elif runner.cost(question) > _TOKENS_A_STEP:
                step.result = f"the clause is past the step's budget; {question.step.fallback}"
            else:
                answer, trace = runner.run(question)
                step.prompt_tokens, step.retries = trace.prompt_tokens, trace.retries
                if answer:
                    step.done(answer.choice)
                    return answer, votes[question.step.name]
                step.outcome, step.result = "failed", f"{trace.errors[-1]} So {question.step.fallback}"
        return None
