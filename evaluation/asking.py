"""Score whole answers on the held-out questions, and class each error.

An error of reading cites the wrong clause or refuses. One of reasoning has the right clause and the wrong status, or
leaves out the other side of a conflict. Invention is an answer where there is none, or a quote that is not the text.
"""

import statistics
import tempfile
import time
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.evaluation.ranking_questions import Asked, Gold, read_questions
from clausewise.pipeline.asking.contract import Conversation
from clausewise.pipeline.asking.opening import open_document
from clausewise.pipeline.asking.readers import Readers
from clausewise.reports.answer import Answer

Mark = Literal["right", "refused", "reading", "reasoning", "invention"]
_KINDS = {"ask": "normal", "exception": "hard", "redacted": "hard", "unanswerable": "unanswerable"}


def evaluate_answers(data: Path, model: str, every: int, announce: Callable[[str], None]) -> dict[str, Any]:
    """`every` thins out the contracts that are asked about CUAD's categories."""
    readers = Readers(model, announce)
    marks: defaultdict[str, Counter[Mark]] = defaultdict(Counter)
    seconds, invented_quotes = [], 0
    for document, questions in by_contract(held_out(data, every), readers):
        gold, conversation = Gold(document), Conversation(document, None, readers)
        for position, asked in enumerate(questions):
            conversation.start_over(asked.party)
            started = time.perf_counter()
            answer = conversation.answer(asked.question)
            seconds += [time.perf_counter() - started] * (position > 0)
            invented_quotes += sum(c.quote != document.text[c.start : c.end] for c in answer.citations)
            marks[f"{_KINDS[asked.kind]}, {asked.source}"][mark(answer, asked, gold.spans(asked))] += 1
    for kind, given in _written_cases(readers):
        marks[kind][given] += 1
    return {
        "by kind and source": {name: dict(marks[name]) for name in sorted(marks)},
        "unanswerable, answered anyway": _share(marks, ("unanswerable",), "invention"),
        "answerable, refused": _share(marks, ("normal", "hard"), "refused"),
        "answerable, right": _share(marks, ("normal", "hard"), "right"),
        "invented quotes": invented_quotes,
        "median warm seconds": round(statistics.median(seconds), 2),
    }


def held_out(data: Path, every: int) -> list[Asked]:
    questions = [asked for asked in read_questions(data) if asked.held_out]
    kept = sorted({asked.path for asked in questions if asked.source == "categories"})[::every]
    return [asked for asked in questions if asked.source != "categories" or asked.path in kept]


def by_contract(questions: Sequence[Asked], readers: Readers) -> Iterator[tuple[Document, list[Asked]]]:
    for path, asked in groupby(questions, key=lambda asked: asked.path):
        readers.announce(path.name)
        yield open_document(path, None, readers.store), list(asked)


def mark(answer: Answer, asked: Asked, gold: Sequence[Span]) -> Mark:
    if not asked.answerable:
        return "invention" if answer.citations else "right"
    if not answer.citations:
        return "refused"
    answering = [Span(citation.start, citation.end) for citation in answer.citations if citation.role == "answer"]
    if not any(span.overlaps(right) for span in answering for right in gold):
        return "reading"
    # CUAD's labels do not say whether the figure asked for is masked.
    as_expected = asked.source == "categories" or (answer.status == "redacted") == (asked.kind == "redacted")
    return "right" if as_expected else "reasoning"


def _written_cases(readers: Readers) -> Iterator[tuple[str, Mark]]:
    written = tomllib.loads(Path(__file__).with_name("ask_cases.toml").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "services.txt"
        path.write_text(written["contract"], encoding="utf-8")
        conversation = Conversation(open_document(path, None, readers.store), None, readers)
    for kind, question, status, clauses in written["cases"]:
        conversation.start_over("Customer")
        answer = conversation.answer(question)
        cited = {citation.clause for citation in answer.citations}
        if not clauses:
            yield kind, "invention" if cited else "right"
        elif cited.isdisjoint(clauses):
            yield kind, "reading" if cited else "refused"
        else:
            yield kind, "right" if answer.status == status and cited.issuperset(clauses) else "reasoning"


def _share(marks: dict[str, Counter[Mark]], kinds: tuple[str, ...], counted: Mark) -> str:
    chosen = sum((counts for name, counts in marks.items() if name.startswith(kinds)), Counter[Mark]())
    return f"{chosen[counted]} of {chosen.total()}"
