"""What every writing aid starts from: a model that has earned the task, or the reason why there is none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from clausewise.agents.verifying.entailment import Entailment
from clausewise.agents.writing.checking import Assignment, Opinion, Task
from clausewise.agents.writing.exam import vote_on
from clausewise.agents.writing.glossary import spellings
from clausewise.agents.writing.passages import Piece
from clausewise.agents.writing.stances import Names
from clausewise.agents.writing.writer import Attempt, Writer
from clausewise.archive.store import Store
from clausewise.document.chinese import CHINESE
from clausewise.document.contract import Clause, Document
from clausewise.errors import ClausewiseError
from clausewise.graph.labels import find_clause
from clausewise.inference.catalogue import NO_MODEL
from clausewise.pipeline.models import ModelSupply
from clausewise.reports.writing import Passage, Writing
from clausewise.rules.party import Party

_INSTEAD = {
    "explain": "The clause is quoted instead.",
    "redraft": "The playbook's own wording is given instead.",
    "translate": "The clause is quoted untranslated.",
    "summarize": "Each clause's key quotes are given instead.",
}


@dataclass(frozen=True)
class Desk:
    document: Document
    task: Task
    writer: Writer | None = None
    notices: tuple[str, ...] = ()

    def opening(self, clause: Clause | None, notices: Sequence[str] = (), language: str = "") -> Writing:
        return Writing(
            file=self.document.file,
            task=self.task,
            clause=clause.label if clause else None,
            language=language or self.document.language.code,
            model=self.writer.model.name if self.writer else None,
            unread_pages=self.document.unread_pages,
            notices=(*self.document.warnings, *self.notices, *notices),
        )

    def attempt(self, assignment: Assignment) -> Attempt:
        return self.writer.attempt(assignment) if self.writer else Attempt()

    def passage(self, piece: Piece, attempt: Attempt, heading: str = "") -> Passage:
        citations = tuple(map(self.document.cite, piece.spans))
        if attempt.text:
            return Passage(piece.relation, heading, citations, "generated", attempt.text)
        notes = (attempt.reason,) if attempt.reason else ()
        return Passage(piece.relation, heading, citations, "quote", piece.text(self.document), notes)


class Desks:
    """Made before the file is read, so that a wrong model name is refused at once."""

    def __init__(self, supply: ModelSupply, announce: Callable[[str], None], opinion: Opinion | None = None) -> None:
        self._supply, self._announce = supply, announce
        self._opinion = opinion or Entailment(announce).opinion

    def open(self, document: Document, task: Task) -> Desk:
        def without(reason: str) -> Desk:
            return Desk(document, task, notices=(f"{reason}. {_INSTEAD[task]}",))

        choice, language = self._supply.choice, document.language
        if choice.lower() == NO_MODEL:
            return without("No language model was used, as asked")
        needed = CHINESE if task == "translate" else language  # every model reads English
        if not (model := self._supply.best(needed.code)):
            return without(
                f"No model that reads {needed.name} can be had with the choice {choice}, so none was asked to {task}"
            )
        writer = Writer(model, self._opinion)
        vote = vote_on(writer, task, language.code, Store(), self._announce)
        if not vote.earned:
            score = f"{vote.right} usable answers in {vote.cases}"
            return without(f"{model.name} failed its check to {task} {language.name} ({score}), so it was not asked to")
        return Desk(document, task, writer)


def clause_with_text(document: Document, typed: str) -> Clause:
    clause = find_clause(document, typed)
    if not document.sentences_in(clause.span):
        raise ClausewiseError(f"clause {clause.label} of {document.file} has no text beyond its heading; name another")
    return clause


def names_of(parties: Sequence[Party]) -> Names:
    return {party.label: spellings(party) for party in parties}
