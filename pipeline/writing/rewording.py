"""`explain` and `translate`: the same clause in other words, with what limits it."""

from collections.abc import Iterator
from dataclasses import replace

from clausewise.agents.writing.checking import Assignment
from clausewise.agents.writing.glossary import Glossary
from clausewise.agents.writing.passages import qualifications, sentences_of, statements
from clausewise.agents.writing.speech import LANGUAGES
from clausewise.agents.writing.writer import Attempt
from clausewise.document.contract import Document
from clausewise.errors import ClausewiseError
from clausewise.graph.links import link
from clausewise.pipeline.writing.desk import Desks, clause_with_text, names_of
from clausewise.reports.writing import Passage, Stream, Term
from clausewise.rules.parties import find_parties

_QUALIFICATIONS_WRITTEN = 3


def explain(document: Document, label: str, desks: Desks) -> Stream:
    clause = clause_with_text(document, label)
    own, limits = list(statements(document, clause.span)), qualifications(link(document), clause)
    desk, names = desks.open(document, "explain"), names_of(find_parties(document))

    def passages() -> Iterator[Passage]:
        for piece in (*own, *limits[:_QUALIFICATIONS_WRITTEN]):
            yield desk.passage(
                piece, desk.attempt(Assignment("explain", piece.text(document), document.language.code, names))
            )
        yield from (desk.passage(piece, Attempt()) for piece in limits[_QUALIFICATIONS_WRITTEN:])

    in_list = ["Items of a list are taken one at a time; the original says whether one or all must hold."]
    return Stream(desk.opening(clause, in_list * any(piece.lead_ins for piece in own)), passages())


def translate(document: Document, label: str, to: str | None, desks: Desks) -> Stream:
    language = document.language
    target = next(code for code in LANGUAGES if code != language.code)
    if to not in (None, target):
        raise ClausewiseError(f"{document.file} is in {language.name}; it can be translated with --to {target}")
    clause, graph = clause_with_text(document, label), link(document)
    limits = qualifications(graph, clause)
    pieces = [*sentences_of(document, clause), *limits[:_QUALIFICATIONS_WRITTEN]]
    desk = desks.open(document, "translate")
    glossary = Glossary(graph, find_parties(document), desk.writer.model if desk.writer else None)
    entries = [glossary.entries(piece.text(document)) for piece in pieces]

    def passages() -> Iterator[Passage]:
        for piece, terms in zip(pieces, entries, strict=True):
            assignment = Assignment("translate", piece.text(document), language.code, glossary.names, glossary=terms)
            yield desk.passage(piece, desk.attempt(assignment))
        yield from (desk.passage(piece, Attempt()) for piece in limits[_QUALIFICATIONS_WRITTEN:])

    used = dict.fromkeys(Term(*entry) for terms in entries for entry in terms.items())
    shown = tuple(term for term in used if desk.writer or term.rendering != term.term)
    return Stream(replace(desk.opening(clause, language=target), glossary=shown), passages())
