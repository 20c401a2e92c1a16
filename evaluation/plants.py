"""Plant one drafting defect in a contract's text. Sites are chosen by plain wording, not by the checker's rules."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from clausewise.document.contract import Clause, Document

_CITED = re.compile(
    r"(?i:section|article|clause|paragraph)s? (\d{1,2}(?:\.\d{1,2})*(?:\([a-z]+\))*)(?![\w(]|\.\d| of (?!this))"
)
_DEFINING = re.compile(r"(?m)^(?:[\d.]+ |\(\w+\) )?[“\"](?P<term>[A-Z][^“”\"]{1,50})[”\"] (?:shall )?means?\b.*$")
_OPENING = 120  # characters, which is more than an entry in the contents repeats
_UNUSED_STEP = 40  # added to a clause's last number, to give one that the contract does not use


@dataclass(frozen=True)
class Plant:
    name: str  # the number, term or exhibit that no longer leads anywhere
    text: str


def delete_clause(document: Document) -> Iterator[Callable[[], Plant]]:
    for clause in _cited_clauses(document):
        yield _edit(document, clause.label, clause.span.start, clause.span.end)


def renumber_clause(document: Document) -> Iterator[Callable[[], Plant]]:
    for clause in _cited_clauses(document):
        own = re.match(r"(?i:section |article )?(?:\d+\.)*(\d+)", document.quote(clause.span))
        has_numbered_parts = any(c.parent == clause.id and len(c.number) > 1 for c in document.clauses)
        if own and not has_numbered_parts:  # 5.1 would go on showing where Section 5 is
            start, end = (clause.span.start + at for at in own.span(1))
            yield _edit(document, clause.label, start, end, str(int(own[1]) + _UNUSED_STEP))


def drop_definition(document: Document) -> Iterator[Callable[[], Plant]]:
    text = document.text
    for match in _DEFINING.finditer(text):
        rest, term = text[: match.start()] + text[match.end() :], re.escape(match["term"].removesuffix("s"))
        used = re.search(rf"[a-z,] {term}s?\b(?! [A-Z])", rest)
        if used and not re.search(rf"[“\"]{term}s?[,.]?[”\"]", rest):
            yield _edit(document, match["term"], *match.span())


def drop_exhibit(document: Document) -> Iterator[Callable[[], Plant]]:
    exhibits = [clause for clause in document.clauses if clause.kind == "exhibit" and not clause.parent]
    for exhibit in exhibits:
        cited = re.search(rf"[a-z] {re.escape(exhibit.label)}(?![\w-]|\.\d)", document.text[: exhibits[0].span.start])
        if cited and sum(other.label == exhibit.label for other in exhibits) == 1:
            yield _edit(document, exhibit.label, exhibit.span.start, exhibit.span.end)


PLANTERS = (delete_clause, renumber_clause, drop_definition, drop_exhibit)


def _cited_clauses(document: Document) -> list[Clause]:
    """Those of the main body that another of its clauses cites by their full number."""
    by_label: dict[str, list[Clause]] = {}
    for clause in document.clauses:
        by_label.setdefault(clause.label.removeprefix("Article "), []).append(clause)
    cited: dict[Clause, None] = {}
    for match in _CITED.finditer(document.text):
        source = document.clause_at(match.start())
        in_body = document.lineage(source)[-1].kind in ("numbered", "headed") and match.start() >= source.body_start
        found = by_label.get(match[1], [])
        if (
            in_body
            and len(found) == 1
            and _is_printed_once(document, found[0])
            and not found[0].span.start <= match.start() <= found[0].span.end
        ):
            cited[found[0]] = None
    return list(cited)


def _is_printed_once(document: Document, clause: Clause) -> bool:
    """Removing a clause breaks nothing if the filing prints it twice."""
    opening = document.quote(clause.span)[:_OPENING]
    return len(opening) < _OPENING or document.text.count(opening) == 1


def _edit(document: Document, name: str, start: int, end: int, new: str = "") -> Callable[[], Plant]:
    return lambda: Plant(name, document.text[:start] + new + document.text[end:])
