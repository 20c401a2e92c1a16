"""A language model on questions: its votes, and the plain way of using it that `ask` is compared with."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from clausewise.agents.asking.model_steps import ASK_EXAM, answers_question, check_model
from clausewise.agents.asking.passages import statement_of
from clausewise.agents.asking.plan import is_doubtful
from clausewise.agents.asking.question import read_question
from clausewise.agents.runner import Question, StepRunner
from clausewise.agents.votes import score_yes_no
from clausewise.document.contract import Document
from clausewise.errors import ClausewiseError
from clausewise.evaluation.asking import by_contract, held_out, mark
from clausewise.evaluation.ranking_questions import Gold, read_questions
from clausewise.inference.chat import ChatModel, GenerationError, Message
from clausewise.pipeline.asking.contract import Conversation
from clausewise.pipeline.asking.readers import Readers
from clausewise.retrieval.index import Index

_DOUBTS_SCORED = 40
_CHUNKS = 8
_WRITTEN_TOKENS = 120
_PLAIN_GOAL = "Answer the question briefly from the contract passages. If they do not answer it, say: not found."


def score_ask_models(data: Path, names: Sequence[str], announce: Callable[[str], None]) -> dict[str, Any]:
    """For `agents/asking/model_scores.json`. `answers` is scored on real doubts; `affirms` takes the check."""
    doubts = list(_doubts(data, Readers("none", announce)))
    sample = random.Random(0).sample(doubts, min(_DOUBTS_SCORED, len(doubts)))
    models = {}
    for name in names:
        readers = Readers(name, announce)
        runner = StepRunner(_model(readers), readers.store)
        votes = check_model(runner, "en", with_answers=False)
        results = [(runner.run(question)[0], truth, prior) for question, truth, prior in sample]
        votes["answers"] = score_yes_no(results, against_prior=True)
        models[name] = {"en": {step: asdict(vote) for step, vote in votes.items()}}
    return {"prompts": ASK_EXAM.version, "models": models}


def compare_with_plain(data: Path, name: str, count: int, announce: Callable[[str], None]) -> dict[str, Any]:
    """Both answers to a sample of the review cases, warm, for a reader to judge."""
    readers = Readers(name, announce)
    model = _model(readers)
    cases = [asked for asked in read_questions(data) if asked.source == "review cases"]
    sample = sorted(random.Random(0).sample(cases, min(count, len(cases))), key=lambda asked: asked.path)
    rows: list[dict[str, Any]] = []
    for document, questions in by_contract(sample, readers):
        conversation = Conversation(document, None, readers)
        conversation.answer("Who bears the risk of loss?")
        for asked in questions:
            conversation.start_over(asked.party)
            started = time.perf_counter()
            answer = conversation.answer(asked.question)
            between = time.perf_counter()
            written = _written_answer(model, document, asked.question, readers)
            rows.append(
                {
                    "question": asked.question,
                    "answer": answer.answer,
                    "mark": mark(answer, asked, Gold(document).spans(asked)),
                    "seconds": round(between - started, 2),
                    "plain answer": written,
                    "plain seconds": round(time.perf_counter() - between, 2),
                }
            )
    ours, plain = (sum(row[key] for row in rows) for key in ("seconds", "plain seconds"))
    return {"times sooner": round(plain / ours, 1), "answers": rows}


def _written_answer(model: ChatModel, document: Document, question: str, readers: Readers) -> str:
    vectors, chunks = Index(readers.store).vectors(document.sha256), readers.store.chunks(document.sha256)
    if vectors is None or not readers.ranking:
        raise ClausewiseError("the comparison needs the embedding model")
    nearest = np.argsort(-(vectors @ readers.ranking.embedder.embed([question])[0]))[:_CHUNKS]
    request = "\n\n".join((*(chunks[row].citation.quote for row in nearest), f"Question: {question}"))
    pieces: list[str] = []
    with suppress(GenerationError):  # what it wrote before the limit still counts
        pieces.extend(model.write([Message("system", _PLAIN_GOAL)], request, _WRITTEN_TOKENS))
    return "".join(pieces)


def _doubts(data: Path, readers: Readers) -> Iterator[tuple[Question, bool, float]]:
    english = [asked for asked in held_out(data, 1) if asked.question.isascii()]
    for document, questions in by_contract(english, readers):
        gold, conversation = Gold(document), Conversation(document, None, readers)
        for asked in questions:
            ranking = conversation.search(read_question(asked.question))
            if is_doubtful(ranking) and document.language.code == "en":
                best = statement_of(conversation.dossier, ranking.hits[0].focus)
                truth = any(map(best.overlaps, gold.spans(asked)))
                yield answers_question(document.quote(best), asked.question), truth, ranking.answerable


def _model(readers: Readers) -> ChatModel:
    if not (model := readers.supply.best("en")):
        raise ClausewiseError("name a language model with --model")
    return model
