"""Clauses that have nothing left of their words."""

import re
from collections.abc import Sequence

from clausewise.document.contract import Clause, Document
from clausewise.document.forms.values import REDACTED
from clausewise.rules.topics import phrase

_MASKED = re.compile(rf"\s*(?:{REDACTED})[\s.]*")


def redacted_clauses(document: Document) -> list[Clause]:
    numbered = (clause for clause in document.clauses if clause.kind == "numbered")
    return [clause for clause in numbered if _MASKED.fullmatch(document.text, clause.body_start, clause.span.end)]


def with_key_heading(document: Document, clauses: Sequence[Clause]) -> list[Clause]:
    key = phrase("key_heading", document.language.code)
    return [clause for clause in clauses if key.search(clause.heading)]
