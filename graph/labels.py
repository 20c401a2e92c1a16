"""Find a clause by its label, however a person types it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from clausewise.document import numerals
from clausewise.document.contract import Clause, Document
from clausewise.errors import ClausewiseError

_CLAUSE_WORD = re.compile(r"\b(?:(?:sub-?)?(?:section|clause|paragraph)|article|sec|art|cl|para|no|the)(?![a-z])\.?|§")
_LEVEL = re.compile(r"\d{1,9}|[a-z]+|[一二三四五六七八九十百零]+|附[件录表]")
_PART_OF = re.compile(r"(.+) (?:of|in) (.+)")
_MOST_LISTED = 8
_LONGEST_LABEL = 120


def find_clause(document: Document, typed: str) -> Clause:
    """By label, else by id or heading. An item of a list within a sentence gives the clause that holds it."""
    if len(typed) > _LONGEST_LABEL:
        raise ClausewiseError(
            f"that is too long for a clause's label; `clausewise parse` lists those of {document.file}"
        )
    for found in _readings(document, typed):
        if len(found) == 1:
            return found[0]
        if found:
            places = "; ".join(_place(document, clause) for clause in found[:_MOST_LISTED])
            more = f" and {len(found) - _MOST_LISTED} more" * (len(found) > _MOST_LISTED)
            raise ClausewiseError(f"{typed!r} could be {places}{more} in {document.file}; give one by its label or id")
    labels = {_squeezed(clause.label): clause.label for clause in document.clauses}
    near = [labels[label] for label in get_close_matches(_squeezed(typed), labels, n=4)]
    hint = f"the nearest are {'; '.join(near)}, and " if near else ""
    raise ClausewiseError(f"{document.file} has no clause {typed!r}; {hint}`clausewise parse` lists them all")


def _readings(document: Document, typed: str) -> Iterator[Sequence[Clause]]:
    """The clauses that it could mean, under each reading from the strictest on."""
    clauses, wanted = document.clauses, levels_of(typed)
    paths = [(clause, levels_of(clause.label)) for clause in clauses]
    yield [clause for clause in clauses if clause.label == typed.strip() or clause.id == typed.strip()]
    yield [clause for clause in clauses if _squeezed(clause.label) == _squeezed(typed) != ""]
    yield [clause for clause, path in paths if path == wanted != ()]
    yield [clause for clause in clauses if clause.heading.casefold() == typed.strip().casefold() != ""]
    yield [clause for clause in clauses if levels_of(clause.label.rpartition(", ")[2]) == wanted != ()]
    yield [
        clause
        for clause, path in paths
        if path == wanted[:-1] != () and f"({wanted[-1]})" in document.quote(clause.span).lower()
    ]


def _squeezed(label: str) -> str:
    return re.sub(r"[\s,]", "", _CLAUSE_WORD.sub("", unicodedata.normalize("NFKC", label).casefold())).rstrip(".:、")


def levels_of(label: str) -> tuple[str, ...]:
    """The levels in one spelling, so that "Article VII" meets "7", and 第五条 meets 第5条."""
    plain = _PART_OF.sub(r"\2 \1", unicodedata.normalize("NFKC", label).casefold())
    levels = _LEVEL.findall(_CLAUSE_WORD.sub(" ", plain))
    if levels and (number := numerals.read_english(levels[0]) or numerals.read_roman(levels[0].upper())):
        levels[0] = str(number)
    path = [str(int(level) if level.isdecimal() else numerals.read_chinese(level) or level) for level in levels]
    return tuple(path[:-1] if path[1:] == ["0"] else path)


def _place(document: Document, clause: Clause) -> str:
    page = document.page_map.page_at(clause.span.start)
    return f"{clause.label} ({f'p. {page}, ' if page else ''}id {clause.id})"
