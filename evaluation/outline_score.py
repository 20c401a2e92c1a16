"""Score a parsed outline against clauses known from elsewhere."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from clausewise.document import numerals
from clausewise.document.contract import Clause, Document

_OPENING_LETTERS = 12
_PRINTED_NUMBER = re.compile(
    r"(?i:(?:article|section|clause|part|§) ?)?[(（第 ]*"
    r"(\d+(?:\.\d+)*|[A-Za-z]+(?:-[A-Za-z]+)?|[一二三四五六七八九十]+)"
    r"(?:部分|章|条)?"
)


@dataclass(frozen=True, eq=False)
class TrueClause:
    number: str
    opening: str  # its heading or first words
    parent: "TrueClause | None"


@dataclass
class Score:
    right: int = 0
    retitled: int = 0
    missed: list[str] = field(default_factory=list)
    invented: list[str] = field(default_factory=list)
    misnested: list[str] = field(default_factory=list)  # each counts as both missed and invented

    def add(self, other: "Score") -> None:
        self.right += other.right
        self.retitled += other.retitled
        self.missed += other.missed
        self.invented += other.invented
        self.misnested += other.misnested

    def figures(self) -> dict[str, float]:
        true = self.right + len(self.missed) + len(self.misnested)
        found = self.right + len(self.invented) + len(self.misnested)
        return {
            "true_clauses": true,
            "precision": round(self.right / (found or 1), 4),
            "recall": round(self.right / (true or 1), 4),
            "f1": round(2 * self.right / (true + found or 1), 4),
            "misnested": len(self.misnested),
            "retitled": self.retitled,
        }


def number_key(printed: str) -> str:
    """One spelling of a number: "Article XIV" and "14.0" are "14", and "1.02" is "1.2"."""
    match = _PRINTED_NUMBER.match(printed)
    numeral = match[1] if match else ""
    if numeral[:1].isdecimal():
        return ".".join(str(int(level)) for level in numeral.split(".")).removesuffix(".0")
    value = numerals.read_chinese(numeral) or numerals.read_english(numeral) or numerals.read_roman(numeral)
    return str(value) if value else numeral.lower() if len(numeral) < 4 else ""


def score_outline(
    document: Document, truth: Sequence[TrueClause], is_covered: Callable[[Clause], bool], *, is_contents: bool
) -> Score:
    """A clause is right if its number, its first words and its parent all are.

    `is_covered` says which parsed clauses the truth would list, so that any others of those are inventions.
    A table of contents knows which clauses are at the top, but its headings can be those of an earlier draft:
    there the one covered clause with the right number matches, and is counted as `retitled`.
    """
    waiting: dict[str, list[Clause]] = {}
    for parsed in document.clauses:
        if parsed.kind == "numbered":
            waiting.setdefault(number_key(_opening(document, parsed)), []).append(parsed)
    matches: dict[TrueClause, Clause] = {}
    score = Score()
    for true in truth:
        wanted = letters(true.opening)[:_OPENING_LETTERS]
        same_number = waiting.get(true.number, [])
        same_number.sort(key=lambda parsed: is_contents and not is_covered(parsed))  # "(ii)" is a 2 as well
        clause = next((c for c in same_number if wanted in letters(_opening(document, c))[: len(wanted) + 25]), None)
        if clause is None and is_contents and len(covered := list(filter(is_covered, same_number))) == 1:
            clause = covered[0]
            score.retitled += 1
        if clause is None:
            score.missed.append(f"{true.number} {true.opening[:40]}")
            continue
        matches[true] = clause
        same_number.remove(clause)
        parent = document.clause(clause.parent) if clause.parent else None
        if true.parent:
            nested = true.parent not in matches or parent is matches[true.parent]
        else:
            nested = not (is_contents and parent and parent in matches.values())
        if nested:
            score.right += 1
        else:
            score.misnested.append(f"{true.number} {true.opening[:40]} as {clause.label}")
    left = (clause for clauses in waiting.values() for clause in clauses if is_covered(clause))
    score.invented = [f"{clause.label}: {_opening(document, clause)[:40]}" for clause in left]
    return score


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text).lower()))


def _opening(document: Document, clause: Clause) -> str:
    return document.text[clause.span.start : clause.span.start + 150]
