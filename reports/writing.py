"""What a writing aid produced: the JSON of `explain`, `redraft`, `translate` and `summarize`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from clausewise.agents.writing.checking import Task
from clausewise.document.contract import Citation

Origin = Literal["generated", "playbook", "quote"]


@dataclass(frozen=True)
class Passage:
    relation: str  # "clause", "whole" for a contract's summary, or what it is to the clause, such as "exception"
    heading: str
    citations: tuple[Citation, ...]  # the original, with its lead-in
    origin: Origin
    text: str  # the model's, the playbook's or the contract's own, as `origin` says
    notes: tuple[str, ...] = ()  # why the text is not the model's, or what it leaves out


@dataclass(frozen=True)
class Term:
    term: str
    rendering: str


@dataclass(frozen=True)
class Writing:
    file: str
    task: Task
    clause: str | None
    language: str  # asked of the model
    model: str | None  # None where no model was allowed to write
    unread_pages: tuple[int, ...]
    notices: tuple[str, ...]
    passages: tuple[Passage, ...] = ()
    glossary: tuple[Term, ...] = ()
    not_summarized: tuple[str, ...] = ()  # clauses with a part that has only a key quote


@dataclass(frozen=True)
class Stream:
    """A result whose passages are written as they are asked for."""

    opening: Writing
    passages: Iterator[Passage]

    def finish(self, on_passage: Callable[[Passage], None] = lambda _: None) -> Writing:
        written = []
        for passage in self.passages:
            on_passage(passage)
            written.append(passage)
        quoted = [
            p for p in written if self.opening.task == "summarize" and (p.relation, p.origin) == ("clause", "quote")
        ]
        labels = dict.fromkeys(passage.heading for passage in quoted)
        return replace(self.opening, passages=tuple(written), not_summarized=tuple(labels))
